/* The text that unrolling writes, and the loops that it refuses. */
#include "base/size.h"
#include "core/wgsl/unroll.h"
#include "support/testing.h"

#define TWICE "for (var i = 0u; i < 2u; i++) { // unroll\n"

static void assert_unrolls_to(const char *source, const char *expected) {
    orr_text out = {0};
    orr_error error;
    if (orr_wgsl_unroll(source, &out, &error) != ORR_OK)
        fail_msg("%s", error.message);
    assert_string_equal(out.data, expected);
    orr_text_free(&out);
}

static void assert_refused(const char *source, orr_status status, const char *part) {
    orr_text out = {0};
    orr_error error = {0};
    assert_int_equal(orr_wgsl_unroll(source, &out, &error), status);
    assert_contains(error.message, part);
    orr_text_free(&out);
}

TEST(the_first_copy_keeps_its_lines_and_the_rest_share_one) {
    assert_unrolls_to("const N = 3u; fn f() {\n"
                      "  for (var i = 1u;\n"
                      "       i < N; i++) { // unroll: N is small\n"
                      "    a[i] >>= 1u; // halve\n"
                      "    b/* why */= -/**/-i;\n"
                      "  } // done\n"
                      "}\n",
                      "const N = 3u; fn f() {\n"
                      "  \n"
                      "{ const i = 1u; // unroll: N is small\n"
                      "    a[i] >>= 1u; // halve\n"
                      "    b/* why */= -/**/-i;\n"
                      "  } { const i = 2u; a[i] >>= 1u; b = - -i; } // done\n"
                      "}\n");
}

TEST(a_counter_keeps_its_type) {
    assert_unrolls_to("fn f() { for (var d = -1; d < 1; d++) { //unroll\r\n} }",
                      "fn f() { { const d = i32(-1); //unroll\r\n} { const d = i32(0); } }");
    assert_unrolls_to("fn f() { for (var d: u32 = 0; d < 1; d++) { // unroll\n} }",
                      "fn f() { { const d = 0u; // unroll\n} }");
}

TEST(no_trips_leave_only_line_breaks) {
    assert_unrolls_to("fn f() { for (var i = 5u; i < 2u; i++) { // unroll\n g();\n} h(); }",
                      "fn f() { \n\n h(); }");
}

TEST(inner_bounds_follow_outer_counters_and_local_constants) {
    assert_unrolls_to("const n = 9u; fn f() { for (var i = 0u; i < 3u; i++) { // unroll\n"
                      "const n = 2u * i;\n"
                      "for (var j = i; j < n; j++) { // unroll\n"
                      "g(j); } } }",
                      "const n = 9u; fn f() { { const i = 0u; // unroll\n"
                      "const n = 2u * i;\n"
                      "\n"
                      " } { const i = 1u; const n = 2u * i; { const j = 1u; g(j); } }"
                      " { const i = 2u; const n = 2u * i;"
                      " { const j = 2u; g(j); } { const j = 3u; g(j); } } }");
}

TEST(other_sources_are_copied_unchanged) {
    static const char *const sources[] = {
        "",
        "// unroll",
        "fn f() { // unroll\r\n  for (var i = 0u; i < 2u; i++) {}\r\n}  ",
        "fn f() { for (var i = 0u; i < 2u; i++) { // unrolled by the driver\n} }",
        "fn f() { for (var i = 0u; i < 2u; i++) {\n// unroll\n} }",
        "/* for (var i = 0u; i < 2u; i++) { // unroll\n} */",
    };
    for (size_t i = 0; i < ORR_COUNT(sources); i++)
        assert_unrolls_to(sources[i], sources[i]);
}

TEST(a_byte_order_mark_is_dropped) {
    assert_unrolls_to("\xef\xbb\xbf// plain", "// plain");
    assert_unrolls_to("\xef\xbb\xbf// unroll", "// unroll");
}

TEST(only_jumps_of_the_unrolled_loop_are_refused) {
    assert_unrolls_to("fn f() { for (var i = 0u; i < 1u; i++) { // unroll\n"
                      "while g() { continue; } loop { break; } for (;;) { break; }\n"
                      "switch i { default: { switch i { default: {} } break; } } return; } }",
                      "fn f() { { const i = 0u; // unroll\n"
                      "while g() { continue; } loop { break; } for (;;) { break; }\n"
                      "switch i { default: { switch i { default: {} } break; } } return; } }");
    assert_refused("fn f() {" TWICE "loop { break; }\n if g() { break; } } }", ORR_INVALID,
                   "line 3: an unrolled loop cannot `break`");
    assert_refused("fn f() {" TWICE "switch i { default: { continue; } } } }", ORR_INVALID,
                   "line 2: an unrolled loop cannot `continue`");
    assert_refused("fn f() {" TWICE TWICE "break; } } }", ORR_INVALID, "line 3");
}

TEST(a_marked_loop_must_have_the_one_form_and_constant_bounds) {
    static const char *const cases[][2] = {
        {"var i = 0u; i <= 2u; i++", "must have the form"},
        {"var i = 0u; i < 2u; i += 1u", "must have the form"},
        {"var i = 0u; n < 2u; i++", "must have the form"},
        {"var i = 0u; i < 2u; n++", "must have the form"},
        {"var i: u32; i < 2u; i++", "must have the form"},
        {";;", "must have the form"},
        {"var i = 0u; i < n; i++", "`n` must be a `const`"},
        {"var i = 0u; i < i; i++", "`i` must be a `const`"},
        {"var i = 0u; i < TUNED; i++", "`TUNED` must be a `const`"},
        {"var i = 0; i < 2u; i++", "both u32 or both i32"},
        {"var i = 0u; i < 2u && true; i++", "both u32 or both i32"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        orr_text source = {0};
        orr_text_printf(
            &source, "const n = 1u; override TUNED = 2u; fn f(n: u32) {\nfor (%s) { // unroll\n} }",
            cases[i][0]);
        assert_refused(source.data, ORR_INVALID, "line 2: ");
        assert_refused(source.data, ORR_INVALID, cases[i][1]);
        orr_text_free(&source);
    }
}

TEST(the_output_is_limited) {
    assert_refused("fn f() {\nfor (var i = 0u; i < 0xffffffffu; i++) { // unroll\n} }", ORR_LIMIT,
                   "line 2: unrolling makes more than the limit of 65536 copies");
    assert_refused("fn f() {\nfor (var i = 0u; i < 60000u; i++) { // unroll\n"
                   "some_rather_long_name[i] = another_rather_long_name[i] + yet_another[i]; } }",
                   ORR_LIMIT, "line 2: unrolling takes the source past the limit of 4 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_copy_keeps_its_lines_and_the_rest_share_one),
        cmocka_unit_test(a_counter_keeps_its_type),
        cmocka_unit_test(no_trips_leave_only_line_breaks),
        cmocka_unit_test(inner_bounds_follow_outer_counters_and_local_constants),
        cmocka_unit_test(other_sources_are_copied_unchanged),
        cmocka_unit_test(a_byte_order_mark_is_dropped),
        cmocka_unit_test(only_jumps_of_the_unrolled_loop_are_refused),
        cmocka_unit_test(a_marked_loop_must_have_the_one_form_and_constant_bounds),
        cmocka_unit_test(the_output_is_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
