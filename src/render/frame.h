// A picture in the making: what each stage leaves for the next.
#ifndef MN_FRAME_H
#define MN_FRAME_H

#include "base/simd.h"
#include "render/bins.h"
#include "render/locks.h"
#include "render/shadow.h"
#include "render/streak.h"

// A curve's vertex in the picture. A piece runs from one to the next.
typedef struct mn_vertex {
    float x, y, width; // pixels
    float depth;       // m
    // Its piece is an arc, whose middle lies `bow` pixels off the chord along the axis that the
    // chord runs least along, and `sag` metres behind it.
    float bow, sag;
} mn_vertex;

// Pieces of fibre are put in order of depth within bands of the picture, this many pixels wide.
enum { MN_BAND = 8 };

typedef struct mn_vertex_light {
    vec3 radiance;
    float band, ring; // of toon hair, whose radiance is that of its lightest band
} mn_vertex_light;

// A curve's root in the picture, which darkens the skin round it.
typedef struct mn_root {
    float x, y, radius; // pixels
    float depth;        // m
    float peak, dark;   // what it adds to the depth of roots at its middle; and 0 to 1
} mn_root;

// Half the width of the tent filter that strands are seen through, in pixels.
#define MN_FILTER_RADIUS 0.8f

typedef struct mn_frame {
    mn_scene scene;
    mn_curves curves;
    mn_triangles triangles;
    mn_locks locks;
    mn_shadows shadows;
    vec3 mean_absorption; // of all the hair, which tints its shadow on the meshes
    mn_vertex *vertices;
    // Most of a head of hair is hidden, so a curve is lit when a tile first needs it.
    mn_vertex_light *lights;   // per vertex
    _Atomic uint8_t *progress; // per curve
    mn_streak *streaks;        // per drop
    mn_patch *patches;         // per vertex, for the piece that starts there; then per drop
    mn_root *roots;            // per curve
    mn_patch *root_patches;    // per curve
    mn_bins piece_bins, triangle_bins, root_bins;
    float from_srgb[UINT8_MAX + 1], from_normal_map[UINT8_MAX + 1];
} mn_frame;

enum { MN_UNLIT, MN_LIGHTING, MN_LIT }; // a curve's progress

// Fills `vertices`, `patches` and `progress` for one batch of curves; the context is the frame.
MN_WIDE_DECLARE(mn_item_fn, mn_place_curves);

// Fills `roots` and `root_patches` likewise, once the curves are placed.
MN_WIDE_DECLARE(mn_item_fn, mn_place_roots);

// Fills `streaks` and `patches` for one batch of drops, likewise.
enum { MN_DROP_BATCH = 1024 };
MN_WIDE_DECLARE(mn_item_fn, mn_place_drops);

// Each fills a curve's `lights`.
typedef void mn_light_fn(const mn_frame *frame, const mn_curve *curve);
MN_WIDE_DECLARE(mn_light_fn, mn_light_fibre);
MN_WIDE_DECLARE(mn_light_fn, mn_light_toon);

// A picture's `mean_absorption`.
vec3 mn_mean_absorption(const mn_scene *scene);

#endif
