// Choosing the strands that chains lie along: k-medoids by greedy building and swapping (Kaufman
// and Rousseeuw, 1990), in which a strand may also be left on the body.
#include "chains/chains.h"

enum { MOST_SAMPLES = 1024, MOST_CANDIDATES = 512, SWAP_ROUNDS = 3 };

// In radii of the head.
#define BONE_LENGTH 0.9f
#define RESTING_GAP 0.3f
#define LEAST_SWING 0.4f
#define LEAST_BONE 0.01f
// A chain must be worth this share of all the misfit that there would be with none.
#define LEAST_GAIN 0.001f

typedef struct choosing {
    mane_chains *c;
    uint32_t budget, sample_count, candidate_count, chosen_count;
    float weights[MOST_SAMPLES], still[MOST_SAMPLES];
    float now[MOST_SAMPLES]; // each sample's misfit, with the chains that are chosen
    mn_outline outlines[MOST_SAMPLES];
    mn_bone_chain candidates[MOST_CANDIDATES];
    float misfits[MOST_CANDIDATES][MOST_SAMPLES];
    uint32_t chosen[MOST_CANDIDATES];
} choosing;

// ---- The joints of one chain ----

// The last point that still lies on top of the body, where the strand starts to hang.
static uint32_t last_resting(const mane_chains *c, const mn_tress *tress) {
    float gap = RESTING_GAP * c->radius;
    uint32_t last = tress->held;
    for (uint32_t i = last + 1; c->body.mesh.triangle_count && i + 1 < tress->count; last = i++) {
        mn_spot spot = mn_nearest_spot(&c->body.mesh, &c->body.tree, tress->points[i], gap * gap);
        if (spot.squared >= gap * gap || v3_unit(spot.away).y < 0.35f)
            break;
    }
    bool is_worth_a_bone = v3_distance(tress->points[tress->held], tress->points[last]) > gap &&
                           v3_distance(tress->points[last], tress->points[tress->count - 1]) > gap;
    return is_worth_a_bone ? last : tress->held;
}

static void add_joint(mn_bone_chain *chain, const mn_tress *tress, uint32_t index, float least) {
    uint32_t at = chain->count;
    float step = at ? v3_distance(chain->points[at - 1], tress->points[index]) : 0;
    if (at && step < least)
        return;
    chain->indices[at] = index;
    chain->points[at] = tress->points[index];
    chain->lengths[at] = at ? chain->lengths[at - 1] + step : 0;
    chain->count++;
}

// It has no more than `most` joints, and fewer than two if the strand has no room for a bone.
static mn_bone_chain chain_along(const mane_chains *c, uint32_t strand, uint32_t most) {
    mn_tress tress = mn_tress_of(c, strand);
    mn_bone_chain chain = {strand, .node = mn_outline_of(c, &tress).node};
    uint32_t start = most > 3 ? last_resting(c, &tress) : tress.held, tip = tress.count - 1;
    add_joint(&chain, &tress, tress.held, 0);
    add_joint(&chain, &tress, start, LEAST_BONE * c->radius);
    chain.resting = chain.count - 1;
    float length = 0, reach = 0;
    for (uint32_t i = start + 1; i <= tip; i++) {
        length += v3_distance(tress.points[i - 1], tress.points[i]);
        reach = f_max(reach, v3_distance(tress.points[start], tress.points[i]));
    }
    float wanted = f_min(reach / (BONE_LENGTH * c->radius) + 0.7f, (float)(most - chain.count));
    uint32_t bones = u_max((uint32_t)wanted, 1), made = 0;
    float along = 0;
    for (uint32_t i = start + 1; i <= tip && made < bones; i++) {
        along += v3_distance(tress.points[i - 1], tress.points[i]);
        float next = i < tip ? v3_distance(tress.points[i], tress.points[i + 1]) : 0;
        if (i == tip ||
            (made + 1 < bones && along + next / 2 >= length * (float)(made + 1) / (float)bones)) {
            add_joint(&chain, &tress, i, LEAST_BONE * c->radius);
            made++;
        }
    }
    for (uint32_t i = 0; i < chain.count; i++)
        chain.gaps[i] = mn_gap_at(c, chain.points[i]);
    return chain;
}

// ---- What there is to choose from ----

typedef void strand_taker(choosing *ch, uint32_t strand);

// Counts the strands that swing. Given their `total`, it takes `most` that are evenly spread.
static uint64_t visit_swinging(choosing *ch, bool only_guides, uint64_t total, uint32_t most,
                               strand_taker *take) {
    const mane_chains *c = ch->c;
    uint64_t seen = 0;
    for (uint32_t h = 0; h < c->def.hair_count; h++) {
        const uint32_t *guides = only_guides ? c->def.hair[h].guides : NULL;
        uint32_t count = guides ? c->def.hair[h].guide_count : c->hair[h].strands.count;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t strand = c->hair[h].first_strand + (guides ? guides[i] : i);
            if (!(mn_tress_of(c, strand).swing > 0))
                continue;
            if (total && seen * most / total != (seen + 1) * most / total)
                take(ch, strand);
            seen++;
        }
    }
    return seen;
}

static void take_some(choosing *ch, bool only_guides, uint32_t most, strand_taker *take) {
    visit_swinging(ch, only_guides, visit_swinging(ch, only_guides, 0, most, take), most, take);
}

static void take_sample(choosing *ch, uint32_t strand) {
    mn_tress tress = mn_tress_of(ch->c, strand);
    ch->weights[ch->sample_count] = tress.swing;
    ch->still[ch->sample_count] = still_misfit(&tress);
    ch->outlines[ch->sample_count++] = mn_outline_of(ch->c, &tress);
}

// A small budget goes on several short chains, and not on one long one.
static void take_candidate(choosing *ch, uint32_t strand) {
    uint32_t most = u_min(u_min(3 + ch->budget / 20, MOST_CHAIN_JOINTS), ch->budget);
    mn_bone_chain chain = chain_along(ch->c, strand, most);
    if (chain.count < chain.resting + 2 ||
        mn_tress_of(ch->c, strand).swing < LEAST_SWING * ch->c->radius)
        return;
    for (uint32_t i = 0; i < ch->sample_count; i++)
        ch->misfits[ch->candidate_count][i] = mn_chain_misfit(ch->c, &chain, &ch->outlines[i]);
    ch->candidates[ch->candidate_count++] = chain;
}

// ---- Choosing ----

// Fills `now`, as if the chosen chain `left_out` were not there.
static void measure(choosing *ch, uint32_t left_out) {
    for (uint32_t i = 0; i < ch->sample_count; i++)
        ch->now[i] = ch->still[i];
    for (uint32_t k = 0; k < ch->chosen_count; k++)
        for (uint32_t i = 0; k != left_out && i < ch->sample_count; i++)
            ch->now[i] = f_min(ch->now[i], ch->misfits[ch->chosen[k]][i]);
}

// The candidate that gains most, of those with at most `room` joints; or MANE_NONE.
static uint32_t best_addition(const choosing *ch, uint32_t room, float least_gain) {
    uint32_t best = MANE_NONE;
    for (uint32_t k = 0; k < ch->candidate_count; k++) {
        float gain = 0;
        for (uint32_t i = 0; ch->candidates[k].count <= room && i < ch->sample_count; i++)
            gain += ch->weights[i] * f_max(ch->now[i] - ch->misfits[k][i], 0);
        if (gain > least_gain) {
            least_gain = gain;
            best = k;
        }
    }
    return best;
}

static void build(choosing *ch, uint32_t *room, float least_gain) {
    for (;;) {
        measure(ch, MANE_NONE);
        uint32_t best = best_addition(ch, *room, least_gain);
        if (best == MANE_NONE)
            return;
        ch->chosen[ch->chosen_count++] = best;
        *room -= ch->candidates[best].count;
    }
}

static void swap(choosing *ch, uint32_t *room) {
    for (uint32_t k = 0; k < ch->chosen_count; k++) {
        measure(ch, k);
        *room += ch->candidates[ch->chosen[k]].count;
        uint32_t best = best_addition(ch, *room, 0);
        ch->chosen[k] = best == MANE_NONE ? ch->chosen[k] : best;
        *room -= ch->candidates[ch->chosen[k]].count;
    }
}

bool mn_choose_chains(mane_chains *c, uint32_t budget) {
    choosing *ch = MN_NEW(&c->def.allocator, choosing, 1);
    if (!ch)
        return false;
    ch->c = c;
    ch->budget = budget;
    if (budget >= 2) {
        take_some(ch, false, MOST_SAMPLES, take_sample);
        take_some(ch, true, MOST_CANDIDATES, take_candidate);
    }
    float whole = 0;
    for (uint32_t i = 0; i < ch->sample_count; i++)
        whole += ch->weights[i] * ch->still[i];
    for (int round = 0; round < SWAP_ROUNDS; round++) {
        build(ch, &budget, LEAST_GAIN * whole);
        swap(ch, &budget);
    }
    c->chains = MN_NEW(&c->def.allocator, mn_bone_chain, ch->chosen_count);
    for (uint32_t k = 0; c->chains && k < ch->chosen_count; k++)
        c->chains[c->skeleton.count++] = ch->candidates[ch->chosen[k]];
    mn_release(&c->def.allocator, ch);
    return c->chains;
}
