#include "parts.h"

#include "cli/system/memory.h"

#include <math.h>
#include <string.h>

static void lay_on_mask(uint8_t *mask, const mane_canvas *canvas, const mane_layer_def *layer,
                        bool is_hair) {
    for (size_t y = 0; y < canvas->height; y++)
        for (size_t x = 0; x < canvas->width; x++) {
            float across = canvas->origin.x + ((float)x + 0.5f) / canvas->scale - layer->at.x;
            float down = canvas->origin.y + ((float)y + 0.5f) / canvas->scale - layer->at.y;
            if (fminf(across, down) >= 0 && across < (float)layer->image.width &&
                down < (float)layer->image.height &&
                layer->image.pixels[4 * ((size_t)down * layer->image.width + (size_t)across) + 3] >=
                    128)
                memset(mask + 4 * (y * canvas->width + x), 255 * is_hair, 3);
        }
}

uint8_t *draw_hair_mask(const mane_sprite_rig *rig) {
    const mane_canvas *canvas = mane_sprite_rig_describe(rig)->canvas;
    size_t area = (size_t)canvas->width * canvas->height;
    uint8_t *mask = allocate(area, 4);
    for (size_t i = 0; i < area; i++)
        mask[4 * i + 3] = 255;
    const mane_sprite_rig_layer *layer;
    for (uint32_t i = 0; (layer = mane_sprite_rig_layer_at(rig, i)); i++) {
        const mane_layer_def *def = &layer->def,
                             *leader = &mane_sprite_rig_layer_at(rig, i - def->leader)->def;
        if (def->image.pixels && def->opacity >= 0.5f && def->blend == MANE_BLEND_NORMAL)
            lay_on_mask(mask, canvas, def, leader->locks || leader->physics);
    }
    return mask;
}
