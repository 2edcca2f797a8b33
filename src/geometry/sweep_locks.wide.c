// Sweeps ribbons along eight locks at a time, on the curve of spline.h.
#include "base/wide_vector.h"
#include "geometry/lock_ribbons.h"

_Static_assert(sizeof(mane_lock_vertex) == LANES * sizeof(float), "a vertex is a transposed row");

// A ribbon's cross-piece.
typedef struct rib {
    wv middle, side, ahead;
    wf along;
    wf reach[2]; // to the left and to the right, in half widths
} rib;

// A lock to a lane.
typedef struct locks {
    wf root, tip; // where they are in `points`, in bytes
    wf strand, half_width, length, fade_rate;
    wv facing;
    rib last; // which waits for the next before it is written
    const vec3 *points;
    mane_lock_vertex *vertices[LANES];
    uint32_t counts[LANES], most_segments;
    float tip_rate;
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

// `across` follows a rib that is cut short, so that textures are cut with it and not squeezed.
WIDE void write_last_rib(const locks *l, uint32_t vertex) {
    const rib *r = &l->last;
    wf tip = wf_scale(wf_sub(l->length, r->along), l->tip_rate),
       fade = wf_mul(r->along, l->fade_rate);
#pragma GCC unroll 2
    for (uint32_t right = 0; right < 2; right++, vertex++) {
        wf share = right ? r->reach[1] : wf_neg(r->reach[0]);
        wv edge = wv_step(r->middle, r->side, wf_mul(share, l->half_width));
        wf across = wf_offset(wf_scale(share, 0.5f), 0.5f);
        wf rows[LANES] = {edge.x, edge.y, edge.z, across, r->along, tip, fade, l->strand};
        wf_transpose(rows);
#pragma GCC unroll 8
        for (uint32_t i = 0; i < LANES; i++)
            if (vertex < l->counts[i])
                wf_store((float *)&l->vertices[i][vertex], rows[i]);
    }
}

WIDE rib rib_at(const locks *l, wv middle, wv side, wf along) {
    return (rib){middle, side, wv_cross(l->facing, side), along, {wf_one(), wf_one()}};
}

// Inside a tight bend, the last rib and the next stop where they meet, or the ribbon would fold.
WIDE void add_rib(locks *l, uint32_t last_vertex, rib next) {
    rib *last = &l->last;
    wv step = wv_sub(next.middle, last->middle);
    wf gap = wf_min(wf_abs(wv_dot(step, last->ahead)), wf_abs(wv_dot(step, next.ahead)));
    wf turn = wf_mul(wv_dot(next.side, last->ahead), l->half_width);
    // The slack keeps rounding from cutting ribs that lie on each other.
    gap = wf_step(gap, l->half_width, wf_splat(1e-4f));
    wm meet = wm_and(wf_less(gap, wf_abs(turn)), wf_less(last->along, next.along));
    if (wm_any(meet)) {
        wf reach = wf_select(meet, wf_div(gap, wf_abs(turn)), wf_one());
        wm leftward = wf_less(wf_zero(), turn);
        next.reach[0] = wf_select(leftward, reach, wf_one());
        next.reach[1] = wf_select(leftward, wf_one(), reach);
        last->reach[0] = wf_min(last->reach[0], next.reach[0]);
        last->reach[1] = wf_min(last->reach[1], next.reach[1]);
    }
    write_last_rib(l, last_vertex);
    *last = next;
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

// How far the way across the middle of a segment is from the mean of those at its ends. This keeps
// ribs square to a long segment. On one that is short for its width, it would kink the edges.
WIDE wv swerve_of(const locks *l, segment now, wv side, wv next_side) {
    wf share = wf_saturate(wf_offset(wf_mul(now.chord, safe_inverse(l->half_width)), -1));
    wv swerve =
        wv_back(wv_cross(now.step, l->facing), wv_add(side, next_side), wf_scale(now.chord, 0.5f));
    return wv_scale(swerve, wf_mul(share, safe_inverse(now.chord)));
}

WIDE void sweep(locks *l, uint32_t pieces) {
    wv from = joint_of(l, 0), to = joint_of(l, 1);
    segment before = {wv_zero(), wf_zero()}, now = segment_between(from, to);
    wv side = side_between(l, before, before, now), velocity = velocity_between(before, now);
    wf along = wf_zero();
    uint32_t vertex = 0;
    l->last = rib_at(l, from, side, along);
    for (uint32_t k = 0; k < l->most_segments; k++, vertex += 2) {
        wv beyond = joint_of(l, k + 2), leaving = wv_scale(velocity, now.chord);
        segment after = segment_between(to, beyond);
        wv next_side = side_between(l, before, now, after);
        velocity = velocity_between(now, after);
        wv cubic = wv_step(wv_step(leaving, velocity, now.chord), now.step, wf_splat(-2));
        wv bend = wv_sub(wv_sub(now.step, leaving), cubic);
        wv swerve = swerve_of(l, now, side, next_side);
        for (uint32_t i = 1; i < pieces; i++, vertex += 2) {
            float share = (float)i / (float)pieces;
            wf t = wf_splat(share);
            wv middle = wv_step(from, wv_step(leaving, wv_step(bend, cubic, t), t), t);
            wv way =
                wv_step(wv_lerp(side, next_side, t), swerve, wf_splat(6 * share * (1 - share)));
            add_rib(l, vertex, rib_at(l, middle, wv_unit(way), wf_step(along, now.chord, t)));
        }
        along = wf_add(along, now.chord);
        add_rib(l, vertex, rib_at(l, to, next_side, along));
        from = to;
        to = beyond;
        before = now;
        now = after;
        side = next_side;
    }
    write_last_rib(l, vertex);
}

void MN_WIDE(mn_sweep_locks)(const mane_lock_ribbons_def *def, mane_lock_vertex *vertices) {
    for (uint32_t first = 0; first < def->strands->count; first += LANES) {
        locks l;
        vertices = take_locks(&l, def, first, vertices);
        sweep(&l, def->subdivisions);
    }
}
