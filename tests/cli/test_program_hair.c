// Grown hair, and the numbers of strands and guides.
#include "program.h"

#include <glob.h>
#include <png.h>
#include <unistd.h>

// A level square from (0, 0) to (1, 1) in X and Z. Its image's top left corner is at the origin,
// and its vertices are white where X is 1.
static const char square[] = "ply\nformat ascii 1.0\nelement vertex 4\n"
                             "property float x\nproperty float y\nproperty float z\n"
                             "property float s\nproperty float t\n"
                             "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                             "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
                             "0 0 0 0 1 0 0 0\n0 0 1 0 0 0 0 0\n"
                             "1 0 1 1 0 255 255 255\n1 0 0 1 1 255 255 255\n4 0 1 2 3\n";

// Grows a.hair on the square.
static void grow(const char *keys) {
    char scene[512];
    (void)snprintf(scene, sizeof scene,
                   "duration: 0\nbody: {mesh: square.ply, mesh_detail: 0.1}\n"
                   "hair: [{strands: 400, drape: false, grow: {%s}}]",
                   keys);
    write_text("square.ply", square);
    write_text("s.yaml", scene);
    run_ok("run s.yaml -o a.hair");
}

static void assert_roots_fill(vec3 low, vec3 high) {
    box roots = roots_of("a.hair");
    assert_below(v3_distance(roots.low, low), 0.04);
    assert_below(v3_distance(roots.high, high), 0.04);
}

TEST(hair_grows_inside_its_region) {
    grow("");
    assert_roots_fill(v3(0, 0, 0), v3(1, 0, 1));
    grow("region: {sphere: {center: [0.3, 0, 0.6], radius: 0.2}}");
    assert_roots_fill(v3(0.1f, 0, 0.4f), v3(0.5f, 0, 0.8f));
    grow("region: {box: {center: [0.5, 0, 0.5], size: [0.2, 1, 0.6]}}");
    assert_roots_fill(v3(0.4f, 0, 0.2f), v3(0.6f, 0, 0.8f));
    grow("region: {half_space: {point: [0, 0, 0.7], normal: [0, 0, 2]}}");
    assert_roots_fill(v3(0, 0, 0.7f), v3(1, 0, 1));
}

TEST(a_mask_is_read_from_its_top_left_corner_and_never_written_over) {
    uint8_t pixels[64][64] = {0};
    for (int row = 8; row < 24; row++)
        memset(&pixels[row][32], 255, 16);
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 64, .height = 64, .format = PNG_FORMAT_GRAY};
    assert_true(png_image_write_to_file(&image, "mask.png", 0, pixels, 0, NULL));
    grow("region: {mask: mask.png}");
    assert_roots_fill(v3(0.5f, 0, 0.125f), v3(0.75f, 0, 0.375f));
    run_fails("run s.yaml -o mask.png", 1, "mask.png", "will not write over");
}

TEST(vertex_colours_set_the_density) {
    grow("region: colors");
    mane_groom *groom = read_hair("a.hair");
    const mane_strands *strands = mane_groom_strands(groom);
    double mean = 0;
    for (uint32_t i = 0; i < strands->count; i++)
        mean += strands->points[strands->offsets[i]].x / strands->count;
    assert_near(mean, 2.0 / 3, 0.04);
    mane_groom_destroy(groom);
}

TEST(every_key_of_grow_changes_the_hair) {
    static const char *const settings[] = {"max_slope=40",
                                           "length=0.2",
                                           "length_variation=0.5",
                                           "hem=1.55",
                                           "direction=[1,0,0]",
                                           "lift=0.2",
                                           "upright=0.5",
                                           "tousle=30",
                                           "droop=900",
                                           "volume=0.05",
                                           "clearance=0.02",
                                           "parting=0.4",
                                           "fringe=1",
                                           "tuck=1",
                                           "tie.point=[0,1.6,-0.15]",
                                           "clump=1",
                                           "clump_size=0.02",
                                           "clump_reach=0.3",
                                           "wave=0.02",
                                           "wave_length=0.05",
                                           "curl_radius=0.01",
                                           "curl_pitch=0.05",
                                           "frizz=0.005",
                                           "flyaways=0.5",
                                           "taper=0.5",
                                           "head.center=[0,1.58,0]"};
    write_text(
        "s.yaml",
        "duration: 0\n"
        "body: {mesh_detail: 0.1, colliders: [sphere: {center: [0, 1.55, 0], radius: 0.08}]}\n"
        "hair: [{strands: 60, drape: false, grow: {region: scalp, length: 0.25, lift: 0.5,\n"
        "  head: {center: [0, 1.55, 0], radius: 0.08}, droop: 2000, clump: 0.5, clump_size: 0.06,\n"
        "  wave: 0.005, curl_radius: 0.002}}]");
    run_ok("run s.yaml -o plain.hair");
    for (size_t i = 0; i < COUNT(settings); i++) {
        char line[128];
        (void)snprintf(line, sizeof line, "run s.yaml -o a.hair --set hair.0.grow.%s", settings[i]);
        run_ok(line);
        if (same_bytes("plain.hair", "a.hair"))
            fail_msg("%s changes nothing", settings[i]);
    }
}

TEST(angles_are_degrees) {
    // Bristles that leave a slope of 45° are there only if that slope is allowed.
    write_text("slope.obj", "v 0 0 0\nv 0 0 1\nv 1 1 0\nf 1 2 3\n");
    write_text("s.yaml", "{duration: 0, body: {mesh: slope.obj, mesh_detail: 0.1},\n"
                         " hair: [{strands: 10, drape: false, grow: {max_slope: 60}}]}");
    run_ok("run s.yaml -o a.hair");
    run_fails("run s.yaml --set hair.0.grow.max_slope=30 -o a.hair", 1, "s.yaml:2: hair.0",
              "cannot be grown");
}

#define FEW " --set duration=0 --set hair.0.strands=200 --set body.mesh_detail=0.2 "

TEST(a_style_grows_on_the_mannequin_and_yields_to_the_scene) {
    run_ok("run --style bob" FEW "-o bob.hair --report r.json");
    assert_contains(complained, "mannequin");
    assert_near(number_of("r.json", "strands"), 200, 0);
    assert_between(roots_of("bob.hair").low.y, 1.4, 1.6);
    assert_between(mean_length_of("bob.hair"), 0.08, 0.25);

    run_ok("run --style bob --head mannequin" FEW "-o same.hair");
    assert_string_equal(complained, "");
    assert_true(same_bytes("bob.hair", "same.hair"));
    run_ok("run --style bob" FEW "--set hair.0.seed=1 -o other.hair");
    assert_false(same_bytes("bob.hair", "other.hair"));
    run_ok("run --style bob" FEW "--set hair.0.grow.length=0.4 --set hair.0.grow.fringe=0 "
           "--set hair.0.segments=5 -o long.hair --report r.json");
    assert_near(mean_length_of("long.hair"), 0.39, 0.03);
    assert_near(number_of("r.json", "points"), 200 * 6, 0);
}

TEST(a_style_suggests_its_look_and_material) {
    write_text("square.ply", square);
    write_text(
        "s.yaml",
        "{duration: 0.1, body: {mesh: square.ply, mesh_detail: 0.1}, air: {wind: [5, 0, 0]},\n"
        " camera: {size: [32, 32]}, hair: [{style: grass, strands: 300}]}");
    run_ok("run s.yaml -o a.png -o a.hair");
    run_ok("run s.yaml --set hair.0.look.melanin=0.7 -o b.png -o b.hair");
    assert_false(same_bytes("a.png", "b.png"));
    assert_true(same_bytes("a.hair", "b.hair"));
    run_ok("run s.yaml --set hair.0.material.diameter=7e-5 --set hair.0.look.width=0.01 -o b.hair");
    assert_above(largest_gap("a.hair", "b.hair", v3_splat(0)), 0.005);
    mane_groom *groom = read_hair("b.hair");
    assert_near(mane_groom_strands(groom)->widths[0], 0.01, 1e-6);
    mane_groom_destroy(groom);
}

TEST(grown_hair_is_draped_unless_told_not_to_be) {
    write_text("square.ply", square);
    write_text(
        "s.yaml",
        "{duration: 0, body: {mesh: square.ply, mesh_detail: 0.1},\n"
        " hair: [{strands: 20, hold: 0, grow: {length: 0.5, lift: 0.5, direction: [1, 0, 0]}}]}");
    run_ok("run s.yaml -o draped.hair");
    run_ok("run s.yaml --set hair.0.drape=false -o stiff.hair");
    assert_below(point_of("draped.hair", 8).y, point_of("stiff.hair", 8).y - 0.05);
}

TEST(strands_are_added_after_the_files_own_and_guides_are_counted) {
    run_ok("run lock.hair --set duration=0 --set hair.0.strands=100 --set hair.0.guides=10 "
           "-o a.hair --report r.json");
    assert_near(number_of("r.json", "strands"), 100, 0);
    assert_near(number_of("r.json", "guides"), 10, 0);
    for (uint32_t i = 0; i < LOCK_STRANDS * LOCK_POINTS; i += 5)
        assert_below(v3_distance(point_of("a.hair", i), point_of("lock.hair", i)), 1e-5);

    write_text("s.yaml", "{duration: 0, hair: [{file: lock.hair, strands: 20001, segments: 1},\n"
                         " {file: lock.hair, strands: 7}]}");
    run_ok("run s.yaml --report r.json");
    assert_near(number_of("r.json", "strands"), 20008, 0);
    assert_near(number_of("r.json", "guides"), 2007, 0);
    run_ok("run s.yaml --set hair.0.guides=all --report r.json");
    assert_near(number_of("r.json", "guides"), 20008, 0);
}

TEST(every_scene_that_ships_runs) {
    assert_int_equal(symlink(SOURCE_DIR "/scenes", "scenes"), 0);
    run_ok("run scenes/demo.yaml" FEW "-o a.hair");
    glob_t found;
    assert_int_equal(glob("scenes/*/*.yaml", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char line[256];
        const char *path = found.gl_pathv[i];
        bool is_rig = strstr(path, "/anime/");
        (void)snprintf(line, sizeof line,
                       is_rig ? "sway %s --set scale=0.1 --frames 1 -o a.png"
                              : "run %s" FEW "--set hair.0.guides=16 -o a.hair",
                       path);
        run_ok(line);
        if (!is_rig) // which says what locks it found
            assert_string_equal(complained, "");
    }
    globfree(&found);
}

TEST(a_bob_grows_on_a_scanned_head_of_no_true_size) {
    if (!exists(SHARED_DATA "meshes/LeePerrySmith.glb"))
        skip();
    assert_int_equal(symlink(SHARED_DATA, "data"), 0);
    run_ok("run --style bob --head data/meshes/LeePerrySmith.glb" FEW "-o a.hair");
    assert_contains(complained, "life size");
    assert_between(box_size(roots_of("a.hair")).x, 0.12, 0.2);
    assert_above(roots_of("a.hair").low.y, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(hair_grows_inside_its_region),
        IN_SCRATCH(a_mask_is_read_from_its_top_left_corner_and_never_written_over),
        IN_SCRATCH(vertex_colours_set_the_density),
        IN_SCRATCH(every_key_of_grow_changes_the_hair),
        IN_SCRATCH(angles_are_degrees),
        IN_SCRATCH(a_style_grows_on_the_mannequin_and_yields_to_the_scene),
        IN_SCRATCH(a_style_suggests_its_look_and_material),
        IN_SCRATCH(grown_hair_is_draped_unless_told_not_to_be),
        IN_SCRATCH(strands_are_added_after_the_files_own_and_guides_are_counted),
        IN_SCRATCH(every_scene_that_ships_runs),
        IN_SCRATCH(a_bob_grows_on_a_scanned_head_of_no_true_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
