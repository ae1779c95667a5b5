/* Any text either fails with a message or gives a tree that WGSL can be written for. */
#include "base/text.h"
#include "fuzz/fuzz.h"
#include "ops/calc/tree.h"

#include <string.h>

static void check_node(const orr_tree *tree, uint32_t id, size_t text_size) {
    const orr_node *node = &tree->nodes[id];
    REQUIRE(node->kind < ORR_KINDS && node->nesting <= ORR_CALC_MAX_NESTING);
    for (uint32_t i = 0; i < node->arity; i++)
        REQUIRE(node->arguments[i] < id);
    if (node->role == ORR_NODE_TOTAL)
        REQUIRE(node->start < node->end && node->end <= text_size);
    if (node->role != ORR_NODE_OPERATION)
        return;
    REQUIRE(node->operation->wgsl[node->which]);
    for (uint32_t i = 0; i < node->arity; i++) {
        bool condition = i == 0 && node->operation->typing == ORR_TYPING_CHOICE;
        REQUIRE(tree->nodes[node->arguments[i]].kind == (condition ? ORR_KIND_BOOL : node->which));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static orr_tree tree;
    orr_text text = {0};
    orr_text_append(&text, data, size);
    REQUIRE(text.data);
    orr_expression expression = {text.data,
                                 {ORR_INTEGER("n", -7),
                                  ORR_NUMBER("r", 0.5),
                                  {.name = "c", .type = ORR_C64, .real = 1, .imaginary = 2}}};
    orr_error error = {0};
    orr_status status = orr_tree_parse(&tree, &expression, &error);
    if (status == ORR_OK) {
        REQUIRE(tree.root < tree.count);
        for (uint32_t id = 0; id < tree.count; id++)
            check_node(&tree, id, size);
    } else {
        REQUIRE(error.status == status && (status == ORR_LIMIT || strstr(error.message, "column")));
    }
    orr_text_free(&text);
    return 0;
}
