// A layer's defaults and its checks.
#include "base/ranges.h"
#include "sprite/sprite.h"

MN_DEFINE_DEFAULT(mane_layer_def, mane_default_layer_def, .isolated = true, .staggered = true,
                  MN_DEFAULTS(MN_LAYER_DEF_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_layer_def, MN_LAYER_DEF_FIELDS, "")

void mane_layer_use_effect(mane_layer_def *layer, mane_effect effect, mane_anchor anchor) {
    if (!layer)
        return;
    mane_layer_def plain = mane_default_layer_def();
    float tallness = (float)u_max(layer->image.height, 1) / (float)u_max(layer->image.width, 1);
    if (anchor == MANE_ANCHOR_LEFT || anchor == MANE_ANCHOR_RIGHT)
        tallness = 1 / tallness;
    bool stands = anchor == MANE_ANCHOR_BOTTOM;
    layer->effect = effect;
    layer->anchor = anchor;
    layer->cutoff = stands ? 0.1f : plain.cutoff;
    // A tenth of the width would flatten a strip of grass, and hardly stir a thin braid.
    layer->strength = f_min(f_clamp(0.1f, 0.07f * tallness, 0.16f * tallness), 4);
    layer->frequency = plain.frequency;
    layer->staggered = true;
    layer->direction = plain.direction;
    layer->power = plain.power;
    layer->travel = stands ? 0.15f : plain.travel;
    if (effect == MANE_FLUTTER) {
        layer->strength = 0.05f;
        layer->frequency = 1;
        layer->power = 2;
        layer->travel = 0.8f;
    } else if (effect == MANE_CLASSIC) {
        layer->cutoff = 0.5f;
        layer->strength = plain.strength;
        layer->frequency = 3;
        layer->staggered = false;
        layer->direction = -1;
    }
}

static mane_status check_picture(const char *name, mane_texture picture, mane_error *error) {
    if (picture.pixels && (u_min(picture.width, picture.height) < 1 ||
                           u_max(picture.width, picture.height) > MANE_MAX_PICTURE_SIDE))
        return MN_FAIL(error, MANE_ERROR_LIMIT, "%s must have 1 to %d pixels a side, not %u by %u",
                       name, MANE_MAX_PICTURE_SIDE, picture.width, picture.height);
    return MANE_OK;
}

static mane_status check_stroke(const mane_guide_stroke *stroke, mane_texture image,
                                mane_error *error) {
    MN_TRY(mn_check_range("a stroke's point_count", stroke->point_count, 2, 100000, error));
    MN_REQUIRE(stroke->points, error);
    float length = 0, width = (float)image.width, height = (float)image.height;
    for (uint32_t i = 0; i < stroke->point_count; i++) {
        MN_TRY(mn_check_range("a stroke's x", stroke->points[i].x, -width, 2 * width, error));
        MN_TRY(mn_check_range("a stroke's y", stroke->points[i].y, -height, 2 * height, error));
        length += i ? v2_distance(stroke->points[i - 1], stroke->points[i]) : 0;
    }
    return mn_check_range("a stroke's length in pixels", length, 2, 1e6, error);
}

static mane_status check_locks(const mane_layer_def *def, mane_error *error) {
    if ((def->locks || def->physics) && def->effect != MANE_SWAY)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "locks and physics need the effect sway");
    MN_TRY(check_picture("a lock mask", def->lock_mask, error));
    MN_TRY(check_picture("the swing limits", def->swing_limits, error));
    if (def->stroke_count)
        MN_REQUIRE(def->strokes, error);
    for (uint32_t i = 0; i < def->stroke_count; i++)
        MN_TRY(check_stroke(&def->strokes[i], def->image, error));
    return MANE_OK;
}

mane_status mn_check_layer_numbers(const mane_layer_def *def, mane_error *error) {
    return check_numbers(def, error);
}

mane_status mn_check_layer(const mane_layer_def *def, mane_error *error) {
    MN_TRY(check_picture("an image", def->image, error));
    MN_TRY(check_numbers(def, error));
    MN_TRY(mn_check_vector("at", (mane_vec3){def->at.x, def->at.y, 0}, 1e6, error));
    MN_TRY(mn_check_range("blend", def->blend, 0, MANE_BLEND_LINEAR_DODGE, error));
    MN_TRY(mn_check_range("effect", def->effect, 0, MANE_FLUTTER, error));
    MN_TRY(mn_check_range("anchor", def->anchor, 0, MANE_ANCHOR_RIGHT, error));
    MN_TRY(mn_check_range("left, which may not pass right,", def->left, 0, def->right, error));
    if (!def->image.pixels && def->effect != MANE_STILL)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "a layer with an effect needs an image");
    return check_locks(def, error);
}
