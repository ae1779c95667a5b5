/* context.h: a GPU, and the work recorded for it.
 *
 *   orr_context *ctx;
 *   orr_error error;
 *   if (orr_context_create(NULL, &ctx, &error) != ORR_OK) return puts(error.message);
 *   if (do_work(ctx) != ORR_OK) puts(orr_message(ctx));
 *   orr_context_destroy(ctx);
 *
 * Calls record work, which runs in the order recorded. It is submitted every hundred or so
 * dispatches, by orr_submit, and by any read. Nothing waits unless its name or comment says so.
 *
 * Contexts share nothing. Each, with all that was made from it, serves one thread at a time.
 * A device that is lost natively aborts the process inside wgpu-native: checkpoint long runs. */
#ifndef ORRERY_CONTEXT_H
#define ORRERY_CONTEXT_H

#include <orrery/status.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

ORR_BEGIN_DECLARATIONS

typedef struct orr_context orr_context;

typedef enum orr_adapter_kind {
    ORR_ADAPTER_DISCRETE,
    ORR_ADAPTER_INTEGRATED,
    ORR_ADAPTER_UNKNOWN,
    ORR_ADAPTER_CPU,
} orr_adapter_kind;

typedef struct orr_limits {
    uint64_t array_bytes;
    uint64_t binding_bytes;   /* of an array, seen by a kernel at once */
    uint32_t storage_buffers; /* bound to one kernel */
    uint32_t workgroup_bytes;
    uint32_t workgroup_threads;
    bool subgroups;
} orr_limits;

typedef struct orr_adapter {
    char name[128];
    char driver[128];
    char backend[16]; /* "Vulkan", "Metal", "D3D12" or "WebGPU" */
    orr_adapter_kind kind;
    orr_limits limits;
} orr_adapter;

/* Fills in up to `capacity` adapters, best first, and gives how many there are. */
orr_status orr_adapters(orr_adapter *adapters, size_t capacity, size_t *count, orr_error *error);

typedef enum orr_choice {
    ORR_CHOOSE_BEST, /* a real GPU if there is one, else the CPU */
    ORR_CHOOSE_CPU,
    ORR_CHOOSE_INDEX,
} orr_choice;

typedef struct orr_context_desc {
    orr_choice choose;
    uint32_t index; /* into the list of orr_adapters, for ORR_CHOOSE_INDEX */
    /* The caller's own WGPUDevice, in place of a choice. We hold a reference, leave its callbacks
     * alone, and use what it was created with. Its WGPUAdapter, if given, helps to pick kernels. */
    void *device, *device_adapter;
    bool baseline;       /* keep to WebGPU's default limits and features */
    uint64_t max_memory; /* bytes that all arrays together may take; 0: what the driver gives */
    /* Told the full text of each shader that compiles. */
    void (*on_shader)(void *user, const char *name, const char *source);
    void *user;
} orr_context_desc;

/* A NULL desc takes the defaults. */
orr_status orr_context_create(const orr_context_desc *desc, orr_context **ctx, orr_error *error);
/* Also destroys its remaining arrays, kernels and reads. Accepts NULL. */
void orr_context_destroy(orr_context *ctx);

/* Why the last call that failed on ctx, or on something made from it, did. */
const char *orr_message(const orr_context *ctx);

/* The limits are those in force, so WebGPU's defaults on the baseline. */
const orr_adapter *orr_context_adapter(const orr_context *ctx);

typedef struct orr_memory {
    uint64_t in_use, peak; /* bytes of arrays */
} orr_memory;

orr_memory orr_context_memory(const orr_context *ctx);

/* Frees the scratch memory that sorts, scans and the like keep between calls. */
void orr_context_trim(orr_context *ctx);

/* Hands what is recorded to the GPU. */
orr_status orr_submit(orr_context *ctx);

ORR_END_DECLARATIONS
#endif
