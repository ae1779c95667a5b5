#include "paint/sheet.h"

#include "base/size.h"

#include <stdlib.h>
#include <string.h>

typedef struct entry {
    int32_t x, y; /* of its corner */
    orr_paint_tile *tile;
    orr_rect extent;
} entry;

struct orr_sheet {
    uint32_t users, count;
    orr_rect bounds;
    entry entries[]; /* row by row */
};

orr_sheet *orr_sheet_keep(orr_sheet *sheet) {
    if (sheet)
        sheet->users++;
    return sheet;
}

void orr_sheet_release(orr_tiles *tiles, orr_sheet *sheet) {
    if (!sheet || --sheet->users > 0)
        return;
    for (uint32_t i = 0; i < sheet->count; i++)
        orr_tile_release(tiles, sheet->entries[i].tile);
    free(sheet);
}

orr_rect orr_sheet_bounds(const orr_sheet *sheet) {
    return sheet ? sheet->bounds : (orr_rect){0};
}

static bool precedes(const entry *e, int32_t x, int32_t y) {
    return e->y != y ? e->y < y : e->x < x;
}

/* The first entry that is not before that corner. */
static uint32_t position_of(const orr_sheet *sheet, int32_t x, int32_t y) {
    uint32_t low = 0, high = sheet ? sheet->count : 0;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (precedes(&sheet->entries[middle], x, y))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static orr_paint_tile *tile_at(const orr_sheet *sheet, int32_t x, int32_t y) {
    uint32_t i = position_of(sheet, x, y);
    bool found = sheet && i < sheet->count && sheet->entries[i].x == x && sheet->entries[i].y == y;
    return found ? sheet->entries[i].tile : NULL;
}

static bool has_tile_in(const orr_sheet *sheet, orr_rect rect, bool resolved) {
    rect = orr_rect_aligned(orr_rect_overlap(rect, orr_sheet_bounds(sheet)), ORR_TILE);
    for (int32_t y = rect.y; sheet && y < rect.y + rect.height; y += ORR_TILE)
        for (uint32_t i = position_of(sheet, rect.x, y);
             i < sheet->count && precedes(&sheet->entries[i], rect.x + rect.width, y); i++)
            if (!resolved || orr_tile_resolve(sheet->entries[i].tile))
                return true;
    return false;
}

bool orr_sheet_meets(const orr_sheet *sheet, orr_rect rect) {
    return has_tile_in(sheet, rect, false);
}

bool orr_sheet_may_hold(const orr_sheet *sheet, orr_rect rect) {
    return has_tile_in(sheet, rect, true);
}

orr_rect orr_sheet_extent(const orr_sheet *sheet, orr_rect rect) {
    orr_rect extent = {0};
    orr_rect whole = orr_rect_aligned(orr_rect_overlap(rect, orr_sheet_bounds(sheet)), ORR_TILE);
    for (int32_t y = whole.y; sheet && y < whole.y + whole.height; y += ORR_TILE)
        for (uint32_t i = position_of(sheet, whole.x, y);
             i < sheet->count && precedes(&sheet->entries[i], whole.x + whole.width, y); i++)
            extent = orr_rect_union(extent, orr_rect_overlap(sheet->entries[i].extent, rect));
    return extent;
}

void orr_sheet_narrow(orr_sheet *sheet, orr_rect (*extent)(void *user, orr_rect tile), void *user) {
    for (uint32_t i = 0; sheet && i < sheet->count; i++) {
        entry *e = &sheet->entries[i];
        e->extent = orr_rect_overlap(e->extent, extent(user, e->extent));
    }
}

void orr_sheet_compare(const orr_sheet *a, const orr_sheet *b,
                       void (*differs)(void *user, orr_rect tile), void *user) {
    uint32_t a_count = a ? a->count : 0, b_count = b ? b->count : 0;
    for (uint32_t i = 0, j = 0; a != b && (i < a_count || j < b_count);) {
        bool in_a = j == b_count ||
                    (i < a_count && !precedes(&b->entries[j], a->entries[i].x, a->entries[i].y));
        const entry *e = in_a ? &a->entries[i++] : &b->entries[j++];
        bool in_both = in_a && j < b_count && b->entries[j].x == e->x && b->entries[j].y == e->y;
        if (!in_both || b->entries[j++].tile != e->tile)
            differs(user, (orr_rect){e->x, e->y, ORR_TILE, ORR_TILE});
    }
}

/* Fetching one tile can take in verdicts on others, so all are resolved again at the end. */
static orr_status fetch_chunk(orr_tiles *tiles, orr_tile_place *places, uint32_t count) {
    for (bool settled = false; !settled;) {
        settled = true;
        for (uint32_t i = 0; i < count; i++) {
            orr_paint_tile *tile = places[i].tile = orr_tile_resolve(places[i].tile);
            settled &= !tile || tile->resident;
            if (tile)
                ORR_TRY(orr_tile_fetch(tiles, tile));
        }
    }
    return ORR_OK;
}

orr_status orr_sheet_read(orr_tiles *tiles, const orr_sheet *sheet, orr_rect rect,
                          orr_array *words) {
    for (orr_rect chunk = {0};
         orr_next_piece(orr_rect_aligned(rect, ORR_TILE), ORR_CHUNK, &chunk);) {
        orr_tile_place places[ORR_CHUNK_TILES];
        uint32_t count = 0;
        for (orr_rect tile = {0}; orr_next_piece(chunk, ORR_TILE, &tile);)
            places[count++] =
                (orr_tile_place){tile_at(sheet, tile.x, tile.y), tile.x - rect.x, tile.y - rect.y};
        ORR_TRY(fetch_chunk(tiles, places, count));
        ORR_TRY(orr_tiles_gather(tiles, places, count, words, rect.width, rect.height));
    }
    return ORR_OK;
}

static orr_sheet *allocate(uint64_t entries) {
    orr_sheet *sheet = malloc(sizeof *sheet + (size_t)entries * sizeof(entry));
    if (sheet)
        *sheet = (orr_sheet){.users = 1};
    return sheet;
}

static void append(orr_sheet *sheet, int32_t x, int32_t y, orr_paint_tile *tile) {
    sheet->entries[sheet->count++] = (entry){x, y, tile, {x, y, ORR_TILE, ORR_TILE}};
    sheet->bounds = orr_rect_union(sheet->bounds, (orr_rect){x, y, ORR_TILE, ORR_TILE});
}

/* The places are in a sheet's order, and count from `corner`. */
static orr_status merge(orr_tiles *tiles, orr_sheet **sheet, orr_rect corner,
                        const orr_tile_place *places, uint32_t count) {
    const orr_sheet *old = *sheet;
    uint32_t old_count = old ? old->count : 0, next = 0;
    orr_sheet *merged = allocate((uint64_t)old_count + count);
    if (!merged)
        return ORR_OUT_OF_MEMORY(orr_error_of(tiles->ctx));
    for (uint32_t i = 0; i <= count; i++) {
        int32_t x = i < count ? corner.x + places[i].x : 0,
                y = i < count ? corner.y + places[i].y : INT32_MAX;
        for (; next < old_count && precedes(&old->entries[next], x + 1, y); next++) {
            const entry *e = &old->entries[next];
            if (e->x == x && e->y == y)
                continue;
            append(merged, e->x, e->y, orr_tile_keep(e->tile));
            merged->entries[merged->count - 1].extent = e->extent;
        }
        if (i < count)
            append(merged, x, y, orr_tile_keep(places[i].tile));
    }
    orr_sheet_release(tiles, *sheet);
    *sheet = merged;
    return ORR_OK;
}

orr_status orr_sheet_write(orr_tiles *tiles, orr_sheet **sheet, orr_rect rect, orr_array *words,
                           orr_array *before, orr_tile_filter filter) {
    orr_tile_place places[ORR_CHUNK_TILES];
    orr_paint_tile *replaced[ORR_CHUNK_TILES];
    uint32_t count = 0;
    orr_status status = ORR_OK;
    for (orr_rect tile = {0}; status == ORR_OK && orr_next_piece(rect, ORR_TILE, &tile);) {
        if (filter.wanted && !filter.wanted(filter.user, tile))
            continue;
        replaced[count] = tile_at(*sheet, tile.x, tile.y);
        places[count] = (orr_tile_place){NULL, tile.x - rect.x, tile.y - rect.y};
        status = orr_tile_create(tiles, &places[count++].tile);
    }
    if (status == ORR_OK && count > 0)
        status = orr_tiles_scatter(tiles, places, count, words, before, rect.width);
    if (status == ORR_OK && count > 0)
        status = orr_tiles_ask_verdicts(tiles, places, replaced, count);
    if (status == ORR_OK && count > 0)
        status = merge(tiles, sheet, rect, places, count);
    while (count > 0)
        orr_tile_release(tiles, places[--count].tile);
    return status;
}

static uint32_t pixel_of(const orr_image *image, size_t index) {
    uint32_t values[4] = {0}, channels = image->channels;
    for (size_t c = 0; c < channels; c++)
        values[c] = image->bits == 8
                        ? ((const uint8_t *)image->pixels)[index * channels + c]
                        : (((const uint16_t *)image->pixels)[index * channels + c] + 128u) / 257;
    uint32_t alpha = channels % 2 == 0 ? values[channels - 1] : 255;
    return (channels < 3 ? values[0] * 0x010101 : values[0] | values[1] << 8 | values[2] << 16) |
           alpha << 24;
}

orr_status orr_sheet_from_image(orr_tiles *tiles, const orr_image *image, orr_sheet **sheet) {
    orr_error *error = orr_error_of(tiles->ctx);
    if (!image || !image->pixels || image->channels < 1 || image->channels > 4 ||
        (image->bits != 8 && image->bits != 16))
        return ORR_FAIL(error, ORR_INVALID,
                        "an image has pixels, 1 to 4 channels, and 8 or 16 bits");
    if (orr_max(image->width, image->height) > 2 * (uint64_t)ORR_MAX_CANVAS_SIDE)
        return ORR_FAIL(error, ORR_LIMIT, "an image of %u x %u is past the limit of %d a side",
                        image->width, image->height, 2 * ORR_MAX_CANVAS_SIDE);
    orr_sheet *made =
        allocate(orr_ceil_div(image->width, ORR_TILE) * orr_ceil_div(image->height, ORR_TILE));
    orr_status status = made ? ORR_OK : ORR_OUT_OF_MEMORY(error);
    orr_rect whole = {0, 0, (int32_t)image->width, (int32_t)image->height};
    for (orr_rect part = {0}; status == ORR_OK && orr_next_piece(whole, ORR_TILE, &part);) {
        uint32_t words[ORR_TILE_WORDS] = {0};
        for (int32_t y = 0; y < part.height; y++)
            for (int32_t x = 0; x < part.width; x++)
                words[y * ORR_TILE + x] =
                    pixel_of(image, (size_t)(part.y + y) * image->width + (size_t)(part.x + x));
        orr_paint_tile *tile;
        status = orr_tile_from_words(tiles, words, &tile);
        if (status == ORR_OK && tile)
            append(made, part.x, part.y, tile);
    }
    *sheet = status == ORR_OK ? made : NULL;
    if (status != ORR_OK)
        orr_sheet_release(tiles, made);
    return status;
}
