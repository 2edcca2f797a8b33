// A calm start, and colliders that follow bones.
#include "figure.h"

// Looking up and aside, which takes the groomed hair into the back.
static mane_pose craning(void) {
    return about_neck(pose_at(0, 0, 0, q_mul(q_about(y_axis, 0.5), q_about(x_axis, -0.6))));
}

static mane_pose lying(void) { return pose_at(0, 0, 0, q_about(x_axis, MN_PI / 2)); }

static void settle(scene *s) {
    uint32_t left = 1;
    assert_ok(mane_body_settle(s->body, UINT32_MAX, &left, NULL));
    assert_int_equal(left, 0);
    scene_read(s);
}

static figure light_figure(void) {
    figure bust = figure_create(MANE_STYLE_LONG, 400, 64);
    bust.how.body.mesh_detail = 0.5f;
    return bust;
}

TEST(settled_hair_starts_outside_the_body_and_at_rest) {
    figure bust = light_figure();
    mane_influence *influences = rig(&bust, false);
    double movement[2];
    for (int settled = 0; settled < 2; settled++) {
        scene s = figure_scene(&bust);
        affine head = pose_head(&s, craning());
        scene_read(&s);
        if (settled) {
            settle(&s);
            assert_below(share_inside_bent(&bust, &head, s.points, s.point_count), 1e-3);
        }
        movement[settled] = scene_movement(&s, 0.3, NULL);
        scene_destroy(&s);
    }
    print_message("it moves %.1f mm, for %.1f unsettled\n", 1e3 * movement[1], 1e3 * movement[0]);
    assert_above(movement[0], 0.1);
    assert_below(movement[1], 0.02);
    free(influences);
    figure_destroy(&bust);
}

TEST(a_salon_settles_as_other_hair_does) {
    figure bust = light_figure();
    mane_influence *influences = rig(&bust, false);
    scene s = figure_scene(&bust);
    affine head = pose_head(&s, craning());
    settle(&s);
    mane_hair_destroy(s.hair);
    mane_salon *salon;
    bust.how.hair.strands = mane_groom_strands(bust.groom);
    assert_ok(mane_salon_create(s.body, &bust.how.hair, NULL, &salon, NULL));
    s.hair = mane_salon_hair(salon);
    vec3 *plain = malloc(s.point_count * sizeof(vec3));
    memcpy(plain, s.points, s.point_count * sizeof(vec3));
    settle(&s);
    assert_below(share_inside_bent(&bust, &head, s.points, s.point_count), 1e-3);
    double apart = 0;
    for (uint32_t i = 0; i < s.point_count; i++)
        apart += v3_distance(plain[i], s.points[i]) / (double)s.point_count;
    assert_below(apart, 2e-3);
    free(plain);
    scene_destroy(&s);
    free(influences);
    figure_destroy(&bust);
}

// Lays the body down, 0.2 m above a level surface that its one strand must come to rest on.
static void assert_settles_on_what_is_below(scene *s) {
    mane_pose pose = lying();
    assert_ok(mane_body_set_pose(s->body, &pose, NULL));
    settle(s);
    assert_between(scene_tip(s, 0).z, 0.18, 0.2);
    assert_below(scene_movement(s, 0.5, NULL), 0.01);
}

TEST(hair_on_a_body_that_is_only_turned_hangs_down_to_the_floor) {
    scene s = scene_create(ball_setup(), one_strand(v3(0.1f, 0, 0), v3(0, -0.3f, 0), 12));
    scene_add_collider(&s, mane_plane(v3(0, -0.2f, 0), y_axis));
    assert_settles_on_what_is_below(&s);
    scene_destroy(&s);
}

TEST(hair_settles_onto_another_bodys_mesh_whether_or_not_that_deforms) {
    static const vec3 corners[] = {
        {-0.4f, -0.2f, -0.4f}, {-0.4f, -0.2f, 0.4f}, {0.4f, -0.2f, 0.4f}, {0.4f, -0.2f, -0.4f}};
    mane_mesh table = mane_default_mesh();
    table.vertex_count = 4;
    table.triangle_count = 2;
    table.positions = corners;
    table.indices = (const uint32_t[]){0, 1, 2, 0, 2, 3};
    for (int deforms = 0; deforms < 2; deforms++) {
        scene s = scene_create(ball_setup(), one_strand(v3(0.1f, 0, 0), v3(0, -0.3f, 0), 12));
        mane_body_def def = mane_default_body_def();
        def.mesh = &table;
        def.deforms = deforms;
        mane_body *other;
        assert_ok(mane_body_create(s.world, &def, &other, NULL));
        assert_settles_on_what_is_below(&s);
        scene_destroy(&s);
    }
}

TEST(settling_is_the_same_however_it_is_divided_and_whenever_the_hair_was_made) {
    figure bust = light_figure();
    mane_influence *influences = rig(&bust, false);
    scene whole = figure_scene(&bust), sliced = figure_scene(&bust), late = figure_scene(&bust);
    pose_head(&whole, craning());
    settle(&whole);

    pose_head(&sliced, craning());
    uint32_t left, before = UINT32_MAX;
    do {
        assert_ok(mane_body_settle(sliced.body, 7, &left, NULL));
        assert_true(before == UINT32_MAX ? left > 7 : left == before - u_min(before, 7));
        before = left;
        if (left)
            scene_step(&sliced, 1.0 / 60, NULL);
    } while (left);
    assert_true(mane_world_hash(sliced.world) == mane_world_hash(whole.world));

    mane_body_destroy(late.body);
    bust.how.hair.strands = mane_groom_strands(bust.groom);
    assert_ok(mane_body_create(late.world, &bust.how.body, &late.body, NULL));
    pose_head(&late, craning());
    assert_ok(mane_hair_create(late.body, &bust.how.hair, &late.hair, NULL));
    settle(&late);
    assert_below(farthest_apart(late.points, whole.points, whole.point_count), 1e-4);

    scene_destroy(&whole);
    scene_destroy(&sliced);
    scene_destroy(&late);
    free(influences);
    figure_destroy(&bust);
}

TEST(settling_leaves_alone_other_bodies_and_hair_that_needs_no_easing) {
    scene s[2];
    tuft other = hedgehog(8, 6, 0.2f, 0);
    for (int k = 0; k < 2; k++) {
        setup how = ball_setup();
        how.world.interpolate = true;
        how.hair.scatter = 0.01f;
        s[k] = scene_create(how, hedgehog(8, 6, 0.2f, 0));
        uint32_t left = 1;
        if (k)
            assert_ok(mane_body_settle(s[k].body, 0, &left, NULL));
        assert_int_equal(left, !k);
        scene_step(&s[k], 0.11, swaying);

        mane_body *body;
        mane_hair *hair;
        how.body.pose = pose_at(5, 0, 0, q_identity());
        how.hair.strands = &other.strands;
        assert_ok(mane_body_create(s[k].world, &how.body, &body, NULL));
        assert_ok(mane_hair_create(body, &how.hair, &hair, NULL));
        how.body.pose.rotation = lying().rotation;
        assert_ok(mane_body_set_pose(body, &how.body.pose, NULL));
        if (k)
            assert_ok(mane_body_settle(body, UINT32_MAX, NULL, NULL));
        scene_step(&s[k], 0.11, swaying);
    }
    assert_true(farthest_apart(s[0].points, s[1].points, s[0].point_count) == 0);
    scene_destroy(&s[0]);
    scene_destroy(&s[1]);
    tuft_destroy(&other);
}

static mane_collider finger_at(double x) {
    return mane_capsule(v3((float)x, -0.15f, -0.1f), v3((float)x, -0.15f, 0.1f), 0.02f);
}

// A hanging strand, and a finger beside it that belongs to the same body.
static scene fingered(void) {
    mane_collider finger = finger_at(-0.03);
    setup how = bare_setup();
    how.world.sleep = true;
    how.body.colliders = &finger;
    how.body.collider_count = 1;
    return scene_create(how, one_strand(origin, v3(0, -0.3f, 0), 12));
}

static void move_finger(scene *s, double x) {
    mane_collider finger = finger_at(x);
    assert_ok(mane_body_set_colliders(s->body, &finger, 1, NULL));
}

TEST(a_collider_that_is_moved_wakes_hair_and_pushes_it_as_a_moving_body_does) {
    scene own = fingered(),
          beside = scene_create(bare_setup(), one_strand(origin, v3(0, -0.3f, 0), 12));
    mane_body *hand = scene_add_collider(&beside, finger_at(-0.03));
    scene_run(&own, 1, NULL);
    scene_run(&beside, 1, NULL);
    assert_true(mane_body_asleep(own.body));
    for (int frame = 1; frame <= 3; frame++) {
        mane_pose pose = pose_at(0.05 * frame, 0, 0, q_identity());
        move_finger(&own, pose.position.x - 0.03);
        assert_ok(mane_body_set_pose(hand, &pose, NULL));
        scene_step(&own, frame == 1 ? 1.0 / 60 : 1.0 / 20, NULL);
        scene_step(&beside, frame == 1 ? 1.0 / 60 : 1.0 / 20, NULL);
    }
    assert_above(scene_drift(&own), 0.1);
    assert_below(farthest_apart(own.points, beside.points, own.point_count), 5e-3);
    scene_destroy(&own);
    scene_destroy(&beside);
}

TEST(a_collider_that_jumps_sweeps_no_hair_along_unless_it_is_settled) {
    enum { FIRST, CUT, FAR, SETTLED, WAYS };
    for (int way = 0; way < WAYS; way++) {
        scene s = fingered();
        if (way == CUT || way == FAR)
            scene_run(&s, 0.1, NULL);
        move_finger(&s, way == FAR ? 0.6 : 0.05);
        if (way == CUT)
            assert_ok(mane_body_teleport(s.body, NULL, NULL));
        if (way == SETTLED)
            settle(&s);
        scene_step(&s, 0.2, NULL);
        assert_between(scene_tip(&s, 0).x, way == SETTLED ? 0.06 : -1e-4,
                       way == SETTLED ? 0.1 : 1e-4);
        scene_destroy(&s);
    }
}

TEST(a_saved_state_has_the_colliders_and_what_is_left_of_settling) {
    scene s = fingered();
    size_t size = mane_world_state_size(s.world);
    void *saved = malloc(size);
    move_finger(&s, 0.05);
    assert_ok(mane_body_settle(s.body, 20, NULL, NULL));
    assert_ok(mane_world_save_state(s.world, saved, size, NULL));
    uint64_t hashes[2];
    for (int k = 0; k < 2; k++) {
        settle(&s);
        move_finger(&s, 0.1);
        scene_step(&s, 0.1, NULL);
        hashes[k] = points_hash(&s);
        assert_ok(mane_world_restore_state(s.world, saved, size, NULL));
    }
    assert_true(hashes[0] == hashes[1]);
    free(saved);
    scene_destroy(&s);
}

TEST(other_colliders_than_the_body_has_are_refused) {
    scene s = fingered();
    mane_error error;
    mane_collider ball = mane_sphere(origin, 1), lost = finger_at(NAN);
    assert_refused(mane_body_set_colliders(s.body, &ball, 2, &error), "the body has 1");
    assert_refused(mane_body_set_colliders(s.body, &ball, 1, &error),
                   "collider 0 has another shape");
    assert_refused(mane_body_set_colliders(s.body, &lost, 1, &error), "a collider's point");
    assert_refused(mane_body_set_colliders(s.body, NULL, 1, &error), "colliders");
    assert_refused(mane_body_settle(NULL, 1, NULL, &error), "body");
    scene_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settled_hair_starts_outside_the_body_and_at_rest),
        cmocka_unit_test(a_salon_settles_as_other_hair_does),
        cmocka_unit_test(hair_on_a_body_that_is_only_turned_hangs_down_to_the_floor),
        cmocka_unit_test(hair_settles_onto_another_bodys_mesh_whether_or_not_that_deforms),
        cmocka_unit_test(settling_is_the_same_however_it_is_divided_and_whenever_the_hair_was_made),
        cmocka_unit_test(settling_leaves_alone_other_bodies_and_hair_that_needs_no_easing),
        cmocka_unit_test(a_collider_that_is_moved_wakes_hair_and_pushes_it_as_a_moving_body_does),
        cmocka_unit_test(a_collider_that_jumps_sweeps_no_hair_along_unless_it_is_settled),
        cmocka_unit_test(a_saved_state_has_the_colliders_and_what_is_left_of_settling),
        cmocka_unit_test(other_colliders_than_the_body_has_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
