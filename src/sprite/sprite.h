// A sprite's insides. Each layer's picture is kept upright, with its anchor at the top, and is cut
// into pieces: textured meshes, whose vertices are all that the effects move.
#ifndef MN_SPRITE_H
#define MN_SPRITE_H

#include "base/crew.h"
#include "sprite/plane.h"

#include <mane/sprite.h>

enum { LOCK_SEGMENTS = MANE_LOCK_POINTS - 1, TETHER_LOCKS = 8 };

typedef struct mn_image {
    uint32_t width, height;
    mane_rgba *pixels;
} mn_image;

// How a vertex of a lock moves: with the mean of the locks around it, and from there as far toward
// where its own lock would take it as can open no gap.
typedef struct mn_tether {
    uint8_t locks[TETHER_LOCKS];
    float weights[TETHER_LOCKS];
    float places[TETHER_LOCKS]; // along those locks, in segments
    float own_place;
    float slack;   // pixels
    float limit;   // on how far it moves, pixels; 0 for none
    float freedom; // 0 where the picture is held still
} mn_tether;

typedef struct mn_piece {
    mn_image image; // with a transparent rim
    vec2 corner;    // of the image, in the upright picture
    uint32_t vertex_count, index_count;
    vec2 *rest, *uvs, *positions;
    uint32_t *indices;  // by rows of cells, from the top
    mn_tether *tethers; // if it is a lock
} mn_piece;

typedef struct mn_lock {
    vec2 rest[MANE_LOCK_POINTS];
    float length;
    float span;               // of its wave: its length, or more if it ends among longer locks
    float across;             // from the picture's middle, in lengths of the hair
    uint32_t column;          // how many locks lie to its left
    float lag, swing, ripple; // its own ways
    // Each segment's turn from rest, as the tangent of half the angle, toward the right.
    float bends[LOCK_SEGMENTS];
    // What the bends come to at each point: its offset, and its turn less 1 as a complex number.
    vec2 offsets[MANE_LOCK_POINTS], turns[MANE_LOCK_POINTS];
} mn_lock;

// The movement of a layer, a group or the whole sprite.
typedef struct mn_mover {
    mane_sprite_motion motion; // owns its keys
    mane_sprite_key placed;
    const struct mn_mover *parent;
} mn_mover;

typedef struct mn_layer {
    mane_layer_def def; // less what it pointed to
    uint32_t order;     // among the layers that move
    bool is_group;
    mn_mover mover;
    const struct mn_layer *leader;    // or NULL
    map2 frame;                       // from the upright picture to the sprite at rest
    map2 pose;                        // and to where it is now
    float width, height;              // upright
    uint32_t piece_count, lock_count; // with locks, piece i is lock i
    mn_piece *pieces;
    mn_lock *locks;
    float longest;   // of the locks
    uint64_t recipe; // a hash of all that the finder read
    struct mn_physics *physics;
} mn_layer;

struct mane_sprite {
    mane_sprite_def def;
    mn_crew crew;
    mn_mover mover;
    double time; // within the loop, if there is one
    vec2 wind;
    float gust;
    uint32_t layer_count, pass_count;
    mn_layer *layers[MANE_MAX_LAYERS];
    mane_sprite_pass *passes;
    uint32_t *pass_locks;  // for each pass, the number of its lock from 1, or 0
    uint32_t target_count; // the most that the passes use at once
    mane_sky sky;          // with no planes if there are no clouds
    float *bands;          // for drawing
    size_t band_floats;
};

// The row of the upright picture above which all is held.
static inline float held_above(const mn_layer *layer) {
    const mane_layer_def *def = &layer->def;
    return def->swing_limits.pixels && def->cutoff == 0 ? -layer->height
                                                        : def->cutoff * layer->height;
}

// ---- layer_def.c ----

mane_status mn_check_layer_numbers(const mane_layer_def *def, mane_error *error);
mane_status mn_check_layer(const mane_layer_def *def, mane_error *error);

// ---- motion.c ----

mane_status mn_mover_init(mn_mover *mover, const mane_sprite_motion *motion,
                          const mane_allocator *allocator, mane_error *error);
map2 mn_mover_pose(const mn_mover *mover, double time, double loop);

// ---- layer.c ----

mane_status mn_check_layer_index(const mane_sprite *sprite, uint32_t layer, mane_error *error);
// For the sprite's time. Physics must have set its bends.
void mn_layer_pose(const mane_sprite *sprite, mn_layer *layer);
void mn_layer_destroy(mn_layer *layer, const mane_allocator *allocator);

// ---- piece.c ----

// Where the lines of a lattice lie along one axis: `step` apart, with one at `through`.
typedef struct mn_lines {
    float through, step;
    float through_too; // above `through`, another line that there must be
} mn_lines;

// Makes the image of a box of the upright picture, all transparent.
bool mn_piece_open(mn_piece *piece, int32_t left, int32_t top, uint32_t width, uint32_t height,
                   const mane_allocator *allocator);
// Makes the mesh, of those cells of a lattice in which the image shows.
bool mn_piece_mesh(mn_piece *piece, mn_lines columns, mn_lines rows,
                   const mane_allocator *allocator);
bool mn_piece_copy(mn_piece *copy, const mn_piece *piece, const mane_allocator *allocator);
void mn_piece_release(mn_piece *piece, const mane_allocator *allocator);

static inline mane_rgba *piece_row(const mn_piece *piece, uint32_t y) {
    return piece->image.pixels + (size_t)(y + 1) * piece->image.width + 1;
}

// ---- reuse_locks.c ----

uint64_t mn_lock_recipe(const mane_layer_def *def);
// A layer whose locks were found from that recipe, or NULL. `sprite` may be NULL.
const mn_layer *mn_layer_cut_by(const mane_sprite *sprite, uint64_t recipe);
bool mn_copy_locks(mn_layer *layer, const mn_layer *from, const mane_allocator *allocator);

// ---- follow.c ----

// Makes the pieces of a layer that has a leader. False if memory ran out.
bool mn_follow_leader(mn_layer *layer, const mane_layer_def *def, const mane_allocator *allocator);
void mn_pose_follower(mn_layer *layer);

// ---- wave.c ----

// Sets the positions of a layer that has no locks, in its upright picture.
void mn_wave_layer(const mane_sprite *sprite, mn_layer *layer);
// Sets the bends of a layer's locks.
void mn_wave_locks(const mane_sprite *sprite, mn_layer *layer);

// The nearest rate of which a whole number of cycles, and at least one, fits in a loop.
static inline double fitted(double rate, double loop) {
    return loop > 0 && rate > 0 ? fmax(round(rate * loop), 1) / loop : rate;
}

// ---- bend.c ----

// Sets the positions of a layer's locks from their bends, in its upright picture.
void mn_bend_locks(mn_layer *layer);

// ---- physics.c ----

mane_status mn_physics_create(const mane_sprite *sprite, mn_layer *layer, mane_error *error);
void mn_physics_destroy(struct mn_physics *physics, const mane_allocator *allocator);
// Sets the bends of a layer's locks for the sprite's time.
void mn_physics_pose(const mane_sprite *sprite, mn_layer *layer);

// ---- passes.c and clouds.c ----

bool mn_list_passes(mane_sprite *sprite);
void mn_drift_clouds(mane_sprite *sprite);

#endif
