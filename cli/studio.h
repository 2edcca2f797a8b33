// Takes pictures of a simulation.
#ifndef CLI_STUDIO_H
#define CLI_STUDIO_H

#include "ornaments.h"

struct studio {
    mane_renderer *renderer;
    struct framing framing;
    struct prop props[2]; // the body and its surroundings
    struct ornaments ornaments;
    struct sitter {
        mane_strands strands, clippings;
        mane_lock_look lock_look;
        struct image tip_mask, pattern;
    } * sitters; // one for each of the scene's hair
    uint32_t sitter_count;
    mane_drawn_hair *hair; // likewise, with no strands for locks; and then the clippings
    mane_drawn_locks *locks;
    mane_drawn_mesh *meshes; // the pieces of both props, and then of the ornaments
    uint32_t mesh_count;
    mane_light *lights;              // the scene's, measured from the camera's target
    mane_pool pools[MANE_MAX_POOLS]; // likewise
    uint8_t *pixels; // RGBA, of the size that the scene's camera has; NULL until one is drawn
    double time;     // of the picture in `pixels`
    double seconds;  // of wall time spent
};

bool studio_create(struct studio *studio, const struct simulation *simulation,
                   const struct assets *assets, const struct options *options);
void studio_destroy(struct studio *studio);

// Poses the props at the simulation's time, and describes the picture. All of it is measured from
// the view's target, where floats are finest: read the simulation from there too.
mane_picture_def studio_stage(struct studio *studio, const struct simulation *simulation,
                              struct view view);

// Fills `pixels` with the simulation's present frame, unless they hold it already.
bool studio_draw(struct studio *studio, struct simulation *simulation);

#endif
