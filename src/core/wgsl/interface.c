#include "core/wgsl/interface.h"

#include "base/size.h"
#include "base/suggest.h"
#include "core/wgsl/complexity.h"
#include "core/wgsl/constant.h"
#include "core/wgsl/layout.h"

#include <stdio.h>

static orr_status copy_name(char copy[ORR_WGSL_MAX_NAME], const orr_wgsl_token *name,
                            orr_error *error) {
    if (name->size >= ORR_WGSL_MAX_NAME)
        return ORR_WGSL_FAIL(error, name, ORR_LIMIT, "a name may have %d bytes; shorten `%.*s`",
                             ORR_WGSL_MAX_NAME - 1, ORR_WGSL_TEXT(name));
    memcpy(copy, name->text, name->size);
    copy[name->size] = '\0';
    return ORR_OK;
}

static bool is_entry_point(const orr_wgsl_declaration *d) {
    return d->kind == ORR_WGSL_FUNCTION && orr_wgsl_attribute(d->first, "compute");
}

static orr_status no_such_entry(const orr_wgsl_module *module, const char *wanted) {
    char name[ORR_WGSL_MAX_NAME], nearest[ORR_WGSL_MAX_NAME] = "";
    size_t least = SIZE_MAX;
    for (size_t i = 0; wanted && i < module->global_count; i++) {
        const orr_wgsl_declaration *d = &module->declarations[i];
        if (d->kind == ORR_WGSL_FUNCTION && orr_wgsl_is(d->name, wanted))
            return ORR_WGSL_FAIL(module->error, d->name, ORR_INVALID,
                                 "`%s` is not an entry point; mark it @compute", wanted);
        if (!is_entry_point(d))
            continue;
        snprintf(name, sizeof name, "%.*s", ORR_WGSL_TEXT(d->name));
        orr_suggestion suggestion = {.given = wanted};
        orr_suggest(&suggestion, name);
        if (suggestion.distance < least) {
            least = suggestion.distance;
            memcpy(nearest, name, sizeof name);
        }
    }
    if (least == SIZE_MAX)
        return ORR_FAIL(module->error, ORR_INVALID,
                        "the source has no entry point; mark a function @compute");
    return ORR_FAIL(module->error, ORR_INVALID, "there is no entry point `%s`; the nearest is `%s`",
                    wanted, nearest);
}

/* Leaves `*entry` NULL if there is none. */
static orr_status find_entry(const orr_wgsl_module *module, const char *wanted,
                             orr_wgsl_declaration **entry) {
    for (size_t i = 0; i < module->global_count; i++) {
        orr_wgsl_declaration *d = &module->declarations[i];
        if (!is_entry_point(d) || (wanted && !orr_wgsl_is(d->name, wanted)))
            continue;
        if (*entry)
            return ORR_FAIL(module->error, ORR_INVALID,
                            "the source has several entry points, such as `%.*s` and `%.*s`; name "
                            "the one to run",
                            ORR_WGSL_TEXT((*entry)->name), ORR_WGSL_TEXT(d->name));
        *entry = d;
    }
    return ORR_OK;
}

static orr_status read_workgroup_size(orr_wgsl_module *module, const orr_wgsl_declaration *entry,
                                      uint32_t size[3]) {
    const orr_wgsl_token *at = orr_wgsl_attribute(entry->first, "workgroup_size");
    if (!at)
        return ORR_WGSL_FAIL(module->error, entry->name, ORR_INVALID,
                             "`%.*s` needs a size, such as @workgroup_size(64)",
                             ORR_WGSL_TEXT(entry->name));
    ORR_TRY(orr_wgsl_expect(&at, "(", module->error));
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = 1;
        if (axis == 0 || at->kind != ')')
            ORR_TRY(
                orr_wgsl_evaluate_count(module, &at, ')', "a workgroup's size", 1, &size[axis]));
    }
    return orr_wgsl_expect(&at, ")", module->error);
}

static orr_status add_member(orr_wgsl_interface *found, const orr_wgsl_token *name, uint64_t offset,
                             uint64_t size, orr_error *error) {
    if (found->member_count == ORR_WGSL_MAX_MEMBERS)
        return ORR_WGSL_FAIL(error, name, ORR_LIMIT,
                             "a uniform may have %d members; gather some into a struct or an array",
                             ORR_WGSL_MAX_MEMBERS);
    orr_wgsl_member *member = &found->members[found->member_count++];
    member->offset = (uint32_t)offset;
    member->size = (uint32_t)size;
    return copy_name(member->name, name, error);
}

static orr_status add_members(orr_wgsl_module *module, const orr_wgsl_declaration *uniform,
                              const orr_wgsl_layout *layout, orr_wgsl_interface *found) {
    if (layout->stride != 0)
        return ORR_WGSL_FAIL(module->error, uniform->name, ORR_INVALID,
                             "the uniform `%.*s` has an array with no length; make it a "
                             "`var<storage>`",
                             ORR_WGSL_TEXT(uniform->name));
    if (!layout->structure)
        return add_member(found, uniform->name, 0, layout->size, module->error);
    orr_wgsl_member_walk walk = {.next = layout->structure->value + 1};
    while (walk.next != layout->structure->last) {
        ORR_TRY(orr_wgsl_next_member(module, &walk));
        ORR_TRY(add_member(found, walk.name, walk.offset, walk.layout.size, module->error));
    }
    return ORR_OK;
}

static orr_status read_access(const orr_wgsl_declaration *var, orr_wgsl_access *access,
                              orr_error *error) {
    const orr_wgsl_token *space = var->space;
    if (!space)
        return ORR_WGSL_FAIL(
            error, var->name, ORR_INVALID,
            "`%.*s` needs an address space, as in `var<storage>` or `var<private>`",
            ORR_WGSL_TEXT(var->name));
    if (orr_wgsl_is(space, "uniform"))
        *access = ORR_WGSL_UNIFORM;
    else if (!orr_wgsl_is(space, "storage"))
        return ORR_WGSL_FAIL(
            error, space, ORR_UNSUPPORTED,
            "kernels take no `var<%.*s>`; use storage, uniform, workgroup or private",
            ORR_WGSL_TEXT(space));
    else if (space[1].kind != ',' || space[2].kind == '>' || orr_wgsl_is(&space[2], "read"))
        *access = ORR_WGSL_READ;
    else if (orr_wgsl_is(&space[2], "read_write"))
        *access = ORR_WGSL_WRITE;
    else
        return ORR_WGSL_EXPECTED(error, &space[2], "`read` or `read_write`");
    return ORR_OK;
}

static orr_status read_slot(orr_wgsl_module *module, const orr_wgsl_declaration *var,
                            uint32_t *slot) {
    if (!orr_wgsl_attribute(var->first, "group") || !orr_wgsl_attribute(var->first, "binding"))
        return ORR_WGSL_FAIL(module->error, var->name, ORR_INVALID,
                             "`%.*s` needs both @group(0) and a @binding",
                             ORR_WGSL_TEXT(var->name));
    uint32_t group = 0;
    ORR_TRY(orr_wgsl_attribute_count(module, var->first, "group", 0, &group));
    if (group != 0)
        return ORR_WGSL_FAIL(module->error, var->name, ORR_UNSUPPORTED,
                             "`%.*s` is in group %u; put every binding in @group(0)",
                             ORR_WGSL_TEXT(var->name), group);
    return orr_wgsl_attribute_count(module, var->first, "binding", 0, slot);
}

static orr_status check_clashes(const orr_wgsl_interface *found, const orr_wgsl_binding *binding,
                                const orr_wgsl_token *at, orr_error *error) {
    for (uint32_t i = 0; i < found->binding_count; i++) {
        const orr_wgsl_binding *other = &found->bindings[i];
        if (other->slot == binding->slot)
            return ORR_WGSL_FAIL(error, at, ORR_INVALID,
                                 "`%s` and `%s` are both @binding(%u); give each its own number",
                                 other->name, binding->name, binding->slot);
        if (other->access == ORR_WGSL_UNIFORM && binding->access == ORR_WGSL_UNIFORM)
            return ORR_WGSL_FAIL(error, at, ORR_UNSUPPORTED,
                                 "a kernel takes one uniform; put `%s` and `%s` in one struct",
                                 other->name, binding->name);
    }
    return ORR_OK;
}

static orr_status add_binding(orr_wgsl_module *module, const orr_wgsl_declaration *var,
                              const orr_wgsl_layout *layout, orr_wgsl_interface *found) {
    orr_wgsl_binding binding = {
        .scalars = layout->scalars, .min_bytes = layout->size, .stride = layout->stride};
    ORR_TRY(copy_name(binding.name, var->name, module->error));
    ORR_TRY(read_access(var, &binding.access, module->error));
    ORR_TRY(read_slot(module, var, &binding.slot));
    ORR_TRY(check_clashes(found, &binding, var->name, module->error));
    if (found->binding_count == ORR_WGSL_MAX_BINDINGS)
        return ORR_WGSL_FAIL(module->error, var->name, ORR_LIMIT,
                             "a kernel may use %d bindings, and `%s` is one more; join some arrays",
                             ORR_WGSL_MAX_BINDINGS, binding.name);
    found->bindings[found->binding_count++] = binding;
    return binding.access == ORR_WGSL_UNIFORM ? add_members(module, var, layout, found) : ORR_OK;
}

static orr_status add_variable(orr_wgsl_module *module, const orr_wgsl_declaration *var,
                               orr_wgsl_interface *found) {
    if (var->space && orr_wgsl_is(var->space, "private"))
        return ORR_OK;
    const orr_wgsl_token *at = var->type;
    if (!at)
        return ORR_WGSL_EXPECTED(module->error, var->name + 1, "`:` and a type");
    orr_wgsl_layout layout;
    ORR_TRY(orr_wgsl_lay_out(module, &at, &layout));
    if (!var->space || !orr_wgsl_is(var->space, "workgroup"))
        return add_binding(module, var, &layout, found);
    if (layout.stride != 0)
        return ORR_WGSL_FAIL(module->error, var->name, ORR_INVALID,
                             "`%.*s` is in workgroup memory, so its array needs a length",
                             ORR_WGSL_TEXT(var->name));
    found->workgroup_bytes += orr_round_up(layout.size, 16); /* as WebGPU counts it */
    return ORR_OK;
}

static bool is_subgroup_built_in(const orr_wgsl_module *module, const orr_wgsl_token *at) {
    if (orr_wgsl_is(at, "builtin") && at[1].kind == '(')
        return orr_wgsl_starts_with(&at[2], "subgroup_") || orr_wgsl_is(&at[2], "num_subgroups");
    return at[1].kind == '(' && !orr_wgsl_meaning(module, at) &&
           (orr_wgsl_starts_with(at, "subgroup") || orr_wgsl_starts_with(at, "quadSwap") ||
            orr_wgsl_is(at, "quadBroadcast"));
}

static orr_status read_features(const orr_wgsl_module *module, orr_wgsl_interface *found) {
    for (const orr_wgsl_token *at = module->tokens; at->kind != ORR_WGSL_END; at++) {
        if (orr_wgsl_is(at, "f16") && !orr_wgsl_meaning(module, at) && at[1].kind != ':' &&
            at[-1].kind != '.')
            return ORR_WGSL_FAIL(
                module->error, at, ORR_UNSUPPORTED,
                "`f16` is not on every GPU; use f32, and pack2x16float to store it");
        found->uses_subgroups |= is_subgroup_built_in(module, at);
    }
    return ORR_OK;
}

static orr_status read_interface(orr_wgsl_module *module, const char *wanted,
                                 orr_wgsl_interface *found) {
    ORR_TRY(read_features(module, found));
    orr_wgsl_declaration *entry = NULL;
    ORR_TRY(find_entry(module, wanted, &entry));
    if (!entry)
        return no_such_entry(module, wanted);
    ORR_TRY(copy_name(found->entry, entry->name, module->error));
    ORR_TRY(orr_wgsl_mark_reached(module, entry));
    ORR_TRY(orr_wgsl_check_complexity(module));
    ORR_TRY(read_workgroup_size(module, entry, found->workgroup_size));
    for (size_t i = 0; i < module->global_count; i++)
        if (module->declarations[i].kind == ORR_WGSL_VAR && module->declarations[i].reached)
            ORR_TRY(add_variable(module, &module->declarations[i], found));
    return ORR_OK;
}

orr_status orr_wgsl_read_interface(const char *source, const char *entry, orr_wgsl_interface *found,
                                   orr_error *error) {
    memset(found, 0, sizeof *found);
    orr_wgsl_module module;
    orr_status status = orr_wgsl_module_read(&module, source, error);
    if (status == ORR_OK)
        status = read_interface(&module, entry, found);
    orr_wgsl_module_free(&module);
    return status;
}
