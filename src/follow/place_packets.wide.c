#include "follow/blend_wide.h"
#include "follow/carry_wide.h"
#include "follow/close_in_wide.h"
#include "follow/keep_out_wide.h"
#include "follow/write_wide.h"

// How far from its groomed length a segment may be before it is pushed out, and a strand after.
static const float slack = 0.025f, most_stretch = 0.048f;
// How many times its groomed length a segment may be after.
static const float longest = 1.45f;

// Asks for a share of the memory that the next packet needs, while this one computes. Its strands
// lie all over the caller's buffer.
WIDE void prefetch_packet(const mn_placing *placing, const mn_packet *next, uint32_t i) {
    if (i >= next->segment_count)
        return;
    wide_prefetch(&placing->followers->shapes[next->first_segment + i], 2 * 64, true);
    if (placing->reaches)
        return;
    size_t at = next->first_point[i % LANES], size = (next->segment_count + 1) * placing->stride;
    const char *start = placing->points + at * placing->stride;
    size_t skip = (size_t)(i / LANES) * 128;
    wide_prefetch(start + (skip < size ? skip : 0), 128, true);
    if (i < LANES)
        wide_prefetch(start + size - 1, 1, true);
}

WIDE wv near_end(const wv *points, uint32_t i) { return i ? points[i - 1] : wv_zero(); }

// The factor that brings a segment within the slack of its groomed length.
WIDE wf fit_of(wv e, wv groomed) {
    wf ratio = wf_sqrt(wf_div(wv_dot(groomed, groomed), wf_max(wv_dot(e, e), wf_splat(1e-30f))));
    return wf_clamp(wf_one(), wf_scale(ratio, 1 - slack), wf_scale(ratio, 1 + slack));
}

// Takes the segments of a strand that is too long or too short as far back toward their own
// lengths as it needs. False if none is.
WIDE bool restore_length(const placed *packet, wf groomed_length, float stretch) {
    wf length = wf_zero(), fitted = wf_zero();
    for (uint32_t i = 0; i < packet->count; i++)
        length = wf_add(length, wv_length(segment_of(packet->points, i)));
    wf excess = wf_sub(wf_abs(wf_sub(length, groomed_length)), wf_scale(groomed_length, stretch));
    if (!wm_any(wf_less(wf_zero(), excess)))
        return false;
    for (uint32_t i = 0; i < packet->count; i++) {
        wv e = segment_of(packet->points, i);
        fitted = wf_step(fitted, wv_length(e), fit_of(e, segment_of(packet->groomed, i)));
    }
    wf share =
        wf_saturate(wf_div(excess, wf_max(wf_abs(wf_sub(length, fitted)), wf_splat(1e-18f))));
    wv x = wv_zero(), last = x;
    for (uint32_t i = 0; i < packet->count; i++) {
        wv e = wv_sub(packet->points[i], last);
        last = packet->points[i];
        packet->points[i] = x =
            wv_step(x, e, wf_lerp(wf_one(), fit_of(e, segment_of(packet->groomed, i)), share));
    }
    return true;
}

WIDE void push_clear(placed *packet, wf length, const mn_solids *solids) {
    for (uint32_t k = 0; k < solids->count; k++)
        if (is_within(&solids->all[k], packet->root, wf_scale(length, 1 + 2 * most_stretch)))
            keep_out(packet, &solids->all[k]);
}

// Draws in the far end of each segment that pushes have left too long.
static void rein_in(const placed *packet, uint32_t first) {
    if (!wm_any(wf_less(wf_zero(), packet->pushed)))
        return;
    wv x = near_end(packet->points, first);
    for (uint32_t i = first; i < packet->count; i++) {
        wv e = wv_sub(packet->points[i], x), rest = segment_of(packet->groomed, i);
        wf most = wf_scale(wv_dot(rest, rest), longest * longest), square = wv_dot(e, e);
        wm over = wf_less(most, square);
        if (wm_any(over))
            packet->points[i] = wv_select(
                over, wv_step(x, e, wf_sqrt(wf_div(most, wf_max(square, wf_splat(1e-30f))))),
                packet->points[i]);
        x = packet->points[i];
    }
}

// A push changes the lengths of the two segments beside it by no more than its own. Each round
// allows more stretch than the last, so that the last thing done is nearly always a push.
WIDE void fit_among(placed *packet, wf length, const mn_solids *solids) {
    for (int rounds_left = 4; rounds_left-- > 0;) {
        push_clear(packet, length, solids);
        rein_in(packet, 0);
        wf harmless = wf_scale(length, (most_stretch - slack) / 2);
        if (!wm_any(wf_less(harmless, packet->pushed)) ||
            !restore_length(packet, length, most_stretch - 0.004f * (float)rounds_left))
            break;
    }
}

// Fits the length of strands that may be cut or are tied, where nothing may depend on what lies
// nearer the tip.
WIDE void fit_from_root(placed *packet, wf length, const mn_solids *solids) {
    uint32_t first = packet->start;
    for (int rounds_left = 3; rounds_left-- > 0 && packet->start < packet->count;) {
        packet->first_bent = packet->count;
        push_clear(packet, length, solids);
        packet->start = packet->first_bent;
        for (uint32_t i = packet->start; rounds_left && i < packet->count; i++) {
            wv e = segment_of(packet->points, i);
            packet->points[i] = wv_step(i ? packet->points[i - 1] : wv_zero(), e,
                                        fit_of(e, segment_of(packet->groomed, i)));
        }
    }
    rein_in(packet, first);
}

// Whether a packet could come near a brush, from its groomed shape and how far its leaders sway.
// Only each lane's points from its `first` on count.
WIDE bool may_near(const mn_placing *placing, const placed *packet, float sway, wf first,
                   const mn_packet *next) {
    wf margin = wf_splat(0.6f * placing->guides->longest_segment + 1.5f * sway +
                         (placing->clumps ? 0.04f : 0.006f) * placing->metre);
    wm near =
        wm_and(wf_less(first, wf_splat(0.5f)), brush_nears(placing->near, packet->root, margin));
    for (uint32_t i = 0; i < packet->count; i++) {
        prefetch_packet(placing, next, i);
        wm counts = wf_less(first, wf_splat((float)i + 1.5f));
        if (wm_any(counts))
            near = wm_or(near, wm_and(counts, brush_nears(placing->near,
                                                          wv_add(packet->root, packet->groomed[i]),
                                                          margin)));
    }
    return wm_any(near);
}

// Each segment takes its direction from the blend alone, so that none waits for the last.
WIDE void lay_dry(placed *now, const wv *sway, const mn_placing *placing, const mn_packet *next) {
    wv x = near_end(now->points, now->start), last_groomed = near_end(now->groomed, now->start),
       last_sway = near_end(sway, now->start);
    for (uint32_t i = now->start; i < now->count; i++) {
        prefetch_packet(placing, next, i);
        wv rest = wv_sub(now->groomed[i], last_groomed),
           e = wv_add(rest, wv_sub(sway[i], last_sway));
        now->points[i] = x = wv_step(x, e, fit_of(e, rest));
        last_groomed = now->groomed[i];
        last_sway = sway[i];
    }
}

// Here each also steers back from where keeping the lengths has led the strand off its way.
WIDE void lay_wet(placed *now, const wv *sway, const mn_placing *placing, const mn_packet *packet,
                  const mn_packet *next) {
    heads lead = heads_of(placing->clumps, packet);
    wv x = near_end(now->points, now->start);
    wv last = wv_add(near_end(now->groomed, now->start), near_end(sway, now->start));
    for (uint32_t i = now->start; i < now->count; i++) {
        prefetch_packet(placing, next, i);
        lure to = lure_at(placing->clumps, &lead, i);
        wv wanted =
            wv_lerp(wv_add(now->groomed[i], sway[i]), wv_sub(to.position, now->root), to.closing);
        wv e = wv_sub(wanted, last);
        e = wv_step(e, wv_across(wv_sub(last, x), wv_unit(e)), to.closing);
        now->points[i] = x = wv_step(x, e, fit_of(e, segment_of(now->groomed, i)));
        last = wanted;
    }
}

// The most segments that any of a salon's strands shows. `firsts` gets the first that a brush can
// act on.
WIDE uint32_t longest_shown(const mn_placing *placing, const mn_packet *packet,
                            float firsts[LANES]) {
    uint32_t count = 0;
    for (int lane = 0; lane < LANES; lane++) {
        uint32_t points =
            placing->offsets[packet->strand[lane] + 1] - placing->offsets[packet->strand[lane]];
        count = u_max(count, points - 1);
        firsts[lane] = placing->near && placing->near->tips_only ? (float)points - 2 : 0;
    }
    return count;
}

// The fewer the guides, the farther a follower is from them, and the deeper it may lie by right.
WIDE wf deepest_for(const mn_placing *placing, wf length) {
    float share = f_max(2.7f / sqrtf((float)placing->guides->count), 0.06f);
    return wf_max(wf_scale(length, share), wf_splat(0.02f * placing->metre));
}

void MN_WIDE(mn_place_packet)(const mn_placing *placing, uint32_t index, const mn_packet *next,
                              const mn_solids *solids, void *scratch) {
    const mn_followers *followers = placing->followers;
    const mn_packet *packet = &followers->packets[index];
    const wv *shape = followers->shapes + packet->first_segment;
    float firsts[LANES] = {0};
    uint32_t count =
        placing->reaches ? longest_shown(placing, packet, firsts) : packet->segment_count;
    wv *points = scratch, *sway = points + count + 1, *spare = sway + count;
    footing skin = footing_of(followers->anchors, index, placing->vertices, packet->root);
    bool turns = followers->anchors && followers->anchors[index].turns;
    for (uint32_t i = 0; turns && i < count; i++)
        spare[i] = wmat_apply(skin.turn, shape[i]);
    placed now = {skin.root,
                  wf_zero(),
                  deepest_for(placing, packet->length),
                  points + 1,
                  turns ? spare : shape,
                  followers->clearances + packet->first_segment,
                  count,
                  .gap = least_height * placing->metre};
    bool trimmed = placing->guides->trim.reaches;
    float farthest = trimmed ? farthest_sway(followers, packet) : 0;
    if (placing->near && !may_near(placing, &now, farthest, wf_load(firsts), next))
        return;
    for (int lane = 0; placing->reaches && lane < LANES; lane++)
        wide_prefetch(placing->points + placing->offsets[packet->strand[lane]] * placing->stride,
                      256, true);

    const vec3 *runs[LANES];
    find_runs(packet, followers->sway, count, runs, (vec3 *)(void *)(spare + count));
    now.start = u_min(packet->banded, count);
    for (uint32_t i = 0; i < now.start; i++)
        prefetch_packet(placing, next, i);
    if (now.start)
        lay_carried(&now, placing, index);
    uint32_t skipped = u_max(now.start, 1) - 1;
    for (uint32_t k = 0; k < packet->leader_count; k++)
        runs[k] += skipped;
    // Limbs part leaders, and so does a comb. If they have hardly moved, the blends are alike.
    if (followers->anchors || farthest > 0.05f * parting * placing->metre)
        blend_parted(packet, runs, count - skipped, placing->metre, sway + skipped);
    else
        blend(packet, runs, count - skipped, sway + skipped);
    if (placing->clumps)
        lay_wet(&now, sway, placing, packet, next);
    else
        lay_dry(&now, sway, placing, next);
    now.start = u_min(packet->carried, count);
    if (trimmed || now.start)
        fit_from_root(&now, packet->length, solids);
    else
        fit_among(&now, packet->length, solids);

    map_strands(placing, skin.root, points, count);
    if (placing->reaches) {
        write_strands(placing, packet->strand, points);
        return;
    }
    uint32_t counts[LANES];
    for (int lane = 0; lane < LANES; lane++)
        counts[lane] = count + 1;
    write_points(placing, packet->first_point, counts, points);
}

void MN_WIDE(mn_measure_clearances)(const mn_followers *followers, uint32_t index, uint32_t first,
                                    const mn_solids *solids) {
    const mn_packet *packet = &followers->packets[index];
    for (uint32_t i = packet->first_segment + first;
         i < packet->first_segment + packet->segment_count; i++) {
        wv x = wv_add(packet->root, followers->shapes[i]);
        wf distance = wf_splat(1e15f);
        for (uint32_t k = 0; k < solids->count; k++)
            distance = wf_min(distance, nearest_surface(&solids->all[k], x).distance);
        followers->clearances[i] = -wf_largest(wf_neg(distance));
    }
}
