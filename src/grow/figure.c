// The figure is blended from simple solids, and its face is a relief pressed into their front.
// Only the left half is modelled.
#include "grow/figure.h"

#include "grow/curve.h"

static float square(float x) { return x * x; }

// A union with a fillet about `width` wide.
static float blend(float a, float b, float width) {
    return f_min(a, b) - square(f_max(width - fabsf(a - b), 0)) / (4 * width);
}

static float carve(float solid, float hole, float width) { return -blend(-solid, hole, width); }

static float ellipsoid(vec3 p, vec3 center, vec3 radii) {
    vec3 inverse = v3(1 / radii.x, 1 / radii.y, 1 / radii.z);
    vec3 unit = v3_mul(v3_sub(p, center), inverse);
    float level = f_max(v3_length(unit), 1e-3f);
    return level * (level - 1) / f_max(v3_length(v3_mul(unit, inverse)), 1e-6f);
}

static float limb(vec3 p, vec3 from, float from_radius, vec3 to, float to_radius) {
    vec3 axis = v3_sub(to, from);
    float t = f_clamp(v3_dot(v3_sub(p, from), axis) / v3_dot(axis, axis), 0, 1);
    return v3_distance(p, v3_step(from, axis, t)) - f_lerp(from_radius, to_radius, t);
}

// A hill that is 1 high in the middle, and ends at the ellipse with these half axes.
static float hill(float x, float y, float half_width, float half_height) {
    float inside = f_max(1 - square(x / half_width) - square(y / half_height), 0);
    return inside * inside * inside;
}

static float ridge(float x, float half_width) { return hill(x, 0, half_width, 1); }

static float nose(float x, float y) {
    float down = f_clamp((-4 - y) / 44, 0, 1);
    float height = (1.5f * ease(y, 12, -6) + 15 * down * (0.6f + 0.4f * down)) * ease(y, -59, -45);
    float bridge = height * ridge(x, 16 + 3 * down * down);
    float tip = 3 * hill(x, y + 47, 13, 12), wing = 6 * hill(x - 10.5f, y + 51, 10, 9.5f);
    return bridge + tip + wing;
}

static float closed_eye(float x, float y) {
    float across = x - 32;
    float socket = -8 * hill(x - 27, y + 14, 36, 23);
    float brow = 2 * hill(across, y - 6 + 0.008f * square(across - 4), 36, 13);
    float ball = 6 * hill(across, y + 16, 25, 16);
    float above_lashes = y + 21 - 0.02f * square(across) - 0.07f * across;
    float lid = 2.2f * ridge(across, 25) * ease(above_lashes, -2.6f, 1) * ease(above_lashes, 13, 1);
    return socket + brow + ball + lid;
}

static float mouth(float x, float y) {
    float above = y + 75.5f - 0.003f * x * x;
    float fullness = f_max(1 - square(x / 27), 0.05f);
    float bow = 1.2f * ridge(x, 7);
    float upper = 4.2f * hill(x, above - 4.4f * fullness + bow, 33, 3 + 5 * fullness);
    float lower = 5 * hill(x, above + 5.4f * fullness, 28, 3 + 6 * fullness);
    float muzzle = 5 * hill(x, y + 72, 42, 32), corner = -1.6f * hill(x - 24, above, 9, 8);
    float crease = -1.2f * hill(x, above, 32, 3.5f), dimple = -1.5f * hill(x, y + 91, 26, 9);
    return upper + lower + muzzle + corner + crease + dimple;
}

static float ear(vec3 p) {
    // Leant back, and turned out at its rear edge.
    vec3 q = v3_sub(p, v3(71, -25, -9));
    q = v3(q.x + 0.33f * q.z - 0.14f * q.y, q.y, q.z + 0.22f * q.y);
    float shell = blend(ellipsoid(q, v3(0, 5, 0), v3(6, 21, 15)),
                        ellipsoid(q, v3(0, -16, 1), v3(5, 11, 8)), 5);
    return carve(shell, ellipsoid(q, v3(7, 3, 2), v3(5.5f, 15, 9)), 4);
}

static float head(vec3 p) {
    if (p.z > 0)
        p.z -= ease(p.z, 0, 55) * (nose(p.x, p.y) + closed_eye(p.x, p.y) + mouth(p.x, p.y) +
                                   3 * hill(p.x - 40, p.y + 42, 34, 30));
    float skull = ellipsoid(p, v3(0, 10, -6), v3(71, 81, 90));
    float face = ellipsoid(p, v3(0, -26, 24), v3(62, 76, 61));
    float jaw = limb(p, v3(33, -66, 12), 15, v3(0, -97, 62), 14);
    float chin = ellipsoid(p, v3(0, -99, 66), v3(16, 13, 14));
    float lower = blend(blend(face, jaw, 18), chin, 12);
    return blend(blend(skull, lower, 10), ear(p), 4);
}

static float torso(vec3 p) {
    float chest = ellipsoid(p, v3(0, -335, -24), v3(140, 160, 88));
    float slope = limb(p, v3(10, -178, -44), 30, v3(146, -232, -34), 27);
    float arm = limb(p, v3(152, -252, -32), 41, v3(170, -400, -36), 35);
    float breast = ellipsoid(p, v3(62, -362, 26), v3(62, 68, 58));
    float collarbone = limb(p, v3(24, -211, 16), 5, v3(128, -216, -14), 5);
    float body = blend(blend(blend(chest, slope, 40), breast, 30), arm, 16);
    return blend(body, collarbone, 18);
}

float mn_figure_distance(vec3 point) {
    // A rounded |x| leaves no crease where the halves meet.
    vec3 p = v3(fabsf(point.x), point.y, point.z);
    vec3 rounded = v3(sqrtf(p.x * p.x + 200), p.y, p.z);
    float neck = limb(p, v3(0, -50, -14), 43, v3(0, -190, -30), 43);
    float figure = p.y > -170 ? blend(neck, head(p), 12) : neck;
    if (p.y < -60)
        figure = blend(figure, torso(rounded), 26);
    return carve(figure, p.y + 400, 12);
}
