#include "paint/files/ledger.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct orr_ledger_slot {
    bool taken;
    size_t key; /* where it begins in `keys` */
    size_t value;
} slot;

/* FNV-1a, folded, as its low bits alone are weak. */
static size_t hash_of(const char *key) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; *key; key++)
        hash = (hash ^ (uint8_t)*key) * 0x100000001b3;
    return (size_t)(hash ^ hash >> 32);
}

/* The key's own, or the free one where it belongs. */
static slot *slot_for(const orr_ledger *ledger, const char *key) {
    for (size_t at = hash_of(key);; at++) {
        slot *found = &ledger->slots[at & (ledger->room - 1)];
        if (!found->taken || strcmp(ledger->keys.data + found->key, key) == 0)
            return found;
    }
}

const size_t *orr_ledger_find(const orr_ledger *ledger, const char *key) {
    const slot *found = ledger->count > 0 ? slot_for(ledger, key) : NULL;
    return found && found->taken ? &found->value : NULL;
}

static orr_status grow(orr_ledger *ledger, orr_error *error) {
    orr_ledger larger = *ledger;
    larger.room = ledger->room > 0 ? 2 * ledger->room : 8;
    larger.slots = calloc(larger.room, sizeof *larger.slots);
    if (!larger.slots)
        return ORR_OUT_OF_MEMORY(error);
    for (size_t i = 0; i < ledger->room; i++)
        if (ledger->slots[i].taken)
            *slot_for(&larger, ledger->keys.data + ledger->slots[i].key) = ledger->slots[i];
    free(ledger->slots);
    *ledger = larger;
    return ORR_OK;
}

orr_status orr_ledger_add(orr_ledger *ledger, const char *key, size_t value, orr_error *error) {
    if (2 * ledger->count >= ledger->room)
        ORR_TRY(grow(ledger, error));
    slot added = {true, ledger->keys.size, value};
    orr_text_append(&ledger->keys, key, strlen(key) + 1);
    ORR_TRY(orr_text_check(&ledger->keys, error));
    *slot_for(ledger, key) = added;
    ledger->count++;
    return ORR_OK;
}

void orr_ledger_free(orr_ledger *ledger) {
    free(ledger->slots);
    orr_text_free(&ledger->keys);
    *ledger = (orr_ledger){0};
}
