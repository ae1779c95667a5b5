/* Cameras, which need no GPU. */
#include "support/testing.h"

#include <orrery/camera.h>

#include <math.h>

#define assert_near(a, b) assert_true(fabs((a) - (b)) < 1e-6)

TEST(a_fit_shows_all_of_a_box_and_little_more) {
    orr_camera camera = {.width = 301, .height = 97, .yaw = 1};
    orr_camera_fit(&camera, (double[3]){-50, 1000000, 0}, (double[3]){100, 400, 1});
    double first[2], last[2];
    orr_camera_place(&camera, 0, 0, first);
    orr_camera_place(&camera, 301, 97, last);
    assert_near(first[0] + last[0], 0);
    assert_true(first[1] <= 1000000 && first[1] > 1000000 - 20);
    assert_true(last[1] >= 1000400 && last[1] < 1000400 + 20);
    assert_true(!camera.solid && camera.yaw == 0);
}

TEST(the_place_under_the_pointer_follows_it) {
    uint64_t seed = 1;
    orr_camera camera = {.width = 640, .height = 481, .centre = {1e6, -1e6}, .scale = 3};
    for (int i = 0; i < 1000; i++) {
        double x = random_below(&seed, 640), y = random_below(&seed, 481), before[2], after[2];
        orr_camera_place(&camera, x, y, before);
        orr_camera_zoom(&camera, exp2(random_below(&seed, 21) / 5.0 - 2), x, y);
        orr_camera_pan(&camera, 17, -5);
        orr_camera_place(&camera, x + 17, y - 5, after);
        assert_true(fabs(before[0] - after[0]) + fabs(before[1] - after[1]) < 1e-3 / camera.scale);
        assert_true(camera.scale >= ORR_LEAST_SCALE && camera.scale <= ORR_MOST_SCALE);
    }
}

TEST(an_orbit_stops_short_of_the_poles_and_comes_straight_back) {
    orr_camera camera = {0};
    orr_camera_orbit(&camera, 0, 1e6);
    double highest = camera.pitch;
    orr_camera_orbit(&camera, 0, 100);
    assert_true(camera.pitch == highest && highest > 0.5 && highest < 1.57);
    orr_camera_orbit(&camera, 0, -1);
    assert_true(camera.pitch < highest);
}

TEST(no_gesture_spoils_a_camera) {
    const double absurd[] = {0, -1, NAN, INFINITY, -INFINITY, 1e300};
    for (size_t i = 0; i < sizeof absurd / sizeof *absurd; i++) {
        orr_camera camera = {0};
        double bad = absurd[i];
        orr_camera_fit(&camera, (double[3]){bad, bad, bad}, (double[3]){bad, bad, bad});
        orr_camera_zoom(&camera, bad, bad, bad);
        orr_camera_pan(&camera, bad, bad);
        orr_camera_orbit(&camera, bad, bad);
        assert_true(isfinite(camera.centre[0]) && isfinite(camera.centre[1]));
        assert_true(camera.scale > 0 && isfinite(camera.scale + camera.yaw + camera.pitch));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fit_shows_all_of_a_box_and_little_more),
        cmocka_unit_test(the_place_under_the_pointer_follows_it),
        cmocka_unit_test(an_orbit_stops_short_of_the_poles_and_comes_straight_back),
        cmocka_unit_test(no_gesture_spoils_a_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
