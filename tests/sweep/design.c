/* Designs and conditions, which need no GPU. */
#include "sweep/designs.h"

#include "sim/sweep/condition.h"

#include <math.h>
#include <stdio.h>

/* Each run's values, as "a,b a,b ...". */
static void assert_values(orr_design_desc desc, const char *wanted) {
    orr_design *design = design_of(desc);
    char text[1024];
    size_t size = 0;
    for (uint64_t run = 0; run < orr_design_runs(design); run++) {
        for (size_t i = 0; i < desc.factor_count; i++) {
            orr_numeral room;
            const char *gap = i > 0 ? "," : run > 0 ? " " : "";
            size += (size_t)snprintf(text + size, sizeof text - size, "%s%s", gap,
                                     orr_design_value(design, run, i, &room));
            assert_true(size < sizeof text);
        }
    }
    assert_string_equal(text, wanted);
    orr_design_free(design);
}

static void assert_faulty(orr_design_desc desc, orr_status status, const char *part) {
    orr_design *design;
    orr_error error = {0};
    assert_int_equal(orr_design_create(&desc, &design, &error), status);
    assert_contains(error.message, part);
    assert_null(design);
}

static const char unbounded[] = "//! model \"Any number\"\n//! world 4 x 4 wrap\n"
                                "struct Params {\n    x: f32, //! 0\n    n: i32, //! 0\n}\n"
                                "//! field f u32\n//! step f\n"
                                "fn keep(cell: vec2i, value: u32) -> u32 { return value; }\n";

TEST(every_combination_runs_with_every_seed) {
    orr_design_desc desc = {
        {.name = "life"}, VARY(BY(" Width = 8, 16"), BY("edges=wrap,dead")), .seeds = 2};
    assert_values(desc, "8,wrap 8,wrap 8,dead 8,dead 16,wrap 16,wrap 16,dead 16,dead");
    orr_design *design = design_of(desc);
    assert_string_equal(orr_design_factor_name(design, 0), "width");
    for (uint64_t run = 0; run < 8; run++)
        assert_int_equal(orr_design_seed(design, run), run % 2 + 1);
    assert_null(orr_design_value(design, 8, 0, &(orr_numeral){0}));
    orr_design_free(design);
}

TEST(a_design_of_a_million_million_runs_is_only_arithmetic) {
    orr_design *design = design_of(
        (orr_design_desc){{.name = "sir"},
                          VARY(BY("infection=0:0.999999:1000000"), BY("width=1:1000:1000")),
                          .seeds = 1000});
    orr_numeral room;
    assert_int_equal(orr_design_runs(design), ORR_MAX_SWEEP_RUNS);
    assert_string_equal(orr_design_value(design, 123456789012, 0, &room), "0.123456");
    assert_string_equal(orr_design_value(design, 123456789012, 1, &room), "790");
    assert_int_equal(orr_design_seed(design, 123456789012), 13);
    orr_design_free(design);
}

TEST(ranges_have_both_ends_and_print_cleanly) {
    static const char *const cases[][2] = {
        {"x=0.1:0.5:5", "0.1 0.2 0.3 0.4 0.5"},
        {"x=-0.1:0.2:4", "-0.1 0 0.1 0.2"},
        {"x=1.0:0:3", "1 0.5 0"},
        {"x=0:1:4", "0 0.333333333333 0.666666666667 1"},
        {"x=0.7:0.7:1", "0.7"},
        {"x=0:0:1", "0"},
        {"x=1e-9:3e-9:5", "1e-9 1.5e-9 2e-9 2.5e-9 3e-9"},
        {"x=1e-30:1:3", "1e-30 0.5 1"},
        {"x=0:3e38:3", "0 1.5e38 3e38"},
        {"x=100:1000.5:2", "100 1000.5"},
        {"x=0:0.1234567890123456:2", "0 0.1234567890123456"},
        {"n=-10:10:5", "-10 -5 0 5 10"},
        {"n=1:10:3", "1 6 10"},
        {"n=1e3:3e3:3", "1000 2000 3000"},
        {"n=-2147483648:2147483647:2", "-2147483648 2147483647"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_values(
            (orr_design_desc){{"any.wgsl", .file = TEXT(unbounded)}, VARY(BY(cases[i][0]))},
            cases[i][1]);
    assert_values((orr_design_desc){{.name = "elementary"}, VARY(BY("rule=28:31:4"))},
                  "28 29 30 31");
    assert_values((orr_design_desc){{.name = "life"}, VARY(BY("rule=B3/S23:T8"))}, "B3/S23:T8");
}

TEST(a_file_has_a_value_a_line_however_it_was_saved) {
    static const char *const files[] = {"B5/S4,5\nB6-8/S5-7,12",
                                        "\xef\xbb\xbf"
                                        "B5/S4,5\r\n\r\n B6-8/S5-7,12 \r\n",
                                        "# Rules\r\"B5/S4,5\"\r\"B6-8/S5-7,12\"\r"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        assert_values((orr_design_desc){{.name = "life3d"}, VARY({"rule=@r.txt", TEXT(files[i])})},
                      "B5/S4,5 B6-8/S5-7,12");
    assert_string_equal(orr_factor_file_name("rule=@r.txt"), "r.txt");
    assert_null(orr_factor_file_name("rule=B3/S23"));
    assert_faulty((orr_design_desc){{.name = "sir"}, VARY({"width=@w.txt", TEXT("8\n\nwide\n")})},
                  ORR_BAD_DATA, "w.txt: line 3: width=wide");
    assert_faulty((orr_design_desc){{.name = "sir"}, VARY(BY("width=@w.txt"))}, ORR_BAD_DATA,
                  "w.txt: the file is empty");
}

static void assert_latin(uint64_t samples, uint64_t seed) {
    orr_design *design =
        design_of((orr_design_desc){{"any.wgsl", .file = TEXT(unbounded)},
                                    VARY(BY("x=0.7:-0.3"), BY("n=1:7000"), BY("width=3,4,5")),
                                    .samples = samples,
                                    .sample_seed = seed,
                                    .seeds = 2});
    bool *taken = allocate(samples, sizeof *taken), *counted = allocate(7000, sizeof *counted);
    uint64_t widths[3] = {0};
    assert_int_equal(orr_design_runs(design), 2 * samples);
    for (uint64_t run = 0; run < 2 * samples; run += 2) {
        orr_numeral room, again;
        const char *x = orr_design_value(design, run, 0, &room);
        assert_string_equal(x, orr_design_value(design, run + 1, 0, &again));
        assert_true(strlen(x) <= 9);
        double stratum = floor((strtod(x, NULL) + 0.3) * (double)samples);
        assert_true(stratum >= 0 && stratum < (double)samples && !taken[(size_t)stratum]);
        taken[(size_t)stratum] = true;
        long n = strtol(orr_design_value(design, run, 1, &room), NULL, 10) - 1;
        assert_true(n >= 0 && n < 7000);
        size_t band = 7000 % samples == 0 ? (size_t)n / (7000 / samples) : (size_t)n;
        assert_false(counted[band]);
        counted[band] = true;
        widths[orr_design_value(design, run, 2, &room)[0] - '3']++;
    }
    for (size_t i = 0; samples >= 3 && i < 3; i++)
        assert_true(widths[i] >= samples / 3 && widths[i] <= (samples + 2) / 3);
    free(taken);
    free(counted);
    orr_design_free(design);
}

TEST(a_latin_hypercube_has_one_sample_in_each_stratum) {
    static const uint64_t sizes[] = {1, 2, 3, 7, 64, 65, 997, 1000};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        for (uint64_t seed = 0; seed < 3; seed++)
            assert_latin(sizes[i], seed);
}

static double number_at(const orr_design *design, uint64_t run, size_t factor) {
    return strtod(orr_design_value(design, run, factor, &(orr_numeral){0}), NULL);
}

TEST(its_axes_and_its_seeds_are_unrelated) {
    enum { SAMPLES = 2000 };
    orr_design_desc desc = {
        {.name = "sir"}, VARY(BY("infection=0:1"), BY("recovery=0:1")), .samples = SAMPLES};
    orr_design *first = design_of(desc);
    desc.sample_seed = 1;
    orr_design *second = design_of(desc);
    double across = 0, between = 0, along = 0;
    for (uint64_t run = 0; run < SAMPLES; run++) {
        double x = number_at(first, run, 0) - 0.5;
        across += x * (number_at(first, run, 1) - 0.5);
        between += x * (number_at(second, run, 0) - 0.5);
        along += x * ((double)run / SAMPLES - 0.5);
    }
    /* A correlation of 0.1 is 4.5 standard deviations. */
    double bound = 0.1 * SAMPLES / 12;
    assert_true(fabs(across) < bound && fabs(between) < bound && fabs(along) < bound);
    orr_design_free(first);
    orr_design_free(second);
}

/* A sweep that is resumed, or shared among machines, depends on these. */
TEST(its_samples_are_those_of_this_version) {
    assert_int_equal(ORR_DESIGN_VERSION, 1);
    assert_values((orr_design_desc){{.name = "sir"},
                                    VARY(BY("infection=0:1"), BY("width=1:100")),
                                    .samples = 4,
                                    .sample_seed = 1},
                  "0.594,39 0.947,72 0.065,19 0.341,93");
}

TEST(faults_are_found_before_any_run) {
    static const char *const cases[][3] = {
        {"sir", "infection", "NAME=A,B,C"},
        {"sir", "infecton=0.1", "the nearest is `infection`"},
        {"sir", "infection=0.1,,0.2", "value 2 is empty"},
        {"sir", "infection=0.1,2", "infection=2: it must be"},
        {"sir", "infection=0:2:3", "infection=2: it must be"},
        {"sir", "infection=0:1", "LOW:HIGH:COUNT"},
        {"sir", "infection=0:1:2:3", "LOW:HIGH:COUNT"},
        {"sir", "infection=0:1:0.1", "how many values"},
        {"sir", "infection=0:1:0", "how many values"},
        {"sir", "infection=0:1:1000001", "limit of 1000000"},
        {"sir", "infection=0:1:1", "2 or more"},
        {"sir", "width=1:4:5", "only 4"},
        {"sir", "width=1.5:4:2", "whole number"},
        {"life", "edges=wrap,soft", "wrap or dead"},
        {"life", "rule=B9/S23", "B9"},
        {"life3d", "rule=B5/S4,5", "rule=@FILE"},
        {"elementary", "rule=0:256:2", "256"},
        {"sirr", "width=8", "the nearest is `sir`"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_faulty((orr_design_desc){{.name = cases[i][0]}, VARY(BY(cases[i][1]))}, ORR_INVALID,
                      cases[i][2]);
    orr_sim_desc sir = {.name = "sir", SET({"height", "8"})};
    assert_faulty((orr_design_desc){sir, VARY(BY("width=1"), BY("WIDTH=2"))}, ORR_INVALID, "twice");
    assert_faulty((orr_design_desc){sir, VARY(BY("height=1"))}, ORR_INVALID, "both set and varied");
    assert_faulty((orr_design_desc){{.name = "sir", SET({"width", "0"})}, .seeds = 1}, ORR_INVALID,
                  "width=0");
    assert_faulty((orr_design_desc){sir, .samples = 5}, ORR_INVALID, "needs a parameter");
    assert_faulty((orr_design_desc){sir, VARY(BY("initial=1:1")), .samples = 5}, ORR_INVALID,
                  "too close");
    assert_faulty((orr_design_desc){sir, VARY(BY("width=1,2")), .seeds = 1ull << 63}, ORR_INVALID,
                  "limit of 1000000000000 runs");
    assert_faulty((orr_design_desc){sir, .steps = UINT64_MAX}, ORR_LIMIT, "limit");
    assert_faulty((orr_design_desc){sir, .stop = "infectd == 0"}, ORR_INVALID, "`infected`");
    assert_faulty((orr_design_desc){sir, .steps = 5, OBSERVE({6, 1, 0})}, ORR_INVALID, "step 6");
    assert_faulty((orr_design_desc){sir, OBSERVE({0, 3, 0})}, ORR_INVALID, "no statistic 3");
    assert_faulty((orr_design_desc){sir, OBSERVE({0, 0, NAN})}, ORR_INVALID, "not a number");
}

static const char *const names[] = {"a", "b", "order"};
static const orr_model abc = {.name = "abc", .statistics = names, .statistic_count = 3};

static bool holds(const char *text, uint64_t step, double a, double b, double order) {
    orr_condition condition;
    orr_error error;
    if (orr_condition_read(text, &abc, &condition, &error) != ORR_OK)
        fail_msg("%s", error.message);
    return orr_condition_holds(&condition, step, (double[]){a, b, order});
}

TEST(conditions_mean_what_they_would_in_c) {
    static const double numbers[] = {-1.5, 0, 1000, NAN};
    for (unsigned i = 0; i < 4 * 4 * 4; i++) {
        double a = numbers[i % 4], b = numbers[i / 4 % 4], order = numbers[i / 16];
#define SAME(text, expression) assert_int_equal(holds(text, i, a, b, order), expression)
        SAME("a == 0", a == 0);
        SAME("A=b", a == b);
        SAME("a!=b", a != b);
        SAME(" a<-1e0 ", a < -1);
        SAME("1_000 <= a", 1000 <= a);
        SAME("step > 30 and b >= order", i > 30 && b >= order);
        SAME("a > 0 or order > 0 AND b > 0", a > 0 || (order > 0 && b > 0));
        SAME("a > 0 && order > 0 || b > 0", (a > 0 && order > 0) || b > 0);
        SAME("(a>0 or(order>0))and(b<0 or b>0)", (a > 0 || order > 0) && (b < 0 || b > 0));
    }
}

TEST(a_faulty_condition_is_told_what_was_expected) {
    char many[512] = "a<1";
    for (size_t i = 0; i < ORR_MOST_COMPARISONS; i++)
        memcpy(many + 3 + 5 * i, "||a<1", 6);
    const char *const cases[][2] = {
        {"", "a statistic or a number at the end"},
        {"a", "one of == != < <= > >="},
        {"a === 0", "a statistic or a number"},
        {"a < 1x", "expected a number"},
        {"0 < a < 1", "`and` or `or`"},
        {"(a < 1", "or `)` at the end"},
        {"a < 1 or", "at the end"},
        {"ordr > 1", "the nearest is `order`"},
        {"((((((((((((((((((a<1", "16 deep"},
        {many, "32 comparisons"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        orr_condition condition;
        orr_error error;
        assert_int_equal(orr_condition_read(cases[i][0], &abc, &condition, &error), ORR_INVALID);
        assert_contains(error.message, cases[i][1]);
    }
    assert_true(holds(many + 5, 0, 0, 0, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_combination_runs_with_every_seed),
        cmocka_unit_test(a_design_of_a_million_million_runs_is_only_arithmetic),
        cmocka_unit_test(ranges_have_both_ends_and_print_cleanly),
        cmocka_unit_test(a_file_has_a_value_a_line_however_it_was_saved),
        cmocka_unit_test(a_latin_hypercube_has_one_sample_in_each_stratum),
        cmocka_unit_test(its_axes_and_its_seeds_are_unrelated),
        cmocka_unit_test(its_samples_are_those_of_this_version),
        cmocka_unit_test(faults_are_found_before_any_run),
        cmocka_unit_test(conditions_mean_what_they_would_in_c),
        cmocka_unit_test(a_faulty_condition_is_told_what_was_expected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
