// The pictures that stand for a Photoshop layer in a sprite. Masks, clipped layers and effects are
// drawn into a layer's picture, so that they move with it. An effect that blends with what is
// behind the layer is a picture of its own.
#ifndef SCENE_PSD_PARTS_H
#define SCENE_PSD_PARTS_H

#include "surface.h"

enum psd_part_kind {
    PART_WHOLE,  // the layer with its effects
    PART_BODY,   // the layer without them
    PART_EFFECT, // one of them
    PART_GROUP,  // no picture: the layers that the group holds go here
};

struct psd_part {
    const struct psd_layer *layer;
    enum psd_part_kind kind;
    mane_blend blend;
    float opacity;
    const struct psd_effect *effect;
    const struct psd_layer *base; // that it is cut to, for a clipped layer drawn by itself; or NULL
};

// A layer's parts are numbered from back to front.
uint32_t psd_part_count(const struct psd_layer *layer);
struct psd_part psd_part_at(const struct psd_layer *layer, uint32_t index);
// A layer that is clipped to `base`, as one picture by itself.
struct psd_part psd_clipped_part(const struct psd_layer *layer, const struct psd_layer *base);

// It has at least one pixel.
struct rect psd_part_rect(const struct psd *psd, const struct psd_part *part);
// The part over that box, with the masks and clipped layers of the groups that it is in.
struct patch psd_draw_part(struct easel *easel, const struct psd_part *part);

#endif
