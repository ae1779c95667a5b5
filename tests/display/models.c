/* Frames of models whose colours and agents are known by heart. */
#include "display/viewing.h"

#include "sim/simulation.h"

#include <orrery/read.h>

#include <math.h>

/* Its cells flicker and its agents multiply, so that the GPU halts with the two copies of a field
 * unlike. */
static const char meadow[] =
    "//! model \"Meadow\"\n"
    "//! world 37 x 23 bounded\n"
    "//! field red u32\n"
    "//! field age u32\n"
    "//! agents bugs count 1\n"
    "struct Bug { position: vec2f }\n"
    "//! init red\n"
    "fn sow(cell: vec2i) -> u32 { return u32(cell.x * 53 + cell.y * 101) % 256u; }\n"
    "//! step age\n"
    "fn grow(cell: vec2i, value: u32) -> u32 { return age_at(vec2i()) + 1u; }\n"
    "//! init bugs\n"
    "fn hatch(me: ptr<function, Bug>) { me.position = vec2f(30.25, 7.5); }\n"
    "//! step bugs\n"
    "fn breed(me: ptr<function, Bug>) { if step_number() < 14u { bugs_spawn(*me); } }\n"
    "//! colour cells\n"
    "fn ground(cell: vec2i) -> vec3f {\n"
    "    return vec3f(f32(red_at(cell)), f32(age_at(cell)), 40.0) / 255.0;\n"
    "}\n"
    "//! colour bugs\n"
    "fn shell(me: Bug) -> vec3f { return rgb(0xffffffu); }\n";

static const char tank[] =
    "//! model \"Tank\"\n"
    "//! world 20 x 12 x 16 bounded\n"
    "//! agents fish count 1\n"
    "struct Fish { position: vec3f }\n"
    "//! init fish\n"
    "fn hatch(me: ptr<function, Fish>) { me.position = vec3f(15.5, 3.5, 12.5); }\n"
    "//! step fish\n"
    "fn rest(me: ptr<function, Fish>) {}\n"
    "//! colour cells\n"
    "fn water(cell: vec3i) -> vec3f {\n"
    "    return vec3f(0.0, 0.0, f32(all(abs(cell - vec3i(3, 8, 2)) <= vec3i(1))));\n"
    "}\n"
    "//! colour fish\n"
    "fn scales(me: Fish) -> vec3f { return rgb(0xff0000u); }\n";

/* More agents share a bin than the first plan allows for. */
static const char huddle[] =
    "//! model \"Huddle\"\n"
    "//! world 100 x 100 wrap\n"
    "//! agents birds count 1000 sees 2\n"
    "struct Bird { position: vec2f, seen: u32 }\n"
    "//! init birds\n"
    "fn land(me: ptr<function, Bird>) { me.position = vec2f(50.0); }\n"
    "//! step birds\n"
    "fn look(me: ptr<function, Bird>) {\n"
    "    for (var near = birds_near(me.position); birds_next(&near);) { me.seen++; }\n"
    "}\n";

static colour meadow_under(rectangle under) {
    double red = 0, whole = 1e-300;
    for (int y = 0; y < 23; y++) {
        for (int x = 0; x < 37; x++) {
            double area = shared_area(under, (rectangle){{x, y}, {x + 1, y + 1}});
            red += area * ((x * 53 + y * 101) % 256);
            whole += area;
        }
    }
    return (colour){{red / whole, 0, 40}};
}

TEST(a_new_model_is_drawn_at_any_zoom_and_pan) {
    static const double scales[] = {1, 0.34, 0.77, 2.3, 11.1, 200};
    orr_sim *sim = simulate("meadow.wgsl", meadow, NULL);
    uint64_t seed = 2;
    for (size_t round = 0; round < (thorough() ? 120u : 12u); round++) {
        orr_display display = {
            .camera = {.width = 43,
                       .height = 7,
                       .centre = {random_below(&seed, 370) / 10.0, random_below(&seed, 230) / 10.0},
                       .scale = scales[round % 6]},
            .hidden_species = 1};
        const frame *shown = render(sim, &display);
        for (uint32_t y = 0; y < shown->height; y++) {
            for (uint32_t x = 0; x < shown->width; x++) {
                rectangle under = under_pixel(&display.camera, x, y);
                assert_pixel(shown, x, y,
                             framed(meadow_under(under), under, (rectangle){{0, 0}, {37, 23}},
                                    display.camera.scale));
            }
        }
    }
    orr_sim_destroy(sim);
}

TEST(an_agent_is_a_round_soft_dot_over_fields_that_can_be_hidden) {
    orr_sim *sim = simulate("meadow.wgsl", meadow, NULL);
    orr_display display = {
        .camera = {.width = 60, .height = 40, .centre = {28.25, 8.5}, .scale = 3},
        .hidden_fields = 1};
    double radii[2];
    for (int zoomed = 0; zoomed < 2; zoomed++) {
        const frame *shown = render(sim, &display);
        double area = 0, moments[2] = {0};
        uint32_t blended = 0;
        for (uint32_t y = 0; y < 40; y++) {
            for (uint32_t x = 16; x < 48; x++) {
                double cover = (shown->pixels[y * 60 + x] & 255) / 255.0;
                area += cover;
                moments[0] += cover * (x + 0.5);
                moments[1] += cover * (y + 0.5);
                blended += cover > 0 && cover < 1;
            }
        }
        assert_true(hypot(moments[0] / area - 36, moments[1] / area - 17) < 0.05);
        radii[zoomed] = sqrt(area / acos(-1));
        assert_true(blended > 4 * radii[zoomed]);
        assert_pixel(shown, 36 + 0.9 * radii[zoomed], 17 + 0.9 * radii[zoomed], hex(40));
        orr_camera_zoom(&display.camera, 2, 36, 17);
    }
    assert_true(radii[1] > 1.2 * radii[0] && radii[1] < 1.8 * radii[0]);
    orr_sim_destroy(sim);
}

enum { UNDRAWN = -1 };

/* The step that a frame of the meadow shows. */
static int step_shown(orr_sim *sim) {
    orr_display display = {.camera = {.width = 1, .height = 1, .centre = {30.5, 7.5}, .scale = 2},
                           .hidden_species = 1};
    orr_array *pixels;
    uint32_t pixel = 7;
    assert_ok(orr_vector_create(ctx, ORR_U32, 1, &pixels));
    assert_ok(orr_write(orr_whole(pixels), &pixel, 4));
    assert_ok(orr_sim_render(sim, &display, pixels));
    assert_ok(orr_read_now(orr_whole(pixels), &pixel, 4));
    orr_array_destroy(pixels);
    assert_true(pixel == 7 || pixel >> 16 == 0xff00 + 40);
    return pixel == 7 ? UNDRAWN : (int)(pixel >> 8 & 255);
}

TEST(a_halt_keeps_the_last_frame_until_the_host_has_heard_of_it) {
    orr_sim *sim = simulate("meadow.wgsl", meadow, NULL);
    orr_leg *leg;
    orr_report report;
    assert_int_equal(step_shown(sim), 0);
    /* The legs are sent and taken by hand, as a pump might take one at once. */
    assert_ok(orr_sim_start(sim, &(orr_run_desc){.steps = 20}));
    assert_ok(orr_world_advance(sim->world, &(orr_leg_desc){.until = 3}, &leg));
    assert_int_equal(step_shown(sim), 3);
    assert_ok(orr_leg_wait(leg));
    assert_ok(orr_leg_take(leg, &report));

    assert_ok(orr_world_advance(sim->world, &(orr_leg_desc){.until = 20}, &leg));
    assert_int_equal(step_shown(sim), UNDRAWN);
    assert_ok(orr_leg_wait(leg));
    assert_ok(orr_leg_take(leg, &report));
    assert_uint_in_range(report.step, 4, 19);
    assert_int_equal(step_shown(sim), report.step);
    orr_sim_destroy(sim);
}

TEST(a_step_that_a_crowd_has_halted_is_not_drawn) {
    if (!thorough())
        skip();
    orr_sim *sim = simulate("huddle.wgsl", huddle, NULL);
    orr_leg *leg;
    orr_report report;
    assert_ok(orr_sim_start(sim, &(orr_run_desc){.steps = 1}));
    assert_ok(orr_world_advance(sim->world, &(orr_leg_desc){.until = 1}, &leg));
    assert_ok(orr_leg_wait(leg));
    assert_ok(orr_leg_take(leg, &report));
    assert_false(orr_world_at_rest(sim->world));
    assert_int_equal(step_shown(sim), UNDRAWN);
    orr_sim_destroy(sim);
}

TEST(frames_in_the_middle_of_a_run_are_whole_and_leave_its_hash) {
    enum { STEPS = 200 };
    orr_sim *plain = simulate("meadow.wgsl", meadow, NULL);
    orr_sim *watched = simulate("meadow.wgsl", meadow, NULL);
    assert_ok(orr_sim_start(watched, &(orr_run_desc){.steps = STEPS}));
    assert_int_equal(step_shown(watched), UNDRAWN);
    for (orr_progress at = {0}; !at.finished;) {
        assert_ok(orr_sim_pump(watched, ORR_NO_WAIT, &at));
        int step = step_shown(watched);
        assert_true(step == UNDRAWN || (uint64_t)step == orr_world_recorded_step(watched->world));
    }
    assert_int_equal(step_shown(watched), STEPS);
    run_for(plain, STEPS, false);
    assert_true(hash_of(watched) == hash_of(plain));
    orr_sim_destroy(plain);
    orr_sim_destroy(watched);
}

static uint32_t pixel_showing(const frame *shown, const orr_camera *camera, double x, double y,
                              double z) {
    double at[2];
    project(camera, (double[3]){x, y, 16 - z}, at);
    return shown->pixels[(size_t)at[1] * shown->width + (size_t)at[0]];
}

TEST(a_world_with_depth_is_orbited_and_sliced) {
    orr_sim *sim = simulate("tank.wgsl", tank, NULL);
    orr_display display = {.camera = {.width = 160, .height = 128}};
    assert_ok(orr_display_fit(sim, &display));
    for (int turn = 0; turn < 5; turn++) {
        const frame *shown = render(sim, &display);
        assert_true((pixel_showing(shown, &display.camera, 15.5, 3.5, 12.5) & 255) > 85);
        assert_true((pixel_showing(shown, &display.camera, 3.5, 8.5, 2.5) >> 16 & 255) > 100);
        assert_pixel(shown, 0, 0, hex(BEYOND));
        orr_camera_orbit(&display.camera, 170, -25);
    }
    display = (orr_display){.camera = {.width = 80, .height = 48, .centre = {10, 6}, .scale = 4},
                            .perspective = ORR_SEE_SLICE};
    for (display.slice = 0; display.slice < 16; display.slice++) {
        const frame *shown = render(sim, &display);
        assert_pixel(shown, 62, 14, hex(display.slice == 12 ? 0xff0000 : 0));
        assert_pixel(shown, 14, 34, hex(display.slice >= 1 && display.slice <= 3 ? 0xff : 0));
    }
    orr_sim_destroy(sim);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_model_is_drawn_at_any_zoom_and_pan),
        cmocka_unit_test(an_agent_is_a_round_soft_dot_over_fields_that_can_be_hidden),
        cmocka_unit_test(a_halt_keeps_the_last_frame_until_the_host_has_heard_of_it),
        cmocka_unit_test(a_step_that_a_crowd_has_halted_is_not_drawn),
        cmocka_unit_test(frames_in_the_middle_of_a_run_are_whole_and_leave_its_hash),
        cmocka_unit_test(a_world_with_depth_is_orbited_and_sliced),
    };
    open_device(argc, argv);
    return close_device(cmocka_run_group_tests(tests, NULL, NULL));
}
