/* interop.h: Orrery inside your own wgpu-native program. examples/own_device.c is a whole one.
 *
 *   orr_context_create(&(orr_context_desc){.device = device}, &ctx, &error);
 *   orr_array_wrap(ctx, buffer, &(orr_array_desc){ORR_F32, 1, {count}}, &depths);
 *
 *   orr_encoder_begin(ctx, encoder);
 *   orr_sort(ctx, &(orr_sort_desc){.keys = orr_whole(depths), .order = orr_whole(order)});
 *   orr_encoder_end(ctx);
 *   ...your render pass, with orr_array_buffer(order) as its index buffer, and your submit...
 *
 * Native only: the wasm build has none of these functions. The handles are webgpu.h's own types,
 * so include whichever copy you build with.
 *
 * Your error callback and error scopes stay yours: we catch our errors in scopes of our own. Those
 * belong to the device, not to a thread, so let no other thread use it during a call to Orrery.
 *
 * wgpu-native aborts on some mistakes. We refuse buffers and textures that are destroyed, invalid
 * or of another device, and buffers that are mapped. These remain yours to avoid:
 * - destroying a buffer or texture that an encoder of yours uses, before you submit it;
 * - a handle that was released, or an encoder that is finished, in a pass or of another device;
 * - destroying a buffer of ours;
 * - a buffer or texture of another device that has no error callback. wgpu can be asked whose a
 *   handle is only by causing a harmless error, which that other device is told of. */
#ifndef ORRERY_INTEROP_H
#define ORRERY_INTEROP_H

#include <orrery/array.h>

ORR_BEGIN_DECLARATIONS

struct WGPUBufferImpl;
struct WGPUCommandEncoderImpl;
struct WGPUDeviceImpl;
struct WGPUQueueImpl;
struct WGPUTextureImpl;

/* Handles are lent for as long as their owner lives: add a reference to keep one longer. Call
 * orr_submit before you submit work of your own that needs what we have recorded. */
struct WGPUDeviceImpl *orr_context_device(const orr_context *ctx);
struct WGPUQueueImpl *orr_context_queue(const orr_context *ctx);
/* The elements start at offset 0. A buffer that we made has the usages Storage, CopySrc, CopyDst,
 * Vertex, Index and Indirect. What you write to it does not count in orr_array_version. */
struct WGPUBufferImpl *orr_array_buffer(const orr_array *array);

/* On a device that we opened: the first error of your own WebGPU calls that no scope of yours has
 * caught since you last asked, with its text in orr_message. */
orr_status orr_device_error(orr_context *ctx);

/* An array on the start of `buffer`, which must hold the elements in whole 4-byte words. It keeps a
 * reference, and does not count in orr_context_memory. A mappable buffer is refused. So is one
 * still mapped from its creation, which is left unmapped: wgpu has no other way to tell.
 *
 * Each use is checked: kernels need the usage Storage, reads and copies from it CopySrc, and
 * writes, clears and copies to it CopyDst. Arrays on one buffer count as one array wherever two
 * must differ, and share a version.
 *
 * Outside your encoder, each command on your buffer is submitted at once, so that you may use or
 * destroy the buffer after any call. Record into your encoder to save those submissions. */
orr_status orr_array_wrap(orr_context *ctx, struct WGPUBufferImpl *buffer,
                          const orr_array_desc *desc, orr_array **array);

/* From begin to end, all work goes into `encoder`, orr_write included, and nothing is submitted:
 * orr_submit and new reads are refused. Leave the encoder alone meanwhile. End closes our compute
 * pass; you may then add passes, begin again, submit whenever you like, or drop the encoder.
 *
 * Begin submits what we had recorded before, so that runs first. From then on the order is that of
 * submission: submit your encoder before a later call of ours that needs its results. Any number of
 * encoders may wait at once. Each carries its own params and written data, and scratch memory holds
 * nothing from one call to the next, so they can share it in any order. */
orr_status orr_encoder_begin(orr_context *ctx, struct WGPUCommandEncoderImpl *encoder);
orr_status orr_encoder_end(orr_context *ctx);

/* A rectangle of a texture that has one sample a texel, and an uncompressed colour format. */
typedef struct orr_texture_region {
    struct WGPUTextureImpl *texture;
    uint32_t mip_level;
    uint32_t x, y, layer;   /* in a 3D texture, the layer is z */
    uint32_t width, height; /* 0: as far as the edge */
} orr_texture_region;

/* The view, of any type, holds exactly the region's texels, row after row with no gaps. Bytes are
 * copied as they are. ORR_U8 views are as for orr_copy, and a wrapped buffer needs Storage too.
 * Outside your encoder the copy is submitted: you may use, present or destroy the texture next. */
orr_status orr_copy_to_texture(const orr_texture_region *target, orr_view source);
orr_status orr_copy_from_texture(orr_view target, const orr_texture_region *source);

ORR_END_DECLARATIONS
#endif
