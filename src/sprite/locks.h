// Cutting a drawing of hair into locks:
//
// 1. Roots are what is held still, and depth is the way from the crown through the hair.
// 2. The flow follows the outline and the line art, and where there are none, the depth.
// 3. A tip is a deepest place that stands out. Lines count as walls, so that a lock which ends over
//    others has one too. Tracing the flow back from it gives the lock's spine.
// 4. Wide parts with no tip get more spines, and each cell goes to the nearest on its side of a
// line.
// 5. Each lock becomes a piece that goes on a little under those in front. It may slide as far as
//    that hides, where a line parts them. Where none does they move as one cloth, so nothing tears.
#ifndef MN_LOCKS_H
#define MN_LOCKS_H

#include "sprite/sketch.h"

typedef struct mn_finder {
    mn_sketch sketch;
    const mn_drawing *drawing;
    int32_t root_rows; // of cells, that lie within the cutoff
    uint32_t *marks;   // the mask's colour at each cell, with 1 << 24 if it has one
    mn_walk freedom;   // from the roots
    mn_walk depth;     // from the crown
    float deepest;     // of freedom
    float size;        // of the whole, which a lock is measured against
    float *flow[2];    // x and y
    mn_walk room;      // from the outline and the lines
    mn_walk claims;    // from the spines, across lines at a cost; its sources are their locks
    mn_walk spacing;   // from the spines
    vec2 *path;        // one that is being traced
    uint32_t lock_count, given_count; // the first are those that the mask and strokes give
    mn_lock *locks;
} mn_finder;

enum { HELD_MARK = 1 << 24 }; // black

// Each is false if memory ran out. The first does all, and finds none if nothing is free to move.
bool mn_find_locks(mn_layer *layer, const mn_drawing *drawing, const mane_allocator *allocator);
// Gives each lock its own ways, which depend on the layer's place in its sprite.
void mn_vary_locks(mn_layer *layer, uint32_t seed);
bool mn_find_flow(mn_finder *finder);
bool mn_find_spines(mn_finder *finder);
// `owners` has each cell's lock, numbered from the back.
bool mn_cut_locks(mn_finder *finder, mn_layer *layer, const int32_t *owners);

// A point of a guide stroke, in cells.
static inline vec2 stroke_point(const mn_finder *finder, const mane_guide_stroke *stroke,
                                uint32_t i) {
    return place_in_cells(&finder->sketch,
                          map2_point(map2_inverse(finder->drawing->turned), stroke->points[i]));
}

// The pixel of a picture that is stretched over the layer, at a place in the upright picture.
static inline const uint8_t *stretched_pixel(const mn_finder *finder, mane_texture picture,
                                             vec2 place) {
    mane_texture image = finder->drawing->def->image;
    vec2 at = map2_point(finder->drawing->turned, place);
    float x =
        f_clamp(at.x / (float)image.width * (float)picture.width, 0, (float)picture.width - 1);
    float y =
        f_clamp(at.y / (float)image.height * (float)picture.height, 0, (float)picture.height - 1);
    return picture.pixels + 4 * ((size_t)y * picture.width + (size_t)x);
}

// What tethers are made from. In each array of bytes, lock k's cells start at k × the cells.
typedef struct mn_joints {
    uint8_t *nearness; // to a lock's own cells: 255 in them, and 0 from `near` on
    float near;
    uint8_t *pulls; // nearness to its spine, from much farther, so that motion changes gently
    mn_walk slack;  // how far locks may slide, in cells, over `slack_slope`
    mn_walk held;   // from what the mask holds still
    float step;     // of the lattice, in pixels
} mn_joints;

static const float slack_slope = 0.1f;

void mn_tether_locks(const mn_finder *finder, const mn_joints *joints, mn_layer *layer);

#endif
