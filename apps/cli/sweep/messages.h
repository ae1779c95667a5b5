/* What the ranks of a sweep tell one another. They are one build on one kind of processor, so
 * structs travel as they are.
 *
 * Each rank greets rank 0, which then deals out ranges of runs. A rank's rows rise by run, so rank
 * 0 merges them as sorted lists, and takes a rank's next parcel only when it has written the last.
 * Rows that come early thus wait with the rank that made them, which pauses when it holds too many.
 * However a sweep ends, rank 0 deals an empty range, and is answered with a last report and a last
 * parcel. */
#ifndef CLI_SWEEP_MESSAGES_H
#define CLI_SWEEP_MESSAGES_H

#include "plug.h"
#include "recipe.h"

enum { CLI_TAG_GREETING, CLI_TAG_RANGE, CLI_TAG_REPORT, CLI_TAG_PARCEL };

enum { CLI_PARCEL_BYTES = 256 * 1024, CLI_MOST_HELD_RANGES = 2 };

typedef struct cli_greeting {
    orr_error failure; /* ORR_OK if it is ready to work */
    cli_seat seat;
    char version[32];
    cli_digest recipe[CLI_RECIPE_PARTS];
    orr_adapter adapter;
    int adapter_index; /* in the list of orrery info; -1 if it was not chosen from there */
    bool fell_back;    /* on the CPU, for want of a GPU */
    uint64_t share;    /* runs that it likes to take at once */
} cli_greeting;

typedef struct cli_range {
    uint64_t first, count;
} cli_range;

/* Totals, so that a report need not be sent if a later one is. */
typedef struct cli_report {
    uint64_t ranges; /* finished */
    double worked;   /* runs, with fractions */
    orr_error failure;
    bool last;
} cli_report;

typedef struct cli_parcel {
    uint32_t size;
    bool more; /* rows wait for the next one already */
    bool last;
    char rows[CLI_PARCEL_BYTES];
} cli_parcel;

#endif
