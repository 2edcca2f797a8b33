// Copies the locks of a layer that was cut up in the same way, to spare the finder.
#include "base/memory.h"
#include "sprite/sprite.h"

#include <string.h>

// FNV-1a
static uint64_t mixed_number(uint64_t hash, uint32_t number) {
    return (hash ^ number) * 0x100000001b3u;
}

static uint64_t mixed(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = mixed_number(hash, ((const uint8_t *)data)[i]);
    return hash;
}

static uint64_t mixed_picture(uint64_t hash, mane_texture picture) {
    if (!picture.pixels)
        picture.width = picture.height = 0;
    hash = mixed_number(mixed_number(hash, picture.width), picture.height);
    return mixed(hash, picture.pixels, (size_t)4 * picture.width * picture.height);
}

uint64_t mn_lock_recipe(const mane_layer_def *def) {
    uint64_t hash = mixed_number(mixed_number(0xcbf29ce484222325u, def->anchor), def->lock_count);
    hash = mixed(hash, &def->cutoff, sizeof def->cutoff);
    for (uint32_t i = 0; i < def->stroke_count; i++) {
        const mane_guide_stroke *stroke = &def->strokes[i];
        hash = mixed_number(hash, stroke->point_count);
        hash = mixed(hash, stroke->points, stroke->point_count * sizeof *stroke->points);
    }
    hash = mixed_picture(mixed_picture(hash, def->image), def->lock_mask);
    return mixed_picture(hash, def->swing_limits);
}

const mn_layer *mn_layer_cut_by(const mane_sprite *sprite, uint64_t recipe) {
    for (uint32_t i = 0; sprite && i < sprite->layer_count; i++)
        if (sprite->layers[i]->lock_count && sprite->layers[i]->recipe == recipe)
            return sprite->layers[i];
    return NULL;
}

bool mn_copy_locks(mn_layer *layer, const mn_layer *from, const mane_allocator *allocator) {
    layer->lock_count = layer->piece_count = from->lock_count;
    layer->longest = from->longest;
    layer->locks = mn_duplicate(allocator, from->locks, from->lock_count, sizeof *from->locks);
    bool ok = layer->locks;
    for (uint32_t i = 0; ok && i < from->lock_count; i++) {
        memset(layer->locks[i].bends, 0, sizeof layer->locks[i].bends);
        ok = mn_piece_copy(&layer->pieces[i], &from->pieces[i], allocator);
    }
    return ok;
}
