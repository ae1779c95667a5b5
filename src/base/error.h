/* Making and passing on errors. */
#ifndef ORR_BASE_ERROR_H
#define ORR_BASE_ERROR_H

#include <orrery/status.h>

#ifdef __GNUC__
#define ORR_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define ORR_PRINTF(format_at)
#endif

/* Returns from the calling function unless `call` gives ORR_OK. */
#define ORR_TRY(call)                                                                              \
    do {                                                                                           \
        orr_status tried_ = (call);                                                                \
        if (tried_ != ORR_OK)                                                                      \
            return tried_;                                                                         \
    } while (0)

/* Records an error and gives its status. A macro, so that analysers see that it is not ORR_OK. */
#define ORR_FAIL(error, status, ...) (orr_error_set(error, status, __VA_ARGS__), status)
#define ORR_OUT_OF_MEMORY(error) ORR_FAIL(error, ORR_NO_MEMORY, "out of host memory")

/* All three accept a NULL error. */
void orr_error_set(orr_error *error, orr_status status, const char *format, ...) ORR_PRINTF(3);
void orr_error_prepend(orr_error *error, const char *format, ...) ORR_PRINTF(2);
void orr_error_append(orr_error *error, const char *format, ...) ORR_PRINTF(2);

#endif
