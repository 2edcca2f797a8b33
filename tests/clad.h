// Measures of modelled hair that is being driven, against the triangles of its body.
#ifndef TESTS_CLAD_H
#define TESTS_CLAD_H

#include "base/memory.h"
#include "character/rays.h"
#include "support.h"

// Modelled hair in a world, on a body that does not deform.
typedef struct clad {
    mane_world *world;
    mane_body *body;
    mane_hair *hair;
    mane_modelled *modelled;
} clad;

static inline uint32_t points_in(const mane_modelled *modelled) {
    const mane_strands *guides = mane_modelled_guides(modelled);
    return guides->offsets[guides->count];
}

// The guides' points in the body's space, for `free`.
static inline vec3 *pose_clad(const clad *c) {
    uint32_t count = points_in(c->modelled);
    vec3 *points = calloc(count, sizeof *points);
    mane_pose unmoved = mane_default_pose();
    assert_ok(mane_hair_read_points(c->hair, &unmoved, points, sizeof *points, count, NULL));
    assert_ok(mane_modelled_pose(c->modelled, points, count, NULL));
    return points;
}

// For `free`.
static inline vec3 *vertices_of(const clad *c) {
    uint32_t count = mane_modelled_mesh(c->modelled)->vertex_count;
    vec3 *vertices = calloc(count, sizeof *vertices);
    free(pose_clad(c));
    assert_ok(mane_modelled_read_vertices(c->modelled, vertices, NULL, count, NULL));
    return vertices;
}

// By the nearest triangle. A point is inside if nearly all rays from it first meet a back.
static inline float depth_in(const mn_target *body, vec3 point) {
    mn_spot spot = mn_nearest_spot(&body->mesh, &body->tree, point, FLT_MAX);
    if (v3_dot(spot.away, area_vector(&body->mesh, spot.triangle)) > 0)
        return 0;
    int inside = 0;
    for (uint32_t i = RAY_COUNT / 14; i < RAY_COUNT; i += RAY_COUNT / 7) {
        mn_hit hits[MOST_HITS];
        inside += mn_cast(body, point, mn_ray_direction(i), FLT_MAX, hits) && hits->leaves;
    }
    return inside >= 6 ? sqrtf(spot.squared) : 0;
}

static inline void set_wind(const clad *c, vec3 wind) {
    mane_air air = mane_default_air();
    air.wind = wind;
    air.gust = 0.5f;
    assert_ok(mane_world_set_air(c->world, &air, NULL));
}

// The worst of a run, in metres.
typedef struct ordeal {
    double moved;   // from how it was modelled
    double sunk;    // a vertex that swings, deeper into the body than it was modelled
    double crowned; // how far any moved that lies over the top of the skull
} ordeal;

static inline ordeal blow(const clad *c, vec3 wind, int tenths) {
    const mane_mesh *mesh = mane_modelled_mesh(c->modelled);
    const mane_head *head = mane_modelled_head(c->modelled);
    mn_target body = {*mane_modelled_solid(c->modelled), .outward = 1};
    mane_allocator allocator;
    assert_ok(mn_take_allocator(&allocator, NULL, NULL));
    assert_true(mn_target_index(&body, &allocator));
    assert_ok(mane_body_reset(c->body, NULL));
    set_wind(c, wind);
    ordeal worst = {0};
    for (int tenth = 1; tenth <= tenths; tenth++) {
        assert_ok(mane_world_step(c->world, 0.1, NULL));
        vec3 *now = vertices_of(c);
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            vec3 rest = mesh->positions[i], out = v3_sub(rest, head->center);
            float moved = v3_distance(now[i], rest);
            worst.moved = worse(worst.moved, moved);
            if (v3_length(out) < 1.2f * head->radius && out.y > 0.9f * head->radius)
                worst.crowned = worse(worst.crowned, moved);
            float depth = moved > 1e-3f && tenth % 3 == 0 ? depth_in(&body, now[i]) : 0;
            if (depth > worst.sunk)
                worst.sunk = worse(worst.sunk, depth - depth_in(&body, rest));
        }
        free(now);
    }
    mn_tree_release(&body.tree, &allocator);
    return worst;
}

// From rest: it turns and nods about its neck, and sways.
static inline mane_pose dance_at(const mane_head *head, double time) {
    double share = pow(sin(MN_PI / 2 * fmin(time, 1)), 2), turns = 2 * MN_PI * time;
    vec3 neck = v3_step(head->center, v3(0, -1, 0), head->radius);
    mane_pose pose = mane_default_pose();
    pose.rotation = q_mul(q_about(v3(1, 0, 0), 0.2 * share * sin(0.6 * turns)),
                          q_about(v3(0, 1, 0), 0.7 * share * sin(0.9 * turns)));
    vec3 shift = v3_sub(neck, q_rotate(pose.rotation, neck));
    pose.position = (mane_dvec3){shift.x + 0.15 * share * sin(0.8 * turns), shift.y, shift.z};
    return pose;
}

// The farthest apart that tips are in a dance at 30, 60 and 144 frames a second, as a share of
// their guides' lengths. `swing` gets the farthest that one left its place, likewise.
static inline double frame_rate_gap(const clad *c, vec3 wind, double *swing) {
    enum { SAMPLE_RATE = 6, SAMPLES = 2 * SAMPLE_RATE + 1 };
    const int rates[] = {30, 60, 144};
    const mane_strands *guides = mane_modelled_guides(c->modelled);
    assert_ok(mane_body_reset(c->body, NULL));
    set_wind(c, wind);
    size_t size = mane_world_state_size(c->world);
    void *start = malloc(size);
    assert_ok(mane_world_save_state(c->world, start, size, NULL));
    vec3 *seen[COUNT(rates)][SAMPLES];
    for (size_t r = 0; r < COUNT(rates); r++) {
        for (int frame = 0, each = rates[r] / SAMPLE_RATE; frame <= (SAMPLES - 1) * each; frame++) {
            mane_pose pose = dance_at(mane_modelled_head(c->modelled), (double)frame / rates[r]);
            assert_ok(mane_body_set_pose(c->body, &pose, NULL));
            assert_ok(mane_world_step(c->world, frame ? 1.0 / rates[r] : 0, NULL));
            if (frame % each == 0)
                seen[r][frame / each] = pose_clad(c);
        }
        assert_ok(mane_world_restore_state(c->world, start, size, NULL));
    }
    double gap = *swing = 0;
    for (uint32_t g = 0; g < guides->count; g++) {
        uint32_t tip = guides->offsets[g + 1] - 1;
        double length = 0;
        for (uint32_t p = guides->offsets[g]; p < tip; p++)
            length += v3_distance(guides->points[p], guides->points[p + 1]);
        for (size_t i = 0; i < COUNT(rates) * SAMPLES; i++) {
            vec3 own = seen[i % 3][i / 3][tip];
            gap = worse(gap, v3_distance(own, seen[(i + 1) % 3][i / 3][tip]) / length);
            *swing = worse(*swing, v3_distance(own, guides->points[tip]) / length);
        }
    }
    for (size_t i = 0; i < COUNT(rates) * SAMPLES; i++)
        free(seen[i % 3][i / 3]);
    free(start);
    return gap;
}

#endif
