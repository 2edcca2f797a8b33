// Finds the hair of a layered file by looking at the picture, for when no name says where it is.
#ifndef SCENE_LAYERED_FIND_HAIR_H
#define SCENE_LAYERED_FIND_HAIR_H

#include "survey.h"

// Marks the layers that are hair, and has a layer cut if it holds hair and figure together. If
// several do, they are hidden, and their `merged` picture is cut. Returns whether there is hair.
bool find_hair(struct survey *survey, mane_texture *merged);

#endif
