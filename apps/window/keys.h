/* What each key does. The help on screen is made from the same table. */
#ifndef WIN_KEYS_H
#define WIN_KEYS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum win_action {
    WIN_PLAY,
    WIN_STEP,
    WIN_SPEED,
    WIN_FULL_SPEED,
    WIN_REVERSE,
    WIN_RESTART,
    WIN_PAN,
    WIN_ZOOM,
    WIN_FIT,
    WIN_PERSPECTIVE,
    WIN_SLICE,
    WIN_TURN_TIME,
    WIN_DRAW,
    WIN_ERASE,
    WIN_BRUSH,
    WIN_FIELD,
    WIN_VALUE,
    WIN_SAVE_PICTURE,
    WIN_SAVE_CHECKPOINT,
    WIN_FIGURES,
    WIN_FULL_SCREEN,
    WIN_HELP,
    WIN_DISMISS,
    WIN_QUIT,
    WIN_ACTIONS,
} win_action;

typedef struct win_binding {
    const char *heading; /* of the group that starts here, or NULL */
    const char *label, *help;
    /* Of a pair, the first is for less and the second for more. */
    uint32_t keys[11]; /* ends with 0 */
    bool repeats;      /* while the key is held */
} win_binding;

extern const win_binding win_bindings[WIN_ACTIONS];

/* False if the key does nothing. `*which` is its place among the action's keys. */
bool win_action_of(uint32_t key, win_action *action, uint32_t *which);

#endif
