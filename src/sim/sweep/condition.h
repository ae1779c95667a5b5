/* A condition on a run's statistics, such as `infected == 0 or step >= 100 and sheep < wolves`. */
#ifndef ORR_SIM_SWEEP_CONDITION_H
#define ORR_SIM_SWEEP_CONDITION_H

#include <orrery/parameter.h>

#include <stdint.h>

enum { ORR_MOST_COMPARISONS = 32, ORR_DEEPEST_BRACKETS = 16 };

typedef struct orr_comparand {
    enum { ORR_A_NUMBER, ORR_A_STATISTIC, ORR_THE_STEP } kind;
    size_t statistic;
    double number;
} orr_comparand;

typedef struct orr_clause {
    enum { ORR_COMPARE, ORR_BOTH, ORR_EITHER } kind;
    unsigned outcomes; /* of the comparison, that make it true */
    orr_comparand left, right;
} orr_clause;

/* In postfix order. With no clause it never holds. */
typedef struct orr_condition {
    size_t count;
    orr_clause clauses[2 * ORR_MOST_COMPARISONS];
} orr_condition;

/* `and` binds tighter than `or`. */
orr_status orr_condition_read(const char *text, const orr_model *model, orr_condition *condition,
                              orr_error *error);
/* Of the comparisons, only != holds for NaN. */
bool orr_condition_holds(const orr_condition *condition, uint64_t step, const double *statistics);

#endif
