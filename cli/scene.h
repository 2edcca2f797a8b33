// What a scene says, as plain data.
#ifndef CLI_SCENE_H
#define CLI_SCENE_H

#include "schema.h"

#include <mane/mane.h>

enum axis { AXIS_X, AXIS_Y, AXIS_Z };
extern const char *const axis_names[];

// How a file's coordinates become metres with Y up.
struct placement {
    float scale;
    int up; // an axis
    bool has_scale, has_up;
};

struct motion_key {
    double time;
    mane_dvec3 position;
    mane_dvec3 rotation; // degrees about X, then Y, then Z
    bool teleport;
};

struct body {
    const char *mesh; // or NULL
    struct placement placement;
    mane_surface surface;
    mane_vec3 pivot;
    LIST_OF(struct motion_key) motion;
    LIST_OF(mane_collider) colliders;
};

struct hair {
    const char *file;
    struct placement placement;
    uint32_t guides, strands; // 0 for all
    uint32_t segments;        // 0 to keep the file's points
    float volume;
    mane_hair_def def;
    mane_look look;
    bool has_color; // the look says something about colour, and so overrides the file's
};

struct air {
    mane_air def;
    float shielding;
};

struct camera {
    mane_dvec3 position, target;
    bool has_position, has_target;
    float fov; // vertical, in degrees
    uint32_t size[2];
};

struct background {
    mane_vec3 color;
    bool transparent;
};

struct scene {
    const char *name; // of the file that messages blame
    double duration, fps;
    float step_rate;
    mane_vec3 gravity;
    struct body body;
    struct body surroundings; // what is fixed in the world
    LIST_OF(struct hair) hair;
    struct air air;
    struct camera camera;
    LIST_OF(mane_light) lights;
    struct background background;
};

// The scene's lists and names live in the document's arena.
bool scene_read(struct scene *scene, const struct node *root);

uint32_t scene_last_frame(const struct scene *scene);

#endif
