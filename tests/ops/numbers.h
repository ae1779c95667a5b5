/* Random numbers of any type, as bits, and what plain C makes of them. */
#ifndef TESTS_OPS_NUMBERS_H
#define TESTS_OPS_NUMBERS_H

#include "core/words.h"

#include <math.h>

/* Past 2^24, and prime. */
#define MANY 16777259u

static inline size_t size_of(orr_type type) {
    return orr_type_size(type);
}

static inline uint64_t bits_at(const void *data, orr_type type, size_t i) {
    uint64_t bits = 0;
    memcpy(&bits, (const char *)data + i * size_of(type), size_of(type));
    return bits;
}

static inline void put_bits(void *data, orr_type type, size_t i, uint64_t bits) {
    memcpy((char *)data + i * size_of(type), &bits, size_of(type));
}

static inline double real_of(uint64_t bits, orr_type type) {
    float single;
    double wide;
    memcpy(&single, &bits, sizeof single);
    memcpy(&wide, &bits, sizeof wide);
    return type == ORR_F32 ? single : wide;
}

static inline uint64_t bits_of(double value, orr_type type) {
    float single = (float)value;
    uint64_t bits = 0;
    memcpy(&bits, type == ORR_F32 ? (void *)&single : (void *)&value, size_of(type));
    return bits;
}

static inline bool is_float(orr_type type) {
    return type == ORR_F32 || type == ORR_F64;
}

static inline bool is_nan(uint64_t bits, orr_type type) {
    return is_float(type) && isnan(real_of(bits, type));
}

/* Neither is NaN. */
static inline bool is_less(uint64_t a, uint64_t b, orr_type type) {
    return is_float(type)    ? real_of(a, type) < real_of(b, type)
           : type == ORR_I32 ? (int32_t)a < (int32_t)b
           : type == ORR_I64 ? (int64_t)a < (int64_t)b
                             : a < b;
}

/* Random bits under `mask`, with many repeats, and for floats every special value. */
static inline void *random_numbers(orr_type type, size_t count, uint64_t mask, uint64_t *seed) {
    const double special[] = {0.0, -0.0, INFINITY, -INFINITY, NAN, -NAN, 1, -1};
    void *data = allocate(count, size_of(type));
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = random_next(seed) & mask, dice = random_next(seed);
        if (i > 0 && dice % 4 == 0)
            bits = bits_at(data, type, (size_t)(dice >> 8) % i);
        else if (is_float(type) && dice % 16 == 1)
            bits = bits_of(special[dice >> 8 & 7], type);
        put_bits(data, type, i, bits);
    }
    return data;
}

/* A view that starts `margin` elements into its array, with as many zeros after it. */
static inline orr_view view_of(const void *data, orr_type type, size_t count, size_t margin) {
    orr_view view = {zeros(type, count + 2 * margin), margin, count};
    if (data)
        assert_ok(orr_write(view, data, count * size_of(type)));
    return view;
}

/* Checks that nothing was written around the view. */
static inline void free_view(orr_view view) {
    static const uint64_t nothing[128];
    if (!view.array)
        return;
    assert_holds((orr_view){view.array, 0, view.first}, nothing);
    assert_holds((orr_view){view.array, view.first + view.count, view.first}, nothing);
    orr_array_destroy(view.array);
}

static inline void *content_of(orr_view view) {
    size_t size = size_of(orr_array_describe(view.array)->type);
    void *data = allocate((size_t)view.count, size);
    assert_ok(orr_read_now(view, data, (size_t)view.count * size));
    return data;
}

#endif
