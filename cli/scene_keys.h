// What the tables of a scene's keys share.
#ifndef CLI_SCENE_KEYS_H
#define CLI_SCENE_KEYS_H

#include "scene.h"

#include <math.h>

#define NEAR 1e6 // metres, for what is kept in floats
#define FAR 1e9  // metres, for what is kept in doubles
#define LONGEST_TIME 86400
#define AS_STORED ((struct placement){.scale = 1, .up = AXIS_Y})
#define ALWAYS ((struct span){.stop = INFINITY})
// clang-format off
#define SPAN_KEYS(type)                                                                            \
    {NUMBER("start", type, span.start, -LONGEST_TIME, LONGEST_TIME)},                              \
    {NUMBER("stop", type, span.stop, -LONGEST_TIME, LONGEST_TIME)}
// clang-format on

extern const struct record body_record, collider_record, hair_record, growth_record;
extern const struct record camera_record, light_record, floor_record;
extern const struct record emitter_record, pool_record, drops_record, wetting_record, edit_record;

field_reader read_background, read_painted_wetness;
bool check_span(const struct node *node, struct span span);
// `list` may be NULL.
bool check_item_count(const struct node *list, uint32_t most);
bool finish_edits(struct scene *scene);
bool finish_water(const struct node *root, struct scene *scene);
bool check_light_count(const struct node *root, const struct scene *scene);

static inline void note_placement(const struct node *node, struct placement *placement) {
    placement->has_scale = node_child(node, "scale");
    placement->has_up = node_child(node, "up");
}

#endif
