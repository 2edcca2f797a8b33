// Where hair is rooted, and which way it runs.
#include "sprite/locks.h"

#include <string.h>

static void read_mask(mn_finder *finder) {
    const mn_sketch *sketch = &finder->sketch;
    const mane_layer_def *def = finder->drawing->def;
    for (int32_t cell = 0; cell < sketch->count; cell++) {
        if (!sketch->inside[cell])
            continue;
        vec2 at = place_in_pixels(sketch, cell_place(sketch, cell));
        const uint8_t *p =
            def->lock_mask.pixels ? stretched_pixel(finder, def->lock_mask, at) : NULL;
        if (p && p[3] >= 128)
            finder->marks[cell] =
                HELD_MARK |
                (u_max(p[0], u_max(p[1], p[2])) < 16 ? 0 : p[0] << 16 | p[1] << 8 | p[2]);
        if (def->swing_limits.pixels && !*stretched_pixel(finder, def->swing_limits, at))
            finder->marks[cell] = HELD_MARK;
    }
}

// A part that touches no root, such as hair that shows again below an ear, hangs from its own top.
static void find_roots(mn_finder *finder) {
    mn_sketch *sketch = &finder->sketch;
    mn_walk *freedom = &finder->freedom;
    for (int32_t cell = 0; cell < sketch->count; cell++)
        if (sketch->inside[cell] &&
            (cell / sketch->width <= finder->root_rows || finder->marks[cell] == HELD_MARK))
            mn_walk_seed(sketch, freedom, cell, 0, 0);
    mn_walk_on(sketch, freedom, NULL);
    for (int32_t cell = 0; cell < sketch->count; cell++) {
        for (int32_t run = cell; sketch->inside[run] && isinf(freedom->distances[run]); run++)
            mn_walk_seed(sketch, freedom, run, 0, 0);
        mn_walk_on(sketch, freedom, NULL);
        if (sketch->inside[cell])
            finder->deepest = f_max(finder->deepest, freedom->distances[cell]);
    }
}

// Hair that is blown sideways may lie within the cutoff, and still come from the crown. So the
// lower a root is, the deeper it starts.
static void find_depth(mn_finder *finder) {
    mn_sketch *sketch = &finder->sketch;
    for (int loose = 0; loose < 2; loose++) {
        for (int32_t cell = 0; cell < sketch->count; cell++) {
            int32_t row = cell / sketch->width;
            if (finder->freedom.distances[cell] == 0 && isinf(finder->depth.distances[cell]) &&
                (loose || row <= finder->root_rows))
                mn_walk_seed(sketch, &finder->depth, cell, 4 * (float)row, 0);
        }
        mn_walk_on(sketch, &finder->depth, NULL);
    }
}

// Sobel's gradient, in which what lies outside counts as the middle if `within` is set.
static vec2 gradient(const mn_sketch *sketch, const float *values, int32_t cell, bool within) {
    vec2 sum = v2(0, 0);
    for (int32_t y = -1; y <= 1; y++)
        for (int32_t x = -1; x <= 1; x++) {
            int32_t other = cell + y * sketch->width + x;
            if (!within || sketch->inside[other])
                sum = v2_step(sum, v2((float)x, (float)y),
                              (values[other] - values[cell]) * (x && y ? 0.125f : 0.25f));
        }
    return sum;
}

static vec2 read_pair(float *const pair[2], int32_t cell) {
    return v2(pair[0][cell], pair[1][cell]);
}

static void write_pair(float *const pair[2], int32_t cell, vec2 value) {
    pair[0][cell] = value.x;
    pair[1][cell] = value.y;
}

// An edge votes for the way along it, unless it lies across the hair, as a blunt end does.
static vec2 vote(vec2 edge, vec2 downhill) {
    vec2 along = v2_perpendicular(edge);
    float agreement = v2_dot(v2_unit_or(along, v2(0, 0)), downhill);
    return v2_scale(along, agreement * agreement * agreement);
}

static void vote_with_strokes(const mn_finder *finder, float *const votes[2]) {
    const mane_layer_def *def = finder->drawing->def;
    for (const mane_guide_stroke *s = def->strokes; s && s < def->strokes + def->stroke_count; s++)
        for (uint32_t i = 1; i < s->point_count; i++) {
            vec2 from = stroke_point(finder, s, i - 1), to = stroke_point(finder, s, i);
            vec2 way = v2_unit_or(v2_sub(to, from), v2(0, 0));
            for (int32_t gone = 0; (float)gone < v2_distance(from, to); gone++)
                write_pair(votes, cell_at(&finder->sketch, v2_step(from, way, (float)gone)),
                           v2_scale(way, 4));
        }
}

static void blur_pair(mn_sketch *sketch, float *const pair[2], float radius) {
    mn_sketch_blur(sketch, pair[0], 1 + (int32_t)radius);
    mn_sketch_blur(sketch, pair[1], 1 + (int32_t)radius);
}

static void follow_edges(mn_finder *finder, float *const votes[2]) {
    mn_sketch *sketch = &finder->sketch;
    for (int32_t cell = 0; cell < sketch->count; cell++)
        if (sketch->inside[cell])
            write_pair(finder->flow, cell, gradient(sketch, finder->depth.distances, cell, true));
    blur_pair(sketch, finder->flow, 0.02f * finder->deepest);
    for (int32_t cell = 0; cell < sketch->count; cell++) {
        vec2 downhill = v2_unit_or(read_pair(finder->flow, cell), v2(0, 1));
        write_pair(finder->flow, cell, v2_scale(downhill, 0.002f));
        if (sketch->inside[cell])
            write_pair(votes, cell,
                       v2_step(vote(gradient(sketch, sketch->alpha, cell, false), downhill),
                               vote(gradient(sketch, sketch->ink, cell, true), downhill), 1));
    }
    vote_with_strokes(finder, votes);
    // Near edges decide, and far ones only where there are no near ones.
    for (int pass = 0; pass < 2; pass++) {
        blur_pair(sketch, votes, (pass ? 0.06f : 0.012f) * finder->deepest);
        for (int32_t cell = 0; cell < sketch->count; cell++)
            write_pair(
                finder->flow, cell,
                v2_step(read_pair(finder->flow, cell), read_pair(votes, cell), pass ? 0.3f : 1));
    }
}

bool mn_find_flow(mn_finder *finder) {
    mn_sketch *sketch = &finder->sketch;
    float *const votes[2] = {mn_sketch_array(sketch, sizeof(float)),
                             mn_sketch_array(sketch, sizeof(float))};
    finder->flow[0] = mn_sketch_array(sketch, sizeof(float));
    finder->flow[1] = mn_sketch_array(sketch, sizeof(float));
    finder->marks = mn_sketch_array(sketch, sizeof(uint32_t));
    if (!mn_walk_start(sketch, &finder->freedom) || !mn_walk_start(sketch, &finder->depth))
        return false;
    read_mask(finder);
    find_roots(finder);
    find_depth(finder);
    follow_edges(finder, votes);
    for (int32_t cell = 0; cell < sketch->count; cell++)
        write_pair(finder->flow, cell, v2_unit_or(read_pair(finder->flow, cell), v2(0, 1)));
    finder->size = f_max(finder->deepest, 0.75f * (float)sketch->height);
    return true;
}
