/* Each limit lets real code through, and refuses what lies past it with a line number. */
#include "core/wgsl/limits.h"
#include "parsers/wgsl_testing.h"

/* A source that grows: `head`, `opening` n times, `middle`, `closing` n times, and `tail`.
 * In the repeated parts and the middle, # is the number of the repeat and $ is the next number. */
typedef struct shape {
    const char *head, *opening, *middle, *closing, *tail;
} shape;

static void add_numbered(orr_text *text, const char *part, int number) {
    for (; part && *part; part++) {
        if (*part == '#' || *part == '$')
            orr_text_printf(text, "%d", number + (*part == '$'));
        else
            orr_text_append(text, part, 1);
    }
}

static orr_text grown(shape s, int repeats) {
    orr_text text = {0};
    orr_text_printf(&text, "\n%s", s.head);
    for (int i = 0; i < repeats; i++)
        add_numbered(&text, s.opening, i);
    add_numbered(&text, s.middle, repeats);
    for (int i = 0; i < repeats; i++)
        add_numbered(&text, s.closing, i);
    add_numbered(&text, s.tail, repeats);
    return text;
}

static void assert_accepted(shape s, int repeats) {
    orr_text source = grown(s, repeats);
    assert_string_equal(read_entry(source.data, NULL).entry, "main");
    orr_text_free(&source);
}

static void assert_limit_between(shape s, int accepted, int refused, const char *message) {
    assert_accepted(s, accepted);
    orr_text source = grown(s, refused);
    assert_refused(source.data, ORR_LIMIT, "line 2: ");
    assert_refused(source.data, ORR_LIMIT, message);
    orr_text_free(&source);
}

TEST(brackets) {
    const char *message = "deeper than the limit of 48";
    assert_limit_between((shape){MAIN, "{", "", "}", ""}, 48, 49, message);
    assert_limit_between((shape){MAIN "{ _ = ", "(", "1", ")", "; }"}, 47, 100000, message);
}

TEST(operators_in_one_expression) {
    const char *message = "limit of 512 operators";
    assert_limit_between((shape){MAIN "{ _ = 1", "+ 1", "", "", "; }"}, 511, 512, message);
    assert_limit_between((shape){MAIN "{ _ = ", "~", "1", "", "; }"}, 100, 100000, message);
    assert_limit_between((shape){MAIN "{ _ = vec2u()", ".yx", "", "", "; }"}, 500, 600, message);
    assert_limit_between((shape){MAIN "{ _ = (1", "+ 1", ")", "+ 1", "; }"}, 250, 300, message);
    assert_limit_between((shape){MAIN "{ _ = 1", "+ array<u32, 1>()[0]", "", "", "; }"}, 50, 600,
                         message);
    assert_limit_between((shape){MAIN "{} const_assert true", "& true", "", "", ";"}, 500, 600,
                         message);
}

TEST(branches_above_a_statement) {
    const char *message = "limit of 256 `else if`";
    assert_limit_between((shape){MAIN "{ if false {}", "else if false {}", "", "", "}"}, 256, 257,
                         message);
    assert_limit_between((shape){MAIN "{ switch 0 {", "case #: {}", "default: {}", "", "} }"}, 250,
                         260, message);
    assert_limit_between((shape){MAIN "{", "if false { return; }", "", "", "}"}, 250, 260, message);
    assert_limit_between((shape){MAIN "{ if false {}", "else if false {}",
                                 "else { f(); } } fn f() {", "if false { return; }", "}"},
                         120, 130, message);
}

TEST(chains_of_declarations_in_either_order) {
    const char *message = "longer than the limit of 128";
    assert_limit_between((shape){MAIN "{ g0(); }", "fn g#() { g$(); }", "fn g#() {}", "", ""}, 126,
                         127, message);
    assert_limit_between((shape){MAIN "{} const c0 = 1;", "const c$ = c#;", "", "", ""}, 127, 128,
                         message);
    assert_limit_between(
        (shape){MAIN "{ var x: A0; }", "alias A# = A$;", "alias A# = u32;", "", ""}, 120, 50000,
        "128");
    assert_refused(MAIN "{ f(); } fn f() { g(); }\nfn g() { f(); }", ORR_INVALID,
                   "line 2: `f` depends on itself");
    assert_refused(MAIN "{} const A = B; const B = A;", ORR_INVALID, "depends on itself");
    assert_refused(MAIN "{} struct Node { next: Node }", ORR_INVALID, "depends on itself");
}

TEST(nested_types) {
    assert_limit_between((shape){MAIN "{ var x: ", "array<", "u32", ", 1>", "; }"}, 100, 130,
                         "128 levels");
}

TEST(calls_that_multiply) {
    assert_limit_between((shape){MAIN "{ g0(); }", "fn g#() { g$(); g$(); }", "fn g#() {}", "", ""},
                         12, 100, "inlined");
}

TEST(what_one_invocation_holds) {
    const char *message = "past the limit of 16 KiB";
    assert_limit_between((shape){MAIN, "", "{ const N = #; var x: array<u32, N>; }", "", ""}, 4096,
                         4097, message);
    assert_limit_between((shape){MAIN, "", "{ _ = array<u32, #>(); }", "", ""}, 4096, 1000000,
                         message);
    assert_limit_between((shape){MAIN "{ _ = x; } var<private> x: S0;",
                                 "struct S# { a: S$, b: S$ }", "alias S# = u32;", "", ""},
                         12, 28, message);
    assert_accepted((shape){MAIN "{ f(); } fn f(p: ptr<storage, Big, read_write>, q: Pointer) {}",
                            "", "alias Big = array<u32, #>; alias Pointer = ptr<storage, Big>;", "",
                            ""},
                    100000);
}

TEST(bindings_members_and_names) {
    assert_limit_between(
        (shape){"", "@group(0) @binding(#) var<storage> b#: u32;", MAIN "{", "_ = b#;", "}"},
        ORR_WGSL_MAX_BINDINGS, ORR_WGSL_MAX_BINDINGS + 1, "may use 16 bindings");
    assert_limit_between((shape){MAIN
                                 "{ _ = u; } @group(0) @binding(0) var<uniform> u: U; struct U {",
                                 "m#: u32,", "", "", "}"},
                         ORR_WGSL_MAX_MEMBERS, ORR_WGSL_MAX_MEMBERS + 1, "may have 64 members");
    assert_limit_between(
        (shape){"@group(0) @binding(0) var<storage> ", "x", ": u32;" MAIN "{ _ = ", "x", "; }"},
        ORR_WGSL_MAX_NAME - 1, ORR_WGSL_MAX_NAME, "may have 63 bytes");
}

TEST(long_flat_code_is_welcome_up_to_the_size_of_a_source) {
    assert_accepted((shape){MAIN "{ let x0 = 1u;", "let x$ = x# ^ (x# << 1u);", "", "", "}"},
                    50000);
    assert_accepted((shape){MAIN "{", "if true {} else if true {} else {}", "", "", "}"}, 2000);
    assert_accepted((shape){MAIN "{} const TABLE = array(", "vec2(-#, 1 << 2),", "", "", ");"},
                    2000);

    orr_text source = grown((shape){MAIN "{}", "        ", "", "", ""}, ORR_WGSL_MAX_SOURCE / 8);
    assert_refused(source.data, ORR_LIMIT, "limit of 4 MiB");
    orr_text_free(&source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brackets),
        cmocka_unit_test(operators_in_one_expression),
        cmocka_unit_test(branches_above_a_statement),
        cmocka_unit_test(chains_of_declarations_in_either_order),
        cmocka_unit_test(nested_types),
        cmocka_unit_test(calls_that_multiply),
        cmocka_unit_test(what_one_invocation_holds),
        cmocka_unit_test(bindings_members_and_names),
        cmocka_unit_test(long_flat_code_is_welcome_up_to_the_size_of_a_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
