#include "yaml_reader.h"

#include "files.h"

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

static size_t line_of(const struct parser *parser, yaml_mark_t mark) {
    return parser->has_lines ? mark.line + 1 : 0;
}

static const char *place(const struct parser *parser, yaml_mark_t mark) {
    return arena_print(parser->source->arena, "%s%s", parser->source->name,
                       label_line(line_of(parser, mark)).text);
}

static bool refuse(const struct parser *parser, const char *cause) {
    return fail_in(parser->source->arena, "%s: %s", place(parser, parser->event.start_mark), cause);
}

static bool next_event(struct parser *parser) {
    yaml_parser_t *yaml = &parser->yaml;
    yaml_event_delete(&parser->event);
    if (yaml_parser_parse(yaml, &parser->event))
        return true;
    const char *problem = yaml->problem ? yaml->problem : "out of memory";
    if (yaml->error == YAML_READER_ERROR)
        return fail_in(parser->source->arena, "%s: not UTF-8 or UTF-16 text: %s at byte %zu",
                       parser->source->name, problem, yaml->problem_offset);
    const char *where = place(parser, yaml->problem_mark);
    if (yaml->context && parser->has_lines)
        return fail_in(parser->source->arena, "%s: not valid YAML: %s %s from line %zu", where,
                       problem, yaml->context, line_of(parser, yaml->context_mark));
    return fail_in(parser->source->arena, "%s: not valid YAML: %s", where, problem);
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
        struct node *copy = node_add(to, child->key);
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
    return arena_copy(parser->source->arena, (const char *)text);
}

static bool parse_value(struct parser *parser, struct node *node, int depth);

static bool parse_children(struct parser *parser, struct node *node, int depth) {
    const yaml_event_t *event = &parser->event;
    while (next_event(parser)) {
        if (event->type == YAML_SEQUENCE_END_EVENT || event->type == YAML_MAPPING_END_EVENT)
            return true;
        bool keyed = node->kind == MANE_VALUE_MAP;
        if (keyed && event->type != YAML_SCALAR_EVENT)
            return refuse(parser, "a key must be a plain name");
        struct node *child = node_add(node, keyed ? keep(parser, event->data.scalar.value) : NULL);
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
    node->kind = null ? MANE_VALUE_EMPTY : MANE_VALUE_TEXT;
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
        node->kind = list ? MANE_VALUE_LIST : MANE_VALUE_MAP;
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

static void finish_parser(void *piece) {
    struct parser *parser = piece;
    yaml_event_delete(&parser->event);
    yaml_parser_delete(&parser->yaml);
}

static bool parse(struct node *node, const char *text, size_t size) {
    struct parser *parser = arena_hold(node->source->arena, sizeof *parser, finish_parser);
    parser->source = node->source;
    parser->has_lines = node->line != 0;
    if (!yaml_parser_initialize(&parser->yaml))
        return fail_in(node->source->arena, "there is not enough memory");
    yaml_parser_set_input_string(&parser->yaml, (const unsigned char *)text, size);
    bool ok = parse_stream(parser, node);
    arena_release(parser);
    return ok;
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
    char *text = read_file(arena, path, MAX_BYTES, &size);
    struct node *root = text ? document_parse(arena, path, text, size) : NULL;
    arena_release(text);
    return root;
}

bool document_set(struct node *root, const char *path, const char *yaml, const char *origin) {
    struct node *node = document_clear(root, path, origin, root->source->folder);
    if (node && *yaml == '#') { // A colour, which YAML would take for a comment.
        node->kind = MANE_VALUE_TEXT;
        node->text = yaml;
        return true;
    }
    return node && parse(node, yaml, strlen(yaml));
}

bool document_apply(struct node *root, const char *const *settings, uint32_t count) {
    struct arena *arena = root->source->arena;
    for (uint32_t i = 0; i < count; i++) {
        const char *setting = settings[i], *equals = strchr(setting, '=');
        const char *origin = arena_print(arena, "--set %.200s", setting);
        if (!equals)
            return fail_in(arena, "%s: it must be KEY=VALUE", origin);
        const char *path = arena_print(arena, "%.*s", (int)(equals - setting), setting);
        if (!document_set(root, path, equals + 1, origin))
            return false;
    }
    return true;
}
