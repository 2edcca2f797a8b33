// The six directions along the axes, and how a file's units and axes become metres with Y up.
#ifndef SCENE_KEYS_AXES_H
#define SCENE_KEYS_AXES_H

#include "base/vector.h"

#define NO_AXIS (-1)

enum axis { AXIS_X, AXIS_Y, AXIS_Z, AXIS_MINUS_X, AXIS_MINUS_Y, AXIS_MINUS_Z, AXIS_COUNT };
extern const char *const axis_names[];

struct placement {
    float scale;
    int up; // an axis
    bool has_scale, has_up;
    mane_dvec3 rotation; // after those two, in degrees about X, then Y, then Z
    vec3 position;       // after that
};

#define AS_STORED ((struct placement){.scale = 1, .up = AXIS_Y})
// With that, nothing is guessed.
#define KNOWN_AS_STORED                                                                            \
    ((struct placement){.scale = 1, .up = AXIS_Y, .has_scale = true, .has_up = true})

vec3 axis_vector(int axis);
int nearest_axis(vec3 direction);

quat turn_of(mane_dvec3 degrees);
affine to_metres(struct placement placement);

static inline bool is_same_placement(struct placement a, struct placement b) {
    return a.scale == b.scale && a.up == b.up;
}

// `given`, with what it does not have from `other`.
static inline struct placement filled_in(struct placement given, struct placement other) {
    given.scale = given.has_scale ? given.scale : other.scale;
    given.up = given.has_up ? given.up : other.up;
    return given;
}

// From metres with Y up to a file whose unit is that many metres.
mane_affine to_output_space(float unit, bool z_up);

#endif
