// A build tool: write_schema scene|rig PAGE.md OUT.json
#include "cli/system/memory.h"
#include "descriptions.h"
#include "scene/keys/keys.h"
#include "scene/rig/sprite_rig.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

struct defined {
    const struct record *record;
    const char *name;
    const struct defined *next;
};

struct writer {
    struct arena arena;
    const struct description *descriptions;
    json_t *definitions;
    const struct defined *defined;
    bool failed;
};

static const struct {
    field_reader *read;
    uint64_t takes;
} common_readers[] = {
    {read_float, A_NUMBER},
    {read_double, A_NUMBER},
    {read_degrees, A_NUMBER},
    {read_count, A_COUNT},
    {read_vec2, A_PAIR},
    {read_vec3, A_TRIPLE},
    {read_dvec3, A_TRIPLE},
    {read_size, A_SIZE},
    {read_direction, A_DIRECTION},
    {read_bool, A_BOOL},
    {read_name, A_NAME},
    {read_path, A_NAME},
    {read_choice, A_WORD},
    {read_color, A_COLOR},
    {read_background, A_COLOR | TRANSPARENT},
    {read_record, A_MAP | NOTHING},
    {read_list, MANY(A_MAP | NOTHING) | NOTHING},
    {read_switch, A_MAP | A_BOOL},
};

static uint64_t shapes_of(const struct field *field) {
    for (size_t i = 0; !field->takes && i < COUNT(common_readers); i++)
        if (common_readers[i].read == field->read)
            return common_readers[i].takes;
    return field->takes;
}

static json_t *bound(double value) {
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *range(const char *type, double low, double high) {
    return json_pack("{ss so so}", "type", type, "minimum", bound(low), "maximum", bound(high));
}

static json_t *tuple(int count, json_t *item) {
    return json_pack("{ss so si si}", "type", "array", "items", item, "minItems", count, "maxItems",
                     count);
}

static json_t *word(const char *text) {
    bool is_true = strcmp(text, "true") == 0;
    return is_true || strcmp(text, "false") == 0 ? json_boolean(is_true) : json_string(text);
}

static json_t *choice(const char *const *words) {
    json_t *list = json_array();
    while (*words)
        json_array_append_new(list, word(*words++));
    return json_pack("{so}", "enum", list);
}

static json_t *styles(void) {
    const char *names[MANE_STYLE_COUNT + 1] = {0};
    for (int style = 0; style < MANE_STYLE_COUNT; style++)
        names[style] = mane_style_name((mane_style)style);
    return choice(names);
}

static json_t *map_schema(struct writer *writer, const struct record *record, const char *path);

// Each record is defined once, under the first path that leads to it, since one may hold itself.
static json_t *reference(struct writer *writer, const struct record *record, const char *path) {
    const struct defined *found = writer->defined;
    while (found && found->record != record)
        found = found->next;
    if (!found) {
        struct defined *added = arena_allocate(&writer->arena, 1, sizeof *added);
        *added = (struct defined){record, path, writer->defined};
        found = writer->defined = added;
        json_object_set_new(writer->definitions, path, map_schema(writer, record, path));
    }
    return json_pack("{ss+}", "$ref", "#/definitions/", found->name);
}

static json_t *shape_schema(struct writer *writer, const struct field *field, enum shape shape,
                            const char *path) {
    switch (shape) {
    case NOTHING:
        return json_pack("{ss}", "type", "null");
    case A_BOOL:
        return json_pack("{ss}", "type", "boolean");
    case ONLY_FALSE:
        return json_pack("{sb}", "const", false);
    case A_NUMBER:
        return range("number", field->low, field->high);
    case A_COUNT:
        return range("integer", field->low, field->high);
    case A_PAIR:
        return tuple(2, range("number", field->low, field->high));
    case A_SIZE:
        return tuple(2, range("integer", field->low, field->high));
    case A_TRIPLE:
        return tuple(3, range("number", field->low, field->high));
    case A_SIGNED_TRIPLE:
        return tuple(3, range("number", -field->high, field->high));
    case A_DIRECTION:
        return json_pack("{s[o] s{s[iii]}}", "allOf", tuple(3, json_pack("{ss}", "type", "number")),
                         "not", "const", 0, 0, 0);
    case A_COLOR:
        return json_pack("{s[o{ss ss}]}", "anyOf", tuple(3, range("number", 0, 1)), "type",
                         "string", "pattern", "^#[0-9a-fA-F]{6}$");
    case TRANSPARENT:
        return choice((const char *const[]){"transparent", NULL});
    case A_NAME:
        return json_pack("{s[ss] si}", "type", "string", "number", "minLength", 1);
    case A_WORD:
        return choice(field->words);
    case A_STYLE:
        return styles();
    case A_MAP:
        return reference(writer, field->record, path);
    }
    return NULL;
}

static bool needs_a_key(const struct record *record) {
    const struct field *field = record->fields;
    while (field->key && !field->required)
        field++;
    return field->key || record->one_of;
}

static json_t *value_schema(struct writer *writer, const struct field *field, uint64_t shapes,
                            const char *path) {
    bool needs_content = shapes & A_MAP ? needs_a_key(field->record) : field->required;
    if (needs_content)
        shapes &= ~(uint64_t)NOTHING;
    json_t *options = json_array();
    for (unsigned shape = 1; shape < MANY(1); shape *= 2)
        if (shapes & shape)
            json_array_append_new(options, shape_schema(writer, field, (enum shape)shape, path));
    if (shapes >= MANY(1))
        json_array_append_new(options,
                              json_pack("{ss so si}", "type", "array", "items",
                                        value_schema(writer, field, shapes / MANY(1), path),
                                        "minItems", field->required));
    // Beside a $ref, a description would be ignored.
    json_t *schema = json_array_size(options) == 1 && shapes != A_MAP
                         ? json_incref(json_array_get(options, 0))
                         : json_pack("{sO}", "anyOf", options);
    json_decref(options);
    return schema;
}

static json_t *key_schema(struct writer *writer, const struct field *field, const char *map_path) {
    struct arena *arena = &writer->arena;
    const char *path = arena_print(arena, "%s%s%s", map_path, *map_path ? "." : "", field->key);
    if (!shapes_of(field)) {
        print_error("the key %s has a reader of its own, so its row needs .takes", path);
        writer->failed = true;
    }
    json_t *schema = value_schema(writer, field, shapes_of(field), path);
    if (field->read == read_list && field->high)
        json_object_set_new(schema, "maxItems", bound(field->high));
    const char *description = describe_key(writer->descriptions, map_path, field->key, arena);
    description = description ? description : field->meaning;
    if (description)
        json_object_set_new(schema, "description", json_string(description));
    return schema;
}

static json_t *map_schema(struct writer *writer, const struct record *record, const char *path) {
    json_t *keys = json_object(), *required = json_array();
    for (const struct field *field = record->fields; field->key; field++) {
        json_object_set_new(keys, field->key, key_schema(writer, field, path));
        if (field->required)
            json_array_append_new(required, json_string(field->key));
    }
    json_t *schema = json_pack("{ss sb so so}", "type", "object", "additionalProperties", false,
                               "required", required, "properties", keys);
    if (record->one_of)
        json_object_update_new(schema,
                               json_pack("{si si}", "minProperties", 1, "maxProperties", 1));
    return schema;
}

static bool write_schema(struct writer *writer, const char *kind, const char *path) {
    const struct record *record = strcmp(kind, "rig") == 0 ? &rig_record : &scene_record;
    json_t *schema = json_pack("{ss ss+}", "$schema", "http://json-schema.org/draft-07/schema#",
                               "title", "A Mane ", kind);
    writer->definitions = json_object();
    json_object_update_new(schema, map_schema(writer, record, ""));
    json_object_set_new(json_object_get(schema, "properties"), SCHEMA_KEY,
                        json_pack("{ss}", "type", "string"));
    json_object_set_new(schema, "definitions", writer->definitions);
    bool ok = !writer->failed &&
              (json_dump_file(schema, path, JSON_INDENT(2) | JSON_REAL_PRECISION(12)) == 0 ||
               fail("%s: cannot write it", path));
    json_decref(schema);
    return ok;
}

int main(int count, char **words) {
    if (count != 4) {
        print_error("usage: write_schema scene|rig PAGE.md OUT.json");
        return EXIT_USAGE;
    }
    struct writer writer = {.arena = new_arena()};
    writer.descriptions = descriptions_read(words[2], &writer.arena);
    bool ok = writer.descriptions && write_schema(&writer, words[1], words[3]);
    arena_free(&writer.arena);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
