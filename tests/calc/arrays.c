/* orr_calc on awkward arrays: lengths, views, shapes, overlaps and slabs; and what it refuses. */
#include "base/size.h"
#include "base/text.h"
#include "ops/calc/program.h"
#include "support/device.h"

#include <orrery/calc.h>
#include <orrery/read.h>

#define CALC(output, text, ...) orr_calc(ctx, &(orr_calc_desc){{text, {__VA_ARGS__}}, output})
#define PART(array, first, count) ((orr_view){array, first, count})
#define ZEROS(type, ...)                                                                           \
    zeros((orr_array_desc){type, sizeof(uint64_t[]){__VA_ARGS__} / 8, {__VA_ARGS__}})

/* Compares each element `i` of an array of u32 with a formula. */
#define assert_each(array, formula)                                                                \
    do {                                                                                           \
        uint32_t count_ = (uint32_t)orr_whole(array).count, *words_ = words_of(array, count_),     \
                 i = 0;                                                                            \
        while (i < count_ && words_[i] == (uint32_t)(formula))                                     \
            i++;                                                                                   \
        free(words_);                                                                              \
        assert_int_equal(i, count_);                                                               \
    } while (0)

static orr_array *zeros(orr_array_desc desc) {
    orr_array *array;
    assert_ok(orr_array_create(ctx, &desc, &array));
    return array;
}

static uint32_t *words_of(orr_array *array, size_t count) {
    uint32_t *words = allocate(count, sizeof *words);
    assert_ok(orr_read_now(orr_whole(array), words, count * sizeof *words));
    return words;
}

static orr_array *numbered(orr_array *array) {
    assert_ok(CALC(orr_whole(array), "i", {0}));
    return array;
}

static int64_t wide_value(const char *text, orr_array *a) {
    orr_array *output = ZEROS(ORR_I64, 1);
    int64_t value;
    assert_ok(CALC(orr_whole(output), text, ORR_ARRAY("a", a)));
    assert_ok(orr_read_now(orr_whole(output), &value, sizeof value));
    orr_array_destroy(output);
    return value;
}

TEST(any_length_from_anywhere_leaves_the_rest_alone) {
    static const uint32_t lengths[] = {0, 1, 2, 255, 256, 257, 1009, 1023, 1024, 1025, 4099};
    orr_array *a = numbered(ZEROS(ORR_U32, 5000)), *out = ZEROS(ORR_U32, 5000);
    uint64_t seed = 1;
    for (size_t n = 0; n < ORR_COUNT(lengths); n++) {
        uint32_t from = random_below(&seed, 900), to = random_below(&seed, 900);
        assert_ok(orr_clear(orr_whole(out)));
        assert_ok(
            CALC(PART(out, to, lengths[n]), "a + 1", ORR_VIEW("a", PART(a, from, lengths[n]))));
        assert_each(out, i >= to && i < to + lengths[n] ? from + i - to + 1 : 0);
    }
}

TEST(shapes_broadcast_and_coordinates_count_from_the_last_axis) {
    orr_array *a = numbered(ZEROS(ORR_U32, 5, 1, 13)), *b = numbered(ZEROS(ORR_U32, 7, 1));
    orr_expression sum = {"a * 100 + b", {ORR_ARRAY("a", a), ORR_ARRAY("b", b)}};
    orr_array_desc desc;
    assert_ok(orr_calc_describe(ctx, &sum, &desc));
    assert_true(desc.type == ORR_U32 && desc.rank == 3);
    assert_memory_equal(desc.shape, ((uint64_t[]){5, 7, 13}), 3 * sizeof(uint64_t));
    orr_array *out = ZEROS(ORR_U32, 2, 5, 7, 13);
    assert_ok(orr_calc(ctx, &(orr_calc_desc){sum, orr_whole(out)}));
    assert_each(out, (i / 91 % 5 * 13 + i % 13) * 100 + i / 13 % 7);
    assert_ok(CALC(orr_whole(out), "x + 100*y + 10000*z + i", ORR_VIEW("i", PART(a, 9, 1))));
    assert_each(out, i % 13 + i / 13 % 7 * 100 + i / 91 % 5 * 10000 + 9);
}

TEST(the_output_may_be_an_operand_or_overlap_one) {
    orr_array *a = numbered(ZEROS(ORR_U32, 3001));
    assert_ok(CALC(orr_whole(a), "a * b", ORR_ARRAY("a", a), ORR_ARRAY("b", a)));
    assert_each(a, i * i);
    assert_ok(CALC(PART(a, 1, 2999), "before + after - 2*here + last",
                   ORR_VIEW("before", PART(a, 0, 2999)), ORR_VIEW("here", PART(a, 1, 2999)),
                   ORR_VIEW("after", PART(a, 2, 2999)), ORR_VIEW("last", PART(a, 3000, 1))));
    assert_each(a, i % 3000 == 0 ? i * i : 2 + 3000 * 3000);
}

TEST(bytes_are_read_from_anywhere_and_do_not_wrap) {
    uint8_t bytes[1003];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(7 * i);
    orr_array *a = ZEROS(ORR_U8, sizeof bytes), *out = ZEROS(ORR_U32, 700);
    assert_ok(orr_write(orr_whole(a), bytes, sizeof bytes));
    assert_ok(CALC(orr_whole(out), "a * b", ORR_VIEW("a", PART(a, 1, 700)),
                   ORR_VIEW("b", PART(a, 303, 700))));
    assert_each(out, bytes[1 + i] * bytes[303 + i]);
}

TEST(reductions_nest_and_integer_sums_are_exact) {
    orr_array *a = numbered(ZEROS(ORR_U32, 100003));
    int64_t total = (int64_t)100003 * 100002 / 2;
    /* The inner maximum must not take the place of the first sum. */
    assert_int_equal(wide_value("sum(a) * 1000 - sum(max(a) - a) // 7", a),
                     total * 1000 - total / 7);
    assert_int_equal(wide_value("sum(a) * 1000 - sum(max(a) - a) // 7", ZEROS(ORR_U32, 0)), 0);
}

/* 2^25 words fill a binding of the baseline, and more need two. */
TEST(arrays_past_a_binding_go_in_slabs) {
    enum { HALF = (1 << 24) + 43, COUNT = 2 * HALF };
    orr_array *a = ZEROS(ORR_U32, 2, HALF), *row = numbered(ZEROS(ORR_U32, HALF));
    orr_array *column = numbered(ZEROS(ORR_U32, 2, 1));
    assert_ok(CALC(orr_whole(a), "a + row + 7 * column + x + i", ORR_ARRAY("a", a),
                   ORR_ARRAY("row", row), ORR_ARRAY("column", column)));
    assert_each(a, i < HALF ? 3 * i : 2 * (i - HALF) + 7 + i);
    assert_int_equal(wide_value("sum(a)", a),
                     (int64_t)HALF * (HALF - 1) * 2 + 7 * HALF + (int64_t)COUNT * (COUNT - 1) / 2);
    orr_array_destroy(a);
    orr_array_destroy(row);
}

TEST(a_full_binding_is_one_slab) {
    orr_array *a = ZEROS(ORR_U32, 1 << 25);
    orr_program *program;
    orr_program_desc desc = {.input = orr_whole(a), .output = orr_whole(a)};
    assert_ok(orr_program_create(ctx, &desc, &program));
    assert_true(orr_program_slab(program) >= 1 << 25);
    orr_program_destroy(program);
    orr_array_destroy(a);
}

TEST(an_array_past_a_binding_can_repeat) {
    enum { LENGTH = (1 << 25) + 77 };
    orr_array *row = numbered(ZEROS(ORR_U32, LENGTH));
    orr_array *out;
    if (orr_array_create(ctx, &(orr_array_desc){ORR_U32, 2, {2, LENGTH}}, &out) != ORR_LIMIT) {
        assert_ok(CALC(orr_whole(out), "row", ORR_ARRAY("row", row)));
        assert_each(out, i % LENGTH);
        orr_array_destroy(out);
    }
    orr_array *total = ZEROS(ORR_U64, 1), *column = ZEROS(ORR_U32, 2, 1);
    if (orr_context_adapter(ctx)->limits.binding_bytes < (uint64_t)4 * LENGTH)
        assert_refused(CALC(orr_whole(total), "sum(row + column)", ORR_ARRAY("row", row),
                            ORR_ARRAY("column", column)),
                       ORR_LIMIT, "store the values with orr_calc first");
    orr_array_destroy(row);
}

static void count_shader(void *user, const char *name, const char *source) {
    (void)name, (void)source;
    ++*(int *)user;
}

TEST(other_numbers_and_lengths_compile_nothing) {
    static int compiled;
    orr_context_desc desc = device_desc();
    desc.on_shader = count_shader;
    desc.user = &compiled;
    use_own_context(desc);
    for (uint32_t n = 0; n < 5; n++) {
        orr_array *out = ZEROS(ORR_U32, 2 + n, 10 + n);
        assert_ok(CALC(orr_whole(out), n % 2 ? "x*n + 3" : "x * n + 4", ORR_INTEGER("n", n)));
        assert_each(out, i % (10 + n) * n + 4 - n % 2);
    }
    assert_int_equal(compiled, 1);
}

TEST(mistakes_are_named_with_their_column) {
    static const char *const cases[][2] = {
        {"", "column 1: expected a value, but the text ends"},
        {"speed + sped", "column 9: nothing is named `sped`; the nearest is `speed`"},
        {"1 + np.sqr(2)", "column 8: there is no function `sqr`; the nearest is `sqrt`"},
        {"(1 + 2", "column 7: expected `)`"},
        {"2 speed", "column 3: expected an operator, not `speed`"},
        {"1.2.3", "`1.2.3` is no number"},
        {"0 < speed < 1", "column 11: comparisons do not chain"},
        {"x and y", "conditions combine with &"},
        {"speed ^ 2", "column 7: `^` takes no floats; powers are written **"},
        {"max(speed, 0)", "maximum() compares two"},
        {"1j < 2", "takes no complex values"},
        {"max(1j * speed)", "complex values have no order"},
        {"speed * 1j", "complex values cannot become f32"},
        {"sum(x)", "nothing to range over"},
        {"speed + other", "`other` is (4,), and what it meets is (2, 3)"},
        {"other", "the result is (4,), and the output is (2, 3)"},
    };
    orr_array *speed = ZEROS(ORR_F32, 2, 3), *other = ZEROS(ORR_F32, 4);
    orr_view out = orr_whole(speed);
    for (size_t i = 0; i < ORR_COUNT(cases); i++)
        assert_refused(CALC(out, cases[i][0], ORR_ARRAY("speed", speed), ORR_ARRAY("other", other)),
                       ORR_INVALID, cases[i][1]);
    assert_refused(CALC(out, "a", ORR_NUMBER("a", 1), ORR_NUMBER("a", 2)), ORR_INVALID, "two");
    assert_refused(CALC(out, "a", ORR_ARRAY("a", ZEROS(ORR_F64, 1))), ORR_INVALID, "not of f64");
    assert_refused(CALC(out, "a", ORR_VIEW("a", PART(other, 3, 2))), ORR_INVALID, "outside");
    assert_refused(CALC(out, "a", ORR_ARRAY("a", NULL)), ORR_INVALID, "`a` has no array");
    assert_refused(CALC(out, NULL, {0}), ORR_INVALID, "no text");
    assert_int_equal(orr_array_version(speed), 0);
}

static void check_limit(const char *before, const char *after, int times, const char *message) {
    orr_text text = {0};
    for (int i = 0; i <= 2 * times; i++)
        orr_text_add(&text, i < times ? before : i == times ? "a" : after);
    orr_array *a = ZEROS(ORR_F32, 3);
    assert_refused(CALC(orr_whole(a), text.data, ORR_ARRAY("a", a)), ORR_LIMIT, message);
    orr_text_free(&text);
}

TEST(limits_are_stated) {
    check_limit("(", ")", 65, "64 levels");
    check_limit("sum(", ")", 5, "limit of 4");
    check_limit("", "+1", 101, "100 numbers");
    check_limit("", "+a", 1100, "1024 steps");
    check_limit(" ", "", 4096, "limit of 4096");

    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    orr_array *out = ZEROS(ORR_U32, 3);
    orr_calc_desc desc = {.expression.text = "a+b+c+d+e+f+g", .output = orr_whole(out)};
    for (size_t i = 0; i < ORR_COUNT(names); i++)
        desc.expression.operands[i] = (orr_operand)ORR_ARRAY(names[i], numbered(ZEROS(ORR_U32, 3)));
    assert_ok(orr_calc(ctx, &desc));
    assert_each(out, 7 * i);
    desc.expression.text = "a+b+c+d+e+f+g+h";
    assert_refused(orr_calc(ctx, &desc), ORR_LIMIT, "limit of 8 arrays");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_length_from_anywhere_leaves_the_rest_alone),
        cmocka_unit_test(shapes_broadcast_and_coordinates_count_from_the_last_axis),
        cmocka_unit_test(the_output_may_be_an_operand_or_overlap_one),
        cmocka_unit_test(bytes_are_read_from_anywhere_and_do_not_wrap),
        cmocka_unit_test(reductions_nest_and_integer_sums_are_exact),
        cmocka_unit_test(arrays_past_a_binding_go_in_slabs),
        cmocka_unit_test(a_full_binding_is_one_slab),
        cmocka_unit_test(an_array_past_a_binding_can_repeat),
        cmocka_unit_test_teardown(other_numbers_and_lengths_compile_nothing, use_shared_context),
        cmocka_unit_test(mistakes_are_named_with_their_column),
        cmocka_unit_test(limits_are_stated),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
