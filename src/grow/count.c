// Thinning and densifying any groom.
#include <mane/grow.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/tree.h"
#include "groom/groom.h"
#include "groom/path.h"
#include "grow/curve.h"
#include "grow/def.h"

enum { NEIGHBOURS = 10, SHAPE_SAMPLES = 4 };

static uint32_t point_count(const mane_strands *strands, uint32_t strand) {
    return strands->offsets[strand + 1] - strands->offsets[strand];
}

static vec3 root_of(const mane_strands *strands, uint32_t strand) {
    return strands->points[strands->offsets[strand]];
}

static box root_bounds(const void *strands, uint32_t strand) {
    return box_with(box_empty(), root_of(strands, strand));
}

// The point that lies `share` of the way through a strand's points.
static vec3 point_at(const mane_strands *strands, uint32_t strand, float share) {
    const vec3 *points = strands->points + strands->offsets[strand];
    uint32_t last = point_count(strands, strand) - 1;
    float place = share * (float)last;
    uint32_t i = u_min((uint32_t)place, last);
    return v3_lerp(points[i], points[u_min(i + 1, last)], place - (float)i);
}

// Whether two strands go the same way all along. Those across a parting differ from the start.
static bool are_alike(const mane_strands *strands, uint32_t a, uint32_t b) {
    for (int i = 1; i <= SHAPE_SAMPLES; i++) {
        float share = (float)i / SHAPE_SAMPLES;
        vec3 one = v3_sub(point_at(strands, a, share), root_of(strands, a));
        vec3 other = v3_sub(point_at(strands, b, share), root_of(strands, b));
        if (v3_distance(one, other) > 0.25f * v3_length(one))
            return false;
    }
    return true;
}

// An old strand, and those round it that new ones may be blended with.
typedef struct family {
    const mane_strands *strands;
    uint32_t parent, count;
    uint32_t neighbours[NEIGHBOURS];
    float squares[NEIGHBOURS]; // of their distances, the nearest first
    float spacing;
} family;

static float visit_neighbour(void *context, uint32_t strand) {
    family *f = context;
    vec3 away = v3_sub(root_of(f->strands, strand), root_of(f->strands, f->parent));
    float square = v3_dot(away, away);
    if (strand != f->parent && (f->count < NEIGHBOURS || square < f->squares[NEIGHBOURS - 1])) {
        f->count = u_min(f->count + 1, NEIGHBOURS);
        uint32_t i = f->count - 1;
        for (; i > 0 && f->squares[i - 1] > square; i--) {
            f->squares[i] = f->squares[i - 1];
            f->neighbours[i] = f->neighbours[i - 1];
        }
        f->squares[i] = square;
        f->neighbours[i] = strand;
    }
    // Shy of the farthest, or a heap of strands on one root would all be visited.
    return f->count < NEIGHBOURS ? FLT_MAX : f->squares[NEIGHBOURS - 1] - FLT_MIN;
}

static family family_of(const mane_strands *strands, const mn_tree *tree, uint32_t parent) {
    family f = {.strands = strands, .parent = parent};
    mn_tree_search(tree, root_of(strands, parent), FLT_MAX, visit_neighbour, &f);
    f.spacing = 0.02f * (float)path_length(strands, parent);
    if (f.count && f.squares[0] > 0)
        f.spacing = f_min(f.spacing, sqrtf(f.squares[0]));
    uint32_t alike = 0;
    for (uint32_t i = 0; i < f.count; i++)
        // A neighbour much farther off than the others is across a gap.
        if (f.squares[i] <= 9 * f.squares[f.count / 3] &&
            are_alike(strands, parent, f.neighbours[i]))
            f.neighbours[alike++] = f.neighbours[i];
    f.count = alike;
    return f;
}

// Copies an old strand to place `strand`, all before which are filled, and gives its points.
static vec3 *append(mane_groom *fresh, uint32_t strand, const mane_strands *old, uint32_t source) {
    uint32_t first = fresh->offsets[strand], count = point_count(old, source);
    for (uint32_t i = 0; i < count; i++)
        mn_groom_blend_point(fresh, first + i, old, old->offsets[source] + i,
                             old->offsets[source] + i, 0);
    fresh->offsets[strand + 1] = first + count;
    if (old->root_uvs)
        fresh->root_uvs[strand] = old->root_uvs[source];
    return fresh->points + first;
}

// Moves a copy of the parent part of the way toward two of its neighbours.
static void vary(const family *f, vec3 *points, rng *random) {
    uint32_t count = point_count(f->strands, f->parent);
    for (int round = 0; round < 2 && f->count; round++) {
        uint32_t other = f->neighbours[rng_bits(random) % f->count];
        float weight = rng_between(random, 0.02f, 0.45f);
        for (uint32_t i = 0; i < count; i++) {
            float share = (float)i / (float)u_max(count - 1, 1);
            points[i] = v3_lerp(points[i], point_at(f->strands, other, share), weight);
        }
    }
    // A strand like no other is copied to one side.
    if (!f->count && count > 1) {
        vec3 shift = v3_across(rng_in_ball(random), v3_unit(v3_sub(points[1], points[0])));
        for (uint32_t i = 0; i < count; i++)
            points[i] = v3_step(points[i], shift, 0.5f * f->spacing);
    }
}

// The i-th of `picks` strands that are spread evenly over the roots.
static uint32_t pick(const mn_tree *tree, uint32_t i, uint32_t picks, uint32_t seed) {
    rng random = rng_stream(seed, UINT32_MAX);
    uint64_t start = rng_bits(&random) % tree->count;
    return tree->items[((uint64_t)i * tree->count + start) / picks].index;
}

static mane_status thin(const mane_groom *groom, const mn_tree *tree, uint32_t count, uint32_t seed,
                        mane_groom **fresh, mane_error *error) {
    const mane_strands *old = &groom->strands;
    bool *kept = MN_NEW(&groom->allocator, bool, old->count);
    if (!kept)
        return MN_OUT_OF_MEMORY(error);
    uint64_t points = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t strand = pick(tree, i, count, seed);
        kept[strand] = true;
        points += point_count(old, strand);
    }
    mane_status status =
        mn_groom_allocate(count, points, mn_attributes_of(old), &groom->allocator, fresh, error);
    for (uint32_t i = 0, filled = 0; status == MANE_OK && i < old->count; i++)
        if (kept[i])
            append(*fresh, filled++, old, i);
    mn_release(&groom->allocator, kept);
    return status;
}

static mane_status densify(const mane_groom *groom, const mn_tree *tree, uint32_t count,
                           uint32_t seed, mane_groom **fresh, mane_error *error) {
    const mane_strands *old = &groom->strands;
    uint32_t added = count - old->count;
    uint64_t points = mn_point_count(old);
    for (uint32_t i = 0; i < added; i++)
        points += point_count(old, pick(tree, i, added, seed));
    MN_TRY(
        mn_groom_allocate(count, points, mn_attributes_of(old), &groom->allocator, fresh, error));
    for (uint32_t i = 0; i < old->count; i++)
        append(*fresh, i, old, i);
    family f = {0};
    for (uint32_t i = 0; i < added; i++) {
        uint32_t parent = pick(tree, i, added, seed);
        if (i == 0 || parent != f.parent)
            f = family_of(old, tree, parent);
        rng random = rng_stream(seed, i);
        vary(&f, append(*fresh, old->count + i, old, parent), &random);
    }
    return MANE_OK;
}

mane_status mane_groom_set_count(mane_groom *groom, uint32_t count, uint32_t seed,
                                 mane_error *error) {
    MN_REQUIRE(groom, error);
    MN_TRY(mn_check_range("count", count, 1, MANE_MAX_STRANDS, error));
    const mane_groom old = *groom;
    if (!old.strands.count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the groom has no strands to make more from");
    if (count == old.strands.count)
        return MANE_OK;
    MN_TRY(mn_check_reach("the groom", old.points, mn_point_count(&old.strands), error));
    mn_tree tree;
    mane_groom *fresh = NULL;
    mane_status status;
    if (!mn_tree_build(&tree, old.strands.count, root_bounds, &old.strands, &old.allocator))
        status = MN_OUT_OF_MEMORY(error);
    else if (count < old.strands.count)
        status = thin(groom, &tree, count, seed, &fresh, error);
    else
        status = densify(groom, &tree, count, seed, &fresh, error);
    mn_tree_release(&tree, &old.allocator);
    MN_TRY(status);
    *groom = *fresh;
    *fresh = old;
    mane_groom_destroy(fresh);
    return MANE_OK;
}
