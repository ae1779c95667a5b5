/* The core's objects, as its own files see them. */
#ifndef ORR_CORE_OBJECTS_H
#define ORR_CORE_OBJECTS_H

#include "base/list.h"
#include "base/text.h"
#include "core/core.h"
#include "core/wgsl/interface.h"
#include "gpu/gpu.h"

#include <orrery/read.h>

enum {
    /* Enough to spread a submission's cost, few enough for recording to overlap the GPU's work. */
    ORR_COMMANDS_A_SUBMISSION = 128,
    ORR_MAX_PARAMS_BYTES = 4096,
    ORR_PARAMS_RING_BYTES = 65536,
    ORR_GROUPS_A_KERNEL = 16,
};

struct orr_context {
    orr_gpu *gpu;
    orr_adapter adapter;
    orr_context_desc desc;
    orr_error error;
    orr_error lost; /* a submission failed, so nothing recorded since can be trusted */
    orr_link arrays, kernels, reads;
    orr_array *scratch[ORR_SCRATCH_SLOTS];
    orr_memory memory;
    uint64_t last_array_id;
    uint32_t commands; /* recorded since the last submission */
    /* Each dispatch's params get a place of their own, all uploaded in one write at submission. */
    orr_gpu_buffer *params_buffer;
    uint32_t params_used;
    uint8_t params[ORR_PARAMS_RING_BYTES];
};

struct orr_array {
    orr_link link;
    orr_context *ctx;
    orr_array_desc desc;
    orr_gpu_buffer *buffer;
    uint64_t count, bytes; /* bytes of the buffer, with padding */
    uint64_t id, version;
};

typedef struct orr_bound_group {
    orr_gpu_group *group; /* NULL: unused */
    orr_gpu_range ranges[ORR_GPU_MAX_BINDINGS];
} orr_bound_group;

struct orr_kernel {
    orr_link link; /* most recently created first */
    orr_context *ctx;
    char name[64];
    orr_text key; /* the entry point's name and the whole source */
    uint32_t users;
    orr_wgsl_interface wgsl;
    orr_gpu_pipeline *pipeline;
    orr_bound_group groups[ORR_GROUPS_A_KERNEL];
    uint32_t next_group;
};

/* Call after recording a command: submits when enough have gathered. */
orr_status orr_recorded(orr_context *ctx);

/* Checks that the view lies within its array, and gives its exact bytes. */
orr_status orr_view_range(orr_view view, orr_gpu_range *range);
/* The same, widened to whole words where the view ends with its array, and refused elsewhere. */
orr_status orr_view_words(orr_view view, orr_gpu_range *range);

/* Drops the bind groups that would keep a buffer alive. */
void orr_kernels_forget(orr_context *ctx, const orr_gpu_buffer *buffer);
void orr_kernel_free(orr_kernel *kernel);

#endif
