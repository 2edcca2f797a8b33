#include "schema.h"

#include "scene/base/text.h"

#include "base/vector.h"

#include <ctype.h>
#include <string.h>

static const char decimal_hint[] = "; decimals take a point, not a comma";

static bool wrong_shape(const struct node *node, const char *wanted) {
    switch (node->kind) {
    case MANE_VALUE_EMPTY:
        return fail_at(node, "has no value, and must be %s", wanted);
    case MANE_VALUE_TEXT:
        return fail_at(node, "must be %s, not \"%.60s\"", wanted, node->text);
    case MANE_VALUE_LIST:
        return fail_at(node, "must be %s, not a list of %u", wanted, node->count);
    default:
        return fail_at(node, "must be %s, not a map", wanted);
    }
}

bool expect_list(const struct node *node, uint32_t count, const char *example) {
    if (node->kind == MANE_VALUE_LIST && node->count > count)
        return fail_at(node, "must be %s, not a list of %u%s", example, node->count, decimal_hint);
    return (node->kind == MANE_VALUE_LIST && node->count == count) || wrong_shape(node, example);
}

bool check_item_count(const struct node *list, uint32_t most) {
    return list->count <= most || fail_at(list, "must have at most %u items", most);
}

bool read_double(const struct field *field, const struct node *node, void *value) {
    double number, halves[2];
    if (parse_numbers(node->text, ',', halves, 2))
        return fail_at(node, "must be a number, not \"%.60s\"%s", node->text, decimal_hint);
    if (!parse_number(node->text, &number))
        return wrong_shape(node, "a finite number");
    if (number < field->low || number > field->high)
        return fail_at(node, "must be from %.10g to %.10g, not %.60s", field->low, field->high,
                       node->text);
    *(double *)value = number;
    return true;
}

bool read_float(const struct field *field, const struct node *node, void *value) {
    double number;
    if (!read_double(field, node, &number))
        return false;
    *(float *)value = (float)number;
    return true;
}

bool read_degrees(const struct field *field, const struct node *node, void *value) {
    double degrees;
    if (!read_double(field, node, &degrees))
        return false;
    *(float *)value = (float)(degrees / 180 * MN_PI);
    return true;
}

bool read_count(const struct field *field, const struct node *node, void *value) {
    double number;
    if (!read_double(field, node, &number))
        return false;
    *(uint32_t *)value = (uint32_t)number;
    return number == floor(number) || wrong_shape(node, "a whole number");
}

bool read_dvec3(const struct field *field, const struct node *node, void *value) {
    mane_dvec3 *vector = value;
    return expect_list(node, 3, "three numbers in brackets") &&
           read_double(field, node->first, &vector->x) &&
           read_double(field, node->first->next, &vector->y) &&
           read_double(field, node->last, &vector->z);
}

bool read_vec3(const struct field *field, const struct node *node, void *value) {
    mane_dvec3 vector = {0};
    if (!read_dvec3(field, node, &vector))
        return false;
    *(vec3 *)value = v3((float)vector.x, (float)vector.y, (float)vector.z);
    return true;
}

bool read_size(const struct field *field, const struct node *node, void *value) {
    uint32_t *size = value;
    return expect_list(node, 2, "[width, height]") && read_count(field, node->first, &size[0]) &&
           read_count(field, node->last, &size[1]);
}

bool read_vec2(const struct field *field, const struct node *node, void *value) {
    mane_vec2 *vector = value;
    return expect_list(node, 2, "[x, y]") && read_float(field, node->first, &vector->x) &&
           read_float(field, node->last, &vector->y);
}

bool read_direction(const struct field *field, const struct node *node, void *value) {
    (void)field;
    vec3 *direction = value;
    if (!read_vec3(&(struct field){.low = -1e9, .high = 1e9}, node, direction))
        return false;
    *direction = v3_unit_or(*direction, v3_splat(0));
    return v3_length(*direction) > 0 || fail_at(node, "is a direction, so it cannot be all zeros");
}

bool read_color(const struct field *field, const struct node *node, void *value) {
    (void)field;
    if (node->kind == MANE_VALUE_LIST)
        return read_vec3(&(struct field){.low = 0, .high = 1}, node, value);
    return parse_color(node->text, value) ||
           wrong_shape(node, "[red, green, blue] or \"#rrggbb\" in quotes");
}

bool read_background(const struct field *field, const struct node *node, void *value) {
    struct background *background = value;
    background->transparent = strcmp(node->text, "transparent") == 0;
    if (!background->transparent && *node->text && *node->text != '#')
        return fail_at(node, "must be a colour or \"transparent\", not \"%.60s\"", node->text);
    return background->transparent || read_color(field, node, &background->color);
}

bool read_bool(const struct field *field, const struct node *node, void *value) {
    (void)field;
    static const char *const words[] = {"false", "true", "False", "True", "FALSE", "TRUE", NULL};
    int index = find_word(words, node->text);
    *(bool *)value = index % 2 == 1;
    return index >= 0 || wrong_shape(node, "true or false");
}

bool read_choice(const struct field *field, const struct node *node, void *value) {
    *(int *)value = find_word(field->words, node->text);
    if (*(int *)value >= 0)
        return true;
    return wrong_shape(node, list_names(field->words, sizeof *field->words).text);
}

bool read_name(const struct field *field, const struct node *node, void *value) {
    (void)field;
    *(const struct node **)value = node;
    return *node->text || wrong_shape(node, "a name");
}

bool read_path(const struct field *field, const struct node *node, void *value) {
    (void)field;
    if (!*node->text)
        return wrong_shape(node, "a file's name");
    const char *folder = *node->text == '/' ? "" : node->source->folder;
    *(const char **)value = arena_print(node->source->arena, "%s%s", folder, node->text);
    report_input(node->source->arena, *(const char **)value);
    return true;
}

const struct field *find_field(const struct record *record, const char *key) {
    const struct field *field = record->fields;
    while (field->key && strcmp(field->key, key) != 0)
        field++;
    return field->key ? field : NULL;
}

static bool unknown_key(const struct record *record, const struct node *node) {
    if (isdigit((unsigned char)*node->key) && node->kind == MANE_VALUE_EMPTY) // as in {hold: 0,5}
        return fail_at(node, "is not a key%s", decimal_hint);
    const char *nearest = NULL;
    for (const struct field *field = record->fields; field->key; field++) {
        if (field->record && find_field(field->record, node->key))
            return fail_at(node, "is not a key here; it belongs inside \"%s\"", field->key);
        nearest = nearer_name(node->key, nearest, field->key);
    }
    return fail_at(node, "is not a key; the nearest valid one is \"%s\"", nearest);
}

static bool read_entry(const struct record *record, const struct node *node, void *value) {
    for (const struct field *field = record->fields; field->key; field++) {
        if (strcmp(field->key, node->key) != 0)
            continue;
        const struct node *first = node_child(node->parent, node->key);
        if (first != node)
            return fail_at(node, "is given twice, here and on line %zu", first->line);
        return field->read(field, node, (char *)value + field->offset);
    }
    bool is_at_top = !node->parent->parent;
    return (is_at_top && strcmp(node->key, SCHEMA_KEY) == 0) || unknown_key(record, node);
}

static bool needs_one_key(const struct record *record, const struct node *node) {
    struct choices keys = list_names(&record->fields->key, sizeof *record->fields);
    return fail_at(node, "must have exactly one key: %s", keys.text);
}

bool read_map(const struct record *record, const struct node *node, void *value) {
    if (node->kind != MANE_VALUE_MAP && node->kind != MANE_VALUE_EMPTY)
        return wrong_shape(node, "a map of keys and values");
    for (const struct node *child = node->first; child; child = child->next)
        if (!read_entry(record, child, value))
            return false;
    if (record->one_of && node->count != 1)
        return needs_one_key(record, node);
    for (const struct field *field = record->fields; field->key; field++)
        if (field->required && !node_child(node, field->key))
            return fail_at(node, "needs the key \"%s\"", field->key);
    return !record->finish || record->finish(node, value);
}

bool read_record(const struct field *field, const struct node *node, void *value) {
    return read_map(field->record, node, value);
}

bool read_switch(const struct field *field, const struct node *node, void *value) {
    *(bool *)value = true;
    if (node->kind != MANE_VALUE_MAP)
        return read_bool(field, node, value);
    return read_map(field->record, node, (char *)value - field->offset);
}

bool read_list(const struct field *field, const struct node *node, void *value) {
    if (node->kind != MANE_VALUE_LIST && node->kind != MANE_VALUE_EMPTY)
        return wrong_shape(node, "a list, with a dash before each item");
    if (field->required && !node->count)
        return fail_at(node, "needs at least one item");
    if (field->high && !check_item_count(node, (uint32_t)field->high))
        return false;
    const struct record *record = field->record;
    LIST_OF(char)
    list = {arena_allocate(node->source->arena, node->count, record->size), node->count};
    memcpy(value, &list, sizeof list);
    char *item = list.items;
    for (const struct node *child = node->first; child; child = child->next) {
        if (record->start)
            record->start(item);
        if (!read_map(record, child, item))
            return false;
        item += record->size;
    }
    return true;
}
