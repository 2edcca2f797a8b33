#include "provenance.h"

#include "requests.h"
#include "scene/base/text.h"
#include "scene/keys/keys.h"

#include <stdio.h>

#define MARK "Mane "

// The last two are only for a replay.
static const char *const body_keys[] = {"scale", "up",    "facing",    "head_bone",      "hide",
                                        "show",  "roles", "animation", "animation_start"};

// Alembic cannot hold ; or = in a description, so they are escaped too.
static const char *quoted(const char *text, struct arena *arena) {
    char *start = arena_allocate(arena, strlen(text) + 1, 4), *next = start;
    for (const uint8_t *c = (const uint8_t *)text; *c; c++)
        if (*c < ' ' || strchr("\"\\;=\x7f", *c))
            next += snprintf(next, 5, "\\x%x%x", *c >> 4u, *c & 15u);
        else
            *next++ = (char)*c;
    return arena_print(arena, "\"%s\"", start);
}

static const char *yaml_of(const struct node *node, struct arena *arena) {
    if (node->kind == MANE_VALUE_TEXT || node->kind == MANE_VALUE_EMPTY)
        return node->kind == MANE_VALUE_TEXT ? quoted(node->text, arena) : "null";
    bool is_map = node->kind == MANE_VALUE_MAP;
    const char **items = arena_allocate(arena, node->count, sizeof *items);
    size_t count = 0, size = 1;
    for (const struct node *child = node->first; child; child = child->next) {
        const char *key = is_map ? arena_print(arena, "%s: ", quoted(child->key, arena)) : "";
        items[count] = arena_print(arena, "%s%s%s", count ? ", " : "", key, yaml_of(child, arena));
        size += strlen(items[count++]);
    }
    char *joined = arena_allocate(arena, size, 1), *end = joined;
    for (size_t i = 0; i < count; end += strlen(items[i++]))
        memcpy(end, items[i], strlen(items[i]) + 1);
    return arena_print(arena, is_map ? "{%s}" : "[%s]", joined);
}

// Gives `to` the key of `from` under `path`, unless it has its own.
static bool lend(struct node *root, const char *path, const struct node *to,
                 const struct node *from, const char *key) {
    struct arena *arena = root->source->arena;
    const struct node *value = node_child(from, key);
    if (!value || node_child(to, key))
        return true;
    struct node *copy = document_clear(root, arena_print(arena, "%s.%s", path, key),
                                       value->source->name, root->source->folder);
    if (copy)
        node_fill(copy, node_values(value));
    return copy;
}

static void set_number(struct node *root, const char *path, double number, int digits) {
    char *text = arena_print(root->source->arena, "%.*g", digits, number),
         *comma = strchr(text, ',');
    if (comma) // from the host's locale
        *comma = '.';
    document_set_text(root, path, text, MARK);
}

static void set_scale(struct node *root, const char *path, float scale) {
    set_number(root, path, scale, 9);
}

static const char *finished(const struct node *root) {
    return arena_print(root->source->arena, MARK "%s", yaml_of(root, root->source->arena));
}

static bool is_ours(const char *description) {
    return description && strncmp(description, MARK "{", strlen(MARK) + 1) == 0;
}

static struct node *parsed(const char *description, const char *name, struct arena *arena) {
    const mane_value *values = request_description(arena, name, description + strlen(MARK));
    if (!values)
        return NULL;
    struct node *bake = document_clear(document_create(arena, name), "bake", name, "");
    node_fill(bake, values);
    return bake;
}

static bool has_mesh_file(const struct scene *scene) {
    return scene->body.mesh && !scene->body.is_mannequin;
}

// In ASCII, since a file's name need not be UTF-8 as YAML must.
static const char *mesh_name(const struct scene *scene, struct arena *arena) {
    const char *name = file_name(scene->body.mesh);
    char *start = arena_allocate(arena, strlen(name) + 1, 3), *next = start;
    for (const uint8_t *c = (const uint8_t *)name; *c; c++)
        next += snprintf(next, 4, *c < 0x80 ? "%c" : "%%%x", *c);
    return start;
}

const char *describe_bake(const struct scene *scene, const mane_export_def *def,
                          struct arena *arena) {
    struct node *root = document_create(arena, MARK);
    set_scale(root, "scale", def->unit);
    document_set_text(root, "up", def->z_up ? "z" : "y", MARK);
    if (!has_mesh_file(scene))
        return finished(root);
    document_set_text(root, "body.mesh", mesh_name(scene, arena), MARK);
    set_scale(root, "body.scale", scene->body.placement.scale);
    document_set_text(root, "body.up", axis_names[scene->body.placement.up], MARK);
    if (scene->body.looped_speed > 0)
        set_number(root, "body.looped_speed", scene->body.looped_speed, 17);
    for (size_t i = 0; i < COUNT(body_keys); i++)
        lend(root, "body", node_child(root, "body"), node_child(root_of(scene), "body"),
             body_keys[i]);
    return finished(root);
}

const char *describe_converted(const char *old, const char *path, float unit, int up,
                               struct arena *arena) {
    if (unit == 0 && up == NO_AXIS)
        return old;
    struct node *root = is_ours(old) ? parsed(old, path, arena) : NULL;
    root = root ? root : document_create(arena, MARK);
    if (unit != 0)
        set_scale(root, "scale", unit);
    if (up != NO_AXIS)
        document_set_text(root, "up", axis_names[up], MARK);
    return finished(root);
}

static bool take_space(struct hair *hair, const struct node *bake) {
    const struct node *scale = node_child(bake, "scale"), *up = node_child(bake, "up");
    struct placement *own = &hair->placement;
    double number;
    if (scale && !own->has_scale) {
        if (!parse_number(scale->text, &number) || !(number >= 1e-9 && number <= 1e6))
            return fail_at(scale, "must be a number from 1e-9 to 1e6");
        own->scale = (float)number;
    }
    if (up && !own->has_up && !read_choice(&(struct field){.words = axis_names}, up, &own->up))
        return false;
    own->has_scale |= scale != NULL;
    own->has_up |= up != NULL;
    return true;
}

static bool take_body(struct scene *scene, const struct hair *hair, const struct node *baked) {
    const struct node *mesh = node_child(baked, "mesh");
    if (!mesh || !has_mesh_file(scene) ||
        strcmp(mesh->text, mesh_name(scene, mesh->source->arena)) != 0)
        return true;
    struct node *root = root_of(scene), *body = node_child(root, "body");
    bool takes_clip = hair->replay && !scene->body.animation;
    for (size_t i = 0; i < COUNT(body_keys) - (takes_clip ? 0 : 2); i++)
        if (!lend(root, "body", body, baked, body_keys[i]))
            return false;
    const struct node *speed = takes_clip ? node_child(baked, "looped_speed") : NULL;
    double *own = &scene->body.looped_speed;
    if (speed && !(parse_number(speed->text, own) && *own > 0 && *own <= 2))
        return fail_at(speed, "must be a number over 0, and up to 2");
    return read_map(&body_record, body, &scene->body);
}

bool take_provenance(struct scene *scene, struct hair *hair, const char *description) {
    if (!is_ours(description))
        return true;
    const struct node *bake = parsed(description, hair->file, hair->node->source->arena);
    return bake && take_space(hair, bake) && take_body(scene, hair, node_child(bake, "body"));
}
