/* Files as people publish them. They have their own licences, so they lie outside the project. */
#include "io/patterns.h"

static void load_or_skip(const char *name, orr_text *content) {
    char path[1024], piece[4096];
    snprintf(path, sizeof path, "%s/life/%s", SHARED_DATA, name);
    FILE *file = fopen(path, "rb");
    if (!file) {
        print_message("%s is absent\n", path);
        skip();
        return;
    }
    while (!feof(file) && !ferror(file))
        orr_text_append(content, piece, fread(piece, 1, sizeof piece, file));
    fclose(file);
}

static orr_pattern read_published(const char *name) {
    orr_text file = {0};
    load_or_skip(name, &file);
    orr_pattern pattern = must_read(span_of_text(&file));
    orr_text_free(&file);
    return pattern;
}

TEST(populations_are_those_that_golly_finds) {
    orr_text table = {0};
    load_or_skip("expected.tsv", &table);
    int files = 0;
    for (char *row = strtok(table.data, "\n"); row; row = strtok(NULL, "\n")) {
        char *generation = row + strcspn(row, "\t");
        if (strncmp(generation, "\t0\t", 3) != 0)
            continue;
        *generation = '\0';
        orr_pattern pattern = read_published(row);
        if (population(&pattern.cells) != strtoull(generation + 3, NULL, 10))
            fail_msg("%s has %d cells", row, (int)population(&pattern.cells));
        orr_pattern_free(&pattern);
        files++;
    }
    assert_true(files > 0);
    orr_text_free(&table);
}

TEST(two_formats_of_one_pattern_agree) {
    static const char *const pairs[][2] = {{"sirrobin.cells", "sirrobin.mc"},
                                           {"gosperglidergun.cells", "gosperglidergun_106.lif"}};
    for (size_t i = 0; i < ORR_COUNT(pairs); i++) {
        orr_pattern first = read_published(pairs[i][0]), second = read_published(pairs[i][1]);
        assert_holds(&first.cells, &second.cells, 0, 0);
        orr_pattern_free(&first);
        orr_pattern_free(&second);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(populations_are_those_that_golly_finds),
        cmocka_unit_test(two_formats_of_one_pattern_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
