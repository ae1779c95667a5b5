/* What the file tests share. Each test runs in an empty folder of its own. */
#ifndef TESTS_FILES_SCRATCH_H
#define TESTS_FILES_SCRATCH_H

#include <orrery/files.h>

#include "base/size.h"
#include "base/text.h"
#include "support/testing.h"

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

/* Both use a variable `error`. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        if ((call) != ORR_OK)                                                                      \
            fail_msg("%s", error.message);                                                         \
    } while (0)
#define assert_fails(call, expected, part)                                                         \
    do {                                                                                           \
        assert_int_equal(call, expected);                                                          \
        assert_int_equal(error.status, expected);                                                  \
        assert_contains(error.message, part);                                                      \
    } while (0)

int enter_scratch(void **state);
int leave_scratch(void **state);
/* Hidden ones too. */
size_t count_files(void);

/* With stdio, not the code under test. Free the result with orr_text_free. */
orr_text load(const char *path);
void save(const char *path, const char *text);
void assert_file_holds(const char *path, const char *text);

/* Calls a function of oracle.py; `argument` may be NULL. */
void run_oracle(const char *function, const char *argument);
/* Looks in the file `facts`, which the oracle wrote. */
void assert_fact(const char *fact);

/* Runs `work` in a child process. Gives 0 if it returned true, 1 if false, or minus the signal. */
int run_in_child(bool (*work)(void));
/* Stands in for a full disk. It cannot be undone, so call it in a child. */
void limit_file_size(size_t bytes);

orr_sink text_sink(orr_text *text);
/* Fails with "no room" once it has taken `*room` bytes. */
orr_sink cramped_sink(size_t *room);

static inline orr_span span_of(orr_text text) {
    return (orr_span){text.data, text.size};
}

/* Random colours and pixels, in rows with padding. */
typedef struct noise {
    orr_picture picture;
    orr_palette palette;
    uint8_t pixels[];
} noise;

noise *make_noise(uint32_t width, uint32_t height, uint64_t seed);
void append_rgb(orr_text *rgb, const orr_picture *picture);
void assert_file_equals(const char *path, orr_span expected);

#endif
