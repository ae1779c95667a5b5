#ifndef ORR_IO_BYTE_ORDER_H
#define ORR_IO_BYTE_ORDER_H

#include <stdbool.h>
#include <stdint.h>

static inline bool orr_is_big_endian(void) {
    const uint16_t one = 1;
    return *(const uint8_t *)&one == 0;
}

#endif
