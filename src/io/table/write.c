/* Writing rows in a new order without a read for each: a batch of the output is filled by one
 * sweep through the source, which drops each row into its place. */
#include "io/table/table.h"

#include "base/size.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_BATCH = 32 << 20,
    MOST_BATCH = 1 << 30,
    BATCH_PER_ROW = 8, /* so that the number of sweeps does not grow with the number of rows */
    CHEAP_GAP = 4096,  /* reading through this much costs less than another read */
};

typedef struct writer {
    orr_table *table;
    const char *ending; /* the header's */
    bool last_lacks_ending;
    char *batch;
    size_t capacity;
    uint32_t *places; /* for each row, 1 + its offset in the batch; 0: it is not in it */
} writer;

static const char *ending_of(orr_line row) {
    if (row.end[-1] == '\n')
        return row.end - row.at > 1 && row.end[-2] == '\r' ? "\r\n" : "\n";
    return row.end[-1] == '\r' ? "\r" : NULL;
}

static size_t ending_to_add(const writer *w, uint32_t row) {
    return w->last_lacks_ending && row == w->table->row_count - 1 ? strlen(w->ending) : 0;
}

/* The bytes from a row's start to the end of the last wanted row that is worth reading with it. */
static size_t worth_reading(const writer *w, uint32_t first) {
    const orr_extent *rows = w->table->rows;
    uint64_t start = orr_extent_offset(rows[first]), end = start;
    for (uint32_t row = first; row < w->table->row_count; row++) {
        uint64_t offset = orr_extent_offset(rows[row]);
        if (offset - end > CHEAP_GAP || end - start >= ORR_TABLE_READ_AHEAD)
            break;
        if (w->places[row])
            end = offset + orr_extent_size(rows[row]);
    }
    return (size_t)(end - start);
}

static orr_status sweep(writer *w, orr_error *error) {
    orr_table *table = w->table;
    uint64_t start = 0, end = 0;
    orr_line text = {0};
    for (uint32_t row = 0; row < table->row_count; row++) {
        if (!w->places[row])
            continue;
        uint64_t offset = orr_extent_offset(table->rows[row]);
        size_t size = orr_extent_size(table->rows[row]);
        if (!text.at || offset >= end) {
            size_t run = worth_reading(w, row);
            ORR_TRY(orr_window_show(&table->window, offset, run, 0, &text, error));
            start = offset;
            end = offset + run;
        }
        char *place = w->batch + w->places[row] - 1;
        memcpy(place, text.at + (offset - start), size);
        memcpy(place + size, w->ending, ending_to_add(w, row));
        w->places[row] = 0;
    }
    return ORR_OK;
}

static orr_status write_rows(writer *w, const orr_selection *selection, orr_sink sink,
                             orr_error *error) {
    for (uint32_t next = 0; next < selection->count;) {
        size_t used = 0;
        for (; next < selection->count; next++) {
            uint32_t row = selection->rows[next];
            if (row >= w->table->row_count || w->places[row])
                return ORR_FAIL(error, ORR_INVALID,
                                "row %" PRIu32 " does not exist, or is selected twice", row);
            size_t size = orr_extent_size(w->table->rows[row]) + ending_to_add(w, row);
            if (size > w->capacity - used)
                break;
            w->places[row] = (uint32_t)used + 1;
            used += size;
        }
        ORR_TRY(sweep(w, error));
        ORR_TRY(sink.write(sink.user, w->batch, used, error));
    }
    return ORR_OK;
}

static orr_status write_header(writer *w, orr_sink sink, orr_error *error) {
    orr_line header;
    size_t size = orr_extent_size(w->table->header);
    ORR_TRY(orr_window_show(&w->table->window, orr_extent_offset(w->table->header), size, 0,
                            &header, error));
    ORR_TRY(sink.write(sink.user, header.at, size, error));
    w->ending = ending_of(header);
    if (w->ending)
        return ORR_OK;
    w->ending = "\n";
    return sink.write(sink.user, w->ending, 1, error);
}

orr_status orr_table_write(orr_table *table, const orr_selection *selection, orr_sink sink,
                           orr_error *error) {
    if (selection->count > table->row_count)
        return ORR_FAIL(error, ORR_INVALID, "more rows are selected than the table has");
    writer w = {.table = table};
    if (selection->keep_byte_order_mark && table->window.had_mark)
        ORR_TRY(sink.write(sink.user, "\xef\xbb\xbf", 3, error));
    ORR_TRY(write_header(&w, sink, error));
    if (selection->count == 0)
        return ORR_OK;

    orr_line last;
    ORR_TRY(orr_row_text(table, table->row_count - 1, &last, error));
    w.last_lacks_ending = !ending_of(last);
    uint64_t batch = orr_max(LEAST_BATCH, (uint64_t)BATCH_PER_ROW * table->row_count);
    w.capacity = (size_t)orr_min(orr_min(batch, MOST_BATCH), table->window.end + strlen(w.ending));
    w.batch = malloc(w.capacity);
    w.places = calloc(table->row_count, sizeof *w.places);
    orr_status status =
        w.batch && w.places ? write_rows(&w, selection, sink, error) : ORR_OUT_OF_MEMORY(error);
    free(w.batch);
    free(w.places);
    return status;
}
