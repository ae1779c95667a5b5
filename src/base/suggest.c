#include "base/suggest.h"

#include "base/size.h"
#include "base/text.h"

#include <string.h>

enum { COMPARED = 64 }; /* longer names are told apart by their start */

static size_t edit_distance(const char *a, const char *b) {
    size_t a_size = (size_t)orr_min(strlen(a), COMPARED);
    size_t b_size = (size_t)orr_min(strlen(b), COMPARED);
    size_t row[COMPARED + 1];
    for (size_t j = 0; j <= COMPARED; j++)
        row[j] = j;
    for (size_t i = 1; i <= a_size; i++) {
        size_t diagonal = row[0];
        row[0] = i;
        for (size_t j = 1; j <= b_size; j++) {
            size_t replaced = diagonal + (orr_lower(a[i - 1]) != orr_lower(b[j - 1]));
            diagonal = row[j];
            row[j] = (size_t)orr_min(replaced, orr_min(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_size];
}

void orr_suggest(orr_suggestion *suggestion, const char *known) {
    size_t distance = edit_distance(suggestion->given, known);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = known;
        suggestion->distance = distance;
    }
}
