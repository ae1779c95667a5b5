#include "ops/sort/job.h"

extern const char orr_wgsl_bitonic[];

enum { BUSY_ENTRIES = 2 * ORR_GROUP_THREADS }; /* a pair for each thread */

typedef struct bitonic_params {
    uint32_t compared[2], rows, row_length, span_bits, rows_a_group, moves_keys, makes_order,
        first_key, first_value;
} bitonic_params;

static uint32_t span_bits(const orr_sort_job *job) {
    return orr_bit_length(job->row_length - 1);
}

static uint32_t entry_words(const orr_sort_job *job) {
    return (uint32_t)orr_ceil_div(job->key_bits + span_bits(job), 32);
}

/* The most entries, in a power of two, that the baseline's workgroup memory holds. */
static uint32_t capacity(const orr_sort_job *job) {
    return 8192u >> entry_words(job);
}

bool orr_bitonic_fits(const orr_sort_job *job) {
    return job->row_length <= capacity(job);
}

orr_status orr_bitonic_sort(orr_sort_job *job) {
    uint32_t span = 1u << span_bits(job);
    /* Short rows get a smaller array, so that more workgroups run at once. */
    uint32_t entries = span <= BUSY_ENTRIES ? BUSY_ENTRIES : capacity(job);
    orr_define_number(&job->wgsl, "ENTRY_WORDS", entry_words(job));
    orr_define_number(&job->wgsl, "CAPACITY", entries);
    ORR_TRY(orr_text_check(&job->wgsl, orr_error_of(job->ctx)));
    if (job->from_keys.array != job->keys.array)
        ORR_TRY(orr_copy(job->keys, job->from_keys));
    if (job->from_values.array != job->values.array)
        ORR_TRY(orr_copy(job->values, job->from_values));
    orr_view values = job->values;
    if (!values.array)
        ORR_TRY(orr_scratch(job->ctx, ORR_SCRATCH_SORT_VALUES, ORR_U32, 1, &values));

    bitonic_params params = {.compared = {job->compared[0], job->compared[1]},
                             .rows = job->rows,
                             .row_length = job->row_length,
                             .span_bits = span_bits(job),
                             .rows_a_group = (uint32_t)orr_max(BUSY_ENTRIES / span, 1),
                             .moves_keys = !job->keep_keys,
                             .makes_order = job->makes_order};
    return orr_launch(
        job->ctx,
        &(orr_kernel_desc){.name = "bitonic",
                           .source = orr_wgsl_bitonic,
                           .includes = {job->wgsl.data, orr_wgsl_rank, orr_wgsl_threads}},
        orr_ceil_div(job->rows, params.rows_a_group) * ORR_GROUP_THREADS,
        &(orr_dispatch_desc){.bindings = {orr_bind_view("keys", job->keys, &params.first_key),
                                          orr_bind_view("values", values, &params.first_value)},
                             .params = &params,
                             .params_size = sizeof params});
}
