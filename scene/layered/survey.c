#include "survey.h"

#include "scene/base/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { FAINT = 24, SOLID = 200 }; // alphas

struct node *effect_key(const struct node *layer) {
    for (struct node *key = layer->first; key; key = key->next)
        if (find_word((const char *const[]){"sway", "classic", "flutter", NULL}, key->key) >= 0)
            return key;
    return NULL;
}

static const char *name_of(const struct node *layer) {
    const struct node *name = node_child(layer, "name");
    return name ? name->text : "";
}

bool has_telling_name(const struct node *layer) {
    mane_layer_def def = mane_default_layer_def();
    return mane_layer_use_name(&def, name_of(layer));
}

// ---- Names ----

static bool starts_with_any(const char *name, const char *words) {
    for (size_t length; *words; words += length + 1)
        if (length = strcspn(words, " "), starts_alike(name, words, length))
            return true;
    return false;
}

// A Latin word must start a word of the name, and may go on, as in "lineart".
static bool has_any(const char *name, const char *words) {
    for (const uint8_t *at = (const uint8_t *)name; *at; at++) {
        bool is_inside = at > (const uint8_t *)name && *at < 0x80 && at[-1] < 0x80 &&
                         isalpha(at[-1]) && !(isupper(*at) && islower(at[-1]));
        if (!is_inside && starts_with_any((const char *)at, words))
            return true;
    }
    return false;
}

static enum role role_by_name(const char *name) {
    mane_layer_def def = mane_default_layer_def();
    if (has_any(name, "eye lash 眉 目 眼 睫 まつ まゆ "))
        return ROLE_APART;
    if (has_any(name, "line outline ink contour 線 线 ペン "))
        return ROLE_LINES;
    if (has_any(name, "shad highlight lighting shine gloss glow 影 光 ハイライト ツヤ "))
        return ROLE_SHADING;
    if (mane_layer_use_name(&def, name))
        return def.effect == MANE_STILL ? ROLE_APART : ROLE_UNKNOWN;
    return !*name ||
                   starts_with_any(
                       name,
                       "layer paint colo flat base fill レイヤー 图层 圖層 레이어 色 塗 下塗 底色 ")
               ? ROLE_NAMELESS
               : ROLE_UNKNOWN;
}

// A layer in a group such as "Shadows" or "Hair clip" is what that says, unless it says otherwise.
static enum role role_of(const struct node *layer) {
    enum role own = role_by_name(name_of(layer)), group = role_by_name(name_of(group_of(layer)));
    bool says_otherwise = own > ROLE_NAMELESS || (group == ROLE_APART && has_telling_name(layer));
    return group > ROLE_NAMELESS && !says_otherwise ? group : own;
}

// ---- Pixels ----

static void set_cell(struct cells *cells, int32_t x, int32_t y) {
    if (rect_holds((struct rect){0, 0, GRID_SIDE, GRID_SIDE}, x, y))
        cells->bits[(y * GRID_SIDE + x) / 64] |= (uint64_t)1 << x % 64;
}

// Fills its cells, and returns whether most of it lies deep in solid paint.
static bool measure(struct sheet *sheet, struct rect all) {
    struct rect rect = sheet->rect;
    int32_t cell = i_max(all.right - all.left, all.bottom - all.top) / GRID_SIDE + 1;
    int32_t reach = 2 + i_max(rect.right - rect.left, rect.bottom - rect.top) / 150;
    uint64_t drawn = 0, deep = 0;
    for (int32_t y = rect.top; y < rect.bottom; y++)
        for (int32_t x = rect.left; x < rect.right; x++) {
            if (alpha_at(sheet, x, y) < FAINT)
                continue;
            set_cell(&sheet->drawn, (x - all.left) / cell, (y - all.top) / cell);
            drawn++;
            deep +=
                i_min(i_min(alpha_at(sheet, x - reach, y), alpha_at(sheet, x + reach, y)),
                      i_min(alpha_at(sheet, x, y - reach), alpha_at(sheet, x, y + reach))) > SOLID;
        }
    for (int32_t i = 0; i < GRID_SIDE * GRID_SIDE; i++)
        for (int32_t k = 0; k < 9 && sheet->drawn.bits[i / 64] >> i % 64 & 1; k++)
            set_cell(&sheet->near, i % GRID_SIDE + k % 3 - 1, i / GRID_SIDE + k / 3 - 1);
    return deep > drawn / 4;
}

// ---- The survey ----

static struct node *node_at(struct node *node, const char *place) {
    for (size_t length; *place; place += length + (place[length] == '.')) {
        char key[16] = "";
        length = strcspn(place, ".");
        node = node_child(node, memcpy(key, place, length < sizeof key ? length : 0));
    }
    return node;
}

// A group that a reader made of one layer's parts is `together` and has no effect, and may join
// more.
static bool is_fixed(const struct node *layer) {
    for (const struct node *group = group_of(layer); group->parent; group = group_of(group)) {
        const struct node *together = node_child(group, "together");
        if (together && (effect_key(group) || !starts_alike(together->text, "true", 4)))
            return true;
    }
    return node_child(layer, "cut") || node_child(layer, "motion");
}

static void add_sheet(struct survey *survey, struct node *node, uint32_t index) {
    const mane_sprite_rig_layer *layer = mane_sprite_rig_layer_at(survey->rig, index);
    const mane_layer_def *def = &layer->def;
    struct sheet *sheet = &survey->sheets[survey->count++];
    int32_t x = (int32_t)lroundf(def->at.x), y = (int32_t)lroundf(def->at.y);
    sheet->node = node;
    sheet->name = arena_copy(survey->arena, layer->name);
    sheet->def = def;
    sheet->rect =
        (struct rect){x, y, x + (int32_t)def->image.width, y + (int32_t)def->image.height};
    sheet->motion = mane_sprite_rig_layer_at(survey->rig, index - def->leader)->def;
    sheet->role = role_of(node);
    sheet->is_fixed = is_fixed(node);
    survey->rect = rect_around(survey->rect, sheet->rect);
}

struct survey survey_layers(struct node *root, const mane_sprite_rig *rig) {
    const mane_sprite_rig_info *info = mane_sprite_rig_describe(rig);
    struct survey survey = {root->source->arena, root, rig,
                            .has_motion = info->sprite_def->motion.key_count};
    survey.sheets = arena_allocate(survey.arena, info->layer_count, sizeof *survey.sheets);
    for (uint32_t i = 0; i < info->layer_count; i++) {
        const mane_sprite_rig_layer *layer = mane_sprite_rig_layer_at(rig, i);
        struct node *node = node_at(root, layer->place);
        survey.has_motion |= layer->def.effect != MANE_STILL || layer->def.motion.key_count ||
                             effect_key(node) || node_child(node, "cut");
        if (layer->image && layer->def.opacity > 0)
            add_sheet(&survey, node, i);
    }
    for (struct sheet *sheet = survey.sheets; sheet < survey.sheets + survey.count; sheet++)
        sheet->is_detail = !measure(sheet, survey.rect) || sheet->def->blend != MANE_BLEND_NORMAL ||
                           sheet->def->opacity < 0.6f || sheet->role == ROLE_LINES ||
                           sheet->role == ROLE_SHADING;
    return survey;
}
