/* Turns wgpu's errors into ours. */
#include "gpu/native/native.h"

#include <string.h>

void orr_gpu_note_error(orr_error *error, WGPUErrorType type, WGPUStringView message) {
    if (type == WGPUErrorType_NoError || error->status != ORR_OK)
        return;
    orr_error raw;
    orr_error_set(&raw, ORR_GPU, "%.*s", (int)message.length, message.data ? message.data : "");

    /* wgpu opens with "Validation Error", "Caused by:" and the call's name; the cause follows. */
    const char *cause = strstr(raw.message, "In wgpu");
    cause = cause && strchr(cause, '\n') ? strchr(cause, '\n') : raw.message;
    cause += strspn(cause, " \n");
    int size = (int)strlen(cause);
    while (size > 0 && (cause[size - 1] == '\n' || cause[size - 1] == ' '))
        size--;

    /* Running out of memory may arrive as a validation error. */
    bool exhausted = type == WGPUErrorType_OutOfMemory || strstr(cause, "Not enough memory");
    orr_error_set(error, exhausted ? ORR_NO_MEMORY : ORR_GPU, "%.*s", size, cause);
}

static void on_scope_end(WGPUPopErrorScopeStatus status, WGPUErrorType type, WGPUStringView message,
                         void *error, void *unused) {
    (void)status;
    (void)unused;
    orr_gpu_note_error(error, type, message);
}

void orr_gpu_scope_begin(orr_gpu *gpu) {
    wgpuDevicePushErrorScope(gpu->device, WGPUErrorFilter_OutOfMemory);
    wgpuDevicePushErrorScope(gpu->device, WGPUErrorFilter_Validation);
}

orr_status orr_gpu_scope_end(orr_gpu *gpu, orr_error *error) {
    orr_error caught;
    caught.status = ORR_OK;
    /* wgpu-native calls back before it returns. */
    WGPUPopErrorScopeCallbackInfo callback = {
        .mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_scope_end, .userdata1 = &caught};
    wgpuDevicePopErrorScope(gpu->device, callback);
    wgpuDevicePopErrorScope(gpu->device, callback);
    if (caught.status != ORR_OK && error)
        *error = caught;
    return caught.status;
}
