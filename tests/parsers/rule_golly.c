/* Our reading and spelling of 2D rules, against Golly's: both step all 512 blocks of 3 x 3 cells.
 * Leaves its files in the current folder, and skips where the build found no bgolly. */
#include "base/text.h"
#include "parsers/random_rule.h"
#include "support/testing.h"

#include <orrery/rule.h>

#include <stdio.h>
#include <stdlib.h>

#define INPUT "golly_input.rle"
#define OUTPUT "golly_output.rle"

/* The blocks stand in a row, far enough apart that no centre sees another block. */
enum { BLOCKS = 512, PITCH = 4, WIDTH = BLOCKS * PITCH };

static uint32_t start_cell(int x, int y) {
    bool inside = x >= 0 && x < WIDTH && x % PITCH < 3 && y >= 0 && y < 3;
    return inside && x / PITCH >> (3 * y + x % PITCH) & 1;
}

/* Cells in state 1, placed relative to the first, since Golly's output has no origin. */
typedef struct cell_list {
    orr_text text;
    int first_x, first_y;
} cell_list;

static void add_cell(cell_list *list, int x, int y) {
    if (list->text.size == 0) {
        list->first_x = x;
        list->first_y = y;
    }
    orr_text_printf(&list->text, "%d,%d ", x - list->first_x, y - list->first_y);
}

static void step_here(const orr_rule *rule, cell_list *alive) {
    for (int y = -1; y <= 3; y++) {
        for (int x = -1; x <= WIDTH; x++) {
            uint32_t n = 0;
            for (int cell = 0; cell < 9; cell++)
                n |= start_cell(x + cell % 3 - 1, y + cell / 3 - 1) << cell;
            if (fate(rule, n))
                add_cell(alive, x, y);
        }
    }
}

static void write_start(const char *rule) {
    FILE *file = fopen(INPUT, "w");
    assert_non_null(file);
    fprintf(file, "x = %d, y = 3, rule = %s\n", WIDTH, rule);
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < WIDTH; x++)
            fprintf(file, "%c%s", start_cell(x, y) ? 'o' : 'b', x % 64 == 63 ? "\n" : "");
        fputc(y < 2 ? '$' : '!', file);
    }
    assert_int_equal(fclose(file), 0);
}

static void read_cells(FILE *file, cell_list *alive) {
    for (int c, x = 0, y = 0, run = 0; (c = fgetc(file)) != EOF && c != '!';) {
        if (orr_is_digit((char)c))
            run = 10 * run + c - '0';
        if (orr_is_digit((char)c) || c == '\n' || c == '\r')
            continue;
        do {
            if (c == 'o' || c == 'A')
                add_cell(alive, x, y);
            x = c == '$' ? 0 : x + 1;
            y += c == '$';
        } while (--run > 0);
        run = 0;
    }
}

/* Gives the rule as Golly spells it. */
static orr_rule_name step_in_golly(const char *rule, uint32_t states, cell_list *alive) {
    write_start(rule);
    remove(OUTPUT);
    char command[1024];
    snprintf(command, sizeof command, "\"%s\" -a %s -m 1 -q -q -o %s %s >golly.log 2>&1", BGOLLY,
             states > 2 ? "Generations" : "QuickLife", OUTPUT, INPUT);
    if (system(command) != 0) // NOLINT(bugprone-command-processor): no outside text is in it
        fail_msg("bgolly refused %s; see golly.log", rule);

    FILE *file = fopen(OUTPUT, "r");
    assert_non_null(file);
    orr_rule_name name = {""};
    if (fscanf(file, "x = %*d, y = %*d, rule = %191s", name.text) == 1)
        read_cells(file, alive);
    fclose(file);
    return name;
}

static void assert_golly_agrees(const char *text) {
    if (BGOLLY[0] == '\0') {
        print_message("bgolly was not found; install Golly to run this test\n");
        skip();
    }
    orr_rule rule;
    orr_bounds bounds;
    assert_int_equal(orr_rule_parse(text, 2, &rule, &bounds, NULL), ORR_OK);
    cell_list ours = {0}, gollys = {0};
    step_here(&rule, &ours);
    orr_rule_name spelling = step_in_golly(text, rule.states, &gollys);
    assert_string_equal(orr_rule_format(&rule, &bounds).text, spelling.text);
    if (!ours.text.data || !gollys.text.data || strcmp(ours.text.data, gollys.text.data) != 0)
        fail_msg("Golly steps %s differently", text);
    orr_text_free(&ours.text);
    orr_text_free(&gollys.text);
}

TEST(each_arrangement_alone_gives_birth_and_survival_as_in_golly) {
    static const char *const letters[] = {
        "-", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", "-"};
    int arrangements = 0;
    for (int count = 0; count <= 8; count++) {
        for (const char *letter = letters[count]; *letter; letter++, arrangements++) {
            char text[32];
            int length = *letter != '-';
            snprintf(text, sizeof text, "B/S%d%.*s", count, length, letter);
            assert_golly_agrees(text);
            /* Golly runs B0 by inverting the world, so there would be nothing to compare. */
            snprintf(text, sizeof text, "B%d%.*s/S", count, length, letter);
            if (count > 0)
                assert_golly_agrees(text);
        }
    }
    assert_int_equal(arrangements, 51);
}

TEST(golly_reads_and_spells_random_rules_as_we_do) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 60; trial++) {
        orr_rule rule = random_rule_2d(&seed);
        rule.birth &= ~1u;
        rule.table[0] &= ~1u;
        assert_golly_agrees(orr_rule_format(&rule, NULL).text);
    }
}

TEST(golly_reads_and_spells_bounded_grids_as_we_do) {
    assert_golly_agrees("B3/S23:T4000,48");
    assert_golly_agrees("B3/S23:P4000");
    assert_golly_agrees("3458/37/4:T0,68");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_arrangement_alone_gives_birth_and_survival_as_in_golly),
        cmocka_unit_test(golly_reads_and_spells_random_rules_as_we_do),
        cmocka_unit_test(golly_reads_and_spells_bounded_grids_as_we_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
