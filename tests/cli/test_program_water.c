// Showers, pools, soaking and painted wetness, each through to the report or the picture.
#include "pictures.h"

#include <jansson.h>
#include <png.h>

#define RUN "run s.yaml --report r.json "
#define SHOWER "water: [{position: [0.1, 0.1, 0], radius: 0.05, rate: 0.02}]\n"
#define SOAK(keys) "edits: [{time: 0, soak: {" keys "}}]\n"

static void write_scene(const char *more) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "duration: 0\n"
                   "hair: [{file: lock.hair, look: {width: 0.012, melanin: 0.4}}]\n"
                   "camera: {position: [0, -0.05, 0.8], target: [0, -0.05, 0]}\n%s",
                   more);
    write_text("s.yaml", text);
}

static double reported(const char *group, const char *key) {
    json_t *report = json_load_file("r.json", 0, NULL);
    const json_t *value = json_object_get(json_object_get(report, group), key);
    assert_true(json_is_number(value));
    double number = json_number_value(value);
    json_decref(report);
    return number;
}

static double kg(const char *key) { return reported("water_kg", key); }

static double held_after(const char *more, const char *line) {
    write_scene(more);
    run_ok(line);
    return kg("held");
}

static double held_when_soaked(void) {
    double held = held_after(SOAK(""), RUN);
    assert_above(held, 1e-9);
    return held;
}

static bool same_half(const char *a, const char *b, bool right) {
    struct picture first = read_picture(a), second = read_picture(b);
    int from = right ? SIDE / 2 + 8 : 0;
    bool same = true;
    for (int row = 0; row < SIDE; row++)
        same &= !memcmp(first.pixels[row][from], second.pixels[row][from],
                        (SIDE / 2 - 8) * sizeof **first.pixels);
    return same;
}

static double red_in_row(const char *path, int row) {
    struct picture picture = read_picture(path);
    double sum = 0;
    for (int column = 0; column < SIDE; column++)
        sum += picture.pixels[row][column][0] * picture.pixels[row][column][3];
    return sum;
}

TEST(water_balances_at_the_time_of_the_last_frame) {
    write_scene("water: [{position: [0.1, 0.1, 0], rate: 0.5, start: 0.013, stop: 0.404}]\n"
                "floor: {height: -0.4}\n");
    static const double durations[] = {0.05, 0.11, 0.3, 0.9};
    for (size_t i = 0; i < COUNT(durations); i++) {
        char line[128];
        (void)snprintf(line, sizeof line, RUN "--set fps=100 --set duration=%g", durations[i]);
        run_ok(line);
        double sum = kg("airborne") + kg("held") + kg("drained") + kg("evaporated");
        assert_near(sum, kg("emitted"), 1e-4 * sum);
        assert_near(kg("emitted"), 0.5 * (fmin(durations[i], 0.404) - 0.013), 2e-4);
        assert_above(kg("airborne") + kg("drained"), 0.9 * sum);
    }
    assert_true(kg("held") > 0 && kg("drained") > 0 && kg("evaporated") > 0);
    assert_above(reported("seconds", "water"), 1e-6);
}

TEST(a_shower_gives_the_same_bytes_for_any_fps_and_threads) {
    write_scene(SHOWER "edits: [{time: 0.213, soak: {center: [-0.1, 0, 0], radius: 0.1}}]\n");
    run_ok(RUN SMALL "--set duration=0.4 --set fps=5 --threads 1 -o a.hair -o a.png");
    double held = kg("held");
    run_ok(RUN SMALL "--set duration=0.4 --set fps=35 --threads 3 -o b.hair -o b##.png");
    assert_true(same_bytes("a.hair", "b.hair") && same_bytes("a.png", "b14.png"));
    assert_near(kg("held"), held, 0);
    run_ok(RUN SMALL "--set duration=0.4 --set drops.seed=1 -o c.png");
    assert_false(same_bytes("a.png", "c.png"));
}

TEST(a_scene_is_dry_until_its_water_comes) {
    write_scene("step_rate: 120\nair: {wind: [1, 0, 0]}\n");
    run_ok(RUN SMALL "--set duration=0.2 -o dry.hair -o dry.png");
    assert_near(reported("seconds", "water"), 0, 0);
    write_scene("step_rate: 120\nair: {wind: [1, 0, 0]}\nwater: [{start: 1}]\nedits: [{time: 0.21, "
                "soak: {}}]\n"
                "pools: [{center: [0, -0.1, 0], start: 1}]\n");
    run_ok(RUN SMALL "--set duration=0.2 -o a.hair -o a.png");
    assert_near(kg("emitted"), 0, 0);
    assert_below(largest_gap("dry.hair", "a.hair", v3_splat(0)), 1e-6);
}

TEST(a_kind_is_a_preset_that_other_keys_change) {
    write_scene("water: [{kind: spray}]\n");
    run_ok(RUN "--set duration=0.2");
    double sprayed = kg("emitted");
    assert_near(sprayed, 0.2 * mane_spray_bottle((mane_dvec3){0}, v3(0, -1, 0)).rate,
                0.05 * sprayed);
    write_scene("water: [{radius: 2, kind: rain}]\n");
    run_ok(RUN "--set duration=0.2");
    assert_near(kg("emitted"), 0.2 * mane_rain((mane_dvec3){0}, 2).rate, 0.05 * kg("emitted"));
    write_scene("water: [{rate: 0.3, kind: rain}]\n");
    run_ok(RUN "--set duration=0.2");
    assert_near(kg("emitted"), 0.06, 0.003);
}

TEST(drops_and_pools_are_drawn) {
    write_scene("water: [{position: [0, 0.12, 0.3], drop_radius: 0.003}]\n");
    run_ok(RUN SMALL "--set duration=0.1 --set water.0.rate=0 -o none.png");
    run_ok(RUN SMALL "--set duration=0.1 --set camera.shutter=0 -o drops.png");
    run_ok(RUN SMALL "--set duration=0.1 --set camera.shutter=0.02 -o streaks.png");
    assert_above(mean_of("drops.png", 3, 0), mean_of("none.png", 3, 0) + 0.1);
    assert_false(same_bytes("drops.png", "streaks.png"));
    run_ok(RUN SMALL "--set pools.0.center=[0,-0.22,0] -o pool.png");
    assert_above(mean_of("pool.png", 3, 0), mean_of("none.png", 3, 0) + 1);
    run_ok(RUN SMALL "--set pools.0.center=[0,-0.22,0] --set pool_color=[1,0,0] -o red.png");
    assert_false(same_bytes("pool.png", "red.png"));
}

TEST(a_pool_wets_what_hangs_in_it) {
    double full = held_when_soaked();
    double dipped =
        held_after("pools: [{center: [0, -0.15, 0], start: 0.1}]\n", RUN "--set duration=0.4");
    assert_between(dipped, 0.05 * full, 0.6 * full);
}

TEST(an_edit_shows_in_the_frame_of_its_time) {
    double full = held_when_soaked();
    assert_near(kg("emitted"), full, 1e-4 * full);
    run_ok(RUN SMALL "-o wet.png");
    run_ok(RUN SMALL "--set edits.0.time=0.001 -o dry.png");
    assert_near(kg("held"), 0, 0);
    assert_below(mean_of("wet.png", 0, 0), 0.97 * mean_of("dry.png", 0, 0));
    run_ok(RUN "--set edits.0.time=0.29 --set duration=0.29 --set fps=100");
    assert_near(kg("held"), full, 0.02 * full);
    run_ok(RUN "--set edits.0.time=0.1 --set duration=0.1");
    assert_near(kg("held"), full, 1e-4 * full);
}

TEST(edits_go_by_time_and_then_by_place) {
    double full = held_when_soaked();
    double held =
        held_after("edits: [{time: 0.1, soak: {wetness: 0}}, {time: 0.1, soak: {wetness: 0.5}},\n"
                   " {time: 0.05, soak: {}}]\n",
                   RUN "--set duration=0.1");
    assert_near(held, full / 2, 0.01 * full);
    assert_near(kg("emitted"), 1.5 * full, 0.01 * full);
}

TEST(soaking_keeps_to_its_side_and_its_hair) {
    double full = held_when_soaked();
    write_scene("");
    run_ok(RUN SMALL "-o dry.png");
    double held = held_after(SOAK("point: [0, 0, 0], normal: [1, 0, 0]"), RUN SMALL "-o a.png");
    assert_between(held, 0.4 * full, 0.55 * full);
    assert_true(same_half("dry.png", "a.png", false) && !same_half("dry.png", "a.png", true));
    held = held_after(SOAK("hair: 1"),
                      RUN "--set hair.1.file=lock.hair --set hair.1.wetting.capacity=3");
    assert_near(held, 3 * full, 0.01 * full);
}

TEST(the_look_is_the_least_wetness_drawn) {
    write_scene("");
    run_ok(RUN SMALL "--set hair.0.look.wetness=1 -o look.png");
    run_ok(RUN SMALL "--set hair.0.look.wetness=1 --set hair.0.wetness=0.01 -o both.png");
    assert_near(mean_of("both.png", 0, 0), mean_of("look.png", 0, 0), 0.5);
}

TEST(wetness_is_painted_along_strands) {
    double full = held_when_soaked();
    assert_near(held_after("", RUN "--set hair.0.wetness=0.25"), full / 4, 0.01 * full);
    assert_near(held_after("", RUN "--set hair.0.wetness=[0,0,1]"), full / 4, 0.07 * full);
    run_ok(RUN SMALL "--set hair.0.wetness=[0,0,1] -o tips.png");
    run_ok(RUN SMALL "--set hair.0.wetness=[1,0,0] -o roots.png");
    assert_above(red_in_row("tips.png", SIDE / 2 - 4),
                 1.05 * red_in_row("roots.png", SIDE / 2 - 4));
}

TEST(wetness_is_painted_by_an_image_that_is_never_written_over) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = PNG_FORMAT_GRAY};
    assert_true(png_image_write_to_file(&image, "wet.png", 0, (uint8_t[]){0, 255, 0, 0}, 0, NULL));
    write_text("square.obj", "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nvt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\n"
                             "f 1/1 2/2 3/3 4/4\n");
    write_text("s.yaml",
               "duration: 0\nbody: {mesh: square.obj, mesh_detail: 0.1}\n"
               "hair: [{strands: 50, drape: false, wetness: {image: wet.png, along: 0.5},\n"
               " grow: {region: {sphere: {center: [0.75, 0, 0.25], radius: 0.2}}}}]\n");
    run_ok(RUN "--set hair.0.wetness=1");
    double full = kg("held");
    run_ok(RUN);
    assert_between(kg("held") / full, 0.49, 0.51);
    run_ok(RUN "--set hair.0.grow.region.sphere.center=[0.75,0,0.75]");
    assert_near(kg("held"), 0, 0);
    run_fails("run s.yaml -o wet.png", 1, "wet.png", "will not write over");
}

TEST(hair_dries_in_its_drying_time) {
    double full = held_when_soaked();
    run_ok(RUN "--set duration=0.3 --set hair.0.wetting.drying_time=0.05");
    assert_above(kg("evaporated"), 0.8 * full);
}

TEST(a_bad_value_is_named_with_its_line) {
    static const char *const cases[][3] = {
        {"water: [{kind: hose}]", "s.yaml:4: water.0.kind", "shower, rain or spray"},
        {"water: [{raet: 1}]", "s.yaml:4: water.0.raet", "\"rate\""},
        {"water: [{rate: -1}]", "s.yaml:4: water.0.rate", "from 0"},
        {"water: [{start: 2, stop: 1}]", "s.yaml:4: water.0.stop", "later"},
        {"pools: [{radius: 1}]", "s.yaml:4: pools.0", "\"center\""},
        {"pools: [&a {center: [0, 0, 0]}, *a, *a, *a, *a]", "s.yaml:4: pools", "at most 4"},
        {"drops: {max: 0}", "s.yaml:4: drops.max", "from 1"},
        {"edits: [{time: 1}]", "s.yaml:4: edits.0", "\"soak\""},
        {"edits: [{time: 1, sock: {}}]", "s.yaml:4: edits.0.sock", "\"soak\""},
        {"edits: [{time: -1, soak: {}}]", "s.yaml:4: edits.0.time", "from 0"},
        {SOAK("wetness: 2"), "s.yaml:4: edits.0.soak.wetness", "0 to 1"},
        {SOAK("hair: 1"), "s.yaml:4: edits.0.soak.hair", "0 to 0"},
        {SOAK("normal: [1, 0, 0]"), "s.yaml:4: edits.0.soak", "\"point\""},
        {SOAK("center: [1, 0, 0]"), "s.yaml:4: edits.0.soak", "\"radius\""},
        {SOAK("center: [1, 0, 0], point: [0, 0, 0]"), "edits.0.soak.point", "cannot go with"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_scene(cases[i][0]);
        run_fails(RUN, 1, cases[i][1], cases[i][2]);
    }
    write_scene("");
    run_fails(RUN "--set hair.0.capacity=2", 1, "hair.0.capacity", "inside \"wetting\"");
    run_fails(RUN "--set hair.0.wetness=[]", 1, "hair.0.wetness", "at least one");
    run_fails(RUN "--set hair.0.wetness=[0,2]", 1, "hair.0.wetness.1", "0 to 1");
    run_fails(RUN "--set hair.0.wetness.image=a.png", 1, "hair.0.wetness.image", "UVs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(water_balances_at_the_time_of_the_last_frame),
        IN_SCRATCH(a_shower_gives_the_same_bytes_for_any_fps_and_threads),
        IN_SCRATCH(a_scene_is_dry_until_its_water_comes),
        IN_SCRATCH(a_kind_is_a_preset_that_other_keys_change),
        IN_SCRATCH(drops_and_pools_are_drawn),
        IN_SCRATCH(a_pool_wets_what_hangs_in_it),
        IN_SCRATCH(an_edit_shows_in_the_frame_of_its_time),
        IN_SCRATCH(edits_go_by_time_and_then_by_place),
        IN_SCRATCH(soaking_keeps_to_its_side_and_its_hair),
        IN_SCRATCH(the_look_is_the_least_wetness_drawn),
        IN_SCRATCH(wetness_is_painted_along_strands),
        IN_SCRATCH(wetness_is_painted_by_an_image_that_is_never_written_over),
        IN_SCRATCH(hair_dries_in_its_drying_time),
        IN_SCRATCH(a_bad_value_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
