#include "core/wgsl/layout.h"

#include "base/size.h"
#include "core/wgsl/constant.h"
#include "core/wgsl/interface.h"

/* With f16 refused, every scalar has this size and alignment, even bool. */
enum { SCALAR_BYTES = 4 };

static orr_wgsl_layout vector(uint32_t length, uint32_t scalars) {
    return (orr_wgsl_layout){.size = (uint64_t)length * SCALAR_BYTES,
                             .alignment = (length == 3 ? 4 : length) * SCALAR_BYTES,
                             .scalars = scalars};
}

static orr_status unknown_type(orr_wgsl_module *module, const orr_wgsl_token *name) {
    if (name->kind != ORR_WGSL_NAME)
        return ORR_WGSL_EXPECTED(module->error, name, "a type");
    return ORR_WGSL_FAIL(module->error, name, ORR_INVALID, "there is no type named `%.*s`",
                         ORR_WGSL_TEXT(name));
}

static orr_status only_32_bits(orr_wgsl_module *module, const orr_wgsl_token *name) {
    return ORR_WGSL_FAIL(module->error, name, ORR_UNSUPPORTED,
                         "`%.*s` is not on every GPU; use types made of f32, u32 and i32",
                         ORR_WGSL_TEXT(name));
}

/* The <T> after a vector, a matrix or an atomic. */
static orr_status read_component(orr_wgsl_module *module, const orr_wgsl_token **at,
                                 orr_wgsl_layout *component) {
    ORR_TRY(orr_wgsl_expect(at, "<", module->error));
    ORR_TRY(orr_wgsl_lay_out(module, at, component));
    orr_wgsl_take(at, ",");
    return orr_wgsl_expect(at, ">", module->error);
}

static bool is_dimension(char c) {
    return c >= '2' && c <= '4';
}

/* The length of "vec3" or "mat4x2" at the start of a name, or 0. */
static uint32_t shape_length(const orr_wgsl_token *name) {
    const char *text = name->text;
    if (orr_wgsl_starts_with(name, "vec") && is_dimension(text[3]))
        return 4;
    bool is_matrix = orr_wgsl_starts_with(name, "mat") && is_dimension(text[3]) && text[4] == 'x' &&
                     is_dimension(text[5]);
    return is_matrix ? 6 : 0;
}

static orr_status lay_out_shape(orr_wgsl_module *module, const orr_wgsl_token *name,
                                const orr_wgsl_token **at, orr_wgsl_layout *layout) {
    uint32_t length = shape_length(name);
    const char *suffix = name->text + length;
    if (name->size == length)
        ORR_TRY(read_component(module, at, layout));
    else if (name->size > length + 1 || !strchr("fuih", *suffix))
        return unknown_type(module, name);
    else if (*suffix == 'h')
        return only_32_bits(module, name);
    else
        layout->scalars = *suffix == 'f'   ? ORR_WGSL_F32
                          : *suffix == 'u' ? ORR_WGSL_U32
                                           : ORR_WGSL_I32;

    *layout = vector((uint32_t)(suffix[-1] - '0'), layout->scalars);
    if (name->text[0] == 'm') /* an array of columns */
        layout->size = (uint64_t)(name->text[3] - '0') * layout->alignment;
    return ORR_OK;
}

static orr_status lay_out_array(orr_wgsl_module *module, const orr_wgsl_token **at,
                                orr_wgsl_layout *layout) {
    ORR_TRY(orr_wgsl_expect(at, "<", module->error));
    ORR_TRY(orr_wgsl_lay_out(module, at, layout));
    if (layout->stride != 0)
        return ORR_WGSL_FAIL(
            module->error, *at, ORR_INVALID,
            "an array's elements need a fixed size; give the inner array a length");
    uint64_t stride = orr_round_up(layout->size, layout->alignment);
    uint32_t length = 0;
    if (orr_wgsl_take(at, ",") && (*at)->kind != '>')
        ORR_TRY(orr_wgsl_evaluate_count(module, at, '>', "an array's length", 1, &length));
    layout->size = orr_times(stride, orr_max(length, 1));
    layout->stride = length == 0 ? stride : 0;
    layout->structure = NULL;
    return orr_wgsl_expect(at, ">", module->error);
}

/* No buffer can hold a pointer, but a parameter or an alias may be one. */
static orr_status lay_out_pointer(orr_wgsl_module *module, const orr_wgsl_token **at,
                                  orr_wgsl_layout *layout) {
    ORR_TRY(orr_wgsl_expect(at, "<", module->error));
    *at += (*at)->kind == ORR_WGSL_NAME; /* the address space */
    ORR_TRY(orr_wgsl_expect(at, ",", module->error));
    ORR_TRY(orr_wgsl_lay_out(module, at, layout));
    while ((*at)->kind == ',' || (*at)->kind == ORR_WGSL_NAME) /* the access mode */
        ++*at;
    *layout = vector(1, 0);
    return orr_wgsl_expect(at, ">", module->error);
}

static orr_status lay_out_built_in(orr_wgsl_module *module, const orr_wgsl_token *name,
                                   const orr_wgsl_token **at, orr_wgsl_layout *layout) {
    static const struct {
        const char *name;
        uint32_t set;
    } scalars[] = {
        {"u32", ORR_WGSL_U32}, {"i32", ORR_WGSL_I32}, {"f32", ORR_WGSL_F32}, {"bool", 0}};
    for (size_t i = 0; i < ORR_COUNT(scalars); i++) {
        if (orr_wgsl_is(name, scalars[i].name)) {
            *layout = vector(1, scalars[i].set);
            return ORR_OK;
        }
    }
    if (orr_wgsl_is(name, "array"))
        return lay_out_array(module, at, layout);
    if (orr_wgsl_is(name, "atomic"))
        return read_component(module, at, layout);
    if (orr_wgsl_is(name, "ptr"))
        return lay_out_pointer(module, at, layout);
    if (shape_length(name) > 0)
        return lay_out_shape(module, name, at, layout);
    if (orr_wgsl_is(name, "f16") || orr_wgsl_is(name, "f64") || orr_wgsl_is(name, "u64") ||
        orr_wgsl_is(name, "i64"))
        return only_32_bits(module, name);
    if (orr_wgsl_starts_with(name, "texture_") || orr_wgsl_starts_with(name, "sampler"))
        return ORR_WGSL_FAIL(module->error, name, ORR_UNSUPPORTED,
                             "kernels take no textures or samplers; pass an array as a "
                             "`var<storage>` in place of this `%.*s`",
                             ORR_WGSL_TEXT(name));
    return unknown_type(module, name);
}

orr_status orr_wgsl_next_member(orr_wgsl_module *module, orr_wgsl_member_walk *walk) {
    const orr_wgsl_token *attributes = walk->next;
    const orr_wgsl_token *at = walk->name = orr_wgsl_skip_attributes(attributes);
    if (at->kind != ORR_WGSL_NAME)
        return ORR_WGSL_EXPECTED(module->error, at, "the name of a member");
    if (walk->layout.stride != 0)
        return ORR_WGSL_FAIL(module->error, at, ORR_INVALID,
                             "`%.*s` follows an array with no length, which must come last",
                             ORR_WGSL_TEXT(at));
    at++;
    ORR_TRY(orr_wgsl_expect(&at, ":", module->error));
    ORR_TRY(orr_wgsl_lay_out(module, &at, &walk->layout));
    if (at->kind != '}')
        ORR_TRY(orr_wgsl_expect(&at, ",", module->error));

    uint32_t size = (uint32_t)walk->layout.size, *alignment = &walk->layout.alignment;
    ORR_TRY(orr_wgsl_attribute_count(module, attributes, "size", size, &size));
    ORR_TRY(orr_wgsl_attribute_count(module, attributes, "align", 1, alignment));
    if (*alignment & (*alignment - 1))
        return ORR_WGSL_FAIL(module->error, walk->name, ORR_INVALID,
                             "@align takes a power of two, not %u", *alignment);
    walk->offset = orr_round_up(walk->end, *alignment);
    walk->end = walk->offset + size;
    walk->next = at;
    return ORR_OK;
}

static orr_status lay_out_struct(orr_wgsl_module *module, const orr_wgsl_declaration *structure,
                                 orr_wgsl_layout *layout) {
    orr_wgsl_member_walk walk = {.next = structure->value + 1};
    *layout = (orr_wgsl_layout){.structure = structure};
    do {
        ORR_TRY(orr_wgsl_next_member(module, &walk));
        layout->alignment = (uint32_t)orr_max(layout->alignment, walk.layout.alignment);
        layout->scalars |= walk.layout.scalars;
    } while (walk.next != structure->last);
    layout->size = orr_round_up(walk.end, layout->alignment);
    layout->stride = walk.layout.stride;
    return ORR_OK;
}

static orr_status lay_out_declared(orr_wgsl_module *module, const orr_wgsl_token *name,
                                   orr_wgsl_layout *layout) {
    orr_wgsl_declaration *d = orr_wgsl_meaning(module, name);
    if (d->kind != ORR_WGSL_STRUCT && d->kind != ORR_WGSL_ALIAS)
        return ORR_WGSL_EXPECTED(module->error, name, "a type");
    if (!d->known) {
        const orr_wgsl_token *at = d->value;
        ORR_TRY(d->kind == ORR_WGSL_STRUCT ? lay_out_struct(module, d, layout)
                                           : orr_wgsl_lay_out(module, &at, layout));
        d->layout = *layout;
        d->known = true;
    }
    *layout = d->layout;
    return ORR_OK;
}

orr_status orr_wgsl_lay_out(orr_wgsl_module *module, const orr_wgsl_token **at,
                            orr_wgsl_layout *layout) {
    const orr_wgsl_token *name = (*at)++;
    ORR_TRY(orr_wgsl_descend(module, name));
    ORR_TRY(orr_wgsl_meaning(module, name) ? lay_out_declared(module, name, layout)
                                           : lay_out_built_in(module, name, at, layout));
    module->depth--;
    if (layout->size > UINT32_MAX)
        return ORR_WGSL_FAIL(module->error, name, ORR_LIMIT,
                             "this type takes %s, and a type must be under 4 GiB",
                             orr_in_bytes(layout->size).text);
    return ORR_OK;
}
