/* automaton.h: cellular automata in one, two and three dimensions, at 32 cells a word.
 *
 *   orr_automaton_desc desc = {.size = {4096, 4096}};
 *   orr_rule_parse("B3/S23", 2, &desc.rule, NULL, &error);
 *   orr_automaton_create(ctx, &desc, &life);
 *   orr_automaton_scatter(life, 0, seed, 0.3);
 *   orr_automaton_step(life, 1000);
 *   orr_automaton_survey(life, &census);
 *
 * Every kernel, tile and adapter gives the same cells. Messages are left on the context, which must
 * outlive the automaton. sim.h adds files, parameters, pacing and checkpoints. */
#ifndef ORRERY_AUTOMATON_H
#define ORRERY_AUTOMATON_H

#include <orrery/array.h>
#include <orrery/draw.h>
#include <orrery/grid.h>
#include <orrery/rule.h>

ORR_BEGIN_DECLARATIONS

typedef struct orr_automaton orr_automaton;

/* The hash of a given state never changes within a version. docs/automata.md defines it. */
#define ORR_HASH_VERSION 1
#define ORR_MAX_STEP 1000000000000000u

typedef enum orr_stepper {
    ORR_STEPPER_AUTO,     /* plain until the job repays a longer compilation, then the fastest */
    ORR_STEPPER_PLAIN,    /* one generation a dispatch */
    ORR_STEPPER_PORTABLE, /* several generations in registers, with no optional feature */
    ORR_STEPPER_TUNED,    /* the same with subgroups; portable where they cannot be used */
} orr_stepper;

/* The shape of a thread's work in the portable and tuned kernels. 0 takes the adapter's default. */
typedef struct orr_tile {
    uint32_t words;       /* of a row: 2 to 4 */
    uint32_t generations; /* a dispatch: 1 to 16; always 1 in 3D */
    uint32_t rows;        /* that one trip of the loop takes: 1 to 8 */
    uint32_t band;        /* rows, or layers in 3D, that a thread walks: 1 to 4096 */
} orr_tile;

typedef struct orr_automaton_desc {
    orr_rule rule;
    /* Second order: the next state is the rule's result XOR the state before the current one. */
    bool reversible;
    /* Along x, y and z, as far as the rule has dimensions. An unbounded axis needs no size. */
    uint32_t size[3];
    orr_edge edges[3];
    uint32_t replicas; /* worlds that step together; 0: one */
    orr_stepper stepper;
    orr_tile tile;
} orr_automaton_desc;

/* All cells start dead, at step 0. One copy of the state must fit a binding. */
orr_status orr_automaton_create(orr_context *ctx, const orr_automaton_desc *desc,
                                orr_automaton **automaton);
void orr_automaton_destroy(orr_automaton *automaton);

/* With defaults filled in, and a size of 1 on the axes that the rule lacks. */
const orr_automaton_desc *orr_automaton_describe(const orr_automaton *automaton);

/* The planes of a cell's state, and for a reversible rule one more, last: the step before. */
uint32_t orr_automaton_planes(const orr_automaton *automaton);

uint64_t orr_automaton_step_number(const orr_automaton *automaton);
orr_status orr_automaton_set_step_number(orr_automaton *automaton, uint64_t step);

/* Cells from `low`, along x, y and z. An empty box has every size 0. */
typedef struct orr_box {
    int64_t low[3];
    uint64_t size[3];
} orr_box;

/* The smallest box that holds both. */
orr_box orr_box_union(orr_box a, orr_box b);

/* ---- Setting the cells. The first two replace all of one replica's. ---- */

/* Brings each cell of a bounded world to life with the given probability. */
orr_status orr_automaton_scatter(orr_automaton *automaton, uint32_t replica, uint64_t seed,
                                 double density);
/* Puts the grid's first cell at `corner` (NULL: the origin). Planes that it lacks are empty. */
orr_status orr_automaton_load(orr_automaton *automaton, uint32_t replica, const orr_grid *cells,
                              const int64_t corner[3]);

/* Changes only the strips' cells, counted from `corner` (NULL: the origin). An unbounded world
 * grows to hold them, and those outside a bounded one are passed over. A reversible world's step
 * before stays as it is. */
orr_status orr_automaton_fill(orr_automaton *automaton, uint32_t replica, orr_strips strips,
                              const int64_t corner[3], uint32_t state);

/* ---- Stepping ---- */

typedef struct orr_advance_desc {
    uint64_t steps;
    uint64_t further; /* steps that are expected after these; helps to choose a kernel */
    bool backward;    /* reversible rules only, and no further than step 0 */
    /* If not 0, the population is counted after `count_first` of the steps (at least 1), and then
     * after every `count_every`, as they are taken. `populations` is ORR_U64, starts at a multiple
     * of 32 elements, and has room for one number a replica each time (an epidemic: three). */
    uint64_t count_every, count_first;
    orr_view populations;
    /* Someone would see it stop to compile, so ORR_STEPPER_AUTO is slower to change kernels. */
    bool watched;
} orr_advance_desc;

/* The generations in a dispatch of the deepest kernel. Advancing by multiples of it is fastest. */
uint32_t orr_automaton_stride(const orr_automaton *automaton);

/* Says beforehand whether so many steps can be taken, memory for growth apart. */
orr_status orr_automaton_can_take(orr_automaton *automaton, uint64_t steps, bool backward);

/* Records steps without waiting, and gives how many. That is fewer than asked, or none, while the
 * GPU has a question to answer: whether a new kernel is sound, or where an unbounded world's cells
 * have got to. Call again later for the rest.
 *
 * ORR_LIMIT or ORR_NO_MEMORY means that the world can grow no more; it is whole at the step
 * reached. */
orr_status orr_automaton_advance(orr_automaton *automaton, const orr_advance_desc *desc,
                                 uint64_t *recorded);
/* Blocks until the question that holds up orr_automaton_advance, if any, is answered. */
orr_status orr_automaton_wait(orr_automaton *automaton);
/* The two in a loop, until all the steps are recorded. */
orr_status orr_automaton_step(orr_automaton *automaton, uint64_t steps);

typedef struct orr_stepping {
    orr_stepper stepper; /* that took the most generations a dispatch so far */
    orr_tile tile;
    uint32_t lanes; /* threads that share a row */
    uint64_t dispatches;
    double compile_seconds; /* through each step kernel's first dispatch */
} orr_stepping;

orr_stepping orr_automaton_stepping(const orr_automaton *automaton);

/* From now on, keeps the cells of a bounded 1D world at each step, this one included, as rows of a
 * picture. Steps past the last of `rows` are refused. */
orr_status orr_automaton_keep_history(orr_automaton *automaton, uint64_t rows);
bool orr_automaton_has_history(const orr_automaton *automaton);

/* ---- Looking ---- */

typedef struct orr_census {
    uint64_t step;
    uint64_t population; /* cells not in state 0 */
    uint64_t hash;       /* of the world's size and all its planes */
    orr_box live;        /* around the population */
    orr_box occupied;    /* and around the step before too, if reversible */
    uint64_t living;     /* cells in state 1 */
} orr_census;

typedef struct orr_survey orr_survey;

/* A ticket for the census of each replica, as of now. */
orr_status orr_survey_begin(orr_automaton *automaton, orr_survey **ticket);
orr_status orr_survey_poll(orr_survey *ticket, bool *ready);
orr_status orr_survey_wait(orr_survey *ticket);
/* `censuses` has room for one a replica. */
orr_status orr_survey_take(orr_survey *ticket, orr_census *censuses);
void orr_survey_release(orr_survey *ticket);
/* Begins, waits and takes. */
orr_status orr_automaton_survey(orr_automaton *automaton, orr_census *censuses);

/* The cells, and the history, where they lie on the GPU: for drawing, or a kernel of your own.
 * Valid until the next call that changes the automaton. */
orr_status orr_automaton_cells(orr_automaton *automaton, uint32_t replica, orr_cells *cells);
orr_status orr_automaton_history(orr_automaton *automaton, orr_cells *history);

/* Records a copy of the first `planes` planes within a box, laid out as an orr_grid's words. The
 * box is no larger than the world. The view is valid until the next call on the automaton. */
orr_status orr_automaton_extract(orr_automaton *automaton, uint32_t replica, orr_box box,
                                 uint32_t planes, orr_view *words);
/* Extracts and waits. The caller frees the grid. */
orr_status orr_automaton_read(orr_automaton *automaton, uint32_t replica, orr_box box,
                              uint32_t planes, orr_grid *grid);

ORR_END_DECLARATIONS
#endif
