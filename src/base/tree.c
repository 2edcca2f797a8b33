#include "base/tree.h"

#include "base/memory.h"

enum { ITEMS_PER_LEAF = 4, DEEPEST = 32 };

bool mn_tree_build(mn_tree *tree, uint32_t count, mn_bounds_fn *bounds_of, const void *context,
                   const mane_allocator *allocator) {
    uint32_t leaves = 1;
    while (leaves * ITEMS_PER_LEAF < count)
        leaves *= 2;
    *tree = (mn_tree){.count = count, .leaf_count = leaves};
    tree->items = MN_NEW(allocator, mn_ranked, count);
    tree->boxes = MN_NEW(allocator, box, 2 * (size_t)leaves);
    if (!tree->items || !tree->boxes)
        return false;

    box whole = box_empty();
    for (uint32_t i = 0; i < count; i++)
        whole = box_union(whole, bounds_of(context, i));
    for (uint32_t i = 0; i < count; i++)
        tree->items[i] = (mn_ranked){mn_morton(box_center(bounds_of(context, i)), whole), i};
    mn_sort_ranked(tree->items, count);

    for (uint32_t i = 0; i < leaves; i++)
        tree->boxes[leaves + i] = box_empty();
    for (uint32_t i = 0; i < count; i++) {
        box *leaf = &tree->boxes[leaves + i / ITEMS_PER_LEAF];
        *leaf = box_union(*leaf, bounds_of(context, tree->items[i].index));
    }
    for (size_t i = leaves - 1; i > 0; i--)
        tree->boxes[i] = box_union(tree->boxes[2 * i], tree->boxes[2 * i + 1]);
    return true;
}

void mn_tree_release(mn_tree *tree, const mane_allocator *allocator) {
    mn_release(allocator, tree->items);
    mn_release(allocator, tree->boxes);
}

typedef struct branch {
    uint32_t node;
    float squared; // its distance from the point sought; infinite for an empty box
} branch;

static inline branch branch_to(const mn_tree *tree, uint32_t node, vec3 point) {
    box bounds = tree->boxes[node];
    vec3 away = v3_sub(v3_min(v3_max(point, bounds.low), bounds.high), point);
    return (branch){node, v3_dot(away, away)};
}

void mn_tree_search(const mn_tree *tree, vec3 point, float reach_squared, mn_visit_fn *visit,
                    void *context) {
    branch pending[DEEPEST];
    pending[0] = branch_to(tree, 1, point);
    for (int depth = 1; depth > 0;) {
        branch next = pending[--depth];
        if (next.squared > reach_squared)
            continue;
        if (next.node < tree->leaf_count) {
            branch a = branch_to(tree, 2 * next.node, point);
            branch b = branch_to(tree, 2 * next.node + 1, point);
            pending[depth++] = a.squared < b.squared ? b : a;
            pending[depth++] = a.squared < b.squared ? a : b;
            continue;
        }
        uint32_t first = (next.node - tree->leaf_count) * ITEMS_PER_LEAF;
        for (uint32_t i = first; i < u_min(first + ITEMS_PER_LEAF, tree->count); i++)
            reach_squared = visit(context, tree->items[i].index);
    }
}

static float inverse_of(float x) { return 1 / (fabsf(x) > 1e-12f ? x : 1e-12f); }

void mn_tree_cast(const mn_tree *tree, vec3 origin, vec3 direction, float reach, mn_visit_fn *visit,
                  void *context) {
    vec3 per = v3(inverse_of(direction.x), inverse_of(direction.y), inverse_of(direction.z));
    uint32_t pending[DEEPEST] = {1};
    for (int depth = 1; depth > 0;) {
        uint32_t node = pending[--depth];
        box bounds = tree->boxes[node];
        vec3 a = v3_mul(v3_sub(bounds.low, origin), per),
             b = v3_mul(v3_sub(bounds.high, origin), per);
        float leaves = f_min(-v3_largest(v3_scale(v3_max(a, b), -1)), reach);
        // A flat box has no depth to spare for rounding.
        if (box_is_empty(bounds) || f_max(v3_largest(v3_min(a, b)), 0) > 1.0001f * leaves)
            continue;
        if (node < tree->leaf_count) {
            pending[depth++] = 2 * node;
            pending[depth++] = 2 * node + 1;
            continue;
        }
        uint32_t first = (node - tree->leaf_count) * ITEMS_PER_LEAF;
        for (uint32_t i = first; i < u_min(first + ITEMS_PER_LEAF, tree->count); i++)
            reach = visit(context, tree->items[i].index);
    }
}
