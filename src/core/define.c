#include "core/core.h"

void orr_define_number(orr_text *wgsl, const char *name, uint32_t value) {
    orr_text_printf(wgsl, "const %s = %uu;\n", name, value);
}

void orr_define_flag(orr_text *wgsl, const char *name, bool value) {
    orr_text_printf(wgsl, "const %s = %s;\n", name, value ? "true" : "false");
}
