// Loops. The program is run where its files tell enough, and its code is called where the body's
// triangles, the bones or the times between frames are needed.

// cmocka has a print_error and a fail too.
#define print_error print_program_error
#include "cli/input/scene_source.h"
#include "scene/api/instance.h"
#undef print_error
#undef fail

#include "program.h"
#include "verdict.h"

#define RUNNER SHARED_DATA "characters/AnimationLibrary_Godot_Standard.gltf"

// ---- Through files ----

static const char *frame_name(uint32_t frame) {
    static char names[2][32];
    static uint32_t turn;
    (void)snprintf(names[++turn % 2], sizeof *names, "%03u.hair", frame);
    return names[turn % 2];
}

// The change of velocity at a frame, in metres a frame: of the worst point, and its mean.
struct jolt {
    double most, mean;
};

static struct jolt jolt_at(uint32_t before, uint32_t frame, uint32_t after) {
    mane_groom *grooms[] = {read_hair(frame_name(before)), read_hair(frame_name(frame)),
                            read_hair(frame_name(after))};
    const mane_strands *a = mane_groom_strands(grooms[0]), *b = mane_groom_strands(grooms[1]),
                       *c = mane_groom_strands(grooms[2]);
    struct jolt jolt = {0};
    for (uint32_t i = 0, count = a->offsets[a->count]; i < count; i++) {
        double change =
            v3_distance(v3_sub(c->points[i], b->points[i]), v3_sub(b->points[i], a->points[i]));
        jolt = (struct jolt){worse(jolt.most, change), jolt.mean + change / count};
    }
    for (int i = 0; i < 3; i++)
        mane_groom_destroy(grooms[i]);
    return jolt;
}

// Runs a line, and judges the `last` + 1 frames that it must write.
static void assert_loops(const char *line, uint32_t last) {
    char whole[1024];
    (void)snprintf(whole, sizeof whole, "run %s --threads 1 -o ###.hair", line);
    run_ok(whole);
    assert_false(exists(frame_name(last + 1)));
    assert_below(largest_gap(frame_name(0), frame_name(last), v3(0, 0, 0)), 1e-4);
    assert_above(largest_gap(frame_name(0), frame_name(last / 3), v3(0, 0, 0)), 5e-3);
    struct jolt seam = jolt_at(last - 1, last, 1), others = {0};
    // A jump into the last frame would show at the one before it too, so that counts as the seam.
    for (uint32_t frame = 1; frame < last; frame++) {
        struct jolt jolt = jolt_at(frame - 1, frame, frame + 1);
        struct jolt *worst = frame + 1 < last ? &others : &seam;
        *worst = (struct jolt){worse(worst->most, jolt.most), worse(worst->mean, jolt.mean)};
    }
    print_message("change of velocity in mm a frame: worst point %.1f at the seam and %.1f "
                  "elsewhere, mean %.2f and %.2f\n",
                  1e3 * seam.most, 1e3 * others.most, 1e3 * seam.mean, 1e3 * others.mean);
    assert_true(seam.most <= others.most && seam.mean <= others.mean);
}

TEST(hair_in_gusts_goes_through_the_seam_as_through_any_frame) {
    assert_loops("--style long --wind 0,0,2 --loop --set air.gust=1 --set hair.0.strands=400 "
                 "--set hair.0.guides=120",
                 90);
}

TEST(so_does_a_runners_for_a_whole_number_of_clips_and_a_replay_keeps_step) {
    size_t size;
    free(read_or_skip(RUNNER, &size));
#define RUN "--head " RUNNER " --set body.mesh_detail=0.25 --set camera.size=[48,48] "
    assert_loops(RUN "--style long --animation Sprint_Loop --wind 3 --loop --set air.gust=1 "
                     "--set hair.0.strands=200 --set hair.0.guides=64",
                 80);
    assert_null(strstr(complained, "speed"));

    run_ok("run " RUN "--style bob --animation Sprint_Loop --loop --set duration=0.5 "
           "--set hair.0.strands=8 -o a.abc");
    assert_contains(complained, "goes at 1.33 times its speed");
#define REPLAY "a.abc --frames 7 --set camera.position=[2,1,2] --set camera.target=[0,1,0] "
    run_ok("run " RUN REPLAY "-o a/##.png");
    run_ok("run " RUN REPLAY "--loop -o b/##.png");
    assert_true(same_bytes("a/07.png", "b/07.png"));
    run_fails("run " RUN "--style bob --animation Sprint_Loop --loop --set duration=0.3 "
              "--set hair.0.strands=8 --set body.scale=1 -o b.abc",
              1, "body.animation", "too long for a loop of 0.3 s");
}

static void write_scene(const char *more) {
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "loop: true\nair: {wind: [2, 0, 0], gust: 1}\nhair: [{file: lock.hair}]\n%s\n",
                   more);
    write_text("s.yaml", text);
}

TEST(some_frames_are_those_of_the_whole_and_a_bake_loops_again) {
    write_scene("duration: 1");
    assert_loops("s.yaml -o a.abc", 30);
    run_ok("run s.yaml --frames 28-30 --threads 3 --simd scalar -o part/###.hair");
    assert_true(same_bytes("029.hair", "part/029.hair") && same_bytes("030.hair", "part/030.hair"));
    run_ok("run s.yaml --set fps=10 -o slow/###.hair");
    assert_true(same_bytes("027.hair", "slow/009.hair"));
    assert_loops("a.abc --loop", 30);
    run_fails("run a.abc --loop --set duration=2 -o b.abc", 1, "loop", "a.abc from 0 to 1 s");
    run_ok("run s.yaml --set loop=false -o open.abc");
    run_fails("run open.abc --loop -o b.abc", 1, "open.abc", "does not end as it starts");
    assert_loops("lock.hair --wind 2 --set duration=1 --loop 5", 30);
}

TEST(a_range_of_frames_loops_as_a_scene_of_just_those_would) {
#define SWAYS(keys, blower, cut, more)                                                             \
    "{hair: [{file: lock.hair}], body: {motion: [" keys "]}, air: {wind: [2, 0, 0], gust: 1, "     \
    "blowers: [{point: {position: [0, -0.2, 0.2], speed: 6, " blower "}}]}, edits: [{time: " cut   \
    ", cut: {point: [0, -0.08, 0], normal: [0, -1, 0]}}" more
    write_text("shot.yaml", SWAYS("{time: 1.25}, {time: 1.5, rotation: [0, 60, 0]}",
                                  "start: 1.5, stop: 1.75", "0.5", ", {time: 2.5, gel: {}}]}"));
    write_text("part.yaml", SWAYS("{time: 0.25}, {time: 0.5, rotation: [0, 60, 0]}",
                                  "start: 0.5, stop: 0.75", "0", "], duration: 1, loop: true}"));
    assert_loops("shot.yaml --frames 24-59 --loop 6", 30);
    run_ok("run shot.yaml --frames 30-59 --loop -o a/###.hair");
    run_ok("run part.yaml -o b/###.hair");
    run_ok("run part.yaml --frames 39-74 --loop 6 -o c/###.hair");
    assert_true(same_bytes("020.hair", "a/020.hair") && same_bytes("020.hair", "b/020.hair") &&
                same_bytes("020.hair", "c/020.hair"));
    run_fails("run shot.yaml --set loop=[9,9] -o a.abc", 1, "loop", "later frame");
}

TEST(a_period_is_whole_in_frames_and_in_steps) {
    write_scene("duration: 1.03\nfps: 23.976\nstep_rate: 97.3");
    assert_loops("s.yaml", 24);
    assert_contains(complained, "24 whole frames");
    run_ok("run s.yaml --set duration=0 -o still.hair");
}

TEST(keys_blowers_and_direction_come_round) {
    write_scene("duration: 1\n"
                "body: {motion: [{time: 0.1, ease: true}, "
                "{time: 0.6, position: [0.1, 0, 0], rotation: [0, 300, 0], ease: true}]}\n"
                "edits: [{time: 0.2, direct: {damping: 1}}, {time: 0.7, direct: {damping: 0}}]");
    assert_loops("s.yaml --set air.blowers.0.point.position=[0,-0.2,0.2] "
                 "--set air.blowers.0.point.speed=6 --set air.blowers.0.point.stop=0.4",
                 30);
    assert_string_equal(complained, "");
    // From 300 degrees it goes on to 360, and not back through 180.
    for (uint32_t frame = 19; frame <= 30; frame++)
        assert_below(
            v3_distance(point_of(frame_name(frame), 0), point_of(frame_name(frame - 1), 0)), 0.03);
}

TEST(a_blower_that_stops_by_time_0_blows_once) {
    write_scene("duration: 1");
    run_ok("run s.yaml -o calm/###.hair");
    assert_loops("s.yaml --set air.blowers.0.point.position=[-0.3,-0.2,0] --set "
                 "air.blowers.0.point.speed=9 --set air.blowers.0.point.stop=-0.3 --set "
                 "air.blowers.0.point.start=-1",
                 30);
    assert_above(largest_gap("000.hair", "calm/000.hair", v3(0, 0, 0)), 0.02);
}

TEST(without_a_duration_a_loop_holds_its_orbit_and_its_keys) {
    write_scene("fps: 5\ncamera: {orbit: -90, size: [32, 32]}");
    run_ok("run s.yaml -o a/##.png");
    assert_int_equal(files_in("a"), 21);
    run_ok("run s.yaml --set duration=5 -o b/##.png");
    assert_contains(complained, "orbit takes 4 s, and goes at 0.8 times");
    run_fails("run s.yaml --set duration=1 -o c.png", 1, "camera.orbit", "too long");
    write_scene("fps: 5\nbody: {motion: [{time: 0}, {time: 5, rotation: [0, 360, 0]}]}");
    assert_loops("s.yaml", 25);
    assert_string_equal(complained, "");
}

TEST(a_body_that_walks_off_jumps_back_with_its_hair) {
    write_scene("duration: 1\nbody: {motion: [{time: 0}, {time: 1, position: [0, 0, 0.9]}]}");
    run_ok("run s.yaml --set fps=120 -o ###.hair");
    assert_contains(complained, "body.motion does not end as it starts");
    vec3 step = v3(0, 0, 0.9f / 120);
    float most = 0;
    for (uint32_t frame = 1; frame < 120; frame++)
        most = f_max(most, largest_gap(frame_name(frame - 1), frame_name(frame), step));
    assert_below(largest_gap("119.hair", "120.hair", v3_scale(step, -119)), most);
    assert_below(most, 0.03);
}

TEST(what_cannot_repeat_is_named) {
    static const char *const cases[][3] = {
        {"water: [{kind: rain, position: [0, 1, 0]}]", "water", "look.wetness"},
        {"pools: [{center: [0, -1, 0]}]", "pools", "look.wetness"},
        {"edits: [{soak: {}}]", "edits.0.soak", "look.wetness"},
        {"edits: [{time: 1, gel: {}}]", "edits.0.gel", "time 0"},
        {"edits: [{gel: {duration: 1}}]", "edits.0.gel", "no duration"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_scene(cases[i][0]);
        run_fails("run s.yaml -o a.abc", 1, cases[i][1], cases[i][2]);
    }
    write_scene("duration: 0.1");
    run_fails("run s.yaml --set hair.0.wetness=1 -o a.abc", 1, "hair.0.wetness", "loop");
    run_ok("run s.yaml --set loop=false --set hair.0.wetness=1 -o wet.mane");
    run_fails("run wet.mane --loop -o a.abc", 1, "hair.0", "is wet");
    assert_false(exists("a.abc"));
}

TEST(a_cut_at_the_start_is_made_once) {
    write_scene("duration: 1");
    run_ok("run s.yaml -o whole.hair");
    write_scene("duration: 1\nedits: [{cut: {point: [0, -0.05, 0], normal: [0, -1, 0]}}]");
    assert_loops("s.yaml", 30);
    assert_below(mean_length_of("015.hair"), 0.9 * mean_length_of("whole.hair"));
}

// ---- Through the scene library ----

static mane_scene *open_style(const char *style, const char **settings, uint32_t count, bool loop) {
    struct options options = {.command = "run",
                              .style = style,
                              .head = "mannequin",
                              .loop = loop,
                              .settings = {.items = settings, .count = count},
                              .threads = 1};
    mane_scene_def def = mane_default_scene_def();
    def.rewinds = true;
    mane_scene *scene = open_scene(&options, def);
    assert_ok(mane_scene_start(scene, NULL));
    return scene;
}

static const vec3 *points_at(mane_scene *scene, double time) {
    assert_ok(mane_scene_advance(scene, time, NULL));
    assert_ok(mane_scene_pose(scene, (mane_dvec3){0}, NULL));
    return mane_scene_strands(scene, 0)->points;
}

// For the caller to free.
static vec3 *copy_at(mane_scene *scene, double time) {
    size_t size = info_of(scene).point_count * sizeof(vec3);
    return memcpy(malloc(size), points_at(scene, time), size);
}

static double gap_of(const vec3 *a, const vec3 *b, size_t count) {
    double gap = 0;
    for (size_t i = 0; i < count; i++)
        gap = worse(gap, v3_distance(a[i], b[i]));
    return gap;
}

// How far the tied points have strayed from the first of their strands' neighbours.
static double slack_of(const mane_strands *rest, const vec3 *points) {
    double slack = 0;
    for (uint32_t i = rest->offsets[1]; rest->ties && i < rest->offsets[rest->count]; i++) {
        uint32_t other = i - rest->offsets[1];
        if (rest->ties[i] && rest->ties[i] == rest->ties[other])
            slack = worse(slack, v3_distance(points[i], points[other]) -
                                     v3_distance(rest->points[i], rest->points[other]));
    }
    return slack;
}

struct health {
    verdict verdict;
    double slack, gap;
};

static struct health health_of(const char *style, const char *wind, const char *seed, bool loop) {
    const char *settings[] = {"hair.0.strands=96", "duration=1", "preroll=3",
                              "air.gust=1.5",      wind,         seed};
    mane_scene *scene = open_style(style, settings, COUNT(settings), loop);
    uint32_t count = info_of(scene).point_count;
    struct health health = {0};
    vec3 *first = copy_at(scene, 0);
    for (int frame = 1; frame <= 40; frame++) {
        const vec3 *points = points_at(scene, frame / 40.0 - 1e-6);
        mane_hair *hair = mane_scene_hair(scene, 0);
        judge_frame(&health.verdict, hair, points);
        if (frame % 3 == 1)
            judge_depth(&health.verdict, &scene->body_mesh, points, count, 1);
        health.slack = worse(health.slack, slack_of(mane_hair_strands(hair), points));
        health.gap = gap_of(first, points, count);
    }
    print_message(
        "%s, %s: stretch %.5f, %.3f %% inside, ties slack by %.1f mm, ends %.3f mm apart\n", style,
        loop ? "looped" : "plain", health.verdict.stretch, 100 * health.verdict.inside,
        1e3 * health.slack, 1e3 * health.gap);
    free(health.verdict.last);
    free(first);
    mane_scene_destroy(scene);
    return health;
}

// How far a braid slips in such gusts is a matter of chance, so the worst of four airs is compared.
TEST(hair_that_never_steadies_is_closed_with_its_lengths_contacts_and_ties) {
    static const struct {
        const char *style, *wind;
        size_t airs;
    } cases[] = {{"long", "air.wind=[0,0,6]", 1},
                 {"braid", "air.wind=[3,0,6]", 4},
                 {"ponytail", "air.wind=[0,0,4]", 1}};
    static const char *const seeds[] = {"air.seed=0", "air.seed=1", "air.seed=2", "air.seed=3"};
    for (size_t i = 0; i < COUNT(cases); i++) {
        double plain_slack = 0, looped_slack = 0;
        for (size_t k = 0; k < cases[i].airs; k++) {
            struct health plain = health_of(cases[i].style, cases[i].wind, seeds[k], false);
            struct health looped = health_of(cases[i].style, cases[i].wind, seeds[k], true);
            assert_above(plain.gap, 0.02);
            assert_below(looped.gap, 1e-4);
            assert_below(looped.verdict.stretch, plain.verdict.stretch + 1e-4);
            assert_below(looped.verdict.inside, plain.verdict.inside + 1e-3);
            plain_slack = worse(plain_slack, plain.slack);
            looped_slack = worse(looped_slack, looped.slack);
        }
        assert_below(looped_slack, 1.25 * plain_slack + 1e-3);
    }
}

static const char *gusty[] = {"hair.0.strands=64", "hair.0.guides=16", "duration=0.5", "air.gust=1",
                              "air.wind=[0,0,4]"};

static size_t read_bones(mane_scene *scene, mane_affine bones[1024]) {
    memset(bones, 0, 1024 * sizeof *bones);
    assert_ok(mane_hair_read_bones(mane_scene_hair(scene, 0), NULL, bones, 1024, NULL));
    return 1024 * sizeof *bones / sizeof(vec3);
}

TEST(any_lap_is_the_first_and_bones_come_round_with_their_twist) {
    mane_scene *scene = open_style("curly", gusty, COUNT(gusty), true);
    static mane_affine first[1024], last[1024];
    read_bones(scene, first);
    vec3 *late = copy_at(scene, 0.4375);
    // The world is read as of its last inner step, which here is the seam's.
    for (int step = 53; step < 60; step++)
        assert_ok(mane_scene_step(scene, v3(0, 0, 0), 0, &(mane_pose){0}, NULL));
    assert_ok(mane_world_step(mane_scene_world(scene), 0.9999 / 120, NULL));
    size_t vectors = read_bones(scene, last);
    assert_below(gap_of(&first->x, &last->x, vectors), 1e-3);

    assert_near(gap_of(late, points_at(scene, 1e6 + 0.4375), info_of(scene).point_count), 0, 0);
    assert_near(info_of(scene).time, 1e6 + 0.4375, 0);
    assert_int_equal(mane_scene_advance(scene, 1e6, NULL), MANE_ERROR_ARGUMENT);
    free(late);
    mane_scene_destroy(scene);
}

static vec3 *vertices_at(mane_scene *scene, double time, uint32_t count) {
    vec3 *vertices = malloc(count * sizeof *vertices);
    points_at(scene, time);
    assert_ok(
        mane_modelled_read_vertices(mane_scene_modelled(scene, 0), vertices, NULL, count, NULL));
    return vertices;
}

static void assert_mesh_loops(const char *input, const char *head) {
    size_t size;
    free(read_or_skip(input, &size));
    const char *settings[] = {"duration=0.5", "air.gust=1.5", "air.wind=[2,0,5]",
                              "body.mesh_detail=0.3"};
    struct options options = {.command = "run",
                              .input = input,
                              .head = head,
                              .loop = true,
                              .settings = {.items = settings, .count = COUNT(settings)},
                              .threads = 1};
    mane_scene *scene = open_scene(&options, mane_default_scene_def());
    assert_ok(mane_scene_start(scene, NULL));
    uint32_t count = mane_modelled_mesh(mane_scene_modelled(scene, 0))->vertex_count;
    vec3 *first = vertices_at(scene, 0, count), *middle = vertices_at(scene, 0.25, count);
    vec3 *last = vertices_at(scene, 0.5 - 1e-6, count);
    print_message("the mesh swings by %.1f mm, and ends %.4f mm from its start\n",
                  1e3 * gap_of(first, middle, count), 1e3 * gap_of(first, last, count));
    assert_above(gap_of(first, middle, count), 5e-3);
    assert_below(gap_of(first, last, count), 1e-4);
    free(first);
    free(middle);
    free(last);
    mane_scene_destroy(scene);
}

TEST(a_characters_own_hair_comes_round_and_so_do_cards) {
    assert_mesh_loops(SHARED_DATA "characters/Godette.vrm", NULL);
    assert_mesh_loops(SHARED_DATA "cards/long01.obj", NULL);
}

static uint64_t hash_after(mane_scene *scene, int steps, vec3 shift) {
    for (int step = 0; step < steps; step++)
        assert_ok(mane_scene_step(scene, shift, 0, &(mane_pose){0}, NULL));
    return mane_world_hash(mane_scene_world(scene));
}

TEST(live_play_loops_until_someone_steps_in) {
    mane_scene *scene = open_style("long", gusty, COUNT(gusty), true);
    vec3 none = v3(0, 0, 0);
    uint64_t own = hash_after(scene, 50, none);
    assert_true(hash_after(scene, 60, none) == own);
    assert_true(hash_after(scene, 60, v3(1e-3f, 0, 0)) != own);
    assert_ok(mane_scene_rewind(scene, NULL));
    assert_true(hash_after(scene, 50, none) == own);

    assert_ok(mane_scene_set_wind(scene, v3(-8, 0, 0), NULL));
    const vec3 *points = points_at(scene, 2);
    double mean = 0;
    for (uint32_t i = 0; i < info_of(scene).point_count; i++)
        mean += points[i].x / (double)info_of(scene).point_count;
    assert_below(mean, -0.05);
    mane_scene_destroy(scene);
}

static double step_rate_of(const char *keys) {
    char text[400];
    (void)snprintf(text, sizeof text, "{hair: [{style: bob, strands: 8}], %s}", keys);
    write_text("s.yaml", text);
    struct options options = {.command = "run", .input = "s.yaml", .threads = 1};
    mane_scene *scene = open_scene(&options, mane_default_scene_def());
    double rate = info_of(scene).step_rate;
    mane_scene_destroy(scene);
    return rate;
}

TEST(the_step_rate_is_what_the_motion_needs) {
    static const struct {
        const char *keys;
        double rate;
    } cases[] = {
        {"fps: 240, air: {wind: [2, 0, 0], gust: 0.5}", 60},
        {"air: {wind: [4, 0, 0], gust: 0.5}", 120},
        {"air: {blowers: [{point: {position: [0, 2, 0], speed: 9}}]}", 120},
        {"body: {motion: [{time: 0}, {time: 1, rotation: [0, 90, 0], ease: true}]}", 60},
        {"body: {motion: [{time: 0}, {time: 0.3, rotation: [0, 90, 0], ease: true}]}", 120},
        {"body: {motion: [{time: 0}, {time: 1, position: [2, 0, 0], ease: false}]}", 120},
        {"body: {motion: [{time: 0}, {time: 0.1, position: [9, 0, 0], teleport: true}]}", 60},
        {"step_rate: 90, air: {wind: [9, 0, 0]}", 90},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_near(step_rate_of(cases[i].keys), cases[i].rate, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_step_rate_is_what_the_motion_needs),
        IN_SCRATCH(hair_in_gusts_goes_through_the_seam_as_through_any_frame),
        IN_SCRATCH(so_does_a_runners_for_a_whole_number_of_clips_and_a_replay_keeps_step),
        IN_SCRATCH(some_frames_are_those_of_the_whole_and_a_bake_loops_again),
        IN_SCRATCH(a_range_of_frames_loops_as_a_scene_of_just_those_would),
        IN_SCRATCH(a_period_is_whole_in_frames_and_in_steps),
        IN_SCRATCH(keys_blowers_and_direction_come_round),
        IN_SCRATCH(a_blower_that_stops_by_time_0_blows_once),
        IN_SCRATCH(without_a_duration_a_loop_holds_its_orbit_and_its_keys),
        IN_SCRATCH(a_body_that_walks_off_jumps_back_with_its_hair),
        IN_SCRATCH(what_cannot_repeat_is_named),
        IN_SCRATCH(a_cut_at_the_start_is_made_once),
        cmocka_unit_test(hair_that_never_steadies_is_closed_with_its_lengths_contacts_and_ties),
        cmocka_unit_test(any_lap_is_the_first_and_bones_come_round_with_their_twist),
        cmocka_unit_test(a_characters_own_hair_comes_round_and_so_do_cards),
        cmocka_unit_test(live_play_loops_until_someone_steps_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
