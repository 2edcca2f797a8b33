// The keys of `grow`. Each changes only its own field, so that the rest can be a style's.
#include "keys.h"

#include "base/vector.h"
#include "scene/base/text.h"

#include <string.h>

#define LONGEST 100 // metres

// ---- Regions ----

static const struct field sphere_keys[] = {
    {NUMBER("center", struct growth, def.region_center, -NEAR, NEAR), .required = true},
    {NUMBER("radius", struct growth, def.region_radius, 1e-6, NEAR), .required = true},
    {0},
};
static const struct record sphere = {.fields = sphere_keys};

static bool halve_size(const struct node *node, void *value) {
    (void)node;
    vec3 *extent = &((struct growth *)value)->def.region_extent;
    *extent = v3_scale(*extent, 0.5f);
    return true;
}

static const struct field box_keys[] = {
    {NUMBER("center", struct growth, def.region_center, -NEAR, NEAR), .required = true},
    {NUMBER("size", struct growth, def.region_extent, 1e-6, NEAR), .required = true},
    {0},
};
static const struct record box_record = {box_keys, .finish = halve_size};

static const struct field half_space_keys[] = {
    {NUMBER("point", struct growth, def.region_center, -NEAR, NEAR), .required = true},
    {KEY("normal", struct growth, def.region_normal, read_direction), .required = true},
    {0},
};
static const struct record half_space = {.fields = half_space_keys};

static const struct field shape_keys[] = {
    {KEY("mask", struct growth, mask, read_path)},
    {VARIANT("sphere", sphere)},
    {VARIANT("box", box_record)},
    {VARIANT("half_space", half_space)},
    {0},
};
static const struct record shape = {shape_keys, .one_of = true};

// A word, or a map of one key.
static bool read_region(const struct field *field, const struct node *node, void *value) {
    static const char *const names[] = {"all",    "scalp", "ruff",       "mask", "colors",
                                        "sphere", "box",   "half_space", NULL}; // as mane_region
    bool is_map = node->kind == MANE_VALUE_MAP;
    if (is_map && !read_map(field->record, node, value))
        return false;
    if (!is_map && find_word(field->words, node->text) < 0)
        return fail_at(node, "must be all, scalp, ruff or colors, or a map with the key mask, "
                             "sphere, box or half_space");
    ((struct growth *)value)->def.region =
        (mane_region)find_word(names, is_map ? node->first->key : node->text);
    return true;
}

// ---- What a style may have, and `false` takes away ----

static bool is_false(const struct node *node) {
    return find_word((const char *const[]){"false", "False", "FALSE", NULL}, node->text) >= 0;
}

static bool read_or_drop(const struct field *field, const struct node *node, bool *wanted,
                         float *value) {
    *wanted = !is_false(node);
    if (*wanted && !strpbrk(node->text, "0123456789"))
        return fail_at(node, "must be a number or false");
    return !*wanted || read_float(field, node, value);
}

static bool read_hem(const struct field *field, const struct node *node, void *value) {
    mane_grow_def *def = value;
    return read_or_drop(field, node, &def->hem, &def->hem_height);
}

static bool read_parting(const struct field *field, const struct node *node, void *value) {
    mane_grow_def *def = value;
    return read_or_drop(field, node, &def->parted, &def->parting);
}

static const struct field tie_keys[] = {
    {NUMBER("point", mane_grow_def, tie_point, -NEAR, NEAR)},
    {RANGED("radius", mane_grow_def, tie_radius, MN_GROW_DEF_TIE_RADIUS)},
    {0},
};
static const struct record tie = {.fields = tie_keys};

static bool read_tie(const struct field *field, const struct node *node, void *value) {
    mane_grow_def *def = value;
    const struct node *style = node_child(node->parent->parent, "style");
    def->tied = !is_false(node);
    if (!def->tied)
        return true;
    return read_map(field->record, node, def) &&
           (node_child(node, "point") || (style && strcmp(style->text, "ponytail") == 0) ||
            fail_at(node, "needs the key \"point\""));
}

// ---- The rest ----

// The keys are read again after a style, by when a character may have given its own facing.
static bool face_forward(const struct node *node, void *value) {
    mane_head *head = value;
    if (!node_child(node, "facing") && v3_length(head->facing) == 0)
        head->facing = v3(0, 0, 1);
    return true;
}

static const struct field head_keys[] = {
    {NUMBER("center", mane_head, center, -NEAR, NEAR), .required = true},
    {NUMBER("radius", mane_head, radius, 1e-4, LONGEST), .required = true},
    {KEY("facing", mane_head, facing, read_direction)},
    {0},
};
static const struct record head = {head_keys, .finish = face_forward};

#define GROWTH_KEY(name, low, high, value, text)                                                   \
    PLAIN_KEY(struct growth, def.name, name, low, high, text)

static const struct field growth_keys[] = {
    {RECORD("head", struct growth, head, head)},
    {.key = "region",
     .read = read_region,
     .takes = A_WORD | A_MAP,
     .record = &shape,
     WORDS("all", "scalp", "ruff", "colors")},
    {DEGREES("max_slope", struct growth, def.max_slope, 0, 180)},
    {KEY("hem", struct growth, def, read_hem), .low = -NEAR, .high = NEAR,
     .takes = A_NUMBER | ONLY_FALSE},
    {KEY("direction", struct growth, def.comb, read_direction)},
    {DEGREES("tousle", struct growth, def.tousle, 0, 180)},
    {DEGREES("droop", struct growth, def.droop, 0, 1e6)},
    {KEY("parting", struct growth, def, read_parting), .low = -0.6, .high = 0.6,
     .takes = A_NUMBER | ONLY_FALSE},
    {KEY("tie", struct growth, def, read_tie), .record = &tie,
     .takes = A_MAP | NOTHING | ONLY_FALSE},
    MN_GROW_DEF_FIELDS(GROWTH_KEY, NO_KEY){0},
};

// Whoever asks for a length does not want it cut short by the style's hem.
static bool finish_growth(const struct node *node, void *value) {
    if (node_child(node, "length") && !node_child(node, "hem"))
        ((struct growth *)value)->def.hem = false;
    return true;
}

const struct record growth_record = {growth_keys, .finish = finish_growth};
