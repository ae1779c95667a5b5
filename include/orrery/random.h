/* random.h: counter-based random numbers, the same on every GPU and on the host.
 *
 * A number is a pure function of seed, stream, step, stable id and draw (Threefry-4x32 with 13
 * rounds; Salmon and others, 2011), so it does not depend on which thread asks, or when.
 * Include orr_random_wgsl() in a kernel to get:
 *
 *   struct RandomKey { seed: vec2u, stream: u32, step: vec2u }        // 64 bits: low, high
 *   fn random_u32(key: RandomKey, id: u32, draw: u32) -> u32
 *   fn random_f32(key: RandomKey, id: u32, draw: u32) -> f32          // in [0, 1), exactly
 *   fn random_block(key: RandomKey, id: u32, block: u32) -> vec4u     // draws 4 block to + 3
 *   fn random_bits(key: RandomKey, id: u32, chance: u32) -> u32       // 32 trials at once
 */
#ifndef ORRERY_RANDOM_H
#define ORRERY_RANDOM_H

#include <orrery/status.h>

#include <stdint.h>

ORR_BEGIN_DECLARATIONS

/* The streams never change within a version. */
#define ORR_RANDOM_VERSION 1

typedef struct orr_random_key {
    uint64_t seed;
    uint32_t stream; /* keeps one use of a seed apart from another */
    uint64_t step;
} orr_random_key;

uint32_t orr_random_u32(orr_random_key key, uint32_t id, uint32_t draw);

/* A probability as random_bits takes it: the nearest multiple of 2^-24, from 0 to 2^24.
 * That function uses draws 0 to 23 of its id. */
uint32_t orr_random_chance(double probability);

const char *orr_random_wgsl(void);

ORR_END_DECLARATIONS
#endif
