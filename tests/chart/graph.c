/* What graph.h promises a C caller. tests/cli/test_plot.py checks the pictures. */
#include <orrery/graph.h>

#include "base/text.h"
#include "io/table/table.h"

#include <cmocka.h>

#include <string.h>

static const char sweep[] = "run,seed,rate,step,size,hash\n"
                            "0,1,0.1,9,4,a\n1,2,0.1,9,6,b\n2,1,0.2,9,7,c\n3,2,0.2,,,failed\n";

static orr_status create(orr_graph_desc desc, orr_graph **figure, orr_error *error) {
    orr_table *table;
    orr_table_desc file = {.source = orr_memory_source((orr_span){sweep, sizeof sweep - 1})};
    assert_int_equal(orr_table_open(&file, &table, NULL), ORR_OK);
    orr_status status = orr_graph_create(table, &desc, figure, error);
    orr_table_close(table);
    return status;
}

static orr_status collect(void *text, const void *data, size_t size, orr_error *error) {
    orr_text_append(text, data, size);
    return orr_text_check(text, error);
}

static void a_figure_outlives_its_table_and_description(void **state) {
    (void)state;
    char title[] = "Sizes";
    orr_graph *figure;
    assert_int_equal(create((orr_graph_desc){"rate", {"size"}, .title = title}, &figure, NULL),
                     ORR_OK);
    title[0] = 'X';
    orr_graph_facts facts = orr_graph_describe(figure);
    assert_int_equal(facts.kind, ORR_GRAPH_LINES);
    assert_int_equal(facts.left_out, 1);
    assert_non_null(strstr(facts.caption, "over 1 to 2 seeds"));

    orr_text svg = {0};
    orr_sink sink = {collect, &svg};
    assert_int_equal(orr_graph_write_svg(figure, sink, NULL), ORR_OK);
    assert_true(svg.data && strstr(svg.data, ">Sizes<") && strstr(svg.data, ">rate<"));
    assert_int_equal(orr_graph_write_png(figure, 1, &(orr_codecs){0}, sink, NULL), ORR_UNSUPPORTED);
    orr_text_free(&svg);
    orr_graph_destroy(figure);
}

static void wrong_descriptions_are_refused(void **state) {
    (void)state;
    const orr_graph_desc wrong[] = {
        {.x = "rate"},
        {.y = {"size"}},
        {"rate", {"size"}, .kind = (orr_graph_kind)99},
        {"rate", {"size"}, .spread = (orr_spread)99},
        {"rate", {"size"}, .width = ORR_GRAPH_MIN_SIDE - 1},
        {"rate", {"size"}, .height = ORR_GRAPH_MAX_SIDE + 1},
        {"rate", {"size"}, .where = {{"seed", NULL}}},
    };
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        orr_graph *figure;
        orr_error error = {0};
        assert_int_equal(create(wrong[i], &figure, &error), ORR_INVALID);
        assert_int_equal(error.status, ORR_INVALID);
        assert_null(figure);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_figure_outlives_its_table_and_description),
        cmocka_unit_test(wrong_descriptions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
