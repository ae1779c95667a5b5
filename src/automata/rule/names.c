/* Rules known by name, and families known only well enough to be refused by name. */
#include "automata/rule/notation.h"
#include "base/size.h"
#include "base/suggest.h"

static const struct {
    const char *name, *plain;
} named_rules[] = {
    {"Life", "b3/s23"},
    {"Conway", "b3/s23"},
    {"Conway's Life", "b3/s23"},
    {"Game of Life", "b3/s23"},
    {"HighLife", "b36/s23"},
    {"Seeds", "b2/s"},
    {"Day & Night", "b3678/s34678"},
    {"Day and Night", "b3678/s34678"},
    {"Life without Death", "b3/s012345678"},
    {"Replicator", "b1357/s1357"},
    {"Diamoeba", "b35678/s5678"},
    {"2x2", "b36/s125"},
    {"34 Life", "b34/s34"},
    {"Morley", "b368/s245"},
    {"Anneal", "b4678/s35678"},
    {"Maze", "b3/s12345"},
    {"Coral", "b3/s45678"},
    {"Brian's Brain", "/2/3"},
    {"Star Wars", "345/2/4"},
};

static bool is_significant(char c) {
    return orr_rule_is_letter(orr_lower(c)) || orr_is_digit(c);
}

/* Punctuation does not count, so "brians-brain" is Brian's Brain. */
static bool same_name(const char *a, const char *b) {
    for (;; a++, b++) {
        while (*a && !is_significant(*a))
            a++;
        while (*b && !is_significant(*b))
            b++;
        if (*a == '\0' || orr_lower(*a) != orr_lower(*b))
            return *a == '\0' && *b == '\0';
    }
}

const char *orr_rule_look_up(const char *plain) {
    for (size_t i = 0; i < ORR_COUNT(named_rules); i++)
        if (same_name(plain, named_rules[i].name))
            return named_rules[i].plain;
    return NULL;
}

/* In a pattern, '#' is any digit and '*' is any text. */
static bool matches(const char *text, const char *pattern) {
    const char *after_star = NULL, *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == '#' ? orr_is_digit(*text) : *pattern == *text) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

/* Does it start as birth and survival do, and not as a word? */
static bool is_notation(const char *plain) {
    return !orr_rule_is_letter(plain[strspn(plain, "bscg")]);
}

typedef struct family {
    const char *name;
    const char *patterns[10];
} family;

static const family other_notations[] = {
    {"MAP rules", {"map*"}},
    {"Larger than Life and HROT rules", {"r#*,*", "r#*b#*", "g#*r#*b#*t#*"}},
    {"Margolus rules", {"m#*,*", "ms,d*"}},
    {"alternating rules", {"*|*"}},
    {"History, Super and Investigator rules", {"*history", "*super", "*investigator"}},
    {"rule tables",
     {"wireworld", "jvn*", "nobili*", "hutton*", "langton*", "codd*", "banks*", "*loop*",
      "turmite*"}},
};

static const family suffixes_2d[] = {
    {"triangular neighbourhoods", {"*l", "*le", "*lv", "*li", "*lo"}},
    {"hexagonal neighbourhoods", {"*h"}},
    {"von Neumann neighbourhoods", {"*v"}},
};

static const family suffixes_3d[] = {
    {"von Neumann neighbourhoods", {"*v", "*vn", "*/n", "3d*f"}},
    {"hexahedral neighbourhoods", {"*h"}},
    {"corner and edge neighbourhoods", {"3d*c", "3d*e"}},
};

static const char *family_of(const char *plain, const family *families, size_t count) {
    for (const family *f = families; f < families + count; f++)
        for (size_t i = 0; i < ORR_COUNT(f->patterns) && f->patterns[i]; i++)
            if (matches(plain, f->patterns[i]))
                return f->name;
    return NULL;
}

static const char *foreign_family(const char *plain, uint32_t dimensions) {
    const char *name = family_of(plain, other_notations, ORR_COUNT(other_notations));
    if (name || !is_notation(plain))
        return name;
    if (dimensions == 3)
        return family_of(plain, suffixes_3d, ORR_COUNT(suffixes_3d));
    if (matches(plain, "#*,*,*,*,*") && plain[strspn(plain, "0123456789,")] == '\0')
        return "Larger than Life rules";
    return family_of(plain, suffixes_2d, ORR_COUNT(suffixes_2d));
}

orr_status orr_rule_refuse_foreign(const char *plain, uint32_t dimensions, orr_error *error) {
    const char *ours = dimensions == 2 ? "a Life-like (B3/S23), Generations (345/2/4) or isotropic "
                                         "(B2-a/S12) rule on the 8 nearest cells"
                                       : "a totalistic rule on 26 neighbours, such as B5/S4,5";
    const char *foreign = foreign_family(plain, dimensions);
    if (foreign)
        return ORR_FAIL(error, ORR_UNSUPPORTED, "%s are not supported; give %s", foreign, ours);
    if (is_notation(plain))
        return ORR_OK;
    if (matches(plain, "w#*") || matches(plain, "rule#*"))
        return ORR_MALFORMED(error, "that is a 1D rule; in %uD give %s", dimensions, ours);
    if (dimensions == 3)
        return ORR_MALFORMED(error, "3D rules have no names; give %s", ours);

    orr_suggestion suggestion = {.given = plain};
    for (size_t i = 0; i < ORR_COUNT(named_rules); i++)
        orr_suggest(&suggestion, named_rules[i].name);
    return ORR_FAIL(error, ORR_UNSUPPORTED,
                    "the name is unknown (the nearest is \"%s\"), and rule tables are not "
                    "supported; give %s",
                    suggestion.nearest, ours);
}
