#include "program.h"

static const char shaken[] = "duration: 0.5\n"
                             "hair: [{file: lock.hair, guides: all, volume: 0}]\n"
                             "air: {wind: [3, 0, 0], gust: .5}\n"
                             "body:\n"
                             "  colliders: [sphere: {center: [0, 0, 0], radius: 0.095}]\n"
                             "  motion:\n"
                             "  - {time: 0}\n"
                             "  - {time: 0.13, position: [0.1, 0, 0], rotation: [0, 40, 10]}\n"
                             "  - {time: 0.31, position: [0, 0.05, 0]}\n";

static void assert_at(vec3 point, vec3 place) { assert_below(v3_distance(point, place), 1e-5); }

TEST(the_bits_do_not_depend_on_fps_threads_or_simd) {
    write_text("s.yaml", shaken);
    run_ok("run s.yaml --threads 1 -o a.hair");
    assert_above(largest_gap("lock.hair", "a.hair", v3(0, 0.05f, 0)), 0.01);
    static const char *const others[] = {"--set fps=24",   "--set fps=144", "--set fps=2",
                                         "--set fps=1000", "--threads 5",   "--simd scalar"};
    for (size_t i = 0; i < COUNT(others); i++) {
        char line[128];
        (void)snprintf(line, sizeof line, "run s.yaml -o b.hair %s", others[i]);
        run_ok(line);
        assert_true(same_bytes("a.hair", "b.hair"));
    }
}

TEST(an_untold_jump_is_noticed_alike_at_any_fps) {
    write_text("s.yaml",
               "{duration: 0.5, hair: [{file: lock.hair}], body: {motion: [{time: 0},\n"
               " {time: 0.201, position: [0.02, 0, 0]}, {time: 0.202, position: [50, 0, 0]}]}}");
    run_ok("run s.yaml -o a.hair");
    run_ok("run s.yaml --set fps=250 -o ####.hair");
    assert_true(same_bytes("a.hair", "0125.hair"));
    assert_below(largest_gap("lock.hair", "0052.hair", v3(50, 0, 0)), 0.05);
}

TEST(a_range_of_frames_matches_the_whole_run) {
    write_text("s.yaml", shaken);
    run_ok("run s.yaml --set fps=14 --set camera.size=[48,32] -o all/####.hair -o all/##.png");
    run_ok("run s.yaml --set fps=14 --set camera.size=[48,32] -o part/####.hair -o part/##.png "
           "--frames 3-5");
    assert_int_equal(files_in("all"), 16);
    assert_int_equal(files_in("part"), 6);
    assert_true(same_bytes("all/0003.hair", "part/0003.hair"));
    assert_true(same_bytes("all/05.png", "part/05.png"));
    assert_false(same_bytes("all/04.png", "all/05.png"));
    assert_below(largest_gap("lock.hair", "all/0000.hair", v3_splat(0)), 1e-6);
}

TEST(frames_between_inner_steps_do_not_stretch) {
    write_text("s.yaml", shaken);
    run_ok("run s.yaml --set fps=50 --set air.wind=[50,0,0] -o ####.hair");
    mane_groom *rest = read_hair("lock.hair");
    for (int frame = 0; frame <= 25; frame++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%04d.hair", frame);
        mane_groom *posed = read_hair(name);
        for (uint32_t i = 0; i < LOCK_STRANDS; i++)
            assert_near(length_of(mane_groom_strands(posed), i) /
                            length_of(mane_groom_strands(rest), i),
                        1, 1e-4);
        mane_groom_destroy(posed);
    }
    mane_groom_destroy(rest);
}

TEST(a_cantilever_droops_as_theory_says) {
    write_hair("beam.hair", (vec3[]){{0, 0, 0}, {10, 0, 0}}, 1, 2, NULL);
    // Γ = 16 ρ g L³ / (E d²) = 10
    write_text("s.yaml", "duration: +6\n"
                         "hair:\n"
                         "- {file: beam.hair, scale: 1e-2, segments: 16, hold: 0,\n"
                         "   material: {diameter: 7e-5, youngs_modulus: 4.16424e+9}}\n");
    run_ok("run s.yaml -o a.hair");
    assert_below(v3_distance(point_of("a.hair", 16), v3(0.065635f, -0.070020f, 0)), 0.001);
}

TEST(a_frame_shows_its_own_time) {
    // The tip of a long, limp, level strand falls freely at first.
    write_hair("beam.hair", (vec3[]){{0, 0, 0}, {10, 0, 0}}, 1, 2, NULL);
    write_text("s.yaml", "{duration: 0.1, step_rate: 100, air: {drag: 0},\n"
                         " hair: [{file: beam.hair, segments: 16, hold: 0}]}");
    run_ok("run s.yaml -o a.hair");
    // Ten steps fall 49 mm, or 54 mm by implicit Euler; nine, 44 mm at most; eleven, 59 at least.
    assert_between(-point_of("a.hair", 16).y, 0.046, 0.056);
}

TEST(rotations_turn_about_the_pivot_in_the_order_x_y_z) {
    write_text("s.yaml", "{duration: 1, fps: 8, hair: [{file: lock.hair}], body: {\n"
                         " pivot: [0.1, 0, -1], motion: [{time: 0},\n"
                         " {time: 0.5, rotation: [0, 360, 0]},\n"
                         " {time: 1, position: [0, 0, 2], rotation: [90, 450, 90]}]}}");
    run_ok("run s.yaml -o ####.hair");
    assert_at(point_of("0001.hair", 0), v3(1.1f, 0, -1));
    assert_at(point_of("0002.hair", 0), v3(0.1f, 0, -2));
    assert_at(point_of("0008.hair", 0), v3(1.1f, 0, 1));
}

TEST(a_teleport_carries_the_hair_in_mid_swing) {
    write_text("s.yaml", shaken);
    run_ok("run s.yaml --set air.gust=0 -o still/####.hair");
    run_ok("run s.yaml --set air.gust=0 -o jump/####.hair --set body.motion[3].time=0.404 "
           "--set body.motion.3.position=[100,0.05,0] --set body.motion.3.teleport=true");
    assert_true(same_bytes("still/0011.hair", "jump/0011.hair"));
    assert_below(largest_gap("still/0012.hair", "jump/0012.hair", v3_splat(0)), 1e-4);
    assert_below(largest_gap("still/0015.hair", "jump/0015.hair", v3(100, 0, 0)), 1e-4);
}

TEST(a_floor_stays_put_while_the_body_sinks) {
    write_text("s.yaml", "duration: 1\n"
                         "hair: [{file: lock.hair}]\n"
                         "body: {motion: [{time: 0}, {time: 0.5, position: [0, -0.1, 0]}]}\n"
                         "colliders: [plane: {point: [0, -0.22, 0], normal: [0, 2, 0]}]\n");
    run_ok("run s.yaml -o a.hair");
    assert_near(point_of("a.hair", LOCK_POINTS - 1).y, -0.215, 0.006);
}

TEST(a_mirrored_scene_gives_the_mirrored_motion) {
    write_text("s.yaml", shaken);
    run_ok("run s.yaml --set air.gust=0 -o a.hair");
    run_ok("run s.yaml --set air.gust=0 --set air.wind=[-3,0,0] --set body.motion.0.scale=[-1,1,1] "
           "--set body.motion.1.position=[-0.1,0,0] --set body.motion.1.rotation=[0,-40,-10] -o "
           "b.hair");
    for (uint32_t i = 0; i < LOCK_STRANDS * LOCK_POINTS; i += 7)
        assert_below(
            v3_distance(v3_mul(point_of("a.hair", i), v3(-1, 1, 1)), point_of("b.hair", i)), 1e-4);
}

TEST(a_body_grows_about_its_pivot_with_its_hair) {
    write_text("s.yaml", "{duration: 1, fps: 2, hair: [{file: lock.hair}], body: {\n"
                         " pivot: [0, 1, 0], motion: [{time: 0}, {time: 1, scale: 3}]}}");
    run_ok("run s.yaml -o ####.hair");
    assert_at(point_of("0001.hair", 0), v3(0.2f, -1, 0));
    assert_near(mean_length_of("0002.hair") / mean_length_of("lock.hair"), 3, 1e-3);
}

TEST(a_reset_puts_the_hair_back_at_its_time) {
    write_text("s.yaml",
               "{duration: 0.3, fps: 120, hair: [{file: lock.hair}], air: {wind: [5, 0, 0]},\n"
               " body: {motion: [{time: 0.2, reset: true}]}}");
    run_ok("run s.yaml -o ####.hair");
    assert_above(largest_gap("lock.hair", "0023.hair", v3_splat(0)), 0.02);
    assert_below(largest_gap("lock.hair", "0024.hair", v3_splat(0)), 1e-5);
    assert_above(largest_gap("lock.hair", "0036.hair", v3_splat(0)), 0.02);
}

TEST(hair_that_feels_no_travel_stays_put_on_its_body) {
    write_text("s.yaml", "{duration: 0.2, hair: [{file: lock.hair}], air: {drag: 0},\n"
                         " body: {motion: [{time: 0}, {time: 0.2, position: [0.2, 0, 0]}]}}");
    run_ok("run s.yaml -o all.hair");
    run_ok("run s.yaml --set hair.0.travel=0 -o none.hair");
    assert_above(largest_gap("lock.hair", "all.hair", v3(0.2f, 0, 0)), 0.02);
    assert_below(largest_gap("lock.hair", "none.hair", v3(0.2f, 0, 0)), 1e-3);
}

TEST(a_blower_blows_where_and_when_it_is_told) {
    write_text("s.yaml", "duration: 4\nfps: 4\nhair: [{file: lock.hair}]\n"
                         "air: {blowers: [cone: {position: [-0.5, -0.1, 0], direction: [1, 0, 0],\n"
                         "  angle: 30, speed: 10, start: 0.25, stop: 0.75}]}");
    run_ok("run s.yaml -o ####.hair");
    assert_below(largest_gap("lock.hair", "0001.hair", v3_splat(0)), 1e-3);
    assert_above(point_of("0003.hair", LOCK_POINTS - 1).x, 0.18);
    assert_below(largest_gap("lock.hair", "0016.hair", v3_splat(0)), 0.04);
    run_ok("run s.yaml --frames 3 --set air.blowers.0.cone.direction=[0,1,0] -o past.hair");
    assert_below(largest_gap("lock.hair", "past.hair", v3_splat(0)), 1e-3);
    write_text("s.yaml", "{duration: 0.5, hair: [{file: lock.hair}],\n"
                         " air: {blowers: [point: {position: [0, -0.1, 0], speed: 10}]}}");
    run_ok("run s.yaml -o blast.hair");
    assert_above(point_of("blast.hair", LOCK_POINTS - 1).x, 0.18);
    assert_below(point_of("blast.hair", (LOCK_STRANDS / 2 + 1) * LOCK_POINTS - 1).x, -0.18);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(the_bits_do_not_depend_on_fps_threads_or_simd),
        IN_SCRATCH(an_untold_jump_is_noticed_alike_at_any_fps),
        IN_SCRATCH(a_range_of_frames_matches_the_whole_run),
        IN_SCRATCH(frames_between_inner_steps_do_not_stretch),
        IN_SCRATCH(a_cantilever_droops_as_theory_says),
        IN_SCRATCH(a_frame_shows_its_own_time),
        IN_SCRATCH(rotations_turn_about_the_pivot_in_the_order_x_y_z),
        IN_SCRATCH(a_teleport_carries_the_hair_in_mid_swing),
        IN_SCRATCH(a_floor_stays_put_while_the_body_sinks),
        IN_SCRATCH(a_mirrored_scene_gives_the_mirrored_motion),
        IN_SCRATCH(a_body_grows_about_its_pivot_with_its_hair),
        IN_SCRATCH(a_reset_puts_the_hair_back_at_its_time),
        IN_SCRATCH(hair_that_feels_no_travel_stays_put_on_its_body),
        IN_SCRATCH(a_blower_blows_where_and_when_it_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
