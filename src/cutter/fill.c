// Painting what a part hides. The lines and edges that run into the hole are drawn straight on, and
// what is left between them takes its colour from the nearest that is known, from the outside in.
// This is a quick form of coherence transport (Bornemann and März, 2007).
#include "cutter/cutter.h"

enum { WINDOW = 3 }; // of the structure tensor, in pixels to each side

static bool is_known(const mn_peeling *p, int32_t at) { return p->parts[at] < p->top; }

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

// The colour between four pixels, of those that are known. Returns the nearest of them, or 0.
static int32_t sample(const mn_peeling *p, vec2 place, mane_rgba *color) {
    int32_t first = (int32_t)place.y * p->picture.width + (int32_t)place.x;
    vec2 share = v2(place.x - floorf(place.x), place.y - floorf(place.y));
    paint sum = {0};
    float most = 0;
    int32_t nearest = 0;
    for (int k = 0; k < 4; k++) {
        int32_t at = first + k % 2 + k / 2 * p->picture.width;
        float weight = (k % 2 ? share.x : 1 - share.x) * (k / 2 ? share.y : 1 - share.y);
        if (!is_known(p, at))
            continue;
        add_paint(&sum, p->picture.pixels[at], weight);
        if (weight > most)
            most = weight, nearest = at;
    }
    if (most > 0)
        *color = mean_paint(sum);
    return nearest;
}

// Draws an edge on from a pixel. Where two cross, the one from nearer wins. Until all are drawn,
// the queue holds each pixel's distance along its edge, above its part.
static void extend_edge(const mn_peeling *p, vec2 from, vec2 way) {
    for (int32_t gone = 1; gone < 4 * p->depth; gone++) {
        vec2 next = v2_step(v2_add(from, v2(0.5f, 0.5f)), way, 0.5f * (float)gone);
        int32_t x = (int32_t)next.x, y = (int32_t)next.y, at = y * p->picture.width + x;
        if (!rect_holds(p->rect, x, y) || (gone > 3 && p->parts[at] != UNKNOWN))
            return;
        vec2 offset = v2_sub(v2((float)x, (float)y), from);
        vec2 source = v2_step(v2((float)x, (float)y), way, -v2_dot(offset, way) - 0.7f);
        // Deep in the hole, an edge from far off has less to say than the nearest side.
        bool is_open = p->parts[at] == UNKNOWN && gone < p->steps[at] + 8 &&
                       (!p->queue[at] || gone < p->queue[at] >> 8);
        int32_t nearest = is_open ? sample(p, source, &p->picture.pixels[at]) : 0;
        if (nearest) {
            p->queue[at] = gone << 8 | p->parts[nearest];
            p->ink[at] = p->ink[nearest];
        }
    }
}

static void extend_edges(const mn_peeling *p) {
    int32_t width = p->picture.width;
    FOR_PIXELS (&p->picture, p->rect)
        p->queue[at] = 0;
    FOR_PIXELS (&p->picture, p->rect) {
        if (!is_known(p, at) ||
            (p->parts[at - 1] != UNKNOWN && p->parts[at + 1] != UNKNOWN &&
             p->parts[at - width] != UNKNOWN && p->parts[at + width] != UNKNOWN))
            continue;
        vec2 way = edge_at(p, at);
        // An edge that runs beside the hole is a shadow or a trace of what was lifted off.
        for (int side = -1; side <= 1; side += 2) {
            vec2 ahead = v2_step(v2((float)x + 0.5f, (float)y + 0.5f), way, 7 * (float)side);
            if (rect_holds(p->rect, (int32_t)ahead.x, (int32_t)ahead.y) &&
                p->steps[(int32_t)ahead.y * width + (int32_t)ahead.x] > 2 * STEP)
                extend_edge(p, v2((float)x, (float)y), v2_scale(way, (float)side));
        }
    }
    FOR_PIXELS (&p->picture, p->rect)
        if (p->queue[at] && (p->steps[at] <= STEP * p->depth || p->top == MANE_CUT_BACK_HAIR))
            p->parts[at] = (uint8_t)p->queue[at];
}

// ---- Flat colour ----

static bool is_flat(const mn_peeling *p, int32_t at) {
    return is_known(p, at) && p->ink[at] < INKED / 2;
}

// Gives a pixel the mean of those within reach that count, and are of the part that most of them
// are. False if there are none.
static bool blend_in(const mn_peeling *p, int32_t middle, int32_t reach,
                     bool (*counts)(const mn_peeling *, int32_t)) {
    int32_t width = p->picture.width, nearest = 0;
    paint sums[OUTSIDE] = {0};
    for (int32_t y = -reach; y <= reach; y++)
        for (int32_t at = middle + y * width - reach, end = at + 2 * reach; at <= end; at++)
            if (counts(p, at)) {
                add_paint(&sums[p->parts[at]], p->picture.pixels[at], 1);
                nearest = !nearest || sums[p->parts[at]].weight > sums[p->parts[nearest]].weight
                              ? at
                              : nearest;
            }
    if (nearest) {
        p->picture.pixels[middle] = mean_paint(sums[p->parts[nearest]]);
        p->parts[middle] = p->parts[nearest];
        // A soft edge does not spread as a haze.
        if (p->picture.pixels[middle].a < 128) {
            p->picture.pixels[middle] = (mane_rgba){0};
            p->parts[middle] = MANE_CUT_BACKGROUND;
        } else {
            p->picture.pixels[middle].a = 255;
        }
    }
    return nearest;
}

// Sorts the hole's pixels by their depth, by counting them.
static void blend_inward(const mn_peeling *p) {
    enum { LEVELS = 4096 };
    int32_t starts[LEVELS + 1] = {0}, deepest = STEP * p->depth, shift = 0;
    // Free ends swing clear of all else, so the background is painted to any depth.
    if (p->top == MANE_CUT_BACK_HAIR)
        FOR_PIXELS (&p->picture, p->rect)
            deepest = p->steps[at] < FAR_STEPS ? i_max(deepest, p->steps[at]) : deepest;
    while (deepest >> shift >= LEVELS)
        shift++;
    FOR_PIXELS (&p->picture, p->rect)
        if (p->parts[at] == UNKNOWN && p->steps[at] <= deepest)
            starts[(p->steps[at] >> shift) + 1]++;
    for (int32_t level = 0; level < LEVELS; level++)
        starts[level + 1] += starts[level];
    FOR_PIXELS (&p->picture, p->rect)
        if (p->parts[at] == UNKNOWN && p->steps[at] <= deepest)
            p->queue[starts[p->steps[at] >> shift]++] = at;
    for (int32_t i = 0; i < starts[LEVELS]; i++)
        if (!blend_in(p, p->queue[i], 1, is_flat) && !blend_in(p, p->queue[i], 4, is_flat))
            blend_in(p, p->queue[i], 1, is_known);
}

// A line that has been drawn on with no hair beside it would swing out as a scrap.
static void drop_scraps(const mn_peeling *p) {
    int32_t width = p->picture.width;
    FOR_PIXELS (&p->picture, p->rect) {
        if (p->parts[at] != MANE_CUT_BACK_HAIR || p->steps[at] <= 2 * STEP)
            continue;
        for (int32_t way = 3; way <= 3 * width; way *= width)
            if (!p->parts[at - way] && !p->parts[at + way]) {
                p->picture.pixels[at] = p->picture.pixels[at - way];
                p->parts[at] = MANE_CUT_BACKGROUND;
            }
    }
}

void mn_fill(const mn_peeling *peeling) {
    FOR_PIXELS (&peeling->picture, peeling->rect)
        peeling->steps[at] = is_known(peeling, at) ? 0 : FAR_STEPS;
    mn_measure_steps(peeling->steps, &peeling->picture, peeling->rect);
    extend_edges(peeling);
    blend_inward(peeling);
    drop_scraps(peeling);
}
