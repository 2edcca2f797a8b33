// The mesh as growing hair feels it: a distance field to steer by, and the triangles themselves to
// keep an exact gap from.
#ifndef MN_GROUND_H
#define MN_GROUND_H

#include "base/simd.h"
#include "base/tree.h"
#include "field/field.h"

typedef struct mn_touch {
    float distance; // negative inside
    vec3 normal;    // zero far from the mesh
} mn_touch;

typedef void mn_feel_fn(const mn_field *field, const vec3 *points, uint32_t count,
                        mn_touch *touches);
MN_WIDE_DECLARE(mn_feel_fn, mn_feel);

typedef struct mn_ground {
    const mane_mesh *mesh;
    mn_field *field;
    mn_feel_fn *feel;
    float doubt; // the most that the field may be wrong by
    mn_tree triangles;
    const struct mn_mass *mass; // other hair, which only courses feel
} mn_ground;

// False if memory is out. Release the skin either way.
bool mn_ground_build(mn_ground *ground, const mane_mesh *mesh, mn_crew *crew,
                     const mane_allocator *allocator);
void mn_ground_release(mn_ground *ground, const mane_allocator *allocator);

static inline mn_touch ground_touch(const mn_ground *ground, vec3 point) {
    mn_touch touch;
    ground->feel(ground->field, &point, 1, &touch);
    return touch;
}

typedef struct mn_leeway {
    float gap;   // to keep from every triangle
    float reach; // the farthest that a point is moved to get it out of the mesh
    vec3 escape; // the direction in which to leave a crevice
} mn_leeway;

// A place near `point`, whose touch is given, that is clear of the skin.
vec3 mn_ground_clear(const mn_ground *ground, vec3 point, mn_touch touch, const mn_leeway *leeway);

#endif
