/* What a bundled cfitsio gets in place of libcurl: every transfer fails.
 *
 * Orrery never gives cfitsio a URL, and libcurl would bring a dozen libraries, among them a
 * libstdc++ that could be too old for the GPU's driver. bundle.py renames cfitsio's curl_ imports
 * to these, so that a program's own libcurl is left alone. */
#include <stddef.h>

enum { CURLE_FAILED_INIT = 2 };

int none_global_init(long flags) {
    (void)flags;
    return CURLE_FAILED_INIT;
}

void none_global_cleanup(void) {
}

void *none_easy_init(void) {
    return NULL;
}

int none_easy_setopt(void *transfer, int option, ...) {
    (void)transfer, (void)option;
    return CURLE_FAILED_INIT;
}

int none_easy_perform(void *transfer) {
    (void)transfer;
    return CURLE_FAILED_INIT;
}

void none_easy_cleanup(void *transfer) {
    (void)transfer;
}
