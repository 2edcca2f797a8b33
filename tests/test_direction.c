// Stiffness, damping and shape.
#include "figure.h"

#define RAMP(...) ((mane_ramp){COUNT(((float[]){__VA_ARGS__})), {__VA_ARGS__}})

static double ramp_value(const mane_ramp *ramp, double share) {
    double place = share * (ramp->value_count - 1);
    uint32_t before = (uint32_t)place, after = u_min(before + 1, ramp->value_count - 1);
    return ramp->values[before] + (ramp->values[after] - ramp->values[before]) * (place - before);
}

// The elastica of a level cantilever of unit length: (f θ′)′ = −Γ (1 − s) cos θ. This shoots from
// the tip, where there is no moment, for the angle there that leaves the root level.
static vec3 exact_tip(double gamma, const mane_ramp *stiffness) {
    const int steps = 20000;
    double low = 0, high = MN_PI / 2, x = 0, y = 0;
    for (int round = 0; round < 50; round++) {
        double tip = (low + high) / 2, angle = tip, moment = 0;
        x = y = 0;
        for (int i = 0; i < steps && angle > -1; i++) {
            double beyond = (i + 0.5) / steps;
            moment += gamma * beyond * cos(angle) / steps;
            x += cos(angle) / steps;
            y -= sin(angle) / steps;
            angle -= moment / ramp_value(stiffness, 1 - beyond) / steps;
        }
        *(angle > 0 ? &high : &low) = tip;
    }
    return v3((float)x, (float)y, 0);
}

TEST(a_ramp_of_stiffness_bends_as_the_tapered_elastica_does) {
    assert_below(v3_distance(exact_tip(10, &RAMP(1)), v3(0.65635f, -0.70020f, 0)), 2e-4);
    const mane_ramp ramps[] = {RAMP(4, 1, 0.5f), RAMP(10, 0.1f), RAMP(0.5f, 3), RAMP(5)};
    double worst = 0;
    for (size_t i = 0; i < COUNT(ramps); i++)
        for (int gamma = 1; gamma <= 100; gamma *= 10) {
            vec3 exact = exact_tip(gamma, &ramps[i]);
            for (uint32_t segments = 24; segments <= 48; segments *= 2) {
                setup how = bare_setup();
                set_gamma(&how, gamma, 0.3);
                how.hair.stiffness = ramps[i];
                scene s = scene_create(how, one_strand(origin, v3(0.3f, 0, 0), segments));
                scene_run(&s, 10, NULL);
                vec3 tip = v3_scale(scene_tip(&s, 0), 1 / 0.3f);
                worst = worse(worst, v3_distance(tip, exact) / v3_distance(exact, x_axis));
                scene_destroy(&s);
            }
        }
    print_message("the tip is off by at most %.2f %% of its deflection\n", 100 * worst);
    assert_below(worst, 0.01);
}

typedef struct release {
    double overshoot; // as a share of where the tip was let go
    double seconds;   // until it had come nine tenths of the way
} release;

// Leans gravity on a hanging lock in a vacuum, and lets it go.
static release let_go(setup how, tuft lock) {
    how.air.drag = 0;
    scene s = scene_create(how, lock);
    assert_ok(mane_hair_set_damping(s.hair, &RAMP(1), NULL));
    scene_run(&s, 4, NULL);
    double home = scene_tip(&s, 0).x;
    assert_ok(mane_world_set_gravity(s.world, v3_add(how.world.gravity, v3(3, 0, 0)), NULL));
    scene_run(&s, 4, NULL);
    assert_ok(mane_world_set_gravity(s.world, how.world.gravity, NULL));
    assert_ok(mane_hair_set_damping(s.hair, &how.hair.damping, NULL));
    double start = scene_tip(&s, 0).x - home, last = 1;
    release found = {0};
    for (int frame = 1; frame <= 180; frame++) {
        scene_step(&s, 1.0 / 60, NULL);
        double left = (scene_tip(&s, 0).x - home) / start;
        found.overshoot = worse(found.overshoot, -left);
        if (left < 0.1 && found.seconds == 0)
            found.seconds = (frame - (0.1 - left) / (last - left)) / 60;
        last = left;
    }
    scene_destroy(&s);
    return found;
}

static tuft hanging(float length, uint32_t segments, float turns) {
    tuft made = tuft_create(1, segments);
    tuft_lay(&made, 0, origin, v3(0, -length, 0), turns);
    return made;
}

TEST(a_damping_of_one_stops_any_lock_without_overshoot) {
    const struct {
        float length, turns, hold;
        mane_ramp stiffness, shape;
    } locks[] = {{0.3f, 0, 0, RAMP(1), RAMP(0)},      {0.8f, 0, 1, RAMP(1), RAMP(0)},
                 {0.06f, 0, 1, RAMP(1), RAMP(0)},     {0.2f, 0, 0, RAMP(100, 5), RAMP(0)},
                 {0.2f, 3, 1, RAMP(1), RAMP(0)},      {0.3f, 0, 1, RAMP(1), RAMP(0.5f)},
                 {0.3f, 0, 1, RAMP(4, 1), RAMP(1, 0)}};
    for (size_t i = 0; i < COUNT(locks); i++) {
        setup how = bare_setup();
        how.hair.hold = locks[i].hold;
        how.hair.stiffness = locks[i].stiffness;
        how.hair.shape = locks[i].shape;
        release free = let_go(how, hanging(locks[i].length, 24, locks[i].turns));
        how.hair.damping = RAMP(1);
        release damped = let_go(how, hanging(locks[i].length, 24, locks[i].turns));
        print_message("overshoot %.2f %% in %.2f s, and undamped %.0f %% in %.2f s\n",
                      100 * damped.overshoot, damped.seconds, 100 * free.overshoot, free.seconds);
        assert_above(free.overshoot, 0.4);
        assert_below(damped.overshoot, 0.02);
        // Critical damping takes 2.65 times as long as none, and treacle far longer.
        assert_below(damped.seconds / free.seconds, 4.5);
    }
}

TEST(they_mean_the_same_at_any_step_rate_and_with_any_segments) {
    setup how = bare_setup();
    how.hair.stiffness = RAMP(8, 2);
    how.hair.damping = RAMP(0.6f, 0.4f);
    how.hair.shape = RAMP(0.6f, 0.3f);
    release usual = let_go(how, hanging(0.3f, 16, 0));
    assert_between(usual.overshoot, 0.05, 0.3);
    for (int i = 0; i < 4; i++) {
        how.world.step_rate = i & 1 ? 480 : 120;
        release other = let_go(how, hanging(0.3f, i & 2 ? 64 : 8, 0));
        print_message("overshoot %.1f %% for %.1f, in %.3f s for %.3f\n", 100 * other.overshoot,
                      100 * usual.overshoot, other.seconds, usual.seconds);
        assert_near(other.overshoot, usual.overshoot, 0.02);
        assert_near(other.seconds / usual.seconds, 1, 0.05);
    }
}

TEST(damping_does_not_hold_hair_back_from_a_body_that_travels) {
    setup how = bare_setup();
    how.air.drag = 0;
    how.hair.damping = RAMP(1);
    scene s = scene_create(how, hanging(0.3f, 16, 0));
    for (int frame = 1; frame <= 240; frame++) {
        mane_pose pose = pose_at(frame / 60.0, 0, 0, q_identity());
        assert_ok(mane_body_set_pose(s.body, &pose, NULL));
        scene_step(&s, 1.0 / 60, NULL);
    }
    assert_below(scene_drift(&s), 1e-4);
    scene_destroy(&s);
}

// 25° each way at 2 Hz, about a neck below the ball.
static mane_pose nodding(double time) {
    quat turn = q_about(x_axis, 0.44 * mn_sin(4 * MN_PI * time));
    vec3 place = q_rotate(turn, v3(0, 0.12f, 0));
    return pose_at(place.x, place.y, place.z, turn);
}

// How far the middle and the tip of a quiff of 10 cm go in a nod.
static void nod(setup how, double *middle, double *tip) {
    tuft quiff = tuft_create(1, 12);
    quiff.points[0] = v3(0, 0.08f, 0.06f);
    for (uint32_t i = 0; i < 12; i++)
        quiff.points[i + 1] =
            v3_step(quiff.points[i], q_rotate(q_about(x_axis, 0.8 - 0.14 * i), y_axis), 0.1f / 12);
    how.hair.hold = 1;
    scene s = scene_create(how, quiff);
    *middle = *tip = 0;
    for (int frame = 0; frame < 120; frame++) {
        scene_step(&s, 1.0 / 60, nodding);
        *middle = worse(*middle, v3_distance(s.points[6], s.rest->points[6]));
        *tip = worse(*tip, v3_distance(s.points[12], s.rest->points[12]));
    }
    print_message("the middle moves %.1f mm, and the tip %.1f\n", 1e3 * *middle, 1e3 * *tip);
    scene_destroy(&s);
}

TEST(a_quiff_can_keep_its_middle_still_while_its_tips_sway) {
    setup how = ball_setup();
    double middle, tip;
    nod(how, &middle, &tip);
    assert_above(middle, 0.02);
    how.hair.shape = RAMP(1, 1, 0);
    nod(how, &middle, &tip);
    assert_below(middle, 0.003);
    assert_above(tip, 0.01);
    how = ball_setup();
    how.hair.stiffness = RAMP(1000, 300, 1, 0.2f);
    nod(how, &middle, &tip);
    assert_below(middle, 0.003);
    assert_above(tip, 0.01);
}

// The head turns 80° each way, tilts and lurches for 2 s, and ends upright.
static mane_pose thrashing(double time) {
    time = fmin(time, 2);
    quat turn = q_mul(q_about(z_axis, 0.4 * mn_sin(4 * MN_PI * time)),
                      q_about(y_axis, 1.4 * mn_sin(3 * MN_PI * time)));
    return about_neck(pose_at(0.15 * mn_sin(6 * MN_PI * time), 0, 0, turn));
}

static mane_pose shaking_awhile(double time) { return head_shaking(fmin(time, 2)); }

static double tip_drift(const scene *s, uint32_t strand) {
    return v3_distance(scene_tip(s, strand), s->rest->points[s->rest->offsets[strand + 1] - 1]);
}

// Gives the mean distance of the tips from their places during the shake, and the share that are
// not back within 3 cm 5 s after it.
static double shake_out(const figure *bust, motion *moves, double *astray) {
    scene s = figure_scene(bust);
    double swing = 0;
    for (int frame = 0; frame < 120; frame++) {
        if (bust->how.body.influences)
            pose_head(&s, moves((frame + 1) / 60.0));
        scene_step(&s, 1.0 / 60, bust->how.body.influences ? NULL : moves);
        for (uint32_t i = 0; i < s.rest->count; i++)
            swing += tip_drift(&s, i) / 120 / s.rest->count;
    }
    for (int i = 0; i < 100; i++)
        scene_step(&s, 0.05, NULL);
    *astray = 0;
    for (uint32_t i = 0; i < s.rest->count; i++)
        *astray += (tip_drift(&s, i) <= 0.03 ? 0 : 1.0) / s.rest->count;
    print_message("tips swing %.0f mm, and %.2f %% stay astray\n", 1e3 * swing, 100 * *astray);
    scene_destroy(&s);
    return swing;
}

TEST(half_a_shape_swings_freely_and_comes_back) {
    figure bust = figure_create(MANE_STYLE_LONG, 1500, 300);
    bust.how.body.mesh_detail = 0.25f;
    motion *const moves[] = {shaking_awhile, thrashing, thrashing};
    mane_influence *influences = NULL;
    double astray, left_behind = 0;
    for (size_t i = 0; i < COUNT(moves); i++) {
        if (i == 2) // The shoulders stay where they are.
            influences = rig(&bust, false);
        bust.how.hair.shape = RAMP(0);
        double loose = shake_out(&bust, moves[i], &astray);
        left_behind = worse(left_behind, astray);
        bust.how.hair.shape = RAMP(0.5f);
        assert_above(shake_out(&bust, moves[i], &astray) / loose, 0.8);
        assert_below(astray, 0.01);
    }
    assert_above(left_behind, 0.01);
    free(influences);
    figure_destroy(&bust);
}

static uint64_t shaken_hash(scene s) {
    scene_run(&s, 0.3, shaking);
    uint64_t hash = points_hash(&s);
    scene_destroy(&s);
    return hash;
}

static scene hedgehog_scene(setup how) { return scene_create(how, hedgehog(20, 8, 0.2f, 1)); }

TEST(each_preset_is_its_own_and_the_same_made_set_or_restored) {
    uint64_t hashes[MANE_PRESET_COUNT];
    for (mane_preset preset = 0; preset < MANE_PRESET_COUNT; preset++) {
        setup how = ball_setup();
        assert_ok(mane_preset_apply(preset, &how.hair, NULL));
        how.world.simd = MANE_SIMD_SCALAR;
        hashes[preset] = shaken_hash(hedgehog_scene(how));
        for (mane_preset other = 0; other < preset; other++)
            assert_true(hashes[other] != hashes[preset]);

        scene s = hedgehog_scene(ball_setup());
        assert_ok(mane_hair_set_preset(s.hair, preset, NULL));
        size_t size = mane_world_state_size(s.world);
        void *saved = malloc(size);
        assert_ok(mane_world_save_state(s.world, saved, size, NULL));
        assert_ok(mane_hair_set_shape(s.hair, &RAMP(1), NULL));
        assert_ok(mane_world_restore_state(s.world, saved, size, NULL));
        free(saved);
        assert_true(shaken_hash(s) == hashes[preset]);
    }
    assert_true(hashes[MANE_PRESET_NATURAL] == shaken_hash(hedgehog_scene(ball_setup())));
    assert_string_equal(mane_preset_name(MANE_PRESET_LACQUERED), "lacquered");
    assert_null(mane_preset_name(MANE_PRESET_COUNT));
}

TEST(the_extremes_are_stable_and_bring_hair_home_from_afar) {
    for (int i = 0; i < 8; i++) {
        setup how = ball_setup();
        how.world.step_rate = i & 1 ? 30 : 240;
        how.hair.stiffness =
            i & 2 ? RAMP(MANE_MAX_STIFFNESS, MANE_MIN_STIFFNESS) : RAMP(MANE_MIN_STIFFNESS);
        how.hair.damping = RAMP(i & 4 ? 1 : 0);
        scene s = hedgehog_scene(how);
        scene_run(&s, 2, shaking);
        assert_ok(mane_hair_set_shape(s.hair, &RAMP(1), NULL));
        scene_run(&s, 2, NULL);
        assert_below(scene_drift(&s), 1e-3);
        assert_below(scene_stretch(&s), 1e-4);
        scene_destroy(&s);
    }
}

TEST(bad_ramps_are_refused_by_name) {
    scene s = hedgehog_scene(ball_setup());
    mane_error error;
    assert_refused(mane_hair_set_stiffness(s.hair, &RAMP(1, 0), &error), "stiffness");
    assert_refused(mane_hair_set_damping(s.hair, &RAMP(NAN), &error), "damping");
    assert_ok(mane_hair_set_stiffness(s.hair, &(mane_ramp){0}, NULL)); // which is the default
    assert_refused(mane_hair_set_shape(s.hair, &(mane_ramp){.value_count = 17}, &error),
                   "shape has 17");
    assert_refused(mane_hair_set_shape(s.hair, NULL, &error), "ramp");
    assert_refused(mane_hair_set_preset(s.hair, MANE_PRESET_COUNT, &error), "preset");
    assert_true(shaken_hash(s) == shaken_hash(hedgehog_scene(ball_setup())));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ramp_of_stiffness_bends_as_the_tapered_elastica_does),
        cmocka_unit_test(a_damping_of_one_stops_any_lock_without_overshoot),
        cmocka_unit_test(they_mean_the_same_at_any_step_rate_and_with_any_segments),
        cmocka_unit_test(damping_does_not_hold_hair_back_from_a_body_that_travels),
        cmocka_unit_test(a_quiff_can_keep_its_middle_still_while_its_tips_sway),
        cmocka_unit_test(half_a_shape_swings_freely_and_comes_back),
        cmocka_unit_test(each_preset_is_its_own_and_the_same_made_set_or_restored),
        cmocka_unit_test(the_extremes_are_stable_and_bring_hair_home_from_afar),
        cmocka_unit_test(bad_ramps_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
