// Reading groom files.
#ifndef IO_GROOMS_H
#define IO_GROOMS_H

#include "mapping.h"

#include <mane/mane.h>

#define GROOMS_READ ".abc, .hair, .tfx, .data, .obj, .ply or .mane"

// The strands as stored at a time, or NULL after failing. `strand_points` is for a cloud of points,
// or is 0. If the file holds a salon and `salon` is not NULL, that gets the whole file, to unmap.
mane_groom *groom_load(struct arena *arena, const char *path, double time, uint32_t strand_points,
                       struct mapping *salon);

// Whether it is an OBJ or a PLY file that has faces and no strands, and so is a mesh.
bool holds_only_faces(const char *path);

#endif
