#include "ora.h"

#include "scene/base/text.h"
#include "scene/layered/openraster.h"
#include "yaml_reader.h"

#include <expat.h>
#include <string.h>

enum { MOST_SKIPPED_DEPTH = 32 };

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

struct node *ora_parse(struct arena *arena, const char *path, const uint8_t *xml, size_t size,
                       const char *(*fault_of)(void *context, const char *entry), void *context) {
    struct element top = {0};
    struct openraster ora = {{arena, path, document_set}, fault_of, context};
    return parse_stack(&top, xml, size, path, arena) ? openraster_rig(&ora, top.last) : NULL;
}
