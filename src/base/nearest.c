#include "base/nearest.h"

box mn_triangle_bounds(const void *context, uint32_t item) {
    const mane_mesh *mesh = context;
    box bounds = box_empty();
    for (size_t corner = 0; corner < 3; corner++)
        bounds = box_with(bounds, mesh->positions[mesh->indices[3 * (size_t)item + corner]]);
    return bounds;
}

typedef struct search {
    const mane_mesh *mesh;
    vec3 point;
    mn_spot best;
} search;

static float share_along(vec3 point, vec3 side) {
    return f_clamp(v3_dot(point, side) / v3_dot(side, side), 0, 1);
}

static float visit_triangle(void *context, uint32_t triangle) {
    search *s = context;
    const uint32_t *corners = s->mesh->indices + 3 * (size_t)triangle;
    const vec3 *vertices = s->mesh->positions;
    vec3 p = v3_sub(s->point, vertices[corners[0]]);
    vec3 a = v3_sub(vertices[corners[1]], vertices[corners[0]]);
    vec3 b = v3_sub(vertices[corners[2]], vertices[corners[0]]), normal = v3_cross(a, b);
    float area = v3_dot(normal, normal), height = v3_dot(p, normal);
    if (area <= 1e-8f * v3_dot(a, a) * v3_dot(b, b) || height * height >= s->best.squared * area)
        return s->best.squared;
    float u = v3_dot(v3_cross(p, b), normal) / area, v = v3_dot(v3_cross(a, p), normal) / area;
    float far = share_along(v3_sub(p, a), v3_sub(b, a));
    // The face if the point is over it, and else the three sides.
    const mane_vec2 places[] = {
        {u, v}, {share_along(p, a), 0}, {0, share_along(p, b)}, {1 - far, far}};
    bool over_face = u >= 0 && v >= 0 && u + v <= 1;
    for (int i = over_face ? 0 : 1; i < (over_face ? 1 : 4); i++) {
        vec3 away = v3_step(v3_step(p, a, -places[i].x), b, -places[i].y);
        if (v3_dot(away, away) < s->best.squared)
            s->best = (mn_spot){triangle, places[i].x, places[i].y, away, v3_dot(away, away)};
    }
    return s->best.squared;
}

static search start_search(const mane_mesh *mesh, vec3 point, float reach_squared) {
    vec3 away = v3_sub(point, mesh->positions[mesh->indices[0]]);
    return (search){mesh, point, {.away = away, .squared = reach_squared}};
}

mn_spot mn_nearest_spot(const mane_mesh *mesh, const mn_tree *triangles, vec3 point,
                        float reach_squared) {
    search s = start_search(mesh, point, reach_squared);
    mn_tree_search(triangles, point, reach_squared, visit_triangle, &s);
    return s.best;
}

mn_spot mn_spot_on(const mane_mesh *mesh, uint32_t triangle, vec3 point) {
    search s = start_search(mesh, point, FLT_MAX);
    visit_triangle(&s, triangle);
    return s.best;
}
