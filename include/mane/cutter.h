// Cutting a flat picture into layers, so that its hair can move. The cutter finds the hair, parts
// what hangs before the body from what hangs behind it, and fills in what their motion uncovers.
//
//     mane_cutter_create(&def, &cutter, NULL);          once for a picture
//     mane_cutter_find(cutter, marks, count, NULL);     again after each correction
//     mane_cutter_cut(cutter, NULL);                    then add its layers to a sprite
//
// Places are in the picture's pixels, with Y downward.
#ifndef MANE_CUTTER_H
#define MANE_CUTTER_H

#include "sprite.h"

#define MANE_MAX_CUT_PIXELS 40000000
#define MANE_MAX_MARKS 1024
#define MANE_MAX_MARK_POINTS 100000 // in all the marks together

typedef struct mane_cutter mane_cutter;

typedef struct mane_cutter_def {
    uint32_t size;
    mane_texture image;       // copied
    mane_allocator allocator; // kept until the cutter is destroyed; the C library's
} mane_cutter_def;
MANE_DEFAULT(mane_cutter_def, mane_default_cutter_def)

// Looks for a face, and divides the picture into small regions. This is the slow part.
MANE_API mane_status mane_cutter_create(const mane_cutter_def *def, mane_cutter **cutter,
                                        mane_error *error);
MANE_API void mane_cutter_destroy(mane_cutter *cutter);

typedef enum mane_mark_kind {
    MANE_MARK_HAIR,     // this moves, and so does what is like it nearby: hair, a skirt or grass
    MANE_MARK_NOT_HAIR, // this does not, and nor does what is like it nearby
    MANE_MARK_PIN,      // the hair under the brush holds still
    MANE_MARK_FRONT,    // the hair under the brush hangs in front of the body
    MANE_MARK_BEHIND,   // the hair under the brush hangs behind the body
    MANE_MARK_LOCK,     // the line, from root to tip, is the middle of a lock
} mane_mark_kind;

// A stroke of a brush that corrects what was found. A later one overrules an earlier.
typedef struct mane_mark {
    mane_mark_kind kind;
    float radius;            // of the brush: 0.5 to 10,000 pixels
    uint32_t point_count;    // at least 1
    const mane_vec2 *points; // copied
} mane_mark;

// Finds the hair afresh, with these corrections, which may be none.
MANE_API mane_status mane_cutter_find(mane_cutter *cutter, const mane_mark *marks, uint32_t count,
                                      mane_error *error);
// Makes the layers of what was last found, or of what is found with no marks if nothing was.
MANE_API mane_status mane_cutter_cut(mane_cutter *cutter, mane_error *error);

typedef enum mane_finding {
    MANE_FOUND_NO_HAIR,    // its one layer is the picture, still
    MANE_FOUND_HAIR_ALONE, // it has nothing else, and its one layer is the picture, in locks
    MANE_FOUND_HAIR,       // among other things
} mane_finding;

// What a pixel shows, from back to front.
typedef enum mane_cut_part {
    MANE_CUT_BACKGROUND,
    MANE_CUT_BACK_HAIR,
    MANE_CUT_BODY,
    MANE_CUT_FRONT_HAIR,
} mane_cut_part;

typedef struct mane_cut {
    uint32_t size;
    mane_finding finding;
    bool has_face;
    mane_vec2 eyes[2];
    uint32_t width, height; // of the picture
    const uint8_t *parts;   // a mane_cut_part for each pixel, by rows from the top
    // From mane_cutter_cut, for mane_sprite_add_layer in this order. At rest they add up to the
    // picture. The one with locks is all the hair, which does not show, and leads the two that do.
    // The last may be "Seams", which thins what is under it, so put them in an isolated group.
    // A later library's defs may be larger: each is `layers->size` bytes after the one before.
    uint32_t layer_count;
    const mane_layer_def *layers;
    const char *const *names; // of the layers, such as "Back hair"
} mane_cut;

// It and all that it points to last until the next call that finds or cuts.
MANE_API const mane_cut *mane_cutter_result(const mane_cutter *cutter);

#endif
