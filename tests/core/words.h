/* Arrays of u32 with known content, and checks on what they hold. */
#ifndef TESTS_CORE_WORDS_H
#define TESTS_CORE_WORDS_H

#include "support/device.h"

#include <orrery/kernel.h>
#include <orrery/read.h>

#include <stdlib.h>

static inline uint32_t *random_words(size_t count, uint64_t seed) {
    uint32_t *words = allocate(count, sizeof *words);
    for (size_t i = 0; i < count; i++)
        words[i] = (uint32_t)random_next(&seed);
    return words;
}

static inline orr_array *zeros(orr_type type, uint64_t count) {
    orr_array *array = NULL;
    assert_ok(orr_vector_create(ctx, type, count, &array));
    return array;
}

static inline orr_array *array_of(const uint32_t *words, size_t count) {
    orr_array *array = zeros(ORR_U32, count);
    assert_ok(orr_write(orr_whole(array), words, count * sizeof *words));
    return array;
}

static inline uint32_t word_at(orr_array *array, uint64_t index) {
    uint32_t word = 0;
    assert_ok(orr_read_now((orr_view){array, index, 1}, &word, sizeof word));
    return word;
}

static inline void assert_holds(orr_view view, const void *wanted) {
    size_t bytes = (size_t)view.count * orr_type_size(orr_array_describe(view.array)->type);
    void *got = allocate(bytes, 1);
    assert_ok(orr_read_now(view, got, bytes));
    assert_true(memcmp(got, wanted, bytes) == 0);
    free(got);
}

static inline orr_kernel *kernel_of(const char *source) {
    orr_kernel *kernel = NULL;
    assert_ok(orr_kernel_create(ctx, &(orr_kernel_desc){.source = source}, &kernel));
    return kernel;
}

/* Records `words[0] = 3 words[0] + term`, whose result tells the order of several. */
static inline void record_fold(orr_view words, uint32_t term) {
    orr_kernel *kernel =
        kernel_of("@group(0) @binding(0) var<uniform> term: u32;\n"
                  "@group(0) @binding(1) var<storage, read_write> words: array<u32>;\n"
                  "@compute @workgroup_size(1) fn main() { words[0] = 3u * words[0] + term; }\n");
    assert_ok(orr_dispatch(kernel, &(orr_dispatch_desc){.bindings = {{"words", words}},
                                                        .params = &term,
                                                        .params_size = sizeof term,
                                                        .groups = {1, 1, 1}}));
    orr_kernel_destroy(kernel);
}

#endif
