// Guides and followers, level of detail, and bones.
#include "figure.h"

TEST(a_dense_file_keeps_every_strands_own_shape_at_rest) {
    mane_groom *groom = shared_groom(SHARED_DATA "grooms/sintel_16points.tfx", 1, false);
    setup how = bare_setup();
    how.hair = mane_default_hair_def();
    how.hair.guides = 300;
    scene s = scene_of(how, mane_groom_strands(groom));
    scene_run(&s, 0.5, NULL);
    assert_below(scene_drift(&s), 2e-5);
    scene_destroy(&s);
    mane_groom_destroy(groom);
}

static double guide_stretch(const scene *s) {
    uint32_t count;
    const uint32_t *guides = mane_hair_guides(s->hair, &count);
    double worst = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = s->rest->offsets[guides[i]], end = s->rest->offsets[guides[i] + 1];
        worst = worse(worst, fabs(path_length(s->points, first, end) /
                                      path_length(s->rest->points, first, end) -
                                  1));
    }
    return worst;
}

TEST(shaken_long_hair_keeps_its_length_stays_out_and_comes_to_rest) {
    figure bust = figure_create(MANE_STYLE_LONG, 4000, 200);
    scene s = figure_scene(&bust);
    gauge depth;
    gauge_create(&depth, bust.mesh);
    double inside = 0, swing = 0;
    for (int frame = 0; frame < 72; frame++) {
        scene_step(&s, 1.0 / 60, head_shaking);
        swing = worse(swing, scene_drift(&s));
        inside = worse(inside, share_inside(&depth, s.points + frame % 23, s.point_count - 23, 23));
        assert_below(scene_stretch(&s), 0.05);
        assert_below(guide_stretch(&s), 1e-4);
    }
    print_message("at worst %.3f %% of the points are inside\n", 100 * inside);
    assert_below(inside, 1e-3);
    assert_above(swing, 0.3);
    mane_pose upright = mane_default_pose();
    assert_ok(mane_body_teleport(s.body, &upright, NULL));
    for (int i = 0; i < 120 && !mane_body_asleep(s.body); i++)
        assert_ok(mane_world_step(s.world, 0.25, NULL));
    assert_true(mane_body_asleep(s.body));
    gauge_destroy(&depth);
    scene_destroy(&s);
    figure_destroy(&bust);
}

// Two combs of strands from one line, that lean apart. Only the left one is blown.
TEST(followers_do_not_bridge_a_parting) {
    tuft hair = tuft_create(400, 8);
    for (uint32_t i = 0; i < 400; i++) {
        float side = i % 2 ? 1 : -1;
        tuft_lay(&hair, i, v3(side * 1e-4f, 0, 2e-4f * (float)i), v3(side * 0.1f, 0, 0), 0);
    }
    setup how = bare_setup();
    mane_blower dryer = {{-0.07, 0.3, 0.04}, {0, -1, 0}, 0.2f, 5, 1};
    how.world.gravity = origin;
    how.hair.guides = 4;
    how.air.blowers = &dryer;
    how.air.blower_count = 1;
    scene s = scene_create(how, hair);
    scene_run(&s, 1, NULL);
    for (uint32_t i = 0; i < 400; i += 2) {
        assert_below(scene_tip(&s, i).y, -0.01);
        assert_near(scene_tip(&s, i + 1).y, 0, 1e-5);
    }
    scene_destroy(&s);
}

// Strands of 0 to 11 segments, so that followers and their guides differ.
static tuft ragged(uint32_t count) {
    tuft hair = tuft_create(count, 11);
    rng random = rng_stream(3, 0);
    for (uint32_t i = 0; i < count; i++) {
        hair.offsets[i + 1] = hair.offsets[i] + 1 + i % 12;
        vec3 root = v3_scale(rng_in_ball(&random), 0.02f);
        hair.points[hair.offsets[i]] = root;
        if (i % 12)
            tuft_lay(&hair, i, root, v3(0, -0.2f, 0), 0);
    }
    return hair;
}

TEST(followers_of_any_size_move_as_they_would_if_simulated) {
    setup how = bare_setup();
    how.air.wind = v3(2, 0, 0);
    scene all = scene_create(how, ragged(300));
    how.hair.guides = 20;
    scene few = scene_create(how, ragged(300));
    uint32_t count;
    const uint32_t *guides = mane_hair_guides(few.hair, &count);
    assert_int_equal(count, 20);
    for (uint32_t i = 1; i < count; i++)
        assert_true(guides[i - 1] < guides[i]);
    scene_run(&all, 3, NULL);
    scene_run(&few, 3, NULL);
    assert_above(scene_drift(&all), 0.05);
    assert_below(farthest_apart(all.points, few.points, all.point_count), 0.25 * scene_drift(&all));

    struct {
        float before;
        vec3 point;
    } *vertices = calloc(few.point_count, sizeof *vertices);
    assert_ok(mane_hair_read_points(few.hair, NULL, &vertices->point, sizeof *vertices,
                                    few.point_count, NULL));
    for (uint32_t i = 0; i < few.point_count; i++)
        assert_true(v3_distance(vertices[i].point, few.points[i]) + fabsf(vertices[i].before) == 0);
    free(vertices);
    scene_destroy(&all);
    scene_destroy(&few);
}

static mane_pose turning(double time) {
    return about_neck(pose_at(0, 0, 0, q_about(y_axis, 0.4 * mn_sin(MN_PI * time))));
}

// How far the points move in a frame, but for the one in a thousand that slips round an ear.
static double step_of_nearly_all(scene *s) {
    vec3 *before = malloc(s->point_count * sizeof(vec3));
    memcpy(before, s->points, s->point_count * sizeof(vec3));
    scene_step(s, 1.0 / 60, turning);
    uint32_t counts[100] = {0}, millimetres = 99;
    for (uint32_t i = 0; i < s->point_count; i++)
        counts[(int)fmin(1e3 * v3_distance(before[i], s->points[i]), 99)]++;
    for (uint32_t beyond = 0; (beyond += counts[millimetres]) <= s->point_count / 1000;)
        millimetres--;
    free(before);
    return 1e-3 * millimetres;
}

TEST(a_change_of_detail_does_not_pop) {
    figure bust = figure_create(MANE_STYLE_LONG, 1500, 320);
    bust.how.hair.detail_levels = 3;
    bust.how.air.wind = v3(1, 0, -1);
    scene s = figure_scene(&bust), steady = figure_scene(&bust);
    const uint32_t levels[] = {0, 2, 0, 1, 2, 1, 0};
    double apart = 0;
    for (size_t i = 0; i < COUNT(levels); i++) {
        vec3 *before = malloc(s.point_count * sizeof(vec3));
        memcpy(before, s.points, s.point_count * sizeof(vec3));
        assert_ok(mane_hair_set_detail(s.hair, levels[i], NULL));
        scene_read(&s);
        assert_below(farthest_apart(before, s.points, s.point_count), 1e-4);
        free(before);
        double fastest = 0, usual = 0;
        for (int frame = 0; frame < 45; frame++) {
            fastest = worse(fastest, step_of_nearly_all(&s));
            usual = worse(usual, step_of_nearly_all(&steady));
            assert_below(scene_stretch(&s), 0.05);
        }
        apart = worse(apart, farthest_apart(s.points, steady.points, s.point_count));
        // The levels' difference is spread over thirty frames.
        assert_below(fastest, usual + 1.5 * apart / 30);
        static affine bones[320 * 16];
        assert_ok(mane_hair_read_bones(s.hair, NULL, bones, COUNT(bones), NULL));
    }
    assert_above(apart, 1e-3);
    assert_below(guide_stretch(&s), 1e-4);
    mane_error error;
    assert_refused(mane_hair_set_detail(s.hair, 3, &error), "detail level");
    scene_destroy(&s);
    scene_destroy(&steady);
    figure_destroy(&bust);
}

TEST(bones_lie_along_their_segments_and_twist_with_the_root) {
    setup how = bare_setup();
    how.hair.guides = 30;
    scene s = scene_create(how, ragged(100));
    affine bind[400], bones[400];
    assert_ok(mane_hair_read_bones(s.hair, NULL, bind, COUNT(bind), NULL));
    mane_pose pose = pose_at(1, 0, 0, q_about(y_axis, MN_PI / 2));
    assert_ok(mane_body_teleport(s.body, &pose, NULL));
    assert_ok(mane_hair_read_bones(s.hair, NULL, bones, COUNT(bones), NULL));
    assert_below(v3_distance(bones[0].x, q_rotate(pose.rotation, bind[0].x)), 1e-6);

    scene_run(&s, 0.3, swaying);
    mane_pose own_space = mane_default_pose();
    assert_ok(mane_hair_read_bones(s.hair, &own_space, bones, COUNT(bones), NULL));
    assert_above(scene_drift(&s), 0.01);
    uint32_t count;
    const uint32_t *guides = mane_hair_guides(s.hair, &count);
    const affine *bone = bones;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t p = s.rest->offsets[guides[i]]; p + 1 < s.rest->offsets[guides[i] + 1];
             p++, bone++) {
            assert_below(v3_distance(bone->origin, s.points[p]), 1e-6);
            assert_below(v3_distance(bone->z, v3_unit(v3_sub(s.points[p + 1], s.points[p]))), 1e-4);
            assert_near(affine_determinant(bone), 1, 1e-5);
        }
    assert_true(bone > bones + count);
    scene_destroy(&s);
}

TEST(the_gpus_data_gives_the_same_strands) {
    static const uint32_t indices[] = {0, 1, 2};
    static const vec3 rest[] = {{-1, 0.1f, -1}, {0, 0.1f, 1}, {1, 0.1f, -1}};
    static const vec3 moved[] = {{-1, 0.2f, -1}, {0, 0.1f, 1}, {1.2f, 0.1f, -1}};
    mane_mesh ceiling = {sizeof ceiling, 3, 1, rest, .indices = indices};
    for (uint32_t guides = 20; guides <= 200; guides *= 10) {
        setup how = bare_setup();
        how.body.mesh = &ceiling;
        how.body.deforms = true;
        how.body.mesh_detail = 0.05f;
        how.hair.guides = guides;
        tuft hair = ragged(100);
        for (uint32_t i = 0; i < hair.offsets[100]; i++)
            hair.points[i].y -= 1;
        scene s = scene_create(how, hair);
        assert_ok(mane_body_set_vertices(s.body, moved, sizeof(vec3), 3, NULL));
        scene_run(&s, 0.05, swaying);
        vec3 points[1000];
        place_as_a_gpu_would(&s, points);
        assert_ok(mane_hair_read_points(s.hair, NULL, s.points, 12, s.point_count, NULL));
        // The CPU also holds the followers' lengths.
        assert_below(farthest_apart(points, s.points, s.point_count), guides < 100 ? 3e-3 : 1e-5);
        scene_destroy(&s);
    }
}

TEST(a_ponytail_stays_tied) {
    figure bust = figure_create(MANE_STYLE_PONYTAIL, 600, 60);
    scene s = figure_scene(&bust);
    scene_run(&s, 0.5, head_shaking);
    assert_above(scene_drift(&s), 0.1);
    for (uint32_t i = 0; i < s.rest->count; i++) {
        uint32_t tie = s.rest->offsets[i] + bust.how.hair.pinned;
        assert_below(v3_distance(s.points[tie], s.rest->points[tie]), 2e-3);
    }
    scene_destroy(&s);
    figure_destroy(&bust);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dense_file_keeps_every_strands_own_shape_at_rest),
        cmocka_unit_test(shaken_long_hair_keeps_its_length_stays_out_and_comes_to_rest),
        cmocka_unit_test(followers_do_not_bridge_a_parting),
        cmocka_unit_test(followers_of_any_size_move_as_they_would_if_simulated),
        cmocka_unit_test(a_change_of_detail_does_not_pop),
        cmocka_unit_test(bones_lie_along_their_segments_and_twist_with_the_root),
        cmocka_unit_test(the_gpus_data_gives_the_same_strands),
        cmocka_unit_test(a_ponytail_stays_tied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
