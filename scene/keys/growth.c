// The keys of `grow`. Each changes only its own field, so that the rest can be a style's.
#include "keys.h"

#include "base/vector.h"
#include "scene/base/text.h"

#include <string.h>

#define LONGEST 100 // metres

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
    def->parting_point_count = 0;
    if (node->kind != MANE_VALUE_LIST)
        return read_or_drop(field, node, &def->parted, &def->parting);
    if (node->count < 2 || node->count > MANE_MAX_PARTING_POINTS)
        return fail_at(node, "must be a line of 2 to %d points", MANE_MAX_PARTING_POINTS);
    vec3 *points = arena_allocate(node->source->arena, node->count, sizeof *points);
    def->parting_points = points;
    for (const struct node *child = node->first; child; child = child->next)
        if (!read_direction(field, child, &points[def->parting_point_count++]))
            return false;
    return true;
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

const char *const tie_kind_names[] = {"tail", "braid", "bun", "clip", NULL};

static bool finish_tie(const struct node *node, void *value) {
    mane_tie *item = value;
    if (!node_child(node, "radius"))
        item->radius = item->on_head ? 0.15f : mane_default_grow_def().tie_radius;
    return true;
}

static const struct field item_keys[] = {
    {KEY("kind", mane_tie, kind, read_choice), .words = tie_kind_names},
    {NUMBER("point", mane_tie, point, -NEAR, NEAR), .required = true},
    {KEY("on_head", mane_tie, on_head, read_bool)},
    {KEY("mirrored", mane_tie, mirrored, read_bool)},
    {RANGED("radius", mane_tie, radius, MN_GROW_DEF_TIE_RADIUS)},
    {NUMBER("width", mane_tie, width, 0, LONGEST)},
    {NUMBER("bands", mane_tie, bands, 0, MANE_MAX_TIE_BANDS)},
    {KEY("gathers", mane_tie, gathers, read_region), TAKES_A_REGION},
    {0},
};
static const struct record tie_item = {item_keys, sizeof(mane_tie), .finish = finish_tie};

static bool read_ties(const struct field *field, const struct node *node, void *value) {
    mane_grow_def *def = value;
    LIST_OF(mane_tie) list = {0};
    bool ok = read_list(field, node, &list);
    def->ties = list.items;
    def->tie_count = list.count;
    return ok;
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
    {NUMBER("eye", struct growth, def.eye, -3, 3)},
    {NUMBER("mouth", struct growth, def.mouth, -3, 3)},
    {KEY("region", struct growth, def.zone, read_region), TAKES_A_REGION},
    {KEY("drives", struct growth, def, read_drives), .record = &drive_record,
     .high = MANE_MAX_DRIVES, .takes = MANY(A_MAP) | NOTHING},
    {KEY("ties", struct growth, def, read_ties), .record = &tie_item, .high = MANE_MAX_TIES,
     .takes = MANY(A_MAP) | NOTHING},
    {KEY("over", struct growth, goes_over, read_bool)},
    {DEGREES("max_slope", struct growth, def.max_slope, 0, 180)},
    {KEY("hem", struct growth, def, read_hem), .low = -NEAR, .high = NEAR,
     .takes = A_NUMBER | ONLY_FALSE},
    {KEY("direction", struct growth, def.comb, read_direction)},
    {DEGREES("tousle", struct growth, def.tousle, 0, 180)},
    {DEGREES("droop", struct growth, def.droop, -1e6, 1e6)},
    {KEY("parting", struct growth, def, read_parting), .low = -0.6, .high = 0.6,
     .takes = A_NUMBER | ONLY_FALSE | MANY(A_DIRECTION)},
    {KEY("tie", struct growth, def, read_tie), .record = &tie,
     .takes = A_MAP | NOTHING | ONLY_FALSE},
    MN_GROW_DEF_FIELDS(GROWTH_KEY, NO_KEY){0},
};

static bool finish_growth(const struct node *node, void *value) {
    mane_grow_def *def = &((struct growth *)value)->def;
    // Whoever asks for a length does not want it cut short by the style's hem.
    if (node_child(node, "length") && !node_child(node, "hem"))
        def->hem = false;
    // The region, and the ties in either form, take the place of the style's.
    if (node_child(node, "region"))
        def->region = MANE_REGION_ALL;
    if (node_child(node, "ties") && !node_child(node, "tie"))
        def->tied = false;
    if (node_child(node, "tie") && !node_child(node, "ties"))
        def->tie_count = 0;
    return true;
}

const struct record growth_record = {growth_keys, .finish = finish_growth};
