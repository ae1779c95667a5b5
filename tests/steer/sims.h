/* Making and running simulations in few words. */
#ifndef TESTS_STEER_SIMS_H
#define TESTS_STEER_SIMS_H

#include "support/device.h"

#include <orrery/sim.h>

#define SETTINGS(...)                                                                              \
    .settings = (orr_setting[]){__VA_ARGS__},                                                      \
    .setting_count = sizeof((orr_setting[]){__VA_ARGS__}) / sizeof(orr_setting)
#define FILE_OF(text) .file = {text, strlen(text)}

static inline orr_sim *sim_of(orr_sim_desc desc) {
    orr_sim *sim;
    assert_ok(orr_sim_create(ctx, &desc, &sim));
    return sim;
}

/* As `orrery run` does it. */
static inline orr_reading run_for(orr_sim *sim, uint64_t steps) {
    orr_reading reading;
    assert_ok(orr_sim_start(sim, &(orr_run_desc){.steps = steps}));
    for (orr_progress at = {0}; !at.finished;)
        assert_ok(orr_sim_pump(sim, ORR_WAIT, &at));
    assert_ok(orr_sim_survey(sim, ORR_WAIT, &reading));
    return reading;
}

/* Its numbers double at each step, so it halts for room again and again. */
static const char rabbits[] = "//! model \"Rabbits\"\n//! world 8 x 8 wrap\n"
                              "struct Params {\n    until: u32, //! 12 in 0.. live\n}\n"
                              "//! agents rabbits count 3\n"
                              "struct Rabbit { age: u32, }\n"
                              "//! step rabbits\n"
                              "fn breed(me: ptr<function, Rabbit>) {\n"
                              "    me.age += 1u;\n"
                              "    if step_number() <= params.until { rabbits_spawn(Rabbit()); }\n"
                              "}\n"
                              "//! require \"too long a season\"\n"
                              "fn fits() -> bool { return params.until < 100u; }\n"
                              "//! stat count rabbits\n"
                              "fn all_of_them(me: Rabbit) -> bool { return true; }\n";

#endif
