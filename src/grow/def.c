#include "grow/def.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/mesh.h"
#include "base/pool.h"
#include "grow/head.h"

MN_DEFINE_DEFAULT(mane_grow_def, mane_default_grow_def, .count = 10000, .segments = 8,
                  .region_radius = 0.1f, .region_extent = {0.1f, 0.1f, 0.1f},
                  .region_normal = {0, 1, 0}, .max_slope = (float)MN_PI, .length = 0.05f,
                  .comb = {0, -1, 0}, .lift = 1, .clearance = 0.0015f, .tie_radius = 0.012f,
                  .clump_size = 0.015f, .clump_reach = 1, .wave_length = 0.1f, .curl_pitch = 0.03f,
                  .threads = u_min(mn_processor_count(), MANE_MAX_THREADS))

static mane_status check_numbers(const mane_grow_def *def, mane_error *error) {
    const double least = 1e-6, most = 1e4, far = MANE_MAX_GROWN_REACH;
#define FIELD(name) #name, def->name
    const struct {
        const char *name;
        double value, low, high;
    } numbers[] = {
        {FIELD(count), 1, MANE_MAX_STRANDS},
        {FIELD(segments), 1, MANE_MAX_GROWN_SEGMENTS},
        {FIELD(region), MANE_REGION_ALL, MANE_REGION_HALF_SPACE},
        {FIELD(region_radius), 0, far},
        {FIELD(max_slope), 0, MN_PI},
        {FIELD(length), least, most},
        {FIELD(length_variation), 0, 0.95},
        {FIELD(hem_height), -far, far},
        {FIELD(lift), 0, 1},
        {FIELD(upright), 0, 1},
        {FIELD(tousle), 0, MN_PI},
        {FIELD(droop), 0, 1e6},
        {FIELD(volume), 0, most},
        {FIELD(clearance), least, most},
        {FIELD(parting), -0.6, 0.6},
        {FIELD(fringe), 0, 1.5},
        {FIELD(tuck), 0, 1},
        {FIELD(tie_radius), least, most},
        {FIELD(clump), 0, 1},
        {FIELD(clump_size), least, most},
        {FIELD(clump_reach), 0.01, 1},
        {FIELD(wave), 0, most},
        {FIELD(wave_length), least, most},
        {FIELD(curl_radius), 0, most},
        {FIELD(curl_pitch), least, most},
        {FIELD(frizz), 0, most},
        {FIELD(flyaways), 0, 1},
        {FIELD(width), 0, most},
        {FIELD(taper), 0, 1},
    };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        MN_TRY(mn_check_range(numbers[i].name, numbers[i].value, numbers[i].low, numbers[i].high,
                              error));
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
