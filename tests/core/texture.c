/* Copies to and from the app's textures, checked against the app's own writes. */
#include "core/app.h"

#define BOTH_WAYS (WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst)

static WGPUTextureDescriptor flat(WGPUTextureFormat format, uint32_t width, uint32_t height) {
    return (WGPUTextureDescriptor){.usage = BOTH_WAYS,
                                   .dimension = WGPUTextureDimension_2D,
                                   .size = {width, height, 1},
                                   .format = format,
                                   .mipLevelCount = 1,
                                   .sampleCount = 1};
}

static WGPUTexture new_texture(WGPUTextureDescriptor desc) {
    return wgpuDeviceCreateTexture(app.device, &desc);
}

static void app_writes(orr_texture_region region, uint32_t texel_bytes, const void *texels) {
    uint32_t row_bytes = region.width * texel_bytes;
    WGPUTexelCopyTextureInfo place = {region.texture,
                                      region.mip_level,
                                      {region.x, region.y, region.layer},
                                      WGPUTextureAspect_All};
    wgpuQueueWriteTexture(app.queue, &place, texels, (size_t)row_bytes * region.height,
                          &(WGPUTexelCopyBufferLayout){0, row_bytes, region.height},
                          &(WGPUExtent3D){region.width, region.height, 1});
}

/* Reading is checked against the app's write, and can then vouch for our own. */
static void check_both_ways(orr_texture_region region, uint32_t texel_bytes, orr_type type,
                            uint64_t first) {
    size_t bytes = (size_t)region.width * region.height * texel_bytes,
           count = bytes / orr_type_size(type);
    uint32_t *theirs = random_words(bytes / 4 + 1, 1), *ours = random_words(bytes / 4 + 1, 2);
    orr_view view = {zeros(type, first + count), first, count};
    app_writes(region, texel_bytes, theirs);
    uint64_t version = orr_array_version(view.array);
    assert_ok(orr_copy_from_texture(view, &region));
    assert_true(orr_array_version(view.array) > version);
    assert_holds(view, theirs);

    assert_ok(orr_write(view, ours, bytes));
    assert_ok(orr_copy_to_texture(&region, view));
    assert_ok(orr_clear(view));
    assert_ok(orr_copy_from_texture(view, &region));
    assert_holds(view, ours);
    assert_holds((orr_view){view.array, 0, first}, (uint64_t[256]){0});
    orr_array_destroy(view.array);
    free(theirs);
    free(ours);
}

TEST(every_texel_size_at_any_width_and_offset) {
    const struct {
        WGPUTextureFormat format;
        uint32_t bytes;
        orr_type type;
    } formats[] = {
        {WGPUTextureFormat_R8Unorm, 1, ORR_U8},         {WGPUTextureFormat_RG8Uint, 2, ORR_U8},
        {WGPUTextureFormat_BGRA8UnormSrgb, 4, ORR_U32}, {WGPUTextureFormat_RG32Uint, 8, ORR_U64},
        {WGPUTextureFormat_RGBA32Uint, 16, ORR_U32},
    };
    const uint32_t widths[] = {1, 3, 64, 256, 257};
    for (size_t f = 0; f < sizeof formats / sizeof *formats; f++) {
        for (size_t w = 0; w < sizeof widths / sizeof *widths; w++) {
            WGPUTexture texture = new_texture(flat(formats[f].format, widths[w], 5));
            orr_texture_region region = {texture, .width = widths[w], .height = 5};
            check_both_ways(region, formats[f].bytes, formats[f].type, 0);
            check_both_ways(region, formats[f].bytes, formats[f].type,
                            formats[f].type == ORR_U8 ? 252 : 67);
            wgpuTextureRelease(texture);
        }
    }
}

TEST(a_large_texture_goes_in_bands) {
    WGPUTexture texture = new_texture(flat(WGPUTextureFormat_RG32Uint, 1025, 1001));
    check_both_ways((orr_texture_region){texture, .width = 1025, .height = 1001}, 8, ORR_U64, 1);
    wgpuTextureRelease(texture);
}

TEST(a_region_of_a_layer_of_a_level_leaves_the_rest) {
    for (int deep = 0; deep < 2; deep++) {
        WGPUTextureDescriptor desc = flat(WGPUTextureFormat_R8Uint, 8, 6);
        desc.dimension = deep ? WGPUTextureDimension_3D : WGPUTextureDimension_2D;
        desc.size.depthOrArrayLayers = 4;
        desc.mipLevelCount = 2;
        WGPUTexture texture = new_texture(desc);
        app_writes((orr_texture_region){texture, 1, 0, 0, 1, 4, 3}, 1, "abcdefghijkl");
        orr_view patch = orr_whole(zeros(ORR_U8, 4)), level = orr_whole(zeros(ORR_U8, 12));
        assert_ok(orr_write(patch, "WXYZ", 4));
        assert_ok(orr_copy_to_texture(
            &(orr_texture_region){texture, 1, .x = 1, .y = 1, .layer = 1, .width = 2}, patch));
        assert_ok(orr_copy_from_texture(level, &(orr_texture_region){texture, 1, .layer = 1}));
        assert_holds(level, "abcdeWXhiYZl");
        assert_int_equal(
            orr_copy_from_texture(level, &(orr_texture_region){texture, 1, .layer = 2}),
            deep ? ORR_INVALID : ORR_OK);
        wgpuTextureRelease(texture);
    }
}

TEST(copies_wait_in_the_apps_encoder) {
    orr_texture_region region = {.texture = new_texture(flat(WGPUTextureFormat_R32Uint, 1, 2))};
    orr_view source = orr_whole(array_of((uint32_t[]){1, 2}, 2)),
             target = orr_whole(zeros(ORR_U32, 2));
    WGPUCommandEncoder encoder = lend_encoder();
    assert_ok(orr_copy_to_texture(&region, source));
    assert_ok(orr_copy_from_texture(target, &region));
    assert_ok(orr_encoder_end(ctx));
    assert_holds(target, (uint32_t[]){0, 0});
    submit(encoder);
    assert_holds(target, (uint32_t[]){1, 2});
    wgpuTextureRelease(region.texture);
}

static orr_status copy_to_new(WGPUDevice device, WGPUTextureDescriptor desc, orr_view source) {
    orr_texture_region region = {.texture = wgpuDeviceCreateTexture(device, &desc)};
    orr_status status = orr_copy_to_texture(&region, source);
    wgpuTextureRelease(region.texture);
    return status;
}

TEST(what_cannot_be_copied_is_refused_and_loses_no_work) {
    WGPUTextureDescriptor good = flat(WGPUTextureFormat_RGBA8Unorm, 2, 2), desc = good;
    WGPUTexture texture = new_texture(good);
    orr_view view = orr_whole(zeros(ORR_U32, 4));
    record_fold(view, 7);
    assert_refused(orr_copy_to_texture(NULL, view), ORR_INVALID, "needs an array and a texture");
    orr_texture_region whole = {.texture = texture};
    assert_refused(orr_copy_to_texture(&whole, (orr_view){view.array, 0, 3}), ORR_INVALID,
                   "2 x 2 texels take 16 bytes, and the view has 12");
    assert_refused(orr_copy_to_texture(&(orr_texture_region){texture, .mip_level = 1}, view),
                   ORR_INVALID, "no mip level 1");
    const orr_texture_region outside[] = {{texture, .x = 2},
                                          {texture, .y = 2},
                                          {texture, .layer = 1},
                                          {texture, .x = 1, .width = UINT32_MAX},
                                          {texture, .height = 3}};
    for (size_t i = 0; i < sizeof outside / sizeof *outside; i++)
        assert_refused(orr_copy_from_texture(view, &outside[i]), ORR_INVALID, "outside");

    desc.usage = WGPUTextureUsage_CopySrc;
    assert_refused(copy_to_new(app.device, desc, view), ORR_INVALID, "lacks the usage CopyDst");
    desc.usage = BOTH_WAYS | WGPUTextureUsage_RenderAttachment;
    desc.sampleCount = 4;
    assert_refused(copy_to_new(app.device, desc, view), ORR_INVALID, "multisampled");
    assert_refused(copy_to_new(app.device, flat(WGPUTextureFormat_Depth32Float, 2, 2), view),
                   ORR_UNSUPPORTED, "format");
    WGPUBuffer buffer = new_buffer(app.device, ANY_USE & ~WGPUBufferUsage_CopyDst, 16);
    assert_refused(orr_copy_from_texture(orr_whole(wrapped(buffer, ORR_U32, 4)), &whole),
                   ORR_INVALID, "wrapped buffer lacks the usage CopyDst");
    wgpuBufferRelease(buffer);

    orr_context *other;
    assert_int_equal(orr_context_create(NULL, &other, NULL), ORR_OK);
    assert_refused(copy_to_new(orr_context_device(other), good, view), ORR_INVALID,
                   "another device");
    orr_context_destroy(other);
    wgpuTextureDestroy(texture);
    assert_refused(orr_copy_to_texture(&whole, view), ORR_INVALID, "destroyed");
    assert_refused(orr_copy_from_texture(view, &whole), ORR_INVALID, "destroyed");
    wgpuTextureRelease(texture);
    assert_int_equal(word_at(view.array, 0), 7);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        app_test(every_texel_size_at_any_width_and_offset),
        app_test(a_large_texture_goes_in_bands),
        app_test(a_region_of_a_layer_of_a_level_leaves_the_rest),
        app_test(copies_wait_in_the_apps_encoder),
        app_test(what_cannot_be_copied_is_refused_and_loses_no_work),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, open_app, close_app));
}
