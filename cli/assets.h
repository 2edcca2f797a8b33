// The files that a scene names, loaded and brought to metres with Y up.
#ifndef CLI_ASSETS_H
#define CLI_ASSETS_H

#include "model.h"
#include "scene.h"

struct assets {
    struct model body;   // empty if the scene names no mesh
    mane_groom **grooms; // one for each of the scene's hair
    uint32_t groom_count;
};

// With `guess`, the units and axes that the scene leaves out are guessed and put into it.
bool assets_load(struct assets *assets, struct scene *scene, bool guess);
void assets_free(struct assets *assets);

#endif
