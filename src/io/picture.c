#include "io/picture.h"

#include "base/error.h"

orr_status orr_picture_check(const orr_picture *picture, const char *format, uint32_t max_side,
                             orr_error *error) {
    if (picture->width == 0 || picture->height == 0)
        return ORR_FAIL(error, ORR_INVALID, "a picture of %u x %u pixels is empty", picture->width,
                        picture->height);
    if (picture->width > max_side || picture->height > max_side)
        return ORR_FAIL(error, ORR_LIMIT,
                        "%u x %u pixels are past %s's limit of %u a side; draw it smaller",
                        picture->width, picture->height, format, max_side);
    if (!picture->pixels || !picture->palette)
        return ORR_FAIL(error, ORR_INVALID, "the picture has no %s",
                        picture->pixels ? "palette" : "pixels");
    if (picture->stride < picture->width)
        return ORR_FAIL(error, ORR_INVALID, "the picture's stride, %zu, is less than its width, %u",
                        picture->stride, picture->width);
    return ORR_OK;
}
