#include "tree.h"

#include "text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// No key of a scene is this deep, so the check of the keys refuses a tree that loses anything here.
enum { MOST_COPIED_DEPTH = 64 };

struct key_path {
    char text[1024];
};

static void append_keys(struct key_path *path, const struct node *node) {
    bool is_nested = node->parent && node->parent->parent;
    if (is_nested)
        append_keys(path, node->parent);
    size_t used = strlen(path->text);
    (void)snprintf(path->text + used, sizeof path->text - used, "%s%s", is_nested ? "." : "",
                   node->key);
}

static struct key_path path_of(const struct node *node) {
    struct key_path path = {""};
    append_keys(&path, node);
    return path;
}

struct line_label label_line(size_t line) {
    struct line_label label = {""};
    if (line)
        (void)snprintf(label.text, sizeof label.text, ":%zu", line);
    return label;
}

void report_at(const struct node *node, const char *format, ...) {
    char words[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    report_error(node->source->arena, MANE_ERROR_ARGUMENT, "%s%s: %.200s %s", node->source->name,
                 label_line(node->line).text, path_of(node).text, words);
}

static const struct source *other_source(const struct source *old, const char *name,
                                         const char *folder) {
    struct source *source = arena_allocate(old->arena, 1, sizeof *source);
    *source = (struct source){name, folder, old->arena, old->tally};
    return source;
}

struct node *node_child(const struct node *node, const char *key) {
    struct node *child = node ? node->first : NULL;
    while (child && strcmp(child->key, key) != 0)
        child = child->next;
    return child;
}

struct node *node_add(struct node *parent, const char *key) {
    // An index shares its node's allocation, which is most of what an item of a long list costs.
    size_t index_size = key ? 0 : sizeof "4294967295";
    struct node *child = arena_allocate(parent->source->arena, 1, sizeof *child + index_size);
    char *index = (char *)(child + 1);
    if (!key)
        (void)snprintf(index, index_size, "%u", parent->count);
    *child = (struct node){.key = key ? key : index,
                           .text = "",
                           .source = parent->source,
                           .line = parent->line,
                           .parent = parent};
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
    return child;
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

// The child of `node` that one part of a path names, made if need be.
static struct node *step_into(struct node *node, const char *key, const struct source *source) {
    struct node *child = node_child(node, key);
    if (child)
        return child;
    bool is_index = key[strspn(key, "0123456789")] == '\0';
    if (node->kind == MANE_VALUE_EMPTY)
        node->kind = is_index ? MANE_VALUE_LIST : MANE_VALUE_MAP;
    if (node->kind == MANE_VALUE_TEXT) {
        report_error(source->arena, MANE_ERROR_ARGUMENT, "%s: %s is one value, with no %s in it",
                     source->name, path_of(node).text, key);
        return NULL;
    }
    if (node->kind == MANE_VALUE_LIST && (!is_index || strtoul(key, NULL, 10) != node->count)) {
        report_error(source->arena, MANE_ERROR_ARGUMENT,
                     "%s: %s is a list, so an index from 0 to %u must follow it, not %s",
                     source->name, path_of(node).text, node->count, key);
        return NULL;
    }
    child = node_add(node, key);
    child->source = source;
    child->line = 0;
    return child;
}

struct node *document_clear(struct node *root, const char *path, const char *origin,
                            const char *folder) {
    struct arena *arena = root->source->arena;
    const struct source *source = other_source(root->source, origin, folder);
    struct node *node = root;
    for (path += strspn(path, ".[]"); *path && node; path += strspn(path, ".[]")) {
        size_t length = strcspn(path, ".[]");
        node = step_into(node, memcpy(arena_allocate(arena, length + 1, 1), path, length), source);
        path += length;
    }
    if (node)
        *node = (struct node){.key = node->key,
                              .text = "",
                              .source = source,
                              .parent = node->parent,
                              .next = node->next};
    return node;
}

bool document_set_text(struct node *root, const char *path, const char *text, const char *origin) {
    struct node *node = document_clear(root, path, origin, "");
    if (node) {
        node->kind = MANE_VALUE_TEXT;
        node->text = text;
    }
    return node;
}

static void fill(struct node *node, const mane_value *value, int depth) {
    struct arena *arena = node->source->arena;
    if (value->source)
        node->source = other_source(node->source, arena_copy(arena, value->source),
                                    value->folder ? arena_copy(arena, value->folder) : "");
    node->kind = value->kind;
    node->line = value->line;
    if (value->kind == MANE_VALUE_TEXT && value->text)
        node->text = arena_copy(arena, value->text);
    bool is_map = value->kind == MANE_VALUE_MAP;
    if (!value->items || (!is_map && value->kind != MANE_VALUE_LIST) || depth == MOST_COPIED_DEPTH)
        return;
    for (const mane_value *item = value->items; item < value->items + value->count; item++)
        fill(node_add(node, is_map ? arena_copy(arena, item->key) : NULL), item, depth + 1);
}

void node_fill(struct node *node, const mane_value *value) { fill(node, value, 0); }

static void describe(mane_value *value, const struct node *node, int depth) {
    *value = (mane_value){node->kind, node->key, node->text, .line = (uint32_t)node->line};
    if (!depth || node->source != node->parent->source) {
        value->source = node->source->name;
        value->folder = node->source->folder;
    }
    if (!node->count || depth == MOST_COPIED_DEPTH)
        return;
    mane_value *items = arena_allocate(node->source->arena, node->count, sizeof *items);
    value->items = items;
    for (const struct node *child = node->first; child; child = child->next)
        describe(&items[value->count++], child, depth + 1);
}

const mane_value *node_values(const struct node *node) {
    mane_value *value = arena_allocate(node->source->arena, 1, sizeof *value);
    describe(value, node, 0);
    return value;
}
