#include "together.h"

#include "base/rgba.h"
#include "base/vector.h"

// Lays a layer over the leader's pixels, as far as the two overlap.
static void lay_on(mane_rgba *pixels, const mane_layer_def *leader, const mane_layer_def *layer) {
    int64_t left = llroundf(layer->at.x - leader->at.x), top = llroundf(layer->at.y - leader->at.y);
    const mane_rgba *own = (const mane_rgba *)layer->image.pixels;
    for (int64_t y = top; y < top + layer->image.height; y++)
        for (int64_t x = left; x < left + layer->image.width; x++, own++)
            if (x >= 0 && y >= 0 && x < leader->image.width && y < leader->image.height)
                pixels[y * leader->image.width + x] =
                    laid_over(*own, pixels[y * leader->image.width + x]);
}

bool paint_leader(struct drawing *drawing, uint32_t index, const mane_layer_def *limits) {
    mane_layer_def *leader = &drawing->layers[index].shown.def;
    box all = box_empty();
    float drawn = 0;
    for (uint32_t i = index + 1; i < drawing->count; i++) {
        const mane_layer_def *def = &drawing->layers[i].shown.def;
        vec3 corner = v3(def->at.x, def->at.y, 0),
             size = v3((float)def->image.width, (float)def->image.height, 0);
        if (def->leader != i - index)
            continue;
        all = box_union(all, (box){corner, v3_add(corner, size)});
        drawn += size.x * size.y;
    }
    if (box_is_empty(all))
        return true;
    vec3 size = box_size(all);
    if (v3_largest(size) > MANE_MAX_PICTURE_SIDE || size.x * size.y > 64 * drawn + 1e6f)
        return fail_at(drawing->layers[index].source->node,
                       "has layers that lie too far apart to move together");
    leader->at = (mane_vec2){all.low.x, all.low.y};
    leader->image = (mane_texture){(uint32_t)ceilf(size.x), (uint32_t)ceilf(size.y), NULL};
    size_t area = (size_t)leader->image.width * leader->image.height;
    mane_rgba *pixels = arena_allocate(drawing->arena, area, sizeof *pixels);
    leader->image.pixels = &pixels->r;
    for (uint32_t i = index + 1; i < drawing->count; i++)
        if (drawing->layers[i].shown.def.leader == i - index)
            lay_on(pixels, leader, &drawing->layers[i].shown.def);
    if (limits) {
        pixels = memset(arena_allocate(drawing->arena, area, sizeof *pixels), 255,
                        area * sizeof *pixels);
        lay_on(pixels, leader, limits);
        leader->swing_limits =
            (mane_texture){leader->image.width, leader->image.height, &pixels->r};
    }
    return true;
}
