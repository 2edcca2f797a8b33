// What the tables of a scene's keys share.
#ifndef CLI_SCENE_KEYS_H
#define CLI_SCENE_KEYS_H

#include "scene.h"

#define NEAR 1e6 // metres, for what is kept in floats
#define FAR 1e9  // metres, for what is kept in doubles
#define LONGEST_TIME 86400
#define AS_STORED ((struct placement){.scale = 1, .up = AXIS_Y})

extern const struct record body_record, collider_record, hair_record, growth_record;
extern const struct record camera_record, light_record, floor_record;

field_reader read_background;
bool check_light_count(const struct node *root, const struct scene *scene);

static inline void note_placement(const struct node *node, struct placement *placement) {
    placement->has_scale = node_child(node, "scale");
    placement->has_up = node_child(node, "up");
}

#endif
