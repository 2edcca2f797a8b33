// The keys sway, classic and flutter. Their defaults depend on a layer's picture, so they are
// checked with the rest of the rig, and read again once that is loaded.
#ifndef SCENE_RIG_EFFECTS_H
#define SCENE_RIG_EFFECTS_H

#include "sprite_rig.h"

extern const struct record sway_record, classic_record, flutter_record;

// Checks one of the three, and notes it in a struct rig_layer.
field_reader read_effect;

// Lays one that has been checked over `def`, which has its image, and may have an effect already.
// Sets `mask` if the effect names one.
void use_effect(mane_layer_def *def, const char **mask, const struct node *effect);

// Reads a list of pairs, which lives as long as its node. NULL if one is wrong.
const mane_vec2 *read_point_list(const struct field *field, const struct node *list);

// In words, such as "sway from the top".
const char *describe_effect(const mane_layer_def *def, struct arena *arena);

#endif
