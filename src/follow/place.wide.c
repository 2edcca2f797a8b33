#include "follow/place.h"

#include "solver/contact_wide.h"

#include <string.h>

// How far a follower's segment may be from its groomed length.
static const float slack = 0.045f;
// A follower that was groomed inside its body may stay there, but no deeper than this, in metres.
static const float deepest_groomed = 0.03f;

// Writes each lane of `count` vectors to its own array.
WIDE void unzip(float *const to[LANES], const wv *vectors, uint32_t count) {
    const wf *rows = &vectors->x;
    uint32_t floats = 3 * count;
    for (uint32_t first = 0; first < floats; first += LANES) {
        // The last block overlaps the one before it, so as to end where the arrays do.
        uint32_t start = floats < LANES ? 0 : u_min(first, floats - LANES);
        wf block[LANES];
        for (int i = 0; i < LANES; i++)
            block[i] = rows[start + i];
        wf_transpose(block);
        for (int lane = 0; lane < LANES; lane++)
            if (floats < LANES)
                memcpy(to[lane], &block[lane], floats * sizeof(float));
            else
                wf_store(to[lane] + start, block[lane]);
    }
}

// `points` has `count` for each lane, of which a strand may want fewer.
WIDE void write_strands(const mn_placing *placing, const uint32_t strands[LANES], const wv *points,
                        uint32_t count) {
    float *to[LANES];
    bool packed =
        placing->stride == sizeof(vec3) && (uintptr_t)placing->points % sizeof(float) == 0;
    for (int lane = 0; packed && lane < LANES; lane++) {
        const uint32_t *offsets = placing->offsets + strands[lane];
        packed = offsets[1] - offsets[0] == count && offsets[1] <= placing->capacity;
        to[lane] = packed ? (float *)(void *)placing->points + 3 * (size_t)offsets[0] : NULL;
    }
    if (packed) {
        unzip(to, points, count);
        return;
    }
    for (int lane = 0; lane < LANES; lane++) {
        const uint32_t *offsets = placing->offsets + strands[lane];
        const float *from = (const float *)points + lane;
        for (size_t at = offsets[0]; at < offsets[1] && at < placing->capacity;
             at++, from += 3 * LANES)
            memcpy(placing->points + at * placing->stride,
                   &(vec3){from[0], from[LANES], from[2 * LANES]}, sizeof(vec3));
    }
}

void MN_WIDE(mn_place_batch)(const mn_placing *placing, uint32_t batch, bool shown, void *scratch) {
    const mn_guides *guides = placing->guides;
    const mn_followers *followers = placing->followers;
    uint32_t first = guides->batches[batch].first_segment,
             count = guides->batches[batch].segment_count;
    footing skin =
        footing_of(guides->anchors, batch, placing->vertices, guides->batches[batch].root);
    wv *points = scratch, *sway = points + count + 1, x = wv_zero();
    points[0] = wv_affine_point(&placing->map, skin.root);
    for (uint32_t i = 0; i < count; i++) {
        wq q = orientation_at(&guides->segments[first + i], placing->share);
        x = wv_step(x, wq_z_axis(q), guides->links[first + i].length);
        points[i + 1] = wv_add(points[0], wv_affine_vector(&placing->map, x));
        if (followers->sway)
            sway[i] = wv_sub(x, wmat_apply(skin.turn, followers->guide_shapes[first + i]));
    }
    if (shown)
        write_strands(placing, guides->batches[batch].strand, points, count + 1);
    if (followers->sway) {
        float *to[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++)
            to[lane] = (float *)&followers->sway[followers->leaders[batch * LANES + lane].first];
        unzip(to, sway, count);
    }
}

// Sums the leaders' sway. `spare` is room to resample one that has another number of segments.
WIDE void gather_sway(const mn_flock *flock, const vec3 *table, wv *sway, vec3 *spare) {
    uint32_t count = flock->segment_count, leaders = flock->leader_count;
    const vec3 *runs[LANES];
    for (uint32_t k = 0; k < leaders; k++) {
        runs[k] = table + flock->leaders[k].first;
        if (flock->leaders[k].count != count) {
            for (uint32_t i = 0; i < count; i++)
                spare[k * count + i] = sway_at(table, flock->leaders[k], i, count);
            runs[k] = spare + k * count;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        wv sum = wv_zero();
        for (uint32_t k = 0; k < leaders; k++)
            sum = wv_step(sum, wv_splat(runs[k][i]), flock->weights[k]);
        sway[i] = sum;
    }
}

// One segment of a follower, on its way to its place.
typedef struct stretch {
    wv near, e;
    wv groomed, sway; // of the far end
} stretch;

// Swings the segment until its far end is out of an obstacle.
WIDE wv kept_out(const mn_obstacle *obstacle, const stretch *s, float metre) {
    wv e = s->e;
    wf floor = wf_splat(least_height * metre), length;
    for (int tries = 0; tries < 3; tries++) {
        surface found = nearest_surface(obstacle, wv_add(s->near, e));
        if (!wm_any(wf_less(found.distance, floor)))
            break;
        if (tries == 0) {
            length = wv_length(e);
            wf moved = wv_length(s->sway), deepest = wf_splat(deepest_groomed * metre);
            if (obstacle->own && wm_any(wf_less(moved, deepest))) {
                wf groomed =
                    wf_max(nearest_surface(obstacle, s->groomed).distance, wf_neg(deepest));
                floor = wf_min(floor, wf_add(groomed, moved));
            }
        }
        wf depth = wf_sub(floor, found.distance);
        e = wv_select(wf_less(wf_zero(), depth),
                      wv_scale(lifted(wv_unit(e), found.normal, depth, length), length), e);
        if (wm_all(wf_less(depth, wf_splat(2 * resting_height * metre))))
            break;
    }
    return e;
}

// Asks for the memory that the next flock will write, which lies all over the caller's buffer.
WIDE void prefetch_output(const mn_placing *placing, const mn_flock *flock) {
    for (int lane = 0; lane < LANES; lane++) {
        const uint32_t *offsets = placing->offsets + flock->strand[lane];
        if (offsets[1] <= placing->capacity)
            wide_prefetch(placing->points + offsets[0] * placing->stride,
                          (offsets[1] - offsets[0]) * placing->stride + 60);
    }
}

void MN_WIDE(mn_place_flock)(const mn_placing *placing, uint32_t index, const mn_solids *solids,
                             void *scratch) {
    const mn_followers *followers = placing->followers;
    const mn_flock *flock = &followers->flocks[index];
    const wv *shape = followers->shapes + flock->first_segment;
    uint32_t count = flock->segment_count;
    if (index + 1 < followers->flock_count)
        prefetch_output(placing, flock + 1);
    wv *points = scratch, *sway = points + count + 1;
    gather_sway(flock, followers->sway, sway, (vec3 *)(void *)(sway + count));
    footing skin = footing_of(followers->anchors, index, placing->vertices, flock->root);
    uint32_t near_count = select_near(solids, skin.root, wf_scale(flock->length, 1 + 2 * slack));

    // Each segment takes its direction from the blend alone, so that none waits for the last.
    wv x = wv_zero(), last_groomed = x, last_sway = x;
    points[0] = wv_affine_point(&placing->map, skin.root);
    for (uint32_t i = 0; i < count; i++) {
        wv groomed = followers->anchors ? wmat_apply(skin.turn, shape[i]) : shape[i];
        wv rest = wv_sub(groomed, last_groomed), e = wv_add(rest, wv_sub(sway[i], last_sway));
        wf ratio = wf_sqrt(wf_div(wv_dot(rest, rest), wf_max(wv_dot(e, e), wf_splat(1e-30f))));
        wf fit = wf_clamp(wf_one(), wf_scale(ratio, 1 - slack), wf_scale(ratio, 1 + slack));
        stretch s = {wv_add(skin.root, x), wv_scale(e, fit), wv_add(skin.root, groomed), sway[i]};
        for (uint32_t k = 0; k < near_count; k++)
            s.e = kept_out(solids->near[k], &s, placing->metre);
        x = wv_add(x, s.e);
        points[i + 1] = wv_add(points[0], wv_affine_vector(&placing->map, x));
        last_groomed = groomed;
        last_sway = sway[i];
    }
    write_strands(placing, flock->strand, points, count + 1);
}
