#include "base/size.h"

#include <stdio.h>

orr_quantity orr_in_bytes(uint64_t bytes) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double amount = (double)bytes;
    size_t unit = 0;
    for (; amount >= 1024; unit++)
        amount /= 1024;
    orr_quantity quantity;
    snprintf(quantity.text, sizeof quantity.text, "%s%.4g %s", bytes == UINT64_MAX ? "over " : "",
             amount, units[unit]);
    return quantity;
}
