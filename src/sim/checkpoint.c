/* Numbers are stored as the host holds them, and every host that WebGPU runs on is little-endian.
 */
#include "sim/checkpoint.h"

#include "base/size.h"
#include "io/npy.h"
#include "sim/models.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_LENGTH = sizeof(orr_rule_name), HEADER_ROOM = 65536 };

/* The members other than the cells, as they are stored. */
typedef struct record {
    int64_t version, step, reversible, size[3], edges[3], corner[3], extent[3];
    char model[NAME_LENGTH], rule[NAME_LENGTH];
} record;

enum { TEXT = 0 };

static const struct member {
    const char *name;
    size_t offset;
    uint32_t numbers; /* or TEXT */
} members[] = {
    {"orrery_checkpoint.npy", offsetof(record, version), 1},
    {"model.npy", offsetof(record, model), TEXT},
    {"rule.npy", offsetof(record, rule), TEXT},
    {"step.npy", offsetof(record, step), 1},
    {"reversible.npy", offsetof(record, reversible), 1},
    {"size.npy", offsetof(record, size), 3},
    {"edges.npy", offsetof(record, edges), 3},
    {"corner.npy", offsetof(record, corner), 3},
    {"extent.npy", offsetof(record, extent), 3},
};

static const char cells_member[] = "cell_bits.npy";

bool orr_checkpoint_recognise(orr_span file) {
    return file.size >= 4 && memcmp(file.data, "PK\3\4", 4) == 0;
}

static void encode(const struct member *member, const record *from, orr_text *npy) {
    const char *value = (const char *)from + member->offset;
    if (member->numbers != TEXT) {
        orr_npy_header(npy, "<i8", member->numbers > 1, (uint64_t[]){member->numbers});
        orr_text_append(npy, value, member->numbers * sizeof(int64_t));
        return;
    }
    char type[32];
    snprintf(type, sizeof type, "<U%zu", strlen(value));
    orr_npy_header(npy, type, 0, NULL);
    for (; *value; value++)
        orr_text_append(npy, (char[4]){*value}, 4);
}

orr_status orr_checkpoint_write(const orr_checkpoint *checkpoint, const orr_codecs *codecs,
                                orr_sink sink, orr_error *error) {
    const orr_automaton_desc *world = &checkpoint->world;
    const orr_grid *cells = &checkpoint->cells;
    record stored = {.version = ORR_CHECKPOINT_VERSION,
                     .step = (int64_t)checkpoint->step,
                     .reversible = world->reversible,
                     .extent = {cells->width, cells->height, cells->depth}};
    for (uint32_t axis = 0; axis < 3; axis++) {
        stored.size[axis] = world->size[axis];
        stored.edges[axis] = world->edges[axis];
        stored.corner[axis] = checkpoint->corner[axis];
    }
    snprintf(stored.model, NAME_LENGTH, "%s",
             orr_model_of_dimensions(world->rule.dimensions)->name);
    snprintf(stored.rule, NAME_LENGTH, "%s", orr_rule_format(&world->rule, NULL).text);

    enum { LAST = ORR_COUNT(members) };
    orr_text heads[LAST + 1] = {{0}};
    orr_zip_member archive[LAST + 1];
    for (size_t i = 0; i < LAST; i++) {
        encode(&members[i], &stored, &heads[i]);
        archive[i] = (orr_zip_member){.name = members[i].name};
    }
    orr_npy_header(
        &heads[LAST], "<u4", 4,
        (uint64_t[]){cells->planes, cells->depth, cells->height, orr_grid_row_words(cells)});
    archive[LAST] =
        (orr_zip_member){.name = cells_member,
                         .body = {cells->words, 4 * orr_grid_plane_words(cells) * cells->planes}};

    orr_status status = ORR_OK;
    for (size_t i = 0; i <= LAST && status == ORR_OK; i++) {
        archive[i].head = (orr_span){heads[i].data, heads[i].size};
        status = orr_text_check(&heads[i], error);
    }
    if (status == ORR_OK)
        status = codecs->zip_write(archive, LAST + 1, sink, error);
    for (size_t i = 0; i <= LAST; i++)
        orr_text_free(&heads[i]);
    return status;
}

typedef struct source {
    orr_span file;
    const orr_codecs *codecs;
    orr_error *error;
} source;

/* The caller frees the content, also after a failure. */
static orr_status fetch(const source *from, const char *name, uint64_t max_bytes,
                        orr_bytes *content, orr_npy *array) {
    *content = (orr_bytes){0};
    ORR_TRY(
        from->codecs->zip_read(from->file, name, max_bytes + HEADER_ROOM, content, from->error));
    if (!content->data)
        return ORR_FAIL(from->error, ORR_BAD_DATA,
                        "this archive is not a whole Orrery checkpoint: it has no %s", name);
    orr_status status = orr_npy_read((orr_span){content->data, content->size}, array, from->error);
    if (status != ORR_OK)
        orr_error_prepend(from->error, "%s: ", name);
    return status;
}

static orr_status damaged(orr_error *error, const char *what) {
    return ORR_FAIL(error, ORR_BAD_DATA, "the checkpoint is damaged: %s is not as Orrery writes it",
                    what);
}

static bool decode(const struct member *member, const orr_npy *array, record *to) {
    char *value = (char *)to + member->offset;
    if (array->big_endian)
        return false;
    if (member->numbers != TEXT) {
        if (array->kind != 'i' || array->item_bytes != sizeof(int64_t) ||
            array->count != member->numbers)
            return false;
        memcpy(value, array->data, member->numbers * sizeof(int64_t));
        return true;
    }
    if (array->kind != 'U' || array->count != 1 || array->item_bytes / 4 >= NAME_LENGTH)
        return false;
    for (size_t i = 0; i < array->item_bytes / 4; i++) {
        uint32_t character;
        memcpy(&character, array->data + 4 * i, sizeof character);
        if (character > 127)
            return false;
        value[i] = (char)character;
    }
    return true;
}

static orr_status read_record(const source *from, record *stored) {
    for (size_t i = 0; i < ORR_COUNT(members); i++) {
        orr_bytes content;
        orr_npy array;
        orr_status status = fetch(from, members[i].name, 0, &content, &array);
        if (status == ORR_OK && !decode(&members[i], &array, stored))
            status = damaged(from->error, members[i].name);
        free(content.data);
        ORR_TRY(status);
        /* The version comes first, as a later one may have other members. */
        if (stored->version != ORR_CHECKPOINT_VERSION)
            return ORR_FAIL(from->error, ORR_UNSUPPORTED,
                            "the checkpoint is of version %" PRId64
                            ", and this Orrery reads version %d; use a later one",
                            stored->version, ORR_CHECKPOINT_VERSION);
    }
    return ORR_OK;
}

static bool is_possible(const orr_automaton_desc *world) {
    for (uint32_t axis = 0; axis < world->rule.dimensions; axis++)
        if (world->edges[axis] == ORR_EDGE_UNBOUNDED ? orr_rule_fills_void(&world->rule)
                                                     : world->size[axis] == 0)
            return false;
    return !world->reversible || world->rule.states == 2;
}

static orr_status interpret(const record *stored, orr_checkpoint *checkpoint, orr_error *error) {
    const orr_model *model;
    orr_automaton_desc *world = &checkpoint->world;
    if (orr_builtin_find(stored->model, &model, NULL) != ORR_OK)
        return damaged(error, "its model");
    if (orr_rule_parse(stored->rule, orr_dimensions_of(model), &world->rule, NULL, NULL) != ORR_OK)
        return damaged(error, "its rule");
    if (stored->step < 0)
        return damaged(error, "its step");
    checkpoint->step = (uint64_t)stored->step;
    world->reversible = stored->reversible != 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if ((uint64_t)stored->size[axis] > ORR_MAX_SIDE ||
            (uint64_t)stored->extent[axis] > ORR_MAX_SIDE ||
            (uint64_t)stored->edges[axis] > ORR_EDGE_UNBOUNDED)
            return damaged(error, "its world");
        world->size[axis] = (uint32_t)stored->size[axis];
        world->edges[axis] = (orr_edge)stored->edges[axis];
        checkpoint->corner[axis] = stored->corner[axis];
    }
    if (!is_possible(world))
        return damaged(error, "its world");
    checkpoint->cells = (orr_grid){
        (uint32_t)stored->extent[0], (uint32_t)stored->extent[1], (uint32_t)stored->extent[2],
        orr_bit_length(world->rule.states - 1) + world->reversible, NULL};
    return ORR_OK;
}

static orr_status read_cells(const source *from, uint64_t max_bytes, orr_grid *cells) {
    orr_bytes content;
    orr_npy array;
    const uint64_t shape[] = {cells->planes, cells->depth, cells->height,
                              orr_grid_row_words(cells)};
    orr_status status = fetch(from, cells_member, max_bytes, &content, &array);
    if (status == ORR_OK &&
        (array.kind != 'u' || array.item_bytes != 4 || array.big_endian || array.fortran_order ||
         array.rank != 4 || memcmp(array.shape, shape, sizeof shape) != 0))
        status = damaged(from->error, cells_member);
    if (status != ORR_OK) {
        free(content.data);
        return status;
    }
    /* The member's own memory becomes the grid's, which spares a copy of a large world. */
    cells->words = memmove(content.data, array.data, (size_t)array.count * 4);
    return ORR_OK;
}

orr_status orr_checkpoint_read(orr_span file, const orr_codecs *codecs, uint64_t max_bytes,
                               orr_checkpoint *checkpoint, orr_error *error) {
    *checkpoint = (orr_checkpoint){0};
    if (!codecs || !codecs->zip_read)
        return ORR_FAIL(error, ORR_UNSUPPORTED, "reading a checkpoint needs a zip codec");
    source from = {file, codecs, error};
    record stored = {0};
    ORR_TRY(read_record(&from, &stored));
    ORR_TRY(interpret(&stored, checkpoint, error));
    return read_cells(&from, max_bytes, &checkpoint->cells);
}
