// The keys of `edits`. The salon's kinds have theirs in strokes.c.
#include "keys.h"

#include <stdlib.h>

// ---- Soak ----

#define SOAK_KEY(name, low, high, value, text)                                                     \
    PLAIN_KEY(struct edit, soak.name, name, low, high, text)

static const struct field soak_keys[] = {
    MN_SOAK_FIELDS(SOAK_KEY, NO_KEY){NUMBER("center", struct edit, soak.center, -FAR, FAR)},
    {NUMBER("point", struct edit, soak.center, -FAR, FAR)},
    {KEY("normal", struct edit, soak.normal, read_direction)},
    {HAIR_KEY},
    {0},
};

static void start_soak(void *value) { ((struct edit *)value)->soak = mane_default_soak(); }

static bool finish_soak(const struct node *node, void *value) {
    (void)value;
    const struct node *center = node_child(node, "center"), *point = node_child(node, "point");
    bool has_shape = node_child(node, "radius") || node_child(node, "normal");
    if (center && point)
        return fail_at(point, "cannot go with \"center\", which the plane passes through");
    if (center || point)
        return has_shape || fail_at(node, "needs the key \"radius\" or \"normal\"");
    return !has_shape || fail_at(node, "needs the key \"center\" or \"point\"");
}

static const struct record soak = {soak_keys, .start = start_soak, .finish = finish_soak};

// ---- Direct ----

static const struct field direct_keys[] = {DIRECTION_KEYS(struct edit), {HAIR_KEY}, {0}};

static void start_direct(void *value) { ((struct edit *)value)->direction = (struct direction){0}; }

static bool finish_direct(const struct node *node, void *value) {
    struct direction *given = &((struct edit *)value)->direction;
    finish_direction(node, given);
    return given->stiffness.value_count || given->damping.value_count || given->shape.value_count ||
           fail_at(node, "needs the key \"preset\", \"stiffness\", \"damping\" or \"shape\"");
}

static const struct record direct = {direct_keys, .start = start_direct, .finish = finish_direct};

// ---- Any edit ----

static field_reader read_kind;

#define KIND(name, table)                                                                          \
    .key = (name), .read = read_kind, .record = &(table), .takes = A_MAP | NOTHING
#define STROKE(kind, name) [kind] = {KIND(name, stroke_records[kind])}

static const struct field edit_keys[] = {
    [EDIT_SOAK] = {KIND("soak", soak)},
    [EDIT_DIRECT] = {KIND("direct", direct)},
    STROKE(EDIT_CUT, "cut"),
    STROKE(EDIT_SNIP, "snip"),
    STROKE(EDIT_COMB, "comb"),
    STROKE(EDIT_GROW, "grow"),
    STROKE(EDIT_CURL, "curl"),
    STROKE(EDIT_STRAIGHTEN, "straighten"),
    STROKE(EDIT_GEL, "gel"),
    STROKE(EDIT_KEEP_POSE, "keep_pose"),
    STROKE(EDIT_SPRAY, "spray"),
    STROKE(EDIT_UNDO, "undo"),
    STROKE(EDIT_REDO, "redo"),
    STROKE(EDIT_ATTACH, "attach"),
    STROKE(EDIT_TAP, "tap"),
    STROKE(EDIT_DRAG, "drag"),
    STROKE(EDIT_DETACH, "detach"),
    STROKE(EDIT_BAND, "band"),
    [EDIT_KIND_COUNT] = {NUMBER("time", struct edit, time, 0, LONGEST_TIME)},
    {0},
};

static bool read_kind(const struct field *field, const struct node *node, void *value) {
    struct edit *edit = value;
    if (edit->node)
        return fail_at(node, "cannot go with \"%s\"; give it an item of its own", edit->node->key);
    edit->node = node;
    edit->kind = (enum edit_kind)(field - edit_keys);
    edit->hair = edit->kind >= EDIT_ATTACH ? 0 : ALL_HAIR;
    field->record->start(edit);
    return read_map(field->record, node, edit);
}

static bool finish_edit(const struct node *node, void *value) {
    return ((struct edit *)value)->node ||
           fail_at(node, "needs a key that says what to do, such as \"%s\"", edit_keys->key);
}

const struct record edit_record = {edit_keys, sizeof(struct edit), .finish = finish_edit};

static int by_time(const void *a, const void *b) {
    const struct edit *first = a, *second = b;
    if (first->time != second->time)
        return first->time < second->time ? -1 : 1;
    return (first->place > second->place) - (first->place < second->place);
}

bool finish_edits(struct scene *scene) {
    for (uint32_t i = 0; i < scene->edits.count; i++) {
        struct edit *edit = &scene->edits.items[i];
        edit->place = i;
        if (edit->hair != ALL_HAIR && edit->hair >= scene->hair.count)
            return fail_at(node_child(edit->node, "hair"),
                           "must be from 0 to %u, the last item of \"hair\"",
                           scene->hair.count - 1);
        if (edit->kind >= EDIT_CUT && !finish_stroke(scene, edit))
            return false;
    }
    if (scene->edits.count)
        qsort(scene->edits.items, scene->edits.count, sizeof *scene->edits.items, by_time);
    return true;
}
