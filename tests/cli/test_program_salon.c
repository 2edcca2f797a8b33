// The salon's edits and files, through to the strands and the pictures.
#include "pictures.h"

#define RUN "run s.yaml "
#define LOCK "hair: [{file: lock.hair}]\n"
#define GEL "hair: [{file: lock.hair, gel: true}]\n"
#define LOCKS "hair: [{file: lock.hair, gel: true, locks: {color: [1, 0, 0]}}]\n"
#define CUT "cut: {point: [0, -0.1, 0], normal: [0, -1, 0]}"
#define STORM "air: {wind: [4, 0, 0], gust: 1}\n"
#define PLATE "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n"

static void run_scene(const char *text, const char *line) {
    write_text("s.yaml", text);
    run_ok(line);
}

static void assert_tips_at(const char *path, double height) {
    mane_groom *groom = read_hair(path);
    const mane_strands *strands = mane_groom_strands(groom);
    for (uint32_t i = 0; i < strands->count; i++)
        assert_near(strands->points[strands->offsets[i + 1] - 1].y, height, 1e-4);
    mane_groom_destroy(groom);
}

TEST(a_frame_shows_its_cut_exactly_on_a_moving_body_in_a_wind) {
    run_scene(LOCK "air: {wind: [0.5, 0, 0], gust: 1}\n"
                   "body: {motion: [{time: 0}, {time: 1, position: [0, 0.05, 0]}]}\n"
                   "edits: [{" CUT "}]",
              RUN "--set duration=0 -o a.hair");
    assert_tips_at("a.hair", -0.1);
    run_ok(RUN "--set duration=0.5 --set edits.0.time=0.5 -o a.hair");
    assert_tips_at("a.hair", -0.1);
    run_ok(RUN "--set duration=0.29 --set fps=100 --set edits.0.time=0.29 -o a.hair");
    assert_tips_at("a.hair", -0.1);
}

TEST(scissors_cut_along_their_line_in_the_picture) {
    run_scene(LOCK "duration: 0\ncamera: {position: [0, -0.1, 1], target: [0, -0.1, 0]}\n"
                   "edits: [{snip: {from: [0, 0.5], to: [1, 0.5]}}]",
              RUN "-o a.hair");
    assert_tips_at("a.hair", -0.1);
}

TEST(growth_is_exact_and_starts_from_bare_roots_too) {
    run_scene(
        LOCK "duration: 0.2\nedits: [{grow: {length: 0.05}}, {grow: {length: 0.6, duration: 0.2}}]",
        RUN "-o a.hair");
    assert_near(mean_length_of("a.hair"), mean_length_of("lock.hair") + 0.65, 1e-4);
    run_scene(
        "hair: [{points: [[[0, 0, 0]], [[0.1, 0, 0]]]}]\nduration: 0.1\ncamera: {size: [8, 8]}\n"
        "edits: [{time: 0.1, grow: {length: 0.05}}]",
        RUN "-o ##.hair -o ##.png");
    assert_near(mean_length_of("00.hair"), 0, 0);
    assert_near(mean_length_of("03.hair"), 0.05, 1e-5);
}

TEST(strokes_owe_nothing_to_frames_or_threads) {
    run_scene(LOCK STORM
              "duration: 0.5\nedits:\n"
              "- {time: 0.013, comb: {from: [0.1, -0.1, 0], to: [[0.2, 0, 0], [0.2, 0.1, 0]], "
              "radius: 0.05, duration: 0.3}}\n"
              "- {time: 0.111, spray: {color: '#3060ff', duration: 0.2}}\n- {time: 0.333, " CUT "}",
              RUN "--set fps=2 --threads 1 -o a.hair");
    run_ok(RUN "--set fps=50 --threads 3 -o ##.hair");
    assert_true(same_bytes("a.hair", "25.hair"));
}

TEST(each_tool_moves_gel_and_is_undone_as_one_stroke) {
    static const char *const edits[] = {
        "comb: {from: [0.1, -0.15, 0], to: [0.2, -0.1, 0], radius: 0.05, duration: 0.1}",
        "comb: {from: [0.1, -0.15, 0], to: [0.2, -0.1, 0], radius: 0.05, precise: true}",
        "curl: {bend_radius: 0.03}", "band: {center: [0, -0.08, 0]}"};
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        char scene[512];
        (void)snprintf(scene, sizeof scene,
                       GEL STORM
                       "duration: 0.6\nfps: 5\n"
                       "edits: [{time: 0.05, %s}, {time: 0.3, undo: {}}, {time: 0.5, redo: {}}]",
                       edits[i]);
        run_scene(scene, RUN "-o ##.hair");
        assert_above(largest_gap("00.hair", "01.hair", v3_splat(0)), 0.01);
        assert_below(largest_gap("00.hair", "02.hair", v3_splat(0)), 1e-5);
        assert_below(largest_gap("01.hair", "03.hair", v3_splat(0)), 1e-5);
    }
    run_scene(GEL STORM "duration: 0.3\nedits: [{gel: {amount: -1}}]", RUN "-o a.hair");
    assert_above(largest_gap("lock.hair", "a.hair", v3_splat(0)), 0.01);
}

TEST(a_gradient_is_flattened_into_colours) {
    write_text("s.yaml", LOCK "duration: 0\nedits: [{spray: {color: ['#00ff00', [0, 0, 1]]}}]");
    for (int locks = 0; locks < 2; locks++) {
        run_ok(locks ? RUN "--set hair.0.locks=true -o a.hair" : RUN "-o a.hair");
        mane_groom *groom = read_hair("a.hair");
        assert_above(mane_groom_strands(groom)->colors[0].y, 0.8);
        assert_above(mane_groom_strands(groom)->colors[LOCK_POINTS - 1].z, 0.8);
        mane_groom_destroy(groom);
    }
}

TEST(accessories_and_the_atlas_are_drawn) {
    write_text("plate.obj", PLATE);
    run_scene(
        "hair: [{file: lock.hair, salon: {slots: [[0, -0.1, 0.2]]}}]\n"
        "accessories: [{name: bow, mesh: plate.obj, scale: 0.1, color: [0, 1, 0], unlit: true}]\n"
        "edits: [{attach: {accessory: bow, center: [0, -0.1, 0.2]}}, {time: 1, detach: {}}]",
        RUN SMALL "-o on.png");
    run_ok(RUN SMALL "--set edits.1.time=0 -o off.png");
    assert_above(mean_of("on.png", 1, 0), mean_of("off.png", 1, 0) + 10);

    run_scene(
        LOCKS
        "props: [{mesh: plate.obj, position: [9, 0, 0], wears: atlas, unlit: true}]\n"
        "camera: {position: [9, 0, 1], target: [9, 0, 0]}\nedits: [{spray: {color: [0, 0, 1]}}]",
        RUN SMALL "--set hair.0.locks.atlas_size=[64,64] -o toy.png -o a.atlas.png");
    assert_above(mean_of("toy.png", 2, 0), mean_of("toy.png", 0, 0) + 150);
    assert_above(mean_of("a.atlas.png", 2, 0), mean_of("a.atlas.png", 0, 0) + 150);
}

TEST(a_salon_is_saved_whole_or_not_at_all) {
    run_scene(GEL "duration: 0\nedits: [{" CUT "}]", RUN "-o a.mane -o a.hair");
    run_ok("run a.mane --wind 5 --set duration=0.3 -o b.hair");
    assert_below(largest_gap("a.hair", "b.hair", v3_splat(0)), 1e-5);
    run_ok("run a.mane --set duration=0 -o b.mane");
    assert_true(same_bytes("a.mane", "b.mane"));
    run_ok("info a.mane");
    run_fails("run a.mane --scale 2 -o c.hair", 1, "scale", "holds a whole salon");

    int files = files_in(".");
    assert_int_equal(finish_mane(start_mane("run lock.hair --set duration=0 -o a.mane", 2000)), 1);
    assert_true(same_bytes("a.mane", "b.mane"));
    assert_int_equal(files_in("."), files);

    size_t size;
    char *bytes = read_or_skip("a.mane", &size);
    bytes[size / 2] ^= 1;
    write_bytes("damaged.mane", bytes, size);
    run_fails("run damaged.mane -o c.hair", 1, "damaged.mane", "checksum");
    bytes[8] = 99;
    write_bytes("later.mane", bytes, size);
    run_fails("info later.mane", 1, "later.mane", "version");
    free(bytes);
}

TEST(faults_are_named) {
    static const char *const faults[][3] = {
        {LOCK "edits: [{comb: {form: [0, 0, 0]}}]", "s.yaml:2: edits.0.comb.form", "\"from\""},
        {LOCK "edits: [{grow: {length: 1, radius: 1}}]", "s.yaml:2: edits.0.grow", "\"center\""},
        {LOCK "edits: [{spray: {}}]", "s.yaml:2: edits.0.spray", "\"color\""},
        {LOCK "accessories: [{name: bow, mesh: a.obj}]\nedits: [{detach: {accessory: bo}}]",
         "s.yaml:3: edits.0.detach.accessory", "\"bow\""},
        {"hair: [{file: lock.hair, gel: 2}]", "s.yaml:1: hair.0.gel", "0 to 1"},
        {"hair: [{file: lock.hair}, {file: lock.hair}]", "a.mane", "one hair"},
        {LOCK, "a.atlas.png", "\"locks\""},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        write_text("s.yaml", faults[i][0]);
        run_fails(RUN "-o a.mane -o a.atlas.png", 1, faults[i][1], faults[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_frame_shows_its_cut_exactly_on_a_moving_body_in_a_wind),
        IN_SCRATCH(scissors_cut_along_their_line_in_the_picture),
        IN_SCRATCH(growth_is_exact_and_starts_from_bare_roots_too),
        IN_SCRATCH(strokes_owe_nothing_to_frames_or_threads),
        IN_SCRATCH(each_tool_moves_gel_and_is_undone_as_one_stroke),
        IN_SCRATCH(a_gradient_is_flattened_into_colours),
        IN_SCRATCH(accessories_and_the_atlas_are_drawn),
        IN_SCRATCH(a_salon_is_saved_whole_or_not_at_all),
        IN_SCRATCH(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
