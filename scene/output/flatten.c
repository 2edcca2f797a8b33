#include "flatten.h"

#include "scene/base/srgb.h"
#include "scene/play/salons.h"

vec3 color_of_look(const mane_look *look) {
    static const vec3 brown = {0.506f, 0.841f, 1.653f}, red = {0.343f, 0.733f, 1.924f};
    const float scattering = 5.889f;
    if (look->dyed)
        return look->color;
    vec3 absorbed =
        v3_scale(v3_lerp(brown, red, look->redness), -logf(f_max(1 - look->melanin, 1e-4f)));
    return v3(expf(-scattering * sqrtf(absorbed.x)), expf(-scattering * sqrtf(absorbed.y)),
              expf(-scattering * sqrtf(absorbed.z)));
}

static bool has_paint(const mane_strands *strands) {
    for (uint32_t i = 0; strands->paint && i < point_count(strands); i++)
        if (strands->paint[i].a)
            return true;
    return false;
}

// Down the middle of a lock, at that length from its root.
static mane_rgba paint_on_lock(const mane_lock_paint *paint, uint32_t strand, float length) {
    float along = f_min(length / paint->span * (float)paint->length, (float)paint->length - 1);
    return paint->texels[((size_t)strand * paint->width + paint->width / 2) * paint->length +
                         (size_t)along];
}

static vec3 painted(vec3 color, mane_rgba paint) {
    if (!paint.a)
        return color;
    return v3_lerp(color, linear_from_bytes((uint8_t[]){paint.r, paint.g, paint.b}),
                   (float)paint.a / 255);
}

mane_strands mix_in_paint(mane_strands strands, vec3 plain, struct arena *arena) {
    if (!has_paint(&strands))
        return strands;
    vec3 *colors = arena_allocate(arena, point_count(&strands), sizeof *colors);
    for (uint32_t i = 0; i < point_count(&strands); i++)
        colors[i] = painted(strands.colors ? strands.colors[i] : plain, strands.paint[i]);
    strands.colors = colors;
    strands.paint = NULL;
    return strands;
}

mane_strands flatten_paint(const struct simulated_hair *made, const struct hair *hair,
                           struct arena *arena) {
    mane_strands strands = made->posed;
    const mane_lock_paint *locks = are_locks(made) ? mane_salon_lock_paint(made->salon) : NULL;
    if (!locks && !(hair->is_sprayed && strands.paint) && !has_paint(&strands))
        return strands;
    const vec3 *groomed = made->hair ? rest_points_of(made) : strands.points;
    vec3 plain = locks ? hair->locks.look.color : color_of_look(&made->look);
    vec3 *colors = arena_allocate(arena, point_count(&strands), sizeof *colors);
    for (uint32_t strand = 0; strand < strands.count; strand++) {
        float length = 0;
        for (uint32_t i = strands.offsets[strand]; i < strands.offsets[strand + 1]; i++) {
            if (i > strands.offsets[strand])
                length += v3_distance(groomed[i - 1], groomed[i]);
            colors[i] = painted(strands.colors ? strands.colors[i] : plain,
                                locks ? paint_on_lock(locks, strand, length) : strands.paint[i]);
        }
    }
    strands.colors = colors;
    strands.paint = NULL;
    return strands;
}
