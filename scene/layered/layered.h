// What the readers of layered files share, as they write the rig that a file stands for.
#ifndef SCENE_LAYERED_LAYERED_H
#define SCENE_LAYERED_LAYERED_H

#include "scene/base/tree.h"

#include <mane/sprite.h>

struct layered_file {
    struct arena *arena;
    const char *path;
    // The host's parser puts YAML at a path, as document_set_text puts text.
    bool (*set_yaml)(struct node *root, const char *path, const char *yaml, const char *origin);
};

// Says what is not drawn as the file has it. `title` is the layer's name in the file.
void layered_warn(const struct layered_file *file, const char *title, const char *words);

// Fails if there are too many layers and groups, or a layer is in too many groups.
bool layered_check_stack(const struct layered_file *file, uint32_t count, uint32_t depth);

// The blend of that name. For one that a sprite lacks, it warns and gives the nearest.
mane_blend layered_blend(const struct layered_file *file, const char *title, const char *name);

// Gives a rig or a group an empty list of layers, and returns that.
struct node *layered_start_list(struct node *group);

// Adds a layer to such a list, with its name and the rig keys that its title may end in. NULL after
// failing.
struct node *layered_add(const struct layered_file *file, struct node *list, const char *title);

// These set a key unless the layer has it, since the keys in a title outrank the file's own.
void layered_offer(struct node *layer, const char *key, const char *text);
void layered_offer_pair(struct node *layer, const char *key, const char *x, const char *y);

static inline void layered_offer_switch(struct node *layer, const char *key, bool is_on) {
    layered_offer(layer, key, is_on ? "true" : "false");
}

#endif
