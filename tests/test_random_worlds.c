// Seeded worlds of odd sizes, put through whatever the API allows.
#include "scenes.h"

enum { CORNERS = 12, MOST_STRANDS = 40, MOST_SEGMENTS = 20 };

typedef struct trial {
    rng random;
    float size; // of everything, in the body's units
    scene s;
    mane_body *other;
    setup how;
    vec3 corners[CORNERS];
} trial;

static uint32_t below(trial *t, uint32_t count) { return rng_bits(&t->random) % count; }
static vec3 somewhere(trial *t, float reach) { return v3_scale(rng_in_ball(&t->random), reach); }

// From `low` to `high`, evenly among the powers of ten.
static float some(trial *t, float low, float high) {
    return low * powf(high / low, rng_unit(&t->random));
}

static mane_pose some_pose(trial *t) {
    vec3 p = somewhere(t, some(t, 1e-3f, 10));
    quat turn = q_about(v3_unit(somewhere(t, 1)), some(t, 1e-3f, 3));
    mane_pose pose = pose_at(p.x, p.y, p.z, turn);
    pose.scale = v3_splat((below(t, 4) ? 0.2f : some(t, 0.02f, 2)) / t->size);
    pose.scale.x *= below(t, 8) ? 1 : -1.5f;
    return pose;
}

static tuft some_strands(trial *t) {
    uint32_t count = 1 + below(t, MOST_STRANDS), most = 1 + below(t, MOST_SEGMENTS);
    tuft hair = tuft_create(count, MOST_SEGMENTS);
    for (uint32_t i = 0; i < count; i++) {
        hair.offsets[i + 1] = hair.offsets[i] + 1 + below(t, most);
        vec3 x = somewhere(t, t->size), heading = somewhere(t, 1);
        for (uint32_t p = hair.offsets[i]; p < hair.offsets[i + 1]; p++) {
            hair.points[p] = x;
            heading = v3_unit(v3_add(heading, somewhere(t, 0.7f)));
            x = v3_step(x, heading, t->size * some(t, 0.03f, 0.2f));
        }
    }
    return hair;
}

// The mesh is a soup, with triangles of no area among the others.
static void set_up(trial *t) {
    uint32_t indices[3 * CORNERS];
    for (size_t i = 0; i < COUNT(indices); i++) {
        t->corners[i % CORNERS] = somewhere(t, t->size);
        indices[i] = below(t, CORNERS);
    }
    mane_mesh mesh = {sizeof mesh, CORNERS, 1 + below(t, CORNERS), t->corners, .indices = indices};
    mane_collider rod =
        mane_capsule(somewhere(t, t->size), somewhere(t, t->size), t->size * some(t, 0.01f, 1));
    setup *how = &t->how;
    *how = (setup){mane_default_world_def(), mane_default_body_def(), mane_default_hair_def(),
                   mane_default_air()};
    how->world.threads = 1 + below(t, 2);
    how->world.step_rate = some(t, 10, 200);
    how->body.pose = some_pose(t);
    how->body.mesh = below(t, 4) ? &mesh : NULL;
    how->body.mesh_detail = 0.05f;
    how->body.deforms = how->body.mesh && below(t, 2);
    how->body.colliders = &rod;
    how->body.collider_count = below(t, 2);
    how->hair.guides = 1 + below(t, MOST_STRANDS);
    how->hair.detail_levels = 1 + below(t, MANE_MAX_DETAIL_LEVELS);
    how->hair.material.diameter = some(t, 1e-5f, 1e-2f);
    how->hair.hold = (float)below(t, 3) / 2;
    how->hair.volume = (float)below(t, 5);
    how->hair.pinned = below(t, 4) ? 0 : below(t, MOST_SEGMENTS);
    how->hair.drape = !below(t, 8);
    t->s = scene_create(*how, some_strands(t));
    how->body.pose = some_pose(t);
    assert_ok(mane_body_create(t->s.world, &how->body, &t->other, NULL));
}

static mane_status meddle(trial *t) {
    mane_body *body = below(t, 3) ? t->s.body : t->other;
    mane_pose pose = some_pose(t);
    mane_blower blower = {pose.position, y_axis, some(t, 0.1f, 3.1f), some(t, 1, 100),
                          some(t, 0.01f, 10)};
    mane_air air = {sizeof air, somewhere(t, some(t, 0.1f, 50)), 1, 0, 1, 1, below(t, 2), &blower,
                    0};
    mane_detail_def detail = mane_default_detail_def();
    detail.views = &(mane_view){pose.position, x_axis, 1, 0, 1, some(t, 10, 1e4f)};
    detail.view_count = below(t, 2);
    detail.budget = some(t, 10, 1e4f);
    switch (below(t, 9)) {
    case 8:
        return mane_world_set_detail(t->s.world, &detail, NULL);
    case 0:
        return mane_body_teleport(body, below(t, 2) ? &pose : NULL, NULL);
    case 1:
        return below(t, 4) ? mane_world_set_air(t->s.world, &air, NULL)
                           : mane_body_reset(body, NULL);
    case 2:
        return mane_hair_set_detail(t->s.hair, below(t, t->how.hair.detail_levels), NULL);
    case 3:
    case 4:
        for (int i = 0; i < CORNERS; i++)
            t->corners[i] = v3_add(t->corners[i], somewhere(t, t->size * some(t, 1e-3f, 1)));
        return t->how.body.deforms ? mane_body_set_vertices(body, t->corners, 12, CORNERS, NULL)
                                   : MANE_OK;
    default:
        return mane_body_set_pose(body, &pose, NULL);
    }
}

TEST(strands_keep_their_length_and_a_saved_state_its_future) {
    for (uint32_t seed = 0; seed < 150; seed++) {
        trial t = {.random = rng_stream(seed, 0)};
        t.size = some(&t, 0.02f, 100);
        set_up(&t);
        size_t size = mane_world_state_size(t.s.world);
        void *saved = malloc(size);
        for (int frame = 0; frame < 20; frame++) {
            assert_ok(meddle(&t));
            double seconds = below(&t, 8) ? some(&t, 1e-3f, 0.05f) : below(&t, 2);
            assert_ok(mane_world_save_state(t.s.world, saved, size, NULL));
            scene_step(&t.s, seconds, NULL);
            if (!(scene_stretch(&t.s) < 0.05))
                fail_msg("seed %u stretches by %g in frame %d", seed, scene_stretch(&t.s), frame);
            if (frame % 7 != 6)
                continue;
            uint64_t future = points_hash(&t.s);
            assert_ok(mane_world_restore_state(t.s.world, saved, size, NULL));
            scene_step(&t.s, seconds, NULL);
            if (points_hash(&t.s) != future)
                fail_msg("seed %u replays frame %d differently", seed, frame);
        }
        free(saved);
        scene_destroy(&t.s);
    }
}

TEST(the_bounds_hold_every_point) {
    for (uint32_t seed = 0; seed < 150; seed++) {
        trial t = {.random = rng_stream(seed, 1)};
        t.size = some(&t, 0.02f, 100);
        set_up(&t);
        for (int frame = 0; frame < 12; frame++) {
            assert_ok(mane_world_step(t.s.world, some(&t, 1e-3f, 0.1f), NULL));
            assert_ok(meddle(&t));
            mane_pose through = some_pose(&t);
            box bounds;
            assert_ok(mane_hair_read_bounds(t.s.hair, &through, &bounds.low, &bounds.high, NULL));
            assert_ok(mane_hair_read_points(t.s.hair, &through, t.s.points, sizeof(vec3),
                                            t.s.point_count, NULL));
            box all = box_union(bounds, box_of(t.s.points, t.s.point_count));
            if (v3_distance(all.low, bounds.low) + v3_distance(all.high, bounds.high) != 0)
                fail_msg("seed %u has a point out of bounds in frame %d", seed, frame);
        }
        scene_destroy(&t.s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strands_keep_their_length_and_a_saved_state_its_future),
        cmocka_unit_test(the_bounds_hold_every_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
