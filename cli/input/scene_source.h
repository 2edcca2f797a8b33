// The scene that a command is given: a file's, or the one that a groom or a style stands for.
#ifndef CLI_INPUT_SCENE_SOURCE_H
#define CLI_INPUT_SCENE_SOURCE_H

#include "options.h"

#include <mane/scene_io.h>

bool check_scene_options(const struct options *options);
// Its values, with the options put in. NULL after failing.
struct node *scene_document(const struct options *options, struct arena *arena);
// The scene, checked, or NULL after failing. `def` need only say what it is for. The scene prints
// its own errors from then on.
mane_scene *open_scene(const struct options *options, mane_scene_def def);
// Those of a loaded scene that --frames asks for.
bool choose_scene_frames(struct frames *frames, const mane_scene *scene,
                         const struct options *options);

static inline mane_scene_info info_of(const mane_scene *scene) {
    mane_scene_info info = mane_default_scene_info();
    mane_scene_describe(scene, &info);
    return info;
}

#endif
