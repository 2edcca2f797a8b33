// A YAML file as a tree whose every node knows where it was written.
#ifndef CLI_DOCUMENT_H
#define CLI_DOCUMENT_H

#include "memory.h"

enum node_kind { NODE_EMPTY, NODE_TEXT, NODE_LIST, NODE_MAP };

// What the limits count, over a document and all that is set in it.
struct document_size {
    uint32_t nodes;
    size_t repeated_bytes; // of the text that aliases stand for
};

struct source {
    const char *name;    // for messages: a file, or an option
    const char *folder;  // what paths are relative to: empty, or ending in a slash
    struct arena *arena; // owns the nodes, and whatever is read from them
    struct document_size *tally;
};

struct node {
    enum node_kind kind;
    const char *key;  // its name in a map, or its index in a list
    const char *text; // empty unless the kind is NODE_TEXT
    const struct source *source;
    size_t line; // from 1; 0 on the command line
    uint32_t count;
    struct node *parent, *first, *last, *next;
};

// Whether its extension is that of YAML or JSON.
bool is_document(const char *path);

// The root of a file, or NULL after failing.
struct node *document_read(struct arena *arena, const char *path);
// The same, of a file's text.
struct node *document_parse(struct arena *arena, const char *path, const char *text, size_t size);

// The root of a document with nothing in it. Its paths are relative to the current folder.
struct node *document_create(struct arena *arena, const char *name);

// The same, for one that stands for a file. Its paths are relative to that file.
struct node *document_create_beside(struct arena *arena, const char *path);

// Puts YAML at a path such as hair.0.look.color or hair[0].hold, and makes what leads there.
// Messages about it name `origin`.
bool document_set(struct node *root, const char *path, const char *yaml, const char *origin);

// The same for text that is taken as it is. As a path, it is relative to the current folder.
bool document_set_text(struct node *root, const char *path, const char *text, const char *origin);

// The child with that key, or NULL. `node` may be NULL.
struct node *node_child(const struct node *node, const char *key);

// Fails with the node's file, line and path, and then the words given: "must be a number".
PRINTS(2) void print_node_error(const struct node *node, const char *format, ...);
#define fail_at(...) (print_node_error(__VA_ARGS__), false)

#endif
