/* Golly's bounded grids: what follows the colon in B3/S23:T64,48. */
#include "automata/rule/notation.h"

#include <orrery/grid.h>

static const char *foreign_topology(const char *plain) {
    switch (*plain) {
    case 'k':
        return "a Klein bottle";
    case 'c':
        return "a cross-surface";
    case 's':
        return "a sphere";
    case 't':
        for (const char *at = plain; *at; at++)
            if (orr_is_digit(at[0]) && (at[1] == '+' || at[1] == '-'))
                return "a shifted torus";
        return NULL;
    default:
        return NULL;
    }
}

static bool read_sides(const char *at, uint32_t *width, uint32_t *height) {
    if (!orr_rule_number(&at, width))
        return false;
    *height = *width;
    if ((orr_rule_skip(&at, ",") || orr_rule_skip(&at, " ")) && *at != '\0')
        return orr_rule_number(&at, height) && *at == '\0';
    return *at == '\0';
}

orr_status orr_rule_read_bounds(const char *plain, orr_bounds *bounds, orr_error *error) {
    const char *foreign = foreign_topology(plain);
    if (foreign)
        return ORR_FAIL(error, ORR_UNSUPPORTED,
                        "%s is not supported; use a torus (:T64,48) or a plane (:P64,48)", foreign);
    uint32_t width, height;
    if ((*plain != 't' && *plain != 'p') || !read_sides(plain + 1, &width, &height))
        return ORR_MALFORMED(error, "a bounded grid is :T for a torus or :P for a plane, then the "
                                    "width and height, as in :T64,48");
    if (width > ORR_MAX_SIDE || height > ORR_MAX_SIDE)
        return ORR_FAIL(error, ORR_LIMIT, "the grid is too large; the limit is %u cells a side",
                        ORR_MAX_SIDE);
    if (width > 0 || height > 0)
        *bounds = (orr_bounds){.given = true,
                               .edge = *plain == 't' ? ORR_EDGE_WRAP : ORR_EDGE_DEAD,
                               .width = width,
                               .height = height};
    return ORR_OK;
}
