// How much of each shade there is in a part of a picture, and so how likely a colour is to be in
// it.
#ifndef MN_PALETTE_H
#define MN_PALETTE_H

#include "cutter/regions.h"

typedef struct mn_palette {
    float shares[MOST_SHADES];
    float total;
} mn_palette;

static inline void palette_add(mn_palette *palette, const mn_region *region, float weight) {
    palette->shares[region->shade] += weight * region->area;
    palette->total += weight * region->area;
}

// Adds another palette so that it counts for `share`, however much it holds.
static inline void palette_mix(mn_palette *palette, const mn_palette *other, float share) {
    for (int k = 0; k < MOST_SHADES && other->total > 0; k++)
        palette->shares[k] += share * other->shares[k] / other->total;
    palette->total += other->total > 0 ? share : 0;
}

// Near 1 for the same colour. It has a long, low tail for one that could be the other in shade.
static inline float shade_likeness(vec3 a, vec3 b) {
    vec3 gap = v3_sub(a, b);
    float level = 0.35f + (a.x + b.x) / 400, same = 1 + v3_dot(gap, gap) / squared(10 * level);
    vec3 hues = v3_sub(v3_scale(a, 170 / (a.x + 40)), v3_scale(b, 170 / (b.x + 40)));
    float kin = 1 + (squared(0.4f * gap.x / level) + squared(hues.y) + squared(hues.z)) / 900;
    return 1 / (same * same) + 0.08f / (kin * kin * kin);
}

// A kernel density estimate (Parzen, 1962) at each shade.
static inline void palette_density(const mn_palette *palette, const mn_regions *regions,
                                   float *density) {
    for (uint32_t i = 0; i < regions->shade_count; i++)
        density[i] = 0;
    for (uint32_t k = 0; k < regions->shade_count; k++)
        for (uint32_t i = 0; palette->shares[k] > 0 && i < regions->shade_count; i++)
            density[i] += palette->shares[k] / palette->total *
                          shade_likeness(regions->shades[i], regions->shades[k]);
}

#endif
