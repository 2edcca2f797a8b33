#include "record.h"

#include "base/scalar.h"
#include "effects.h"
#include "paint.h"
#include "path.h"

enum { FARTHEST_EDGE = 1 << 20, MOST_TITLE_UNITS = 1024, MOST_FEATHER = 1000 };
enum { ALPHA = 0xffff, MASK = 0xfffe, PAINTED_MASK = 0xfffd }; // ids of channels
enum { MASK_IS_OFF = 2, MASK_IS_RENDERED = 8, MASK_HAS_SETTINGS = 16 };

struct bytes psd_find_block(const struct psd *psd, struct bytes blocks, const char *keys,
                            uint32_t padding) {
    static const char wide_keys[] = "LMskLr16Lr32LayrMt16Mt32MtrnAlphFMsklnk2lnk3lnkEFEidFXidPxSD"
                                    "pthsextdextncinfartd";
    while (is_among(take(&blocks, 4), "8BIM8B64")) {
        struct bytes key = take(&blocks, 4);
        struct bytes body = take_block(&blocks, psd->is_large && is_among(key, wide_keys) ? 8 : 4);
        if (is_among(key, keys))
            return body;
        take(&blocks, (padding - body.size % padding) % padding);
        // Some writers pad a block and leave that out of its length.
        while (blocks.size && !*blocks.at)
            take(&blocks, 1);
    }
    return (struct bytes){0};
}

static struct rect take_rect(struct bytes *from) {
    int32_t edges[4];
    for (int i = 0; i < 4; i++)
        edges[i] = i_max(-FARTHEST_EDGE, i_min(take_i32(from), FARTHEST_EDGE));
    struct rect rect = {edges[1], edges[0], edges[3], edges[2]};
    return rect_is_empty(rect) ? (struct rect){0} : rect;
}

// ---- The title ----

static char *put_utf8(char *text, uint32_t code) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    bool is_control = code < ' ' || (code >= 0x7f && code < 0xa0);
    code = is_control ? ' ' : code;
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *text++ = (char)(leads[more] | code >> 6 * more);
    while (more--)
        *text++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return text;
}

// From UTF-16, or from single bytes, whose code page the file does not give.
static const char *title_of(struct bytes units, size_t unit_size, struct arena *arena) {
    char title[4 * MOST_TITLE_UNITS + 1], *end = title;
    uint32_t code;
    for (int i = 0; i < MOST_TITLE_UNITS && (code = (uint32_t)take_number(&units, unit_size));
         i++) {
        if (code >> 10 == 0x36)
            code = 0x10000 + ((code & 0x3ff) << 10 | (take_u16(&units) & 0x3ff));
        end = put_utf8(end, code >> 10 == 0x37 ? 0xfffd : code);
    }
    *end = '\0';
    return arena_copy(arena, title);
}

// ---- Masks ----

static void read_mask_settings(struct psd_mask *mask, struct bytes *from, uint32_t present) {
    if (present & 1)
        mask->density = (float)take_u8(from) / 255;
    if (present & 2)
        mask->feather = (float)fmin(fmax(take_double(from), 0), MOST_FEATHER);
}

// With a vector mask too, the first mask is a rendering, and the painted one comes second.
static void read_masks(struct psd_layer *layer, struct bytes from, bool has_second) {
    layer->raster.density = layer->vector.density = 1;
    if (!from.size)
        return;
    layer->mask.rect = take_rect(&from);
    layer->beyond_mask = (uint8_t)take_u8(&from);
    uint32_t flags = take_u8(&from);
    layer->raster.is_on = !(flags & (MASK_IS_OFF | MASK_IS_RENDERED));
    if (has_second) {
        layer->raster.is_on = !(take_u8(&from) & MASK_IS_OFF);
        layer->beyond_mask = (uint8_t)take_u8(&from);
        layer->mask.rect = take_rect(&from);
    }
    uint32_t present = flags & MASK_HAS_SETTINGS ? take_u8(&from) : 0;
    read_mask_settings(&layer->raster, &from, present);
    read_mask_settings(&layer->vector, &from, present >> 2);
}

// ---- Tagged blocks ----

// The first byte of a block, which is all that some hold.
static uint32_t setting(const struct psd *psd, struct bytes blocks, const char *key,
                        uint32_t otherwise) {
    struct bytes body = psd_find_block(psd, blocks, key, 1);
    return body.size ? *body.at : otherwise;
}

// A fill or a shape may come with its pixels, which have its outline and its stroke already.
static void read_fill(const struct psd *psd, struct psd_layer *layer, struct bytes blocks) {
    struct item paint = item_in_block(psd_find_block(psd, blocks, "SoCoGdFlPtFl", 1), 4);
    if (!paint.type.size)
        paint = item_in_block(psd_find_block(psd, blocks, "vscg", 1), 8);
    if (!paint.type.size)
        return;
    if (!rect_is_empty(layer->rect)) {
        layer->vector.is_on &= layer->vector.density < 1 || layer->vector.feather > 0;
        if (!layer->vector.is_on)
            return;
    }
    if (!paint_is_known(paint)) {
        layered_warn(&psd->file, layer->title, "its fill is of a kind that is not drawn");
        layer->is_undrawn = true;
        return;
    }
    layer->paint = paint;
    bool is_bounded =
        layer->vector.is_on && layer->vector.density == 1 && layer->vector.feather == 0;
    layer->rect = is_bounded ? path_bounds(layer->path, psd->canvas) : psd->canvas;
    psd_read_outline(psd, layer, item_in_block(psd_find_block(psd, blocks, "vstk", 1), 4));
}

static bool limits_tones(struct bytes ranges) {
    while (ranges.size >= 4)
        if (take_u32(&ranges) != 0xffff)
            return true;
    return false;
}

static void warn_of_the_rest(const struct psd *psd, struct psd_layer *layer, struct bytes blocks,
                             struct bytes ranges) {
    static const char adjustments[] =
        "britlevlcurvexpAvibAhue hue2blncblwhphflmixrclrLnvrtpostthrsgrdmselc";
    const struct layered_file *file = &psd->file;
    if (psd_find_block(psd, blocks, adjustments, 1).at) {
        layered_warn(file, layer->title, "an adjustment is not drawn; merge it down to keep it");
        layer->is_undrawn = true;
        return;
    }
    if (limits_tones(ranges))
        layered_warn(file, layer->title, "its Blend If is not drawn");
    if (setting(psd, blocks, "knko", 0))
        layered_warn(file, layer->title, "its knockout is not drawn");
    if (psd_find_block(psd, blocks, "brst", 1).size)
        layered_warn(file, layer->title, "it is drawn in all channels, not only those chosen");
    if (psd_find_block(psd, blocks, "artbartdabdd", 1).size)
        layered_warn(file, layer->title, "an artboard's background and edges are not drawn");
    if (rect_is_empty(layer->rect) && psd_find_block(psd, blocks, "TyShSoLdSoLEPlLd", 1).size)
        layered_warn(file, layer->title, "it was saved without its pixels; rasterize it");
}

static void read_blocks(const struct psd *psd, struct psd_record *record, struct bytes blocks,
                        struct bytes blend) {
    struct psd_layer *layer = &record->layer;
    struct bytes section = psd_find_block(psd, blocks, "lsctlsdk", 1);
    uint32_t kind = take_u32(&section);
    layer->is_group = kind == 1 || kind == 2;
    record->starts_group = kind == 3;
    if (section.size >= 8) {
        take(&section, 4);
        blend = take(&section, 4);
    }
    layer->passes_through = layer->is_group && spells(blend, "pass");
    layer->blend = psd_blend(psd, layer, blend);
    layer->fill = (float)setting(psd, blocks, "iOpa", 255) / 255;
    // These add light before it is cut off at white. The second is Clip Studio's Add (Glow).
    if (layer->blend == MANE_BLEND_LINEAR_DODGE &&
        (layer->fill < 1 || !setting(psd, blocks, "tsly", 1)))
        layer->blend = MANE_BLEND_PLUS;
    layer->path = psd_find_block(psd, blocks, "vmskvsms", 1);
    layer->vector.is_on = path_is_on(layer->path);
    read_fill(psd, layer, blocks);
    struct item effects = item_in_block(psd_find_block(psd, blocks, "lmfx", 1), 8);
    if (!effects.type.size)
        effects = item_in_block(psd_find_block(psd, blocks, "lfx2lfxs", 1), 8);
    if (!effects.type.size && psd_find_block(psd, blocks, "lrFX", 1).size)
        layered_warn(&psd->file, layer->title, "its effects, in Photoshop 5's form, are not drawn");
    psd_read_effects(psd, layer, effects);
}

// ---- The record ----

// Returns whether there is a second mask.
static bool read_channel_list(struct psd_record *record, struct bytes *from, size_t wide) {
    struct psd_layer *layer = &record->layer;
    bool has_second = false;
    for (uint32_t i = 0; i < record->channel_count; i++) {
        uint32_t id = take_u16(from);
        struct psd_channel *place = id < COUNT(layer->colors) ? &layer->colors[id] : NULL;
        if (id == ALPHA)
            place = &layer->alpha;
        else if (id == PAINTED_MASK || (id == MASK && !has_second))
            place = &layer->mask;
        has_second |= id == PAINTED_MASK;
        if (place)
            *place = (struct psd_channel){.rect = layer->rect, .count = 1};
        record->channels[i].place = place;
        record->channels[i].size = take_number(from, wide);
    }
    return has_second;
}

bool psd_read_record(const struct psd *psd, struct bytes *from, struct psd_record *record) {
    struct psd_layer *layer = &record->layer;
    layer->rect = take_rect(from);
    record->channel_count = take_u16(from);
    if (record->channel_count > MOST_CHANNELS)
        return false;
    bool has_second_mask = read_channel_list(record, from, psd->is_large ? 8 : 4);
    bool is_signed = spells(take(from, 4), "8BIM");
    struct bytes blend = take(from, 4);
    layer->opacity = (float)take_u8(from) / 255;
    layer->is_clipped = take_u8(from);
    layer->is_hidden = take_u8(from) & 2;
    take(from, 1);
    struct bytes rest = take_block(from, 4);
    read_masks(layer, take_block(&rest, 4), has_second_mask);
    struct bytes ranges = take_block(&rest, 4), name = take_block(&rest, 1);
    if (!is_signed || rest.overran)
        return false;
    for (size_t padding = 3 - name.size % 4; padding && rest.size && *rest.at != '8'; padding--)
        take(&rest, 1);
    struct bytes unicode = psd_find_block(psd, rest, "luni", 1);
    unicode = take(&unicode, 2 * (uint64_t)take_u32(&unicode));
    layer->title = title_of(unicode.size ? unicode : name, unicode.size ? 2 : 1, psd->file.arena);
    read_blocks(psd, record, rest, blend);
    warn_of_the_rest(psd, layer, rest, ranges);
    return true;
}
