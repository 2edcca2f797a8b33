// Colliders and meshes as one hair meets them in one step: in the frame of the hair's body.
#ifndef MN_OBSTACLE_H
#define MN_OBSTACLE_H

#include "field/field.h"

#include <mane/body.h>

typedef enum mn_obstacle_kind { MN_BALL, MN_ROD, MN_HALF_SPACE, MN_MESH } mn_obstacle_kind;

typedef struct mn_obstacle {
    mn_obstacle_kind kind;
    vec3 point;       // a ball's centre, a rod's start, or a point of the half space's surface
    vec3 axis;        // from a rod's start to its end, or the half space's normal
    float radius;     //
    bool thin;        // could pass between two joints
    bool own;         // belongs to the hair's body, and so was there when it was groomed
    bool elsewhere;   // is in another frame, or has been moved; if not, the maps are unset
    bool deforms;     //
    affine motion;    // how far its frame's point at x has come in this step
    affine into, out; // of the mesh's coordinates
    const mn_field *field;
} mn_obstacle;

// The obstacles around a body's hair, and room to list those of them that are near some strands.
typedef struct mn_solids {
    mn_obstacle *all;
    uint32_t count;
    const mn_obstacle **near;
} mn_solids;

static inline bool obstacle_moves(const mn_obstacle *obstacle) {
    return obstacle->elsewhere || obstacle->deforms;
}

mane_status mn_check_collider(const mane_collider *collider, mane_error *error);

static inline bool same_collider(const mane_collider *a, const mane_collider *b) {
    return v3_distance(a->a, b->a) == 0 && a->radius == b->radius &&
           (a->shape == MANE_SPHERE || v3_distance(a->b, b->b) == 0);
}

// The box of a collider, which for a plane is all of space.
box mn_collider_bounds(const mane_collider *collider);

// `frame` is an obstacle with only its maps and flags set.
mn_obstacle mn_collider_obstacle(const mane_collider *collider, const mn_obstacle *frame,
                                 float longest_segment);
// Adds to a collider's obstacle how it has moved within its own frame.
void mn_add_collider_motion(mn_obstacle *obstacle, const mane_collider *before,
                            const mane_collider *now);

#endif
