#include "cards/cap.h"

#include "base/nearest.h"
#include "groom/scalp.h"

enum { LAST = MN_CAP_NODES - 1, FEWEST_ROOTS = 50 };
// In the cap's radii.
#define MARGIN 0.2f
#define OFF_THE_DOME 0.07f
#define CLEARANCE 0.006f

static vec3 on_chart(const mn_cap *cap, vec3 point) {
    vec3 offset = v3_sub(point, cap->axes.origin);
    float x = v3_dot(offset, cap->axes.x), y = v3_dot(offset, cap->axes.y), aside = hypotf(x, y);
    float scale = cap->radius * atan2f(aside, v3_dot(offset, cap->axes.z)) / f_max(aside, 1e-12f);
    return v3(x * scale, y * scale, v3_length(offset));
}

vec3 mn_cap_direction(const mn_cap *cap, float x, float y) {
    float aside = hypotf(x, y), angle = f_min(aside / cap->radius, 3),
          scale = sinf(angle) / f_max(aside, 1e-12f);
    return affine_vector(&cap->axes, v3(x * scale, y * scale, cosf(angle)));
}

// A place on the chart, on a grid of so many cells a side.
static mane_vec2 on_grid(const mn_cap *cap, float x, float y, uint32_t cells) {
    const mn_tile *t = &cap->tile;
    return (mane_vec2){f_clamp((x - t->low.x) / t->size.x, 0, 0.99999f) * (float)cells,
                       f_clamp((y - t->low.y) / t->size.y, 0, 0.99999f) * (float)cells};
}

static mane_vec2 place_of_node(const mn_cap *cap, uint32_t column, uint32_t row, uint32_t cells) {
    const mn_tile *t = &cap->tile;
    return (mane_vec2){t->low.x + t->size.x * (float)column / (float)cells,
                       t->low.y + t->size.y * (float)row / (float)cells};
}

#define BILINEAR(nodes, at)                                                                        \
    f_lerp(f_lerp((nodes)[(int)(at).y][(int)(at).x], (nodes)[(int)(at).y][(int)(at).x + 1],        \
                  fmodf((at).x, 1)),                                                               \
           f_lerp((nodes)[(int)(at).y + 1][(int)(at).x],                                           \
                  (nodes)[(int)(at).y + 1][(int)(at).x + 1], fmodf((at).x, 1)),                    \
           fmodf((at).y, 1))

static float radius_at(const mn_cap *cap, float x, float y) {
    mane_vec2 at = on_grid(cap, x, y, LAST);
    return BILINEAR(cap->radii, at);
}

float mn_cap_share(const mn_cap *cap, float x, float y) {
    mane_vec2 at = on_grid(cap, x, y, LAST);
    return BILINEAR(cap->is_hairy, at);
}

vec3 mn_on_cap(const mn_cap *cap, vec3 point) {
    vec3 on = on_chart(cap, point);
    return v3(on.x, on.y, on.z - radius_at(cap, on.x, on.y));
}

// Each node takes the mean of the roots round it, and those with none that of their neighbours.
static void find_radii(mn_cap *cap, const vec3 *charted, uint32_t count) {
    float weights[MN_CAP_NODES][MN_CAP_NODES] = {0}, sums[MN_CAP_NODES][MN_CAP_NODES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        mane_vec2 at = on_grid(cap, charted[i].x, charted[i].y, LAST);
        weights[lrintf(at.y)][lrintf(at.x)] += 1;
        sums[lrintf(at.y)][lrintf(at.x)] += charted[i].z;
    }
    for (int round = 0; round < 60; round++)
        for (int y = 0; y <= LAST; y++)
            for (int x = 0; x <= LAST; x++) {
                float around =
                    !round ? 4 * cap->radius
                           : cap->radii[i_max(y - 1, 0)][x] + cap->radii[i_min(y + 1, LAST)][x] +
                                 cap->radii[y][i_max(x - 1, 0)] + cap->radii[y][i_min(x + 1, LAST)];
                cap->radii[y][x] = (4 * sums[y][x] + around) / (4 * weights[y][x] + 4);
            }
}

// Marks the nodes round each root that is on the dome, and gives the number of those.
static uint32_t mark_roots(mn_cap *cap, const vec3 *charted, uint32_t count) {
    uint32_t on_dome = 0;
    for (const vec3 *root = charted; root < charted + count; root++) {
        if (fabsf(root->z - radius_at(cap, root->x, root->y)) > OFF_THE_DOME * cap->radius ||
            hypotf(root->x, root->y) > 2.7f * cap->radius)
            continue;
        on_dome++;
        mane_vec2 at = on_grid(cap, root->x, root->y, LAST);
        for (int i = 0; i < 4; i++)
            cap->is_hairy[i_min(i_max((int)at.y + i / 2, 1), LAST - 1)]
                         [i_min(i_max((int)at.x + i % 2, 1), LAST - 1)] = true;
    }
    return on_dome;
}

// Roots are often sunk into the skin, and there are none past the hairline.
static bool rise_to_head(mn_cap *cap, const mane_mesh *head, const mane_allocator *allocator) {
    mn_tree tree;
    bool built = mn_tree_build(&tree, head->triangle_count, mn_triangle_bounds, head, allocator);
    float reach = OFF_THE_DOME * cap->radius;
    for (uint32_t i = 0; built && i < MN_CAP_NODES * MN_CAP_NODES; i++) {
        float *radius = &cap->radii[i / MN_CAP_NODES][i % MN_CAP_NODES];
        mane_vec2 place = place_of_node(cap, i % MN_CAP_NODES, i / MN_CAP_NODES, LAST);
        vec3 direction = mn_cap_direction(cap, place.x, place.y);
        mn_spot spot = mn_nearest_spot(head, &tree, v3_step(cap->axes.origin, direction, *radius),
                                       reach * reach);
        if (spot.squared < reach * reach)
            *radius += f_max(-v3_dot(spot.away, direction), 0);
    }
    mn_tree_release(&tree, allocator);
    return built;
}

// Takes the roots to the chart.
static void lay_chart(mn_cap *cap, vec3 *roots, uint32_t count) {
    vec3 pole = v3_splat(0);
    for (uint32_t i = 0; i < count; i++)
        pole = v3_add(pole, v3_unit(v3_sub(roots[i], cap->axes.origin)));
    cap->axes.z = v3_unit(pole);
    // The chart is seen from outside with its Y down, as a picture is.
    cap->axes.x = v3_unit_or(v3_across(v3(1, 0, 0), cap->axes.z), v3(0, 0, 1));
    cap->axes.y = v3_cross(cap->axes.x, cap->axes.z);
    for (uint32_t i = 0; i < count; i++)
        roots[i] = on_chart(cap, roots[i]);
    box bounds = box_padded(box_of(roots, count), MARGIN * cap->radius);
    cap->tile.low = (mane_vec2){bounds.low.x, bounds.low.y};
    cap->tile.size = (mane_vec2){box_size(bounds).x, box_size(bounds).y};
}

bool mn_find_cap(mn_cap *cap, const mane_drawn_hair *hair, uint32_t hair_count,
                 const mane_mesh *head, mn_workspace *workspace) {
    size_t total = 0;
    for (uint32_t i = 0; i < hair_count; i++)
        total += hair[i].strands->count;
    vec3 *roots = MN_BORROW(workspace, vec3, total);
    if (!roots)
        return false;
    uint32_t count = 0, hairy = 0;
    for (const mane_drawn_hair *h = hair; h < hair + hair_count; h++)
        for (uint32_t i = 0; i < h->strands->count; i++)
            if (mn_segment_count(h->strands, i))
                roots[count++] = h->strands->points[h->strands->offsets[i]];
    mn_scalp sphere = count < FEWEST_ROOTS ? (mn_scalp){0}
                                           : mn_sphere_through(roots, count, box_of(roots, count));
    *cap = (mn_cap){.axes.origin = sphere.center, .radius = sphere.radius};
    if (!cap->radius)
        return true;
    lay_chart(cap, roots, count);
    find_radii(cap, roots, count);
    if (mark_roots(cap, roots, count) < count * 0.8) {
        cap->radius = 0;
        return true;
    }
    for (uint32_t i = 0; i < MN_CAP_NODES * MN_CAP_NODES; i++)
        hairy += cap->is_hairy[i / MN_CAP_NODES][i % MN_CAP_NODES];
    cap->spacing =
        sqrtf(cap->tile.size.x * cap->tile.size.y * (float)hairy / (LAST * LAST) / (float)count);
    return !head || rise_to_head(cap, head, &workspace->allocator);
}

// Whether any of what is painted lies in a triangle of a grid. `corners` are its vertices.
static bool is_painted(const mn_cap *cap, const mn_cap_mesh *mesh, const uint32_t *corners,
                       uint32_t cells) {
    mane_vec2 a = mesh->places[corners[0]], b = mesh->places[corners[1]],
              c = mesh->places[corners[2]];
    uint32_t steps = 2 * LAST / cells;
    for (uint32_t i = 0; i <= steps; i++)
        for (uint32_t j = 0; i + j <= steps; j++) {
            float u = (float)i / (float)steps, v = (float)j / (float)steps;
            if (mn_cap_share(cap, a.x + u * (b.x - a.x) + v * (c.x - a.x),
                             a.y + u * (b.y - a.y) + v * (c.y - a.y)) > 0.3f)
                return true;
        }
    return false;
}

static void lay_grid(mn_cap_mesh *mesh, const mn_cap *cap, uint32_t cells) {
    uint32_t side = cells + 1;
    mesh->vertex_count = side * side;
    mesh->triangle_count = 0;
    for (uint32_t i = 0; i < side * side; i++) {
        mane_vec2 place = mesh->places[i] = place_of_node(cap, i % side, i / side, cells);
        mesh->positions[i] = v3_step(cap->axes.origin, mn_cap_direction(cap, place.x, place.y),
                                     radius_at(cap, place.x, place.y));
    }
    for (uint32_t i = 0; i < 2 * cells * cells; i++) {
        uint32_t first = i / 2 / cells * side + i / 2 % cells,
                 *corners = mesh->indices + 3 * mesh->triangle_count;
        corners[0] = i % 2 ? first + side + 1 : first;
        corners[1] = i % 2 ? first + 1 : first + side;
        corners[2] = i % 2 ? first + side : first + 1;
        mesh->triangle_count += is_painted(cap, mesh, corners, cells);
    }
}

// Raises the corners of a triangle until the place with these weights is clear of the scalp.
static void raise(mn_cap_mesh *mesh, const mn_cap *cap, const uint32_t *corners,
                  const float weights[3]) {
    vec3 point = v3_splat(0);
    float squares = 0;
    for (int k = 0; k < 3; k++) {
        point = v3_step(point, mesh->positions[corners[k]], weights[k]);
        squares += weights[k] * weights[k];
    }
    vec3 on = mn_on_cap(cap, point);
    float lack = CLEARANCE * cap->radius - on.z;
    for (int k = 0; lack > 0 && mn_cap_share(cap, on.x, on.y) > 0.3f && k < 3; k++) {
        vec3 *corner = &mesh->positions[corners[k]];
        *corner = v3_step(*corner, v3_unit(v3_sub(*corner, cap->axes.origin)),
                          lack * weights[k] / squares);
    }
}

void mn_mesh_cap(mn_cap_mesh *mesh, const mn_cap *cap, uint32_t triangles) {
    enum { FEWEST_CELLS = 4, STEPS = 6 };
    for (uint32_t cells = u_min((uint32_t)sqrtf(2 * (float)triangles), MN_MOST_CAP_CELLS);;
         cells--) {
        mesh->vertex_count = mesh->triangle_count = 0;
        if (!cap->radius || cells < FEWEST_CELLS)
            return;
        lay_grid(mesh, cap, cells);
        if (mesh->triangle_count <= triangles)
            break;
    }
    for (uint32_t i = 0; i < 2 * mesh->triangle_count; i++)
        for (int u = 0; u <= STEPS; u++)
            for (int v = 0; u + v <= STEPS; v++)
                raise(mesh, cap, mesh->indices + 3 * (i % mesh->triangle_count),
                      (const float[]){(float)u / STEPS, (float)v / STEPS,
                                      (float)(STEPS - u - v) / STEPS});
}
