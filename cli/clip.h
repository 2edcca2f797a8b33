// The clips of a mesh file, and their values between keys. Times are in a clip's own ticks.
#ifndef CLI_CLIP_H
#define CLI_CLIP_H

#include "document.h"
#include "mesh_file.h"

// The clip with that name or number, or NULL after failing with a list of those that there are.
const struct aiAnimation *clip_find(const struct aiScene *file, const struct node *name);

// What moves a node, and what morphs its meshes. Either may be NULL.
const struct aiNodeAnim *clip_track(const struct aiAnimation *clip, const struct aiNode *node);
const struct aiMeshMorphAnim *clip_morphs(const struct aiAnimation *clip,
                                          const struct aiNode *node);

// From the node's space to its parent's.
affine track_at(const struct aiNodeAnim *track, double ticks);

float morph_weight_at(const struct aiMeshMorphAnim *morphs, unsigned target, double ticks);

#endif
