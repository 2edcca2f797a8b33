// Wind for 2D drawings. A sprite is a stack of layers, each a picture and a way that it moves:
//
//     mane_sprite_add_layer(sprite, &layer, NULL);                 once for each, back to front
//     mane_sprite_set_time(sprite, seconds, NULL);                 in each frame
//     mane_sprite_draw(sprite, &canvas, pixels, 4 * width, NULL);  or draw its meshes on a GPU
//
// Places are in pixels, with Y downward, and angles are in radians, clockwise. Colours are blended
// as they are stored, in sRGB, as paint programs and browsers do.
#ifndef MANE_SPRITE_H
#define MANE_SPRITE_H

#include "render.h"

#define MANE_MAX_LAYERS 1024
#define MANE_MAX_LAYER_DEPTH 16
#define MANE_MAX_LAYER_LOCKS 64
#define MANE_MAX_LAYER_COLLIDERS 8
#define MANE_MAX_LOOP 600 // seconds
#define MANE_WHOLE_SPRITE UINT32_MAX

typedef struct mane_sprite mane_sprite;

typedef struct mane_sprite_key {
    float time;         // seconds, rising from key to key
    mane_vec2 position; // an offset, pixels
    float rotation;     // about the motion's pivot, radians
    bool ease;          // the move to this key starts and ends gently
} mane_sprite_key;

// Linear between keys, and held before the first and after the last. In a loop the last key leads
// back to the first.
typedef struct mane_sprite_motion {
    mane_vec2 pivot;             // pixels
    uint32_t key_count;          // 0 for no motion
    const mane_sprite_key *keys; // copied
} mane_sprite_motion;

typedef struct mane_sprite_def {
    uint32_t size;
    // Above zero, all motion repeats exactly after this many seconds: each frequency becomes the
    // nearest that fits, and physics is worked out ahead. 0.01 to MANE_MAX_LOOP; 0.
    double loop;
    mane_sprite_motion motion; // of all the layers
    uint32_t seed;             // of the differences between locks, and of gusts; 0
    uint32_t threads; // the caller's included: 1 to MANE_MAX_THREADS; the number of processors
    mane_simd simd;   // MANE_SIMD_BEST
    mane_tasks tasks; // kept until the sprite is destroyed; Mane's own
    mane_allocator allocator; // kept until the sprite is destroyed; the C library's
} mane_sprite_def;
MANE_DEFAULT(mane_sprite_def, mane_default_sprite_def)

// `def` may be NULL, for the defaults.
MANE_API mane_status mane_sprite_create(const mane_sprite_def *def, mane_sprite **sprite,
                                        mane_error *error);
MANE_API void mane_sprite_destroy(mane_sprite *sprite);

// ---- Layers ----

typedef enum mane_effect {
    MANE_STILL,
    MANE_SWAY,    // a sideways wave that travels from the anchored edge
    MANE_CLASSIC, // the well-known shader formula, with its own meanings for the wave's numbers
    MANE_FLUTTER, // the two sides of a skirt
} mane_effect;

typedef enum mane_anchor {
    MANE_ANCHOR_TOP,
    MANE_ANCHOR_BOTTOM,
    MANE_ANCHOR_LEFT,
    MANE_ANCHOR_RIGHT,
} mane_anchor;

// Those of OpenRaster, as W3C's Compositing and Blending defines them, and then three of
// Photoshop's.
typedef enum mane_blend {
    MANE_BLEND_NORMAL,
    MANE_BLEND_MULTIPLY,
    MANE_BLEND_SCREEN,
    MANE_BLEND_OVERLAY,
    MANE_BLEND_DARKEN,
    MANE_BLEND_LIGHTEN,
    MANE_BLEND_COLOR_DODGE,
    MANE_BLEND_COLOR_BURN,
    MANE_BLEND_HARD_LIGHT,
    MANE_BLEND_SOFT_LIGHT,
    MANE_BLEND_DIFFERENCE,
    MANE_BLEND_HUE,
    MANE_BLEND_SATURATION,
    MANE_BLEND_COLOR,
    MANE_BLEND_LUMINOSITY,
    MANE_BLEND_PLUS,
    MANE_BLEND_DST_IN,
    MANE_BLEND_DST_OUT,
    MANE_BLEND_SRC_ATOP,
    MANE_BLEND_DST_ATOP,
    MANE_BLEND_LINEAR_BURN,
    MANE_BLEND_LINEAR_LIGHT,
    MANE_BLEND_LINEAR_DODGE,
} mane_blend;

// A line along a lock, from its root to its tip, in the layer's own pixels.
typedef struct mane_guide_stroke {
    uint32_t point_count;    // 2 to 100,000
    const mane_vec2 *points; // copied
} mane_guide_stroke;

// A round collider, such as a shoulder or a cheek, where it is when nothing has moved.
typedef struct mane_circle {
    mane_vec2 center; // in the sprite's pixels, as a layer's `at` is
    float radius;     // how far from its centre locks stay: 1 to 1e6 pixels
    // It moves with the layer's group of this depth, or with the layer itself if no group is so
    // deep: 0 to MANE_MAX_LAYER_DEPTH
    uint32_t depth;
} mane_circle;

// With the anchor at the left or the right, read "height" for "width" and "down" for "right".
typedef struct mane_layer_def {
    uint32_t size;
    // With no pixels it is a group, which holds the layers after it whose depth is greater.
    mane_texture image;
    uint32_t depth;            // how many groups it is in: 0 to MANE_MAX_LAYER_DEPTH; 0
    mane_vec2 at;              // the image's top left corner, which a group does not change
    float opacity;             // how much it hides what is behind it: 0 to 1; 1
    mane_blend blend;          // MANE_BLEND_NORMAL
    bool isolated;             // a group's layers blend only with each other; true
    mane_sprite_motion motion; // its own, within that of its group

    mane_effect effect; // MANE_STILL
    mane_anchor anchor; // MANE_ANCHOR_TOP
    float cutoff; // the share of the height, from the anchor, that does not move: 0 to 1; 0.25

    // The wave. These can be changed later, with mane_sprite_tune_layer.
    float strength;  // the farthest that the tips go, as a share of the width: 0 to 4; 0.1
    float frequency; // swings a second: 0 to 1,000 Hz; 0.5
    float phase;     // where in its swing it starts: -1e6 to 1e6 radians; 0
    bool staggered;  // add to the phase a step for each layer below; true
    float power;     // of the distance past the cutoff, with which the motion grows: 1 to 8; 3
    float variance;  // above 2 it lingers at full swing, and below, at rest: 0.01 to 100; 2
    float direction; // 1 swings to the right and back, -1 to the left, 0 to both: -1 to 1; 1
    float travel;    // how many waves lie between the cutoff and the tip: 0 to 8; 0.35
    float spread;    // how far locks differ in phase and swing: 0 (not at all) to 2; 1

    float left;          // flutter moves what lies left of this share of the width: 0 to 1; 0.35
    float right;         // flutter moves what lies right of this share of the width: 0 to 1; 0.65
    float left_strength; // the left's share of the strength: 0 to 10; 0.3
    float left_rate;     // the left's share of the frequency: 0 to 10; 0.7

    // Sway can cut the picture into locks, and move each on its own.
    bool locks; // false
    // The strand solver moves the locks in place of the wave. They answer the wind and the sprite's
    // movement. It implies `locks`; false.
    bool physics;
    uint32_t lock_count; // about how many to find: 0 (its choice) to MANE_MAX_LAYER_LOCKS; 0
    // Corrections. In a mask, which is stretched over the image, each opaque colour is one lock,
    // black holds still, and what is transparent is left to be found. Each stroke is a lock.
    mane_texture lock_mask;
    uint32_t stroke_count;            // of `strokes`: 0 to MANE_MAX_LAYER_LOCKS; 0
    const mane_guide_stroke *strokes; // copied, as the image and the mask are

    // For physics.
    float length;    // of the longest lock in the real world: 0.01 to 10 m; 0.35
    float stiffness; // a factor on the locks' stiffness: 0.01 to 100; 1

    // How many layers back the one is whose motion this takes exactly, and whose locks cut it up.
    // That one's picture should cover this one's, and may have an opacity of 0. This one then has
    // no effect or motion of its own: 0 (none) to MANE_MAX_LAYERS; 0.
    uint32_t leader;
    // For locks, a grey picture that is stretched over the image. A level g lets the hair there
    // move by g² / 256 pixels at most, and white by any distance. Locks hang from what is black.
    // With this, a cutoff of 0 holds nothing.
    mane_texture swing_limits;
    uint32_t collider_count; // of `colliders`: 0 to MANE_MAX_LAYER_COLLIDERS; 0
    // For physics, circles that the locks stay out of. A lock that is drawn into one goes no
    // deeper, and one that is drawn over its inner half passes over it.
    mane_circle colliders[MANE_MAX_LAYER_COLLIDERS];
} mane_layer_def;
MANE_DEFAULT(mane_layer_def, mane_default_layer_def)

// Sets `effect`, and gives the anchor, the cutoff and the wave the values that suit that effect on
// a picture of the layer's size.
MANE_API void mane_layer_use_effect(mane_layer_def *layer, mane_effect effect, mane_anchor anchor);

// Sets the effect that a layer's name asks for by a word in it: locks for "Back hair",
// flutter for "skirt_2", sway from the bottom for "grass", and none for "hair clip". False, with no
// change, if there is none.
MANE_API bool mane_layer_use_name(mane_layer_def *layer, const char *name);

// Lays a layer over those before it. Layers are numbered from 0 in that order, groups included.
MANE_API mane_status mane_sprite_add_layer(mane_sprite *sprite, const mane_layer_def *layer,
                                           mane_error *error);

// Adds a layer as mane_sprite_add_layer does, but quickly if `other` has a layer with the same
// image, anchor, cutoff, lock count, mask and strokes: its locks are copied, and not found again.
// `other` may be `sprite`, or NULL.
MANE_API mane_status mane_sprite_add_layer_like(mane_sprite *sprite, const mane_layer_def *layer,
                                                const mane_sprite *other, mane_error *error);

// Gives a layer the wave of `def`, which is `strength` to `spread`, with `left_strength` and
// `left_rate`. The other fields are not read.
MANE_API mane_status mane_sprite_tune_layer(mane_sprite *sprite, uint32_t layer,
                                            const mane_layer_def *def, mane_error *error);

// ---- Weather ----

// `wind`, in m/s up to 100, blows on layers with physics. `gust`, from 0 to 2, is the size of its
// gusts, and makes the waves of sway and flutter swell and fade too. At first they are (2, 0) and
// 0.
MANE_API mane_status mane_sprite_set_wind(mane_sprite *sprite, mane_vec2 wind, float gust,
                                          mane_error *error);

// A sky that fills the canvas, in place of its background. Lengths are in heights of the canvas.
typedef struct mane_clouds {
    uint32_t size;
    float cover;               // the share of the sky that they cover: 0 to 1; 0.5
    float scale;               // of the clouds: 0.25 to 4; 1
    float speed;               // to the right, a second: -10 to 10; 0.05
    uint32_t seed;             // of their shapes: 0 to UINT32_MAX; 0
    mane_rgba zenith, horizon; // the sky at the top and at the horizon; a summer blue
    mane_rgba light, shade;    // the clouds; white, and a pale blue
    float level;               // of the horizon, from the top: 0.1 to 2; 0.9
} mane_clouds;
MANE_DEFAULT(mane_clouds, mane_default_clouds)

// `clouds` may be NULL, for none.
MANE_API mane_status mane_sprite_set_clouds(mane_sprite *sprite, const mane_clouds *clouds,
                                            mane_error *error);

// ---- Motion ----

// Moves a layer, a group or MANE_WHOLE_SPRITE, on top of its motion's keys, from the next
// mane_sprite_set_time. Physics feels it, except in a loop.
MANE_API mane_status mane_sprite_place(mane_sprite *sprite, uint32_t layer, mane_vec2 position,
                                       float rotation, mane_error *error);

// Poses the sprite. Times may come in any order, except that physics outside a loop only goes
// forward, by at most a second at a call. It allocates nothing.
MANE_API mane_status mane_sprite_set_time(mane_sprite *sprite, double seconds, mane_error *error);

// The corners of the box that holds all that the layers draw now. Both are 0 if that is nothing.
MANE_API void mane_sprite_bounds(const mane_sprite *sprite, mane_vec2 *low, mane_vec2 *high);

#define MANE_LOCK_POINTS 17

// The middle line of a lock that was found, from its root to its tip, where it is now.
typedef struct mane_sprite_lock {
    mane_vec2 points[MANE_LOCK_POINTS]; // pixels
} mane_sprite_lock;

// Writes at most `capacity` locks of a layer, the hindmost first, and sets `count` to how many it
// has.
MANE_API mane_status mane_sprite_read_locks(const mane_sprite *sprite, uint32_t layer,
                                            mane_sprite_lock *locks, size_t capacity,
                                            uint32_t *count, mane_error *error);

// ---- Drawing on the CPU ----

typedef struct mane_canvas {
    uint32_t size;
    uint32_t width, height; // pixels: 1 to MANE_MAX_PICTURE_SIDE; 512, 512
    mane_vec2 origin;       // the place of the sprite that is at its top left corner; (0, 0)
    float scale;            // its pixels to one of the sprite's: 0.01 to 100; 1
    mane_rgba background;   // transparent
    bool show_locks;        // tint each lock, and mark its middle line, root (white) and tip; false
} mane_canvas;
MANE_DEFAULT(mane_canvas, mane_default_canvas)

// Draws into `pixels` as mane_render does.
MANE_API mane_status mane_sprite_draw(mane_sprite *sprite, const mane_canvas *canvas,
                                      uint8_t *pixels, size_t stride, mane_error *error);

// ---- Drawing on a GPU. The CPU draws exactly these too. ----

typedef enum mane_pass_kind {
    MANE_PASS_MESH,  // lay textured triangles over the present target, from either side
    MANE_PASS_BEGIN, // go on in a new, transparent target
    MANE_PASS_END,   // blend that into the one before it, and go on there
} mane_pass_kind;

typedef struct mane_sprite_pass {
    mane_pass_kind kind;
    float opacity;    // of a mesh or an end
    mane_blend blend; // of an end
    // Of a mesh. The image's rim is transparent. Premultiply it, then filter it linearly.
    mane_texture image;
    uint32_t vertex_count, index_count; // of the arrays below, which are the sprite's
    const mane_vec2 *positions; // per vertex, in pixels: the only thing that changes with time
    const mane_vec2 *uvs;       // per vertex
    const uint32_t *indices;    // three per triangle
} mane_sprite_pass;

// What to draw, in order. Valid until a layer is added.
MANE_API const mane_sprite_pass *mane_sprite_passes(const mane_sprite *sprite, uint32_t *count);

// Three planes of floats, each width × height by rows, to be filtered linearly. A field is as high
// as the canvas, has square texels, repeats sideways, and has moved right by `shift` of its width.
typedef struct mane_cloud_field {
    uint32_t width, height; // texels
    const float *planes;    // the sprite's
    float shift;            // a share of the width
} mane_cloud_field;

// What shaders/clouds.frag draws. Only the shifts change with time. It grows as `clouds` does.
typedef struct mane_sky {
    mane_cloud_field bodies, billows;
    mane_clouds clouds;
} mane_sky;

// NULL if there are no clouds. Valid until they are set again.
MANE_API const mane_sky *mane_sprite_sky(const mane_sprite *sprite);

#endif
