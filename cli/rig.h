// A mesh file with its nodes, skins and morph targets, which one of its clips can move.
#ifndef CLI_RIG_H
#define CLI_RIG_H

#include "document.h"
#include "model.h"

struct aiScene;
struct rig;

// NULL after failing. An empty `model` gets all the file's triangles in the file's own units, at
// rest: as they stand when no clip plays.
struct rig *rig_load(const char *path, struct model *model);
void rig_free(struct rig *rig);

const struct aiScene *rig_file(const struct rig *rig);

// Chooses a clip, which loops, by its name or its number. All poses go through `placement`.
bool rig_play(struct rig *rig, const struct node *name, const mane_affine *placement);

// The model's vertices at a time, valid until the rig is next used.
const mane_vec3 *rig_vertices(struct rig *rig, double time);

// The same with normals, into a copy of the model.
void rig_shape(struct rig *rig, double time, struct model *model);

// If the clip starts again between two times, and from elsewhere than it ended: the vertices at the
// first time, moved by that jump. Otherwise NULL.
const mane_vec3 *rig_snapped_back(struct rig *rig, double from, double to);

#endif
