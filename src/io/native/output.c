#include "io/native/output.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

struct orr_output {
    orr_draft draft;
    orr_error failure; /* remembered, so that a file with a hole in it is never published */
    size_t buffered;
    uint8_t buffer[64 * 1024];
    char path[];
};

const orr_draft *orr_output_draft(const orr_output *output) {
    return &output->draft;
}

orr_status orr_output_check(const orr_output *output, orr_error *error) {
    if (output->failure.status == ORR_OK)
        return ORR_OK;
    return ORR_FAIL(error, output->failure.status, "cannot write %s: %s", output->path,
                    output->failure.message);
}

orr_status orr_output_fail(orr_output *output, const orr_error *cause, orr_error *error) {
    if (output->failure.status == ORR_OK)
        output->failure = *cause;
    return orr_output_check(output, error);
}

orr_status orr_output_open(const char *path, orr_output **output, orr_error *error) {
    *output = NULL;
    if (!path || !path[0])
        return ORR_FAIL(error, ORR_INVALID, "the name of the file to write is empty");
    size_t path_size = strlen(path) + 1;
    orr_output *opened = calloc(1, sizeof *opened + path_size);
    if (!opened)
        return ORR_OUT_OF_MEMORY(error);
    memcpy(opened->path, path, path_size);
    orr_draft_open(path, &opened->draft, &opened->failure);
    orr_status status = orr_output_check(opened, error);
    if (status == ORR_OK)
        *output = opened;
    else
        free(opened);
    return status;
}

static void write_unbuffered(orr_output *output, const void *data, size_t size) {
    if (output->failure.status == ORR_OK)
        orr_handle_write(output->draft.handle, data, size, &output->failure);
}

static void flush(orr_output *output) {
    write_unbuffered(output, output->buffer, output->buffered);
    output->buffered = 0;
}

static orr_status write_buffered(void *user, const void *data, size_t size, orr_error *error) {
    orr_output *output = user;
    if (size > sizeof output->buffer - output->buffered)
        flush(output);
    if (size >= sizeof output->buffer) {
        write_unbuffered(output, data, size);
    } else if (size > 0) {
        memcpy(output->buffer + output->buffered, data, size);
        output->buffered += size;
    }
    return orr_output_check(output, error);
}

orr_sink orr_output_sink(orr_output *output) {
    return (orr_sink){write_buffered, output};
}

orr_status orr_output_commit(orr_output *output, orr_error *error) {
    flush(output);
    if (output->failure.status == ORR_OK)
        orr_draft_publish(&output->draft, &output->failure);
    orr_status status = orr_output_check(output, error);
    orr_output_discard(output);
    return status;
}

void orr_output_discard(orr_output *output) {
    if (!output)
        return;
    orr_draft_close(&output->draft);
    free(output);
}
