// The cutter's insides. Its steps, each in a file of its own:
//
// 1. face.c finds the eyes, which give a size and a place to all else, and regions.c makes a graph.
// 2. find_hair.c says which regions are hair, and which of the rest are the body.
// 3. depth.c says which hair is in front of the body, and outlines.c whose each line is.
// 4. peel.c lifts off each part in turn, once fill.c has painted what lies under it.
// 5. swing.c says what holds the hair and how far it may go, and layers.c makes the layers.
#ifndef MN_CUTTER_H
#define MN_CUTTER_H

#include "cutter/face.h"
#include "cutter/regions.h"

#include <mane/cutter.h>

// Beside the values of mane_cut_part: the margin, and what is hidden too deep to be painted.
enum { OUTSIDE = MANE_CUT_FRONT_HAIR + 1, UNKNOWN };
enum { MOST_CUT_LAYERS = 5 };

// What the brushes have left on a pixel. Each is the bit of its mane_mark_kind.
enum {
    MARKED_HAIR = 1 << MANE_MARK_HAIR,
    MARKED_NOT_HAIR = 1 << MANE_MARK_NOT_HAIR,
    MARKED_PIN = 1 << MANE_MARK_PIN,
    MARKED_FRONT = 1 << MANE_MARK_FRONT,
    MARKED_BEHIND = 1 << MANE_MARK_BEHIND
};

// What is known of a region.
typedef struct mn_verdict {
    uint8_t part; // as a mane_cut_part, in which all hair is behind

    bool is_limb;     // bare skin away from the face and chest, which hair never passes over
    bool is_ornament; // worn on the head, as a hat or a clip is
    bool is_loose;    // hair that is not joined to the crown where it can be seen
} mn_verdict;

struct mane_cutter {
    mane_allocator allocator;
    mn_picture picture;
    bool is_cut_out; // it has a clear background
    mn_face face;
    float unit; // the distance between the eyes, or a like size if there are none, in pixels
    mn_regions regions;
    mn_verdict *verdicts;

    // For each pixel.
    uint8_t *marks, *parts;
    int32_t *queue;
    uint16_t *steps; // for walks

    bool is_found, is_marked;
    mn_rect hair; // round all of it
    uint32_t lock_count;
    mane_guide_stroke locks[MANE_MAX_LAYER_LOCKS];   // as they were drawn
    mane_guide_stroke strokes[MANE_MAX_LAYER_LOCKS]; // those in the hair's own pixels
    vec2 *lock_points;

    mane_cut result;
    uint8_t *plain_parts; // without the margin
    mane_layer_def layers[MOST_CUT_LAYERS];
    const char *names[MOST_CUT_LAYERS];
};

static inline bool is_hair(uint8_t part) {
    return part == MANE_CUT_BACK_HAIR || part == MANE_CUT_FRONT_HAIR;
}

// How far a place on a face is from the middle of the skull, where 1 is about the top of the hair.
static inline float skull_distance(vec2 place) {
    return v2_length(v2(place.x / 1.25f, (place.y + 0.4f) / 1.35f));
}

// The eyes, nose and mouth, which are never hair and which hair must not wander over.
static inline bool is_on_features(vec2 place) {
    return squared((fabsf(place.x) - 0.5f) / 0.3f) + squared((place.y - 0.03f) / 0.2f) < 1 ||
           squared(place.x / 0.45f) + squared((place.y - 0.55f) / 0.35f) < 1;
}

// Each of these that returns a truth value is false if memory ran out.

// ---- marks.c ----

mane_status mn_paint_marks(mane_cutter *cutter, const mane_mark *marks, uint32_t count,
                           mane_error *error);

// ---- find_hair.c and hair_alone.c ----

// Fills the verdicts.
bool mn_find_hair(mane_cutter *cutter);
// Whether a picture with no face is taken to be all hair.
bool mn_is_hair_alone(const mane_cutter *cutter);

// ---- depth.c and outlines.c ----

void mn_find_depth(mane_cutter *cutter);
void mn_give_outlines(mane_cutter *cutter);

// ---- fill.c and peel.c ----

// The picture as it is with some parts lifted off.
typedef struct mn_peeling {
    mn_picture picture;
    uint8_t *parts;
    mn_rect rect;  // in which anything changes
    int32_t depth; // of what motion can uncover, in pixels
    int32_t *queue;
    uint16_t *steps;
} mn_peeling;

// Paints the pixels in the rectangle that are UNKNOWN, as far as the depth, and gives them parts.
void mn_fill(const mn_peeling *peeling);

// The picture as it was before its topmost part was lifted off.
typedef struct mn_lifted {
    mane_rgba *pixels;
    uint8_t *parts;
    bool *is_lifted; // the pixel is of that part, or of its soft edge
    mane_cut_part top;
} mn_lifted;

// Lifts off the topmost part into `layer`, which is the size of the picture.
void mn_peel(const mn_peeling *peeling, const mn_lifted *before, mane_rgba *layer);

// ---- swing.c and layers.c ----

// Writes the swing limits of a rectangle, for hair whose holes are painted so many pixels deep.
void mn_limit_swing(const mane_cutter *cutter, mn_rect rect, float depth, mane_rgba *limits);

bool mn_make_layers(mane_cutter *cutter);
void mn_release_layers(mane_cutter *cutter);

#endif
