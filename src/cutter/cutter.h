// The cutter's insides. Its steps, each in a file of its own:
//
// 1. face.c finds the eyes, which give a size and a place to all else, and regions.c makes a graph.
// 2. finder.h says which regions are hair, and which of the rest are the body.
// 3. slivers.c gives the hair its thinnest parts, depth.c says which of it is in front of the body,
// and outlines.c whose each line is.
// 4. peel.c lifts off each part in turn, once fill.c has painted what lies under it.
// 5. swing.c says what holds the hair and how far it may go, and layers.c makes the layers.
#ifndef MN_CUTTER_H
#define MN_CUTTER_H

#include "cutter/face.h"
#include "cutter/regions.h"

#include <mane/cutter.h>

// Beside the values of mane_cut_part: the margin, and what is hidden too deep to be painted.
enum { OUTSIDE = MANE_CUT_FRONT_HAIR + 1, UNKNOWN };
enum { MOST_CUT_LAYERS = 6 };

// How far hair may slide against the body, in distances between the eyes.
static const float most_slide = 0.2f;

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

    bool is_skin;
    bool is_limb;     // bare skin away from the face and chest, which hair never passes over
    bool is_ornament; // worn on the head, as a hat or a clip is
    bool hugs_body;   // none of it is farther from that than a line is wide
    bool is_loose;    // hair that is not joined to the crown where it can be seen
} mn_verdict;

struct mane_cutter {
    mane_allocator allocator;
    mn_picture picture;
    bool is_cut_out; // it has a clear background
    bool is_hair_alone;
    bool has_busy_scenery; // the background near the head has lines, which could pass for hairs
    mn_face face; // with none, one that is far below the picture, and so bears on nothing in it
    float unit;   // the distance between the eyes, or a like size if there are none, in pixels
    mn_regions regions;
    mn_verdict *verdicts;
    bool is_hair_shade[MOST_SHADES];    // the hair has much more of it than what is beside the hair
    bool is_scenery_shade[MOST_SHADES]; // the background has some of it

    // For each pixel.
    uint8_t *marks, *parts;
    int32_t *queue;
    uint16_t *steps; // for walks

    bool is_found;
    struct rect marked; // round all the marks
    struct rect hair;   // round all of it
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

// Whether a pixel is no line, and is plainly of the hair's colours.
static inline bool looks_like_hair(mane_cutter *cutter, int32_t at) {
    return cutter->regions.ink[at] < INKED &&
           cutter->is_hair_shade[mn_nearest_shade(&cutter->regions, cutter->picture.pixels[at])];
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

// One of the nine pixels round a pixel, by rows. The odd ones are at its sides.
static inline int32_t neighbour(const mane_cutter *cutter, int32_t at, int k) {
    return at + k % 3 - 1 + (k / 3 - 1) * cutter->picture.width;
}

static inline vec2 pixel_place(const mane_cutter *cutter, int32_t at) {
    int32_t row = at / cutter->picture.width;
    return v2((float)(at % cutter->picture.width), (float)row);
}

static inline void add_to_hair(mane_cutter *cutter, int32_t at, uint8_t part) {
    cutter->parts[at] = part;
    cutter->hair = rect_with(cutter->hair, at % cutter->picture.width, at / cutter->picture.width);
}

// Each of these that returns a truth value is false if memory ran out.

// ---- marks.c ----

mane_status mn_paint_marks(mane_cutter *cutter, const mane_mark *marks, uint32_t count,
                           mane_error *error);

// ---- verdicts.c and hair_alone.c ----

bool mn_give_verdicts(mane_cutter *cutter);
// Whether a picture with no face is taken to be all hair.
bool mn_is_hair_alone(const mane_cutter *cutter);

// ---- slivers.c, depth.c and outlines.c, in the order of their use ----

void mn_clear_background(mane_cutter *cutter);
void mn_take_slivers(mane_cutter *cutter);
// Gives the body the crumbs of hair that touch no other, since they would fly about by themselves.
void mn_hold_crumbs(mane_cutter *cutter);
void mn_find_depth(mane_cutter *cutter);
void mn_give_outlines(mane_cutter *cutter);
// Brings forward the hair above each front lock, which must hide the body that is painted under it.
void mn_raise_front(mane_cutter *cutter);

// ---- fill.c and peel.c ----

// The picture as it is with some parts lifted off.
typedef struct mn_peeling {
    mn_picture picture;
    uint8_t *parts, *ink;
    struct rect rect; // in which anything changes
    int32_t depth;    // of what motion can uncover, in pixels
    int32_t *queue;
    uint16_t *steps;
    mane_cut_part top; // that is being lifted off
} mn_peeling;

// Paints the pixels in the rectangle that are UNKNOWN, as far as the depth, and gives them parts.
void mn_fill(const mn_peeling *peeling);

// The picture as it was before its topmost part was lifted off.
typedef struct mn_lifted {
    mane_rgba *pixels;
    uint8_t *parts;
    bool *is_lifted; // the pixel is of that part, or of its soft edge
} mn_lifted;

// Lifts off the topmost part into `layer`, which is the size of the picture.
void mn_peel(const mn_peeling *peeling, const mn_lifted *before, mane_rgba *layer);

// ---- swing.c and layers.c ----

// Writes the swing limits of a rectangle.
// `body` is that part as it has been painted, and is as large as the picture.
void mn_limit_swing(mane_cutter *cutter, struct rect rect, const mane_rgba *body,
                    mane_rgba *limits);

bool mn_make_layers(mane_cutter *cutter);
void mn_release_layers(mane_cutter *cutter);

#endif
