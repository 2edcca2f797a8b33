// Each lock's own picture. At rest they add up to the drawing.
#include "base/memory.h"
#include "sprite/locks.h"

// As shares of the deepest depth.
static const float widest_underlap = 0.07f, pull_distance = 0.25f;

typedef struct cutter {
    mn_finder *finder;
    mn_sketch *sketch;
    const int32_t *owners;
    mn_walk clearance; // from what is not opaque
    mn_walk gap;       // from the lock that is being cut; its sources are cells
} cutter;

// How far a lock may go on under others here. It keeps from the outline, lest their tips show
// twice.
static float underlap_at(const cutter *cut, int32_t cell) {
    return f_min(widest_underlap * cut->finder->deepest, cut->clearance.distances[cell]);
}

static bool underlaps(const cutter *cut, int32_t lock, int32_t cell) {
    return cut->owners[cell] == lock ||
           (cut->owners[cell] > lock && cut->gap.distances[cell] <= underlap_at(cut, cell) + 2);
}

// Whether the lock in front is edged with a line there, and the one behind is clear of it.
static bool is_parted(const cutter *cut, int32_t cell, int32_t other) {
    const mn_sketch *sketch = cut->sketch;
    int32_t front = cut->owners[cell] > cut->owners[other] ? cell : other;
    int32_t back = cell + other - front, inward = front - back;
    float line = sketch->ink[front + inward];
    if (sketch->inside[front + inward])
        line = f_max(line, sketch->ink[front + 2 * inward]);
    return line > 0.6f && sketch->ink[back] + sketch->ink[back - inward] == 0;
}

static void find_slack(cutter *cut, mn_walk *slack) {
    mn_sketch *sketch = cut->sketch;
    for (int32_t cell = 0; cell < sketch->count; cell++)
        for (int k = 0; k < 2 && sketch->inside[cell]; k++) {
            int32_t other = cell + (k ? sketch->width : 1);
            if (!sketch->inside[other] || cut->owners[other] == cut->owners[cell])
                continue;
            float hidden = f_min(underlap_at(cut, cell), cut->clearance.distances[cell] / 2);
            float allowed = is_parted(cut, cell, other) ? 0.4f * hidden / slack_slope : 0;
            mn_walk_seed(sketch, slack, cell, allowed, 0);
            mn_walk_seed(sketch, slack, other, allowed, 0);
        }
    mn_walk_on(sketch, slack, NULL);
}

// The four cells round a pixel share it out.
static mane_rgba cut_pixel(const cutter *cut, int32_t lock, uint32_t x, uint32_t y) {
    const mn_sketch *sketch = cut->sketch;
    mane_rgba pixel = piece_row(cut->finder->drawing->whole, y)[x];
    if (!pixel.a)
        return (mane_rgba){0};
    vec2 at = place_in_cells(sketch, v2((float)x + 0.5f, (float)y + 0.5f));
    int32_t first = (int32_t)at.y * sketch->width + (int32_t)at.x, source = 0;
    vec2 share = v2(at.x - floorf(at.x), at.y - floorf(at.y));
    float own = 0, behind = 0, under = 0, alpha = (float)pixel.a / 255;
    for (int k = 0; k < 4; k++) {
        int32_t cell = first + k % 2 + k / 2 * sketch->width;
        float weight = (k % 2 ? share.x : 1 - share.x) * (k / 2 ? share.y : 1 - share.y);
        own += cut->owners[cell] == lock ? weight : 0;
        behind += cut->owners[cell] < lock ? weight : 0;
        if (cut->owners[cell] > lock && underlaps(cut, lock, cell)) {
            under += weight;
            source = cut->gap.sources[cell];
        }
    }
    if (own > 0) { // What is laid over it must bring the alpha up to the drawing's, and no more.
        pixel.a = (uint8_t)(255 * alpha * own / (1 - alpha + alpha * (own + behind)) + 0.5f);
        return pixel;
    }
    if (pixel.a < 255 || under == 0)
        return (mane_rgba){0};
    if (behind == 0 && cut->clearance.distances[first] > 5) // By the outline, its line is kept.
        pixel = sketch->colors[source];
    pixel.a = (uint8_t)(255 * under + 0.5f);
    return pixel;
}

static void write_nearness(const cutter *cut, uint8_t *bytes, int32_t lock) {
    bytes += (size_t)lock * (size_t)cut->sketch->count;
    for (int32_t cell = 0; cell < cut->sketch->count; cell++)
        bytes[cell] = (uint8_t)(255 * f_max(1 - cut->gap.distances[cell] / cut->gap.limit, 0));
}

static void measure_pull(cutter *cut, const mn_lock *spine, int32_t lock, mn_joints *joints) {
    mn_sketch *sketch = cut->sketch;
    cut->gap.limit = pull_distance * cut->finder->size + 8;
    mn_walk_start(sketch, &cut->gap);
    int32_t steps = (int32_t)spine->length / sketch->scale / LOCK_SEGMENTS + 1;
    for (int32_t i = 0; i < LOCK_SEGMENTS * steps; i++) {
        vec2 at = v2_lerp(spine->rest[i / steps], spine->rest[i / steps + 1],
                          (float)(i % steps + 1) / (float)steps);
        mn_walk_seed(sketch, &cut->gap, cell_at(sketch, place_in_cells(sketch, at)), 0, 0);
    }
    mn_walk_on(sketch, &cut->gap, NULL);
    write_nearness(cut, joints->pulls, lock);
}

// The hidden part takes its colours from just inside the lock, clear of its lines.
static void measure_gap(cutter *cut, int32_t lock, mn_joints *joints) {
    mn_sketch *sketch = cut->sketch;
    const float *room = cut->finder->room.distances;
    cut->gap.limit = joints->near;
    mn_walk_start(sketch, &cut->gap);
    for (int32_t cell = 0; cell < sketch->count; cell++) {
        if (!sketch->inside[cell] || cut->owners[cell] != lock)
            continue;
        int32_t clear = cell;
        for (int32_t k = 0; k < 27 && room[clear] < 3; k++) {
            int32_t other = clear + k % 3 - 1 + (k / 3 % 3 - 1) * sketch->width;
            if (cut->owners[other] == lock && room[other] > room[clear])
                clear = other;
        }
        mn_walk_seed(sketch, &cut->gap, cell, 0, clear);
    }
    mn_walk_on(sketch, &cut->gap, NULL);
    write_nearness(cut, joints->nearness, lock);
}

static bool cut_piece(const cutter *cut, const mn_layer *layer, int32_t lock, float step) {
    const mn_sketch *sketch = cut->sketch;
    mn_piece *piece = &layer->pieces[lock];
    vec2 size = v2(layer->width, layer->height), low = size, high = v2(0, 0);
    for (int32_t cell = 0; cell < sketch->count; cell++)
        if (underlaps(cut, lock, cell) && sketch->touched[cell]) {
            low = v2_min(low, place_in_pixels(sketch, v2_sub(cell_place(sketch, cell), v2(2, 2))));
            high =
                v2_max(high, place_in_pixels(sketch, v2_add(cell_place(sketch, cell), v2(2, 2))));
        }
    high = v2_min(high, size);
    low = v2_min(v2_max(low, v2(0, 0)), high);
    uint32_t left = (uint32_t)low.x, top = (uint32_t)low.y;
    uint32_t width = (uint32_t)high.x - left, height = (uint32_t)high.y - top;
    if (!mn_piece_open(piece, (int32_t)left, (int32_t)top, width, height, sketch->allocator))
        return false;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            piece_row(piece, y)[x] = cut_pixel(cut, lock, left + x, top + y);
    // All share one lattice, so that where they move as one they do so exactly.
    mn_lines rows = {layer->def.cutoff * layer->height, step, 0};
    if (!mn_piece_mesh(piece, (mn_lines){.step = step}, rows, sketch->allocator))
        return false;
    piece->tethers = MN_NEW(sketch->allocator, mn_tether, piece->vertex_count);
    return piece->tethers;
}

bool mn_cut_locks(mn_finder *finder, mn_layer *layer, const int32_t *owners) {
    mn_sketch *sketch = &finder->sketch;
    mn_joints joints = {.pulls = mn_sketch_array(sketch, layer->lock_count),
                        .nearness = mn_sketch_array(sketch, layer->lock_count),
                        .near = widest_underlap * finder->deepest + 8,
                        .held.anywhere = true,
                        .step = ceilf(f_max(finder->deepest / 36, 3) * (float)sketch->scale)};
    cutter cut = {finder, sketch, .owners = owners};
    if (!mn_walk_start(sketch, &cut.clearance) || !mn_walk_start(sketch, &cut.gap) ||
        !mn_walk_start(sketch, &joints.slack) || !mn_walk_start(sketch, &joints.held))
        return false;
    mn_walk_from_outside(sketch, &cut.clearance, sketch->solid);
    find_slack(&cut, &joints.slack);
    for (int32_t cell = 0; cell < sketch->count; cell++)
        if (finder->marks[cell] == HELD_MARK)
            mn_walk_seed(sketch, &joints.held, cell, 0, 0);
    mn_walk_on(sketch, &joints.held, NULL);

    layer->piece_count = layer->lock_count;
    for (uint32_t k = 0; k < layer->lock_count; k++) {
        measure_pull(&cut, &layer->locks[k], (int32_t)k, &joints);
        measure_gap(&cut, (int32_t)k, &joints);
        if (!cut_piece(&cut, layer, (int32_t)k, joints.step))
            return false;
    }
    mn_tether_locks(finder, &joints, layer);
    return true;
}
