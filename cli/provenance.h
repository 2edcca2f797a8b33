// What a bake says of how it was made, so that it lands on its body again with no options. It is
// YAML in the file's description: Mane {scale: 1, up: y, body: {mesh: a.obj, scale: 0.01, up: z}}
#ifndef CLI_PROVENANCE_H
#define CLI_PROVENANCE_H

#include "options.h"
#include "scene.h"

// For strands that are written from this scene.
const char *describe_bake(const struct scene *scene, const struct options *options,
                          struct arena *arena);

// For those of a file that had the description `old`, which may be NULL, once they are converted.
const char *describe_converted(const char *old, const struct options *options, struct arena *arena);

// Gives the hair, and the body if its mesh has the same name, the keys that the scene leaves out.
bool take_provenance(struct scene *scene, struct hair *hair, const char *description);

#endif
