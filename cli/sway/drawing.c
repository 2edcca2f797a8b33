#include "drawing.h"

#include "../files.h"
#include "../image.h"
#include "effects.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_KEPT_PIXELS = 1 << 27,
    MOST_READ_PIXELS = 1 << 30,
    MOST_UNPACKED_BYTES = 1 << 30,
    MOST_LAYER_BYTES = 256 << 20
};

struct loader {
    struct drawing *drawing;
    zip_t *archive;
    uint64_t unpacked_bytes, read_pixels, kept_pixels;
};

const char *layer_name(const struct rig_layer *layer) {
    const struct node *name = layer->name ? layer->name : layer->image;
    return name ? name->text : "group";
}

bool layers_use_file(const struct rig_layer *group, const char *path) {
    bool used = (group->image && is_same_file(path, group->file)) ||
                (group->mask && is_same_file(path, group->mask));
    for (uint32_t i = 0; !used && i < group->layers.count; i++)
        used = layers_use_file(&group->layers.items[i], path);
    return used;
}

// ---- Pictures ----

// Cuts away the clear border, and moves `at` to match. A clear picture keeps one pixel.
static void trim(struct image *image, mane_vec2 *at) {
    uint32_t left = image->width, top = image->height, right = 0, bottom = 0;
    const uint8_t *alpha = image->pixels + 3;
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++, alpha += 4)
            if (*alpha) {
                left = u_min(left, x), right = u_max(right, x);
                top = u_min(top, y), bottom = y;
            }
    left = u_min(left, right), top = u_min(top, bottom);
    uint32_t width = right - left + 1, height = bottom - top + 1;
    for (size_t y = 0; y < height; y++)
        memmove(image->pixels + 4 * y * width,
                image->pixels + 4 * ((top + y) * image->width + left), (size_t)4 * width);
    *image = (struct image){width, height,
                            .pixels = reallocate(image->pixels, (size_t)width * height, 4)};
    *at = (mane_vec2){at->x + (float)left, at->y + (float)top};
}

static struct image unpack(struct loader *loader, const char *name, mane_vec2 *at) {
    struct entry entry = archive_read(loader->archive, name, MOST_LAYER_BYTES);
    struct image image = {0};
    memcpy(image.fault, entry.fault, sizeof image.fault);
    if (entry.bytes)
        image = image_decode(entry.bytes, entry.size);
    free(entry.bytes);
    loader->unpacked_bytes += entry.size;
    loader->read_pixels += (uint64_t)image.width * image.height;
    if (image.pixels)
        trim(&image, at);
    return image;
}

// `node` is the key that led to the file.
static bool keep(struct loader *loader, struct image image, mane_texture *texture,
                 const struct node *node, const char *file) {
    *texture = (mane_texture){image.width, image.height, image.pixels};
    if (!image.pixels)
        return fail_at(node, "names %.200s, which cannot be read: %s", file, image.fault);
    loader->kept_pixels += (uint64_t)image.width * image.height;
    if (loader->unpacked_bytes > MOST_UNPACKED_BYTES)
        return fail_at(node, "takes the unpacked layers over the limit of %d MB",
                       MOST_UNPACKED_BYTES >> 20);
    if (loader->read_pixels > MOST_READ_PIXELS)
        return fail_at(node, "takes the untrimmed layers over the limit of %d pixels",
                       MOST_READ_PIXELS);
    return loader->kept_pixels <= MOST_KEPT_PIXELS ||
           fail_at(node, "takes the layers over the limit of %d pixels", MOST_KEPT_PIXELS);
}

// ---- Layers ----

// A layer takes its group's effect unless its own name asks for one. Its keys go over either.
static void choose_effect(mane_layer_def *def, const char **mask, const struct drawn_layer *layer,
                          bool by_name) {
    const struct rig_layer *source = layer->source;
    bool named = by_name && source->name && mane_layer_use_name(def, source->name->text);
    if (!named && layer->group)
        choose_effect(def, mask, layer->group, by_name);
    if (source->effect)
        use_effect(def, mask, source->effect);
}

static bool load_pictures(struct loader *loader, struct drawn_layer *layer) {
    const struct rig_layer *source = layer->source;
    mane_layer_def *def = &layer->def;
    const char *file = loader->archive ? source->image->text : source->file, *mask = NULL;
    struct image image = loader->archive ? unpack(loader, file, &def->at) : image_read(file);
    if (!keep(loader, image, &def->image, source->image, file))
        return false;
    choose_effect(def, &mask, layer, loader->archive);
    return !mask || keep(loader, image_read(mask), &def->lock_mask, source->node, mask);
}

static bool load_layers(struct loader *loader, const struct rig_layer *sources,
                        const struct drawn_layer *group) {
    for (uint32_t i = 0; i < sources->layers.count; i++) {
        const struct rig_layer *source = &sources->layers.items[i];
        if (source->hidden)
            continue;
        struct drawn_layer *layer = &loader->drawing->layers[loader->drawing->count++];
        *layer = (struct drawn_layer){source, group, source->def};
        layer->def.depth = group ? group->def.depth + 1 : 0;
        if (source->blend &&
            !read_choice(&(struct field){.words = blend_names}, source->blend, &layer->def.blend))
            return false;
        if (!(source->image ? load_pictures(loader, layer) : load_layers(loader, source, layer)))
            return false;
    }
    return true;
}

bool drawing_load(struct drawing *drawing, const struct sprite_rig *rig, zip_t *archive) {
    *drawing = (struct drawing){.layers = allocate(MANE_MAX_LAYERS + 1, sizeof *drawing->layers)};
    // OpenRaster's layers do not blend with what is put behind them, so they go in a group.
    bool is_apart = archive && (rig->has_clouds || !rig->background.transparent);
    if (is_apart)
        drawing->layers[drawing->count++] =
            (struct drawn_layer){&rig->all, .def = mane_default_layer_def()};
    return load_layers(&(struct loader){.drawing = drawing, .archive = archive}, &rig->all,
                       is_apart ? drawing->layers : NULL);
}

void drawing_free(struct drawing *drawing) {
    for (uint32_t i = 0; i < drawing->count; i++) {
        free((void *)drawing->layers[i].def.image.pixels);
        free((void *)drawing->layers[i].def.lock_mask.pixels);
    }
    free(drawing->layers);
}
