// Draws a tile's pieces of hair, and its drops, from the front, a slab of depth at a time. A piece
// whose cells are all covered when its slab is reached is left out. The rest are drawn in an order
// that owes nothing to the order of the strands.
//
// A piece of fibre is drawn in parts, one for each band of pixels that it crosses. Neighbouring
// fibres then have their depths compared at the same place. Compared at their own middles, they
// would pass in front of one another by turns, in a herringbone.
#include "render/cover.h"

enum { SLABS = 256 };

typedef struct slabs {
    size_t ends[SLABS];  // in the tile's `sorted`
    float fronts[SLABS]; // the least depth in each
} slabs;

static void sort_into_slabs(slabs *cut, mn_binned *sorted, const mn_binned *items, size_t count) {
    float near = MN_NOTHING, far = 0;
    for (size_t i = 0; i < count; i++) {
        near = f_min(near, items[i].depth);
        far = f_max(far, items[i].depth);
    }
    float rate = (SLABS - 1) / f_max(far - near, 1e-30f);
    size_t sizes[SLABS] = {0}, total = 0;
    for (size_t i = 0; i < count; i++)
        sizes[(uint32_t)((items[i].depth - near) * rate)]++;
    for (uint32_t k = 0; k < SLABS; k++) {
        cut->ends[k] = total;
        cut->fronts[k] = MN_NOTHING;
        total += sizes[k];
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t k = (uint32_t)((items[i].depth - near) * rate);
        sorted[cut->ends[k]++] = items[i];
        cut->fronts[k] = f_min(cut->fronts[k], items[i].depth);
    }
}

// The cells where hair may still show: a bit for each, in each row.
typedef struct openings {
    uint16_t rows[MN_TILE_CELLS];
} openings;

// Closes the cells where nothing shows from `depth` on, and tells whether any is left.
static bool close_cells(openings *open, const mn_tile *tile, float depth) {
    _Static_assert(MN_CELL - MN_BLOCK_WIDTH == 0 && MN_CELL == 2 * MN_BLOCK_HEIGHT,
                   "a cell is two blocks");
    uint32_t any = 0;
    for (uint32_t y = 0; y < MN_TILE_CELLS; y++) {
        uint32_t row = 0;
        for (uint32_t x = 0; open->rows[y] >> x; x++) {
            wm upper = shows(tile, mn_pixel_index(x * MN_CELL, y * MN_CELL), wf_splat(depth));
            wm lower = shows(tile, mn_pixel_index(x * MN_CELL, y * MN_CELL + MN_BLOCK_HEIGHT),
                             wf_splat(depth));
            row |= (uint32_t)wm_any(wm_or(upper, lower)) << x;
        }
        open->rows[y] = (uint16_t)row;
        any |= row;
    }
    return any != 0;
}

WIDE bool may_show(const openings *open, const mn_binned *piece) {
    static const uint16_t bits[MN_TILE_CELLS] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint16_t columns = 0;
    for (uint32_t y = 0; y < MN_TILE_CELLS; y++) // with no branch, for the compiler to vectorise
        columns |= (uint16_t)(open->rows[y] & -((piece->rows & bits[y]) != 0));
    return (columns & piece->columns) != 0;
}

// Whichever thread comes first lights a curve. Another waits, for the microseconds that takes.
WIDE void light_once(const mn_frame *frame, uint32_t index) {
    _Atomic uint8_t *progress = &frame->progress[index];
    const mn_curve *curve = &frame->curves.curves[index];
    while (atomic_load_explicit(progress, memory_order_acquire) != MN_LIT) {
        uint8_t unlit = MN_UNLIT;
        if (!atomic_compare_exchange_weak(progress, &unlit, MN_LIGHTING))
            continue;
        (curve->kind == MN_FIBRE ? MN_WIDE(mn_light_fibre) : MN_WIDE(mn_light_toon))(frame, curve);
        atomic_store_explicit(progress, MN_LIT, memory_order_release);
    }
}

// Positive floats sort as their bits do.
WIDE uint64_t key_of(float depth, uint32_t tie) {
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return (uint64_t)bits << 32 | tie;
}

// A piece along the axis that it runs most along, in pixels from the tile's corner.
typedef struct course {
    bool is_upright;
    float start, run;
} course;

WIDE course course_of(const mn_tile *tile, const mn_vertex *piece) {
    float x = piece[1].x - piece[0].x, y = piece[1].y - piece[0].y;
    bool is_upright = fabsf(x) < fabsf(y);
    float run = is_upright ? y : x;
    return (course){is_upright,
                    is_upright ? piece->y - (float)tile->top : piece->x - (float)tile->left,
                    fabsf(run) > 1e-6f ? run : 1e-6f};
}

// How much of its bow and sag an arc has, `t` of the way along.
WIDE float bulge_at(float t) { return 4 * t * (1 - t); }

WIDE float depth_in_band(const mn_tile *tile, const mn_vertex *piece, uint32_t band) {
    course c = course_of(tile, piece);
    float t = f_clamp((((float)band + 0.5f) * MN_BAND - c.start) / c.run, -1, 2);
    return f_max(f_lerp(piece[0].depth, piece[1].depth, t) + piece->sag * bulge_at(t),
                 tile->scene->camera.near);
}

// The chord of a piece's arc within a band, drawn out to the piece's ends.
WIDE stroke stroke_in_band(const mn_tile *tile, const mn_vertex *piece, uint32_t band) {
    course c = course_of(tile, piece);
    float enter = f_clamp(((float)(band * MN_BAND) - c.start) / c.run, 0, 1);
    float leave = f_clamp(((float)(band * MN_BAND + MN_BAND) - c.start) / c.run, 0, 1);
    float at_a = 4 * enter * leave, at_b = 4 * (1 - enter) * (1 - leave);
    float bow_x = c.is_upright ? piece->bow : 0, bow_y = piece->bow - bow_x;
    stroke s = whole_stroke(piece);
    s.a.x += at_a * bow_x, s.a.y += at_a * bow_y, s.a.depth += at_a * piece->sag;
    s.b.x += at_b * bow_x, s.b.y += at_b * bow_y, s.b.depth += at_b * piece->sag;
    s.first[c.is_upright] = (float)(band * MN_BAND);
    s.last[c.is_upright] = (float)(band * MN_BAND + MN_BAND - 1);
    return s;
}

WIDE uint8_t band_at(float place) { return (uint8_t)(pixel_within_tile(place) / MN_BAND); }

// Drops are numbered on from the last vertex.
WIDE bool is_drop(const mn_frame *frame, uint32_t vertex) {
    return vertex >= frame->curves.vertex_count;
}

WIDE const mn_streak *streak_of(const mn_frame *frame, uint32_t vertex) {
    return &frame->streaks[vertex - frame->curves.vertex_count];
}

// The band of a part that is all of a drop, or all of a piece of a lock.
enum { WHOLE = UINT8_MAX };

WIDE mn_part first_part(const mn_tile *tile, const mn_frame *frame, uint32_t vertex) {
    if (is_drop(frame, vertex))
        return (mn_part){key_of(streak_of(frame, vertex)->depth, vertex), vertex, WHOLE, WHOLE};
    const mn_curve *curve = &frame->curves.curves[frame->curves.owners[vertex / LANES]];
    const mn_vertex *a = &frame->vertices[vertex], *b = a + 1;
    uint32_t tie = curve->seed + (vertex - curve->first);
    if (curve->kind != MN_FIBRE)
        return (mn_part){key_of((a->depth + b->depth) / 2, tie), vertex, WHOLE, WHOLE};
    course c = course_of(tile, a);
    // A pixel's centre lies half a pixel within its band.
    float reach = 0.36f * f_max(a->width, b->width) + 1.42f * MN_FILTER_RADIUS - 0.5f;
    uint8_t low = band_at(c.start + f_min(c.run, 0) - reach);
    uint8_t high = band_at(c.start + f_max(c.run, 0) + reach);
    bool recedes = (c.run > 0) == (b->depth > a->depth);
    uint8_t near = recedes ? low : high;
    return (mn_part){key_of(depth_in_band(tile, a, near), tie), vertex, near, recedes ? high : low};
}

WIDE void draw_part(mn_tile *tile, const mn_frame *frame, mn_part part) {
    const mn_vertex *piece = &frame->vertices[part.vertex];
    stroke s = part.band == WHOLE ? whole_stroke(piece) : stroke_in_band(tile, piece, part.band);
    if (!draw_stroke(tile, &s, DRY_RUN))
        return;
    uint32_t owner = frame->curves.owners[part.vertex / LANES];
    const mn_curve *curve = &frame->curves.curves[owner];
    light_once(frame, owner);
    memcpy(s.lights, &frame->lights[part.vertex], sizeof s.lights);
    memcpy(s.opacities, &frame->curves.opacity[part.vertex], sizeof s.opacities);
    s.toon = curve->kind == MN_LOCK ? &curve->hair->look : NULL;
    if (curve->kind == MN_FIBRE)
        draw_stroke(tile, &s, FIBRE_BRUSH);
    else
        draw_stroke(tile, &s, LOCK_BRUSH);
}

WIDE void prefetch_piece(const mn_frame *frame, uint32_t vertex) {
    if (is_drop(frame, vertex))
        return;
    wide_prefetch(&frame->vertices[vertex], 1, true);
    wide_prefetch(&frame->vertices[vertex + 1], 1, true);
    wide_prefetch(&frame->curves.owners[vertex / LANES], 1, true);
    wide_prefetch(&frame->lights[vertex + 1], 1, true);
    wide_prefetch(&frame->curves.opacity[vertex], 1, true);
}

static void draw_up_to(mn_tile *tile, const mn_frame *frame, mn_queue *queue, float depth) {
    uint64_t limit = key_of(depth, 0);
    while (queue->count && queue->parts[0].key < limit) {
        mn_part part = queue->parts[0];
        for (size_t child = 1; child <= 2 && child < queue->count; child++)
            prefetch_piece(frame, queue->parts[child].vertex);
        if (is_drop(frame, part.vertex))
            MN_WIDE(mn_draw_streak)(tile, streak_of(frame, part.vertex));
        else
            draw_part(tile, frame, part);
        if (part.band != part.last_band) {
            part.band = (uint8_t)(part.band < part.last_band ? part.band + 1 : part.band - 1);
            part.key = key_of(depth_in_band(tile, &frame->vertices[part.vertex], part.band),
                              (uint32_t)part.key);
            mn_replace_nearest(queue, part);
        } else {
            mn_drop_nearest(queue);
        }
    }
}

// In order of depth, pieces come from all over memory: they are fetched before they are needed.
static void admit(mn_queue *queue, const mn_tile *tile, const mn_frame *frame, const openings *open,
                  mn_binned *items, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        items[kept].index = items[i].index;
        kept += may_show(open, &items[i]);
    }
    for (size_t i = 0; i < kept && !is_drop(frame, items[i].index); i++) { // the drops come last
        wide_prefetch(&frame->vertices[items[i].index], 2 * sizeof *frame->vertices, false);
        wide_prefetch(&frame->curves.curves[frame->curves.owners[items[i].index / LANES]], 1,
                      false);
    }
    for (size_t i = 0; i < kept; i++) {
        if (!is_drop(frame, items[i].index)) {
            wide_prefetch(&frame->lights[items[i].index], 1, false);
            wide_prefetch(&frame->curves.opacity[items[i].index], 1, false);
        }
        mn_enqueue(queue, first_part(tile, frame, items[i].index));
    }
}

void MN_WIDE(mn_draw_pieces)(mn_tile *tile, const mn_frame *frame) {
    enum { WORTH_A_LOOK = 64 }; // pieces, between one look for covered cells and the next
    const mn_bins *bins = &frame->piece_bins;
    const mn_binned *items = bins->items + bins->starts[tile->index];
    slabs cut;
    sort_into_slabs(&cut, tile->sorted, items,
                    bins->starts[tile->index + 1] - bins->starts[tile->index]);
    openings open;
    memset(&open, 0xff, sizeof open);
    mn_queue queue = {tile->parts, 0};
    for (size_t k = 0, first = 0, looked = 0; k < SLABS; first = cut.ends[k++]) {
        if (first == cut.ends[k])
            continue;
        draw_up_to(tile, frame, &queue, cut.fronts[k]);
        if (cut.ends[k] - looked > WORTH_A_LOOK) {
            if (!close_cells(&open, tile, cut.fronts[k]))
                return;
            looked = cut.ends[k];
        }
        admit(&queue, tile, frame, &open, tile->sorted + first, cut.ends[k] - first);
    }
    draw_up_to(tile, frame, &queue, MN_NOTHING);
}
