// Finding the samples that lie inside the mesh, as where its pieces overlap or a joint folds. The
// side of such a sample that faces out is not outside, and would make a hole in the field.
//
// A line along Z through a sample counts the surfaces that it enters and leaves. The sample is
// buried only if both halves of the line say so, which an open sheet alone cannot bring about.
#include "field/sites.h"

#include <string.h>

// How far in front of its surface a sample is tried, in cells.
static const float lift = 0.05f;

// Columns along Z, in which the probes are sorted.
typedef struct columns {
    box bounds;
    float per_x, per_y;
} columns;

static uint32_t column_along(float distance, float per) {
    return (uint32_t)f_clamp(distance * per, 0, COLUMNS_ACROSS - 1);
}

static uint32_t column_at(const columns *all, float x, float y) {
    return column_along(y - all->bounds.low.y, all->per_y) * COLUMNS_ACROSS +
           column_along(x - all->bounds.low.x, all->per_x);
}

static bool holds(box bounds, vec3 p) { return !box_is_empty(box_overlap(bounds, (box){p, p})); }

// Afterwards column i has the probes from starts[i] up to starts[i + 1].
static void sort_probes(const mn_field *field, const columns *all, box spared) {
    const mn_grid *grid = &field->grids[FINE];
    uint32_t *starts = field->column_starts;
    memset(starts, 0, (COLUMNS + 1) * sizeof *starts);
    for (int placing = 0; placing < 2; placing++) {
        for (uint32_t i = 0; i < grid->sample_count; i++) {
            const mn_sample *sample = &grid->samples[i];
            if (!holds(all->bounds, sample->position) || holds(spared, sample->position))
                continue;
            vec3 p = v3_step(sample->position, sample->normal, lift * grid->spacing);
            uint32_t *start = &starts[column_at(all, p.x, p.y)];
            if (placing)
                field->probes[--*start] = (mn_probe){p, i, {0, 0}};
            else
                ++*start;
        }
        for (uint32_t i = 0; !placing && i < COLUMNS; i++)
            starts[i + 1] += starts[i];
    }
}

static float turning(vec3 a, vec3 b) { return a.x * b.y - a.y * b.x; }

static void cross(mn_probe *probe, const vec3 corners[3]) {
    vec3 a = v3_sub(corners[0], probe->position), b = v3_sub(corners[1], probe->position),
         c = v3_sub(corners[2], probe->position);
    float u = turning(b, c), v = turning(c, a), w = turning(a, b);
    if (f_min(u, f_min(v, w)) * f_max(u, f_max(v, w)) <= 0)
        return;
    bool behind = u * a.z + v * b.z + w * c.z > 0;
    probe->depths[behind == (u > 0)] += behind ? 1 : -1;
}

void mn_bury_samples(mn_field *field, const mane_mesh *mesh, box spared) {
    mn_grid *grid = &field->grids[FINE];
    const mn_lattice *lattice = &grid->lattice;
    vec3 size =
        v3_scale(v3((float)lattice->nx, (float)lattice->ny, (float)lattice->nz), lattice->cell);
    columns all = {{lattice->origin, v3_add(lattice->origin, size)},
                   COLUMNS_ACROSS / size.x,
                   COLUMNS_ACROSS / size.y};
    sort_probes(field, &all, spared);
    const uint32_t *starts = field->column_starts;
    for (uint32_t i = 0; starts[COLUMNS] && i < mesh->triangle_count; i++) {
        const uint32_t *index = mesh->indices + 3 * (size_t)i;
        vec3 corners[3] = {mesh->positions[index[0]], mesh->positions[index[1]],
                           mesh->positions[index[2]]};
        box around = box_with(box_with((box){corners[0], corners[0]}, corners[1]), corners[2]);
        if (around.high.y < all.bounds.low.y || around.low.y > all.bounds.high.y ||
            around.high.x < all.bounds.low.x || around.low.x > all.bounds.high.x)
            continue;
        uint32_t first = column_at(&all, around.low.x, around.low.y),
                 last = column_at(&all, around.high.x, around.high.y);
        for (uint32_t width = (last - first) % COLUMNS_ACROSS + 1; first <= last;
             first += COLUMNS_ACROSS)
            for (uint32_t k = starts[first]; k < starts[first + width]; k++)
                cross(&field->probes[k], corners);
    }
    memset(grid->buried, 0, grid->sample_count * sizeof *grid->buried);
    for (const mn_probe *probe = field->probes; probe < field->probes + starts[COLUMNS]; probe++)
        grid->buried[probe->sample] = (float)probe->depths[0] * field->outward > 0 &&
                                      (float)probe->depths[1] * field->outward > 0;
}
