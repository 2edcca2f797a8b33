// Guides that leave the simulation to follow others, and come back to it.
#include "follow/followers.h"

void mn_blend_sway(const mn_followers *followers, uint32_t batch, float presence) {
    float own = presence * presence * (3 - 2 * presence);
    for (uint32_t slot = batch * LANES; slot < (batch + 1) * LANES; slot++) {
        mn_leader self = followers->leaders[slot];
        const mn_lead *lead = &followers->leads[slot];
        float farthest = 0;
        for (uint32_t i = 0; i < self.count; i++) {
            vec3 *sway = &followers->sway[self.first + i], led = v3(0, 0, 0);
            for (int k = 0; k < MOST_LEADERS; k++)
                if (lead->weights[k] > 0)
                    led = v3_step(
                        led,
                        sway_at(followers->sway, followers->leaders[lead->ids[k]], i, self.count),
                        lead->weights[k]);
            *sway = presence > 0 ? v3_lerp(led, *sway, own) : led;
            farthest = f_max(farthest, v3_dot(*sway, *sway));
        }
        followers->farthest[self.guide] = sqrtf(farthest);
    }
}

static void revive_lane(const mn_followers *followers, const mn_guides *guides, uint32_t slot) {
    uint32_t lane = slot % LANES, leader_slot = followers->leads[slot].ids[0];
    const mn_batch *batch = &guides->batches[slot / LANES];
    const mn_segment *leading =
        guides->segments + guides->batches[leader_slot / LANES].first_segment;
    mn_leader self = followers->leaders[slot], leader = followers->leaders[leader_slot];
    quat root_turn = wq_lane(&batch->root_turn, lane), q = root_turn;
    vec3 last = v3(0, 0, 0);
    for (uint32_t i = 0; i < batch->segment_count; i++) {
        uint32_t at = batch->first_segment + i;
        mn_segment *segment = &guides->segments[at];
        q = q_mul(q, wq_lane(&guides->links[at].rest, lane));
        if (i < self.count) {
            vec3 groomed = q_rotate(root_turn, wv_lane(&followers->guide_shapes[at], lane));
            vec3 x = v3_add(groomed, followers->sway[self.first + i]), t = q_rotate(q, v3(0, 0, 1));
            q = q_unit(q_mul(q_between(t, v3_unit_or(v3_sub(x, last), t)), q));
            last = x;
            const mn_segment *beside = &leading[(uint64_t)i * leader.count / self.count];
            wv_set_lane(&segment->velocity, lane, wv_lane(&beside->velocity, leader_slot % LANES));
        }
        wq_set_lane(&segment->orientation, lane, q);
    }
}

void mn_revive_batch(const mn_followers *followers, const mn_guides *guides, uint32_t batch) {
    for (uint32_t slot = batch * LANES; slot < (batch + 1) * LANES; slot++)
        revive_lane(followers, guides, slot);
    mn_segment *segments = guides->segments + guides->batches[batch].first_segment;
    for (mn_segment *s = segments; s < segments + guides->batches[batch].segment_count; s++)
        *s = (mn_segment){s->orientation, s->orientation, s->velocity, .density = s->density};
}
