// A tree of values that can be changed, and whose every node knows where it was written.
#ifndef SCENE_BASE_TREE_H
#define SCENE_BASE_TREE_H

#include "report.h"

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
    mane_value_kind kind;
    const char *key;  // its name in a map, or its index in a list
    const char *text; // empty unless the kind is MANE_VALUE_TEXT
    const struct source *source;
    size_t line; // from 1; 0 on the command line
    uint32_t count;
    struct node *parent, *first, *last, *next;
};

// The root of a document with nothing in it. Its paths are relative to the current folder.
struct node *document_create(struct arena *arena, const char *name);
// The root of an empty document that stands for a file. Its paths are relative to that file.
struct node *document_create_beside(struct arena *arena, const char *path);

// Empties the node at a path such as hair.0.look.color or hair[0].hold, and makes what leads there.
// Messages about it name `origin`. NULL after failing.
struct node *document_clear(struct node *root, const char *path, const char *origin,
                            const char *folder);
// Puts text at such a path. If the text is a file's name, it is relative to the current folder.
bool document_set_text(struct node *root, const char *path, const char *text, const char *origin);

// The child with that key, or NULL. `node` may be NULL.
struct node *node_child(const struct node *node, const char *key);
// A NULL key stands for the next index.
struct node *node_add(struct node *parent, const char *key);

// Copies a host's values into an empty node.
void node_fill(struct node *node, const mane_value *value);
// The node as a host's values, which are in its arena.
const mane_value *node_values(const struct node *node);

// What follows a source's name in a message: a colon and the line, or nothing for line 0.
struct line_label {
    char text[24];
};
struct line_label label_line(size_t line);

// Fails with the node's file, line and path, and then the words given: "must be a number".
PRINTS(2) void report_at(const struct node *node, const char *format, ...);
#define fail_at(...) (report_at(__VA_ARGS__), false)

#endif
