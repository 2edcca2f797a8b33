// The colour atlas, and the UVs that put it on a mesh.
#include "base/mesh.h"
#include "base/ranges.h"
#include "salon/lock_paint.h"

#include <stdlib.h>

MN_DEFINE_DEFAULT(mane_atlas_def, mane_default_atlas_def, .base_color = {1, 1, 1},
                  .front = {0, 0, 1}, .up = {0, 1, 0}, MN_DEFAULTS(MN_ATLAS_DEF_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_atlas_def, MN_ATLAS_DEF_FIELDS, "")

// As a share of the mean.
static const float least_spread = 1.0f / 3;

// Leaves `front` and `up` as unit vectors at right angles.
static mane_status take_atlas_def(mane_atlas_def *def, const mane_atlas_def *given,
                                  mane_error *error) {
    *def = mane_default_atlas_def();
    MN_TRY(mn_take_def(def, given, "atlas_def", error));
    MN_TRY(check_numbers(def, error));
    MN_TRY(mn_check_color("base_color", def->base_color, 1, error));
    MN_TRY(mn_check_vector("center", def->center, 1e9, error));
    MN_TRY(mn_check_range("the length of front", v3_length(def->front), 1e-9, 1e9, error));
    MN_TRY(mn_check_range("the length of up", v3_length(def->up), 1e-9, 1e9, error));
    MN_TRY(mn_check_range("tip_distance", def->tip_distance, def->root_distance, 1e9, error));
    def->front = v3_unit(def->front);
    def->up = v3_across(v3_unit(def->up), def->front);
    if (v3_length(def->up) < 1e-3f)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "front and up are parallel");
    def->up = v3_unit(def->up);
    return MANE_OK;
}

// Clockwise from the top, from 0 to 1. The arc tangent is good to 0.0001 of a turn.
static float turn_of(const mane_atlas_def *def, vec3 point) {
    vec3 off = v3_sub(point, def->center);
    float x = v3_dot(off, v3_cross(def->up, def->front)), y = v3_dot(off, def->up);
    float t = f_min(fabsf(x), fabsf(y)) / f_max(f_max(fabsf(x), fabsf(y)), FLT_MIN);
    float turn = t * (0.158417f + t * t * (-0.045946f + t * t * 0.012529f));
    turn = fabsf(x) > fabsf(y) ? 0.25f - turn : turn;
    turn = y < 0 ? 0.5f - turn : turn;
    return x < 0 ? 1 - turn : turn;
}

// How much farther from the centre than its root a lock gets, as seen from the front.
static float spread_of(const mane_salon *salon, const mane_atlas_def *def, uint32_t strand) {
    const vec3 *points = salon->shown->points;
    uint32_t first = salon->shown->offsets[strand];
    float farthest = 0;
    for (uint32_t i = first; i < salon->shown->offsets[strand + 1]; i++)
        farthest =
            f_max(farthest, v3_length(v3_across(v3_sub(points[i], def->center), def->front)));
    return farthest - v3_length(v3_across(v3_sub(points[first], def->center), def->front));
}

// Lists the locks that make up the mane's outline, and returns their number. A forelock or a stub
// would be a streak of its own colour, all the way out through the locks beside it.
static uint32_t take_bearings(const mane_salon *salon, const mane_atlas_def *def,
                              mn_bearing *bearings) {
    const mane_strands *whole = &salon->whole->strands;
    float sum = 0;
    for (uint32_t i = 0; i < whole->count; i++)
        sum += spread_of(salon, def, i);
    uint32_t count = 0;
    for (uint32_t i = 0; i < whole->count; i++)
        if (spread_of(salon, def, i) >= least_spread * sum / (float)whole->count)
            bearings[count++] = (mn_bearing){turn_of(def, whole->points[whole->offsets[i]]), i};
    return u_max(count, 1); // the farthest always counts
}

static int by_turn(const void *left, const void *right) {
    const mn_bearing *a = left, *b = right;
    if (a->turn != b->turn)
        return a->turn < b->turn ? -1 : 1;
    return (a->strand > b->strand) - (a->strand < b->strand);
}

// Where the columns of the lock at place i in the order begin. Places go on round and round.
static float border(const mn_bearing *bearings, uint32_t count, uint32_t i) {
    uint32_t before = i + count - 1, laps = before / count + i / count;
    return (bearings[before % count].turn + bearings[i % count].turn + (float)laps - 1) / 2;
}

// Squares stand in for linear light, in which the renderer lays paint on.
static uint8_t over(float base, uint8_t paint, uint8_t alpha) {
    return (uint8_t)lroundf(sqrtf(f_lerp(base * base, (float)(paint * paint), (float)alpha / 255)));
}

static void fill_column(const mane_salon *salon, const mane_atlas_def *def, vec3 base,
                        uint32_t strand, float side, mane_rgba *column) {
    float width = (float)salon->def.paint_width;
    const mane_rgba *row =
        mn_lock_row(salon, strand, (uint32_t)f_clamp(side * width, 0, width - 1));
    float length = mn_length_at(salon, strand, salon->reaches[strand]);
    for (uint32_t y = 0; y < def->height; y++) {
        mane_rgba paint =
            row[mn_lock_texel(salon, length * ((float)y + 0.5f) / (float)def->height)];
        uint8_t alpha = length > 0 ? paint.a : 0;
        column[(size_t)y * def->width] =
            (mane_rgba){over(base.x, paint.r, alpha), over(base.y, paint.g, alpha),
                        over(base.z, paint.b, alpha), 255};
    }
}

mane_status mane_salon_atlas(mane_salon *salon, const mane_atlas_def *given, mane_rgba *pixels,
                             mane_error *error) {
    mane_atlas_def def;
    MN_TRY(mn_salon_check(salon, error));
    MN_TRY(take_atlas_def(&def, given, error));
    MN_REQUIRE(pixels, error);
    if (!salon->lock_paint || !salon->whole->strands.count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "an atlas is made of locks, which need a salon with a lock_width");
    mn_bearing *bearings = salon->lock_paint->bearings;
    uint32_t count = take_bearings(salon, &def, bearings);
    qsort(bearings, count, sizeof *bearings, by_turn);

    vec3 base = srgb_color(def.base_color);
    for (uint32_t x = 0, i = 0; x < def.width; x++) {
        // From the second lap, since the columns at the left may belong to the last lock.
        float turn = 1 + ((float)x + 0.5f) / (float)def.width;
        while (border(bearings, count, i + 1) <= turn)
            i++;
        float left = border(bearings, count, i), right = border(bearings, count, i + 1);
        fill_column(salon, &def, base, bearings[i % count].strand, (turn - left) / (right - left),
                    pixels + x);
    }
    return MANE_OK;
}

mane_status mane_atlas_uvs(const mane_atlas_def *given, const mane_mesh *given_mesh, mane_vec2 *uvs,
                           mane_error *error) {
    mane_atlas_def def;
    mane_mesh mesh;
    MN_TRY(take_atlas_def(&def, given, error));
    if (!given_mesh)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "mesh is NULL");
    MN_TRY(mn_take_mesh(&mesh, given_mesh, error));
    MN_REQUIRE(uvs, error);
    float root = def.root_distance, tip = def.tip_distance;
    if (tip == 0) {
        root = FLT_MAX;
        for (uint32_t i = 0; i < mesh.vertex_count; i++) {
            root = f_min(root, v3_distance(mesh.positions[i], def.center));
            tip = f_max(tip, v3_distance(mesh.positions[i], def.center));
        }
    }
    // Half a pixel in from the top and the bottom, so that a texture may repeat in v as well.
    float margin = 0.5f / (float)def.height;
    for (size_t first = 0; first < 3 * (size_t)mesh.triangle_count; first += 3) {
        mane_vec2 *corners = uvs + first;
        float most = 0;
        for (size_t k = 0; k < 3; k++) {
            vec3 point = mesh.positions[mesh.indices[first + k]];
            float out = (v3_distance(point, def.center) - root) / f_max(tip - root, 1e-9f);
            corners[k] = (mane_vec2){turn_of(&def, point), f_clamp(out, margin, 1 - margin)};
            most = f_max(most, corners[k].x);
        }
        for (size_t k = 0; k < 3; k++)
            corners[k].x += most - corners[k].x > 0.5f ? 1 : 0;
    }
    return MANE_OK;
}
