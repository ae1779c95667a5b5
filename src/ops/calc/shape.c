/* Shapes, and how they broadcast. An orr_array_desc stands for one, and its type is ignored. */
#include "ops/calc/tree.h"

#include "base/size.h"

#include <inttypes.h>
#include <string.h>

orr_array_desc orr_shape_of(orr_view view) {
    if (view.first == 0 && view.count == orr_whole(view.array).count)
        return *orr_array_describe(view.array);
    return (orr_array_desc){.rank = 1, .shape = {view.count}};
}

uint64_t orr_shape_count(const orr_array_desc *shape) {
    uint64_t count = 1;
    for (uint32_t axis = 0; axis < shape->rank; axis++)
        count = orr_times(count, shape->shape[axis]);
    return count;
}

static uint64_t extent_from_last(const orr_array_desc *shape, uint32_t axis) {
    return axis < shape->rank ? shape->shape[shape->rank - 1 - axis] : 1;
}

static void append_shape(orr_error *error, const char *before, const orr_array_desc *shape) {
    orr_error_append(error, "%s(", before);
    for (uint32_t axis = 0; axis < shape->rank; axis++)
        orr_error_append(error, "%s%" PRIu64, axis ? ", " : "", shape->shape[axis]);
    orr_error_append(error, shape->rank == 1 ? ",)" : ")");
}

static orr_status broadcast(orr_array_desc *shape, const char *name, const orr_array_desc *other,
                            orr_error *error) {
    orr_array_desc both = {.rank = (uint32_t)orr_max(shape->rank, other->rank)};
    for (uint32_t axis = 0; axis < both.rank; axis++) {
        uint64_t ours = extent_from_last(shape, axis), theirs = extent_from_last(other, axis);
        if (ours != theirs && ours != 1 && theirs != 1) {
            orr_error_set(error, ORR_INVALID, "the shapes do not broadcast: `%.64s`", name);
            append_shape(error, " is ", other);
            append_shape(error, ", and what it meets is ", shape);
            return ORR_INVALID;
        }
        both.shape[both.rank - 1 - axis] = ours == 1 ? theirs : ours;
    }
    *shape = both;
    return ORR_OK;
}

orr_status orr_shape_check_fit(const orr_array_desc *shape, const orr_array_desc *output,
                               orr_error *error) {
    for (uint32_t axis = 0; axis < shape->rank; axis++) {
        uint64_t extent = extent_from_last(shape, axis);
        if (extent != 1 && extent != extent_from_last(output, axis)) {
            orr_error_set(error, ORR_INVALID, "the shapes do not broadcast: the result");
            append_shape(error, " is ", shape);
            append_shape(error, ", and the output is ", output);
            return ORR_INVALID;
        }
    }
    return ORR_OK;
}

void orr_tree_mark(const orr_tree *tree, orr_node_id root, bool *live) {
    memset(live, 0, root * sizeof *live);
    live[root] = true;
    for (uint32_t id = root; id > 0; id--) {
        const orr_node *node = &tree->nodes[id];
        if (live[id] && node->role != ORR_NODE_TOTAL && node->role != ORR_NODE_COUNT)
            for (uint32_t i = 0; i < node->arity; i++)
                live[node->arguments[i]] = true;
    }
}

orr_status orr_tree_spread(const orr_tree *tree, orr_array_desc *shape) {
    const orr_operand *operands = tree->expression->operands;
    for (size_t i = 0; i < ORR_MAX_OPERANDS; i++)
        if (operands[i].grid)
            ORR_TRY(broadcast(shape, "the grid", operands[i].grid, tree->error));
    return ORR_OK;
}

orr_status orr_tree_shape(const orr_tree *tree, orr_node_id root, const orr_array_desc *fallback,
                          orr_array_desc *shape) {
    const orr_operand *operands = tree->expression->operands;
    bool live[ORR_CALC_MAX_NODES], placed = false;
    orr_tree_mark(tree, root, live);
    *shape = (orr_array_desc){0};
    for (uint32_t id = 0; id <= root; id++) {
        const orr_node *node = &tree->nodes[id];
        placed |= live[id] && (node->role == ORR_NODE_COORDINATE || node->role == ORR_NODE_INDEX);
        if (live[id] && node->role == ORR_NODE_ARRAY) {
            orr_array_desc own = orr_shape_of(operands[node->which].view);
            ORR_TRY(broadcast(shape, operands[node->which].name, &own, tree->error));
        }
    }
    if (placed)
        ORR_TRY(orr_tree_spread(tree, shape));
    if (placed && shape->rank == 0 && fallback)
        *shape = *fallback;
    if (placed && shape->rank == 0)
        return ORR_FAIL(tree->error, ORR_INVALID,
                        "x, y, z and i have nothing to range over; give an array or a size");
    if (orr_shape_count(shape) == UINT64_MAX)
        return ORR_FAIL(tree->error, ORR_LIMIT, "the shapes broadcast to over 2^64 elements");
    return ORR_OK;
}
