#include "openraster.h"

#include "scene/base/text.h"
#include "scene/rig/blends.h"

#include <string.h>

static bool is_a(const struct element *element, const char *tag) {
    return strcmp(element->tag, tag) == 0;
}

// An empty one counts as left out.
static const char *attribute(const struct element *element, const char *name,
                             const char *otherwise) {
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0 && *pair[1])
            return pair[1];
    return otherwise;
}

// As a rig would spell it. Krita writes the modes that the standard lacks under its own names.
static const char *blend_name(const struct element *element, struct arena *arena) {
    static const char *const others[][2] = {
        {"src-over", "normal"},     {"add", "plus"},          {"erase", "dst-out"},
        {"diff", "difference"},     {"dodge", "color-dodge"}, {"burn", "color-burn"},
        {"luminize", "luminosity"},
    };
    const char *op = attribute(element, "composite-op", "svg:src-over"), *colon = strchr(op, ':');
    char *name = arena_copy(arena, colon ? colon + 1 : op);
    for (char *gap; (gap = strpbrk(name, " _"));)
        *gap = '-';
    for (size_t i = 0; i < COUNT(others); i++)
        if (strcmp(name, others[i][0]) == 0)
            return others[i][1];
    return name;
}

static bool is_isolated(const struct element *stack, mane_blend blend) {
    double opacity;
    return strcmp(attribute(stack, "isolation", "isolate"), "auto") != 0 ||
           blend != MANE_BLEND_NORMAL ||
           (parse_number(attribute(stack, "opacity", "1"), &opacity) && opacity < 1);
}

// Why an element is left out, or NULL.
static const char *fault_of(const struct openraster *ora, const struct element *element) {
    struct arena *arena = ora->file.arena;
    if (is_a(element, "stack"))
        return NULL;
    if (!is_a(element, "layer"))
        return arena_print(arena, "a %s is not drawn; make it a paint layer to keep it",
                           element->tag);
    const char *entry = attribute(element, "src", NULL);
    if (!entry)
        return "it is not drawn, since it has no src";
    const char *fault = ora->fault_of(ora->context, entry);
    return fault ? arena_print(arena, "%.200s is not drawn, since %s", entry, fault) : NULL;
}

static bool add_layers(const struct openraster *ora, struct node *group,
                       const struct element *stack);

static bool add_layer(const struct openraster *ora, struct node *list,
                      const struct element *element) {
    const struct layered_file *file = &ora->file;
    const char *title = attribute(element, "name", ""), *fault = fault_of(ora, element);
    if (fault) {
        layered_warn(file, title, fault);
        return true;
    }
    struct node *layer = layered_add(file, list, title);
    if (!layer)
        return false;
    mane_blend blend = layered_blend(file, title, blend_name(element, file->arena));
    // Krita's "inherit alpha" is its way of clipping.
    if (strcmp(attribute(element, "alpha-preserve", "false"), "true") == 0) {
        if (blend == MANE_BLEND_NORMAL)
            blend = MANE_BLEND_SRC_ATOP;
        else
            layered_warn(file, title, "it is drawn without being cut to the layers below it");
    }
    layered_offer_switch(layer, "hidden",
                         strcmp(attribute(element, "visibility", "visible"), "hidden") == 0);
    layered_offer(layer, "opacity", attribute(element, "opacity", "1"));
    layered_offer(layer, "blend", blend_names[blend]);
    if (is_a(element, "layer")) {
        layered_offer(layer, "image", attribute(element, "src", NULL));
        layered_offer_pair(layer, "at", attribute(element, "x", "0"), attribute(element, "y", "0"));
        return true;
    }
    // The specification has readers ignore a stack's x and y.
    layered_offer_switch(layer, "isolated", is_isolated(element, blend));
    return add_layers(ora, layer, element);
}

static bool add_layers(const struct openraster *ora, struct node *group,
                       const struct element *stack) {
    struct node *list = layered_start_list(group);
    for (const struct element *element = stack->last; element; element = element->previous)
        if (!add_layer(ora, list, element))
            return false;
    return true;
}

struct node *openraster_rig(const struct openraster *ora, const struct element *image) {
    const struct layered_file *file = &ora->file;
    if (!image || !image->last || !attribute(image, "w", NULL) || !attribute(image, "h", NULL)) {
        report_error(file->arena, MANE_ERROR_ARGUMENT,
                     "%s: stack.xml must hold an image with w, h and a stack", file->path);
        return NULL;
    }
    struct node *root = document_create_beside(file->arena, file->path);
    layered_offer_pair(root, "size", attribute(image, "w", NULL), attribute(image, "h", NULL));
    return add_layers(ora, root, image->last) ? root : NULL;
}
