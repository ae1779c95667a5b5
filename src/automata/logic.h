/* Turns a truth table into straight-line WGSL, with few gates of three inputs. */
#ifndef ORR_AUTOMATA_LOGIC_H
#define ORR_AUTOMATA_LOGIC_H

#include "base/text.h"

#include <stdint.h>

enum { ORR_LOGIC_MAX_INPUTS = 9 };

typedef enum orr_truth { ORR_FALSE, ORR_TRUE, ORR_EITHER } orr_truth;

typedef struct orr_logic {
    uint32_t inputs;
    const char *names[ORR_LOGIC_MAX_INPUTS]; /* WGSL expressions of type Row */
    /* An orr_truth for each case; bit i of the index is input i. */
    uint8_t table[1 << ORR_LOGIC_MAX_INPUTS];
} orr_logic;

/* Appends statements that end by returning the function's value. */
void orr_logic_write(const orr_logic *logic, orr_text *wgsl);

#endif
