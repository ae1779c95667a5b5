/* Cells as a NumPy array of uint8 states. */
#include <orrery/pattern.h>

#include "base/size.h"
#include "io/npy.h"
#include "io/spool.h"

#include <string.h>

/* For each byte, its 8 bits as 8 bytes of 0 or 1 in memory order. Shifting one left by a plane's
 * number moves no bit out of its byte, so the host's byte order does not matter. */
typedef struct spread_table {
    uint64_t of[256];
} spread_table;

static void make_spread_table(spread_table *spread) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint8_t bits[8];
        for (uint32_t i = 0; i < 8; i++)
            bits[i] = byte >> i & 1;
        memcpy(&spread->of[byte], bits, sizeof bits);
    }
}

static void write_states(const orr_grid *cells, orr_spool *out) {
    spread_table spread;
    make_spread_table(&spread);
    size_t plane_words = orr_grid_plane_words(cells);
    uint32_t left_in_row = cells->width;
    for (size_t i = 0; i < plane_words && out->status == ORR_OK; i++) {
        uint64_t states[4] = {0};
        for (uint32_t plane = 0; plane < cells->planes; plane++) {
            uint32_t word = cells->words[plane * plane_words + i];
            for (uint32_t byte = 0; byte < 4; byte++)
                states[byte] |= spread.of[word >> 8 * byte & 0xff] << plane;
        }
        memcpy(orr_spool_room(out, sizeof states), states, sizeof states);
        out->used += (size_t)orr_min(left_in_row, 32);
        left_in_row = left_in_row > 32 ? left_in_row - 32 : cells->width;
    }
}

orr_status orr_grid_write_npy(const orr_grid *cells, uint32_t dimensions, orr_sink sink,
                              orr_error *error) {
    if (dimensions < 1 || dimensions > 3)
        return ORR_FAIL(error, ORR_INVALID, "a grid has 1, 2 or 3 dimensions, not %u", dimensions);
    const uint64_t sides[] = {cells->depth, cells->height, cells->width};
    const uint64_t *shape = sides + 3 - dimensions;
    uint64_t elements = 1;
    for (uint32_t i = 0; i < dimensions; i++)
        elements = orr_times(elements, shape[i]);
    if (elements != orr_times(sides[0] * sides[1], sides[2]))
        return ORR_FAIL(error, ORR_INVALID, "%u x %u x %u cells are not an array of %u dimensions",
                        cells->width, cells->height, cells->depth, dimensions);

    orr_spool out;
    ORR_TRY(orr_spool_open(sink, &out, error));
    orr_text header = {0};
    orr_npy_header(&header, "|u1", dimensions, shape);
    out.status = orr_text_check(&header, error);
    orr_spool_write(&out, header.data, header.size);
    orr_text_free(&header);
    write_states(cells, &out);
    return orr_spool_close(&out);
}
