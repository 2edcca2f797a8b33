// The tips of locks, and the spines that lead to them.
#include "sprite/locks.h"

#include <stdlib.h>
#include <string.h>

// As shares of the whole.
static const float least_depth = 0.12f, least_prominence = 0.04f, least_spacing = 0.02f;
static const float half_width = 0.09f, line_toll = 0.1f;

static bool is_ink(const mn_sketch *sketch, int32_t cell) { return sketch->ink[cell] > 0.4f; }

// Along the flow if `way` is 1 and against it if -1, and away from the lines at its sides.
static vec2 heading(const mn_finder *finder, vec2 at, float way) {
    const mn_sketch *sketch = &finder->sketch;
    int32_t cell = cell_at(sketch, at);
    vec2 flow = v2(finder->flow[0][cell], finder->flow[1][cell]);
    vec2 side = v2_perpendicular(flow);
    float enough = half_width * finder->size / 2, *room = finder->room.distances;
    float lean = f_min(room[cell_at(sketch, v2_step(at, side, 1.5f))], enough) -
                 f_min(room[cell_at(sketch, v2_step(at, side, -1.5f))], enough);
    return v2_step(v2_scale(flow, way), side, 0.12f * lean);
}

// The deepest if `way` is 1 and the shallowest if -1. It may be the cell itself.
static int32_t neighbour(const mn_finder *finder, int32_t cell, float way) {
    const float *depth = finder->depth.distances;
    int32_t best = cell, width = finder->sketch.width;
    for (int32_t y = -width; y <= width; y += width)
        for (int32_t x = -1; x <= 1; x++)
            if (finder->sketch.inside[cell + y + x] &&
                way * depth[cell + y + x] > way * depth[best])
                best = cell + y + x;
    return best;
}

// The point of a lock is all ink, and so lies beyond its peak. Within the hair, the ink ends.
static int32_t point_beyond(const mn_finder *finder, int32_t peak) {
    int32_t cell = peak;
    for (int32_t gone = 0; (float)gone < 0.12f * finder->size; gone++) {
        int32_t next = neighbour(finder, cell, 1);
        if (next == cell)
            return cell;
        if (finder->room.distances[cell = next] > 2)
            break;
    }
    vec2 at = cell_place(&finder->sketch, cell = peak);
    for (int32_t gone = 0; (float)gone < 0.2f * finder->size; gone++) {
        at = v2_add(at, heading(finder, at, 1));
        if (!is_ink(&finder->sketch, cell_at(&finder->sketch, at)))
            return cell;
        cell = cell_at(&finder->sketch, at);
    }
    return peak;
}

// Fills the path from a tip back to a root, and returns its length. Where the flow leads nowhere,
// the depth does.
static int32_t trace_back(mn_finder *finder, int32_t tip) {
    const mn_sketch *sketch = &finder->sketch;
    const float *depth = finder->depth.distances;
    vec2 at = cell_place(sketch, tip);
    int32_t count = 0;
    for (int32_t cell = tip; count < sketch->count; cell = cell_at(sketch, at)) {
        finder->path[count++] = at;
        if (finder->freedom.distances[cell] == 0)
            break;
        vec2 next = v2_add(at, heading(finder, at, -1));
        bool gains =
            depth[cell_at(sketch, next)] <= depth[cell] &&
            (count < 8 || depth[cell] < depth[cell_at(sketch, finder->path[count - 8])] - 1);
        at = gains ? next : cell_place(sketch, neighbour(finder, cell, -1));
    }
    return count;
}

static int32_t trace_to_end(const mn_finder *finder, int32_t cell) {
    const mn_sketch *sketch = &finder->sketch;
    vec2 at = cell_place(sketch, cell);
    for (int32_t gone = 0; (float)gone < finder->deepest; gone++) {
        at = v2_add(at, heading(finder, at, 1));
        if (!sketch->inside[cell_at(sketch, at)] || finder->marks[cell_at(sketch, at)])
            break;
        cell = cell_at(sketch, at);
    }
    return cell;
}

// Gives a lock even segments along a path that starts at its tip.
static void lay_along(mn_lock *lock, const vec2 *path, int32_t count) {
    float total = 0;
    for (int32_t i = 1; i < count; i++)
        total += v2_distance(path[i - 1], path[i]);
    float gone = 0;
    for (int32_t point = 0, i = 1; point < MANE_LOCK_POINTS; point++) {
        float wanted = total * (float)point / LOCK_SEGMENTS;
        for (; i < count - 1 && gone + v2_distance(path[i - 1], path[i]) < wanted; i++)
            gone += v2_distance(path[i - 1], path[i]);
        float share = (wanted - gone) / f_max(v2_distance(path[i - 1], path[i]), 1e-6f);
        lock->rest[LOCK_SEGMENTS - point] = v2_lerp(path[i - 1], path[i], f_min(share, 1));
    }
    for (int i = 1; i < LOCK_SEGMENTS; i++)
        lock->rest[i] =
            v2_lerp(lock->rest[i], v2_lerp(lock->rest[i - 1], lock->rest[i + 1], 0.5f), 0.5f);
    lock->length = total;
}

// Where a found spine has crossed a line, it may lie under another lock, and has less of a claim.
// Where it has run into another spine, it has none.
static void add_lock(mn_finder *finder, int32_t count, bool is_given) {
    mn_sketch *sketch = &finder->sketch;
    if (count < 3 || finder->lock_count == MANE_MAX_LAYER_LOCKS)
        return;
    int32_t label = (int32_t)finder->lock_count++;
    finder->given_count += is_given;
    lay_along(&finder->locks[label], finder->path, count);
    int32_t crossing = 0;
    for (bool clear = false; crossing < count; crossing++) {
        bool inked = is_ink(sketch, cell_at(sketch, finder->path[crossing]));
        if (inked && clear && !is_given)
            break;
        clear |= finder->room.distances[cell_at(sketch, finder->path[crossing])] > 2;
    }
    float spacing = least_spacing * finder->size, doubt = 1.1f * spacing;
    for (int32_t i = 0; i < count; i++) {
        int32_t cell = cell_at(sketch, finder->path[i]);
        if (!is_given && i && finder->spacing.distances[cell] < 0.7f * spacing)
            break;
        mn_walk_seed(sketch, &finder->claims, cell,
                     i >= crossing || finder->marks[cell] ? 2 * doubt : 0, label);
    }
    mn_walk_on(sketch, &finder->claims, NULL);
    for (int32_t i = 0; i < count; i++)
        mn_walk_seed(sketch, &finder->spacing, cell_at(sketch, finder->path[i]),
                     i < crossing ? 0 : doubt, label);
    mn_walk_on(sketch, &finder->spacing, NULL);
}

static void add_stroke(mn_finder *finder, const mane_guide_stroke *stroke) {
    int32_t count = 0;
    for (uint32_t i = stroke->point_count - 1; i; i--) {
        vec2 from = stroke_point(finder, stroke, i), to = stroke_point(finder, stroke, i - 1);
        int32_t steps = (int32_t)v2_distance(from, to) + 2;
        for (int32_t k = 0; k < steps + (i == 1) && count < finder->sketch.count; k++)
            finder->path[count++] = v2_lerp(from, to, (float)k / (float)steps);
    }
    add_lock(finder, count, true);
}

static int rising(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

// Colours of only a few cells are the soft edges of the brush, and are left to be found.
static void add_marked(mn_finder *finder, int32_t *sorted) {
    mn_sketch *sketch = &finder->sketch;
    uint32_t *marks = finder->marks;
    int32_t drawn = 0, count = 0;
    for (int32_t cell = 0; cell < sketch->count; cell++) {
        drawn += sketch->inside[cell];
        if (marks[cell] > HELD_MARK)
            sorted[count++] = (int32_t)marks[cell];
    }
    qsort(sorted, (size_t)count, sizeof *sorted, rising);
    for (int32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end] == sorted[first])
            end++;
        if (end - first < 4 + drawn / 300)
            continue;
        int32_t tip = -1, label = (int32_t)finder->lock_count;
        for (int32_t cell = 0; cell < sketch->count; cell++)
            if (marks[cell] == (uint32_t)sorted[first] &&
                (tip < 0 || finder->depth.distances[cell] > finder->depth.distances[tip]))
                tip = cell;
        add_lock(finder, trace_back(finder, tip), true);
        for (int32_t cell = 0; label < (int32_t)finder->lock_count && cell < sketch->count; cell++)
            if (marks[cell] == (uint32_t)sorted[first]) {
                mn_walk_seed(sketch, &finder->claims, cell, 0, label);
                finder->spacing.distances[cell] = 0;
            }
        mn_walk_on(sketch, &finder->claims, NULL);
    }
}

static int32_t peak_of(int32_t *peaks, int32_t cell) {
    while (peaks[cell] != cell)
        cell = peaks[cell] = peaks[peaks[cell]];
    return cell;
}

// Floods the drawing from its farthest cells toward its roots. A peak's prominence is how far the
// flood has sunk below it when it meets a higher one's.
static void measure_peaks(mn_finder *finder, mn_walk *reach, int32_t *order, float *prominences) {
    mn_sketch *sketch = &finder->sketch;
    for (int32_t cell = 0; cell < sketch->count; cell++)
        if (finder->freedom.distances[cell] == 0)
            mn_walk_seed(sketch, reach, cell, finder->depth.distances[cell], 0);
    int32_t count = mn_walk_on(sketch, reach, order), *peaks = reach->sources; // all 0 so far
    const float *heights = reach->distances;
    const int32_t sides[] = {-1, 1, -sketch->width, sketch->width};
    while (count--) {
        int32_t cell = order[count];
        if (is_ink(sketch, cell))
            continue;
        peaks[cell] = cell;
        for (int k = 0; k < 4; k++) {
            if (!peaks[cell + sides[k]])
                continue;
            int32_t own = peak_of(peaks, cell), other = peak_of(peaks, cell + sides[k]);
            prominences[own] = heights[own] - heights[cell];
            prominences[other] = heights[other] - heights[cell];
            if (heights[own] > heights[other])
                peaks[other] = own;
            else
                peaks[own] = other;
        }
    }
}

static int32_t largest_cell(const mn_finder *finder, const float *values) {
    int32_t best = 0;
    float most = 0, shallowest = least_depth * finder->deepest;
    for (int32_t cell = 0; cell < finder->sketch.count; cell++)
        if (values[cell] > most && finder->sketch.inside[cell] &&
            finder->freedom.distances[cell] > shallowest)
            most = values[best = cell];
    return best;
}

static void add_tips(mn_finder *finder, float *prominences, uint32_t wanted) {
    for (int tries = 0; tries < 4 * MANE_MAX_LAYER_LOCKS && finder->lock_count < wanted; tries++) {
        int32_t tip = largest_cell(finder, prominences);
        if (prominences[tip] < least_prominence * finder->size)
            return;
        prominences[tip] = 0;
        tip = point_beyond(finder, tip);
        bool by_given = (uint32_t)finder->spacing.sources[tip] < finder->given_count;
        if (finder->spacing.distances[tip] > (by_given ? half_width : least_spacing) * finder->size)
            add_lock(finder, trace_back(finder, tip), false);
    }
}

static void split_wide_parts(mn_finder *finder, uint32_t wanted, float widest) {
    for (int tries = 0; tries < 2 * MANE_MAX_LAYER_LOCKS && finder->lock_count < wanted; tries++) {
        int32_t far = largest_cell(finder, finder->spacing.distances);
        float spacing = finder->spacing.distances[far];
        if (!far || spacing < widest)
            return;
        int32_t tip = trace_to_end(finder, far);
        if (finder->spacing.distances[tip] < spacing / 2) // The flow runs into another lock.
            tip = far;
        add_lock(finder, trace_back(finder, tip), false);
    }
}

bool mn_find_spines(mn_finder *finder) {
    mn_sketch *sketch = &finder->sketch;
    const mane_layer_def *def = finder->drawing->def;
    finder->claims.flow = finder->flow;
    mn_walk reach = {.toll = finder->claims.toll = line_toll * finder->size};
    int32_t *order = mn_sketch_array(sketch, sizeof(int32_t));
    float *prominences = mn_sketch_array(sketch, sizeof(float));
    finder->path = mn_sketch_array(sketch, sizeof(vec2));
    if (!mn_walk_start(sketch, &reach) || !mn_walk_start(sketch, &finder->room) ||
        !mn_walk_start(sketch, &finder->claims) || !mn_walk_start(sketch, &finder->spacing))
        return false;
    mn_walk_from_outside(sketch, &finder->room, sketch->inside);
    for (int32_t cell = 0; cell < sketch->count; cell++)
        if (is_ink(sketch, cell))
            mn_walk_seed(sketch, &finder->room, cell, 0, 0);
    mn_walk_on(sketch, &finder->room, NULL);

    add_marked(finder, order);
    for (uint32_t i = 0; i < def->stroke_count; i++)
        add_stroke(finder, &def->strokes[i]);
    float breadth = f_clamp((float)sketch->width / (float)sketch->height, 1, 8);
    uint32_t wanted =
        def->lock_count ? def->lock_count : u_min((uint32_t)(24 * breadth), MANE_MAX_LAYER_LOCKS);
    measure_peaks(finder, &reach, order, prominences);
    add_tips(finder, prominences, wanted);
    split_wide_parts(finder, wanted,
                     def->lock_count ? 2 : f_max(1.6f * half_width * finder->size, 8));
    return true;
}
