// Making a batch known to other strands and to drops.
#include "field/lattice_wide.h"
#include "water/wet_wide.h"

enum { MOST_SAMPLES = 16 };

// Roots hold strands apart. Spheres reach their size this many metres along, or halfway.
static const float rooted = 0.14f;

WIDE void claim(const mn_lattice *lattice, _Atomic uint32_t *cells, wv x, wi keys) {
    int32_t nodes[LANES], claims[LANES];
    wi_store(nodes, nearest_node(lattice, x));
    wi_store(claims, keys);
    for (int lane = 0; lane < LANES; lane++)
        claim_cell(&cells[nodes[lane]], (uint32_t)claims[lane]);
}

// In every cell that the segment, which ends at x, passes through.
WIDE void post_thirst(const mn_neighbour_grid *grid, wv x, wv e, wf keys, wf wetness,
                      uint32_t samples, wm real) {
    int bits = grid->index_bits;
    float ranks = (float)((1 << (KEY_BITS - bits)) - 1) * 0.999f;
    wi thirst = wi_shift_left(wi_truncate(wf_scale(wf_sub(wf_one(), wetness), ranks)), bits);
    wi index = wi_and(wi_from_bits(keys), wi_splat((1 << bits) - 1));
    wf key = wf_where(real, wf_from_bits(wi_add(wi_add(thirst, index), wi_splat(LEAST_KEY))));
    for (uint32_t k = 0; k < samples; k++) {
        float back = ((float)k + 0.5f + grid->place) / (float)samples;
        claim(&grid->thirst_lattice, grid->thirsty, wv_back(x, e, wf_splat(back)),
              wi_from_bits(key));
    }
}

WIDE void write_rows(float *first, wf rows[LANES]) {
    wf_transpose(rows);
    for (size_t lane = 0; lane < LANES; lane++)
        wf_store(first + lane * sizeof(mn_bead) / sizeof(float), rows[lane]);
}

void MN_WIDE(mn_post)(const mn_wet *wet, uint32_t batch, bool simulated, void *scratch) {
    (void)scratch;
    lock l = lock_of(wet, batch);
    const mn_neighbour_grid *grid = &wet->grid;
    float radius = l.now->wetting.cohesion_radius * l.now->dry->metre;
    bool thirsts = l.now->rained_on && (batch + grid->step) % grid->thirst_stride == 0;
    wf any = wf_zero(), freedom = wf_zero(),
       per_length = share_of(
           wf_one(), wf_min(wf_splat(rooted * l.now->dry->metre), wf_scale(l.batch->length, 0.5f)));
    wv x = l.batch->root, t = l.count ? wq_z_axis(l.segments[0].orientation) : wv_zero();
    for (uint32_t i = 0; i < l.count; i++) {
        wf length = l.links[i].length, capacity = capacity_of(&l, i), water = l.wet[i].water;
        wv e = wv_scale(t, length), before = t;
        x = wv_add(x, e);
        if (i + 1 < l.count)
            t = wq_z_axis(l.segments[i + 1].orientation);
        wv along = wv_unit(wv_add(before, t));
        wv ahead = wv_step(x, coast_of(l.now->dry, &l.segments[i], x), wf_splat(l.now->foresight));
        freedom = wf_min(wf_step(freedom, length, per_length), wf_one());
        wf film = simulated ? wf_mul(l.wet[i].film, freedom) : wf_zero(),
           weight = wf_mul(l.links[i].mass, film);
        wf keys = keys_at(&l, i);
        mn_bead *beads = wet->beads + (size_t)(l.first + i) * LANES;
        write_rows(&beads->x.x, (wf[LANES]){ahead.x, ahead.y, ahead.z, keys, along.x, along.y,
                                            along.z, wf_scale(film, radius)});
        write_rows(&beads->clump_moment.x, (wf[LANES]){wf_zero(), wf_zero(), wf_zero(), weight,
                                                       capacity, water, capacity, weight});
        any = wf_max(any, wf_max(l.wet[i].film, water));
        if (!simulated)
            continue;
        if (l.now->pool_count)
            any = wf_max(any, immersion_at(l.now, x, length).share);
        wm real = wf_less(wf_zero(), capacity);
        if (!l.now->zips)
            claim(&grid->lattice, grid->leaders,
                  wv_step(ahead, along, wf_scale(length, grid->place)),
                  wi_from_bits(wf_where(real, keys)));
        if (thirsts) {
            float cells = f_min(wf_largest(length) / grid->thirst_lattice.cell, MOST_SAMPLES);
            post_thirst(grid, x, e, keys, wetness_of(&l, i), 1 + (uint32_t)cells, real);
        }
    }
    l.own->wet = wm_any(wf_less(wf_zero(), any));
}
