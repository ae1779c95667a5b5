#include "io/patterns.h"

/* Adds nodes of levels 4 to `top`, each with the one before in the quarters whose bits are set. */
static void add_tower(orr_text *file, int *nodes, const char *leaf, int top, int quarters) {
    orr_text_printf(file, "%s\n", leaf);
    ++*nodes;
    for (int level = 4; level <= top; level++, ++*nodes) {
        orr_text_printf(file, "%d", level);
        for (int i = 0; i < 4; i++)
            orr_text_printf(file, " %d", quarters >> i & 1 ? *nodes : 0);
        orr_text_add(file, "\n");
    }
}

static orr_text tower(const char *leaf, int top, int quarters) {
    orr_text file = {0};
    int nodes = 0;
    orr_text_add(&file, "[M2]\n");
    add_tower(&file, &nodes, leaf, top, quarters);
    return file;
}

enum { NW = 1, NE = 2, SW = 4, SE = 8, ALL = 15 };

TEST(a_leaf_may_be_the_root) {
    assert_reads("[M2] (golly 4.2)\n#R 23/3\n#G 7\n$..*$...*$.***$", GLIDER, "23/3");
}

TEST(shared_nodes_repeat) {
    orr_text file = tower("**$*$", 10, ALL);
    orr_pattern pattern = must_read(span_of_text(&file));
    assert_true(pattern.cells.width == 1018 && pattern.cells.height == 1018);
    for (uint32_t y = 0; y < 1018; y++)
        for (uint32_t x = 0; x < 1018; x++)
            assert_int_equal(orr_grid_get(&pattern.cells, x, y, 0), x % 8 + y % 8 < 2);
    orr_pattern_free(&pattern);
    orr_text_free(&file);
}

TEST(a_deep_tree_costs_only_its_live_cells) {
    static const int levels[] = {30, 59, 60, 61, 62, 64, 1000};
    for (size_t i = 0; i < ORR_COUNT(levels); i++) {
        for (int quarter = NW; quarter <= SE; quarter *= 2) {
            orr_text file = tower(".*$..*$***$", levels[i], quarter);
            assert_reads(file.data, GLIDER, "");
            orr_text_free(&file);
        }
        orr_text file = tower("$", levels[i], ALL);
        assert_reads(file.data, "", "");
        orr_text_free(&file);
    }
}

TEST(cells_may_straddle_the_middle_of_a_deep_tree) {
    orr_text file = {0};
    int nodes = 0;
    orr_text_add(&file, "[M2]\n");
    add_tower(&file, &nodes, "$$$$$$$.......*$", 199, SE);
    int north_west = nodes;
    add_tower(&file, &nodes, ".*$", 199, NW);
    orr_text_printf(&file, "200 %d 0 0 %d\n", north_west, nodes);
    assert_reads(file.data, "o../..o", "");
    orr_text_free(&file);
}

TEST(a_few_lines_that_describe_too_much_are_refused) {
    static const struct {
        int level, quarters;
        const char *limit;
    } cases[] = {
        {20, ALL, "64 MiB"},         {31, NW | NE, "1073741824"},  {60, ALL, "1073741824"},
        {61, NW | SW, "1073741824"}, {500, NE | SW, "1073741824"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        orr_text file = tower("*$", cases[i].level, cases[i].quarters);
        assert_refused(file.data, ORR_LIMIT, cases[i].level - 1, cases[i].limit);
        orr_text_free(&file);
    }
}

TEST(cells_keep_their_place_in_a_bounded_grid) {
    /* Golly 3.3 writes this tree for a glider at Pos=0,1. */
    orr_pattern pattern = must_read(span_of("[M2]\n#R B3/S23:P40,40\n.*$..*$***$\n4 0 0 0 1"));
    assert_true(pattern.has_position && pattern.x == 0 && pattern.y == 1);
    orr_pattern_free(&pattern);
}

TEST(faults_name_their_line) {
    assert_refused("[M2]\n*$\n4 0 0 0 2", ORR_BAD_DATA, 3, "node 2 is not defined");
    assert_refused("[M2]\n*$\n4 0 0 0 -1", ORR_BAD_DATA, 3, "node -1 is not defined");
    assert_refused("[M2]\n*$\n5 0 0 0 1", ORR_BAD_DATA, 3, "has level 3");
    assert_refused("[M2]\n*$\n4 0 0 1", ORR_BAD_DATA, 3, "four node numbers");
    assert_refused("[M2]\n*$\n4 1 0 0 0\n**$\n", ORR_BAD_DATA, 4, "cut off");
    assert_refused("[M2]\n........*$", ORR_BAD_DATA, 2, "8 x 8");
    assert_refused("[M2]\n$$$$$$$$*$", ORR_BAD_DATA, 2, "8 x 8");
    assert_refused("[M2]\n.o$", ORR_BAD_DATA, 2, "\"o$\"");
}

TEST(other_kinds_of_macrocell_are_refused_by_name) {
    assert_refused("[M2]\n#R 23/3/4\n1 0 2 3 0\n2 1 0 0 0", ORR_UNSUPPORTED, 3, "multi-state");
    assert_refused("[M2]\n#FRAMES 2 0 2^0\n*$", ORR_UNSUPPORTED, 2, "timeline");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_leaf_may_be_the_root),
        cmocka_unit_test(shared_nodes_repeat),
        cmocka_unit_test(a_deep_tree_costs_only_its_live_cells),
        cmocka_unit_test(cells_may_straddle_the_middle_of_a_deep_tree),
        cmocka_unit_test(a_few_lines_that_describe_too_much_are_refused),
        cmocka_unit_test(cells_keep_their_place_in_a_bounded_grid),
        cmocka_unit_test(faults_name_their_line),
        cmocka_unit_test(other_kinds_of_macrocell_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
