// Finding the samples that lie inside the mesh, as where its pieces overlap or a joint folds. The
// side of such a sample that faces out is not outside, and would make a hole in the field.
//
// A line along Z through a sample counts the surfaces that it enters and leaves. The sample is
// buried only if both halves of the line say so, which an open sheet alone cannot bring about.
// This is voxelisation by counting along lines, after Nooruddin and Turk (2003).
#include "field/field.h"

#include "base/wide_vector.h"

#include <string.h>

// How far in front of its surface a sample is tried, in cells. A narrower crease is filled in.
static const float lift = 0.3f;

// A probe is a sample's place, and how many surfaces it is inside as seen from each end of Z. They
// are sorted into columns, of which the ith has those from starts[i] up to starts[i + 1].
typedef struct probes {
    box bounds;
    float per_x, per_y;
    uint32_t *starts, *samples;
    float *x, *y, *z, *below, *above;
} probes;

WIDE uint32_t column_at(const probes *all, vec3 p) {
    float x = f_clamp((p.x - all->bounds.low.x) * all->per_x, 0, COLUMNS_ACROSS - 1),
          y = f_clamp((p.y - all->bounds.low.y) * all->per_y, 0, COLUMN_ROWS - 1);
    return (uint32_t)((int32_t)y * COLUMNS_ACROSS + (int32_t)x);
}

// Meanwhile `buried` marks the samples that are to be tried.
static void sort_probes(const probes *all, const mn_grid *grid, box spared) {
    memset(all->starts, 0, (COLUMNS + 1) * sizeof *all->starts);
    for (int placing = 0; placing < 2; placing++) {
        for (uint32_t i = 0; i < grid->sample_count; i++) {
            const mn_sample *sample = &grid->samples[i];
            if (!placing)
                grid->buried[i] = box_holds(all->bounds, sample->position) &&
                                  !box_holds(spared, sample->position);
            if (!grid->buried[i])
                continue;
            vec3 p = v3_step(sample->position, sample->normal, lift * grid->spacing);
            uint32_t at = all->starts[column_at(all, p)] += placing ? UINT32_MAX : 1;
            if (placing) {
                all->samples[at] = i;
                all->x[at] = p.x, all->y[at] = p.y, all->z[at] = p.z;
                all->below[at] = all->above[at] = 0;
            }
        }
        for (uint32_t i = 0; !placing && i < COLUMNS; i++)
            all->starts[i + 1] += all->starts[i];
    }
}

WIDE wf turning(wv a, wv b) { return wf_sub(wf_mul(a.x, b.y), wf_mul(a.y, b.x)); }

// Counts a triangle for the probes from `first` up to `end` whose lines pass through it.
WIDE void cross(const probes *all, uint32_t first, uint32_t end, const vec3 corners[3]) {
    for (uint32_t k = first; k < end; k += LANES) {
        wv p = {wf_load(all->x + k), wf_load(all->y + k), wf_load(all->z + k)};
        wv a = wv_sub(wv_splat(corners[0]), p), b = wv_sub(wv_splat(corners[1]), p),
           c = wv_sub(wv_splat(corners[2]), p);
        wf u = turning(b, c), v = turning(c, a), w = turning(a, b);
        wm hit =
            wm_and(wf_less(wf_zero(), wf_mul(wf_min(u, wf_min(v, w)), wf_max(u, wf_max(v, w)))),
                   wf_less(wf_lane_index(), wf_splat((float)(end - k))));
        if (!wm_any(hit))
            continue;
        // This is positive behind the triangle, and `u` is if the triangle faces up Z.
        wf depth = wf_step(wf_step(wf_mul(u, a.z), v, b.z), w, c.z);
        wm behind = wf_less(wf_zero(), depth);
        wf count = wf_where(hit, wf_select(behind, wf_one(), wf_splat(-1)));
        wf above = wf_where(wf_less(wf_zero(), wf_mul(count, u)), count);
        wf_store(all->above + k, wf_add(wf_load(all->above + k), above));
        wf_store(all->below + k, wf_add(wf_load(all->below + k), wf_sub(count, above)));
    }
}

void MN_WIDE(mn_bury_samples)(const mn_field *field, const mane_mesh *mesh) {
    const mn_grid *grid = &field->grids[FINE];
    const mn_lattice *lattice = &grid->lattice;
    vec3 size =
        v3_scale(v3((float)lattice->nx, (float)lattice->ny, (float)lattice->nz), lattice->cell);
    size_t capacity = (size_t)grid->sample_count + LANES;
    float *floats = field->probe_floats;
    probes all = {{lattice->origin, v3_add(lattice->origin, size)},
                  COLUMNS_ACROSS / size.x,
                  COLUMN_ROWS / size.y,
                  field->probe_indices,
                  field->probe_indices + COLUMNS + 1,
                  floats,
                  floats + capacity,
                  floats + 2 * capacity,
                  floats + 3 * capacity,
                  floats + 4 * capacity};
    sort_probes(&all, grid, field->spared);
    for (uint32_t i = 0; all.starts[COLUMNS] && i < mesh->triangle_count; i++) {
        const uint32_t *index = mesh->indices + 3 * (size_t)i;
        vec3 corners[3] = {mesh->positions[index[0]], mesh->positions[index[1]],
                           mesh->positions[index[2]]};
        box around = box_with(box_with((box){corners[0], corners[0]}, corners[1]), corners[2]);
        if (around.high.y < all.bounds.low.y || around.low.y > all.bounds.high.y ||
            around.high.x < all.bounds.low.x || around.low.x > all.bounds.high.x)
            continue;
        uint32_t first = column_at(&all, around.low), last = column_at(&all, around.high);
        for (uint32_t width = (last - first) % COLUMNS_ACROSS + 1; first <= last;
             first += COLUMNS_ACROSS)
            cross(&all, all.starts[first], all.starts[first + width], corners);
    }
    for (uint32_t k = 0; k < all.starts[COLUMNS]; k++)
        grid->buried[all.samples[k]] =
            all.below[k] * field->outward > 0 && all.above[k] * field->outward > 0;
}
