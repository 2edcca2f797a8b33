// The stack of layers as a flat list of things to draw.
#include "base/memory.h"
#include "sprite/sprite.h"

// Locks overlap, so they fade as one.
static bool needs_target(const mn_layer *layer) {
    const mane_layer_def *def = &layer->def;
    return def->blend != MANE_BLEND_NORMAL ||
           (def->opacity < 1 && (layer->is_group || (layer->piece_count > 1 && def->opacity > 0)));
}

// A group of layers that all lie plainly over each other comes out the same without isolation.
static bool holds_a_blend(const mane_sprite *sprite, uint32_t group) {
    uint32_t depth = sprite->layers[group]->def.depth;
    for (uint32_t i = group + 1; i < sprite->layer_count && sprite->layers[i]->def.depth > depth;
         i++)
        if (sprite->layers[i]->def.blend != MANE_BLEND_NORMAL)
            return true;
    return false;
}

static mane_sprite_pass mesh_pass(const mn_piece *piece, float opacity) {
    return (mane_sprite_pass){
        .kind = MANE_PASS_MESH,
        .opacity = opacity,
        .image = {piece->image.width, piece->image.height, (const uint8_t *)piece->image.pixels},
        .vertex_count = piece->vertex_count,
        .index_count = piece->index_count,
        .positions = piece->positions,
        .uvs = piece->uvs,
        .indices = piece->indices};
}

// Lists a layer and all that it holds, on top of so many targets. Returns the next layer.
static uint32_t list(mane_sprite *sprite, uint32_t index, uint32_t targets) {
    const mn_layer *layer = sprite->layers[index];
    bool apart = needs_target(layer) || (layer->def.isolated && holds_a_blend(sprite, index));
    sprite->target_count = u_max(sprite->target_count, targets + apart);
    if (apart)
        sprite->passes[sprite->pass_count++] = (mane_sprite_pass){.kind = MANE_PASS_BEGIN};
    for (uint32_t i = 0; i < layer->piece_count && layer->def.opacity > 0; i++)
        if (layer->pieces[i].index_count) {
            sprite->pass_locks[sprite->pass_count] = layer->pieces[i].tethers ? i + 1 : 0;
            sprite->passes[sprite->pass_count++] =
                mesh_pass(&layer->pieces[i], apart ? 1 : layer->def.opacity);
        }
    index++;
    while (index < sprite->layer_count && sprite->layers[index]->def.depth > layer->def.depth)
        index = list(sprite, index, targets + apart);
    if (apart)
        sprite->passes[sprite->pass_count++] = (mane_sprite_pass){
            .kind = MANE_PASS_END, .opacity = layer->def.opacity, .blend = layer->def.blend};
    return index;
}

bool mn_list_passes(mane_sprite *sprite) {
    const mane_allocator *allocator = &sprite->def.allocator;
    size_t most = 0;
    for (uint32_t i = 0; i < sprite->layer_count; i++)
        most += sprite->layers[i]->piece_count + 2;
    mane_sprite_pass *passes = MN_NEW(allocator, mane_sprite_pass, most);
    uint32_t *locks = MN_NEW(allocator, uint32_t, most);
    bool ok = passes && locks;
    mn_release(allocator, ok ? sprite->passes : passes);
    mn_release(allocator, ok ? sprite->pass_locks : locks);
    if (!ok)
        return false;
    sprite->passes = passes;
    sprite->pass_locks = locks;
    sprite->pass_count = 0;
    for (uint32_t i = 0; i < sprite->layer_count;)
        i = list(sprite, i, 1);
    return true;
}

const mane_sprite_pass *mane_sprite_passes(const mane_sprite *sprite, uint32_t *count) {
    if (count)
        *count = sprite ? sprite->pass_count : 0;
    return sprite ? sprite->passes : NULL;
}
