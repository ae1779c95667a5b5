#include "paint/files/host.h"

#include <orrery/files.h>

const orr_codecs *orr_host_codecs(void) {
    return orr_native_codecs();
}

orr_status orr_host_read_file(const char *path, uint64_t max_bytes, orr_bytes *content,
                              orr_error *error) {
    return orr_file_read(path, max_bytes, content, error);
}
