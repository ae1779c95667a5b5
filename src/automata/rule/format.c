#include "automata/rule/hensel.h"
#include "base/error.h"

#include <orrery/rule.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The longest name, a 3D one, takes under 130 characters, so nothing is ever cut off. */
ORR_PRINTF(2) static void put(orr_rule_name *name, const char *format, ...) {
    size_t size = strlen(name->text);
    va_list values;
    va_start(values, format);
    vsnprintf(name->text + size, sizeof name->text - size, format, values);
    va_end(values);
}

static size_t set_size(uint32_t set) {
    size_t size = 0;
    for (; set != 0; set &= set - 1)
        size++;
    return size;
}

/* As Golly does, lists the absent letters after a minus only where that is shorter. */
static void put_letters(orr_rule_name *name, uint32_t count, uint32_t set) {
    uint32_t absent = orr_hensel_full_set(count) & ~set;
    if (absent == 0)
        return;
    if (1 + set_size(absent) < set_size(set)) {
        put(name, "-");
        set = absent;
    }
    for (const char *letter = orr_hensel_letters(count); *letter; letter++, set >>= 1)
        if (set & 1)
            put(name, "%c", *letter);
}

static void put_conditions(orr_rule_name *name, const orr_rule *rule, uint32_t centre) {
    orr_hensel_sets sets = orr_hensel_from_table(rule->table, centre);
    uint32_t counts = centre ? rule->survival : rule->birth;
    for (uint32_t count = 0; count < ORR_HENSEL_COUNTS; count++) {
        if (rule->family != ORR_RULE_ISOTROPIC) {
            if (counts >> count & 1)
                put(name, "%u", count);
        } else if (sets.of_count[count] != 0) {
            put(name, "%u", count);
            put_letters(name, count, sets.of_count[count]);
        }
    }
}

static void put_2d(orr_rule_name *name, const orr_rule *rule, const orr_bounds *bounds) {
    if (rule->states > 2) {
        put_conditions(name, rule, 1);
        put(name, "/");
        put_conditions(name, rule, 0);
        put(name, "/%u", rule->states);
    } else {
        put(name, "B");
        put_conditions(name, rule, 0);
        put(name, "/S");
        put_conditions(name, rule, 1);
    }
    if (bounds && bounds->given && bounds->edge != ORR_EDGE_UNBOUNDED &&
        (bounds->width > 0 || bounds->height > 0))
        put(name, ":%c%u,%u", bounds->edge == ORR_EDGE_WRAP ? 'T' : 'P', bounds->width,
            bounds->height);
}

/* Three or more counts in a row become a range. */
static void put_list(orr_rule_name *name, uint32_t counts) {
    counts &= (2u << 26) - 1;
    const char *comma = "";
    for (uint32_t count = 0; counts >> count != 0; count++) {
        if (!(counts >> count & 1))
            continue;
        put(name, "%s%u", comma, count);
        comma = ",";
        if ((counts >> count & 7) == 7) {
            while (counts >> (count + 1) & 1)
                count++;
            put(name, "-%u", count);
        }
    }
}

static void put_3d(orr_rule_name *name, const orr_rule *rule) {
    put(name, "B");
    put_list(name, rule->birth);
    put(name, "/S");
    put_list(name, rule->survival);
    if (rule->states > 2)
        put(name, "/C%u", rule->states);
}

orr_rule_name orr_rule_format(const orr_rule *rule, const orr_bounds *bounds) {
    orr_rule_name name = {""};
    if (rule->dimensions == 1)
        put(&name, "%u", rule->table[0] & 255);
    else if (rule->dimensions == 3)
        put_3d(&name, rule);
    else
        put_2d(&name, rule, bounds);
    return name;
}
