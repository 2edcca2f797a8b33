#include "modelled/hull.h"

enum { MOST_BLURS = 4 };

// The deviation of the blur, in head radii.
static const float blur = 0.07f;

// With the weights 1, 2 and 1, along the axis whose nodes are `step` apart.
static void blur_along(int16_t *nodes, size_t count, size_t step, uint32_t length) {
    for (size_t block = 0; block < count; block += step * length)
        for (int16_t *line = nodes + block; line < nodes + block + step; line++) {
            int before = *line;
            for (size_t i = 0; i + 1 < length; i++) {
                int own = line[i * step];
                line[i * step] = (int16_t)((before + 2 * own + line[(i + 1) * step]) / 4);
                before = own;
            }
        }
}

static void smooth(const mn_grid *grid, float deviation) {
    const mn_lattice *lattice = &grid->lattice;
    size_t count = lattice_nodes(lattice);
    int32_t most = (int32_t)grid->reach * FIELD_UNITS_PER_CELL;
    for (size_t i = 0; i < count; i++)
        grid->distances[i] = (int16_t)i_min(i_max(grid->distances[i], -most), most);
    float cells = deviation / lattice->cell;
    for (int pass = (int)f_clamp(2 * cells * cells + 0.5f, 1, MOST_BLURS); pass > 0; pass--) {
        blur_along(grid->distances, count, 1, lattice->nx);
        blur_along(grid->distances, count, lattice->nx, lattice->ny);
        blur_along(grid->distances, count, (size_t)lattice->nx * lattice->ny, lattice->nz);
    }
}

bool mn_hull_create(mn_field **hull, const mane_modelled *m, const mane_body *body) {
    mane_world *world = body->world;
    const mane_mesh *solid = mane_modelled_solid(m);
    if (!solid || !body->field || body->skin)
        return true;
    *hull = mn_field_create(solid, 1, true, &world->crew, world->def.simd, &world->def.allocator);
    if (*hull)
        smooth(&(*hull)->grids[FINE], blur * m->head.radius);
    return *hull;
}
