// Draws a layer's effects: strokes, shadows, glows and overlays.
#ifndef SCENE_PSD_STYLE_H
#define SCENE_PSD_STYLE_H

#include "surface.h"

// The effect over `window`, without its opacity. `shape` is the layer's pixels, as far round the
// window as its effects reach. An effect that lies in front is not yet cut to that shape.
struct patch draw_effect(struct easel *easel, const struct psd_layer *layer,
                         const struct psd_effect *effect, struct patch shape, struct rect window);

#endif
