#include "field/sites.h"

#include <string.h>

typedef struct triangle {
    vec3 corner, u, v;
} triangle;

static triangle triangle_of(const mane_mesh *mesh, uint32_t i) {
    const uint32_t *index = mesh->indices + 3 * (size_t)i;
    vec3 corner = mesh->positions[index[0]];
    return (triangle){corner, v3_sub(mesh->positions[index[1]], corner),
                      v3_sub(mesh->positions[index[2]], corner)};
}

double mn_surface_area(const mane_mesh *mesh) {
    double area = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        triangle t = triangle_of(mesh, i);
        area += v3_length(v3_cross(t.u, t.v)) / 2;
    }
    return area;
}

bool mn_is_inside_out(const mane_mesh *mesh, box bounds) {
    double volume = 0, unsigned_volume = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        triangle t = triangle_of(mesh, i);
        float cone = v3_dot(v3_sub(t.corner, box_center(bounds)), v3_cross(t.u, t.v));
        volume += cone;
        unsigned_volume += fabsf(cone);
    }
    vec3 size = box_size(bounds);
    return volume < -0.5 * unsigned_volume && -volume / 6 > 0.05 * size.x * size.y * size.z;
}

// Which way a normal mostly faces, of six.
static int facing(vec3 n) {
    float largest = f_max(fabsf(n.x), f_max(fabsf(n.y), fabsf(n.z)));
    return fabsf(n.x) == largest ? n.x < 0 : fabsf(n.y) == largest ? 2 + (n.y < 0) : 4 + (n.z < 0);
}

// Whether p, in cells, lies about as far along its normal as any other point in its cell has.
static bool is_on_top(uint8_t *top, vec3 p, vec3 normal) {
    const float per_cell = 128, tolerance = 32;
    vec3 within = v3_sub(p, v3(floorf(p.x) + 0.5f, floorf(p.y) + 0.5f, floorf(p.z) + 0.5f));
    float height = per_cell * (1 + v3_dot(within, normal));
    *top = (uint8_t)f_max(*top, height);
    return height + tolerance > (float)*top;
}

// False if p's cell has a site for that side already, or a layer farther out.
static bool take_cell(const mn_lattice *lattice, uint8_t *taken, uint8_t *tops, vec3 p, vec3 normal,
                      int side) {
    size_t cell = ((size_t)p.z * lattice->ny + (size_t)p.y) * lattice->nx + (size_t)p.x;
    if ((tops && !is_on_top(&tops[FACINGS * cell + side], p, normal)) || taken[cell] >> side & 1)
        return false;
    taken[cell] |= (uint8_t)(1 << side);
    return true;
}

// A triangle that only closes a T-junction faces any way. If that were inward, all the space that
// it is nearest to would seem to be inside.
static bool is_needle(triangle t, float doubled_area, float cell) {
    float length = f_max(v3_length(t.u), v3_length(t.v));
    return doubled_area < 1e-17f || doubled_area < length * f_min(1e-3f * length, 5e-3f * cell);
}

uint32_t mn_scatter_sites(const mn_lattice *lattice, const mane_mesh *mesh, float outward,
                          uint8_t *taken, uint8_t *tops, mn_site *sites) {
    uint32_t count = 0;
    memset(taken, 0, lattice_nodes(lattice));
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        triangle t = triangle_of(mesh, i);
        vec3 normal = v3_cross(t.u, t.v);
        if (is_needle(t, v3_length(normal), lattice->cell))
            continue;
        int side = facing(normal);
        normal = v3_scale(normal, outward / v3_length(normal));
        uint32_t nu = 1 + (uint32_t)(1.5f * v3_length(t.u) / lattice->cell);
        uint32_t nv = 1 + (uint32_t)(1.5f * v3_length(t.v) / lattice->cell);
        for (uint32_t a = 0; a < nu; a++)
            for (uint32_t b = 0; b < nv; b++) {
                mn_site site = {i, ((float)a + 1.0f / 3) / (float)nu,
                                ((float)b + 1.0f / 3) / (float)nv};
                float beyond = f_max(site.u + site.v - 1, 0);
                if (beyond > 0 && a && b)
                    break;
                // The first row and column follow the far edge, or a sliver would lose its tip.
                *(a ? &site.v : &site.u) -= beyond;
                vec3 p =
                    v3_step(v3_step(v3_sub(t.corner, lattice->origin), t.u, site.u), t.v, site.v);
                p = v3_scale(p, 1 / lattice->cell);
                if (!take_cell(lattice, taken, tops, p, normal, side))
                    continue;
                if (sites)
                    sites[count] = site;
                count++;
            }
    }
    return count;
}

float mn_move_samples(const mn_grid *grid, const mane_mesh *mesh, float outward) {
    float longest = 0;
    triangle t = {0};
    vec3 normal = {0};
    for (uint32_t i = 0; i < grid->sample_count; i++) {
        mn_site site = grid->sites[i];
        if (!i || site.triangle != grid->sites[i - 1].triangle) {
            t = triangle_of(mesh, site.triangle);
            normal = v3_scale(v3_unit(v3_cross(t.u, t.v)), outward);
        }
        vec3 position = v3_step(v3_step(t.corner, t.u, site.u), t.v, site.v);
        vec3 motion = v3_sub(position, grid->samples[i].position);
        grid->samples[i] = (mn_sample){position, normal, motion};
        box *run = &grid->run_bounds[i / SAMPLES_PER_RUN];
        *run = box_with(i % SAMPLES_PER_RUN ? *run : box_empty(), position);
        longest = f_max(longest, v3_dot(motion, motion));
    }
    return sqrtf(longest);
}
