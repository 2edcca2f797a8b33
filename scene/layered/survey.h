// What can be told of each layer of a layered file, from its name and its pixels.
#ifndef SCENE_LAYERED_SURVEY_H
#define SCENE_LAYERED_SURVEY_H

#include "base/rect.h"
#include "scene/base/tree.h"

#include <mane/scene_rig.h>

enum { GRID_SIDE = 256, GRID_WORDS = GRID_SIDE * GRID_SIDE / 64 };

// A bit for each cell of a grid over the whole drawing.
struct cells {
    uint64_t bits[GRID_WORDS];
};

enum role {
    ROLE_UNKNOWN,
    ROLE_NAMELESS, // such as "Layer 3" or "Colour"
    ROLE_SHADING,
    ROLE_LINES,
    ROLE_APART, // it may lie on hair and is no part of it, as a clip or an eyebrow
};

// A layer that shows and has a picture.
struct sheet {
    struct node *node;
    const char *name;
    const mane_layer_def *def;
    struct rect rect;
    mane_layer_def motion; // only its effect, anchor and locks
    enum role role;
    bool is_fixed;  // keys say whether it moves with others
    bool is_detail; // it seems to be drawn on another layer: it is thin, faint, or blended
    bool is_found_hair, is_joined, is_kept_out;
    struct cells drawn, near; // the second has the cells next to those too
};

struct survey {
    struct arena *arena;
    struct node *root;
    const mane_sprite_rig *rig;
    struct rect rect;     // round all the layers
    struct sheet *sheets; // from back to front
    uint32_t count;
    bool has_motion; // a name moves some layer, or a key says whether one moves
};

struct survey survey_layers(struct node *root, const mane_sprite_rig *rig);

// The group that a layer is in, or the root.
static inline struct node *group_of(const struct node *layer) { return layer->parent->parent; }

// Its key sway, classic or flutter; or NULL.
struct node *effect_key(const struct node *layer);
// Whether its name asks for an effect, or for none.
bool has_telling_name(const struct node *layer);

static inline uint8_t alpha_at(const struct sheet *sheet, int32_t x, int32_t y) {
    return rect_holds(sheet->rect, x, y)
               ? sheet->def->image.pixels[4 * rect_index(sheet->rect, x, y) + 3]
               : 0;
}

static inline void give_locks(struct node *layer) {
    (void)document_clear(layer, "sway", layer->source->name, "");
    (void)document_set_text(layer, "sway.locks", "auto", layer->source->name);
}

#endif
