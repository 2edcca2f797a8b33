#include "follow/write_wide.h"
#include "solver/contact_wide.h"

// The shape trails the clock, and a skin does not wait for it. So each segment is swung out of the
// skin as it is now, and what lies beyond goes with it. Each swing is small, or a joint that a fold
// has closed on would flick its whole strand. `points` are measured from the roots.
static void catch_up(const mn_obstacle *skin, wv root, wv *points, const mn_segment *segments,
                     uint32_t count, float metre) {
    wv near = wv_zero(), last = near;
    for (uint32_t i = 0; i < count; i++) {
        wv e = wv_sub(points[i], last), t = wv_unit(e);
        wf length = wv_length(e),
           floor = wf_sub(wf_splat(least_height * metre), segments[i].allowance);
        for (int tries = 0; tries < 3; tries++) {
            surface found = nearest_surface(skin, wv_add(root, wv_step(near, t, length)));
            if (!wm_any(wf_less(found.distance, floor)))
                break;
            wf depth = wf_min(wf_sub(floor, found.distance), wf_scale(length, 0.3f));
            t = lifted(t, found.normal, depth, length);
        }
        last = points[i];
        near = points[i] = wv_step(near, t, length);
    }
}

static void note_farthest(const mn_followers *followers, const mn_batch *batch, const wv *sway,
                          uint32_t count) {
    wf most = wf_zero();
    for (uint32_t i = 0; i < count; i++)
        most = wf_max(most, wv_dot(sway[i], sway[i]));
    float farthest[LANES];
    wf_store(farthest, wf_sqrt(most));
    for (uint32_t lane = 0; lane < batch->lane_count; lane++)
        followers->farthest[batch->guide[lane]] = farthest[lane];
}

void MN_WIDE(mn_place_batch)(const mn_placing *placing, uint32_t batch, bool shown,
                             const mn_solids *solids, void *scratch) {
    const mn_guides *guides = placing->guides;
    const mn_followers *followers = placing->followers;
    const mn_batch *own = &guides->batches[batch];
    uint32_t first = own->first_segment, count = placed_segments(placing, own);
    footing skin = footing_of(guides->anchors, batch, placing->vertices, own->root);
    wv *points = scratch, *sway = points + count + 1;
    walk_batch(placing, own, skin.root, points + 1);
    wq back = {wv_sub(wv_zero(), own->root_turn.v), own->root_turn.w};
    for (uint32_t i = 1; placing->frozen && guides->anchors && i <= count; i++)
        points[i] = wmat_apply(skin.turn, wq_rotate(back, points[i]));
    for (uint32_t k = 0; k < solids->count; k++)
        if (solids->all[k].deforms)
            catch_up(&solids->all[k], skin.root, points + 1, guides->segments + first, count,
                     placing->metre);

    if (followers->sway) {
        for (uint32_t i = 0; i < count; i++)
            sway[i] =
                wv_sub(points[i + 1], wmat_apply(skin.turn, followers->guide_shapes[first + i]));
        if (guides->trim.reaches)
            note_farthest(followers, own, sway, count);
        float *to[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++)
            to[lane] = (float *)&followers->sway[followers->leaders[batch * LANES + lane].first];
        unzip(to, &sway->x, 3 * count);
    }
    if (shown) {
        map_strands(placing, skin.root, points, count);
        write_strands(placing, own->strand, points);
    }
}

void MN_WIDE(mn_measure_swing)(const mn_placing *placing, uint32_t batch, mn_swing *swing,
                               void *scratch) {
    const mn_guides *guides = placing->guides;
    const mn_batch *own = &guides->batches[batch];
    const wv *shapes = placing->followers->guide_shapes;
    wv root = footing_of(guides->anchors, batch, placing->vertices, own->root).root;
    wv *points = scratch, low = root, high = root, least = wv_sub(root, own->groomed_root);
    swing->moves = box_union(swing->moves, wv_bounds(least, least));
    wv most = least = wv_zero();
    wf lever = wf_clamp(wf_div(wf_splat(swing->longest), own->length), wf_one(),
                        wf_splat(swing->leverage));
    walk_batch(placing, own, root, points);
    for (uint32_t slice = 0, i = 0, all = placed_segments(placing, own); slice < MN_SLICES;
         slice++) {
        for (; i * MN_SLICES < (slice + 1) * all; i++) {
            uint32_t at = own->first_segment + i;
            wv x = wv_add(root, points[i]);
            low = wv_min(low, x), high = wv_max(high, x);
            if (!shapes && !guides->fastenings)
                continue;
            x = wv_sub(points[i],
                       shapes ? shapes[at] : wv_sub(guides->fastenings[at].x, own->groomed_root));
            least = wv_min(least, wv_scale(x, lever)), most = wv_max(most, wv_scale(x, lever));
        }
        swing->sway[slice] = box_union(swing->sway[slice], wv_bounds(least, most));
    }
    swing->joints = box_union(swing->joints, wv_bounds(low, high));
}

void MN_WIDE(mn_write_roots)(const vec3 *vertices, const mn_anchor *anchor, const wv *home,
                             const uint32_t strands[LANES], mane_root *roots) {
    footing skin = footing_of(anchor, 0, vertices, *home);
    wq turn = anchor && anchor->turns ? wq_of(skin.turn) : (wq){wv_zero(), wf_one()};
    wf rows[LANES] = {turn.v.x, turn.v.y, turn.v.z, turn.w, skin.root.x, skin.root.y, skin.root.z};
    wf_transpose(rows);
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&roots[strands[lane]], &rows[lane], sizeof *roots);
}
