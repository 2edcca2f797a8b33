// The colours and textures that a mesh file gives its own surface.
#ifndef SCENE_ASSETS_PAINT_H
#define SCENE_ASSETS_PAINT_H

#include "model.h"
#include "rig.h"

// All zeros is none.
struct paint {
    struct material {
        bool is_own;
        mane_surface surface; // only its colour, its maps and its alpha
    } * materials;            // those that the model's patches name
    uint32_t material_count;
    mane_vec3 *colors; // the model's vertex colours in linear light, or NULL
};

// A texture that cannot be read is noted, and left out.
void paint_load(struct paint *paint, const struct rig *rig, const struct model *model);

// Whether the patch has a colour of its own.
bool paint_covers(const struct paint *paint, const struct patch *patch);

// `plain` is the scene's surface, which gives what the material does not, and the colour if the
// patch has none.
mane_surface paint_surface(const struct paint *paint, const struct patch *patch,
                           const mane_surface *plain);

#endif
