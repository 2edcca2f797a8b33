// What the tests of the salon's tools share.
#ifndef TESTS_SALON_H
#define TESTS_SALON_H

#include "figure.h"

// A scene whose points are read in the world, and may change in number.
typedef struct chair {
    scene s;
    mane_salon *salon;
} chair;

static inline void chair_read(chair *c) {
    scene *s = &c->s;
    s->rest = mane_hair_strands(s->hair);
    s->point_count = s->rest->offsets[s->rest->count];
    free(s->points);
    s->points = calloc(s->point_count + 1, sizeof(vec3));
    assert_ok(mane_hair_read_points(s->hair, NULL, s->points, sizeof(vec3), s->point_count, NULL));
}

static inline chair empty_chair(setup how) {
    chair c = {0};
    assert_ok(mane_world_create(&how.world, &c.s.world, NULL));
    assert_ok(mane_world_set_air(c.s.world, &how.air, NULL));
    assert_ok(mane_body_create(c.s.world, &how.body, &c.s.body, NULL));
    return c;
}

static inline chair chair_of(setup how, const mane_salon_def *def, const mane_strands *strands) {
    chair c = empty_chair(how);
    mane_error error;
    how.hair.strands = strands;
    if (mane_salon_create(c.s.body, &how.hair, def, &c.salon, &error))
        fail_msg("%s", error.message);
    c.s.hair = mane_salon_hair(c.salon);
    chair_read(&c);
    return c;
}

// Takes the tuft over.
static inline chair chair_create(setup how, const mane_salon_def *def, tuft hair) {
    chair c = chair_of(how, def, &hair.strands);
    tuft_destroy(&hair);
    return c;
}

static inline void chair_run(chair *c, double seconds, motion *moves) {
    for (long frame = lround(seconds * 60); frame > 0; frame--) {
        c->s.time += 1.0 / 60;
        if (moves) {
            mane_pose pose = moves(c->s.time);
            assert_ok(mane_body_set_pose(c->s.body, &pose, NULL));
        }
        assert_ok(mane_world_step(c->s.world, 1.0 / 60, NULL));
    }
    chair_read(c);
}

static inline double strand_length(const chair *c, uint32_t strand) {
    return path_length(c->s.points, c->s.rest->offsets[strand], c->s.rest->offsets[strand + 1]);
}

static inline mane_dvec3 far(vec3 p) { return (mane_dvec3){p.x, p.y, p.z}; }
static inline mane_brush ball_at(vec3 center, float radius) {
    return (mane_brush){far(center), radius, {0, 0, 0}};
}

// The turn at point i, in radians.
static inline double bend_at(const vec3 *points, uint32_t i) {
    vec3 a = v3_unit(v3_sub(points[i], points[i - 1])),
         b = v3_unit(v3_sub(points[i + 1], points[i]));
    return atan2f(v3_length(v3_cross(a, b)), v3_dot(a, b));
}

// How far the worst joint bends past `limit`, and past its groomed bend. A sliver has no direction
// to speak of.
static inline double worst_overbend(const chair *c, double limit) {
    const mane_strands *rest = c->s.rest;
    double worst = 0;
    for (uint32_t s = 0; s < rest->count; s++)
        for (uint32_t i = rest->offsets[s] + 1; i + 1 < rest->offsets[s + 1]; i++)
            if (v3_distance(rest->points[i], rest->points[i + 1]) > 1e-3)
                worst =
                    worse(worst, bend_at(c->s.points, i) - fmax(limit, bend_at(rest->points, i)));
    return worst;
}

// A copy of how the hair is now, for the caller to destroy.
static inline mane_groom *snapshot(const chair *c) {
    mane_strands posed = *c->s.rest;
    posed.points = c->s.points;
    mane_groom *copy = NULL;
    assert_ok(mane_groom_create(&posed, NULL, &copy, NULL));
    return copy;
}

typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

static inline bool append_bytes(void *context, const void *bytes, size_t size) {
    saved *file = context;
    uint8_t *longer = realloc(file->bytes, file->size + size);
    if (longer) {
        memcpy(longer + file->size, bytes, size);
        *file = (saved){longer, file->size + size};
    }
    return longer;
}

#endif
