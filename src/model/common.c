/* The WGSL that all of a world's kernels share: its layout, and all that an author can call. */
#include "model/source.h"

#include "base/size.h"

#include <orrery/random.h>

#include <stdio.h>

static void write_from_word(orr_text *out, orr_scalar type, const char *word) {
    if (type == ORR_SCALAR_BOOL)
        orr_text_printf(out, "bool(%s), ", word);
    else
        orr_text_printf(out, "bitcast<%s>(%s), ", orr_scalar_name(type), word);
}

#define DEFINE(out, name) orr_define_number(out, #name, ORR_##name)

void orr_write_book_layout(orr_text *out) {
    DEFINE(out, LEDGER_HALTED);
    DEFINE(out, LEDGER_CURSOR);
    DEFINE(out, LEDGER_MOST);
    DEFINE(out, LEDGER_NEXT_IDS);
    DEFINE(out, LEDGER_FULLEST);
    DEFINE(out, ROW_SPOILED);
    DEFINE(out, ROW_COUNTS);
    DEFINE(out, ROW_NEXT_IDS);
    DEFINE(out, ROW_TOTALS);
    DEFINE(out, PAGE_COUNTS);
    DEFINE(out, PAGE_BASES);
    DEFINE(out, PAGE_NEXT_IDS);
    DEFINE(out, PAGE_SPOILED);
    DEFINE(out, PAGE_STATISTICS);
    DEFINE(out, PAGE_CONSTANTS);
    DEFINE(out, PAGE_TOTALS);
    DEFINE(out, PAGE_SETTINGS);
    DEFINE(out, SCAN_BINS);
    DEFINE(out, SCAN_BIRTHS);
    DEFINE(out, SCAN_DEATHS);
}

static void write_layout(orr_text *out, const orr_world *world) {
    const orr_traits *traits = &world->traits;
    orr_write_book_layout(out);
    DEFINE(out, SCALAR_F32);
    DEFINE(out, SCALAR_I32);
    DEFINE(out, SCALAR_U32);
    DEFINE(out, AGENT_THREADS);
    DEFINE(out, SCAN_BLOCK);
    DEFINE(out, LAST_SAFE_ID);
    orr_define_number(out, "REGION_COUNT", world->layout->region_count);
    orr_define_number(out, "SETTING_QUADS", (uint32_t)orr_ceil_div(world->setting_count, 4));
    orr_define_number(out, "SPECIES_COUNT", orr_anatomy_of(world)->species_count);
    orr_define_number(out, "ROW_WORDS", world->row_words);
    orr_define_number(out, "VARYING", traits->varying);
    orr_define_number(out, "BORN", traits->born);
    orr_define_flag(out, "ALONE", world->replicas == 1);
    orr_define_flag(out, "MAY_HALT", traits->indexed || traits->born || traits->has_requirements);
    orr_define_flag(out, "WRAPS", orr_anatomy_of(world)->wraps);
    orr_text_printf(out, "const TILE = vec3u(%u, %u, %u);\n", world->tile[0], world->tile[1],
                    world->tile[2]);

    static const char *const elements[] = {[ORR_QUADS] = "vec4u",
                                           [ORR_PAIRS] = "vec2u",
                                           [ORR_WORDS] = "u32",
                                           [ORR_ATOMS] = "atomic<u32>"};
    for (uint32_t i = 0; i < world->layout->bank_count; i++)
        orr_text_printf(out, "@group(0) @binding(%u) var<storage, read_write> bank%u: array<%s>;\n",
                        3 + i, i, elements[world->layout->banks[i].kind]);
}

/* What a kernel does not use of these, the driver does not load. */
static void write_settings(orr_text *out, const orr_world *world) {
    const orr_structure *params = &world->blueprint->params;
    const orr_model *model = &world->blueprint->model;
    if (params->name)
        orr_text_printf(out, "var<private> params: " ORR_AUTHOR_PREFIX "%s;\n", params->name);
    orr_text_add(out, "var<private> stats: Statistics;\nstruct Statistics { orr_none: u32, ");
    for (size_t i = 0; i < model->statistic_count; i++)
        orr_text_printf(out, "%s: f32, ", model->statistics[i]);
    orr_text_add(out, "}\n\nfn read_settings() {\n");
    for (size_t i = 0; world->traits.reads_statistics && i < model->statistic_count; i++)
        orr_text_printf(out,
                        "    stats.%s = bitcast<f32>(book(page() + PAGE_STATISTICS + %zuu));\n",
                        model->statistics[i], i);
    if (params->name) {
        orr_text_printf(out, "    params = " ORR_AUTHOR_PREFIX "%s(", params->name);
        for (uint32_t i = 0; i < params->member_count; i++) {
            char word[32];
            snprintf(word, sizeof word, "setting(%uu)",
                     ORR_SETTING_PARAMETERS + params->members[i].first);
            write_from_word(out, params->members[i].scalar, word);
        }
        orr_text_add(out, ");\n");
    }
    orr_text_add(out, "}\n");
}

static void write_constant(orr_text *out, const orr_blueprint *blueprint, uint32_t number) {
    orr_form form = {0};
    orr_fill(&form, "NAME", "%s", blueprint->constants[number].name);
    orr_fill(&form, "VALUE", "%s", orr_scalar_name(blueprint->constants[number].type));
    orr_fill_number(&form, "NUMBER", number);
    orr_instantiate(out,
                    "fn orr_constant_NAME() -> VALUE { return bitcast<VALUE>(book(page() + "
                    "PAGE_CONSTANTS + NUMBER)); }\n",
                    &form);
}

static void write_unpack(orr_text *out, const orr_structure *structure, const orr_form *form) {
    orr_instantiate(out,
                    "fn unpack_SPECIES(record: Record_SPECIES) -> Agent_SPECIES {\n"
                    "    return Agent_SPECIES(",
                    form);
    for (uint32_t i = 0; i < structure->member_count; i++) {
        const orr_member *member = &structure->members[i];
        orr_text_printf(out, "%s(", member->type);
        for (uint32_t part = 0; part < orr_max(member->length, 1); part++) {
            char word[32];
            snprintf(word, sizeof word, "record[%u]", member->first + part);
            write_from_word(out, member->scalar, word);
        }
        orr_text_add(out, "), ");
    }
    orr_text_add(out, ");\n}\n");
}

static void write_pack(orr_text *out, const orr_structure *structure, const orr_form *form) {
    orr_instantiate(out,
                    "fn pack_SPECIES(me: Agent_SPECIES) -> Record_SPECIES {\n"
                    "    var record = Record_SPECIES();\n",
                    form);
    for (uint32_t i = 0; i < structure->member_count; i++) {
        const orr_member *member = &structure->members[i];
        for (uint32_t part = 0; part < orr_max(member->length, 1); part++) {
            orr_text_printf(out, "    record[%u] = %s(me.%s", member->first + part,
                            orr_to_word(member->scalar), member->name);
            if (member->length > 0)
                orr_text_printf(out, "[%u]", part);
            orr_text_add(out, ");\n");
        }
    }
    orr_text_add(out, "    return record;\n}\n");
}

static void write_store(orr_text *out, const orr_world *world, uint32_t species, const char *role,
                        orr_store store) {
    if (store.words == ORR_NONE)
        return;
    orr_form form = orr_species_form(world, species);
    orr_fill(&form, "STORE", "%s_%s", role, orr_anatomy_of(world)->species[species].name);
    orr_fill_region(&form, "QUADS", world->layout, store.quads);
    orr_fill_region(&form, "WORDS", world->layout, store.words);
    orr_fill(&form, "QUAD_PLANE", "plane(%du)", store.quads);
    orr_fill(&form, "WORD_PLANE", "plane(%du)", store.words);
    orr_instantiate(out, orr_wgsl_store, &form);
}

static void write_species(orr_text *out, const orr_world *world, uint32_t species) {
    const orr_species *its = &orr_anatomy_of(world)->species[species];
    const orr_breed *breed = &world->blueprint->breeds[species];
    const orr_species_regions *regions = &world->layout->species[species];
    orr_form form = orr_species_form(world, species);
    orr_instantiate(out, orr_wgsl_species, &form);
    orr_text_printf(out, "alias Agent_%s = " ORR_AUTHOR_PREFIX "%s;\n", its->name,
                    breed->structure.name);
    write_unpack(out, &breed->structure, &form);
    write_pack(out, &breed->structure, &form);
    orr_instantiate(out,
                    "fn placed_SPECIES(agent: Agent_SPECIES, before: Agent_SPECIES) -> "
                    "Agent_SPECIES {\n    var me = agent;\n",
                    &form);
    if (its->has_position)
        orr_text_printf(out, "    me.position = %s;\n",
                        breed->on_grid ? "confined_cell(me.position)"
                                       : "confined(finite_or(me.position, before.position))");
    orr_text_add(out, "    return me;\n}\n");
    write_store(out, world, species, "own", regions->own);
    write_store(out, world, species, "spare", regions->spare);
    write_store(out, world, species, "nursery", regions->nursery);
    if (orr_has(world->traits.indexed, species))
        orr_instantiate(out, orr_wgsl_neighbours, &form);
    if (orr_has(world->traits.born, species))
        orr_instantiate(out, orr_wgsl_spawn, &form);
}

static void write_field(orr_text *out, const orr_world *world, uint32_t field) {
    orr_form form = orr_field_form(world, field);
    orr_instantiate(out, orr_wgsl_field, &form);
    if (!orr_has(world->traits.deposited, field))
        return;
    bool sums = world->blueprint->deposits[field] == ORR_DEPOSIT_SUM;
    orr_instantiate(out, sums ? orr_wgsl_deposit_sum : orr_wgsl_deposit_extreme, &form);
    /* A cell that holds something is in a tile that is flagged already. */
    orr_instantiate(
        out,
        orr_has(world->traits.flagged, field)
            ? "fn wake_FIELD(cell: Cell, held: u32) {\n"
              "    if held == 0u { atomicStore(&FLAGS[tile_of(confined_cell(cell))], 1u); }\n}\n"
            : "fn wake_FIELD(cell: Cell, held: u32) {}\n",
        &form);
}

static void write_claim(orr_text *out, const orr_world *world, uint32_t number) {
    const orr_claim *claim = &world->blueprint->claims[number];
    orr_form form = {0};
    orr_fill(&form, "CLAIM", "%s", claim->name);
    orr_fill_number(&form, "NUMBER", number);
    orr_fill_region(&form, "BIDS", world->layout, world->layout->bids[number]);
    if (claim->species == ORR_NONE) {
        orr_fill(&form, "PRIZE", "Cell");
        orr_fill(&form, "FIND", "cell_index");
        orr_fill(&form, "PRIZE_COUNT", "stored_cells()");
    } else {
        orr_fill(&form, "PRIZE", "u32");
        orr_fill(&form, "FIND", "slot_of_%s", orr_anatomy_of(world)->species[claim->species].name);
        orr_fill(&form, "PRIZE_COUNT", "NOBODY");
    }
    orr_instantiate(out, orr_wgsl_claim, &form);
}

void orr_write_common(orr_text *out, const orr_world *world) {
    const orr_anatomy *anatomy = orr_anatomy_of(world);
    const char *const library[] = {orr_wgsl_frame,
                                   orr_wgsl_optics,
                                   orr_wgsl_threads,
                                   orr_random_wgsl(),
                                   orr_wgsl_exact,
                                   orr_wgsl_exact_functions,
                                   orr_wgsl_chance,
                                   orr_wgsl_fixed,
                                   orr_wgsl_colours,
                                   orr_wgsl_space,
                                   anatomy->dimensions == 2 ? orr_wgsl_space_2d : orr_wgsl_space_3d,
                                   world->traits.indexed ? orr_wgsl_walk : ""};
    orr_text_add(out, world->blueprint->wgsl.data);
    write_layout(out, world);
    for (size_t i = 0; i < ORR_COUNT(library); i++)
        orr_text_add(out, library[i]);
    write_settings(out, world);
    for (uint32_t i = 0; i < world->blueprint->constant_count; i++)
        write_constant(out, world->blueprint, i);
    for (uint32_t i = 0; i < anatomy->species_count; i++)
        write_species(out, world, i);
    for (uint32_t i = 0; i < anatomy->field_count; i++)
        write_field(out, world, i);
    for (uint32_t i = 0; i < world->blueprint->claim_count; i++)
        write_claim(out, world, i);
    if (world->traits.mortal) {
        orr_form form = {0};
        orr_fill_region(&form, "DEATHS", world->layout, world->layout->deaths);
        orr_instantiate(out, "fn die() { atomicStore(&DEATHS[own_slot], 1u); }\n", &form);
    }
}
