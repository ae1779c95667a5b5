/* Finds adapters, and opens a device or adopts the caller's. */
#include "gpu/native/native.h"

#include "base/size.h"

#include <stdio.h>
#include <stdlib.h>
#ifdef __linux__
#include <dlfcn.h>
#endif

/* OpenGL is left out: wgpu would fall back on it silently, and it has no subgroups. */
#define BACKENDS WGPUInstanceBackend_Primary
#define SUBGROUPS ((WGPUFeatureName)WGPUNativeFeature_Subgroup)

typedef struct candidate {
    WGPUAdapter handle;
    orr_adapter adapter;
} candidate;

typedef struct candidates {
    WGPUInstance instance;
    candidate *list; /* best first */
    size_t count;
} candidates;

static orr_limits our_limits(const WGPULimits *limits, bool subgroups) {
    return (orr_limits){
        .array_bytes = limits->maxBufferSize,
        .binding_bytes = orr_min(limits->maxStorageBufferBindingSize, limits->maxBufferSize) /
                         ORR_GPU_OFFSET_ALIGNMENT * ORR_GPU_OFFSET_ALIGNMENT,
        .storage_buffers = limits->maxStorageBuffersPerShaderStage,
        .workgroup_bytes = limits->maxComputeWorkgroupStorageSize,
        .workgroup_threads = limits->maxComputeInvocationsPerWorkgroup,
        .subgroups = subgroups,
    };
}

static void copy_string(char *target, size_t capacity, WGPUStringView text) {
    snprintf(target, capacity, "%.*s", (int)text.length, text.data ? text.data : "");
}

static orr_adapter describe(WGPUAdapter handle) {
    WGPUAdapterInfo info = {.adapterType = WGPUAdapterType_Unknown};
    WGPULimits limits = {0};
    wgpuAdapterGetInfo(handle, &info);
    wgpuAdapterGetLimits(handle, &limits);
    orr_adapter adapter = {.limits = our_limits(&limits, wgpuAdapterHasFeature(handle, SUBGROUPS))};
    copy_string(adapter.name, sizeof adapter.name, info.device);
    copy_string(adapter.driver, sizeof adapter.driver, info.description);
    snprintf(adapter.backend, sizeof adapter.backend, "%s",
             info.backendType == WGPUBackendType_Vulkan  ? "Vulkan"
             : info.backendType == WGPUBackendType_Metal ? "Metal"
             : info.backendType == WGPUBackendType_D3D12 ? "D3D12"
                                                         : "WebGPU");
    adapter.kind = info.adapterType == WGPUAdapterType_DiscreteGPU     ? ORR_ADAPTER_DISCRETE
                   : info.adapterType == WGPUAdapterType_IntegratedGPU ? ORR_ADAPTER_INTEGRATED
                   : info.adapterType == WGPUAdapterType_CPU           ? ORR_ADAPTER_CPU
                                                                       : ORR_ADAPTER_UNKNOWN;
    wgpuAdapterInfoFreeMembers(info);
    return adapter;
}

static void free_candidates(candidates *found) {
    for (size_t i = 0; i < found->count; i++)
        wgpuAdapterRelease(found->list[i].handle);
    free(found->list);
    if (found->instance)
        wgpuInstanceRelease(found->instance);
}

/* An installation brings these under other names, so that the system's come first. wgpu and the
 * driver ask for the soname, and get whichever is loaded. NVIDIA's driver fails without EGL. */
static void load_vulkan(void) {
#ifdef __linux__
    static const struct {
        const char *usual, *fallback;
        int scope;
    } libraries[] = {{"libGLdispatch.so.0", "libGLdispatch-fallback.so.0", RTLD_GLOBAL},
                     {"libEGL.so.1", "libEGL-fallback.so.1", RTLD_GLOBAL},
                     {"libvulkan.so.1", "libvulkan-fallback.so.1", RTLD_LOCAL}};
    for (size_t i = 0; i < ORR_COUNT(libraries); i++)
        if (!dlopen(libraries[i].usual, RTLD_LAZY))
            (void)dlopen(libraries[i].fallback, RTLD_LAZY | libraries[i].scope);
#endif
}

/* The caller frees `found`, also after a failure. */
static orr_status find_candidates(candidates *found, orr_error *error) {
    load_vulkan();
    /* Any flag but the default also drops wgpu's debug labels and its hidden extra dispatches. */
    WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                 .backends = BACKENDS,
                                 .flags = WGPUInstanceFlag_DiscardHalLabels};
    *found = (candidates){
        .instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain})};
    if (!found->instance)
        return ORR_FAIL(error, ORR_GPU, "wgpu-native did not start");

    WGPUInstanceEnumerateAdapterOptions options = {.backends = BACKENDS};
    /* The second call cannot be told a capacity, so leave room for an adapter plugged in between.
     */
    size_t capacity = wgpuInstanceEnumerateAdapters(found->instance, &options, NULL) + 16;
    WGPUAdapter *handles = calloc(capacity, sizeof(WGPUAdapter));
    found->list = calloc(capacity, sizeof *found->list);
    if (!handles || !found->list) {
        free(handles);
        return ORR_OUT_OF_MEMORY(error);
    }
    size_t count = wgpuInstanceEnumerateAdapters(found->instance, &options, handles);
    for (; found->count < count; found->count++) {
        candidate next = {handles[found->count], describe(handles[found->count])};
        size_t at = found->count;
        for (; at > 0 && found->list[at - 1].adapter.kind > next.adapter.kind; at--)
            found->list[at] = found->list[at - 1];
        found->list[at] = next;
    }
    free(handles);
    return ORR_OK;
}

orr_status orr_gpu_list(orr_adapter *adapters, size_t capacity, size_t *count, orr_error *error) {
    candidates found;
    orr_status status = find_candidates(&found, error);
    for (size_t i = 0; i < found.count && i < capacity; i++)
        adapters[i] = found.list[i].adapter;
    *count = found.count;
    free_candidates(&found);
    return status;
}

static orr_status choose(const candidates *found, const orr_context_desc *desc,
                         const candidate **chosen, orr_error *error) {
    if (found->count == 0)
        return ORR_FAIL(error, ORR_GPU,
                        "no GPU adapter was found. Install the GPU's Vulkan, Metal or Direct3D 12 "
                        "driver, or Mesa's lavapipe and the Vulkan loader to run on the CPU");
    size_t index = desc->choose == ORR_CHOOSE_INDEX ? desc->index : 0;
    if (index >= found->count)
        return ORR_FAIL(error, ORR_INVALID, "there is no adapter %zu; the last is %zu", index,
                        found->count - 1);
    while (desc->choose == ORR_CHOOSE_CPU && found->list[index].adapter.kind != ORR_ADAPTER_CPU)
        if (++index == found->count)
            return ORR_FAIL(error, ORR_GPU, "no CPU adapter was found. Install Mesa's lavapipe");
    *chosen = &found->list[index];
    return ORR_OK;
}

/* Runs under wgpu's lock, so it only takes a note. Without a callback, wgpu-native aborts. */
static void on_uncaptured(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                          void *gpu, void *unused) {
    (void)device;
    (void)unused;
    orr_gpu_note_error(&((orr_gpu *)gpu)->uncaptured, type, message);
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *gpu, void *error) {
    if (status == WGPURequestDeviceStatus_Success)
        ((orr_gpu *)gpu)->device = device;
    else
        orr_error_set(error, ORR_GPU, "%.*s", (int)message.length, message.data);
}

static orr_status request_device(orr_gpu *gpu, const candidate *chosen, bool baseline,
                                 orr_error *error) {
    WGPULimits limits = {0};
    wgpuAdapterGetLimits(chosen->handle, &limits);
    WGPUFeatureName subgroups = SUBGROUPS;
    WGPUDeviceDescriptor descriptor = {
        .requiredLimits = baseline ? NULL : &limits,
        .requiredFeatures = &subgroups,
        .requiredFeatureCount = !baseline && chosen->adapter.limits.subgroups,
        .uncapturedErrorCallbackInfo = {.callback = on_uncaptured, .userdata1 = gpu},
    };
    wgpuAdapterRequestDevice(chosen->handle, &descriptor,
                             (WGPURequestDeviceCallbackInfo){
                                 .mode = WGPUCallbackMode_AllowSpontaneous,
                                 .callback = on_device,
                                 .userdata1 = gpu,
                                 .userdata2 = error,
                             });
    if (gpu->device)
        return ORR_OK;
    orr_error_prepend(error, "cannot open %s: ", chosen->adapter.name);
    return ORR_GPU;
}

static orr_status open_own_device(orr_gpu *gpu, const orr_context_desc *desc, orr_adapter *adapter,
                                  orr_error *error) {
    candidates found;
    const candidate *chosen = NULL;
    orr_status status = find_candidates(&found, error);
    if (status == ORR_OK)
        status = choose(&found, desc, &chosen, error);
    if (status == ORR_OK)
        status = request_device(gpu, chosen, desc->baseline, error);
    if (status == ORR_OK) {
        *adapter = chosen->adapter;
        gpu->adapter = chosen->handle;
        wgpuAdapterAddRef(gpu->adapter);
        gpu->instance = found.instance;
        found.instance = NULL;
    }
    free_candidates(&found);
    return status;
}

static void adopt_device(orr_gpu *gpu, const orr_context_desc *desc, orr_adapter *adapter) {
    gpu->device = desc->device;
    wgpuDeviceAddRef(gpu->device);
    /* wgpuDeviceGetAdapterInfo aborts, so only the caller can say what the device is. */
    *adapter = desc->device_adapter ? describe(desc->device_adapter)
                                    : (orr_adapter){.name = "the caller's device",
                                                    .backend = "WebGPU",
                                                    .kind = ORR_ADAPTER_UNKNOWN};
}

orr_status orr_gpu_open(const orr_context_desc *desc, orr_gpu **gpu, orr_adapter *adapter,
                        orr_error *error) {
    orr_gpu *opened = calloc(1, sizeof *opened);
    if (!opened)
        return ORR_OUT_OF_MEMORY(error);
    orr_status status = ORR_OK;
    if (desc->device)
        adopt_device(opened, desc, adapter);
    else
        status = open_own_device(opened, desc, adapter, error);
    if (status != ORR_OK) {
        free(opened);
        return status;
    }
    WGPULimits limits = {0};
    wgpuDeviceGetLimits(opened->device, &limits);
    adapter->limits = our_limits(&limits, wgpuDeviceHasFeature(opened->device, SUBGROUPS));
    opened->queue = wgpuDeviceGetQueue(opened->device);
    *gpu = opened;
    return ORR_OK;
}

void orr_gpu_close(orr_gpu *gpu) {
    orr_gpu_drop_commands(gpu);
    /* Lets abandoned reads call back and free themselves. */
    wgpuDevicePoll(gpu->device, true, NULL);
    wgpuQueueRelease(gpu->queue);
    wgpuDeviceRelease(gpu->device);
    if (gpu->instance) {
        wgpuAdapterRelease(gpu->adapter);
        wgpuInstanceRelease(gpu->instance);
    }
    free(gpu);
}
