// Reads a document into C structs, as tables of keys describe them.
#ifndef SCENE_KEYS_SCHEMA_H
#define SCENE_KEYS_SCHEMA_H

#include "scene/base/tree.h"
#include <math.h>

// With this key at its top, a file names its JSON Schema to an editor.
#define SCHEMA_KEY "$schema"

// What a reader takes, for the JSON Schemas. Numbers lie in the field's range.
enum shape {
    NOTHING = 1 << 0,
    A_BOOL = 1 << 1,
    ONLY_FALSE = 1 << 2,
    A_NUMBER = 1 << 3,
    A_COUNT = 1 << 4,
    A_PAIR = 1 << 5,
    A_SIZE = 1 << 6,
    A_TRIPLE = 1 << 7,
    A_SIGNED_TRIPLE = 1 << 8,
    A_DIRECTION = 1 << 9,
    A_COLOR = 1 << 10,
    TRANSPARENT = 1 << 11,
    A_NAME = 1 << 12,
    A_WORD = 1 << 13, // of the field's `words`
    A_STYLE = 1 << 14,
    A_MAP = 1 << 15, // of the field's `record`
};
// A list whose items have those shapes.
#define MANY(shapes) ((uint64_t)(shapes) << 16)
#define WORDS(...) .words = ((const char *const[]){__VA_ARGS__, NULL})

struct field;

// Checks a node and stores it in `value`.
typedef bool field_reader(const struct field *field, const struct node *node, void *value);

// One key of a map.
struct field {
    const char *key;
    size_t offset; // of its value, in the record's struct
    field_reader *read;
    double low, high; // of a number, or of each number of a vector; `high` also of a list's count
    const struct record *record;
    const char *const *words; // of a choice; ends with NULL
    uint64_t takes;           // shapes; needed with a reader that is not in this file
    bool required;
    const char *meaning; // from the table of fields, or NULL
};

// A map, and the struct that it is read into.
struct record {
    const struct field *fields; // ends with a NULL key
    size_t size;
    bool one_of;                // exactly one of the keys must be there
    void (*start)(void *value); // sets the defaults of an item of a list; may be NULL
    bool (*finish)(const struct node *node, void *value); // rules across keys; may be NULL
};

#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items; /* NULL if the key was left out */                                            \
        uint32_t count;                                                                            \
    }

struct background {
    mane_vec3 color;
    bool transparent;
};

field_reader read_float, read_double, read_count, read_vec2, read_vec3, read_dvec3;
field_reader read_bool;
field_reader read_degrees;    // a float, in radians
field_reader read_name;       // the node itself, to be looked up once files are loaded
field_reader read_direction;  // a mane_vec3 of unit length
field_reader read_color;      // a linear mane_vec3, from three numbers or from "#rrggbb" in sRGB
field_reader read_background; // a struct background
field_reader read_size;       // two uint32_t
field_reader read_choice;     // an int: the place of one of `words`
field_reader read_path;       // a const char *, which is relative to the current folder
field_reader read_record, read_list;
field_reader
    read_switch; // a bool, which a map turns on: its keys fill the struct that has the bool

bool read_map(const struct record *record, const struct node *node, void *value);

// The row of a key, or NULL.
const struct field *find_field(const struct record *record, const char *key);

// Fails unless the node is a list of `count` items. `example` shows one that is.
bool expect_list(const struct node *node, uint32_t count, const char *example);

bool check_item_count(const struct node *list, uint32_t most);

// The parts of a row of a table: {NUMBER("fps", struct scene, fps, 1, 1000), .required = true}.
#define KEY(name, type, member, reader)                                                            \
    .key = (name), .offset = offsetof(type, member), .read = (reader)
// clang-format off
#define NUMBER(name, type, member, least, most)                                                    \
    KEY(name, type, member, _Generic(((type *)0)->member,                                          \
        float: read_float, double: read_double, uint32_t: read_count,                              \
        mane_vec2: read_vec2, mane_vec3: read_vec3, mane_dvec3: read_dvec3)),                      \
    .low = (least), .high = (most)
// clang-format on
#define DEGREES(name, type, member, least, most)                                                   \
    KEY(name, type, member, read_degrees), .low = (least), .high = (most)
#define RECORD(name, type, member, table) KEY(name, type, member, read_record), .record = &(table)
#define LIST(name, type, member, table) KEY(name, type, member, read_list), .record = &(table)
#define SWITCH(name, type, member, table) KEY(name, type, member, read_switch), .record = &(table)
// A map that fills its parent's own struct, as each key of a `one_of` record does.
#define VARIANT(name, table) .key = (name), .read = read_record, .record = &(table)

// 2.3 s at 100 a second is 230 frames, though the product falls just short in binary.
static inline uint32_t last_frame_of(double duration, double fps) {
    return (uint32_t)floor(duration * fps + 1e-6);
}

#endif
