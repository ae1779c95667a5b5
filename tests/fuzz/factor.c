/* A first line of NAME=..., with the rest as its @FILE, is refused with a message, or gives values
 * that the parameter takes, in a factorial design and in a Latin hypercube. */
#include "fuzz/fuzz.h"

#include "sim/settings.h"

#include <orrery/sweep.h>

#include <string.h>

static double number_of(const orr_design *design, uint64_t run) {
    orr_numeral room;
    orr_values values;
    orr_setting setting = {orr_design_factor_name(design, 0),
                           orr_design_value(design, run, 0, &room)};
    REQUIRE(orr_values_read(orr_design_model(design), &setting, 1, &values, NULL) == ORR_OK);
    return orr_value_of(&values, setting.name).number;
}

static void try_on(const char *model, const orr_factor *factor, uint64_t samples) {
    orr_design_desc desc = {{.name = model}, factor, 1, .samples = samples};
    orr_design *design;
    orr_error error = {0};
    orr_status status = orr_design_create(&desc, &design, &error);
    if (status != ORR_OK) {
        REQUIRE((status == ORR_INVALID || status == ORR_BAD_DATA) && error.message[0] != '\0');
        return;
    }
    uint64_t runs = orr_design_runs(design);
    REQUIRE(runs > 0 && runs <= ORR_MAX_LEVELS && (samples == 0 || runs == samples));
    bool ranges = samples == 0 && strchr(factor->text, ':') && !orr_factor_file_name(factor->text);
    double first = number_of(design, 0), last = number_of(design, runs - 1);
    for (uint64_t run = 0; run < runs; run += 1 + run / 2) {
        double number = number_of(design, run);
        REQUIRE(!ranges || (number >= first && number <= last) ||
                (number <= first && number >= last));
    }
    orr_design_free(design);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const models[] = {"elementary", "life", "life3d", "sir"};
    const uint8_t *end = memchr(data, '\n', size);
    size_t line = end ? (size_t)(end - data) : size;
    char *text = calloc(line + 1, 1);
    REQUIRE(text);
    memcpy(text, data, line);
    orr_factor factor = {text, {data + line, size - line}};
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        try_on(models[i], &factor, 0);
        try_on(models[i], &factor, 1 + size * size % 1000);
    }
    free(text);
    return 0;
}
