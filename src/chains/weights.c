// Skin weights. A strand follows its nearest few chains all along its length, by inverse distance
// less that of the next nearest (Franke and Nielson, 1980), so that weights never jump.
#include "chains/chains.h"

enum { LEADERS = 3, RIVALS = LEADERS + 2, REMEMBERED = 4096 };

#define BEHIND_BODY 4 // times as far, for a chain that the body hides from the strand
#define NEAREST 0.1f  // of the head's radius: no chain counts as nearer
#define LEAST_WEIGHT 1e-3f

// What a strand follows.
typedef struct following {
    uint32_t strand; // plus one
    float length, free;
    mane_influence root;
    struct leader {
        const mn_bone_chain *chain;
        float weight;
        float from, to; // how far along the chain the free part of the strand starts and ends
    } leaders[LEADERS];
} following;

// The four heaviest, each less the fifth, so that one fades out before another takes its place.
static mane_influence heaviest_four(mn_weights blend) {
    for (uint32_t i = 1; i < blend.count; i++)
        for (uint32_t k = i; k > 0 && blend.links[k].weight > blend.links[k - 1].weight; k--) {
            mn_joint_weight lighter = blend.links[k - 1];
            blend.links[k - 1] = blend.links[k];
            blend.links[k] = lighter;
        }
    float fifth = blend.count > 4 ? 0.99f * blend.links[4].weight : 0, sum = 0;
    mane_influence influence = {{0}, {0}};
    for (uint32_t i = 0; i < u_min(blend.count, 4); i++)
        if (!i || blend.links[i].weight - fifth > LEAST_WEIGHT) {
            influence.bones[i] = (uint16_t)blend.links[i].joint;
            sum += influence.weights[i] = blend.links[i].weight - fifth;
        }
    for (int i = 0; i < 4; i++)
        influence.weights[i] /= sum;
    return influence;
}

// Skin that no root is on goes with the joint that most are on.
static mane_influence follow_skin(const mane_chains *c, vec3 point) {
    mn_weights nodes = mn_skin_under(c, point), joints = {0};
    for (uint32_t i = 0; i < nodes.count; i++)
        if (c->anchors[nodes.links[i].joint])
            weights_add(&joints, c->anchors[nodes.links[i].joint] - 1, nodes.links[i].weight);
    if (!joints.count)
        weights_add(&joints, c->main_anchor, 1);
    return heaviest_four(joints);
}

// The share of the way down a strand for which the body lies between it and a chain.
static float hidden_share(const mane_chains *c, const mn_bone_chain *chain,
                          const mn_outline *outline) {
    float hidden = 0;
    for (int i = TRESS_SAMPLES / 2; c->body.mesh.triangle_count && i < TRESS_SAMPLES; i++) {
        vec3 place;
        mn_chain_nearest(chain, outline->samples[i], &place);
        vec3 way = v3_sub(place, outline->samples[i]);
        mn_hit hits[MOST_HITS];
        uint32_t count = mn_cast(&c->body, outline->samples[i], v3_unit(way), v3_length(way), hits);
        // A graze counts for little, so that strands side by side are treated alike.
        if (count > 1)
            hidden += f_smooth((hits[count - 1].distance - hits[0].distance) / c->radius);
    }
    return 2 * hidden / TRESS_SAMPLES;
}

typedef struct rival {
    const mn_bone_chain *chain;
    float misfit;
} rival;

static void rank(rival rivals[RIVALS], rival entrant) {
    for (int i = 0; i < RIVALS; i++)
        if (entrant.misfit < rivals[i].misfit) {
            rival beaten = rivals[i];
            rivals[i] = entrant;
            entrant = beaten;
        }
}

static void find_rivals(const mane_chains *c, const mn_outline *outline, rival rivals[RIVALS]) {
    rival near[RIVALS];
    for (int i = 0; i < RIVALS; i++)
        near[i] = rivals[i] = (rival){NULL, FLT_MAX};
    for (const mn_bone_chain *chain = c->chains; chain < c->chains + c->skeleton.count; chain++)
        rank(near, (rival){chain, mn_chain_misfit(c, chain, outline)});
    for (int i = 0; i < RIVALS && near[i].chain; i++) {
        near[i].misfit *= f_lerp(1, BEHIND_BODY, hidden_share(c, near[i].chain, outline));
        rank(rivals, near[i]);
    }
}

static float pull_of(const mane_chains *c, rival one) {
    float nearness = one.chain ? c->radius / (one.misfit + NEAREST * c->radius) : 0;
    return nearness * nearness * nearness * nearness;
}

static following follow(const mane_chains *c, uint32_t strand) {
    mn_tress tress = mn_tress_of(c, strand);
    following f = {strand + 1, tress.length, tress.free, .root = follow_skin(c, tress.points[0])};
    if (!(tress.swing > 0))
        return f;
    mn_outline outline = mn_outline_of(c, &tress);
    rival rivals[RIVALS];
    find_rivals(c, &outline, rivals);
    float sum = 0, beyond = 0.99f * pull_of(c, rivals[LEADERS]);
    for (int i = 0; i < LEADERS && rivals[i].chain; i++) {
        vec3 place;
        struct leader *leader = &f.leaders[i];
        *leader = (struct leader){
            rivals[i].chain, pull_of(c, rivals[i]) - beyond,
            mn_chain_nearest(rivals[i].chain, outline.start, &place),
            mn_chain_nearest(rivals[i].chain, outline.samples[TRESS_SAMPLES - 1], &place)};
        sum += leader->weight;
    }
    float share = sum > 0 ? f_smooth(2 - rivals[0].misfit / still_misfit(&tress)) / sum : 0;
    for (int i = 0; i < LEADERS; i++)
        f.leaders[i].weight *= share;
    return f;
}

// A bone has all the weight at its middle, and half at its ends.
static void add_bones(mn_weights *blend, const mn_bone_chain *chain, float along, float weight) {
    float t;
    uint32_t bone = bone_along(chain, along, &t), last = chain->count - 2;
    uint32_t other = t < 0.5f ? bone - (bone > 0) : u_min(bone + 1, last);
    float shared = f_min(fabsf(t - 0.5f), 0.5f);
    weights_add(blend, chain->first_joint + bone, weight * (1 - shared));
    weights_add(blend, chain->first_joint + other, weight * shared);
}

static mane_influence weigh(const mane_chains *c, const following *f, float share) {
    float out = f_clamp(share, 0, 1) * f->length - (f->length - f->free), still = 1;
    mn_weights blend = {0};
    for (const struct leader *leader = f->leaders; leader < f->leaders + LEADERS; leader++) {
        if (!(leader->weight > 0 && out > 0))
            continue;
        // A strand that starts beside the middle of a chain takes a while to catch up with it.
        float eased = f_min(out / (1.5f * leader->from + 0.6f * c->radius), 1);
        float weight = leader->weight * eased * (2 - eased);
        add_bones(&blend, leader->chain, f_lerp(leader->from, leader->to, out / f->free), weight);
        still -= weight;
    }
    for (int i = 0; i < 4; i++)
        weights_add(&blend, f->root.bones[i], still * f->root.weights[i]);
    return heaviest_four(blend);
}

mane_status mane_chains_bind(const mane_chains *chains, const mane_vec3 *positions,
                             const mane_strand_place *places, uint32_t count,
                             mane_influence *influences, mane_error *error) {
    MN_REQUIRE(chains, error);
    MN_REQUIRE(positions, error);
    MN_REQUIRE(places, error);
    MN_REQUIRE(influences, error);
    for (uint32_t i = 0; i < count; i++) {
        MN_TRY(mn_check_vector("a position", positions[i], 1e9, error));
        if (places[i].strand == MANE_NONE)
            continue;
        MN_TRY(mn_check_range("a strand", places[i].strand, 0, chains->strand_count - 1.0, error));
        MN_TRY(mn_check_range("along", places[i].along, -1e-3, 1 + 1e-3, error));
    }
    following *known = MN_NEW(&chains->def.allocator, following, REMEMBERED);
    if (!known)
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t strand = places[i].strand;
        following *f = &known[strand % REMEMBERED];
        if (strand != MANE_NONE && f->strand != strand + 1)
            *f = follow(chains, strand);
        influences[i] = strand == MANE_NONE ? follow_skin(chains, positions[i])
                                            : weigh(chains, f, places[i].along);
    }
    mn_release(&chains->def.allocator, known);
    return MANE_OK;
}
