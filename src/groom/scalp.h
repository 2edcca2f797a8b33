// What a groom grows from, for telling its roots from its tips.
#ifndef MN_SCALP_H
#define MN_SCALP_H

#include "base/nearest.h"
#include "groom/groom.h"

typedef struct mn_scalp {
    mane_mesh head; // or, if it has no triangles, this sphere
    mn_tree triangles;
    float size; // of the head
    vec3 center;
    float radius;    // 0 if no sphere fits
    float roughness; // a point this near may be on it
    bool is_all_backward;
} mn_scalp;

// `head` may be NULL. Release the scalp even if this fails.
mane_status mn_find_scalp(mn_scalp *scalp, const mane_groom *groom, const mane_mesh *head,
                          mane_error *error);
void mn_release_scalp(mn_scalp *scalp, const mane_groom *groom);

// The sphere that fits points within `bounds` best. Its radius is 0 if they are flat.
mn_scalp mn_sphere_through(const vec3 *points, uint32_t count, box bounds);

// From the nearest place on the scalp to the point.
vec3 mn_off_scalp(const mn_scalp *scalp, vec3 point);

bool mn_is_backward(const mn_scalp *scalp, const mane_strands *strands, uint32_t strand);

#endif
