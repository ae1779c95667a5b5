/* A hash table from texts to indices. Start from {0}. */
#ifndef ORR_PAINT_FILES_LEDGER_H
#define ORR_PAINT_FILES_LEDGER_H

#include "base/text.h"

typedef struct orr_ledger {
    struct orr_ledger_slot *slots;
    size_t count, room; /* the second is a power of two, and at least twice the first */
    orr_text keys;
} orr_ledger;

/* NULL if it is not there. Valid until the next is added. */
const size_t *orr_ledger_find(const orr_ledger *ledger, const char *key);
/* Copies the key, which must be new. */
orr_status orr_ledger_add(orr_ledger *ledger, const char *key, size_t value, orr_error *error);
void orr_ledger_free(orr_ledger *ledger);

#endif
