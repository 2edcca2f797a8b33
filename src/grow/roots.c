// The triangles are laid end to end, neighbours together, along a line as long as their area. A
// Halton sequence (Halton, 1960) picks places on that line, and the region keeps or drops each.
#include "grow/roots.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/morton.h"
#include "field/sites.h"
#include "grow/curve.h"
#include "grow/drives.h"
#include "grow/head.h"

// How many points are tried over the whole mesh, to find the triangles that the region touches.
static const double survey_points = 250000;

typedef struct spreader {
    const mn_terrain *terrain;
    const mane_mesh *mesh;
    const mane_grow_def *def;
    float lowest_normal; // the Y of a normal at the steepest slope
    float outward;       // -1 for a mesh that winds the wrong way
    uint32_t count;      // of triangles in the region
    mn_ranked *triangles;
    double *ends; // the area up to the end of each
} spreader;

static double wrapped(double x) { return x - floor(x); }

// No region takes in a character's hat, or what it holds.
static bool is_worn(const mane_character *character, uint32_t triangle) {
    uint8_t role = character ? character->scalp.facets[triangle].role : MANE_ROLE_SKIN;
    return role == MANE_ROLE_HAT || role == MANE_ROLE_HELD;
}

// Makes the root for a point of the unit square, spread over a triangle, and gives the density.
static float try_root(const spreader *s, uint32_t triangle, float x, float y, bool broadly,
                      mn_root *root) {
    const mane_mesh *mesh = s->mesh;
    const uint32_t *corners = mesh->indices + 3 * (size_t)triangle;
    float u = sqrtf(x) * (1 - y), v = sqrtf(x) * y;
    vec3 flat = v3_scale(v3_unit(area_vector(mesh, triangle)), s->outward);
    *root = (mn_root){.position = mix_corners(mesh->positions, corners, u, v),
                      .normal = flat,
                      .triangle = triangle,
                      .u = u,
                      .v = v};
    if (mesh->normals) {
        vec3 smooth = v3_unit_or(mix_corners(mesh->normals, corners, u, v), flat);
        // Toon characters have normals that are bent for their shading, and say little of the
        // surface.
        float agreement = v3_dot(smooth, flat);
        root->normal = v3_unit(v3_lerp(flat, v3_scale(smooth, agreement < 0 ? -1 : 1),
                                       ease(fabsf(agreement), 0.7f, 0.9f)));
    }
    if (mesh->uvs) {
        mane_vec2 a = mesh->uvs[corners[0]], b = mesh->uvs[corners[1]], c = mesh->uvs[corners[2]];
        root->uv = (mane_vec2){(1 - u - v) * a.x + u * b.x + v * c.x,
                               (1 - u - v) * a.y + u * b.y + v * c.y};
    }
    if (root->normal.y < s->lowest_normal || is_worn(s->def->character, triangle))
        return 0;
    root->density = mn_zone_weight(s->terrain, &s->def->zone, root, broadly);
    return root->density > 0 ? root->density * mn_driven_density(s->terrain, s->def, root) : 0;
}

static bool touches_region(const spreader *s, uint32_t triangle, uint32_t tries) {
    mn_root root;
    for (uint32_t i = 1; i <= tries; i++)
        if (try_root(s, triangle, (float)van_der_corput(i, 2), (float)van_der_corput(i, 3), true,
                     &root) > 0)
            return true;
    return false;
}

static void line_up_triangles(spreader *s, double whole) {
    const mane_mesh *mesh = s->mesh;

    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        float area = v3_length(area_vector(mesh, i));
        if (area > 0 && touches_region(s, i, 4 + (uint32_t)(survey_points * area / whole))) {
            vec3 middle = mix_corners(mesh->positions, mesh->indices + 3 * (size_t)i, 0.33f, 0.33f);
            s->triangles[s->count++] = (mn_ranked){mn_morton(middle, s->terrain->bounds), i};
        }
    }
    mn_sort_ranked(s->triangles, s->count);
    double sum = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        sum += v3_length(area_vector(mesh, s->triangles[i].index));
        s->ends[i] = sum;
    }
}

static bool try_candidate(const spreader *s, uint64_t i, vec3 shift, mn_root *root) {
    double place = wrapped(van_der_corput(i, 2) + shift.x) * s->ends[s->count - 1];
    uint32_t low = 0, high = s->count - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (s->ends[middle] > place)
            high = middle;
        else
            low = middle + 1;
    }
    double start = low ? s->ends[low - 1] : 0;
    float x = f_min((float)((place - start) / (s->ends[low] - start)), 1);
    float y = (float)wrapped(van_der_corput(i, 3) + shift.y);
    return try_root(s, s->triangles[low].index, x, y, false, root) >
           wrapped(van_der_corput(i, 5) + shift.z);
}

static mane_status spread(spreader *s, mn_root *roots, float *area, mane_error *error) {

    line_up_triangles(s, mn_surface_area(s->mesh));
    if (s->count == 0)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "no part of the mesh lies in the region");
    rng random = rng_stream(s->def->seed, UINT32_MAX);
    vec3 shift = rng_in_ball(&random);
    uint64_t tried = 0;
    for (uint32_t found = 0; found < s->def->count; tried++) {
        if (tried > 100000 + 5000 * (uint64_t)found)
            return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                           "the region is too faint, or too small a part of its triangles");
        found += try_candidate(s, tried, shift, &roots[found]);
    }
    *area = (float)(s->ends[s->count - 1] * s->def->count / (double)tried);
    return MANE_OK;
}

mane_status mn_spread_roots(const mn_terrain *terrain, const mane_grow_def *def, mn_root *roots,
                            float *area, mane_error *error) {
    const mane_mesh *mesh = terrain->mesh;
    spreader s = {.terrain = terrain,
                  .mesh = mesh,
                  .def = def,
                  .lowest_normal = (float)mn_cos(def->max_slope) - 1e-5f,
                  .outward = terrain->skin.target.outward};
    s.triangles = MN_NEW(&def->allocator, mn_ranked, mesh->triangle_count);
    s.ends = MN_NEW(&def->allocator, double, mesh->triangle_count);
    mane_status status =
        s.triangles && s.ends ? spread(&s, roots, area, error) : MN_OUT_OF_MEMORY(error);
    mn_release(&def->allocator, s.triangles);
    mn_release(&def->allocator, s.ends);
    return status;
}
