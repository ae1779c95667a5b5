/* Files that a key writes, into the current folder, under names that nothing has yet. */
#ifndef WIN_SAVE_H
#define WIN_SAVE_H

#include "scene.h"

typedef struct win_path {
    char text[256];
} win_path;

/* The scene as the frame would show it, with nothing over it, as NAME-STEP.png. */
orr_status win_save_picture(win_scene *scene, const char *name, win_frame frame, win_path *path);
/* As NAME-STEP.npz. The scene must have come to rest at its step. */
orr_status win_save_checkpoint(win_scene *scene, const char *name, win_path *path);

#endif
