// Water along a strand: it soaks toward what is drier, runs downhill, gathers where it can run no
// farther, drips or is flung off, and dries. What one place loses, another is given.
#include "water/wet_wide.h"

// How fast it soaks, m²/s, and runs down a full, upright strand, m/s.
static const float wicking = 6e-5f, running = 0.05f;
// The share of its capacity that a lock keeps from running.
static const float retained = 0.75f;
// A drip's mass under its own weight, kg.
static const float drip_mass = 1.4e-5f;
// Hair keeps all its water, and its clumps, up to this many g.
static const float firm_grip = 3;
// Seconds for a film to draw a lock together, to let go of it, and for a pool to fill it.
static const float gathering = 0.8f, parting = 0.15f, steeping = 0.25f;
// A lock opens out toward dry hair over at least this many metres, or half of its length.
static const float opening = 0.15f;
// Air at this speed, m/s, doubles the drying. Hair this dense, 1/m, is half buried.
static const float drying_wind = 0.6f, burying_density = 400, buried_drying = 0.3f;

// What a segment offers to its neighbours.
typedef struct reach {
    wf capacity, wetness;
    wf running; // toward the tip if it is positive
} reach;

static void dry_out(const lock *l, uint32_t i, wf capacity, const mn_airing *air) {
    const mn_conditions *dry = l->now->dry;
    wf open = wf_inverse(wf_offset(wf_scale(air->density, 1 / burying_density), 1));
    wf blown = wf_offset(wf_scale(air->speed, 1 / (drying_wind * dry->seconds * dry->metre)), 1);
    wf rate = wf_mul(wf_lerp(wf_splat(buried_drying), wf_one(), open), blown);
    wf before = l->wet[i].water;
    l->wet[i].water = wf_positive(wf_back(
        before, capacity, wf_scale(rate, l->now->slow_seconds / l->now->wetting.drying_time)));
    l->own->evaporated = wf_add(l->own->evaporated, wf_sub(before, l->wet[i].water));
}

static void steep(const lock *l, uint32_t i, wf capacity, wf immersed) {
    wf before = l->wet[i].water;
    wf offered = wf_mul(capacity, wf_scale(immersed, l->now->slow_seconds / steeping));
    l->wet[i].water = wf_max(before, wf_min(wf_add(before, offered), capacity));
    l->own->absorbed = wf_add(l->own->absorbed, wf_sub(l->wet[i].water, before));
}

// By Tate's law, a drip is as much lighter as the pull on it is stronger.
static void drip(const lock *l, uint32_t i, wv x, wf kept, wf least) {
    mn_wet_batch *own = l->own;
    wf excess = wf_sub(l->wet[i].water, kept);
    wm drips = wm_and(wf_less(least, excess), wm_not(wf_less(wf_zero(), own->drip)));
    if (!wm_any(drips))
        return;
    own->drip = wf_select(drips, excess, own->drip);
    own->drip_place = wv_select(drips, x, own->drip_place);
    own->drip_velocity = wv_select(drips, l->segments[i].velocity, own->drip_velocity);
    l->wet[i].water = wf_select(drips, kept, l->wet[i].water);
}

// From segment i − 1 to segment i.
static void pass_on(const lock *l, uint32_t i, const reach *near, const reach *far) {
    const mn_conditions *dry = l->now->dry;
    wf per_length = l->links[i].chase;
    wf rate =
        wf_scale(wf_square(per_length), wicking * l->now->slow_seconds * dry->metre * dry->metre);
    wf narrowest = wf_min(near->capacity, far->capacity);
    wf soaking = wf_mul(wf_mul(wf_min(rate, wf_splat(0.2f)), narrowest),
                        wf_sub(near->wetness, far->wetness));
    wf run = wf_add(wf_positive(near->running), wf_min(far->running, wf_zero()));
    wf flux = wf_add(soaking, wf_where(wf_less(wf_zero(), narrowest), run));
    l->wet[i - 1].water = wf_sub(l->wet[i - 1].water, flux);
    l->wet[i].water = wf_add(l->wet[i].water, flux);
}

void MN_WIDE(mn_flow)(const mn_wet *wet, uint32_t batch, bool simulated, void *scratch) {
    (void)scratch;
    lock l = lock_of(wet, batch);
    const mn_conditions *dry = l.now->dry;
    l.own->drip = l.own->evaporated = l.own->absorbed = wf_zero();
    wv x = l.batch->root;
    wf slope =
        share_of(wf_one(), wf_min(wf_splat(opening * dry->metre), wf_scale(l.batch->length, 0.5f)));
    reach last = {0};
    for (uint32_t i = 0; i < l.count; i++) {
        wf length = l.links[i].length, capacity = capacity_of(&l, i);
        wv t = wq_z_axis(l.segments[i].orientation);
        x = wv_step(x, t, length);
        dry_out(&l, i, capacity, &wet->airings[l.first + i]);

        // A strand that is not simulated is not where it seems, and keeps its water to itself.
        wv pull = wv_zero();
        wf immersed = wf_zero(), grip = wf_one();
        if (simulated) {
            pull = wv_scale(wv_sub(wv_splat(dry->gravity), l.segments[i].acceleration),
                            wf_splat(1 / l.now->one_g));
            wf per_g = wf_inverse(wf_max(wv_length(pull), wf_splat(0.1f)));
            grip = wf_min(wf_scale(per_g, firm_grip), wf_one());
            wf bead = wf_min(wf_splat(drip_mass), wf_scale(capacity, 1.5f));
            drip(&l, i, x, wf_mul(capacity, grip), wf_mul(bead, per_g));
            if (l.now->pool_count) {
                immersed = immersion_at(l.now, x, length).share;
                steep(&l, i, capacity, immersed);
            }
        }
        wf wetness = wetness_of(&l, i), film = l.wet[i].film;
        wf loose = wf_positive(wf_back(l.wet[i].water, capacity, wf_scale(grip, retained)));
        wf pace = wf_mul(wv_dot(pull, t),
                         wf_scale(l.links[i].chase,
                                  running / (1 - retained) * l.now->slow_seconds * dry->metre));
        pace = wf_mul(pace, wf_min(share_of(loose, capacity), wf_one()));
        reach here = {capacity, wetness,
                      wf_mul(loose, wf_clamp(pace, wf_splat(-0.4f), wf_splat(0.4f)))};
        if (i)
            pass_on(&l, i, &last, &here);
        last = here;

        // Under water there is no surface to hold a lock together.
        wf wanted = wf_mul(wf_mul(dampness(wetness), wf_square(grip)), wf_sub(wf_one(), immersed));
        if (i + 1 < l.count) {
            wf next = l.links[i + 1].length;
            wanted = wf_select(wf_less(wf_zero(), next),
                               wf_min(wanted, wf_step(l.wet[i + 1].film, next, slope)), wanted);
        }
        l.wet[i].film = wf_clamp(wanted, wf_offset(film, -l.now->slow_seconds / parting),
                                 wf_offset(film, l.now->slow_seconds / gathering));
    }
}
