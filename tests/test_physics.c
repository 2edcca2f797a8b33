// The solver against exact answers, and under abuse.
#include "scenes.h"

TEST(a_cantilever_bends_as_the_elastica_does) {
    const double exact[][3] = {
        {1, 0.99125, 0.12347}, {10, 0.65635, 0.70020}, {100, 0.15922, 0.93752}};
    for (size_t i = 0; i < COUNT(exact); i++) {
        setup how = bare_setup();
        set_gamma(&how, exact[i][0], 0.3);
        scene s = scene_create(how, one_strand(origin, v3(0.3f, 0, 0), 16));
        scene_run(&s, 15, NULL);
        vec3 tip = scene_tip(&s, 0);
        double error = hypot(tip.x / 0.3 - exact[i][1], tip.y / 0.3 + exact[i][2]);
        print_message("Γ = %g: the tip is off by %.2f %% of the length\n", exact[i][0],
                      100 * error);
        assert_below(error, 0.01);
        scene_destroy(&s);
    }
}

typedef struct ringing {
    double frequency, kept; // in Hz, and as a share of the swing per period
} ringing;

// Plucks a hanging strand in a vacuum, and watches its tip for four periods after the first.
static ringing ring(setup how, float length, double expected) {
    how.air.drag = 0;
    scene s = scene_create(how, one_strand(origin, v3(0, -length, 0), 16));
    assert_ok(mane_world_set_gravity(s.world, v3_add(how.world.gravity, v3(0.2f, 0, 0)), NULL));
    scene_run(&s, 0.5 / expected, NULL);
    assert_ok(mane_world_set_gravity(s.world, how.world.gravity, NULL));
    double times[6] = {0}, peaks[6] = {0}, last = scene_tip(&s, 0).x;
    for (size_t n = 0; n < COUNT(times) && s.time < 20;) {
        scene_step(&s, 1.0 / 60, NULL);
        double x = scene_tip(&s, 0).x;
        peaks[n] = fmax(peaks[n], x);
        if (last < 0 && x >= 0)
            times[n++] = s.time - x / (x - last) / 60;
        last = x;
    }
    scene_destroy(&s);
    ringing found = {4 / (times[5] - times[1]), pow(peaks[5] / peaks[1], 0.25)};
    print_message("%.3f Hz for %.3f, keeping %.0f %%\n", found.frequency, expected,
                  100 * found.kept);
    return found;
}

TEST(a_clamped_fibre_rings_at_its_frequency_and_keeps_its_swing) {
    setup how = bare_setup();
    how.world.gravity = origin;
    double length = 0.092,
           exact = 3.516 * 7e-5 / 4 * sqrt(3.9e9 / 1300) / (length * length) / (2 * MN_PI);
    assert_near(exact, 2, 0.01);
    ringing found = ring(how, (float)length, exact);
    assert_near(found.frequency / exact, 1, 0.03);
    assert_between(found.kept, 0.7, 1);
}

TEST(a_limp_strand_swings_as_a_chain_does) {
    setup how = bare_setup();
    set_gamma(&how, 1e5, 0.3);
    double exact = 1.2024 * sqrt(9.81 / 0.3) / (2 * MN_PI);
    assert_near(ring(how, 0.3f, exact).frequency / exact, 1, 0.03);
}

// A coil under its own weight stretches by w R² L² / 2 GJ, all of it through twist.
TEST(a_curl_stretches_by_its_shear_modulus) {
    for (int stiffer = 1; stiffer <= 2; stiffer++) {
        setup how = bare_setup();
        how.world.gravity = v3(0, -0.1f, 0);
        how.hair.material.shear_modulus *= (float)stiffer;
        tuft coil = tuft_create(1, 192);
        tuft_lay(&coil, 0, origin, v3(0, -0.01f, 0), 6);
        scene s = scene_create(how, coil);
        scene_run(&s, 12, NULL);
        // The clamp is off the axis, so that the coil also tilts: follow the middle of its last
        // turn.
        double drop =
            (s.rest->points[192].y - s.points[192].y + s.rest->points[176].y - s.points[176].y) / 2;
        double wire = 6 * 2 * MN_PI * 0.01,
               per_weight = how.hair.material.shear_modulus * 49e-10 / 8 / 1300;
        assert_near(drop / (0.1 * 1e-4 * wire * wire / 2 / per_weight), 1, 0.05);
        scene_destroy(&s);
    }
}

TEST(hold_keeps_real_grooms_in_style) {
    const struct {
        const char *path;
        float scale;
        bool z_up;
    } grooms[] = {{SHARED_DATA "grooms/sintel_16points.tfx", 1, false},
                  {SHARED_DATA "grooms/Ratboy_mohawk.tfx", 1, false},
                  {SHARED_DATA "grooms/straight.hair", 0.005f, true}};
    for (size_t i = 0; i < COUNT(grooms); i++) {
        mane_groom *groom = shared_groom(grooms[i].path, grooms[i].scale, grooms[i].z_up);
        setup how = {mane_default_world_def(), mane_default_body_def(), mane_default_hair_def(),
                     mane_default_air()};
        scene s = scene_of(how, mane_groom_strands(groom));
        for (int frame = 0; frame < 20; frame++)
            scene_step(&s, 0.25, NULL);
        print_message("drift %.4f mm\n", 1e3 * scene_drift(&s));
        assert_below(scene_drift(&s), 1e-3);
        assert_below(scene_stretch(&s), 1e-4);
        scene_destroy(&s);
        mane_groom_destroy(groom);
    }
}

TEST(a_held_style_comes_back_after_a_shake_and_a_half_held_one_sags_less) {
    double drift[3];
    for (int i = 0; i < 3; i++) {
        setup how = ball_setup();
        how.hair.hold = 0.5f * (float)i;
        scene s = scene_create(how, hedgehog(16, 16, 0.12f, 2));
        scene_run(&s, 2, shaking);
        assert_above(scene_drift(&s), 0.01);
        scene_run(&s, 12, NULL);
        drift[i] = scene_drift(&s);
        scene_destroy(&s);
    }
    assert_between(drift[1], 0.005, 0.8 * drift[0]);
    assert_below(drift[2], 5e-4);
}

static mane_pose thrown(double time) {
    return pose_at(30 * fmax(0, 0.5 - fabs(time - 0.5)), 0, 0, q_identity());
}

static mane_pose still(double time) { return swaying(0 * time); }

TEST(nothing_blows_up) {
    const double gammas[] = {0.01, 1, 300, 1e5};
    motion *const motions[] = {thrown, shaking, still};
    for (size_t trial = 0; trial < 2 * COUNT(gammas) * COUNT(motions); trial++) {
        bool curly = trial % 2;
        motion *moves = motions[trial / 2 % COUNT(motions)];
        setup how = ball_setup();
        set_gamma(&how, gammas[trial / 2 / COUNT(motions)], 0.3);
        how.body.teleport_distance = 100;
        how.air.wind.x = moves == still ? 50 : 0;
        how.air.gust = 0.5f;
        scene s = scene_create(how, curly ? hedgehog(16, 32, 0.15f, 4) : hedgehog(16, 16, 0.3f, 0));
        for (int frame = 0; frame < 120; frame++) {
            scene_step(&s, 1.0 / 60, moves);
            assert_below(scene_stretch(&s), 1e-4);
            assert_below(depth_in_ball(&s, 0.1), 1e-3);
        }
        assert_ok(mane_world_set_air(s.world, NULL, NULL));
        scene_run(&s, 12, NULL);
        assert_below(scene_movement(&s, 1.0 / 60, NULL), 2e-4);
        scene_destroy(&s);
    }
}

static mane_pose tumbling(double time) {
    rng random = rng_stream(1, (uint32_t)(time * 1e3));
    vec3 place = v3_scale(rng_in_ball(&random), 0.2f);
    return pose_at(place.x, place.y, place.z, q_about(v3_unit(place), rng_unit(&random)));
}

// Uneven segments, any number of them, any material, and a body that jerks about.
TEST(random_strands_keep_their_length) {
    for (uint32_t seed = 0; seed < 30; seed++) {
        rng random = rng_stream(seed, 0);
        tuft hair = tuft_create(11, 24);
        for (uint32_t i = 0; i < 11; i++) {
            hair.offsets[i + 1] = hair.offsets[i] + 1 + rng_bits(&random) % 25;
            vec3 p = v3_scale(rng_in_ball(&random), 0.15f);
            for (uint32_t k = hair.offsets[i]; k < hair.offsets[i + 1]; k++) {
                float length = 0.03f * powf(10, rng_between(&random, -3, 0));
                hair.points[k] = p = v3_step(p, v3_unit(rng_in_ball(&random)), length);
            }
        }
        setup how = ball_setup();
        set_gamma(&how, pow(10, rng_between(&random, -3, 7)), 0.3);
        how.world.interpolate = true;
        how.hair.hold = rng_unit(&random);
        how.hair.material.friction = 2 * rng_unit(&random);
        how.air.wind = v3_scale(rng_in_ball(&random), 50);
        how.air.gust = 1;
        scene s = scene_create(how, hair);
        assert_below(scene_drift(&s), 1e-6);
        scene_add_collider(&s, mane_plane(v3(0, -0.2f, 0), y_axis));
        scene_add_collider(&s, mane_capsule(v3(-1, 0.1f, 0), v3(1, 0.1f, 0.1f), 0.008f));
        for (int frame = 0; frame < 100; frame++) {
            scene_step(&s, 0.05 * rng_unit(&random), tumbling);
            assert_below(scene_stretch(&s), 1e-4);
        }
        scene_destroy(&s);
    }
}

TEST(scatter_is_seeded_and_keeps_lengths) {
    uint64_t hashes[3];
    for (uint32_t i = 0; i < 3; i++) {
        setup how = bare_setup();
        how.hair.scatter = 0.004f;
        how.hair.seed = i / 2;
        scene s = scene_create(how, hedgehog(20, 16, 0.3f, 0));
        assert_between(scene_drift(&s), 0.003, 0.004 + 1e-6);
        assert_below(scene_stretch(&s), 1e-5);
        hashes[i] = mane_world_hash(s.world);
        scene_destroy(&s);
    }
    assert_true(hashes[0] == hashes[1] && hashes[1] != hashes[2]);
}

// Per mass, from two readings a step apart.
static double energy_of(scene *s, double step) {
    vec3 before[17];
    memcpy(before, s->points, sizeof before);
    scene_step(s, step, NULL);
    double energy = 0;
    for (int i = 1; i < 17; i++) {
        double speed = v3_distance(before[i], s->points[i]) / step;
        energy += (i < 16 ? 1 : 0.5) *
                  (speed * speed / 2 + 9.81 * (s->points[i].y + before[i].y) / 2) / 16;
    }
    return energy;
}

TEST(a_whipping_strand_gains_no_energy_at_any_step_rate) {
    for (int rate = 60; rate < 5000; rate *= 4) {
        setup how = bare_setup();
        how.world.step_rate = (float)rate;
        how.air.drag = 0;
        scene s = scene_create(how, one_strand(origin, v3(0.4f, 0.1f, 0), 16));
        double first = energy_of(&s, 1.0 / rate);
        for (int step = 0; step < 3 * rate; step++)
            assert_below(energy_of(&s, 1.0 / rate), first + 0.1);
        scene_destroy(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cantilever_bends_as_the_elastica_does),
        cmocka_unit_test(a_clamped_fibre_rings_at_its_frequency_and_keeps_its_swing),
        cmocka_unit_test(a_limp_strand_swings_as_a_chain_does),
        cmocka_unit_test(a_curl_stretches_by_its_shear_modulus),
        cmocka_unit_test(hold_keeps_real_grooms_in_style),
        cmocka_unit_test(a_held_style_comes_back_after_a_shake_and_a_half_held_one_sags_less),
        cmocka_unit_test(nothing_blows_up),
        cmocka_unit_test(random_strands_keep_their_length),
        cmocka_unit_test(scatter_is_seeded_and_keeps_lengths),
        cmocka_unit_test(a_whipping_strand_gains_no_energy_at_any_step_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
