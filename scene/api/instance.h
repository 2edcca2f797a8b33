// What a mane_scene is, and how its calls begin and end.
#ifndef SCENE_API_INSTANCE_H
#define SCENE_API_INSTANCE_H

#include "scene/output/draw_list.h"
#include "scene/output/skinning.h"

struct mane_scene {
    struct caller caller;
    struct arena arena;
    struct arena exported; // holds what mane_scene_export last gave
    struct arena skinned;  // and what mane_scene_skin_hair did
    struct skinning *skinning;
    mane_scene_def def;
    enum { CHECKED, LOADED, STARTED, BROKEN } stage;
    struct scene scene;
    struct assets assets;
    mane_mesh body_mesh; // a view of the assets' body
    struct simulation simulation;
    struct draw_list draw_list; // only if the def asks for pictures
    mane_texture atlas;
    double seconds;
    // For rewinding.
    void *first_state;
    size_t first_state_size;
    vec3 own_wind;
};

// Refuses an argument, which leaves the scene as it was. `scene` may be NULL.
mane_status refuse_call(mane_scene *scene, const char *cause, mane_error *error);
// The status of a call whose work is over. Work that failed has reported why, and breaks the scene.
mane_status end_call(mane_scene *scene, bool ok, mane_error *error);

// Starts the scene if need be, and makes the calling function the place to which running out of
// memory unwinds.
#define BEGIN_CALL(scene, error)                                                                   \
    do {                                                                                           \
        mane_status started = mane_scene_start(scene, error);                                      \
        if (started)                                                                               \
            return started;                                                                        \
        if (setjmp((scene)->caller.unwind))                                                        \
            return end_call(scene, false, error);                                                  \
    } while (0)

static inline double clock_of(const mane_scene *scene) {
    return scene->def.now ? scene->def.now() : 0;
}

// Gives a def of the caller's size the fields that it has room for.
static inline void give_def(void *def, size_t size, const void *whole, size_t whole_size) {
    memcpy(def, whole, size < whole_size ? size : whole_size);
    *(uint32_t *)def = (uint32_t)size;
}

#endif
