// The salon: hair that can be combed, cut, grown, curled, gelled and painted, and taken back.
//
//     mane_salon_comb(salon, &brush, finger, NULL);   in each frame of a stroke
//     mane_salon_end_stroke(salon);                   when the finger lifts
//
// Tools are used between steps, on the hair as mane_hair_read_points has it, and are in the world's
// space. They change how many points its strands have, but never the number or order of strands,
// so get mane_hair_strands again after each. Accessories are in accessories.h, and paint in
// paint.h.
#ifndef MANE_SALON_H
#define MANE_SALON_H

#include "formats.h"
#include "hair.h"

#define MANE_MAX_GROWTH_SEGMENTS 1024
#define MANE_MAX_PAINT_SIDE 1024

typedef struct mane_salon mane_salon;

typedef struct mane_salon_def {
    uint32_t size;
    // Strands grow no longer than this, in the body's units, as are the other lengths here. Memory
    // for all of it is taken at the start, so give 0 if the hair will not grow: 0 to 1e4; 0.6.
    float max_length;
    float spacing; // a growing strand gains a joint at each such length: 1e-5 to 1e4; 0.03

    float gel; // that all strands start with: 0 to 1; 0
    // The least angle between neighbouring segments in gel, unless they were groomed with less:
    // 0 to π (straight) radians; 5π/6.
    float least_angle;
    bool pivot;      // a comb may swing a gelled strand's first segment; false
    mane_vec3 plane; // each strand keeps to the plane through its root with this normal; zero: none

    // Above zero, the strands are locks this wide, and each has a texture for its paint. Otherwise
    // each point has a colour: 0 to 1e4; 0.
    float lock_width;
    uint32_t paint_length; // the texels along a lock: 1 to MANE_MAX_PAINT_SIDE; 64
    uint32_t paint_width;  // the texels across a lock: 1 to MANE_MAX_PAINT_SIDE; 16

    float slot_spacing; // the least distance between accessories' free slots: 1e-5 to 1e6; 0.05
    uint32_t fixed_slot_count;    // of `fixed_slots`: 0 to 65,536; 0
    const mane_vec3 *fixed_slots; // on the body, in its space; copied

    // Cut pieces are kept until newer ones take them past this many points: 0 to
    // MANE_MAX_POINTS; 200,000.
    uint32_t clipping_points;
    double floor;      // the world's Y at which they stop, m, if no body stops them first; 0
    size_t undo_bytes; // past this, the oldest strokes can no longer be undone; 256 MiB
} mane_salon_def;
MANE_DEFAULT(mane_salon_def, mane_default_salon_def)

// Makes a hair that can be edited, and gives its salon, which is the handle for the tools. Every
// call that takes a hair takes this one. `def` may be NULL. Destroying either the salon or the hair
// destroys both.
MANE_API mane_status mane_salon_create(mane_body *body, const mane_hair_def *hair_def,
                                       const mane_salon_def *def, mane_salon **salon,
                                       mane_error *error);
MANE_API void mane_salon_destroy(mane_salon *salon);
// Valid as long as the salon is.
MANE_API mane_hair *mane_salon_hair(mane_salon *salon);
// NULL for a hair that cannot be edited.
MANE_API mane_salon *mane_hair_salon(mane_hair *hair);
// What it was made with, or loaded with. Valid as long as it is.
MANE_API const mane_salon_def *mane_salon_settings(const mane_salon *salon);

// Where a tool acts: in a ball, or with `through`, in the endless cylinder along that direction,
// as a finger on a screen does.
typedef struct mane_brush {
    mane_dvec3 center; // in the world, m
    float radius;      // 1e-6 to 1e6 m
    mane_vec3 through; // zero for a ball
} mane_brush;

// ---- Combs and gel. They act on the guides, and followers go with those. ----

// Sweeps the brush to `to`. Joints inside it go with it, for as long as their strands let them.
MANE_API mane_status mane_salon_comb(mane_salon *salon, const mane_brush *brush, mane_dvec3 to,
                                     mane_error *error);
// Takes hold of the nearest joint within the brush, and moves it as far as the brush goes. It keeps
// that joint until the stroke ends, and moves no other guide.
MANE_API mane_status mane_salon_comb_one(mane_salon *salon, const mane_brush *brush, mane_dvec3 to,
                                         mane_error *error);

// Adds `amount` to the gel of each strand in the brush, or of all if that is NULL: -1 to 1. Less
// than zero washes it out. With some gel a strand is stiffer, and keeps that share of how it was
// put. With 1 it stays exactly there, and nothing but tools moves it.
MANE_API mane_status mane_salon_gel(mane_salon *salon, const mane_brush *brush, float amount,
                                    mane_error *error);
// Writes the gel of each of mane_hair_guides.
MANE_API mane_status mane_salon_read_gel(mane_salon *salon, float *gel, size_t capacity,
                                         mane_error *error);

// Makes the shape that all strands now have their groomed one, which they keep without gel.
MANE_API mane_status mane_salon_keep_pose(mane_salon *salon, mane_error *error);

// ---- Length and curl. These act on every strand. ----

// Each strand ends where it first comes to the normal's side of the plane. One that starts on that
// side is shaved to its root.
MANE_API mane_status mane_salon_cut(mane_salon *salon, mane_dvec3 point, mane_vec3 normal,
                                    mane_error *error);

// Scissors on a screen. `from` and `to` are the camera's rays through the two ends of a swipe, and
// each strand ends where it first crosses the sheet between them.
MANE_API mane_status mane_salon_snip(mane_salon *salon, const mane_ray *from, const mane_ray *to,
                                     mane_error *error);

// Lengthens by `length`, in metres, each strand whose tip is in the brush, or all if that is NULL.
MANE_API mane_status mane_salon_grow(mane_salon *salon, const mane_brush *brush, float length,
                                     mane_error *error);

// Takes the groomed shape `amount` of the way, from 0 to 1, to ringlets that bend with this radius,
// in the brush or everywhere. No joint bends by more than a right angle.
MANE_API mane_status mane_salon_curl(mane_salon *salon, const mane_brush *brush, float radius,
                                     float amount, mane_error *error);
// Takes the groomed shape `amount` of the way to a smooth line that bends no tighter than this
// radius, in the brush or everywhere.
MANE_API mane_status mane_salon_straighten(mane_salon *salon, const mane_brush *brush, float radius,
                                           float amount, mane_error *error);

// ---- Another head ----

// Gives each strand the cut, paint, gel and wetness of the strand of `model` that has the same
// place on its scalp, which suits one style that was grown on two heads. A cut is scaled as the two
// hairs' mean lengths are, and gel sets a strand in the model's shape. `turn` takes the way that
// the model's body faces, in its own space, to the way that this one does. The two may be in
// different worlds. Neither may have locks. Nothing falls but accessories.
MANE_API mane_status mane_salon_imitate(mane_salon *salon, const mane_salon *model, mane_quat turn,
                                        mane_error *error);

// ---- What falls ----

// The world's step moves the cut pieces and fallen accessories, so no program needs this call. It
// moves them by whatever part of `seconds` the world has not moved them since the last such call.
MANE_API mane_status mane_salon_step(mane_salon *salon, double seconds, mane_error *error);

// The cut pieces, measured from `origin` in the world's axes, with the attributes of the strands
// that they came from. Valid until the salon is next used.
MANE_API const mane_strands *mane_salon_clippings(mane_salon *salon, mane_dvec3 origin);
// Throws away what has fallen.
MANE_API void mane_salon_sweep_floor(mane_salon *salon);

// ---- Undo ----

// All that was done since the last stroke ended is one stroke. Undo and redo end it too.
MANE_API void mane_salon_end_stroke(mane_salon *salon);
// False if there is no such stroke. Water, and what has fallen, are not taken back. Restoring a
// state whose edits differ from the present ones forgets all strokes.
MANE_API bool mane_salon_undo(mane_salon *salon);
MANE_API bool mane_salon_redo(mane_salon *salon);

// ---- Files ----

// Writes a .mane file of the hair, its settings, pose, gel, paint, wetness and accessories.
MANE_API mane_status mane_salon_save(mane_salon *salon, const mane_writer *writer,
                                     mane_error *error);
// Makes a salon on `body` from such a file, or with the defaults from a .mane file of bare strands.
MANE_API mane_status mane_salon_load(mane_body *body, const void *data, size_t size,
                                     mane_salon **salon, mane_error *error);

#endif
