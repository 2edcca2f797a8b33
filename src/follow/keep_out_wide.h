// Keeping strands that are being placed out of obstacles. Nearly all points are let off by one of
// two quick tests.
#ifndef MN_KEEP_OUT_WIDE_H
#define MN_KEEP_OUT_WIDE_H

#include "solver/contact_wide.h"

enum { NUDGE_RUN = 16 };
// The farthest that a follower's point is moved by itself, as a share of its segment's length.
static const float most_nudge = 0.12f;

// A flock or a batch on its way to its place. Its points are measured from its roots, and leave
// them out.
typedef struct placed {
    wv root;
    wv *points;
    uint32_t count;
    float gap;                  // to keep
    const mn_segment *segments; // of a batch
    const wv *groomed;          // of a flock, as are
    const float *rooms;
} placed;

// A follower may lie as deep in its own body as it was groomed, less how far it has moved since.
WIDE wf floor_for(const placed *strands, uint32_t i, const mn_obstacle *obstacle) {
    if (strands->segments)
        return wf_sub(wf_splat(strands->gap), strands->segments[i].allowance);
    if (!obstacle->own || strands->rooms[i] >= strands->gap)
        return wf_splat(strands->gap);
    wf groomed = nearest_surface(obstacle, wv_add(strands->root, strands->groomed[i])).distance;
    wf moved = wv_length(wv_sub(strands->points[i], strands->groomed[i]));
    return wf_min(wf_splat(strands->gap),
                  wf_add(wf_max(groomed, wf_splat(strands->rooms[i])), moved));
}

// Swings segment i until its far end is out of the obstacle. False if it was not in it.
static bool swing_out(const placed *strands, uint32_t i, const mn_obstacle *obstacle) {
    surface found = nearest_surface(obstacle, wv_add(strands->root, strands->points[i]));
    if (!wm_any(wf_less(found.distance, wf_splat(strands->gap))))
        return false;
    wv near = i ? strands->points[i - 1] : wv_zero(), e = wv_sub(strands->points[i], near);
    wf floor = floor_for(strands, i, obstacle), length = wv_length(e);
    wv t = wv_scale(e, wf_inverse(wf_max(length, wf_splat(1e-18f))));
    for (int tries = 1;; tries++) {
        wf depth = wf_sub(floor, found.distance);
        t = lifted(t, found.normal, depth, length);
        strands->points[i] = wv_step(near, t, length);
        if (tries == 3 || wm_all(wf_less(depth, wf_splat(4 * strands->gap))))
            return true;
        found = nearest_surface(obstacle, wv_add(strands->root, strands->points[i]));
    }
}

// The first point that has gone far enough from its groomed place to reach its own, rigid body.
WIDE uint32_t first_astray(const placed *strands) {
    uint32_t i = 0;
    for (; i < strands->count; i++) {
        wv off = wv_sub(strands->points[i], strands->groomed[i]);
        float room = f_max(strands->rooms[i], strands->gap);
        if (wm_any(wf_less(wf_splat(room * room), wv_dot(off, off))))
            break;
    }
    return i;
}

// Lifts the far end of segment i, with no regard for lengths. False if it is too deep for that.
WIDE bool nudge_out(const placed *strands, uint32_t i, const mn_obstacle *obstacle) {
    wv x = strands->points[i], e = i ? wv_sub(x, strands->points[i - 1]) : x;
    surface found = nearest_surface(obstacle, wv_add(strands->root, x));
    wf depth = wf_positive(wf_sub(floor_for(strands, i, obstacle), found.distance));
    if (wm_any(wf_less(wf_scale(wv_dot(e, e), most_nudge * most_nudge), wf_square(depth))))
        return false;
    strands->points[i] = wv_step(x, found.normal, depth);
    return true;
}

// Nudges the points that graze a mesh, from `first` on. None waits for another, and so their
// look-ups overlap. Returns the first that needs a swing, or the end of a run of points.
WIDE uint32_t nudge_run(const placed *strands, uint32_t first, const mn_obstacle *obstacle,
                        const glance *look) {
    uint32_t close[NUDGE_RUN], count = 0, end = u_min(first + NUDGE_RUN, strands->count);
    for (uint32_t i = first; i < end; i++) {
        close[count] = i;
        count += wm_any(glance_touches(look, strands->points[i]));
    }
    for (uint32_t k = 0; k < count; k++)
        if (!nudge_out(strands, close[k], obstacle))
            return close[k];
    return end;
}

// What lies beyond a point that is swung out goes with it.
WIDE void keep_out(const placed *strands, const mn_obstacle *obstacle) {
    bool glancing = obstacle->kind == MN_MESH && !obstacle->elsewhere;
    glance look = glancing ? glance_at(obstacle->field, strands->root, strands->gap) : (glance){0};
    uint32_t i = obstacle->own && !obstacle_moves(obstacle) ? first_astray(strands) : 0;
    while (i < strands->count) {
        if (glancing && !strands->segments)
            i = nudge_run(strands, i, obstacle, &look);
        if (i == strands->count)
            break;
        wv unswung = strands->points[i];
        if ((!glancing || wm_any(glance_touches(&look, unswung))) &&
            swing_out(strands, i, obstacle)) {
            wv shift = wv_sub(strands->points[i], unswung);
            for (uint32_t k = i + 1; k < strands->count; k++)
                strands->points[k] = wv_add(strands->points[k], shift);
        }
        i++;
    }
}

#endif
