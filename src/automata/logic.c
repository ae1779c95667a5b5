/* A function of up to six inputs fits one 64-bit truth table, and is searched for a circuit of up
 * to three gates. What is larger, or needs more, is split on an input into two halves and a gate
 * that chooses between them. Halves that were built before are reused. */
#include "automata/logic.h"

#include <string.h>

enum {
    SEARCHED_INPUTS = 6,
    /* Splitting nine inputs all the way down to three takes 127 gates. */
    MAX_SIGNALS = ORR_LOGIC_MAX_INPUTS + 127,
    MAX_BUILT = 128,
};

/* The cases in which a function of the first six inputs must be true, and must be false. */
typedef struct goal {
    uint64_t on, off;
} goal;

typedef struct gate {
    uint8_t inputs[3];
    uint8_t table; /* bit a + 2b + 4c is the output for inputs a, b, c */
} gate;

typedef struct circuit {
    uint32_t input_count, signal_count; /* signals are the inputs, then the gates */
    gate gates[MAX_SIGNALS];
    uint64_t values[MAX_SIGNALS]; /* of those that depend on the first six inputs only */
    struct {
        const uint8_t *table;
        uint32_t inputs;
        int signal;
    } built[MAX_BUILT];
    uint32_t built_count;
} circuit;

/* The signals that a search may use. */
typedef struct pool {
    uint8_t signals[SEARCHED_INPUTS + 1];
    uint32_t count;
} pool;

enum { NOT_FOUND = -1, CHOOSE = 0xca /* c ? b : a */ };

static uint64_t where(uint64_t value, uint32_t is_true) {
    return is_true & 1 ? value : ~value;
}

static uint64_t cases_of(const circuit *c, const uint8_t inputs[3], uint32_t row) {
    return where(c->values[inputs[0]], row) & where(c->values[inputs[1]], row >> 1) &
           where(c->values[inputs[2]], row >> 2);
}

static int add_gate(circuit *c, gate made) {
    uint64_t value = 0;
    for (uint32_t row = 0; row < 8; row++)
        value |= made.table >> row & 1 ? cases_of(c, made.inputs, row) : 0;
    c->gates[c->signal_count] = made;
    c->values[c->signal_count] = value;
    return (int)c->signal_count++;
}

/* Adds the gate on these inputs that meets the goal, if they tell its cases apart. */
static int try_gate(circuit *c, goal wanted, uint8_t x, uint8_t y, uint8_t z) {
    gate made = {{x, y, z}, 0};
    for (uint32_t row = 0; row < 8; row++) {
        uint64_t cases = cases_of(c, made.inputs, row);
        if (cases & wanted.on && cases & wanted.off)
            return NOT_FOUND;
        made.table |= (uint8_t)((cases & wanted.on ? 1 : 0) << row);
    }
    return add_gate(c, made);
}

static int find_gate(circuit *c, const pool *from, goal wanted) {
    int found = NOT_FOUND;
    const uint8_t *s = from->signals;
    for (uint32_t i = 0; i < from->count; i++)
        for (uint32_t j = i + 1; j < from->count; j++)
            for (uint32_t k = j + 1; k < from->count && found == NOT_FOUND; k++)
                found = try_gate(c, wanted, s[i], s[j], s[k]);
    return found;
}

static int find_chain(circuit *c, const pool *from, goal wanted, uint32_t gates);

/* Lets the last gate take x, y and one more signal. Wherever x and y leave the answer open, that
 * signal must equal it or its opposite; each choice of those is a smaller goal. */
static int find_chain_ending(circuit *c, const pool *from, goal wanted, uint32_t gates, uint8_t x,
                             uint8_t y) {
    uint64_t open[4];
    uint32_t open_count = 0;
    for (uint32_t row = 0; row < 4; row++) {
        uint64_t cases = where(c->values[x], row) & where(c->values[y], row >> 1);
        if (cases & wanted.on && cases & wanted.off)
            open[open_count++] = cases;
    }
    /* Inverting every choice gives the same circuit, so the last is fixed. */
    for (uint32_t inverted = 0; 2 * inverted < 1u << open_count; inverted++) {
        goal rest = {0, 0};
        for (uint32_t i = 0; i < open_count; i++) {
            rest.on |= open[i] & (inverted >> i & 1 ? wanted.off : wanted.on);
            rest.off |= open[i] & (inverted >> i & 1 ? wanted.on : wanted.off);
        }
        int inner = find_chain(c, from, rest, gates - 1);
        if (inner != NOT_FOUND)
            return try_gate(c, wanted, x, y, (uint8_t)inner);
    }
    return NOT_FOUND;
}

/* A circuit in which each gate feeds the next. */
static int find_chain(circuit *c, const pool *from, goal wanted, uint32_t gates) {
    if (gates == 1)
        return find_gate(c, from, wanted);
    int found = NOT_FOUND;
    for (uint32_t i = 0; i < from->count; i++)
        for (uint32_t j = i + 1; j < from->count && found == NOT_FOUND; j++)
            found = find_chain_ending(c, from, wanted, gates, from->signals[i], from->signals[j]);
    return found;
}

/* Three gates, of which the first may feed both others: tries every first gate. */
static int find_with_helper(circuit *c, const pool *from, goal wanted) {
    pool wider = *from;
    wider.signals[wider.count++] = (uint8_t)c->signal_count;
    const uint8_t *s = from->signals;
    for (uint32_t i = 0; i < from->count; i++)
        for (uint32_t j = i + 1; j < from->count; j++)
            for (uint32_t k = j + 1; k < from->count; k++)
                for (uint32_t table = 2; table < 256; table += 2) {
                    add_gate(c, (gate){{s[i], s[j], s[k]}, (uint8_t)table});
                    int found = find_chain(c, &wider, wanted, 2);
                    if (found != NOT_FOUND)
                        return found;
                    c->signal_count--;
                }
    return NOT_FOUND;
}

static int search(circuit *c, const uint8_t *table, uint32_t inputs) {
    goal wanted = {0, 0};
    for (uint32_t n = 0; n < 64; n++) {
        uint8_t truth = table[n % (1u << inputs)];
        wanted.on |= (uint64_t)(truth == ORR_TRUE) << n;
        wanted.off |= (uint64_t)(truth == ORR_FALSE) << n;
    }
    pool from = {{0, 1, 2, 3, 4, 5}, inputs};
    int found = NOT_FOUND;
    /* Splitting four inputs takes three gates anyway. */
    for (uint32_t gates = 1; gates <= (inputs > 4 ? 3u : 2u) && found == NOT_FOUND; gates++)
        found = find_chain(c, &from, wanted, gates);
    /* The long search is for a whole function only, not for each of its parts. */
    if (found == NOT_FOUND && inputs == c->input_count)
        found = find_with_helper(c, &from, wanted);
    return found;
}

static int build(circuit *c, const uint8_t *table, uint32_t inputs) {
    for (uint32_t i = 0; i < c->built_count; i++)
        if (c->built[i].inputs == inputs && memcmp(c->built[i].table, table, 1u << inputs) == 0)
            return c->built[i].signal;
    int signal = inputs <= SEARCHED_INPUTS ? search(c, table, inputs) : NOT_FOUND;
    if (signal == NOT_FOUND) {
        int low = build(c, table, inputs - 1);
        int high = build(c, table + (1u << inputs) / 2, inputs - 1);
        gate choice = {{(uint8_t)low, (uint8_t)high, (uint8_t)(inputs - 1)}, CHOOSE};
        signal = low == high ? low : add_gate(c, choice);
    }
    c->built[c->built_count].table = table;
    c->built[c->built_count].inputs = inputs;
    c->built[c->built_count++].signal = signal;
    return signal;
}

/* The shortest formula for each function of three inputs, for hardware with two-input gates. */
typedef struct formula {
    uint8_t cost, left, right;
    char op; /* one of &|^~, or a, b, c or 0 for a leaf */
} formula;

static bool improve(formula *best, uint32_t table, formula candidate) {
    if (best[table & 0xff].op && best[table & 0xff].cost <= candidate.cost)
        return false;
    best[table & 0xff] = candidate;
    return true;
}

static void find_formulas(formula best[256]) {
    memset(best, 0, 256 * sizeof *best);
    best[0xaa].op = 'a';
    best[0xcc].op = 'b';
    best[0xf0].op = 'c';
    best[0x00].op = '0';
    for (bool improved = true; improved;) {
        improved = false;
        for (uint32_t l = 0; l < 256; l++) {
            if (!best[l].op)
                continue;
            /* Inverting is cheaper than the other operations, as it often merges into them. */
            improved |=
                improve(best, ~l, (formula){(uint8_t)(best[l].cost + 1), (uint8_t)l, 0, '~'});
            for (uint32_t r = 0; r < l; r++) {
                if (!best[r].op)
                    continue;
                uint8_t cost = (uint8_t)(best[l].cost + best[r].cost + 4);
                improved |= improve(best, l & r, (formula){cost, (uint8_t)l, (uint8_t)r, '&'});
                improved |= improve(best, l | r, (formula){cost, (uint8_t)l, (uint8_t)r, '|'});
                improved |= improve(best, l ^ r, (formula){cost, (uint8_t)l, (uint8_t)r, '^'});
            }
        }
    }
}

static void write_formula(const formula best[256], uint8_t table, const gate *of,
                          const orr_logic *logic, orr_text *wgsl) {
    formula f = best[table];
    if (f.op == '0') {
        orr_text_add(wgsl, "Row()");
    } else if (f.op >= 'a' && f.op <= 'c') {
        uint32_t signal = of->inputs[f.op - 'a'];
        if (signal < logic->inputs)
            orr_text_add(wgsl, logic->names[signal]);
        else
            orr_text_printf(wgsl, "gate_%u", signal - logic->inputs);
    } else if (f.op == '~') {
        orr_text_add(wgsl, "~");
        write_formula(best, f.left, of, logic, wgsl);
    } else {
        orr_text_add(wgsl, "(");
        write_formula(best, f.left, of, logic, wgsl);
        orr_text_printf(wgsl, " %c ", f.op);
        write_formula(best, f.right, of, logic, wgsl);
        orr_text_add(wgsl, ")");
    }
}

void orr_logic_write(const orr_logic *logic, orr_text *wgsl) {
    circuit c = {.input_count = logic->inputs, .signal_count = logic->inputs};
    for (uint32_t input = 0; input < SEARCHED_INPUTS; input++)
        for (uint32_t n = 0; n < 64; n++)
            c.values[input] |= (uint64_t)(n >> input & 1) << n;
    uint32_t answer = (uint32_t)build(&c, logic->table, logic->inputs);

    formula best[256];
    find_formulas(best);
    for (uint32_t signal = logic->inputs; signal < c.signal_count; signal++) {
        orr_text_printf(wgsl, "    let gate_%u = ", signal - logic->inputs);
        write_formula(best, c.gates[signal].table, &c.gates[signal], logic, wgsl);
        orr_text_add(wgsl, ";\n");
    }
    orr_text_printf(wgsl, "    return gate_%u;\n", answer - logic->inputs);
}
