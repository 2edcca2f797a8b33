// The accessories and props in a picture.
#ifndef SCENE_OUTPUT_ORNAMENTS_H
#define SCENE_OUTPUT_ORNAMENTS_H

#include "scene/assets/prop.h"
#include "scene/play/simulation.h"

// All zeros is none.
struct ornaments {
    struct arena *arena;
    struct prop *props; // one for each that is now to be seen
    uint32_t count;
    struct model *wearers; // one for each of the scene's props: with UVs if it wears the atlas

    mane_texture atlas;
};

bool ornaments_create(struct ornaments *ornaments, const struct simulation *simulation);

// Makes `props` again from the simulation as it was last read, measured from the same `origin`.
void ornaments_place(struct ornaments *ornaments, const struct simulation *simulation,
                     mane_dvec3 origin);

#endif
