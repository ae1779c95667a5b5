#include "io/native/last_words.h"

#include "base/error.h"
#include "base/size.h"

#include <string.h>

void orr_last_words_add(orr_last_words *words, const char *text, size_t size) {
    size_t added = (size_t)orr_min(size, sizeof words->text);
    size_t kept = (size_t)orr_min(words->size, sizeof words->text - added);
    memmove(words->text, words->text + words->size - kept, kept);
    memcpy(words->text + kept, text + size - added, added);
    words->size = kept + added;
}

void orr_last_words_quote(const orr_last_words *words, orr_error *error) {
    const char *separator = ": ";
    for (size_t start = 0, end; start < words->size; start = end + 1) {
        for (end = start; end < words->size && (unsigned char)words->text[end] >= ' ';)
            end++;
        if (end > start) {
            orr_error_append(error, "%s%.*s", separator, (int)(end - start), words->text + start);
            separator = "; ";
        }
    }
}
