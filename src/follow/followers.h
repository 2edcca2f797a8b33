// The strands that are not simulated. A guide's sway is how far each of its joints is from its
// groomed place. A follower is its own groomed shape plus the sway of its nearest guides. Ward et
// al. (2007) survey such interpolation of guides.
#ifndef MN_FOLLOWERS_H
#define MN_FOLLOWERS_H

#include "base/crew.h"
#include "follow/shapes.h"
#include "solver/guides.h"

// A guide's run of the sway table, which leaves out its root.
typedef struct mn_leader {
    uint32_t first, count;
    uint32_t guide; // its place among the guides
} mn_leader;

// A packet is eight followers with as many segments, which share their leaders so that no lane has
// to gather.
typedef struct mn_packet {
    wv root;
    wf length;
    wf weights[LANES];
    mn_leader leaders[LANES];
    uint32_t leader_count;
    uint32_t strand[LANES], first_point[LANES];
    uint32_t lane_count; // lanes beyond this repeat the last strand
    uint32_t first_segment, segment_count;
    uint32_t carried;         // segments that are tied from the root on, in every lane
    uint32_t banded;          // those, and any more up to the last band down a tail
    uint32_t first_fastening; // of its first leader: a segment's place × LANES + the lane
    // The guides of a tier that is not wholly simulated are placed as followers of themselves.
    uint32_t tier;
} mn_packet;

// A guide's slot is its batch × LANES + its lane. All is NULL for a hair of one tier of guides.
typedef struct mn_followers {
    uint32_t packet_count, guide_packets; // of which those of guides come first
    mn_packet *packets;
    mn_anchor *anchors; // per packet, or NULL if the body does not deform
    wv *shapes;         // per segment of a packet, from the root to its far end, as groomed
    float *clearances;  // per segment of a packet, its least distance from its body, as groomed
    wv *guide_shapes;   // as `shapes`, per segment of a batch
    vec3 *sway;         // the table
    float *farthest;    // per guide, the most of its sway; only kept up in a salon
    mn_leader *leaders; // per slot
    mn_lead *leads;     // per slot: the slots of earlier tiers that it follows when not simulated
} mn_followers;

// Which strands are guides, and which guides each strand follows, as places among the guides.
typedef struct mn_kinship {
    // Strands that are alike where the hair's own should go together, to work the rest out from.
    // NULL if the rest is known.
    const mane_strands *likeness;
    uint8_t *tiers; // per strand
    mn_lead *leads; // per strand, or NULL if they are not wanted
} mn_kinship;

// Refuses tiers and leads from a file that a hair of so many levels of detail could not have.
mane_status mn_check_kinship(const mn_kinship *kinship, const mane_strands *strands,
                             uint32_t levels, const mane_allocator *allocator, mane_error *error);

// Gives each strand that is not yet a MN_FOLLOWER its tier, or makes it one. With `seeks_strays`,
// some guides are the strands that are least like any other. False if memory is out.
bool mn_choose_guides(const mane_strands *strands, uint32_t wanted, uint32_t levels,
                      bool seeks_strays, uint8_t *tiers, const mane_allocator *allocator);

// False if memory is out. The caller releases the arrays either way.
bool mn_followers_create(mn_followers *followers, const mn_guides *guides, const mn_guides_def *def,
                         const mn_kinship *kinship, mn_crew *crew, const mane_allocator *allocator);

// Each takes its strands' groomed shapes again.
void mn_reshape_batch(const mn_followers *followers, const mn_batch *batch,
                      const mane_strands *strands);
// Returns how many segments from the roots are as they were.
uint32_t mn_reshape_packet(const mn_followers *followers, uint32_t index,
                           const mane_strands *strands);

// A leader's sway where a strand of `count` segments has the far end of segment i.
static inline vec3 sway_at(const vec3 *table, mn_leader leader, uint32_t i, uint32_t count) {
    const vec3 *sway = table + leader.first;
    if (leader.count == count)
        return sway[i];
    uint64_t place = (uint64_t)(i + 1) * leader.count - 1;
    uint32_t next = (uint32_t)(place / count);
    return v3_lerp(next ? sway[next - 1] : v3(0, 0, 0), sway[next],
                   (float)(place % count + 1) / (float)count);
}

// Mixes the sway that a batch of guides would have as followers into their own, of which
// `presence` is left. Their `farthest` is right only if it is `measured`.
void mn_blend_sway(const mn_followers *followers, uint32_t batch, float presence, bool measured);

// Eight strands or fewer that are drawn together: a batch of the first tier, or after those a
// packet.
typedef struct mn_group {
    uint32_t index, count;
    const uint32_t *strands;
} mn_group;

typedef struct mn_order {
    const mn_guides *guides;
    const mn_followers *followers;
    uint32_t counts[3], leaps[3]; // of batches, packets of guides and packets of followers
} mn_order;

mn_order mn_order_of(const mn_guides *guides, const mn_followers *followers);
mn_group mn_group_at(const mn_order *order, uint32_t place);
// How many groups the first so many strands are in.
uint32_t mn_groups_for(const mn_order *order, uint32_t strands);

// The orientation that the sway table gives to segment i of a batch, which would otherwise be `q`.
wq mn_swayed_orientation(const mn_followers *followers, const mn_batch *batch, uint32_t index,
                         uint32_t i, const wq *root_turn, const wq *q);

// Sets a batch that was not being simulated moving as the sway table and its leaders have it.
void mn_revive_batch(const mn_followers *followers, const mn_guides *guides, uint32_t index);

#endif
