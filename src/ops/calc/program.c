#include "ops/calc/program.h"

#include "ops/shared.h"

#include <stdlib.h>

struct orr_program {
    orr_context *ctx;
    orr_view input, output;
    orr_text wgsl;
};

orr_status orr_program_create(orr_context *ctx, const orr_program_desc *desc,
                              orr_program **program) {
    if (desc->expression && desc->expression->text)
        return ORR_FAIL(orr_error_of(ctx), ORR_UNSUPPORTED, "only a view can be given");
    ORR_TRY(orr_check_view(ctx, "the input", desc->input, orr_type_of(desc->input)));
    orr_program *made = *program = calloc(1, sizeof *made);
    *made = (orr_program){.ctx = ctx, .input = desc->input, .output = desc->output};
    bool same = desc->input.array == desc->output.array;
    const char *from = same ? "calc_output" : "calc_input";
    orr_text_printf(
        &made->wgsl,
        "struct Operands { first: vec4u, rest: array<vec4u, 47> }\n"
        "@group(0) @binding(1) var<storage, read> calc_input: array<%s>;\n"
        "@group(0) @binding(2) var<storage, read_write> calc_output: array<%s>;\n"
        "fn bits_at(i: u32) -> vec2u { return vec2u(%s[params.operands.first.x + i]%s); }\n"
        "fn put_bits(i: u32, bits: vec2u) { calc_output[params.operands.first.y + i] = bits%s; }\n",
        orr_words_of(desc->input) == 2 ? "vec2u" : "u32",
        orr_words_of(desc->output) == 2 ? "vec2u" : "u32", from,
        orr_words_of(desc->input) == 2 ? "" : ", 0u", orr_words_of(desc->output) == 2 ? "" : ".x");
    return ORR_OK;
}

void orr_program_destroy(orr_program *program) {
    if (program)
        orr_text_free(&program->wgsl);
    free(program);
}

const char *orr_program_wgsl(const orr_program *program) {
    return program->wgsl.data;
}

orr_type orr_program_type(const orr_program *program) {
    return orr_type_of(program->input);
}

uint64_t orr_program_count(const orr_program *program) {
    return program->input.count;
}

uint64_t orr_program_slab(const orr_program *program) {
    return (orr_context_adapter(program->ctx)->limits.binding_bytes - 256) / 4 /
           orr_words_of(program->input);
}

bool orr_program_uses(const orr_program *program, const orr_array *array) {
    return array == program->input.array || array == program->output.array;
}

orr_status orr_program_bind(const orr_program *program, uint64_t first, uint64_t count,
                            orr_operands *operands, orr_dispatch_desc *call) {
    orr_binding *bindings = call->bindings + ORR_MAX_BINDINGS - ORR_PROGRAM_BINDINGS;
    orr_view input = {program->input.array, program->input.first + first, count};
    orr_view output = {program->output.array, program->output.first + first, count};
    bindings[0] = orr_bind_view(input.array == output.array ? NULL : "calc_input", input,
                                &operands->words[0]);
    bindings[1] = orr_bind_view(output.array ? "calc_output" : NULL, output, &operands->words[1]);
    call->allow_unused = call->as_bits = true;
    return ORR_OK;
}
