// All of a scene's hair as one set of strands, to be written to a file.
#ifndef SCENE_OUTPUT_JOINED_STRANDS_H
#define SCENE_OUTPUT_JOINED_STRANDS_H

#include "scene/play/simulation.h"

// Fills the def as mane_scene_export says, from the simulation as it was last read.
void describe_export(const struct simulation *simulation, mane_export_def *def,
                     struct arena *arena);

#endif
