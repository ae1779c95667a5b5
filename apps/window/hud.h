/* What the window says over the scene: figures, hints, messages and help. */
#ifndef WIN_HUD_H
#define WIN_HUD_H

#include "desktop.h"
#include "keys.h"
#include "overlay.h"

#include <orrery/parameter.h>

enum { WIN_MOST_FIGURES = ORR_MAX_STATISTICS + 8 };

typedef struct win_figure {
    const char *label;
    char value[64];
} win_figure;

typedef struct win_card {
    const char *title, *state;
    bool is_lit; /* the state is that of something under way */
    win_figure figures[WIN_MOST_FIGURES];
    size_t count;
} win_card;

void win_card_add(win_card *card, const char *label, const char *format, ...) ORR_PRINTF(3);
/* In groups of three digits if it is whole or large, and else to five figures. */
void win_card_add_number(win_card *card, const char *label, double value);

/* What is NULL or 0 is not shown. */
typedef struct win_hud {
    const win_card *card;
    const char *hint, *notice;
    const char *trouble_title, *trouble;
    const bool *help; /* for each action: is it on offer? */
    win_point brush;
    float brush_radius;
} win_hud;

/* `scale` is the pixels in a point. */
orr_status win_hud_draw(win_overlay *overlay, const win_hud *hud, win_frame frame, float scale);

#endif
