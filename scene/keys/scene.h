// What a scene says, as plain data.
#ifndef SCENE_KEYS_SCENE_H
#define SCENE_KEYS_SCENE_H

#include "axes.h"
#include "schema.h"

#include <mane/mane.h>
#include <math.h>
#include <string.h>

#define MANNEQUIN "mannequin"
#define ALL_STRANDS MANE_ALL_GUIDES
#define NO_STYLE (-1)
#define ALL_HAIR UINT32_MAX
#define NO_ACCESSORY UINT32_MAX

enum reverse { REVERSE_NONE, REVERSE_BACKWARD, REVERSE_ALL };

static inline bool is_mannequin(const char *mesh) { return strcmp(mesh, MANNEQUIN) == 0; }

// Of parts, materials or nodes. A * stands for any text.
struct names {
    const char **items;
    uint32_t count;
};

struct motion_key {
    double time; // first, for count_reached
    mane_dvec3 position;
    mane_dvec3 rotation; // degrees about X, then Y, then Z
    mane_vec3 scale;
    bool ease, teleport, reset;
};

struct body {
    const char *mesh;               // a file, MANNEQUIN or NULL
    bool is_mannequin, is_stand_in; // the second if the scene did not ask for it
    struct placement placement;
    mane_vec3 facing;             // in the file's axes; zero to find it
    const struct node *head_bone; // or NULL
    struct names hide, show, roles[MANE_ROLE_COUNT];
    float mesh_detail;
    const struct node *animation; // names a clip, or is NULL
    double animation_start;
    double looped_speed; // in a loop, the factor that fits the clip to the period; or else 0
    bool jumps_back;     // in a loop, since its keys or its clip take it elsewhere
    mane_surface surface;
    bool has_color;
    bool materials; // draw the mesh in its own colours, if it has any
    mane_vec3 pivot;
    LIST_OF(struct motion_key) motion;
    LIST_OF(mane_collider) colliders;
    const struct node **collider_bones; // for each, the name of the bone that it follows, or NULL
};

struct growth {
    mane_grow_def def;    // less its head, and the hair that it goes over
    mane_head head;       // with no radius, it is found on the mesh
    uint32_t style_count; // of strands, before the scene has its say
    bool goes_over;       // the hair before it in the scene
};

// The product of the parts that are given.
struct painted_wetness {
    const char *image;    // grey, looked up at each root's UV; or NULL
    LIST_OF(float) along; // evenly spaced from root to tip
};

struct point_list {
    mane_vec3 *items;
    uint32_t count;
};

struct salon {
    mane_salon_def def; // less its slots
    struct point_list slots;
    bool has_max_length, has_spacing, has_floor;
};

struct locks {
    bool present;
    mane_lock_look look;            // less its images
    const char *tip_mask, *pattern; // images, or NULL
    mane_vec3 center;
    bool has_center, has_color;
    uint32_t paint_size[2], atlas_size[2];
};

struct fit {
    bool present;
    const char *from; // a file, MANNEQUIN or NULL
    mane_vec3 facing; // in the groom's own axes; zero to find it
};

// The hair that the body's own file has.
struct own_hair {
    bool present;
    struct names bones;
    bool cloth, ignore_bones;
};

// A ramp that is not given, and comes from no preset, has no values.
struct direction {
    int preset;
    mane_ramp stiffness, damping, shape;
};

struct hair {
    const struct node *node; // where the scene has it
    struct arena *arena;     // the scene's
    const char *file;        // or NULL
    const char *mesh;        // a file of cards or a hair mesh; or NULL
    struct own_hair own;
    mane_strands listed; // in the scene itself; with none of these four, the hair is grown
    struct placement placement;
    struct fit fit;
    int reverse;
    bool replay;         // the file's frames are played, and nothing is simulated
    double replay_start; // when the first of them is, s; no less than 0
    double replay_end;   // and the last
    int style;           // a mane_style, or NO_STYLE
    struct growth growth;
    uint32_t guides;   // 0 leaves it to the program
    uint32_t strands;  // ALL_STRANDS for as many as the file or the style has
    uint32_t segments; // 0 to keep the file's or the style's
    mane_hair_def def;
    struct direction direction; // as it is read, before it goes into `def`
    mane_wetting wetting;
    struct painted_wetness wetness;
    mane_look look;
    bool has_color;      // the look says something about colour, and so overrides the file's
    bool has_body_color; // each strand takes the colour under its root
    struct salon salon;
    struct locks locks;
    bool is_salon, is_sprayed, is_saved;
};

// A mesh that is only drawn: an accessory, or a prop that stands in the world.
struct ornament {
    const struct node *name; // of an accessory
    struct body body;
    struct motion_key place;  // of a prop
    const struct node *wears; // or NULL
    mane_atlas_def atlas;     // how it wears that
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

enum edit_kind {
    EDIT_SOAK,
    EDIT_DIRECT,
    // This and those after it are the salon's.
    EDIT_CUT,
    EDIT_SNIP,
    EDIT_COMB,
    EDIT_GROW,
    EDIT_CURL,
    EDIT_STRAIGHTEN,
    EDIT_GEL,
    EDIT_KEEP_POSE,
    EDIT_SPRAY,
    EDIT_UNDO,
    EDIT_REDO,
    EDIT_ATTACH, // this and those after it may name an accessory
    EDIT_TAP,
    EDIT_DRAG,
    EDIT_DETACH,
    EDIT_BAND,
    EDIT_KIND_COUNT
};

// What the salon's edits say. Each has only some of it.
struct stroke {
    mane_brush brush;         // at the start; with no radius it is everywhere
    LIST_OF(mane_dvec3) path; // on from there
    double duration;
    mane_vec3 normal;
    float amount, bend_radius; // `amount` is also the length to grow
    bool precise;
    mane_spray spray;
    mane_band_def band;
    const struct node *accessory_name;
    uint32_t accessory; // an index, or NO_ACCESSORY
};

struct edit {
    double time;             // first, for count_reached
    const struct node *node; // the key of its kind
    uint32_t place;          // in the scene's list, which orders edits of the same time
    enum edit_kind kind;
    uint32_t hair; // an index, or ALL_HAIR
    union {
        mane_soak soak;
        struct direction direction;
        struct stroke stroke;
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

// A light, or else an environment, which has only a strength of that.
struct light {
    mane_light def;
    const char *image; // of an environment; or NULL
    float rotation;
};

struct floor {
    bool present;
    float height;
    struct background surface; // a transparent one shows only its shadows
};

struct scene {
    const char *name;    // of the file that messages blame
    struct arena *arena; // that of its values, which also holds all that is made from it
    double duration, fps, preroll;
    bool has_duration, has_fps;
    bool loop;
    uint32_t looped_frames[2]; // the first and the last, or zeros for the whole shot
    double step_rate;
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
    LIST_OF(struct ornament) accessories, props;
    struct camera camera;
    LIST_OF(struct light) lights;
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

// The map at the top of the scene's values.
static inline struct node *root_of(const struct scene *scene) {
    return scene->hair.items->node->parent->parent;
}

static inline bool is_on(struct span span, double time) {
    return time >= span.start && time < span.stop;
}

// The accessories, and then the props.
static inline const struct ornament *scene_ornament(const struct scene *scene, uint32_t index) {
    uint32_t count = scene->accessories.count;
    return index < count ? &scene->accessories.items[index] : &scene->props.items[index - count];
}

static inline bool is_modelled(const struct hair *hair) { return hair->mesh || hair->own.present; }

static inline bool is_grown(const struct hair *hair) {
    return !hair->file && !hair->listed.count && !is_modelled(hair);
}

// The index of the body's own hair, or the count of hair if none is.
static inline uint32_t own_hair_of(const struct scene *scene) {
    uint32_t index = 0;
    while (index < scene->hair.count && !scene->hair.items[index].own.present)
        index++;
    return index;
}

// Such hair says nothing of the body's units and axes, since it is made to suit them.
static inline bool takes_to_body(const struct hair *hair) {
    return is_grown(hair) || hair->fit.present || is_modelled(hair);
}

static inline bool is_head_style(int style) {
    return style != NO_STYLE && style != MANE_STYLE_FUR && style != MANE_STYLE_GRASS;
}

// The hair of a face leaves a character its own hair.
static inline bool dresses_scalp(const struct scene *scene) {
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        const struct hair *hair = &scene->hair.items[i];
        if ((is_head_style(hair->style) && hair->style < MANE_STYLE_BEARD) || hair->fit.present ||
            hair->mesh)
            return true;
    }
    return false;
}

// Whether some hair is grown on the body's head, fitted to it or modelled on it.
static inline bool dresses_head(const struct scene *scene) {
    for (uint32_t i = 0; i < scene->hair.count; i++)
        if (is_head_style(scene->hair.items[i].style) || scene->hair.items[i].fit.present ||
            is_modelled(&scene->hair.items[i]))
            return true;
    return false;
}

static inline bool reaches(const struct scene *scene, const struct edit *edit, uint32_t hair) {
    return (edit->hair == ALL_HAIR || edit->hair == hair) && !scene->hair.items[hair].replay &&
           (edit->kind < EDIT_CUT || !is_modelled(&scene->hair.items[hair]));
}

static inline bool is_painted(const struct painted_wetness *paint) {
    return paint->image || paint->along.count;
}

// Fails with what libmane said about the scene as a whole.
static inline bool fail_for_scene(const struct scene *scene, const mane_error *error) {
    return fail_about(scene->arena, scene->name, error);
}

#endif
