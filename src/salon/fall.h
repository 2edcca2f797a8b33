// Things that fall from the hair. Each is one point to the air and the bodies, and a cut piece is
// laid out from its point afresh for each frame, so that it can neither stretch nor crumple.
#ifndef MN_FALL_H
#define MN_FALL_H

#include "base/random.h"
#include "base/wide_vector.h"
#include "solver/obstacle.h"

enum { MN_FALL_RATE = 60 }; // steps a second

typedef struct mn_fall_pose {
    vec3 x;
    float rock;  // from side to side: -1 to 1
    float slump; // from 0 as it lands, to 1 when it lies flat
} mn_fall_pose;

typedef struct mn_particle {
    mn_fall_pose before, now;
    vec3 velocity;
    vec3 away;         // a level direction, in which it flutters and slides
    float veer, coil;  // how far from that it lies on the floor, and how much more each metre
    float swing, pace; // `rock`'s speed, and its radians a step
    float drag;        // per second
    float floor;       // the height at which it stops
    uint32_t age;      // in steps
} mn_particle;

// In the world's axes.
typedef struct mn_fall_air {
    vec3 gravity, wind;
    float drag;     // a factor
    vec3 plane;     // the normal of one that all keep to, or zero
    uint32_t steps; // to take
    float share;    // of the way from the last step but one to the last, at which they are seen
    mane_simd simd;
} mn_fall_air;

static inline bool particle_rests(const mn_particle *particle) {
    return particle->before.slump == 1;
}

// It is at rest at `x`, and `out` points to there from the head.
mn_particle mn_particle_at(vec3 x, vec3 out, vec3 plane, float drag, float floor, rng *random);

// Each takes at most LANES of them.
void mn_move_particles(mn_particle *particles, uint32_t count, const mn_fall_air *air,
                       const mn_solids *solids);
// Lays those that are `moving`. Piece i has the points from offsets[i], each of which has an edge
// from the one before it.
void mn_lay_pieces(const mn_particle *particles, const bool *moving, uint32_t count,
                   const mn_fall_air *air, const mn_solids *solids, const uint32_t *offsets,
                   const vec3 *edges, vec3 *points);

mn_fall_pose mn_particle_pose(const mn_particle *particle, float share);
quat mn_particle_turn(const mn_particle *particle, float rock);

// The solid that is nearest to each of eight points.
typedef struct mn_touch {
    wf distance;
    wv normal;
    wf bears; // 1 if things may come to rest on it: a plane, or part of another body
} mn_touch;
typedef void mn_touch_fn(const mn_solids *solids, const wv *x, mn_touch *touch);
MN_WIDE_DECLARE(mn_touch_fn, mn_find_touch);

#endif
