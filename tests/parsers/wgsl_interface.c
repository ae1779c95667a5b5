/* What an entry point binds and reaches, and how faults in the text are reported. */
#include "base/size.h"
#include "parsers/wgsl_testing.h"

#define SLOT(n) "@group(0) @binding(" #n ") "

TEST(bindings_come_in_order_of_declaration) {
    orr_wgsl_interface found =
        read_entry("diagnostic(off, derivative_uniformity); const_assert SIDE > 1; const SIDE = 8;"
                   "@binding(SIDE - 1) @group(0) var<storage, read_write> out: array<u32>;"
                   "@group(0) @binding(2) var<uniform> scale: u32;"
                   "@group(0) @binding(0) var<storage, read> a: array<u32>;"
                   "@group(0) @binding(1) var<storage> b: array<u32>;"
                   "@workgroup_size(SIDE * 2, SIDE >> 1,) @compute\n"
                   "fn add(@builtin(global_invocation_id) id: vec3u) {"
                   "    let sum = b[id.x] + a[id.x]; out[id.x] = sum * scale; }",
                   NULL);
    static const orr_wgsl_binding expected[] = {
        {.name = "out", .slot = 7, .access = ORR_WGSL_WRITE},
        {.name = "scale", .slot = 2, .access = ORR_WGSL_UNIFORM},
        {.name = "a", .slot = 0, .access = ORR_WGSL_READ},
        {.name = "b", .slot = 1, .access = ORR_WGSL_READ}};
    assert_string_equal(found.entry, "add");
    assert_memory_equal(found.workgroup_size, ((uint32_t[]){16, 4, 1}),
                        sizeof found.workgroup_size);
    assert_int_equal(found.binding_count, ORR_COUNT(expected));
    for (size_t i = 0; i < ORR_COUNT(expected); i++) {
        assert_string_equal(found.bindings[i].name, expected[i].name);
        assert_int_equal(found.bindings[i].slot, expected[i].slot);
        assert_int_equal(found.bindings[i].access, expected[i].access);
    }
}

TEST(only_a_name_that_means_the_binding_reaches_it) {
    static const struct {
        const char *code;
        bool reaches;
    } cases[] = {
        {MAIN "{ first(); } fn first() { second(); } fn second() { x = 1u; }", true},
        {MAIN "{ } fn unused() { x = 1u; }", false},
        {MAIN "{ /* x /* x */ x */ } // x", false},
        {MAIN "{ let v = vec2u().x; }", false},
        {MAIN "{ var s: S; } struct S { x: u32 }", false},
        {MAIN "{ f(1u); } fn f(x: u32) { _ = x; }", false},
        {MAIN "{ g(); } fn f(x: u32) { } fn g() { _ = x; }", true},
        {MAIN "{ let x = 1u; _ = x; }", false},
        {MAIN "{ let x = x; }", true},
        {MAIN "{ _ = x; var x = 1u; }", true},
        {MAIN "{ { const x = 1u; } _ = x; }", true},
        {MAIN "{ var<function> x: u32; { let x = 2u; } x++; }", false},
        {MAIN "{ for (var x = 0; x < 2; x++) { _ = x; } }", false},
        {MAIN "{ for (var x = 0; x < 2; x++) { } _ = x; }", true},
        {MAIN "{ loop { let x = true; continuing { break if x; } } }", false},
        {MAIN "{ let f = 1u; _ = f; } fn f() { x = 1u; }", false},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        orr_text source = {0};
        orr_text_printf(&source, SLOT(0) "var<storage, read_write> x: u32; %s", cases[i].code);
        if (read_entry(source.data, NULL).binding_count != cases[i].reaches)
            fail_msg("wrong about %s", cases[i].code);
        orr_text_free(&source);
    }
}

TEST(entry_points_share_a_source_but_not_their_bindings) {
    const char *source = SLOT(0) "var<uniform> a: u32;" SLOT(
        0) "var<uniform> b: f32;"
           "@group(1) @binding(0) var picture: texture_2d<f32>;"
           "@compute @workgroup_size(1) fn count() { _ = a; }\n"
           "@compute @workgroup_size(2) fn scatter() { _ = b; }\n"
           "fn helper() {}";
    assert_string_equal(read_entry(source, "count").bindings[0].name, "a");
    assert_string_equal(read_entry(source, "scatter").bindings[0].name, "b");
    assert_entry_refused(source, NULL, ORR_INVALID, "`count` and `scatter`");
    assert_entry_refused(source, "scater", ORR_INVALID, "the nearest is `scatter`");
    assert_entry_refused(source, "helper", ORR_INVALID, "line 3: `helper` is not an entry point");
    assert_entry_refused("fn f() {}", "main", ORR_INVALID, "no entry point");
    assert_refused("", ORR_INVALID, "no entry point");
    assert_refused("@compute fn main() {}", ORR_INVALID, "@workgroup_size(64)");
    assert_refused("@compute @workgroup_size(0) fn main() {}", ORR_INVALID, "must be from 1");
}

TEST(subgroups_are_noticed_anywhere) {
    assert_true(read_entry(MAIN "{} fn unused() { _ = subgroupAdd(1u); }", NULL).uses_subgroups);
    assert_true(read_entry(MAIN "{ _ = quadSwapX(1u); }", NULL).uses_subgroups);
    assert_true(read_entry(MAIN "{} fn f(@builtin(subgroup_size) n: u32) {}", NULL).uses_subgroups);
    assert_false(read_entry(MAIN
                            "{ let subgroup_size = quadrant(); subgroupSum(); } // subgroupAdd(\n"
                            "fn quadrant() -> u32 { return 0u; } fn subgroupSum() {}",
                            NULL)
                     .uses_subgroups);
}

TEST(bindings_that_kernels_cannot_have) {
    static const struct {
        const char *second;
        orr_status status;
        const char *message;
    } cases[] = {
        {SLOT(1) "var b: texture_2d<f32>;", ORR_UNSUPPORTED, "line 2: kernels take no textures"},
        {SLOT(1) "var b: sampler;", ORR_UNSUPPORTED, "`sampler`"},
        {"@group(1) @binding(1) var<storage> b: u32;", ORR_UNSUPPORTED,
         "line 2: `b` is in group 1"},
        {SLOT(1) "var<uniform> b: u32;", ORR_UNSUPPORTED, "put `a` and `b` in one struct"},
        {"var<push_constant> b: u32;", ORR_UNSUPPORTED, "`var<push_constant>`"},
        {SLOT(0) "var<storage> b: u32;", ORR_INVALID, "line 2: `a` and `b` are both @binding(0)"},
        {"@binding(1) var<storage> b: u32;", ORR_INVALID, "needs both @group(0) and a @binding"},
        {SLOT(1) "var<storage, write> b: u32;", ORR_INVALID, "`read` or `read_write`"},
        {"var b: u32;", ORR_INVALID, "needs an address space"},
        {"var<workgroup> b: array<u32>;", ORR_INVALID, "needs a length"},
        {"const a = 1;", ORR_INVALID, "line 2: `a` is already declared on line 1"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        orr_text source = {0};
        orr_text_printf(&source, SLOT(0) "var<uniform> a: u32;\n%s\n" MAIN "{ _ = a; _ = b; }",
                        cases[i].second);
        assert_refused(source.data, cases[i].status, cases[i].message);
        orr_text_free(&source);
    }
    assert_refused("enable f16;" MAIN "{}", ORR_UNSUPPORTED, "line 1: `f16`");
    assert_refused(SLOT(0) "var<uniform> a: array<u32>;" MAIN "{ _ = a; }", ORR_INVALID,
                   "no length");
}

TEST(text_from_any_editor) {
    orr_wgsl_interface found =
        read_entry("\xef\xbb\xbf// caf\xc3\xa9 \xf0\x9f\x98\x80\r\n"
                   "const \xce\x94\xe2\x80\xa8= 4; // ends at a bare return\r"
                   "@compute\t@workgroup_size(\xce\x94)\r\nfn main() {} // no final newline",
                   NULL);
    assert_int_equal(found.workgroup_size[0], 4);
}

TEST(malformed_text_names_its_line) {
    static const char *const cases[][2] = {
        {"\n// caf\xe9\n", "line 2: the text is not UTF-8"},
        {"// \xc0\x80", "not UTF-8"},
        {"// \xed\xa0\x80", "not UTF-8"},
        {"// \xf4\x90\x80\x80", "not UTF-8"},
        {"// \xe2\x80", "not UTF-8"},
        {"\n\x1b", "line 2: control character 27"},
        {"\r\n/* /* */\r\n", "line 2: this /* comment is never closed"},
        {"/*\n\n*/ fn f() {\n", "line 3: this `{` is never closed"},
        {"fn f() {\n g(;\n}", "line 3: found `}` while the `(` of line 2 is still open"},
        {"\n}", "line 2: this `}` closes nothing"},
        {"const A = 1\nconst B = 2;", "line 1: expected `;` to end the declaration of `A`"},
        {"fn f() {\n let a = 1\n}", "line 2: expected `;`"},
        {"\nvoid main() {}", "line 2: expected a declaration"},
        {"let a = 1;", "use `const` here"},
        {"@compute", "but the source ends"},
        {"fn f();", "expected `{`"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++)
        assert_refused(cases[i][0], ORR_INVALID, cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bindings_come_in_order_of_declaration),
        cmocka_unit_test(only_a_name_that_means_the_binding_reaches_it),
        cmocka_unit_test(entry_points_share_a_source_but_not_their_bindings),
        cmocka_unit_test(subgroups_are_noticed_anywhere),
        cmocka_unit_test(bindings_that_kernels_cannot_have),
        cmocka_unit_test(text_from_any_editor),
        cmocka_unit_test(malformed_text_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
