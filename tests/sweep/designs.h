/* Making designs in few words. */
#ifndef TESTS_SWEEP_DESIGNS_H
#define TESTS_SWEEP_DESIGNS_H

#include "support/testing.h"

#include <orrery/sweep.h>

#define LIST_OF(type, members, count, ...)                                                         \
    .members = (type[]){__VA_ARGS__}, .count = sizeof((type[]){__VA_ARGS__}) / sizeof(type)
#define SET(...) LIST_OF(orr_setting, settings, setting_count, __VA_ARGS__)
#define VARY(...) LIST_OF(orr_factor, factors, factor_count, __VA_ARGS__)
#define OBSERVE(...) LIST_OF(orr_observation, observations, observation_count, __VA_ARGS__)
#define BY(factor) {.text = (factor)}
#define TEXT(text) {text, strlen(text)}

static inline orr_design *design_of(orr_design_desc desc) {
    orr_design *design;
    orr_error error;
    if (orr_design_create(&desc, &design, &error) != ORR_OK)
        fail_msg("%s", error.message);
    return design;
}

#endif
