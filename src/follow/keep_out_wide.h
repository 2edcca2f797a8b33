// Keeping followers out of obstacles. Nearly all points are let off by one of two quick tests.
#ifndef MN_KEEP_OUT_WIDE_H
#define MN_KEEP_OUT_WIDE_H

#include "solver/contact_wide.h"

enum { LOOKS_AT_ONCE = 32 };

// A packet on its way to its place. Its points are measured from its roots, and leave them out.
typedef struct placed {
    wv root;
    wf pushed; // in all
    // The push out of a skin fades away toward this depth. A limb that sweeps over a follower then
    // passes through it, where the follower would otherwise jump from one side to the other.
    wf deepest;
    wv *points;
    const wv *groomed;
    const float *clearances;
    uint32_t count;
    float gap;      // to keep
    uint32_t start; // the first point to look at
    // The first whose push has changed its segment much, if it starts as `count`.
    uint32_t first_bent;
    wv shift; // that skins have taken the rest of the strand by, up to 0.6 of `deepest`
} placed;

WIDE wv segment_of(const wv *points, uint32_t i) {
    return i ? wv_sub(points[i], points[i - 1]) : points[0];
}

WIDE bool is_local_mesh(const mn_obstacle *obstacle) {
    return obstacle->kind == MN_MESH && !obstacle->elsewhere;
}

// A point may lie as deep in its own body as it was groomed, less how far it has moved since.
WIDE wf floor_for(const placed *packet, uint32_t i, const mn_obstacle *obstacle) {
    if (!obstacle->own || packet->clearances[i] >= packet->gap)
        return wf_splat(packet->gap);
    wf groomed = nearest_surface(obstacle, wv_add(packet->root, packet->groomed[i])).distance;
    wf moved = wv_length(wv_sub(packet->points[i], packet->groomed[i]));
    return wf_min(wf_splat(packet->gap),
                  wf_add(wf_max(groomed, wf_splat(packet->clearances[i])), moved));
}

// Points are pushed straight out. A swing at constant length would flick from side to side where a
// follower meets the surface head on. A deep one takes the rest of the strand with it, which would
// otherwise come out of the far side. True if it did.
WIDE bool push_out(placed *packet, uint32_t i, const mn_obstacle *obstacle) {
    wf floor = wf_zero(), share = wf_one();
    wf shallow = wf_splat((obstacle->deforms ? 3 : 8) * packet->gap);
    wv start = wv_add(packet->root, packet->points[i]), push = wv_zero();
    int tries = 0;
    for (; tries < 3; tries++) {
        wv x = wv_add(start, push);
        surface found = is_local_mesh(obstacle)
                            ? field_surface_within(obstacle->field, x, packet->gap)
                            : nearest_surface(obstacle, x);
        if (!tries && !wm_any(wf_less(found.distance, wf_splat(packet->gap))))
            return false;
        if (!tries)
            floor = floor_for(packet, i, obstacle);
        wf depth = wf_positive(wf_sub(floor, found.distance));
        push = wv_step(push, found.normal, depth);
        if (wm_all(wf_less(depth, shallow)))
            break;
        if (obstacle->deforms && !tries)
            share = wf_saturate(wf_scale(wf_sub(wf_one(), wf_div(depth, packet->deepest)), 1.5f));
    }
    push = wv_scale(push, share);
    if (obstacle->deforms) {
        wv total = wv_add(packet->shift, push);
        wf most = wf_scale(packet->deepest, 0.6f);
        push = wv_sub(wv_scale(total, wf_div(most, wf_max(most, wv_length(total)))), packet->shift);
    }
    wf size = wv_length(push);
    packet->points[i] = wv_add(packet->points[i], push);
    packet->pushed = wf_add(packet->pushed, size);
    if (i < packet->first_bent) {
        wv e = segment_of(packet->groomed, i);
        if (wm_any(wf_less(wf_scale(wv_dot(e, e), 4e-4f), wf_square(size))))
            packet->first_bent = i;
    }
    if (!tries)
        return false;
    push = wv_back(push, push, wf_div(shallow, wf_max(size, shallow)));
    if (obstacle->deforms)
        packet->shift = wv_add(packet->shift, push);
    for (uint32_t k = i + 1; k < packet->count; k++)
        packet->points[k] = wv_add(packet->points[k], push);
    return true;
}

// The first point that has gone far enough from its groomed place to reach its own, rigid body.
WIDE uint32_t first_astray(const placed *packet) {
    uint32_t i = 0;
    for (; i < packet->count; i++) {
        wv off = wv_sub(packet->points[i], packet->groomed[i]);
        float clearance = f_max(packet->clearances[i], packet->gap);
        if (wm_any(wf_less(wf_splat(clearance * clearance), wv_dot(off, off))))
            break;
    }
    return i;
}

WIDE void keep_out(placed *packet, const mn_obstacle *obstacle) {
    uint32_t i = obstacle->own && !obstacle_moves(obstacle) ? first_astray(packet) : 0;
    i = u_max(i, packet->start);
    if (!is_local_mesh(obstacle)) {
        for (; i < packet->count; i++)
            push_out(packet, i, obstacle);
        return;
    }
    glance look = glance_at(obstacle->field, packet->root, packet->gap);
    while (i < packet->count) {
        // With no branch between them, the looks overlap.
        uint32_t close[LOOKS_AT_ONCE], count = 0;
        for (uint32_t end = u_min(i + LOOKS_AT_ONCE, packet->count); i < end; i++) {
            close[count] = i;
            count += wm_any(glance_touches(&look, packet->points[i]));
        }
        for (uint32_t k = 0; k < count; k++)
            if (push_out(packet, close[k], obstacle)) {
                i = close[k] + 1; // the looks beyond are out of date
                break;
            }
    }
}

#endif
