// Finding the bodies that hair may meet, among many that come, go and move.
#include "base/random.h"
#include "sim/hair.h"

#include "scenes.h"

enum { BODIES = 70 };

static mane_pose somewhere(rng *r, double offset) {
    vec3 place = v3_scale(rng_in_ball(r), 2.5f);
    return pose_at(offset + place.x, 0.1 * place.y, place.z, q_identity());
}

static void spawn(mane_world *world, const tuft *hair, mane_pose pose, bool is_floor,
                  mane_body **body) {
    setup how = ball_setup();
    mane_collider floor = mane_plane(v3(0, -5, 0), y_axis);
    how.body.colliders = is_floor ? &floor : how.body.colliders;
    how.body.pose = pose;
    how.hair.strands = &hair->strands;
    how.hair.drape = false;
    assert_ok(mane_body_create(world, &how.body, body, NULL));
    if (!is_floor)
        assert_ok(mane_hair_create(*body, &how.hair, &(mane_hair *){NULL}, NULL));
}

// Returns how many bodies the searches came upon, and how many of those matter.
static void compare_with_every_pair(const mane_world *world, uint32_t *found, uint32_t *met) {
    for (const mane_body *body = world->bodies; body; body = body->next) {
        uint32_t missing = 0;
        for (const mane_body *other = world->bodies; body->hair && other; other = other->next)
            missing += mn_may_meet(body, other);
        *met += missing;
        mn_search search = mn_search_around(body);
        for (const mane_body *other; body->hair && (other = mn_search_next(&search)); ++*found)
            missing -= mn_may_meet(body, other);
        assert_int_equal(missing, 0);
    }
}

TEST(a_search_finds_all_that_hair_may_meet_and_little_else) {
    tuft hair = one_strand(v3(0.1f, 0, 0), v3(0, -0.2f, 0), 4);
    for (uint32_t seed = 0; seed < 4; seed++) {
        rng r = rng_stream(seed, 0);
        double offset = seed % 2 ? 1e5 : 0;
        mane_world_def def = bare_setup().world;
        mane_world *world;
        mane_body *bodies[BODIES] = {0};
        assert_ok(mane_world_create(&def, &world, NULL));
        uint32_t found = 0, met = 0, pairs = 0;
        for (int turn = 0; turn < 500; turn++) {
            uint32_t i = rng_bits(&r) % BODIES, act = rng_bits(&r) % 6;
            mane_pose pose = somewhere(&r, offset);
            mane_collider ball = mane_sphere(v3_scale(rng_in_ball(&r), 0.4f), 0.1f);
            if (!bodies[i])
                spawn(world, &hair, pose, i == 0, &bodies[i]);
            else if (act == 0) {
                mane_body_destroy(bodies[i]);
                bodies[i] = NULL;
            } else if (act == 1)
                assert_ok(mane_body_teleport(bodies[i], &pose, NULL));
            else if (act == 2)
                assert_ok(mane_body_replace_colliders(bodies[i], &ball, 1, NULL));
            else {
                assert_ok(mane_body_set_pose(bodies[i], &pose, NULL));
                assert_ok(act == 3 ? mane_body_reset(bodies[i], NULL)
                                   : mane_world_step(world, 0.01, NULL));
            }
            compare_with_every_pair(world, &found, &met);
            pairs += world->roster.count * world->roster.count;
        }
        assert_above(met, pairs / 50.0);
        assert_below(found, pairs / 3.0);
        mane_world_destroy(world);
    }
    tuft_destroy(&hair);
}

TEST(bodies_that_jump_about_out_of_reach_change_no_bits) {
    uint64_t hashes[2];
    tuft hair = one_strand(v3(0.1f, 0, 0), v3(0, -0.2f, 0), 4);
    for (int crowded = 0; crowded < 2; crowded++) {
        rng r = rng_stream(1, 0);
        scene s = scene_create(ball_setup(), one_strand(v3(0, 0.1f, 0), v3(0.3f, 0, 0), 12));
        for (int frame = 0; frame < 40; frame++) {
            mane_body *other;
            mane_pose pose = somewhere(&r, 10);
            if (crowded) {
                spawn(s.world, &hair, somewhere(&r, -10), false, &other);
                assert_ok(mane_body_teleport(other, &pose, NULL));
            }
            scene_step(&s, 1.0 / 60, shaking);
        }
        hashes[crowded] = digest_bytes(DIGEST_START, s.points, s.point_count * sizeof(vec3));
        scene_destroy(&s);
    }
    assert_int_equal(hashes[0], hashes[1]);
    tuft_destroy(&hair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_finds_all_that_hair_may_meet_and_little_else),
        cmocka_unit_test(bodies_that_jump_about_out_of_reach_change_no_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
