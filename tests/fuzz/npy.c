/* Any bytes are refused with a message, or describe an array that lies inside them. */
#include "fuzz/fuzz.h"

#include "base/size.h"
#include "io/npy.h"

#include <orrery/pattern.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    orr_span file = {data, size};
    orr_npy array;
    orr_error error = {0};
    orr_status status = orr_npy_read(file, &array, &error);
    if (status != ORR_OK) {
        REQUIRE(error.status == status && error.message[0] != '\0');
        return 0;
    }
    uint64_t count = 1;
    REQUIRE(array.rank <= ORR_NPY_MAX_RANK);
    for (uint32_t i = 0; i < array.rank; i++)
        count = orr_times(count, array.shape[i]);
    REQUIRE(count == array.count && array.data > data && array.data <= data + size);
    REQUIRE(orr_times(count, array.item_bytes) <= (uint64_t)(data + size - array.data));

    orr_pattern pattern;
    if (orr_pattern_read(file, NULL, 1 << 20, &pattern, NULL) == ORR_OK)
        REQUIRE((uint64_t)pattern.cells.width * pattern.cells.height * pattern.cells.depth ==
                count);
    orr_pattern_free(&pattern);
    return 0;
}
