#include "parts.h"

#include "channels.h"
#include "effects.h"
#include "paint.h"
#include "path.h"
#include "scene/layered/flat.h"
#include "style.h"

// ---- Which parts there are ----

// Black that multiplies and white that screens are the same as plain paint.
static mane_blend blend_of(const struct psd_effect *effect) {
    mane_rgba c;
    if (!paint_is_plain(effect->paint, &c))
        return effect->blend;
    bool is_black = effect->blend == MANE_BLEND_MULTIPLY && (c.r | c.g | c.b) == 0;
    bool is_white = effect->blend == MANE_BLEND_SCREEN && (c.r & c.g & c.b) == 255;
    return is_black || is_white ? MANE_BLEND_NORMAL : effect->blend;
}

static bool is_one_picture(const struct psd_layer *layer) {
    if (layer->is_group || (layer->effect_count && layer->blend != MANE_BLEND_NORMAL))
        return false;
    for (uint32_t i = 0; i < layer->effect_count; i++)
        if ((is_behind_its_layer(&layer->effects[i]) || layer->fill < 1) &&
            blend_of(&layer->effects[i]) != MANE_BLEND_NORMAL)
            return false;
    return true;
}

static uint32_t count_behind(const struct psd_layer *layer) {
    uint32_t count = 0;
    while (count < layer->effect_count && is_behind_its_layer(&layer->effects[count]))
        count++;
    return count;
}

uint32_t psd_part_count(const struct psd_layer *layer) {
    return is_one_picture(layer) ? 1 : layer->effect_count + 1;
}

struct psd_part psd_clipped_part(const struct psd_layer *layer, const struct psd_layer *base) {
    bool has_effects = layer->effect_count;
    return (struct psd_part){layer, has_effects ? PART_WHOLE : PART_BODY, layer->blend,
                             layer->opacity * (has_effects ? 1 : layer->fill), .base = base};
}

struct psd_part psd_part_at(const struct psd_layer *layer, uint32_t index) {
    uint32_t behind = count_behind(layer);
    if (is_one_picture(layer))
        return psd_clipped_part(layer, NULL);
    if (index == behind)
        return (struct psd_part){layer, layer->is_group ? PART_GROUP : PART_BODY, layer->blend,
                                 .opacity = layer->opacity * layer->fill};
    const struct psd_effect *effect = &layer->effects[index - (index > behind)];
    return (struct psd_part){layer, PART_EFFECT, effect->blend, layer->opacity * effect->opacity,
                             .effect = effect};
}

struct rect psd_part_rect(const struct psd *psd, const struct psd_part *part) {
    const struct psd_layer *layer = part->layer;
    bool spreads = part->effect ? is_behind_its_layer(part->effect)
                                : part->kind == PART_WHOLE && count_behind(layer);
    struct rect rect =
        rect_within(rect_grown(layer->rect, spreads ? layer->reach : 0), psd->bounds);
    return rect_is_empty(rect) ? (struct rect){0, 0, 1, 1} : rect;
}

// ---- Compositing ----

static void lay_def(struct easel *easel, struct flat *flat, const mane_layer_def *def) {
    if (!flat_add(flat, def))
        easel_give_up(easel, flat->error.status, flat->error.message);
}

// Frees the patch.
static void lay(struct easel *easel, struct flat *flat, struct patch patch, mane_blend blend,
                float opacity, uint32_t depth) {
    mane_layer_def def = mane_default_layer_def();
    def.image = (mane_texture){rect_width(patch.rect), rect_height(patch.rect),
                               (const uint8_t *)patch.pixels};
    def.at = (mane_vec2){(float)patch.rect.left, (float)patch.rect.top};
    def.blend = blend, def.opacity = opacity, def.depth = depth;
    easel_spend(easel, 2 * rect_area(patch.rect));
    if (!rect_is_empty(patch.rect))
        lay_def(easel, flat, &def);
    arena_release(patch.pixels);
}

// Frees `flat`.
static struct patch flatten(struct easel *easel, struct flat *flat, struct rect window) {
    struct patch patch = patch_create(easel, window);
    if (!flat_draw(flat, window, (uint8_t *)patch.pixels))
        easel_give_up(easel, flat->error.status, flat->error.message);
    arena_release(flat);
    return patch;
}

// Starts a picture with the patch made opaque, for what is to be cut to its shape afterward.
static struct flat *start_inside(struct easel *easel, struct patch patch, float opacity) {
    struct flat *flat = flat_create(easel->arena);
    struct patch opaque = patch_create(easel, patch.rect);
    for (size_t i = 0; i < rect_area(patch.rect); i++)
        opaque.pixels[i] = patch.pixels[i], opaque.pixels[i].a = 255;
    lay(easel, flat, opaque, MANE_BLEND_NORMAL, opacity, 0);
    return flat;
}

static struct patch cut_to(struct easel *easel, struct patch patch, struct patch shape) {
    patch_cut(patch, plane_of_alpha(easel, shape, patch.rect));
    return patch;
}

// ---- Drawing. Each call gives what lies in `window`, and may leave out what is clear. ----

static struct patch draw_part(struct easel *easel, const struct psd_part *part,
                              const struct psd_layer *within, struct rect window);

// Adds a layer's parts, as they look inside the group `within`.
static void lay_parts(struct easel *easel, struct flat *flat, const struct psd_layer *layer,
                      const struct psd_layer *within, struct rect window, uint32_t depth) {
    for (uint32_t i = 0, count = layer->is_hidden ? 0 : psd_part_count(layer); i < count; i++) {
        struct psd_part part = psd_part_at(layer, i);
        if (part.kind != PART_GROUP) {
            lay(easel, flat, draw_part(easel, &part, within, window), part.blend, part.opacity,
                depth);
            continue;
        }
        mane_layer_def def = mane_default_layer_def();
        def.blend = part.blend, def.opacity = part.opacity, def.depth = depth;
        def.isolated = !layer->passes_through;
        easel_spend(easel, rect_area(window) + MANE_MAX_LAYERS);
        lay_def(easel, flat, &def);
        for (const struct psd_layer *inner = layer->first; inner; inner = inner->next)
            lay_parts(easel, flat, inner, within, window, depth + 1);
    }
}

static void apply_mask(struct easel *easel, struct patch patch, const struct psd_layer *layer,
                       const struct psd_mask *mask) {
    if (!mask->is_on || rect_is_empty(patch.rect))
        return;
    float reach = 3 * mask->feather; // Three boxes come near a Gaussian.
    struct rect rect = rect_grown(patch.rect, (int32_t)reach);
    struct plane plane = mask == &layer->vector ? path_fill(easel, layer->path, rect)
                                                : stored_mask(easel, layer, rect);
    plane_blur(easel, plane, reach > 1.5f ? reach - 1.5f : 0, 3);
    for (size_t i = 0; mask->density < 1 && i < rect_area(rect); i++)
        plane.values[i] = 1 - mask->density * (1 - plane.values[i]);
    patch_cut(patch, plane);
}

static void apply_masks(struct easel *easel, struct patch patch, const struct psd_layer *layer) {
    apply_mask(easel, patch, layer, &layer->raster);
    apply_mask(easel, patch, layer, &layer->vector);
}

// Lays what is clipped to `base` over the patch, which is the base or a part of that group. A part
// that only tints is hidden by plain paint, and must not be tinted again.
static struct patch with_clips(struct easel *easel, struct patch patch,
                               const struct psd_layer *base, bool only_tints) {
    struct flat *flat = NULL;
    for (const struct psd_layer *clip = base->clips; clip; clip = clip->next) {
        if (clip->is_hidden || (only_tints && clip->blend != MANE_BLEND_NORMAL) ||
            rect_is_empty(rect_within(rect_grown(clip->rect, clip->reach), patch.rect)))
            continue;
        flat = flat ? flat : start_inside(easel, patch, 1);
        struct psd_part part = psd_clipped_part(clip, NULL);
        if (only_tints)
            lay(easel, flat, draw_part(easel, &part, clip->parent, patch.rect), MANE_BLEND_DST_OUT,
                part.opacity, 0);
        else
            lay_parts(easel, flat, clip, clip->parent, patch.rect, 0);
    }
    if (!flat)
        return patch;
    struct patch clipped = cut_to(easel, flatten(easel, flat, patch.rect), patch);
    arena_release(patch.pixels);
    return clipped;
}

// The layer with its masks, but without its effects or what is clipped to it.
static struct patch draw_shape(struct easel *easel, const struct psd_layer *layer,
                               struct rect window) {
    window = rect_within(rect_within(layer->rect, window), easel->psd->bounds);
    struct patch patch;
    if (layer->is_group && !rect_is_empty(window)) {
        struct flat *flat = flat_create(easel->arena);
        for (const struct psd_layer *inner = layer->first; inner; inner = inner->next)
            lay_parts(easel, flat, inner, layer, window, 0);
        patch = flatten(easel, flat, window);
    } else {
        patch = layer->paint.type.size ? paint_over(easel, layer->paint, layer->rect, window)
                                       : stored_pixels(easel, layer, window);
    }
    apply_masks(easel, patch, layer);
    return patch;
}

static struct patch draw_whole(struct easel *easel, const struct psd_layer *layer,
                               struct patch shape, struct rect window) {
    struct flat *all = flat_create(easel->arena), *inside = start_inside(easel, shape, layer->fill);
    for (uint32_t i = 0; i < layer->effect_count; i++) {
        const struct psd_effect *effect = &layer->effects[i];
        bool is_behind = is_behind_its_layer(effect);
        lay(easel, is_behind ? all : inside,
            draw_effect(easel, layer, effect, shape,
                        is_behind ? window : rect_within(window, shape.rect)),
            blend_of(effect), effect->opacity, 0);
    }
    lay(easel, all, cut_to(easel, flatten(easel, inside, rect_within(window, shape.rect)), shape),
        MANE_BLEND_NORMAL, 1, 0);
    return flatten(easel, all, window);
}

static struct patch draw_alone(struct easel *easel, const struct psd_part *part,
                               struct rect window) {
    const struct psd_layer *layer = part->layer;
    if (part->kind == PART_BODY || rect_is_empty(window))
        return with_clips(easel, draw_shape(easel, layer, window), layer, false);
    struct patch shape = draw_shape(easel, layer, rect_grown(window, layer->reach)), patch;
    if (part->effect) {
        patch = draw_effect(easel, layer, part->effect, shape, window);
        if (!is_behind_its_layer(part->effect))
            cut_to(easel, patch, shape);
    } else {
        shape = with_clips(easel, shape, layer, false);
        patch = draw_whole(easel, layer, shape, window);
    }
    arena_release(shape.pixels);
    return patch;
}

static struct patch draw_part(struct easel *easel, const struct psd_part *part,
                              const struct psd_layer *within, struct rect window) {
    struct patch patch =
        draw_alone(easel, part, rect_within(psd_part_rect(easel->psd, part), window));
    if (part->base) {
        struct patch shape = draw_shape(easel, part->base, patch.rect);
        cut_to(easel, patch, shape);
        arena_release(shape.pixels);
    }
    bool only_tints = part->blend != MANE_BLEND_NORMAL;
    for (const struct psd_layer *group = part->layer->parent; group != within;
         group = group->parent) {
        apply_masks(easel, patch, group);
        patch = with_clips(easel, patch, group, only_tints);
        only_tints |= group->blend != MANE_BLEND_NORMAL;
    }
    return patch;
}

struct patch psd_draw_part(struct easel *easel, const struct psd_part *part) {
    struct rect rect = psd_part_rect(easel->psd, part);
    struct patch patch = draw_part(easel, part, &easel->psd->root, rect);
    return rect_is_empty(patch.rect) ? patch_create(easel, rect) : patch;
}
