// The keys of a rig and its layers, their ranges and their defaults.
#include "sprite_rig.h"

#include "blends.h"
#include "cut.h"
#include "effects.h"
#include "scene/base/srgb.h"

#include <string.h>

enum { MOST_FRAMES = 100000 };

// ---- Motion ----

static const struct field key_keys[] = {
    {NUMBER("time", mane_sprite_key, time, 0, MANE_MAX_LOOP), .required = true},
    {NUMBER("position", mane_sprite_key, position, -FARTHEST_PIXEL, FARTHEST_PIXEL)},
    {DEGREES("rotation", mane_sprite_key, rotation, -36000, 36000)},
    {KEY("ease", mane_sprite_key, ease, read_bool)},
    {0},
};
static const struct record key_record = {key_keys, .size = sizeof(mane_sprite_key)};

static bool read_motion(const struct field *field, const struct node *node, void *value) {
    LIST_OF(mane_sprite_key) keys;
    if (!read_list(field, node, &keys))
        return false;
    const mane_sprite_key *key = keys.items;
    for (const struct node *item = node->first; item && item->next; item = item->next, key++)
        if (key[1].time <= key->time)
            return fail_at(node_child(item->next, "time"),
                           "must be later than the key before it, which is at %g", key->time);
    mane_sprite_motion *motion = value;
    motion->keys = keys.items;
    motion->key_count = keys.count;
    return true;
}

// ---- Layers ----

static const struct record layer_record;

#define EFFECT(name, table)                                                                        \
    .key = (name), .read = read_effect, .record = &(table), .takes = A_BOOL | A_MAP

static const struct field layer_keys[] = {
    {KEY("image", struct rig_layer, image, read_name)},
    {KEY("name", struct rig_layer, name, read_name)},
    {NUMBER("at", struct rig_layer, def.at, -FARTHEST_PIXEL, FARTHEST_PIXEL)},
    {RANGED("opacity", struct rig_layer, def.opacity, MN_LAYER_DEF_OPACITY)},
    {KEY("blend", struct rig_layer, blend, read_name), .takes = A_WORD, .words = blend_names},
    {KEY("hidden", struct rig_layer, hidden, read_bool)},
    {NUMBER("pivot", struct rig_layer, def.motion.pivot, -FARTHEST_PIXEL, FARTHEST_PIXEL)},
    {KEY("motion", struct rig_layer, def.motion, read_motion), .record = &key_record,
     .takes = MANY(A_MAP) | NOTHING},
    {EFFECT("sway", sway_record)},
    {EFFECT("classic", classic_record)},
    {EFFECT("flutter", flutter_record)},
    {LIST("layers", struct rig_layer, layers, layer_record), .high = MANE_MAX_LAYERS},
    {KEY("isolated", struct rig_layer, def.isolated, read_bool)},
    {KEY("together", struct rig_layer, is_together, read_bool)},
    {KEY("limits", struct rig_layer, is_limits, read_bool)},
    {SWITCH("cut", struct rig_layer, is_cut, cut_record)},
    {0},
};

static void start_layer(void *value) {
    *(struct rig_layer *)value = (struct rig_layer){.def = mane_default_layer_def()};
}

static bool finish_layer(const struct node *node, void *value) {
    struct rig_layer *layer = value;
    layer->node = node;
    if (!layer->image == !layer->layers.items)
        return fail_at(node, "must have exactly one of the keys \"image\" and \"layers\"");
    static const char *const strays[2][3] = {{"at", "cut", "limits"},
                                             {"isolated", "together", "layers"}};
    for (int k = 0; k < 3; k++) {
        const struct node *stray = node_child(node, strays[layer->image != NULL][k]);
        if (stray)
            return fail_at(stray, "is not for %s", layer->image ? "an image" : "a group");
    }
    return !layer->image || read_path(NULL, layer->image, &layer->file);
}

static const struct record layer_record = {layer_keys, sizeof(struct rig_layer),
                                           .start = start_layer, .finish = finish_layer};

static uint32_t layers_in(const struct rig_layer *group) {
    uint32_t count = group->layers.count;
    for (uint32_t i = 0; i < group->layers.count; i++)
        count += layers_in(&group->layers.items[i]);
    return count;
}

// ---- Weather ----

static bool read_rgba(const struct field *field, const struct node *node, void *value) {
    vec3 color;
    if (!read_color(field, node, &color))
        return false;
    *(mane_rgba *)value = rgba_from_linear(color);
    return true;
}

static const struct field cloud_keys[] = {
    {RANGED("cover", struct sprite_rig, clouds.cover, MN_CLOUDS_COVER)},
    {RANGED("scale", struct sprite_rig, clouds.scale, MN_CLOUDS_SCALE)},
    {RANGED("speed", struct sprite_rig, clouds.speed, MN_CLOUDS_SPEED)},
    {RANGED("seed", struct sprite_rig, clouds.seed, MN_CLOUDS_SEED)},
    {RANGED("level", struct sprite_rig, clouds.level, MN_CLOUDS_LEVEL)},
    {KEY("zenith", struct sprite_rig, clouds.zenith, read_rgba), .takes = A_COLOR},
    {KEY("horizon", struct sprite_rig, clouds.horizon, read_rgba), .takes = A_COLOR},
    {KEY("light", struct sprite_rig, clouds.light, read_rgba), .takes = A_COLOR},
    {KEY("shade", struct sprite_rig, clouds.shade, read_rgba), .takes = A_COLOR},
    {0},
};
static const struct record clouds_record = {.fields = cloud_keys};

// One number blows to the right.
static bool read_wind(const struct field *field, const struct node *node, void *value) {
    mane_vec2 *wind = value;
    if (node->kind != MANE_VALUE_LIST)
        return read_float(field, node, &wind->x);
    return read_vec2(field, node, wind) && (hypotf(wind->x, wind->y) <= field->high ||
                                            fail_at(node, "must be at most %g m/s", field->high));
}

static const struct field air_keys[] = {
    {KEY("wind", struct sprite_rig, info.wind, read_wind), .low = -100, .high = 100,
     .takes = A_NUMBER | A_PAIR},
    {NUMBER("gust", struct sprite_rig, info.gust, 0, 2)},
    {0},
};
static const struct record air_record = {.fields = air_keys};

// ---- The rig ----

static bool read_size_or_fit(const struct field *field, const struct node *node, void *value) {
    if (node->kind == MANE_VALUE_LIST)
        return read_size(field, node, value);
    return strcmp(node->text, "fit") == 0 || fail_at(node, "must be [width, height] or \"fit\"");
}

static const struct field rig_keys[] = {
    {NUMBER("duration", struct sprite_rig, info.duration, 0, MANE_MAX_LOOP)},
    {NUMBER("fps", struct sprite_rig, info.fps, 0.01, 1000)},
    {KEY("loop", struct sprite_rig, loop, read_bool)},
    {KEY("size", struct sprite_rig, info.given_size, read_size_or_fit), .low = 1,
     .high = MANE_MAX_PICTURE_SIDE, .takes = A_SIZE | A_WORD, WORDS("fit")},
    {NUMBER("scale", struct sprite_rig, canvas.scale, 0.01, 100)},
    {KEY("background", struct sprite_rig, background, read_background)},
    {SWITCH("clouds", struct sprite_rig, has_clouds, clouds_record)},
    {VARIANT("air", air_record)},
    {NUMBER("seed", struct sprite_rig, def.seed, 0, UINT32_MAX)},
    {NUMBER("pivot", struct sprite_rig, def.motion.pivot, -FARTHEST_PIXEL, FARTHEST_PIXEL)},
    {KEY("motion", struct sprite_rig, def.motion, read_motion), .record = &key_record,
     .takes = MANY(A_MAP) | NOTHING},
    {LIST("layers", struct sprite_rig, all.layers, layer_record), .high = MANE_MAX_LAYERS,
     .required = true},
    {0},
};

// A loop that ended between two frames would jump, so it is cut short to the frame before.
static bool count_frames(struct sprite_rig *rig) {
    mane_sprite_rig_info *info = &rig->info;
    double frames = info->duration * info->fps;
    info->last_frame = last_frame_of(info->duration, info->fps);
    if (info->last_frame > MOST_FRAMES)
        return fail_in(rig->arena, "%s: duration times fps is %u frames, and the limit is %d",
                       info->name, info->last_frame, MOST_FRAMES);
    rig->loop = rig->loop && info->last_frame;
    info->duration = fmin(info->last_frame / info->fps, MANE_MAX_LOOP);
    rig->def.loop = rig->loop ? info->duration : 0;
    if (rig->loop && frames - info->last_frame > 1e-6)
        report_warning(rig->arena,
                       "duration times fps is %g, so the loop takes %u whole frames, which is %g s",
                       frames, info->last_frame, info->duration);
    return true;
}

static bool finish_rig(const struct node *node, void *value) {
    struct sprite_rig *rig = value;
    rig->all.node = node_child(node, "layers");
    rig->has_size = node_child(node, "size");
    uint32_t count = layers_in(&rig->all);
    if (count > MANE_MAX_LAYERS)
        return fail_at(rig->all.node, "has %u layers and groups, and the limit is %d", count,
                       MANE_MAX_LAYERS);
    rig->info.clouds = rig->has_clouds ? &rig->clouds : NULL;
    if (!rig->background.transparent)
        rig->canvas.background = rgba_from_linear(rig->background.color);
    return count_frames(rig);
}

const struct record rig_record = {rig_keys, .finish = finish_rig};

bool sprite_rig_read(struct sprite_rig *rig, const struct node *root) {
    *rig = (struct sprite_rig){
        .arena = root->source->arena,
        .info = {sizeof rig->info, root->source->name, .duration = 4, .fps = 24, .wind = {2, 0},
                 .sprite_def = &rig->def, .canvas = &rig->canvas},
        .def = mane_default_sprite_def(),
        .canvas = mane_default_canvas(),
        .loop = true,
        .background.transparent = true,
        .clouds = mane_default_clouds(),
        .all.def = mane_default_layer_def(),
    };
    return read_map(&rig_record, root, rig);
}
