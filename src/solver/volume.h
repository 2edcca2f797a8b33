// All of a body's hair as one medium, on a grid that follows it: how dense it is, how it moves, and
// how much of the wind gets in. Density is the fibres' silhouette per volume, in 1/m.
// The idea is that of Petrovic, Henne and Anderson (2005).
#ifndef MN_VOLUME_H
#define MN_VOLUME_H

#include "field/lattice.h"
#include "solver/conditions.h"
#include "solver/obstacle.h"

// A node is one wide float, so that interpolating all of it takes a load for each corner.
typedef struct mn_node {
    _Alignas(32) float density;
    vec3 flow;  // the mean velocity against the body, times the density
    vec3 slope; // of the density, per cell
    float exposure;
} mn_node;

// What the joints of one part have left between a node and the next along x, for each of the two.
typedef struct mn_deposit {
    _Alignas(32) float own[4];
    float next[4];
} mn_deposit;

// The guides are dealt into parts, which threads deposit side by side. The parts do not depend on
// the threads, and so neither do the sums.
typedef struct mn_volume {
    mn_lattice lattice;
    float spacing; // of the nodes, while there is room for that many
    uint32_t capacity, part_count;
    mn_node *nodes;
    mn_deposit *deposits; // `capacity` for each part
    float *passed;        // per node, the share of the wind that leaves it
} mn_volume;

// Sized for `joints` that lie within `bounds`, and are `segment` apart. False if memory is out.
bool mn_volume_create(mn_volume *volume, box bounds, uint32_t joints, float segment,
                      const mane_allocator *allocator);
void mn_volume_release(mn_volume *volume, const mane_allocator *allocator);
void mn_volume_cover(mn_volume *volume, box window);
void mn_volume_clear(const mn_volume *volume, uint32_t part);

// Segments that are carried are short and feel no pressure, so that they deposit in runs of so
// many.
enum { MN_CARRIED_RUN = 3 };

// Adds a batch, each of whose strands stands for fibres of this `width` in all, in metres.
typedef void mn_deposit_fn(const mn_volume *volume, uint32_t part, const mn_conditions *now,
                           const mn_batch *batch, const mn_link *links, const mn_segment *segments,
                           uint32_t segments_left, float width);
MN_WIDE_DECLARE(mn_deposit_fn, mn_deposit_batch);

typedef struct mn_shelter {
    vec3 wind; // against the body
    float shielding, metre;
    mn_solids solids;
} mn_shelter;

// Sums the deposits, and finds the solids, in one of `part_count` runs of rows.
typedef void mn_gather_rows_fn(const mn_volume *volume, const mn_shelter *shelter, uint32_t part);
MN_WIDE_DECLARE(mn_gather_rows_fn, mn_gather_rows);

// Then gives the nodes what depends on their neighbours.
typedef void mn_resolve_fn(const mn_volume *volume, const mn_shelter *shelter);
MN_WIDE_DECLARE(mn_resolve_fn, mn_resolve);

#endif
