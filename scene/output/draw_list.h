// All that a renderer needs to draw a simulation.
#ifndef SCENE_OUTPUT_DRAW_LIST_H
#define SCENE_OUTPUT_DRAW_LIST_H

#include "ornaments.h"

struct draw_list {
    struct arena *arena;
    struct framing framing;
    struct prop props[2]; // the body and its surroundings
    struct ornaments ornaments;
    struct hair_drawable {
        mane_strands strands, clippings;
        mane_look clipping_look;
        mane_lock_look lock_look;
        mane_texture tip_mask, pattern;
        struct prop mesh; // of a hair mesh
    } * drawables;        // one for each of the scene's hair

    mane_drawn_hair *hair; // one for each, with no strands for locks; and then the clippings
    mane_drawn_locks *locks;
    mane_drawn_mesh *meshes; // of the body, its hair meshes, its surroundings and the ornaments
    uint32_t mesh_count;
    mane_light *lights;              // the scene's, measured from the camera's target
    mane_pool pools[MANE_MAX_POOLS]; // measured from there too
    mane_environment *environment;   // or NULL
};

// Less the arrays that the look takes the place of.
mane_strands strands_to_draw(mane_strands strands, const struct simulated_hair *made);

// It is lit as the body is. It has the look's colour, unless it has its own and the look says none.
struct prop create_hair_mesh(const struct scene *scene, const struct hair *hair,
                             const struct modelled *modelled);

bool draw_list_create(struct draw_list *list, const struct simulation *simulation);

// Poses the props at the simulation's time, and describes the picture. All of it is measured from
// the view's target, where floats are finest: read the simulation from there too.
mane_picture_def draw_list_fill(struct draw_list *list, const struct simulation *simulation,
                                mane_scene_view view);

#endif
