/* Finding and making runs of bits in a word. */
#ifndef ORR_IO_BITS_H
#define ORR_IO_BITS_H

#include "base/size.h"

/* The index of the highest set bit, of which there must be one. */
static inline uint32_t orr_highest_bit(uint64_t bits) {
#ifdef __GNUC__
    return 63 - (uint32_t)__builtin_clzll(bits);
#else
    return orr_bit_length(bits) - 1;
#endif
}

/* The index of the lowest set bit, of which there must be one. */
static inline uint32_t orr_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    return orr_highest_bit(bits & (~bits + 1));
#endif
}

/* The fewest planes that hold `state`. */
static inline uint32_t orr_planes_for(uint8_t state) {
    return orr_highest_bit(state | 1u) + 1;
}

#endif
