// Measuring strands against chains, and against the skin under them.
#include "chains/chains.h"

#define TOO_SHORT 0.4f // of the head's radius: hair that reaches no farther does not swing
// Only chains meet the body, and they take any hair that lies under them into it. So that counts
// as this much more misfit.
#define UNDER_CHAIN 2

uint32_t mn_hair_of_strand(const mane_chains *c, uint32_t strand) {
    uint32_t low = 0, high = c->def.hair_count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(c->hair[middle].first_strand <= strand ? &low : &high) = middle;
    }
    return low;
}

mn_tress mn_tress_of(const mane_chains *c, uint32_t strand) {
    const mn_chained_hair *hair = &c->hair[mn_hair_of_strand(c, strand)];
    const uint32_t *ends = hair->strands.offsets + (strand - hair->first_strand);
    mn_tress tress = {hair->strands.points + ends[0], .count = ends[1] - ends[0]};
    tress.held = u_min(hair->def.pinned, tress.count - 1);
    for (uint32_t i = tress.held; hair->strands.ties && i < tress.count; i++)
        if (hair->strands.ties[ends[0] + i] == MANE_PINNED)
            tress.held = i;
    float reach = 0;
    for (uint32_t i = 1; i < tress.count; i++) {
        float step = v3_distance(tress.points[i - 1], tress.points[i]);
        tress.length += step;
        if (i <= tress.held)
            continue;
        tress.free += step;
        reach = f_max(reach, v3_distance(tress.points[tress.held], tress.points[i]));
    }
    tress.swing = f_max(reach - TOO_SHORT * c->radius, 0);
    return tress;
}

static vec3 point_beyond_hold(const mn_tress *tress, float length) {
    for (uint32_t i = tress->held + 1; i < tress->count; i++) {
        float step = v3_distance(tress->points[i - 1], tress->points[i]);
        if (length < step)
            return v3_lerp(tress->points[i - 1], tress->points[i], length / step);
        length -= step;
    }
    return tress->points[tress->count - 1];
}

float mn_gap_at(const mane_chains *c, vec3 point) {
    float most = c->radius * c->radius;
    if (!c->body.mesh.triangle_count)
        return c->radius;
    return sqrtf(f_min(mn_nearest_spot(&c->body.mesh, &c->body.tree, point, most).squared, most));
}

mn_outline mn_outline_of(const mane_chains *c, const mn_tress *tress) {
    mn_weights skin = mn_skin_under(c, tress->points[0]);
    mn_outline outline = {tress->points[tress->held], .node = heaviest_of(&skin)};
    for (int i = 0; i < TRESS_SAMPLES; i++) {
        outline.samples[i] = point_beyond_hold(tress, tress->free * (float)(i + 1) / TRESS_SAMPLES);
        outline.gaps[i] = mn_gap_at(c, outline.samples[i]);
    }
    return outline;
}

mn_weights mn_skin_under(const mane_chains *c, vec3 point) {
    mn_weights blend = {0};
    if (!c->def.character || !c->body.mesh.triangle_count) {
        weights_add(&blend, 0, 1);
        return blend;
    }
    const mn_rig *rig = &c->def.character->rig;
    mn_spot spot = mn_nearest_spot(&c->body.mesh, &c->body.tree, point, FLT_MAX);
    const float shares[] = {1 - spot.u - spot.v, spot.u, spot.v};
    for (size_t corner = 0; corner < 3; corner++) {
        const mn_rig_vertex *vertex =
            &rig->vertices[c->body.mesh.indices[3 * (size_t)spot.triangle + corner]];
        for (uint32_t k = vertex->first_link; k < vertex[1].first_link; k++)
            weights_add(&blend, rig->bones[rig->links[k].joint].node,
                        shares[corner] * rig->links[k].weight);
    }
    return blend;
}

float mn_chain_nearest(const mn_bone_chain *chain, vec3 point, vec3 *place) {
    float least = FLT_MAX, along = 0;
    *place = chain->points[0];
    for (uint32_t i = 0; i + 1 < chain->count; i++) {
        vec3 from = chain->points[i], bone = v3_sub(chain->points[i + 1], from);
        float t = f_clamp(v3_dot(v3_sub(point, from), bone) / v3_dot(bone, bone), 0, 1);
        vec3 on = v3_step(from, bone, t), away = v3_sub(point, on);
        if (v3_dot(away, away) < least) {
            least = v3_dot(away, away);
            along = f_lerp(chain->lengths[i], chain->lengths[i + 1], t);
            *place = on;
        }
    }
    return along;
}

// Hair on one limb must not go with a chain on another.
static bool are_neighbours(const mane_chains *c, uint32_t a, uint32_t b) {
    return a == b || c->def.character->rig.nodes[a].parent == b ||
           c->def.character->rig.nodes[b].parent == a;
}

// The tip counts most, since it moves most.
float mn_chain_misfit(const mane_chains *c, const mn_bone_chain *chain, const mn_outline *outline) {
    static const float shares[TRESS_SAMPLES] = {0.1f, 0.2f, 0.25f, 0.3f};
    if (!are_neighbours(c, chain->node, outline->node))
        return FLT_MAX;
    float misfit = 0.15f * v3_distance(outline->start, chain->points[0]);
    for (int i = 0; i < TRESS_SAMPLES; i++) {
        vec3 place;
        float t, along = mn_chain_nearest(chain, outline->samples[i], &place);
        const float *gaps = chain->gaps + bone_along(chain, along, &t);
        float under = f_max(f_lerp(gaps[0], gaps[1], t) - outline->gaps[i], 0);
        misfit += shares[i] * (v3_distance(outline->samples[i], place) + UNDER_CHAIN * under);
    }
    return misfit;
}
