/* pattern.h: cells from and to files. No GPU is involved.
 *
 * The content decides how a file is read: RLE, .cells, Life 1.05, Life 1.06, two-state macrocell,
 * PNG or NPY. docs/files.md has the details and the limits. */
#ifndef ORRERY_PATTERN_H
#define ORRERY_PATTERN_H

#include <orrery/codecs.h>
#include <orrery/grid.h>

#include <stdbool.h>

ORR_BEGIN_DECLARATIONS

typedef struct orr_pattern {
    /* A text format's cells are cropped to the live ones, and are 0 x 0 if there is none.
     * A picture's or an array's are all there. */
    orr_grid cells;
    /* 0 for a text format. A picture has 2 and an array 1 to 3: its shape is that of a world. */
    uint32_t dimensions;
    /* The box that the file gives its cells, and where they lie in it. For RLE it is the header's,
     * widened if the cells reach further; for other formats, that of `cells`. */
    uint64_t box_width, box_height, left, top;
    /* The box's corner, counted from the middle of a bounded grid: Golly's `#CXRLE Pos=x,y`, or
     * where a macrocell file with a bounded grid has its cells. */
    bool has_position;
    int64_t x, y;
    /* As written, with any bounded grid: "B3/S23:T64,64". Empty if the file names no rule. */
    char rule[256];
    uint64_t rule_line;
} orr_pattern;

/* Reads a whole file. Cells that need more than `max_bytes` are refused before allocating.
 * A message begins "line N: " where a line is at fault; the caller adds the file's name. */
orr_status orr_pattern_read(orr_span file, const orr_codecs *codecs, uint64_t max_bytes,
                            orr_pattern *pattern, orr_error *error);
void orr_pattern_free(orr_pattern *pattern);

typedef struct orr_rle_desc {
    const orr_grid *cells; /* of depth 1, or empty; its size goes into the header */
    const char *rule;      /* NULL: none */
    bool many_states;      /* write ".AB" instead of "bo" */
    const char *comment;   /* NULL: none */
    bool has_position;
    int64_t x, y;
} orr_rle_desc;

orr_status orr_rle_write(const orr_rle_desc *desc, orr_sink sink, orr_error *error);

/* Writes uint8 states as .npy, shaped (width), (height, width) or (depth, height, width). */
orr_status orr_grid_write_npy(const orr_grid *cells, uint32_t dimensions, orr_sink sink,
                              orr_error *error);

ORR_END_DECLARATIONS
#endif
