/* What imports.ts supplies. The opaque pointers hold its integer handles, and sizes cross as
 * doubles, which JavaScript takes without allocating and which are exact to 2^53. */
#ifndef ORR_GPU_WEB_IMPORTS_H
#define ORR_GPU_WEB_IMPORTS_H

#include "base/web/boundary.h"
#include "gpu/gpu.h"

#define FROM_PAGE(name) ORR_IMPORT(gpu, name)

FROM_PAGE(adapterName) void page_adapter_name(char *name, size_t capacity);
FROM_PAGE(adapterDriver) void page_adapter_driver(char *driver, size_t capacity);
FROM_PAGE(adapterIsCpu) bool page_adapter_is_cpu(void);
/* Both go by WebGPU's own names. */
FROM_PAGE(limit) double page_limit(const char *name);
FROM_PAGE(hasFeature) bool page_has_feature(const char *name);

FROM_PAGE(open) orr_status page_open(orr_gpu **gpu, orr_error *error);
FROM_PAGE(close) void page_close(orr_gpu *gpu);

FROM_PAGE(createBuffer)
orr_status page_buffer_create(orr_gpu *gpu, orr_gpu_use use, double bytes, orr_gpu_buffer **buffer,
                              orr_error *error);
FROM_PAGE(releaseBuffer) void page_buffer_release(orr_gpu *gpu, orr_gpu_buffer *buffer);
FROM_PAGE(write)
orr_status page_write(orr_gpu_buffer *buffer, double offset, const void *data, size_t bytes,
                      orr_error *error);

FROM_PAGE(createPipeline)
orr_status page_pipeline_create(orr_gpu *gpu, const orr_gpu_pipeline_desc *desc,
                                orr_gpu_pipeline **pipeline, orr_error *error);
FROM_PAGE(waitForPipeline)
orr_status page_pipeline_wait(orr_gpu_pipeline *pipeline, orr_error *error);
FROM_PAGE(releasePipeline) void page_pipeline_release(orr_gpu_pipeline *pipeline);
FROM_PAGE(createGroup)
orr_status page_group_create(orr_gpu *gpu, orr_gpu_pipeline *pipeline, const orr_gpu_range *ranges,
                             orr_gpu_group **group, orr_error *error);
FROM_PAGE(releaseGroup) void page_group_release(orr_gpu_group *group);

FROM_PAGE(dispatch)
void page_dispatch(orr_gpu *gpu, orr_gpu_pipeline *pipeline, orr_gpu_group *group,
                   uint32_t params_offset, uint32_t x, uint32_t y, uint32_t z);
FROM_PAGE(dispatchIndirect)
void page_dispatch_indirect(orr_gpu *gpu, orr_gpu_pipeline *pipeline, orr_gpu_group *group,
                            uint32_t params_offset, const orr_gpu_range *groups);
FROM_PAGE(copy)
void page_copy(orr_gpu *gpu, orr_gpu_buffer *target, double target_offset,
               const orr_gpu_range *source);
FROM_PAGE(clear) void page_clear(orr_gpu *gpu, const orr_gpu_range *target);
FROM_PAGE(submit) orr_status page_submit(orr_gpu *gpu, orr_error *error);

FROM_PAGE(map) orr_status page_map(orr_gpu_buffer *buffer, orr_error *error);
FROM_PAGE(pollMap) orr_status page_map_poll(orr_gpu_buffer *buffer, bool *mapped, orr_error *error);
/* Returns at once in a module that cannot wait. */
FROM_PAGE(waitForMap) void page_map_wait(orr_gpu_buffer *buffer);
FROM_PAGE(copyMapped)
void page_map_copy(orr_gpu_buffer *buffer, size_t offset, void *data, size_t bytes);

/* Both submit. All that was recorded before must have been submitted. */
FROM_PAGE(show)
orr_status page_show(orr_gpu *gpu, uint32_t screen, const orr_gpu_range *pixels, uint32_t width,
                     uint32_t height, orr_error *error);
FROM_PAGE(capture)
orr_status page_capture(orr_gpu *gpu, uint32_t source, const orr_gpu_range *pixels, uint32_t width,
                        uint32_t height, orr_error *error);

_Static_assert(offsetof(orr_gpu_pipeline_desc, uses_subgroups) == 8 &&
                   offsetof(orr_gpu_pipeline_desc, slots) == 16,
               "imports.ts reads an orr_gpu_pipeline_desc");
_Static_assert(sizeof(orr_gpu_slot) == 8 && offsetof(orr_gpu_slot, access) == 4,
               "imports.ts reads an orr_gpu_slot");
_Static_assert(sizeof(orr_gpu_range) == 24 && offsetof(orr_gpu_range, offset) == 8 &&
                   offsetof(orr_gpu_range, bytes) == 16,
               "imports.ts reads an orr_gpu_range");

#endif
