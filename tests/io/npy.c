#include "io/patterns.h"

#include "io/npy.h"

#define BYTES(literal) ((orr_span){literal, sizeof(literal) - 1})

static orr_text npy_file(int version, const char *header, orr_span data) {
    orr_text file = {0};
    orr_text_printf(&file, "\x93NUMPY%c%c%c%c", version, 0, (int)strlen(header), 0);
    orr_text_append(&file, "\0", version > 1 ? 2 : 0);
    orr_text_add(&file, header);
    orr_text_append(&file, data.data, data.size);
    return file;
}

static orr_text array_file(const char *type, const char *fortran, const char *shape,
                           orr_span data) {
    char header[200];
    snprintf(header, sizeof header, "{'descr': %s, 'fortran_order': %s, 'shape': (%s), }\n", type,
             fortran, shape);
    return npy_file(1, header, data);
}

static void assert_cells(orr_text file, const char *drawing, uint32_t dimensions, uint32_t planes) {
    orr_pattern pattern = must_read(span_of_text(&file));
    assert_drawing(&pattern.cells, drawing);
    assert_int_equal(pattern.dimensions, dimensions);
    assert_int_equal(pattern.cells.planes, planes);
    assert_int_equal(pattern.box_width, pattern.cells.width);
    orr_pattern_free(&pattern);
    orr_text_free(&file);
}

static void assert_not_cells(orr_text file, orr_status status, const char *part) {
    assert_file_refused(span_of_text(&file), status, 0, part);
    orr_text_free(&file);
}

TEST(every_number_type_holds_states) {
    const struct {
        const char *type;
        orr_span zero_and_five;
    } cases[] = {
        {"'|u1'", BYTES("\0\5")},
        {"'|i1'", BYTES("\0\5")},
        {"'<u2'", BYTES("\0\0\5\0")},
        {"'>i2'", BYTES("\0\0\0\5")},
        {"'>u4'", BYTES("\0\0\0\0\0\0\0\5")},
        {"'<i8'", BYTES("\0\0\0\0\0\0\0\0\5\0\0\0\0\0\0\0")},
        {"'<f2'", BYTES("\0\x80\0\x45")},
        {"'<f4'", BYTES("\0\0\0\0\0\0\xa0\x40")},
        {"'>f8'", BYTES("\0\0\0\0\0\0\0\0\x40\x14\0\0\0\0\0\0")},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++)
        assert_cells(array_file(cases[i].type, "False", "2,", cases[i].zero_and_five), ".5", 1, 3);
    assert_cells(array_file("'|b1'", "False", "3,", BYTES("\1\0\1")), "o.o", 1, 1);
    assert_cells(array_file("'|b1'", "False", "3,", BYTES("\xff\0\1")), "o.o", 1, 1);
    assert_cells(array_file("'|u1'", "False", "2, 2", BYTES("\0\0\0\0")), "../..", 2, 1);
}

TEST(either_order_gives_the_same_cells) {
    const char *cells = ".o2/345|678/9..";
    assert_cells(array_file("'|u1'", "False", "2, 2, 3", BYTES("\0\1\2\3\4\5\6\7\10\11\0\0")),
                 cells, 3, 4);
    assert_cells(array_file("'|u1'", "True", "2, 2, 3", BYTES("\0\6\3\11\1\7\4\0\2\10\5\0")), cells,
                 3, 4);
    assert_cells(array_file("'|u1'", "True", "2, 3", BYTES("\0\3\1\4\2\5")), ".o2/345", 2, 3);
}

TEST(headers_come_in_three_versions_and_many_spellings) {
    for (int version = 1; version <= 3; version++)
        assert_cells(npy_file(version,
                              "{\"shape\":(1L,2L),\"descr\":\"u1\",\"fortran_order\":False}",
                              BYTES("\1\0")),
                     "o.", 2, 1);
    assert_not_cells(npy_file(4, "{}", BYTES("")), ORR_UNSUPPORTED, "version 4");
    assert_not_cells(npy_file(1, "{'descr': '|u1', 'shape': ()}", BYTES("\1")), ORR_BAD_DATA,
                     "lacks 'fortran_order'");
    assert_not_cells(array_file("'|u1'", "False", "-1,", BYTES("")), ORR_BAD_DATA, "malformed");
}

TEST(a_value_that_is_no_state_is_named) {
    const struct {
        const char *type, *fortran, *shape;
        orr_span data;
        const char *part;
    } cases[] = {
        {"'|i1'", "False", "2, 2", BYTES("\0\xfd\0\0"), "element [0, 1] is -3,"},
        {"'|i1'", "True", "2, 2", BYTES("\0\xfd\0\0"), "element [1, 0] is -3,"},
        {"'<u2'", "False", "1,", BYTES("\0\1"), "element [0] is 256,"},
        {"'<i8'", "False", "1,", BYTES("\1\0\0\0\1\0\0\0"), "is 4294967297,"},
        {"'<f2'", "False", "1,", BYTES("\0\x38"), "is 0.5,"},
        {"'<f2'", "False", "1,", BYTES("\0\x7c"), "is inf,"},
        {"'<f4'", "False", "1,", BYTES("\0\0\xc0\x7f"), "is nan"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++)
        assert_not_cells(array_file(cases[i].type, cases[i].fortran, cases[i].shape, cases[i].data),
                         ORR_BAD_DATA, cases[i].part);
}

TEST(other_types_and_ranks_are_refused_by_name) {
    static const char *const cases[][3] = {
        {"'|O'", "1,", "Python objects"}, {"[('a', '<i4')]", "1,", "structured"},
        {"'<M8[s]'", "1,", "dates"},      {"'<i3'", "1,", "\"<i3\""},
        {"'<c8'", "1,", "complex"},       {"'<U1'", "1,", "strings"},
        {"'|u1'", "", "0 dimensions"},    {"'|u1'", "1, 1, 1, 1", "4 dimensions"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++)
        assert_not_cells(array_file(cases[i][0], "False", cases[i][1], BYTES("12345678")),
                         ORR_UNSUPPORTED, cases[i][2]);
}

TEST(impossible_shapes_are_refused) {
    assert_not_cells(array_file("'<f8'", "False", "4294967296, 4294967296", BYTES("")),
                     ORR_BAD_DATA, "cut off");
    assert_not_cells(array_file("'|u1'", "False", "0, 4294967296", BYTES("")), ORR_LIMIT,
                     "1073741824");
    assert_not_cells(array_file("'|u1'", "False", "1,1,1,1,1,1,1,1,1", BYTES("\1")), ORR_LIMIT,
                     "limit of 8");
}

TEST(scalars_and_strings_are_described) {
    orr_npy array;
    orr_text file = array_file("'<U2'", "False", "", BYTES("h\0\0\0i\0\0\0"));
    assert_int_equal(orr_npy_read(span_of_text(&file), &array, NULL), ORR_OK);
    assert_true(array.kind == 'U' && array.item_bytes == 8 && !array.big_endian);
    assert_true(array.rank == 0 && array.count == 1);
    assert_ptr_equal(array.data, file.data + file.size - 8);
    orr_text_free(&file);

    file = array_file("'|S3'", "False", "2,", BYTES("onetwo"));
    assert_int_equal(orr_npy_read(span_of_text(&file), &array, NULL), ORR_OK);
    assert_true(array.kind == 'S' && array.item_bytes == 3 && array.count == 2);
    orr_text_free(&file);
}

TEST(every_prefix_is_cut_off) {
    orr_text file = array_file("'<u2'", "False", "2,", BYTES("\1\0\1\0"));
    for (size_t size = strlen("\x93NUMPY"); size < file.size; size++)
        assert_file_refused((orr_span){file.data, size}, ORR_BAD_DATA, 0, "cut off");
    orr_text_free(&file);
}

TEST(a_header_is_aligned_from_its_own_start) {
    static const char expected[] =
        "\x93NUMPY\1\0\x76\0{'descr': '<u4', 'fortran_order': False, 'shape': (7,), } ";
    orr_text text = {0};
    orr_text_add(&text, "abc");
    orr_npy_header(&text, "<u4", 1, (uint64_t[]){7});
    assert_int_equal(text.size, 3 + 128);
    assert_memory_equal(text.data + 3, expected, sizeof expected - 1);
    assert_int_equal(text.data[text.size - 1], '\n');
    orr_text_free(&text);
}

static void assert_round_trip(orr_grid world, uint32_t dimensions, uint64_t *seed) {
    scatter_runs(&world, seed);
    orr_text file = {0};
    assert_int_equal(orr_grid_write_npy(&world, dimensions, sink_to(&file), NULL), ORR_OK);

    orr_npy array;
    assert_int_equal(orr_npy_read(span_of_text(&file), &array, NULL), ORR_OK);
    assert_int_equal(array.shape[dimensions - 1], world.width);
    const uint8_t *element = array.data;
    for (uint32_t z = 0; z < world.depth; z++)
        for (uint32_t y = 0; y < world.height; y++)
            for (uint32_t x = 0; x < world.width; x++)
                assert_int_equal(*element++, orr_grid_get(&world, x, y, z));
    assert_ptr_equal(element, file.data + file.size);

    orr_pattern pattern = must_read(span_of_text(&file));
    assert_int_equal(pattern.dimensions, dimensions);
    assert_true(pattern.cells.width == world.width && pattern.cells.height == world.height);
    assert_holds(&world, &pattern.cells, 0, 0);
    orr_pattern_free(&pattern);
    orr_text_free(&file);
    orr_grid_free(&world);
}

TEST(what_is_written_reads_back) {
    uint64_t seed = 3;
    for (uint32_t width = 0; width <= 130; width++) {
        uint32_t planes = 1 + random_below(&seed, ORR_MAX_PLANES);
        assert_round_trip(dead_grid(width, 1, 1, planes), 1, &seed);
        assert_round_trip(dead_grid(width, width % 5, 1, planes), 2, &seed);
        assert_round_trip(dead_grid(width, 3, 2, planes), 3, &seed);
    }
    assert_round_trip(dead_grid(1021, 700, 1, 2), 2, &seed);
}

TEST(the_writer_reports_wrong_calls_and_a_failed_sink) {
    orr_grid cells = dead_grid(1024, 1024, 1, 1);
    int calls = 0;
    orr_sink sink = {fail_and_count, &calls};
    assert_int_equal(orr_grid_write_npy(&cells, 1, sink, NULL), ORR_INVALID);
    assert_int_equal(orr_grid_write_npy(&cells, 4, sink, NULL), ORR_INVALID);
    assert_int_equal(orr_grid_write_npy(&cells, 2, sink, NULL), ORR_IO);
    assert_int_equal(calls, 1);
    orr_grid_free(&cells);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_number_type_holds_states),
        cmocka_unit_test(either_order_gives_the_same_cells),
        cmocka_unit_test(headers_come_in_three_versions_and_many_spellings),
        cmocka_unit_test(a_value_that_is_no_state_is_named),
        cmocka_unit_test(other_types_and_ranks_are_refused_by_name),
        cmocka_unit_test(impossible_shapes_are_refused),
        cmocka_unit_test(scalars_and_strings_are_described),
        cmocka_unit_test(every_prefix_is_cut_off),
        cmocka_unit_test(a_header_is_aligned_from_its_own_start),
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(the_writer_reports_wrong_calls_and_a_failed_sink),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
