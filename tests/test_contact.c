// Colliders and friction.
#include "scenes.h"

TEST(hair_comes_to_rest_on_a_floor) {
    scene s = scene_create(ball_setup(), hedgehog(40, 16, 0.4f, 0));
    scene_add_collider(&s, mane_plane(v3(0, -0.15f, 0), v3(0, 2, 0)));
    for (int frame = 0; frame < 1500; frame++) {
        scene_step(&s, 1.0 / 60, NULL);
        assert_above(lowest(&s), -0.15);
        assert_below(depth_in_ball(&s, 0.1), 1e-6);
    }
    assert_below(lowest(&s), -0.15 + 1.2e-3);
    assert_below(scene_movement(&s, 1, NULL), 1e-4);
    scene_destroy(&s);
}

// How far a limp strand that lies across a slope of 1 in `run` slides down it.
static double slide(float friction, float run) {
    setup how = bare_setup();
    set_gamma(&how, 1e6, 0.3);
    how.hair.material.friction = friction;
    scene s = scene_create(how, one_strand(v3(0, 1e-3f, 0), v3(0.3f, 0, 0), 16));
    scene_add_collider(&s, mane_plane(origin, y_axis));
    scene_run(&s, 0.5, NULL);
    assert_ok(mane_world_set_gravity(s.world, v3_scale(v3_unit(v3(0, -run, 1)), 9.81f), NULL));
    scene_run(&s, 10, NULL);
    double distance = scene_tip(&s, 0).z;
    scene_destroy(&s);
    return distance;
}

TEST(friction_holds_up_to_coulombs_angle_and_does_not_creep) {
    assert_below(slide(0.5f, 2.3f), 1e-3);
    assert_above(slide(0.5f, 1.7f), 0.05);
    assert_below(slide(0.2f, 5.8f), 1e-3);
    assert_above(slide(0.2f, 4.2f), 0.05);
    assert_above(slide(0, 10), 0.25);
}

static double distance_to_z_line(vec3 a, vec3 b, vec3 through) {
    vec3 flat = {1, 1, 0}, e = v3_mul(v3_sub(b, a), flat), to = v3_mul(v3_sub(through, a), flat);
    return v3_length(v3_step(to, e, -f_clamp(v3_dot(to, e) / v3_dot(e, e), 0, 1)));
}

// A finger 16 mm thick, against joints that are 37 mm apart.
TEST(a_finger_slips_between_no_joints_at_any_speed) {
    const double speeds[] = {0.2, 1, 3, 8};
    for (size_t trial = 0; trial < 5 * COUNT(speeds); trial++) {
        scene s = scene_create(bare_setup(), one_strand(origin, v3(0, -0.3f, 0), 8));
        vec3 start = v3(-0.05f, -0.08f - 0.0075f * (float)(trial % 5), 0);
        mane_body_def def = mane_default_body_def();
        mane_collider capsule =
            mane_capsule(v3_step(start, z_axis, -0.05f), v3_step(start, z_axis, 0.05f), 0.008f);
        def.colliders = &capsule;
        def.collider_count = 1;
        mane_body *finger = NULL;
        assert_ok(mane_body_create(s.world, &def, &finger, NULL));
        for (int frame = 1; frame <= 240; frame++) {
            mane_pose pose =
                pose_at(fmin(0.11, speeds[trial / 5] * frame / 60), 0, 0, q_identity());
            assert_ok(mane_body_set_pose(finger, &pose, NULL));
            scene_step(&s, 1.0 / 60, NULL);
        }
        // The strand now hangs over the far side of the finger, and touches it.
        double nearest = INFINITY;
        for (uint32_t i = 1; i < s.point_count; i++)
            nearest = fmin(nearest, distance_to_z_line(s.points[i - 1], s.points[i],
                                                       v3_step(start, x_axis, 0.11f)));
        assert_above(scene_tip(&s, 0).x, 0.05);
        assert_between(nearest, 0.008, 0.01);
        scene_destroy(&s);
    }
}

TEST(hair_that_starts_inside_comes_out_gently) {
    for (int hold = 0; hold <= 1; hold++) {
        setup how = ball_setup();
        how.hair.hold = (float)hold;
        scene s = scene_create(how, one_strand(v3(0.06f, 0.15f, 0), v3(0, -0.35f, 0), 16));
        assert_above(depth_in_ball(&s, 0.1), 0.035);
        for (int frame = 0; frame < 120; frame++)
            assert_below(scene_movement(&s, 1.0 / 60, NULL) * 60, 0.6);
        assert_below(depth_in_ball(&s, 0.1), 0);
        scene_destroy(&s);
    }
}

TEST(a_style_that_grazes_the_body_or_is_rooted_under_it_stays) {
    setup how = ball_setup();
    how.hair.hold = 1;
    tuft hair = tuft_create(2, 16);
    tuft_lay(&hair, 0, v3(0.097f, 0.1f, 0), v3(0, -0.2f, 0), 0);
    tuft_lay(&hair, 1, v3(0, 0.08f, 0), v3(0.05f, 0.1f, 0), 0);
    scene s = scene_create(how, hair);
    scene_run(&s, 5, NULL);
    assert_below(scene_drift(&s), 1e-4);
    scene_destroy(&s);
}

// Two boxes that overlap, as one mesh.
typedef struct boxes {
    vec3 positions[16];
    uint32_t indices[72];
    mane_mesh mesh;
} boxes;

static void make_boxes(boxes *made, box first, box second) {
    static const uint32_t corners[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                         2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    for (uint32_t i = 0; i < 16; i++) {
        box b = i < 8 ? first : second;
        made->positions[i] =
            v3(i & 1 ? b.high.x : b.low.x, i & 2 ? b.high.y : b.low.y, i & 4 ? b.high.z : b.low.z);
    }
    for (uint32_t i = 0; i < 72; i++)
        made->indices[i] = corners[i % 36] + i / 36 * 8;
    made->mesh = mane_default_mesh();
    made->mesh.vertex_count = 16;
    made->mesh.triangle_count = 24;
    made->mesh.positions = made->positions;
    made->mesh.indices = made->indices;
}

// A trunk and its coat, whose top is at 0. Both are sheared, so that they lie across the cells.
TEST(hair_does_not_sink_through_a_rigid_coat_to_the_body_under_it) {
    const float slope = 0.1f;
    for (int millimetres = 3; millimetres <= 9; millimetres += 3) {
        box coat = {{-0.3f, -1.2f, -0.2f}, {0.3f, 0, 0.2f}};
        boxes body;
        make_boxes(&body, box_padded(coat, -1e-3f * (float)millimetres), coat);
        for (size_t i = 0; i < COUNT(body.positions); i++)
            body.positions[i].y += slope * body.positions[i].x;
        setup how = bare_setup();
        how.body.mesh = &body.mesh;
        scene s = scene_create(how, one_strand(v3(0, 0.05f, 0), v3(0.25f, 0.1f, 0), 32));
        scene_run(&s, 2, NULL);
        float height = INFINITY;
        for (uint32_t i = 0; i < s.point_count; i++)
            height = f_min(height, s.points[i].y - slope * s.points[i].x);
        assert_between(height, 0, 2e-3);
        scene_destroy(&s);
    }
}

TEST(hair_that_is_rooted_under_a_rigid_hat_lies_on_the_scalp) {
    boxes body;
    make_boxes(&body, (box){{-0.1f, -0.1f, -0.1f}, {0.1f, 0, 0.1f}},
               (box){{-0.12f, -0.03f, -0.12f}, {0.12f, 0.04f, 0.12f}});
    setup how = bare_setup();
    how.body.mesh = &body.mesh;
    scene s = scene_create(how, one_strand(v3(0, 0.001f, 0), v3(0.09f, 0.004f, 0), 16));
    scene_run(&s, 1, NULL);
    assert_between(scene_tip(&s, 0).y, 0, 2e-3);
    scene_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hair_comes_to_rest_on_a_floor),
        cmocka_unit_test(friction_holds_up_to_coulombs_angle_and_does_not_creep),
        cmocka_unit_test(a_finger_slips_between_no_joints_at_any_speed),
        cmocka_unit_test(hair_that_starts_inside_comes_out_gently),
        cmocka_unit_test(a_style_that_grazes_the_body_or_is_rooted_under_it_stays),
        cmocka_unit_test(hair_does_not_sink_through_a_rigid_coat_to_the_body_under_it),
        cmocka_unit_test(hair_that_is_rooted_under_a_rigid_hat_lies_on_the_scalp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
