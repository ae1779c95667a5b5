/* Your own WGSL on an array: multiplies a million numbers on the GPU. Link orrery::compute. */
#include <orrery/kernel.h>
#include <orrery/read.h>

#include <stdio.h>

enum { COUNT = 1000000 };

static const char source[] =
    "struct Params { count: u32, factor: f32 }\n"
    "@group(0) @binding(0) var<uniform> params: Params;\n"
    "@group(0) @binding(1) var<storage, read_write> values: array<f32>;\n"
    "\n"
    "@compute @workgroup_size(256)\n"
    "fn scale(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {\n"
    "    let i = id.y * groups.x * 256u + id.x;\n"
    "    if i < params.count {\n"
    "        values[i] *= params.factor;\n"
    "    }\n"
    "}\n";

typedef struct scale_params {
    uint32_t count;
    float factor;
} scale_params;

/* With these, a struct that differs from the WGSL one is refused instead of misread. */
static const orr_field fields[] = {ORR_FIELD(scale_params, count), ORR_FIELD(scale_params, factor)};

static bool scale(orr_context *ctx, float *values, scale_params params) {
    orr_kernel_desc desc = {.source = source, .fields = fields, .field_count = 2};
    size_t bytes = params.count * sizeof *values;
    orr_kernel *kernel;
    orr_array *array;
    if (orr_kernel_create(ctx, &desc, &kernel) != ORR_OK ||
        orr_vector_create(ctx, ORR_F32, params.count, &array) != ORR_OK)
        return false;
    orr_dispatch_desc call = {.bindings = {{"values", orr_whole(array)}},
                              .params = &params,
                              .params_size = sizeof params,
                              .groups = orr_groups_for(kernel, params.count)};
    return orr_write(orr_whole(array), values, bytes) == ORR_OK &&
           orr_dispatch(kernel, &call) == ORR_OK &&
           orr_read_now(orr_whole(array), values, bytes) == ORR_OK;
}

int main(void) {
    static float values[COUNT];
    for (int i = 0; i < COUNT; i++)
        values[i] = (float)i;

    orr_context *ctx;
    orr_error error;
    if (orr_context_create(NULL, &ctx, &error) != ORR_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    bool done = scale(ctx, values, (scale_params){COUNT, 2.5f});
    if (done)
        printf("%.1f, %.1f, ... %.1f\n", values[0], values[1], values[COUNT - 1]);
    else
        fprintf(stderr, "%s\n", orr_message(ctx));
    orr_context_destroy(ctx); /* and with it the kernel and the array */
    return !done;
}
