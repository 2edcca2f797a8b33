// Surfaces that are seen through: each pixel keeps the nearest few, and makes a layer of each.
#include "render/tile.h"

static int count_of(uint8_t samples) {
    int count = 0;
    for (int i = 0; i < LANES; i++)
        count += samples >> i & 1;
    return count;
}

// Two triangles of one surface that meet in the pixel.
static bool adjoin(const mn_sheer *a, const mn_sheer *b, const mn_frame *frame) {
    const mn_triangles *all = &frame->triangles;
    return !(a->samples & b->samples) &&
           mn_coat_of(all, a->triangle) == mn_coat_of(all, b->triangle) &&
           fabsf(a->depth - b->depth) < a->depth * MN_SURFACE_GAP / frame->scene.camera.focal;
}

void mn_add_sheer(mn_sheer sheers[MN_SHEER_LAYERS], mn_sheer sheer, const mn_frame *frame) {
    for (mn_sheer *kept = sheers; kept < sheers + MN_SHEER_LAYERS && kept->samples; kept++)
        if (adjoin(kept, &sheer, frame)) {
            kept->samples |= sheer.samples;
            kept->cover = f_lerp(kept->cover, sheer.cover,
                                 (float)count_of(sheer.samples) / (float)count_of(kept->samples));
            return;
        }
    for (int k = 0; k < MN_SHEER_LAYERS && sheer.samples; k++)
        if (!sheers[k].samples || sheer.depth < sheers[k].depth) {
            mn_sheer farther = sheers[k];
            sheers[k] = sheer;
            sheer = farther;
        }
    // One too many still hides its share of what is behind, in the colour of the last that is kept.
    mn_sheer *last = &sheers[MN_SHEER_LAYERS - 1];
    if (!sheer.samples)
        return;
    float hidden = last->cover * (float)count_of(last->samples) +
                   sheer.cover * ((float)count_of(sheer.samples) -
                                  last->cover * (float)count_of(sheer.samples & last->samples));
    last->samples |= sheer.samples;
    last->cover = hidden / (float)count_of(last->samples);
}

void mn_lay_sheers(mn_tile *tile, uint32_t x, uint32_t y, float left[LANES]) {
    const mn_sheer *sheers = tile->sheers[y * MN_TILE + x];
    for (uint32_t k = 0; k < MN_SHEER_LAYERS && sheers[k].samples; k++) {
        float share = 0;
        int central = 0;
        for (int i = LANES - 1; i >= 0; i--)
            if (sheers[k].samples >> i & 1) {
                share += left[i] * sheers[k].cover / LANES;
                left[i] *= 1 - sheers[k].cover;
                central = i;
            }
        if (MN_SOLID_LAYERS + k == tile->layer_count)
            mn_add_layer(tile, 0);
        mn_set_layer(&tile->layers[MN_SOLID_LAYERS + k], mn_pixel_index(x, y), sheers[k].depth,
                     share, sheers[k].triangle, central);
    }
}
