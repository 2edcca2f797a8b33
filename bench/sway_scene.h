// The sway scene: straight strands stand out from the upper half of a ball, which they collide with
// and which swings from side to side. Its own sine keeps the state hash the same on every platform.
#ifndef BENCH_SWAY_SCENE_H
#define BENCH_SWAY_SCENE_H

#include "base/vector.h"

#include <mane/mane.h>
#include <stdlib.h>

enum { SWAY_SEGMENTS = 16, SWAY_POINTS = SWAY_SEGMENTS + 1 };
enum { SWAY_FRAMES = 60 }; // in a second, which is one swing there and back
#define SWAY_LENGTH 0.3f
#define SWAY_RADIUS 0.1f
#define SWAY_REACH 0.1

// SWAY_POINTS for each strand, for the caller to free; or NULL. The roots lie on a golden spiral.
static inline vec3 *sway_points(uint32_t strands) {
    vec3 *points = calloc((size_t)strands * SWAY_POINTS, sizeof *points);
    for (uint32_t i = 0; points && i < strands; i++) {
        double height = (i + 0.5) / strands, around = MN_PI * (3 - sqrt(5)) * i;
        double across = sqrt(1 - height * height);
        vec3 out = v3(across * mn_cos(around), height, across * mn_sin(around));
        for (uint32_t k = 0; k < SWAY_POINTS; k++)
            points[i * SWAY_POINTS + k] =
                v3_scale(out, SWAY_RADIUS + SWAY_LENGTH * k / SWAY_SEGMENTS);
    }
    return points;
}

// Where the ball is at the end of a frame. It starts at the origin, and the first frame is 1.
static inline mane_pose sway_pose(uint32_t frame) {
    mane_pose pose = mane_default_pose();
    pose.position.x = SWAY_REACH * mn_sin(2 * MN_PI * (frame % SWAY_FRAMES) / SWAY_FRAMES);
    return pose;
}

// The largest change in a strand's length, as a share of it. NaN if any point is.
static inline double sway_stretch(const vec3 *points, uint32_t strands) {
    double worst = 0;
    for (uint32_t i = 0; i < strands && !isnan(worst); i++, points += SWAY_POINTS) {
        double length = 0;
        for (uint32_t k = 0; k < SWAY_SEGMENTS; k++)
            length += v3_distance(points[k], points[k + 1]);
        double stretch = fabs(length / SWAY_LENGTH - 1);
        worst = stretch < worst ? worst : stretch;
    }
    return worst;
}

// Adds the ball and its hair to a world. Then, each frame, give the body sway_pose(frame) and step
// by 1.0 / SWAY_FRAMES.
static inline mane_status sway_add(mane_world *world, uint32_t strands, mane_body **body,
                                   mane_hair **hair, mane_error *error) {
    mane_collider ball = mane_sphere(v3(0, 0, 0), SWAY_RADIUS);
    mane_body_def body_def = mane_default_body_def();
    body_def.collider_count = 1;
    body_def.colliders = &ball;
    mane_air air = mane_default_air();
    air.shielding = 0;
    mane_status status = mane_world_set_air(world, &air, error);
    if (status == MANE_OK)
        status = mane_body_create(world, &body_def, body, error);
    if (status != MANE_OK)
        return status;

    vec3 *points = sway_points(strands);
    uint32_t *offsets = calloc((size_t)strands + 1, sizeof *offsets);
    for (uint32_t i = 0; offsets && i <= strands; i++)
        offsets[i] = i * SWAY_POINTS;
    mane_strands view = mane_default_strands();
    view.count = strands;
    view.offsets = offsets;
    view.points = points;
    mane_hair_def hair_def = mane_default_hair_def();
    hair_def.strands = &view;
    hair_def.guides = MANE_ALL_GUIDES;
    hair_def.hold = 0;
    hair_def.volume = 0;
    status = mane_hair_create(*body, &hair_def, hair, error); // refuses a NULL array
    free(offsets);
    free(points);
    return status;
}

#endif
