// Cohesion. A joint is bound to the highest-ranking joint of another strand that its sphere
// touches. Each clump's joints are drawn to its centre, so that the forces cancel and stay bounded
// however many they are, and they share their water.
#include "field/lattice_wide.h"
#include "water/wet_wide.h"

// A bridge of water stretches to this many times the distance at which it forms.
static const float stretch = 1.6f;
// How fast strands that touch even out their wetness, 1/s.
static const float sharing = 1.5f;

// The two halves of eight mn_beads.
typedef struct spheres {
    wv x, t;
    wf key, radius;
} spheres;

typedef struct clumps {
    wv center; // from the leading joint
    wf capacity, wetness;
    wf own_capacity, own_weight;
} clumps;

WIDE void read_rows(const mn_wet *wet, wf keys, size_t offset, wf rows[LANES]) {
    int32_t named[LANES];
    wi_store(named, wi_from_bits(keys));
    for (int lane = 0; lane < LANES; lane++) {
        const mn_bead *bead = &wet->beads[joint_of_key(&wet->grid, (uint32_t)named[lane])];
        rows[lane] = wf_load((const float *)bead + offset / sizeof(float));
    }
    wf_transpose(rows);
}

WIDE spheres spheres_of(const mn_wet *wet, wf keys) {
    wf r[LANES];
    read_rows(wet, keys, offsetof(mn_bead, x), r);
    return (spheres){{r[0], r[1], r[2]}, {r[4], r[5], r[6]}, r[3], r[7]};
}

WIDE clumps clumps_of(const mn_wet *wet, wf keys) {
    wf r[LANES];
    read_rows(wet, keys, offsetof(mn_bead, clump_moment), r);
    return (clumps){wv_scale((wv){r[0], r[1], r[2]}, share_of(wf_one(), r[3])), r[4],
                    share_of(r[5], r[4]), r[6], r[7]};
}

// Joints lie far apart along a strand, so that a sphere slides along it to the nearest place.
WIDE wm touches(const spheres *own, const spheres *other, wf length, float slack) {
    wv apart = wv_sub(other->x, own->x);
    wf along = wv_dot(apart, other->t), reach = wf_scale(wf_add(own->radius, other->radius), slack);
    wf beyond = wf_positive(wf_back(wf_abs(along), length, wf_splat(0.5f * slack)));
    wv across = wv_back(apart, other->t, along);
    return wf_less(wf_step(wv_dot(across, across), beyond, beyond), wf_square(reach));
}

WIDE wm differ(wf a, wf b) { return wm_or(wf_less(a, b), wf_less(b, a)); }

WIDE wf rank_of(const mn_neighbour_grid *grid, wf keys) {
    return wf_from_bits(wi_and(wi_from_bits(keys), wi_splat(-(1 << grid->index_bits))));
}

// A bond is only given up for a higher one, and so the bonds settle.
WIDE wm outranks(const mn_wet *wet, wf keys, wf partner) {
    return wf_less(rank_of(&wet->grid, partner), rank_of(&wet->grid, keys));
}

// Clumps zip up toward the tip: a joint tries the strand that the one before it is bound to.
WIDE wf zip(const mn_wet *wet, const spheres *own, wf partner, wf before, wf length) {
    wf next = wf_from_bits(wi_add(wi_from_bits(before), wi_splat(LANES)));
    wm higher = outranks(wet, before, partner);
    if (!wm_any(higher))
        return partner;
    next = wf_select(higher, next, partner);
    spheres other = spheres_of(wet, next);
    wm same_strand = wm_not(differ(other.key, next));
    return wf_select(wm_and(same_strand, touches(own, &other, length, 0.9f * stretch)), next,
                     partner);
}

// Or it meets whoever leads its cell, unless their two clumps would be too big as one.
WIDE wf meet(const mn_wet *wet, const spheres *own, const clumps *led, wf partner, wf length) {
    wi offset = wi_shift_left(nearest_node(&wet->grid.lattice, own->x), 2);
    wf found = wf_gather((const void *)wet->grid.leaders, offset);
    wm higher = outranks(wet, found, partner);
    if (!wm_any(higher))
        return partner;
    found = wf_select(higher, found, partner);
    spheres other = spheres_of(wet, found);
    wm joins = wm_and(higher, touches(own, &other, length, 1));
    if (!wm_any(joins))
        return partner;
    wm fits = wf_less(wf_add(led->capacity, clumps_of(wet, found).capacity),
                      wf_scale(led->own_capacity, wet->now.biggest_clump));
    return wf_select(wm_and(joins, fits), found, partner);
}

// Solves p − λ² p″ = f along the strand, which spreads each pull over about λ to either side and
// keeps the sum of the forces. `onward` is room for a factor for each segment.
static void diffuse(const lock *l, wv *pulls, wf *onward) {
    float range = l->now->wetting.diffusion * l->now->dry->metre / 2;
    wf joined = wf_zero(), kept = wf_zero();
    wv last = wv_zero();
    for (uint32_t i = 0; i < l->count; i++) {
        wf length = i + 1 < l->count ? l->links[i + 1].length : wf_zero();
        wf next = wf_where(wf_less(wf_zero(), length), share_of(wf_splat(range * range), length));
        wf heft = wf_step(l->links[i].mass, joined, kept);
        wf per_sum = share_of(wf_one(), wf_add(heft, next));
        pulls[i] = last =
            wv_scale(wv_step(wv_scale(pulls[i], l->links[i].mass), last, joined), per_sum);
        onward[i] = wf_mul(next, per_sum);
        kept = wf_mul(heft, per_sum);
        joined = next;
    }
    for (uint32_t i = l->count; i-- > 1;)
        pulls[i - 1] = wv_step(pulls[i - 1], pulls[i], onward[i - 1]);
}

void MN_WIDE(mn_cohere)(const mn_wet *wet, uint32_t batch, bool simulated, void *scratch) {
    lock l = lock_of(wet, batch);
    wv *pulls = wet->pulls + l.first;
    wf cohesion = cohesion_of(&l);
    float shared = f_min(sharing * l.now->dry->seconds, 0.25f);
    for (uint32_t i = 0; i < l.count; i++) {
        mn_wet_segment *segment = &l.wet[i];
        wf keys = keys_at(&l, i), partner = segment->partner;
        wm bound = differ(keys, partner);
        clumps led = clumps_of(wet, keys), joined = clumps_of(wet, partner);
        wf wetness = share_of(segment->water, led.own_capacity);
        wf wetter =
            wf_add(wf_sub(led.wetness, wetness), wf_where(bound, wf_sub(joined.wetness, wetness)));
        segment->water = wf_step(segment->water, led.own_capacity, wf_scale(wetter, shared));
        if (!simulated)
            continue;

        spheres own = spheres_of(wet, keys), leader = spheres_of(wet, partner);
        wv to_joined = wv_across(wv_add(wv_sub(leader.x, own.x), joined.center), leader.t);
        pulls[i] = wv_scale(wv_add(wv_across(led.center, own.t), wv_where(bound, to_joined)),
                            wf_mul(cohesion, share_of(led.own_weight, l.links[i].mass)));
        wf length = l.links[i].length;
        partner = wf_select(touches(&own, &leader, length, stretch), partner, keys);
        if (wet->now.zips)
            partner = i ? zip(wet, &own, partner, segment[-1].partner, length) : partner;
        else
            partner = meet(wet, &own, &led, partner, length);
        segment->partner = wf_select(wf_less(wf_zero(), led.own_capacity), partner, keys);
    }
    if (simulated && l.now->wetting.diffusion > 0)
        diffuse(&l, pulls, scratch);
}
