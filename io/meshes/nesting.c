#include "nesting.h"

#include "base/digest.h"

#include <ctype.h>
#include <expat.h>
#include <stdlib.h>
#include <string.h>

// ---- Any format ----

struct links {
    struct link {
        uint64_t from, to;
        uint32_t levels; // that it adds
        uint32_t depth;  // of the longest chain from `from`, kept in its first link
        enum { UNSEEN, ENTERED, MEASURED } state;
    } * items;
    size_t count;
    struct arena *arena;
};

static void add_link(struct links *links, uint64_t from, uint64_t to, uint32_t levels) {
    if (!(links->count & (links->count + 1)))
        links->items =
            arena_resize(links->arena, links->items, 2 * links->count + 1, sizeof *links->items);
    links->items[links->count++] = (struct link){from, to, .levels = levels};
}

static int by_start(const void *a, const void *b) {
    const struct link *first = a, *second = b;
    return (first->from > second->from) - (first->from < second->from);
}

static void sort_links(struct links *links) {
    if (links->count)
        qsort(links->items, links->count, sizeof *links->items, by_start);
}

// NULL if there is none.
static struct link *first_link(const struct links *links, uint64_t from) {
    size_t low = 0, high = links->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (links->items[middle].from < from)
            low = middle + 1;
        else
            high = middle;
    }
    return low < links->count && links->items[low].from == from ? &links->items[low] : NULL;
}

// It stops once it is past the limit, and so recurses no deeper than that.
static uint32_t depth_from(const struct links *links, uint64_t from, uint32_t above) {
    struct link *first = first_link(links, from);
    if (!first || above > MOST_MESH_DEPTH)
        return above;
    if (first->state == ENTERED)
        return MOST_MESH_DEPTH + 1;
    if (first->state == UNSEEN) {
        first->state = ENTERED;
        for (struct link *l = first; l < links->items + links->count && l->from == from; l++)
            first->depth = u_max(first->depth, depth_from(links, l->to, above + l->levels) - above);
        first->state = MEASURED;
    }
    return above + first->depth;
}

// Frees the links.
static bool check_links(const struct mesh_file *file, struct links *links) {
    sort_links(links);
    bool ok = true;
    for (size_t i = 0; ok && i < links->count; i++)
        ok = depth_from(links, links->items[i].from, 0) <= MOST_MESH_DEPTH;
    arena_release(links->items);
    return ok || fail_for_depth(file);
}

// ---- Collada ----

// An element links to those inside it, and an instance_node to the node that has that id.
struct collada {
    XML_Parser parser;
    struct links links;
    uint64_t open[MOST_MESH_DEPTH + 1], count; // elements go by their number
    uint32_t depth;
};

static uint64_t key_of(const char *name) {
    uint64_t key = DIGEST_START;
    for (; *name; name++)
        key = digest_bytes(key, &(uint32_t){(uint8_t)*name}, sizeof(uint32_t));
    return key;
}

static void on_start(void *context, const char *tag, const char **attributes) {
    struct collada *c = context;
    if (++c->depth > MOST_MESH_DEPTH) {
        XML_StopParser(c->parser, XML_FALSE);
        return;
    }
    uint64_t self = c->open[c->depth] = ++c->count, parent = c->open[c->depth - 1];
    bool is_node = strcmp(tag, "node") == 0, is_instance = strcmp(tag, "instance_node") == 0;
    if (is_node)
        add_link(&c->links, parent, self, 1);
    for (const char **a = attributes; *a; a += 2)
        if (is_instance && strcmp(a[0], "url") == 0 && *a[1] == '#')
            add_link(&c->links, parent, key_of(a[1] + 1), 1);
        else if (strcmp(a[0], "id") == 0 && (is_node || strcmp(tag, "visual_scene") == 0))
            add_link(&c->links, key_of(a[1]), self, 0);
}

static void on_end(void *context, const char *tag) {
    (void)tag;
    struct collada *c = context;
    c->depth -= c->depth <= MOST_MESH_DEPTH;
}

bool check_collada_nesting(const struct mesh_file *file, FILE *stream) {
    // Any bytes are Latin-1, so a wrong encoding cannot end the check early.
    struct collada c = {.parser = XML_ParserCreate("ISO-8859-1"), .links.arena = file->arena};
    if (!c.parser)
        return fail_for_memory(file);
    XML_SetUserData(c.parser, &c);
    XML_SetElementHandler(c.parser, on_start, on_end);
    char bytes[1 << 16];
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, stream));)
        if (XML_Parse(c.parser, bytes, (int)size, XML_FALSE) != XML_STATUS_OK)
            break;
    XML_ParserFree(c.parser);
    return check_links(file, &c.links) && (c.depth <= MOST_MESH_DEPTH || fail_for_depth(file));
}

// ---- FBX ----

struct cursor {
    const char *at, *end;
    bool is_binary;
};

static void skip_separators(struct cursor *c) {
    while (!c->is_binary && c->at < c->end && (isspace((unsigned char)*c->at) || *c->at == ','))
        c->at++;
}

static bool take_bytes(struct cursor *c, const char *bytes, size_t size) {
    if ((size_t)(c->end - c->at) < size || *c->at != *bytes || memcmp(c->at, bytes, size) != 0)
        return false;
    c->at += size;
    skip_separators(c);
    return true;
}

#define TAKE(cursor, literal) take_bytes(cursor, literal, sizeof(literal) - 1)

// In text it is a digest of the digits.
static bool take_id(struct cursor *c, uint64_t *id) {
    *id = 0;
    if (c->is_binary) {
        if (!TAKE(c, "L") || (size_t)(c->end - c->at) < sizeof *id)
            return false;
        memcpy(id, c->at, sizeof *id);
        c->at += sizeof *id;
        return true;
    }
    const char *start = c->at;
    for (; c->at < c->end && (isdigit((unsigned char)*c->at) || *c->at == '-'); c->at++)
        *id = digest_bytes(*id, &(uint32_t){(uint8_t)*c->at}, sizeof(uint32_t));
    skip_separators(c);
    return c->at > start;
}

// Only links from models count. Through a skin, a bone may rightly lead back to itself.
bool check_fbx_nesting(const struct mesh_file *file, const char *bytes, size_t size) {
    struct cursor whole = {bytes, bytes + size, false};
    bool is_binary = TAKE(&whole, "Kaydara");
    struct links models = {.arena = file->arena}, links = {.arena = file->arena};
    for (size_t i = 0; i < size; i++) {
        struct cursor c = {bytes + i, bytes + size, is_binary};
        uint64_t child, parent;
        if (is_binary ? TAKE(&c, "\5Model") : TAKE(&c, "Model:")) {
            if (take_id(&c, &child))
                add_link(&models, child, 0, 0);
        } else if (is_binary ? TAKE(&c, "\1CS\2\0\0\0OO") : TAKE(&c, "\"OO\"")) {
            if (take_id(&c, &child) && take_id(&c, &parent))
                add_link(&links, child, parent, 1);
        }
    }
    sort_links(&models);
    size_t kept = 0;
    for (size_t i = 0; i < links.count; i++)
        if (first_link(&models, links.items[i].from))
            links.items[kept++] = links.items[i];
    links.count = kept;
    arena_release(models.items);
    return check_links(file, &links);
}
