#include "character/head.h"

#include "base/error.h"
#include "base/mesh.h"

// The box about all of the surface that lies above `level`.
static box bounds_above(const mane_mesh *mesh, float level) {
    box bounds = box_empty();
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        vec3 a = mesh->positions[mesh->indices[i]];
        vec3 b = mesh->positions[mesh->indices[i % 3 == 2 ? i - 2 : i + 1]];
        if (a.y >= level)
            bounds = box_with(bounds, a);
        if ((a.y >= level) != (b.y >= level))
            bounds = box_with(bounds, v3_lerp(a, b, (level - a.y) / (b.y - a.y)));
    }
    return bounds;
}

// The top of a ball is wider than it is deep until it is half of the ball. So a cap that is
// deepened to its own half width, again and again, comes to rest at the middle of the skull.
static mane_status find_head(const mane_mesh *mesh, mane_head *head, mane_error *error) {
    box whole = bounds_above(mesh, -FLT_MAX), cap = whole;
    float height = box_size(whole).y, least = 0.02f * height, radius = least;
    for (int round = 0; round < 16 && height > 0; round++) {
        cap = bounds_above(mesh, whole.high.y - radius);
        radius = f_max(radius, (box_size(cap).x + box_size(cap).z) / 4);
    }
    if (!(radius > least && radius < 0.75f * height))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "found no head at the top of the mesh: stand it upright, with Y up, or say "
                       "where its head is");
    vec3 center = v3(box_center(cap).x, whole.high.y - radius, box_center(cap).z);
    *head = (mane_head){center, radius, {0, 0, 1}};
    return MANE_OK;
}

mane_status mane_find_head(const mane_mesh *mesh, mane_head *head, mane_error *error) {
    MN_REQUIRE(head, error);
    MN_REQUIRE(mesh, error);
    mane_mesh checked;
    MN_TRY(mn_take_mesh(&checked, mesh, error));
    return find_head(&checked, head, error);
}

mane_status mn_take_head(mane_head *head, const mane_head *given, const mane_mesh *mesh,
                         mane_error *error) {
    if (!given)
        return find_head(mesh, head, error);
    MN_TRY(mn_check_vector("the head's center", given->center, 1e6, error));
    MN_TRY(mn_check_range("the head's radius", given->radius, 1e-4, 1e3, error));
    MN_TRY(mn_check_vector("the head's facing", given->facing, 1e6, error));
    vec3 level = v3(given->facing.x, 0, given->facing.z);
    if (v3_length(level) < 1e-6f)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the head's facing has no level part");
    *head = (mane_head){given->center, given->radius, v3_unit(level)};
    return MANE_OK;
}

// The hairline's height, by the cosine of the angle round the head from straight ahead.
static float hairline(float ahead) {
    static const mane_vec2 line[] = {{1, 0.6f},       {0.85f, 0.56f},   // the forehead
                                     {0.72f, 0.38f},  {0.62f, 0.08f},   // the temple
                                     {0.4f, -0.2f},   {0.24f, -0.4f},   // the sideburn
                                     {0.14f, -0.02f}, {-0.26f, -0.02f}, // over the ear
                                     {-0.45f, -0.4f}, {-0.72f, -0.78f}, // behind it
                                     {-1.01f, -0.86f}};                 // the nape
    int i = 1;
    while (line[i].x > ahead)
        i++;
    return f_lerp(line[i - 1].y, line[i].y, (ahead - line[i - 1].x) / (line[i].x - line[i - 1].x));
}

float mn_above_hairline(vec3 point) {
    return point.y - hairline(v3_unit_or(v3(point.x, 0, point.z), v3(0, 0, 1)).z);
}
