#include "drawing.h"

#include "base/scalar.h"
#include "cli/system/drafts.h"
#include "effects.h"
#include "io/image.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_KEPT_PIXELS = 1 << 27,
    MOST_READ_PIXELS = 1 << 30,
    MOST_UNPACKED_BYTES = 1 << 30,
    MOST_LAYER_BYTES = 256 << 20
};

const char *layer_name(const struct rig_layer *layer) {
    const struct node *name = layer->name ? layer->name : layer->image;
    return name ? name->text : "group";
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

// `name` is an entry of the archive, or else a path.
struct picture {
    zip_t *archive;
    const char *name;
};

static struct picture picture_at(const struct album *album, const char *path) {
    if (album->inside && strncmp(path, album->inside, strlen(album->inside)) == 0)
        return (struct picture){album->archive, path + strlen(album->inside)};
    return (struct picture){NULL, path};
}

static struct picture picture_of(const struct album *album, const struct rig_layer *source) {
    return album->is_openraster ? (struct picture){album->archive, source->image->text}
                                : picture_at(album, source->file);
}

static struct image read_picture(struct picture picture) {
    if (!picture.archive)
        return image_read(picture.name);
    struct entry entry = archive_read(picture.archive, picture.name, MOST_LAYER_BYTES);
    struct image image = {0};
    memcpy(image.fault, entry.fault, sizeof image.fault);
    if (entry.bytes)
        image = image_decode(entry.bytes, entry.size);
    free(entry.bytes);
    return image;
}

// `node` is the key that led to the file.
static bool keep(struct image image, mane_texture *texture, const struct node *node,
                 const char *file) {
    *texture = (mane_texture){image.width, image.height, image.pixels};
    return image.pixels ||
           fail_at(node, "names %.200s, which cannot be read: %s", file, image.fault);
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

static bool load_pictures(struct drawn_layer *layer, const struct album *album) {
    const struct rig_layer *source = layer->source;
    mane_layer_def *def = &layer->def;
    struct picture picture = picture_of(album, source);
    struct image image = read_picture(picture);
    if (image.pixels && album->is_openraster)
        trim(&image, &def->at);
    if (!keep(image, &def->image, source->image, picture.name))
        return false;
    const char *mask = NULL;
    choose_effect(def, &mask, layer, album->is_openraster);
    return !mask ||
           keep(read_picture(picture_at(album, mask)), &def->lock_mask, source->node, mask);
}

static bool list_layers(struct drawing *drawing, const struct rig_layer *sources,
                        const struct drawn_layer *group) {
    for (uint32_t i = 0; i < sources->layers.count; i++) {
        const struct rig_layer *source = &sources->layers.items[i];
        if (source->hidden)
            continue;
        struct drawn_layer *layer = &drawing->layers[drawing->count++];
        *layer = (struct drawn_layer){source, group, source->def};
        layer->def.depth = group ? group->def.depth + 1 : 0;
        if (source->blend &&
            !read_choice(&(struct field){.words = blend_names}, source->blend, &layer->def.blend))
            return false;
        if (!list_layers(drawing, source, layer))
            return false;
    }
    return true;
}

// ---- Limits, which are checked before any picture is kept ----

// What cannot be read counts as nothing here, and is refused when it is loaded.
typedef uint64_t picture_measure(struct picture picture);

static uint64_t unpacked_bytes(struct picture picture) {
    uint64_t size = picture.archive ? archive_size_of(picture.archive, picture.name) : 0;
    return size <= MOST_LAYER_BYTES ? size : 0;
}

static uint64_t count_pixels(struct picture picture, bool trimmed) {
    if (!picture.archive)
        return image_area(image_measure_file(picture.name));
    struct entry entry = archive_read(picture.archive, picture.name, MOST_LAYER_BYTES);
    uint64_t count =
        image_area((trimmed ? image_measure_drawn : image_measure)(entry.bytes, entry.size));
    free(entry.bytes);
    return count;
}

static uint64_t whole_pixels(struct picture picture) { return count_pixels(picture, false); }
static uint64_t trimmed_pixels(struct picture picture) { return count_pixels(picture, true); }

static uint64_t measure_layer(const struct drawn_layer *layer, const struct album *album,
                              picture_measure *measure) {
    const char *mask = NULL;
    mane_layer_def def = layer->def;
    choose_effect(&def, &mask, layer, album->is_openraster);
    return measure(picture_of(album, layer->source)) +
           (mask ? measure(picture_at(album, mask)) : 0);
}

// The key of the image that takes the sum over `limit`, or NULL.
static const struct node *first_past(const struct drawing *drawing, const struct album *album,
                                     picture_measure *measure, uint64_t limit) {
    uint64_t sum = 0;
    for (const struct drawn_layer *layer = drawing->layers;
         layer < drawing->layers + drawing->count; layer++) {
        sum += layer->source->image ? measure_layer(layer, album, measure) : 0;
        if (sum > limit)
            return layer->source->image;
    }
    return NULL;
}

static bool check_limits(const struct drawing *drawing, const struct album *album) {
    const struct node *past = first_past(drawing, album, unpacked_bytes, MOST_UNPACKED_BYTES);
    if (past)
        return fail_at(past, "takes the unpacked layers over the limit of %d MB",
                       MOST_UNPACKED_BYTES >> 20);
    past = first_past(drawing, album, whole_pixels, MOST_KEPT_PIXELS);
    if (past && album->is_openraster) { // Trimming may yet bring them within it.
        past = first_past(drawing, album, whole_pixels, MOST_READ_PIXELS);
        if (past)
            return fail_at(past, "takes the untrimmed layers over the limit of %d pixels",
                           MOST_READ_PIXELS);
        past = first_past(drawing, album, trimmed_pixels, MOST_KEPT_PIXELS);
    }
    return !past || fail_at(past, "takes the layers over the limit of %d pixels", MOST_KEPT_PIXELS);
}

bool drawing_load(struct drawing *drawing, const struct sprite_rig *rig,
                  const struct album *album) {
    *drawing = (struct drawing){.layers = allocate(MANE_MAX_LAYERS + 1, sizeof *drawing->layers)};
    // OpenRaster's layers do not blend with what is put behind them, so they go in a group.
    bool is_apart = album->is_openraster && (rig->has_clouds || !rig->background.transparent);
    if (is_apart)
        drawing->layers[drawing->count++] =
            (struct drawn_layer){&rig->all, .def = mane_default_layer_def()};
    bool ok = list_layers(drawing, &rig->all, is_apart ? drawing->layers : NULL) &&
              check_limits(drawing, album);
    for (uint32_t i = 0; ok && i < drawing->count; i++)
        ok = !drawing->layers[i].source->image || load_pictures(&drawing->layers[i], album);
    return ok;
}

void drawing_free(struct drawing *drawing) {
    for (uint32_t i = 0; i < drawing->count; i++) {
        free((void *)drawing->layers[i].def.image.pixels);
        free((void *)drawing->layers[i].def.lock_mask.pixels);
    }
    free(drawing->layers);
}
