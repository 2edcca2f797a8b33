// What the tables of a scene's keys share.
#ifndef SCENE_KEYS_KEYS_H
#define SCENE_KEYS_KEYS_H

#include "scene.h"

#include "base/field_table.h"
#include "base/scalar.h"

#include <math.h>

// For the table of fields: a row as a key of the same name, and one that has no such key.
#define PLAIN_KEY(type, member, name, low, high, text)                                             \
    {NUMBER(#name, type, member, low, high), .meaning = (text)},
#define NO_KEY(...)
// A key of another name, with the range that the table gives, such as MN_LOOK_TIP_LENGTH.
#define RANGED(name, type, member, ...) NUMBER(name, type, member, __VA_ARGS__)

// An angle that the table gives in radians, and a scene in degrees.
#define IN_DEGREES(name, type, member, ...) FROM_RADIANS(name, type, member, __VA_ARGS__)
#define FROM_RADIANS(name, type, member, low, high)                                                \
    DEGREES(name, type, member, (low) / MN_PI * 180, (high) / MN_PI * 180)

#define NEAR 1e6 // metres, for what is kept in floats
#define FAR 1e9  // metres, for what is kept in doubles
#define LONGEST_TIME 86400
#define ALWAYS ((struct span){.stop = INFINITY})
// clang-format off
#define SPAN_KEYS(type)                                                                            \
    {NUMBER("start", type, span.start, -LONGEST_TIME, LONGEST_TIME)},                              \
    {NUMBER("stop", type, span.stop, -LONGEST_TIME, LONGEST_TIME)}
#define HAIR_KEY NUMBER("hair", struct edit, hair, 0, ALL_HAIR - 1)
#define RAMP(name, type, member, least, most)                                                      \
    KEY(name, type, member, read_ramp), .low = (least), .high = (most),                            \
    .takes = A_NUMBER | MANY(A_NUMBER)
#define DIRECTION_KEYS(type)                                                                       \
    {KEY("preset", type, direction.preset, read_choice), .words = preset_names},                   \
    {RAMP("stiffness", type, direction.stiffness, MANE_MIN_STIFFNESS, MANE_MAX_STIFFNESS)},        \
    {RAMP("damping", type, direction.damping, 0, 1)},                                              \
    {RAMP("shape", type, direction.shape, 0, 1)}
// Of a record that has a struct body at `body`, which ends with a dot unless it is empty.
#define MESH_KEYS(type, body)                                                                      \
    {NUMBER("scale", type, body placement.scale, 1e-9, 1e6)},                                      \
    {KEY("up", type, body placement.up, read_choice), .words = axis_names},                        \
    {KEY("color", type, body surface.color, read_color)},                                          \
    {KEY("materials", type, body materials, read_bool)},                                           \
    {RANGED("sheen", type, body surface.sheen, MN_SURFACE_SHEEN)},                                             \
    {RANGED("subsurface", type, body surface.subsurface, MN_SURFACE_SUBSURFACE)},                                   \
    {KEY("toon", type, body surface, read_toon), .record = &toon_surface_record,                   \
     .takes = A_BOOL | A_MAP},                                                                     \
    {KEY("holdout", type, body surface.holdout, read_bool)},                                       \
    {KEY("unlit", type, body surface.unlit, read_bool)}
// clang-format on

extern const struct record scene_record, body_record, collider_record, hair_record, growth_record;
extern const struct record camera_record, light_record, floor_record;
extern const struct record emitter_record, pool_record, drops_record, wetting_record, edit_record;
extern const struct record toon_surface_record, salon_record, locks_record;
extern const struct record painted_wetness_record, accessory_record, prop_record;
extern const struct record stroke_records[EDIT_KIND_COUNT];

field_reader read_painted_wetness, read_toon, read_gel;
field_reader read_listed_strands, read_mesh_name, read_facing, read_names;
extern const char *const preset_names[];
field_reader read_ramp;
// Fills in from the preset, if there is one, the ramps that the map does not give.
void finish_direction(const struct node *node, struct direction *direction);
struct body plain_body(void);
void start_salon(struct hair *hair);
bool finish_stroke(struct scene *scene, struct edit *edit);
bool check_accessory_names(const struct scene *scene);
bool check_span(const struct node *node, struct span span);
bool finish_edits(struct scene *scene);
void finish_water(struct scene *scene);
bool check_light_count(const struct node *root, const struct scene *scene);

static inline void note_placement(const struct node *node, struct placement *placement) {
    placement->has_scale = node_child(node, "scale");
    placement->has_up = node_child(node, "up");
}

// A mane_zone. Until its image is loaded, a mask has no size, and its path in place of its pixels.
field_reader read_region;
extern const struct record region_record;
#define REGION_WORDS                                                                               \
    "all", "scalp", "ruff", "colors", "beard", "moustache", "lips", "brows", "lashes", "face",     \
        "paws", "chest", "tail"
#define REGION_SHAPES (A_WORD | A_MAP | MANY(A_WORD | A_MAP))
#define TAKES_A_REGION .record = &region_record, .takes = REGION_SHAPES, WORDS(REGION_WORDS)

// The drives of a mane_grow_def.
field_reader read_drives;
extern const struct record drive_record;

// In the order of their enums, and each ending with NULL.
extern const char *const region_names[], *const combine_names[], *const trait_names[],
                                                                     *const tie_kind_names[];

// For a scene that gives none.
double needed_step_rate(const struct scene *scene);

#endif
