// Hair on a still body in still air comes to rest, whatever squeezes it or holds it.
#include "figure.h"

enum { GUIDES = 96 };
static figure busts[2];

// Gives the hair five seconds, and watches its fastest point for the next half.
static void assert_at_rest(scene *s, uint32_t seed) {
    for (int frame = 0; frame < 300; frame++)
        assert_ok(mane_world_step(s->world, 1.0 / 60, NULL));
    scene_read(s);
    double speed = 0;
    for (int frame = 0; frame < 30; frame++)
        speed = worse(speed, 60 * scene_movement(s, 1.0 / 60, NULL));
    if (!(speed < 1e-3))
        fail_msg("with seed %u it still moves at %.1f mm/s", seed, 1e3 * speed);
}

static mane_collider near_the_head(rng *random) {
    vec3 out = v3_unit(rng_in_ball(random)), head = v3(0, 1.52f, -0.02f);
    vec3 center = v3_step(head, out, 0.08f + 0.12f * rng_unit(random));
    float kind = rng_unit(random), radius = 0.01f + 0.09f * rng_unit(random);
    if (kind < 0.2f)
        return mane_plane(center, v3_scale(out, -1));
    if (kind < 0.6f)
        return mane_sphere(center, radius);
    return mane_capsule(center, v3_step(center, rng_in_ball(random), 0.25f), radius);
}

// `make soak` tries many more.
static uint32_t trials = 12;

TEST(among_any_colliders) {
    for (uint32_t seed = 0; seed < trials; seed++) {
        rng random = rng_stream(seed, 0);
        figure own = busts[seed % 2];
        mane_collider colliders[5];
        own.how.body.colliders = colliders;
        own.how.body.collider_count = 2 + seed % 4;
        own.how.hair.drape &= seed % 3 == 0;
        for (size_t i = 0; i < COUNT(colliders); i++)
            colliders[i] = near_the_head(&random);
        scene s = figure_scene(&own);
        assert_at_rest(&s, seed);
        scene_destroy(&s);
    }
}

TEST(between_a_body_and_what_closes_on_it) {
    for (uint32_t seed = 0; seed < trials; seed++) {
        rng random = rng_stream(seed, 1);
        scene s = figure_scene(&busts[seed % 2]);
        mane_collider solid = near_the_head(&random);
        vec3 out = v3_scale(v3_unit(v3_sub(solid.a, v3(0, 1.52f, 0))), 0.3f);
        mane_body *hand = scene_add_collider(&s, solid);
        mane_pose pose = pose_at(out.x, out.y, out.z, q_identity());
        assert_ok(mane_body_teleport(hand, &pose, NULL));
        for (int frame = 30; frame >= 0; frame--) {
            vec3 at = v3_scale(out, (float)frame / 30);
            pose = pose_at(at.x, at.y, at.z, q_identity());
            assert_ok(mane_body_set_pose(hand, &pose, NULL));
            assert_ok(mane_world_step(s.world, 1.0 / 60, NULL));
        }
        assert_at_rest(&s, seed);
        scene_destroy(&s);
    }
}

TEST(in_any_bands) {
    for (uint32_t seed = 0; seed < trials; seed++) {
        rng random = rng_stream(seed, 2);
        setup how = busts[seed % 2].how;
        scene s = {0};
        mane_salon *salon;
        how.hair.strands = mane_groom_strands(busts[seed % 2].groom);
        assert_ok(mane_world_create(&how.world, &s.world, NULL));
        assert_ok(mane_body_create(s.world, &how.body, &s.body, NULL));
        assert_ok(mane_salon_create(s.body, &how.hair, NULL, &salon, NULL));
        for (uint32_t i = 0; i < 1 + seed % 3; i++) {
            mane_band_def band = mane_default_band_def();
            vec3 out = v3_unit(rng_in_ball(&random));
            vec3 center = v3_step(v3(0, 1.55f, 0), out, 0.09f + 0.06f * rng_unit(&random));
            band.center = (mane_dvec3){center.x, center.y, center.z};
            band.gather = i == seed % 3 ? 1 : 0.1f;
            band.direction = seed % 4 < 2 ? band.direction : out;
            assert_ok(mane_salon_tie(salon, &band, NULL, NULL));
        }
        s.hair = mane_salon_hair(salon);
        s.rest = mane_hair_strands(s.hair);
        s.point_count = s.rest->offsets[s.rest->count];
        s.points = calloc(s.point_count, sizeof(vec3));
        assert_at_rest(&s, seed);
        scene_destroy(&s);
    }
}

TEST(after_a_shake) {
    for (uint32_t seed = 0; seed < trials; seed++) {
        scene s = figure_scene(&busts[seed % 2]);
        scene_run(&s, 0.2 + 0.05 * (seed % 40), head_shaking);
        assert_at_rest(&s, seed);
        scene_destroy(&s);
    }
}

// A pinch must not buzz in the first seconds either, before the lull has any part in it.
TEST(a_pinched_strand_only_creeps_after_two_seconds) {
    const float gaps[] = {-0.02f, 0, 5e-4f, 1.5e-3f};
    for (size_t i = 0; i < COUNT(gaps); i++) {
        mane_collider jaws[] = {mane_sphere(v3(-0.1f - gaps[i] / 2, -0.15f, 0), 0.1f),
                                mane_sphere(v3(0.1f + gaps[i] / 2, -0.15f, 0), 0.1f)};
        setup how = bare_setup();
        how.body.colliders = jaws;
        how.body.collider_count = 2;
        scene s = scene_create(how, one_strand(origin, v3(0, -0.3f, 0), 16));
        scene_run(&s, 2, NULL);
        assert_below(60 * scene_movement(&s, 1.0 / 60, NULL), 0.01);
        scene_destroy(&s);
    }
}

TEST(a_long_rope_is_not_stopped_short_of_hanging_straight) {
    setup how = bare_setup();
    scene s = scene_create(how, one_strand(origin, v3(3, 0, 0), 32));
    scene_run(&s, 20, NULL);
    assert_below(v3_distance(scene_tip(&s, 0), v3(0, -3, 0)), 0.04);
    scene_destroy(&s);
}

int main(int count, char **arguments) {
    if (count > 1)
        trials = (uint32_t)strtoul(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(among_any_colliders),
        cmocka_unit_test(between_a_body_and_what_closes_on_it),
        cmocka_unit_test(in_any_bands),
        cmocka_unit_test(after_a_shake),
        cmocka_unit_test(a_pinched_strand_only_creeps_after_two_seconds),
        cmocka_unit_test(a_long_rope_is_not_stopped_short_of_hanging_straight),
    };
    busts[0] = figure_create(MANE_STYLE_LONG, GUIDES, GUIDES);
    busts[1] = figure_create(MANE_STYLE_CURLY, GUIDES, GUIDES);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    figure_destroy(&busts[0]);
    figure_destroy(&busts[1]);
    return failed;
}
