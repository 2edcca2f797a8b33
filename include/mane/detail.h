// Levels of detail. Tell a world where its cameras are, and it spends its time on the hair that is
// large on the screen:
//
//     mane_world_set_detail(world, &def, NULL); // each frame, before the step
//     mane_world_step(world, frame_seconds, NULL);
//     mane_hair_read_detail(hair, &detail, NULL); // how much of it to draw
//
//     Level  Below, pixels  Guides  Segments   Steps a second  Drawn as
//     0                     all     all        all             strands
//     1      600            1/4     all        all             fewer strands
//     2      300            1/16    a half     30              fewer strands
//     3      150            1/64    a half     20              fewer strands
//     4      64             1/64    a quarter  15              cards, if you have them
//     5      16             none    none       none            the same
//
// Guides are counted up to a multiple of 16, and none has fewer than four segments simulated.
// Hair with bundles takes the steps of the level before. Every read works at every level.
#ifndef MANE_DETAIL_H
#define MANE_DETAIL_H

#include "hair.h"

#define MANE_DETAIL_CARDS 4
// The hair comes to rest within a second, and then rides on its body. All the hair on one body
// freezes together, once all of it is at this level.
#define MANE_DETAIL_FROZEN 5
#define MANE_MAX_VIEWS 8

// A camera. Give either `fov` or `height`, and leave the other 0.
typedef struct mane_view {
    mane_dvec3 position; // in the world, m
    mane_vec3 direction; // that it looks in, of any length but zero
    float fov;           // vertical, of a picture in perspective: 0 to 3.14 radians
    float height;        // of an orthographic picture: 0 to 1e9 m
    float aspect;        // the picture's width over its height: 0.001 to 1,000
    float pixels;        // the picture's height: 1 to 1e6
} mane_view;

typedef struct mane_detail_def {
    uint32_t size;
    uint32_t view_count;    // with none, all hair is at full detail: 0 to MANE_MAX_VIEWS; 0
    const mane_view *views; // copied
    float quality;          // a factor on every size on the screen: 0.001 to 1,000; 1
    // The most `work` of all the hair together. To keep to it, the smallest hair on the screen
    // gives up detail first. Work that is fading out does not count: 0 to FLT_MAX; FLT_MAX.
    float budget;
} mane_detail_def;
MANE_DEFAULT(mane_detail_def, mane_default_detail_def)

// Each step from now on chooses every hair's level by these. Hair that is in no view is at level 3
// or coarser. `def` may be NULL, for the defaults.
MANE_API mane_status mane_world_set_detail(mane_world *world, const mane_detail_def *def,
                                           mane_error *error);

// A hair's level, and how to draw it. The last three change smoothly with its size on the screen,
// and take no notice of the budget or of which way a camera looks.
typedef struct mane_detail {
    uint32_t level; // that it is at, or is fading to
    bool frozen;    // it has come to rest at MANE_DETAIL_FROZEN
    float work;     // at that level: the segments that are solved in an inner step, on average
    float pixels;   // across it, in the view where it is largest; FLT_MAX if there is none
    uint32_t strand_count; // to draw: the first so many of mane_hair_read_order
    float widening;        // a factor on their widths, with which they cover as much as all would
    // If you have cards for it, draw them with this opacity, and the strands with the rest: 0 to 1.
    float cards;
} mane_detail;

MANE_API mane_status mane_hair_read_detail(mane_hair *hair, mane_detail *detail, mane_error *error);

// Writes the index of every strand, in an order in which the first so many are a fair sample. It
// never changes. The first 16 are guides that are simulated at every level, and so suit chains.
MANE_API mane_status mane_hair_read_order(mane_hair *hair, uint32_t *strands, size_t capacity,
                                          mane_error *error);

// As mane_hair_read_points, for the first `strand_count` strands of that order and at that share of
// the cost. Their points go to their usual places. Other strands' points may be written too.
MANE_API mane_status mane_hair_read_drawn_points(mane_hair *hair, const mane_pose *pose,
                                                 uint32_t strand_count, void *points, size_t stride,
                                                 size_t capacity, mane_error *error);

// The same in half floats, at two thirds of the size: x, y, z and 1, every `stride` bytes. They are
// measured from `middle`, which this sets to the middle of the hair, and so are good to a part in
// 4,000 of its size. Any `strand_count` past the hair's own means all.
MANE_API mane_status mane_hair_read_half_points(mane_hair *hair, const mane_pose *pose,
                                                uint32_t strand_count, mane_dvec3 *middle,
                                                void *points, size_t stride, size_t capacity,
                                                mane_error *error);

#endif
