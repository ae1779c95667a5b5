#include "ops/sort/job.h"

extern const char orr_wgsl_radix[], orr_wgsl_radix_count[], orr_wgsl_radix_offsets[],
    orr_wgsl_radix_scatter[];

enum { DIGITS = 256, MOST_STRIPES = 2048 };
enum { COUNT, OFFSETS, SCATTER, KERNELS };

/* As in radix.wgsl. */
typedef struct radix_params {
    uint32_t compared[2], pass_number, rows, row_length, stripes, tiles_a_stripe, tiles,
        makes_order;
    uint32_t first_key, first_sorted_key, first_value, first_sorted_value;
} radix_params;

typedef struct radix {
    orr_kernel *kernels[KERNELS];
    radix_params params;
    orr_view keys[2], values[2]; /* the caller's, and the copies */
    orr_view table, earlier, plans;
} radix;

/* Keys a thread takes of a tile. The baseline's workgroup memory holds 15. */
static uint32_t choose_items(const orr_sort_job *job) {
    return orr_context_adapter(job->ctx)->limits.workgroup_bytes < 32768 ? 15 : 16;
}

static orr_status compile(orr_sort_job *job, uint32_t items, radix *sort) {
    static const char *const sources[KERNELS] = {orr_wgsl_radix_count, orr_wgsl_radix_offsets,
                                                 orr_wgsl_radix_scatter};
    orr_define_number(&job->wgsl, "ITEMS", items);
    orr_define_number(&job->wgsl, "MOST_STRIPES", MOST_STRIPES);
    ORR_TRY(orr_text_check(&job->wgsl, orr_error_of(job->ctx)));
    for (size_t k = 0; k < KERNELS; k++)
        ORR_TRY(orr_kernel_create(
            job->ctx,
            &(orr_kernel_desc){.name = "radix",
                               .source = sources[k],
                               .includes = {job->wgsl.data, orr_wgsl_radix, orr_wgsl_rank,
                                            orr_wgsl_threads, k == SCATTER ? NULL : orr_wgsl_group},
                               .keep_loops = orr_keeps_loops(job->ctx, job->keys.count)},
            &sort->kernels[k]));
    return ORR_OK;
}

static orr_status reserve(const orr_sort_job *job, radix *sort) {
    orr_context *ctx = job->ctx;
    orr_type type = orr_type_of(job->keys);
    uint64_t count = job->keys.count, stripes = sort->params.stripes;
    sort->keys[0] = job->keys;
    sort->values[0] = job->values;
    ORR_TRY(orr_scratch(ctx, ORR_SCRATCH_SORT_KEYS, type, count, &sort->keys[1]));
    ORR_TRY(orr_scratch(ctx, ORR_SCRATCH_SORT_VALUES, ORR_U32, job->values.array ? count : 1,
                        &sort->values[1]));
    ORR_TRY(orr_scratch(ctx, ORR_SCRATCH_SORT_TABLE, ORR_U64, job->rows * stripes * DIGITS,
                        &sort->table));
    ORR_TRY(orr_scratch(ctx, ORR_SCRATCH_SORT_TILES, ORR_U32,
                        (uint64_t)job->rows * sort->params.tiles * DIGITS, &sort->earlier));
    ORR_TRY(
        orr_scratch(ctx, ORR_SCRATCH_SORT_PLAN, ORR_U64, job->rows * (stripes + 1), &sort->plans));
    return job->keep_keys ? orr_scratch(ctx, ORR_SCRATCH_SORT_COPY, type, count, &sort->keys[0])
                          : ORR_OK;
}

static orr_status record_pass(const orr_sort_job *job, radix *sort, uint32_t pass) {
    radix_params *params = &sort->params;
    params->pass_number = pass;
    params->makes_order = job->makes_order && pass == 0;
    uint32_t from = pass % 2, to = 1 - from;
    orr_view keys = pass == 0 ? job->from_keys : sort->keys[from];
    orr_view values = pass == 0 ? job->from_values : sort->values[from];
    uint64_t threads = (uint64_t)job->rows * ORR_GROUP_THREADS;
    orr_dispatch_desc call = {.bindings = {{"table", sort->table}, {"plans", sort->plans}},
                              .params = params,
                              .params_size = sizeof *params,
                              .as_bits = true};
    orr_dispatch_desc offsets = call;
    offsets.groups = orr_groups_for(sort->kernels[OFFSETS], threads * DIGITS);
    call.groups = orr_groups_for(sort->kernels[COUNT], threads * params->stripes);
    call.bindings[2] = orr_bind_view("keys", keys, &params->first_key);
    call.bindings[6] = (orr_binding){"earlier", sort->earlier};
    ORR_TRY(orr_dispatch(sort->kernels[COUNT], &call));
    ORR_TRY(orr_dispatch(sort->kernels[OFFSETS], &offsets));

    /* With no values, their bindings are never touched, and any arrays will do. */
    bool has_values = job->values.array != NULL;
    call.bindings[3] = orr_bind_view("sorted_keys", sort->keys[to], &params->first_sorted_key);
    call.bindings[4] = orr_bind_view("values", has_values ? values : keys, &params->first_value);
    call.bindings[5] = orr_bind_view("sorted_values", sort->values[has_values ? to : 1],
                                     &params->first_sorted_value);
    call.groups = orr_groups_for(sort->kernels[SCATTER], threads * params->tiles);
    return orr_dispatch(sort->kernels[SCATTER], &call);
}

orr_status orr_radix_sort(orr_sort_job *job) {
    uint32_t items = choose_items(job);
    uint64_t tiles = orr_ceil_div(job->row_length, items * ORR_GROUP_THREADS);
    uint64_t tiles_a_stripe = orr_ceil_div(tiles, orr_max(MOST_STRIPES / job->rows, 1));
    radix sort = {.params = {.compared = {job->compared[0], job->compared[1]},
                             .rows = job->rows,
                             .row_length = job->row_length,
                             .stripes = (uint32_t)orr_ceil_div(tiles, tiles_a_stripe),
                             .tiles_a_stripe = (uint32_t)tiles_a_stripe,
                             .tiles = (uint32_t)tiles}};
    orr_status status = compile(job, items, &sort);
    if (status == ORR_OK)
        status = reserve(job, &sort);
    uint32_t passes = 2 * (uint32_t)orr_ceil_div(job->key_bits, 16);
    for (uint32_t pass = 0; pass < passes && status == ORR_OK; pass++)
        status = record_pass(job, &sort, pass);
    for (size_t k = 0; k < KERNELS; k++)
        orr_kernel_destroy(sort.kernels[k]);
    return status;
}
