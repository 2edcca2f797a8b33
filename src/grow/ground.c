#include "grow/ground.h"

#include "base/nearest.h"

// How many pushes a point gets before it is taken to be in a crevice.
enum { PUSHES = 6 };

// A push aims at this many gaps, so that rounding does not call for another.
static const float margin = 1.05f;

bool mn_ground_build(mn_ground *ground, const mane_mesh *mesh, mn_crew *crew,
                     const mane_allocator *allocator) {
    mane_simd simd;
    (void)mn_take_simd(&simd, MANE_SIMD_BEST, NULL);
    *ground = (mn_ground){.mesh = mesh, .feel = MN_WIDE_PICK(mn_feel, simd)};
    // Hair may be rooted on a buried surface, as under a hat.
    ground->field = mn_field_create(mesh, 1, false, crew, simd, allocator);
    if (!ground->field)
        return false;
    ground->doubt = 1.5f * ground->field->grids[FINE].lattice.cell;
    return mn_tree_build(&ground->triangles, mesh->triangle_count, mn_triangle_bounds, mesh,
                         allocator);
}

void mn_ground_release(mn_ground *ground, const mane_allocator *allocator) {
    mn_field_release(ground->field, allocator);
    mn_tree_release(&ground->triangles, allocator);
}

// Whether a triangle is within `gap` of a point, and then the move to a little farther from it.
static bool is_crowded(const mn_ground *ground, vec3 point, float gap, vec3 *push) {
    mn_spot c = mn_nearest_spot(ground->mesh, &ground->triangles, point, gap * gap);
    *push = v3_sub(v3_scale(v3_unit(c.away), margin * gap), c.away);
    return c.squared < gap * gap;
}

// The field tells inside from outside, and the triangles tell the exact distance.
static bool needs_push(const mn_ground *ground, vec3 point, mn_touch touch, float gap, vec3 *push) {
    if (touch.distance > gap + ground->doubt)
        return false;
    *push = v3_splat(0);
    if (touch.distance > 0.5f * gap && !is_crowded(ground, point, gap, push))
        return false;
    if (v3_dot(*push, touch.normal) <= 0)
        *push = v3_scale(touch.normal, margin * gap - touch.distance);
    return true;
}

vec3 mn_ground_clear(const mn_ground *ground, vec3 point, mn_touch touch, const mn_leeway *leeway) {
    vec3 moved = point, push;
    for (int i = 0; i < PUSHES && v3_distance(moved, point) < leeway->reach; i++) {
        if (!needs_push(ground, moved, touch, leeway->gap, &push))
            return moved;
        moved = v3_add(moved, push);
        touch = ground_touch(ground, moved);
    }
    // Hair that is rooted in a crevice or a buried part, such as an eyeball, only keeps its gap.
    if (v3_distance(moved, point) >= leeway->reach)
        moved = point;
    float stride = 0.25f * leeway->gap;
    while (is_crowded(ground, moved, leeway->gap, &push)) {
        moved = v3_step(v3_add(moved, push), leeway->escape, stride);
        stride *= 1.3f;
    }
    return moved;
}
