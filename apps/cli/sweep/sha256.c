#include "sha256.h"

#include "base/size.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK_BYTES = 64, ROUNDS = 64, LENGTH_BYTES = 8 };

/* The fractions of the first primes' cube roots. */
static const uint32_t constants[ROUNDS] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

static uint32_t turned(uint32_t word, int bits) {
    return word >> bits | word << (32 - bits);
}

static void expand(const uint8_t *block, uint32_t *words) {
    for (size_t i = 0; i < 16; i++, block += 4)
        words[i] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 |
                   block[3];
    for (size_t i = 16; i < ROUNDS; i++) {
        uint32_t far = words[i - 15], near = words[i - 2];
        words[i] = words[i - 16] + (turned(far, 7) ^ turned(far, 18) ^ far >> 3) + words[i - 7] +
                   (turned(near, 17) ^ turned(near, 19) ^ near >> 10);
    }
}

static void absorb_block(cli_sha256 *sum) {
    uint32_t words[ROUNDS], *state = sum->state;
    expand(sum->block, words);
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (size_t i = 0; i < ROUNDS; i++) {
        uint32_t chosen = h + (turned(e, 6) ^ turned(e, 11) ^ turned(e, 25)) +
                          ((e & f) ^ (~e & g)) + constants[i] + words[i];
        uint32_t voted =
            (turned(a, 2) ^ turned(a, 13) ^ turned(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        h = g, g = f, f = e, e = d + chosen;
        d = c, c = b, b = a, a = chosen + voted;
    }
    const uint32_t mixed[] = {a, b, c, d, e, f, g, h};
    for (size_t i = 0; i < ORR_COUNT(mixed); i++)
        state[i] += mixed[i];
}

cli_sha256 cli_sha256_start(void) {
    /* The fractions of the first primes' square roots. */
    return (cli_sha256){.state = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f,
                                  0x9b05688c, 0x1f83d9ab, 0x5be0cd19}};
}

void cli_sha256_add(cli_sha256 *sum, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        size_t held = sum->size % BLOCK_BYTES;
        size_t taken = (size_t)orr_min(size - done, BLOCK_BYTES - held);
        memcpy(sum->block + held, (const uint8_t *)data + done, taken);
        done += taken;
        sum->size += taken;
        if (held + taken == BLOCK_BYTES)
            absorb_block(sum);
    }
}

cli_digest cli_sha256_digest(cli_sha256 sum) {
    uint64_t bits = 8 * sum.size;
    cli_sha256_add(&sum, "\x80", 1);
    while (sum.size % BLOCK_BYTES != BLOCK_BYTES - LENGTH_BYTES)
        cli_sha256_add(&sum, "", 1);
    for (int i = LENGTH_BYTES - 1; i >= 0; i--)
        cli_sha256_add(&sum, &(uint8_t){(uint8_t)(bits >> 8 * i)}, 1);
    cli_digest digest;
    for (size_t i = 0; i < ORR_COUNT(sum.state); i++)
        snprintf(digest.text + 8 * i, 9, "%08" PRIx32, sum.state[i]);
    return digest;
}

cli_digest cli_sha256_of(const void *data, size_t size) {
    cli_sha256 sum = cli_sha256_start();
    cli_sha256_add(&sum, data, size);
    return cli_sha256_digest(sum);
}
