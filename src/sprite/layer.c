// Adding layers to a sprite, and posing them.
#include "base/error.h"
#include "base/memory.h"
#include "sprite/locks.h"

#include <string.h>

// From the upright picture to the layer's own pixels.
static map2 turned_to(mane_anchor anchor, mane_texture image) {
    const map2 maps[] = {
        [MANE_ANCHOR_TOP] = {{1, 0}, {0, 1}, {0, 0}},
        [MANE_ANCHOR_BOTTOM] = {{1, 0}, {0, -1}, {0, (float)image.height}},
        [MANE_ANCHOR_LEFT] = {{0, 1}, {1, 0}, {0, 0}},
        [MANE_ANCHOR_RIGHT] = {{0, 1}, {-1, 0}, {(float)image.width, 0}},
    };
    return maps[anchor];
}

static bool open_upright(mn_piece *whole, const mn_layer *layer, mane_texture image, map2 turned,
                         const mane_allocator *allocator) {
    uint32_t width = (uint32_t)layer->width, height = (uint32_t)layer->height;
    if (!mn_piece_open(whole, 0, 0, width, height, allocator))
        return false;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++) {
            vec2 at = map2_point(turned, v2((float)x + 0.5f, (float)y + 0.5f));
            memcpy(piece_row(whole, y) + x,
                   image.pixels + 4 * ((size_t)at.y * image.width + (size_t)at.x), 4);
        }
    return true;
}

// Fine enough along each axis for the effect's curve. Still cells only serve to skip what is empty.
static bool mesh_whole(mn_piece *whole, const mn_layer *layer, const mane_allocator *allocator) {
    const mane_layer_def *def = &layer->def;
    mn_lines columns = {.step = 128}, rows = {.step = 32};
    if (def->effect == MANE_SWAY)
        rows = (mn_lines){def->cutoff * layer->height, f_max(layer->height / 64, 2), 0};
    if (def->effect == MANE_CLASSIC)
        rows = (mn_lines){0.5f, ceilf(layer->height / 400), 0};
    if (def->effect == MANE_FLUTTER) {
        rows = (mn_lines){def->cutoff * layer->height, f_max(layer->height / 32, 2), 0};
        columns = (mn_lines){def->left * layer->width, f_max(layer->width / 32, 2),
                             def->right * layer->width};
    }
    return mn_piece_mesh(whole, columns, rows, allocator);
}

static mane_status make_pieces(const mane_sprite *sprite, mn_layer *layer,
                               const mane_layer_def *def, const mane_sprite *other,
                               mane_error *error) {
    const mane_allocator *allocator = &sprite->def.allocator;
    map2 turned = turned_to(def->anchor, def->image);
    bool sideways = turned.x.x == 0;
    layer->width = (float)(sideways ? def->image.height : def->image.width);
    layer->height = (float)(sideways ? def->image.width : def->image.height);
    layer->frame = turned;
    layer->frame.origin = v2_add(turned.origin, def->at);

    mn_piece whole = {0};
    layer->pieces = MN_NEW(allocator, mn_piece, def->locks ? MANE_MAX_LAYER_LOCKS : 1);
    layer->recipe = def->locks ? mn_lock_recipe(def) : 0;
    const mn_layer *like = def->locks ? mn_layer_cut_by(other, layer->recipe) : NULL;
    bool ok = layer->pieces && (like ? mn_copy_locks(layer, like, allocator)
                                     : open_upright(&whole, layer, def->image, turned, allocator));
    if (ok && def->locks && !like)
        ok = mn_find_locks(layer, &(mn_drawing){&whole, def, turned}, allocator);
    if (ok && !layer->lock_count) {
        if (def->locks &&
            (def->lock_mask.pixels || def->swing_limits.pixels)) // It holds all that could move.
            layer->def.effect = MANE_STILL;
        layer->pieces[layer->piece_count++] = whole;
        ok = mesh_whole(layer->pieces, layer, allocator);
    } else {
        mn_piece_release(&whole, allocator);
    }
    if (!ok)
        return MN_OUT_OF_MEMORY(error);
    mn_vary_locks(layer, sprite->def.seed);
    return def->physics && layer->lock_count ? mn_physics_create(sprite, layer, error) : MANE_OK;
}

static mane_status find_place(const mane_sprite *sprite, mn_layer *layer, mane_error *error) {
    uint32_t deepest = 0;
    layer->mover.parent = &sprite->mover;
    for (uint32_t i = 0; i < sprite->layer_count; i++) {
        const mn_layer *below = sprite->layers[i];
        layer->order += below->def.effect != MANE_STILL;
        deepest = below->def.depth + below->is_group;
        if (below->is_group && deepest == layer->def.depth)
            layer->mover.parent = &below->mover;
    }
    if (layer->def.depth > deepest)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "depth is %u, and only %u groups are open",
                       layer->def.depth, deepest);
    return MANE_OK;
}

static mane_status follow(const mane_sprite *sprite, mn_layer *layer, const mane_layer_def *def,
                          mane_error *error) {
    MN_TRY(mn_check_range("leader", def->leader, 0, sprite->layer_count, error));
    layer->leader = sprite->layers[sprite->layer_count - def->leader];
    if (layer->is_group || layer->leader->is_group || def->effect != MANE_STILL)
        return MN_FAIL(
            error, MANE_ERROR_ARGUMENT,
            "a layer and its leader each need an image, and only the leader may have an effect");
    return mn_follow_leader(layer, def, &sprite->def.allocator) ? MANE_OK : MN_OUT_OF_MEMORY(error);
}

static mane_status join(mane_sprite *sprite, mn_layer *layer, const mane_layer_def *def,
                        const mane_sprite *other, mane_error *error) {
    layer->def = *def;
    layer->is_group = !def->image.pixels;
    MN_TRY(find_place(sprite, layer, error));
    MN_TRY(mn_mover_init(&layer->mover, &def->motion, &sprite->def.allocator, error));
    if (def->leader)
        MN_TRY(follow(sprite, layer, def, error));
    else if (!layer->is_group)
        MN_TRY(make_pieces(sprite, layer, def, other, error));
    sprite->layers[sprite->layer_count++] = layer;
    if (!mn_list_passes(sprite)) {
        sprite->layer_count--;
        return MN_OUT_OF_MEMORY(error);
    }
    mn_layer_pose(sprite, layer);
    return MANE_OK;
}

mane_status mane_sprite_add_layer(mane_sprite *sprite, const mane_layer_def *given,
                                  mane_error *error) {
    return mane_sprite_add_layer_like(sprite, given, NULL, error);
}

mane_status mane_sprite_add_layer_like(mane_sprite *sprite, const mane_layer_def *given,
                                       const mane_sprite *other, mane_error *error) {
    MN_REQUIRE(sprite, error);
    MN_REQUIRE(given, error);
    mane_layer_def def = mane_default_layer_def();
    MN_TRY(mn_take_def(&def, given, "layer_def", error));
    MN_TRY(mn_check_layer(&def, error));
    def.locks |= def.physics;
    if (sprite->layer_count == MANE_MAX_LAYERS)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "a sprite has at most %d layers", MANE_MAX_LAYERS);
    mn_layer *layer = MN_NEW(&sprite->def.allocator, mn_layer, 1);
    if (!layer)
        return MN_OUT_OF_MEMORY(error);
    mane_status status = join(sprite, layer, &def, other, error);
    if (status)
        mn_layer_destroy(layer, &sprite->def.allocator);
    return status;
}

void mn_layer_destroy(mn_layer *layer, const mane_allocator *allocator) {
    for (uint32_t i = 0; i < layer->piece_count; i++)
        mn_piece_release(&layer->pieces[i], allocator);
    mn_physics_destroy(layer->physics, allocator);
    mn_release(allocator, layer->pieces);
    mn_release(allocator, layer->locks);
    mn_release(allocator, layer->mover.motion.keys);
    mn_release(allocator, layer);
}

void mn_layer_pose(const mane_sprite *sprite, mn_layer *layer) {
    if (layer->leader)
        mn_pose_follower(layer);
    if (layer->is_group || layer->leader)
        return;
    if (layer->lock_count && !layer->physics)
        mn_wave_locks(sprite, layer);
    if (layer->lock_count)
        mn_bend_locks(layer);
    else
        mn_wave_layer(sprite, layer);
    layer->pose =
        map2_mul(mn_mover_pose(&layer->mover, sprite->time, sprite->def.loop), layer->frame);
    for (mn_piece *piece = layer->pieces; piece < layer->pieces + layer->piece_count; piece++)
        for (uint32_t i = 0; i < piece->vertex_count; i++)
            piece->positions[i] = map2_point(layer->pose, piece->positions[i]);
}

mane_status mn_check_layer_index(const mane_sprite *sprite, uint32_t layer, mane_error *error) {
    MN_REQUIRE(sprite, error);
    if (layer >= sprite->layer_count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "there is no layer %u among %u", layer,
                       sprite->layer_count);
    return MANE_OK;
}

mane_status mane_sprite_tune_layer(mane_sprite *sprite, uint32_t layer, const mane_layer_def *given,
                                   mane_error *error) {
    MN_TRY(mn_check_layer_index(sprite, layer, error));
    mane_layer_def wave = mane_default_layer_def(), def = sprite->layers[layer]->def;
    MN_TRY(mn_take_def(&wave, given, "layer_def", error));
    memcpy(&def.strength, &wave.strength,
           offsetof(mane_layer_def, left) - offsetof(mane_layer_def, strength));
    def.left_strength = wave.left_strength;
    def.left_rate = wave.left_rate;
    MN_TRY(mn_check_layer_numbers(&def, error));
    sprite->layers[layer]->def = def;
    for (uint32_t i = layer; i < sprite->layer_count; i++)
        if (i == layer || sprite->layers[i]->leader)
            mn_layer_pose(sprite, sprite->layers[i]);
    return MANE_OK;
}

mane_status mane_sprite_read_locks(const mane_sprite *sprite, uint32_t index,
                                   mane_sprite_lock *locks, size_t capacity, uint32_t *count,
                                   mane_error *error) {
    MN_TRY(mn_check_layer_index(sprite, index, error));
    MN_REQUIRE(count, error);
    if (capacity)
        MN_REQUIRE(locks, error);
    const mn_layer *layer = sprite->layers[index];
    *count = layer->lock_count;
    for (uint32_t k = 0; k < layer->lock_count && k < capacity; k++)
        for (int i = 0; i < MANE_LOCK_POINTS; i++)
            locks[k].points[i] = map2_point(
                layer->pose, v2_add(layer->locks[k].rest[i], layer->locks[k].offsets[i]));
    return MANE_OK;
}
