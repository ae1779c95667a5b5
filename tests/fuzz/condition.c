/* A condition is refused with a message, or means the same in brackets and beside a falsehood. */
#include "fuzz/fuzz.h"

#include "base/text.h"
#include "sim/sweep/condition.h"

#include <math.h>

static const char *const names[] = {"infected", "sheep", "or"};
static const orr_model model = {.name = "model", .statistics = names, .statistic_count = 3};

static void compare_with_wrapped(const char *text, const orr_condition *plain) {
    orr_text longer = {0};
    orr_condition wrapped;
    orr_text_printf(&longer, "1 > 2 or (%s) and step >= 0", text);
    REQUIRE(!longer.failed);
    /* This may be past a limit that the plain one is within. */
    if (orr_condition_read(longer.data, &model, &wrapped, NULL) == ORR_OK) {
        for (uint64_t step = 0; step < 4; step++) {
            double statistics[] = {(double)(step % 2), 100 - (double)step, NAN};
            REQUIRE(orr_condition_holds(plain, step, statistics) ==
                    orr_condition_holds(&wrapped, step, statistics));
        }
    }
    orr_text_free(&longer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    orr_text text = {0};
    orr_condition condition;
    orr_error error = {0};
    orr_text_append(&text, data, size);
    REQUIRE(!text.failed);
    orr_status status = orr_condition_read(text.data, &model, &condition, &error);
    if (status == ORR_OK) {
        REQUIRE(condition.count % 2 == 1);
        compare_with_wrapped(text.data, &condition);
    } else {
        REQUIRE(status == ORR_INVALID && error.message[0] != '\0');
    }
    orr_text_free(&text);
    return 0;
}
