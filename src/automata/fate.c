#include "automata/fate.h"

#include "automata/logic.h"

/* `total` counts the cell itself, which lets a row's sums serve the rows on either side too. */
static uint8_t totalistic_fate(const orr_rule *rule, uint32_t total, uint32_t alive,
                               uint32_t neighbours) {
    if (total < alive || total - alive > neighbours)
        return ORR_EITHER;
    return (alive ? rule->survival : rule->birth) >> (total - alive) & 1;
}

static void copy_table(const orr_rule *rule, orr_logic *logic) {
    for (uint32_t n = 0; n < 1u << logic->inputs; n++)
        logic->table[n] = rule->table[n / 32] >> n % 32 & 1;
}

static void begin_elementary(const orr_rule *rule, orr_logic *logic, orr_text *wgsl) {
    orr_text_add(wgsl, "fn fate(east: Row, alive: Row, west: Row) -> Row {\n");
    *logic = (orr_logic){.inputs = 3, .names = {"east", "alive", "west"}};
    copy_table(rule, logic);
}

static void begin_life_like(const orr_rule *rule, orr_logic *logic, orr_text *wgsl) {
    orr_text_add(wgsl, "alias Summary = Sum;\n"
                       "fn summarise(west: Row, alive: Row, east: Row) -> Summary {\n"
                       "    return add(west, alive, east);\n"
                       "}\n"
                       "fn fate(above: Sum, middle: Sum, below: Sum, alive: Row) -> Row {\n"
                       "    let low = add(above.ones, middle.ones, below.ones);\n"
                       "    let high = add(above.twos, middle.twos, below.twos);\n");
    *logic = (orr_logic){.inputs = 5,
                         .names = {"low.twos", "high.ones", "high.twos", "low.ones", "alive"}};
    for (uint32_t n = 0; n < 32; n++) {
        uint32_t total = 2 * (n & 1) + 2 * (n >> 1 & 1) + 4 * (n >> 2 & 1) + (n >> 3 & 1);
        logic->table[n] = totalistic_fate(rule, total, n >> 4, 8);
    }
}

static void begin_isotropic(const orr_rule *rule, orr_logic *logic, orr_text *wgsl) {
    orr_text_add(wgsl,
                 "alias Summary = array<Row, 3>;\n"
                 "fn summarise(west: Row, alive: Row, east: Row) -> Summary {\n"
                 "    return Summary(west, alive, east);\n"
                 "}\n"
                 "fn fate(above: Summary, middle: Summary, below: Summary, alive: Row) -> Row {\n");
    *logic = (orr_logic){.inputs = 9,
                         .names = {"above[0]", "above[1]", "above[2]", "middle[0]", "alive",
                                   "middle[2]", "below[0]", "below[1]", "below[2]"}};
    copy_table(rule, logic);
}

static void begin_3d(const orr_rule *rule, orr_logic *logic, orr_text *wgsl) {
    orr_text_add(wgsl, "fn fate(ones: Row, twos: Row, fours: Row, eights: Row, sixteens: Row, "
                       "alive: Row) -> Row {\n");
    *logic =
        (orr_logic){.inputs = 6, .names = {"ones", "twos", "fours", "eights", "sixteens", "alive"}};
    for (uint32_t n = 0; n < 64; n++)
        logic->table[n] = totalistic_fate(rule, n % 32, n / 32, 26);
}

void orr_fate_write(const orr_rule *rule, orr_text *wgsl) {
    orr_logic logic;
    if (rule->dimensions == 1)
        begin_elementary(rule, &logic, wgsl);
    else if (rule->dimensions == 3)
        begin_3d(rule, &logic, wgsl);
    else if (rule->family == ORR_RULE_ISOTROPIC)
        begin_isotropic(rule, &logic, wgsl);
    else
        begin_life_like(rule, &logic, wgsl);
    orr_logic_write(&logic, wgsl);
    orr_text_add(wgsl, "}\n");
}
