// Covering a mesh in sample points.
#ifndef MN_SITES_H
#define MN_SITES_H

#include "field/field.h"

enum { FACINGS = 6 };

double mn_surface_area(const mane_mesh *mesh);

// A mesh that was mirrored on export winds the wrong way, and encloses a negative volume.
bool mn_is_inside_out(const mane_mesh *mesh, box bounds);

// Picks one site a cell for each way that the surface faces there, so that a thin part keeps both
// its sides, and returns how many. `sites` may be NULL. `taken` is a byte of room for each node.
// Unless `tops` is NULL, it is FACINGS bytes for each node, in which a first call notes the
// outermost layer of each cell. Later calls then keep to that: to a shirt, and not the skin under
// it.
uint32_t mn_scatter_sites(const mn_lattice *lattice, const mane_mesh *mesh, float outward,
                          uint8_t *taken, uint8_t *tops, mn_site *sites);

// Moves a grid's samples to their sites on the mesh, and returns the longest move.
float mn_move_samples(const mn_grid *grid, const mane_mesh *mesh, float outward);

#endif
