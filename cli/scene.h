// What a scene says, as plain data.
#ifndef CLI_SCENE_H
#define CLI_SCENE_H

#include "schema.h"

#include <mane/mane.h>

#define MANNEQUIN "mannequin"
#define ALL_STRANDS MANE_ALL_GUIDES
#define NO_STYLE (-1)
#define ALL_HAIR UINT32_MAX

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
    mane_vec3 scale;
    bool ease, teleport, reset;
};

struct body {
    const char *mesh; // a file, MANNEQUIN or NULL
    bool is_mannequin;
    struct placement placement;
    float mesh_detail;
    const struct node *animation; // names a clip, or is NULL
    mane_surface surface;
    bool has_color;
    bool materials; // draw the mesh in its own colours, if it has any
    mane_vec3 pivot;
    LIST_OF(struct motion_key) motion;
    LIST_OF(mane_collider) colliders;
};

struct growth {
    mane_grow_def def; // less its head and mask, which come from below
    mane_head head;    // with no radius, it is found on the mesh
    const char *mask;  // an image, or NULL
};

// The product of the parts that are given.
struct painted_wetness {
    const char *image;    // grey, looked up at each root's UV; or NULL
    LIST_OF(float) along; // evenly spaced from root to tip
};

struct hair {
    const struct node *node; // where the scene has it
    const char *file;        // or NULL, for grown hair
    struct placement placement;
    int style; // a mane_style, or NO_STYLE
    struct growth growth;
    uint32_t guides;   // 0 leaves it to the program
    uint32_t strands;  // ALL_STRANDS for as many as the file or the style has
    uint32_t segments; // 0 to keep the file's or the style's
    mane_hair_def def;
    mane_wetting wetting;
    struct painted_wetness wetness;
    mane_look look;
    bool has_color;      // the look says something about colour, and so overrides the file's
    bool has_body_color; // each strand takes the colour under its root
};

// When something is on.
struct span {
    double start, stop;
};

struct blower {
    mane_blower def;
    struct span span;
};

struct air {
    mane_air def;
    LIST_OF(struct blower) blowers;
};

struct emitter {
    int kind; // the preset that it starts from
    mane_emitter def;
    struct span span;
};

struct pool {
    mane_pool def;
    struct span span;
};

enum edit_kind { EDIT_SOAK, EDIT_KIND_COUNT };

struct edit {
    const struct node *node; // the key of its kind
    uint32_t place;          // in the scene's list, which orders edits of the same time
    double time;
    enum edit_kind kind;
    uint32_t hair; // an index, or ALL_HAIR
    union {
        mane_soak soak;
    };
};

struct camera {
    mane_dvec3 position, target;
    bool has_position, has_target;
    float fov;    // vertical, in degrees
    double orbit; // degrees a second about the target, anticlockwise from above
    float shutter;
    uint32_t size[2];
};

struct background {
    mane_vec3 color;
    bool transparent;
};

struct floor {
    bool present;
    float height;
    struct background surface; // a transparent one shows only its shadows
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
    LIST_OF(struct emitter) emitters;
    LIST_OF(struct pool) pools;
    mane_vec3 pool_color;
    mane_water water;           // less its emitters and pools
    bool has_water;             // from any source, at any time
    LIST_OF(struct edit) edits; // in order of time
    struct camera camera;
    LIST_OF(mane_light) lights;
    struct background background;
    struct floor floor;
};

// The scene's lists and names live in the document's arena.
bool scene_read(struct scene *scene, const struct node *root);

// Puts the scene's own keys back, over what a style has filled in.
bool hair_read_again(struct hair *hair);

uint32_t scene_last_frame(const struct scene *scene);

// Fills in those that are there at that time, and counts them.
uint32_t scene_pools_at(const struct scene *scene, double time, mane_pool pools[MANE_MAX_POOLS]);

static inline bool is_on(struct span span, double time) {
    return time >= span.start && time < span.stop;
}

static inline bool is_painted(const struct painted_wetness *paint) {
    return paint->image || paint->along.count;
}

#endif
