/* Any bytes are refused with a message, or give cells that survive being written and read again. */
#include "fuzz/fuzz.h"

#include "base/text.h"

#include <orrery/pattern.h>

#include <string.h>

enum { MAX_BYTES = 1 << 12 };

static orr_status append(void *text, const void *data, size_t size, orr_error *error) {
    orr_text_append(text, data, size);
    return orr_text_check(text, error);
}

static void check_round_trip(const orr_pattern *pattern) {
    const orr_grid *cells = &pattern->cells;
    orr_text file = {0};
    orr_sink sink = {append, &file};
    if (pattern->dimensions > 0) {
        REQUIRE(orr_grid_write_npy(cells, pattern->dimensions, sink, NULL) == ORR_OK);
    } else {
        orr_rle_desc desc = {cells, "23/3/256", .many_states = cells->planes > 1};
        REQUIRE(orr_rle_write(&desc, sink, NULL) == ORR_OK);
    }

    orr_pattern again;
    orr_span written = {file.data, file.size};
    REQUIRE(orr_pattern_read(written, NULL, MAX_BYTES, &again, NULL) == ORR_OK);
    REQUIRE(again.cells.width == cells->width && again.cells.height == cells->height);
    REQUIRE(again.cells.depth == cells->depth && again.cells.planes == cells->planes);
    size_t bytes = orr_grid_plane_words(cells) * cells->planes * sizeof *cells->words;
    REQUIRE(bytes <= MAX_BYTES && memcmp(again.cells.words, cells->words, bytes) == 0);
    orr_pattern_free(&again);
    orr_text_free(&file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    orr_pattern pattern;
    orr_error error = {0};
    orr_status status = orr_pattern_read((orr_span){data, size}, NULL, MAX_BYTES, &pattern, &error);
    if (status == ORR_OK) {
        REQUIRE(pattern.left + pattern.cells.width <= pattern.box_width);
        REQUIRE(pattern.top + pattern.cells.height <= pattern.box_height);
        check_round_trip(&pattern);
    } else {
        REQUIRE(error.status == status && error.message[0] != '\0' && !pattern.cells.words);
    }
    orr_pattern_free(&pattern);
    return 0;
}
