/* Golly's macrocell format: a quadtree whose equal parts are written once. Each line is a node,
 * numbered from 1, and the last is the root.
 *
 *   [M2]
 *   .*$..*$***$     a leaf: 8 x 8 cells, with '$' after each row
 *   4 0 0 1 0       a square of side 2^4, and its NW, NE, SW and SE quarters; 0 is empty
 *
 * A few lines can describe more cells than any machine holds, so each node's box is worked out from
 * its quarters' boxes as it is read, and no cell is visited until the whole is known to fit. */
#include "io/reader.h"

#include "base/size.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LEAF_LEVEL = 3, LEAF_SIDE = 8, MAX_BOXED_LEVEL = 60 };

typedef struct node {
    int64_t level;
    union {
        uint32_t quarters[4];
        uint8_t rows[LEAF_SIDE];
    };
    bool has_cells, has_parent;
    orr_outline box; /* from the node's corner; only up to MAX_BOXED_LEVEL */
} node;

typedef struct quadtree {
    node *nodes; /* nodes[0] is the empty node of every level */
    size_t count, capacity;
} quadtree;

static orr_status add_node(quadtree *tree, node added, orr_error *error) {
    if (tree->count == tree->capacity) {
        uint64_t capacity = 2 * (uint64_t)tree->capacity + 64;
        if (capacity > orr_min(UINT32_MAX, SIZE_MAX / sizeof added))
            return ORR_OUT_OF_MEMORY(error);
        node *nodes = realloc(tree->nodes, (size_t)capacity * sizeof added);
        if (!nodes)
            return ORR_OUT_OF_MEMORY(error);
        tree->nodes = nodes;
        tree->capacity = (size_t)capacity;
    }
    tree->nodes[tree->count++] = added;
    return ORR_OK;
}

static orr_status read_leaf(orr_line line, node *leaf, orr_error *error) {
    *leaf = (node){.level = LEAF_LEVEL};
    for (int64_t x = 0, y = 0; !orr_at_end(line); line.at++) {
        if (!orr_next_is_any(line, ".*$"))
            return ORR_FAIL(error, ORR_BAD_DATA, "expected '.', '*' or '$' in a leaf, but found %s",
                            orr_quote(line).text);
        if (y == LEAF_SIDE || (x == LEAF_SIDE && *line.at != '$'))
            return ORR_FAIL(error, ORR_BAD_DATA, "this leaf is larger than 8 x 8 cells");
        if (*line.at == '*') {
            leaf->rows[y] |= (uint8_t)(1u << x);
            leaf->box = orr_outline_union(leaf->box, (orr_outline){x, y, x + 1, y + 1});
            leaf->has_cells = true;
        }
        x = *line.at == '$' ? 0 : x + 1;
        y += *line.at == '$';
    }
    return ORR_OK;
}

static orr_outline box_of_quarters(const quadtree *tree, const node *parent) {
    int64_t half = INT64_C(1) << (parent->level - 1);
    orr_outline whole = {0};
    for (int i = 0; i < 4; i++) {
        orr_outline box = tree->nodes[parent->quarters[i]].box;
        int64_t x = i % 2 * half, y = i / 2 * half;
        whole = orr_outline_union(
            whole, (orr_outline){box.left + x, box.top + y, box.right + x, box.bottom + y});
    }
    return whole;
}

static orr_status read_branch(quadtree *tree, orr_line line, node *branch, orr_error *error) {
    orr_line written = line;
    int64_t level = 0, numbers[4];
    bool complete = orr_take_integer(&line, &level);
    for (int i = 0; i < 4 && complete; i++)
        complete = orr_take_integer(&line, &numbers[i]);
    if (!complete || !orr_at_end(line) || level < 1)
        return ORR_FAIL(error, ORR_BAD_DATA,
                        "expected a leaf, or a level and four node numbers, but found %s",
                        orr_quote(written).text);
    if (level <= LEAF_LEVEL)
        return ORR_FAIL(error, ORR_UNSUPPORTED,
                        "this is a multi-state macrocell file, and Orrery reads only two-state "
                        "ones; save it as RLE");

    *branch = (node){.level = level};
    for (int i = 0; i < 4; i++) {
        if (numbers[i] < 0 || (uint64_t)numbers[i] >= tree->count)
            return ORR_FAIL(error, ORR_BAD_DATA, "node %" PRId64 " is not defined above this line",
                            numbers[i]);
        node *quarter = &tree->nodes[numbers[i]];
        if (numbers[i] != 0 && quarter->level != level - 1)
            return ORR_FAIL(error, ORR_BAD_DATA,
                            "node %" PRId64 " has level %" PRId64
                            ", so it is no quarter of one of level %" PRId64,
                            numbers[i], quarter->level, level);
        quarter->has_parent = true;
        branch->quarters[i] = (uint32_t)numbers[i];
        branch->has_cells |= quarter->has_cells;
    }
    if (level <= MAX_BOXED_LEVEL)
        branch->box = box_of_quarters(tree, branch);
    return ORR_OK;
}

static orr_status read_nodes(orr_reader *reader, quadtree *tree) {
    ORR_TRY(add_node(tree, (node){0}, reader->error));
    for (orr_line line; orr_next_line(&reader->lines, &line);) {
        if (orr_take_word(&line, "#r")) {
            ORR_TRY(orr_reader_set_rule(reader, line));
        } else if (orr_take_word(&line, "#frames")) {
            return ORR_FAIL(reader->error, ORR_UNSUPPORTED,
                            "this macrocell file is a timeline; save one of its frames");
        } else if (!orr_at_end(line) && !orr_next_is_any(line, "#[")) {
            node next;
            ORR_TRY(orr_next_is_any(line, ".*$") ? read_leaf(line, &next, reader->error)
                                                 : read_branch(tree, line, &next, reader->error));
            ORR_TRY(add_node(tree, next, reader->error));
        }
    }
    return tree->count > 1 ? ORR_OK : orr_reader_found_nothing(reader);
}

/* Nothing marks the end of a file, but one that was cut off has nodes still waiting for a parent.
 */
static orr_status check_whole(const quadtree *tree, orr_error *error) {
    size_t last = tree->count - 1;
    for (size_t i = 1; i < last; i++)
        if (!tree->nodes[i].has_parent && tree->nodes[i].level >= tree->nodes[last].level)
            return ORR_FAIL(error, ORR_BAD_DATA,
                            "the file is cut off: node %zu is not part of the last one", i);
    return ORR_OK;
}

/* Replaces a square by one of half its side with the same live cells, made of 2 x 2 of its 4 x 4
 * sixteenths. This brings a small pattern in a tree of any depth within reach of 64 bits. */
static bool zoom_in(const quadtree *tree, node *square) {
    uint32_t parts[5][5] = {0};
    int left = 3, top = 3, right = 0, bottom = 0;
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            const node *quarter = &tree->nodes[square->quarters[y / 2 * 2 + x / 2]];
            parts[y][x] = quarter->quarters[y % 2 * 2 + x % 2];
            if (!tree->nodes[parts[y][x]].has_cells)
                continue;
            left = x < left ? x : left;
            top = y < top ? y : top;
            right = x > right ? x : right;
            bottom = y;
        }
    }
    for (int i = 0; i < 4; i++)
        square->quarters[i] = parts[top + i / 2][left + i % 2];
    square->level--;
    return right - left < 2 && bottom - top < 2;
}

static orr_status plot_node(orr_reader *reader, const quadtree *tree, const node *square, int64_t x,
                            int64_t y) {
    if (!square->has_cells)
        return ORR_OK;
    if (square->level == LEAF_LEVEL) {
        for (int row = 0; row < LEAF_SIDE; row++)
            ORR_TRY(orr_plot_bits(&reader->plot, x, y + row, square->rows[row], reader->error));
        return ORR_OK;
    }
    int64_t half = INT64_C(1) << (square->level - 1);
    for (int i = 0; i < 4; i++)
        ORR_TRY(plot_node(reader, tree, &tree->nodes[square->quarters[i]], x + i % 2 * half,
                          y + i / 2 * half));
    return ORR_OK;
}

/* Golly puts cell (0, 1) at the corner of the root's south-east quarter. */
static void place_in_bounded_grid(orr_pattern *pattern, const node *root) {
    int64_t half = INT64_C(1) << (root->level - 1);
    pattern->has_position = true;
    pattern->x = root->box.left - half;
    pattern->y = root->box.top - half + 1;
}

static orr_status read_tree(orr_reader *reader, quadtree *tree) {
    ORR_TRY(read_nodes(reader, tree));
    ORR_TRY(check_whole(tree, reader->error));
    node root = tree->nodes[tree->count - 1];
    if (!root.has_cells)
        return ORR_OK;
    if (root.level > MAX_BOXED_LEVEL) {
        while (root.level > MAX_BOXED_LEVEL)
            if (!zoom_in(tree, &root))
                return ORR_FAIL(reader->error, ORR_LIMIT,
                                "the live cells span over 2^%" PRId64
                                ", past the limit of %u a side",
                                root.level - 1, ORR_MAX_SIDE);
        root.box = box_of_quarters(tree, &root);
    } else if (strchr(reader->pattern->rule, ':')) {
        place_in_bounded_grid(reader->pattern, &root);
    }
    if (!reader->plot.cells)
        return orr_plot_measure(&reader->plot, root.box, 1, reader->error);
    return plot_node(reader, tree, &root, 0, 0);
}

orr_status orr_read_macrocell(orr_reader *reader) {
    quadtree tree = {0};
    orr_status status = read_tree(reader, &tree);
    free(tree.nodes);
    return status;
}
