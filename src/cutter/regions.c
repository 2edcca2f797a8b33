// Seeded region growing (Adams and Bischof, 1994). Flat patches within the tiles of a grid are the
// seeds, and they grow over the lines and soft edges between them, the nearest in colour first.
#include "cutter/regions.h"

#include "base/memory.h"

#include <string.h>

enum { MOST_TILES = 8000, LEVELS = 16 };
static const uint32_t queued = 1u << 31, unseeded = (1u << 31) - 1;

typedef struct grower {
    mn_regions *regions;
    const mn_picture *picture;
    int32_t *queue, tile, least, sides[4]; // `least` is the area of the smallest seed
    uint32_t capacity;
} grower;

// Floods the flat patch at a pixel, and makes it a region unless it is a speck.
static void seed_region(grower *g, int32_t first) {
    const mn_picture *picture = g->picture;
    mn_regions *regions = g->regions;
    int32_t width = picture->width, count = 1;
    int32_t left = first % width / g->tile * g->tile,
            end = (first / width / g->tile + 1) * g->tile * width;
    vec3 mean = tone_of(picture->pixels[first]);
    g->queue[0] = first;
    regions->owners[first] = regions->count;
    for (int32_t done = 0; done < count; done++)
        for (int k = 0; k < 4; k++) {
            int32_t at = g->queue[done] + g->sides[k], x = at % width - left;
            if (regions->owners[at] || regions->ink[at] >= INKED || is_clear(picture->pixels[at]) ||
                x < 0 || x >= g->tile || at >= end || at < first)
                continue;
            vec3 gap = v3_sub(tone_of(picture->pixels[at]), mean);
            if (v3_dot(gap, gap) > squared(9 + mean.x / 16))
                continue;
            regions->owners[at] = regions->count;
            g->queue[count++] = at;
            mean = v3_step(mean, gap, 1 / (float)count);
        }
    if (count >= g->least && regions->count < g->capacity)
        regions->list[regions->count++].tone = mean;
    else
        while (count--)
            regions->owners[g->queue[count]] = unseeded;
}

// A step costs more the less the pixel is like the region. Each of the next few totals has a list
// of pixels (Dial, 1969), which are linked through the queue.
static void offer_neighbours(const grower *g, int32_t from, int32_t level, int32_t *heads,
                             int32_t *tails) {
    uint32_t *owners = g->regions->owners;
    for (int k = 0; k < 4; k++) {
        int32_t at = from + g->sides[k];
        if ((owners[at] && owners[at] != unseeded) || !g->picture->pixels[at].a)
            continue;
        float gap =
            v3_distance(tone_of(g->picture->pixels[at]), g->regions->list[owners[from]].tone);
        int32_t list = (level + 2 + i_min((int32_t)(gap / 24), LEVELS - 3)) % LEVELS;
        owners[at] = owners[from] | queued;
        g->queue[at] = 0;
        *(heads[list] ? &g->queue[tails[list]] : &heads[list]) = at;
        tails[list] = at;
    }
}

static void grow_regions(const grower *g) {
    uint32_t *owners = g->regions->owners;
    int32_t heads[LEVELS] = {0}, tails[LEVELS], count = (int32_t)picture_area(g->picture);
    for (int32_t at = 0; at < count; at++)
        if (owners[at] && owners[at] < unseeded)
            offer_neighbours(g, at, 0, heads, tails);
    for (int32_t level = 0, idle = 0; idle < LEVELS; level = (level + 1) % LEVELS, idle++)
        while (heads[level]) {
            idle = 0;
            int32_t at = heads[level];
            heads[level] = g->queue[at];
            owners[at] &= ~queued;
            offer_neighbours(g, at, level, heads, tails);
        }
    for (int32_t at = 0; at < count; at++)
        owners[at] = owners[at] == unseeded ? 0 : owners[at];
}

// ---- The graph ----

// The borders of one region, while they are being found.
typedef struct link {
    mn_border border;
    uint32_t next;
} link;

// A planar graph has fewer than three borders for each region. Here `first` heads a list of links.
static void add_to_border(mn_regions *regions, link *links, uint32_t *link_count, int32_t a,
                          int32_t b) {
    uint32_t low = u_min(regions->owners[a], regions->owners[b]);
    uint32_t high = u_max(regions->owners[a], regions->owners[b]), at = regions->list[low].first;
    if (!low || low == high)
        return;
    while (at && links[at].border.other != high)
        at = links[at].next;
    if (!at) {
        at = (*link_count)++;
        links[at] = (link){{.other = high, .twin = low}, regions->list[low].first};
        regions->list[low].first = at;
    }
    links[at].border.length++;
    links[at].border.ink += (float)u_max(regions->ink[a], regions->ink[b]) / 255;
}

static void list_borders(mn_regions *regions, const link *links, uint32_t link_count) {
    mn_region *list = regions->list;
    for (uint32_t i = 0; i <= regions->count; i++)
        list[i].first = 0;
    for (uint32_t i = 1; i < link_count; i++)
        list[links[i].border.other].first++, list[links[i].border.twin].first++;
    for (uint32_t i = 1; i <= regions->count; i++)
        list[i].first += list[i - 1].first;
    for (uint32_t i = 1; i < link_count; i++) {
        mn_border found = links[i].border;
        uint32_t out = --list[found.twin].first, back = --list[found.other].first;
        regions->borders[out] =
            (mn_border){found.other, back, found.length, found.ink / found.length};
        regions->borders[back] =
            (mn_border){found.twin, out, found.length, found.ink / found.length};
    }
}

static bool measure_regions(mn_regions *regions, const mn_picture *picture) {
    link *links = MN_NEW(picture->allocator, link, 3 * (size_t)regions->count + 1);
    regions->borders = MN_NEW(picture->allocator, mn_border, 6 * (size_t)regions->count);
    bool ok = links && regions->borders;
    uint32_t link_count = 1;
    struct rect all = picture_rect(picture);
    for (int32_t y = all.top; ok && y < all.bottom; y++)
        for (int32_t x = all.left, at = y * picture->width + x; x < all.right; x++, at++) {
            if (!regions->owners[at])
                continue;
            mn_region *region = &regions->list[regions->owners[at]];
            region->middle = v2_lerp(region->middle, v2((float)x, (float)y), 1 / ++region->area);
            region->rim += x == all.left || x == all.right - 1 || y == all.top;
            add_to_border(regions, links, &link_count, at, at + 1);
            add_to_border(regions, links, &link_count, at, at + picture->width);
        }
    if (ok)
        list_borders(regions, links, link_count);
    mn_release(picture->allocator, links);
    return ok;
}

// A region that is unlike every shade so far gives a new one. False if they are too many.
static bool choose_shades(mn_regions *regions, float spacing) {
    regions->shade_count = 0;
    for (mn_region *region = regions->list + 1; region < regions->list + regions->count; region++) {
        float least = squared(spacing * (0.5f + region->tone.x / 255));
        region->shade = regions->shade_count;
        for (uint32_t k = 0; k < regions->shade_count; k++) {
            vec3 gap = v3_sub(region->tone, regions->shades[k]);
            if (v3_dot(gap, gap) < least)
                least = v3_dot(gap, gap), region->shade = k;
        }
        if (region->shade == MOST_SHADES)
            return false;
        if (region->shade == regions->shade_count)
            regions->shades[regions->shade_count++] = region->tone;
    }
    return true;
}

uint32_t mn_nearest_shade(mn_regions *regions, mane_rgba pixel) {
    uint16_t *known =
        &regions->nearest_shades[pixel.r >> 3 << 10 | pixel.g >> 3 << 5 | pixel.b >> 3];
    if (*known)
        return *known - 1u;
    vec3 tone =
        tone_of((mane_rgba){(pixel.r & 248) | 4, (pixel.g & 248) | 4, (pixel.b & 248) | 4, 255});
    uint32_t best = 0;
    for (uint32_t k = 1; k < regions->shade_count; k++)
        best = v3_distance(tone, regions->shades[k]) < v3_distance(tone, regions->shades[best])
                   ? k
                   : best;
    *known = (uint16_t)(best + 1);
    return best;
}

bool mn_make_regions(mn_regions *regions, const mn_picture *picture, float unit, int32_t *queue) {
    size_t area = picture_area(picture);
    int32_t tile = (int32_t)f_max(f_max(unit / 4, sqrtf((float)area / MOST_TILES)), 4);
    int32_t least = 3 + (int32_t)squared(f_max(unit, 2 * (float)tile) / 40);
    grower g = {regions,
                picture,
                queue,
                tile,
                least,
                {-1, 1, -picture->width, picture->width},
                (uint32_t)(area / (size_t)least) + 1};
    regions->ink = MN_NEW(picture->allocator, uint8_t, area);
    regions->owners = MN_NEW(picture->allocator, uint32_t, area);
    regions->list = MN_NEW(picture->allocator, mn_region, g.capacity + 1);
    regions->ink_radius = (int32_t)(1.4f + unit / 26);
    regions->count = 1;
    if (!regions->ink || !regions->owners || !regions->list)
        return false;
    mn_find_ink(regions->ink, picture, regions->ink_radius, (uint8_t *)queue);
    for (size_t at = 0; at < area; at++)
        if (!regions->owners[at] && regions->ink[at] < INKED && !is_clear(picture->pixels[at]))
            seed_region(&g, (int32_t)at);
    grow_regions(&g);
    for (int spacing = 4; !choose_shades(regions, (float)spacing);)
        spacing += spacing / 3;
    return measure_regions(regions, picture);
}

void mn_release_regions(mn_regions *regions, const mane_allocator *allocator) {
    mn_release(allocator, regions->ink);
    mn_release(allocator, regions->owners);
    mn_release(allocator, regions->list);
    mn_release(allocator, regions->borders);
}
