// The colours and textures that a mesh file gives its own surface.
#ifndef CLI_PAINT_H
#define CLI_PAINT_H

#include "image.h"
#include "memory.h"
#include "model.h"

struct aiScene;

struct material {
    bool is_own; // and not what Assimp makes up for a mesh that has none
    mane_vec3 color;
    const char *source; // the texture's file, or its name inside the mesh's file; or NULL
    mane_texture texture;
};

// All zeros is none.
struct paint {
    struct material *materials; // those that the model's patches name
    uint32_t material_count;
    mane_vec3 *colors; // the model's vertex colours in linear light, or NULL
    struct arena arena;
};

// A texture that cannot be read is noted, and left out.
void paint_load(struct paint *paint, const struct aiScene *file, const struct model *model,
                const char *path);
void paint_free(struct paint *paint);

// Whether the patch has a colour of its own.
bool paint_covers(const struct paint *paint, const struct patch *patch);

// `plain` is the scene's surface, which gives all but the colour, and that too if the patch has
// none.
mane_surface paint_surface(const struct paint *paint, const struct patch *patch,
                           const mane_surface *plain);

// The colours of the patch's vertices, from its first; or NULL.
const mane_vec3 *paint_colors(const struct paint *paint, const struct patch *patch);

#endif
