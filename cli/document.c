#include "document.h"

#include "files.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum { MAX_BYTES = 16 << 20, MAX_DEPTH = 32, MAX_ANCHORS = 1000, MAX_NODES = 1000000 };

struct parser {
    yaml_parser_t yaml;
    yaml_event_t event;
    const struct source *source;
    bool has_lines;
    uint32_t anchor_count;
    struct anchor {
        const char *name;
        const struct node *node;
    } anchors[MAX_ANCHORS];
};

static const char *path_of(const struct node *node) {
    const char *path = node->key;
    for (const struct node *above = node->parent; above && above->parent; above = above->parent)
        path = arena_print(node->source->arena, "%s.%s", above->key, path);
    return path;
}

static const char *place(const struct source *source, size_t line) {
    return line ? arena_print(source->arena, "%s:%zu", source->name, line) : source->name;
}

void print_node_error(const struct node *node, const char *format, ...) {
    char words[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    print_error("%s: %.200s %s", place(node->source, node->line), path_of(node), words);
}

struct node *node_child(const struct node *node, const char *key) {
    struct node *child = node ? node->first : NULL;
    while (child && strcmp(child->key, key) != 0)
        child = child->next;
    return child;
}

// A NULL key stands for the next index.
static struct node *add_child(struct node *parent, const char *key) {
    struct arena *arena = parent->source->arena;
    struct node *child = arena_allocate(arena, 1, sizeof *child);
    *child = (struct node){.key = key ? key : arena_print(arena, "%u", parent->count),
                           .text = "",
                           .source = parent->source,
                           .line = parent->line,
                           .parent = parent};
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
    return child;
}

static size_t line_of(const struct parser *parser, yaml_mark_t mark) {
    return parser->has_lines ? mark.line + 1 : 0;
}

static bool refuse(const struct parser *parser, const char *cause) {
    return fail("%s: %s", place(parser->source, line_of(parser, parser->event.start_mark)), cause);
}

static bool next_event(struct parser *parser) {
    yaml_parser_t *yaml = &parser->yaml;
    yaml_event_delete(&parser->event);
    if (yaml_parser_parse(yaml, &parser->event))
        return true;
    const char *problem = yaml->problem ? yaml->problem : "out of memory";
    if (yaml->error == YAML_READER_ERROR)
        return fail("%s: not UTF-8 or UTF-16 text: %s at byte %zu", parser->source->name, problem,
                    yaml->problem_offset);
    const char *where = place(parser->source, line_of(parser, yaml->problem_mark));
    if (yaml->context && parser->has_lines)
        return fail("%s: not valid YAML: %s %s from line %zu", where, problem, yaml->context,
                    line_of(parser, yaml->context_mark));
    return fail("%s: not valid YAML: %s", where, problem);
}

static bool within_limits(struct parser *parser, int depth) {
    if (depth > MAX_DEPTH)
        return refuse(parser, "lists and maps are nested deeper than the limit of 32");
    return ++parser->source->tally->nodes <= MAX_NODES ||
           refuse(parser,
                  "it is over the limit of a million values, with those that aliases repeat");
}

// An alias gets a copy, so that setting a value in one place leaves the other as it was.
static bool copy_value(struct parser *parser, struct node *to, const struct node *from, int depth) {
    struct document_size *tally = parser->source->tally;
    tally->repeated_bytes += strlen(from->text);
    if (tally->repeated_bytes > MAX_BYTES)
        return refuse(parser, "aliases repeat text past the limit of 16 MB");
    to->kind = from->kind;
    to->text = from->text;
    for (const struct node *child = from->first; child; child = child->next) {
        struct node *copy = add_child(to, child->key);
        copy->line = child->line;
        if (!within_limits(parser, depth + 1) || !copy_value(parser, copy, child, depth + 1))
            return false;
    }
    return true;
}

static bool parse_alias(struct parser *parser, struct node *node, int depth) {
    const char *name = (const char *)parser->event.data.alias.anchor;
    for (uint32_t i = parser->anchor_count; i-- > 0;)
        if (strcmp(parser->anchors[i].name, name) == 0)
            return copy_value(parser, node, parser->anchors[i].node, depth);
    return fail_at(node, "uses the alias *%.60s, and no anchor before it has that name", name);
}

static const char *keep(const struct parser *parser, const yaml_char_t *text) {
    return text ? arena_print(parser->source->arena, "%s", (const char *)text) : NULL;
}

static bool parse_value(struct parser *parser, struct node *node, int depth);

static bool parse_children(struct parser *parser, struct node *node, int depth) {
    const yaml_event_t *event = &parser->event;
    while (next_event(parser)) {
        if (event->type == YAML_SEQUENCE_END_EVENT || event->type == YAML_MAPPING_END_EVENT)
            return true;
        bool keyed = node->kind == NODE_MAP;
        if (keyed && event->type != YAML_SCALAR_EVENT)
            return refuse(parser, "a key must be a plain name");
        struct node *child = add_child(node, keyed ? keep(parser, event->data.scalar.value) : NULL);
        child->line = line_of(parser, event->start_mark);
        if ((keyed && !next_event(parser)) || !parse_value(parser, child, depth + 1))
            return false;
    }
    return false;
}

static void parse_scalar(const struct parser *parser, struct node *node) {
    const char *text = keep(parser, parser->event.data.scalar.value);
    bool null = parser->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                (!*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0);
    node->kind = null ? NODE_EMPTY : NODE_TEXT;
    node->text = null ? "" : text;
}

static bool parse_value(struct parser *parser, struct node *node, int depth) {
    const yaml_event_t *event = &parser->event;
    if (!within_limits(parser, depth))
        return false;
    if (event->type == YAML_ALIAS_EVENT)
        return parse_alias(parser, node, depth);
    const char *anchor;
    if (event->type == YAML_SCALAR_EVENT) {
        anchor = keep(parser, event->data.scalar.anchor);
        parse_scalar(parser, node);
    } else {
        bool list = event->type == YAML_SEQUENCE_START_EVENT;
        anchor = keep(parser,
                      list ? event->data.sequence_start.anchor : event->data.mapping_start.anchor);
        node->kind = list ? NODE_LIST : NODE_MAP;
        if (!parse_children(parser, node, depth))
            return false;
    }
    if (anchor && parser->anchor_count == MAX_ANCHORS)
        return refuse(parser, "it is over the limit of 1,000 anchors");
    if (anchor)
        parser->anchors[parser->anchor_count++] = (struct anchor){anchor, node};
    return true;
}

static bool parse_stream(struct parser *parser, struct node *node) {
    bool has_value = false;
    while (next_event(parser)) {
        switch (parser->event.type) {
        case YAML_STREAM_END_EVENT:
            return true;
        case YAML_STREAM_START_EVENT:
        case YAML_DOCUMENT_START_EVENT:
        case YAML_DOCUMENT_END_EVENT:
            break;
        default:
            if (has_value)
                return refuse(parser, "a second YAML document starts here, and only one is read");
            if (!parse_value(parser, node, 0))
                return false;
            has_value = true;
        }
    }
    return false;
}

static bool parse(struct node *node, const char *text, size_t size) {
    struct parser parser = {.source = node->source, .has_lines = node->line != 0};
    if (!yaml_parser_initialize(&parser.yaml))
        return fail("there is not enough memory");
    yaml_parser_set_input_string(&parser.yaml, (const unsigned char *)text, size);
    bool ok = parse_stream(&parser, node);
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.yaml);
    return ok;
}

static struct node *create_root(struct arena *arena, const char *name, const char *folder) {
    struct source *source = arena_allocate(arena, 1, sizeof *source);
    *source = (struct source){name, folder, arena,
                              arena_allocate(arena, 1, sizeof(struct document_size))};
    struct node *root = arena_allocate(arena, 1, sizeof *root);
    *root = (struct node){.key = "the file", .text = "", .source = source};
    return root;
}

struct node *document_create(struct arena *arena, const char *name) {
    return create_root(arena, name, "");
}

struct node *document_create_beside(struct arena *arena, const char *path) {
    const char *folder = arena_print(arena, "%.*s", (int)(file_name(path) - path), path);
    return create_root(arena, path, folder);
}

bool is_document(const char *path) {
    return has_extension(path, ".yaml") || has_extension(path, ".yml") ||
           has_extension(path, ".json");
}

struct node *document_parse(struct arena *arena, const char *path, const char *text, size_t size) {
    struct node *root = document_create_beside(arena, path);
    root->line = 1;
    return parse(root, text, size) ? root : NULL;
}

struct node *document_read(struct arena *arena, const char *path) {
    size_t size;
    char *text = read_file(path, MAX_BYTES, &size);
    struct node *root = text ? document_parse(arena, path, text, size) : NULL;
    free(text);
    return root;
}

// The child of `node` that one part of a path names, made if need be.
static struct node *step_into(struct node *node, const char *key, const struct source *source) {
    struct node *child = node_child(node, key);
    if (child)
        return child;
    bool is_index = key[strspn(key, "0123456789")] == '\0';
    if (node->kind == NODE_EMPTY)
        node->kind = is_index ? NODE_LIST : NODE_MAP;
    if (node->kind == NODE_TEXT) {
        print_error("%s: %s is one value, with no %s in it", source->name, path_of(node), key);
        return NULL;
    }
    if (node->kind == NODE_LIST && (!is_index || strtoul(key, NULL, 10) != node->count)) {
        print_error("%s: %s is a list, so an index from 0 to %u must follow it, not %s",
                    source->name, path_of(node), node->count, key);
        return NULL;
    }
    child = add_child(node, key);
    child->source = source;
    child->line = 0;
    return child;
}

// An empty node at `path`, or NULL after failing.
static struct node *clear_path(struct node *root, const char *path, const char *origin,
                               const char *folder) {
    struct arena *arena = root->source->arena;
    struct source *source = arena_allocate(arena, 1, sizeof *source);
    *source = (struct source){origin, folder, arena, root->source->tally};
    struct node *node = root;
    char *rest, *key = strtok_r(arena_print(arena, "%s", path), ".[]", &rest);
    for (; key && node; key = strtok_r(NULL, ".[]", &rest))
        node = step_into(node, key, source);
    if (node)
        *node = (struct node){.key = node->key,
                              .text = "",
                              .source = source,
                              .parent = node->parent,
                              .next = node->next};
    return node;
}

static void set_text(struct node *node, const char *text) {
    node->kind = NODE_TEXT;
    node->text = text;
}

bool document_set(struct node *root, const char *path, const char *yaml, const char *origin) {
    struct node *node = clear_path(root, path, origin, root->source->folder);
    if (node && *yaml == '#') { // A colour, which YAML would take for a comment.
        set_text(node, yaml);
        return true;
    }
    return node && parse(node, yaml, strlen(yaml));
}

bool document_set_text(struct node *root, const char *path, const char *text, const char *origin) {
    struct node *node = clear_path(root, path, origin, "");
    if (node)
        set_text(node, text);
    return node;
}
