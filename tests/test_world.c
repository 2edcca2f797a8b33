// The clock, threads, air, memory and bad input.
#include "scenes.h"

#include <pthread.h>

static setup windy_setup(void) {
    setup how = ball_setup();
    how.hair.hold = 0.5f;
    how.hair.scatter = 0.001f;
    how.air.wind = v3(3, 0, 1);
    how.air.gust = 0.5f;
    return how;
}

// Has gusts, contacts of every kind, and strands that do not fill their last batch.
static scene busy_scene(setup how) {
    scene s = scene_create(how, hedgehog(203, 12, 0.3f, 1));
    scene_add_collider(&s, mane_plane(v3(0, -0.1f, 0), y_axis));
    scene_add_collider(&s, mane_capsule(v3(0.14f, 0, -1), v3(0.14f, 0, 1), 0.008f));
    return s;
}

static uint64_t busy_hash(setup how) {
    scene s = busy_scene(how);
    for (int frame = 0; frame < 30; frame++)
        scene_step(&s, 1.0 / 24, shaking);
    uint64_t hash = points_hash(&s);
    scene_destroy(&s);
    return hash;
}

TEST(the_bits_do_not_depend_on_threads_or_simd) {
    setup how = windy_setup();
    const uint32_t threads[] = {1, 2, 5};
    uint64_t expected = busy_hash(how);
    for (how.world.simd = MANE_SIMD_SCALAR; how.world.simd <= MANE_SIMD_AVX512; how.world.simd++)
        for (size_t i = 0; i < COUNT(threads) && mane_simd_supported(how.world.simd); i++) {
            how.world.threads = threads[i];
            assert_int_equal(busy_hash(how), expected);
        }
    how = windy_setup();
    how.air.seed++;
    assert_int_not_equal(busy_hash(how), expected);
}

typedef struct host {
    pthread_t threads[8];
    uint32_t count, jobs;
    void (*run)(void *job);
    void *job;
} host;

static void *host_thread(void *context) {
    host *tasks = context;
    tasks->run(tasks->job);
    return NULL;
}

static void *host_start(void *context, void (*run)(void *job), void *job, uint32_t count) {
    host *tasks = context;
    *tasks = (host){.count = count, .jobs = tasks->jobs + 1, .run = run, .job = job};
    for (uint32_t i = 0; i < count; i++)
        pthread_create(&tasks->threads[i], NULL, host_thread, tasks);
    return tasks;
}

static void host_finish(void *context, void *started) {
    (void)context;
    host *tasks = started;
    for (; tasks->count; tasks->count--)
        pthread_join(tasks->threads[tasks->count - 1], NULL);
}

TEST(a_started_step_runs_on_the_hosts_tasks_and_guards_the_world) {
    host tasks = {0};
    setup how = windy_setup();
    scene plain = busy_scene(how);
    how.world.threads = 3;
    how.world.tasks = (mane_tasks){host_start, host_finish, &tasks};
    scene s = busy_scene(how);
    tasks.jobs = 0;
    assert_ok(mane_world_start_step(s.world, 0.1, NULL));
    assert_int_equal(tasks.jobs, 1);
    mane_pose pose = mane_default_pose();
    assert_int_equal(mane_body_set_pose(s.body, &pose, NULL), MANE_ERROR_BUSY);
    assert_int_equal(mane_world_step(s.world, 0.1, NULL), MANE_ERROR_BUSY);
    assert_int_equal(mane_hair_read_points(s.hair, NULL, s.points, 12, 1, NULL), MANE_ERROR_BUSY);
    scene_step(&plain, 0.1, NULL);
    // The host's threads get through all six inner steps with no help from this one.
    host_finish(NULL, &tasks);
    mane_world_finish_step(s.world);
    assert_int_equal(mane_world_hash(s.world), mane_world_hash(plain.world));
    assert_ok(mane_world_start_step(s.world, 0.1, NULL));
    scene_destroy(&s);
    scene_destroy(&plain);
}

static mane_pose strolling(double time) {
    mane_pose pose = swaying(time);
    pose.rotation = q_about(y_axis, 0.5 * mn_sin(MN_PI * time));
    return pose;
}

TEST(the_motion_does_not_depend_on_the_frame_rate) {
    const int rates[] = {24, 60, 144};
    setup how = ball_setup();
    how.world.interpolate = true;
    scene s[3];
    for (int i = 0; i < 3; i++) {
        s[i] = scene_create(how, hedgehog(40, 16, 0.3f, 0));
        scene_run(&s[i], 6, NULL);
        s[i].time = 0;
    }
    double worst = 0;
    for (int twelfth = 0; twelfth < 48; twelfth++) {
        for (int i = 0; i < 3; i++)
            for (int frame = 0; frame < rates[i] / 12; frame++) {
                scene_step(&s[i], 1.0 / rates[i], strolling);
                assert_below(scene_stretch(&s[i]), 1e-4);
            }
        for (int i = 0; i < 3; i++)
            worst =
                worse(worst, farthest_apart(s[i].points, s[(i + 1) % 3].points, s[i].point_count));
    }
    print_message("%.2f %% of the length apart\n", 100 * worst / 0.3);
    assert_below(worst / 0.3, 0.02);
    for (int i = 0; i < 3; i++)
        scene_destroy(&s[i]);
}

TEST(frames_between_inner_steps_are_smooth) {
    setup how = bare_setup();
    how.world.interpolate = true;
    scene s = scene_create(how, one_strand(origin, v3(0.3f, 0, 0), 16));
    scene_run(&s, 0.1, NULL);
    double last = 0;
    for (int frame = 0; frame < 20; frame++) {
        double before = scene_tip(&s, 0).y;
        scene_step(&s, 1.0 / 250, NULL);
        double fall = before - scene_tip(&s, 0).y;
        assert_between(fall, fmax(0.95 * last, 1e-3), frame ? 1.3 * last : 1);
        last = fall;
    }
    scene_destroy(&s);
}

TEST(a_zero_step_or_a_long_stall_does_no_harm) {
    scene s = busy_scene(windy_setup());
    scene_run(&s, 0.5, swaying);
    uint64_t before = mane_world_hash(s.world);
    for (int frame = 0; frame < 10; frame++)
        scene_step(&s, 0, swaying);
    assert_int_equal(mane_world_hash(s.world), before);
    scene_destroy(&s);

    // The body has walked on for an hour, and the hair feels a walk.
    setup how = ball_setup();
    how.hair.hold = 1;
    s = scene_create(how, hedgehog(8, 16, 0.1f, 0));
    mane_pose far = pose_at(360, 0, 0, q_identity());
    assert_ok(mane_body_set_pose(s.body, &far, NULL));
    scene_step(&s, 3600, NULL);
    assert_between(scene_drift(&s), 1e-4, 0.02);
    assert_below(scene_stretch(&s), 1e-4);
    scene_destroy(&s);
}

static double blown_drift(vec3 reach, float drag) {
    setup how = bare_setup();
    how.world.gravity = origin;
    how.air = (mane_air){sizeof(mane_air), .wind = {2, 0, 0}, .drag = drag};
    scene s = scene_create(how, one_strand(origin, v3_scale(v3_unit(reach), 0.03f), 8));
    scene_run(&s, 2, NULL);
    double drift = scene_drift(&s);
    scene_destroy(&s);
    return drift;
}

TEST(drag_depends_on_a_strands_direction) {
    double broadside = blown_drift(y_axis, 1);
    assert_above(broadside, 5e-4);
    assert_near(blown_drift(y_axis, 2) / broadside, 2, 0.05);
    // Drag that ignored direction would give the sine of the angle, a half.
    assert_between(blown_drift(v3(0.866f, 0.5f, 0), 1) / broadside, 0.25, 0.4);
    assert_below(blown_drift(x_axis, 1), 1e-6);
    assert_below(blown_drift(y_axis, 0), 1e-6);
}

TEST(gusts_travel_downwind_and_differ_across_it) {
    setup how = bare_setup();
    how.air = (mane_air){sizeof(mane_air), .wind = {3, 0, 0}, .gust = 0.5f, .drag = 1};
    tuft hair = tuft_create(3, 8);
    const vec3 roots[] = {{0, 0, 0}, {0.5f, 0, 0}, {0, 0, 0.05f}};
    for (uint32_t i = 0; i < 3; i++)
        tuft_lay(&hair, i, roots[i], v3(0, -0.1f, 0), 0);
    scene s = scene_create(how, hair);
    scene_run(&s, 4, NULL);
    vec3 tips[3][120];
    for (int frame = 0; frame < 120; frame++) {
        scene_step(&s, 1.0 / 60, NULL);
        for (uint32_t i = 0; i < 3; i++)
            tips[i][frame] = v3_sub(scene_tip(&s, i), roots[i]);
    }
    // The wind takes ten frames to go half a metre.
    assert_below(farthest_apart(tips[0], tips[1] + 10, 110), 1e-3);
    assert_above(farthest_apart(tips[0], tips[1], 120), 0.02);
    assert_above(farthest_apart(tips[0], tips[2], 120), 0.02);
    scene_destroy(&s);
}

TEST(a_step_allocates_nothing_and_a_segment_is_small) {
    ledger book = {0};
    setup how = windy_setup();
    how.world.allocator = ledger_allocator(&book);
    scene s = scene_create(how, hedgehog(2000, 16, 0.3f, 0));
    size_t calls = book.calls;
    scene_run(&s, 0.2, shaking);
    assert_int_equal(book.calls, calls);
    assert_below((double)book.bytes / (2000 * 16), 300);
    scene_destroy(&s);
    assert_int_equal(book.bytes, 0);
}

TEST(points_go_to_a_strided_buffer_and_no_further) {
    scene s = scene_create(ball_setup(), hedgehog(3, 4, 0.1f, 0));
    mane_pose pose = pose_at(1, 2, 3, q_about(y_axis, MN_PI / 2));
    assert_ok(mane_body_set_pose(s.body, &pose, NULL));
    struct {
        vec3 point;
        float other;
    } vertices[18] = {0};
    assert_ok(mane_hair_read_points(s.hair, NULL, vertices, sizeof *vertices, 18, NULL));
    for (uint32_t i = 0; i < 18; i++) {
        vec3 p = s.rest->points[i % 15], expected = i < 15 ? v3(1 + p.z, 2 + p.y, 3 - p.x) : origin;
        assert_below(v3_distance(vertices[i].point, expected) + fabsf(vertices[i].other), 1e-6);
    }
    scene_destroy(&s);
}

TEST(bad_input_is_refused_by_name_and_changes_nothing) {
    mane_error error;
    scene s = busy_scene(windy_setup()), twin = busy_scene(windy_setup());
    assert_refused(mane_world_step(s.world, NAN, &error), "frame time");
    assert_refused(mane_world_step(s.world, -1, &error), "frame time");
    assert_refused(mane_world_set_gravity(s.world, v3(0, INFINITY, 0), &error), "gravity");
    mane_air air = mane_default_air();
    air.gust = NAN;
    assert_refused(mane_world_set_air(s.world, &air, &error), "gust");
    assert_refused(mane_world_set_air(s.world, &(mane_air){0}, &error), "mane_default_air");
    assert_refused(
        mane_body_set_pose(s.body, &(mane_pose){{1, 0, 0}, {0, 0, 0, 0}, {1, 1, 1}}, &error),
        "rotation");
    assert_refused(
        mane_body_teleport(s.body, &(mane_pose){{NAN, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, &error),
        "position");

    mane_body *body = NULL;
    mane_body_def body_def = mane_default_body_def();
    mane_collider flat = mane_plane(origin, origin);
    body_def.collider_count = 1;
    body_def.colliders = &flat;
    assert_refused(mane_body_create(s.world, &body_def, &body, &error), "normal");

    mane_hair *hair = NULL;
    mane_hair_def def = mane_default_hair_def();
    assert_refused(mane_hair_create(s.body, &def, &hair, &error), "strands");
    tuft bad = hedgehog(2, 4, 0.1f, 0);
    def.strands = &bad.strands;
    bad.points[7] = bad.points[6];
    assert_refused(mane_hair_create(s.body, &def, &hair, &error), "point 2 of strand 1 repeats");
    bad.points[7].x = NAN;
    assert_refused(mane_hair_create(s.body, &def, &hair, &error), "NaN");
    def.material.diameter = 0;
    assert_refused(mane_hair_create(s.body, &def, &hair, &error), "diameter");
    tuft_destroy(&bad);

    assert_true(!body && !hair);
    scene_run(&s, 0.2, NULL);
    scene_run(&twin, 0.2, NULL);
    assert_int_equal(mane_world_hash(s.world), mane_world_hash(twin.world));
    scene_destroy(&s);
    scene_destroy(&twin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bits_do_not_depend_on_threads_or_simd),
        cmocka_unit_test(a_started_step_runs_on_the_hosts_tasks_and_guards_the_world),
        cmocka_unit_test(the_motion_does_not_depend_on_the_frame_rate),
        cmocka_unit_test(frames_between_inner_steps_are_smooth),
        cmocka_unit_test(a_zero_step_or_a_long_stall_does_no_harm),
        cmocka_unit_test(drag_depends_on_a_strands_direction),
        cmocka_unit_test(gusts_travel_downwind_and_differ_across_it),
        cmocka_unit_test(a_step_allocates_nothing_and_a_segment_is_small),
        cmocka_unit_test(points_go_to_a_strided_buffer_and_no_further),
        cmocka_unit_test(bad_input_is_refused_by_name_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
