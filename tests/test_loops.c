// What libmane gives to loops: gusts that repeat, and leading hair over to another run.
#include "scenes.h"

// How far stiff, damped hair is from where it was 1.25 s before, and at most in between.
static double gap_after_a_period(float period, float speed, double *swing) {
    setup how = bare_setup();
    how.hair.hold = 1;
    assert_ok(mane_preset_apply(MANE_PRESET_CALM, &how.hair, NULL));
    how.air.wind = v3(speed, 0, 0);
    how.air.gust = 1;
    how.air.period = period;
    scene s = scene_create(how, one_strand(origin, v3(0, -0.1f, 0), 8));
    scene_run(&s, 5, NULL);
    vec3 before = scene_tip(&s, 0);
    *swing = 0;
    for (int frame = 0; frame < 75; frame++) {
        scene_step(&s, 1.0 / 60, NULL);
        *swing = worse(*swing, v3_distance(before, scene_tip(&s, 0)));
    }
    double gap = v3_distance(before, scene_tip(&s, 0));
    scene_destroy(&s);
    return gap;
}

TEST(gusts_repeat_after_their_period_however_slow_the_wind) {
    const float speeds[] = {0.3f, 1, 2.7f};
    double swing;
    for (int i = 0; i < 3; i++) {
        assert_below(gap_after_a_period(1.25f, speeds[i], &swing), 1e-5);
        assert_above(swing, 5e-4);
        assert_above(gap_after_a_period(0, speeds[i], &swing), 2e-4);
    }
}

// Limp strands from the top of a ball, which a wind has laid down one side of it.
static scene blown_over(float wind) {
    setup how = ball_setup();
    how.world.step_rate = 120;
    how.world.interpolate = true;
    how.air.wind = v3(wind, 0, 0);
    tuft hair = tuft_create(5, 24);
    for (uint32_t i = 0; i < 5; i++) {
        vec3 out = v3_unit(v3(0, 1, 0.1f * ((float)i - 2)));
        tuft_lay(&hair, i, v3_scale(out, 0.1f), v3_scale(out, 0.4f), 0);
    }
    scene s = scene_create(how, hair);
    scene_run(&s, 1, NULL);
    assert_ok(mane_world_set_air(s.world, NULL, NULL));
    scene_run(&s, 1, NULL);
    return s;
}

TEST(hair_on_the_wrong_side_of_a_ball_is_drawn_over_it) {
    enum { STEPS = 240 };
    scene own = blown_over(4), other = blown_over(-4);
    assert_above(own.points[60].x, 0.05);
    assert_below(other.points[60].x, -0.05);
    size_t size = mane_world_state_size(own.world);
    void *saved = malloc(size);
    vec3 last[5 * 25];
    double nearest = 1, stretch = 0, stride = 0;
    for (int step = 0; step < STEPS; step++) {
        memcpy(last, own.points, sizeof last);
        assert_ok(mane_world_save_state(other.world, saved, size, NULL));
        assert_ok(mane_world_step_toward(own.world, saved, size, (float)step / STEPS,
                                         (float)(step + 1) / STEPS, NULL));
        scene_read(&own);
        scene_step(&other, 1.0 / 120, NULL);
        for (uint32_t i = 0; i < own.point_count; i++)
            nearest = fmin(nearest, v3_length(own.points[i]));
        stretch = worse(stretch, scene_stretch(&own));
        stride = worse(stride, farthest_apart(last, own.points, own.point_count));
    }
    print_message("nearest %.4f m, stretch %.1e, longest stride %.1f mm\n", nearest, stretch,
                  1e3 * stride);
    assert_below(farthest_apart(own.points, other.points, own.point_count), 1e-4);
    assert_above(nearest, 0.0995);
    assert_below(stretch, 1e-5);
    assert_below(stride, 0.04);
    free(saved);
    scene_destroy(&own);
    scene_destroy(&other);
}

TEST(a_state_of_another_world_or_a_step_backward_is_refused_and_changes_nothing) {
    scene own = blown_over(4), other = scene_create(ball_setup(), hedgehog(9, 4, 0.1f, 0));
    size_t size = mane_world_state_size(own.world);
    void *saved = calloc(size, 1);
    uint64_t hash = mane_world_hash(own.world);
    mane_error error;
    assert_ok(mane_world_save_state(other.world, saved, size, NULL));
    assert_int_equal(mane_world_step_toward(own.world, saved, size, 0, 1, &error),
                     MANE_ERROR_ARGUMENT);
    assert_contains(error.message, "other bodies");
    assert_ok(mane_world_save_state(own.world, saved, size, NULL));
    assert_true(mane_world_step_toward(own.world, saved, size - 1, 0, 1, NULL) &&
                mane_world_step_toward(own.world, NULL, size, 0, 1, NULL) &&
                mane_world_step_toward(NULL, saved, size, 0, 1, NULL) &&
                mane_world_step_toward(own.world, saved, size, 0.5f, 0.4f, NULL) &&
                mane_world_step_toward(own.world, saved, size, NAN, 1, NULL));
    assert_true(mane_world_hash(own.world) == hash);
    free(saved);
    scene_destroy(&own);
    scene_destroy(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gusts_repeat_after_their_period_however_slow_the_wind),
        cmocka_unit_test(hair_on_the_wrong_side_of_a_ball_is_drawn_over_it),
        cmocka_unit_test(
            a_state_of_another_world_or_a_step_backward_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
