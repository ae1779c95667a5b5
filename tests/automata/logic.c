/* The logic generator, by evaluating the WGSL that it writes on every case. */
#include "support/testing.h"

#include "automata/fate.h"
#include "automata/logic.h"

enum { MOST_GATES = 127 };

/* Evaluates 64 cases at once, from `first_case`. */
typedef struct machine {
    const char *at;
    const orr_logic *logic;
    uint32_t first_case, gate_count;
    uint64_t gates[MOST_GATES];
} machine;

static bool eat(machine *m, const char *text) {
    bool there = strncmp(m->at, text, strlen(text)) == 0;
    m->at += there ? strlen(text) : 0;
    return there;
}

static uint32_t number(machine *m) {
    char *end;
    uint32_t value = (uint32_t)strtoul(m->at, &end, 10);
    assert_true(end != m->at);
    m->at = end;
    return value;
}

static uint64_t input(machine *m) {
    uint32_t index = 0;
    while (index < m->logic->inputs && !eat(m, m->logic->names[index]))
        index++;
    assert_true(index < m->logic->inputs);
    uint64_t value = 0;
    for (uint32_t n = 0; n < 64; n++)
        value |= (uint64_t)((m->first_case + n) >> index & 1) << n;
    return value;
}

/* Every binary operation must be in brackets, as Tint demands of mixed ones. */
static uint64_t expression(machine *m) {
    if (eat(m, "~"))
        return ~expression(m);
    if (eat(m, "Row()"))
        return 0;
    if (eat(m, "gate_")) {
        uint32_t gate = number(m);
        assert_true(gate < m->gate_count);
        return m->gates[gate];
    }
    if (!eat(m, "("))
        return input(m);
    uint64_t value = expression(m);
    if (eat(m, " & "))
        value &= expression(m);
    else if (eat(m, " | "))
        value |= expression(m);
    else if (eat(m, " ^ "))
        value ^= expression(m);
    assert_true(eat(m, ")"));
    return value;
}

static uint64_t run(machine *m) {
    while (eat(m, "    let gate_")) {
        assert_int_equal(number(m), m->gate_count);
        assert_true(m->gate_count < MOST_GATES && eat(m, " = "));
        uint64_t value = expression(m);
        m->gates[m->gate_count++] = value;
        assert_true(eat(m, ";\n"));
    }
    assert_true(eat(m, "    return "));
    return expression(m);
}

/* Gives the number of gates. */
static uint32_t assert_computes(const char *statements, const orr_logic *logic) {
    uint32_t gates = 0;
    for (uint32_t first = 0; first < 1u << logic->inputs; first += 64) {
        machine m = {.at = statements, .logic = logic, .first_case = first};
        uint64_t value = run(&m);
        for (uint32_t n = first; n < first + 64 && n < 1u << logic->inputs; n++)
            if (logic->table[n] != ORR_EITHER && (value >> n % 64 & 1) != logic->table[n])
                fail_msg("case %u is wrong in\n%s", n, statements);
        gates = m.gate_count;
    }
    return gates;
}

static uint32_t check(const orr_logic *logic) {
    orr_text wgsl = {0};
    orr_logic_write(logic, &wgsl);
    uint32_t gates = assert_computes(wgsl.data, logic);
    orr_text_free(&wgsl);
    return gates;
}

static orr_logic all_false(uint32_t inputs) {
    return (orr_logic){inputs, {"a", "b", "c", "d", "e", "f", "h", "i", "j"}, {0}};
}

TEST(each_elementary_rule_is_one_gate) {
    for (uint32_t wolfram = 0; wolfram < 256; wolfram++) {
        orr_logic logic = {3, {"east", "alive", "west"}, {0}};
        for (uint32_t n = 0; n < 8; n++)
            logic.table[n] = wolfram >> n & 1;
        orr_text wgsl = {0};
        orr_fate_write(&(orr_rule){ORR_RULE_ELEMENTARY, 1, 2, 0, 0, {wolfram}}, &wgsl);
        assert_int_equal(assert_computes(wgsl.data + strcspn(wgsl.data, "\n") + 1, &logic), 1);
        orr_text_free(&wgsl);
    }
}

/* Lopsided tables, and ones with cases that do not matter, take the searches' short cuts. */
TEST(random_tables_of_every_size) {
    static const uint32_t percent_true[] = {50, 10, 97}, percent_either[] = {0, 20, 85, 0};
    uint64_t seed = 1;
    for (uint32_t inputs = 3; inputs <= ORR_LOGIC_MAX_INPUTS; inputs++) {
        for (uint32_t round = 0; round < 12; round++) {
            orr_logic logic = all_false(inputs);
            for (uint32_t n = 0; n < 1u << inputs; n++)
                logic.table[n] = random_below(&seed, 100) < percent_either[round % 4]
                                     ? ORR_EITHER
                                     : random_below(&seed, 100) < percent_true[round % 3];
            check(&logic);
        }
    }
}

/* Their halves are alike, and are built once. */
TEST(constants_single_inputs_and_parity) {
    for (uint32_t inputs = 3; inputs <= ORR_LOGIC_MAX_INPUTS; inputs++) {
        orr_logic logic = all_false(inputs);
        for (int truth = ORR_FALSE; truth <= ORR_EITHER; truth++) {
            memset(logic.table, truth, sizeof logic.table);
            assert_int_equal(check(&logic), 1);
        }
        for (uint32_t chosen = 0; chosen < inputs; chosen++) {
            for (uint32_t n = 0; n < 1u << inputs; n++)
                logic.table[n] = n >> chosen & 1;
            assert_true(check(&logic) <= 3);
        }
        logic.table[0] = ORR_FALSE;
        for (uint32_t n = 1; n < 1u << inputs; n++)
            logic.table[n] = !logic.table[n & (n - 1)];
        assert_true(check(&logic) < 2 * inputs);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_elementary_rule_is_one_gate),
        cmocka_unit_test(random_tables_of_every_size),
        cmocka_unit_test(constants_single_inputs_and_parity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
