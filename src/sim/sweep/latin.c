#include "sim/sweep/latin.h"

#include "base/size.h"

#include <orrery/random.h>

enum { ROUNDS = 12, FEWEST_HALF_BITS = 3, FEWEST_PLACES = 100 };

static uint32_t draw(orr_latin latin, uint64_t item, uint32_t number) {
    return orr_random_u32((orr_random_key){.seed = latin.seed, .stream = latin.axis},
                          (uint32_t)item, number);
}

/* A Feistel network shuffles a power of four, and is applied until it lands among the samples. */
static uint64_t stratum_of(orr_latin latin, uint64_t sample) {
    uint64_t half = orr_max((orr_bit_length(latin.samples - 1) + 1) / 2, FEWEST_HALF_BITS);
    uint64_t mask = ((uint64_t)1 << half) - 1;
    do {
        for (uint32_t round = 0; round < ROUNDS; round++) {
            uint64_t low = sample & mask;
            sample = low << half | ((sample >> half ^ draw(latin, low, round)) & mask);
        }
    } while (sample >= latin.samples);
    return sample;
}

static uint64_t jitter(orr_latin latin, uint64_t sample, uint64_t bound) {
    uint64_t bits = (uint64_t)draw(latin, sample, ROUNDS) << 32 | draw(latin, sample, ROUNDS + 1);
    return bound > 0 ? bits % bound : 0;
}

uint64_t orr_latin_level(orr_latin latin, uint64_t sample, uint64_t count) {
    uint64_t stratum = stratum_of(latin, sample), first = stratum * count / latin.samples;
    return first + jitter(latin, sample, (stratum + 1) * count / latin.samples - first);
}

int64_t orr_latin_point(orr_latin latin, uint64_t sample, orr_ruler ruler) {
    uint64_t stratum = stratum_of(latin, sample), span = orr_ruler_span(ruler);
    int64_t low = ruler.from < ruler.to ? ruler.from : ruler.to, grain = 1;
    while ((uint64_t)grain * 10 * FEWEST_PLACES <= span / latin.samples)
        grain *= 10;
    /* Rounding down to the grain then stays above the stratum's start. */
    int64_t first = low + (int64_t)(stratum * span / latin.samples) + grain;
    int64_t end = low + (int64_t)((stratum + 1) * span / latin.samples);
    int64_t point = first + (int64_t)jitter(latin, sample, (uint64_t)(end - first));
    return point - (point % grain + grain) % grain;
}
