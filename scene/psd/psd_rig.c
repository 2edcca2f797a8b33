#include "psd_rig.h"

#include "scene/base/text.h"
#include "scene/rig/blends.h"

#include <math.h>
#include <stdlib.h>

// ---- The rig ----

static const char *number(const struct psd_rig *rig, double value) {
    return arena_print(rig->psd.file.arena, "%g", value);
}

static bool add_layers(struct psd_rig *rig, struct node *group, const struct psd_layer *first,
                       uint32_t spare_depth);

static bool add_part(struct psd_rig *rig, struct node *list, struct psd_part part,
                     const char *title, bool is_hidden, uint32_t spare_depth) {
    struct node *layer = layered_add(&rig->psd.file, list, title);
    if (!layer)
        return false;
    layered_offer_switch(layer, "hidden", is_hidden);
    layered_offer(layer, "opacity", number(rig, round(1000.0 * part.opacity) / 1000));
    layered_offer(layer, "blend", blend_names[part.blend]);
    if (part.kind == PART_GROUP) {
        layered_offer_switch(layer, "isolated", !part.layer->passes_through);
        return add_layers(rig, layer, part.layer->first, spare_depth);
    }
    struct rect rect = psd_part_rect(&rig->psd, &part);
    rig->parts = arena_resize(rig->psd.file.arena, rig->parts, rig->part_count + 1, sizeof part);
    rig->parts[rig->part_count] = part;
    layered_offer(layer, "name", "Layer");
    layered_offer(layer, "image", number(rig, rig->part_count++));
    layered_offer_pair(layer, "at", number(rig, rect.left), number(rig, rect.top));
    return true;
}

// A clipped layer that shows is drawn into its base. One that is hidden is a layer of its own, so
// that it can be shown.
static bool add_parts(struct psd_rig *rig, struct node *list, const struct psd_layer *layer,
                      const char *title, bool is_hidden, uint32_t spare_depth) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < psd_part_count(layer); i++) {
        struct psd_part part = psd_part_at(layer, i);
        ok = add_part(rig, list, part, part.effect ? part.effect->name : title, is_hidden,
                      spare_depth);
    }
    for (const struct psd_layer *clip = layer->clips; ok && clip; clip = clip->next)
        ok = !clip->is_hidden ||
             add_part(rig, list, psd_clipped_part(clip, layer), clip->title, true, 0);
    return ok;
}

static bool has_several_parts(const struct psd_layer *layer) {
    for (const struct psd_layer *clip = layer->clips; clip; clip = clip->next)
        if (clip->is_hidden)
            return true;
    return psd_part_count(layer) > 1;
}

// A layer of several parts becomes a group of them, while the limit on nesting leaves room.
static bool add_layer(struct psd_rig *rig, struct node *list, const struct psd_layer *layer,
                      uint32_t spare_depth) {
    if (!spare_depth || !has_several_parts(layer))
        return add_parts(rig, list, layer, layer->title, layer->is_hidden, spare_depth);
    struct node *group = layered_add(&rig->psd.file, list, layer->title);
    if (!group)
        return false;
    layered_offer_switch(group, "hidden", layer->is_hidden);
    layered_offer_switch(group, "isolated", false);
    if (!layer->is_group)
        layered_offer_switch(group, "together", true);
    return add_parts(rig, layered_start_list(group), layer, layer->is_group ? "contents" : "paint",
                     false, spare_depth - 1);
}

static bool add_layers(struct psd_rig *rig, struct node *group, const struct psd_layer *first,
                       uint32_t spare_depth) {
    struct node *list = layered_start_list(group);
    for (const struct psd_layer *layer = first; layer; layer = layer->next)
        if (!add_layer(rig, list, layer, spare_depth) ||
            !layered_check_stack(&rig->psd.file, rig->part_count, 0))
            return false;
    return true;
}

struct node *psd_rig_open(struct psd_rig *rig, struct layered_file file, psd_inflater *inflate,
                          const uint8_t *bytes, size_t size) {
    *rig = (struct psd_rig){{file, .inflate = inflate}, .work_left = PSD_MOST_WORK};
    struct psd *psd = &rig->psd;
    if (!psd_read(psd, bytes, size))
        return NULL;
    struct node *root = document_create_beside(file.arena, file.path);
    layered_offer_pair(root, "size", number(rig, psd->canvas.right),
                       number(rig, psd->canvas.bottom));
    return add_layers(rig, root, psd->root.first, MANE_MAX_LAYER_DEPTH - psd->nesting) ? root
                                                                                       : NULL;
}

// ---- Its pictures ----

static const struct psd_part *part_named(const struct psd_rig *rig, const char *image) {
    double index;
    return parse_number(image, &index) && index >= 0 && index < rig->part_count
               ? &rig->parts[(uint32_t)index]
               : NULL;
}

uint64_t psd_rig_area(const struct psd_rig *rig, const char *image) {
    const struct psd_part *part = part_named(rig, image);
    return part ? rect_area(psd_part_rect(&rig->psd, part)) : 0;
}

struct sitting {
    struct caller caller;
    struct arena arena;
    struct easel easel;
};

static void end_sitting(void *memory) {
    arena_free(&((struct sitting *)memory)->arena);
    free(memory);
}

static bool draw(struct easel *easel, const struct psd_part *part, mane_texture *texture) {
    if (setjmp(easel->arena->caller->unwind))
        return false;
    if (!part)
        easel_give_up(easel, MANE_ERROR_ARGUMENT, "the file has no such picture");
    struct patch patch = psd_draw_part(easel, part);
    *texture = (mane_texture){rect_width(patch.rect), rect_height(patch.rect),
                              (const uint8_t *)patch.pixels};
    return true;
}

bool psd_rig_draw(struct psd_rig *rig, const char *image, mane_request *request,
                  mane_texture *texture, mane_error *fault) {
    struct sitting *sitting = malloc(sizeof *sitting);
    if (!sitting) {
        *fault = (mane_error){MANE_ERROR_MEMORY, "there is not enough memory"};
        return false;
    }
    *sitting = (struct sitting){.arena.caller = &sitting->caller,
                                .easel = {&rig->psd, &sitting->arena, rig->work_left}};
    request->release = end_sitting;
    request->memory = sitting;
    bool ok = draw(&sitting->easel, part_named(rig, image), texture);
    rig->work_left = sitting->easel.work_left;
    *fault = sitting->caller.error;
    return ok;
}
