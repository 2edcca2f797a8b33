// The skull that a hair mesh was made for: the largest hollow in it that is round above, and open
// below. From starts all the way down the hair, rays find its inside, and a skull is fitted to
// that.
#include "fit/implied_head.h"
#include "modelled/modelled.h"

enum { STARTS = 14, ROUNDS = 5, RAY_STEP = 3, MOST_RAYS = RAY_COUNT / RAY_STEP + 1, FEWEST = 24 };

// The share of the hollow that the skull fills.
static const float snugness = 0.95f;

// In head radii, or 0 if it meets no hair near the head.
static float hair_toward(const mn_target *hair, const mane_head *head, vec3 way) {
    mn_hit hits[MOST_HITS];
    return mn_cast(hair, head->center, vector_from_head(head, way), 2 * head->radius, hits)
               ? hits->distance / head->radius
               : 0;
}

// The axis along which the hair is open, as it is at the face; or zero.
static vec3 opening_of(const mn_target *hair, const mane_head *head) {
    vec3 open = v3_splat(0);
    for (uint32_t i = 0; i < RAY_COUNT; i += RAY_STEP) {
        vec3 way = mn_ray_direction(i);
        if (fabsf(way.y + 0.1f) < 0.6f && hair_toward(hair, head, way) == 0)
            open = v3_add(open, vector_from_head(head, v3(way.x, 0, way.z)));
    }
    return v3_length(open) > 5 ? nearest_axis(open) : v3_splat(0);
}

static bool refit(const mn_target *hair, mane_head *head) {
    vec3 points[MOST_RAYS];
    uint32_t offsets[MOST_RAYS + 1] = {0}, count = 0;
    mn_ranked order[MOST_RAYS];
    vec3 ways[MOST_RAYS];
    for (uint32_t i = 0; i < RAY_COUNT; i += RAY_STEP) {
        vec3 way = mn_ray_direction(i);
        float reach = way.y > -0.1f ? hair_toward(hair, head, way) : 0;
        if (reach == 0)
            continue;
        ways[count] = v3_scale(vector_from_head(head, way), reach * head->radius);
        order[count] = (mn_ranked){(uint64_t)(1e6f * reach / mn_skull_reach(way)), count};
        count++;
    }
    // Hair stands off a skull here and there, but is never far inside it.
    mn_sort_ranked(order, count);
    count = count * 7 / 8;
    for (uint32_t i = 0; i < count; i++) {
        points[i] = v3_add(head->center, ways[order[i].index]);
        offsets[i + 1] = i + 1;
    }
    mane_strands roots = {sizeof roots, count, offsets, .points = points};
    return count >= FEWEST && !mn_imply_head(head, &roots, head->facing, NULL);
}

// The share of the top of the skull that has hair close to it, or 0 if there is no room for a neck
// or a face.
static float fit_of(const mn_target *hair, const mane_head *head) {
    float close = 0, count = 0, neck = hair_toward(hair, head, v3_unit(v3(0, -1, 0.2f)));
    for (uint32_t i = 0; mn_ray_direction(i).y > 0.2f; i += RAY_STEP) {
        vec3 way = mn_ray_direction(i);
        close += fabsf(hair_toward(hair, head, way) / mn_skull_reach(way) - 1) < 0.15f;
        count++;
    }
    return (neck == 0 || neck > 1.4f) && !is_zero(opening_of(hair, head)) ? close / count : 0;
}

// In the middle of a slice of the hair, and as wide as that is narrow.
static mane_head start_at(const mane_mesh *mesh, float top, float depth) {
    box slice = box_empty();
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        vec3 point = mesh->positions[mesh->indices[i]];
        slice = point.y >= top - depth ? box_with(slice, point) : slice;
    }
    vec3 middle = box_center(slice), size = box_size(slice);
    return (mane_head){v3(middle.x, top - depth, middle.z), f_min(size.x, size.z) / 2, v3(0, 0, 1)};
}

static float search(const mn_target *hair, mane_head *best) {
    box bounds = hair->tree.boxes[1];
    float most = 0, depth = box_size(bounds).y;
    for (int start = 0; start < STARTS; start++) {
        depth *= 0.78f;
        mane_head head = start_at(&hair->mesh, bounds.high.y, depth);
        int round = 0;
        for (; round < ROUNDS && head.radius > 0 && refit(hair, &head); round++)
            head.facing = v3_unit_or(opening_of(hair, &head), head.facing);
        float fit = round == ROUNDS ? fit_of(hair, &head) : 0;
        if (fit > 0.4f && fit * fit * head.radius > most) {
            most = fit * fit * head.radius;
            *best = head;
        }
    }
    return most;
}

mane_status mane_find_head_under(const mane_mesh *mesh, mane_head *head, mane_error *error) {
    MN_REQUIRE(head, error);
    mn_target hair = {.outward = 1};
    mane_allocator allocator;
    MN_TRY(mn_take_mesh(&hair.mesh, mesh, error));
    MN_TRY(mn_take_allocator(&allocator, NULL, error));
    mane_head found = {0};
    bool indexed = mn_target_index(&hair, &allocator), fits = indexed && search(&hair, &found) > 0;
    mn_tree_release(&hair.tree, &allocator);
    if (!indexed)
        return MN_OUT_OF_MEMORY(error);
    if (!fits)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "the hair mesh does not cover a skull, so it needs the head that it was "
                       "made for");
    found.radius *= snugness;
    *head = found;
    return MANE_OK;
}
