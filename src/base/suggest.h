/* The nearest known name to a mistyped one. Start from {.given = name}, offer each known name,
 * then read `nearest`, which is NULL only if nothing was offered. */
#ifndef ORR_BASE_SUGGEST_H
#define ORR_BASE_SUGGEST_H

#include <stddef.h>

typedef struct orr_suggestion {
    const char *given;
    const char *nearest;
    size_t distance; /* edits from given to nearest */
} orr_suggestion;

void orr_suggest(orr_suggestion *suggestion, const char *known);

#endif
