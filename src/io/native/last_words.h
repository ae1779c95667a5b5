/* The end of what another program wrote to its standard error. Start from {0}. */
#ifndef ORR_IO_NATIVE_LAST_WORDS_H
#define ORR_IO_NATIVE_LAST_WORDS_H

#include <orrery/status.h>

#include <stddef.h>

typedef struct orr_last_words {
    char text[512];
    size_t size;
} orr_last_words;

void orr_last_words_add(orr_last_words *words, const char *text, size_t size);
/* Appends them to the message, on one line. */
void orr_last_words_quote(const orr_last_words *words, orr_error *error);

#endif
