#include "automata/rule/hensel.h"

#include <string.h>

/* Neighbourhoods are written in octal, where each digit is one row of the 3 x 3 block. */
enum { CENTRE = 0020, RING = 0757 };

/* One example of each letter. Past 4 neighbours, a letter describes the dead ones. */
static const struct {
    const char *letters;
    uint16_t examples[13];
} arrangements[] = {
    {"", {0}},
    {"ce", {0001, 0002}},
    {"aceikn", {0003, 0005, 0012, 0050, 0041, 0104}},
    {"aceijknqry", {0013, 0105, 0052, 0007, 0016, 0142, 0015, 0106, 0051, 0141}},
    {"aceijknqrtwyz",
     {0017, 0505, 0252, 0055, 0152, 0143, 0107, 0146, 0053, 0151, 0116, 0145, 0154}},
};

const char *orr_hensel_letters(uint32_t count) {
    return arrangements[count <= 4 ? count : 8 - count].letters;
}

static uint32_t arrangement_count(uint32_t count) {
    return count == 0 || count == 8 ? 1 : (uint32_t)strlen(orr_hensel_letters(count));
}

uint32_t orr_hensel_full_set(uint32_t count) {
    return (1u << arrangement_count(count)) - 1;
}

static uint32_t example(uint32_t count, uint32_t letter, uint32_t centre) {
    uint32_t ring = count <= 4 ? arrangements[count].examples[letter]
                               : arrangements[8 - count].examples[letter] ^ RING;
    return ring | centre * CENTRE;
}

static uint32_t flipped(uint32_t n) {
    return (n & 0007) << 6 | (n & 0070) | (n & 0700) >> 6;
}

static uint32_t transposed(uint32_t n) {
    return (n & 0421) | (n & 0042) << 2 | (n & 0210) >> 2 | (n & 0004) << 4 | (n & 0100) >> 4;
}

/* Two mirrors at 45 degrees, taken in turn, visit all eight symmetries of the square. */
static void set_with_images(uint32_t table[16], uint32_t n) {
    for (int image = 0; image < 8; image++) {
        table[n / 32] |= 1u << n % 32;
        n = image % 2 ? flipped(n) : transposed(n);
    }
}

void orr_hensel_to_table(const orr_hensel_sets *sets, uint32_t centre, uint32_t table[16]) {
    for (uint32_t count = 0; count < ORR_HENSEL_COUNTS; count++)
        for (uint32_t letter = 0; letter < arrangement_count(count); letter++)
            if (sets->of_count[count] >> letter & 1)
                set_with_images(table, example(count, letter, centre));
}

orr_hensel_sets orr_hensel_from_table(const uint32_t table[16], uint32_t centre) {
    orr_hensel_sets sets = {0};
    for (uint32_t count = 0; count < ORR_HENSEL_COUNTS; count++) {
        for (uint32_t letter = 0; letter < arrangement_count(count); letter++) {
            uint32_t n = example(count, letter, centre);
            sets.of_count[count] |= (table[n / 32] >> n % 32 & 1) << letter;
        }
    }
    return sets;
}
