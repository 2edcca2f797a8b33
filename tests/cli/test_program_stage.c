// The keys of looks, lights, the floor and the camera, each through to the picture.
#include "pictures.h"

#define DRAW "run s.yaml" SMALL

static void write_scene(void) {
    write_text("s.yaml", "body: {colliders: [{sphere: {center: [0, 0, 0], radius: 0.09}}]}\n"
                         "hair: [{file: lock.hair, look: {width: 0.012, melanin: 0.5}}]\n"
                         "camera: {position: [0, 0.1, 0.8], target: [0, -0.08, 0]}\n");
}

static double gap_between(const char *a, const char *b) {
    struct picture first = read_picture(a), second = read_picture(b);
    return mean_gap(&first, &second);
}

// In each row, every setting goes on top of those before it.
TEST(every_key_of_a_look_changes_the_picture) {
    static const char *const rows[][5] = {
        {"hair.0.look.grey=0.5", "body.sheen=1", "body.subsurface=1"},
        {"hair.0.look.tip.melanin=0", "hair.0.look.tip.length=1", "hair.0.look.tip.color=[0,0,1]"},
        {"hair.0.look.wetness=1", "hair.0.look.wet.highlight=0", "hair.0.look.wet.glint=0",
         "hair.0.look.wet.transmission=0", "hair.0.look.wet.darkening=0"},
        {"hair.0.look.toon=true", "body.toon=true", "body.toon=false", "body.toon={}"},
        {"body.toon.outline=1", "body.toon.outline=4"},
        {"hair.0.look.toon.bands=8", "hair.0.look.toon.bands=1", "hair.0.look.toon.ring=0",
         "hair.0.look.toon.outline=0"},
    };
    write_text("s.yaml", "body: {colliders: [{sphere: {center: [0, 0, 0], radius: 0.09}}]}\n"
                         "hair: [{strands: 150, drape: false, look: {width: 0.012, melanin: 0.5},\n"
                         " grow: {max_slope: 50, length: 0.1, lift: 0.2, droop: 2000}}]\n");
    run_ok(DRAW "-o plain.png");
    for (size_t row = 0; row < COUNT(rows); row++) {
        char line[1024] = DRAW "-o a.png";
        for (size_t i = 0; i < COUNT(rows[row]) && rows[row][i]; i++) {
            size_t used = strlen(line);
            (void)snprintf(line + used, sizeof line - used, " --set %s", rows[row][i]);
            run_ok(line);
            if (same_bytes("a.png", i ? "before.png" : "plain.png"))
                fail_msg("%s changed nothing", rows[row][i]);
            assert_int_equal(rename("a.png", "before.png"), 0);
        }
    }
}

TEST(a_point_light_is_placed_in_the_world) {
    write_scene();
    run_ok(DRAW "--set lights.0.point.position=[0,0,0.6] -o near.png");
    run_ok(DRAW "--set lights.0.point.position=[0,0,1.2] -o far.png");
    assert_above(mean_of("near.png", 0, 0), 1.5 * mean_of("far.png", 0, 0));
    run_ok(DRAW "--set lights.0.point.position=[50,0,0.6] --set body.motion.0.time=0 "
                "--set body.motion.0.position=[50,0,0] --set camera.position=[50,0.1,0.8] "
                "--set camera.target=[50,-0.08,0] -o moved.png");
    assert_below(gap_between("near.png", "moved.png"), 0.1);
}

TEST(a_floor_is_drawn_or_shows_only_its_shadows) {
    write_scene();
    run_ok(DRAW "-o none.png");
    run_ok(DRAW "--set floor.height=-0.21 --set floor.color=[0,1,0] -o matt.png");
    struct picture matt = read_picture("matt.png");
    const uint8_t *corner = matt.pixels[SIDE - 1][0];
    assert_true(corner[3] == 255 && corner[1] > 2 * corner[0] + 30);
    run_ok(DRAW "--set floor.height=-0.21 --set floor.color=transparent -o shadow.png");
    assert_between(mean_of("shadow.png", 3, 0), mean_of("none.png", 3, 0) + 1, 200);
}

TEST(hair_lies_on_the_floor_and_on_other_solids_too) {
    write_scene();
    run_ok("run s.yaml --set duration=0.5 --set floor.height=-0.15 "
           "--set colliders.0.plane.point=[0.11,0,0] --set colliders.0.plane.normal=[-1,0,0] "
           "-o a.hair");
    for (uint32_t strand = 1; strand <= LOCK_STRANDS; strand++) {
        vec3 tip = point_of("a.hair", strand * LOCK_POINTS - 1);
        assert_between(tip.y, -0.151, -0.1);
        assert_below(tip.x, 0.111);
    }
}

TEST(an_orbit_goes_round_the_target) {
    write_scene();
    run_ok(DRAW "--set duration=0.1 --set gravity=[0,0,0] --set camera.orbit=900 -o orbit.png");
    run_ok(DRAW "--set camera.position=[0.8,0.1,0] -o right.png");
    run_ok(DRAW "--set camera.position=[-0.8,0.1,0] -o left.png");
    assert_below(gap_between("orbit.png", "right.png"), 0.1 * gap_between("orbit.png", "left.png"));
}

TEST(an_eased_key_starts_slowly) {
    write_text("s.yaml", "{duration: 0.1, hair: [{file: lock.hair}], body: {motion: [{time: 0},\n"
                         " {time: 0.4, position: [0, 0, 0.32], ease: true}]}}");
    run_ok("run s.yaml -o a.hair");
    assert_near(point_of("a.hair", 0).z, 0.05, 1e-5);
}

TEST(a_bad_value_is_named_with_its_line) {
    static const char *const cases[][3] = {
        {"floor: {height: low}", "s.yaml:2: floor.height", "number"},
        {"floor: {color: clear}", "s.yaml:2: floor.color", "transparent"},
        {"camera: {orbit: fast}", "s.yaml:2: camera.orbit", "number"},
        {"lights: [{point: {}}]", "s.yaml:2: lights.0.point", "position"},
        {"body: {toon: {outlines: 2}}", "s.yaml:2: body.toon.outlines", "\"outline\""},
        {"body: {toon: 3}", "s.yaml:2: body.toon", "true or false"},
        {"lights: [&a {point: {position: [1, 1, 1]}}, *a, *a, *a, *a, *a, *a, *a, *a]",
         "s.yaml:2: lights", "at most 8"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, "hair: [{file: lock.hair}]\n%s\n", cases[i][0]);
        write_text("s.yaml", text);
        run_fails("run s.yaml -o a.hair", 1, cases[i][1], cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(every_key_of_a_look_changes_the_picture),
        IN_SCRATCH(a_point_light_is_placed_in_the_world),
        IN_SCRATCH(a_floor_is_drawn_or_shows_only_its_shadows),
        IN_SCRATCH(hair_lies_on_the_floor_and_on_other_solids_too),
        IN_SCRATCH(an_orbit_goes_round_the_target),
        IN_SCRATCH(an_eased_key_starts_slowly),
        IN_SCRATCH(a_bad_value_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
