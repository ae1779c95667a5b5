/* Dispatches whose workgroup counts stay on the GPU. */
#include "core/words.h"

#include <orrery/scan.h>

/* Adds `step` to tally[0] for each workgroup, and leaves the counts that it saw after it. */
static orr_kernel *tally_kernel(void) {
    return kernel_of(
        "@group(0) @binding(0) var<uniform> step: u32;\n"
        "@group(0) @binding(1) var<storage, read_write> tally: array<atomic<u32>, 4>;\n"
        "@compute @workgroup_size(2, 2)\n"
        "fn main(@builtin(local_invocation_index) local: u32,\n"
        "        @builtin(num_workgroups) groups: vec3u) {\n"
        "    if local == 0u {\n"
        "        atomicAdd(&tally[0], step);\n"
        "    } else {\n"
        "        atomicStore(&tally[local], groups[local - 1u]);\n"
        "    }\n"
        "}\n");
}

static orr_dispatch_desc tally_call(orr_array *tally, orr_view groups) {
    static const uint32_t step = 10;
    return (orr_dispatch_desc){.bindings = {{"tally", {tally, 0, 4}}},
                               .params = &step,
                               .params_size = sizeof step,
                               .indirect = groups};
}

static void assert_tally(orr_view groups, const uint32_t wanted[4]) {
    orr_array *tally = zeros(ORR_U32, 4);
    orr_dispatch_desc call = tally_call(tally, groups);
    assert_ok(orr_dispatch(tally_kernel(), &call));
    assert_holds(orr_whole(tally), wanted);
}

TEST(counts_may_lie_anywhere_in_an_array) {
    orr_array *array = zeros(ORR_U32, 200);
    for (uint32_t first = 0; first < 198; first += 63) {
        orr_view groups = {array, first, 3};
        assert_ok(orr_write(groups, (uint32_t[]){first + 1, 2, 3}, 12));
        assert_tally(groups, (uint32_t[]){60 * (first + 1), first + 1, 2, 3});
    }
}

TEST(counts_of_zero_or_past_the_limit_run_nothing) {
    const uint32_t idle[][3] = {{0, 1, 1},     {1, 1, 0},     {65536, 1, 1},
                                {1, 65536, 1}, {1, 1, 65536}, {UINT32_MAX, UINT32_MAX, UINT32_MAX}};
    for (size_t i = 0; i < sizeof idle / sizeof *idle; i++)
        assert_tally(orr_whole(array_of(idle[i], 3)), (uint32_t[4]){0});
    assert_tally(orr_whole(array_of((uint32_t[]){65535, 1, 1}, 3)),
                 (uint32_t[]){655350, 65535, 1, 1});
}

TEST(a_kernel_may_write_the_array_of_its_counts_across_submissions) {
    orr_array *both = array_of((uint32_t[]){0, 2, 1, 3}, 4);
    orr_kernel *kernel = tally_kernel();
    orr_dispatch_desc call = tally_call(both, (orr_view){both, 1, 3});
    assert_ok(orr_clear((orr_view){both, 0, 1}));
    for (int i = 0; i < 200; i++)
        assert_ok(orr_dispatch(kernel, &call));
    assert_holds(orr_whole(both), (uint32_t[]){200 * 60, 2, 1, 3});
}

TEST(the_gpu_folds_counts_as_the_host_does) {
    const uint32_t counts[] = {0, 1, 4, 5, 4 * 65535, 4 * 65535 + 1, 1u << 24, UINT32_MAX};
    orr_kernel *kernels[] = {tally_kernel(), kernel_of("@compute @workgroup_size(1) fn main() {}")};
    orr_array *array = zeros(ORR_U32, 100);
    orr_view threads = {array, 65, 1}, targets[] = {orr_whole(zeros(ORR_U32, 3)), {array, 70, 3}};
    for (size_t k = 0; k < 2; k++) {
        for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
            assert_ok(orr_write(threads, &counts[i], 4));
            assert_ok(orr_groups_for_count(kernels[k], threads, targets[k]));
            orr_groups wanted = orr_groups_for(kernels[k], counts[i]);
            assert_holds(targets[k], &wanted);
        }
    }
}

TEST(a_compaction_sizes_the_next_dispatch) {
    uint32_t flags[100];
    for (uint32_t i = 0; i < 100; i++)
        flags[i] = i % 3 == 0;
    orr_view count = orr_whole(zeros(ORR_U32, 1)), groups = orr_whole(zeros(ORR_U32, 3));
    assert_ok(orr_compact(ctx, &(orr_compact_desc){.flags = orr_whole(array_of(flags, 100)),
                                                   .output = orr_whole(zeros(ORR_U32, 100)),
                                                   .count = count}));
    assert_ok(orr_groups_for_count(tally_kernel(), count, groups));
    assert_tally(groups, (uint32_t[]){90, 9, 1, 1}); /* 34 threads, 4 to a workgroup */
}

TEST(wrong_views_are_refused) {
    orr_kernel *kernel = tally_kernel();
    orr_array *tally = zeros(ORR_U32, 4), *words = array_of((uint32_t[]){1, 1, 1, 1}, 4);
    orr_view one = {words, 0, 1}, three = {words, 1, 3};
    orr_dispatch_desc call = tally_call(tally, three);
    assert_ok(orr_dispatch(kernel, &call));
    call.groups.x = 1;
    assert_refused(orr_dispatch(kernel, &call), ORR_INVALID, "not both");
    call = tally_call(tally, orr_whole(words));
    assert_refused(orr_dispatch(kernel, &call), ORR_INVALID, "a view of 3, not of 4");
    call.indirect = (orr_view){words, 2, 3};
    assert_refused(orr_dispatch(kernel, &call), ORR_INVALID, "outside");
    call.indirect = orr_whole(zeros(ORR_F32, 3));
    assert_refused(orr_dispatch(kernel, &call), ORR_INVALID, "`indirect` must be an array of u32");
    call = tally_call(NULL, three);
    assert_refused(orr_dispatch(kernel, &call), ORR_INVALID, "`tally`");
    assert_refused(orr_groups_for_count(kernel, three, three), ORR_INVALID, "a view of 1");
    assert_refused(orr_groups_for_count(kernel, one, one), ORR_INVALID, "a view of 3");
    assert_refused(orr_groups_for_count(NULL, one, three), ORR_INVALID, "needs a kernel");
    assert_int_equal(word_at(tally, 0), 10);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_may_lie_anywhere_in_an_array),
        cmocka_unit_test(counts_of_zero_or_past_the_limit_run_nothing),
        cmocka_unit_test(a_kernel_may_write_the_array_of_its_counts_across_submissions),
        cmocka_unit_test(the_gpu_folds_counts_as_the_host_does),
        cmocka_unit_test(a_compaction_sizes_the_next_dispatch),
        cmocka_unit_test(wrong_views_are_refused),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
