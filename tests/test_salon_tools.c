// Combs, gel, scissors, growth and irons.
#include "salon.h"

#include "groom/strands.h"

#include <mane/paint.h>

static const double degree = MN_PI / 180;

static mane_salon_def gelled(void) {
    mane_salon_def def = mane_default_salon_def();
    def.gel = 1;
    return def;
}

static setup held(void) {
    setup how = bare_setup();
    how.hair.hold = 1;
    return how;
}

// Every point but a cut tip is where it was, and that lies on the old strand.
static double jump_from(const chair *c, const mane_groom *before) {
    const mane_strands *was = mane_groom_strands(before), *is = c->s.rest;
    double worst = 0;
    for (uint32_t s = 0; s < is->count; s++) {
        uint32_t count = is->offsets[s + 1] - is->offsets[s];
        const vec3 *old = was->points + was->offsets[s], *now = c->s.points + is->offsets[s];
        worst = worse(worst, farthest_apart(old, now, count - 1));
        if (count > 1)
            worst =
                worse(worst, v3_length(v3_across(v3_sub(now[count - 1], old[count - 2]),
                                                 v3_unit(v3_sub(old[count - 1], old[count - 2])))));
    }
    return worst;
}

static bool was_cut(const chair *c, const mane_groom *before, uint32_t s) {
    const mane_strands *was = mane_groom_strands(before);
    return v3_distance(was->points[was->offsets[s + 1] - 1], scene_tip(&c->s, s)) > 1e-4;
}

static chair long_hair(figure *made, uint32_t strands, uint32_t guides, float wind) {
    *made = figure_create(MANE_STYLE_LONG, strands, guides);
    made->how.air.wind = v3(wind, 0, wind);
    made->how.air.gust = 0.5f;
    return chair_of(made->how, NULL, mane_groom_strands(made->groom));
}

TEST(a_cut_lands_on_the_blade_for_every_strand_still_blown_or_wet) {
    for (int kind = 0; kind < 3; kind++) {
        figure made;
        chair c = long_hair(&made, 8000, 300, kind == 1 ? 2.5f : 0);
        if (kind == 2)
            assert_ok(mane_hair_soak(c.s.hair, NULL, NULL));
        chair_run(&c, 1.5, NULL);
        assert_ok(mane_world_step(c.s.world, 0.005, NULL));
        chair_read(&c);
        mane_groom *before = snapshot(&c);
        vec3 point = {0, 1.43f, 0}, normal = v3_unit(v3(0.2f, -1, 0.1f));
        assert_ok(mane_salon_cut(c.salon, far(point), normal, NULL));
        chair_read(&c);
        double off = 0, beyond = 0;
        uint32_t cut = 0;
        for (uint32_t s = 0; s < c.s.rest->count; s++)
            if (was_cut(&c, before, s)) {
                off = worse(off, fabsf(v3_dot(v3_sub(scene_tip(&c.s, s), point), normal)));
                cut++;
            }
        for (uint32_t i = 0; i < c.s.point_count; i++)
            beyond = worse(beyond, v3_dot(v3_sub(c.s.points[i], point), normal));
        print_message("%u cut, at worst %.4f mm from the blade; moved %.4f mm\n", cut, 1e3 * off,
                      1e3 * jump_from(&c, before));
        assert_above(cut, 2000);
        assert_below(worse(off, beyond), 1e-4);
        assert_below(jump_from(&c, before), 1e-4);
        if (kind == 0) {
            chair_run(&c, 2, NULL);
            print_message("and %.4f mm in the next 2 s\n", 1e3 * jump_from(&c, before));
            assert_below(jump_from(&c, before), 1e-3);
        }
        for (uint32_t s = 0; s < c.s.rest->count; s++)
            assert_below(strand_length(&c, s),
                         1.05 * path_length(c.s.rest->points, c.s.rest->offsets[s],
                                            c.s.rest->offsets[s + 1]));
        mane_water_balance water = mane_world_water_balance(c.s.world);
        assert_near(water.held + water.airborne + water.drained + water.evaporated, water.emitted,
                    1e-6);
        mane_groom_destroy(before);
        scene_destroy(&c.s);
        figure_destroy(&made);
    }
}

static mane_pose far_and_turned(double time) {
    (void)time;
    mane_pose pose = pose_at(3, 0, -2, q_about(y_axis, 0.7));
    pose.scale = v3(1.5f, 1.5f, -1.5f);
    return pose;
}

TEST(a_swipe_cuts_what_it_crosses_on_the_screen_and_no_more) {
    for (int perspective = 0; perspective < 2; perspective++) {
        figure made;
        chair c = long_hair(&made, 4000, 200, 0);
        chair_run(&c, 0.2, far_and_turned);
        mane_groom *before = snapshot(&c);
        // The swipe runs between two places of the plane z = -2, seen from straight in front.
        vec3 eye = {3, 2.3f, -1}, a = {2.9f, 2.0f, -2}, b = {3.05f, 2.1f, -2};
        mane_ray from = {far(eye), v3_sub(a, eye)}, to = {far(eye), v3_sub(b, eye)};
        if (!perspective)
            from = (mane_ray){far(v3_add(a, z_axis)), {0, 0, -1}},
            to = (mane_ray){far(v3_add(b, z_axis)), {0, 0, -2}};
        assert_ok(mane_salon_snip(c.salon, &from, &to, NULL));
        chair_read(&c);
        vec3 normal = v3_unit(v3_cross(from.direction, v3_sub(b, a)));
        uint32_t cut = 0;
        for (uint32_t s = 0; s < c.s.rest->count; s++) {
            float last_side = 0;
            for (uint32_t i = c.s.rest->offsets[s]; i < c.s.rest->offsets[s + 1]; i++) {
                vec3 p = c.s.points[i], seen = perspective ? v3_lerp(eye, p, 1 / (eye.z - p.z)) : p;
                float along = (seen.x - a.x) / (b.x - a.x), side = v3_dot(v3_sub(p, a), normal);
                if (i + 1 == c.s.rest->offsets[s + 1] && was_cut(&c, before, s)) {
                    assert_near(side, 0, 1e-4);
                    assert_between(along, -1e-3, 1.001);
                    cut++;
                } else if (along > 0.3f && along < 0.7f) {
                    assert_false(side * last_side < 0 && fabsf(side) > 1e-4f);
                }
                last_side = side;
            }
        }
        assert_between(cut, 200, 3500);
        mane_groom_destroy(before);
        scene_destroy(&c.s);
        figure_destroy(&made);
    }
}

TEST(no_strand_slips_between_two_pieces_of_a_swipe) {
    for (int k = 0; k < 50; k++) {
        vec3 eye = {0.013f * (float)k, 0.1f, 1}, meet = {0, -0.1f - 0.003f * (float)k, 0};
        chair c = chair_create(held(), NULL, one_strand(origin, v3(0, -0.3f, 0), 7));
        mane_ray rays[3];
        for (int i = 0; i < 3; i++)
            rays[i] =
                (mane_ray){far(eye), v3_sub(v3_step(meet, x_axis, 0.07f * (float)(i - 1)), eye)};
        for (int i = 0; i < 2; i++)
            assert_ok(mane_salon_snip(c.salon, &rays[i], &rays[i + 1], NULL));
        chair_read(&c);
        assert_near(scene_tip(&c.s, 0).y, meet.y, 1e-4);
        scene_destroy(&c.s);
    }
}

// Γ goes as the cube of the length: from 80 to 10, where the tip drops by 0.7002.
TEST(a_cut_strand_hangs_as_one_of_that_length_does) {
    setup how = bare_setup();
    set_gamma(&how, 10, 0.15);
    chair c = chair_create(how, NULL, one_strand(origin, v3(0.3f, 0, 0), 31));
    assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0.15, 0, 0}, x_axis, NULL));
    chair_run(&c, 10, NULL);
    assert_int_equal(c.s.point_count, 17);
    assert_near(-scene_tip(&c.s, 0).y / 0.15, 0.7002, 0.005);
    scene_destroy(&c.s);
}

TEST(tips_in_range_grow_smoothly_gain_joints_and_stop_at_the_most) {
    mane_salon_def def = mane_default_salon_def();
    def.max_length = 0.2f;
    def.spacing = 0.02f;
    tuft two = tuft_create(2, 4);
    tuft_lay(&two, 0, origin, v3(0, -0.1f, 0), 0);
    tuft_lay(&two, 1, x_axis, v3(0, -0.1f, 0), 0);
    chair c = chair_create(held(), &def, two);
    mane_brush brush = ball_at(origin, 0.5f);
    for (int frame = 1; frame < 50; frame++) {
        vec3 tip = scene_tip(&c.s, 0);
        assert_ok(mane_salon_grow(c.salon, &brush, 0.003f, NULL));
        chair_run(&c, 1.0 / 60, NULL);
        double grown = fmin(0.003 * frame, 0.1);
        assert_near(strand_length(&c, 0), 0.1 + grown, 1e-5);
        assert_near(c.s.rest->offsets[1] - 5, grown / 0.02 + 0.5, 0.501);
        assert_below(v3_distance(scene_tip(&c.s, 0), tip), 0.0031);
        assert_near(strand_length(&c, 1), 0.1, 1e-6);
    }
    scene_destroy(&c.s);
}

TEST(a_shaved_head_and_one_of_bare_roots_grow_hair_out_of_the_skin) {
    figure made = figure_create(MANE_STYLE_BOB, 3000, 200);
    gauge skin;
    gauge_create(&skin, made.mesh);
    for (int bare = 0; bare < 2; bare++) {
        chair c = chair_of(made.how, NULL, mane_groom_strands(made.groom));
        assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0, 9, 0}, v3(0, -1, 0), NULL));
        chair_run(&c, 0.2, NULL);
        assert_int_equal(c.s.point_count, 3000);
        if (bare) {
            chair shaved = c;
            c = chair_of(made.how, NULL, shaved.s.rest);
            scene_destroy(&shaved.s);
        }
        for (int frame = 0; frame < 60; frame++) {
            assert_ok(mane_salon_grow(c.salon, NULL, 0.006f, NULL));
            chair_run(&c, 1.0 / 60, NULL);
        }
        chair_run(&c, 1, NULL);
        for (uint32_t s = 0; s < 3000; s++)
            assert_near(strand_length(&c, s), 0.36, 0.36 * 0.05);
        assert_below(share_inside(&skin, c.s.points, c.s.point_count, 7), 0.002);
        scene_destroy(&c.s);
    }
    gauge_destroy(&skin);
    figure_destroy(&made);
}

static void comb(chair *c, vec3 from, vec3 to, float radius, int pieces) {
    for (int i = 0; i < pieces; i++) {
        mane_brush brush = ball_at(v3_lerp(from, to, (float)i / (float)pieces), radius);
        assert_ok(mane_salon_comb(c->salon, &brush,
                                  far(v3_lerp(from, to, (float)(i + 1) / (float)pieces)), NULL));
    }
    chair_read(c);
}

TEST(combed_gel_stays_for_a_minute_of_wind_keeps_its_limits_and_washes_out) {
    setup how = ball_setup();
    how.hair.hold = 1;
    how.air.wind = v3(8, 0, 0);
    mane_salon_def def = gelled();
    chair c = chair_create(how, &def, hedgehog(203, 8, 0.2f, 0));
    comb(&c, v3(-0.3f, 0.22f, 0), v3(0.25f, 0.15f, 0.05f), 0.08f, 1);
    assert_above(scene_drift(&c.s), 0.1);
    assert_below(scene_stretch(&c.s), 1e-5);
    assert_below(worst_overbend(&c, 30 * degree), 1e-4);
    assert_below(depth_in_ball(&c.s, 0.1), 1e-3);
    for (uint32_t s = 0; s < 203; s++)
        assert_below(farthest_apart(c.s.points + 9 * s, c.s.rest->points + 9 * s, 2), 1e-6);
    mane_groom *combed = snapshot(&c);
    chair_run(&c, 2, shaking);
    chair_run(&c, 58, NULL);
    print_message("combed gel moves %.5f mm in a minute\n", 1e3 * jump_from(&c, combed));
    assert_below(farthest_apart(c.s.points, mane_groom_strands(combed)->points, c.s.point_count),
                 1e-6);

    assert_ok(mane_world_set_air(c.s.world, NULL, NULL));
    assert_ok(mane_salon_gel(c.salon, NULL, -1, NULL));
    chair_run(&c, 10, NULL);
    assert_below(scene_drift(&c.s), 0.005);
    mane_groom_destroy(combed);
    scene_destroy(&c.s);
}

TEST(a_stroke_in_one_piece_or_twenty_ends_alike) {
    double worst = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        rng random = rng_stream(seed, 1);
        mane_salon_def def = gelled();
        def.pivot = seed % 2;
        def.plane = seed % 4 == 3 ? z_axis : origin;
        vec3 from = v3_step(v3(0, 0.2f, 0), rng_in_ball(&random), 0.2f),
             to = v3_step(v3(0, 0.2f, 0), rng_in_ball(&random), 0.25f);
        float radius = rng_between(&random, 0.02f, 0.08f);
        chair whole = chair_create(ball_setup(), &def, hedgehog(300, 10, 0.25f, 0));
        chair pieces = chair_create(ball_setup(), &def, hedgehog(300, 10, 0.25f, 0));
        comb(&whole, from, to, radius, 1);
        comb(&pieces, from, to, radius, 20);
        worst = worse(worst,
                      farthest_apart(whole.s.points, pieces.s.points, whole.s.point_count) / 0.25);
        scene_destroy(&whole.s);
        scene_destroy(&pieces.s);
    }
    print_message("at worst %.3f %% of a strand's length apart\n", 100 * worst);
    assert_below(worst, 0.05);
}

static tuft fence(uint32_t count) {
    tuft made = tuft_create(count, 10);
    for (uint32_t i = 0; i < count; i++)
        tuft_lay(&made, i, v3(0.02f * (float)i, 0, 0), v3(0, -0.3f, 0), 0);
    return made;
}

TEST(a_swipe_of_one_frame_combs_all_that_it_crosses_and_loose_hair_falls_back) {
    chair c = chair_create(held(), NULL, fence(30));
    comb(&c, v3(-1, -0.2f, 0.005f), v3(2, -0.2f, 0.005f), 0.025f, 1);
    for (uint32_t s = 0; s < 30; s++)
        assert_above(scene_tip(&c.s, s).x - 0.02 * s, 0.05);
    chair_run(&c, 12, NULL);
    assert_below(scene_drift(&c.s), 0.003);
    scene_destroy(&c.s);
}

TEST(the_precision_comb_moves_one_strand_until_its_stroke_ends) {
    mane_salon_def def = gelled();
    def.pivot = true;
    chair c = chair_create(held(), &def, fence(10));
    vec3 from = {0.063f, -0.24f, 0}, to = {0.16f, -0.2f, 0};
    for (int i = 0; i < 10; i++) {
        mane_brush brush = ball_at(v3_lerp(from, to, 0.1f * (float)i), 0.05f);
        assert_ok(mane_salon_comb_one(c.salon, &brush,
                                      far(v3_lerp(from, to, 0.1f * (float)(i + 1))), NULL));
    }
    chair_read(&c);
    assert_below(v3_distance(c.s.points[3 * 11 + 8], v3(0.157f, -0.2f, 0)), 0.003);
    for (uint32_t s = 0; s < 10; s++)
        assert_true(s == 3 ||
                    farthest_apart(c.s.points + 11 * s, c.s.rest->points + 11 * s, 11) < 1e-6);
    scene_destroy(&c.s);
}

TEST(gel_is_a_degree_and_goes_only_where_it_is_sprayed) {
    setup how = held();
    how.air.wind = v3(0, 0, 3);
    chair c = chair_create(how, NULL, fence(3));
    const float amounts[] = {0, 0.8f, 1};
    for (int s = 0; s < 3; s++) {
        mane_brush brush = ball_at(v3(0.02f * (float)s, -0.15f, 0), 0.005f);
        assert_ok(mane_salon_gel(c.salon, &brush, amounts[s], NULL));
    }
    float gel[3];
    assert_ok(mane_salon_read_gel(c.salon, gel, 3, NULL));
    assert_memory_equal(gel, amounts, sizeof gel);
    chair_run(&c, 5, NULL);
    assert_between(scene_tip(&c.s, 1).z, 0.05 * scene_tip(&c.s, 0).z, 0.6 * scene_tip(&c.s, 0).z);
    assert_near(scene_tip(&c.s, 2).z, 0, 1e-6);
    scene_destroy(&c.s);
}

TEST(strands_keep_to_their_planes) {
    setup how = bare_setup();
    how.air.wind = v3(2, 0, 5);
    mane_salon_def def = mane_default_salon_def();
    def.plane = v3(0, 0, 2);
    chair c = chair_create(how, &def, hedgehog(20, 8, 0.2f, 0));
    comb(&c, v3(-0.2f, 0.2f, -0.1f), v3(0.2f, 0.1f, 0.2f), 0.1f, 3);
    assert_ok(mane_salon_curl(c.salon, NULL, 0.05f, 0.5f, NULL));
    assert_ok(mane_salon_grow(c.salon, NULL, 0.1f, NULL));
    chair_run(&c, 1, swaying);
    assert_above(scene_drift(&c.s), 0.1);
    for (uint32_t s = 0; s < 20; s++)
        for (uint32_t i = c.s.rest->offsets[s]; i < c.s.rest->offsets[s + 1]; i++)
            assert_near(c.s.points[i].z, c.s.points[c.s.rest->offsets[s]].z, 1e-5);
    scene_destroy(&c.s);
}

TEST(a_pose_that_is_kept_holds_without_gel_for_followers_too) {
    setup how = held();
    how.hair.guides = 40;
    mane_salon_def def = gelled();
    chair c = chair_create(how, &def, hedgehog(400, 8, 0.2f, 0));
    comb(&c, v3(-0.3f, 0.25f, 0), v3(0.1f, 0.25f, 0), 0.1f, 4);
    mane_groom *combed = snapshot(&c);
    assert_above(scene_drift(&c.s), 0.05);
    assert_ok(mane_salon_keep_pose(c.salon, NULL));
    assert_ok(mane_salon_gel(c.salon, NULL, -1, NULL));
    chair_run(&c, 3, NULL);
    assert_below(scene_drift(&c.s), 1e-4);
    assert_below(farthest_apart(c.s.points, mane_groom_strands(combed)->points, c.s.point_count),
                 0.2 * 0.025);
    mane_groom_destroy(combed);
    scene_destroy(&c.s);
}

TEST(irons_bend_to_their_radius_and_the_curls_hang_where_the_hair_did) {
    setup how = held();
    how.hair.guides = 2;
    tuft hair = tuft_create(6, 40);
    for (uint32_t s = 0; s < 6; s++)
        tuft_lay(&hair, s, v3(0.002f * (float)s, 0, 0), v3(0, -0.4f, 0), 0);
    chair c = chair_create(how, NULL, hair);
    mane_brush lower = ball_at(v3(0, -0.4f, 0), 0.295f);
    assert_ok(mane_salon_curl(c.salon, &lower, 0.015f, 1, NULL));
    chair_run(&c, 2, NULL);
    for (uint32_t s = 0; s < 6; s++) {
        for (uint32_t i = 1; i < 40; i++)
            assert_near(bend_at(c.s.points, 41 * s + i), i > 10 ? 2 * asin(0.01 / 0.03) : 0, 2e-3);
        assert_near(strand_length(&c, s), 0.4, 1e-5);
        assert_below(v3_length(v3_across(scene_tip(&c.s, s), y_axis)), 0.05);
    }
    for (int pass = 0; pass < 3; pass++)
        assert_ok(mane_salon_straighten(c.salon, NULL, 0.2f, 1, NULL));
    chair_run(&c, 2, NULL);
    for (uint32_t i = 1; i < 40; i++)
        assert_below(bend_at(c.s.points, i), 0.01 / 0.2 + 2e-3);
    assert_below(scene_tip(&c.s, 0).y, -0.39);
    scene_destroy(&c.s);
}

typedef struct side {
    double length, gel, wetness, paint, height;
} side;

// Means over the guides that are rooted toward `way`. The height is of a tip over its root.
static side side_of(chair *c, vec3 way) {
    chair_read(c);
    uint32_t count, found = 0;
    const uint32_t *guides = mane_hair_guides(c->s.hair, &count);
    float *gel = calloc(count, sizeof *gel), *wetness = calloc(c->s.point_count, sizeof *wetness);
    assert_ok(mane_salon_read_gel(c->salon, gel, count, NULL));
    assert_ok(mane_hair_read_wetness(c->s.hair, wetness, sizeof *wetness, c->s.point_count, NULL));
    vec3 middle = box_center(mn_root_bounds(c->s.rest));
    side sum = {0};
    for (uint32_t g = 0; g < count; g++) {
        uint32_t strand = guides[g], root = c->s.rest->offsets[strand];
        if (v3_dot(v3_unit(v3_sub(c->s.points[root], middle)), way) < 0.6f)
            continue;
        sum.length += strand_length(c, strand);
        sum.gel += gel[g];
        sum.wetness += wetness[root + 1];
        sum.paint += c->s.rest->paint[root + 1].a / 255.0;
        sum.height += scene_tip(&c->s, strand).y - c->s.points[root].y;
        found++;
    }
    free(gel);
    free(wetness);
    return (side){sum.length / found, sum.gel / found, sum.wetness / found, sum.paint / found,
                  sum.height / found};
}

TEST(hair_on_a_larger_head_that_faces_another_way_imitates_a_cut_paint_gel_and_water) {
    const vec3 right = {1, 0, 0}, left = {-1, 0, 0};
    figure first = figure_create(MANE_STYLE_LONG, 1500, 200);
    figure second = figure_create(MANE_STYLE_LONG, 2000, 300);
    quat turn = q_about(y_axis, MN_PI / 2);
    mane_affine larger = affine_from(v3_splat(1.25f), turn, v3(0, 1, 0));
    assert_ok(mane_groom_transform(second.groom, &larger, NULL));
    second.how.body.mesh = first.how.body.mesh = NULL;
    first.how.hair.drape = second.how.hair.drape = false;
    mane_salon_def def = mane_default_salon_def();
    def.max_length = 0;
    chair model = chair_of(first.how, &def, mane_groom_strands(first.groom));
    chair c = chair_of(second.how, &def, mane_groom_strands(second.groom));
    const side fresh = side_of(&c, q_rotate(turn, left));

    // One side is blown up and set. The other is cut, painted and wet.
    vec3 middle = box_center(mn_root_bounds(model.s.rest));
    mane_air air = mane_default_air();
    air.wind = v3(12, 0, 0);
    assert_ok(mane_world_set_air(model.s.world, &air, NULL));
    mane_brush on_right = ball_at(v3_step(middle, right, 10.02f), 10);
    mane_brush on_left = ball_at(v3_step(middle, left, 10.02f), 10);
    mane_spray spray = mane_default_spray();
    spray.softness = 0;
    assert_ok(mane_salon_spray(model.salon, &on_left, &spray, NULL));
    mane_soak soak = mane_default_soak();
    soak.center = on_left.center;
    soak.radius = on_left.radius;
    soak.wetness = 0.4f;
    assert_ok(
        mane_salon_cut(model.salon, far(v3_step(middle, y_axis, -0.15f)), v3(-1, -1, 0), NULL));
    chair_run(&model, 1, NULL);
    assert_ok(mane_salon_gel(model.salon, &on_right, 1, NULL));
    assert_ok(mane_hair_soak(model.s.hair, &soak, NULL));

    assert_ok(mane_salon_imitate(c.salon, model.salon, turn, NULL));
    for (int i = 0; i < 2; i++) {
        side was = side_of(&model, i ? left : right),
             is = side_of(&c, q_rotate(turn, i ? left : right));
        assert_above(i ? was.paint : was.gel, 0.9);
        assert_near(is.length, 1.25 * was.length, 0.02);
        assert_near(is.gel, was.gel, 0.15);
        assert_near(is.wetness, was.wetness, 0.08);
        assert_near(is.paint, was.paint, 0.05);
    }
    assert_above(side_of(&c, q_rotate(turn, left)).wetness, 0.1);
    assert_below(side_of(&c, q_rotate(turn, left)).length, 0.8 * fresh.length);
    chair_run(&c, 1, NULL);
    assert_above(side_of(&model, right).height, fresh.height + 0.1);
    assert_near(side_of(&c, q_rotate(turn, right)).height, 1.25 * side_of(&model, right).height,
                0.03);

    assert_true(mane_salon_undo(c.salon));
    assert_near(side_of(&c, q_rotate(turn, left)).length, fresh.length, 1e-3);
    assert_near(side_of(&c, q_rotate(turn, right)).gel, 0, 0);
    mane_error error;
    assert_refused(mane_salon_imitate(c.salon, c.salon, turn, &error), "own model");
    assert_refused(mane_salon_imitate(c.salon, model.salon, (quat){0}, &error), "turn");
    scene_destroy(&c.s);
    scene_destroy(&model.s);
    figure_destroy(&first);
    figure_destroy(&second);
}

TEST(bad_calls_are_refused_by_name) {
    chair c = chair_create(held(), NULL, fence(2));
    mane_error error;
    mane_brush brush = ball_at(origin, 0);
    assert_refused(mane_salon_comb(c.salon, &brush, far(origin), &error), "radius");
    assert_refused(mane_salon_comb(c.salon, NULL, far(origin), &error), "brush is NULL");
    assert_refused(mane_salon_cut(c.salon, far(origin), origin, &error), "normal");
    assert_refused(mane_salon_grow(c.salon, NULL, -1, &error), "length");
    assert_refused(mane_salon_gel(c.salon, NULL, NAN, &error), "gel");
    assert_refused(mane_salon_curl(c.salon, NULL, 0, 1, &error), "radius");
    assert_refused(mane_hair_read_leads(c.s.hair, &(mane_lead){0}, 1, &error), "room for 1");
    assert_false(mane_salon_undo(c.salon));
    mane_hair_def hair = mane_default_hair_def();
    mane_salon_def def = mane_default_salon_def();
    mane_salon *other;
    hair.strands = c.s.rest;
    def.spacing = 1e-4f;
    assert_int_equal(mane_salon_create(c.s.body, &hair, &def, &other, &error), MANE_ERROR_LIMIT);
    assert_contains(error.message, "max_length");
    scene_destroy(&c.s);
}

TEST(a_salon_that_runs_out_of_memory_leaves_nothing_behind) {
    for (size_t fail = 1;; fail++) {
        ledger book = {0};
        setup how = ball_setup();
        how.world.allocator = ledger_allocator(&book);
        chair c = empty_chair(how);
        tuft hair = fence(12);
        mane_salon_def def = mane_default_salon_def();
        def.clipping_points = 500;
        how.hair.strands = &hair.strands;
        how.hair.guides = 4;
        book.fail_at = book.calls + fail;
        mane_status status = mane_salon_create(c.s.body, &how.hair, &def, &c.salon, NULL);
        assert_int_equal(status, book.calls < book.fail_at ? MANE_OK : MANE_ERROR_MEMORY);
        if (status == MANE_OK) {
            assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0, -0.1, 0}, v3(0, -1, 0), NULL));
            assert_int_equal(mane_salon_undo(c.salon), book.calls < book.fail_at);
        }
        bool done = book.calls < book.fail_at;
        tuft_destroy(&hair);
        scene_destroy(&c.s);
        assert_int_equal(book.bytes, 0);
        if (done)
            break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_lands_on_the_blade_for_every_strand_still_blown_or_wet),
        cmocka_unit_test(a_swipe_cuts_what_it_crosses_on_the_screen_and_no_more),
        cmocka_unit_test(no_strand_slips_between_two_pieces_of_a_swipe),
        cmocka_unit_test(a_cut_strand_hangs_as_one_of_that_length_does),
        cmocka_unit_test(tips_in_range_grow_smoothly_gain_joints_and_stop_at_the_most),
        cmocka_unit_test(a_shaved_head_and_one_of_bare_roots_grow_hair_out_of_the_skin),
        cmocka_unit_test(combed_gel_stays_for_a_minute_of_wind_keeps_its_limits_and_washes_out),
        cmocka_unit_test(a_stroke_in_one_piece_or_twenty_ends_alike),
        cmocka_unit_test(a_swipe_of_one_frame_combs_all_that_it_crosses_and_loose_hair_falls_back),
        cmocka_unit_test(the_precision_comb_moves_one_strand_until_its_stroke_ends),
        cmocka_unit_test(gel_is_a_degree_and_goes_only_where_it_is_sprayed),
        cmocka_unit_test(strands_keep_to_their_planes),
        cmocka_unit_test(a_pose_that_is_kept_holds_without_gel_for_followers_too),
        cmocka_unit_test(irons_bend_to_their_radius_and_the_curls_hang_where_the_hair_did),
        cmocka_unit_test(
            hair_on_a_larger_head_that_faces_another_way_imitates_a_cut_paint_gel_and_water),
        cmocka_unit_test(bad_calls_are_refused_by_name),
        cmocka_unit_test(a_salon_that_runs_out_of_memory_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
