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

// A rounded |x| leaves no crease where the halves meet.
static vec3 rounded(vec3 p, float radius) {
    return v3(sqrtf(square(p.x) + square(radius)), p.y, p.z);
}

// A hill that is 1 high in the middle, and ends at the ellipse with these half axes.
static float hill(float x, float y, float half_width, float half_height) {
    float inside = f_max(1 - square(x / half_width) - square(y / half_height), 0);
    return inside * inside * inside;
}

static float ridge(float x, float half_width) { return hill(x, 0, half_width, 1); }

static float nose(vec3 p) {
    float bridge = limb(p, v3(0, -14, 76), 5, v3(0, -42, 93), 7);
    return blend(bridge, ellipsoid(p, v3(7.5f, -45.5f, 84), v3(6, 5, 7.5f)), 8);
}

static float closed_eye(float x, float y) {
    float across = x - 32;
    float socket = -7 * hill(x - 28, y + 14, 36, 24);
    float brow = 2 * hill(across, y - 6 + 0.008f * square(across - 4), 36, 13);
    float ball = 6 * hill(across, y + 16, 25, 16);
    float above_lashes = y + 21 - 0.02f * square(across) - 0.07f * across;
    float lid = 2.2f * ridge(across, 25) * ease(above_lashes, -2.6f, 1) * ease(above_lashes, 13, 1);
    return socket + brow + ball + lid;
}

static float mouth(float x, float y) {
    float above = y + 70.5f - 0.002f * x * x;
    float fullness = f_max(1 - square(x / 24), 0.05f);
    float bow = 1.2f * ridge(x, 7);
    float upper = 3.8f * hill(x, above - 4.2f * fullness + bow, 29, 3.5f + 5 * fullness);
    float lower = 4.6f * hill(x, above + 5.4f * fullness, 25, 3.5f + 6.5f * fullness);
    float muzzle = 4.5f * hill(x, y + 68, 40, 34), corner = -1.2f * hill(x - 22, above, 9, 8);
    float crease = -0.9f * hill(x, above, 29, 4), chin = 4 * hill(x, y + 97, 28, 17);
    return upper + lower + muzzle + corner + crease + chin;
}

static float ear(vec3 p) {
    // Leant back, and turned out at its rear edge.
    vec3 q = v3_sub(p, v3(66, -26, -6));
    q = v3(q.x + 0.3f * q.z - 0.14f * q.y, q.y, q.z + 0.22f * q.y);
    float shell = blend(ellipsoid(q, v3(0, 5, 0), v3(8.5f, 20, 14.5f)),
                        ellipsoid(q, v3(0, -14, 1), v3(6.5f, 11, 8)), 7);
    return carve(shell, ellipsoid(q, v3(9, 3, 2.5f), v3(5.5f, 13, 8)), 6);
}

static float head(vec3 point) {
    vec3 p = point;
    if (p.z > 0)
        p.z -= ease(p.z, 0, 55) *
               (closed_eye(p.x, p.y) + mouth(p.x, p.y) + 3 * hill(p.x - 38, p.y + 44, 36, 32));
    float skull = ellipsoid(p, v3(0, 8, -6), v3(71, 80, 90));
    float face = ellipsoid(p, v3(0, -26, 23), v3(62, 76, 61));
    float jaw = limb(rounded(p, 11), v3(34, -62, 10), 16, v3(8, -91, 58), 18);
    float bare = blend(skull, blend(face, jaw, 20), 10);
    return blend(blend(bare, nose(rounded(point, 2)), 9), ear(point), 5);
}

static float torso(vec3 p) {
    float chest = ellipsoid(p, v3(0, -345, -18), v3(146, 172, 98));
    float slope = limb(p, v3(10, -174, -40), 28, v3(136, -230, -32), 27);
    float arm = limb(p, v3(143, -252, -30), 41, v3(156, -400, -32), 39);
    float collarbone = limb(p, v3(24, -207, 16), 5, v3(120, -215, -12), 4);
    return blend(blend(blend(chest, slope, 40), arm, 26), collarbone, 18);
}

float mn_figure_distance(vec3 point) {
    vec3 p = v3(fabsf(point.x), point.y, point.z);
    float neck = limb(p, v3(0, -50, -14), 42, v3(0, -190, -28), 42);
    float figure = p.y > -170 ? blend(neck, head(p), 16) : neck;
    if (p.y < -60)
        figure = blend(figure, torso(rounded(p, 14)), 26);
    return carve(figure, p.y + 365, 14);
}
