// What games do to characters: teleports, large worlds, mirrors, scale, sleep and rollback.
#include "figure.h"

static figure bust;

static setup breezy(void) {
    setup how = bust.how;
    how.air.wind = v3(0, 0, -2);
    how.air.gust = 0.4f;
    return how;
}

static scene scene_with(setup how) { return scene_of(how, mane_groom_strands(bust.groom)); }

static mane_pose glancing(double time) {
    return about_neck(
        pose_at(0.05 * mn_sin(5 * time), 0, 0, q_about(y_axis, 0.6 * mn_sin(4 * time))));
}

static mane_pose shifted(mane_pose pose, double by) {
    pose.position.x += by;
    pose.position.z -= by;
    return pose;
}

typedef enum jump { NO_JUMP, TOLD, NOTICED } jump;

static scene glance_about(double start, jump kind) {
    setup how = breezy();
    how.body.pose = shifted(glancing(0), start);
    scene s = scene_with(how);
    for (int frame = 1; frame <= 45; frame++) {
        mane_pose pose = shifted(glancing(frame / 60.0), start + (kind && frame > 30 ? 100 : 0));
        if (kind == TOLD && frame == 31) {
            mane_pose landing = shifted(glancing(30 / 60.0), start + 100);
            assert_ok(mane_body_teleport(s.body, &landing, NULL));
        }
        assert_ok(mane_body_set_pose(s.body, &pose, NULL));
        scene_step(&s, 1.0 / 60, NULL);
    }
    return s;
}

TEST(a_teleport_or_a_far_world_changes_nothing) {
    scene plain = glance_about(0, NO_JUMP);
    scene told = glance_about(0, TOLD), far = glance_about(7071, NO_JUMP),
          noticed = glance_about(0, NOTICED);
    assert_above(scene_drift(&plain), 0.05);
    double told_apart = farthest_apart(plain.points, told.points, plain.point_count);
    double far_apart = farthest_apart(plain.points, far.points, plain.point_count);
    // A jump that was only noticed hides how the body's speed changed in that frame, and the odd
    // strand then falls on the other side of a shoulder.
    double noticed_mean = 0;
    for (uint32_t i = 0; i < plain.point_count; i++)
        noticed_mean += v3_distance(plain.points[i], noticed.points[i]) / (double)plain.point_count;
    print_message("mm apart: %.4f told, %.4f far, and %.4f on average if only noticed\n",
                  1e3 * told_apart, 1e3 * far_apart, 1e3 * noticed_mean);
    assert_below(told_apart, 1e-4);
    assert_below(far_apart, 1e-3);
    assert_below(noticed_mean, 1e-4);
    scene_destroy(&plain);
    scene_destroy(&told);
    scene_destroy(&far);
    scene_destroy(&noticed);
}

static mane_pose mirrored(double time) {
    mane_pose pose = glancing(time);
    quat q = pose.rotation;
    return (mane_pose){
        {-pose.position.x, pose.position.y, pose.position.z}, {q.x, -q.y, -q.z, q.w}, {-1, 1, 1}};
}

TEST(a_mirrored_scene_gives_the_mirrored_motion) {
    setup how = bust.how;
    how.air.wind = v3(1, 0, -2);
    scene plain = scene_with(how);
    how.air.wind.x = -1;
    how.body.pose = mirrored(0);
    scene mirror = scene_with(how);
    scene_run(&plain, 0.75, glancing);
    scene_run(&mirror, 0.75, mirrored);
    assert_above(scene_drift(&plain), 0.05);
    assert_ok(mane_hair_read_points(plain.hair, NULL, plain.points, 12, plain.point_count, NULL));
    assert_ok(mane_hair_read_points(mirror.hair, NULL, mirror.points, 12, plain.point_count, NULL));
    for (uint32_t i = 0; i < plain.point_count; i++)
        assert_below(v3_distance(plain.points[i], v3_mul(mirror.points[i], v3(-1, 1, 1))), 1e-5);
    scene_destroy(&plain);
    scene_destroy(&mirror);
}

TEST(a_mirrored_groom_gets_the_same_guides) {
    setup how = bare_setup();
    how.hair.guides = 37;
    tuft flipped = hedgehog(500, 4, 0.1f, 1);
    for (uint32_t i = 0; i < 500 * 5; i++)
        flipped.points[i].x *= -1;
    scene plain = scene_create(how, hedgehog(500, 4, 0.1f, 1)), mirror = scene_create(how, flipped);
    assert_memory_equal(mane_hair_guides(plain.hair, NULL), mane_hair_guides(mirror.hair, NULL),
                        37 * sizeof(uint32_t));
    scene_destroy(&plain);
    scene_destroy(&mirror);
}

TEST(points_far_out_in_the_world_are_the_nearest_floats) {
    scene s = scene_with(bust.how);
    vec3 *far = calloc(s.point_count, sizeof *far);
    mane_pose pose = pose_at(10000.0004, 0, 0, q_identity());
    assert_ok(mane_hair_read_points(s.hair, &pose, far, sizeof *far, s.point_count, NULL));
    for (uint32_t i = 0; i < s.point_count; i++)
        assert_near(far[i].x - pose.position.x, s.points[i].x, 4.9e-4);
    free(far);
    scene_destroy(&s);
}

TEST(a_model_in_centimetres_moves_like_one_in_metres) {
    setup how = ball_setup();
    how.hair.volume = how.air.shielding = 1;
    how.air.wind = v3(2, 0, 0);
    scene metres = scene_create(how, hedgehog(200, 8, 0.2f, 0));
    tuft hair = hedgehog(200, 8, 0.2f, 0);
    for (uint32_t i = 0; i < metres.point_count; i++)
        hair.points[i] = v3_scale(hair.points[i], 100);
    mane_collider ball = mane_sphere(origin, 10);
    how.body.colliders = &ball;
    how.body.pose.scale = v3_splat(0.01f);
    scene small = scene_create(how, hair);
    scene_run(&metres, 0.4, NULL);
    scene_run(&small, 0.4, NULL);
    assert_ok(mane_hair_read_points(small.hair, NULL, small.points, 12, small.point_count, NULL));
    assert_above(scene_drift(&metres), 0.1);
    assert_below(farthest_apart(metres.points, small.points, small.point_count), 1e-3);

    // A body that triples in a frame does not fling its hair.
    mane_pose giant = {{0, 0, 0}, {0, 0, 0, 1}, {3, 3, 3}};
    double usual = scene_movement(&metres, 1.0 / 60, NULL);
    assert_ok(mane_body_set_pose(metres.body, &giant, NULL));
    assert_below(scene_movement(&metres, 1.0 / 60, NULL), 1.2 * usual);
    scene_destroy(&metres);
    scene_destroy(&small);
}

TEST(slow_motion_is_the_same_motion) {
    setup how = ball_setup();
    scene plain = scene_create(how, hedgehog(20, 8, 0.2f, 0)),
          slow = scene_create(how, hedgehog(20, 8, 0.2f, 0));
    scene_run(&plain, 0.5, swaying);
    for (int frame = 0; frame < 300; frame++)
        scene_step(&slow, 1.0 / 600, swaying);
    assert_below(farthest_apart(plain.points, slow.points, plain.point_count), 1e-4);
    scene_destroy(&plain);
    scene_destroy(&slow);
}

TEST(a_groom_feels_its_share_of_the_bodys_travel) {
    double drifts[3];
    for (int i = 0; i < 3; i++) {
        setup how = bare_setup();
        how.hair.travel = 0.5f * (float)i;
        scene s = scene_create(how, one_strand(origin, v3(0, -0.3f, 0), 8));
        scene_run(&s, 0.1, swaying);
        drifts[i] = scene_drift(&s);
        scene_destroy(&s);
    }
    assert_below(drifts[0], 1e-6);
    assert_near(drifts[1] / drifts[2], 0.5, 0.02);
}

TEST(reset_puts_the_hair_back_at_rest) {
    scene s = scene_with(bust.how);
    scene_run(&s, 0.3, head_shaking);
    mane_pose elsewhere = pose_at(0.3, 0, 0, q_about(y_axis, 1));
    assert_ok(mane_body_set_pose(s.body, &elsewhere, NULL));
    assert_ok(mane_body_reset(s.body, NULL));
    scene_run(&s, 0.3, NULL);
    assert_below(scene_drift(&s), 1e-4);
    scene_destroy(&s);
}

static void assert_wakes(scene *s) {
    assert_above(scene_movement(s, 0.25, NULL), 1e-3);
    assert_false(mane_body_asleep(s->body));
    for (int i = 0; i < 200 && !mane_body_asleep(s->body); i++)
        scene_step(s, 0.25, NULL);
    assert_true(mane_body_asleep(s->body));
}

TEST(hair_at_rest_sleeps_until_it_is_disturbed) {
    setup how = bare_setup();
    how.world.sleep = true;
    scene s = scene_create(how, one_strand(origin, v3(0.1f, 0, 0), 8));
    mane_body *finger =
        scene_add_collider(&s, mane_capsule(v3(5, -0.05f, -1), v3(5, -0.05f, 1), 0.01f));
    assert_wakes(&s);

    uint64_t hash = mane_world_hash(s.world);
    mane_air air = bare_setup().air;
    mane_pose pose = mane_default_pose(), aside = pose_at(0, 0.01, 0, q_identity());
    assert_ok(mane_world_set_air(s.world, &air, NULL));
    assert_ok(mane_body_set_pose(s.body, &pose, NULL));
    assert_ok(mane_body_set_pose(finger, &aside, NULL));
    scene_run(&s, 0.1, NULL);
    assert_int_equal(mane_world_hash(s.world), hash);

    pose.position.z = 0.02;
    assert_ok(mane_body_set_pose(s.body, &pose, NULL));
    assert_wakes(&s);
    air.wind = v3(0.5f, 0, 0);
    assert_ok(mane_world_set_air(s.world, &air, NULL));
    assert_wakes(&s);
    assert_ok(mane_world_set_gravity(s.world, v3(0, -5, 0), NULL));
    assert_wakes(&s);
    aside.position = (mane_dvec3){s.points[5].x - 5, s.points[5].y + 0.045, 0};
    assert_ok(mane_body_teleport(finger, &aside, NULL));
    assert_wakes(&s);
    mane_body_destroy(finger);
    assert_wakes(&s);
    scene_destroy(&s);
}

// Everything at once: a skin, followers, volume, gusts, a blower and a change of detail.
static setup eventful(void) {
    static const mane_blower dryer = {{0.3, 1.6, 0.2}, {-1, 0, -1}, 0.5f, 6, 0.4f};
    setup how = breezy();
    how.air.blower_count = 1;
    how.air.blowers = &dryer;
    how.body.deforms = true;
    how.body.mesh_detail = 0.2f;
    how.hair.detail_levels = 2;
    how.hair.drape = false;
    return how;
}

static uint64_t play(scene *s, int first, int end) {
    vec3 *shape = malloc(bust.mesh->vertex_count * sizeof(vec3));
    uint64_t hash = 0;
    for (int frame = first; frame < end; frame++) {
        for (uint32_t i = 0; i < bust.mesh->vertex_count; i++) {
            vec3 p = bust.mesh->positions[i];
            shape[i] = v3_step(p, x_axis, 0.1f * (float)frame * (p.y - 1.3f) * (p.y - 1.3f));
        }
        mane_pose pose = glancing(frame / 25.0);
        assert_ok(mane_body_set_pose(s->body, &pose, NULL));
        assert_ok(
            mane_body_set_vertices(s->body, shape, sizeof(vec3), bust.mesh->vertex_count, NULL));
        assert_ok(mane_hair_set_detail(s->hair, frame < 3, NULL));
        scene_step(s, 1 / 25.0, NULL);
        hash = 31 * hash + points_hash(s);
    }
    free(shape);
    return hash;
}

TEST(a_restored_state_replays_the_same_bits) {
    ledger book = {0};
    setup how = eventful();
    how.world.allocator = ledger_allocator(&book);
    scene s = scene_with(how), twin = scene_with(eventful());
    size_t calls = book.calls;
    play(&s, 0, 6);
    size_t size = mane_world_state_size(s.world);
    void *saved = malloc(size);
    assert_ok(mane_world_save_state(s.world, saved, size, NULL));
    uint64_t then = points_hash(&s), future = play(&s, 6, 10);
    assert_ok(mane_world_set_air(s.world, NULL, NULL));
    assert_ok(mane_world_restore_state(s.world, saved, size, NULL));
    scene_read(&s);
    assert_int_equal(points_hash(&s), then);
    assert_int_equal(play(&s, 6, 10), future);
    assert_int_equal(book.calls, calls);
    assert_ok(mane_world_restore_state(twin.world, saved, size, NULL));
    assert_int_equal(play(&twin, 6, 10), future);

    mane_error error;
    assert_refused(mane_world_save_state(s.world, saved, size - 1, &error), "bytes");
    assert_refused(mane_world_restore_state(s.world, saved, size - 1, &error), "cut short");
    mane_hair_destroy(twin.hair);
    assert_refused(mane_world_restore_state(twin.world, saved, size, &error), "other bodies");
    free(saved);
    scene_destroy(&s);
    scene_destroy(&twin);
}

TEST(a_whole_step_gives_the_same_bits_on_any_threads_and_simd) {
    const uint32_t threads[] = {[MANE_SIMD_BEST] = 1, 2, 5, 3};
    uint64_t hashes[COUNT(threads)];
    setup how = eventful();
    for (mane_simd simd = MANE_SIMD_BEST; simd < COUNT(threads) && mane_simd_supported(simd);
         simd++) {
        how.world.simd = simd;
        how.world.threads = threads[simd];
        scene s = scene_with(how);
        hashes[simd] = play(&s, 0, 5);
        assert_int_equal(hashes[simd], hashes[0]);
        scene_destroy(&s);
    }
}

TEST(each_allocation_can_fail_and_leaves_nothing_behind) {
    static const vec3 corners[] = {{-1, 0, -1}, {0, 0, 1}, {1, 0, -1}};
    static const uint32_t indices[] = {0, 1, 2};
    static const mane_influence influences[] = {{{0}, {1}}, {{0}, {1}}, {{0}, {1}}};
    mane_mesh mesh = {sizeof mesh, 3, 1, corners, .indices = indices};
    tuft hair = hedgehog(9, 2, 0.05f, 0);
    for (int deforms = 0; deforms < 2; deforms++) {
        mane_status status = MANE_ERROR_MEMORY;
        for (size_t failing = 1; status != MANE_OK; failing++) {
            ledger book = {.fail_at = failing};
            setup how = ball_setup();
            how.world.allocator = ledger_allocator(&book);
            how.body.mesh = &mesh;
            how.body.mesh_detail = 0.05f;
            how.body.influences = deforms ? influences : NULL;
            how.body.bone_count = 1;
            how.hair = (mane_hair_def){sizeof how.hair,   &hair.strands, 5, 2,
                                       how.hair.material, .drape = true};
            scene s = {0};
            status = mane_world_create(&how.world, &s.world, NULL);
            status = status ? status : mane_body_create(s.world, &how.body, &s.body, NULL);
            status = status ? status : mane_hair_create(s.body, &how.hair, &s.hair, NULL);
            assert_int_equal(status, book.calls < failing ? MANE_OK : MANE_ERROR_MEMORY);
            if (s.world)
                assert_ok(mane_world_step(s.world, 0.02, NULL));
            mane_world_destroy(s.world);
            assert_int_equal(book.bytes, 0);
        }
    }
    tuft_destroy(&hair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_teleport_or_a_far_world_changes_nothing),
        cmocka_unit_test(a_mirrored_scene_gives_the_mirrored_motion),
        cmocka_unit_test(a_mirrored_groom_gets_the_same_guides),
        cmocka_unit_test(points_far_out_in_the_world_are_the_nearest_floats),
        cmocka_unit_test(a_model_in_centimetres_moves_like_one_in_metres),
        cmocka_unit_test(slow_motion_is_the_same_motion),
        cmocka_unit_test(a_groom_feels_its_share_of_the_bodys_travel),
        cmocka_unit_test(reset_puts_the_hair_back_at_rest),
        cmocka_unit_test(hair_at_rest_sleeps_until_it_is_disturbed),
        cmocka_unit_test(a_restored_state_replays_the_same_bits),
        cmocka_unit_test(a_whole_step_gives_the_same_bits_on_any_threads_and_simd),
        cmocka_unit_test(each_allocation_can_fail_and_leaves_nothing_behind),
    };
    bust = figure_create(MANE_STYLE_LONG, 1000, 100);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    figure_destroy(&bust);
    return failures;
}
