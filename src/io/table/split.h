/* Cutting text into rows and cells, by RFC 4180 and leniently. Nothing is copied. */
#ifndef ORR_IO_TABLE_SPLIT_H
#define ORR_IO_TABLE_SPLIT_H

#include "io/lines.h"

typedef struct orr_cell {
    orr_line text; /* without padding or outer quotes */
    bool quoted;   /* so its inner quotes are still doubled */
} orr_cell;

typedef enum orr_cut {
    ORR_CUT_CELL,     /* another follows in the row */
    ORR_CUT_ROW,      /* at a line ending, which was passed */
    ORR_CUT_END,      /* the text ran out */
    ORR_CUT_IN_QUOTE, /* the text ran out between quotes */
    ORR_CUT_STRAY,    /* a quote ran on over lines, up to one that cannot be its partner */
} orr_cut;

/* Takes the next cell off the text, and says what ended it. */
orr_cut orr_cut_cell(orr_line *text, char separator, orr_cell *cell);

typedef struct orr_row_shape {
    uint32_t width;  /* cells */
    uint32_t filled; /* of those, the ones that are not empty */
    uint32_t reach;  /* cells up to the last filled one */
} orr_row_shape;

orr_cut orr_cut_row(orr_line *text, char separator, orr_row_shape *shape);

/* Empty if the row is too short. */
orr_cell orr_cell_at(orr_line row, char separator, uint32_t column);

#endif
