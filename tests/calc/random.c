/* Seeded random expressions against plain C. Each is written with no more parentheses than Python's
 * precedence asks for, and is exact: integers wrap, and floats are small whole numbers or halves.
 */
#include "base/text.h"
#include "support/device.h"

#include <orrery/calc.h>
#include <orrery/read.h>

#include <math.h>

enum { ROWS = 23, COLUMNS = 47, COUNT = ROWS * COLUMNS, SIGN = 8, ATOM = 10 };

typedef struct term {
    orr_text text;
    int precedence;
    double values[COUNT];
} term;

typedef struct world {
    uint64_t seed;
    orr_type type;
    double whole[COUNT], row[COLUMNS], column[ROWS];
} world;

/* Those from BITWISE take only integers. */
enum { ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, MINIMUM, MAXIMUM, BITWISE };
enum { AND = BITWISE, OR, XOR, LEFT, RIGHT, OPERATORS };

static const struct {
    const char *name;
    int precedence;
} operators[] = {{"+", 6},          {"-", 6}, {"*", 7}, {"//", 7}, {"%", 7},  {"minimum", ATOM},
                 {"maximum", ATOM}, {"&", 4}, {"|", 2}, {"^", 3},  {"<<", 5}, {">>", 5}};

static double wrapped(orr_type type, uint64_t bits) {
    return type == ORR_U32 ? (double)(uint32_t)bits : (double)(int32_t)(uint32_t)bits;
}

static double on_integers(orr_type type, uint32_t op, int64_t a, int64_t b) {
    int64_t quotient = b == 0 ? 0 : a / b - (a % b != 0 && (a < 0) != (b < 0));
    int64_t shift = b < 0 || b > 32 ? 32 : b;
    const uint64_t results[] = {(uint64_t)(a + b),
                                (uint64_t)(a - b),
                                (uint64_t)a * (uint64_t)b,
                                (uint64_t)quotient,
                                (uint64_t)(b == 0 ? 0 : a - quotient * b),
                                (uint64_t)(a < b ? a : b),
                                (uint64_t)(a > b ? a : b),
                                (uint64_t)(a & b),
                                (uint64_t)(a | b),
                                (uint64_t)(a ^ b),
                                (uint64_t)a << shift,
                                (uint64_t)(a >> shift)};
    return wrapped(type, results[op]);
}

/* NaN stands for a value that is not exact, or not worth comparing, and spreads. */
static double on_floats(uint32_t op, double a, double b) {
    if (isnan(a) || isnan(b) || (b == 0 && (op == DIVIDE || op == MODULO)))
        return NAN;
    double quotient = b == 0 ? 0 : floor(a / b);
    const double results[] = {a + b,      a - b,     a * b, quotient, a - quotient * b,
                              fmin(a, b), fmax(a, b)};
    double result = results[op];
    return fabs(result) < 4096 && result * 256 == floor(result * 256) ? result : NAN;
}

static void append(term *to, term *from, bool parenthesised) {
    orr_text_printf(&to->text, parenthesised ? "(%s)" : "%s", from->text.data);
    orr_text_free(&from->text);
    free(from);
}

static term *leaf(world *w) {
    term *made = allocate(1, sizeof *made);
    uint32_t which = random_below(&w->seed, 4), number = random_below(&w->seed, 9);
    made->precedence = which == 3 ? operators[ADD].precedence : ATOM;
    orr_text_add(&made->text, (const char *[]){"whole", "row", "column", "row + "}[which]);
    if (which == 3)
        orr_text_printf(&made->text, "%u", number);
    for (size_t i = 0; i < COUNT; i++) {
        double value = which == 0   ? w->whole[i]
                       : which == 2 ? w->column[i / COLUMNS]
                                    : w->row[i % COLUMNS] + (which == 3 ? number : 0);
        made->values[i] = w->type == ORR_F32 ? value : wrapped(w->type, (uint64_t)(int64_t)value);
    }
    return made;
}

static term *grow(world *w, uint32_t depth) {
    if (depth == 0)
        return leaf(w);
    bool floats = w->type == ORR_F32;
    uint32_t op = random_below(&w->seed, floats ? BITWISE : OPERATORS);
    bool negated = random_below(&w->seed, 5) == 0;
    term *a = grow(w, depth - 1), *b = grow(w, random_below(&w->seed, depth));
    term *made = allocate(1, sizeof *made);
    for (size_t i = 0; i < COUNT; i++) {
        double left = a->values[i], right = negated ? -b->values[i] : b->values[i];
        made->values[i] = floats ? on_floats(op, left, right)
                                 : on_integers(w->type, op, (int64_t)left,
                                               (int64_t)wrapped(w->type, (uint64_t)(int64_t)right));
    }
    made->precedence = operators[op].precedence;
    bool call = made->precedence == ATOM;
    if (call)
        orr_text_printf(&made->text, "%s(", operators[op].name);
    append(made, a, !call && a->precedence < made->precedence);
    orr_text_printf(&made->text, " %s %s", call ? "," : operators[op].name, negated ? "-" : "");
    append(made, b, negated ? b->precedence < SIGN : !call && b->precedence <= made->precedence);
    orr_text_add(&made->text, call ? ")" : "");
    return made;
}

typedef union word {
    uint32_t bits;
    float real;
} word;

static orr_array *random_array(world *w, uint64_t rows, uint64_t columns, double *values) {
    static const uint32_t edges[] = {0, 1, 31, 32, INT32_MAX, 0x80000000u, UINT32_MAX};
    word words[COUNT];
    for (size_t i = 0; i < rows * columns; i++) {
        uint32_t small = random_below(&w->seed, 41), pick = random_below(&w->seed, 21);
        words[i].bits = pick < 7    ? edges[pick]
                        : pick < 14 ? small
                                    : (uint32_t)random_next(&w->seed);
        values[i] = w->type == ORR_F32 ? (words[i].real = (float)small / 2 - 10)
                                       : wrapped(w->type, words[i].bits);
    }
    orr_array *array;
    assert_ok(orr_array_create(ctx, &(orr_array_desc){w->type, 2, {rows, columns}}, &array));
    assert_ok(orr_write(orr_whole(array), words, rows * columns * sizeof *words));
    return array;
}

static void check_type(orr_type type) {
    world w = {.seed = type, .type = type};
    orr_array *whole = random_array(&w, ROWS, COLUMNS, w.whole);
    orr_array *row = random_array(&w, 1, COLUMNS, w.row);
    orr_array *column = random_array(&w, ROWS, 1, w.column);
    orr_calc_desc desc = {.expression.operands = {ORR_ARRAY("whole", whole), ORR_ARRAY("row", row),
                                                  ORR_ARRAY("column", column)}};
    orr_array *output;
    assert_ok(orr_array_create(ctx, &(orr_array_desc){type, 2, {ROWS, COLUMNS}}, &output));
    desc.output = orr_whole(output);
    size_t compared = 0;
    for (int round = 0; round < 12; round++) {
        term *wanted = grow(&w, 2 + round % 3);
        word got[COUNT];
        desc.expression.text = wanted->text.data;
        assert_ok(orr_calc(ctx, &desc));
        assert_ok(orr_read_now(desc.output, got, sizeof got));
        for (size_t i = 0; i < COUNT; i++) {
            double value = type == ORR_F32 ? got[i].real : wrapped(type, got[i].bits);
            compared += !isnan(wanted->values[i]);
            if (!isnan(wanted->values[i]) && value != wanted->values[i])
                fail_msg("%s at %zu: %.17g, not %.17g", wanted->text.data, i, value,
                         wanted->values[i]);
        }
        orr_text_free(&wanted->text);
        free(wanted);
    }
    assert_true(compared > (size_t)9 * COUNT);
}

TEST(unsigned_integers) {
    check_type(ORR_U32);
}

TEST(signed_integers) {
    check_type(ORR_I32);
}

TEST(floats) {
    check_type(ORR_F32);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(unsigned_integers),
                                       cmocka_unit_test(signed_integers), cmocka_unit_test(floats)};
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
