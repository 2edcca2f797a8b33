// Sweeps ribbons along eight locks at a time, on the curve of spline.h.
#include "base/wide_vector.h"
#include "geometry/lock_ribbons.h"

_Static_assert(sizeof(mane_lock_vertex) == LANES * sizeof(float), "a vertex is a transposed row");

// A lock to a lane.
typedef struct locks {
    const vec3 *points;
    wf root, tip; // where they are in `points`, in bytes
    wf strand, half_width, length, fade_rate;
    wv facing, edges[2]; // the last vertex on the left, and on the right
    float tip_rate;
    mane_lock_vertex *vertices[LANES];
    uint32_t counts[LANES], most_segments;
} locks;

// Past the tip, this gives the tip again.
WIDE wv joint_of(const locks *l, uint32_t joint) {
    wf place = wf_min(wf_offset(l->root, (float)(joint * sizeof(vec3))), l->tip);
    return wv_gather(l->points, wi_truncate(place));
}

WIDE wf safe_inverse(wf a) { return wf_inverse(wf_max(a, wf_splat(1e-18f))); }

// Returns where the vertices of the next locks start.
WIDE mane_lock_vertex *take_locks(locks *l, const mane_lock_ribbons_def *def, uint32_t first,
                                  mane_lock_vertex *vertices) {
    const uint32_t *offsets = def->strands->offsets;
    float roots[LANES], tips[LANES], widths[LANES];
    l->most_segments = 0;
    for (uint32_t i = 0; i < LANES; i++) {
        uint32_t strand = u_min(first + i, def->strands->count - 1);
        roots[i] = (float)(offsets[strand] - offsets[first]);
        tips[i] = (float)(offsets[strand + 1] - 1 - offsets[first]);
        widths[i] = mn_lock_width(def, strand);
        l->vertices[i] = vertices;
        l->counts[i] = strand == first + i ? mn_lock_vertex_count(def, strand) : 0;
        l->most_segments = u_max(l->most_segments, mn_segment_count(def->strands, strand));
        vertices += l->counts[i];
    }
    l->points = def->strands->points + offsets[first];
    l->root = wf_scale(wf_load(roots), sizeof(vec3));
    l->tip = wf_scale(wf_load(tips), sizeof(vec3));
    l->strand = wf_offset(wf_lane_index(), (float)first);
    l->half_width = wf_scale(wf_load(widths), 0.5f);
    l->facing = wv_splat(def->facing);
    l->tip_rate = 1 / def->tip_length;
    l->length = wf_zero();
    wv from = joint_of(l, 0);
    for (uint32_t k = 1; k <= l->most_segments; k++) {
        wv to = joint_of(l, k);
        l->length = wf_add(l->length, wv_length(wv_sub(to, from)));
        from = to;
    }
    // A stub must not fade away altogether.
    l->fade_rate = safe_inverse(wf_min(wf_splat(def->root_fade), wf_scale(l->length, 0.5f)));
    return vertices;
}

// Writes a pair of vertices. Inside a tight bend an edge would run backward and fold over, so it
// waits, and the ribbon fans out round it.
WIDE void put_rib(locks *l, uint32_t vertex, wv middle, wv side, wf along) {
    wv ahead = wv_cross(l->facing, side);
    wf tip = wf_scale(wf_sub(l->length, along), l->tip_rate), fade = wf_mul(along, l->fade_rate);
#pragma GCC unroll 2
    for (uint32_t right = 0; right < 2; right++, vertex++) {
        wv edge = wv_step(middle, side, right ? l->half_width : wf_neg(l->half_width));
        if (vertex > 1)
            edge = wv_select(wf_less(wv_dot(wv_sub(edge, l->edges[right]), ahead), wf_zero()),
                             l->edges[right], edge);
        l->edges[right] = edge;
        wf rows[LANES] = {edge.x, edge.y, edge.z, wf_splat((float)right),
                          along,  tip,    fade,   l->strand};
        wf_transpose(rows);
#pragma GCC unroll 8
        for (uint32_t i = 0; i < LANES; i++)
            if (vertex < l->counts[i])
                wf_store((float *)&l->vertices[i][vertex], rows[i]);
    }
}

typedef struct segment {
    wv step;
    wf chord;
} segment;

WIDE segment segment_between(wv from, wv to) {
    wv step = wv_sub(to, from);
    return (segment){step, wv_length(step)};
}

// The way across a ribbon, between `now` and `after`. A sliver has little say in it, and at a tip
// `before` makes up for one, so that nothing jumps as a lock gains a joint.
WIDE wv side_between(const locks *l, segment before, segment now, segment after) {
    wf lacking = wf_positive(wf_sub(before.chord, wf_add(now.chord, after.chord)));
    wv heading = wv_step(wv_add(now.step, after.step), before.step,
                         wf_mul(lacking, safe_inverse(before.chord)));
    return wv_unit(wv_cross(heading, l->facing));
}

WIDE wv velocity_between(segment now, segment after) {
    return wv_scale(wv_add(now.step, after.step), safe_inverse(wf_add(now.chord, after.chord)));
}

WIDE void sweep(locks *l, uint32_t pieces) {
    wv from = joint_of(l, 0), to = joint_of(l, 1);
    segment before = {wv_zero(), wf_zero()}, now = segment_between(from, to);
    wv side = side_between(l, before, before, now), velocity = velocity_between(before, now);
    wf along = wf_zero();
    put_rib(l, 0, from, side, along);
    for (uint32_t k = 0, vertex = 2; k < l->most_segments; k++, vertex += 2) {
        wv beyond = joint_of(l, k + 2), leaving = wv_scale(velocity, now.chord);
        segment after = segment_between(to, beyond);
        wv next_side = side_between(l, before, now, after);
        velocity = velocity_between(now, after);
        wv cubic = wv_step(wv_step(leaving, velocity, now.chord), now.step, wf_splat(-2));
        wv bend = wv_sub(wv_sub(now.step, leaving), cubic);
        for (uint32_t i = 1; i < pieces; i++, vertex += 2) {
            wf t = wf_splat((float)i / (float)pieces);
            put_rib(l, vertex, wv_step(from, wv_step(leaving, wv_step(bend, cubic, t), t), t),
                    wv_unit(wv_lerp(side, next_side, t)), wf_step(along, now.chord, t));
        }
        along = wf_add(along, now.chord);
        put_rib(l, vertex, to, next_side, along);
        from = to;
        to = beyond;
        before = now;
        now = after;
        side = next_side;
    }
}

void MN_WIDE(mn_sweep_locks)(const mane_lock_ribbons_def *def, mane_lock_vertex *vertices) {
    for (uint32_t first = 0; first < def->strands->count; first += LANES) {
        locks l;
        vertices = take_locks(&l, def, first, vertices);
        sweep(&l, def->subdivisions);
    }
}
