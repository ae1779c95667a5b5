/* Cells as RLE, in the strict form that every program reads: no run is split between lines. */
#include <orrery/pattern.h>

#include "base/text.h"
#include "io/bits.h"
#include "io/rle.h"
#include "io/spool.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_WIDTH = 70, LONGEST_RUN_TEXT = 16 };

typedef struct tag {
    char letters[2];
    uint8_t size;
} tag;

typedef struct writer {
    orr_spool out;
    size_t column;
    uint32_t rows_owed; /* row ends not yet written, since those after the last cell are left out */
    tag tags[256];      /* by state */
} writer;

static void add_comment(orr_text *text, const char *comment) {
    const size_t room = LINE_WIDTH - strlen("#C ");
    while (*comment) {
        size_t size = 0, last_space = 0;
        for (; size <= room && !strchr("\r\n", comment[size]); size++)
            last_space = comment[size] == ' ' ? size : last_space;
        bool inside_word = size > room && last_space == 0;
        if (size > room)
            size = inside_word ? room : last_space;
        /* The bytes of a UTF-8 character, four at most, stay together. */
        while (inside_word && size > room - 3 && (comment[size] & 0xc0) == 0x80)
            size--;
        orr_text_printf(text, "#C%s%.*s\n", size > 0 ? " " : "", (int)size, comment);
        comment += size;
        if (!inside_word && *comment)
            comment += strncmp(comment, "\r\n", 2) == 0 ? 2 : 1;
    }
}

static void write_preamble(const orr_rle_desc *desc, orr_spool *out) {
    orr_text text = {0};
    /* Golly looks for the position on the first line only. */
    if (desc->has_position)
        orr_text_printf(&text, "#CXRLE Pos=%" PRId64 ",%" PRId64 "\n", desc->x, desc->y);
    if (desc->comment)
        add_comment(&text, desc->comment);
    orr_text_printf(&text, "x = %u, y = %u", desc->cells->width, desc->cells->height);
    if (desc->rule && *desc->rule)
        orr_text_printf(&text, ", rule = %s", desc->rule);
    orr_text_add(&text, "\n");
    out->status = orr_text_check(&text, out->error);
    orr_spool_write(out, text.data, text.size);
    orr_text_free(&text);
}

static tag tag_of(uint32_t state, bool many_states) {
    if (!many_states)
        return (tag){{state ? 'o' : 'b'}, 1};
    if (state == 0)
        return (tag){{'.'}, 1};
    char letter = (char)('A' + (state - 1) % ORR_RLE_LETTERS);
    if (state <= ORR_RLE_LETTERS)
        return (tag){{letter}, 1};
    return (tag){{(char)(ORR_RLE_FIRST_PREFIX - 1 + (state - 1) / ORR_RLE_LETTERS), letter}, 2};
}

static size_t put_digits(char *text, uint32_t count) {
    size_t size = 0;
    for (uint32_t rest = count; rest > 0; rest /= 10)
        size++;
    for (size_t i = size; i > 0; count /= 10)
        text[--i] = (char)('0' + count % 10);
    return size;
}

static inline void put_run(writer *rle, uint32_t count, tag what) {
    char *text = orr_spool_room(&rle->out, LONGEST_RUN_TEXT);
    /* Half of a soup's runs have no count. Writing the digit anyway saves a mispredicted branch. */
    text[0] = (char)('0' + count);
    size_t size = count < 10 ? count > 1 : put_digits(text, count);
    memcpy(text + size, what.letters, sizeof what.letters);
    size += what.size;
    if (rle->column + size > LINE_WIDTH) {
        memmove(text + 1, text, size);
        text[0] = '\n';
        rle->out.used++;
        rle->column = 0;
    }
    rle->column += size;
    rle->out.used += size;
}

static void pay_rows(writer *rle) {
    if (rle->rows_owed > 0)
        put_run(rle, rle->rows_owed, (tag){{'$'}, 1});
    rle->rows_owed = 0;
}

/* A run ends wherever a cell differs from the one before it, in any plane. The row is taken to have
 * a dead cell at each end, which the zero bits past its width mostly supply. */
static void write_row(writer *rle, const orr_grid *cells, uint32_t y) {
    size_t row_words = orr_grid_row_words(cells), plane_words = orr_grid_plane_words(cells);
    const uint32_t *row = orr_grid_row(cells, 0, y, 0);
    uint32_t planes = cells->planes, state = 0, run_start = 0;
    for (size_t i = 0; i < row_words; i++) {
        uint32_t words[ORR_MAX_PLANES], changes = 0;
        for (uint32_t plane = 0; plane < planes; plane++) {
            words[plane] = row[plane * plane_words + i];
            changes |= words[plane] ^ (words[plane] << 1 | (state >> plane & 1));
        }
        if (changes != 0)
            pay_rows(rle);
        for (; changes != 0; changes &= changes - 1) {
            uint32_t x = 32 * (uint32_t)i + orr_lowest_bit(changes);
            if (x > 0)
                put_run(rle, x - run_start, rle->tags[state]);
            run_start = x;
            state = 0;
            for (uint32_t plane = 0; plane < planes; plane++)
                state |= (words[plane] >> x % 32 & 1) << plane;
        }
    }
    if (state != 0)
        put_run(rle, cells->width - run_start, rle->tags[state]);
    rle->rows_owed++;
}

static orr_status check_desc(const orr_rle_desc *desc, orr_error *error) {
    const orr_grid *cells = desc->cells;
    if (!cells)
        return ORR_FAIL(error, ORR_INVALID, "there are no cells to write as RLE");
    if (cells->depth > 1)
        return ORR_FAIL(error, ORR_INVALID,
                        "RLE holds one layer of cells, not %u; write .npy instead", cells->depth);
    if (desc->rule && strpbrk(desc->rule, "\r\n"))
        return ORR_FAIL(error, ORR_INVALID, "the rule of an RLE file must fit on one line");
    if (!desc->many_states && cells->planes > 1 && orr_grid_max_state(cells) > 1)
        return ORR_FAIL(error, ORR_INVALID, "cells in states above 1 need many_states");
    return ORR_OK;
}

orr_status orr_rle_write(const orr_rle_desc *desc, orr_sink sink, orr_error *error) {
    ORR_TRY(check_desc(desc, error));
    writer rle = {0};
    for (uint32_t state = 0; state < ORR_COUNT(rle.tags); state++)
        rle.tags[state] = tag_of(state, desc->many_states);
    ORR_TRY(orr_spool_open(sink, &rle.out, error));

    write_preamble(desc, &rle.out);
    uint32_t rows = orr_grid_plane_words(desc->cells) > 0 ? desc->cells->height : 0;
    for (uint32_t y = 0; y < rows && rle.out.status == ORR_OK; y++)
        write_row(&rle, desc->cells, y);
    put_run(&rle, 1, (tag){{'!'}, 1});
    orr_spool_write(&rle.out, "\n", 1);
    return orr_spool_close(&rle.out);
}
