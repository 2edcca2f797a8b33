#include "layered.h"

#include "scene/base/text.h"
#include "scene/rig/blends.h"

#include <string.h>

void layered_warn(const struct layered_file *file, const char *title, const char *words) {
    report_warning(file->arena, "%s, layer \"%.200s\": %s", file->path, title, words);
}

bool layered_check_stack(const struct layered_file *file, uint32_t count, uint32_t depth) {
    if (depth > MANE_MAX_LAYER_DEPTH)
        return fail_in(file->arena, "%s: groups are nested more than %d deep", file->path,
                       MANE_MAX_LAYER_DEPTH);
    return count <= MANE_MAX_LAYERS ||
           fail_in(file->arena, "%s: there are over %d layers and groups", file->path,
                   MANE_MAX_LAYERS);
}

mane_blend layered_blend(const struct layered_file *file, const char *title, const char *name) {
    static const struct {
        const char *name;
        mane_blend blend;
    } nearest[] = {
        {"darker-color", MANE_BLEND_DARKEN},      {"lighter-color", MANE_BLEND_LIGHTEN},
        {"vivid-light", MANE_BLEND_LINEAR_LIGHT}, {"pin-light", MANE_BLEND_HARD_LIGHT},
        {"hard-mix", MANE_BLEND_LINEAR_LIGHT},    {"exclusion", MANE_BLEND_DIFFERENCE},
        {"subtract", MANE_BLEND_DIFFERENCE},      {"divide", MANE_BLEND_COLOR_DODGE},
    };
    int known = find_word(blend_names, name);
    if (known >= 0)
        return (mane_blend)known;
    mane_blend blend = MANE_BLEND_NORMAL;
    for (size_t i = 0; i < COUNT(nearest); i++)
        if (strcmp(name, nearest[i].name) == 0)
            blend = nearest[i].blend;
    layered_warn(file, title,
                 arena_print(file->arena, "its blend mode, %.60s, is drawn as %s", name,
                             blend_names[blend]));
    return blend;
}

struct node *layered_start_list(struct node *group) {
    struct node *list = document_clear(group, "layers", group->source->name, group->source->folder);
    list->kind = MANE_VALUE_LIST;
    return list;
}

// The rig keys that a title ends in, or its end. "Hair {copy}" has none.
static const char *keys_in(const char *title) {
    const char *end = title + strlen(title), *brace = strchr(title, '{'),
               *close = strrchr(title, '}');
    bool has_keys =
        brace && close && close + 1 + strspn(close + 1, " ") == end && strchr(brace, ':');
    return has_keys ? brace : end;
}

struct node *layered_add(const struct layered_file *file, struct node *list, const char *title) {
    struct arena *arena = file->arena;
    const char *origin = arena_print(arena, "%s, layer \"%.200s\"", file->path, title);
    const char *keys = keys_in(title);
    if (!file->set_yaml(list, arena_print(arena, "%u", list->count), *keys ? keys : "{}", origin))
        return NULL;
    struct node *layer = list->last;
    if (layer->kind != MANE_VALUE_MAP) {
        report_error(arena, MANE_ERROR_ARGUMENT, "%s: its keys must be one map", origin);
        return NULL;
    }
    int length = (int)(keys - title);
    while (length && title[length - 1] == ' ')
        length--;
    if (length)
        layered_offer(layer, "name", arena_print(arena, "%.*s", length, title));
    return layer;
}

void layered_offer(struct node *layer, const char *key, const char *text) {
    if (!node_child(layer, key))
        (void)document_set_text(layer, key, text, layer->source->name); // A map takes any key.
}

void layered_offer_pair(struct node *layer, const char *key, const char *x, const char *y) {
    if (node_child(layer, key))
        return;
    struct node *pair = document_clear(layer, key, layer->source->name, "");
    layered_offer(pair, "0", x);
    layered_offer(pair, "1", y);
}
