#include "cards/bake.h"

#include "base/wide.h"
#include "cards/canvas.h"

// In the cap's radii: how much of each curve is painted on it, and up to what height.
#define ROOT_LENGTH 0.3f
#define ROOT_HEIGHT 0.12f
// And the most of each that a curve may have if it is on no card.
#define DOWN_LENGTH 0.2f
#define DOWN_HEIGHT 0.035f
// How far normals lean from strand to strand, which breaks a highlight into streaks.
#define TILT_ACROSS 0.35f
#define TILT_ALONG 0.16f

// A bundle covers as much from every side, and a flat card covers less from all but its front.
#define FULLER 1.15f

// Curves, flattened on to a card or the cap.
typedef struct flattened {
    const mn_fibres *fibres;
    vec3 *points;      // per vertex: two metres on the tile, and its depth
    mn_ranked *pieces; // the vertices that they start at
    uint32_t count;
} flattened;

static float chance_of(const mn_curve *curve, mn_trait trait) {
    return (mn_chance(curve->seed, trait) + mn_chance(curve->wisp, trait)) / 2;
}

static mn_paint paint_of(const flattened *flat, uint32_t vertex, float depth) {
    const mn_curves *curves = &flat->fibres->frame.curves;
    const mn_curve *curve = &curves->curves[curves->owners[vertex / LANES]];
    const mn_lit *lit = flat->fibres->lit + vertex;
    vec3 t = v3_unit(v3_sub(flat->points[vertex + 1], flat->points[vertex]));
    float across = TILT_ACROSS * chance_of(curve, MN_TWIST);
    float along = TILT_ALONG * chance_of(curve, MN_TILT) - 0.8f * t.z;
    return (mn_paint){.color = v3_lerp(lit[0].color, lit[1].color, 0.5f),
                      .flow = {t.x, t.y},
                      .tilt = {t.x * along + t.y * across, t.y * along - t.x * across},
                      .depth = depth,
                      .along = ((float)(vertex - curve->first) + 0.5f) / (float)(curve->count - 1),
                      .id = mn_chance(curve->seed, MN_PHASE) / 2 + 0.5f};
}

static void add_piece(flattened *flat, uint32_t vertex) {
    flat->pieces[flat->count++] =
        (mn_ranked){mn_rank_of(-flat->points[vertex].z - flat->points[vertex + 1].z), vertex};
}

static mane_vec2 on_plane(vec3 point) { return (mane_vec2){point.x, point.y}; }

// Where a piece lies between the back, 0, and the front, 1. It goes by rank, so that the map has
// the same range on every card.
static float depth_of(const flattened *flat, uint32_t piece) {
    return 1 - (float)piece / (float)flat->count;
}

void mn_clear_atlas(const mn_atlas *atlas, vec3 color) {
    mn_write_texel(atlas, 0, &(mn_paint){.color = color, .depth = 1}, 0);
    for (int map = 0; map < MANE_CARD_MAP_COUNT; map++)
        for (size_t i = 1; i < (size_t)atlas->size * atlas->size; i++)
            atlas->maps[map][i] = atlas->maps[map][0];
}

// ---- The cap ----

bool mn_lies_on_cap(const mn_cap *cap, const mn_fibres *fibres, const mn_curve *curve) {
    if (!(curve->length < DOWN_LENGTH * cap->radius))
        return false;
    for (uint32_t i = curve->first; i < curve->first + curve->count; i++) {
        vec3 on = mn_on_cap(cap, mn_fibre_point(fibres, i));
        if (fabsf(on.z) > DOWN_HEIGHT * cap->radius || mn_cap_share(cap, on.x, on.y) < 0.5f)
            return false;
    }
    return true;
}

// The chart is stretched round its pole, and more so toward its rim.
static float stretch_at(const mn_cap *cap, vec3 on) {
    float angle = f_clamp(hypotf(on.x, on.y) / cap->radius, 0.01f, 2.4f);
    return angle / sinf(angle);
}

// How surely hair hides the scalp at a curve's root. The root itself may be sunk in the skin.
static float hidden_share(const mn_cap *cap, const mn_fibres *fibres, const mn_curve *curve) {
    float last = (float)curve->count - 1,
          clear = f_min(ceilf(0.06f * cap->radius / curve->length * last), last);
    return f_clamp(2.5f * (fibres->lit[curve->first + (uint32_t)clear].buried - 0.55f), 0.08f, 1);
}

// What the hair hides of the scalp, the cap hides too, however the cards above it part.
static void paint_undercoat(const mn_canvas *canvas, const mn_cap *cap, const flattened *flat) {
    const mn_curves *curves = &flat->fibres->frame.curves;
    float reach = f_clamp(2.5f * cap->spacing, 0.02f * cap->radius, 0.07f * cap->radius);
    float share = f_min(1.6f * cap->spacing * cap->spacing / (reach * reach), 0.7f);
    for (const mn_curve *curve = curves->curves; curve < curves->curves + curves->count; curve++) {
        vec3 root = flat->points[curve->first];

        if (fabsf(root.z) > ROOT_HEIGHT * cap->radius)
            continue;
        mn_paint paint = paint_of(flat, curve->first, 0);
        float hidden = hidden_share(cap, flat->fibres, curve) * curves->opacity[curve->first];
        vec3 half = v3_scale(v3_unit(v3(paint.flow.x, paint.flow.y, 0)), reach);
        mn_stroke(canvas, on_plane(v3_step(root, half, -0.5f)), on_plane(v3_step(root, half, 1.5f)),
                  2 * reach, share * hidden, &paint);
    }
}

bool mn_bake_cap(const mn_atlas *atlas, const mn_cap *cap, const mn_fibres *fibres,
                 const bool *is_on_cap, mn_workspace *workspace) {
    const mn_curves *curves = &fibres->frame.curves;
    flattened flat = {.fibres = fibres};
    mn_canvas canvas = {.tile = &cap->tile};
    flat.points = MN_BORROW(workspace, vec3, curves->vertex_count);
    flat.pieces = MN_BORROW(workspace, mn_ranked, curves->vertex_count);
    canvas.texels = MN_BORROW(workspace, mn_texel, mn_texel_count(&cap->tile));
    if (!flat.points || !flat.pieces || !canvas.texels)
        return false;
    memset(canvas.texels, 0, mn_texel_count(&cap->tile) * sizeof *canvas.texels);
    for (const mn_curve *curve = curves->curves; curve < curves->curves + curves->count; curve++) {
        float pieces = f_clamp(ROOT_LENGTH * cap->radius / curve->length * (float)curve->count, 1,
                               (float)curve->count - 1);
        for (uint32_t i = curve->first; i <= curve->first + (uint32_t)pieces; i++) {
            flat.points[i] = mn_on_cap(cap, mn_fibre_point(fibres, i));
            if (i > curve->first && fabsf(flat.points[i - 1].z) < ROOT_HEIGHT * cap->radius &&
                v3_distance(flat.points[i], flat.points[i - 1]) < cap->radius)
                add_piece(&flat, i - 1);
        }
    }
    mn_sort_ranked(flat.pieces, flat.count);
    for (uint32_t i = 0; i < flat.count; i++) {
        uint32_t vertex = flat.pieces[i].index;
        mn_paint paint = paint_of(&flat, vertex, depth_of(&flat, i));
        // Where the scalp shows, the cards' own roots do most of the work.
        uint32_t owner = curves->owners[vertex / LANES];
        float share = is_on_cap[owner]
                          ? 1
                          : f_lerp(0.35f, 1, hidden_share(cap, fibres, &curves->curves[owner]));
        mn_stroke(&canvas, on_plane(flat.points[vertex]), on_plane(flat.points[vertex + 1]),
                  curves->width[vertex] * stretch_at(cap, flat.points[vertex]),
                  share * curves->opacity[vertex], &paint);
    }
    paint_undercoat(&canvas, cap, &flat);
    const mn_tile *tile = &cap->tile;
    for (uint32_t y = 0; y < tile->height; y++)
        for (uint32_t x = 0; x < tile->width; x++) {
            float share = mn_cap_share(
                cap, tile->low.x + tile->size.x * ((float)x + 0.5f) / (float)tile->width,
                tile->low.y + tile->size.y * ((float)y + 0.5f) / (float)tile->height);
            mn_fade(&canvas.texels[(size_t)y * tile->width + x], f_clamp(2 * share - 0.8f, 0, 1));
        }
    mn_finish_canvas(&canvas, atlas);
    return true;
}

// ---- Cards ----

typedef struct baking {
    const mn_atlas *atlas;
    const mn_deck *deck;
    flattened flat;         // with room for all the cards, which share no curve
    uint32_t *first_pieces; // per card
    mn_texel *texels;       // for each worker, room for the largest tile
    size_t texel_count;
} baking;

// Strands that leave a card fade out before its edge, which would otherwise show as a line.
static void feather(const mn_canvas *canvas, const mn_card *card) {
    const mn_tile *tile = canvas->tile;
    uint32_t from = 0, to = mn_next_row(card, 0);
    for (uint32_t y = 0; y < tile->height; y++) {
        float share = ((float)y + 0.5f) / (float)tile->height, station = share * (MN_STATIONS - 1);
        for (; (float)to < station; to = mn_next_row(card, to))
            from = to;
        const mn_station *a = &card->stations[from], *b = &card->stations[to];
        float t = (station - (float)from) / (float)(to - from);
        float left = mn_on_tile(tile, f_lerp(a->left, b->left, t), 0).x,
              right = mn_on_tile(tile, f_lerp(a->right, b->right, t), 0).x;
        float ends = f_min(f_min(share, 1 - share) * 40, 1),
              fading = 1 / f_max(0.08f * (right - left), 1);
        for (uint32_t x = 0; x < tile->width; x++)
            mn_fade(&canvas->texels[(size_t)y * tile->width + x],
                    ends * f_clamp(f_min((float)x + 0.5f - left, right - (float)x - 0.5f) * fading,
                                   0, 1));
    }
}

static void bake_card(void *context, uint32_t item, uint32_t worker) {
    const baking *job = context;
    const mn_card *card = &job->deck->cards[item];
    flattened flat = job->flat;
    flat.pieces += job->first_pieces[item];
    const mn_curves *curves = &flat.fibres->frame.curves;
    for (uint32_t member = 0; member < card->member_count; member++) {
        const mn_curve *curve = &curves->curves[card->members[member]];
        for (uint32_t i = curve->first, station = 0; i < curve->first + curve->count; i++) {
            flat.points[i] = mn_on_card(card, mn_fibre_point(flat.fibres, i), &station);
            if (i > curve->first)
                add_piece(&flat, i - 1);
        }
    }
    mn_sort_ranked(flat.pieces, flat.count);
    mn_canvas canvas = {&card->tile, job->texels + worker * job->texel_count};
    memset(canvas.texels, 0, mn_texel_count(&card->tile) * sizeof *canvas.texels);
    for (uint32_t i = 0; i < flat.count; i++) {
        uint32_t vertex = flat.pieces[i].index;
        mn_paint paint = paint_of(&flat, vertex, depth_of(&flat, i));
        mn_stroke(&canvas, on_plane(flat.points[vertex]), on_plane(flat.points[vertex + 1]),
                  FULLER * (curves->width[vertex] + curves->width[vertex + 1]) / 2,
                  curves->opacity[vertex], &paint);
    }
    feather(&canvas, card);
    mn_finish_canvas(&canvas, job->atlas);
}

bool mn_bake_deck(const mn_atlas *atlas, const mn_deck *deck, const mn_fibres *fibres,
                  mn_workspace *workspace) {
    const mn_curves *curves = &fibres->frame.curves;
    baking job = {.atlas = atlas, .deck = deck, .flat.fibres = fibres};
    for (const mn_card *card = deck->cards; card < deck->cards + deck->count; card++)
        if (mn_texel_count(&card->tile) > job.texel_count)
            job.texel_count = mn_texel_count(&card->tile);
    job.flat.points = MN_BORROW(workspace, vec3, curves->vertex_count);
    job.flat.pieces = MN_BORROW(workspace, mn_ranked, curves->vertex_count);
    job.texels = MN_BORROW(workspace, mn_texel, job.texel_count * workspace->crew.size);
    job.first_pieces = MN_BORROW(workspace, uint32_t, deck->count);
    if (!job.flat.points || !job.flat.pieces || !job.texels || !job.first_pieces)
        return false;
    for (uint32_t i = 0, first = 0; i < deck->count; i++) {
        job.first_pieces[i] = first;
        for (uint32_t member = 0; member < deck->cards[i].member_count; member++)
            first += curves->curves[deck->cards[i].members[member]].count;
    }
    mn_crew_for(&workspace->crew, bake_card, &job, deck->count);
    return true;
}
