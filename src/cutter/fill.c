// Painting what a part hides. The lines and edges that run into the hole are drawn straight on, and
// what is left between them takes its colour from the nearest that is known, from the outside in.
// This is a quick form of coherence transport (Bornemann and März, 2007).
#include "cutter/cutter.h"

enum { WINDOW = 3 }; // of the structure tensor, in pixels to each side

static bool is_known(const mn_peeling *p, int32_t at) { return p->parts[at] < OUTSIDE; }

static bool is_within(mn_rect rect, int32_t x, int32_t y) {
    return x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;
}

// A colour times its alpha, so that clear pixels add none.
typedef struct paint {
    vec3 color;
    float alpha, weight;
} paint;

static void add_paint(paint *sum, mane_rgba pixel, float weight) {
    sum->color = v3_step(sum->color, v3(pixel.r, pixel.g, pixel.b), weight * (float)pixel.a);
    sum->alpha += weight * (float)pixel.a;
    sum->weight += weight;
}

static mane_rgba mean_paint(paint sum) {
    vec3 color = v3_step(v3_splat(0.5f), sum.color, 1 / f_max(sum.alpha, 1e-6f));
    return (mane_rgba){(uint8_t)color.x, (uint8_t)color.y, (uint8_t)color.z,
                       (uint8_t)(sum.alpha / sum.weight + 0.5f)};
}

// ---- Edges ----

// The way along the edge at a pixel, as long as the edge is clear, from 0 to 1.
static vec2 edge_at(const mn_peeling *p, int32_t middle) {
    int32_t width = p->picture.width, xx = 0, xy = 0, yy = 0, count = 1;
    for (int32_t y = -WINDOW; y < WINDOW; y++)
        for (int32_t at = middle + y * width - WINDOW, end = at + 2 * WINDOW; at < end; at++) {
            if (!is_known(p, at) || !is_known(p, at + 1) || !is_known(p, at + width) ||
                !is_known(p, at + width + 1))
                continue;
            const uint8_t *above = &p->picture.pixels[at].r,
                          *below = &p->picture.pixels[at + width].r;
            for (int k = 0; k < 4; k++) {
                int32_t rising = above[k + 4] - below[k], falling = below[k + 4] - above[k];
                xx += (falling + rising) * (falling + rising);
                yy += (falling - rising) * (falling - rising);
                xy += (falling + rising) * (falling - rising);
            }
            count++;
        }
    vec2 doubled = v2((float)(xx - yy), 2 * (float)xy);
    float strength = v2_length(doubled), coherence = strength / (float)(xx + yy + 1);
    if (count < 2 * WINDOW || strength < 500 * (float)count || coherence < 0.8f)
        return v2(0, 0);
    return v2_perpendicular(v2_unit_or(v2(doubled.x + strength, doubled.y), v2(0, 1)));
}

// The colour between four pixels, of those that are known and in the picture as it was.
static bool sample(const mn_peeling *p, vec2 place, mane_rgba *color, uint8_t *part) {
    int32_t first = (int32_t)place.y * p->picture.width + (int32_t)place.x;
    vec2 share = v2(place.x - floorf(place.x), place.y - floorf(place.y));
    paint sum = {0};
    float most = 0;
    for (int k = 0; k < 4; k++) {
        int32_t at = first + k % 2 + k / 2 * p->picture.width;
        float weight = (k % 2 ? share.x : 1 - share.x) * (k / 2 ? share.y : 1 - share.y);
        if (!is_known(p, at))
            continue;
        add_paint(&sum, p->picture.pixels[at], weight);
        if (weight > most)
            most = weight, *part = p->parts[at];
    }
    if (most > 0)
        *color = mean_paint(sum);
    return most > 0;
}

// Draws an edge on from a pixel. Where two cross, the one from nearer wins. Until all are drawn,
// the queue holds each pixel's distance along its edge, above its part.
static void extend_edge(const mn_peeling *p, vec2 from, vec2 way) {
    int32_t reach = p->depth / 2 + 6;
    for (int32_t gone = 1; gone < 2 * reach + p->depth; gone++) {
        vec2 next = v2_step(v2_add(from, v2(0.5f, 0.5f)), way, 0.5f * (float)gone);
        int32_t x = (int32_t)next.x, y = (int32_t)next.y, at = y * p->picture.width + x;
        if (!is_within(p->rect, x, y) || (gone > 3 && p->parts[at] != UNKNOWN))
            return;
        vec2 offset = v2_sub(v2((float)x, (float)y), from);
        vec2 source = v2_step(v2((float)x, (float)y), way, -v2_dot(offset, way) - 0.7f);
        uint8_t part = 0;
        if (p->parts[at] == UNKNOWN && (!p->queue[at] || gone < p->queue[at] >> 8) &&
            sample(p, source, &p->picture.pixels[at], &part))
            p->queue[at] = gone << 8 | part;
    }
}

static void extend_edges(const mn_peeling *p) {
    int32_t width = p->picture.width;
    FOR_PIXELS(&p->picture, p->rect)
    p->queue[at] = 0;
    FOR_PIXELS(&p->picture, p->rect) {
        if (!is_known(p, at) ||
            (p->parts[at - 1] != UNKNOWN && p->parts[at + 1] != UNKNOWN &&
             p->parts[at - width] != UNKNOWN && p->parts[at + width] != UNKNOWN))
            continue;
        vec2 way = edge_at(p, at);
        // An edge that runs beside the hole is a shadow or a trace of what was lifted off.
        for (int side = -1; side <= 1; side += 2) {
            vec2 ahead = v2_step(v2((float)x + 0.5f, (float)y + 0.5f), way, 7 * (float)side);
            if (is_within(p->rect, (int32_t)ahead.x, (int32_t)ahead.y) &&
                p->steps[(int32_t)ahead.y * width + (int32_t)ahead.x] > 2 * STEP)
                extend_edge(p, v2((float)x, (float)y), v2_scale(way, (float)side));
        }
    }
    FOR_PIXELS(&p->picture, p->rect)
    if (p->queue[at] && p->steps[at] <= STEP * p->depth)
        p->parts[at] = (uint8_t)p->queue[at];
}

// ---- Flat colour ----

// The mean of the known neighbours that are of the same part as the one nearest to the picture.
static void blend_in(const mn_peeling *p, int32_t at) {
    int32_t width = p->picture.width, nearest = 0;
    const int32_t around[] = {-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1};
    for (int k = 0; k < 8; k++)
        if (is_known(p, at + around[k]) &&
            (!nearest || p->steps[at + around[k]] < p->steps[nearest]))
            nearest = at + around[k];
    if (!nearest)
        return;
    paint sum = {0};
    for (int k = 0; k < 8; k++) {
        int32_t other = at + around[k];
        float gap =
            (float)(luma_of(p->picture.pixels[other]) - luma_of(p->picture.pixels[nearest]));
        // A line that has been drawn on does not bleed into what is beside it.
        if (p->parts[other] == p->parts[nearest])
            add_paint(&sum, p->picture.pixels[other], gap < 0 ? 1 / (1 + gap * gap / 150) : 1);
    }
    p->picture.pixels[at] = mean_paint(sum);
    p->parts[at] = p->parts[nearest];
}

// Sorts the hole's pixels by their depth, by counting them.
static void blend_inward(const mn_peeling *p) {
    enum { LEVELS = 2048 };
    int32_t starts[LEVELS + 1] = {0}, deepest = i_min(STEP * p->depth, FAR_STEPS - 1), shift = 0;
    while (deepest >> shift >= LEVELS)
        shift++;
    FOR_PIXELS(&p->picture, p->rect)
    if (p->parts[at] == UNKNOWN && p->steps[at] <= deepest)
        starts[(p->steps[at] >> shift) + 1]++;
    for (int32_t level = 0; level < LEVELS; level++)
        starts[level + 1] += starts[level];
    FOR_PIXELS(&p->picture, p->rect)
    if (p->parts[at] == UNKNOWN && p->steps[at] <= deepest)
        p->queue[starts[p->steps[at] >> shift]++] = at;
    for (int32_t i = 0; i < starts[LEVELS]; i++)
        blend_in(p, p->queue[i]);
}

void mn_fill(const mn_peeling *peeling) {
    FOR_PIXELS(&peeling->picture, peeling->rect)
    peeling->steps[at] = is_known(peeling, at) ? 0 : FAR_STEPS;
    mn_measure_steps(peeling->steps, &peeling->picture, peeling->rect);
    extend_edges(peeling);
    blend_inward(peeling);
}
