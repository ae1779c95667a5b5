#include "shared/bridge.h"

#include "core/core.h"

ORR_IMPORT(reply, append) bool reply_append(const char *key, const void *data, size_t size);

/* A module's instance is a page's whole state. */
static orr_context *context;
static orr_error error_in_opening;

ORR_EXPORT(openContext) orr_status open_context(void) {
    return orr_context_create(NULL, &context, &error_in_opening);
}

ORR_EXPORT(message) const char *message(void) {
    return studio_error()->message;
}

orr_context *studio_context(void) {
    return context;
}

orr_error *studio_error(void) {
    return context ? orr_error_of(context) : &error_in_opening;
}

static orr_status append(void *key, const void *data, size_t size, orr_error *error) {
    return reply_append(key, data, size) ? ORR_OK : ORR_OUT_OF_MEMORY(error);
}

orr_sink reply_sink(const char *key) {
    return (orr_sink){append, (void *)key};
}

orr_status studio_reserve_pixels(orr_array **pixels, uint32_t width, uint32_t height) {
    uint64_t count = (uint64_t)width * height;
    if (*pixels && orr_whole(*pixels).count >= count)
        return ORR_OK;
    orr_array_destroy(*pixels);
    *pixels = NULL;
    return orr_vector_create(context, ORR_U32, count, pixels);
}
