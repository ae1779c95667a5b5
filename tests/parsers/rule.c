/* Rule notations: what each means, how it is written back, and what is refused. */
#include "base/size.h"
#include "parsers/random_rule.h"
#include "support/testing.h"

#include <orrery/grid.h>
#include <orrery/rule.h>

#include <stdio.h>

static orr_rule parse(const char *text, uint32_t dimensions, orr_bounds *bounds) {
    orr_rule rule = {0};
    orr_error error;
    if (orr_rule_parse(text, dimensions, &rule, bounds, &error) != ORR_OK)
        fail_msg("%s", error.message);
    return rule;
}

static void assert_canonical(uint32_t dimensions, const char *text, const char *canonical) {
    orr_bounds bounds;
    orr_rule rule = parse(text, dimensions, &bounds);
    orr_rule_name name = orr_rule_format(&rule, &bounds);
    if (strcmp(name.text, canonical) != 0)
        fail_msg("\"%s\" became %s, not %s", text, name.text, canonical);
}

static void assert_all_spell(uint32_t dimensions, const char *const *spellings) {
    for (const char *const *text = spellings; *text; text++)
        assert_canonical(dimensions, *text, spellings[0]);
}

/* The first spelling is the canonical one. */
#define assert_spellings(dimensions, ...)                                                          \
    assert_all_spell(dimensions, (const char *const[]){__VA_ARGS__, NULL})

static void assert_refused(uint32_t dimensions, const char *text, orr_status status,
                           const char *part) {
    orr_rule rule;
    orr_bounds bounds;
    orr_error error = {0};
    if (orr_rule_parse(text, dimensions, &rule, &bounds, &error) != status)
        fail_msg("\"%s\" gave status %d: %s", text, error.status, error.message);
    char quoted[100];
    snprintf(quoted, sizeof quoted, "rule \"%s\": ", text);
    assert_contains(error.message, quoted);
    assert_contains(error.message + strlen(quoted), part);
}

TEST(elementary_rules_are_wolframs_numbers) {
    assert_spellings(1, "110", "W110", "w110", "Rule 110", "rule110", " 110\r\n");
    for (uint32_t number = 0; number < 256; number++) {
        char text[8];
        snprintf(text, sizeof text, "%u", number);
        orr_rule rule = parse(text, 1, NULL);
        orr_rule expected = {
            .family = ORR_RULE_ELEMENTARY, .dimensions = 1, .states = 2, .table = {number}};
        assert_memory_equal(&rule, &expected, sizeof rule);
        assert_int_equal(orr_rule_fills_void(&rule), number % 2);
    }
}

TEST(life_like_notations) {
    assert_spellings(2, "B3/S23", "b3/s23", "b3s23", "S23/B3", "s23b3", "23/3", "B3_S23", "B3/23",
                     " B 3 / S 2 3\r\n", "B3/S32", "B33/S23", "B3/S2,3", "23/3/2", "Life", "CONWAY",
                     "Conway's Life");
    assert_spellings(2, "B234/S", "B234", "/234");
    assert_spellings(2, "B2/S", "/2", "b2s", "Seeds");
    assert_spellings(2, "B/S", "/", "bs");
    assert_spellings(2, "B/S23", "S23", "23/");
    assert_spellings(2, "B0123478/S01234678", "01234678/0123478");
    assert_spellings(2, "B36/S23", "HighLife", "high life");
    assert_spellings(2, "B3678/S34678", "Day & Night", "day-and-night");
}

TEST(generations_notations) {
    assert_spellings(2, "/2/3", "B2/S/C3", "B2/S/3", "B2/S/G3", "g3b2s", "C3/B2/S", "b2/c3",
                     "Brian's Brain", "brians_brain");
    assert_spellings(2, "345/2/4", "Star Wars");
    assert_spellings(2, "3458/37/4", "B37/S3458/C4");
    assert_spellings(2, "2-i34q/37/256", "B37/S2-i34q/C256", "g256b37s2-i34q");
    assert_int_equal(parse("3458/37/4", 2, NULL).states, 4);
}

TEST(isotropic_notations) {
    assert_spellings(2, "B37/S2-i34q", "b37s2-i34q", "2-i34q/37", "B37/S2NKECA34Q", "B73/S4q32-i");
    assert_spellings(2, "B2c3/S", "B2C3/S");
    assert_spellings(2, "B2ace/S2-kn3-nqry4aceijkn", "B2-ikn/S2acei3acei3jk4-qrtwyz");
    assert_int_equal(parse("B2-a/S12", 2, NULL).family, ORR_RULE_ISOTROPIC);

    orr_rule life = parse("B3/S23", 2, NULL), spelled_out = parse("B3aceijknqry/S2a2-a3", 2, NULL);
    assert_int_equal(spelled_out.family, ORR_RULE_TOTALISTIC);
    assert_memory_equal(&life, &spelled_out, sizeof life);
}

TEST(a_totalistic_table_follows_the_counts) {
    orr_rule rule = parse("B0358/S1246", 2, NULL);
    assert_int_equal(rule.birth, 1 << 0 | 1 << 3 | 1 << 5 | 1 << 8);
    assert_int_equal(rule.survival, 1 << 1 | 1 << 2 | 1 << 4 | 1 << 6);
    for (uint32_t n = 0; n < 512; n++)
        assert_int_equal(fate(&rule, n),
                         (n & 16 ? rule.survival : rule.birth) >> neighbour_count(n) & 1);
}

TEST(only_b0_fills_the_void) {
    static const struct {
        const char *text;
        uint32_t dimensions;
        bool fills;
    } cases[] = {{"B0/S", 2, true},    {"B1/S0", 2, false}, {"B02a/S", 2, true},
                 {"B2a/S0", 2, false}, {"B0/S", 3, true},   {"B10/S0", 3, false}};
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        orr_rule rule = parse(cases[i].text, cases[i].dimensions, NULL);
        assert_int_equal(orr_rule_fills_void(&rule), cases[i].fills);
    }
}

TEST(notations_in_3d) {
    assert_spellings(3, "B5/S4,5", "S4,5/B5", "b5s4-5", "4,5/5", "3D4,5/5", "4555", "B5/S4, 5",
                     "B5/S4 5", "4-5/5/2/M");
    assert_spellings(3, "B6/S5-7", "5766", "3D5..7/6", "3D5,6,7/6M");
    assert_spellings(3, "B4/S4/C5", "4/4/5/M", "4/4/5", "B4/S4/5", "g5b4s4");
    assert_spellings(3, "B0-26/S", "B0-26");
    orr_rule rule = parse("B6-8/S5-7,12", 3, NULL);
    assert_int_equal(rule.family, ORR_RULE_TOTALISTIC);
    assert_int_equal(rule.birth, 7 << 6);
    assert_int_equal(rule.survival, 7 << 5 | 1 << 12);
    assert_int_equal(parse("B3/S23", 3, NULL).survival, 1 << 23);
}

TEST(bounded_grids) {
    assert_spellings(2, "B3/S23:T64,48", "b3/s23:t64,48", "Life : T 64 , 48");
    assert_spellings(2, "B3/S23:T64,64", "23/3:T64", "23/3:T64,");
    assert_spellings(2, "/2/3:P64,48", "g3b2s:p64,48");
    assert_spellings(2, "B3/S23", "B3/S23:T0,0");

    orr_bounds bounds;
    parse("B3/S23:T0,68", 2, &bounds);
    assert_true(bounds.given && bounds.edge == ORR_EDGE_WRAP);
    assert_true(bounds.width == 0 && bounds.height == 68);
    parse("B3/S23:P1073741824,1", 2, &bounds);
    assert_true(bounds.edge == ORR_EDGE_DEAD && bounds.width == ORR_MAX_SIDE);
    parse("B3/S23", 2, &bounds);
    assert_false(bounds.given);

    assert_refused(2, "B3/S23:T1073741825,1", ORR_LIMIT, "1073741824");
    assert_refused(2, "B3/S23:T1,18446744073709551617", ORR_LIMIT, "1073741824");
    assert_refused(2, "B3/S23:", ORR_INVALID, ":T64,48");
    assert_refused(2, "B3/S23:T-4,4", ORR_INVALID, ":T64,48");
    assert_refused(2, "B3/S23:T4,4,4", ORR_INVALID, ":T64,48");
    assert_refused(3, "B5/S4,5:T8,8", ORR_INVALID, "set the world's size");
    orr_rule rule;
    assert_int_equal(orr_rule_parse("B3/S23:T8,8", 2, &rule, NULL, NULL), ORR_INVALID);
}

TEST(other_families_are_refused_by_name) {
    static const char *const cases[][2] = {
        {"B2/S34H", "hexagonal"},
        {"B2o/S2m34H", "hexagonal"},
        {"345/2/4H", "hexagonal"},
        {"B2/S013V", "von Neumann"},
        {"B4/S345L", "triangular"},
        {"B1/S12LE", "triangular"},
        {"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"},
        {"5,34,45,34,58", "Larger than Life"},
        {"r2b7t8s5t9", "Larger than Life"},
        {"R2,C2,S6-9,B7-8", "HROT"},
        {"MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAA", "MAP"},
        {"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"},
        {"MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "Margolus"},
        {"B13/S012|B3/S23", "alternating"},
        {"WireWorld", "rule tables"},
        {"JvN29", "rule tables"},
        {"LifeHistory", "History"},
        {"B36/S23Super", "Super"},
        {"HighLive", "the nearest is \"HighLife\""},
        {"seed", "the nearest is \"Seeds\""},
        {"B3/S23:K64*,48", "Klein bottle"},
        {"B3/S23:C64,48", "cross-surface"},
        {"B3/S23:S64", "sphere"},
        {"B3/S23:T64+2,48", "shifted torus"},
        {"B3/S23:T64,48-1", "shifted torus"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++)
        assert_refused(2, cases[i][0], ORR_UNSUPPORTED, cases[i][1]);
    assert_refused(3, "0-6/1,3/2/VN", ORR_UNSUPPORTED, "von Neumann");
    assert_refused(3, "0-6/1,3/2/N", ORR_UNSUPPORTED, "von Neumann");
    assert_refused(3, "3D4/4E", ORR_UNSUPPORTED, "edge");
}

TEST(malformed_rules_say_the_way_out) {
    assert_refused(1, "256", ORR_INVALID, "0 to 255");
    assert_refused(1, "4294967406", ORR_INVALID, "0 to 255");
    assert_refused(1, "1 10", ORR_INVALID, "0 to 255");
    assert_refused(1, "B3/S23", ORR_INVALID, "0 to 255");
    assert_refused(1, "Life", ORR_INVALID, "2D rule");
    assert_refused(2, " ", ORR_INVALID, "empty");
    assert_refused(2, "23", ORR_INVALID, "label");
    assert_refused(2, "W110", ORR_INVALID, "1D rule");
    assert_refused(2, "3D4,5/5", ORR_INVALID, "3D rule");
    assert_refused(2, "B9/S23", ORR_INVALID, "0 to 8");
    assert_refused(2, "B5/S4,12", ORR_INVALID, "0 to 8");
    assert_refused(2, "B3/S2-4", ORR_INVALID, "every count");
    assert_refused(2, "B2z/S", ORR_INVALID, "2 takes the letters aceikn");
    assert_refused(2, "B8c/S", ORR_INVALID, "8 takes no letter");
    assert_refused(2, "B3/S2?", ORR_INVALID, "'?'");
    assert_refused(2, "B3/B6", ORR_INVALID, "birth twice");
    assert_refused(2, "23/3/4/5", ORR_INVALID, "too many parts");
    assert_refused(2, "23/3/1", ORR_INVALID, "2 to 256");
    assert_refused(2, "23/3/257", ORR_INVALID, "2 to 256");
    assert_refused(3, "B5/S45", ORR_INVALID, "commas between counts, as in 4,5");
    assert_refused(3, "B5/S012", ORR_INVALID, "as in 0,1,2");
    assert_refused(3, "B8-6/S5", ORR_INVALID, "backwards");
    assert_refused(3, "5455", ORR_INVALID, "backwards");
    assert_refused(3, "B5a/S4", ORR_INVALID, "numbers and ranges");
}

TEST(messages_quote_little_and_only_plain_text) {
    char text[1000] = "B3/S2";
    orr_rule rule;
    orr_error error;
    memset(text + 5, '3', sizeof text - 6);
    assert_int_equal(orr_rule_parse(text, 2, &rule, NULL, &error), ORR_INVALID);
    assert_contains(error.message, "333...\": it is longer than any rule");
    assert_int_equal(orr_rule_parse("B3\x1b/S23", 2, &rule, NULL, &error), ORR_INVALID);
    assert_contains(error.message, "\"B3?/S23\": character 3");
}

TEST(wrong_calls_fail) {
    orr_rule rule;
    assert_int_equal(orr_rule_parse(NULL, 2, &rule, NULL, NULL), ORR_INVALID);
    assert_int_equal(orr_rule_parse("B3/S23", 0, &rule, NULL, NULL), ORR_INVALID);
    assert_int_equal(orr_rule_parse("B3/S23", 4, &rule, NULL, NULL), ORR_INVALID);
}

TEST(random_rules_survive_a_round_trip) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 1000; trial++) {
        orr_rule flat = random_rule_2d(&seed);
        orr_rule read = parse(orr_rule_format(&flat, NULL).text, 2, NULL);
        assert_memory_equal(&read, &flat, sizeof read);

        orr_rule solid = {.family = ORR_RULE_TOTALISTIC, .dimensions = 3};
        solid.states = 2 + random_below(&seed, 255);
        solid.birth = random_below(&seed, 1 << 27);
        solid.survival = random_below(&seed, 1 << 27);
        read = parse(orr_rule_format(&solid, NULL).text, 3, NULL);
        assert_memory_equal(&read, &solid, sizeof read);
    }
}

TEST(any_contents_format_with_room_to_spare) {
    uint64_t seed = 2;
    orr_bounds widest = {true, ORR_EDGE_WRAP, UINT32_MAX, UINT32_MAX};
    for (int trial = 0; trial < 2000; trial++) {
        orr_rule rule;
        for (size_t i = 0; i < sizeof rule; i++)
            ((unsigned char *)&rule)[i] = (unsigned char)random_next(&seed);
        rule.dimensions %= 5;
        rule.family = (orr_rule_family)random_below(&seed, 4);
        if (trial == 0) /* pairs make the longest list */
            rule = (orr_rule){
                .dimensions = 3, .states = UINT32_MAX, .birth = 0666666666, .survival = 0666666666};
        size_t length = strlen(orr_rule_format(&rule, &widest).text);
        assert_true(length > 0 && length < 130);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elementary_rules_are_wolframs_numbers),
        cmocka_unit_test(life_like_notations),
        cmocka_unit_test(generations_notations),
        cmocka_unit_test(isotropic_notations),
        cmocka_unit_test(a_totalistic_table_follows_the_counts),
        cmocka_unit_test(only_b0_fills_the_void),
        cmocka_unit_test(notations_in_3d),
        cmocka_unit_test(bounded_grids),
        cmocka_unit_test(other_families_are_refused_by_name),
        cmocka_unit_test(malformed_rules_say_the_way_out),
        cmocka_unit_test(messages_quote_little_and_only_plain_text),
        cmocka_unit_test(wrong_calls_fail),
        cmocka_unit_test(random_rules_survive_a_round_trip),
        cmocka_unit_test(any_contents_format_with_room_to_spare),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
