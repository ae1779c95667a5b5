#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void write_at(orr_error *error, size_t at, const char *format, va_list values) {
    vsnprintf(error->message + at, sizeof error->message - at, format, values);
}

void orr_error_set(orr_error *error, orr_status status, const char *format, ...) {
    if (!error)
        return;
    va_list values;
    va_start(values, format);
    error->status = status;
    write_at(error, 0, format, values);
    va_end(values);
}

void orr_error_prepend(orr_error *error, const char *format, ...) {
    if (!error)
        return;
    orr_error cause = *error;
    va_list values;
    va_start(values, format);
    write_at(error, 0, format, values);
    va_end(values);
    orr_error_append(error, "%s", cause.message);
}

void orr_error_append(orr_error *error, const char *format, ...) {
    if (!error)
        return;
    va_list values;
    va_start(values, format);
    write_at(error, strlen(error->message), format, values);
    va_end(values);
}
