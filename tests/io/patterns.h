/* What the tests of pattern files share. */
#ifndef TESTS_IO_PATTERNS_H
#define TESTS_IO_PATTERNS_H

#include "support/testing.h"

#include "base/size.h"
#include "base/text.h"

#include <orrery/pattern.h>

#include <stdio.h>
#include <stdlib.h>

enum { MAX_BYTES = 64 << 20 };

#define GLIDER ".o./..o/ooo"

static inline orr_span span_of(const char *text) {
    return (orr_span){text, strlen(text)};
}

static inline orr_span span_of_text(const orr_text *text) {
    return (orr_span){text->data, text->size};
}

/* Reads a copy with nothing after it, so that a sanitiser sees a read past the end. */
static inline orr_status try_read(orr_span file, orr_pattern *pattern, orr_error *error) {
    void *copy = malloc(file.size > 0 ? file.size : 1);
    if (!copy)
        abort();
    memcpy(copy, file.data, file.size);
    orr_status status =
        orr_pattern_read((orr_span){copy, file.size}, NULL, MAX_BYTES, pattern, error);
    free(copy);
    return status;
}

static inline orr_pattern must_read(orr_span file) {
    orr_pattern pattern;
    orr_error error;
    if (try_read(file, &pattern, &error) != ORR_OK)
        fail_msg("%s, in:\n%.*s", error.message, (int)orr_min(file.size, 200),
                 (const char *)file.data);
    return pattern;
}

/* A drawing has '/' between rows, '|' between layers, and '.', 'o' or a digit for a state. */
static inline void assert_drawing(const orr_grid *cells, const char *expected) {
    orr_text drawing = {0};
    orr_text_add(&drawing, "");
    for (uint32_t z = 0; z < cells->depth; z++) {
        for (uint32_t y = 0; y < cells->height; y++) {
            orr_text_add(&drawing, y > 0 ? "/" : z > 0 ? "|" : "");
            for (uint32_t x = 0; x < cells->width; x++)
                orr_text_append(&drawing, &".o23456789?"[orr_min(orr_grid_get(cells, x, y, z), 10)],
                                1);
        }
    }
    assert_string_equal(drawing.data, expected);
    orr_text_free(&drawing);
}

static inline void assert_file_reads(orr_span file, const char *drawing, const char *rule) {
    orr_pattern pattern = must_read(file);
    assert_drawing(&pattern.cells, drawing);
    assert_string_equal(pattern.rule, rule);
    orr_pattern_free(&pattern);
}

static inline void assert_reads(const char *text, const char *drawing, const char *rule) {
    assert_file_reads(span_of(text), drawing, rule);
}

/* A `line` of 0 expects a message that names none. */
static inline void assert_file_refused(orr_span file, orr_status status, int line,
                                       const char *part) {
    orr_pattern pattern;
    orr_error error = {0};
    orr_status got = try_read(file, &pattern, &error);
    assert_contains(error.message, part);
    assert_int_equal(got, status);
    assert_int_equal(error.status, status);
    assert_null(pattern.cells.words);
    long named = strncmp(error.message, "line ", 5) == 0 ? strtol(error.message + 5, NULL, 10) : 0;
    assert_int_equal(named, line);
}

static inline void assert_refused(const char *text, orr_status status, int line, const char *part) {
    assert_file_refused(span_of(text), status, line, part);
}

static inline uint64_t population(const orr_grid *cells) {
    size_t words = orr_grid_plane_words(cells);
    uint64_t count = 0;
    for (size_t i = 0; i < words; i++) {
        uint32_t alive = 0;
        for (uint32_t plane = 0; plane < cells->planes; plane++)
            alive |= cells->words[plane * words + i];
        for (; alive != 0; alive &= alive - 1)
            count++;
    }
    return count;
}

static inline orr_grid dead_grid(uint32_t width, uint32_t height, uint32_t depth, uint32_t planes) {
    orr_grid grid;
    assert_int_equal(orr_grid_create(width, height, depth, planes, MAX_BYTES, &grid, NULL), ORR_OK);
    return grid;
}

/* Runs of random states, whose lengths range from a soup's to several rows. */
static inline void scatter_runs(orr_grid *grid, uint64_t *seed) {
    uint32_t longest = 1u << random_below(seed, 9), left = 0;
    uint8_t value = 0;
    for (uint32_t z = 0; z < grid->depth; z++) {
        for (uint32_t y = 0; y < grid->height; y++) {
            for (uint32_t x = 0; x < grid->width; x++, left--) {
                if (left == 0) {
                    left = 1 + random_below(seed, longest);
                    value = (uint8_t)(random_below(seed, 3) ? random_next(seed) : 0);
                }
                orr_grid_set(grid, x, y, z, (uint8_t)(value % (1u << grid->planes)));
            }
        }
    }
}

/* The pattern, put at (left, top), is all that is alive in the world, in the fewest planes. */
static inline void assert_holds(const orr_grid *world, const orr_grid *cells, uint64_t left,
                                uint64_t top) {
    assert_true(left + cells->width <= world->width && top + cells->height <= world->height);
    assert_int_equal(population(cells), population(world));
    assert_int_equal(cells->planes, orr_bit_length(orr_grid_max_state(world) | 1u));
    for (uint32_t z = 0; z < cells->depth; z++)
        for (uint32_t y = 0; y < cells->height; y++)
            for (uint32_t x = 0; x < cells->width; x++)
                assert_int_equal(orr_grid_get(cells, x, y, z),
                                 orr_grid_get(world, (uint32_t)left + x, (uint32_t)top + y, z));
}

static inline orr_status append_to_text(void *text, const void *data, size_t size,
                                        orr_error *error) {
    orr_text_append(text, data, size);
    return orr_text_check(text, error);
}

static inline orr_sink sink_to(orr_text *text) {
    return (orr_sink){append_to_text, text};
}

static inline orr_status fail_and_count(void *calls, const void *data, size_t size,
                                        orr_error *error) {
    (void)data;
    (void)size;
    ++*(int *)calls;
    return ORR_FAIL(error, ORR_IO, "the disk is full");
}

#endif
