#include "solver/anchor.h"

#include "base/nearest.h"

bool mn_binder_prepare(mn_binder *binder, const mane_allocator *allocator) {
    return binder->known || mn_tree_build(&binder->triangles, binder->mesh.triangle_count,
                                          mn_triangle_bounds, &binder->mesh, allocator);
}

void mn_binder_release(mn_binder *binder, const mane_allocator *allocator) {
    mn_tree_release(&binder->triangles, allocator);
}

static mn_spot spot_of(const mn_binder *binder, uint32_t strand, vec3 root) {
    if (binder->known)
        return mn_spot_on(&binder->mesh, binder->nearest[strand], root);
    mn_spot spot = mn_nearest_spot(&binder->mesh, &binder->triangles, root, FLT_MAX);
    if (binder->nearest)
        binder->nearest[strand] = spot.triangle;
    return spot;
}

void mn_bind(const mn_binder *binder, const uint32_t strands[LANES], const wv *roots, bool turns,
             mn_anchor *anchor) {
    wv sides, others;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        mn_spot spot = spot_of(binder, strands[lane], wv_lane(roots, lane));
        const uint32_t *corners = binder->mesh.indices + 3 * (size_t)spot.triangle;
        const vec3 *vertices = binder->mesh.positions;
        for (int i = 0; i < 3; i++)
            anchor->corners[i].lane[lane] = (int32_t)(corners[i] * sizeof(vec3));
        anchor->u.lane[lane] = spot.u;
        anchor->v.lane[lane] = spot.v;
        wv_set_lane(&anchor->offset, lane, spot.away);
        wv_set_lane(&sides, lane, v3_sub(vertices[corners[1]], vertices[corners[0]]));
        wv_set_lane(&others, lane, v3_sub(vertices[corners[2]], vertices[corners[0]]));
    }
    anchor->home = *roots;
    anchor->turns = turns;
    anchor->to_local = wmat_transpose(triangle_axes(sides, others, wmat_identity()));
}

void mn_bind_beside(mn_anchor *anchor, uint32_t lane, const mn_anchor *other, uint32_t other_lane,
                    vec3 offset) {
    for (size_t at = 0; at < offsetof(mn_anchor, turns); at += sizeof(wf))
        memcpy((char *)anchor + at + lane * sizeof(float),
               (const char *)other + at + other_lane * sizeof(float), sizeof(float));
    wv_set_lane(&anchor->offset, lane, v3_add(wv_lane(&anchor->offset, lane), offset));
    wv_set_lane(&anchor->home, lane, v3_add(wv_lane(&anchor->home, lane), offset));
    anchor->turns = other->turns;
}

footing mn_footing_of(const mn_anchor *anchors, uint32_t i, const vec3 *vertices, const wv *root) {
    return footing_of(anchors, i, vertices, *root);
}

wq mn_footing_turn(const footing *skin) { return wq_of(skin->turn); }
