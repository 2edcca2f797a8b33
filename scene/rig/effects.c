#include "effects.h"

#include "scene/base/text.h"

#include <ctype.h>
#include <string.h>

struct effect {
    bool on;
    mane_layer_def def;
    const char *mask;
};

static const char *const effect_names[] = {"still", "sway", "classic", "flutter",
                                           NULL}; // as mane_effect
static const char *const anchor_names[] = {"top", "bottom", "left", "right",
                                           NULL}; // as mane_anchor

// ---- Locks ----

const mane_vec2 *read_point_list(const struct field *field, const struct node *list) {
    mane_vec2 *points = arena_allocate(list->source->arena, list->count, sizeof *points),
              *next = points;
    for (const struct node *point = list->first; point; point = point->next)
        if (!read_vec2(field, point, next++))
            return NULL;
    return points;
}

static bool read_stroke(const struct field *field, const struct node *node,
                        mane_guide_stroke *stroke) {
    if (node->kind != MANE_VALUE_LIST || node->count < 2)
        return fail_at(node,
                       "must be two or more points, from root to tip, as in [[9, 0], [5, 40]]");
    *stroke = (mane_guide_stroke){node->count, read_point_list(field, node)};
    return stroke->points;
}

static bool read_strokes(const struct field *field, const struct node *node, void *value) {
    if (node->kind != MANE_VALUE_LIST || node->count > MANE_MAX_LAYER_LOCKS)
        return fail_at(node, "must be a list of at most %d strokes", MANE_MAX_LAYER_LOCKS);
    mane_guide_stroke *strokes = arena_allocate(node->source->arena, node->count, sizeof *strokes);
    mane_layer_def *def = value;
    def->strokes = strokes;
    def->stroke_count = node->count;
    for (const struct node *stroke = node->first; stroke; stroke = stroke->next)
        if (!read_stroke(field, stroke, strokes++))
            return false;
    return true;
}

static const struct field lock_keys[] = {
    {NUMBER("count", struct effect, def.lock_count, 1, MANE_MAX_LAYER_LOCKS)},
    {KEY("mask", struct effect, mask, read_path)},
    {KEY("strokes", struct effect, def, read_strokes), .low = -FARTHEST_PIXEL,
     .high = FARTHEST_PIXEL, .takes = MANY(MANY(A_PAIR))},
    {0},
};
static const struct record lock_record = {.fields = lock_keys};

static bool read_locks(const struct field *field, const struct node *node, void *value) {
    static const char *const words[] = {"auto",  "true",  "True",  "TRUE",
                                        "false", "False", "FALSE", NULL};
    mane_layer_def *def = &((struct effect *)value)->def;
    int word = find_word(words, node->text);
    double count;
    def->locks = word < find_word(words, "false");
    if (node->kind == MANE_VALUE_MAP)
        return read_map(field->record, node, value);
    if (parse_number(node->text, &count))
        return read_count(field, node, &def->lock_count);
    return word >= 0 || fail_at(node, "must be auto, false, a count or a map of keys and values");
}

// ---- Physics ----

static const struct field circle_keys[] = {
    {NUMBER("center", mane_circle, center, -FARTHEST_PIXEL, FARTHEST_PIXEL), .required = true},
    {RANGED("radius", mane_circle, radius, MN_CIRCLE_RADIUS), .required = true},
    {0},
};
static const struct record circle_record = {circle_keys, .size = sizeof(mane_circle)};

// How many groups hold the layer or group that a key is in.
static uint32_t depth_of(const struct node *node) {
    uint32_t lists = 0;
    for (; node->parent; node = node->parent)
        lists += strcmp(node->key, "layers") == 0;
    return lists - 1;
}

static bool read_colliders(const struct field *field, const struct node *node, void *value) {
    LIST_OF(mane_circle) circles;
    if (!read_list(field, node, &circles))
        return false;
    mane_layer_def *def = value;
    def->collider_count = circles.count;
    for (uint32_t i = 0; i < circles.count; i++) {
        def->colliders[i] = circles.items[i];
        def->colliders[i].depth = depth_of(node);
    }
    return true;
}

static const struct field physics_keys[] = {
    {RANGED("length", struct effect, def.length, MN_LAYER_DEF_LENGTH)},
    {RANGED("stiffness", struct effect, def.stiffness, MN_LAYER_DEF_STIFFNESS)},
    {KEY("colliders", struct effect, def, read_colliders), .record = &circle_record,
     .high = MANE_MAX_LAYER_COLLIDERS, .takes = MANY(A_MAP) | NOTHING},
    {0},
};
static const struct record physics_record = {.fields = physics_keys};

// ---- The wave ----

static bool read_phase(const struct field *field, const struct node *node, void *value) {
    mane_layer_def *def = value;
    def->staggered = false;
    return read_float(field, node, &def->phase);
}

static bool read_side(const struct field *field, const struct node *node, void *value) {
    static const float sides[] = {-1, -1, 0, 1, 1}; // of the field's words
    int word = find_word(field->words, node->text);
    if (word >= 0)
        *(float *)value = sides[word];
    else if (isalpha((unsigned char)*node->text))
        return fail_at(node, "must be left, right, up, down, both or a number, not \"%.60s\"",
                       node->text);
    return word >= 0 || read_float(field, node, value);
}

// The range that the table of fields gives, for a key with a reader of its own.
#define WITHIN(...) BETWEEN(__VA_ARGS__)
#define BETWEEN(least, most) .low = (least), .high = (most)

// clang-format off
#define FORMULA_KEYS                                                                               \
    {RANGED("strength", struct effect, def.strength, MN_LAYER_DEF_STRENGTH)},                      \
    {RANGED("frequency", struct effect, def.frequency, MN_LAYER_DEF_FREQUENCY)},                   \
    {KEY("phase", struct effect, def, read_phase), WITHIN(MN_LAYER_DEF_PHASE), .takes = A_NUMBER}, \
    {RANGED("cutoff", struct effect, def.cutoff, MN_LAYER_DEF_CUTOFF)},                            \
    {RANGED("variance", struct effect, def.variance, MN_LAYER_DEF_VARIANCE)},                      \
    {KEY("direction", struct effect, def.direction, read_side), WITHIN(MN_LAYER_DEF_DIRECTION),    \
     .takes = A_NUMBER | A_WORD, WORDS("left", "up", "both", "right", "down")}
#define WAVE_KEYS                                                                                  \
    FORMULA_KEYS,                                                                                  \
    {RANGED("power", struct effect, def.power, MN_LAYER_DEF_POWER)},                               \
    {RANGED("travel", struct effect, def.travel, MN_LAYER_DEF_TRAVEL)},                            \
    {KEY("anchor", struct effect, def.anchor, read_choice), .words = anchor_names}
// clang-format on

static const struct field classic_keys[] = {FORMULA_KEYS, {0}};
const struct record classic_record = {.fields = classic_keys};

static const struct field sway_keys[] = {
    WAVE_KEYS,
    {RANGED("spread", struct effect, def.spread, MN_LAYER_DEF_SPREAD)},
    {.key = "locks",
     .read = read_locks,
     .record = &lock_record,
     .low = 1,
     .high = MANE_MAX_LAYER_LOCKS,
     .takes = A_BOOL | A_WORD | A_COUNT | A_MAP,
     WORDS("auto")},
    {SWITCH("physics", struct effect, def.physics, physics_record)},
    {0},
};
const struct record sway_record = {.fields = sway_keys};

static const struct field flutter_keys[] = {
    WAVE_KEYS,
    {RANGED("left", struct effect, def.left, MN_LAYER_DEF_LEFT)},
    {RANGED("right", struct effect, def.right, MN_LAYER_DEF_RIGHT)},
    {RANGED("left_strength", struct effect, def.left_strength, MN_LAYER_DEF_LEFT_STRENGTH)},
    {RANGED("left_rate", struct effect, def.left_rate, MN_LAYER_DEF_LEFT_RATE)},
    {0},
};
const struct record flutter_record = {.fields = flutter_keys};

// ---- A layer's effect ----

static mane_effect effect_of(const struct node *node) {
    return (mane_effect)find_word(effect_names, node->key);
}

static bool read_over(struct effect *effect, const struct node *node) {
    static const struct record *const records[] = {NULL, &sway_record, &classic_record,
                                                   &flutter_record};
    struct field field = {.offset = offsetof(struct effect, on),
                          .record = records[effect_of(node)]};
    return read_switch(&field, node, &effect->on);
}

static bool is_switched_on(const struct node *node) {
    struct effect effect = {0};
    return node && read_over(&effect, node) && effect.on;
}

bool read_effect(const struct field *field, const struct node *node, void *value) {
    (void)field;
    struct rig_layer *layer = value;
    struct effect effect = {0};
    if (!read_over(&effect, node))
        return false;
    if (is_switched_on(layer->effect))
        return !effect.on ||
               fail_at(node, "cannot go with %s, since a layer has one effect; set one to false",
                       layer->effect->key);
    layer->effect = node;
    return true;
}

static void drop_locks(struct effect *effect) {
    effect->def.locks = effect->def.physics = false;
    effect->def.stroke_count = 0;
    effect->mask = NULL;
}

void use_effect(mane_layer_def *def, const char **mask, const struct node *effect) {
    struct effect asked = {.def = *def}, used = {.def = *def, .mask = *mask};
    if (effect_of(effect) != def->effect)
        asked.def.anchor = MANE_ANCHOR_TOP;
    (void)read_over(&asked, effect);
    mane_effect kind = asked.on ? effect_of(effect) : MANE_STILL;
    if (kind != def->effect || asked.def.anchor != def->anchor)
        mane_layer_use_effect(&used.def, kind, asked.def.anchor);
    (void)read_over(&used, effect);
    if (kind != MANE_SWAY || !(used.def.locks || used.def.physics))
        drop_locks(&used);
    *def = used.def;
    *mask = used.mask;
}

const char *describe_effect(const mane_layer_def *def, struct arena *arena) {
    return arena_print(arena, "%s from the %s",
                       def->physics ? "physics" : effect_names[def->effect],
                       anchor_names[def->anchor]);
}
