#include "style.h"

#include "base/scalar.h"
#include "effects.h"
#include "paint.h"

// An effect that lies in front grows inward from what is outside the shape.
static struct plane cover_of(struct easel *easel, const struct psd_effect *effect,
                             struct patch shape, struct rect window) {
    shape.rect = (struct rect){shape.rect.left + effect->right, shape.rect.top + effect->down,
                               shape.rect.right + effect->right, shape.rect.bottom + effect->down};
    struct plane cover =
        plane_of_alpha(easel, shape, rect_grown(window, (int32_t)effect->size + 2));
    if (!is_behind_its_layer(effect))
        plane_invert(cover);
    bool is_stroke = effect->kind == OUTER_STROKE || effect->kind == INNER_STROKE;
    float solid = is_stroke ? effect->size : effect->size * effect->spread;
    plane_widen(easel, cover, solid);
    plane_blur(easel, cover, effect->size - solid, 2);
    for (size_t i = 0; !is_stroke && i < rect_area(cover.rect); i++)
        cover.values[i] = f_min(cover.values[i] * effect->gain, 1);
    if (effect->is_from_center)
        plane_invert(cover);
    return cover;
}

// Takes away as much of an effect as would show through its layer.
static void conceal(struct patch effect, const struct psd_layer *layer, struct patch shape) {
    float opacity = layer->blend == MANE_BLEND_NORMAL ? layer->fill : 0;
    struct rect both = rect_within(effect.rect, shape.rect);
    for (int32_t y = both.top; opacity < 1 && y < both.bottom; y++)
        for (int32_t x = both.left; x < both.right; x++) {
            float alpha = (float)shape.pixels[rect_index(shape.rect, x, y)].a / 255;
            mane_rgba *pixel = &effect.pixels[rect_index(effect.rect, x, y)];
            pixel->a = byte_of((float)pixel->a / 255 * (1 - alpha) / (1 - alpha * opacity));
        }
}

// A glow's gradient has its own alpha, so the cover only softens its far edge.
static struct patch paint_glow(struct easel *easel, struct item paint, struct plane cover,
                               struct rect window) {
    struct patch wide = paint_along(easel, paint, cover), patch = patch_create(easel, window);
    for (int32_t y = window.top; y < window.bottom; y++)
        memcpy(&patch.pixels[rect_index(window, window.left, y)],
               &wide.pixels[rect_index(wide.rect, window.left, y)],
               rect_width(window) * sizeof *patch.pixels);
    arena_release(wide.pixels);
    if (!paint_is_plain(paint, &(mane_rgba){0}))
        for (size_t i = 0; i < rect_area(cover.rect); i++)
            cover.values[i] = f_min(8 * cover.values[i], 1);
    return patch;
}

struct patch draw_effect(struct easel *easel, const struct psd_layer *layer,
                         const struct psd_effect *effect, struct patch shape, struct rect window) {
    if (effect->kind == OVERLAY)
        return paint_over(easel, effect->paint, layer->rect, window);
    struct plane cover = cover_of(easel, effect, shape, window);
    struct rect box =
        rect_grown(layer->rect, effect->kind == OUTER_STROKE ? (int32_t)effect->size : 0);
    struct patch patch = effect->kind == OUTER_GLOW || effect->kind == INNER_GLOW
                             ? paint_glow(easel, effect->paint, cover, window)
                             : paint_over(easel, effect->paint, box, window);
    patch_cut(patch, cover);
    if (is_behind_its_layer(effect) && effect->is_concealed && effect->kind != OUTER_GLOW)
        conceal(patch, layer, shape);
    return patch;
}
