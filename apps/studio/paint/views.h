#ifndef STUDIO_PAINT_VIEWS_H
#define STUDIO_PAINT_VIEWS_H

/* Lets go of the easel's canvas, which is about to be destroyed. */
void views_close(void);

#endif
