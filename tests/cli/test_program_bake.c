// Baking a simulation to one file, replaying it, and splitting a shot.
#include "pictures.h"

static const vec3 still = {0, 0, 0};

#define STAGE                                                                                      \
    "air: {wind: [1, 0, 0], gust: 1}\n"                                                            \
    "camera: {position: [0, 0, 1], target: [0, 0, 0], size: [48, 48]}\n"
#define SHOT                                                                                       \
    "duration: 0.3\nfps: 10\nhair: [{file: lock.hair}]\n" STAGE                                    \
    "edits: [{time: 0.15, cut: {point: [0, -0.05, 0], normal: [0, -1, 0]}}]\n"

static void assert_same_frames(const char *a, const char *b, const char *kind, bool as_bytes) {
    for (int frame = 0; frame < 4; frame++) {
        char first[64], second[64];
        (void)snprintf(first, sizeof first, "%s/%02d.%s", a, frame, kind);
        (void)snprintf(second, sizeof second, "%s/%02d.%s", b, frame, kind);
        assert_true(as_bytes ? same_bytes(first, second) : largest_gap(first, second, still) == 0);
    }
}

TEST(a_replay_has_the_frames_that_were_baked) {
    write_text("shot.yaml", SHOT);
    run_ok("run shot.yaml -o baked.abc -o a/##.hair");
    assert_true(mean_length_of("a/03.hair") < 0.9 * mean_length_of("a/00.hair"));
    write_text("replay.yaml", "hair: [{file: baked.abc}]\n" STAGE);
    run_ok("run replay.yaml -o b/##.hair --report report.json");
    assert_int_equal(files_in("b"), 4);
    assert_same_frames("a", "b", "hair", false);
    assert_true(number_of("report.json", "guides") == 0);
    run_ok("run shot.yaml --set hair.0.file=baked.abc -o c/##.hair");
    assert_same_frames("a", "c", "hair", false);
    run_ok("convert baked.abc d/##.hair");
    assert_same_frames("a", "d", "hair", false);

    run_ok("run replay.yaml --set fps=20 --frames 1 -o between.hair");
    uint32_t tip = LOCK_POINTS - 1;
    vec3 middle = v3_lerp(point_of("a/00.hair", tip), point_of("a/01.hair", tip), 0.5f);
    assert_below(v3_distance(point_of("between.hair", tip), middle), 1e-7);
    run_ok("run replay.yaml --set hair.0.replay=false --set air.drag=0 -o held.hair");
    assert_below(largest_gap("a/00.hair", "held.hair", still), 1e-3);
    run_fails("run replay.yaml --set hair.0.locks=true -o a.png", 1, "locks", "replay: false");
}

TEST(a_replay_starts_where_its_bake_does) {
    write_text("shot.yaml", SHOT);
    run_ok("run shot.yaml --frames 2-3 -o baked.abc -o a/##.hair");
    run_ok("run baked.abc -o b/##.hair");
    assert_int_equal(files_in("b"), 2);
    assert_true(largest_gap("a/02.hair", "b/02.hair", still) == 0);
    run_ok("run baked.abc --frames 0-3 -o c/##.hair");
    assert_int_equal(files_in("c"), 4);
}

TEST(a_late_bake_is_in_view_on_a_body_that_has_travelled) {
    write_text("shot.yaml", "duration: 1\nfps: 10\nhair: [{file: lock.hair, look: {width: 0.01}}]\n"
                            "body: {motion: [{time: 0}, {time: 1, position: [3, 0, 0]}]}\n"
                            "camera: {size: [64, 64]}\nbackground: transparent\n");
    run_ok("run shot.yaml --frames 9-10 -o late.abc");
    run_ok("run shot.yaml --set hair.0.file=late.abc -o late.png");
    struct picture late = read_picture("late.png");
    assert_above(mean_gap(&late, &(struct picture){0}), 1);
}

TEST(a_replay_is_lit_again) {
    write_text("shot.yaml", SHOT);
    run_ok("run shot.yaml -o baked.abc");
    write_text("replay.yaml", "hair: [{file: baked.abc, look: {width: 0.01}}]\n" STAGE);
    run_ok("run replay.yaml -o a/##.png");
    run_ok("run replay.yaml --set hair.0.look.melanin=0.1 -o blond.png");
    assert_false(same_bytes("a/03.png", "blond.png") || same_bytes("a/03.png", "a/00.png"));
    run_ok("run replay.yaml --frames 0-1 -o b/##.png");
    run_ok("run replay.yaml --frames 2-3 -o b/##.png");
    assert_same_frames("a", "b", "png", true);
}

// A small triangle at each root of the lock.
static void write_scalp(const char *path, affine transform) {
    char text[8192] = "";
    for (uint32_t i = 0; i < 3 * LOCK_STRANDS; i++) {
        vec3 corner = v3(i % 3 == 1 ? 0.01f : 0, 0, i % 3 == 2 ? 0.01f : 0);
        vec3 p =
            affine_point(&transform, v3_add(point_of("lock.hair", i / 3 * LOCK_POINTS), corner));
        size_t used = strlen(text);
        (void)snprintf(text + used, sizeof text - used, "v %g %g %g\n%s", p.x, p.y, p.z,
                       i % 3 == 2 ? "f -1 -2 -3\n" : "");
    }
    write_text(path, text);
}

TEST(a_replay_finds_the_head_that_it_was_baked_on) {
    affine to_file = {{1000, 0, 0}, {0, 0, 1000}, {0, -1000, 0}, {0, 0, 0}}; // millimetres, Z up
    write_scalp("head.obj", to_file);
    write_lock("groom.hair", to_file);
    run_ok("run groom.hair --scale 0.001 --up z --head head.obj --set duration=0.1 -o baked.abc");
    write_scalp("copy.obj", to_file); // of which the bake says nothing
    run_ok("run baked.abc --head copy.obj -o last.hair");
    assert_contains(complained, "scaled by 0.001;");
    assert_contains(complained, "its up is taken as z");
    assert_null(strstr(complained, "still scaled"));
    run_ok("run baked.abc --scale 0.001 -o last.hair");
    assert_contains(complained, "still scaled by 0.001");
    run_fails("convert baked.abc -o last.hair", 2, "convert", "as a second file");
}

static bool write_out(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

// A Bézier curve whose handles are 0.4 m out, and which itself goes three quarters as far.
TEST(a_run_follows_a_spline_and_keeps_its_id_group_and_guide) {
    mane_strands strands = mane_default_strands();
    strands.count = 1;
    strands.offsets = (const uint32_t[]){0, 4};
    strands.points = (const vec3[]){{0, 0, 0}, {0.4f, 0, 0}, {0.4f, -0.3f, 0}, {0, -0.3f, 0}};
    mane_labels labels = mane_default_labels();
    labels.object_count = 1;
    labels.objects = &(mane_object){.count = 1, .basis = MANE_BASIS_BEZIER};
    labels.ids = &(int32_t){70};
    labels.group_ids = &(int32_t){3};
    labels.guides = &(int32_t){1};
    mane_export_def def = mane_default_export_def();
    def.format = MANE_FORMAT_ALEMBIC;
    def.strands = &strands;
    def.labels = &labels;
    FILE *file = fopen("curve.abc", "wb");
    assert_ok(mane_export(&def, &(mane_writer){write_out, file}, NULL, NULL));
    assert_int_equal(fclose(file), 0);

    run_ok("run curve.abc --up y --set duration=0 -o out.abc");
    size_t size;
    void *bytes = read_or_skip("out.abc", &size);
    mane_groom *groom;
    assert_ok(mane_groom_read(MANE_FORMAT_ALEMBIC, bytes, size, NULL, &groom, NULL));
    const mane_strands *made = mane_groom_strands(groom);
    assert_between(box_of(made->points, made->offsets[1]).high.x, 0.299, 0.301);
    labels = *mane_groom_labels(groom);
    assert_true(labels.guides && *labels.guides == 1 && *labels.ids == 70 &&
                *labels.group_ids == 3);
    mane_groom_destroy(groom);
    free(bytes);
}

TEST(an_animation_converts_whole_or_by_frames) {
    write_text("shot.yaml", SHOT);
    run_ok("run shot.yaml --frames 1-3 -o baked.abc -o a/##.hair");
    run_ok("convert baked.abc again.abc");
    assert_true(same_bytes("baked.abc", "again.abc"));
    run_ok("convert baked.abc last.hair");
    assert_contains(complained, "gets the last frame, 3");
    assert_true(largest_gap("a/03.hair", "last.hair", still) == 0);
    run_ok("convert baked.abc one.hair --frames 2");
    assert_true(largest_gap("a/02.hair", "one.hair", still) == 0);
    run_fails("convert baked.abc one.hair --frames 0", 1, "baked.abc", "the first frame is 1");
    run_ok("info baked.abc");
    assert_contains(printed, "3, from 0.1 to 0.3 s");
}

static void copy_sample(const char *name) {
    char path[4096];
    size_t size;
    (void)snprintf(path, sizeof path, SOURCE_DIR "/tests/files/alembic/%s", name);
    assert_true(exists(path));
    char *bytes = read_or_skip(path, &size);
    write_bytes(name, bytes, size);
    free(bytes);
}

static char *contents_of(const char *path) {
    assert_true(exists(path));
    return read_or_skip(path, &(size_t){0});
}

static uint32_t points_in(const char *path) {
    mane_groom *groom = read_hair(path);
    const mane_strands *strands = mane_groom_strands(groom);
    uint32_t count = strands->offsets[strands->count];
    mane_groom_destroy(groom);
    return count;
}

TEST(a_bake_from_frame_1001_keeps_its_numbers) {
    copy_sample("frame_1001.abc");
    run_ok("run frame_1001.abc --scale 1 -o a/####.hair");
    assert_int_equal(files_in("a"), 3);
    assert_near(point_of("a/1002.hair", 0).x, 1, 0);
}

// Its sample i has the curves at x = i, and the times are 1, 1.25, 3 and 4 s.
TEST(convert_keeps_uneven_times) {
    copy_sample("acyclic.abc");
    run_ok("convert acyclic.abc again.abc");
    run_ok("run again.abc --scale 1 --set fps=4 -o a/##.hair");
    assert_near(point_of("a/05.hair", 0).x, 1, 0);
    assert_near(point_of("a/12.hair", 0).x, 2, 0);
    run_ok("convert again.abc b/##.hair");
    assert_contains(complained, "unevenly spaced");
    assert_near(point_of("b/02.hair", 0).x, 1, 0);

    run_ok("convert acyclic.abc part.usda --frames 2-3");
    char *text = contents_of("part.usda");
    assert_contains(text, "timeCodesPerSecond = 1\n");
    assert_contains(text, " 1.250: [(1, 0, 0)");
    assert_contains(text, " 3: [(2, 0, 0)");
    free(text);
}

// Of its six samples, only 2 and 4 have curves.
TEST(empty_samples_are_converted_and_replayed_as_bare_roots) {
    copy_sample("empty.abc");
    run_ok("convert empty.abc again.abc");
    assert_contains(complained, "no hair before frame 2");
    run_ok("convert again.abc a/##.hair");
    assert_int_equal(files_in("a"), 4);
    assert_true(points_in("a/02.hair") == 5 && points_in("a/03.hair") == 2);
    assert_near(point_of("a/04.hair", 0).x, 4, 0);

    run_ok("convert empty.abc all.abc --frames 0-5");
    run_ok("run all.abc --scale 1 --set camera.size=[48,48] -o b/##.hair -o c/##.png");
    assert_true(points_in("b/00.hair") == 2 && points_in("b/02.hair") == 5);
    assert_true(same_bytes("c/00.png", "c/03.png") && !same_bytes("c/00.png", "c/02.png"));
}

TEST(knots_cannot_follow_a_change_in_the_number_of_points) {
    copy_sample("empty_spline.abc");
    run_fails("convert empty_spline.abc again.abc", 1, "again.abc", "resample them");
    run_ok("convert empty_spline.abc again.abc --segments 4");
}

TEST(each_hair_is_an_object_and_a_group) {
    write_text("two.yaml", "duration: 0\nhair: [{file: lock.hair}, {style: fur, strands: 7}]\n");
    run_ok("run two.yaml -o two.abc");
    run_ok("info two.abc");
    assert_contains(printed, "lock (24, linear)\n            fur (7, linear)");
    assert_contains(printed, "groom_group_id");
}

#define KINDS " --threads 1 -o %s/##.png -o %s/##.abc -o %s/##.usda -o %s/##.obj -o %s/##.glb"

TEST(halves_made_by_gnu_parallel_are_the_bytes_of_one_run) {
    write_text("shot.yaml",
               SHOT "water: [{position: [0, 0.3, 0], direction: [0, -1, 0], speed: 3}]\n");
    char line[1024];
    (void)snprintf(line, sizeof line, "run shot.yaml" KINDS, "a", "a", "a", "a", "a");
    run_ok(line);
    (void)snprintf(line, sizeof line,
                   "parallel --plain --quote " MANE_PROGRAM " run shot.yaml --frames {}" KINDS
                   " ::: 0-1 2-3",
                   "b", "b", "b", "b", "b");
    assert_int_equal(finish_mane(start_tool(line)), 0);
    const char *kinds[] = {"png", "abc", "usda", "obj", "glb"};
    for (size_t i = 0; i < COUNT(kinds); i++)
        assert_same_frames("a", "b", kinds[i], true);
}

#define SOAKED                                                                                     \
    "duration: 0.3\nfps: 10\nhair: [{file: lock.hair, guides: 6, look: {width: 0.01, variation: "  \
    "0}}]\n" STAGE "edits: [{time: 0.15, soak: {point: [0, 0, 0], normal: [1, 0, 0]}}]\n"

static double mean_wetness_of(const char *path) {
    mane_groom *groom = read_hair(path);
    const mane_strands *strands = mane_groom_strands(groom);
    double sum = 0;
    for (uint32_t i = 0; strands->wetness && i < strands->offsets[strands->count]; i++)
        sum += strands->wetness[i];
    sum /= strands->offsets[strands->count];
    mane_groom_destroy(groom);
    return sum;
}

static double gap_between(const char *a, const char *b) {
    struct picture one = read_picture(a), other = read_picture(b);
    return mean_gap(&one, &other);
}

TEST(a_replay_looks_as_wet_as_what_was_baked) {
    write_text("shot.yaml", SOAKED);
    run_ok(
        "run shot.yaml --set camera.size=[64,64] -o baked.abc -o baked.usda -o a/##.abc -o a.png");
    assert_true(mean_wetness_of("a/01.abc") == 0);
    assert_between(mean_wetness_of("a/03.abc"), 0.1, 0.9);
    run_ok("convert baked.abc b/##.abc");
    assert_true(mean_wetness_of("b/01.abc") == 0);
    assert_true(mean_wetness_of("b/03.abc") == mean_wetness_of("a/03.abc"));
    char *usd = read_or_skip("baked.usda", &(size_t){0});
    assert_contains(usd, "primvars:wetness.timeSamples");
    free(usd);

    run_ok("convert a/03.abc dry.hair");
    assert_contains(complained, "wetness");
    const char *const files[] = {"baked.abc", "dry.hair"};
    double gaps[2];
    for (size_t i = 0; i < 2; i++) {
        char line[256];
        (void)snprintf(line, sizeof line,
                       "run shot.yaml --set camera.size=[64,64] "
                       "--set hair.0.file=%s --set hair.0.replay=true -o b.png",
                       files[i]);
        run_ok(line);
        gaps[i] = gap_between("a.png", "b.png");
    }
    assert_below(gaps[0], gaps[1] / 10);

    run_ok("run a/03.abc --set duration=0 -o again.abc");
    assert_near(mean_wetness_of("again.abc"), mean_wetness_of("a/03.abc"), 0.05);
}

static int guides_in(const char *path) {
    mane_groom *groom = read_hair(path);
    const int32_t *guides = mane_groom_labels(groom)->guides;
    int count = 0;
    for (uint32_t i = 0; guides && i < LOCK_STRANDS; i++)
        count += guides[i];
    mane_groom_destroy(groom);
    return count;
}

TEST(a_bake_says_which_strands_were_simulated) {
    write_text("shot.yaml", SOAKED);
    run_ok("run shot.yaml -o baked.abc");
    assert_int_equal(guides_in("baked.abc"), 6);
    run_ok("run baked.abc -o again.abc");
    assert_int_equal(guides_in("again.abc"), 6);
    run_ok("run shot.yaml --set hair.0.guides=all -o all.abc");
    assert_int_equal(guides_in("all.abc"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_replay_has_the_frames_that_were_baked),
        IN_SCRATCH(a_replay_starts_where_its_bake_does),
        IN_SCRATCH(a_late_bake_is_in_view_on_a_body_that_has_travelled),
        IN_SCRATCH(a_replay_is_lit_again),
        IN_SCRATCH(a_replay_looks_as_wet_as_what_was_baked),
        IN_SCRATCH(a_bake_says_which_strands_were_simulated),
        IN_SCRATCH(a_replay_finds_the_head_that_it_was_baked_on),
        IN_SCRATCH(a_run_follows_a_spline_and_keeps_its_id_group_and_guide),
        IN_SCRATCH(an_animation_converts_whole_or_by_frames),
        IN_SCRATCH(a_bake_from_frame_1001_keeps_its_numbers),
        IN_SCRATCH(convert_keeps_uneven_times),
        IN_SCRATCH(empty_samples_are_converted_and_replayed_as_bare_roots),
        IN_SCRATCH(knots_cannot_follow_a_change_in_the_number_of_points),
        IN_SCRATCH(each_hair_is_an_object_and_a_group),
        IN_SCRATCH(halves_made_by_gnu_parallel_are_the_bytes_of_one_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
