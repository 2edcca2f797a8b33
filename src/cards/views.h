// Small pictures from all round under an even white sky, by which cards are matched to strands.
#ifndef MN_VIEWS_H
#define MN_VIEWS_H

#include "cards/fibres.h"

#include <mane/cards.h>

// An odd number, since opposite views have the same outline.
enum { MN_VIEWS = 7, MN_VIEW_SIDE = 144, MN_VIEW_PIXELS = MN_VIEW_SIDE * MN_VIEW_SIDE };

typedef struct mn_pixel {
    vec3 color; // premultiplied
    float alpha;
} mn_pixel;

typedef struct mn_view {
    affine from_world; // to metres right of, below and ahead of the camera
    mn_pixel strands[MN_VIEW_PIXELS];
    float head_depths[MN_VIEW_PIXELS];
} mn_view;

static inline mn_pixel mn_add_pixel(mn_pixel a, mn_pixel b) {
    return (mn_pixel){v3_add(a.color, b.color), a.alpha + b.alpha};
}
static inline vec3 mn_mean_color(mn_pixel sum) {
    return v3_scale(sum.color, 1 / f_max(sum.alpha, 1e-6f));
}
// Of a whole picture.
mn_pixel mn_sum_of_pixels(const mn_pixel *pixels);

// Fills MN_VIEWS of them. The def's hair and head must have been checked.
mane_status mn_view_strands(mn_view *views, const mane_cards_def *def, box bounds,
                            mane_error *error);

// `value` has the UVs, and then the depth.
typedef void mn_fragment_fn(void *context, uint32_t pixel, vec3 value);

// Visits the pixels of a triangle that lie before `depths`.
void mn_rasterise(const mn_view *view, const mane_mesh *mesh, uint32_t triangle,
                  const float *depths, mn_fragment_fn *visit, void *context);

#endif
