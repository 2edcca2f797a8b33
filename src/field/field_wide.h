// Looking points up in a signed distance field.
#ifndef MN_FIELD_WIDE_H
#define MN_FIELD_WIDE_H

#include "field/field.h"
#include "field/lattice_wide.h"

typedef struct surface {
    wf distance; // negative inside
    wv normal;
} surface;

// Two neighbouring nodes along x, as a value between them and a slope.
typedef struct edge {
    wf value, slope;
} edge;

WIDE edge edge_at(const int16_t *nodes, wi offset, wf share) {
    wi pair = wi_gather(nodes, offset);
    wf first = wf_convert(wi_shift_right(wi_shift_left(pair, 16), 16));
    wf slope = wf_sub(wf_convert(wi_shift_right(pair, 16)), first);
    return (edge){wf_step(first, slope, share), slope};
}

// Trilinear. `known` is false off the grid, and in cells that the samples do not reach.
WIDE surface grid_surface(const mn_grid *grid, wv x, wm *known) {
    const mn_lattice *lattice = &grid->lattice;
    cell at = cell_at(lattice, x);
    wv share = at.share;
    wi offset = wi_shift_left(at.node, 1);
    size_t row = lattice->nx, layer = row * lattice->ny;
    const int16_t *nodes = grid->distances;
    edge a = edge_at(nodes, offset, share.x), b = edge_at(nodes + row, offset, share.x);
    edge c = edge_at(nodes + layer, offset, share.x),
         d = edge_at(nodes + layer + row, offset, share.x);

    wf front = wf_lerp(a.value, b.value, share.y), back = wf_lerp(c.value, d.value, share.y);
    wv slope = {
        wf_lerp(wf_lerp(a.slope, b.slope, share.y), wf_lerp(c.slope, d.slope, share.y), share.z),
        wf_lerp(wf_sub(b.value, a.value), wf_sub(d.value, c.value), share.z), wf_sub(back, front)};
    wf value = wf_step(front, slope.z, share.z), steepness = wv_length(slope);
    *known =
        wm_and(wm_and(wf_less(steepness, wf_splat(3 * FIELD_UNITS_PER_CELL)),
                      wf_less(wf_abs(value), wf_splat((float)grid->reach * FIELD_UNITS_PER_CELL))),
               at.inside);
    return (surface){wf_scale(value, lattice->cell / FIELD_UNITS_PER_CELL),
                     wv_scale(slope, wf_inverse(wf_max(steepness, wf_splat(1e-3f))))};
}

// Beyond the field's reach there is no normal, and the distance is one that the mesh is at least.
WIDE_SHARED surface field_surface(const mn_field *field, wv x) {
    wm close, known;
    surface fine = grid_surface(&field->grids[FINE], x, &close);
    if (wm_all(close))
        return fine;
    const mn_grid *grid = &field->grids[COARSE];
    surface coarse = grid_surface(grid, x, &known);
    wv outside = wv_max(
        wv_max(wv_sub(wv_splat(field->bounds.low), x), wv_sub(x, wv_splat(field->bounds.high))),
        wv_zero());
    wf far = wf_max(wv_length(outside), wf_splat((float)(grid->reach - 2) * grid->lattice.cell));
    // Too rough to touch hair with: where the fine grid sees nothing, nothing is that close.
    wf least = wf_splat(field->grids[FINE].lattice.cell);
    wf rough = wf_select(wf_less(coarse.distance, wf_neg(least)), coarse.distance,
                         wf_max(coarse.distance, least));
    return (surface){wf_select(close, fine.distance, wf_select(known, rough, far)),
                     wv_select(close, fine.normal, wv_where(known, coarse.normal))};
}

// A quicker field_surface, for a caller to whom all distances over `gap` are alike.
WIDE surface field_surface_within(const mn_field *field, wv x, float gap) {
    wm close;
    surface fine = grid_surface(&field->grids[FINE], x, &close);
    return wm_all(wm_or(close, wf_less(wf_splat(gap), fine.distance))) ? fine
                                                                       : field_surface(field, x);
}

// A distance that the mesh is at least, from one node of the coarse grid, which stays in the cache.
WIDE wf field_least_distance(const mn_field *field, wv x) {
    const mn_grid *grid = &field->grids[COARSE];
    wi pair = wi_gather(grid->distances, wi_shift_left(nearest_node(&grid->lattice, x), 1));
    wf cells = wf_scale(wf_convert(wi_shift_left(pair, 16)), 0x1p-16f / FIELD_UNITS_PER_CELL);
    // The node is up to 0.87 of a cell from x, and the samples that it knows are a cell apart.
    cells = wf_offset(wf_min(cells, wf_splat((float)grid->reach - 1)), -1.5f);
    return wf_scale(cells, grid->lattice.cell);
}

// For quick looks at the nearest node, with all that does not depend on the point worked out.
typedef struct glance {
    wv shift;
    const int16_t *nodes;
    vec3 last, steps;
    float scale;
    float least; // as a node's value in the upper half of a word
} glance;

WIDE glance glance_at(const mn_field *field, wv origin, float gap) {
    const mn_lattice *lattice = &field->grids[FINE].lattice;
    vec3 counts = v3((float)lattice->nx, (float)lattice->ny, (float)lattice->nz);
    float scale = 1 / lattice->cell, cells = gap * scale + 0.7f;
    return (glance){place_in(lattice, origin),
                    field->grids[FINE].distances,
                    v3_sub(counts, v3_splat(1)),
                    v3(2, 2 * counts.x, 2 * counts.x * counts.y),
                    scale,
                    0x1p16f * FIELD_UNITS_PER_CELL * cells};
}

// True wherever the mesh could be within the glance's gap of x, which is measured from its origin.
WIDE wm glance_touches(const glance *look, wv x) {
    wv place = wv_step(look->shift, x, wf_splat(look->scale));
    place = rounded(wv_min(wv_max(place, wv_zero()), wv_splat(look->last)));
    wi pair = wi_gather(look->nodes, wi_truncate(wv_dot(place, wv_splat(look->steps))));
    return wf_less(wf_convert(wi_shift_left(pair, 16)), wf_splat(look->least));
}

// How far the surface near x has come since the mesh's last shape.
WIDE wv field_motion(const mn_field *field, wv x) {
    const mn_grid *grid = &field->grids[COARSE];
    wi node = nearest_node(&grid->lattice, x);
    return wv_gather(grid->motions, wi_add(wi_shift_left(node, 3), wi_shift_left(node, 2)));
}

#endif
