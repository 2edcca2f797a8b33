// The keys that make a hair a salon, and those of accessories and props.
#include "keys.h"

#include "base/vector.h"

#include <string.h>

// ---- Lists of points ----

static bool read_points_into(const struct field *field, const struct node *node, vec3 *points) {
    if (node->kind != MANE_VALUE_LIST || !node->count)
        return fail_at(node, "must be a list of points, such as [[0, 0, 0], [0, 0.1, 0]]");
    for (const struct node *item = node->first; item; item = item->next)
        if (!read_vec3(field, item, points++))
            return false;
    return true;
}

static bool read_points(const struct field *field, const struct node *node, void *value) {
    struct point_list *list = value;
    *list = (struct point_list){arena_allocate(node->source->arena, node->count, sizeof(vec3)),
                                node->count};
    return read_points_into(field, node, list->items);
}

bool read_listed_strands(const struct field *field, const struct node *node, void *value) {
    if (node->kind != MANE_VALUE_LIST || !node->count)
        return fail_at(node, "must be a list of strands, each a list of points");
    uint32_t *offsets = arena_allocate(node->source->arena, node->count + 1, sizeof *offsets);
    mane_strands *strands = value;
    *strands = mane_default_strands();
    for (const struct node *item = node->first; item; item = item->next, strands->count++)
        offsets[strands->count + 1] = offsets[strands->count] + item->count;
    vec3 *points = arena_allocate(node->source->arena, offsets[strands->count], sizeof *points);
    strands->offsets = offsets;
    strands->points = points;
    for (const struct node *item = node->first; item; item = item->next)
        if (!read_points_into(field, item, points + *offsets++))
            return false;
    return true;
}

// ---- Gel, salon and locks ----

void start_salon(struct hair *hair) {
    mane_salon_def def = hair->salon.def = mane_default_salon_def();
    mane_atlas_def atlas = mane_default_atlas_def();
    hair->locks = (struct locks){.look = mane_default_lock_look(),
                                 .paint_size = {def.paint_length, def.paint_width},
                                 .atlas_size = {atlas.width, atlas.height}};
}

bool read_gel(const struct field *field, const struct node *node, void *value) {
    if (strpbrk(node->text, "0123456789"))
        return read_float(field, node, value);
    bool gelled;
    if (!read_bool(field, node, &gelled))
        return false;
    *(float *)value = gelled ? 1 : 0;
    return true;
}

static bool read_bytes(const struct field *field, const struct node *node, void *value) {
    uint32_t count;
    if (!read_count(field, node, &count))
        return false;
    *(size_t *)value = count;
    return true;
}

#define SALON_KEY(name, low, high, value, text)                                                    \
    PLAIN_KEY(struct salon, def.name, name, low, high, text)

static const struct field salon_keys[] = {
    MN_SALON_DEF_FIELDS(SALON_KEY, NO_KEY){
        IN_DEGREES("least_angle", struct salon, def.least_angle, MN_SALON_DEF_LEAST_ANGLE)},
    {KEY("pivot", struct salon, def.pivot, read_bool)},
    {KEY("plane", struct salon, def.plane, read_direction)},
    {KEY("slots", struct salon, slots, read_points), .low = -NEAR, .high = NEAR,
     .takes = MANY(A_TRIPLE)},
    {NUMBER("floor", struct salon, def.floor, -FAR, FAR)},
    {KEY("undo_bytes", struct salon, def.undo_bytes, read_bytes), .high = UINT32_MAX,
     .takes = A_COUNT},
    {0},
};

static bool finish_salon(const struct node *node, void *value) {
    struct salon *salon = value;
    salon->has_max_length = node_child(node, "max_length");
    salon->has_spacing = node_child(node, "spacing");
    salon->has_floor = node_child(node, "floor");
    return true;
}

const struct record salon_record = {salon_keys, .finish = finish_salon};

#define LOCKS_KEY(name, low, high, value, text)                                                    \
    PLAIN_KEY(struct hair, locks.look.name, name, low, high, text)

static const struct field locks_keys[] = {
    {NUMBER("width", struct hair, locks.look.width, 1e-4, 100)},
    {KEY("color", struct hair, locks.look.color, read_color)},
    {KEY("tip_mask", struct hair, locks.tip_mask, read_path)},
    {KEY("pattern", struct hair, locks.pattern, read_path)},
    {KEY("facing", struct hair, locks.look.facing, read_direction)},
    {NUMBER("center", struct hair, locks.center, -NEAR, NEAR)},
    {KEY("paint_size", struct hair, locks.paint_size, read_size), .low = 1,
     .high = MANE_MAX_PAINT_SIDE},
    {KEY("atlas_size", struct hair, locks.atlas_size, read_size), .low = 1,
     .high = MANE_MAX_ATLAS_SIDE},
    MN_LOCK_LOOK_FIELDS(LOCKS_KEY, NO_KEY){0},
};

static bool finish_locks(const struct node *node, void *value) {
    struct locks *locks = &((struct hair *)value)->locks;
    locks->has_center = node_child(node, "center");
    locks->has_color = node_child(node, "color");
    return true;
}

const struct record locks_record = {locks_keys, .finish = finish_locks};

// ---- Accessories and props ----

static void start_ornament(void *value) {
    *(struct ornament *)value = (struct ornament){
        .body = plain_body(), .place.scale = {1, 1, 1}, .atlas = mane_default_atlas_def()};
}

static const struct field accessory_keys[] = {
    {KEY("name", struct ornament, name, read_name), .required = true},
    {KEY("mesh", struct ornament, body.mesh, read_path), .required = true},
    MESH_KEYS(struct ornament, body.),
    {0},
};
const struct record accessory_record = {accessory_keys, sizeof(struct ornament),
                                        .start = start_ornament};

bool check_accessory_names(const struct scene *scene) {
    const struct ornament *all = scene->accessories.items;
    for (uint32_t i = 0; i < scene->accessories.count; i++)
        for (uint32_t j = 0; j < i; j++)
            if (strcmp(all[i].name->text, all[j].name->text) == 0)
                return fail_at(all[i].name, "is also the name of accessory %u", j);
    return true;
}

#define ATLAS_KEY(name, low, high, value, text)                                                    \
    PLAIN_KEY(mane_atlas_def, name, name, low, high, text)

static const struct field atlas_keys[] = {
    {NUMBER("center", mane_atlas_def, center, -NEAR, NEAR)},
    {KEY("front", mane_atlas_def, front, read_direction)},
    {KEY("up", mane_atlas_def, up, read_direction)},
    MN_ATLAS_DEF_FIELDS(ATLAS_KEY, NO_KEY){0},
};
static const struct record atlas_record = {.fields = atlas_keys};

static bool read_wears(const struct field *field, const struct node *node, void *value) {
    struct ornament *prop = value;
    prop->wears = node;
    if (node->kind == MANE_VALUE_MAP)
        return read_map(field->record, node, &prop->atlas);
    return read_choice(field, node, &(int){0});
}

static const struct field prop_keys[] = {
    {KEY("mesh", struct ornament, body.mesh, read_path), .required = true},
    MESH_KEYS(struct ornament, body.),
    {NUMBER("position", struct ornament, place.position, -FAR, FAR)},
    {NUMBER("rotation", struct ornament, place.rotation, -1e9, 1e9)},
    {.key = "wears",
     .read = read_wears,
     .takes = A_WORD | A_MAP,
     .record = &atlas_record,
     WORDS("atlas")},
    {0},
};
const struct record prop_record = {prop_keys, sizeof(struct ornament), .start = start_ornament};
