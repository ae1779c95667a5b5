#include "keys.h"

#include "desktop.h"

const win_binding win_bindings[WIN_ACTIONS] = {
    [WIN_PLAY] = {"Run", "Space", "Pause or play", .keys = {' '}},
    [WIN_STEP] = {NULL, "N", "Take one step", {'n', '.'}, true},
    [WIN_SPEED] = {NULL, "<  >", "Slower, faster", .keys = {'<', '>'}},
    [WIN_FULL_SPEED] = {NULL, "M", "Full speed", .keys = {'m'}},
    [WIN_REVERSE] = {NULL, "B", "Backward or forward", .keys = {'b'}},
    [WIN_RESTART] = {NULL, "R", "Start again", .keys = {'r'}},

    [WIN_PAN] = {"Look",
                 "Drag, arrows",
                 "Pan, or orbit a solid",
                 {WIN_KEY_LEFT, WIN_KEY_RIGHT, WIN_KEY_UP, WIN_KEY_DOWN},
                 true},
    [WIN_ZOOM] = {NULL, "Wheel, +  -", "Zoom", {'-', '+', '_', '='}, true},
    [WIN_FIT] = {NULL, "F", "Fit to the window", .keys = {'f', WIN_KEY_HOME}},
    [WIN_PERSPECTIVE] = {NULL, "V", "Slice, or history in 3D", .keys = {'v'}},
    [WIN_SLICE] = {NULL, "PgUp, PgDn", "Another slice", {WIN_KEY_PAGE_DOWN, WIN_KEY_PAGE_UP}, true},
    [WIN_TURN_TIME] = {NULL, "T", "Time down or across", .keys = {'t'}},

    [WIN_DRAW] = {"Draw", "D", "Draw; right-drag pans", .keys = {'d'}},
    [WIN_ERASE] = {NULL, "E", "Erase", .keys = {'e'}},
    [WIN_BRUSH] = {NULL, "[  ]", "Size of the brush", {'[', ']'}, true},
    [WIN_FIELD] = {NULL, "Tab", "Field to draw on", .keys = {WIN_KEY_TAB}},
    [WIN_VALUE] = {NULL, "1 to 9, 0", "Value to draw",
                   .keys = {'1', '2', '3', '4', '5', '6', '7', '8', '9', '0'}},

    [WIN_SAVE_PICTURE] = {"Window", "S", "Save a picture", .keys = {'s'}},
    [WIN_SAVE_CHECKPOINT] = {NULL, "C", "Save a checkpoint", .keys = {'c'}},
    [WIN_FIGURES] = {NULL, "I", "Hide or show the figures", .keys = {'i'}},
    [WIN_FULL_SCREEN] = {NULL, "F11", "Full screen", .keys = {WIN_KEY_F11}},
    [WIN_HELP] = {NULL, "H, ?, F1", "This help", .keys = {'h', '?', WIN_KEY_F1}},
    [WIN_DISMISS] = {NULL, "Esc", "Close, or stop drawing", .keys = {WIN_KEY_ESCAPE}},
    [WIN_QUIT] = {NULL, "Q", "Quit", .keys = {'q'}},
};

bool win_action_of(uint32_t key, win_action *action, uint32_t *which) {
    for (*action = 0; *action < WIN_ACTIONS; ++*action)
        for (*which = 0; win_bindings[*action].keys[*which] != 0; ++*which)
            if (win_bindings[*action].keys[*which] == key)
                return true;
    return false;
}
