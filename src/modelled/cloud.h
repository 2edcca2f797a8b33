// A hair mesh as a cloud of points, each of which knows its way through the hair to the scalp.
#ifndef MN_HAIR_CLOUD_H
#define MN_HAIR_CLOUD_H

#include "fit/wearer.h"
#include "modelled/cells.h"

typedef struct mn_mote {
    vec3 point;
    float along;     // the length of that way, which is 0 for what lies on the scalp
    uint32_t parent; // the next on it, or itself
    bool in_cap;
} mn_mote;

typedef struct mn_hair_cloud {
    const mane_mesh *hair;
    // Per vertex: its loose piece lies mostly on the scalp. Such pieces have motes of their own, so
    // that a tail does not stick to the cap that it hangs against.
    bool *in_cap;
    mn_cells cells;
    mn_mote motes[MOST_CELLS]; // one for each cell
    // Room to work in.
    double costs[MOST_CELLS];
    uint32_t counts[MOST_CELLS], waiting[MOST_CELLS];
} mn_hair_cloud;

// False if memory is out. The caller releases `in_cap` either way.
bool mn_hair_cloud_fill(mn_hair_cloud *cloud, const mane_mesh *hair, const mn_wearer *wearer,
                        const mane_allocator *allocator);

// `along`, for a vertex of the hair.
float mn_hair_cloud_along(const mn_hair_cloud *cloud, uint32_t vertex);

#endif
