// The body and the grooms of a scene, loaded or grown, in metres with Y up.
#ifndef SCENE_ASSETS_ASSETS_H
#define SCENE_ASSETS_ASSETS_H

#include "measures.h"
#include "modelled.h"
#include "paint.h"
#include "playback.h"
#include "requests.h"
#include <mane/scene.h>

// The mesh of an accessory or a prop.
struct ornament_mesh {
    struct model model;
    struct paint paint;
};

struct groom_findings {
    bool is_saved_salon, is_replayed;
    bool is_adrift; // its file's roots do not lie on the body's mesh
};

struct assets {
    struct model body;               // in its bind pose; empty if the scene has no mesh
    struct paint paint;              // the body's own colours
    struct rig *rig;                 // NULL unless the mesh is a file
    struct playback *playback;       // of that rig, or NULL
    mane_collider skull;             // for a groom with no scene and no head; else its radius is 0
    mane_groom **grooms;             // one for each of the scene's hair
    struct saved_salon *salons;      // one for each too, with no bytes unless its file is a salon
    struct groom_findings *findings; // one for each too
    struct modelled *modelled;       // one for each too
    uint32_t groom_count;
    bool keeps_bind_pose;                  // whatever pose or clip the body's file has
    struct ornament_mesh *ornament_meshes; // the scene's accessories, and then its props
};

// What styles suggest goes into the scene. So do guessed units and axes, if the def asks.
bool assets_load(struct assets *assets, struct scene *scene, const mane_scene_def *def);

static inline bool body_deforms(const struct assets *assets) {
    return assets->playback && !assets->keeps_bind_pose && playback_deforms(assets->playback);
}

// The world keeps its own copy of the grooms. Those with labels stay, for what is written, and so
// do replays' first frames.
void assets_free_grooms(struct assets *assets);
// Destroys the grooms. All the rest is in the scene's arena.
void assets_free(struct assets *assets);

// Scales, turns and resamples a file's strands as the hair's keys say. `head` may be NULL.
bool place_groom(mane_groom *groom, const struct hair *hair, const mane_mesh *head);

// Does that, and then mends the strands and gives them their count. `body` may be empty.
bool prepare_groom(mane_groom *groom, const struct hair *hair, const struct model *body);

// Fails with what the library said about this hair.
bool fail_for_hair(const struct hair *hair, const mane_error *error);

#endif
