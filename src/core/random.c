#include <orrery/random.h>

extern const char orr_wgsl_random[];

enum { ROUNDS = 13 };

static void mix(uint32_t *sum, uint32_t *partner, uint32_t turn) {
    *sum += *partner;
    *partner = (*partner << turn | *partner >> (32 - turn)) ^ *sum;
}

uint32_t orr_random_u32(orr_random_key key, uint32_t id, uint32_t draw) {
    static const uint8_t turns[8][2] = {{10, 26}, {11, 21}, {13, 27}, {23, 5},
                                        {6, 20},  {17, 11}, {25, 10}, {18, 20}};
    uint32_t keys[5] = {(uint32_t)key.seed, (uint32_t)(key.seed >> 32), key.stream, 0};
    keys[4] = 0x1bd11bda ^ keys[0] ^ keys[1] ^ keys[2] ^ keys[3];
    uint32_t x[4] = {id, draw / 4, (uint32_t)key.step, (uint32_t)(key.step >> 32)};
    for (uint32_t round = 0; round < ROUNDS; round++) {
        if (round % 4 == 0) {
            for (uint32_t i = 0; i < 4; i++)
                x[i] += keys[(round / 4 + i) % 5];
            x[3] += round / 4;
        }
        mix(&x[0], &x[round % 2 ? 3 : 1], turns[round % 8][0]);
        mix(&x[2], &x[round % 2 ? 1 : 3], turns[round % 8][1]);
    }
    return x[draw % 4];
}

uint32_t orr_random_chance(double probability) {
    if (!(probability > 0))
        return 0;
    return probability >= 1 ? 1u << 24 : (uint32_t)(probability * 0x1p24 + 0.5);
}

const char *orr_random_wgsl(void) {
    return orr_wgsl_random;
}
