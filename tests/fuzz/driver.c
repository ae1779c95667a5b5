/* Stands in for libFuzzer where there is none: runs a target on each seed file, then on mutants of
 * them. The mutations are seeded, so a failure repeats.
 *
 *   fuzz_NAME [-runs=N] [-seed=N] FILE... */
#include "fuzz/fuzz.h"

#include <string.h>

enum { MAX_INPUT = 1 << 16, MAX_EDITS = 4, MAX_PIECE = 32 };

typedef struct input {
    size_t size;
    uint8_t data[MAX_INPUT];
} input;

/* Knuth's 64-bit linear congruential generator, of which only the high bits are good. */
static size_t below(uint64_t *random, size_t bound) {
    *random = *random * 6364136223846793005u + 1442695040888963407u;
    return (size_t)((*random >> 32) * bound >> 32);
}

static size_t piece_size(uint64_t *random, size_t available) {
    return below(random, (available < MAX_PIECE ? available : MAX_PIECE) + 1);
}

static void insert(input *mutant, size_t at, const void *piece, size_t size) {
    if (size > MAX_INPUT - mutant->size)
        return;
    memmove(mutant->data + at + size, mutant->data + at, mutant->size - at);
    memcpy(mutant->data + at, piece, size);
    mutant->size += size;
}

static void edit(input *mutant, const input *donor, uint64_t *random) {
    static const char *const awkward[] = {"0",
                                          "-",
                                          "\n",
                                          " ",
                                          "32",
                                          "256",
                                          "65536",
                                          "1073741824",
                                          "2147483648",
                                          "4294967296",
                                          "9223372036854775807",
                                          "18446744073709551616",
                                          "\xff\xff\xff\xff"};
    size_t at = below(random, mutant->size + 1), after = mutant->size - at;
    size_t from = below(random, donor->size + 1);
    switch (below(random, 6)) {
    case 0:
        if (after > 0)
            mutant->data[at] ^= (uint8_t)(1u << below(random, 8));
        break;
    case 1:
        if (after > 0 && from < donor->size)
            mutant->data[at] = donor->data[from];
        break;
    case 2: {
        size_t size = piece_size(random, after);
        memmove(mutant->data + at, mutant->data + at + size, after - size);
        mutant->size -= size;
        break;
    }
    case 3:
        insert(mutant, at, donor->data + from, piece_size(random, donor->size - from));
        break;
    case 4: {
        const char *piece = awkward[below(random, sizeof awkward / sizeof awkward[0])];
        insert(mutant, at, piece, strlen(piece));
        break;
    }
    default:
        mutant->size -= below(random, after + 1);
    }
}

/* The copy is exactly as long as the input, so that a sanitiser sees a read past its end. */
static void run(const input *given) {
    REQUIRE(given->size <= MAX_INPUT);
    uint8_t *copy = malloc(given->size > 0 ? given->size : 1);
    REQUIRE(copy);
    memcpy(copy, given->data, given->size);
    LLVMFuzzerTestOneInput(copy, given->size);
    free(copy);
}

static void load(const char *path, input *seed) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        abort();
    }
    seed->size = fread(seed->data, 1, MAX_INPUT, file);
    fclose(file);
}

int main(int argc, char **argv) {
    uint64_t runs = 0, random = 1;
    size_t count = 0;
    input *seeds = calloc((size_t)argc, sizeof *seeds);
    REQUIRE(seeds);
    for (int i = 1; i < argc; i++) {
        if (strncmp(argv[i], "-runs=", 6) == 0)
            runs = strtoull(argv[i] + 6, NULL, 10);
        else if (strncmp(argv[i], "-seed=", 6) == 0)
            random = strtoull(argv[i] + 6, NULL, 10);
        else
            load(argv[i], &seeds[count++]);
    }
    if (count == 0) {
        fprintf(stderr, "usage: %s [-runs=N] [-seed=N] FILE...\n", argv[0]);
        free(seeds);
        return 2;
    }

    for (size_t i = 0; i < count; i++)
        run(&seeds[i]);
    input *mutant = &seeds[count];
    for (uint64_t i = 0; i < runs; i++) {
        const input *parent = &seeds[below(&random, count)];
        mutant->size = 0;
        insert(mutant, 0, parent->data, parent->size);
        for (size_t edits = 1 + below(&random, MAX_EDITS); edits > 0; edits--)
            edit(mutant, below(&random, 2) ? parent : &seeds[below(&random, count)], &random);
        run(mutant);
    }
    free(seeds);
    return 0;
}
