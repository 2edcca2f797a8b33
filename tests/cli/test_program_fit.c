// The keys `position`, `rotation` and `fit`, and their options.
#include "fitting.h"
#include "program.h"

#include <mane/scene_io.h>

#define STILL " --set duration=0 --set hair.0.guides=8 --set body.mesh_detail=0.1"
#define SINTEL SHARED_DATA "grooms/sintel_16points.tfx"
#define SINTELS_HEAD SHARED_DATA "meshes/sintel_for_16points.obj"
#define SCAN SHARED_DATA "meshes/LeePerrySmith.glb"

static void need_shared_data(void) { free(read_or_skip(SINTELS_HEAD, &(size_t){0})); }

// A head as a style gets it, which is as a fitted groom does.
typedef struct sitter {
    mane_scene *scene;
    const mane_mesh *mesh;
    mane_head head;
} sitter;

static sitter seat(const char *mesh) {
    char text[1024];
    (void)snprintf(text, sizeof text, "body: {mesh: '%s'}\nhair: [{style: bob, strands: 1}]", mesh);
    write_text("head.yaml", text);
    sitter made = {0};
    assert_ok(mane_io_open_scene("head.yaml", NULL, &made.scene, NULL));
    assert_ok(mane_scene_load(made.scene, NULL));
    mane_scene_body_info body = mane_default_scene_body_info();
    mane_scene_describe_body(made.scene, &body);
    made.mesh = body.mesh;
    assert_ok(mane_find_head(made.mesh, &made.head, NULL));
    return made;
}

static mane_groom *fitted(const char *groom, const char *head, const char *options) {
    char line[2048];
    (void)snprintf(line, sizeof line, "run %s --head %s %s -o fitted.hair" STILL, groom, head,
                   options);
    run_ok(line);
    return read_hair("fitted.hair");
}

TEST(sintels_cut_sits_on_a_scanned_head_and_on_the_mannequin) {
    need_shared_data();
    sitter sintel = seat(SINTELS_HEAD);
    mane_groom *own = fitted(SINTEL, SINTELS_HEAD, "--threads 2");
    for (int i = 0; i < 4; i++) {
        const char *head = i / 2 ? "mannequin" : SCAN;
        sitter other = seat(head);
        mane_groom *groom = fitted(SINTEL, head, i % 2 ? "--fit" : "--fit-from " SINTELS_HEAD);
        seating found = seating_of(groom, other.mesh);
        double drift = drift_of(own, sintel.head, groom, other.head);
        print_message("roots within %.4f mm, %.4f %% inside, %.3f radii of drift\n",
                      1000 * found.root_gap, 100 * found.inside, drift);
        assert_below(found.root_gap, 0.0005);
        assert_below(found.inside, 0.001);
        assert_below(drift, 0.1);
        mane_groom_destroy(groom);
        mane_scene_destroy(other.scene);
    }
    mane_groom_destroy(own);
    mane_scene_destroy(sintel.scene);
}

TEST(grooms_of_other_units_axes_and_shapes_are_seated) {
    need_shared_data();
    static const char *const grooms[][2] = {
        {SHARED_DATA "grooms/Bangs_100.abc", "--fit"},
        {SHARED_DATA "grooms/Bangs_100.hair", "--fit-from " SHARED_DATA "meshes/Bangs_head.ply"},
        {SHARED_DATA "grooms/sintel_guides.tfx", "--fit"},
        {SHARED_DATA "grooms/straight.hair", "--fit --set hair.0.strands=1000"},
        {SHARED_DATA "grooms/Ratboy_mohawk.tfx", "--fit --set hair.0.strands=500"}};
    sitter scan = seat(SCAN);
    for (size_t i = 0; i < COUNT(grooms); i++) {
        mane_groom *groom = fitted(grooms[i][0], SCAN, grooms[i][1]);
        assert_seated(groom, scan.mesh);
        // The roots reach the crown, and lie more behind the middle of the skull than before it.
        box roots = roots_of("fitted.hair");
        assert_above(roots.high.y, scan.head.center.y + 0.85f * scan.head.radius);
        assert_below(box_center(roots).z, scan.head.center.z);
        mane_groom_destroy(groom);
    }
    assert_contains(complained, "a rough guess; --fit-from names it");
    mane_scene_destroy(scan.scene);
}

TEST(a_scene_finds_the_axes_of_a_groom_that_it_fits) {
    run_ok("run --style long --set hair.0.strands=400 --set hair.0.drape=false -o own.hair" STILL);
    run_ok("convert own.hair odd.hair --out-units cm --out-up z");
    write_text("s.yaml", "hair: [{file: odd.hair, fit: true}]");
    run_ok("run s.yaml -o inferred.hair" STILL);
    assert_contains(complained, "up is taken as z");
    assert_below(largest_gap("own.hair", "inferred.hair", v3_splat(0)), 0.04);

    // With its head at hand, a groom that is moved is still found on that.
    write_text("s.yaml", "hair: [{file: own.hair, position: [0, 0.3, 0], fit: {from: mannequin}}]");
    run_ok("run s.yaml -o told.hair" STILL);
    assert_below(largest_gap("own.hair", "told.hair", v3_splat(0)), 0.004);
    run_ok("run s.yaml --set hair.0.fit.facing=-z -o turned.hair" STILL);
    assert_above(largest_gap("own.hair", "turned.hair", v3_splat(0)), 0.15);
}

TEST(a_beard_lands_on_the_chin_and_not_in_the_mouth) {
    need_shared_data();
    run_ok("run --style beard --set hair.0.strands=1000 -o beard.hair" STILL);
    sitter scan = seat(SCAN);
    mane_groom *groom = fitted("beard.hair", SCAN, "--fit-from mannequin");
    assert_seated(groom, scan.mesh);
    assert_null(strstr(complained, "lies inside"));
    mane_groom_destroy(groom);
    mane_scene_destroy(scan.scene);
}

TEST(a_bun_is_not_taken_for_the_scalp_even_in_a_saved_salon) {
    run_ok("run --style bun --set hair.0.strands=400 -o own.hair -o own.mane" STILL);
    run_ok("run own.mane --fit -o fitted.hair" STILL);
    assert_below(largest_gap("own.hair", "fitted.hair", v3_splat(0)), 0.02);
}

TEST(a_groom_is_scaled_then_turned_then_moved) {
    write_text("s.yaml", "hair: [{points: [[[100, 0, 0], [100, 0, 50]]], scale: 0.01, up: z,\n"
                         "        rotation: [0, 90, 0], position: [1, 2, 3]}]");
    run_ok("run s.yaml -o a.hair" STILL);
    assert_below(v3_distance(point_of("a.hair", 0), v3(1, 2, 2)), 1e-5);
    assert_below(v3_distance(point_of("a.hair", 1), v3(1, 2.5f, 2)), 1e-5);
}

TEST(a_fit_that_cannot_be_done_says_why) {
    write_text("flat.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    run_fails("run --style bob --fit -o a.hair", 1, "fit", "is for a file");
    run_fails("run lock.hair --fit --head flat.obj -o a.hair", 1, "flat.obj", "needs a head");
    run_fails("run lock.hair --fit-from flat.obj -o a.hair", 1, "flat.obj", "no head was found");
    run_fails("run lock.hair --fit-from mannequin -o a.hair", 1, "from", "the roots do not lie on");
    run_fails("run lock.hair --fit --set hair.0.strands=2 -o a.hair", 1, "fit", "too few");
    run_ok("run lock.hair --set duration=0.1 -o bake.abc");
    run_fails("run bake.abc --fit --set hair.0.replay=true -o a.hair", 1, "fit", "replayed");
    assert_false(exists("a.hair"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(sintels_cut_sits_on_a_scanned_head_and_on_the_mannequin),
        IN_SCRATCH(grooms_of_other_units_axes_and_shapes_are_seated),
        IN_SCRATCH(a_scene_finds_the_axes_of_a_groom_that_it_fits),
        IN_SCRATCH(a_beard_lands_on_the_chin_and_not_in_the_mouth),
        IN_SCRATCH(a_bun_is_not_taken_for_the_scalp_even_in_a_saved_salon),
        IN_SCRATCH(a_groom_is_scaled_then_turned_then_moved),
        IN_SCRATCH(a_fit_that_cannot_be_done_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
