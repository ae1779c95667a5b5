/* What Orrery asks of WebGPU inside someone else's app. Only native/ answers it.
 *
 * Unlike the arguments of gpu.h, the caller's handles are not trusted. */
#ifndef ORR_GPU_INTEROP_H
#define ORR_GPU_INTEROP_H

#include "gpu/gpu.h"

#include <orrery/interop.h>

struct WGPUDeviceImpl *orr_gpu_device(const orr_gpu *gpu);
struct WGPUQueueImpl *orr_gpu_queue(const orr_gpu *gpu);
struct WGPUBufferImpl *orr_gpu_buffer_handle(const orr_gpu_buffer *buffer);
/* Gives and forgets the first error that no scope caught on a device that we opened. */
orr_status orr_gpu_take_uncaptured(orr_gpu *gpu, orr_error *error);

typedef enum orr_gpu_need { ORR_GPU_BIND, ORR_GPU_COPY_FROM, ORR_GPU_COPY_TO } orr_gpu_need;

/* Takes a reference to the caller's buffer, which orr_gpu_buffer_release drops. */
orr_status orr_gpu_buffer_adopt(orr_gpu *gpu, struct WGPUBufferImpl *handle,
                                orr_gpu_buffer **buffer, orr_error *error);
uint64_t orr_gpu_handle_bytes(struct WGPUBufferImpl *handle);
/* Refuses an adopted buffer that would spoil the encoder if it were used so now. */
orr_status orr_gpu_buffer_check(orr_gpu *gpu, orr_gpu_buffer *buffer, orr_gpu_need need,
                                orr_error *error);

/* Between these two, commands go into `encoder`. Ours must have been submitted. */
void orr_gpu_borrow_encoder(orr_gpu *gpu, struct WGPUCommandEncoderImpl *encoder);
void orr_gpu_return_encoder(orr_gpu *gpu);

typedef struct orr_gpu_staging {
    struct WGPUBufferImpl *handle; /* NULL: none */
    uint8_t *memory;
} orr_gpu_staging;

/* Records a copy to `target` from new, zeroed memory, which can be filled until it is sealed. It
 * must be sealed before the encoder is submitted, and then lives as long as the commands do. */
orr_status orr_gpu_stage(orr_gpu *gpu, const orr_gpu_range *target, orr_gpu_staging *staging,
                         orr_error *error);
/* Accepts none, and leaves none. */
void orr_gpu_seal(orr_gpu_staging *staging);

/* Refuses a region that cannot be copied so. Fills in its size, and gives the bytes of a texel. */
orr_status orr_gpu_texture_check(orr_gpu *gpu, orr_texture_region *region, orr_gpu_need need,
                                 uint32_t *texel_bytes, orr_error *error);
/* To or from the texture, as `need` says. Rows are `pitch` bytes apart, a multiple of 256. */
void orr_gpu_texture_copy(orr_gpu *gpu, const orr_texture_region *region, orr_gpu_need need,
                          const orr_gpu_range *texels, uint32_t pitch);

#endif
