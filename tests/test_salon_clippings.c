// The pieces that scissors cut off.
#include "salon.h"

static chair curly_head(setup how, uint32_t clipping_points) {
    mane_salon_def def = mane_default_salon_def();
    def.max_length = 0;
    def.floor = -1;
    def.clipping_points = clipping_points;
    return chair_create(how, &def, hedgehog(600, 10, 0.2f, 2));
}

static void cut_above(chair *c, double y) {
    assert_ok(mane_salon_cut(c->salon, (mane_dvec3){0, y, 0}, y_axis, NULL));
}

static const mane_strands *clippings(chair *c) {
    return mane_salon_clippings(c->salon, far(origin));
}

static double total_length(const mane_strands *strands, const vec3 *points) {
    double length = 0;
    for (uint32_t i = 0; i < strands->count; i++)
        length += path_length(points, strands->offsets[i], strands->offsets[i + 1]);
    return length;
}

static uint64_t hash_of(const mane_strands *pieces) {
    return digest_bytes(0, pieces->points, pieces->offsets[pieces->count] * sizeof(vec3));
}

TEST(pieces_start_in_place_slide_off_and_lie_flat) {
    chair c = curly_head(ball_setup(), 20000);
    double whole = total_length(c.s.rest, c.s.points);
    vec3 top = scene_tip(&c.s, 599);
    cut_above(&c, 0.13);
    chair_read(&c);
    double cut = whole - total_length(c.s.rest, c.s.points);
    const mane_strands *pieces = clippings(&c);
    uint32_t count = pieces->offsets[pieces->count];
    assert_below(v3_distance(pieces->points[count - 1], top), 1e-6);
    assert_near(pieces->points[0].y, 0.13, 1e-6);
    for (int frame = 0; frame < 240; frame++) {
        assert_ok(mane_salon_step(c.salon, 1.0 / 60, NULL));
        pieces = clippings(&c);
        assert_near(total_length(pieces, pieces->points), cut, 1e-4 * cut);
        for (uint32_t p = 0; p < count; p++) {
            assert_above(v3_length(pieces->points[p]), 0.09);
            assert_above(pieces->points[p].y, -1.00001);
        }
    }
    for (uint32_t p = 0; p < count; p++)
        assert_below(pieces->points[p].y, -0.998);
    uint64_t fallen = hash_of(pieces);
    assert_ok(mane_salon_step(c.salon, 1, NULL));
    assert_int_equal(hash_of(clippings(&c)), fallen);
    assert_near(mane_salon_clippings(c.salon, (mane_dvec3){0, -1, 0})->points[0].y, 0, 0.002);
    mane_salon_sweep_floor(c.salon);
    assert_int_equal(clippings(&c)->count, 0);
    scene_destroy(&c.s);
}

TEST(another_body_may_stop_them) {
    chair c = curly_head(ball_setup(), 20000);
    scene_add_collider(&c.s, (mane_collider){MANE_PLANE, {0, -0.5f, 0}, {0, 1, 0}, 0});
    cut_above(&c, 0.2);
    assert_ok(mane_salon_step(c.salon, 5, NULL));
    const mane_strands *pieces = clippings(&c);
    for (uint32_t p = 0; p < pieces->offsets[pieces->count]; p++)
        assert_near(pieces->points[p].y, -0.5, 0.002);
    scene_destroy(&c.s);
}

TEST(they_keep_to_a_plane_far_out_in_the_world) {
    mane_salon_def def = mane_default_salon_def();
    def.plane = z_axis;
    def.floor = 99;
    def.gel = 1;
    chair c = chair_create(bare_setup(), &def, one_strand(origin, v3(0, 0.2f, 0), 8));
    mane_pose pose = {{1e6, 100, 0}, q_identity(), {2, 2, 2}};
    assert_ok(mane_body_teleport(c.s.body, &pose, NULL));
    cut_above(&c, 100.11);
    assert_ok(mane_salon_step(c.salon, 5, NULL));
    const mane_strands *piece = mane_salon_clippings(c.salon, (mane_dvec3){1e6, 99, 0});
    assert_near(total_length(piece, piece->points), 0.29, 1e-5);
    for (uint32_t p = 0; p < piece->offsets[1]; p++) {
        assert_near(piece->points[p].y, 0, 0.002);
        assert_near(piece->points[p].z, 0, 1e-5);
    }
    scene_destroy(&c.s);
}

static uint64_t fall(uint32_t threads, mane_simd simd, int frames) {
    setup how = ball_setup();
    how.world.threads = threads;
    how.world.simd = mane_simd_supported(simd) ? simd : MANE_SIMD_BEST;
    chair c = curly_head(how, 20000);
    cut_above(&c, 0.13);
    for (int frame = 0; frame < frames; frame++)
        assert_ok(mane_salon_step(c.salon, 1.2 / frames, NULL));
    uint64_t hash = hash_of(clippings(&c));
    scene_destroy(&c.s);
    return hash;
}

TEST(they_fall_the_same_way_everywhere) {
    uint64_t hash = fall(1, MANE_SIMD_SCALAR, 72);
    assert_int_equal(fall(3, MANE_SIMD_SSE2, 7), hash);
    assert_int_equal(fall(2, MANE_SIMD_AVX2, 173), hash);
}

TEST(the_worlds_step_moves_them_and_the_salons_does_not_move_them_again) {
    uint64_t hash = fall(1, MANE_SIMD_BEST, 72);
    for (int both = 0; both < 2; both++) {
        chair c = curly_head(ball_setup(), 20000);
        cut_above(&c, 0.13);
        for (int frame = 0; frame < 48; frame++) {
            assert_ok(mane_world_step(c.s.world, 1.0 / 40, NULL));
            if (both)
                assert_ok(mane_salon_step(c.salon, 1.0 / 40, NULL));
        }
        assert_int_equal(hash_of(clippings(&c)), hash);
        scene_destroy(&c.s);
    }
}

TEST(a_huge_cut_is_sampled_and_the_oldest_go) {
    chair c = curly_head(ball_setup(), 660);
    cut_above(&c, 0.29);
    assert_ok(mane_salon_step(c.salon, 5, NULL));
    assert_below(clippings(&c)->points[0].y, -0.99);
    cut_above(&c, -0.5);
    const mane_strands *pieces = clippings(&c);
    assert_between(pieces->count, 59, 61);
    for (uint32_t i = 0; i < pieces->count; i++)
        assert_near(pieces->points[pieces->offsets[i]].y, 0.1 * i / 60, 0.003);
    mane_error error;
    assert_refused(mane_salon_step(c.salon, NAN, &error), "seconds");
    scene_destroy(&c.s);

    c = curly_head(ball_setup(), 0);
    cut_above(&c, 0.13);
    assert_int_equal(clippings(&c)->count, 0);
    scene_destroy(&c.s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_start_in_place_slide_off_and_lie_flat),
        cmocka_unit_test(another_body_may_stop_them),
        cmocka_unit_test(they_keep_to_a_plane_far_out_in_the_world),
        cmocka_unit_test(they_fall_the_same_way_everywhere),
        cmocka_unit_test(the_worlds_step_moves_them_and_the_salons_does_not_move_them_again),
        cmocka_unit_test(a_huge_cut_is_sampled_and_the_oldest_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
