/* What the files of the wgpu-native back end share. */
#ifndef ORR_GPU_NATIVE_NATIVE_H
#define ORR_GPU_NATIVE_NATIVE_H

#include "base/error.h"
#include "gpu/gpu.h"
#include "gpu/interop.h"

#include <wgpu.h>

struct orr_gpu {
    WGPUInstance instance; /* NULL on the caller's device */
    WGPUAdapter adapter;   /* likewise */
    WGPUDevice device;
    WGPUQueue queue;
    WGPUCommandEncoder encoder;  /* ours or the caller's; NULL while nothing is recorded */
    WGPUComputePassEncoder pass; /* kept open from one dispatch to the next */
    WGPUComputePipeline pipeline_in_pass;
    WGPUSubmissionIndex last_submission;
    orr_error uncaptured; /* from the caller's own calls on our device */
};

typedef enum orr_map_state { ORR_UNMAPPED, ORR_MAPPING, ORR_MAPPED, ORR_MAP_FAILED } orr_map_state;

struct orr_gpu_buffer {
    WGPUBuffer handle;
    orr_map_state state; /* wgpuBufferGetMapState aborts */
    WGPUSubmissionIndex filled_by;
    bool abandoned; /* released while mapping: the callback frees it */
};

struct orr_gpu_pipeline {
    WGPUComputePipeline handle;
    WGPUBindGroupLayout layout;
    uint32_t slot_count, bindings[ORR_GPU_MAX_BINDINGS];
    bool has_params;
};

/* Errors between these two come back as a value, and never reach the device's own callback. */
void orr_gpu_scope_begin(orr_gpu *gpu);
orr_status orr_gpu_scope_end(orr_gpu *gpu, orr_error *error);

/* Keeps the first error that wgpu reports in `error`. */
void orr_gpu_note_error(orr_error *error, WGPUErrorType type, WGPUStringView message);

/* Ends our compute pass, and gives the encoder that takes the next command. */
WGPUCommandEncoder orr_gpu_between_passes(orr_gpu *gpu);
void orr_gpu_drop_commands(orr_gpu *gpu);

#endif
