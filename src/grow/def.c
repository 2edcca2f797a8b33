#include "grow/def.h"

#include "base/memory.h"
#include "base/mesh.h"
#include "base/pool.h"
#include "base/ranges.h"
#include "grow/head.h"

MN_DEFINE_DEFAULT(mane_grow_def, mane_default_grow_def, .region_extent = {0.1f, 0.1f, 0.1f},
                  .region_normal = {0, 1, 0}, .comb = {0, -1, 0},
                  .threads = u_min(mn_processor_count(), MANE_MAX_THREADS),
                  MN_DEFAULTS(MN_GROW_DEF_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_grow_def, MN_GROW_DEF_FIELDS, "")

static mane_status check_places(const mane_grow_def *def, mane_error *error) {
    const double far = MANE_MAX_GROWN_REACH;
#define FIELD(name) #name, def->name
    MN_TRY(mn_check_range(FIELD(region), MANE_REGION_ALL, MANE_REGION_HALF_SPACE, error));
    MN_TRY(mn_check_vector(FIELD(region_center), far, error));
    MN_TRY(mn_check_vector(FIELD(region_extent), far, error));
    MN_TRY(mn_check_vector(FIELD(region_normal), far, error));
    MN_TRY(mn_check_vector(FIELD(comb), far, error));
    return mn_check_vector(FIELD(tie_point), far, error);
#undef FIELD
}

// What makes a def's choices impossible together or on this mesh, if anything does.
static const char *conflict(const mane_grow_def *def, const mane_mesh *mesh) {
    if (def->region == MANE_REGION_MASK && !mesh->uvs)
        return "the region is a mask, and the mesh has no UVs to lay it by";
    if (def->region == MANE_REGION_MASK &&
        !(def->mask.pixels && def->mask.width && def->mask.height))
        return "the region is a mask, and the mask has no pixels";
    if (def->region == MANE_REGION_COLORS && !mesh->colors)
        return "the region is the mesh's colours, and the mesh has none";
    if (def->region == MANE_REGION_HALF_SPACE && v3_length(def->region_normal) == 0)
        return "the region is a half space, and region_normal is zero";
    if (def->character &&
        mesh->triangle_count != mane_character_mesh(def->character)->triangle_count)
        return "the mesh is not that of the character";
    if (def->tied && def->segments < 2)
        return "tied hair needs at least 2 segments";
    return NULL;
}

static bool needs_head(const mane_grow_def *def) {
    return def->region == MANE_REGION_SCALP || def->region == MANE_REGION_RUFF || def->parted ||
           def->fringe > 0 || def->tuck > 0;
}

mane_status mn_take_grow_def(mane_grow_def *def, mane_head *head, const mane_grow_def *given,
                             const mane_mesh *mesh, mane_error *error) {
    *def = mane_default_grow_def();
    MN_TRY(mn_take_def(def, given, "grow_def", error));
    MN_TRY(check_numbers(def, error));
    MN_TRY(check_places(def, error));
    const char *problem = conflict(def, mesh);
    if (problem)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "%s", problem);
    if (needs_head(def))
        MN_TRY(mn_choose_head(head, def, mesh, error));
    def->head = needs_head(def) ? head : NULL;
    const mane_allocator allocator = def->allocator;
    return mn_take_allocator(&def->allocator, &allocator, error);
}

mane_status mn_check_reach(const char *name, const vec3 *points, size_t count, mane_error *error) {
    box bounds = box_of(points, count);
    if (f_max(v3_largest(bounds.high), v3_largest(v3_scale(bounds.low, -1))) > MANE_MAX_GROWN_REACH)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "%s reaches more than %g m from the origin", name,
                       MANE_MAX_GROWN_REACH);
    return MANE_OK;
}

mane_status mn_take_growing_mesh(mane_mesh *mesh, const mane_mesh *given, mane_error *error) {
    if (!given)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "mesh is NULL");
    MN_TRY(mn_take_mesh(mesh, given, error));
    return mn_check_reach("the mesh", mesh->positions, mesh->vertex_count, error);
}
