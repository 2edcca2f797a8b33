// The cap: a dome over the scalp, painted with the roots, which hides the skin between cards.
#ifndef MN_CAP_H
#define MN_CAP_H

#include "base/vector.h"
#include "cards/atlas.h"

enum { MN_CAP_NODES = 49, MN_MOST_CAP_CELLS = 32 }; // along a side

// The scalp, as a radius in each direction from the middle of the head. Directions lie on a chart,
// as on an azimuthal equidistant map, which the tile covers.
typedef struct mn_cap {
    affine axes;   // Z is the chart's pole
    float radius;  // the mean; 0 if the roots lie on no dome, and there is no cap
    float spacing; // of the roots, m
    mn_tile tile;
    float radii[MN_CAP_NODES][MN_CAP_NODES];
    bool is_hairy[MN_CAP_NODES][MN_CAP_NODES]; // at or beside roots
} mn_cap;

// A cap as a grid of triangles. Some of its vertices may be in none.
typedef struct mn_cap_mesh {
    uint32_t vertex_count, triangle_count;
    vec3 positions[(MN_MOST_CAP_CELLS + 1) * (MN_MOST_CAP_CELLS + 1)];
    mane_vec2 places[(MN_MOST_CAP_CELLS + 1) * (MN_MOST_CAP_CELLS + 1)]; // on the chart
    uint32_t indices[6 * MN_MOST_CAP_CELLS * MN_MOST_CAP_CELLS];
} mn_cap_mesh;

// The hair and the head must have been checked. `head` may be NULL. False if memory is out.
bool mn_find_cap(mn_cap *cap, const mane_drawn_hair *hair, uint32_t hair_count,
                 const mane_mesh *head, mn_workspace *workspace);

// A point as its place on the chart and its height over the scalp, m.
vec3 mn_on_cap(const mn_cap *cap, vec3 point);
// The direction of a place on the chart, of length 1.
vec3 mn_cap_direction(const mn_cap *cap, float x, float y);
// 1 where there are roots, and 0 at the cap's edge.
float mn_cap_share(const mn_cap *cap, float x, float y);

// The finest grid that has at most so many triangles. It lies just clear of the scalp.
void mn_mesh_cap(mn_cap_mesh *mesh, const mn_cap *cap, uint32_t triangles);

#endif
