// Meshes: colliding with them, and riding on them while they deform.
#include "figure.h"

enum { SIDE = 20, VERTICES = 6 * SIDE * SIDE };

// An open square of 0.4 m that faces up, with no vertex shared between its triangles.
typedef struct sheet {
    mane_mesh mesh;
    vec3 positions[VERTICES];
    uint32_t indices[VERTICES];
} sheet;

static void lay_sheet(sheet *made) {
    const int corners[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    for (int i = 0; i < VERTICES; i++) {
        int x = i / 6 % SIDE + corners[i % 6][0], z = i / 6 / SIDE + corners[i % 6][1];
        made->positions[i] = v3(0.4f * (float)x / SIDE - 0.2f, 0, 0.4f * (float)z / SIDE - 0.2f);
        made->indices[i] = (uint32_t)i;
    }
    made->mesh = (mane_mesh){sizeof(mane_mesh), VERTICES, VERTICES / 3, made->positions,
                             .indices = made->indices};
}

static tuft sprigs(float height) {
    tuft hair = tuft_create(9, 12);
    for (uint32_t i = 0; i < 9; i++)
        tuft_lay(&hair, i, v3(-0.1f, height, 0.01f * (float)i), v3(0.2f, 0, 0), 0);
    return hair;
}

TEST(hair_rests_on_an_open_split_mesh_and_is_not_thrown_through_it) {
    static sheet ground;
    lay_sheet(&ground);
    setup how = bare_setup();
    how.body.mesh = &ground.mesh;
    how.body.teleport_distance = 10;
    how.world.sleep = true;
    scene s = scene_create(how, sprigs(0.05f));
    for (int frame = 1; frame < 20; frame++) { // upward, at 20 m/s from the start
        mane_pose pose = pose_at(0, frame / 3.0, 0, q_identity());
        assert_ok(mane_body_set_pose(s.body, &pose, NULL));
        scene_step(&s, 1.0 / 60, NULL);
        assert_between(lowest(&s), -1e-3, frame > 2 ? 3e-3 : 1);
    }
    assert_ok(mane_body_reset(s.body, NULL));
    scene_run(&s, 3, NULL);
    assert_between(lowest(&s), 0, 1.5e-3);
    assert_true(mane_body_asleep(s.body));
    scene_destroy(&s);
}

TEST(hair_that_starts_inside_a_mesh_comes_out_gently) {
    figure bust = figure_create(MANE_STYLE_LONG, 8, 8);
    gauge depth;
    gauge_create(&depth, bust.mesh);
    setup how = bare_setup();
    how.body.mesh = bust.mesh;
    how.hair.hold = 1;
    scene s = scene_create(how, one_strand(v3(0.09f, 1.46f, -0.01f), v3(0, -0.19f, 0), 12));
    assert_above(gauge_depth(&depth, scene_tip(&s, 0)), 0.02);
    for (int frame = 0; frame < 90; frame++)
        assert_below(60 * scene_movement(&s, 1.0 / 60, NULL), 1);
    assert_true(share_inside(&depth, s.points, s.point_count, 1) == 0);
    scene_destroy(&s);
    gauge_destroy(&depth);
    figure_destroy(&bust);
}

static vec3 rippled(vec3 p, double time) {
    return v3(p.x * (1 + 0.2f * (float)mn_sin(7 * time)),
              0.03f * (float)mn_sin(15 * p.x + 9 * time), p.z + (float)time);
}

TEST(roots_stay_on_their_triangles_in_every_frame) {
    static sheet ground;
    static vec3 shape[VERTICES];
    lay_sheet(&ground);
    tuft hair = tuft_create(VERTICES / 3, 4);
    for (uint32_t i = 0; i < hair.strands.count; i++) {
        const vec3 *p = ground.positions + 3 * i;
        tuft_lay(&hair, i, v3_lerp(v3_lerp(p[0], p[1], 0.3f), p[2], 0.4f), v3(0, 0.03f, 0), 0);
    }
    setup how = bare_setup();
    how.world.interpolate = true;
    how.body.mesh = &ground.mesh;
    how.body.deforms = true;
    how.body.mesh_detail = 0.1f;
    how.hair.guides = 50;
    how.hair.material.diameter = 1e-3f;
    scene s = scene_create(how, hair);
    for (int frame = 0; frame < 40; frame++) {
        for (int i = 0; i < VERTICES; i++)
            shape[i] = rippled(ground.positions[i], frame / 47.0);
        assert_ok(mane_body_set_vertices(s.body, shape, sizeof(vec3), VERTICES, NULL));
        scene_step(&s, frame ? 1 / 47.0 : 0, NULL);
        for (uint32_t i = 0; i < s.rest->count; i++) {
            const vec3 *p = shape + 3 * i;
            vec3 root = v3_lerp(v3_lerp(p[0], p[1], 0.3f), p[2], 0.4f);
            vec3 normal = v3_unit(v3_cross(v3_sub(p[1], p[0]), v3_sub(p[2], p[0])));
            assert_below(v3_distance(s.points[5 * i], root), 2e-6);
            assert_above(v3_dot(v3_unit(v3_sub(scene_tip(&s, i), root)), normal), 0.98);
        }
        assert_below(scene_stretch(&s), 0.05);
    }
    scene_destroy(&s);
}

TEST(a_head_that_a_bone_moves_is_like_one_that_its_pose_moves) {
    figure bust = figure_create(MANE_STYLE_BOB, 300, 100);
    scene posed = figure_scene(&bust);
    mane_influence *influences = rig(&bust, true);
    scene skinned = figure_scene(&bust);
    pose_head(&skinned, mane_default_pose());
    for (int frame = 1; frame <= 20; frame++) {
        mane_pose pose = about_neck(pose_at(0.01 * frame, 0, 0, q_about(z_axis, 0.01 * frame)));
        pose_head(&skinned, pose);
        assert_ok(mane_body_set_pose(posed.body, &pose, NULL));
        scene_step(&skinned, 1.0 / 60, NULL);
        scene_step(&posed, 1.0 / 60, NULL);
    }
    assert_above(scene_drift(&posed), 0.02);
    assert_ok(mane_hair_read_points(posed.hair, NULL, posed.points, sizeof(vec3), posed.point_count,
                                    NULL));
    double apart = 0;
    for (uint32_t i = 0; i < posed.point_count; i++)
        apart += v3_distance(posed.points[i], skinned.points[i]) / (double)posed.point_count;
    assert_below(apart, 5e-4);
    scene_destroy(&posed);
    scene_destroy(&skinned);
    free(influences);
    figure_destroy(&bust);
}

TEST(long_hair_stays_out_of_the_shoulders_while_the_neck_bends) {
    figure bust = figure_create(MANE_STYLE_LONG, 3000, 150);
    mane_influence *influences = rig(&bust, false);
    scene s = figure_scene(&bust);
    double inside = 0;
    for (int frame = 0; frame < 50; frame++) {
        affine head = pose_head(&s, head_shaking(frame / 60.0));
        scene_step(&s, 1.0 / 60, NULL);
        if (frame % 3 == 0)
            inside = worse(inside, share_inside_bent(&bust, &head, s.points, s.point_count));
    }
    print_message("at worst %.3f %% of the points are inside\n", 100 * inside);
    assert_below(inside, 1e-3);
    scene_destroy(&s);
    free(influences);
    figure_destroy(&bust);
}

TEST(a_clip_that_snaps_back_is_noticed_or_can_be_told) {
    figure bust = figure_create(MANE_STYLE_BOB, 100, 50);
    mane_influence *influences = rig(&bust, true);
    bust.how.body.mesh_detail = 0.3f;
    scene s[3];
    const double snaps[] = {0, 2, 0.2};
    for (int k = 0; k < 3; k++) {
        s[k] = figure_scene(&bust);
        for (int frame = 0; frame < 20; frame++) {
            double x = 0.02 * frame - (frame >= 10 ? snaps[k] : 0);
            affine head = pose_head(&s[k], pose_at(x, 0, 0, q_identity()));
            if (k == 2 && frame == 10)
                assert_ok(mane_body_teleport(s[k].body, NULL, NULL));
            scene_step(&s[k], 1.0 / 60, NULL);
            for (uint32_t i = 0; i < s[k].point_count; i++)
                s[k].points[i] = v3_sub(s[k].points[i], head.origin);
        }
        assert_above(scene_drift(&s[k]), 0.01);
        assert_below(farthest_apart(s[k].points, s[0].points, s[0].point_count), 1e-3);
    }
    for (int k = 0; k < 3; k++)
        scene_destroy(&s[k]);
    free(influences);
    figure_destroy(&bust);
}

TEST(a_skin_that_rises_lifts_other_hair) {
    static sheet ground;
    static vec3 shape[VERTICES];
    lay_sheet(&ground);
    scene s = scene_create(bare_setup(), sprigs(0.1f));
    mane_body_def def = mane_default_body_def();
    def.mesh = &ground.mesh;
    def.deforms = true;
    def.mesh_detail = 0.2f;
    mane_body *hand;
    assert_ok(mane_body_create(s.world, &def, &hand, NULL));
    scene_run(&s, 1, NULL);
    for (int frame = 0; frame <= 4; frame++) {
        float height = 0.02f * (float)frame;
        for (int i = 0; i < VERTICES; i++)
            shape[i] = v3_step(ground.positions[i], y_axis, height);
        assert_ok(mane_body_set_vertices(hand, shape, sizeof(vec3), VERTICES, NULL));
        scene_step(&s, 1.0 / 60, NULL);
        assert_between(lowest(&s) - height, -5e-4, 5e-3);
    }
    scene_destroy(&s);
}

TEST(a_finger_made_of_triangles_does_not_slip_between_two_joints) {
    enum { AROUND = 12 };
    vec3 positions[2 * AROUND];
    uint32_t indices[6 * AROUND];
    for (uint32_t i = 0; i < AROUND; i++) {
        vec3 out = q_rotate(q_about(z_axis, 2 * MN_PI * i / AROUND), v3(0.008f, 0, 0));
        positions[i] = v3_step(out, z_axis, -0.05f);
        positions[AROUND + i] = v3_step(out, z_axis, 0.05f);
        uint32_t next = (i + 1) % AROUND;
        memcpy(indices + 6 * i, (uint32_t[]){i, next, AROUND + next, i, AROUND + next, AROUND + i},
               sizeof(uint32_t[6]));
    }
    mane_mesh mesh = {sizeof mesh, 2 * AROUND, 2 * AROUND, positions, .indices = indices};
    for (int frames = 4; frames < 100; frames *= 4) {
        scene s = scene_create(bare_setup(), one_strand(origin, v3(0, -0.3f, 0), 8));
        mane_body_def def = mane_default_body_def();
        def.mesh = &mesh;
        def.mesh_detail = 0.05f;
        def.pose = pose_at(-0.02, -2.5 * 0.3 / 8, 0, q_identity());
        mane_body *finger;
        assert_ok(mane_body_create(s.world, &def, &finger, NULL));
        for (int frame = 0; frame < frames; frame++) {
            def.pose.position.x += 0.06 / frames;
            assert_ok(mane_body_set_pose(finger, &def.pose, NULL));
            scene_step(&s, 1.0 / 60, NULL);
        }
        scene_run(&s, 2, NULL);
        assert_above(s.points[3].x, 0.04);
        scene_destroy(&s);
    }
}

TEST(bad_skins_are_refused_by_name) {
    static sheet ground;
    static mane_influence influences[VERTICES];
    lay_sheet(&ground);
    mane_error error;
    scene s = scene_create(bare_setup(), sprigs(0.1f));
    assert_refused(mane_body_set_vertices(s.body, ground.positions, 12, VERTICES, &error),
                   "deforms");
    mane_body *body;
    mane_body_def def = mane_default_body_def();
    def.influences = influences;
    def.bone_count = 1;
    assert_refused(mane_body_create(s.world, &def, &body, &error), "mesh");
    def.mesh = &ground.mesh;
    assert_refused(mane_body_create(s.world, &def, &body, &error), "vertex 0 has no weight");
    for (int i = 0; i < VERTICES; i++)
        influences[i] = (mane_influence){{i == 7}, {1}};
    assert_refused(mane_body_create(s.world, &def, &body, &error), "vertex 7 uses bone 1");
    def.bone_count = 2;
    assert_ok(mane_body_create(s.world, &def, &body, &error));
    affine bones[] = {affine_identity(), affine_from(v3_splat(NAN), q_identity(), origin)};
    assert_refused(mane_body_set_bones(body, bones, 1, &error), "the body has 2");
    assert_refused(mane_body_set_bones(body, bones, 2, &error), "vertex 7 is NaN");
    assert_refused(mane_body_set_vertices(body, ground.positions, 12, 5, &error), "5 vertices");
    scene_run(&s, 1, NULL);
    assert_between(lowest(&s), 0, 0.01);
    scene_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hair_rests_on_an_open_split_mesh_and_is_not_thrown_through_it),
        cmocka_unit_test(hair_that_starts_inside_a_mesh_comes_out_gently),
        cmocka_unit_test(roots_stay_on_their_triangles_in_every_frame),
        cmocka_unit_test(a_head_that_a_bone_moves_is_like_one_that_its_pose_moves),
        cmocka_unit_test(long_hair_stays_out_of_the_shoulders_while_the_neck_bends),
        cmocka_unit_test(a_clip_that_snaps_back_is_noticed_or_can_be_told),
        cmocka_unit_test(a_skin_that_rises_lifts_other_hair),
        cmocka_unit_test(a_finger_made_of_triangles_does_not_slip_between_two_joints),
        cmocka_unit_test(bad_skins_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
