/* The readers of the text formats, and what they share.
 *
 * Each runs twice over a file (see plot.h). One that fails stops at the faulty line, and its caller
 * adds that line's number to the message. */
#ifndef ORR_IO_READER_H
#define ORR_IO_READER_H

#include "io/lines.h"
#include "io/plot.h"

#include <orrery/pattern.h>

typedef struct orr_reader {
    orr_lines lines;
    orr_plot plot;
    orr_pattern *pattern; /* takes the rule, the position and any stated box */
    bool has_box;         /* the plot's origin is the corner of a box that the file states */
    orr_error *error;
} orr_reader;

typedef orr_status orr_text_format(orr_reader *reader);

orr_status orr_read_rle(orr_reader *reader);
orr_status orr_read_plaintext(orr_reader *reader);
orr_status orr_read_life_105(orr_reader *reader);
orr_status orr_read_life_106(orr_reader *reader);
orr_status orr_read_macrocell(orr_reader *reader);

/* Whether the line goes on with a field of an RLE header: "x =", "y =" or "rule =". */
bool orr_at_rle_field(orr_line line);

/* Keeps `rule`, less any remark in brackets, as named on the current line. */
orr_status orr_reader_set_rule(orr_reader *reader, orr_line rule);

/* Reads "x y", and refuses a coordinate past the limit. */
orr_status orr_reader_take_position(orr_reader *reader, orr_line *line, int64_t *x, int64_t *y);

/* Plots a row drawn with a character a cell, whose first is at (x, y). */
orr_status orr_reader_plot_row(orr_reader *reader, orr_line row, int64_t x, int64_t y);

/* The failure of a file that ends before its first row or node. */
orr_status orr_reader_found_nothing(orr_reader *reader);

#endif
