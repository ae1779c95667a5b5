/* Users' kernels that are right, and must run as written. */
#include "core/words.h"

#include <stdio.h>

static void dispatch_once(orr_kernel *kernel, orr_dispatch_desc call) {
    call.groups = (orr_groups){1, 1, 1};
    assert_ok(orr_dispatch(kernel, &call));
}

/* The last count needs more than 65,535 workgroups. */
TEST(every_thread_runs_once) {
    static const uint32_t counts[] = {0, 1, 255, 256, 257, 65537, (1 << 24) + 1};
    orr_kernel *kernel = kernel_of(
        "@group(0) @binding(0) var<uniform> count: u32;\n"
        "@group(0) @binding(1) var<storage, read_write> marks: array<u32>;\n"
        "@compute @workgroup_size(16, 8, 2)\n"
        "fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,\n"
        "        @builtin(local_invocation_index) local: u32) {\n"
        "    let i = (group.y * groups.x + group.x) * 256u + local;\n"
        "    if i < count { marks[i] += i + 1u; }\n"
        "}\n");
    for (size_t c = 0; c < 7; c++) {
        uint32_t count = counts[c], *wanted = allocate(count + 1, 4);
        for (uint32_t i = 0; i < count; i++)
            wanted[i] = i + 1;
        orr_array *marks = zeros(ORR_U32, count + 1);
        assert_ok(
            orr_dispatch(kernel, &(orr_dispatch_desc){.bindings = {{"marks", orr_whole(marks)}},
                                                      .params = &count,
                                                      .params_size = sizeof count,
                                                      .groups = orr_groups_for(kernel, count)}));
        assert_holds(orr_whole(marks), wanted);
        orr_array_destroy(marks);
        free(wanted);
    }
    orr_kernel_destroy(kernel);
}

/* Small params fill a submission by their number, and the largest by their bytes. */
TEST(each_of_many_dispatches_keeps_its_own_params) {
    orr_kernel *large = kernel_of("@group(0) @binding(0) var<uniform> terms: array<vec4u, 256>;\n"
                                  "@group(0) @binding(1) var<storage, read_write> word: u32;\n"
                                  "@compute @workgroup_size(1)\n"
                                  "fn main() { word = 3u * word + terms[0].x + terms[255].w; }\n");
    orr_array *word = zeros(ORR_U32, 1);
    uint32_t terms[1024] = {0}, wanted = 0;
    uint64_t seed = 1;
    for (int i = 0; i < 700; i++) {
        terms[0] = (uint32_t)random_next(&seed);
        terms[1023] = i >= 300 && random_below(&seed, 3) != 0 ? (uint32_t)i : 0;
        wanted = 3 * wanted + terms[0] + terms[1023];
        if (terms[1023] == 0)
            record_fold(orr_whole(word), terms[0]);
        else
            dispatch_once(large, (orr_dispatch_desc){.bindings = {{"word", orr_whole(word)}},
                                                     .params = terms,
                                                     .params_size = sizeof terms});
    }
    assert_int_equal(word_at(word, 0), wanted);
    orr_kernel_destroy(large);
    orr_array_destroy(word);
}

/* More views than a kernel keeps bind groups for. */
TEST(a_kernel_sees_only_its_view) {
    enum { VIEWS = 37, APART = 64 };
    uint32_t wanted[VIEWS * APART] = {0};
    orr_array *words = zeros(ORR_U32, VIEWS * APART);
    for (uint32_t i = 0; i < 3 * VIEWS; i++) {
        uint32_t first = i % VIEWS * APART;
        record_fold((orr_view){words, first, 1}, i);
        wanted[first] = 3 * wanted[first] + i;
    }
    assert_holds(orr_whole(words), wanted);
    orr_array_destroy(words);
}

TEST(an_array_may_be_read_twice_or_written_in_two_parts) {
    orr_kernel *kernel = kernel_of("@group(0) @binding(0) var<storage> a: array<u32>;\n"
                                   "@group(0) @binding(1) var<storage> b: array<u32>;\n"
                                   "@group(0) @binding(2) var<storage, read_write> c: array<u32>;\n"
                                   "@group(0) @binding(9) var<storage, read_write> d: array<u32>;\n"
                                   "@compute @workgroup_size(1)\n"
                                   "fn main() { c[63] = a[0] + b[1]; d[0] = arrayLength(&d); }\n");
    orr_array *in = array_of((uint32_t[]){20, 3}, 2), *out = zeros(ORR_U32, 100);
    dispatch_once(kernel, (orr_dispatch_desc){.bindings = {{"d", {out, 64, 7}},
                                                           {"b", orr_whole(in)},
                                                           {NULL, {0}},
                                                           {"c", {out, 0, 64}},
                                                           {"a", orr_whole(in)}}});
    assert_holds((orr_view){out, 62, 4}, (uint32_t[]){0, 23, 7, 0});
    orr_kernel_destroy(kernel);
    orr_array_destroy(in);
    orr_array_destroy(out);
}

TEST(each_type_reaches_wgsl_as_the_header_says) {
    typedef struct params {
        float factor, unused[3];
        int32_t offset[3]; /* WGSL pads the struct after this, and C does not */
    } params;
    const orr_field fields[] = {ORR_FIELD(params, offset), ORR_FIELD(params, factor)};
    orr_kernel_desc desc = {.source =
                                "struct Params { factor: f32, offset: vec3i }\n"
                                "@group(0) @binding(0) var<uniform> params: Params;\n"
                                "@group(0) @binding(1) var<storage, read_write> real: f32;\n"
                                "@group(0) @binding(2) var<storage, read_write> whole: i32;\n"
                                "@group(0) @binding(3) var<storage> bytes: array<u32>;\n"
                                "@group(0) @binding(4) var<storage, read_write> wide: vec2u;\n"
                                "@compute @workgroup_size(1) fn other() {}\n"
                                "@compute @workgroup_size(1) fn main() {\n"
                                "    real = half_of(params.factor);\n"
                                "    whole = params.offset.z;\n"
                                "    wide = vec2u(bytes[0], bytes[1]);\n"
                                "}\n",
                            .entry = "main",
                            .includes = {NULL, "fn half_of(x: f32) -> f32 { return x / 2.0; }"},
                            .fields = fields,
                            .field_count = 2};
    orr_kernel *kernel;
    assert_ok(orr_kernel_create(ctx, &desc, &kernel));
    orr_array *arrays[] = {zeros(ORR_F32, 1), zeros(ORR_I32, 1), zeros(ORR_U8, 5),
                           zeros(ORR_U64, 1)};
    assert_ok(orr_write(orr_whole(arrays[2]), (uint8_t[]){1, 2, 3, 4, 5}, 5));
    dispatch_once(kernel,
                  (orr_dispatch_desc){.bindings = {{"real", orr_whole(arrays[0])},
                                                   {"whole", orr_whole(arrays[1])},
                                                   {"bytes", orr_whole(arrays[2])},
                                                   {"wide", orr_whole(arrays[3])}},
                                      .params = &(params){.factor = 3, .offset = {1, 2, -3}},
                                      .params_size = sizeof(params)});
    assert_holds(orr_whole(arrays[0]), (float[]){1.5f});
    assert_holds(orr_whole(arrays[1]), (int32_t[]){-3});
    assert_holds(orr_whole(arrays[3]), (uint64_t[]){0x0504030201});
    orr_kernel_destroy(kernel);
    for (size_t i = 0; i < 4; i++)
        orr_array_destroy(arrays[i]);
}

TEST(subgroups_work_where_the_context_has_them) {
    orr_kernel_desc desc = {
        .source = "@group(0) @binding(0) var<storage, read_write> total: atomic<u32>;\n"
                  "@compute @workgroup_size(64)\n"
                  "fn main(@builtin(local_invocation_index) i: u32) {\n"
                  "    let sum = subgroupAdd(i);\n"
                  "    if i == subgroupMin(i) { atomicAdd(&total, sum); }\n"
                  "}\n"};
    orr_kernel *kernel;
    if (!orr_context_adapter(ctx)->limits.subgroups) {
        assert_refused(orr_kernel_create(ctx, &desc, &kernel), ORR_UNSUPPORTED, "subgroups");
        return;
    }
    orr_array *total = zeros(ORR_U32, 1);
    kernel = kernel_of(desc.source);
    dispatch_once(kernel, (orr_dispatch_desc){.bindings = {{"total", orr_whole(total)}}});
    assert_int_equal(word_at(total, 0), 63 * 64 / 2);
    orr_kernel_destroy(kernel);
    orr_array_destroy(total);
}

static void count_shader(void *count, const char *name, const char *source) {
    assert_string_equal(name, "kernel");
    assert_contains(source, "@compute");
    ++*(int *)count;
}

static orr_kernel *kernel_that_adds(int amount) {
    char source[256];
    snprintf(source, sizeof source,
             "@group(0) @binding(0) var<storage, read_write> word: u32;\n"
             "@compute @workgroup_size(1) fn main() { word += %du; }\n",
             amount);
    return kernel_of(source);
}

TEST(kernels_are_compiled_once_and_forgotten_only_when_idle) {
    enum { MORE_THAN_ARE_KEPT = 166 };
    int compiled = 0;
    orr_context_desc desc = device_desc();
    desc.on_shader = count_shader;
    desc.user = &compiled;
    use_own_context(desc);
    orr_array *word = zeros(ORR_U32, 1);
    orr_dispatch_desc call = {.bindings = {{"word", orr_whole(word)}}};
    orr_kernel *held = kernel_that_adds(1000), *dropped = kernel_that_adds(100);
    orr_kernel_destroy(kernel_that_adds(1000));
    assert_int_equal(compiled, 2);

    dispatch_once(dropped, call);
    orr_kernel_destroy(dropped);
    for (int i = 0; i < MORE_THAN_ARE_KEPT; i++)
        orr_kernel_destroy(kernel_that_adds(2000 + i));
    dispatch_once(held, call);
    dispatch_once(kernel_that_adds(100), call);
    assert_int_equal(compiled, 3 + MORE_THAN_ARE_KEPT);
    assert_int_equal(word_at(word, 0), 1200);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_thread_runs_once),
        cmocka_unit_test(each_of_many_dispatches_keeps_its_own_params),
        cmocka_unit_test(a_kernel_sees_only_its_view),
        cmocka_unit_test(an_array_may_be_read_twice_or_written_in_two_parts),
        cmocka_unit_test(each_type_reaches_wgsl_as_the_header_says),
        cmocka_unit_test(subgroups_work_where_the_context_has_them),
        cmocka_unit_test_teardown(kernels_are_compiled_once_and_forgotten_only_when_idle,
                                  use_shared_context),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
