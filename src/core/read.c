#include "core/objects.h"

#include "base/size.h"

#include <inttypes.h>
#include <stdlib.h>

enum { PIECE_BYTES = 32 << 20 };

struct orr_read {
    orr_link link;
    orr_context *ctx;
    orr_gpu_buffer *staging;
    uint64_t array_id, version;
    uint64_t skipped, bytes; /* the view within the staging buffer, which holds whole words */
};

orr_status orr_read_begin(orr_view source, orr_read **ticket) {
    if (!ticket)
        return ORR_FAIL(orr_error_of(orr_context_of(source.array)), ORR_INVALID,
                        "orr_read_begin needs somewhere to put the ticket");
    *ticket = NULL;
    orr_gpu_range range;
    ORR_TRY(orr_view_range(source, &range));
    orr_context *ctx = source.array->ctx;
    ORR_TRY(orr_check_may_submit(ctx, "a read"));
    ORR_TRY(orr_check_use(source.array, ORR_GPU_COPY_FROM));
    orr_read *read = malloc(sizeof *read);
    if (!read)
        return ORR_OUT_OF_MEMORY(&ctx->error);
    *read = (orr_read){.ctx = ctx,
                       .array_id = source.array->id,
                       .version = source.array->storage->version,
                       .skipped = range.offset % 4,
                       .bytes = range.bytes};
    orr_list_push_front(&ctx->reads, &read->link);

    /* An empty view still copies a word, so that its ticket too marks the end of earlier work. */
    range.offset = range.bytes > 0 ? range.offset - read->skipped : 0;
    range.bytes = orr_round_up(orr_max(read->skipped + range.bytes, 1), 4);
    orr_status status =
        orr_gpu_buffer_create(ctx->gpu, ORR_GPU_READBACK, range.bytes, &read->staging, &ctx->error);
    if (status == ORR_OK) {
        orr_gpu_copy(ctx->gpu, read->staging, 0, &range);
        ctx->commands++;
        status = orr_submit(ctx);
    }
    if (status == ORR_OK)
        status = orr_gpu_map(ctx->gpu, read->staging, &ctx->error);
    if (status == ORR_OK)
        *ticket = read;
    else
        orr_read_release(read);
    return status;
}

orr_status orr_read_poll(orr_read *ticket, bool *ready) {
    if (!ticket || !ready)
        return ORR_FAIL(ticket ? &ticket->ctx->error : NULL, ORR_INVALID,
                        "orr_read_poll was given a NULL");
    return orr_gpu_map_poll(ticket->ctx->gpu, ticket->staging, ready, &ticket->ctx->error);
}

orr_status orr_read_wait(orr_read *ticket) {
    if (!ticket)
        return ORR_INVALID;
    return orr_gpu_map_wait(ticket->ctx->gpu, ticket->staging, &ticket->ctx->error);
}

static orr_status check_room(orr_context *ctx, const void *data, size_t bytes, uint64_t expected) {
    if (bytes == expected && (data || bytes == 0))
        return ORR_OK;
    return ORR_FAIL(&ctx->error, ORR_INVALID, "a read of %" PRIu64 " bytes was given room for %zu",
                    expected, data ? bytes : 0);
}

orr_status orr_read_take(orr_read *ticket, void *data, size_t bytes) {
    bool ready;
    ORR_TRY(orr_read_poll(ticket, &ready));
    orr_context *ctx = ticket->ctx;
    if (!ready)
        return ORR_FAIL(&ctx->error, ORR_INVALID, "the read is not ready: poll or wait first");
    ORR_TRY(check_room(ctx, data, bytes, ticket->bytes));
    if (bytes > 0)
        orr_gpu_map_copy(ctx->gpu, ticket->staging, (size_t)ticket->skipped, data, bytes);
    return ORR_OK;
}

void orr_read_release(orr_read *ticket) {
    if (!ticket)
        return;
    if (ticket->staging)
        orr_gpu_buffer_release(ticket->ctx->gpu, ticket->staging);
    orr_list_remove(&ticket->link);
    free(ticket);
}

uint64_t orr_read_version(const orr_read *ticket) {
    return ticket ? ticket->version : 0;
}

bool orr_read_is_current(const orr_read *ticket, const orr_array *array) {
    return ticket && array && ticket->ctx == array->ctx && ticket->array_id == array->id &&
           ticket->version == array->storage->version;
}

orr_status orr_read_now(orr_view source, void *data, size_t bytes) {
    orr_gpu_range range;
    ORR_TRY(orr_view_range(source, &range));
    ORR_TRY(check_room(source.array->ctx, data, bytes, range.bytes));
    size_t size = orr_type_size(source.array->desc.type);
    for (size_t done = 0; done < bytes; done += PIECE_BYTES) {
        size_t piece = (size_t)orr_min(bytes - done, PIECE_BYTES);
        orr_read *ticket;
        ORR_TRY(orr_read_begin((orr_view){source.array, source.first + done / size, piece / size},
                               &ticket));
        orr_status status = orr_read_wait(ticket);
        if (status == ORR_OK)
            status = orr_read_take(ticket, (char *)data + done, piece);
        orr_read_release(ticket);
        ORR_TRY(status);
    }
    return ORR_OK;
}
