/* The device interface in a browser: passes each call to the page, which opened the one device
 * before the module started. */
#include "gpu/web/imports.h"

#include "base/error.h"
#include "base/size.h"

static orr_adapter describe(void) {
    uint64_t array_bytes = (uint64_t)page_limit("maxBufferSize");
    uint64_t binding_bytes = (uint64_t)page_limit("maxStorageBufferBindingSize");
    orr_adapter adapter = {
        .backend = "WebGPU",
        .kind = page_adapter_is_cpu() ? ORR_ADAPTER_CPU : ORR_ADAPTER_UNKNOWN,
        .limits.array_bytes = array_bytes,
        .limits.binding_bytes = orr_min(binding_bytes, array_bytes) / ORR_GPU_OFFSET_ALIGNMENT *
                                ORR_GPU_OFFSET_ALIGNMENT,
        .limits.storage_buffers = (uint32_t)page_limit("maxStorageBuffersPerShaderStage"),
        .limits.workgroup_bytes = (uint32_t)page_limit("maxComputeWorkgroupStorageSize"),
        .limits.workgroup_threads = (uint32_t)page_limit("maxComputeInvocationsPerWorkgroup"),
        .limits.subgroups = page_has_feature("subgroups"),
    };
    page_adapter_name(adapter.name, sizeof adapter.name);
    page_adapter_driver(adapter.driver, sizeof adapter.driver);
    return adapter;
}

orr_status orr_gpu_list(orr_adapter *adapters, size_t capacity, size_t *count, orr_error *error) {
    (void)error;
    if (capacity > 0)
        adapters[0] = describe();
    *count = 1;
    return ORR_OK;
}

orr_status orr_gpu_open(const orr_context_desc *desc, orr_gpu **gpu, orr_adapter *adapter,
                        orr_error *error) {
    *adapter = describe();
    if (desc->device)
        return ORR_FAIL(error, ORR_UNSUPPORTED,
                        "in a browser the device is given to the module, not to a context");
    if (desc->choose == ORR_CHOOSE_INDEX && desc->index > 0)
        return ORR_FAIL(error, ORR_INVALID, "there is no adapter %u; the last is 0", desc->index);
    if (desc->choose == ORR_CHOOSE_CPU && adapter->kind != ORR_ADAPTER_CPU)
        return ORR_FAIL(error, ORR_GPU, "the page opened %s, which is no CPU adapter",
                        adapter->name);
    return page_open(gpu, error);
}

void orr_gpu_close(orr_gpu *gpu) {
    page_close(gpu);
}

orr_status orr_gpu_buffer_create(orr_gpu *gpu, orr_gpu_use use, uint64_t bytes,
                                 orr_gpu_buffer **buffer, orr_error *error) {
    return page_buffer_create(gpu, use, (double)bytes, buffer, error);
}

void orr_gpu_buffer_release(orr_gpu *gpu, orr_gpu_buffer *buffer) {
    page_buffer_release(gpu, buffer);
}

orr_status orr_gpu_write(orr_gpu *gpu, orr_gpu_buffer *buffer, uint64_t offset, const void *data,
                         size_t bytes, orr_error *error) {
    (void)gpu;
    return page_write(buffer, (double)offset, data, bytes, error);
}

orr_status orr_gpu_pipeline_create(orr_gpu *gpu, const orr_gpu_pipeline_desc *desc,
                                   orr_gpu_pipeline **pipeline, orr_error *error) {
    return page_pipeline_create(gpu, desc, pipeline, error);
}

void orr_gpu_pipeline_release(orr_gpu *gpu, orr_gpu_pipeline *pipeline) {
    (void)gpu;
    page_pipeline_release(pipeline);
}

orr_status orr_gpu_group_create(orr_gpu *gpu, orr_gpu_pipeline *pipeline,
                                const orr_gpu_range *ranges, orr_gpu_group **group,
                                orr_error *error) {
    ORR_TRY(page_pipeline_wait(pipeline, error));
    return page_group_create(gpu, pipeline, ranges, group, error);
}

void orr_gpu_group_release(orr_gpu *gpu, orr_gpu_group *group) {
    (void)gpu;
    page_group_release(group);
}

void orr_gpu_dispatch(orr_gpu *gpu, orr_gpu_pipeline *pipeline, orr_gpu_group *group,
                      uint32_t params_offset, uint32_t x, uint32_t y, uint32_t z) {
    page_dispatch(gpu, pipeline, group, params_offset, x, y, z);
}

void orr_gpu_dispatch_indirect(orr_gpu *gpu, orr_gpu_pipeline *pipeline, orr_gpu_group *group,
                               uint32_t params_offset, const orr_gpu_range *groups) {
    page_dispatch_indirect(gpu, pipeline, group, params_offset, groups);
}

void orr_gpu_copy(orr_gpu *gpu, orr_gpu_buffer *target, uint64_t target_offset,
                  const orr_gpu_range *source) {
    page_copy(gpu, target, (double)target_offset, source);
}

void orr_gpu_clear(orr_gpu *gpu, const orr_gpu_range *target) {
    page_clear(gpu, target);
}

orr_status orr_gpu_submit(orr_gpu *gpu, orr_error *error) {
    return page_submit(gpu, error);
}

orr_status orr_gpu_map(orr_gpu *gpu, orr_gpu_buffer *buffer, orr_error *error) {
    (void)gpu;
    return page_map(buffer, error);
}

orr_status orr_gpu_map_poll(orr_gpu *gpu, orr_gpu_buffer *buffer, bool *mapped, orr_error *error) {
    (void)gpu;
    *mapped = false;
    return page_map_poll(buffer, mapped, error);
}

orr_status orr_gpu_map_wait(orr_gpu *gpu, orr_gpu_buffer *buffer, orr_error *error) {
    bool mapped;
    page_map_wait(buffer);
    ORR_TRY(orr_gpu_map_poll(gpu, buffer, &mapped, error));
    return mapped ? ORR_OK
                  : ORR_FAIL(error, ORR_UNSUPPORTED,
                             "a page cannot wait for the GPU: poll, and return to the browser");
}

void orr_gpu_map_copy(orr_gpu *gpu, orr_gpu_buffer *buffer, size_t offset, void *data,
                      size_t bytes) {
    (void)gpu;
    page_map_copy(buffer, offset, data, bytes);
}
