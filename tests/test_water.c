// Drops, pools, the balance of water, and its place in the world's state.
#include "wet.h"

static const mane_dvec3 nowhere = {0, 0, 0};

static void add_drop(scene *s, vec3 position, vec3 velocity, float mass) {
    assert_ok(mane_world_add_drops(s->world, nowhere,
                                   &(mane_drop){position, velocity, 1e-3f, mass, 7}, 1, NULL));
}

static scene with_hair_aside(setup how) {
    scene s = scene_create(how, one_strand(v3(50, 0, 0), v3(0, -0.1f, 0), 4));
    mane_water water = mane_default_water();
    water.drop_life = 20;
    assert_ok(mane_world_set_water(s.world, &water, NULL));
    return s;
}

TEST(a_drop_falls_as_galileo_and_gunn_and_kinzer_say) {
    setup how = bare_setup();
    how.air.drag = 0;
    scene s = with_hair_aside(how);
    add_drop(&s, origin, x_axis, 4e-6f);
    scene_run(&s, 1, NULL);
    assert_below(v3_distance(first_drop(&s).position, v3(1, -9.81f / 2, 0)), 1e-4);
    assert_int_equal(first_drop(&s).tag, 7);

    // A drop 2 mm across falls at 6.49 m/s, and goes along with the wind.
    how.air.drag = 1;
    how.air.wind = v3(0, 0, 3);
    assert_ok(mane_world_set_air(s.world, &how.air, NULL));
    scene_run(&s, 15, NULL);
    assert_below(v3_distance(first_drop(&s).velocity, v3(0, -6.49f, 3)), 0.15);
    scene_run(&s, 5, NULL);
    assert_near(balance_of(&s).drained, 4e-6, 1e-12);
    scene_destroy(&s);
}

TEST(a_drop_runs_round_a_ball_leaves_its_underside_and_drains_into_the_floor) {
    scene s = with_hair_aside(ball_setup());
    scene_add_collider(&s, mane_plane(v3(0, -0.5f, 0), y_axis));
    add_drop(&s, v3(0.02f, 0.11f, 0), origin, 4e-6f);
    float last_touch = 1;
    while (mane_world_drop_count(s.world) && s.time < 10) {
        vec3 at = first_drop(&s).position;
        assert_above(v3_length(at), 0.1);
        last_touch = v3_length(at) < 0.102f ? at.y : last_touch;
        scene_step(&s, 1.0 / 60, NULL);
    }
    assert_between(last_touch, -0.1, -0.06);
    assert_between(s.time, 0.7, 4);
    assert_near(balance_of(&s).drained, 4e-6, 1e-12);
    scene_destroy(&s);
}

TEST(a_fast_drop_splashes_and_does_not_go_through) {
    scene s = with_hair_aside(ball_setup());
    add_drop(&s, v3(0, 0.5f, 0), v3(0, -80, 0), 4e-6f);
    scene_run(&s, 2.0 / 60, NULL);
    mane_drop drops[2];
    assert_int_equal(mane_world_drop_count(s.world), 2);
    assert_ok(mane_world_read_drops(s.world, nowhere, drops, 2, NULL));
    assert_near(drops[0].position.y, 0.101, 0.001);
    assert_above(drops[1].velocity.y, 1);
    assert_near(drops[1].mass, 0.3 * 4e-6, 1e-12);
    scene_destroy(&s);
}

TEST(no_fast_drop_slips_through_thick_hair) {
    for (int speed = 3; speed < 1000; speed *= 6) {
        scene s = scene_create(bare_setup(), curtain(400, 50, 0.003f, 0.3f));
        mane_water water = mane_default_water();
        water.splash = 0;
        assert_ok(mane_world_set_water(s.world, &water, NULL));
        rng random = rng_stream(1, 0);
        for (int i = 0; i < 200; i++)
            add_drop(
                &s,
                v3(rng_between(&random, 0.01f, 0.14f), rng_between(&random, -0.25f, -0.02f), -0.1f),
                v3(0, 0, speed), 1e-7f);
        scene_run(&s, 0.1, NULL);
        assert_int_equal(mane_world_drop_count(s.world), 0);
        assert_above(balance_of(&s).held, 0.9 * 200e-7);
        scene_destroy(&s);
    }
}

TEST(soaked_hair_holds_its_capacity_and_no_more) {
    scene s = scene_create(bare_setup(), curtain(10, 10, 0.02f, 0.3f));
    mane_wetting wetting = never_drying();
    wetting.capacity = 1.5f;
    soak(&s, wetting, 1);
    double fibres = 10 * 50, mass = fibres * 0.3 * 1300 * MN_PI / 4 * 7e-5 * 7e-5;
    assert_near(balance_of(&s).held, 1.5 * mass, 1e-5 * mass);
    add_drop(&s, v3(0, -0.1f, -0.02f), v3(0, 0, 2), 1e-3f);
    scene_run(&s, 0.1, NULL);
    assert_below(balance_of(&s).held, 1.5 * mass * 1.001);
    soak(&s, wetting, 0);
    assert_true(balance_of(&s).held == 0);
    scene_destroy(&s);
}

TEST(emitters_give_their_rate_even_with_little_room) {
    mane_emitter emitters[] = {mane_shower(nowhere, y_axis), mane_spray_bottle(nowhere, x_axis),
                               mane_rain(nowhere, 1)};
    for (size_t i = 0; i < COUNT(emitters); i++) {
        scene s = with_hair_aside(bare_setup());
        mane_water water = mane_default_water();
        water.emitters = &emitters[i];
        water.emitter_count = 1;
        water.max_drops = 4000;
        assert_ok(mane_world_set_water(s.world, &water, NULL));
        scene_run(&s, 1.5, NULL);
        assert_near(balance_of(&s).airborne, 1.5 * emitters[i].rate, 0.003 * emitters[i].rate);
        assert_ok(mane_world_clear_drops(s.world, NULL));
        assert_true(balance_of(&s).airborne == 0);
        scene_destroy(&s);
    }
}

// A strand so limp that it hangs along the sum of the forces on it.
TEST(a_pool_soaks_bears_up_and_drags) {
    for (int light = 0; light < 2; light++) {
        setup how = bare_setup();
        how.hair.material.density = light ? 500 : 1300;
        set_gamma(&how, 3000, 0.3);
        scene s = scene_create(how, one_strand(origin, v3(0.3f, 0, 0), 16));
        set_pool(&s, (mane_pool){{0, 1, 0}, 5, 5, {0, 0, 0}});
        scene_run(&s, 0.5, NULL);
        assert_between(fabsf(scene_tip(&s, 0).y), 0.005, 0.1); // in air it has fallen all the way
        assert_near(wetness_at(&s, 8), 1, 0.01);
        scene_run(&s, 25, NULL);
        assert_near(scene_tip(&s, 0).y, light ? 0.29 : -0.29, 0.02);
        set_pool(&s, (mane_pool){{0, 1, 0}, 5, 5, {0, 0, 1}});
        scene_run(&s, 3, NULL);
        assert_above(scene_tip(&s, 0).z, 0.25);
        balance_of(&s);
        scene_destroy(&s);
    }
}

TEST(only_what_is_dipped_gets_wet) {
    scene s = scene_create(bare_setup(), curtain(2, 2, 1, 0.3f));
    set_pool(&s, (mane_pool){{0, -0.2, 0}, 0.5f, 1, {0, 0, 0}});
    scene_run(&s, 1, NULL);
    assert_near(wetness_at(&s, 14), 1, 0.01);
    assert_below(wetness_at(&s, 4), 0.01);
    assert_true(wetness_at(&s, 17 + 14) == 0);
    scene_destroy(&s);
}

// A shower, a pool, a floor, wind, a shake, and levels of detail.
static scene bathroom(const figure *made) {
    scene s = figure_scene(made);
    mane_emitter shower = mane_shower((mane_dvec3){0, 1.8, 0}, v3(0, -1, 0));
    shower.rate = 0.02f;
    mane_water water = mane_default_water();
    water.emitter_count = water.pool_count = 1;
    water.emitters = &shower;
    water.pools = &(mane_pool){{0.1, 1.33, 0}, 0.1f, 1, {0.2f, 0, 0}};
    assert_ok(mane_world_set_water(s.world, &water, NULL));
    scene_add_collider(&s, mane_plane(v3(0, 1.1f, 0), y_axis));
    soak(&s, mane_default_wetting(), 0.5f);
    return s;
}

static figure bather(void) {
    figure made = figure_create(MANE_STYLE_LONG, 600, 203);
    made.how.hair.drape = false;
    made.how.hair.detail_levels = 2;
    made.how.body.mesh_detail = 0.2f;
    made.how.air.wind = v3(2, 0, 0);
    made.how.air.gust = 0.5f;
    return made;
}

TEST(water_balances_in_every_frame) {
    figure made = bather();
    scene s = bathroom(&made);
    for (int frame = 0; frame < 200; frame++) {
        assert_ok(mane_hair_set_detail(s.hair, frame / 70 % 2, NULL));
        scene_step(&s, 1.0 / 45, frame < 90 ? head_shaking : NULL);
        balance_of(&s);
    }
    mane_water_balance b = balance_of(&s);
    assert_above(fmin(fmin(b.airborne, b.held), fmin(b.drained, b.evaporated)), 1e-3 * b.emitted);
    mane_hair_destroy(s.hair);
    assert_true(balance_of(&s).held == 0);
    scene_destroy(&s);
    figure_destroy(&made);
}

TEST(the_bits_are_the_same_for_any_threads_and_lanes) {
    figure made = bather();
    uint64_t first = 0;
    const struct {
        uint32_t threads;
        mane_simd simd;
    } runs[] = {
        {1, MANE_SIMD_BEST}, {2, MANE_SIMD_SSE2}, {5, MANE_SIMD_BEST}, {1, MANE_SIMD_SCALAR}};
    for (size_t i = 0; i < COUNT(runs); i++) {
        made.how.world.threads = runs[i].threads;
        made.how.world.simd = mane_simd_supported(runs[i].simd) ? runs[i].simd : MANE_SIMD_BEST;
        scene s = bathroom(&made);
        scene_run(&s, 0.5, NULL);
        scene_run(&s, 0.3, head_shaking);
        mane_water_balance b = balance_of(&s);
        uint64_t hash = digest_bytes(points_hash(&s), &b, sizeof b);
        first = i ? first : hash;
        assert_true(hash == first);
        scene_destroy(&s);
    }
    figure_destroy(&made);
}

static void *saved_state(const scene *s, size_t *size) {
    *size = mane_world_state_size(s->world);
    void *state = malloc(*size);
    assert_ok(mane_world_save_state(s->world, state, *size, NULL));
    return state;
}

TEST(a_state_replays_wet_and_one_from_before_the_water_is_dry) {
    figure made = bather();
    scene wet = bathroom(&made), dry = figure_scene(&made);
    scene_add_collider(&dry, mane_plane(v3(0, 1.1f, 0), y_axis));
    size_t wet_size, dry_size;
    scene_run(&wet, 0.5, NULL);
    void *wet_state = saved_state(&wet, &wet_size), *dry_state = saved_state(&dry, &dry_size);
    scene_run(&wet, 0.5, NULL);
    scene_run(&dry, 0.5, NULL);
    uint64_t wet_hash = points_hash(&wet), dry_hash = points_hash(&dry);

    mane_error error;
    assert_refused(mane_world_restore_state(dry.world, wet_state, wet_size, &error), "has water");
    soak(&dry, never_drying(), 1);
    assert_ok(mane_world_restore_state(dry.world, wet_state, wet_size, NULL));
    assert_ok(mane_world_restore_state(wet.world, dry_state, dry_size, NULL));
    scene_run(&wet, 0.5, NULL);
    scene_run(&dry, 0.5, NULL);
    assert_true(points_hash(&dry) == wet_hash);
    assert_true(points_hash(&wet) == dry_hash);
    assert_true(balance_of(&wet).emitted == 0);
    free(wet_state);
    free(dry_state);
    scene_destroy(&wet);
    scene_destroy(&dry);
    figure_destroy(&made);
}

TEST(a_shower_works_far_from_the_origin_and_wakes_sleeping_hair) {
    double held[2];
    for (int far = 0; far < 2; far++) {
        setup how = ball_setup();
        how.world.sleep = true;
        how.hair.hold = 1;
        how.body.pose.position.x = far * 1e9;
        scene s = scene_create(how, hedgehog(200, 8, 0.1f, 0));
        scene_run(&s, 1, NULL);
        assert_true(mane_body_asleep(s.body));
        set_emitter(&s, mane_shower((mane_dvec3){far * 1e9, 0.5, 0}, v3(0, -1, 0)));
        scene_run(&s, 0.5, NULL);
        held[far] = balance_of(&s).held;
        scene_destroy(&s);
    }
    assert_above(held[0], 1e-4);
    assert_near(held[1], held[0], 1e-3 * held[0]);
}

TEST(memory_is_taken_only_when_water_comes_and_may_run_out) {
    for (size_t fail = 1;; fail++) {
        ledger book = {0};
        setup how = bare_setup();
        how.world.allocator = ledger_allocator(&book);
        how.hair.guides = 10;
        scene s = scene_create(how, curtain(30, 10, 0.003f, 0.3f));
        size_t calls = book.calls;
        assert_ok(mane_world_set_water(s.world, NULL, NULL));
        assert_true(wetness_at(&s, 5) == 0 && book.calls == calls);
        book.fail_at = calls + fail;
        mane_status status = mane_hair_soak(s.hair, NULL, NULL);
        assert_int_equal(status, book.calls < book.fail_at ? MANE_OK : MANE_ERROR_MEMORY);
        assert_int_equal(mane_hair_is_wet(s.hair), status == MANE_OK);
        calls = book.calls;
        scene_run(&s, 0.2, NULL);
        assert_int_equal(book.calls, calls);
        scene_destroy(&s);
        assert_int_equal(book.bytes, 0);
        if (status == MANE_OK)
            break;
    }
}

TEST(bad_water_is_refused_by_name) {
    scene s = scene_create(bare_setup(), curtain(2, 2, 0.01f, 0.3f));
    mane_error error;
    mane_water water = mane_default_water();
    mane_emitter emitter = mane_shower(nowhere, origin);
    water.emitter_count = 1;
    assert_refused(mane_world_set_water(s.world, &water, &error), "emitters is NULL");
    water.emitters = &emitter;
    assert_refused(mane_world_set_water(s.world, &water, &error), "direction");
    mane_wetting wetting = mane_default_wetting();
    wetting.drying_time = 0;
    assert_refused(mane_hair_set_wetting(s.hair, &wetting, &error), "drying_time");
    mane_soak region = mane_default_soak();
    region.wetness = NAN;
    assert_refused(mane_hair_soak(s.hair, &region, &error), "wetness");
    float painted[34] = {[33] = 2};
    assert_refused(mane_hair_set_wetness(s.hair, painted, 4, 33, &error), "33 wetnesses for 34");
    assert_refused(mane_hair_set_wetness(s.hair, painted, 4, 34, &error), "a wetness is 2");
    mane_drop drops[2] = {{origin, origin, 1e-3f, 1e-6f, 0}, {origin, origin, 0, 1e-6f, 0}};
    assert_refused(mane_world_add_drops(s.world, nowhere, drops, 2, &error), "radius");
    water = mane_default_water();
    water.max_drops = 1;
    assert_ok(mane_world_set_water(s.world, &water, NULL));
    assert_int_equal(mane_world_add_drops(s.world, nowhere, drops, 2, &error), MANE_ERROR_LIMIT);
    assert_true(balance_of(&s).emitted == 0);
    scene_destroy(&s);
}

static float log_between(rng *random, float low, float high) {
    return low * powf(high / low, rng_unit(random));
}

TEST(any_controls_keep_the_hair_whole_and_the_books_straight) {
    for (uint32_t seed = 0; seed < 40; seed++) {
        rng random = rng_stream(seed, 5);
        setup how = ball_setup();
        how.world.step_rate = log_between(&random, 15, 300);
        how.hair.hold = rng_unit(&random);
        how.hair.guides = 21;
        float length = log_between(&random, 0.02f, 1);
        set_gamma(&how, log_between(&random, 0.01f, 1e4f), length);
        scene s = scene_create(how, hedgehog(60, 1 + rng_bits(&random) % 20, length, 0));
        mane_wetting wetting = {sizeof wetting,
                                log_between(&random, 0.01f, 100),
                                log_between(&random, 0.1f, 10),
                                log_between(&random, 1e-3f, 0.5f),
                                seed % 3 ? log_between(&random, 1e-3f, 10) : 0,
                                rng_unit(&random),
                                log_between(&random, 0.1f, 10),
                                0.99f * rng_unit(&random),
                                rng_unit(&random),
                                log_between(&random, 0.1f, 1e4f)};
        soak(&s, wetting, rng_unit(&random));
        if (seed % 2)
            set_emitter(&s, mane_spray_bottle((mane_dvec3){0, 0.3, 0}, v3(0, -1, 0)));
        else
            set_pool(&s, (mane_pool){{0, 0.05, 0}, 1, 1, rng_in_ball(&random)});
        for (int frame = 0; frame < 60; frame++) {
            scene_step(&s, 1.0 / 60, frame < 30 ? shaking : NULL);
            assert_below(scene_stretch(&s), 0.05);
            balance_of(&s);
        }
        scene_destroy(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drop_falls_as_galileo_and_gunn_and_kinzer_say),
        cmocka_unit_test(a_drop_runs_round_a_ball_leaves_its_underside_and_drains_into_the_floor),
        cmocka_unit_test(a_fast_drop_splashes_and_does_not_go_through),
        cmocka_unit_test(no_fast_drop_slips_through_thick_hair),
        cmocka_unit_test(soaked_hair_holds_its_capacity_and_no_more),
        cmocka_unit_test(emitters_give_their_rate_even_with_little_room),
        cmocka_unit_test(a_pool_soaks_bears_up_and_drags),
        cmocka_unit_test(only_what_is_dipped_gets_wet),
        cmocka_unit_test(water_balances_in_every_frame),
        cmocka_unit_test(the_bits_are_the_same_for_any_threads_and_lanes),
        cmocka_unit_test(a_state_replays_wet_and_one_from_before_the_water_is_dry),
        cmocka_unit_test(a_shower_works_far_from_the_origin_and_wakes_sleeping_hair),
        cmocka_unit_test(memory_is_taken_only_when_water_comes_and_may_run_out),
        cmocka_unit_test(bad_water_is_refused_by_name),
        cmocka_unit_test(any_controls_keep_the_hair_whole_and_the_books_straight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
