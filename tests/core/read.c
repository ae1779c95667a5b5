/* Tickets: what they answer for, and what may happen before they are taken. */
#include "core/words.h"

static orr_read *begin(orr_view source) {
    orr_read *ticket = NULL;
    assert_ok(orr_read_begin(source, &ticket));
    return ticket;
}

static uint32_t answer_of(orr_read *ticket) {
    uint32_t word = 0;
    assert_ok(orr_read_wait(ticket));
    assert_ok(orr_read_take(ticket, &word, sizeof word));
    return word;
}

TEST(late_answers_are_of_the_data_as_it_stood) {
    enum { TICKETS = 37 };
    orr_array *word = zeros(ORR_U32, 1);
    orr_read *tickets[TICKETS];
    uint32_t wanted[TICKETS];
    uint64_t versions[TICKETS];
    for (uint32_t i = 0, value = 0; i < TICKETS; i++) {
        record_fold(orr_whole(word), i);
        wanted[i] = value = 3 * value + i;
        versions[i] = orr_array_version(word);
        tickets[i] = begin(orr_whole(word));
    }
    for (uint32_t i = TICKETS; i-- > 0;) {
        assert_int_equal(answer_of(tickets[i]), wanted[i]);
        assert_int_equal(orr_read_version(tickets[i]), versions[i]);
        assert_int_equal(orr_read_is_current(tickets[i], word), i == TICKETS - 1);
        orr_read_release(tickets[i]);
    }
    orr_array_destroy(word);
}

TEST(polling_alone_brings_an_answer_that_can_be_taken_twice) {
    orr_array *word = array_of((uint32_t[]){42}, 1);
    orr_read *ticket = begin(orr_whole(word));
    for (bool ready = false; !ready;)
        assert_ok(orr_read_poll(ticket, &ready));
    for (int turn = 0; turn < 2; turn++) {
        uint32_t got = 0;
        assert_ok(orr_read_take(ticket, &got, sizeof got));
        assert_int_equal(got, 42);
    }
    orr_read_release(ticket);
    orr_array_destroy(word);
}

static void assert_went_up(const orr_array *array, uint64_t *version) {
    assert_true(orr_array_version(array) > *version);
    *version = orr_array_version(array);
}

TEST(only_what_may_change_an_array_raises_its_version) {
    orr_array *source = zeros(ORR_U32, 1), *target = zeros(ORR_U32, 1);
    orr_read *ticket = begin(orr_whole(source));
    assert_false(orr_read_is_current(ticket, target));
    orr_kernel *kernel = kernel_of("@group(0) @binding(0) var<storage> a: u32;\n"
                                   "@group(0) @binding(1) var<storage, read_write> b: u32;\n"
                                   "@compute @workgroup_size(1) fn main() { b = a; }\n");
    uint64_t version = orr_array_version(target);
    assert_ok(orr_write(orr_whole(target), (uint32_t[]){1}, 4));
    assert_went_up(target, &version);
    assert_ok(orr_clear(orr_whole(target)));
    assert_went_up(target, &version);
    assert_ok(orr_copy(orr_whole(target), orr_whole(source)));
    assert_went_up(target, &version);
    assert_ok(orr_dispatch(kernel, &(orr_dispatch_desc){.bindings = {{"a", orr_whole(source)},
                                                                     {"b", orr_whole(target)}},
                                                        .groups = {1, 1, 1}}));
    assert_went_up(target, &version);
    assert_true(orr_read_is_current(ticket, source));
    orr_read_release(ticket);
    orr_kernel_destroy(kernel);
    orr_array_destroy(source);
    orr_array_destroy(target);
}

TEST(a_ticket_outlives_its_array_and_is_not_taken_for_the_next) {
    orr_array *first = array_of((uint32_t[]){1}, 1);
    orr_read *ticket = begin(orr_whole(first));
    orr_array_destroy(first);
    orr_array *second = array_of((uint32_t[]){2}, 1);
    assert_int_equal(orr_read_version(ticket), orr_array_version(second));
    assert_false(orr_read_is_current(ticket, second));
    assert_int_equal(answer_of(ticket), 1);
    orr_read_release(ticket);
    orr_array_destroy(second);
}

TEST(tickets_released_before_they_are_ready_disturb_no_other) {
    orr_array *words = zeros(ORR_U32, 1 << 16);
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < 100; i++) {
        record_fold(orr_whole(words), i);
        wanted = 3 * wanted + i;
        orr_read_release(begin(orr_whole(words)));
    }
    assert_int_equal(word_at(words, 0), wanted);
    orr_array_destroy(words);
}

/* The sanitisers judge that all is freed, and freed once. */
TEST(a_context_takes_its_tickets_and_unsent_work_with_it) {
    orr_array *kept = zeros(ORR_U32, 1);
    record_fold(orr_whole(kept), 9);
    use_own_context(device_desc());
    orr_array *word = zeros(ORR_U32, 1);
    assert_int_equal(answer_of(begin(orr_whole(word))), 0);
    begin(orr_whole(word));
    orr_read_release(begin(orr_whole(word)));
    record_fold(orr_whole(word), 1);
    use_shared_context(NULL);
    assert_int_equal(word_at(kept, 0), 9);
    orr_array_destroy(kept);
}

TEST(an_empty_view_has_an_empty_answer) {
    orr_array *empty = zeros(ORR_U8, 0);
    orr_read *ticket = begin(orr_whole(empty));
    assert_ok(orr_read_wait(ticket));
    assert_ok(orr_read_take(ticket, NULL, 0));
    orr_read_release(ticket);
    orr_array_destroy(empty);
}

TEST(wrong_calls_leave_the_ticket_whole) {
    orr_array *word = array_of((uint32_t[]){6}, 1);
    orr_read *ticket = begin(orr_whole(word)), *none = ticket;
    uint32_t room[2];
    bool ready;
    assert_ok(orr_read_wait(ticket));
    assert_refused(orr_read_take(ticket, room, 8), ORR_INVALID, "room for 8");
    assert_refused(orr_read_take(ticket, NULL, 4), ORR_INVALID, "room for 0");
    assert_refused(orr_read_now(orr_whole(word), room, 3), ORR_INVALID, "room for 3");
    assert_refused(orr_read_poll(ticket, NULL), ORR_INVALID, "NULL");
    assert_refused(orr_read_begin(orr_whole(word), NULL), ORR_INVALID, "the ticket");
    assert_refused(orr_read_begin((orr_view){word, 1, 1}, &none), ORR_INVALID, "outside");
    assert_null(none);
    assert_int_equal(orr_read_begin(orr_whole(NULL), &none), ORR_INVALID);
    assert_int_equal(orr_read_poll(NULL, &ready), ORR_INVALID);
    assert_int_equal(orr_read_wait(NULL), ORR_INVALID);
    assert_int_equal(orr_read_take(NULL, room, 4), ORR_INVALID);
    assert_false(orr_read_is_current(ticket, NULL) || orr_read_is_current(NULL, word));
    assert_int_equal(answer_of(ticket), 6);
    orr_read_release(ticket);
    orr_array_destroy(word);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_answers_are_of_the_data_as_it_stood),
        cmocka_unit_test(polling_alone_brings_an_answer_that_can_be_taken_twice),
        cmocka_unit_test(only_what_may_change_an_array_raises_its_version),
        cmocka_unit_test(a_ticket_outlives_its_array_and_is_not_taken_for_the_next),
        cmocka_unit_test(tickets_released_before_they_are_ready_disturb_no_other),
        cmocka_unit_test_teardown(a_context_takes_its_tickets_and_unsent_work_with_it,
                                  use_shared_context),
        cmocka_unit_test(an_empty_view_has_an_empty_answer),
        cmocka_unit_test(wrong_calls_leave_the_ticket_whole),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
