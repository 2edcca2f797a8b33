#include "grow/skin.h"

// How many pushes a point gets before it is taken to be in a crevice.
enum { PUSHES = 6 };

// A push aims at this many gaps, so that rounding does not call for another.
static const float margin = 1.05f;

static box triangle_bounds(const void *context, uint32_t triangle) {
    const mane_mesh *mesh = context;
    box bounds = box_empty();
    for (size_t corner = 0; corner < 3; corner++)
        bounds = box_with(bounds, mesh->positions[mesh->indices[3 * (size_t)triangle + corner]]);
    return bounds;
}

bool mn_skin_build(mn_skin *skin, const mane_mesh *mesh, mn_crew *crew,
                   const mane_allocator *allocator) {
    mane_simd simd;
    (void)mn_take_simd(&simd, MANE_SIMD_BEST, NULL);
    *skin = (mn_skin){.mesh = mesh, .feel = MN_WIDE_PICK(mn_feel, simd)};
    skin->field = mn_field_create(mesh, crew, simd, allocator);
    if (!skin->field)
        return false;
    skin->doubt = 1.5f * skin->field->grids[FINE].cell;
    return mn_tree_build(&skin->triangles, mesh->triangle_count, triangle_bounds, mesh, allocator);
}

void mn_skin_release(mn_skin *skin, const mane_allocator *allocator) {
    if (skin->field)
        mn_field_destroy(skin->field, allocator);
    mn_tree_release(&skin->triangles, allocator);
}

typedef struct closest {
    const mane_mesh *mesh;
    vec3 point;
    vec3 away; // from the closest place so far
    float squared;
} closest;

static void consider(closest *c, vec3 away) {
    if (v3_dot(away, away) < c->squared) {
        c->away = away;
        c->squared = v3_dot(away, away);
    }
}

static float visit_triangle(void *context, uint32_t triangle) {
    closest *c = context;
    const uint32_t *corners = c->mesh->indices + 3 * (size_t)triangle;
    const vec3 *p = c->mesh->positions;
    vec3 normal = v3_unit(
        v3_cross(v3_sub(p[corners[1]], p[corners[0]]), v3_sub(p[corners[2]], p[corners[0]])));
    float height = v3_dot(v3_sub(c->point, p[corners[0]]), normal);
    if (height * height >= c->squared)
        return c->squared;
    bool over_face = true;
    for (int i = 0; i < 3; i++) {
        vec3 side = v3_sub(p[corners[(i + 1) % 3]], p[corners[i]]);
        vec3 away = v3_sub(c->point, p[corners[i]]);
        if (v3_dot(v3_cross(side, away), normal) > 0)
            continue;
        over_face = false;
        float share = v3_dot(away, side) / f_max(v3_dot(side, side), FLT_MIN);
        consider(c, v3_step(away, side, -f_clamp(share, 0, 1)));
    }
    if (over_face)
        consider(c, v3_scale(normal, height));
    return c->squared;
}

// Whether a triangle is within `gap` of a point, and then the move to a little farther from it.
static bool is_crowded(const mn_skin *skin, vec3 point, float gap, vec3 *push) {
    closest c = {.mesh = skin->mesh, .point = point, .squared = gap * gap};
    mn_tree_search(&skin->triangles, point, c.squared, visit_triangle, &c);
    *push = v3_sub(v3_scale(v3_unit(c.away), margin * gap), c.away);
    return c.squared < gap * gap;
}

// The field tells inside from outside, and the triangles tell the exact distance.
static bool needs_push(const mn_skin *skin, vec3 point, mn_touch touch, float gap, vec3 *push) {
    if (touch.distance > gap + skin->doubt)
        return false;
    *push = v3_splat(0);
    if (touch.distance > 0.5f * gap && !is_crowded(skin, point, gap, push))
        return false;
    if (v3_dot(*push, touch.normal) <= 0)
        *push = v3_scale(touch.normal, margin * gap - touch.distance);
    return true;
}

vec3 mn_skin_clear(const mn_skin *skin, vec3 point, mn_touch touch, const mn_leeway *leeway) {
    vec3 moved = point, push;
    for (int i = 0; i < PUSHES && v3_distance(moved, point) < leeway->reach; i++) {
        if (!needs_push(skin, moved, touch, leeway->gap, &push))
            return moved;
        moved = v3_add(moved, push);
        touch = skin_touch(skin, moved);
    }
    // Hair that is rooted in a crevice or a buried part, such as an eyeball, only keeps its gap.
    if (v3_distance(moved, point) >= leeway->reach)
        moved = point;
    float stride = 0.25f * leeway->gap;
    while (is_crowded(skin, moved, leeway->gap, &push)) {
        moved = v3_step(v3_add(moved, push), leeway->escape, stride);
        stride *= 1.3f;
    }
    return moved;
}
