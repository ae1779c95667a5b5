/* The tuned kernel on subgroups of other sizes. On lavapipe, LP_NATIVE_VECTOR_WIDTH sets the size.
 */
#include "automata/compare.h"

/* 0 where nothing says. */
static uint32_t subgroup_size(void) {
    const char *bits = getenv("LP_NATIVE_VECTOR_WIDTH");
    bool on_lavapipe = strstr(orr_context_adapter(ctx)->name, "llvmpipe") != NULL;
    return bits && on_lavapipe ? (uint32_t)strtoul(bits, NULL, 10) / 32 : 0;
}

/* Gives the lanes that shared a row. The steps fill the deep kernel, so that no other compiles. */
static uint32_t check(orr_automaton_desc desc) {
    enum { STEPS = 12 };
    desc.stepper = ORR_STEPPER_TUNED;
    desc.tile = (orr_tile){.words = 2, .generations = 3};
    uint64_t seed = desc.size[0];
    compare_with_reference(desc, STEPS, 0, &seed);

    orr_automaton *automaton = automaton_of(desc);
    assert_ok(orr_automaton_step(automaton, STEPS));
    orr_stepping stepping = orr_automaton_stepping(automaton);
    bool shared = orr_context_adapter(ctx)->limits.subgroups;
    assert_int_equal(stepping.stepper, shared ? ORR_STEPPER_TUNED : ORR_STEPPER_PORTABLE);
    assert_int_equal(stepping.lanes > 1, shared);
    orr_automaton_destroy(automaton);
    return stepping.lanes;
}

TEST(a_ring_is_as_wide_as_a_subgroup) {
    uint32_t size = subgroup_size();
    orr_automaton_desc desc = {.rule = rule_of("B1357/S1357", 2),
                               .size = {size ? 64 * size : 2048, 9}};
    uint32_t lanes = check(desc);
    if (size != 0)
        assert_int_equal(lanes, size);
    /* The same kernel on narrower rings, and on several strips with rims. */
    desc.size[0] = 128;
    check(desc);
    desc.size[0] = 4000;
    check(desc);
}

TEST(ragged_rows_in_one_and_three_dimensions) {
    check((orr_automaton_desc){.rule = rule_of("30", 1), .size = {4001}, .replicas = 3});
    check((orr_automaton_desc){
        .rule = rule_of("B1,3,5,7,9/S2,4,6,8", 3), .size = {1009, 3, 2}, .edges = {ORR_EDGE_DEAD}});
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_is_as_wide_as_a_subgroup),
        cmocka_unit_test(ragged_rows_in_one_and_three_dimensions),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
