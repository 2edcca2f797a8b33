#include "psd.h"

#include "record.h"

enum { LIGHT_ANGLE_RESOURCE = 1037 };

static bool fail_as_damaged(const struct psd *psd, const char *part) {
    report_error(psd->file.arena, MANE_ERROR_FORMAT, "%s: it is damaged or cut short, in %s",
                 psd->file.path, part);
    return false;
}

static bool read_header(struct psd *psd, struct bytes *from, uint32_t *channel_count) {
    struct arena *arena = psd->file.arena;
    bool is_signed = spells(take(from, 4), "8BPS");
    uint32_t version = take_u16(from);
    take(from, 6);
    *channel_count = take_u16(from);
    uint32_t height = take_u32(from), width = take_u32(from);
    psd->depth = take_u16(from);
    psd->mode = (enum psd_mode)take_u16(from);
    psd->is_large = version == 2;
    if (!is_signed || version < 1 || version > 2 || from->overran) {
        report_error(arena, MANE_ERROR_FORMAT, "%s: it is not a Photoshop file", psd->file.path);
        return false;
    }
    bool has_depth = psd->mode == PSD_BITMAP
                         ? psd->depth == 1
                         : psd->depth == 8 || psd->depth == 16 || psd->depth == 32;
    if (!has_depth || !width || !height || !*channel_count || *channel_count > MOST_CHANNELS)
        return fail_as_damaged(psd, "its header");
    if (width > MANE_MAX_PICTURE_SIDE || height > MANE_MAX_PICTURE_SIDE) {
        report_error(arena, MANE_ERROR_LIMIT,
                     "%s: it is %u by %u pixels, and the limit is %d a side", psd->file.path, width,
                     height, MANE_MAX_PICTURE_SIDE);
        return false;
    }
    psd->canvas = (struct rect){0, 0, (int32_t)width, (int32_t)height};
    // What lies just off the canvas may swing into it.
    int32_t side = i_max(psd->canvas.right, psd->canvas.bottom);
    psd->bounds = rect_grown(psd->canvas, i_min(side / 4, (MANE_MAX_PICTURE_SIDE - side) / 2));
    return true;
}

static void warn_of_colors(const struct psd *psd) {
    if (psd->mode > PSD_RGB)
        report_warning(psd->file.arena, "%s: %s; convert it to RGB for its true colours",
                       psd->file.path,
                       psd->mode == PSD_CMYK ? "its CMYK is drawn without its profile"
                                             : "its colour mode is drawn as grey");
    if (psd->depth == 32)
        report_warning(psd->file.arena, "%s: its 32 bits a channel are blended as 8 are",
                       psd->file.path);
}

static void read_resources(struct psd *psd, struct bytes from) {
    psd->light_angle = 120;
    while (from.size) {
        take(&from, 4);
        uint32_t id = take_u16(&from);
        take(&from, take_u8(&from) | 1); // Its name, padded to an even size.
        struct bytes body = take_block(&from, 4);
        take(&from, body.size % 2);
        if (id == LIGHT_ANGLE_RESOURCE)
            psd->light_angle = (float)(take_i32(&body) % 360);
    }
}

// ---- The tree of layers ----

static bool holds_a_blend(const struct psd_layer *group) {
    for (const struct psd_layer *layer = group->first; layer; layer = layer->next)
        if (layer->passes_through ? holds_a_blend(layer) : layer->blend != MANE_BLEND_NORMAL)
            return true;
    return false;
}

// A sprite isolates a group that fades. Its blends must still reach what is behind it, so there
// its layers fade one by one.
static void hand_opacity_down(struct psd_layer *group) {
    bool hands_down = group->passes_through && !group->effect_count && holds_a_blend(group);
    for (struct psd_layer *layer = group->first; layer; layer = layer->next) {
        layer->opacity *= hands_down ? group->opacity * group->fill : 1;
        hand_opacity_down(layer);
    }
    if (hands_down)
        group->opacity = group->fill = 1;
}

// Links the records up to the group's own, and returns that. It is `end` if there is none.
static struct psd_record *link_layers(struct psd *psd, struct psd_record *record,
                                      struct psd_record *end, struct psd_layer **first,
                                      uint32_t depth) {
    struct psd_layer *base = NULL, **clips = NULL;
    for (; record < end && !(depth && record->layer.is_group); record++) {
        psd->nesting = depth > psd->nesting ? depth : psd->nesting;
        if (depth > MANE_MAX_LAYER_DEPTH)
            return end;
        if (record->starts_group) {
            struct psd_layer *held = NULL;
            struct psd_record *start = record;
            record = link_layers(psd, record + 1, end, &held, depth + 1);
            // A group that is never closed keeps the record that opened it.
            struct psd_layer *group = record < end ? &record->layer : &start->layer;
            group->first = held;
            group->is_group = true;
            if (record == end) {
                *first = group;
                break;
            }
        }
        struct psd_layer *layer = &record->layer;
        if (layer->is_undrawn)
            continue;
        layer->is_clipped = layer->is_clipped && base;
        if (layer->is_clipped) {
            *clips = layer;
            clips = &layer->next;
        } else {
            *first = base = layer;
            first = &layer->next;
            clips = &layer->clips;
        }
    }
    return record;
}

// Gives each layer its parent, and each group its box.
static void adopt(struct psd *psd, struct psd_layer *parent, struct psd_layer *layer) {
    for (; layer; layer = layer->next) {
        layer->parent = parent;
        if (layer->is_group)
            layer->rect = (struct rect){0};
        adopt(psd, layer, layer->first);
        adopt(psd, parent, layer->clips);
        if (!layer->is_hidden && !layer->is_clipped)
            parent->rect = rect_around(parent->rect, rect_grown(layer->rect, layer->reach));
    }
}

static bool read_layers(struct psd *psd, struct bytes from) {
    struct arena *arena = psd->file.arena;
    uint32_t count = take_u16(&from), shown = 0;
    count = count < 0x8000 ? count : 0x10000 - count; // Its sign is about the merged picture.
    if (count > 2 * MANE_MAX_LAYERS)
        return layered_check_stack(&psd->file, count, 0);
    struct psd_record *records = arena_allocate(arena, count, sizeof *records);
    for (uint32_t i = 0; i < count; i++) {
        if (!psd_read_record(psd, &from, &records[i]))
            return fail_as_damaged(psd, "its list of layers");
        shown += !records[i].starts_group;
    }
    for (struct psd_record *record = records; record < records + count; record++)
        for (uint32_t i = 0; i < record->channel_count; i++) {
            struct bytes data = take(&from, record->channels[i].size);
            if (data.overran)
                return fail_as_damaged(psd, "the pixels of its layers");
            if (record->channels[i].place)
                record->channels[i].place->data = data;
        }
    link_layers(psd, records, records + count, &psd->root.first, 0);
    return layered_check_stack(&psd->file, shown, psd->nesting);
}

// A file with no layers has only its merged picture.
static void use_merged_picture(struct psd *psd, struct bytes data, uint32_t channel_count) {
    struct psd_layer *layer = psd->root.first = arena_allocate(psd->file.arena, 1, sizeof *layer);
    *layer = (struct psd_layer){"Background", .opacity = 1, .fill = 1, .rect = psd->canvas};
    for (uint32_t i = 0; i < channel_count && i < COUNT(layer->colors); i++)
        layer->colors[i] = (struct psd_channel){data, psd->canvas, i, channel_count};
}

bool psd_read(struct psd *psd, const uint8_t *bytes, size_t size) {
    struct bytes from = {bytes, .size = size};
    uint32_t channel_count;
    if (!read_header(psd, &from, &channel_count))
        return false;
    psd->palette = take_block(&from, 4);
    read_resources(psd, take_block(&from, 4));
    size_t wide = psd->is_large ? 8 : 4;
    struct bytes section = take_block(&from, wide);
    struct bytes layers = section.size ? take_block(&section, wide) : section;
    if (layers.overran)
        return fail_as_damaged(psd, "its layers");
    take_block(&section, 4); // How Photoshop tints masks.
    if (layers.size <= 4)    // Deeper samples are in a block of their own.
        layers = psd_find_block(psd, section, "Lr16Lr32Layr", 4);
    if (layers.overran)
        return fail_as_damaged(psd, "its layers");
    warn_of_colors(psd);
    if (!read_layers(psd, layers))
        return false;
    if (!psd->root.first && from.size <= 2)
        return fail_as_damaged(psd, "its picture");
    if (!psd->root.first)
        use_merged_picture(psd, from, channel_count);
    adopt(psd, &psd->root, psd->root.first);
    hand_opacity_down(&psd->root);
    return true;
}
