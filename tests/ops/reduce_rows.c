/* orr_reduce against a loop. */
#include "core/words.h"

#include <orrery/reduce.h>

enum { TILE = 16384, GUARD = 33 };

static uint64_t reduced(orr_op op, const uint32_t *words, uint64_t count) {
    uint64_t result = op == ORR_MIN ? UINT32_MAX : 0;
    for (uint64_t i = 0; i < count; i++) {
        if (op == ORR_SUM)
            result += words[i];
        else if (op == ORR_MIN ? words[i] < result : words[i] > result)
            result = words[i];
    }
    return result;
}

/* The output lies among other numbers, which must stay, and starts with some, which must go. */
static void check(orr_op op, orr_view input, const uint32_t *words, uint64_t rows) {
    size_t count = (size_t)rows + 2 * GUARD;
    uint64_t *wanted = allocate(count, sizeof *wanted), length = input.count / rows;
    memset(wanted, 0xa5, count * sizeof *wanted);
    orr_array *output = zeros(ORR_U64, count);
    assert_ok(orr_write(orr_whole(output), wanted, count * sizeof *wanted));
    assert_ok(orr_reduce(
        ctx, &(orr_reduce_desc){.op = op, .input = input, .output = {output, GUARD, rows}}));
    for (uint64_t row = 0; row < rows; row++)
        wanted[GUARD + row] = reduced(op, words + input.first + row * length, length);
    assert_holds(orr_whole(output), wanted);
    orr_array_destroy(output);
    free(wanted);
}

TEST(rows_of_awkward_lengths_from_anywhere) {
    static const uint32_t lengths[] = {0, 1, 2, 63, 64, 65, 1009, TILE - 1, TILE, TILE + 1, 40009};
    static const uint32_t rows[] = {1, 3, 67};
    enum { COUNT = 67 * 40009 + 200 };
    uint32_t *words = random_words(COUNT, 1);
    orr_array *array = array_of(words, COUNT);
    uint64_t seed = 2;
    for (size_t l = 0; l < sizeof lengths / sizeof *lengths; l++)
        for (size_t r = 0; r < 3; r++)
            for (orr_op op = ORR_SUM; op <= ORR_MAX; op++)
                check(op, (orr_view){array, random_below(&seed, 200), lengths[l] * rows[r]}, words,
                      rows[r]);
    orr_array_destroy(array);
    free(words);
}

TEST(every_addition_may_carry) {
    enum { COUNT = 9 * TILE + 1 };
    uint32_t *words = allocate(COUNT, 4);
    memset(words, 0xff, COUNT * 4);
    orr_array *array = array_of(words, COUNT);
    check(ORR_SUM, orr_whole(array), words, 1);
    orr_array_destroy(array);
    free(words);
}

TEST(more_rows_than_workgroups_along_a_side) {
    enum { ROWS = 65537 };
    uint32_t *words = random_words(2 * ROWS, 3);
    orr_array *array = array_of(words, 2 * ROWS);
    check(ORR_SUM, orr_whole(array), words, ROWS);
    orr_array_destroy(array);
    free(words);
}

/* Past the baseline's binding: one row in pieces, and whole rows in several slabs. */
TEST(an_input_larger_than_a_binding) {
    const uint32_t count = 5 * 6710891, first = 63;
    uint32_t *words = random_words(first + count, 4);
    orr_array *array = array_of(words, first + count);
    check(ORR_SUM, (orr_view){array, first, count}, words, 1);
    check(ORR_SUM, (orr_view){array, first, count}, words, 5);
    orr_array_destroy(array);
    free(words);
}

TEST(wrong_calls_are_refused) {
    orr_array *words = zeros(ORR_U32, 7), *totals = zeros(ORR_U64, 2);
    orr_view in = orr_whole(words), out = {totals, 0, 1};
    const struct {
        orr_view input, output;
        const char *part;
    } cases[] = {{in, orr_whole(totals), "7 elements do not make 2 equal rows"},
                 {in, {totals, 0, 0}, "do not make 0 equal rows"},
                 {in, in, "an array that the values come from"},
                 {out, in, "u64"},
                 {{words, 1, 7}, out, "outside"},
                 {{0}, out, "the input"},
                 {in, {0}, "the output"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(
            orr_reduce(ctx, &(orr_reduce_desc){.input = cases[i].input, .output = cases[i].output}),
            ORR_INVALID, cases[i].part);
    orr_reduce_desc unknown = {.input = in, .output = out};
    memset(&unknown.op, 0xff, sizeof unknown.op);
    assert_refused(orr_reduce(ctx, &unknown), ORR_INVALID, "not an orr_op");
    assert_refused(orr_reduce(ctx, NULL), ORR_INVALID, "NULL");
    assert_ok(orr_reduce(
        ctx, &(orr_reduce_desc){.op = ORR_MAX, .input = {words, 7, 0}, .output = {totals, 2, 0}}));
    assert_int_equal(orr_array_version(totals), 0);
    orr_array_destroy(words);
    orr_array_destroy(totals);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_of_awkward_lengths_from_anywhere),
        cmocka_unit_test(every_addition_may_carry),
        cmocka_unit_test(more_rows_than_workgroups_along_a_side),
        cmocka_unit_test(an_input_larger_than_a_binding),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
