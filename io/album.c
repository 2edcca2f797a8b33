#include "album.h"

#include "image.h"
#include "scene/base/text.h"
#include "scene/layered/motion.h"

#include <mane/scene_io.h>

#include <stdlib.h>

enum {
    MOST_KEPT_PIXELS = 1 << 27,
    MOST_READ_PIXELS = 1 << 30,
    MOST_UNPACKED_BYTES = 1 << 30,
    MOST_LAYER_BYTES = 256 << 20
};

static bool read_image(mane_request *request, const uint8_t *bytes, size_t size, bool only_size,
                       mane_texture *image, mane_error *fault) {
    const struct album *album = request->context;
    const char *name = after_prefix(request->path, album->inside);
    if (!name)
        return mane_io_files()->read_image(request, bytes, size, only_size, image, fault);
    if (album->merged.pixels && strcmp(name, MERGED_IMAGE) == 0) {
        *image = album->merged;
        return true;
    }
    if (album->psd)
        return psd_rig_draw(album->psd, name, request, image, fault);
    struct entry entry = archive_read(album->archive, name, MOST_LAYER_BYTES);
    memcpy(fault->message, entry.fault, sizeof fault->message - 1);
    bool ok = entry.bytes && mane_io_files()->read_image(request, entry.bytes, entry.size,
                                                         only_size, image, fault);
    free(entry.bytes);
    return ok;
}

mane_scene_files album_files(struct album *album) {
    return (mane_scene_files){sizeof(mane_scene_files), album, .read_image = read_image};
}

// Only its start is read. Damage further on refuses the file when the picture is loaded.
const char *album_fault_of(void *album, const char *entry) {
    uint8_t start[IMAGE_SIGNATURE_SIZE] = {0};
    if (!archive_peek(((struct album *)album)->archive, entry, start, sizeof start))
        return "it is missing from the archive";
    return image_has_signature(start) ? NULL : "it is neither PNG, JPEG nor WebP";
}

// ---- Limits ----

enum measure { UNPACKED_BYTES, WHOLE_PIXELS, TRIMMED_PIXELS };

static uint64_t drawn_area(struct psd_rig *psd, const char *name) {
    mane_request request = {.size = sizeof request};
    mane_texture image;
    uint64_t area = psd_rig_draw(psd, name, &request, &image, &(mane_error){0})
                        ? rect_area(rect_of_drawn(image))
                        : 0;
    if (request.release)
        request.release(request.memory);
    return area;
}

// What cannot be read counts as nothing here, and is refused when it is loaded.
static uint64_t measure_picture(const struct album *album, const char *path, enum measure measure) {
    const char *name = after_prefix(path, album->inside);
    if (!name)
        return measure == UNPACKED_BYTES ? 0 : image_area(image_measure_file(path));
    if (album->psd && measure == UNPACKED_BYTES)
        return 0;
    if (album->psd)
        return measure == WHOLE_PIXELS ? psd_rig_area(album->psd, name)
                                       : drawn_area(album->psd, name);
    if (measure == UNPACKED_BYTES) {
        uint64_t size = archive_size_of(album->archive, name);
        return size <= MOST_LAYER_BYTES ? size : 0;
    }
    struct entry entry = archive_read(album->archive, name, MOST_LAYER_BYTES);
    uint64_t count = image_area(
        (measure == TRIMMED_PIXELS ? image_measure_drawn : image_measure)(entry.bytes, entry.size));
    free(entry.bytes);
    return count;
}

// The layer that takes the sum over `limit`, or NULL.
static const mane_sprite_rig_layer *first_past(const struct album *album,
                                               const mane_sprite_rig *rig, enum measure measure,
                                               uint64_t limit) {
    const mane_sprite_rig_layer *layer;
    uint64_t sum = 0;
    for (uint32_t i = 0; (layer = mane_sprite_rig_layer_at(rig, i)); i++) {
        sum += layer->image ? measure_picture(album, layer->image, measure) : 0;
        sum += layer->mask ? measure_picture(album, layer->mask, measure) : 0;
        if (sum > limit)
            break;
    }
    return layer;
}

static const struct node *image_key(const struct node *node, const mane_sprite_rig_layer *layer) {
    struct arena *arena = node->source->arena;
    for (const char *rest = layer->place; *rest; rest += *rest == '.') {
        int length = (int)strcspn(rest, ".");
        node = node_child(node, arena_print(arena, "%.*s", length, rest));
        rest += length;
    }
    return node_child(node, "image");
}

bool album_check_limits(const struct album *album, const mane_sprite_rig *rig,
                        const struct node *root) {
    const mane_sprite_rig_layer *past = first_past(album, rig, UNPACKED_BYTES, MOST_UNPACKED_BYTES);
    if (past)
        return fail_at(image_key(root, past), "takes the unpacked layers over the limit of %d MB",
                       MOST_UNPACKED_BYTES >> 20);
    past = first_past(album, rig, WHOLE_PIXELS, MOST_KEPT_PIXELS);
    if (past && album->is_layered) { // Trimming may yet bring them within it.
        past = first_past(album, rig, WHOLE_PIXELS, MOST_READ_PIXELS);
        if (past)
            return fail_at(image_key(root, past),
                           "takes the untrimmed layers over the limit of %d pixels",
                           MOST_READ_PIXELS);
        past = first_past(album, rig, TRIMMED_PIXELS, MOST_KEPT_PIXELS);
    }
    return !past || fail_at(image_key(root, past), "takes the layers over the limit of %d pixels",
                            MOST_KEPT_PIXELS);
}
