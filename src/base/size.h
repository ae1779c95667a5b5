/* Arithmetic on sizes. Products saturate, so one comparison with a limit checks a whole chain. */
#ifndef ORR_BASE_SIZE_H
#define ORR_BASE_SIZE_H

#include <stdint.h>

#define ORR_COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline uint64_t orr_times(uint64_t a, uint64_t b) {
    return b != 0 && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

static inline uint64_t orr_ceil_div(uint64_t a, uint64_t b) {
    return a / b + (a % b != 0);
}

static inline uint64_t orr_round_up(uint64_t a, uint64_t multiple) {
    return orr_times(orr_ceil_div(a, multiple), multiple);
}

static inline uint64_t orr_min(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t orr_max(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/* The bits that `value` needs: 0 for 0, 1 for 1, 2 for 2 and 3. */
static inline uint32_t orr_bit_length(uint64_t value) {
    uint32_t bits = 0;
    for (; value != 0; value >>= 1)
        bits++;
    return bits;
}

/* For messages: orr_in_bytes(n).text is "128 MiB". */
typedef struct orr_quantity {
    char text[32];
} orr_quantity;

orr_quantity orr_in_bytes(uint64_t bytes);

#endif
