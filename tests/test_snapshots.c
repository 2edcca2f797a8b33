// Snapshots, and points in half floats.
#include "salon.h"

static figure bust;

static int grow_figure(void **state) {
    (void)state;
    bust = figure_create(MANE_STYLE_LONG, 600, 64);
    return 0;
}

static int destroy_figure(void **state) {
    (void)state;
    figure_destroy(&bust);
    return 0;
}

static mane_pose walking(double time) {
    return about_neck(pose_at(time, 0, 0, q_about(y_axis, 0.5 * mn_sin(7 * time))));
}

static vec3 in_world(const mane_snapshot *shot, const affine *map, vec3 point) {
    vec3 origin_of = v3((float)shot->origin.x, (float)shot->origin.y, (float)shot->origin.z);
    return v3_add(origin_of, affine_point(map, point));
}

static double gap(const mane_snapshot *shot, const affine *map, const vec3 *own, const vec3 *read) {
    double worst = 0;
    for (uint32_t i = 0; i < shot->point_count; i++)
        worst = worse(worst, v3_distance(in_world(shot, map, own[i]), read[i]));
    return worst;
}

static void read_in_world(const scene *s, vec3 *points) {
    assert_ok(mane_hair_read_points(s->hair, NULL, points, sizeof *points, s->point_count, NULL));
}

// The neck bends, so that the mesh's field has to be filled from inside the step's job.
static void move_body(const scene *s, double time) {
    mane_pose pose = walking(time);
    assert_ok(mane_body_set_pose(s->body, &pose, NULL));
    if (!bust.how.body.deforms)
        return;
    vec3 *shape = calloc(bust.mesh->vertex_count, sizeof *shape);
    for (uint32_t i = 0; i < bust.mesh->vertex_count; i++) {
        shape[i] = bust.mesh->positions[i];
        shape[i].x += (float)(0.2 * mn_sin(5 * time)) * f_max(shape[i].y - 1.4f, 0);
    }
    assert_ok(mane_body_set_vertices(s->body, shape, sizeof *shape, bust.mesh->vertex_count, NULL));
    free(shape);
}

TEST(a_snapshot_has_this_frames_points_and_the_lasts_and_stays_while_a_step_runs) {
    for (uint32_t threads = 1; threads <= 3; threads++) {
        bust.how.world.threads = threads;
        bust.how.body.deforms = threads == 3;
        bust.how.body.mesh_detail = 0.2f;
        scene s = figure_scene(&bust), plain = figure_scene(&bust);
        assert_null(mane_hair_snapshot(s.hair));
        assert_ok(mane_hair_keep_snapshots(s.hair, true, NULL));
        vec3 *now = calloc(s.point_count, sizeof *now),
             *before = calloc(s.point_count, sizeof *now);
        read_in_world(&plain, before);
        read_in_world(&plain, now);
        for (int frame = 1; frame <= 12; frame++) {
            move_body(&s, frame / 47.0);
            move_body(&plain, frame / 47.0);
            assert_ok(mane_world_start_step(s.world, 1 / 47.0, NULL));
            assert_ok(mane_world_step(plain.world, 1 / 47.0, NULL)); // while the other runs
            const mane_snapshot *shot = mane_hair_snapshot(s.hair);
            assert_int_equal(shot->point_count, s.point_count);
            assert_below(gap(shot, &shot->map, shot->points, now), 2e-6);
            assert_below(gap(shot, &shot->previous_map, shot->previous, before), 2e-6);
            for (uint32_t i = 0; i < shot->point_count; i++)
                assert_true(v3_largest(v3_max(v3_sub(shot->low, shot->points[i]),
                                              v3_sub(shot->points[i], shot->high))) <= 0);
            mane_world_finish_step(s.world);
            memcpy(before, now, s.point_count * sizeof *now);
            read_in_world(&plain, now);
        }
        assert_above(farthest_apart(now, before, s.point_count), 0.02);
        assert_int_equal(mane_world_hash(s.world), mane_world_hash(plain.world));
        assert_ok(mane_hair_keep_snapshots(s.hair, false, NULL));
        assert_null(mane_hair_snapshot(s.hair));
        free(now);
        free(before);
        scene_destroy(&s);
        scene_destroy(&plain);
    }
    bust.how.body.deforms = false;
}

static chair curly_head(uint32_t strands) {
    setup how = ball_setup();
    how.hair.guides = 64;
    mane_salon_def def = mane_default_salon_def();
    def.max_length = 0;
    return chair_create(how, &def, hedgehog(strands, 10, 0.2f, 2));
}

static void cut_short(const chair *c) {
    assert_ok(mane_salon_cut(c->salon, (mane_dvec3){0, 0.13, 0}, y_axis, NULL));
}

static double motion_of(const mane_snapshot *shot, uint32_t first, uint32_t end) {
    double worst = 0;
    for (uint32_t i = first; i < end; i++)
        worst = worse(worst, v3_distance(affine_point(&shot->map, shot->points[i]),
                                         affine_point(&shot->previous_map, shot->previous[i])));
    return worst;
}

TEST(a_teleport_is_no_motion_and_sleeping_hair_is_not_placed_again) {
    scene s = figure_scene(&bust);
    assert_ok(mane_hair_keep_snapshots(s.hair, true, NULL));
    for (int i = 0; i < 40 && !mane_body_asleep(s.body); i++)
        assert_ok(mane_world_step(s.world, 0.25, NULL));
    assert_ok(mane_world_step(s.world, 1 / 60.0, NULL));
    const vec3 *points = mane_hair_snapshot(s.hair)->points;
    assert_ok(mane_world_step(s.world, 1 / 60.0, NULL));
    const mane_snapshot *shot = mane_hair_snapshot(s.hair);
    assert_true(shot->points == points && shot->previous == points);

    mane_pose away = pose_at(5000, 0, 0, q_about(y_axis, 2));
    assert_ok(mane_body_teleport(s.body, &away, NULL));
    assert_ok(mane_world_step(s.world, 1 / 60.0, NULL));
    assert_near(shot->origin.x, 5000, 0);
    assert_below(motion_of(shot, 0, shot->point_count), 1e-3);
    away.position.x += 0.01;
    assert_ok(mane_body_set_pose(s.body, &away, NULL));
    assert_ok(mane_world_step(s.world, 1 / 60.0, NULL));
    assert_near(motion_of(shot, 0, 1), 0.01, 1e-6);
    scene_destroy(&s);
}

TEST(strands_that_were_cut_or_not_drawn_take_no_past_from_others) {
    chair c = curly_head(2000);
    assert_ok(mane_hair_keep_snapshots(c.s.hair, true, NULL));
    const mane_snapshot *shot = mane_hair_snapshot(c.s.hair);
    uint32_t whole = shot->point_count;
    cut_short(&c);
    assert_ok(mane_world_step(c.s.world, 1 / 60.0, NULL));
    assert_true(shot->point_count < whole);
    assert_below(motion_of(shot, 0, shot->point_count), 1e-9);

    uint32_t order[2000];
    assert_ok(mane_hair_read_order(c.s.hair, order, COUNT(order), NULL));
    const uint32_t *offsets = mane_hair_strands(c.s.hair)->offsets;
    uint32_t fewest = UINT32_MAX;
    for (int frame = 0; frame < 90; frame++) {
        assert_ok(mane_hair_set_detail(c.s.hair, frame < 45 ? 3 : 0, NULL));
        assert_ok(mane_world_step(c.s.world, 1 / 60.0, NULL));
        fewest = u_min(fewest, shot->detail.strand_count);
        for (uint32_t i = 0; i < shot->detail.strand_count; i++)
            assert_below(motion_of(shot, offsets[order[i]], offsets[order[i] + 1]), 0.05);
    }
    assert_below(fewest, 1600);
    assert_int_equal(shot->detail.strand_count, 2000);
    scene_destroy(&c.s);
}

static double from_half(uint16_t half) {
    int exponent = half >> 10 & 31, fraction = half & 1023;
    return (half >> 15 ? -1 : 1) *
           ldexp(fraction + (exponent ? 1024.0 : 0), (exponent ? exponent : 1) - 25);
}

static void check_halves(const scene *s, size_t stride) {
    uint32_t count = mane_hair_strands(s->hair)->offsets[mane_hair_strands(s->hair)->count];
    uint16_t *halves = calloc(count, stride);
    vec3 *points = calloc(count, sizeof *points);
    mane_dvec3 middle;
    assert_ok(mane_hair_read_half_points(s->hair, NULL, UINT32_MAX, &middle, halves, stride, count,
                                         NULL));
    mane_pose about = mane_default_pose();
    about.position = (mane_dvec3){5000 - middle.x, -middle.y, -middle.z};
    assert_ok(mane_hair_read_points(s->hair, &about, points, sizeof *points, count, NULL));
    for (size_t i = 0; i < count; i++) {
        const uint16_t *half = halves + i * stride / sizeof *halves;
        const float exact[] = {points[i].x, points[i].y, points[i].z, 1};
        for (int k = 0; k < 4; k++)
            assert_near(from_half(half[k]), exact[k], 0x1p-11 * fabsf(exact[k]) + 5e-7);
        assert_below(v3_length(points[i]), 0.6);
        assert_true(stride == 8 || half[4] == 0);
    }
    assert_int_equal(
        mane_hair_read_half_points(s->hair, NULL, 1, &middle, halves, stride, count - 1, NULL),
        MANE_ERROR_ARGUMENT);
    free(halves);
    free(points);
}

TEST(half_floats_are_the_nearest_to_the_points_about_the_hairs_middle) {
    scene s = figure_scene(&bust);
    chair c = curly_head(500);
    cut_short(&c);
    mane_pose away = pose_at(5000, 0, 0, q_identity());
    const scene *both[] = {&s, &c.s};
    for (size_t i = 0; i < 2; i++) {
        assert_ok(mane_body_teleport(both[i]->body, &away, NULL));
        assert_ok(mane_world_step(both[i]->world, 0.1, NULL));
        check_halves(both[i], 8);
        check_halves(both[i], 14);
    }
    scene_destroy(&s);
    scene_destroy(&c.s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_snapshot_has_this_frames_points_and_the_lasts_and_stays_while_a_step_runs),
        cmocka_unit_test(a_teleport_is_no_motion_and_sleeping_hair_is_not_placed_again),
        cmocka_unit_test(strands_that_were_cut_or_not_drawn_take_no_past_from_others),
        cmocka_unit_test(half_floats_are_the_nearest_to_the_points_about_the_hairs_middle),
    };
    return cmocka_run_group_tests(tests, grow_figure, destroy_figure);
}
