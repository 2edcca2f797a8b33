// What a bake says of how it was made, so that it lands on its body again with no options. It is
// YAML in the file's description: Mane {scale: 1, up: y, body: {mesh: a.obj, scale: 0.01, up: z}}
#ifndef SCENE_ASSETS_PROVENANCE_H
#define SCENE_ASSETS_PROVENANCE_H

#include "scene/keys/scene.h"

// The description of strands that are written from this scene.
const char *describe_bake(const struct scene *scene, const mane_export_def *def,
                          struct arena *arena);

// The description of a converted file, whose own was `old` or NULL.
// `unit` is 0 if they were not scaled, and `up` is NO_AXIS if they were not turned.
const char *describe_converted(const char *old, const char *path, float unit, int up,
                               struct arena *arena);

// Gives the hair, and the body if its mesh has the same name, the keys that the scene leaves out.
bool take_provenance(struct scene *scene, struct hair *hair, const char *description);

#endif
