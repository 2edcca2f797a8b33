// The colours and textures that a mesh file gives its own surface.
#ifndef CLI_PAINT_H
#define CLI_PAINT_H

#include "cutout.h"
#include "image.h"

// All zeros is none.
struct paint {
    struct material *materials; // those that the model's patches name; less names and bytes
    mane_texture *textures;     // one for each
    uint32_t material_count;
    mane_vec3 *colors;    // the model's vertex colours in linear light, or NULL
    struct cutout cutout; // to draw in place of the model, if it has patches
    struct arena arena;
};

// A texture that cannot be read is noted, and left out.
void paint_load(struct paint *paint, const struct mesh_file *file, const struct model *model);
void paint_free(struct paint *paint);

// Whether the patch has a colour of its own.
bool paint_covers(const struct paint *paint, const struct patch *patch);

// `plain` is the scene's surface, which gives all but the colour, and that too if the patch has
// none.
mane_surface paint_surface(const struct paint *paint, const struct patch *patch,
                           const mane_surface *plain);

#endif
