// Writes OpenRaster: a zip of PNG files, and stack.xml, which lists them from the front.
#include "parts.h"

#include "cli/system/memory.h"
#include "scene/rig/blends.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

enum { THUMBNAIL_SIDE = 256 };

struct writer {
    const mane_sprite_rig *rig;
    zip_t *archive;
    FILE *xml;
    bool ok;
};

// The archive frees the bytes.
static void add_entry(struct writer *writer, const char *name, void *bytes, size_t size) {
    zip_source_t *source = zip_source_buffer(writer->archive, bytes, size, true);
    zip_int64_t index = source ? zip_file_add(writer->archive, name, source, 0) : -1;
    writer->ok &= index >= 0 &&
                  !zip_set_file_compression(writer->archive, (zip_uint64_t)index, ZIP_CM_STORE, 0);
}

static void add_picture(struct writer *writer, const char *name, mane_texture picture) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture.width,
                       .height = picture.height,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = allocate(size, 1);
    writer->ok &= png_image_write_to_memory(&image, bytes, &size, 0, picture.pixels, 0, NULL) != 0;
    add_entry(writer, name, reallocate(bytes, size, 1), size);
}

static void add_previews(struct writer *writer, mane_texture frame) {
    uint32_t step =
        ((frame.width > frame.height ? frame.width : frame.height) - 1) / THUMBNAIL_SIDE + 1;
    uint32_t width = (frame.width - 1) / step + 1, height = (frame.height - 1) / step + 1;
    uint8_t *small = allocate((size_t)width * height, 4);
    for (size_t i = 0; i < (size_t)width * height; i++)
        memcpy(small + 4 * i, frame.pixels + 4 * (i / width * frame.width + i % width) * step, 4);
    add_picture(writer, "mergedimage.png", frame);
    add_picture(writer, "Thumbnails/thumbnail.png", (mane_texture){width, height, small});
    free(small);
}

// ---- stack.xml ----

// Braces would be read back as keys.
static void print_name(FILE *xml, const char *name) {
    for (; *name; name++)
        if (strchr("<>&\"", *name))
            (void)fprintf(xml, "&#%d;", *name);
        else
            (void)fputc(*name == '{'                 ? '('
                        : *name == '}'               ? ')'
                        : (unsigned char)*name < ' ' ? ' '
                                                     : *name,
                        xml);
}

static void print_locks(FILE *xml, const mane_layer_def *def) {
    (void)fprintf(xml, ", spread: %.9g, physics: %s, locks: %s", def->spread,
                  def->physics ? "true" : "false",
                  def->stroke_count ? "{strokes: ["
                  : def->locks      ? "auto"
                                    : "false");
    for (uint32_t k = 0; k < def->stroke_count; k++) {
        const mane_guide_stroke *stroke = &def->strokes[k];
        for (uint32_t i = 0; i < stroke->point_count; i++)
            (void)fprintf(xml, "%s[%g, %g]", i ? ", " : "[", stroke->points[i].x,
                          stroke->points[i].y);
        (void)fputs(k + 1 < def->stroke_count ? "], " : "]]}", xml);
    }
}

static void print_effect(FILE *xml, const mane_layer_def *def) {
    static const char *const effects[] = {"sway: false", "sway", "classic", "flutter"};
    static const char *const anchors[] = {"top", "bottom", "left", "right"};
    (void)fputs(effects[def->effect], xml);
    if (def->effect == MANE_STILL)
        return;
    (void)fprintf(xml, ": {strength: %.9g, frequency: %g, cutoff: %g, direction: %g", def->strength,
                  def->frequency, def->cutoff, def->direction);
    if (def->effect != MANE_CLASSIC)
        (void)fprintf(xml, ", power: %g, travel: %g, anchor: %s", def->power, def->travel,
                      anchors[def->anchor]);
    if (def->effect == MANE_SWAY)
        print_locks(xml, def);
    (void)fputc('}', xml);
}

// Ends a layer's element.
static void print_picture(struct writer *writer, uint32_t index, mane_texture picture,
                          mane_vec2 at) {
    char name[32];
    mane_vec2 origin = mane_sprite_rig_describe(writer->rig)->canvas->origin;
    (void)snprintf(name, sizeof name, "data/%u.png", index);
    add_picture(writer, name, picture);
    (void)fprintf(writer->xml, " src=\"%s\" x=\"%ld\" y=\"%ld\"/>\n", name,
                  lroundf(at.x - origin.x), lroundf(at.y - origin.y));
}

// A leader does not show, and its group stands for it.
static bool is_leader(const mane_sprite_rig_layer *layer) {
    return layer->def.image.pixels && layer->def.opacity == 0;
}

static const mane_layer_def *leader_in(const struct writer *writer, uint32_t group) {
    uint32_t depth = mane_sprite_rig_layer_at(writer->rig, group)->def.depth + 1;
    const mane_sprite_rig_layer *layer;
    while ((layer = mane_sprite_rig_layer_at(writer->rig, ++group)) && layer->def.depth >= depth)
        if (layer->def.depth == depth && is_leader(layer))
            return &layer->def;
    return NULL;
}

static void print_layers(struct writer *writer, uint32_t first, uint32_t end, uint32_t depth);

// What it holds ends at `end`.
static void print_layer(struct writer *writer, uint32_t index, uint32_t end) {
    const mane_sprite_rig_layer *layer = mane_sprite_rig_layer_at(writer->rig, index);
    const mane_layer_def *def = &layer->def, *leader = leader_in(writer, index);
    FILE *xml = writer->xml;
    (void)fprintf(xml, "<%s name=\"", def->image.pixels ? "layer" : "stack");
    print_name(xml, layer->name);
    if (leader || (def->image.pixels && !def->leader)) {
        (void)fputs(leader ? " {together: true, " : " {", xml);
        print_effect(xml, leader ? leader : def);
        (void)fputc('}', xml);
    }
    (void)fprintf(xml, "\" opacity=\"%g\" composite-op=\"svg:%s\"", def->opacity,
                  def->blend == MANE_BLEND_NORMAL ? "src-over" : blend_names[def->blend]);
    if (def->image.pixels) {
        print_picture(writer, index, def->image, def->at);
        return;
    }
    (void)fprintf(xml, " isolation=\"%s\">\n", def->isolated ? "isolate" : "auto");
    if (leader && leader->swing_limits.pixels) {
        (void)fputs("<layer name=\"Swing limits {limits: true}\" visibility=\"hidden\"", xml);
        print_picture(writer, index, leader->swing_limits, leader->at);
    }
    print_layers(writer, index + 1, end, def->depth + 1);
    (void)fputs("</stack>\n", xml);
}

static void print_layers(struct writer *writer, uint32_t first, uint32_t end, uint32_t depth) {
    for (uint32_t i = end; i-- > first;) {
        const mane_sprite_rig_layer *layer = mane_sprite_rig_layer_at(writer->rig, i);
        if (layer->def.depth > depth)
            continue;
        if (!is_leader(layer))
            print_layer(writer, i, end);
        end = i;
    }
}

static void add_stack(struct writer *writer) {
    const mane_sprite_rig_info *info = mane_sprite_rig_describe(writer->rig);
    const mane_canvas *canvas = info->canvas;
    char *text = NULL;
    size_t size = 0;
    writer->xml = open_memstream(&text, &size);
    writer->ok &= writer->xml != NULL;
    if (!writer->xml)
        return;
    (void)fprintf(writer->xml,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<image version=\"0.0.6\" w=\"%ld\" "
                  "h=\"%ld\">\n<stack>\n",
                  lroundf((float)canvas->width / canvas->scale),
                  lroundf((float)canvas->height / canvas->scale));
    print_layers(writer, 0, info->layer_count, 0);
    (void)fputs("</stack>\n</image>\n", writer->xml);
    writer->ok &= fclose(writer->xml) == 0;
    add_entry(writer, "stack.xml", text, size);
}

bool write_parts(const mane_sprite_rig *rig, const uint8_t *frame, const struct draft *draft) {
    static const char type[] = "image/openraster";
    const mane_canvas *canvas = mane_sprite_rig_describe(rig)->canvas;
    zip_source_t *whole = zip_source_buffer_create(NULL, 0, false, NULL);
    struct writer writer = {
        .rig = rig, .archive = whole ? zip_open_from_source(whole, ZIP_TRUNCATE, NULL) : NULL};
    if (writer.archive) {
        zip_source_keep(whole);
        writer.ok = true;
        add_entry(&writer, "mimetype", memcpy(allocate(sizeof type, 1), type, sizeof type),
                  sizeof type - 1);
        add_stack(&writer);
        add_previews(&writer, (mane_texture){canvas->width, canvas->height, frame});
        writer.ok = writer.ok && !zip_close(writer.archive) && !zip_source_open(whole);
    }
    char block[1 << 16];
    for (zip_int64_t size; writer.ok && (size = zip_source_read(whole, block, sizeof block)) > 0;)
        (void)write_to_file(draft->file, block, (size_t)size);
    zip_source_free(whole);
    return writer.ok || fail("%s: there is not enough memory to make it", draft->name);
}
