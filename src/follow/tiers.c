// Guides that leave the simulation to follow others, and come back to it.
#include "follow/followers.h"

// Adds a share of a leader's sway to that of a strand of `count` segments.
static void add_sway(vec3 *restrict sway, uint32_t count, const vec3 *table, mn_leader leader,
                     float weight) {
    const float *restrict from = &table[leader.first].x;
    for (size_t i = 0; leader.count == count && i < 3 * (size_t)count; i++)
        (&sway->x)[i] += weight * from[i];
    for (uint32_t i = 0; leader.count != count && i < count; i++)
        sway[i] = v3_step(sway[i], sway_at(table, leader, i, count), weight);
}

void mn_blend_sway(const mn_followers *followers, uint32_t batch, float presence, bool measured) {
    float own = f_smooth(presence);
    for (uint32_t slot = batch * LANES; slot < (batch + 1) * LANES; slot++) {
        mn_leader self = followers->leaders[slot];
        const mn_lead *lead = &followers->leads[slot];
        vec3 *sway = followers->sway + self.first;
        if (own == 0)
            memset(sway, 0, self.count * sizeof *sway);
        for (uint32_t i = 0; own > 0 && i < self.count; i++)
            sway[i] = v3_scale(sway[i], own);
        for (int k = 0; k < MOST_LEADERS; k++)
            if (lead->weights[k] > 0)
                add_sway(sway, self.count, followers->sway, followers->leaders[lead->ids[k]],
                         (1 - own) * lead->weights[k]);
        float farthest = 0;
        for (uint32_t i = 0; measured && i < self.count; i++)
            farthest = f_max(farthest, v3_dot(sway[i], sway[i]));
        followers->farthest[self.guide] = sqrtf(farthest);
    }
}

wq mn_swayed_orientation(const mn_followers *followers, const mn_batch *batch, uint32_t index,
                         uint32_t i, const wq *root_turn, const wq *q) {
    const wv *shapes = followers->guide_shapes + batch->first_segment + i;
    wq turned = *q;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        mn_leader self = followers->leaders[index * LANES + lane];
        if (i >= self.count)
            continue;
        const vec3 *sway = followers->sway + self.first + i;
        vec3 groomed = wv_lane(shapes, lane), moved = *sway;
        if (i) {
            groomed = v3_sub(groomed, wv_lane(shapes - 1, lane));
            moved = v3_sub(moved, sway[-1]);
        }
        quat own = wq_lane(q, lane);
        vec3 t = q_rotate(own, v3(0, 0, 1)),
             edge = v3_add(q_rotate(wq_lane(root_turn, lane), groomed), moved);
        wq_set_lane(&turned, lane, q_unit(q_mul(q_between(t, v3_unit_or(edge, t)), own)));
    }
    return turned;
}

// Each joint takes the speed of the one beside it in its nearest leader.
void mn_revive_batch(const mn_followers *followers, const mn_guides *guides, uint32_t index) {
    const mn_batch *batch = &guides->batches[index];
    wq q = batch->root_turn;
    for (uint32_t i = 0; i < batch->segment_count; i++) {
        mn_segment *segment = &guides->segments[batch->first_segment + i];
        q = wq_mul(q, guides->links[batch->first_segment + i].rest);
        q = mn_swayed_orientation(followers, batch, index, i, &batch->root_turn, &q);
        *segment = (mn_segment){q, q, .density = segment->density};
        for (uint32_t lane = 0, slot = index * LANES; lane < LANES; lane++, slot++) {
            uint32_t count = followers->leaders[slot].count, leader = followers->leads[slot].ids[0];
            const mn_segment *beside =
                guides->segments + guides->batches[leader / LANES].first_segment +
                (uint64_t)u_min(i, count - 1) * followers->leaders[leader].count / count;
            wv_set_lane(&segment->velocity, lane, wv_lane(&beside->velocity, leader % LANES));
        }
    }
}
