#include "io/patterns.h"

static orr_text written(orr_rle_desc desc) {
    orr_text file = {0};
    assert_int_equal(orr_rle_write(&desc, sink_to(&file), NULL), ORR_OK);
    return file;
}

static void assert_writes(orr_rle_desc desc, const char *expected) {
    orr_text file = written(desc);
    assert_string_equal(file.data, expected);
    orr_text_free(&file);
}

static size_t longest_line(const char *text) {
    size_t longest = 0;
    for (; *text; text += strcspn(text, "\n") + 1)
        longest = (size_t)orr_max(longest, strcspn(text, "\n"));
    return longest;
}

TEST(a_count_before_a_row_end_leaves_blank_rows) {
    assert_reads("x = 3, y = 5, rule = B3/S23\n3o4$3o!\n", "ooo/.../.../.../ooo", "B3/S23");
}

TEST(a_tight_header_is_not_taken_for_macrocell) {
    assert_reads("x=3,y=1,rule=B3/S23\n3o!", "ooo", "B3/S23");
}

TEST(headers_come_in_many_spellings) {
    assert_reads("x = 3, y = 3\nbo$2bo$3o!", GLIDER, "");
    assert_reads("X =3 ,Y= 3 , Rule =23/3,\nbo$2bo$3o!", GLIDER, "23/3");
    assert_reads("x=3 y=3 rule=B3/S23:T72,48\nbo$2bo$3o!", GLIDER, "B3/S23:T72,48");
    assert_reads("rule=B3/S23:T8,8,x=3,y=3\nbo$2bo$3o!", GLIDER, "B3/S23:T8,8");
    assert_reads("x = 3, y = 3,\nrule = B3 / S23 # Life\nbo$2bo$3o!", GLIDER, "B3 / S23");
    assert_reads("x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", GLIDER, "B3/S23");
    assert_reads("Glider!\nBY RICHARD GUY\n\nx = 3, y = 3\nbo$2bo$3o!", GLIDER, "");
}

TEST(the_header_may_be_missing) {
    assert_reads("bo$2bo$3o!", GLIDER, "");
    assert_reads("ooo!", "ooo", "");
    assert_reads("#C pasted\nb\no$2bo$3o!", GLIDER, "");
    assert_reads(".A$2.B$3C!", ".o./..2/333", "");
    assert_reads("3o!\nx = 1, y = 1\no!", "ooo", "");
}

TEST(comments_may_name_the_rule) {
    assert_reads("#r 23/36\nx = 1, y = 1\no!", "o", "23/36");
    assert_reads("#r 23/36\nx = 1, y = 1, rule = B2/S\no!", "o", "B2/S");
    assert_reads("#R -22 -57\n#Read me\nx = 1, y = 1\no!", "o", "");

    orr_pattern pattern = must_read(span_of("#N a\n\nx = 1, y = 1, rule = B2/S\no!"));
    assert_int_equal(pattern.rule_line, 3);
    orr_pattern_free(&pattern);
}

TEST(runs_come_in_many_spellings) {
    assert_reads("x = 2, y = 3\noo$$bo!", "oo/../.o", "");
    assert_reads("x = 12, y = 3\n1\n2o2\n$1o!", "oooooooooooo/............/o...........", "");
    assert_reads("x = 3, y = 3\nb o $ 2 b o\n#C between\n$ 3o ! any $ text 5o", GLIDER, "");
    assert_reads("x = 3, y = 3\nbx$2bo$2xo!", GLIDER, "");
}

TEST(every_state_has_a_spelling) {
    static const uint8_t states[] = {1, 24, 0, 25, 25, 48, 49, 217, 255};
    orr_pattern pattern = must_read(span_of("x = 9, y = 1, rule = /2/256\nAX.2pApXqAxAyO!"));
    assert_int_equal(pattern.cells.width, ORR_COUNT(states));
    assert_int_equal(pattern.cells.planes, 8);
    for (uint32_t x = 0; x < ORR_COUNT(states); x++)
        assert_int_equal(orr_grid_get(&pattern.cells, x, 0, 0), states[x]);
    orr_pattern_free(&pattern);
    assert_refused("x = 1, y = 1\nyP!", ORR_BAD_DATA, 2, "\"yP!\"");
}

TEST(capitals_are_states_unless_the_rule_has_two) {
    assert_reads("X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!", GLIDER, "B3/S23");
    assert_reads("BO$2BO$3O!", GLIDER, "");
    assert_reads("x = 2, y = 1, rule = B2c3/S23\nOBO!", "o.o", "B2c3/S23");
    assert_reads("x = 2, y = 1, rule = 23/3/20\nBO!", "2?", "23/3/20");
    assert_reads("x = 2, y = 1, rule = g20b3s23\nBO!", "2?", "g20b3s23");
    assert_reads("x = 3, y = 1\nABO!", "o2?", "");
    assert_reads("x = 2, y = 1\n2B!", "22", "");
}

TEST(cells_are_cropped_and_keep_their_place_in_the_box) {
    orr_pattern pattern =
        must_read(span_of("#CXRLE Gen=7 Pos=-36,24\nx = 40, y = 9\n2$35bo$34bo5b!"));
    assert_drawing(&pattern.cells, ".o/o.");
    assert_int_equal(pattern.dimensions, 0);
    assert_true(pattern.box_width == 40 && pattern.box_height == 9);
    assert_true(pattern.left == 34 && pattern.top == 2);
    assert_true(pattern.has_position && pattern.x == -36 && pattern.y == 24);
    orr_pattern_free(&pattern);
}

TEST(live_cells_widen_the_box) {
    orr_pattern pattern = must_read(span_of("x = 2, y = 1\n$b4o9b9$!"));
    assert_true(pattern.box_width == 5 && pattern.box_height == 2);
    assert_false(pattern.has_position);
    orr_pattern_free(&pattern);
}

TEST(a_pattern_may_have_died_out) {
    assert_reads("x = 0, y = 0\n!", "", "");
    orr_pattern pattern = must_read(span_of("x = 8, y = 8, rule = B3/S23:T8,8\n!\n"));
    assert_true(pattern.cells.width == 0 && pattern.cells.height == 0);
    assert_true(pattern.box_width == 8 && pattern.box_height == 8);
    orr_pattern_free(&pattern);
}

TEST(faults_name_their_line) {
    assert_refused("#C\nx = 3, y = 3\nbo$\n2bo$3\n\n", ORR_BAD_DATA, 4, "cut off");
    assert_refused("x = 3, y = 3\n", ORR_BAD_DATA, 1, "cut off");
    assert_refused("x = 3, y = 3\r\nbo$\r\n2bk$3o!", ORR_BAD_DATA, 3, "\"k$3o!\"");
    assert_refused("x = 3, y = 3\n-3o!", ORR_BAD_DATA, 2, "\"-3o!\"");
    assert_refused("x = 3, y = 3\nb0$o!", ORR_BAD_DATA, 2, "count of 0");
    assert_refused("\nx = -3, y = 3\no!", ORR_BAD_DATA, 2, "\"-3\"");
    assert_refused("x = 3, y = 2.5\no!", ORR_BAD_DATA, 1, "\"2.5\"");
    assert_refused("x = 3, y = 3, rle = B36/S23\no!", ORR_BAD_DATA, 1, "\"rle = B36/S23\"");
    assert_refused("#CXRLE Pos=3\nx = 1, y = 1\no!", ORR_BAD_DATA, 1, "two whole numbers");
}

TEST(impossible_sizes_are_refused_with_the_limit) {
    assert_refused("x = 1073741825, y = 1\no!", ORR_LIMIT, 1, "1073741824");
    assert_refused("x = 1, y = 99999999999999999999999\no!", ORR_LIMIT, 1, "1073741824");
    assert_refused("x = 1, y = 1\n\n99999999999999999999999o!", ORR_LIMIT, 3, "1073741824");
    assert_refused("x = 1, y = 1\n4294967297$o!", ORR_LIMIT, 2, "1073741824");
    assert_refused("x = 1, y = 1\n1073741824b\nbo!", ORR_LIMIT, 3, "1073741824");
    assert_refused("x = 1, y = 1\no$\n999999$999999bo$\no!", ORR_LIMIT, 3, "64 MiB");
    assert_refused("x = 1, y = 1\n300000000A\nB!", ORR_LIMIT, 3, "64 MiB");

    char text[400];
    snprintf(text, sizeof text, "x = 1, y = 1, rule = B%0255d\no!", 3);
    assert_refused(text, ORR_LIMIT, 1, "limit of 255");
}

TEST(a_large_box_costs_only_its_live_cells) {
    assert_reads("x = 1073741824, y = 1073741824\n1073741823$1073741823bo!", "o", "");
}

TEST(the_writer_leaves_out_what_is_implied) {
    orr_grid cells = dead_grid(40, 7, 1, 1);
    orr_grid_set(&cells, 0, 2, 0, 1);
    for (uint32_t x = 28; x < 40; x++)
        orr_grid_set(&cells, x, 3, 0, 1);
    assert_writes((orr_rle_desc){.cells = &cells, .rule = "B3/S23:T40,7"},
                  "x = 40, y = 7, rule = B3/S23:T40,7\n2$o$28b12o!\n");
    assert_writes((orr_rle_desc){.cells = &cells,
                                 .many_states = true,
                                 .comment = "one\r\n\ntwo\n",
                                 .has_position = true,
                                 .x = -20,
                                 .y = 5000000000},
                  "#CXRLE Pos=-20,5000000000\n#C one\n#C\n#C two\nx = 40, y = 7\n2$A$28.12A!\n");
    orr_grid_free(&cells);
    assert_writes((orr_rle_desc){.cells = &cells, .rule = "B3/S23"},
                  "x = 0, y = 0, rule = B3/S23\n!\n");
}

TEST(long_comments_wrap) {
    char comment[200], expected[300];
    snprintf(comment, sizeof comment, "%060d word wraps %060d\xc3\xa9%d", 1, 2, 3);
    snprintf(expected, sizeof expected,
             "#C %060d word\n#C wraps\n#C %060d\xc3\xa9%d\nx = 0, y = 0\n!\n", 1, 2, 3);
    assert_writes((orr_rle_desc){.cells = &(orr_grid){0}, .comment = comment}, expected);

    snprintf(comment, sizeof comment, "%066d\xc3\xa9", 1);
    snprintf(expected, sizeof expected, "#C %066d\n#C \xc3\xa9\nx = 0, y = 0\n!\n", 1);
    assert_writes((orr_rle_desc){.cells = &(orr_grid){0}, .comment = comment}, expected);
}

static void assert_round_trip(uint32_t width, uint32_t height, uint32_t planes, uint64_t *seed) {
    orr_grid world = dead_grid(width, height, 1, planes);
    scatter_runs(&world, seed);
    const char *rule = planes > 1 ? "23/3/256" : "B3/S23";
    orr_text file = written((orr_rle_desc){&world, rule, .many_states = planes > 1});
    assert_true(longest_line(file.data) <= 70);

    orr_pattern pattern = must_read(span_of_text(&file));
    assert_true(pattern.box_width == width && pattern.box_height == height);
    assert_holds(&world, &pattern.cells, pattern.left, pattern.top);
    orr_pattern_free(&pattern);
    orr_text_free(&file);
    orr_grid_free(&world);
}

TEST(what_is_written_reads_back) {
    static const uint32_t widths[] = {1, 2, 31, 32, 33, 63, 64, 65, 96, 127, 257};
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 2000; i++) {
        uint32_t height = 1 + random_below(&seed, 12);
        uint32_t planes = i % 2 ? 1 : 1 + random_below(&seed, ORR_MAX_PLANES);
        assert_round_trip(widths[i % ORR_COUNT(widths)], height, planes, &seed);
    }
    for (uint32_t planes = 1; planes <= 6; planes++)
        assert_round_trip(1021, 700, planes, &seed);
}

static void assert_not_written(orr_rle_desc desc, const char *part) {
    int calls = 0;
    orr_error error;
    assert_int_equal(orr_rle_write(&desc, (orr_sink){fail_and_count, &calls}, &error), ORR_INVALID);
    assert_contains(error.message, part);
    assert_int_equal(calls, 0);
}

TEST(the_writer_refuses_what_rle_cannot_hold) {
    orr_grid volume = dead_grid(2, 2, 2, 1), states = dead_grid(2, 2, 1, 2);
    orr_grid_set(&states, 1, 1, 0, 2);
    assert_not_written((orr_rle_desc){.cells = NULL}, "no cells");
    assert_not_written((orr_rle_desc){.cells = &volume}, "one layer");
    assert_not_written((orr_rle_desc){.cells = &states}, "many_states");
    assert_not_written((orr_rle_desc){&states, "23/3/3\n", .many_states = true}, "one line");
    orr_grid_free(&volume);
    orr_grid_free(&states);
}

TEST(the_writer_stops_at_the_first_failure_of_its_sink) {
    orr_grid cells = dead_grid(1024, 1024, 1, 1);
    memset(cells.words, 0x55, orr_grid_plane_words(&cells) * sizeof *cells.words);
    int calls = 0;
    orr_error error;
    assert_int_equal(
        orr_rle_write(&(orr_rle_desc){.cells = &cells}, (orr_sink){fail_and_count, &calls}, &error),
        ORR_IO);
    assert_int_equal(calls, 1);
    assert_string_equal(error.message, "the disk is full");
    orr_grid_free(&cells);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_count_before_a_row_end_leaves_blank_rows),
        cmocka_unit_test(a_tight_header_is_not_taken_for_macrocell),
        cmocka_unit_test(headers_come_in_many_spellings),
        cmocka_unit_test(the_header_may_be_missing),
        cmocka_unit_test(comments_may_name_the_rule),
        cmocka_unit_test(runs_come_in_many_spellings),
        cmocka_unit_test(every_state_has_a_spelling),
        cmocka_unit_test(capitals_are_states_unless_the_rule_has_two),
        cmocka_unit_test(cells_are_cropped_and_keep_their_place_in_the_box),
        cmocka_unit_test(live_cells_widen_the_box),
        cmocka_unit_test(a_pattern_may_have_died_out),
        cmocka_unit_test(faults_name_their_line),
        cmocka_unit_test(impossible_sizes_are_refused_with_the_limit),
        cmocka_unit_test(a_large_box_costs_only_its_live_cells),
        cmocka_unit_test(the_writer_leaves_out_what_is_implied),
        cmocka_unit_test(long_comments_wrap),
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(the_writer_refuses_what_rle_cannot_hold),
        cmocka_unit_test(the_writer_stops_at_the_first_failure_of_its_sink),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
