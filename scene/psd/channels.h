// Unpacks the pixels that a Photoshop file stores.
#ifndef SCENE_PSD_CHANNELS_H
#define SCENE_PSD_CHANNELS_H

#include "surface.h"

// Each gives the part that lies in `window`.
struct patch stored_pixels(struct easel *easel, const struct psd_layer *layer, struct rect window);
struct plane stored_mask(struct easel *easel, const struct psd_layer *layer, struct rect window);

#endif
