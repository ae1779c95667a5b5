/* Any text either fails with a message or gives a sound interface, and unrolling keeps its lines.
 */
#include "core/wgsl/interface.h"
#include "core/wgsl/unroll.h"
#include "fuzz/fuzz.h"

#include <string.h>

static size_t count_lines(const char *text) {
    size_t lines = 1;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

static void try_interface(const char *source, const char *entry) {
    orr_wgsl_interface found;
    orr_error error = {0};
    orr_status status = orr_wgsl_read_interface(source, entry, &found, &error);
    if (status != ORR_OK) {
        REQUIRE(error.status == status && error.message[0] != '\0');
        return;
    }
    REQUIRE(found.workgroup_size[0] && found.workgroup_size[1] && found.workgroup_size[2]);
    REQUIRE(found.binding_count <= ORR_WGSL_MAX_BINDINGS);
    uint64_t uniform_bytes = 0, end = 0;
    for (uint32_t i = 0; i < found.binding_count; i++) {
        const orr_wgsl_binding *binding = &found.bindings[i];
        REQUIRE(binding->min_bytes >= 4 && binding->min_bytes >= binding->stride);
        if (binding->access == ORR_WGSL_UNIFORM)
            uniform_bytes = binding->min_bytes;
    }
    for (uint32_t i = 0; i < found.member_count; i++) {
        REQUIRE(found.members[i].offset >= end);
        end = (uint64_t)found.members[i].offset + found.members[i].size;
    }
    REQUIRE(end <= uniform_bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    orr_text source = {0}, unrolled = {0};
    orr_text_append(&source, data, size);
    REQUIRE(source.data);
    try_interface(source.data, NULL);
    if (orr_wgsl_unroll(source.data, &unrolled, NULL) == ORR_OK) {
        REQUIRE(count_lines(unrolled.data) == count_lines(source.data));
        try_interface(unrolled.data, "main");
    }
    orr_text_free(&source);
    orr_text_free(&unrolled);
    return 0;
}
