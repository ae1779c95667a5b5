/* SHA-256, after FIPS 180-4, so that `sha256sum` can check what a manifest says. */
#ifndef CLI_SWEEP_SHA256_H
#define CLI_SWEEP_SHA256_H

#include <stddef.h>
#include <stdint.h>

typedef struct cli_sha256 {
    uint32_t state[8];
    uint64_t size; /* of all that was added */
    uint8_t block[64];
} cli_sha256;

typedef struct cli_digest {
    char text[65]; /* in hexadecimal */
} cli_digest;

cli_sha256 cli_sha256_start(void);
void cli_sha256_add(cli_sha256 *sum, const void *data, size_t size);
/* Of what was added so far. More may follow. */
cli_digest cli_sha256_digest(cli_sha256 sum);
cli_digest cli_sha256_of(const void *data, size_t size);

#endif
