// The colours and textures that a mesh file gives its own surface.
#ifndef SCENE_ASSETS_PAINT_H
#define SCENE_ASSETS_PAINT_H

#include "cutout.h"
#include "rig.h"

// All zeros is none.
struct paint {
    mane_mesh_material *materials; // those that the model's patches name; less names and bytes
    mane_texture *textures;        // one for each
    uint32_t material_count;
    mane_vec3 *colors;    // the model's vertex colours in linear light, or NULL
    struct cutout cutout; // to draw in place of the model, if it has patches
};

// A texture that cannot be read is noted, and left out.
void paint_load(struct paint *paint, const struct rig *rig, const struct model *model);

// Whether the patch has a colour of its own.
bool paint_covers(const struct paint *paint, const struct patch *patch);

// `plain` is the scene's surface, which gives all but the colour, and that too if the patch has
// none.
mane_surface paint_surface(const struct paint *paint, const struct patch *patch,
                           const mane_surface *plain);

#endif
