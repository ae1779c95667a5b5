/* The filters and the mask of the lens that is shown. */
#include "lenses.h"

_Static_assert(sizeof(orr_notch) == 3 * sizeof(double), "notches arrive as a Float64Array's bytes");

ORR_EXPORT(filter)
orr_status filter(double low_pass, double high_pass, const orr_notch *notches, size_t size,
                  bool keep_painted) {
    orr_lens_filters filters = {low_pass, high_pass, notches, size / sizeof *notches, keep_painted};
    return orr_lens_filter(shown_lens(), &filters);
}

ORR_EXPORT(paint)
orr_status paint(double from_x, double from_y, double to_x, double to_y, double radius,
                 bool erase) {
    return orr_lens_paint(shown_lens(),
                          &(orr_lens_stroke){{from_x, from_y}, {to_x, to_y}, radius, erase});
}

ORR_EXPORT(clearMask) orr_status clear_mask(void) {
    return orr_lens_clear_mask(shown_lens());
}
