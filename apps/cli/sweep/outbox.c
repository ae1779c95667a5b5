#include "outbox.h"

#include "base/size.h"

#include <string.h>

/* The statistics follow, or of a failure the message. */
typedef struct packed_row {
    uint64_t run, seed, step, hash;
    double error;
    uint32_t size; /* of what follows */
    uint8_t status, last, stopped, unused;
} packed_row;

void cli_outbox_add(void *user, const orr_sweep_row *row) {
    cli_outbox *outbox = user;
    orr_error failure;
    const void *body = row->statistics;
    size_t size = outbox->statistic_count * sizeof(double);
    if (row->status != ORR_OK) {
        orr_error_set(&failure, row->status, "%s", row->message);
        body = failure.message;
        size = strlen(failure.message) + 1;
    }
    packed_row head = {.run = row->run,
                       .seed = row->seed,
                       .step = row->step,
                       .hash = row->hash,
                       .error = row->error,
                       .size = (uint32_t)size,
                       .status = (uint8_t)row->status,
                       .last = row->last,
                       .stopped = row->stopped};
    orr_text_append(&outbox->rows, &head, sizeof head);
    orr_text_append(&outbox->rows, body, size);
}

size_t cli_outbox_size(const cli_outbox *outbox) {
    return outbox->rows.failed ? 0 : outbox->rows.size - outbox->taken;
}

static packed_row head_at(const char *bytes) {
    packed_row head;
    memcpy(&head, bytes, sizeof head);
    return head;
}

void cli_outbox_take(cli_outbox *outbox, cli_parcel *parcel) {
    orr_text *rows = &outbox->rows;
    parcel->size = 0;
    while (cli_outbox_size(outbox) > 0) {
        const char *oldest = rows->data + outbox->taken;
        size_t size = sizeof(packed_row) + head_at(oldest).size;
        if (parcel->size + size > sizeof parcel->rows)
            break;
        memcpy(parcel->rows + parcel->size, oldest, size);
        parcel->size += (uint32_t)size;
        outbox->taken += size;
    }
    parcel->more = cli_outbox_size(outbox) > 0;
    if (outbox->taken > cli_outbox_size(outbox) && !rows->failed) {
        rows->size -= outbox->taken;
        memmove(rows->data, rows->data + outbox->taken, rows->size);
        outbox->taken = 0;
    }
}

void cli_outbox_free(cli_outbox *outbox) {
    orr_text_free(&outbox->rows);
    outbox->taken = 0;
}

size_t cli_parcel_row(const cli_parcel *parcel, size_t at, orr_sweep_row *row,
                      double statistics[ORR_MAX_STATISTICS]) {
    packed_row head = head_at(parcel->rows + at);
    const char *body = parcel->rows + at + sizeof head;
    *row = (orr_sweep_row){.run = head.run,
                           .seed = head.seed,
                           .step = head.step,
                           .last = head.last,
                           .stopped = head.stopped,
                           .hash = head.hash,
                           .error = head.error,
                           .status = (orr_status)head.status};
    if (row->status == ORR_OK)
        row->statistics = memcpy(statistics, body, head.size);
    else
        row->message = body;
    return at + sizeof head + head.size;
}
