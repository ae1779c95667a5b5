/* Frames of automata and of the epidemic, against the same worked out a cell at a time. */
#include "display/viewing.h"

#include <math.h>

static const char glider[] = "x = 3, y = 3\nbo$2bo$3o!\n";

static colour from_palette(double shade) {
    orr_palette palette = orr_draw_palette();
    const uint8_t *rgb = palette.rgb[lround(255 * fmin(shade, 1))];
    return (colour){{rgb[0], rgb[1], rgb[2]}};
}

static double shade_of(uint32_t state, uint32_t states) {
    uint32_t faded = state < 2 || states < 4 ? 0 : 80 * (state - 2) / (states - 3);
    return state < 2 ? state : (132 - faded) / 255.0;
}

typedef struct sample {
    orr_grid cells;
    orr_box box;
    rectangle world;
    uint32_t states;
    bool is_epidemic;
} sample;

static sample sample_of(orr_sim *sim) {
    const orr_automaton_desc *desc = orr_automaton_describe(orr_sim_automaton(sim));
    sample made = {.states = desc->rule.states,
                   .world = {{0, 0}, {desc->size[0], desc->size[1]}},
                   .is_epidemic = orr_sim_values(sim) != NULL};
    if (desc->size[0] == 0)
        made.world = (rectangle){{-1e30, -1e30}, {1e30, 1e30}};
    assert_ok(orr_sim_frame(sim, &made.box));
    assert_ok(orr_automaton_read(orr_sim_automaton(sim), 0, made.box,
                                 orr_automaton_planes(orr_sim_automaton(sim)), &made.cells));
    return made;
}

/* The area of each state under a pixel. */
static void measure(const sample *s, rectangle under, uint32_t layer, double *areas) {
    double left = (double)s->box.low[0], top = (double)s->box.low[1];
    for (uint32_t y = (uint32_t)fmin(fmax(under.low[1] - top, 0), s->cells.height);
         y < s->cells.height && top + y < under.high[1]; y++)
        for (uint32_t x = (uint32_t)fmin(fmax(under.low[0] - left, 0), s->cells.width);
             x < s->cells.width && left + x < under.high[0]; x++)
            areas[orr_grid_get(&s->cells, x, y, layer)] +=
                shared_area(under, (rectangle){{left + x, top + y}, {left + x + 1, top + y + 1}});
}

static colour expected_at(const sample *s, const orr_display *display, rectangle under) {
    static const uint32_t healths[] = {0x18264a, 0xff7043, 0x60beb2};
    double areas[8] = {0}, whole = shared_area(under, s->world), scale = display->camera.scale;
    measure(s, under, display->slice, areas);
    colour blend = hex(s->is_epidemic ? healths[0] : GROUND);
    double mean = 0, count = 0, so_far = whole;
    for (uint32_t state = 1; state < s->states; state++)
        so_far -= areas[state];
    for (uint32_t state = 1; state < s->states; state++) {
        if (areas[state] == 0)
            continue;
        /* From afar, all dying cells are of middle age. */
        double shade = shade_of(scale < 1 && state > 1 ? (s->states + 1) / 2 : state, s->states);
        so_far += areas[state];
        blend = mixed(blend, s->is_epidemic ? hex(healths[state]) : from_palette(shade),
                      areas[state] / so_far);
        mean += shade * areas[state] / whole;
        count += areas[state];
    }
    if (s->is_epidemic)
        return blend;
    if (scale >= 1)
        return mixed(from_palette(mean), blend, fmin((scale - 1) / 2, 1));
    double raised = (52 * fmin(count, 1) + 203 * sqrt(mean)) / 255;
    return from_palette(mean + (raised - mean) * fmin(-log2(scale) / 3, 1));
}

static void compare(orr_sim *sim, orr_display display) {
    static const double scales[] = {1, 2, 0.5, 1.37, 0.93, 0.31, 0.047, 0.011, 7.3, 19, 256};
    static const uint32_t sizes[][2] = {{1, 1}, {65, 3}, {37, 29}, {2, 67}};
    sample s = sample_of(sim);
    uint64_t seed = 7;
    for (size_t round = 0; round < (thorough() ? 440u : 44u); round++) {
        orr_camera *camera = &display.camera;
        *camera = (orr_camera){.width = sizes[round % 4][0],
                               .height = sizes[round % 4][1],
                               .scale = scales[round % 11]};
        for (int axis = 0; axis < 2; axis++)
            camera->centre[axis] = (double)s.box.low[axis] - 2 +
                                   random_below(&seed, 7 * ((uint32_t)s.box.size[axis] + 4)) / 7.0;
        const frame *shown = render(sim, &display);
        for (uint32_t y = 0; y < camera->height; y++) {
            for (uint32_t x = 0; x < camera->width; x++) {
                rectangle under = under_pixel(camera, x, y);
                assert_pixel(
                    shown, x, y,
                    framed(expected_at(&s, &display, under), under, s.world, camera->scale));
            }
        }
    }
    orr_grid_free(&s.cells);
}

static void scramble(orr_sim *sim) {
    sample s = sample_of(sim);
    uint64_t seed = 3;
    for (uint32_t y = 0; y < s.cells.height; y++)
        for (uint32_t x = 0; x < s.cells.width; x++)
            orr_grid_set(&s.cells, x, y, 0,
                         random_below(&seed, 3) ? 0 : (uint8_t)random_below(&seed, s.states));
    assert_ok(orr_automaton_load(orr_sim_automaton(sim), 0, &s.cells, NULL));
    orr_grid_free(&s.cells);
}

TEST(every_state_is_drawn_at_any_zoom_and_pan) {
    const struct {
        const char *name;
        orr_setting settings[4];
    } worlds[] = {{"life", {{"width", "131"}, {"height", "67"}}},
                  {"life", {{"width", "1"}, {"height", "1"}, {"density", "1"}}},
                  {"life", {{"width", "33"}, {"height", "97"}, {"rule", "345/2/7"}}},
                  {"sir", {{"width", "65"}, {"height", "31"}}}};
    for (size_t i = 0; i < sizeof worlds / sizeof *worlds; i++) {
        orr_sim *sim = simulate(worlds[i].name, NULL, worlds[i].settings);
        if (i > 1)
            scramble(sim);
        compare(sim, (orr_display){0});
        orr_sim_destroy(sim);
    }
}

TEST(the_plane_is_exact_far_from_its_origin) {
    orr_sim *sim = simulate("glider.rle", glider, NULL);
    sample s = sample_of(sim);
    assert_ok(orr_automaton_load(orr_sim_automaton(sim), 0, &s.cells,
                                 (int64_t[3]){1000000007, -3000001}));
    orr_grid_free(&s.cells);
    compare(sim, (orr_display){0});

    orr_display display = {.camera = {.width = 153, .height = 102}};
    assert_ok(orr_display_fit(sim, &display));
    assert_true(display.camera.centre[0] == 1000000008.5 && display.camera.scale > 1);
    orr_sim_destroy(sim);
}

TEST(the_far_end_of_a_wide_world_is_exact) {
    orr_sim *sim =
        simulate("life", NULL, (orr_setting[]){{"width", "1048573"}, {"height", "2"}, {0}});
    sample s = sample_of(sim);
    orr_display display = {
        .camera = {.width = 160, .height = 4, .centre = {1048569.3, 1}, .scale = 17.7}};
    const frame *shown = render(sim, &display);
    for (uint32_t x = 0; x < 160; x++) {
        rectangle under = under_pixel(&display.camera, x, 1);
        assert_pixel(shown, x, 1, framed(expected_at(&s, &display, under), under, s.world, 17.7));
    }
    orr_grid_free(&s.cells);
    orr_sim_destroy(sim);
}

TEST(a_lone_glider_is_seen_in_a_large_world) {
    orr_sim *sim =
        simulate("glider.rle", glider, (orr_setting[]){{"width", "4096"}, {"height", "4096"}, {0}});
    orr_display display = {.camera = {.width = 65, .height = 65}};
    assert_ok(orr_display_fit(sim, &display));
    const frame *shown = render(sim, &display);
    assert_true(distance_at(shown, 32, 32, hex(GROUND)) > 80);
    assert_pixel(shown, 30, 32, hex(GROUND));
    orr_sim_destroy(sim);
}

TEST(a_world_too_large_to_read_keeps_its_density) {
    orr_sim *sim =
        simulate("life", NULL, (orr_setting[]){{"width", "4096"}, {"height", "2048"}, {0}});
    orr_display display = {
        .camera = {.width = 4, .height = 2, .centre = {2048.7, 1024.3}, .scale = 1 / 700.0}};
    const frame *shown = render(sim, &display);
    for (uint32_t i = 0; i < 8; i++)
        assert_pixel(shown, i & 3, i >> 2, from_palette((52 + 203 * sqrt(0.3)) / 255));
    orr_sim_destroy(sim);
}

TEST(a_gradient_runs_from_corner_to_corner) {
    orr_sim *sim = simulate(
        "life", NULL, (orr_setting[]){{"width", "40"}, {"height", "20"}, {"density", "1"}, {0}});
    orr_display display = {.camera = {.width = 40, .height = 20, .centre = {20, 10}, .scale = 1},
                           .gradient = {0xff0000, 0x0040ff}};
    const frame *shown = render(sim, &display);
    for (uint32_t y = 0; y < 20; y++)
        for (uint32_t x = 0; x < 40; x++)
            assert_pixel(shown, x, y,
                         mixed(hex(0xff0000), hex(0x0040ff), (x + 0.5) / 80 + (y + 0.5) / 40));
    orr_sim_destroy(sim);
}

static orr_sim *block(void) {
    return simulate("life3d", NULL,
                    (orr_setting[]){{"width", "35"}, {"height", "19"}, {"depth", "27"}, {0}});
}

TEST(a_slice_is_one_layer) {
    orr_sim *sim = block();
    orr_display display = {.perspective = ORR_SEE_SLICE, .slice = 26};
    assert_false(orr_display_is_solid(sim, &display));
    compare(sim, display);
    display.slice = 27;
    assert_refused(orr_sim_render(sim, &display, NULL), ORR_INVALID, "the last is 26");
    orr_sim_destroy(sim);
}

TEST(a_cube_stays_where_it_is_as_the_camera_moves) {
    orr_sim *sim = block();
    orr_grid one;
    assert_int_equal(orr_grid_create(1, 1, 1, 1, 64, &one, NULL), ORR_OK);
    orr_grid_set(&one, 0, 0, 0, 1);
    orr_display display = {.camera = {.width = 160, .height = 128}};
    assert_true(orr_display_is_solid(sim, &display));
    uint64_t seed = 5;
    for (int round = 0; round < (thorough() ? 200 : 16); round++) {
        int64_t at[] = {random_below(&seed, 35), random_below(&seed, 19), random_below(&seed, 27)};
        double middle[] = {(double)at[0] + 0.5, (double)at[1] + 0.5, (double)at[2] + 0.5};
        double before[2], after[2];
        assert_ok(orr_automaton_load(orr_sim_automaton(sim), 0, &one, at));
        assert_ok(orr_display_fit(sim, &display));
        orr_camera_orbit(&display.camera, random_below(&seed, 800),
                         random_below(&seed, 400) - 250.0);
        project(&display.camera, middle, before);
        orr_camera_pan(&display.camera, 80 - before[0], 60 - before[1]);
        orr_camera_zoom(&display.camera, 2, 80, 60);
        project(&display.camera, middle, after);
        assert_true(hypot(after[0] - 80, after[1] - 60) < 0.1);

        const frame *shown = render(sim, &display);
        assert_true(distance_at(shown, 80, 60, hex(GROUND)) > 80);
        for (uint32_t y = 0; y < 128; y++)
            for (uint32_t x = 0; x < 160; x++)
                if (hypot(x - 80.0, y - 60.0) > display.camera.scale + 1)
                    assert_true(distance_at(shown, x, y, hex(GROUND)) < 50);
    }
    orr_grid_free(&one);
    orr_sim_destroy(sim);
}

TEST(any_camera_gives_a_frame) {
    const double absurd[] = {0, -3, NAN, INFINITY, -INFINITY, 1e300, 1e-300};
    orr_sim *sim = block();
    for (size_t i = 0; i < 7 * 7 * 2; i++) {
        double place = absurd[i % 7], scale = absurd[i / 7 % 7];
        render(sim, &(orr_display){.camera = {9, 7, {place, 5, -place}, scale, place, scale, false},
                                   .perspective = i < 49 ? ORR_SEE_USUAL : ORR_SEE_SLICE});
    }
    orr_display empty = {.camera = {.height = 5}};
    assert_ok(orr_display_fit(sim, &empty));
    assert_ok(orr_sim_render(sim, &empty, NULL));
    orr_sim_destroy(sim);
}

TEST(wrong_calls_are_refused) {
    orr_sim *sim = block();
    orr_array *pixels;
    assert_ok(orr_vector_create(ctx, ORR_U32, 11, &pixels));
    assert_refused(orr_sim_render(sim, &(orr_display){.camera = {.width = 4, .height = 3}}, pixels),
                   ORR_INVALID, "the frame");
    assert_refused(
        orr_sim_render(sim, &(orr_display){.camera = {.width = ~0u, .height = ~0u}}, pixels),
        ORR_LIMIT, "pixels");
    assert_refused(orr_sim_render(sim, NULL, pixels), ORR_INVALID, "NULL");
    orr_array_destroy(pixels);
    orr_sim_destroy(sim);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_state_is_drawn_at_any_zoom_and_pan),
        cmocka_unit_test(the_plane_is_exact_far_from_its_origin),
        cmocka_unit_test(the_far_end_of_a_wide_world_is_exact),
        cmocka_unit_test(a_lone_glider_is_seen_in_a_large_world),
        cmocka_unit_test(a_world_too_large_to_read_keeps_its_density),
        cmocka_unit_test(a_gradient_runs_from_corner_to_corner),
        cmocka_unit_test(a_slice_is_one_layer),
        cmocka_unit_test(a_cube_stays_where_it_is_as_the_camera_moves),
        cmocka_unit_test(any_camera_gives_a_frame),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
