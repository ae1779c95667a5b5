#ifndef ORR_IO_TABLE_CSS_H
#define ORR_IO_TABLE_CSS_H

#include "io/lines.h"

/* A name, #RGB, #RRGGBB or #RRGGBBAA, as 0xRRGGBB. Case and spaces do not matter. */
bool orr_read_css_color(orr_line text, uint32_t *rgb);

#endif
