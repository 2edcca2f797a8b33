// Units and up axis, for files that come with no scene.
#ifndef CLI_GUESS_H
#define CLI_GUESS_H

#include "model.h"
#include "scene.h"

// Fills in what the user left out for the first groom and the head, and notes what it chose.
// `strands` and `head`, which may be empty, are as stored.
void guess_placement(struct scene *scene, const mane_strands *strands, const struct model *head);

// The same for a mesh that the first hair is grown on. `model` is as stored.
void guess_scale_for_style(struct scene *scene, const struct model *model);

#endif
