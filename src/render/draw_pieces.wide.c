// Draws a tile's pieces of hair, and its drops, from the front, a slab of depth at a time. A piece
// whose cells are all covered when its slab is reached is left out. The rest are drawn in an order
// that owes nothing to the order of the strands.
#include "render/cover.h"

enum { SLABS = 256, MOST_PARTS = 8 };
// A long piece is cut into parts of about this depth, or it would pass in front of those that lie
// over it. Both are in pixels.
#define PART_DEPTH 2.0f
#define SHORTEST_PART 4.0f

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

WIDE float depth_of_part(const mn_vertex *piece, mn_part part) {
    float share = ((float)part.number + 0.5f) / (float)part.count;
    return f_min(piece[0].depth, piece[1].depth) + share * fabsf(piece[1].depth - piece[0].depth);
}

// Drops are numbered on from the last vertex.
WIDE bool is_drop(const mn_frame *frame, uint32_t vertex) {
    return vertex >= frame->curves.vertex_count;
}

WIDE const mn_streak *streak_of(const mn_frame *frame, uint32_t vertex) {
    return &frame->streaks[vertex - frame->curves.vertex_count];
}

WIDE mn_part first_part(const mn_frame *frame, uint32_t vertex) {
    if (is_drop(frame, vertex))
        return (mn_part){key_of(streak_of(frame, vertex)->depth, vertex), vertex, .count = 1};
    const mn_curve *curve = &frame->curves.curves[frame->curves.owners[vertex / LANES]];
    const mn_vertex *a = &frame->vertices[vertex], *b = a + 1;
    float deep = fabsf(b->depth - a->depth) * frame->scene.camera.focal / a->depth;
    float length = f_max(fabsf(b->x - a->x), fabsf(b->y - a->y));
    float cuts =
        f_clamp(f_min(deep / PART_DEPTH, length / SHORTEST_PART - 0.5f), 0, MOST_PARTS - 1);
    mn_part part = {.vertex = vertex, .count = (uint8_t)(curve->kind == MN_FIBRE ? cuts + 1 : 1)};
    part.key = key_of(depth_of_part(a, part), curve->seed + (vertex - curve->first));
    return part;
}

WIDE void draw_part(mn_tile *tile, const mn_frame *frame, mn_part part) {
    const mn_vertex *piece = &frame->vertices[part.vertex];
    int backward = piece[0].depth > piece[1].depth; // a branch on this would be a coin toss
    float place = (float)(part.number + backward * (part.count - 1 - 2 * part.number));
    float share = 1 / (float)part.count;
    stroke s = {piece[0], piece[1], .start = place * share, .end = (place + 1) * share};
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
        if (++part.number < part.count) {
            part.key =
                key_of(depth_of_part(&frame->vertices[part.vertex], part), (uint32_t)part.key);
            mn_replace_nearest(queue, part);
        } else {
            mn_drop_nearest(queue);
        }
    }
}

// In order of depth, pieces come from all over memory: they are fetched before they are needed.
static void admit(mn_queue *queue, const mn_frame *frame, const openings *open, mn_binned *items,
                  size_t count) {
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
        mn_enqueue(queue, first_part(frame, items[i].index));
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
        admit(&queue, frame, &open, tile->sorted + first, cut.ends[k] - first);
    }
    draw_up_to(tile, frame, &queue, MN_NOTHING);
}
