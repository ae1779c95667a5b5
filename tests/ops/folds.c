/* Reductions, scans, compaction and histograms against plain loops. */
#include "ops/numbers.h"

#include <orrery/scan.h>

/* Around a scan's blocks of 1,280 and 3,328, and a reduction's tile of 16,384. */
static const size_t awkward[] = {0, 1, 2, 255, 257, 1281, 3328, 3329, 16384, 16385, 100003};
enum { AWKWARD = sizeof awkward / sizeof *awkward };

static uint64_t widened(uint64_t bits, orr_type type) {
    return type == ORR_I32 ? (uint64_t)(int32_t)bits : bits;
}

static bool beats(uint64_t a, uint64_t b, orr_type type, bool greatest) {
    if (is_nan(a, type) || is_nan(b, type))
        return !is_nan(b, type);
    return greatest ? is_less(b, a, type) : is_less(a, b, type);
}

static uint64_t reduced(orr_op op, orr_view input, orr_type result) {
    orr_view output = view_of(NULL, result, 1, 3);
    uint64_t bits = 0;
    assert_ok(orr_reduce(ctx, &(orr_reduce_desc){.op = op, .input = input, .output = output}));
    assert_ok(orr_read_now(output, &bits, size_of(result)));
    free_view(output);
    return bits;
}

static void check_extremes(orr_type type, size_t count, uint64_t mask, uint64_t seed) {
    void *data = random_numbers(type, count, mask, &seed);
    for (size_t i = 0; i < count && mask != UINT64_MAX; i++)
        if (is_nan(bits_at(data, type, i), type))
            put_bits(data, type, i, 0);
    orr_view input = view_of(data, type, count, 5);
    for (int greatest = 0; greatest < 2; greatest++) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            best =
                beats(bits_at(data, type, i), bits_at(data, type, best), type, greatest) ? i : best;
        assert_int_equal(reduced(greatest ? ORR_ARGMAX : ORR_ARGMIN, input, ORR_U64), best);
        uint64_t got = reduced(greatest ? ORR_MAX : ORR_MIN, input, type),
                 wanted = bits_at(data, type, best);
        assert_false(beats(got, wanted, type, greatest) || beats(wanted, got, type, greatest));
    }
    free_view(input);
    free(data);
}

TEST(extremes_and_their_first_places) {
    for (size_t n = 0; n < AWKWARD; n++) {
        size_t count = awkward[n];
        if (count > 0) {
            check_extremes(ORR_I32, count, UINT64_MAX, count);
            check_extremes(ORR_F32, count, count % 2 ? UINT64_MAX : 0xbfffffff, count);
        }
    }
}

TEST(no_values_give_the_identity) {
    orr_view floats = view_of(NULL, ORR_F32, 0, 1), integers = view_of(NULL, ORR_I32, 0, 1);
    assert_int_equal(reduced(ORR_MIN, floats, ORR_F32), bits_of(INFINITY, ORR_F32));
    assert_int_equal(reduced(ORR_MAX, floats, ORR_F32), bits_of(-INFINITY, ORR_F32));
    assert_int_equal(reduced(ORR_MAX, integers, ORR_I32), 0x80000000);
    orr_view index = view_of(NULL, ORR_U32, 1, 0);
    assert_refused(
        orr_reduce(ctx, &(orr_reduce_desc){.op = ORR_ARGMIN, .input = floats, .output = index}),
        ORR_INVALID, "no values");
    free_view(floats);
    free_view(integers);
    free_view(index);
}

TEST(signed_sums_of_every_awkward_length) {
    for (size_t n = 0; n < AWKWARD; n++) {
        size_t count = awkward[n];
        uint32_t *words = random_words(count, count);
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += widened(words[i], ORR_I32);
        orr_view input = view_of(words, ORR_I32, count, 1);
        assert_int_equal(reduced(ORR_SUM, input, ORR_I64), sum);
        free_view(input);
        free(words);
    }
}

/* Strides of 256, then runs of 16, then the 16 runs. */
static float group_sum(const float *values, size_t count) {
    volatile float whole = 0;
    for (size_t run = 0; run < 16; run++) {
        volatile float of_run = 0;
        for (size_t thread = 16 * run; thread < 16 * run + 16; thread++) {
            volatile float of_thread = 0;
            for (size_t i = thread; i < count; i += 256)
                of_thread += values[i];
            of_run += of_thread;
        }
        whole += of_run;
    }
    return whole;
}

TEST(float_sums_have_the_same_bits_as_the_stated_tree) {
    enum { COUNT = 60013, TILE = 16384 };
    static float values[COUNT];
    uint64_t seed = 1;
    double exact = 0;
    for (size_t i = 0; i < COUNT; i++)
        exact += values[i] = (float)random_below(&seed, 1000000) / 977 - 300;
    float tiles[4];
    for (size_t tile = 0; tile < 4; tile++)
        tiles[tile] = group_sum(values + tile * TILE, tile < 3 ? TILE : COUNT % TILE);
    orr_view input = view_of(values, ORR_F32, COUNT, 9);
    uint64_t got = reduced(ORR_SUM, input, ORR_F32);
    assert_int_equal(got, bits_of(group_sum(tiles, 4), ORR_F32));
    assert_true(fabs(real_of(got, ORR_F32) / exact - 1) < 1e-6);
    free_view(input);

    orr_view complex = view_of((float[]){1, 10, 2, 20, -0.5f, 5}, ORR_C64, 3, 1);
    assert_int_equal(reduced(ORR_SUM, complex, ORR_C64),
                     bits_of(2.5, ORR_F32) | bits_of(35, ORR_F32) << 32);
    free_view(complex);
}

TEST(values_come_from_an_expression) {
    orr_view a = view_of((float[]){1, 5, -2, 4}, ORR_F32, 4, 1),
             b = view_of((int32_t[]){2, 1, 7, 4}, ORR_I32, 4, 2);
    orr_view place = view_of(NULL, ORR_U32, 1, 0), sums = view_of(NULL, ORR_F32, 4, 1);
    orr_expression gap = {"abs(a - b)", {ORR_VIEW("a", a), ORR_VIEW("b", b)}};
    assert_ok(orr_reduce(ctx, &(orr_reduce_desc){.op = ORR_ARGMAX, .value = gap, .output = place}));
    assert_holds(place, (uint32_t[]){2});
    assert_ok(orr_scan(ctx, &(orr_scan_desc){.value = gap, .output = sums, .inclusive = true}));
    assert_holds(sums, (float[]){1, 5, 14, 14});
    const orr_view views[] = {a, b, place, sums};
    for (size_t i = 0; i < 4; i++)
        free_view(views[i]);
}

static void check_scan(orr_op op, orr_type type, orr_type result, size_t count, bool inclusive,
                       bool in_place) {
    uint32_t *words = random_words(count, count);
    void *wanted = allocate(count, size_of(result));
    uint64_t total = op == ORR_MAX ? 0x80000000 : 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t next = op == ORR_SUM                    ? total + widened(words[i], type)
                        : is_less(total, words[i], type) ? words[i]
                                                         : total;
        put_bits(wanted, result, i, inclusive ? next : total);
        total = next;
    }
    orr_scan_desc desc = {.op = op,
                          .input = view_of(words, type, count, 3),
                          .inclusive = inclusive,
                          .total = view_of(NULL, result, 1, 2)};
    desc.output = in_place ? desc.input : view_of(NULL, result, count, 70);
    assert_ok(orr_scan(ctx, &desc));
    assert_holds(desc.output, wanted);
    assert_holds(desc.total, &total);
    free_view(desc.input);
    free_view(in_place ? (orr_view){0} : desc.output);
    free_view(desc.total);
    free(words);
    free(wanted);
}

TEST(scans_of_every_awkward_length) {
    for (size_t n = 0; n < AWKWARD; n++) {
        size_t count = awkward[n];
        check_scan(ORR_SUM, ORR_U32, ORR_U32, count, false, count % 2);
        check_scan(ORR_SUM, ORR_I32, ORR_I64, count, count % 2, false);
        check_scan(ORR_MAX, ORR_I32, ORR_I32, count, count % 3, false);
    }
}

static void check_compaction(size_t count, size_t room, orr_type type, bool indices) {
    uint64_t seed = count;
    void *items = random_numbers(type, indices ? 0 : count, UINT64_MAX, &seed),
         *wanted = allocate(room, size_of(type));
    uint32_t *flags = random_words(count, count), kept = 0;
    for (size_t i = 0; i < count; i++) {
        flags[i] = flags[i] % 3 ? flags[i] : 0;
        if (flags[i] != 0 && kept++ < room)
            put_bits(wanted, type, kept - 1, indices ? i : bits_at(items, type, i));
    }
    orr_compact_desc desc = {.flags = view_of(flags, ORR_U32, count, 1),
                             .input = indices ? (orr_view){0} : view_of(items, type, count, 33),
                             .output = view_of(NULL, type, room, 65),
                             .count = view_of(&(uint32_t){77}, ORR_U32, 1, 1)};
    assert_ok(orr_compact(ctx, &desc));
    assert_holds(desc.output, wanted);
    assert_holds(desc.count, &kept);
    const orr_view views[] = {desc.flags, desc.input, desc.output, desc.count};
    for (size_t i = 0; i < 4; i++)
        free_view(views[i]);
    free(items);
    free(wanted);
    free(flags);
}

TEST(compactions_of_every_awkward_length_and_room) {
    for (size_t n = 0; n < AWKWARD; n++) {
        size_t count = awkward[n];
        check_compaction(count, count, ORR_U32, true);
        check_compaction(count, count / 2, ORR_F64, false);
    }
}

TEST(compaction_takes_a_test_and_minus_zero_fails_it) {
    orr_view a = view_of((float[]){3, -0.0f, 0, -1, 8}, ORR_F32, 5, 1),
             kept = view_of(NULL, ORR_F32, 3, 1);
    assert_ok(orr_compact(ctx, &(orr_compact_desc){.flags = a, .input = a, .output = kept}));
    assert_holds(kept, (float[]){3, -1, 8});
    assert_ok(orr_compact(
        ctx,
        &(orr_compact_desc){.keep = {"a > 3", {ORR_VIEW("a", a)}}, .input = a, .output = kept}));
    assert_holds(kept, (float[]){8, -1, 8});
    assert_refused(orr_compact(ctx, &(orr_compact_desc){.flags = a, .input = a, .output = a}),
                   ORR_INVALID, "array");
    free_view(a);
    free_view(kept);
}

static void check_histogram(size_t count, uint32_t bins) {
    uint32_t *words = random_words(count, bins), *wanted = allocate(bins, sizeof *wanted);
    for (size_t i = 0; i < count; i++) {
        words[i] = words[i] % (bins + 4) - 2;
        if (words[i] < bins)
            wanted[words[i]]++;
    }
    orr_histogram_desc desc = {.input = view_of(words, ORR_I32, count, 1),
                               .counts = view_of(wanted, ORR_U32, bins, 3)};
    assert_ok(orr_histogram(ctx, &desc));
    assert_holds(desc.counts, wanted);
    free_view(desc.input);
    free_view(desc.counts);
    free(words);
    free(wanted);
}

TEST(histograms_of_integers_and_floats) {
    static const uint32_t bins[] = {1, 7, 4096, 4097};
    for (size_t n = 0; n < AWKWARD; n++)
        check_histogram(awkward[n], bins[n % 4]);
    const float values[] = {-1, 0, 0.5f, 1, 2.9f, 3, 3.1f, -1.1f, NAN, INFINITY};
    orr_histogram_desc desc = {.input = view_of(values, ORR_F32, 10, 0),
                               .counts = view_of(NULL, ORR_U32, 4, 0)};
    assert_refused(orr_histogram(ctx, &desc), ORR_INVALID, "range");
    desc.low = -1;
    desc.high = 3;
    assert_ok(orr_histogram(ctx, &desc));
    assert_holds(desc.counts, (uint32_t[]){1, 2, 1, 2});
    free_view(desc.input);
    free_view(desc.counts);
}

TEST(more_than_two_to_the_24) {
    check_scan(ORR_SUM, ORR_U32, ORR_U32, MANY, false, true);
    check_compaction(MANY, MANY, ORR_U32, true);
    check_histogram(MANY, 100);
    orr_view ones = view_of(NULL, ORR_U32, MANY, 0);
    assert_ok(orr_write((orr_view){ones.array, MANY - 2, 2}, (uint32_t[]){1, 1}, 8));
    assert_int_equal(reduced(ORR_ARGMAX, ones, ORR_U32), MANY - 2);
    free_view(ones);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extremes_and_their_first_places),
        cmocka_unit_test(no_values_give_the_identity),
        cmocka_unit_test(signed_sums_of_every_awkward_length),
        cmocka_unit_test(float_sums_have_the_same_bits_as_the_stated_tree),
        cmocka_unit_test(values_come_from_an_expression),
        cmocka_unit_test(scans_of_every_awkward_length),
        cmocka_unit_test(compactions_of_every_awkward_length_and_room),
        cmocka_unit_test(compaction_takes_a_test_and_minus_zero_fails_it),
        cmocka_unit_test(histograms_of_integers_and_floats),
        cmocka_unit_test(more_than_two_to_the_24),
    };
    if (argc > 1 && strcmp(argv[1], "--awkward") == 0)
        cmocka_set_test_filter("*awkward*");
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
