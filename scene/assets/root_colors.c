// With the roots sorted along X, each triangle need only try those in its own slab.
#include "root_colors.h"

#include "measures.h"
#include "scene/base/srgb.h"
#include "scene/base/texel.h"

#include <stdlib.h>

#define SLACK 1e-4f // metres that rounding may have put a root off its triangle

struct root {
    vec3 place, color;
    uint32_t strand;
    float distance; // to the nearest triangle so far
};

// One patch of the body.
struct skin {
    const struct model *body;
    mane_surface surface;
    const vec3 *colors; // of all the body's vertices, or NULL
};

static int by_x(const void *a, const void *b) {
    float first = ((const struct root *)a)->place.x, second = ((const struct root *)b)->place.x;
    return (first > second) - (first < second);
}

static uint32_t first_beyond(const struct root *roots, uint32_t count, float x) {
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (roots[middle].place.x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static vec3 blend(vec3 a, vec3 b, vec3 c, vec3 weights) {
    return v3_step(v3_step(v3_scale(a, weights.x), b, weights.y), c, weights.z);
}

// Of the corners, for a point of the triangle near `point`. NaN if the triangle has no area.
static vec3 weights_near(vec3 a, vec3 b, vec3 c, vec3 point) {
    vec3 normal = v3_cross(v3_sub(b, a), v3_sub(c, a));
    a = v3_sub(a, point), b = v3_sub(b, point), c = v3_sub(c, point);
    vec3 areas =
        v3(f_max(v3_dot(v3_cross(b, c), normal), 0), f_max(v3_dot(v3_cross(c, a), normal), 0),
           f_max(v3_dot(v3_cross(a, b), normal), 0));
    return v3_scale(areas, 1 / (areas.x + areas.y + areas.z));
}

static vec3 color_at(const struct skin *skin, const uint32_t *corners, vec3 weights) {
    vec3 color = skin->surface.color;
    if (skin->colors)
        color = v3_mul(color, blend(skin->colors[corners[0]], skin->colors[corners[1]],
                                    skin->colors[corners[2]], weights));
    const mane_texture *texture = &skin->surface.texture;
    if (!texture->pixels)
        return color;
    const mane_vec2 *uvs = skin->body->uvs;
    mane_vec2 a = uvs[corners[0]], b = uvs[corners[1]], c = uvs[corners[2]];
    vec3 uv = blend(v3(a.x, a.y, 0), v3(b.x, b.y, 0), v3(c.x, c.y, 0), weights);
    size_t at = texel_at((mane_vec2){uv.x, uv.y}, texture->width, texture->height);
    return v3_mul(color, linear_from_bytes(texture->pixels + 4 * at));
}

static void offer_triangle(const struct skin *skin, const uint32_t *corners, struct root *roots,
                           uint32_t count) {
    const vec3 *positions = skin->body->positions;
    vec3 a = positions[corners[0]], b = positions[corners[1]], c = positions[corners[2]];
    box slab = box_padded(box_with(box_with((box){a, a}, b), c), SLACK);
    for (struct root *root = roots + first_beyond(roots, count, slab.low.x);
         root < roots + count && root->place.x <= slab.high.x; root++) {
        vec3 p = root->place;
        if (p.y < slab.low.y || p.y > slab.high.y || p.z < slab.low.z || p.z > slab.high.z)
            continue;
        vec3 weights = weights_near(a, b, c, p);
        float distance = v3_distance(blend(a, b, c, weights), p);
        if (distance < root->distance) {
            root->distance = distance;
            root->color = color_at(skin, corners, weights);
        }
    }
}

void color_from_roots(const mane_strands *strands, const struct model *body,
                      const struct paint *paint, const mane_surface *plain, vec3 *colors) {
    struct root *roots = arena_allocate(body->arena, strands->count, sizeof *roots);
    for (uint32_t i = 0; i < strands->count; i++)
        roots[i] = (struct root){strand_root(strands, i), plain->color, i, INFINITY};
    qsort(roots, strands->count, sizeof *roots, by_x);
    for (const struct patch *patch = body->patches; patch < body->patches + body->patch_count;
         patch++) {
        struct skin skin = {body, paint_surface(paint, patch, plain),
                            patch->has_colors ? paint->colors : NULL};
        for (size_t i = 0; i < patch->triangle_count; i++)
            offer_triangle(&skin, body->indices + 3 * (patch->first_triangle + i), roots,
                           strands->count);
    }
    for (const struct root *root = roots; root < roots + strands->count; root++)
        for (uint32_t i = strands->offsets[root->strand]; i < strands->offsets[root->strand + 1];
             i++)
            colors[i] = root->color;
    arena_release(roots);
}
