// Roots that stick to the triangles of a mesh that deforms, eight at a time.
#ifndef MN_ANCHOR_H
#define MN_ANCHOR_H

#include "base/tree.h"
#include "base/wide_matrix.h"

#include <mane/mesh.h>

typedef struct mn_anchor {
    wi corners[3]; // the triangle's vertices, as offsets in bytes
    wf u, v;       // the weights of its second and third corners, where it is nearest to the root
    wv offset;     // from there to the root, at rest
    wmat to_local; // the inverse of the triangle's axes at rest
    wv home;       // the root at rest
    wf give;       // how far from the root tied hair takes up the skin's slip, or zero
    bool turns;    // with the triangle; if not, the roots only move with it
} mn_anchor;

// Where roots are, and how the skin under them has turned from its rest.
typedef struct footing {
    wv root;
    wmat turn;
} footing;

// A mesh at rest, ready to have roots stuck to it.
typedef struct mn_binder {
    mane_mesh mesh;
    uint32_t *nearest; // per strand, the triangle that its root is bound to; or NULL
    bool known;        // those are read, and not searched for and written
    mn_tree triangles;
} mn_binder;

// Builds the tree, if it is needed. False if memory is out. Release the binder either way.
bool mn_binder_prepare(mn_binder *binder, const mane_allocator *allocator);
void mn_binder_release(mn_binder *binder, const mane_allocator *allocator);
void mn_bind(const mn_binder *binder, const uint32_t strands[LANES], const wv *roots, bool turns,
             mn_anchor *anchor);

// Binds a lane as another is bound, but `offset` from that root.
void mn_bind_beside(mn_anchor *anchor, uint32_t lane, const mn_anchor *other, uint32_t other_lane,
                    vec3 offset);

// Along a triangle's first side, across it, and out of it. One with no area keeps `fallback`.
WIDE wmat triangle_axes(wv side, wv other, wmat fallback) {
    wv normal = wv_cross(side, other);
    wm sound = wf_less(wf_splat(1e-30f), wv_dot(normal, normal));
    wv x = wv_unit(side), z = wv_unit(wv_across(normal, x));
    return (wmat){wv_select(sound, x, fallback.x), wv_select(sound, wv_cross(z, x), fallback.y),
                  wv_select(sound, z, fallback.z)};
}

WIDE_SHARED footing footing_on(const mn_anchor *anchor, const vec3 *vertices) {
    wv corner = wv_gather(vertices, anchor->corners[0]);
    wv side = wv_sub(wv_gather(vertices, anchor->corners[1]), corner);
    wv other = wv_sub(wv_gather(vertices, anchor->corners[2]), corner);
    wmat turn = wmat_identity();
    if (anchor->turns)
        turn = wmat_mul(triangle_axes(side, other, wmat_transpose(anchor->to_local)),
                        anchor->to_local);
    wv along =
        wv_step(wv_step(wmat_apply(turn, anchor->offset), side, anchor->u), other, anchor->v);
    return (footing){wv_add(corner, along), turn};
}

// Hair that is tied stays with the skull while the nape slips a little under it. This is how far a
// root has gone without its strand, which is simulated as if it had not, and stretched when read.
WIDE wv slip_of(const mn_anchor *anchor, wv root) {
    if (!anchor || anchor->turns)
        return wv_zero();
    wv moved = wv_sub(root, anchor->home);
    wf most = wf_scale(anchor->give, 0.5f);
    return wv_scale(moved, wf_div(most, wf_max(wf_max(wv_length(moved), most), wf_splat(1e-30f))));
}

// Stretches points that are measured from their roots back over that slip.
WIDE void take_up_slip(const mn_anchor *anchor, wv root, wv *points, uint32_t count) {
    wv slip = slip_of(anchor, root);
    wf share = wf_zero(), per_length = wf_inverse(wf_max(anchor->give, wf_splat(1e-18f)));
    for (uint32_t i = 0; i < count; i++) {
        share = wf_clamp(wf_mul(wv_length(points[i]), per_length), share, wf_one());
        points[i] = wv_back(points[i], slip, share);
    }
}

WIDE footing footing_of(const mn_anchor *anchors, uint32_t i, const vec3 *vertices, wv root) {
    return anchors ? footing_on(&anchors[i], vertices) : (footing){root, wmat_identity()};
}

// footing_of, and a footing's turn as a quaternion, compiled once for all code outside the kernels.
footing mn_footing_of(const mn_anchor *anchors, uint32_t i, const vec3 *vertices, const wv *root);
wq mn_footing_turn(const footing *skin);

#endif
