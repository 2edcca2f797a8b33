// What water does to a strand, as the solver needs to know it.
#include "solver/air_wide.h"
#include "water/wet_wide.h"

// The share of its hold, and of the wind's force, that soaked hair loses.
static const float slumping = 0.5f, streamlining = 0.6f;
// Skin draws soaked hair with this many g.
static const float clinging = 0.45f;
// A bend of this radius, in metres, is half curl and half the line of the style.
static const float curl_radius = 0.025f;
// Cohesion is explicit. What a step could not follow of it is made up for by inertia.
static const float safe_cohesion = 0.5f;

WIDE wq loosened(const mn_link *link, wf share, float metre) {
    wf bend = wf_mul(wv_dot(link->rest.v, link->rest.v),
                     wf_square(wf_scale(link->chase, 2 * curl_radius * metre)));
    wf kept = wf_back(wf_one(), share, wf_div(bend, wf_offset(bend, 1)));
    return wq_unit((wq){wv_scale(link->rest.v, kept), link->rest.w});
}

// Water in a pool weighs nothing, and the pool bears up the fibres and drags on them.
static void immerse(const lock *l, mn_link *links, mn_water_load *water_loads) {
    const mn_conditions *dry = l->now->dry;
    wv x = l->batch->root;
    for (uint32_t i = 0; i < l->count; i++) {
        wv t = wq_z_axis(l->segments[i].orientation);
        x = wv_step(x, t, links[i].length);
        immersion pool = immersion_at(l->now, x, links[i].length);
        wf fibre = share_of(l->links[i].mass, links[i].mass);
        wf lift = wf_mul(pool.share, wf_offset(wf_scale(fibre, l->now->buoyancy - 1), 1));
        wv flow = wv_sub(pool.current, wv_affine_vector(&dry->turn, l->segments[i].velocity));
        drag rates = drag_on(&l->now->pool_drag, t, flow);
        wf dragged = wf_mul(pool.share, fibre), above = wf_sub(wf_one(), pool.share);
        rates = (drag){wf_mul(rates.along, dragged), wf_mul(rates.across, dragged)};
        mn_water_load *water = &water_loads[i];
        water->push =
            wv_add(wv_back(water->push, wv_splat(dry->gravity), lift), drag_times(rates, t, flow));
        water->along = wf_add(water->along, rates.along);
        water->across = wf_add(water->across, rates.across);
        water->airiness = wf_mul(water->airiness, above);
        links[i].hold = wv_scale(links[i].hold, above);
    }
}

// What the next batch reads here. The solver sees only copies, and so cannot ask for it.
WIDE void prefetch_segment(const mn_wet *wet, uint32_t i) {
    if (i >= wet->guides->segment_count)
        return;
    wide_prefetch(&wet->guides->links[i], sizeof(mn_link), false);
    wide_prefetch(&wet->segments[i], sizeof(mn_wet_segment), false);
    wide_prefetch(&wet->pulls[i], sizeof(wv), false);
}

void MN_WIDE(mn_soften)(const mn_wet *wet, uint32_t batch, mn_sweep *sweep, void *scratch) {
    lock l = lock_of(wet, batch);
    const mane_wetting *wetting = &l.now->wetting;
    mn_link *links = scratch;
    mn_water_load *water_loads = (mn_water_load *)(links + l.count);
    wf cohesion = wf_scale(cohesion_of(&l), 1.5f * l.now->foresight);
    for (uint32_t i = 0; i < l.count; i++) {
        prefetch_segment(wet, l.first + l.count + i);
        wf wetness = wetness_of(&l, i), damp = dampness(wetness), film = l.wet[i].film;
        wf heft = wf_offset(wf_scale(wetness, wetting->capacity), 1);
        mn_link *link = &links[i];
        *link = l.links[i];
        link->mass = wf_mul(link->mass, heft);
        link->stiffness =
            wf_back(link->stiffness, link->stiffness, wf_scale(damp, wetting->softening));
        link->hold = wv_back(link->hold, link->hold, wf_scale(damp, slumping));
        // The first rotation is the root's direction, and no curl.
        if (i)
            link->rest = loosened(link, wf_scale(damp, wetting->loosening), l.now->dry->metre);
        wf inertia = wf_positive(wf_offset(wf_mul(cohesion, film), -safe_cohesion));
        water_loads[i] = (mn_water_load){
            .push = wet->pulls[l.first + i],
            .along = inertia,
            .across = inertia,
            .airiness = wf_div(wf_back(wf_one(), film, wf_splat(streamlining)), heft),
            .fluff = wf_sub(wf_one(), film),
            .cling = wf_scale(film, clinging * wetting->cling),
        };
    }
    if (l.now->pool_count)
        immerse(&l, links, water_loads);
    sweep->links = links;
    sweep->water_loads = water_loads;
    sweep->next_links = NULL;
    sweep->airings = wet->airings + l.first;
}

void MN_WIDE(mn_immerse)(const mn_wet *wet, mn_sweep *sweep, void *scratch) {
    lock l = {&wet->now, sweep->batch, sweep->links, sweep->segments,
              .count = sweep->batch->segment_count};
    mn_link *links = scratch;
    mn_water_load *water_loads = (mn_water_load *)(links + l.count);
    for (uint32_t i = 0; i < l.count; i++) {
        links[i] = l.links[i];
        water_loads[i] = (mn_water_load){.airiness = wf_one(), .fluff = wf_one()};
    }
    immerse(&l, links, water_loads);
    sweep->links = links;
    sweep->water_loads = water_loads;
    sweep->airings = (mn_airing *)(water_loads + l.count);
}
