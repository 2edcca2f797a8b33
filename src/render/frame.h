// A picture in the making: what each stage leaves for the next.
#ifndef MN_FRAME_H
#define MN_FRAME_H

#include "base/simd.h"
#include "render/bins.h"
#include "render/shadow.h"

// A curve's vertex, lit and projected. A piece runs from one to the next.
typedef struct mn_lit_vertex {
    float x, y, width; // pixels
    float depth;       // m
    float opacity;
    vec3 radiance;
} mn_lit_vertex;

// Half the width of the tent filter that strands are seen through, in pixels.
#define MN_FILTER_RADIUS 0.85f

// How far from its line a piece can touch a pixel's centre.
static inline float mn_piece_reach(const mn_lit_vertex *piece) {
    return f_max(piece[0].width, piece[1].width) / 2 + MN_FILTER_RADIUS + 0.1f;
}

typedef struct mn_frame {
    mn_scene scene;
    mn_curves curves;
    mn_triangles triangles;
    mn_shadows shadows;
    vec3 mean_absorption; // of all the hair, which tints its shadow on the meshes
    mn_lit_vertex *vertices;
    mn_tile_range *piece_ranges; // per vertex
    mn_bins piece_bins, triangle_bins;
} mn_frame;

// Fills `vertices` and `piece_ranges` for one batch of curves; the context is the frame.
MN_WIDE_DECLARE(mn_item_fn, mn_light_curves);

// A picture's `mean_absorption`.
vec3 mn_mean_absorption(const mn_scene *scene);

#endif
