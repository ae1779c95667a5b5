/* .cells, Life 1.05 and 1.06, and what all text formats share. */
#include "io/patterns.h"

/* The same glider under HighLife, in each format. */
static const char *const samples[] = {
    "#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2b\no$3o!\n",
    "!Name: Glider\n!Rule: B36/S23\n.O\n..O\nOOO\n",
    "#Life 1.05\n#D Glider\n#R B36/S23\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n#R B36/S23\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "[M2] (by hand)\n#R B36/S23\n$$$$$$$.......*$\n$......**$\n*$*$\n4 1 0 2 3\n",
};

TEST(cells_rows_may_be_ragged_or_blank) {
    assert_reads("!c\n\n\n.O\n\n\nO..O\n", ".o../..../..../o..o", "");
    assert_reads(".o\n..*\n! between\nOo*", GLIDER, "");
    assert_reads("OO\nOO", "oo/oo", "");
    assert_reads("o", "o", "");
    assert_reads("....\n....\n", "", "");
    assert_reads("O\xe2\x80\xa6O", "o...o", "");
}

TEST(a_cells_comment_may_name_the_rule) {
    assert_reads("! rule = 23/36 (HighLife)\nO", "o", "23/36");
    assert_reads("!Rule B2/S\nO", "o", "B2/S");
    assert_reads("!Rule of thumb\n!Rules: none\nO", "o", "");
}

TEST(cells_faults_name_their_line) {
    assert_refused("!c\n.O\n..X\nOOO", ORR_BAD_DATA, 3, "\"X\"");
    assert_refused(".O.X\n..O\nOOO", ORR_BAD_DATA, 1, "\"X\"");
    assert_refused(".O. ! top\n..O\nOOO", ORR_BAD_DATA, 1, "! top");
    assert_refused("O O\nOOO", ORR_BAD_DATA, 1, "'.' for a dead cell");
    assert_refused(" O\n  O\nOOO", ORR_BAD_DATA, 2, "margin or dead cells");
    assert_refused("Glider\n.O\n..O\nOOO", ORR_BAD_DATA, 1, "put '#' before it");
}

TEST(life_105_places_blocks) {
    assert_reads("#Life 1.05\n#N\n#P\n.*\n..*\n\n***", GLIDER, "B3/S23");
    assert_reads("#Life 1.05\n#R B234\n#N A name\n*", "o", "B234");
    assert_reads("#Life 1.05\n#P 2 1\n*\n#P -1 -1\n*..\n#P -2 -1\n..*", "oo../..../...o", "");
    assert_reads("#P 1 0\n*\n#P 0 1\n*", ".o/o.", "");
    assert_refused("#Life 1.05\n#P 1\n*", ORR_BAD_DATA, 2, "two whole numbers");
    assert_refused("#Life 1.05\n#P 1 1\n*\n*?", ORR_BAD_DATA, 4, "\"?\"");
    assert_refused("#Life 1.05\n*\n#P 2000000000 0\n*", ORR_LIMIT, 4, "1073741824");
}

TEST(life_106_lists_cells) {
    assert_reads("#Life 1.06\n0\t-1\n+1,0\n-1 , 1\n0;1\n1 1 # last\n1 1", GLIDER, "");
    assert_reads("-5000000000 7\n-4999999998 7", "o.o", "");
    assert_refused("#Life 1.06\n0 0\n1", ORR_BAD_DATA, 3, "two whole numbers");
    assert_refused("#Life 1.06\n0 0\n1 1 1", ORR_BAD_DATA, 3, "follows them");
    assert_refused("#Life 1.06\n0 0.5", ORR_BAD_DATA, 2, "\".5\"");
    assert_refused("#Life 1.06\n0 0\n0 -1073741824\n1 1", ORR_LIMIT, 3, "1073741824");
    assert_refused("#Life 1.06\n0 0\n900000 900000\n1 1", ORR_LIMIT, 3, "64 MiB");
    assert_refused("#Life 1.06\n0 -99999999999999999999", ORR_LIMIT, 2, "1152921504606846976");
}

TEST(random_cells_read_alike_from_each_format) {
    uint64_t seed = 2;
    for (uint32_t width = 1; width <= 200; width++) {
        orr_grid world = dead_grid(width, 1 + random_below(&seed, 6), 1, 1);
        scatter_runs(&world, &seed);
        orr_grid_set(&world, 0, 0, 0, 1);
        orr_text files[3] = {0};
        orr_text_add(&files[1], "#Life 1.05\n");
        orr_text_add(&files[2], "#Life 1.06\n");
        for (uint32_t y = 0; y < world.height; y++) {
            orr_text_printf(&files[1], "#P -77 %d\n", (int)y - 3);
            for (uint32_t x = 0; x < width; x++) {
                bool alive = orr_grid_get(&world, x, y, 0);
                orr_text_add(&files[0], alive ? "O" : ".");
                orr_text_add(&files[1], alive ? "*" : ".");
                if (alive)
                    orr_text_printf(&files[2], "%d %d\n", (int)x - 77, (int)y - 3);
            }
            orr_text_add(&files[0], "\n");
            orr_text_add(&files[1], "\n");
        }
        for (size_t i = 0; i < ORR_COUNT(files); i++) {
            orr_pattern pattern = must_read(span_of_text(&files[i]));
            assert_holds(&world, &pattern.cells, pattern.left, pattern.top);
            assert_int_equal(pattern.box_width, pattern.cells.width);
            orr_pattern_free(&pattern);
            orr_text_free(&files[i]);
        }
        orr_grid_free(&world);
    }
}

static void assert_is_sample(orr_text *file) {
    orr_pattern pattern = must_read(span_of_text(file));
    assert_drawing(&pattern.cells, GLIDER);
    assert_true(orr_same_word(pattern.rule, "B36/S23"));
    orr_pattern_free(&pattern);
    orr_text_free(file);
}

TEST(line_ends_margins_and_marks_change_nothing) {
    static const struct {
        const char *before, *line_end, *after;
    } styles[] = {
        {"", "\n", ""},
        {"", "\r\n", "\r\n"},
        {"", "\r", "\r"},
        {"\xef\xbb\xbf", "\n", "\n"},
        {"", " \t\n", "  "},
        {"\n \n    ", "\n    ", "\n\n"},
        {"\t", "\n", "\n"},
        {"\xc2\xa0", "\xc2\xa0\n\xc2\xa0", ""},
        {"# caf\xe9 \x07\n", "\n", "\n"},
        {"", "\r\n", "\r\n\x1a"},
    };
    for (size_t i = 0; i < ORR_COUNT(samples); i++) {
        for (size_t j = 0; j < ORR_COUNT(styles); j++) {
            orr_text file = {0};
            orr_text_add(&file, styles[j].before);
            for (const char *c = samples[i]; c[1]; c++) {
                if (*c == '\n')
                    orr_text_add(&file, styles[j].line_end);
                else
                    orr_text_append(&file, c, 1);
            }
            orr_text_add(&file, styles[j].after);
            assert_is_sample(&file);
        }
    }
}

TEST(letter_case_changes_nothing) {
    for (size_t i = 0; i < ORR_COUNT(samples); i++) {
        orr_text lower = {0}, upper = {0};
        for (const char *c = samples[i]; *c; c++) {
            orr_text_printf(&lower, "%c", orr_lower(*c));
            orr_text_printf(&upper, "%c", *c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c);
        }
        assert_is_sample(&lower);
        assert_is_sample(&upper);
    }
}

TEST(utf16_reads_in_either_order_with_or_without_a_mark) {
    for (size_t i = 0; i < ORR_COUNT(samples); i++) {
        for (int form = 0; form < 4; form++) {
            bool big = form & 1, marked = form & 2;
            orr_text file = {0};
            if (marked) /* and then a no-break space */
                orr_text_append(&file, big ? "\xfe\xff\0\xa0" : "\xff\xfe\xa0\0", 4);
            for (const char *c = samples[i]; *c; c++)
                orr_text_printf(&file, "%c%c", big ? 0 : *c, big ? *c : 0);
            assert_is_sample(&file);
        }
    }
}

TEST(every_prefix_reads_or_names_a_line) {
    for (size_t i = 0; i < ORR_COUNT(samples); i++) {
        for (size_t size = 1; size < strlen(samples[i]); size++) {
            orr_pattern pattern;
            orr_error error;
            if (try_read((orr_span){samples[i], size}, &pattern, &error) == ORR_OK)
                assert_true(population(&pattern.cells) <= 5);
            else
                assert_memory_equal(error.message, "line ", 5);
            orr_pattern_free(&pattern);
        }
    }
}

TEST(a_file_without_cells_is_an_error) {
    assert_refused("", ORR_BAD_DATA, 0, "empty");
    assert_refused("\xef\xbb\xbf \r\n\x1a", ORR_BAD_DATA, 0, "empty");
    assert_refused("#C a\n#C b\n", ORR_BAD_DATA, 2, "only comments");
    assert_refused("!Name: a\n!\n", ORR_BAD_DATA, 2, "only comments");
    assert_refused("#Life 1.05\n#N\n#P 0 0\n", ORR_BAD_DATA, 3, "only comments");
    assert_refused("#Life 1.06\n", ORR_BAD_DATA, 1, "only comments");
    assert_refused("[M2]\n#R B3/S23\n", ORR_BAD_DATA, 2, "only comments");

    orr_pattern pattern;
    assert_int_equal(orr_pattern_read((orr_span){0}, NULL, 0, &pattern, NULL), ORR_BAD_DATA);
}

TEST(other_kinds_of_file_are_named) {
    assert_refused("\x1f\x8b\x08", ORR_UNSUPPORTED, 0, "gzip");
    assert_refused("PK\x03\x04", ORR_UNSUPPORTED, 0, "zip archive");
    assert_refused("\xff\xd8\xff\xe0", ORR_UNSUPPORTED, 0, "JPEG");
    assert_refused("GIF89a", ORR_UNSUPPORTED, 0, "GIF");
    assert_refused("\n<!DOCTYPE html>\nx = 1, y = 1\no!", ORR_UNSUPPORTED, 2, "web page");
    assert_refused("#MCell 4.20\n#L 3A", ORR_UNSUPPORTED, 1, "MCell");
    assert_refused("\177ELF\2\1\1\3", ORR_BAD_DATA, 0, "binary data");
    assert_refused("\nDear reader,", ORR_BAD_DATA, 2, "\"Dear reader,\"");
}

TEST(a_nul_byte_does_not_shorten_the_rule) {
    static const char file[] = "x = 1, y = 1, rule = B3\0/S23\no!";
    assert_file_refused((orr_span){file, sizeof file - 1}, ORR_BAD_DATA, 1, "NUL");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_rows_may_be_ragged_or_blank),
        cmocka_unit_test(a_cells_comment_may_name_the_rule),
        cmocka_unit_test(cells_faults_name_their_line),
        cmocka_unit_test(life_105_places_blocks),
        cmocka_unit_test(life_106_lists_cells),
        cmocka_unit_test(random_cells_read_alike_from_each_format),
        cmocka_unit_test(line_ends_margins_and_marks_change_nothing),
        cmocka_unit_test(letter_case_changes_nothing),
        cmocka_unit_test(utf16_reads_in_either_order_with_or_without_a_mark),
        cmocka_unit_test(every_prefix_reads_or_names_a_line),
        cmocka_unit_test(a_file_without_cells_is_an_error),
        cmocka_unit_test(other_kinds_of_file_are_named),
        cmocka_unit_test(a_nul_byte_does_not_shorten_the_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
