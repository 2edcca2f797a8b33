// Finding each follower's leaders, and packing followers into packets.
#include "follow/followers.h"

#include "base/memory.h"
#include "groom/strands.h"

enum { STRANDS_PER_ITEM = 512 };

typedef struct building {
    mn_followers *followers;
    const mn_guides *guides;
    const mn_guides_def *def;
    const mane_strands *likeness;
    mn_shape *tree;
    uint32_t tree_size;
    mn_lead *leads;   // per strand
    mn_ranked *order; // of the strands that go into packets
    uint32_t count;   // of those
    uint16_t *kins;   // per strand, as in mn_shape; or NULL if there are no ties
} building;

static void copy_shape(wv *shapes, uint32_t count, uint32_t lane, const mane_strands *strands,
                       uint32_t strand) {
    const vec3 *points = strands->points + strands->offsets[strand];
    for (uint32_t i = 0; i < count; i++)
        wv_set_lane(&shapes[i], lane,
                    v3_sub(points[u_min(i + 1, mn_segment_count(strands, strand))], points[0]));
}

void mn_reshape_batch(const mn_followers *followers, const mn_batch *batch,
                      const mane_strands *strands) {
    for (uint32_t lane = 0; followers->sway && lane < LANES; lane++)
        copy_shape(followers->guide_shapes + batch->first_segment, batch->segment_capacity, lane,
                   strands, batch->strand[lane]);
}

uint32_t mn_reshape_packet(const mn_followers *followers, uint32_t index,
                           const mane_strands *strands) {
    mn_packet *packet = &followers->packets[index];
    wv *shapes = followers->shapes + packet->first_segment, root, last;
    const vec3 *points[LANES];
    wide_prefetch(shapes, packet->segment_count * sizeof *shapes, true);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        points[lane] = strands->points + strands->offsets[packet->strand[lane]];
        wide_prefetch(points[lane], (packet->segment_count + 1) * sizeof(vec3), true);
        wv_set_lane(&root, lane, points[lane][0]);
    }
    uint32_t same = 0;
    wf length = wf_zero();
    last = root;
    for (uint32_t i = 0; i < packet->segment_count; i++) {
        wv x;
        for (uint32_t lane = 0; lane < LANES; lane++)
            wv_set_lane(&x, lane, points[lane][i + 1]);
        wv shape = wv_sub(x, root), change = wv_sub(shape, shapes[i]);
        same += same == i && wf_largest(wv_dot(change, change)) == 0;
        shapes[i] = shape;
        length = wf_add(length, wv_length(wv_sub(x, last)));
        last = x;
    }
    packet->length = length;
    return same;
}

// Each guide leads itself, follows the tiers before its own, and then joins the tree.
static void enlist_tier(building *job, const mn_tier *tier) {
    const mane_strands *strands = job->def->strands;
    uint32_t earlier = job->tree_size;
    for (uint32_t slot = tier->first_batch * LANES; slot < tier->end_batch * LANES; slot++) {
        const mn_batch *batch = &job->guides->batches[slot / LANES];
        uint32_t lane = slot % LANES, strand = batch->strand[lane];
        mn_shape shape = mn_shape_of(job->likeness, strand, slot);
        if (!lane)
            mn_reshape_batch(job->followers, batch, strands);
        job->followers->leaders[slot] =
            (mn_leader){batch->first_segment * LANES + lane * batch->segment_count,
                        mn_segment_count(strands, strand), batch->guide[lane]};
        job->followers->leads[slot] = mn_find_lead(job->tree, earlier, &shape);
        if (lane < batch->lane_count && shape.length > 0) {
            job->leads[strand] = (mn_lead){{slot}, {1}};
            job->tree[job->tree_size++] = shape;
        }
    }
    if (job->tree_size > earlier)
        mn_arrange_tree(job->tree, job->tree_size);
}

static void find_leads(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const building *job = context;
    uint32_t end = u_min((item + 1) * STRANDS_PER_ITEM, job->def->strands->count);
    for (uint32_t i = item * STRANDS_PER_ITEM; i < end; i++)
        if (job->def->tiers[i] == MN_FOLLOWER) {
            mn_shape shape = mn_shape_of(job->likeness, i, i);
            job->leads[i] = mn_find_lead(job->tree, job->tree_size, &shape);
        }
}

// Strands of one kind, which is their tier and their number of segments, can share a packet.
static uint32_t kind_of(const mn_ranked *ranked) { return (uint32_t)(ranked->rank >> 45); }

static void rank_followers(building *job) {
    const mane_strands *strands = job->def->strands;
    for (uint32_t i = 0; i < strands->count; i++) {
        if (job->def->tiers[i] == 0)
            continue;
        const uint32_t *slots = job->leads[i].ids;
        uint64_t kind = (uint64_t)job->def->tiers[i] << 16 | mn_segment_count(strands, i);
        job->order[job->count++] =
            (mn_ranked){kind << 45 | (uint64_t)slots[0] << 20 | (slots[1] & 0xfffff), i};
    }
    mn_sort_ranked(job->order, job->count);
}

// The slots of a packet's leaders.
typedef struct leader_set {
    uint32_t count, slots[LANES + MOST_LEADERS];
} leader_set;

static uint32_t index_in(leader_set *set, uint32_t slot) {
    uint32_t index = 0;
    while (index < set->count && set->slots[index] != slot)
        index++;
    set->slots[index] = slot;
    set->count = u_max(set->count, index + 1);
    return index;
}

static bool are_kin(const building *job, uint32_t a, uint32_t b) {
    return !job->kins || job->kins[a] == job->kins[b];
}

// A packet takes followers of one kin for as long as it has lanes for them and their leaders.
static uint32_t packet_size(const building *job, uint32_t first) {
    const mn_ranked *order = job->order + first;
    leader_set set = {0};
    uint32_t size = 0;
    for (; size < LANES && first + size < job->count && kind_of(order + size) == kind_of(order) &&
           are_kin(job, order[size].index, order->index);
         size++) {
        const mn_lead *lead = &job->leads[order[size].index];
        for (int i = 0; i < MOST_LEADERS; i++)
            if (lead->weights[i] > 0)
                index_in(&set, lead->ids[i]);
        if (set.count > LANES)
            break;
    }
    return size;
}

static void list_leaders(mn_packet *packet, const building *job) {
    leader_set set = {0};
    for (int lane = 0; lane < LANES; lane++) {
        const mn_lead *lead = &job->leads[packet->strand[lane]];
        for (int i = 0; i < MOST_LEADERS; i++)
            if (lead->weights[i] > 0) {
                uint32_t index = index_in(&set, lead->ids[i]);
                packet->leaders[index] = job->followers->leaders[lead->ids[i]];
                packet->weights[index].lane[lane] = lead->weights[i];
            }
    }
    packet->leader_count = set.count;
}

static void find_carried(mn_packet *packet, const building *job) {
    uint32_t slot = job->leads[packet->strand[0]].ids[0];
    const mn_batch *batch = &job->guides->batches[slot / LANES];
    uint32_t leader = batch->strand[slot % LANES];
    if (!job->kins || !are_kin(job, leader, packet->strand[0]))
        return;
    packet->first_fastening = batch->first_segment * LANES + slot % LANES;
    packet->carried = mn_carried_segments(job->def, leader);
    for (uint32_t lane = 0; lane < packet->lane_count; lane++)
        packet->carried =
            u_min(packet->carried, mn_carried_segments(job->def, packet->strand[lane]));
    // Between its bands a tail follows its rod, or its leaders' sway would take it out of them.
    packet->banded = packet->carried;
    const mn_fastening *fastenings = job->guides->fastenings + batch->first_segment;
    if (!packet->carried || fastenings[packet->carried - 1].tie.lane[slot % LANES] <= MANE_PINNED)
        return;
    uint32_t count = u_min(packet->segment_count, mn_segment_count(job->def->strands, leader));
    for (uint32_t lane = 0; lane < packet->lane_count; lane++)
        for (uint32_t i = packet->banded; i < count; i++)
            if (job->def->strands->ties[packet->first_point[lane] + i + 1] >= MANE_FIRST_BUNDLE)
                packet->banded = i + 1;
}

static void fill_packet(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const building *job = context;
    const mane_strands *strands = job->def->strands;
    mn_packet *packet = &job->followers->packets[item];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t strand = packet->strand[lane];
        wv_set_lane(&packet->root, lane, strands->points[strands->offsets[strand]]);
        packet->first_point[lane] = strands->offsets[strand];
    }
    mn_reshape_packet(job->followers, item, strands);
    list_leaders(packet, job);
    find_carried(packet, job);
    if (!job->def->binder)
        return;
    mn_anchor *anchor = &job->followers->anchors[item];
    mn_bind(job->def->binder, packet->strand, &packet->root, job->def->turns, anchor);
    mn_loosen_anchor(anchor, job->def, packet->strand);
}

static bool form_packets(building *job, mn_crew *crew, const mane_allocator *allocator) {
    mn_followers *followers = job->followers;
    for (uint32_t i = 0; i < job->count; i += packet_size(job, i))
        followers->packet_count++;
    mn_packet *packet = followers->packets = MN_NEW(allocator, mn_packet, followers->packet_count);
    if (!packet)
        return false;
    uint32_t segments = 0;
    for (uint32_t i = 0; i < job->count; i += packet++->lane_count) {
        packet->lane_count = packet_size(job, i);
        for (uint32_t lane = 0; lane < LANES; lane++)
            packet->strand[lane] = job->order[i + u_min(lane, packet->lane_count - 1)].index;
        packet->tier = job->def->tiers[packet->strand[0]];
        followers->guide_packets += packet->tier != MN_FOLLOWER;
        packet->first_segment = segments;
        packet->segment_count = mn_segment_count(job->def->strands, packet->strand[0]);
        segments += packet->segment_count;
    }
    followers->shapes = MN_NEW(allocator, wv, segments);
    followers->clearances = MN_NEW(allocator, float, segments);
    if (job->def->binder)
        followers->anchors = MN_NEW(allocator, mn_anchor, followers->packet_count);
    if (!followers->shapes || !followers->clearances || (job->def->binder && !followers->anchors))
        return false;
    mn_crew_for(crew, fill_packet, job, followers->packet_count);
    return true;
}

// Outside this file a lead names guides, and within it their slots.
static void tell_leads(const building *job, mn_lead *leads) {
    for (uint32_t i = 0; i < job->def->strands->count; i++) {
        leads[i] = job->leads[i];
        for (int k = 0; k < MOST_LEADERS; k++)
            leads[i].ids[k] = job->followers->leaders[leads[i].ids[k]].guide;
    }
}

// `order` is not yet in use, and has room for the slots.
static void take_leads(const building *job, const mn_lead *leads) {
    for (uint32_t b = 0; b < job->guides->batch_count; b++)
        for (uint32_t lane = 0; lane < job->guides->batches[b].lane_count; lane++)
            job->order[job->guides->batches[b].guide[lane]].index = b * LANES + lane;
    for (uint32_t i = 0; i < job->def->strands->count; i++) {
        job->leads[i] = leads[i];
        for (int k = 0; k < MOST_LEADERS; k++)
            job->leads[i].ids[k] = job->order[leads[i].ids[k]].index;
    }
}

bool mn_followers_create(mn_followers *followers, const mn_guides *guides, const mn_guides_def *def,
                         const mn_kinship *kinship, mn_crew *crew,
                         const mane_allocator *allocator) {
    *followers = (mn_followers){0};
    uint32_t strand_count = def->strands->count;
    if (guides->tiers[0].count == strand_count)
        return true;
    followers->guide_shapes = MN_NEW(allocator, wv, guides->segment_count);
    followers->sway = MN_NEW(allocator, vec3, (size_t)guides->segment_count * LANES);
    followers->farthest = MN_NEW(allocator, float, guides->count);
    followers->leaders = MN_NEW(allocator, mn_leader, guides->batch_count * LANES);
    followers->leads = MN_NEW(allocator, mn_lead, guides->batch_count * LANES);
    building job = {followers, guides, def, kinship->likeness ? kinship->likeness : def->strands,
                    .tree = MN_NEW(allocator, mn_shape, guides->count)};
    job.leads = MN_NEW(allocator, mn_lead, strand_count);
    job.order = MN_NEW(allocator, mn_ranked, strand_count);
    job.kins = def->strands->ties ? MN_NEW(allocator, uint16_t, strand_count) : NULL;
    for (uint32_t i = 0; job.kins && i < strand_count; i++)
        job.kins[i] = mn_shape_of(def->strands, i, i).kin;
    bool built = !job.kins == !def->strands->ties && followers->guide_shapes && followers->sway &&
                 followers->farthest && followers->leaders && followers->leads && job.tree &&
                 job.leads && job.order;
    if (built) {
        for (int tier = 0; tier < MN_TIERS; tier++)
            enlist_tier(&job, &guides->tiers[tier]);
        if (kinship->likeness)
            mn_crew_for(crew, find_leads, &job,
                        (strand_count + STRANDS_PER_ITEM - 1) / STRANDS_PER_ITEM);
        else
            take_leads(&job, kinship->leads);
        if (kinship->leads)
            tell_leads(&job, kinship->leads);
        rank_followers(&job);
        built = form_packets(&job, crew, allocator);
    }
    mn_release(allocator, job.tree);
    mn_release(allocator, job.leads);
    mn_release(allocator, job.order);
    mn_release(allocator, job.kins);
    return built;
}
