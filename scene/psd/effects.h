// The settings of a Photoshop layer's blend and effects. Each call warns of what is not drawn.
#ifndef SCENE_PSD_EFFECTS_H
#define SCENE_PSD_EFFECTS_H

#include "psd.h"

// `code` is a layer's, such as "mul ", or an effect's, such as "Mltp".
mane_blend psd_blend(const struct psd *psd, const struct psd_layer *layer, struct bytes code);

// These add to the layer's effects. A shape's outline is drawn as a stroke is.
void psd_read_effects(const struct psd *psd, struct psd_layer *layer, struct item effects);
void psd_read_outline(const struct psd *psd, struct psd_layer *layer, struct item outline);

static inline bool is_behind_its_layer(const struct psd_effect *effect) {
    return effect->kind < OVERLAY;
}

#endif
