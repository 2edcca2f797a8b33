// A surface as points, one to each cell of a grid that it passes through. Those owe nothing to how
// it is cut into triangles, pieces or seams.
#ifndef MN_CELLS_H
#define MN_CELLS_H

#include "base/mesh.h"

enum { MOST_CELLS = 8000, CELL_SLOTS = 1 << 15 };

typedef struct mn_cells {
    float size;
    vec3 origin;
    uint32_t count;
    uint64_t keys[CELL_SLOTS]; // a hash table, in which 0 is an empty slot
    uint16_t numbers[CELL_SLOTS];
} mn_cells;

// Empties the grid, and lays it over a box. Its cells have at least the size given.
void mn_clear_cells(mn_cells *cells, box bounds, float size);

// A place on a triangle, by the weights of its corners.
typedef struct mn_place_on {
    uint32_t triangle;
    float weights[3];
    vec3 point;
} mn_place_on;

// Files a place in its cell, with mn_cell_add. False if that was full.
typedef bool mn_file_fn(void *context, const mn_place_on *place);

// Hands `file` places all over the mesh. The cells have at least the size given, and grow until
// there is room: each try begins with no cells.
void mn_fill_cells(mn_cells *cells, const mane_mesh *mesh, float size, mn_file_fn *file,
                   void *context);

// The number of the cell that holds a point, which is `count` less one if it is new; or MANE_NONE
// if there is no more room. Each `layer` has cells of its own.
uint32_t mn_cell_add(mn_cells *cells, vec3 point, uint16_t layer);
// That of a cell that there is already, or MANE_NONE.
uint32_t mn_cell_find(const mn_cells *cells, vec3 point, uint16_t layer);

#endif
