/* Orrery inside your own wgpu-native program. In your encoder, it keeps the heights that are not
 * zero and sorts them; your render pass then draws as many bars as were kept, from Orrery's buffer,
 * with no trip through the host. Link orrery::compute. */
#include <orrery/interop.h>
#include <orrery/read.h>
#include <orrery/scan.h>
#include <orrery/sort.h>

#include <stdio.h>
#include <wgpu.h>

enum { SIDE = 8 };

static const uint32_t heights[SIDE] = {3, 0, 8, 1, 0, 5, 0, 6};

static const char shader[] =
    "@vertex fn bar(@builtin(vertex_index) corner: u32, @builtin(instance_index) column: u32,\n"
    "               @location(0) height: u32) -> @builtin(position) vec4f {\n"
    "    let pixel = vec2u(column + corner % 2u, corner / 2u * height);\n"
    "    return vec4f(vec2f(pixel) / 4.0 - 1.0, 0.0, 1.0);\n"
    "}\n"
    "@fragment fn white() -> @location(0) vec4f { return vec4f(1.0); }\n";

typedef struct app {
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    WGPUBuffer heights;
    WGPUTexture picture;
    WGPURenderPipeline pipeline;
} app;

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *self, void *unused) {
    (void)status, (void)message, (void)unused;
    ((app *)self)->adapter = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *self, void *unused) {
    (void)status, (void)message, (void)unused;
    ((app *)self)->device = device;
}

static WGPURenderPipeline create_pipeline(WGPUDevice device) {
    WGPUShaderSourceWGSL wgsl = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                 .code = {shader, WGPU_STRLEN}};
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        device, &(WGPUShaderModuleDescriptor){.nextInChain = &wgsl.chain});
    WGPUVertexAttribute height = {.format = WGPUVertexFormat_Uint32};
    WGPUVertexBufferLayout bars = {WGPUVertexStepMode_Instance, sizeof(uint32_t), 1, &height};
    WGPUColorTargetState grey = {.format = WGPUTextureFormat_R8Unorm,
                                 .writeMask = WGPUColorWriteMask_All};
    WGPURenderPipelineDescriptor desc = {
        .vertex = {.module = module,
                   .entryPoint = {"bar", WGPU_STRLEN},
                   .bufferCount = 1,
                   .buffers = &bars},
        .primitive.topology = WGPUPrimitiveTopology_TriangleStrip,
        .multisample = {.count = 1, .mask = ~0u},
        .fragment = &(WGPUFragmentState){.module = module,
                                         .entryPoint = {"white", WGPU_STRLEN},
                                         .targetCount = 1,
                                         .targets = &grey},
    };
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(device, &desc);
    wgpuShaderModuleRelease(module);
    return pipeline;
}

/* Plain WebGPU: what your program has already. */
static bool open_app(app *self) {
    WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                 .backends = WGPUInstanceBackend_Primary};
    self->instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    WGPUCallbackMode now = WGPUCallbackMode_AllowSpontaneous;
    wgpuInstanceRequestAdapter(self->instance, NULL,
                               (WGPURequestAdapterCallbackInfo){NULL, now, on_adapter, self, NULL});
    if (self->adapter)
        wgpuAdapterRequestDevice(self->adapter, NULL,
                                 (WGPURequestDeviceCallbackInfo){NULL, now, on_device, self, NULL});
    if (!self->device)
        return false;
    self->queue = wgpuDeviceGetQueue(self->device);
    WGPUBufferDescriptor buffer = {.usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst,
                                   .size = sizeof heights};
    self->heights = wgpuDeviceCreateBuffer(self->device, &buffer);
    wgpuQueueWriteBuffer(self->queue, self->heights, 0, heights, sizeof heights);
    WGPUTextureDescriptor texture = {.usage = WGPUTextureUsage_RenderAttachment |
                                              WGPUTextureUsage_CopySrc,
                                     .dimension = WGPUTextureDimension_2D,
                                     .size = {SIDE, SIDE, 1},
                                     .format = WGPUTextureFormat_R8Unorm,
                                     .mipLevelCount = 1,
                                     .sampleCount = 1};
    self->picture = wgpuDeviceCreateTexture(self->device, &texture);
    self->pipeline = create_pipeline(self->device);
    return true;
}

static void close_app(const app *self) {
    wgpuRenderPipelineRelease(self->pipeline);
    wgpuTextureRelease(self->picture);
    wgpuBufferRelease(self->heights);
    wgpuQueueRelease(self->queue);
    wgpuDeviceRelease(self->device);
    wgpuAdapterRelease(self->adapter);
    wgpuInstanceRelease(self->instance);
}

static void draw_and_submit(const app *self, WGPUCommandEncoder encoder, WGPUBuffer bars,
                            WGPUBuffer arguments) {
    WGPURenderPassColorAttachment target = {.view = wgpuTextureCreateView(self->picture, NULL),
                                            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                            .loadOp = WGPULoadOp_Clear,
                                            .storeOp = WGPUStoreOp_Store};
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
        encoder,
        &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &target});
    wgpuRenderPassEncoderSetPipeline(pass, self->pipeline);
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, bars, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderDrawIndirect(pass, arguments, 0);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuQueueSubmit(self->queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuTextureViewRelease(target.view);
}

static bool render(orr_context *ctx, const app *self) {
    orr_array *given, *bars, *arguments;
    if (orr_array_wrap(ctx, self->heights, &(orr_array_desc){ORR_U32, 1, {SIDE}}, &given) !=
            ORR_OK ||
        orr_vector_create(ctx, ORR_U32, SIDE, &bars) != ORR_OK ||
        orr_vector_create(ctx, ORR_U32, 4, &arguments) != ORR_OK)
        return false;
    const uint32_t four_corners[4] = {4}; /* vertices, instances, first vertex, first instance */
    orr_compact_desc keep = {.flags = orr_whole(given),
                             .input = orr_whole(given),
                             .output = orr_whole(bars),
                             .count = {arguments, 1, 1}};
    /* Descending, so that the zeros past the count stay last. */
    orr_sort_desc sort = {.keys = orr_whole(bars), .descending = true};

    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(self->device, NULL);
    bool recorded = orr_encoder_begin(ctx, encoder) == ORR_OK &&
                    orr_write(orr_whole(arguments), four_corners, sizeof four_corners) == ORR_OK &&
                    orr_compact(ctx, &keep) == ORR_OK && orr_sort(ctx, &sort) == ORR_OK &&
                    orr_encoder_end(ctx) == ORR_OK;
    if (recorded)
        draw_and_submit(self, encoder, orr_array_buffer(bars), orr_array_buffer(arguments));
    wgpuCommandEncoderRelease(encoder);
    return recorded;
}

static bool print_bars(orr_context *ctx, WGPUTexture picture) {
    orr_array *copy;
    uint8_t pixels[SIDE][SIDE];
    if (orr_vector_create(ctx, ORR_U8, sizeof pixels, &copy) != ORR_OK ||
        orr_copy_from_texture(orr_whole(copy), &(orr_texture_region){.texture = picture}) !=
            ORR_OK ||
        orr_read_now(orr_whole(copy), pixels, sizeof pixels) != ORR_OK)
        return false;
    printf("White pixels in each column:");
    for (int x = 0; x < SIDE; x++) {
        int white = 0;
        for (int y = 0; y < SIDE; y++)
            white += pixels[y][x] == 255;
        printf(" %d", white);
    }
    printf("\n");
    return true;
}

int main(void) {
    app self = {0};
    orr_context *ctx;
    orr_error error = {.message = "no GPU was found"};
    if (!open_app(&self) ||
        orr_context_create(&(orr_context_desc){.device = self.device}, &ctx, &error) != ORR_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    bool done = render(ctx, &self) && print_bars(ctx, self.picture);
    if (!done)
        fprintf(stderr, "%s\n", orr_message(ctx));
    orr_context_destroy(ctx);
    close_app(&self);
    return !done;
}
