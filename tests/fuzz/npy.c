/* Any bytes are refused with a message, or describe an array that lies inside them,
 * and that is the same once written and read again. */
#include "fuzz/fuzz.h"

#include "base/size.h"
#include "io/npy.h"

#include <orrery/host.h>
#include <orrery/pattern.h>

#include <string.h>

enum { MAX_BYTES = 1 << 20 };

static orr_status append(void *text, const void *data, size_t size, orr_error *error) {
    orr_text_append(text, data, size);
    return orr_text_check(text, error);
}

static void check_round_trip(const orr_host_array *array) {
    orr_text file = {0};
    orr_host_array again;
    REQUIRE(orr_host_write_npy(array, (orr_sink){append, &file}, NULL) == ORR_OK);
    REQUIRE(orr_host_read((orr_span){file.data, file.size}, NULL, MAX_BYTES, &again, NULL) ==
            ORR_OK);
    REQUIRE(again.type == array->type && again.rank == array->rank);
    REQUIRE(memcmp(again.shape, array->shape, array->rank * sizeof *array->shape) == 0);
    REQUIRE(memcmp(again.data, array->data, orr_host_bytes(array)) == 0);
    orr_host_free(&again);
    orr_text_free(&file);
}

static void check_conversions(const orr_host_array *array) {
    orr_host_array result;
    for (orr_host_type type = ORR_HOST_BOOL; type <= ORR_HOST_C128; type++) {
        orr_status status = orr_host_convert(array, type, UINT64_MAX, &result, NULL);
        REQUIRE(status == ORR_OK || (status == ORR_BAD_DATA && type != ORR_HOST_C128));
        orr_host_free(&result);
    }
    orr_levels levels;
    REQUIRE(orr_host_shade(array, MAX_BYTES, &result, &levels, NULL) == ORR_OK);
    REQUIRE(levels.black <= levels.white);
    orr_host_free(&result);
}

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
    if (orr_pattern_read(file, NULL, MAX_BYTES, &pattern, NULL) == ORR_OK)
        REQUIRE((uint64_t)pattern.cells.width * pattern.cells.height * pattern.cells.depth ==
                count);
    orr_pattern_free(&pattern);

    orr_host_array host;
    if (orr_host_read(file, NULL, MAX_BYTES, &host, NULL) == ORR_OK) {
        REQUIRE(orr_host_count(&host) == count);
        check_round_trip(&host);
        check_conversions(&host);
    }
    orr_host_free(&host);
    return 0;
}
