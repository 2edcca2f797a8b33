#include "axes.h"

const char *const axis_names[] = {"x", "y", "z", "-x", "-y", "-z", NULL};

vec3 axis_vector(int axis) {
    static const vec3 vectors[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                   {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    return vectors[axis];
}

int nearest_axis(vec3 direction) {
    int nearest = 0;
    for (int axis = 1; axis < AXIS_COUNT; axis++)
        if (v3_dot(direction, axis_vector(axis)) > v3_dot(direction, axis_vector(nearest)))
            nearest = axis;
    return nearest;
}

static quat turn_about(vec3 axis, double degrees) {
    double half = degrees * MN_PI / 360;
    return q_from(v3_scale(axis, (float)mn_sin(half)), (float)mn_cos(half));
}

quat turn_of(mane_dvec3 degrees) {
    quat x = turn_about(v3(1, 0, 0), degrees.x), y = turn_about(v3(0, 1, 0), degrees.y),
         z = turn_about(v3(0, 0, 1), degrees.z);
    return q_unit(q_mul(z, q_mul(y, x)));
}

// It is stood up by the shortest turn, as a character is.
affine to_metres(struct placement placement) {
    static const int images[AXIS_COUNT][3] = {
        {AXIS_Y, AXIS_MINUS_X, AXIS_Z},       {AXIS_X, AXIS_Y, AXIS_Z},
        {AXIS_X, AXIS_MINUS_Z, AXIS_Y},       {AXIS_MINUS_Y, AXIS_X, AXIS_Z},
        {AXIS_MINUS_X, AXIS_MINUS_Y, AXIS_Z}, {AXIS_X, AXIS_Z, AXIS_MINUS_Y}};
    const int *image = images[placement.up];
    affine upright = {v3_scale(axis_vector(image[0]), placement.scale),
                      v3_scale(axis_vector(image[1]), placement.scale),
                      v3_scale(axis_vector(image[2]), placement.scale), v3_splat(0)};
    affine pose = affine_from(v3_splat(1), turn_of(placement.rotation), placement.position);
    return affine_mul(&pose, &upright);
}

mane_affine to_output_space(float unit, bool z_up) {
    float s = (float)round(1.0 / unit);
    if (z_up)
        return (mane_affine){{s, 0, 0}, {0, 0, s}, {0, -s, 0}, {0, 0, 0}};
    return (mane_affine){{s, 0, 0}, {0, s, 0}, {0, 0, s}, {0, 0, 0}};
}
