// The keys of the salon's edits. Each has a row here, one in edits.c and one in play/tools.c.
#include "keys.h"

#include "scene/base/text.h"

#include <string.h>

static bool is_list_of_lists(const struct node *node) {
    return node->kind == MANE_VALUE_LIST && node->count && node->first->kind == MANE_VALUE_LIST;
}

// A place in the picture is kept as a point with no Z.
static bool read_spot(const struct field *field, const struct node *node, void *value) {
    mane_dvec3 *spot = value;
    return expect_list(node, 2, "[x, y], in shares of the picture") &&
           read_double(field, node->first, &spot->x) && read_double(field, node->last, &spot->y);
}

// One place, or a list of them.
static bool read_way(const struct field *field, const struct node *node, void *value) {
    struct edit *edit = value;
    field_reader *read = edit->kind == EDIT_SNIP ? read_spot : read_dvec3;
    const struct node *item = is_list_of_lists(node) ? node->first : node;
    uint32_t count = edit->stroke.path.count = item == node ? 1 : node->count;
    edit->stroke.path.items = arena_allocate(node->source->arena, count, sizeof(mane_dvec3));
    for (uint32_t i = 0; i < count; i++, item = item->next)
        if (!read(field, item, &edit->stroke.path.items[i]))
            return false;
    return true;
}

// One colour, or a list of them.
static bool read_gradient(const struct field *field, const struct node *node, void *value) {
    mane_spray *spray = value;
    if (!is_list_of_lists(node) && !(node->first && *node->first->text == '#'))
        return read_color(field, node, spray->colors);
    if (!check_item_count(node, MANE_MAX_SPRAY_COLORS))
        return false;
    spray->color_count = 0;
    for (const struct node *item = node->first; item; item = item->next)
        if (!read_color(field, item, &spray->colors[spray->color_count++]))
            return false;
    return true;
}

#define CENTER(name) NUMBER(name, struct edit, stroke.brush.center, -FAR, FAR)
#define RADIUS NUMBER("radius", struct edit, stroke.brush.radius, 1e-5, NEAR)
#define THROUGH KEY("through", struct edit, stroke.brush.through, read_direction)
#define TO                                                                                         \
    .key = "to", .read = read_way, .low = -FAR, .high = FAR, .takes = A_TRIPLE | MANY(A_TRIPLE)
#define DURATION NUMBER("duration", struct edit, stroke.duration, 0, LONGEST_TIME)
#define AMOUNT(least) NUMBER("amount", struct edit, stroke.amount, least, 1)
#define ACCESSORY KEY("accessory", struct edit, stroke.accessory_name, read_name)
#define REQUIRED(...)                                                                              \
    { __VA_ARGS__, .required = true }
#define BRUSH_KEYS                                                                                 \
    {CENTER("center")}, {RADIUS}, {THROUGH}, {TO}, { DURATION }
#define LAST_KEYS                                                                                  \
    {HAIR_KEY}, { 0 }

static const struct field bare_keys[] = {LAST_KEYS};

static const struct field cut_keys[] = {
    REQUIRED(CENTER("point")),
    REQUIRED(KEY("normal", struct edit, stroke.normal, read_direction)),
    {TO},
    {DURATION},
    LAST_KEYS,
};

static const struct field snip_keys[] = {
    REQUIRED(KEY("from", struct edit, stroke.brush.center, read_spot), .low = -1, .high = 2,
             .takes = A_PAIR),
    REQUIRED(.key = "to", .read = read_way, .low = -1, .high = 2, .takes = A_PAIR | MANY(A_PAIR)),
    {DURATION},
    LAST_KEYS,
};

static const struct field comb_keys[] = {
    REQUIRED(CENTER("from")),
    REQUIRED(TO),
    REQUIRED(RADIUS),
    {THROUGH},
    {DURATION},
    {KEY("precise", struct edit, stroke.precise, read_bool)},
    LAST_KEYS,
};

static const struct field grow_keys[] = {
    REQUIRED(NUMBER("length", struct edit, stroke.amount, 0, 100)),
    BRUSH_KEYS,
    LAST_KEYS,
};

static const struct field bend_keys[] = {
    {NUMBER("bend_radius", struct edit, stroke.bend_radius, 1e-4, 1e4)},
    {AMOUNT(0)},
    BRUSH_KEYS,
    LAST_KEYS,
};

static const struct field gel_keys[] = {{AMOUNT(-1)}, BRUSH_KEYS, LAST_KEYS};

#define SPRAY_KEY(name, low, high, value, text)                                                    \
    PLAIN_KEY(struct edit, stroke.spray.name, name, low, high, text)

static const struct field spray_keys[] = {
    {KEY("color", struct edit, stroke.spray, read_gradient), .takes = A_COLOR | MANY(A_COLOR)},
    MN_SPRAY_FIELDS(SPRAY_KEY, NO_KEY){KEY("erase", struct edit, stroke.spray.erase, read_bool)},
    BRUSH_KEYS,
    LAST_KEYS,
};

static const struct field attach_keys[] = {
    REQUIRED(ACCESSORY), REQUIRED(CENTER("center")), {RADIUS}, {THROUGH}, LAST_KEYS,
};

static const struct field drag_keys[] = {
    REQUIRED(ACCESSORY), REQUIRED(CENTER("center")), {RADIUS}, {THROUGH}, {TO}, {DURATION},
    LAST_KEYS,
};

static const struct field detach_keys[] = {{ACCESSORY}, LAST_KEYS};

#define BAND_KEY(name, low, high, value, text)                                                     \
    PLAIN_KEY(struct edit, stroke.band.name, name, low, high, text)

static const struct field band_keys[] = {
    REQUIRED(CENTER("center")),
    {KEY("direction", struct edit, stroke.band.direction, read_direction)},
    MN_BAND_DEF_FIELDS(BAND_KEY, NO_KEY){ACCESSORY},
    LAST_KEYS,
};

static void start(void *value) {
    struct edit *edit = value;
    edit->stroke = (struct stroke){.brush.radius = edit->kind >= EDIT_ATTACH ? (float)NEAR / 10 : 0,
                                   .amount = 1,
                                   .bend_radius = edit->kind == EDIT_CURL ? 0.02f : 1,
                                   .spray = mane_default_spray(),
                                   .band = mane_default_band_def(),
                                   .accessory = NO_ACCESSORY};
}

// A brush that is not everywhere has both a place and a size.
static bool check_brush(const struct node *node, void *value) {
    (void)value;
    bool center = node_child(node, "center"), radius = node_child(node, "radius");
    if (!center && (radius || node_child(node, "to") || node_child(node, "through")))
        return fail_at(node, "needs the key \"center\"");
    return !center || radius || fail_at(node, "needs the key \"radius\"");
}

static bool check_spray(const struct node *node, void *value) {
    if (!node_child(node, "color") && !((struct edit *)value)->stroke.spray.erase)
        return fail_at(node, "needs the key \"color\", or erase: true");
    return check_brush(node, value);
}

const struct record stroke_records[EDIT_KIND_COUNT] = {
    [EDIT_CUT] = {cut_keys, .start = start},
    [EDIT_SNIP] = {snip_keys, .start = start},
    [EDIT_COMB] = {comb_keys, .start = start},
    [EDIT_GROW] = {grow_keys, .start = start, .finish = check_brush},
    [EDIT_CURL] = {bend_keys, .start = start, .finish = check_brush},
    [EDIT_STRAIGHTEN] = {bend_keys, .start = start, .finish = check_brush},
    [EDIT_GEL] = {gel_keys, .start = start, .finish = check_brush},
    [EDIT_KEEP_POSE] = {bare_keys, .start = start},
    [EDIT_SPRAY] = {spray_keys, .start = start, .finish = check_spray},
    [EDIT_UNDO] = {bare_keys, .start = start},
    [EDIT_REDO] = {bare_keys, .start = start},
    [EDIT_ATTACH] = {attach_keys, .start = start},
    [EDIT_TAP] = {attach_keys, .start = start},
    [EDIT_DRAG] = {drag_keys, .start = start},
    [EDIT_DETACH] = {detach_keys, .start = start},
    [EDIT_BAND] = {band_keys, .start = start},
};

static bool find_accessory(const struct scene *scene, struct stroke *stroke) {
    const char *name = stroke->accessory_name->text, *nearest = NULL;
    for (stroke->accessory = 0; stroke->accessory < scene->accessories.count; stroke->accessory++) {
        const char *other = scene->accessories.items[stroke->accessory].name->text;
        if (strcmp(name, other) == 0)
            return true;
        nearest = nearer_name(name, nearest, other);
    }
    if (!nearest)
        return fail_at(stroke->accessory_name, "needs the scene to list its \"accessories\"");
    return fail_at(stroke->accessory_name, "names no accessory; the nearest is \"%s\"", nearest);
}

bool finish_stroke(struct scene *scene, struct edit *edit) {
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        scene->hair.items[i].is_salon |= reaches(scene, edit, i);
        scene->hair.items[i].is_sprayed |= reaches(scene, edit, i) && edit->kind == EDIT_SPRAY;
    }
    return !edit->stroke.accessory_name || find_accessory(scene, &edit->stroke);
}
