// A mesh with bones, cut into limbs: patches of its surface that the bones move nearly as a whole.
// Each has a distance grid of its own, made once. A pose only gives each limb the affine map that
// fits its skinned surface best. The posed mesh is the union of the limbs, whose field is composed
// from theirs with one look at a grid for each node.
#ifndef MN_LIMBS_H
#define MN_LIMBS_H

#include "field/field.h"

#include <mane/body.h>

enum {
    MOST_LIMBS = 128,
    WITNESSES = 16,
    BRICK = 4, // fine cells in a coarse one
    // How far a limb's grid reaches past its surface, and how deep it is sure to be solid, in
    // cells.
    LIMB_MARGIN = 3,
    LIMB_DEPTH = 3,
    // A node of that grid is a word, with a plane in it. From its lowest bits on, that is a slope
    // along each axis, within ±STEEPEST, and then a distance, within ±DEEPEST_PLANE cells.
    SLOPE_BITS = 7,
    STEEPEST = 2,
    DEEPEST_PLANE = 8,
};

// What one bone adds to a limb's map, which takes the limb's place in cells from its grid's middle.
// At each place the bone has a weight, and moves a point that is already multiplied by that.
typedef struct mn_limb_term {
    uint32_t bone;
    affine point;
    float weight[4]; // for each of the three axes, and at the middle
} mn_limb_term;

// A sample of a limb, by which to see how far its skin has bulged past its map.
typedef struct mn_witness {
    vec3 position, normal;
    mane_influence influence;
} mn_witness;

typedef struct mn_limb {
    mn_lattice lattice;
    box solid;       // around its surface and what lies just under that, in cells from its middle
    int32_t *planes; // of all its nodes, and then again of every second one along each axis
    uint32_t first_sample, end_sample; // in `order`
    uint32_t term_count;
    mn_limb_term *terms;
    mn_witness witnesses[WITNESSES];
} mn_limb;

// Around all the vertices that a bone moves.
typedef struct mn_bone_sphere {
    vec3 center;
    float radius;    // negative if it moves none
    uint32_t vertex; // the first of them
} mn_bone_sphere;

typedef struct mn_limbs {
    uint64_t digest; // of the influences
    uint32_t bone_count, count;
    mane_influence *influences; // per vertex, with weights that add up to 1
    mn_bone_sphere *spheres;    // per bone
    uint32_t *order;            // the samples of the field's fine grid, a limb's together
    mn_limb all[MOST_LIMBS];
} mn_limbs;

// The lattice of every second node of a limb's, which has an odd count along each axis.
static inline mn_lattice halved(const mn_lattice *lattice) {
    return (mn_lattice){lattice->origin, 2 * lattice->cell, lattice->nx / 2 + 1,
                        lattice->ny / 2 + 1, lattice->nz / 2 + 1};
}

// A limb at the end of a step.
typedef struct mn_posed_limb {
    box bounds;     // of its solid part; empty if it has been scaled to nothing
    affine into;    // to its cells, counted from its first node
    float cell;     // the least length that one of its cells has now
    float swelling; // how much it is thickened, in those
    const mn_limb *limb;
    affine motion; // of the point that was at x
    affine map;    // from its cells, counted from its middle
} mn_posed_limb;

uint64_t mn_influences_digest(const mane_influence *influences, uint32_t vertex_count,
                              uint32_t bone_count);

// Gives a field that has its samples the limbs of the def's mesh, yet to be filled. False if memory
// is out. They are released with the field either way.
bool mn_cut_limbs(mn_field *field, const mane_body_def *def, const mane_allocator *allocator);
// Fills their grids, after the field's own. False if memory is out, and then they are as they were.
bool mn_fill_limbs(const mn_field *field, mn_crew *crew, mane_simd simd,
                   const mane_allocator *allocator);
void mn_limbs_release(mn_limbs *limbs, const mane_allocator *allocator);

// Takes the limbs to where the bones are. Their motion is `pace` times that since their last pose.
// With `swells`, they are thickened where their skin bulges past them.
void mn_pose_limbs(const mn_limbs *limbs, const affine *bones, float pace, bool swells,
                   mn_posed_limb *posed);

// An empty field to compose limbs in, with room for so many fine nodes; NULL if memory is out.
mn_field *mn_field_create_composed(const mn_field *resting, uint32_t nodes,
                                   const mane_allocator *allocator);
// Lays its grids over the part of a window that limbs are within `range` of, with no brick wanted.
// Its cells are `coarseness` times their usual size.
void mn_field_cover_limbs(mn_field *field, const mn_posed_limb *limbs, uint32_t count, box window,
                          float range, float coarseness);

// Takes each wanted node for the low corner of a cell, and wants its other corners too.
void mn_field_want_cells(const mn_field *field);
// Wants the bricks in a box.
void mn_field_want_box(const mn_field *field, box bounds);

// Fills the coarse layers from z = first up to `end`, and those of their bricks that are wanted.
typedef void mn_compose_layers_fn(const mn_field *field, const mn_posed_limb *limbs, uint32_t count,
                                  uint32_t first, uint32_t end, void *scratch);
MN_WIDE_DECLARE(mn_compose_layers_fn, mn_compose_layers);
// How many layers that fills at once, and the most limbs that a brick is filled from.
enum { COMPOSED_LAYERS = 4, RIVALS = 6 };

static inline vec3 skinned_point(const mane_influence *influence, const affine *bones, vec3 rest) {
    vec3 sum = v3_splat(0);
    for (int k = 0; k < 4; k++)
        if (influence->weights[k] > 0)
            sum = v3_step(sum, affine_point(&bones[influence->bones[k]], rest),
                          influence->weights[k]);
    return sum;
}

#endif
