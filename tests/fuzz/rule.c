/* Any text either fails with a message or gives a rule that survives being written and read. */
#include "base/text.h"
#include "fuzz/fuzz.h"

#include <orrery/rule.h>

#include <string.h>

static void try_rule(const char *text, uint32_t dimensions) {
    orr_rule rule, again;
    orr_bounds bounds, bounds_again;
    orr_error error = {0};
    orr_status status = orr_rule_parse(text, dimensions, &rule, &bounds, &error);
    if (status != ORR_OK) {
        REQUIRE(error.status == status && strncmp(error.message, "rule \"", 6) == 0);
        return;
    }
    REQUIRE(rule.dimensions == dimensions && rule.states >= 2 && rule.states <= 256);
    orr_rule_name name = orr_rule_format(&rule, &bounds);
    REQUIRE(orr_rule_parse(name.text, dimensions, &again, &bounds_again, NULL) == ORR_OK);
    REQUIRE(memcmp(&rule, &again, sizeof rule) == 0);
    REQUIRE(bounds.given == bounds_again.given && bounds.edge == bounds_again.edge);
    REQUIRE(bounds.width == bounds_again.width && bounds.height == bounds_again.height);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    orr_text text = {0};
    orr_text_append(&text, data, size);
    REQUIRE(text.data);
    for (uint32_t dimensions = 1; dimensions <= 3; dimensions++)
        try_rule(text.data, dimensions);
    orr_text_free(&text);
    return 0;
}
