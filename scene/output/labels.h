// The objects, ids and groups of the strands that a run writes.
#ifndef SCENE_OUTPUT_LABELS_H
#define SCENE_OUTPUT_LABELS_H

#include "scene/play/simulation.h"

// A file's own are kept. Any other hair is one object, and to Unreal one group.
mane_labels label_hair(const struct simulation *simulation, struct arena *arena);

#endif
