#include "ora.h"

#include "scene/base/text.h"
#include "scene/rig/blends.h"
#include "yaml_reader.h"

#include <mane/sprite.h>

#include <expat.h>
#include <string.h>

enum { MOST_SKIPPED_DEPTH = 32 };

// ---- stack.xml, as a tree ----

struct element {
    const char *tag;
    const char **attributes; // names and values in turn, and then NULL
    // The children are kept last first, which is back to front.
    struct element *parent, *last, *previous;
};

struct reader {
    XML_Parser xml;
    struct arena *arena;
    struct element *open;
    uint32_t depth, count;
    uint32_t skipping; // how deep it is inside an element that draws nothing
    const char *fault;
};

static bool is_a(const struct element *element, const char *tag) {
    return strcmp(element->tag, tag) == 0;
}

static bool belongs_in(const struct element *parent, const char *tag) {
    static const char *const drawn[] = {"stack", "layer", "text", "filter", NULL};
    if (!parent->parent)
        return strcmp(tag, "image") == 0;
    return is_a(parent, "image") ? strcmp(tag, "stack") == 0
                                 : is_a(parent, "stack") && find_word(drawn, tag) >= 0;
}

static const char **copy_attributes(const char **attributes, struct arena *arena) {
    size_t count = 0;
    while (attributes[count])
        count++;
    const char **copy = arena_allocate(arena, count + 1, sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = arena_print(arena, "%s", attributes[i]);
    return copy;
}

static void stop(struct reader *reader, const char *fault) {
    reader->fault = fault;
    (void)XML_StopParser(reader->xml, XML_FALSE);
}

// Entities and default attributes would let a small file stand for a huge one.
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_definitions) {
    (void)name, (void)system, (void)public;
    if (has_definitions)
        stop(context, "stack.xml has a DOCTYPE with definitions, which are not read");
}

static void on_start(void *context, const char *tag, const char **attributes) {
    struct reader *reader = context;
    struct element *parent = reader->open;
    if (reader->skipping || !belongs_in(parent, tag)) {
        if (++reader->skipping > MOST_SKIPPED_DEPTH)
            stop(reader,
                 arena_print(reader->arena, "elements are nested deeper than the limit of %d",
                             MOST_SKIPPED_DEPTH));
        return;
    }
    struct element *element = arena_allocate(reader->arena, 1, sizeof *element);
    *element = (struct element){arena_print(reader->arena, "%s", tag),
                                copy_attributes(attributes, reader->arena), parent,
                                .previous = parent->last};
    reader->open = parent->last = element;
    // The image and the root stack are no layers.
    if (reader->depth++ > MANE_MAX_LAYER_DEPTH + 2)
        stop(reader, arena_print(reader->arena, "groups are nested more than %d deep",
                                 MANE_MAX_LAYER_DEPTH));
    if (++reader->count > MANE_MAX_LAYERS + 2)
        stop(reader,
             arena_print(reader->arena, "there are over %d layers and groups", MANE_MAX_LAYERS));
}

static void on_end(void *context, const char *tag) {
    (void)tag;
    struct reader *reader = context;
    if (reader->skipping) {
        reader->skipping--;
    } else {
        reader->open = reader->open->parent;
        reader->depth--;
    }
}

static void free_parser(void *piece) { XML_ParserFree(((struct reader *)piece)->xml); }

static bool parse_stack(struct element *top, const uint8_t *xml, size_t size, const char *path,
                        struct arena *arena) {
    struct reader *reader = arena_hold(arena, sizeof *reader, free_parser);
    *reader = (struct reader){.xml = XML_ParserCreate(NULL), .arena = arena, .open = top};
    if (!reader->xml)
        return fail_in(arena, "there is not enough memory");
    XML_SetUserData(reader->xml, reader);
    XML_SetElementHandler(reader->xml, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(reader->xml, on_doctype);
    bool ok = XML_Parse(reader->xml, (const char *)xml, (int)size, XML_TRUE) == XML_STATUS_OK;
    if (reader->fault)
        return fail_in(arena, "%s: %s", path, reader->fault);
    return ok || fail_in(arena, "%s: stack.xml:%lu: not valid XML: %s", path,
                         (unsigned long)XML_GetCurrentLineNumber(reader->xml),
                         XML_ErrorString(XML_GetErrorCode(reader->xml)));
}

// An empty one counts as left out.
static const char *attribute(const struct element *element, const char *name,
                             const char *otherwise) {
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0 && *pair[1])
            return pair[1];
    return otherwise;
}

// ---- The tree, as a rig ----

// One that is not known stays as it is, to be refused if its layer shows.
static const char *blend_of(const struct element *element) {
    const char *op = attribute(element, "composite-op", "svg:src-over");
    if (strcmp(op, "svg:src-over") == 0)
        return blend_names[MANE_BLEND_NORMAL];
    return strncmp(op, "svg:", 4) == 0 && find_word(blend_names, op + 4) >= 0 ? op + 4 : op;
}

static bool is_isolated(const struct element *stack) {
    double opacity;
    return strcmp(attribute(stack, "isolation", "isolate"), "auto") != 0 ||
           find_word(blend_names, blend_of(stack)) != MANE_BLEND_NORMAL ||
           (parse_number(attribute(stack, "opacity", "1"), &opacity) && opacity < 1);
}

// The rig keys that a name ends in, or its end. "Hair {copy}" has none.
static const char *keys_in(const char *name) {
    const char *end = name + strlen(name), *brace = strchr(name, '{'), *close = strrchr(name, '}');
    bool has_keys =
        brace && close && close + 1 + strspn(close + 1, " ") == end && strchr(brace, ':');
    return has_keys ? brace : end;
}

// The keys in a layer's name outrank its attributes.
static bool offer(struct node *layer, const char *key, const char *text) {
    return node_child(layer, key) || document_set_text(layer, key, text, layer->source->name);
}

static bool offer_name(struct node *layer, const char *name) {
    int length = (int)(keys_in(name) - name);
    while (length && name[length - 1] == ' ')
        length--;
    return !length || offer(layer, "name", arena_print(layer->source->arena, "%.*s", length, name));
}

static bool offer_image(struct node *layer, const struct element *element) {
    const char *origin = layer->source->name, *file = attribute(element, "src", NULL);
    if (!file)
        return fail_in(layer->source->arena, "%s: it has no src", origin);
    return offer(layer, "image", file) &&
           (node_child(layer, "at") ||
            (document_set_text(layer, "at.0", attribute(element, "x", "0"), origin) &&
             document_set_text(layer, "at.1", attribute(element, "y", "0"), origin)));
}

static bool add_layers(struct node *group, const struct element *stack, const char *path,
                       bool shows);

static bool add_layer(struct node *list, const struct element *element, const char *path,
                      bool shows) {
    struct arena *arena = list->source->arena;
    const char *name = attribute(element, "name", "");
    const char *origin = arena_print(arena, "%s, layer \"%.200s\"", path, name);
    bool hidden = strcmp(attribute(element, "visibility", "visible"), "hidden") == 0;
    shows = shows && !hidden;
    if (!is_a(element, "stack") && !is_a(element, "layer"))
        return !shows ||
               fail_in(arena, "%s: a %s cannot be drawn; make it a paint layer, or hide it", origin,
                       element->tag);
    if (!document_set(list, arena_print(arena, "%u", list->count), keys_in(name), origin))
        return false;
    struct node *layer = list->last;
    if (!offer_name(layer, name) || !offer(layer, "hidden", hidden ? "true" : "false") ||
        !offer(layer, "opacity", attribute(element, "opacity", "1")) ||
        !offer(layer, "blend", blend_of(element)))
        return false;
    if (is_a(element, "layer"))
        return offer_image(layer, element);
    // The specification has readers ignore a stack's x and y.
    return offer(layer, "isolated", is_isolated(element) ? "true" : "false") &&
           add_layers(layer, element, path, shows);
}

static bool add_layers(struct node *group, const struct element *stack, const char *path,
                       bool shows) {
    bool ok = document_set(group, "layers", "[]", group->source->name);
    for (const struct element *element = stack->last; ok && element; element = element->previous)
        ok = add_layer(node_child(group, "layers"), element, path, shows);
    return ok;
}

static bool add_image(struct node *root, const struct element *image, const char *path) {
    if (!image || !image->last || !attribute(image, "w", NULL) || !attribute(image, "h", NULL))
        return fail_in(root->source->arena,
                       "%s: stack.xml must hold an image with w, h and a stack", path);
    return document_set_text(root, "size.0", attribute(image, "w", NULL), path) &&
           document_set_text(root, "size.1", attribute(image, "h", NULL), path) &&
           add_layers(root, image->last, path, true);
}

struct node *ora_parse(struct arena *arena, const char *path, const uint8_t *xml, size_t size) {
    struct element top = {0};
    struct node *root = document_create_beside(arena, path);
    return parse_stack(&top, xml, size, path, arena) && add_image(root, top.last, path) ? root
                                                                                        : NULL;
}
