#include "ops/calc/plan.h"

extern const char orr_wgsl_calc[];

/* A thread must have 16 bytes in flight to keep a fast GPU's memory busy. */
#define ELEMENTS_A_THREAD 4

#define QUOTED(text) #text
#define DEFINITION(name, value) "const " name " = " QUOTED(value) "u;\n"

static orr_status run(orr_context *ctx, const orr_program *program) {
    orr_kernel_desc kernel = {.name = "calc",
                              .source = orr_wgsl_calc,
                              .includes = {DEFINITION("ELEMENTS", ELEMENTS_A_THREAD),
                                           orr_program_wgsl(program), orr_wgsl_threads},
                              .keep_loops = orr_keeps_loops(ctx, program->count)};
    orr_operands operands;
    orr_dispatch_desc call = {.params = &operands, .params_size = sizeof operands};
    for (uint64_t done = 0, count; done < program->count; done += count) {
        count = orr_program_reach(program, done);
        ORR_TRY(orr_program_bind(program, done, count, &operands, &call));
        ORR_TRY(orr_launch(ctx, &kernel, orr_ceil_div(count, ELEMENTS_A_THREAD), &call));
    }
    return ORR_OK;
}

orr_status orr_calc(orr_context *ctx, const orr_calc_desc *desc) {
    if (!ctx || !desc)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_calc was given a NULL");
    orr_program *program;
    ORR_TRY(orr_program_create_for(ctx, desc, &program));
    orr_status status = run(ctx, program);
    orr_program_destroy(program);
    return status;
}

orr_status orr_calc_describe(orr_context *ctx, const orr_expression *expression,
                             orr_array_desc *result) {
    if (!ctx || !expression || !result)
        return ORR_FAIL(orr_error_of(ctx), ORR_INVALID, "orr_calc_describe was given a NULL");
    return orr_program_describe(ctx, expression, result);
}
