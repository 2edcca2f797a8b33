#include "descriptions.h"

#include "cli/system/drafts.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PAGE_BYTES = 1 << 20, MOST_CELLS = 8 };

struct description {
    const char *topic; // the head of its table's first column; or if that is "Key", the heading
    const char *key, *text;
    const struct description *next;
};

// Most topics name their map, as in "Keys of `motion`". These do not.
static const struct {
    const char *path, *topic;
} topics[] = {
    {"", "Top level"},
    {"hair.grow", "Grown hair"},
    {"edits", "Edit"},
    {"edits.comb", "A brush"},
    {"edits.grow", "A brush"},
    {"edits.curl", "A brush"},
    {"edits.straighten", "A brush"},
    {"edits.gel", "A brush"},
    {"edits.spray", "A brush"},
    {"", "The rig"},
    {"layers", "Layers"},
    {"layers.sway", "Effects"},
    {"layers.classic", "Effects"},
    {"layers.flutter", "Effects"},
};

struct row {
    char *cells[MOST_CELLS];
    size_t count;
};

static struct row split_row(char *line) {
    struct row row = {0};
    for (char *bar; row.count < MOST_CELLS && (bar = strchr(line + 1, '|')); line = bar) {
        bar[-1] = '\0';
        row.cells[row.count++] = line + 1 + (line[1] == ' ');
    }
    return row;
}

// In place: [text](address) becomes text.
static char *drop_links(char *text) {
    for (char *middle; (middle = strstr(text, "](")) && strchr(middle, ')');) {
        char *start = middle, *rest = strchr(middle, ')') + 1;
        while (start > text && *start != '[')
            start--;
        memmove(middle, rest, strlen(rest) + 1);
        memmove(start, start + 1, strlen(start));
    }
    return text;
}

static const char *text_of(const struct row *row, const struct row *head, struct arena *arena) {
    const char *meaning = drop_links(row->cells[row->count - 1]);
    if (*meaning && strchr(row->cells[0], ',')) // Of several keys, so it needs their names.
        meaning = arena_print(arena, "%s: %s", row->cells[0], meaning);
    if (strcmp(head->cells[1], "Default") != 0 || !*row->cells[1])
        return meaning;
    return arena_print(arena, "%s%sDefault: %s", meaning, *meaning ? ". " : "",
                       drop_links(row->cells[1]));
}

// A row may have several keys, and after `clouds.cover`, `.scale` stands for clouds.scale.
static const struct description *add_keys(struct description common, char *cell,
                                          struct arena *arena) {
    const char *last = "";
    char *rest;
    for (char *key = strtok_r(cell, "`, ", &rest); key; key = strtok_r(NULL, "`, ", &rest)) {
        int shared = *key == '.' ? (int)strcspn(last, ".") : 0;
        struct description *added = arena_allocate(arena, 1, sizeof *added);
        *added = common;
        last = added->key = arena_print(arena, "%.*s%s", shared, last, key);
        common.next = added;
    }
    return common.next;
}

const struct description *descriptions_read(const char *page, struct arena *arena) {
    size_t size;
    char *bytes = read_file(program_arena(), page, MOST_PAGE_BYTES, &size);
    if (!bytes)
        return NULL;
    char *text = arena_print(arena, "%.*s", (int)size, bytes), *rest;
    arena_release(bytes);
    const struct description *list = NULL;
    const char *heading = "";
    struct row head = {0}, previous = {0};
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (strncmp(line, "##", 2) == 0) {
            heading = line + strspn(line, "# ");
        } else if (strncmp(line, "|-", 2) == 0) {
            head = previous;
        } else if (*line == '|') {
            struct row row = previous = split_row(line);
            if (head.count < 2 || row.count != head.count || *row.cells[0] != '`')
                continue;
            const char *topic = strcmp(head.cells[0], "Key") == 0 ? heading : head.cells[0];
            list = add_keys((struct description){topic, NULL, text_of(&row, &head, arena), list},
                            arena_print(arena, "%s", row.cells[0]), arena);
        }
    }
    if (!list)
        print_error("%s: there is no table of keys in it", page);
    return list;
}

static bool is_about(const char *topic, const char *path, const char *quoted_name) {
    for (size_t i = 0; i < COUNT(topics); i++)
        if (strcmp(topics[i].path, path) == 0 && strcmp(topics[i].topic, topic) == 0)
            return true;
    return strstr(topic, quoted_name);
}

const char *describe_key(const struct description *list, const char *path, const char *key,
                         struct arena *arena) {
    const char *dot = strrchr(path, '.'), *name = dot ? dot + 1 : path;
    const char *quoted_name = arena_print(arena, "`%s`", name);
    for (const struct description *each = list; each; each = each->next)
        if (*each->text && strcmp(each->key, key) == 0 && is_about(each->topic, path, quoted_name))
            return each->text;
    if (!*path)
        return NULL;
    // The table of the map above may have it, as in `material.density`.
    return describe_key(list, arena_print(arena, "%.*s", dot ? (int)(dot - path) : 0, path),
                        arena_print(arena, "%s.%s", name, key), arena);
}
