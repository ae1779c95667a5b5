/* Pictures of cells: flat ones against plain C, and the volume by its properties. */
#include "automata/compare.h"

#include <orrery/read.h>

#include <math.h>

enum { ALIVE = 255, YOUNGEST = 132, FAINTEST = 52, GUTTER = 30, UNPAINTED = 0xee };

/* Cells on the host, and the same on the GPU among words that are no part of them. */
typedef struct scene {
    orr_grid grid;
    orr_cells cells;
} scene;

static scene empty_scene(uint32_t width, uint32_t height, uint32_t depth, uint32_t states) {
    enum { BEFORE = 5 };
    uint32_t planes = 1;
    while (1u << planes < states)
        planes++;
    scene made = {.cells = {.size = {width, height, depth}, .states = states}};
    assert_int_equal(orr_grid_create(width, height, depth, planes, 1 << 24, &made.grid, NULL),
                     ORR_OK);
    size_t count = orr_grid_plane_words(&made.grid) * planes;
    made.cells.words = (orr_view){.first = BEFORE, .count = count};
    assert_ok(orr_vector_create(ctx, ORR_U32, BEFORE + count + 1, &made.cells.words.array));
    assert_ok(orr_write((orr_view){made.cells.words.array, BEFORE - 1, 1}, (uint32_t[]){~0u}, 4));
    assert_ok(
        orr_write((orr_view){made.cells.words.array, BEFORE + count, 1}, (uint32_t[]){~0u}, 4));
    return made;
}

static void upload(const scene *s) {
    assert_ok(orr_write(s->cells.words, s->grid.words, (size_t)s->cells.words.count * 4));
}

static scene random_scene(uint32_t width, uint32_t height, uint32_t depth, uint32_t states,
                          uint64_t *seed) {
    scene made = empty_scene(width, height, depth, states);
    for (uint32_t i = 0; i < width * height * depth; i++)
        if (random_below(seed, 3) == 0)
            orr_grid_set(&made.grid, i % width, i / width % height, i / width / height,
                         (uint8_t)(random_below(seed, 2) ? 1 : random_below(seed, states)));
    upload(&made);
    return made;
}

static void free_scene(scene *s) {
    orr_grid_free(&s->grid);
    orr_array_destroy(s->cells.words.array);
}

typedef struct shades {
    uint32_t width, height, stride;
    uint8_t *pixels;
} shades;

/* A NULL `flat` draws the volume. */
static shades draw(const orr_cells *cells, const orr_flat_desc *flat, orr_picture_size size) {
    shades got = {(uint32_t)size.width, (uint32_t)size.height, (uint32_t)(size.width + 3) / 4 * 4,
                  NULL};
    size_t bytes = (size_t)got.stride * got.height;
    got.pixels = memset(allocate(bytes, 1), UNPAINTED, bytes);
    orr_array *picture;
    assert_ok(orr_picture_create(ctx, size, &picture));
    assert_ok(orr_write(orr_whole(picture), got.pixels, bytes));
    assert_ok(flat ? orr_draw_flat(ctx, flat, picture)
                   : orr_draw_volume(ctx, cells, size, picture));
    assert_ok(orr_read_now(orr_whole(picture), got.pixels, bytes));
    orr_array_destroy(picture);
    return got;
}

static uint32_t state_shown(const scene *s, const orr_flat_desc *flat, uint32_t x, uint32_t y,
                            uint32_t layer) {
    uint64_t column = (uint64_t)(flat->x + x) - (uint64_t)s->cells.origin[0];
    uint64_t row = (uint64_t)(flat->y + y) - (uint64_t)s->cells.origin[1];
    return column < s->grid.width && row < s->grid.height
               ? orr_grid_get(&s->grid, (uint32_t)column, (uint32_t)row, flat->first_layer + layer)
               : 0;
}

static double density_shade(const scene *s, const orr_flat_desc *flat, uint32_t left, uint32_t top,
                            uint32_t layer) {
    double weight = 0, cells = 0;
    for (uint32_t y = top; y - top < flat->shrink && y < flat->height; y++) {
        for (uint32_t x = left; x - left < flat->shrink && x < flat->width; x++, cells++) {
            uint32_t state = state_shown(s, flat, x, y, layer);
            weight += state > 1 ? 0.25 : state;
        }
    }
    return weight == 0 ? 0 : FAINTEST + (ALIVE - FAINTEST) * sqrt(weight / cells);
}

static double cell_shade(uint32_t state, uint32_t states) {
    if (state < 2)
        return state * ALIVE;
    return states == 3 ? YOUNGEST : YOUNGEST - (YOUNGEST - FAINTEST) * (state - 2.0) / (states - 3);
}

/* `columns` of tiles, each `tile_width` by `tile_height`. Shades may be rounded either way. */
static void check_flat(const scene *s, orr_flat_desc flat, uint32_t tile_width,
                       uint32_t tile_height, uint32_t columns) {
    flat.cells = s->cells;
    uint32_t layers = flat.layers ? flat.layers : 1, zoom = flat.zoom ? flat.zoom : 1;
    orr_picture_size size = orr_flat_size(&flat);
    assert_int_equal(size.width, columns * (tile_width + 1) - 1);
    assert_int_equal(size.height, (layers + columns - 1) / columns * (tile_height + 1) - 1);
    shades got = draw(NULL, &flat, size);
    for (uint32_t i = 0; i < got.width * got.height; i++) {
        uint32_t across = i % got.width, down = i / got.width;
        uint32_t x = across % (tile_width + 1), y = down % (tile_height + 1);
        uint32_t layer = down / (tile_height + 1) * columns + across / (tile_width + 1);
        double wanted =
            x == tile_width || y == tile_height || layer >= layers ? GUTTER
            : flat.shrink > 1
                ? density_shade(s, &flat, x * flat.shrink, y * flat.shrink, layer)
                : cell_shade(state_shown(s, &flat, x / zoom, y / zoom, layer), s->cells.states);
        uint8_t shade = got.pixels[down * got.stride + across];
        if (fabs(shade - wanted) >= 1)
            fail_msg("pixel %u,%u is %u, not %g", across, down, shade, wanted);
    }
    free(got.pixels);
}

TEST(a_pixel_a_cell_and_enlarged) {
    static const uint32_t widths[] = {1, 3, 32, 33, 257}, states[] = {2, 3, 4, 256, 25};
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 5; i++) {
        scene s = random_scene(widths[i], 7, 1, states[i], &seed);
        check_flat(&s, (orr_flat_desc){.width = widths[i], .height = 7}, widths[i], 7, 1);
        check_flat(&s, (orr_flat_desc){.width = widths[i], .height = 7, .zoom = 3}, 3 * widths[i],
                   21, 1);
        free_scene(&s);
    }
}

TEST(scaled_down_by_density) {
    static const uint32_t shrinks[] = {2, 3, 31, 32, 33, 100, 1000, UINT32_MAX};
    uint64_t seed = 2;
    for (uint32_t states = 2; states <= 5; states += 3) {
        scene s = random_scene(257, 67, 1, states, &seed);
        for (size_t i = 0; i < 8; i++)
            check_flat(&s, (orr_flat_desc){.width = 257, .height = 67, .shrink = shrinks[i]},
                       256 / shrinks[i] + 1, 66 / shrinks[i] + 1, 1);
        free_scene(&s);
    }
}

TEST(a_lone_cell_in_a_huge_world_stays_visible) {
    scene s = empty_scene(2003, 1009, 1, 2);
    orr_grid_set(&s.grid, 2002, 1008, 0, 1);
    upload(&s);
    check_flat(&s, (orr_flat_desc){.width = 2003, .height = 1009, .shrink = 1002}, 2, 2, 1);
    free_scene(&s);
}

TEST(what_lies_outside_the_cells_is_dead) {
    static const int64_t offsets[] = {-((int64_t)1 << 32), -200, -37, 0, 31, 64, 70,
                                      (int64_t)1 << 32};
    uint64_t seed = 3;
    scene s = random_scene(70, 41, 1, 2, &seed);
    s.cells.origin[0] = -((int64_t)1 << 40);
    s.cells.origin[1] = 12345;
    for (size_t i = 0; i < 64; i++) {
        orr_flat_desc flat = {.x = s.cells.origin[0] + offsets[i % 8],
                              .y = s.cells.origin[1] + offsets[i / 8],
                              .width = 120,
                              .height = 90};
        check_flat(&s, flat, 120, 90, 1);
        flat.shrink = 7;
        check_flat(&s, flat, 18, 13, 1);
    }
    free_scene(&s);
}

TEST(layers_lie_side_by_side) {
    uint64_t seed = 4;
    scene s = random_scene(35, 6, 11, 4, &seed);
    check_flat(&s, (orr_flat_desc){.width = 35, .height = 6, .layers = 11}, 35, 6, 4);
    check_flat(&s, (orr_flat_desc){.width = 35, .height = 6, .first_layer = 10}, 35, 6, 1);
    check_flat(&s,
               (orr_flat_desc){.width = 35, .height = 6, .zoom = 2, .first_layer = 2, .layers = 9},
               70, 12, 3);
    check_flat(
        &s, (orr_flat_desc){.width = 35, .height = 6, .shrink = 4, .first_layer = 1, .layers = 2},
        9, 2, 2);
    free_scene(&s);
}

/* Pixels of cubes, which are brighter than any wall. */
typedef struct blot {
    double count, x, y, shade; /* the last three are means */
} blot;

static const orr_picture_size volume_size = {101, 83};

static shades volume_of(const scene *s) {
    upload(s);
    return draw(&s->cells, NULL, volume_size);
}

static blot cubes_of(const scene *s) {
    shades got = volume_of(s);
    blot sum = {0};
    for (uint32_t y = 0; y < got.height; y++) {
        for (uint32_t x = 0; x < got.width; x++) {
            uint8_t shade = got.pixels[y * got.stride + x];
            if (x == 0 || y == 0 || x == got.width - 1 || y == got.height - 1)
                assert_int_equal(shade, 0);
            if (shade > GUTTER)
                sum = (blot){sum.count + 1, sum.x + x, sum.y + y, sum.shade + shade};
        }
    }
    free(got.pixels);
    double count = sum.count > 0 ? sum.count : 1;
    return (blot){sum.count, sum.x / count, sum.y / count, sum.shade / count};
}

static blot lone_cube(scene *s, uint32_t x, uint32_t y, uint32_t z, uint8_t state) {
    orr_grid_set(&s->grid, x, y, z, state);
    blot seen = cubes_of(s);
    orr_grid_set(&s->grid, x, y, z, 0);
    return seen;
}

TEST(a_cube_is_seen_in_parallel_projection_from_above_a_corner) {
    scene s = empty_scene(5, 5, 5, 3);
    assert_true(cubes_of(&s).count == 0);
    blot middle = lone_cube(&s, 2, 2, 2, 1);
    assert_true(middle.count > 100 && fabs(middle.x - 50) < 0.5 && fabs(middle.y - 41) < 0.5);
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t x = corner % 2 * 4, y = corner / 2 * 4;
        blot top = lone_cube(&s, x, y, 0, 1), opposite = lone_cube(&s, 4 - x, 4 - y, 4, 1);
        assert_true(fabs(top.count / middle.count - 1) < 0.1);
        assert_true(fabs(top.x + opposite.x - 100) < 1 && fabs(top.y + opposite.y - 82) < 1);
    }
    assert_true(lone_cube(&s, 4, 2, 2, 1).x > middle.x + 10);
    assert_true(lone_cube(&s, 2, 2, 0, 1).y < middle.y - 10);
    assert_true(lone_cube(&s, 0, 0, 4, 1).shade < middle.shade);
    assert_true(lone_cube(&s, 2, 2, 2, 2).shade < middle.shade);
    free_scene(&s);
}

TEST(a_solid_hides_what_is_inside_it) {
    scene s = empty_scene(37, 9, 6, 2);
    for (uint32_t i = 0; i < 37 * 9 * 6; i++)
        orr_grid_set(&s.grid, i % 37, i / 37 % 9, i / 37 / 9, 1);
    shades solid = volume_of(&s);
    for (uint32_t i = 0; i < 35 * 7 * 4; i++)
        orr_grid_set(&s.grid, 1 + i % 35, 1 + i / 35 % 7, 1 + i / 35 / 7, 0);
    shades hollow = volume_of(&s);
    assert_memory_equal(solid.pixels, hollow.pixels, (size_t)solid.stride * solid.height);
    assert_true(cubes_of(&s).count > 1000);
    free(solid.pixels);
    free(hollow.pixels);
    free_scene(&s);
}

/* So many rays through so thick a world take two submissions. */
TEST(a_large_volume_has_no_seam) {
    enum { SIDE = 256, PIXELS = 601 };
    scene s = empty_scene(SIDE, SIDE, SIDE, 2);
    memset(s.grid.words, 0xff, (size_t)s.cells.words.count * 4);
    upload(&s);
    shades got = draw(&s.cells, NULL, (orr_picture_size){PIXELS, PIXELS});
    uint32_t changes = 0;
    for (uint32_t y = 1; y < PIXELS; y++) {
        const uint8_t *pixel = &got.pixels[y * got.stride + PIXELS / 2];
        changes += (*pixel == 0) != (*(pixel - got.stride) == 0);
    }
    assert_int_equal(changes, 2);
    assert_int_equal(got.pixels[PIXELS * got.stride - 4], 0);
    free(got.pixels);
    free_scene(&s);
}

TEST(the_palette_brightens_all_the_way) {
    orr_palette palette = orr_draw_palette();
    int before = 0;
    for (int shade = 0; shade < 256; shade += 5) {
        const uint8_t *rgb = palette.rgb[shade];
        int luminance = 299 * rgb[0] + 587 * rgb[1] + 114 * rgb[2];
        assert_true(luminance > before);
        /* A picture that is read back as a pattern has only its live cells. */
        assert_true(shade > YOUNGEST || luminance < 255000 / 2);
        before = luminance;
    }
    assert_true(before > 255000 / 2);
}

TEST(wrong_drawings_are_refused) {
    scene s = empty_scene(33, 4, 2, 2);
    orr_array *picture, *none;
    assert_ok(orr_picture_create(ctx, (orr_picture_size){33, 4}, &picture));
    const orr_flat_desc right = {.cells = s.cells, .width = 33, .height = 4};
    orr_flat_desc flat = right;
    flat.zoom = 2;
    assert_refused(orr_draw_flat(ctx, &flat, picture), ORR_INVALID, "smaller than 66 x 8");
    flat.zoom = UINT32_MAX;
    assert_refused(orr_draw_flat(ctx, &flat, picture), ORR_LIMIT, "pixels");
    flat = right;
    flat.first_layer = UINT32_MAX;
    assert_refused(orr_draw_flat(ctx, &flat, picture), ORR_INVALID, "no layer 4294967295");
    for (uint32_t states = 0; states < 4; states += states == 1 ? 2 : 1) {
        flat = right;
        flat.cells.states = states;
        assert_refused(orr_draw_flat(ctx, &flat, picture), ORR_INVALID, "do not fit their words");
    }
    assert_refused(orr_draw_flat(ctx, &right, s.cells.words.array), ORR_INVALID, "array of u8");
    assert_refused(orr_draw_flat(ctx, &right, NULL), ORR_INVALID, "a picture");
    assert_refused(orr_draw_flat(ctx, NULL, picture), ORR_INVALID, "NULL");
    flat = right;
    flat.cells.size[2] = 0;
    assert_refused(orr_draw_volume(ctx, &flat.cells, (orr_picture_size){4, 4}, picture),
                   ORR_INVALID, "do not fit their words");
    assert_refused(orr_picture_create(ctx, (orr_picture_size){UINT64_MAX, 2}, &none), ORR_LIMIT,
                   "pixels");
    assert_int_equal(orr_array_version(picture), 0);
    orr_array_destroy(picture);
    free_scene(&s);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_a_cell_and_enlarged),
        cmocka_unit_test(scaled_down_by_density),
        cmocka_unit_test(a_lone_cell_in_a_huge_world_stays_visible),
        cmocka_unit_test(what_lies_outside_the_cells_is_dead),
        cmocka_unit_test(layers_lie_side_by_side),
        cmocka_unit_test(a_cube_is_seen_in_parallel_projection_from_above_a_corner),
        cmocka_unit_test(a_solid_hides_what_is_inside_it),
        cmocka_unit_test(a_large_volume_has_no_seam),
        cmocka_unit_test(the_palette_brightens_all_the_way),
        cmocka_unit_test(wrong_drawings_are_refused),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
