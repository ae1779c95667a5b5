#include <orrery/pattern.h>

#include "io/detect.h"
#include "io/encoding.h"
#include "io/npy.h"
#include "io/raster.h"

#include "base/size.h"

#include <inttypes.h>

static orr_status read_once(orr_text_format *format, orr_lines lines, orr_reader *reader) {
    reader->lines = lines;
    orr_status status = format(reader);
    if (status != ORR_OK)
        orr_error_prepend(reader->error, "line %" PRIu64 ": ", reader->lines.number);
    return status;
}

static orr_status read_lines(orr_lines lines, uint64_t max_bytes, orr_pattern *pattern,
                             orr_error *error) {
    orr_text_format *format = NULL;
    ORR_TRY(orr_detect_text_format(&lines, &format, error));
    orr_reader reader = {.plot.max_bytes = max_bytes, .pattern = pattern, .error = error};
    ORR_TRY(read_once(format, lines, &reader));
    ORR_TRY(orr_plot_allocate(&reader.plot, &pattern->cells, error));
    ORR_TRY(read_once(format, lines, &reader));
    if (reader.has_box) {
        pattern->left = (uint64_t)reader.plot.box.left;
        pattern->top = (uint64_t)reader.plot.box.top;
    }
    return ORR_OK;
}

static orr_status read_any(orr_span file, const orr_codecs *codecs, uint64_t max_bytes,
                           orr_pattern *pattern, orr_error *error) {
    if (orr_png_recognise(file))
        return orr_read_picture(file, codecs, max_bytes, pattern, error);
    if (orr_npy_recognise(file))
        return orr_read_array(file, max_bytes, pattern, error);
    ORR_TRY(orr_refuse_foreign(file, error));

    orr_text copy = {0};
    orr_lines lines;
    orr_status status = orr_decode_text(file, &copy, &lines, error);
    if (status == ORR_OK)
        status = read_lines(lines, max_bytes, pattern, error);
    orr_text_free(&copy);
    return status;
}

orr_status orr_pattern_read(orr_span file, const orr_codecs *codecs, uint64_t max_bytes,
                            orr_pattern *pattern, orr_error *error) {
    *pattern = (orr_pattern){0};
    orr_status status = read_any(file, codecs, max_bytes, pattern, error);
    if (status != ORR_OK) {
        orr_pattern_free(pattern);
        return status;
    }
    pattern->box_width = orr_max(pattern->box_width, pattern->left + pattern->cells.width);
    pattern->box_height = orr_max(pattern->box_height, pattern->top + pattern->cells.height);
    return ORR_OK;
}

void orr_pattern_free(orr_pattern *pattern) {
    orr_grid_free(&pattern->cells);
    *pattern = (orr_pattern){0};
}
