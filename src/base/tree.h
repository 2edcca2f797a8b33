// A bounding volume hierarchy (Rubin and Whitted, 1980), for finding the roots or triangles that
// lie near a point or along a ray.
#ifndef MN_TREE_H
#define MN_TREE_H

#include "base/morton.h"

typedef struct mn_tree {
    uint32_t count;
    uint32_t leaf_count; // a power of two
    mn_ranked *items;    // with neighbours in space together
    box *boxes;          // from 1; box i holds boxes 2i and 2i + 1
} mn_tree;

typedef box mn_bounds_fn(const void *context, uint32_t item);

// Looks at an item, and returns the squared distance within which others are still of interest.
typedef float mn_visit_fn(void *context, uint32_t item);

// False if memory is out. Release the tree either way.
bool mn_tree_build(mn_tree *tree, uint32_t count, mn_bounds_fn *bounds_of, const void *context,
                   const mane_allocator *allocator);
void mn_tree_release(mn_tree *tree, const mane_allocator *allocator);

// Visits at least the items within a squared distance of `point`, roughly the nearest first.
void mn_tree_search(const mn_tree *tree, vec3 point, float reach_squared, mn_visit_fn *visit,
                    void *context);

// Visits, in no order, at least the items that a ray meets. `visit` returns how many times
// `direction` from the origin others are still of interest, as `reach` is at the start.
void mn_tree_cast(const mn_tree *tree, vec3 origin, vec3 direction, float reach, mn_visit_fn *visit,
                  void *context);

#endif
