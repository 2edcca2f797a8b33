// Colliders and meshes as one hair meets them in one step: in the frame of the hair's body.
#ifndef MN_OBSTACLE_H
#define MN_OBSTACLE_H

#include "field/field.h"

#include <mane/hair.h>

typedef enum mn_obstacle_kind { MN_BALL, MN_ROD, MN_HALF_SPACE, MN_MESH } mn_obstacle_kind;

typedef struct mn_obstacle {
    mn_obstacle_kind kind;
    vec3 point;       // a ball's centre, a rod's start, or a point of the half space's surface
    vec3 axis;        // from a rod's start to its end, or the half space's normal
    float radius;     //
    bool thin;        // could pass between two joints
    bool moves;       // if not, `motion` is unset
    affine motion;    // how far its point at x has come in this step
    bool elsewhere;   // the mesh is another body's; if not, the two maps are unset
    affine into, out; // of the mesh's coordinates
    const mn_field *field;
} mn_obstacle;

mane_status mn_check_collider(const mane_collider *collider, mane_error *error);

// The box of a collider, which for a plane is all of space.
box mn_collider_bounds(const mane_collider *collider);

// `map` takes the collider's coordinates to the hair's, and may rotate, mirror and scale evenly.
mn_obstacle mn_collider_obstacle(const mane_collider *collider, const affine *map,
                                 float longest_segment);

#endif
