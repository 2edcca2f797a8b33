// Meshing the figure by surface nets: a vertex in each cell of a grid that the surface crosses, and
// two triangles about each edge that it crosses.
#include <mane/grow.h>

#include "base/error.h"
#include "base/memory.h"
#include "grow/curve.h"
#include "grow/figure.h"

struct mane_mannequin {
    mane_allocator allocator;
    mane_mesh mesh; // a view of the arrays below
    vec3 *positions, *normals;
    mane_vec2 *uvs;
    uint32_t *indices;
};

enum { MOST_PLANES = 160 };

// The grid's planes along an axis, in millimetres, are closest together over the face.
static const struct {
    float low, high, face_low, face_high, fine, coarse;
} axes[3] = {
    {-215, 215, -26, 26, 3, 15}, {-372, 105, -82, -14, 2.3f, 15}, {-135, 120, -10, 95, 4.8f, 12}};

typedef struct grid {
    float planes[3][MOST_PLANES];
    uint32_t counts[3], strides[3];
    float *distances;   // per node
    uint32_t *vertices; // per cell, which goes by its lowest node
} grid;

static uint32_t place_planes(grid *g) {
    uint32_t nodes = 1;
    for (int axis = 0; axis < 3; axis++) {
        float *planes = g->planes[axis];
        uint32_t count = 1;
        for (planes[0] = axes[axis].low; planes[count - 1] < axes[axis].high; count++) {
            float at = planes[count - 1];
            float off_face = f_max(f_max(axes[axis].face_low - at, at - axes[axis].face_high), 0);
            planes[count] = at + f_min(axes[axis].fine + 0.085f * off_face, axes[axis].coarse);
        }
        g->counts[axis] = count;
        g->strides[axis] = nodes;
        nodes *= count;
    }
    return nodes;
}

static vec3 node_position(const grid *g, uint32_t node) {
    return v3(g->planes[0][node % g->counts[0]], g->planes[1][node / g->strides[1] % g->counts[1]],
              g->planes[2][node / g->strides[2]]);
}

// The figure keeps clear of the grid's sides, so that an index that wraps round crosses nothing.
static bool is_crossed(const grid *g, uint32_t node, int axis) {
    return (g->distances[node] < 0) != (g->distances[node + g->strides[axis]] < 0);
}

// The mean of the points where the surface crosses a cell's edges, if it does.
static bool cell_vertex(const grid *g, uint32_t cell, vec3 *vertex) {
    vec3 sum = {0};
    float crossings = 0;
    for (int edge = 0; edge < 12; edge++) {
        int axis = edge / 4;
        uint32_t from = cell + (edge & 1) * g->strides[(axis + 1) % 3] +
                        (edge >> 1 & 1) * g->strides[(axis + 2) % 3];
        if (!is_crossed(g, from, axis))
            continue;
        uint32_t to = from + g->strides[axis];
        float share = g->distances[from] / (g->distances[from] - g->distances[to]);
        sum = v3_add(sum, v3_lerp(node_position(g, from), node_position(g, to), share));
        crossings++;
    }
    *vertex = v3_scale(sum, 1 / f_max(crossings, 1));
    return crossings > 0;
}

static vec3 gradient(vec3 p) {
    float slopes[3];
    for (int axis = 0; axis < 3; axis++) {
        vec3 step = v3(axis == 0, axis == 1, axis == 2);
        slopes[axis] =
            (mn_figure_distance(v3_add(p, step)) - mn_figure_distance(v3_sub(p, step))) / 2;
    }
    return v3(slopes[0], slopes[1], slopes[2]);
}

// The figure seen from above and spread flat: the crown in the middle, and the face below it.
static mane_vec2 uv_at(vec3 p) {
    const vec3 crown = {0, 91, -15};
    vec3 away = v3_sub(p, crown), level = v3_unit_or(v3(away.x, 0, away.z), v3(0, 0, 1));
    float radius = 0.5f * v3_length(away) / 540;
    return (mane_vec2){0.5f + radius * level.x, 0.5f + radius * level.z};
}

static void set_vertex(mane_mannequin *mannequin, uint32_t vertex, vec3 p) {
    vec3 slope = gradient(p);
    p = v3_step(p, slope, -mn_figure_distance(p) / f_max(v3_dot(slope, slope), 0.5f));
    mannequin->positions[vertex] = v3_step(v3(0, 1.55f, 0), p, 0.001f);
    mannequin->normals[vertex] = v3_unit(gradient(p));
    mannequin->uvs[vertex] = uv_at(p);
}

// Splits the quad about a crossed edge along its shorter diagonal.
static void set_quad(mane_mannequin *mannequin, uint32_t *indices, const grid *g, uint32_t node,
                     int axis) {
    bool inside = g->distances[node] < 0;
    uint32_t u = g->strides[(axis + (inside ? 1 : 2)) % 3],
             v = g->strides[(axis + (inside ? 2 : 1)) % 3];
    const uint32_t quad[] = {g->vertices[node - u - v], g->vertices[node - v], g->vertices[node],
                             g->vertices[node - u]};
    const vec3 *p = mannequin->positions;
    int first = v3_distance(p[quad[0]], p[quad[2]]) > v3_distance(p[quad[1]], p[quad[3]]);
    static const int corners[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++)
        indices[i] = quad[(first + corners[i]) % 4];
}

static bool build(mane_mannequin *mannequin, grid *g, uint32_t nodes) {
    for (uint32_t node = 0; node < nodes; node++)
        g->distances[node] = mn_figure_distance(node_position(g, node));
    uint32_t cells = nodes - g->strides[0] - g->strides[1] - g->strides[2];
    uint32_t vertex_count = 0, quad_count = 0;
    vec3 p;
    for (uint32_t cell = 0; cell < cells; cell++) {
        g->vertices[cell] = vertex_count;
        vertex_count += cell_vertex(g, cell, &p);
        quad_count += is_crossed(g, cell, 0) + is_crossed(g, cell, 1) + is_crossed(g, cell, 2);
    }

    const mane_allocator *allocator = &mannequin->allocator;
    mannequin->positions = MN_NEW(allocator, vec3, vertex_count);
    mannequin->normals = MN_NEW(allocator, vec3, vertex_count);
    mannequin->uvs = MN_NEW(allocator, mane_vec2, vertex_count);
    mannequin->indices = MN_NEW(allocator, uint32_t, 6 * (size_t)quad_count);
    if (!mannequin->positions || !mannequin->normals || !mannequin->uvs || !mannequin->indices)
        return false;
    uint32_t *indices = mannequin->indices;
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (!cell_vertex(g, cell, &p))
            continue;
        set_vertex(mannequin, g->vertices[cell], p);
        for (int axis = 0; axis < 3; axis++)
            if (is_crossed(g, cell, axis)) {
                set_quad(mannequin, indices, g, cell, axis);
                indices += 6;
            }
    }
    mannequin->mesh = (mane_mesh){.size = sizeof(mane_mesh),
                                  .vertex_count = vertex_count,
                                  .triangle_count = 2 * quad_count,
                                  .positions = mannequin->positions,
                                  .indices = mannequin->indices,
                                  .normals = mannequin->normals,
                                  .uvs = mannequin->uvs};
    return true;
}

mane_status mane_mannequin_create(const mane_allocator *allocator, mane_mannequin **mannequin,
                                  mane_error *error) {
    MN_REQUIRE(mannequin, error);
    mane_allocator kept;
    MN_TRY(mn_take_allocator(&kept, allocator, error));
    mane_mannequin *made = MN_NEW(&kept, mane_mannequin, 1);
    if (!made)
        return MN_OUT_OF_MEMORY(error);
    made->allocator = kept;
    grid g;
    uint32_t nodes = place_planes(&g);
    g.distances = MN_NEW(&kept, float, nodes);
    g.vertices = MN_NEW(&kept, uint32_t, nodes);
    bool built = g.distances && g.vertices && build(made, &g, nodes);
    mn_release(&kept, g.distances);
    mn_release(&kept, g.vertices);
    if (!built) {
        mane_mannequin_destroy(made);
        return MN_OUT_OF_MEMORY(error);
    }
    *mannequin = made;
    return MANE_OK;
}

void mane_mannequin_destroy(mane_mannequin *mannequin) {
    if (!mannequin)
        return;
    mn_release(&mannequin->allocator, mannequin->positions);
    mn_release(&mannequin->allocator, mannequin->normals);
    mn_release(&mannequin->allocator, mannequin->uvs);
    mn_release(&mannequin->allocator, mannequin->indices);
    mn_release(&mannequin->allocator, mannequin);
}

const mane_mesh *mane_mannequin_mesh(const mane_mannequin *mannequin) {
    return mannequin ? &mannequin->mesh : NULL;
}
