#include "paint/files/host.h"

#include "base/error.h"

const orr_codecs *orr_host_codecs(void) {
    return orr_web_codecs();
}

orr_status orr_host_read_file(const char *path, uint64_t max_bytes, orr_bytes *content,
                              orr_error *error) {
    (void)max_bytes;
    *content = (orr_bytes){0};
    return ORR_FAIL(error, ORR_UNSUPPORTED, "a page cannot read `%.200s`; use `png`", path);
}
