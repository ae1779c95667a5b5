/* Arrays and their views, against the same edits to host memory. */
#include "core/words.h"

static const orr_type types[] = {ORR_U32, ORR_I32, ORR_F32, ORR_U8, ORR_U64};

TEST(every_type_starts_as_zero_and_keeps_what_is_written) {
    static const size_t sizes[] = {4, 4, 4, 1, 8}, counts[] = {0, 1, 2, 3, 5, 257, 4099};
    uint32_t *data = random_words(2 * 4099, 1), *nothing = allocate(4099, 8);
    for (size_t t = 0; t < 5; t++) {
        assert_int_equal(orr_type_size(types[t]), sizes[t]);
        for (size_t c = 0; c < 7; c++) {
            orr_array *array = zeros(types[t], counts[c]);
            assert_holds(orr_whole(array), nothing);
            assert_ok(orr_write(orr_whole(array), data, counts[c] * sizes[t]));
            assert_holds(orr_whole(array), data);
            orr_array_destroy(array);
        }
    }
    free(data);
    free(nothing);
}

TEST(a_shape_gives_the_count) {
    static const struct {
        orr_array_desc desc;
        uint64_t count;
    } cases[] = {{{ORR_F32, 0, {0}}, 1},
                 {{ORR_U8, 3, {3, 5, 7}}, 105},
                 {{ORR_U32, ORR_MAX_RANK, {2, 2, 2, 2, 2, 2, 2, 2}}, 256},
                 {{ORR_U32, 3, {UINT64_MAX, UINT64_MAX, 0}}, 0}};
    for (size_t i = 0; i < 4; i++) {
        orr_array *array;
        assert_ok(orr_array_create(ctx, &cases[i].desc, &array));
        assert_int_equal(orr_whole(array).count, cases[i].count);
        assert_int_equal(orr_array_describe(array)->rank, cases[i].desc.rank);
        orr_array_destroy(array);
    }
}

/* Views of u8 that start at a word, and end at one or with the array. */
TEST(writes_clears_and_copies_of_bytes_happen_in_order) {
    enum { COUNT = 103 };
    uint8_t mirrors[2][COUNT] = {{0}};
    orr_array *arrays[] = {zeros(ORR_U8, COUNT), zeros(ORR_U8, COUNT)};
    uint64_t seed = 2;
    for (int edit = 1; edit <= 600; edit++) {
        uint32_t to = random_below(&seed, 2), first = 4 * random_below(&seed, COUNT / 4 + 1);
        uint32_t count = random_below(&seed, 3) == 0
                             ? COUNT - first
                             : 4 * random_below(&seed, (COUNT - first) / 4 + 1);
        uint32_t kind = random_below(&seed, 4), from = count % 4 ? first : first / 8 * 4;
        orr_view target = {arrays[to], first, count};
        uint8_t *mirror = mirrors[to] + first;
        if (kind == 0) {
            memset(mirror, 0, count);
            assert_ok(orr_clear(target));
        } else if (kind == 1) {
            memcpy(mirror, mirrors[1 - to] + from, count);
            assert_ok(orr_copy(target, (orr_view){arrays[1 - to], from, count}));
        } else {
            for (uint32_t i = 0; i < count; i++)
                mirror[i] = (uint8_t)random_next(&seed);
            assert_ok(orr_write(target, mirror, count));
        }
        if (edit % 10 == 0)
            assert_holds(orr_whole(arrays[to]), mirrors[to]);
    }
    orr_array_destroy(arrays[0]);
    orr_array_destroy(arrays[1]);
}

TEST(bytes_can_be_read_from_anywhere) {
    const uint8_t bytes[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    orr_array *array = zeros(ORR_U8, sizeof bytes);
    assert_ok(orr_write(orr_whole(array), bytes, sizeof bytes));
    for (size_t first = 0; first <= sizeof bytes; first++)
        for (size_t count = 0; first + count <= sizeof bytes; count++)
            assert_holds((orr_view){array, first, count}, bytes + first);
    orr_array_destroy(array);
}

TEST(a_write_does_not_overtake_recorded_work) {
    orr_array *word = array_of((uint32_t[]){1}, 1), *before = zeros(ORR_U32, 1);
    record_fold(orr_whole(word), 1);
    assert_ok(orr_copy(orr_whole(before), orr_whole(word)));
    assert_ok(orr_write(orr_whole(word), (uint32_t[]){10}, 4));
    record_fold(orr_whole(word), 2);
    assert_int_equal(word_at(before, 0), 4);
    assert_int_equal(word_at(word, 0), 32);
    orr_array_destroy(word);
    orr_array_destroy(before);
}

TEST(recorded_work_outlives_its_array) {
    orr_array *source = array_of((uint32_t[]){2}, 1), *target = zeros(ORR_U32, 1);
    record_fold(orr_whole(source), 1);
    assert_ok(orr_copy(orr_whole(target), orr_whole(source)));
    orr_array_destroy(source);
    /* Likely at the same address, which must not bring back the old array's bind group. */
    orr_array *next = zeros(ORR_U32, 1);
    record_fold(orr_whole(next), 100);
    assert_int_equal(word_at(target, 0), 7);
    assert_int_equal(word_at(next, 0), 100);
    orr_array_destroy(target);
    orr_array_destroy(next);
}

/* One word past the baseline's binding, and so several of the pieces that transfers go in. */
TEST(an_array_may_be_larger_than_a_binding) {
    const size_t count = (128u << 20) / 4 + 1;
    uint32_t *words = random_words(count, 3);
    orr_array *array = array_of(words, count);
    record_fold((orr_view){array, count - 1, 1}, 1);
    words[count - 1] = 3 * words[count - 1] + 1;
    assert_holds(orr_whole(array), words);
    orr_array_destroy(array);
    free(words);
}

TEST(impossible_arrays_are_refused) {
    orr_array *array;
    orr_array_desc unknown = {0};
    memset(&unknown.type, 0xff, sizeof unknown.type);
    uint64_t past = orr_context_adapter(ctx)->limits.array_bytes / 4 + 1;
    assert_refused(orr_vector_create(ctx, ORR_U32, past, &array), ORR_LIMIT, "limit of");
    assert_null(array);
    assert_refused(orr_vector_create(ctx, ORR_U64, (uint64_t)1 << 61, &array), ORR_LIMIT, "over");
    assert_refused(
        orr_array_create(ctx, &(orr_array_desc){ORR_U8, 3, {1u << 31, 1u << 31, 4}}, &array),
        ORR_LIMIT, "limit of");
    assert_refused(orr_array_create(ctx, &(orr_array_desc){.rank = ORR_MAX_RANK + 1}, &array),
                   ORR_INVALID, "rank 9");
    assert_refused(orr_array_create(ctx, &unknown, &array), ORR_INVALID, "not an orr_type");
    assert_refused(orr_array_create(ctx, NULL, &array), ORR_INVALID, "NULL");
    assert_refused(orr_vector_create(ctx, ORR_U32, 1, NULL), ORR_INVALID, "NULL");
}

TEST(max_memory_bounds_all_arrays_together) {
    orr_context_desc desc = device_desc();
    desc.max_memory = 4096;
    use_own_context(desc);
    orr_array *first = zeros(ORR_U8, 3072), *refused;
    assert_refused(orr_vector_create(ctx, ORR_U8, 1025, &refused), ORR_LIMIT, "limit of 4 KiB");
    zeros(ORR_U8, 1024);
    assert_refused(orr_vector_create(ctx, ORR_U8, 1, &refused), ORR_LIMIT, "4 KiB in use");
    orr_array_destroy(first);
    zeros(ORR_U32, 512);
    assert_int_equal(orr_context_memory(ctx).in_use, 3072);
    assert_int_equal(orr_context_memory(ctx).peak, 4096);
}

TEST(wrong_views_are_refused_and_change_nothing) {
    const uint32_t data[] = {1, 2, 3, 4};
    orr_array *words = array_of(data, 4), *other = zeros(ORR_U32, 4), *bytes = zeros(ORR_U8, 7);
    orr_view all = orr_whole(words), none = {0};
    uint64_t version = orr_array_version(words);
    assert_refused(orr_clear((orr_view){words, 5, 0}), ORR_INVALID, "outside");
    assert_refused(orr_clear((orr_view){words, 1, 4}), ORR_INVALID, "outside");
    assert_refused(orr_clear((orr_view){words, 2, UINT64_MAX}), ORR_INVALID, "outside");
    assert_refused(orr_clear((orr_view){bytes, 1, 6}), ORR_INVALID, "multiple of 4");
    assert_refused(orr_write((orr_view){bytes, 0, 5}, data, 5), ORR_INVALID, "multiple of 4");
    assert_refused(orr_write(all, data, 12), ORR_INVALID, "12 bytes");
    assert_refused(orr_write(all, NULL, 16), ORR_INVALID, "0 bytes");
    assert_refused(orr_copy(all, (orr_view){other, 0, 3}), ORR_INVALID, "3 elements to 4");
    assert_refused(orr_copy(all, (orr_view){other, 1, 4}), ORR_INVALID, "outside");
    assert_refused(orr_copy(all, (orr_view){bytes, 0, 4}), ORR_INVALID, "not of u8");
    assert_refused(orr_copy((orr_view){words, 0, 2}, (orr_view){words, 2, 2}), ORR_INVALID,
                   "within one array");
    assert_refused(orr_copy(none, all), ORR_INVALID, "the target");
    assert_refused(orr_copy(all, none), ORR_INVALID, "the source");
    assert_int_equal(orr_write(none, data, 0), ORR_INVALID);
    assert_int_equal(orr_clear(none), ORR_INVALID);

    use_own_context(device_desc());
    assert_refused(orr_copy(orr_whole(zeros(ORR_U32, 4)), all), ORR_INVALID, "of this context");
    use_shared_context(NULL);

    assert_int_equal(orr_array_version(words), version);
    assert_holds(all, data);
    orr_array_destroy(words);
    orr_array_destroy(other);
    orr_array_destroy(bytes);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_starts_as_zero_and_keeps_what_is_written),
        cmocka_unit_test(a_shape_gives_the_count),
        cmocka_unit_test(writes_clears_and_copies_of_bytes_happen_in_order),
        cmocka_unit_test(bytes_can_be_read_from_anywhere),
        cmocka_unit_test(a_write_does_not_overtake_recorded_work),
        cmocka_unit_test(recorded_work_outlives_its_array),
        cmocka_unit_test(an_array_may_be_larger_than_a_binding),
        cmocka_unit_test(impossible_arrays_are_refused),
        cmocka_unit_test_teardown(max_memory_bounds_all_arrays_together, use_shared_context),
        cmocka_unit_test_teardown(wrong_views_are_refused_and_change_nothing, use_shared_context),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
