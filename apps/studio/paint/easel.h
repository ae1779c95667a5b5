/* The module's one drawing, as the bindings of the Paint page share it. */
#ifndef STUDIO_PAINT_EASEL_H
#define STUDIO_PAINT_EASEL_H

#include <orrery/canvas.h>

/* NULL until one is adopted. Files may be read into it: the view follows a change of size. */
orr_canvas *easel_canvas(void);

/* Takes over a canvas of studio_context(), and destroys the one before. */
void easel_adopt(orr_canvas *adopted);

/* Hands on each edit of a script, until one fails. */
orr_status easel_each_edit(const char *text, orr_status (*take)(const orr_edit *edit));

#endif
