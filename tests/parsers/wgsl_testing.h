/* Building WGSL sources, and reading them with a verdict in mind. */
#ifndef TESTS_PARSERS_WGSL_TESTING_H
#define TESTS_PARSERS_WGSL_TESTING_H

#include "base/text.h"
#include "core/wgsl/interface.h"
#include "support/testing.h"

#define MAIN "@compute @workgroup_size(1) fn main()"

static inline orr_wgsl_interface read_entry(const char *source, const char *entry) {
    orr_wgsl_interface found;
    orr_error error;
    if (orr_wgsl_read_interface(source, entry, &found, &error) != ORR_OK)
        fail_msg("%s\n%.300s", error.message, source);
    return found;
}

static inline void assert_entry_refused(const char *source, const char *entry, orr_status status,
                                        const char *part) {
    orr_wgsl_interface found;
    orr_error error = {0};
    if (orr_wgsl_read_interface(source, entry, &found, &error) != status)
        fail_msg("status %d: %s\n%.300s", error.status, error.message, source);
    assert_contains(error.message, part);
}

static inline void assert_refused(const char *source, orr_status status, const char *part) {
    assert_entry_refused(source, NULL, status, part);
}

#endif
