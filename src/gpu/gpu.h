/* The device interface: all that Orrery asks of WebGPU. native/ answers it through wgpu-native and
 * web/ through the browser.
 *
 * Arguments are trusted: src/core checks them first, since wgpu-native aborts on some mistakes.
 * Recording calls cannot fail; what goes wrong with them is reported by the next submit. */
#ifndef ORR_GPU_GPU_H
#define ORR_GPU_GPU_H

#include <orrery/context.h>

typedef struct orr_gpu orr_gpu;
typedef struct orr_gpu_buffer orr_gpu_buffer;
typedef struct orr_gpu_pipeline orr_gpu_pipeline;
typedef struct orr_gpu_group orr_gpu_group;

/* WebGPU's defaults, which every device has. */
#define ORR_GPU_BASELINE ((orr_limits){256u << 20, 128u << 20, 8, 16384, 256, false})
enum { ORR_GPU_OFFSET_ALIGNMENT = 256, ORR_GPU_MAX_GROUPS = 65535, ORR_GPU_MAX_BINDINGS = 16 };

/* As orr_adapters. */
orr_status orr_gpu_list(orr_adapter *adapters, size_t capacity, size_t *count, orr_error *error);
/* Describes what it opened in `adapter`, with the device's own limits. */
orr_status orr_gpu_open(const orr_context_desc *desc, orr_gpu **gpu, orr_adapter *adapter,
                        orr_error *error);
/* Everything made from it is released first. Work not yet submitted is dropped. */
void orr_gpu_close(orr_gpu *gpu);

typedef enum orr_gpu_use {
    ORR_GPU_STORAGE,  /* also copied from and to, and read by draws and indirect dispatches */
    ORR_GPU_UNIFORM,  /* also written */
    ORR_GPU_READBACK, /* copied to, then mapped */
} orr_gpu_use;

/* Sizes and offsets are multiples of 4. Releasing never disturbs work already recorded. */
orr_status orr_gpu_buffer_create(orr_gpu *gpu, orr_gpu_use use, uint64_t bytes,
                                 orr_gpu_buffer **buffer, orr_error *error);
void orr_gpu_buffer_release(orr_gpu *gpu, orr_gpu_buffer *buffer);
/* Takes effect after what was submitted, and before what is only recorded. */
orr_status orr_gpu_write(orr_gpu *gpu, orr_gpu_buffer *buffer, uint64_t offset, const void *data,
                         size_t bytes, orr_error *error);

/* A uniform is bound with a dynamic offset. */
typedef enum orr_gpu_access { ORR_GPU_PARAMS, ORR_GPU_READ, ORR_GPU_WRITE } orr_gpu_access;

typedef struct orr_gpu_slot {
    uint32_t binding;
    orr_gpu_access access;
} orr_gpu_slot;

typedef struct orr_gpu_pipeline_desc {
    const char *source, *entry;
    bool uses_subgroups;
    uint32_t slot_count;
    orr_gpu_slot slots[ORR_GPU_MAX_BINDINGS];
} orr_gpu_pipeline_desc;

orr_status orr_gpu_pipeline_create(orr_gpu *gpu, const orr_gpu_pipeline_desc *desc,
                                   orr_gpu_pipeline **pipeline, orr_error *error);
void orr_gpu_pipeline_release(orr_gpu *gpu, orr_gpu_pipeline *pipeline);

typedef struct orr_gpu_range {
    orr_gpu_buffer *buffer;
    uint64_t offset, bytes;
} orr_gpu_range;

/* One range for each of the pipeline's slots, in their order. */
orr_status orr_gpu_group_create(orr_gpu *gpu, orr_gpu_pipeline *pipeline,
                                const orr_gpu_range *ranges, orr_gpu_group **group,
                                orr_error *error);
void orr_gpu_group_release(orr_gpu *gpu, orr_gpu_group *group);

/* `params_offset` counts only if the pipeline has a uniform. */
void orr_gpu_dispatch(orr_gpu *gpu, orr_gpu_pipeline *pipeline, orr_gpu_group *group,
                      uint32_t params_offset, uint32_t x, uint32_t y, uint32_t z);
/* `groups` holds three u32, which are trusted to be within the limit. */
void orr_gpu_dispatch_indirect(orr_gpu *gpu, orr_gpu_pipeline *pipeline, orr_gpu_group *group,
                               uint32_t params_offset, const orr_gpu_range *groups);
void orr_gpu_copy(orr_gpu *gpu, orr_gpu_buffer *target, uint64_t target_offset,
                  const orr_gpu_range *source);
void orr_gpu_clear(orr_gpu *gpu, const orr_gpu_range *target);
orr_status orr_gpu_submit(orr_gpu *gpu, orr_error *error);

/* Maps a whole readback buffer, once, after the submitted work that fills it. */
orr_status orr_gpu_map(orr_gpu *gpu, orr_gpu_buffer *buffer, orr_error *error);
orr_status orr_gpu_map_poll(orr_gpu *gpu, orr_gpu_buffer *buffer, bool *mapped, orr_error *error);
orr_status orr_gpu_map_wait(orr_gpu *gpu, orr_gpu_buffer *buffer, orr_error *error);
/* From a mapped buffer, at any offset and size. */
void orr_gpu_map_copy(orr_gpu *gpu, orr_gpu_buffer *buffer, size_t offset, void *data,
                      size_t bytes);

#endif
