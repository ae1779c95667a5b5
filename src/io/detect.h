/* Telling from its content what a file is. */
#ifndef ORR_IO_DETECT_H
#define ORR_IO_DETECT_H

#include "io/reader.h"

bool orr_png_recognise(orr_span file);
bool orr_jpeg_recognise(orr_span file);

/* Fails if the file begins as some well-known kind that holds no pattern does, and names it. */
orr_status orr_refuse_foreign(orr_span file, orr_error *error);

/* Picks the reader for a text, and sets `lines->title_lines`. A message names its line. */
orr_status orr_detect_text_format(orr_lines *lines, orr_text_format **format, orr_error *error);

#endif
