/* Host arrays through the C interface. tests/cli compares the formats with NumPy and Pillow. */
#include <orrery/host.h>

#include "base/size.h"
#include "io/element.h"
#include "support/testing.h"

#include <math.h>

/* Converts one element. Gives the message of a refusal, or "" and the result. */
static const char *convert(orr_host_type from, orr_item item, orr_host_type to, orr_item *result,
                           orr_error *error) {
    orr_host_array converted;
    orr_status status =
        orr_host_convert(&(orr_host_array){from, 1, {1}, &item}, to, 16, &converted, error);
    if (status != ORR_OK) {
        assert_int_equal(status, ORR_BAD_DATA);
        assert_null(converted.data);
        return error->message;
    }
    memcpy(result, converted.data, orr_host_type_size(to));
    orr_host_free(&converted);
    return "";
}

TEST(converts_what_fits) {
    static const struct {
        orr_host_type from, to;
        orr_item given, wanted;
    } cases[] = {
        {ORR_HOST_I64, ORR_HOST_I8, {.i64 = -128}, {.i8 = -128}},
        {ORR_HOST_I8, ORR_HOST_I64, {.i8 = -1}, {.i64 = -1}},
        {ORR_HOST_U64, ORR_HOST_I64, {.u64 = INT64_MAX}, {.i64 = INT64_MAX}},
        {ORR_HOST_I64, ORR_HOST_U32, {.i64 = UINT32_MAX}, {.u32 = UINT32_MAX}},
        {ORR_HOST_F64, ORR_HOST_I64, {.f64 = {-0x1p63}}, {.i64 = INT64_MIN}},
        {ORR_HOST_F32, ORR_HOST_U16, {.f32 = {-0.0f}}, {.u16 = 0}},
        {ORR_HOST_F32, ORR_HOST_BOOL, {.f32 = {1}}, {.u8 = 1}},
        {ORR_HOST_F64, ORR_HOST_F32, {.f64 = {0.1}}, {.f32 = {0.1f}}},
        {ORR_HOST_F64, ORR_HOST_F32, {.f64 = {-INFINITY}}, {.f32 = {-INFINITY}}},
        {ORR_HOST_F64, ORR_HOST_F16, {.f64 = {65519}}, {.u16 = 0x7bff}},
        /* Just past a tie, which a double would round onto it. */
        {ORR_HOST_U64, ORR_HOST_F32, {.u64 = 0x1000001000000001}, {.f32 = {0x1.000002p60f}}},
        {ORR_HOST_I16, ORR_HOST_C64, {.i16 = -3}, {.f32 = {-3, 0}}},
        {ORR_HOST_C128, ORR_HOST_C64, {.f64 = {1, -2}}, {.f32 = {1, -2}}},
        {ORR_HOST_C64, ORR_HOST_U8, {.f32 = {7, 0}}, {.u8 = 7}},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        orr_item result;
        orr_error error;
        assert_string_equal(convert(cases[i].from, cases[i].given, cases[i].to, &result, &error),
                            "");
        assert_memory_equal(&result, &cases[i].wanted, orr_host_type_size(cases[i].to));
    }
}

TEST(refuses_what_would_change) {
    static const struct {
        orr_host_type from, to;
        orr_item given;
        const char *message;
    } cases[] = {
        {ORR_HOST_I64, ORR_HOST_I8, {.i64 = -129}, "is -129, which int8 cannot hold"},
        {ORR_HOST_U8, ORR_HOST_I8, {.u8 = 128}, "is 128,"},
        {ORR_HOST_I8, ORR_HOST_U64, {.i8 = -1}, "is -1,"},
        {ORR_HOST_U64, ORR_HOST_I64, {.u64 = UINT64_MAX}, "is 18446744073709551615,"},
        {ORR_HOST_I64, ORR_HOST_I32, {.i64 = INT64_MIN}, "is -9223372036854775808,"},
        {ORR_HOST_U8, ORR_HOST_BOOL, {.u8 = 2}, "which bool"},
        {ORR_HOST_F32, ORR_HOST_I32, {.f32 = {-0.5f}}, "is -0.5,"},
        {ORR_HOST_F32, ORR_HOST_U32, {.f32 = {NAN}}, "is nan,"},
        {ORR_HOST_F64, ORR_HOST_U64, {.f64 = {0x1p64}}, "which uint64"},
        {ORR_HOST_F64, ORR_HOST_F32, {.f64 = {1e39}}, "which float32"},
        {ORR_HOST_U16, ORR_HOST_F16, {.u16 = 65520}, "which float16"},
        {ORR_HOST_C64, ORR_HOST_F64, {.f32 = {1, 2}}, "is 1+2j,"},
        {ORR_HOST_C128, ORR_HOST_C64, {.f64 = {0, -1e39}}, "which complex64"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        orr_item result;
        orr_error error;
        const char *message = convert(cases[i].from, cases[i].given, cases[i].to, &result, &error);
        assert_contains(message, cases[i].message);
    }
}

TEST(a_refusal_names_the_place) {
    int32_t values[2][3] = {{0, 1, 2}, {3, -4, 5}};
    orr_host_array source = {ORR_HOST_I32, 2, {2, 3}, values}, result;
    orr_error error;
    assert_int_equal(orr_host_convert(&source, ORR_HOST_U8, 6, &result, &error), ORR_BAD_DATA);
    assert_string_equal(error.message, "element [1, 1] is -4, which uint8 cannot hold");
}

TEST(every_half_returns_and_ties_go_to_even) {
    for (uint16_t bits = 0; bits < 0x7c00; bits++) {
        double value = orr_from_half(bits), next = bits < 0x7bff ? orr_from_half(bits + 1) : 65536;
        double tie = (value + next) / 2;
        assert_int_equal(orr_to_half(value), bits);
        assert_int_equal(orr_to_half(-value), bits | 0x8000);
        assert_int_equal(orr_to_half(nextafter(tie, 0)), bits);
        assert_int_equal(orr_to_half(tie), bits + bits % 2);
        assert_int_equal(orr_to_half(nextafter(tie, next)), bits + 1);
    }
    assert_true(isnan(orr_from_half(orr_to_half(NAN))));
}

TEST(limits_hold_to_the_byte_and_sizes_do_not_wrap) {
    orr_error error;
    orr_host_array array = {ORR_HOST_U16, 2, {3, 5}, NULL}, result;
    assert_int_equal(orr_host_allocate(&array, 29, &error), ORR_LIMIT);
    assert_contains(error.message, "uint16 shaped (3, 5)");
    assert_int_equal(orr_host_allocate(&array, 30, &error), ORR_OK);
    assert_int_equal(orr_host_convert(&array, ORR_HOST_F32, 59, &result, &error), ORR_LIMIT);
    assert_int_equal(orr_host_enlarge(&array, 2, 1u << 31, UINT64_MAX, &result, &error), ORR_LIMIT);
    assert_null(result.data);
    orr_host_free(&array);

    array.rank = ORR_HOST_MAX_RANK;
    memset(array.shape, 0xff, sizeof array.shape);
    assert_int_equal(orr_host_allocate(&array, UINT64_MAX, &error), ORR_LIMIT);
}

TEST(wrong_calls_are_invalid) {
    float value = 0;
    const orr_host_array sound = {ORR_HOST_F32, 1, {1}, &value};
    const orr_host_array unsound[] = {{(orr_host_type)99, 1, {1}, &value},
                                      {ORR_HOST_U8, ORR_HOST_MAX_RANK + 1, {1}, &value},
                                      {ORR_HOST_U8, 1, {1}, NULL}};
    orr_host_array result;
    orr_image image;
    for (size_t i = 0; i < ORR_COUNT(unsound); i++) {
        assert_int_equal(orr_host_convert(&unsound[i], ORR_HOST_U8, 9, &result, NULL), ORR_INVALID);
        assert_int_equal(orr_host_write_npy(&unsound[i], (orr_sink){0}, NULL), ORR_INVALID);
    }
    assert_int_equal(orr_host_convert(&sound, (orr_host_type)99, 9, &result, NULL), ORR_INVALID);
    assert_int_equal(orr_host_enlarge(&sound, 2, 2, 99, &result, NULL), ORR_INVALID);
    assert_int_equal(orr_host_enlarge(&sound, 1, 0, 99, &result, NULL), ORR_INVALID);
    assert_int_equal(orr_host_as_image(&sound, &image, NULL), ORR_INVALID);
}

TEST(says_what_it_cannot_read) {
    static const struct {
        const char *file, *message;
        orr_status status;
    } cases[] = {{"\xff\xd8\xff", "JPEG picture, and no codec", ORR_UNSUPPORTED},
                 {"\x89PNG", "PNG picture, and no codec", ORR_UNSUPPORTED},
                 {"GIF89a", "GIF", ORR_UNSUPPORTED},
                 {"1,2,3", "not an NPY array", ORR_BAD_DATA},
                 {"", "empty", ORR_BAD_DATA}};
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        orr_span file = {cases[i].file, strlen(cases[i].file)};
        orr_host_array array;
        orr_error error;
        assert_int_equal(orr_host_read(file, &(orr_codecs){0}, 99, &array, &error),
                         cases[i].status);
        assert_contains(error.message, cases[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(converts_what_fits),
        cmocka_unit_test(refuses_what_would_change),
        cmocka_unit_test(a_refusal_names_the_place),
        cmocka_unit_test(every_half_returns_and_ties_go_to_even),
        cmocka_unit_test(limits_hold_to_the_byte_and_sizes_do_not_wrap),
        cmocka_unit_test(wrong_calls_are_invalid),
        cmocka_unit_test(says_what_it_cannot_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
