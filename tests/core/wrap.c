/* The app's buffers as arrays, and ours in the app's hands. */
#include "core/app.h"

#include <orrery/sort.h>

static const char assign_source[] =
    "@group(0) @binding(0) var<storage, read> given: array<u32>;\n"
    "@group(0) @binding(1) var<storage, read_write> taken: array<u32>;\n"
    "@compute @workgroup_size(1) fn main() { taken[0] = given[0]; }\n";

static orr_status assign(orr_array *taken, orr_array *given) {
    orr_kernel *kernel = kernel_of(assign_source);
    orr_status status = orr_dispatch(
        kernel,
        &(orr_dispatch_desc){.bindings = {{"given", orr_whole(given)}, {"taken", orr_whole(taken)}},
                             .groups = {1, 1, 1}});
    orr_kernel_destroy(kernel);
    return status;
}

/* Holds 7 once the work that is recorded now has run. */
static orr_array *pending_work(void) {
    orr_array *witness = zeros(ORR_U32, 1);
    record_fold(orr_whole(witness), 7);
    return witness;
}

TEST(the_handles_are_the_apps) {
    assert_ptr_equal(orr_context_device(ctx), app.device);
    WGPUBuffer buffer = new_buffer(app.device, ANY_USE, 4);
    assert_ptr_equal(orr_array_buffer(wrapped(buffer, ORR_U32, 1)), buffer);
    wgpuBufferRelease(buffer);
    assert_null(orr_context_device(NULL));
    assert_null(orr_context_queue(NULL));
    assert_null(orr_array_buffer(NULL));
}

TEST(a_buffer_of_five_words_is_sorted_after_the_app_lets_go) {
    uint32_t words[] = {5, 1, 4, 2, 3};
    WGPUBuffer buffer = new_buffer(app.device, ANY_USE, sizeof words);
    wgpuQueueWriteBuffer(app.queue, buffer, 0, words, sizeof words);
    uint64_t in_use = orr_context_memory(ctx).in_use;
    orr_array *array = wrapped(buffer, ORR_U32, 5);
    assert_int_equal(orr_context_memory(ctx).in_use, in_use);
    wgpuBufferRelease(buffer);
    assert_ok(orr_sort(ctx, &(orr_sort_desc){.keys = orr_whole(array)}));
    assert_holds(orr_whole(array), (uint32_t[]){1, 2, 3, 4, 5});

    orr_kernel *quads =
        kernel_of("@group(0) @binding(0) var<storage, read_write> quads: array<vec4u>;\n"
                  "@compute @workgroup_size(1) fn main() { quads[0] = vec4u(); }\n");
    orr_dispatch_desc call = {.bindings = {{"quads", orr_whole(array)}}, .groups = {1, 1, 1}};
    assert_refused(orr_dispatch(quads, &call), ORR_INVALID,
                   "20 bytes, and the declared elements 16");
    in_use = orr_context_memory(ctx).in_use;
    orr_array_destroy(array);
    assert_int_equal(orr_context_memory(ctx).in_use, in_use);
}

TEST(a_buffer_must_hold_the_array_in_whole_words) {
    WGPUBuffer buffer = new_buffer(app.device, ANY_USE, 10);
    orr_array *array;
    assert_refused(try_wrap(buffer, ORR_U32, 3, &array), ORR_INVALID,
                   "has 10 bytes, and the array needs 12");
    assert_null(array);
    assert_refused(try_wrap(buffer, ORR_U8, 10, &array), ORR_INVALID, "whole words");
    assert_refused(try_wrap(buffer, ORR_U64, UINT64_MAX, &array), ORR_INVALID, "has 10 bytes");
    assert_refused(try_wrap(buffer, (orr_type)99, 1, &array), ORR_INVALID, "not an orr_type");
    assert_refused(try_wrap(NULL, ORR_U32, 1, &array), ORR_INVALID, "NULL");
    array = wrapped(buffer, ORR_U8, 7);
    assert_ok(orr_write(orr_whole(array), "orrery", 7));
    assert_holds(orr_whole(array), "orrery");
    wgpuBufferRelease(buffer);
}

static orr_array *lacking(WGPUBufferUsage usage) {
    WGPUBuffer buffer = new_buffer(app.device, ANY_USE & ~usage, 4);
    orr_array *array = wrapped(buffer, ORR_U32, 1);
    wgpuBufferRelease(buffer);
    return array;
}

TEST(each_use_needs_its_usage_and_no_other) {
    orr_array *unbound = lacking(WGPUBufferUsage_Storage),
              *unread = lacking(WGPUBufferUsage_CopySrc);
    orr_array *unwritten = lacking(WGPUBufferUsage_CopyDst), *witness = pending_work();
    uint32_t word = 0;
    assert_refused(assign(unbound, witness), ORR_INVALID,
                   "`taken`: the wrapped buffer lacks the usage Storage");
    assert_refused(orr_read_now(orr_whole(unread), &word, 4), ORR_INVALID, "CopySrc");
    assert_refused(orr_copy(orr_whole(witness), orr_whole(unread)), ORR_INVALID, "CopySrc");
    assert_refused(orr_write(orr_whole(unwritten), &word, 4), ORR_INVALID, "CopyDst");
    assert_refused(orr_clear(orr_whole(unwritten)), ORR_INVALID, "CopyDst");
    assert_refused(orr_copy(orr_whole(unwritten), orr_whole(witness)), ORR_INVALID, "CopyDst");

    assert_ok(orr_copy(orr_whole(unread), orr_whole(witness)));
    assert_ok(assign(unwritten, unread));
    assert_ok(orr_copy(orr_whole(unbound), orr_whole(unwritten)));
    assert_int_equal(word_at(unbound, 0), 7);
}

static void assert_are_one_array(orr_array *a, orr_array *b) {
    assert_refused(assign(a, b), ORR_INVALID, "the same array");
    assert_refused(orr_copy(orr_whole(a), orr_whole(b)), ORR_INVALID, "within one array");
    assert_int_equal(orr_sort(ctx, &(orr_sort_desc){.keys = orr_whole(a), .values = orr_whole(b)}),
                     ORR_INVALID);
    uint64_t version = orr_array_version(b);
    record_fold(orr_whole(a), 9);
    assert_true(orr_array_version(b) > version);
    orr_array_destroy(a);
    assert_int_equal(word_at(b, 0), 9);
    orr_array_destroy(b);
}

TEST(arrays_on_one_buffer_are_one_array) {
    WGPUBuffer buffer = new_buffer(app.device, ANY_USE, 16);
    assert_are_one_array(wrapped(buffer, ORR_U32, 4), wrapped(buffer, ORR_U32, 4));
    wgpuBufferRelease(buffer);
    orr_array *ours = zeros(ORR_U32, 4);
    assert_are_one_array(ours, wrapped(orr_array_buffer(ours), ORR_U32, 4));
}

TEST(a_destroyed_buffer_is_refused_even_with_a_cached_bind_group) {
    WGPUBuffer buffer = new_buffer(app.device, ANY_USE, 4);
    orr_array *array = wrapped(buffer, ORR_U32, 1), *source = zeros(ORR_U32, 1);
    assert_ok(assign(array, source));
    assert_ok(orr_submit(ctx));
    wgpuBufferDestroy(buffer);
    orr_array *witness = pending_work();
    uint32_t word = 0;
    assert_refused(assign(array, source), ORR_INVALID, "destroyed");
    assert_refused(orr_clear(orr_whole(array)), ORR_INVALID, "destroyed");
    assert_refused(orr_write(orr_whole(array), &word, 4), ORR_INVALID, "destroyed");
    assert_refused(orr_read_now(orr_whole(array), &word, 4), ORR_INVALID, "destroyed");
    assert_int_equal(word_at(witness, 0), 7);
    wgpuBufferRelease(buffer);
}

TEST(a_buffer_may_be_destroyed_after_any_call) {
    enum { DISPATCH, INDIRECT, CLEAR, COPY_FROM, COPY_TO, WRITE, CALLS };
    orr_kernel *kernel = kernel_of(assign_source);
    orr_array *ours = zeros(ORR_U32, 1), *groups = array_of((uint32_t[]){1, 1, 1}, 3);
    for (int call = 0; call < CALLS; call++) {
        WGPUBuffer buffer = new_buffer(app.device, ANY_USE, 4);
        orr_view theirs = orr_whole(wrapped(buffer, ORR_U32, 1));
        orr_dispatch_desc indirect = {.bindings = {{"given", theirs}, {"taken", orr_whole(ours)}},
                                      .indirect = orr_whole(groups)};
        orr_array *witness = pending_work();
        assert_ok(call == DISPATCH    ? assign(ours, theirs.array)
                  : call == INDIRECT  ? orr_dispatch(kernel, &indirect)
                  : call == CLEAR     ? orr_clear(theirs)
                  : call == COPY_FROM ? orr_copy(orr_whole(ours), theirs)
                  : call == COPY_TO   ? orr_copy(theirs, orr_whole(ours))
                                      : orr_write(theirs, &call, 4));
        wgpuBufferDestroy(buffer);
        wgpuBufferRelease(buffer);
        assert_int_equal(word_at(witness, 0), 7);
    }
}

TEST(mapped_and_mappable_buffers_are_refused) {
    orr_array *array;
    WGPUBuffer mappable =
        new_buffer(app.device, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, 4);
    assert_refused(try_wrap(mappable, ORR_U32, 1, &array), ORR_INVALID, "mappable");
    wgpuBufferRelease(mappable);

    WGPUBufferUsage usages[] = {ANY_USE, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc};
    for (size_t i = 0; i < 2; i++) {
        WGPUBuffer mapped = wgpuDeviceCreateBuffer(
            app.device,
            &(WGPUBufferDescriptor){.usage = usages[i], .size = 4, .mappedAtCreation = true});
        *(uint32_t *)wgpuBufferGetMappedRange(mapped, 0, 4) = 42;
        assert_refused(try_wrap(mapped, ORR_U32, 1, &array), ORR_INVALID, "still mapped");
        assert_int_equal(word_at(wrapped(mapped, ORR_U32, 1), 0), 42);
        wgpuBufferRelease(mapped);
    }
}

TEST(a_buffer_whose_creation_failed_is_refused) {
    WGPUBuffer invalid = new_buffer(app.device, ANY_USE, UINT64_MAX / 2);
    assert_int_equal(app.errors--, 1);
    orr_array *array;
    assert_refused(try_wrap(invalid, ORR_U32, 1, &array), ORR_INVALID, "invalid");
    wgpuBufferRelease(invalid);
}

TEST(buffers_of_other_devices_and_instances_are_refused) {
    int errors = 0;
    WGPUDevice sibling = new_device(&errors);
    WGPUBuffer buffer = new_buffer(sibling, ANY_USE, 4);
    orr_array *array, *theirs;
    assert_refused(try_wrap(buffer, ORR_U32, 1, &array), ORR_INVALID, "another device");
    wgpuBufferRelease(buffer);
    wgpuDeviceRelease(sibling);

    orr_context *other;
    assert_int_equal(orr_context_create(NULL, &other, NULL), ORR_OK);
    assert_int_equal(orr_vector_create(other, ORR_U32, 1, &theirs), ORR_OK);
    assert_int_equal(orr_clear(orr_whole(theirs)), ORR_OK);
    assert_refused(try_wrap(orr_array_buffer(theirs), ORR_U32, 1, &array), ORR_INVALID,
                   "another device");
    assert_int_equal(orr_submit(other), ORR_OK);
    orr_context_destroy(other);
}

TEST(our_own_device_serves_the_app) {
    orr_array *array = zeros(ORR_U32, 2);
    WGPUBufferUsage usage =
        ANY_USE | WGPUBufferUsage_Vertex | WGPUBufferUsage_Index | WGPUBufferUsage_Indirect;
    assert_int_equal(wgpuBufferGetUsage(orr_array_buffer(array)), usage);
    uint32_t words[] = {3, 4};
    wgpuQueueWriteBuffer(orr_context_queue(ctx), orr_array_buffer(array), 0, words, sizeof words);
    assert_holds(orr_whole(array), words);
}

TEST(the_apps_mistake_on_our_device_loses_no_work) {
    orr_array *witness = pending_work();
    wgpuBufferRelease(new_buffer(orr_context_device(ctx), WGPUBufferUsage_None, 4));
    assert_int_equal(word_at(witness, 0), 7);
    assert_refused(orr_device_error(ctx), ORR_GPU, "usage");
    assert_ok(orr_device_error(ctx));
}

int main(int argc, char **argv) {
    const struct CMUnitTest on_our_device[] = {
        cmocka_unit_test(our_own_device_serves_the_app),
        cmocka_unit_test(the_apps_mistake_on_our_device_loses_no_work),
    };
    const struct CMUnitTest on_the_apps[] = {
        app_test(the_handles_are_the_apps),
        app_test(a_buffer_of_five_words_is_sorted_after_the_app_lets_go),
        app_test(a_buffer_must_hold_the_array_in_whole_words),
        app_test(each_use_needs_its_usage_and_no_other),
        app_test(arrays_on_one_buffer_are_one_array),
        app_test(a_destroyed_buffer_is_refused_even_with_a_cached_bind_group),
        app_test(a_buffer_may_be_destroyed_after_any_call),
        app_test(mapped_and_mappable_buffers_are_refused),
        app_test(a_buffer_whose_creation_failed_is_refused),
        app_test(buffers_of_other_devices_and_instances_are_refused),
    };
    open_device(argc, argv);
    int failures = cmocka_run_group_tests(on_our_device, NULL, NULL);
    return close_device(failures + cmocka_run_group_tests(on_the_apps, open_app, close_app));
}
