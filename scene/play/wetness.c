#include "wetness.h"

#include "scene/assets/assets.h"
#include "scene/assets/measures.h"
#include "scene/base/texel.h"

// `share` is of the strand's length.
static float value_along(const struct painted_wetness *paint, float share) {
    if (!paint->along.count)
        return 1;
    uint32_t last = paint->along.count - 1;
    float place = f_min(share, 1) * (float)last;
    uint32_t i = (uint32_t)place;
    return f_lerp(paint->along.items[i], paint->along.items[u_min(i + 1, last)], place - (float)i);
}

static void paint_strand(const struct painted_wetness *paint, const mane_mask *mask,
                         const mane_strands *strands, uint32_t strand, float *wetness) {
    float grey = 1, reached = 0, length = (float)strand_length(strands, strand);
    if (mask->pixels)
        grey = (float)mask->pixels[texel_at(strands->root_uvs[strand], mask->width, mask->height)] /
               255;
    for (uint32_t i = strands->offsets[strand]; i < strands->offsets[strand + 1]; i++) {
        if (i > strands->offsets[strand])
            reached += v3_distance(strands->points[i - 1], strands->points[i]) / length;
        wetness[i] = f_clamp(grey * value_along(paint, reached), 0, 1);
    }
}

// Gives the hair these values, and releases them.
static bool soak_with(mane_hair *target, const struct hair *hair, float *wetness, uint32_t count) {
    mane_error error;
    bool ok = !mane_hair_set_wetness(target, wetness, sizeof *wetness, count, &error) ||
              fail_for_hair(hair, &error);
    arena_release(wetness);
    return ok;
}

// Hair that is simulated from a bake starts as wet as that was.
static bool take_baked(mane_hair *target, const struct hair *hair, const mane_strands *strands) {
    float *wetness = arena_allocate(hair->arena, point_count(strands), sizeof *wetness);
    for (uint32_t i = 0; i < point_count(strands); i++)
        wetness[i] = f_clamp(strands->wetness[i], 0, 1);
    return soak_with(target, hair, wetness, point_count(strands));
}

bool paint_wetness(mane_hair *target, const struct hair *hair, const mane_strands *strands) {
    const struct painted_wetness *paint = &hair->wetness;
    if (!is_painted(paint))
        return !strands || !strands->wetness || take_baked(target, hair, strands);
    if (paint->image && !strands->root_uvs)
        return fail_at(node_child(node_child(hair->node, "wetness"), "image"),
                       "needs UVs at the roots, and the %s has none", hair->file ? "file" : "mesh");
    mane_mask mask = {0};
    mane_request *image = paint->image ? request_mask(hair->arena, paint->image, &mask) : NULL;
    if (paint->image && !image)
        return false;
    float *wetness = arena_allocate(hair->arena, point_count(strands), sizeof *wetness);
    for (uint32_t i = 0; i < strands->count; i++)
        paint_strand(paint, &mask, strands, i, wetness);
    arena_release(image);
    return soak_with(target, hair, wetness, point_count(strands));
}
