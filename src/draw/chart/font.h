/* A sans-serif stroke font, which needs no rasteriser and scales to any size. */
#ifndef ORR_DRAW_CHART_FONT_H
#define ORR_DRAW_CHART_FONT_H

/* Heights above the baseline, in the font's units. Tails go down to -4. */
enum { ORR_FONT_X_HEIGHT = 10, ORR_FONT_CAP_HEIGHT = 14 };

typedef struct orr_glyph {
    int width;
    /* Points `x,y`, joined by lines. `~` marks the control point of a quadratic curve; between two
     * of those the curve passes midway. `|` lifts the pen, and a point alone is a dot. */
    const char *path;
} orr_glyph;

/* The glyph of the UTF-8 character at *text, which moves past it. NULL at the end. */
const orr_glyph *orr_next_glyph(const char **text);
const orr_glyph *orr_ellipsis(void);

#endif
