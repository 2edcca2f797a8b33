#include "drawing.h"

#include "base/rect.h"
#include "blends.h"
#include "cut.h"
#include "effects.h"
#include "scene/assets/requests.h"
#include "scene/base/text.h"
#include "together.h"

#include <string.h>

// A layer takes its group's effect unless its own name asks for one. Its keys go over either.
static void choose_effect(mane_layer_def *def, const char **mask, const struct drawn_layer *layer,
                          bool by_name) {
    const struct rig_layer *source = layer->source;
    bool named = by_name && source->name && mane_layer_use_name(def, source->name->text);
    if (!named && layer->group)
        choose_effect(def, mask, layer->group, by_name);
    if (source->effect)
        use_effect(def, mask, source->effect);
}

// ---- Listing ----

static struct drawn_layer *add_layer(struct drawing *drawing, const struct rig_layer *source,
                                     const struct drawn_layer *group, const char *place) {
    const char *name = source->image ? source->image->text : "group";
    // Names are written into files that are passed on, where a user's folders do not belong.
    if (strrchr(name, '/'))
        name = strrchr(name, '/') + 1;
    struct drawn_layer *layer = &drawing->layers[drawing->count++];
    *layer = (struct drawn_layer){
        source,
        group,
        {sizeof layer->shown, source->name ? source->name->text : name, place, .def = source->def}};
    layer->shown.def.depth = group ? group->shown.def.depth + 1 : 0;
    return layer;
}

static void name_pictures(const struct drawing *drawing, struct drawn_layer *layer) {
    const mane_sprite_rig_def *options = drawing->options;
    const struct rig_layer *source = layer->source;
    layer->shown.image = options->is_openraster ? arena_print(drawing->arena, "%s%s",
                                                              options->archive, source->image->text)
                                                : source->file;
    mane_layer_def unsized = source->def;
    choose_effect(&unsized, &layer->shown.mask, layer, options->reads_names);
}

// `list` is the place of the layers, such as "layers.2.layers".
static bool list_layers(struct drawing *drawing, const struct rig_layer *sources,
                        const struct drawn_layer *group, const char *list) {
    for (uint32_t i = 0; i < sources->layers.count; i++) {
        const struct rig_layer *source = &sources->layers.items[i];
        if (source->hidden && !source->is_limits)
            continue;
        const char *place = arena_print(drawing->arena, "%s.%u", list, i);
        struct drawn_layer *layer = add_layer(drawing, source, group, place);
        if (source->blend && !read_choice(&(struct field){.words = blend_names}, source->blend,
                                          &layer->shown.def.blend))
            return false;
        if (source->image)
            name_pictures(drawing, layer);
        else if (!list_layers(drawing, source, layer,
                              arena_print(drawing->arena, "%s.layers", place)))
            return false;
    }
    return true;
}

bool drawing_list(struct drawing *drawing, const struct sprite_rig *rig,
                  const mane_sprite_rig_def *options) {
    struct arena *arena = rig->arena;
    *drawing =
        (struct drawing){options, arena, .untrimmed.caller = arena->caller, .wind = rig->info.wind};
    drawing->layers = arena_allocate(arena, MANE_MAX_LAYERS + 1, sizeof *drawing->layers);
    // OpenRaster's layers do not blend with what is put behind them, so they go in a group.
    drawing->is_apart = options->is_openraster && (rig->has_clouds || !rig->background.transparent);
    return list_layers(drawing, &rig->all,
                       drawing->is_apart ? add_layer(drawing, &rig->all, NULL, "layers") : NULL,
                       "layers");
}

// ---- Pictures ----

// A copy without the clear border. It moves `at` to match. A clear picture keeps one pixel.
static mane_texture trimmed(mane_texture image, mane_vec2 *at, struct arena *arena) {
    struct rect drawn = rect_of_drawn(image);
    if (rect_is_empty(drawn))
        drawn = (struct rect){0, 0, 1, 1};
    uint32_t left = (uint32_t)drawn.left, top = (uint32_t)drawn.top, width = rect_width(drawn),
             height = rect_height(drawn);
    uint8_t *pixels = arena_allocate(arena, (size_t)width * height, 4);
    for (size_t y = 0; y < height; y++)
        memcpy(pixels + 4 * y * width, image.pixels + 4 * ((top + y) * image.width + left),
               (size_t)4 * width);
    *at = (mane_vec2){at->x + (float)left, at->y + (float)top};
    return (mane_texture){width, height, pixels};
}

// `node` is the key that led to the file.
static bool read_picture(const struct drawing *drawing, struct arena *arena, const char *path,
                         const struct node *node, mane_texture *image) {
    mane_error fault;
    if (request_image(arena, path, NULL, 0, false, image, &fault) && image->pixels)
        return true;
    const char *inside = after_prefix(path, drawing->options->archive);
    return fail_at(node, "names %.200s, which cannot be read: %s", inside ? inside : path,
                   fault.message);
}

// The layer has its picture, on which an effect's defaults depend.
static bool give_effect(const struct drawing *drawing, struct drawn_layer *layer) {
    mane_layer_def *def = &layer->shown.def;
    const char *mask = NULL;
    choose_effect(def, &mask, layer, drawing->options->reads_names);
    return !mask ||
           read_picture(drawing, drawing->arena, mask, layer->source->node, &def->lock_mask);
}

static bool load_layer(struct drawing *drawing, struct drawn_layer *layer) {
    mane_sprite_rig_layer *shown = &layer->shown;
    mane_layer_def *def = &shown->def;
    bool trims = drawing->options->is_openraster && !layer->source->is_cut;
    if (!read_picture(drawing, trims ? &drawing->untrimmed : drawing->arena, shown->image,
                      layer->source->image, &def->image))
        return false;
    if (trims)
        def->image = trimmed(def->image, &def->at, drawing->arena);
    arena_free(&drawing->untrimmed);
    return give_effect(drawing, layer);
}

struct drawn_layer *drawing_add(struct drawing *drawing, const struct drawn_layer *layer) {
    drawing->layers[drawing->count] = *layer;
    return &drawing->layers[drawing->count++];
}

// A layer of such a group stays out of it by an effect of its own, or by turning the group's off.
static bool follows_group(const struct drawn_layer *layer, const struct drawn_layer *group) {
    if (layer == group)
        return true;
    return !layer->source->effect && !layer->source->is_cut && follows_group(layer->group, group);
}

static bool load_layers(struct drawing *drawing, struct drawn_layer *first,
                        struct drawn_layer *end);

// The group's effect goes to a leader, which is its first layer and does not show.
static bool load_together(struct drawing *drawing, struct drawn_layer *group,
                          struct drawn_layer *end) {
    uint32_t index = drawing->count;
    mane_layer_def *leader = &drawing_add(drawing, group)->shown.def, limits = {0};
    *leader = mane_default_layer_def();
    leader->depth = group->shown.def.depth + 1;
    leader->opacity = 0;
    for (struct drawn_layer *layer = group + 1; layer < end; layer++) {
        if (!layer->source->is_limits)
            continue;
        if (!load_layer(drawing, layer))
            return false;
        limits = layer->shown.def;
    }
    if (!load_layers(drawing, group + 1, end))
        return false;
    for (uint32_t i = index + 1; i < drawing->count; i++) {
        mane_layer_def *def = &drawing->layers[i].shown.def;
        if (!def->image.pixels || def->leader || def->opacity == 0 ||
            !follows_group(&drawing->layers[i], group))
            continue;
        def->leader = i - index;
        def->effect = MANE_STILL;
        def->locks = def->physics = false;
    }
    return paint_leader(drawing, index, limits.image.pixels ? &limits : NULL) &&
           (!leader->image.pixels || give_effect(drawing, &drawing->layers[index]));
}

static bool load_layers(struct drawing *drawing, struct drawn_layer *first,
                        struct drawn_layer *end) {
    for (struct drawn_layer *layer = first, *next; layer < end; layer = next) {
        const struct rig_layer *source = layer->source;
        next = layer + 1;
        while (source->is_together && next < end && next->shown.def.depth > layer->shown.def.depth)
            next++;
        if (source->is_limits)
            continue;
        if (source->image && !load_layer(drawing, layer))
            return false;
        if (!source->is_cut)
            drawing_add(drawing, layer);
        else if (!add_cut_layers(drawing, layer))
            return false;
        if (source->is_together && !load_together(drawing, layer, next))
            return false;
    }
    return true;
}

bool drawing_load(struct drawing *drawing) {
    enum { MOST_FOR_A_LAYER = 7 };
    struct drawn_layer *listed = drawing->layers, *end = listed + drawing->count;
    drawing->layers =
        arena_allocate(drawing->arena, (size_t)MOST_FOR_A_LAYER * drawing->count, sizeof *listed);
    drawing->count = 0;
    bool ok = load_layers(drawing, listed, end);
    for (uint32_t i = 0; drawing->is_apart && i < drawing->count; i++) {
        mane_layer_def *def = &drawing->layers[i].shown.def;
        for (uint32_t k = 0; k < def->collider_count; k++)
            def->colliders[k].depth = u_min(def->colliders[k].depth + 1, MANE_MAX_LAYER_DEPTH);
    }
    return ok;
}
