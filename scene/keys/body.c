// The keys of bodies: their meshes, solids and motion.
#include "keys.h"

#include <string.h>

// The body takes the name from the document, once its list is read.
static bool check_bone(const struct field *field, const struct node *node, void *value) {
    (void)value;
    const struct node *list = node->parent->parent->parent, *name;
    return (list->parent->parent || fail_at(node, "is for the body's colliders")) &&
           read_name(field, node, &name);
}

#define BONE_KEY .key = "bone", .read = check_bone, .takes = A_NAME

static const struct field sphere_keys[] = {
    {NUMBER("center", mane_collider, a, -NEAR, NEAR), .required = true},
    {NUMBER("radius", mane_collider, radius, 1e-6, 1e4), .required = true},
    {BONE_KEY},
    {0},
};
static const struct record sphere = {.fields = sphere_keys};

static const struct field capsule_keys[] = {
    {NUMBER("from", mane_collider, a, -NEAR, NEAR), .required = true},
    {NUMBER("to", mane_collider, b, -NEAR, NEAR), .required = true},
    {NUMBER("radius", mane_collider, radius, 1e-6, 1e4), .required = true},
    {BONE_KEY},
    {0},
};
static const struct record capsule = {.fields = capsule_keys};

static const struct field plane_keys[] = {
    {NUMBER("point", mane_collider, a, -NEAR, NEAR), .required = true},
    {KEY("normal", mane_collider, b, read_direction), .required = true},
    {BONE_KEY},
    {0},
};
static const struct record plane = {.fields = plane_keys};

static bool finish_collider(const struct node *node, void *value) {
    mane_collider *solid = value;
    if (node_child(node, "sphere"))
        *solid = mane_sphere(solid->a, solid->radius);
    else if (node_child(node, "capsule"))
        *solid = mane_capsule(solid->a, solid->b, solid->radius);
    else
        *solid = mane_plane(solid->a, solid->b);
    return true;
}

static const struct field collider_keys[] = {
    {VARIANT("sphere", sphere)},
    {VARIANT("capsule", capsule)},
    {VARIANT("plane", plane)},
    {0},
};
const struct record collider_record = {collider_keys, sizeof(mane_collider), .one_of = true,
                                       .finish = finish_collider};

// One number, or three, of which a negative one mirrors.
static bool read_scale(const struct field *field, const struct node *node, void *value) {
    vec3 *scale = value;
    if (node->kind != MANE_VALUE_LIST) {
        bool ok = read_float(field, node, &scale->x);
        *scale = v3_splat(scale->x);
        return ok;
    }
    if (!read_vec3(&(struct field){.low = -field->high, .high = field->high}, node, scale))
        return false;
    return f_min(fabsf(scale->x), f_min(fabsf(scale->y), fabsf(scale->z))) >= (float)field->low ||
           fail_at(node, "must have no number nearer to zero than %g", field->low);
}

static const struct field motion_keys[] = {
    {NUMBER("time", struct motion_key, time, -LONGEST_TIME, LONGEST_TIME), .required = true},
    {NUMBER("position", struct motion_key, position, -FAR, FAR)},
    {NUMBER("rotation", struct motion_key, rotation, -1e9, 1e9)},
    {KEY("scale", struct motion_key, scale, read_scale), .low = 1e-3, .high = 1e3,
     .takes = A_NUMBER | A_SIGNED_TRIPLE},
    {KEY("ease", struct motion_key, ease, read_bool)},
    {KEY("teleport", struct motion_key, teleport, read_bool)},
    {KEY("reset", struct motion_key, reset, read_bool)},
    {0},
};

static void start_key(void *value) { ((struct motion_key *)value)->scale = v3_splat(1); }

static const struct record motion_record = {motion_keys, sizeof(struct motion_key),
                                            .start = start_key};

static bool join_key(const struct node *node, struct motion_key *key) {
    const struct motion_key *previous = key - 1;
    if (key->time < previous->time || (key->time == previous->time && !key->teleport))
        return fail_at(node_child(node, "time"),
                       "must be later than the key before it, which is at %g", previous->time);
    if (!node_child(node, "scale"))
        key->scale = previous->scale;
    vec3 signs = v3_mul(key->scale, previous->scale);
    return key->teleport || (signs.x > 0 && signs.y > 0 && signs.z > 0) ||
           fail_at(node_child(node, "scale"),
                   "would pass through zero on its way from the key before; mirror the first key, "
                   "or add teleport: true");
}

bool read_mesh_name(const struct field *field, const struct node *node, void *value) {
    *(const char **)value = MANNEQUIN;
    if (!is_mannequin(node->text) && !strpbrk(node->text, "./"))
        return fail_at(node, "must be a mesh file's name or \"" MANNEQUIN "\", not \"%.60s\"",
                       node->text);
    return is_mannequin(node->text) || read_path(field, node, value);
}

static bool read_mesh(const struct field *field, const struct node *node, void *value) {
    struct body *body = value;
    body->is_mannequin = is_mannequin(node->text);
    return read_mesh_name(field, node, &body->mesh);
}

// An axis, or a direction.
bool read_facing(const struct field *field, const struct node *node, void *value) {
    int axis = 0;
    if (node->kind == MANE_VALUE_LIST)
        return read_direction(field, node, value);
    if (!read_choice(field, node, &axis))
        return false;
    *(vec3 *)value = axis_vector(axis);
    return true;
}

// One name, or a list of them.
bool read_names(const struct field *field, const struct node *node, void *value) {
    struct names *names = value;
    bool is_list = node->kind == MANE_VALUE_LIST;
    names->count = is_list ? node->count : 1;
    names->items = arena_allocate(node->source->arena, names->count, sizeof *names->items);
    const struct node *item = is_list ? node->first : node, *name;
    for (uint32_t i = 0; i < names->count; i++, item = item->next) {
        if (!read_name(field, item, &name))
            return false;
        names->items[i] = name->text;
    }
    return true;
}

#define NAMES(key, member) KEY(key, struct body, member, read_names), .takes = A_NAME | MANY(A_NAME)

static const struct field role_keys[] = {
    {NAMES("skin", roles[MANE_ROLE_SKIN])}, {NAMES("clothes", roles[MANE_ROLE_CLOTHES])},
    {NAMES("hat", roles[MANE_ROLE_HAT])},   {NAMES("hair", roles[MANE_ROLE_HAIR])},
    {NAMES("held", roles[MANE_ROLE_HELD])}, {0},
};
static const struct record roles_record = {.fields = role_keys};

static bool has_file(const struct body *body) { return body->mesh && !body->is_mannequin; }

static bool take_bones(const struct node *node, struct body *body) {
    body->collider_bones =
        arena_allocate(node->source->arena, body->colliders.count, sizeof(const struct node *));
    const struct node *item = body->colliders.count ? node_child(node, "colliders")->first : NULL;
    for (uint32_t i = 0; item; i++, item = item->next) {
        const struct node *bone = body->collider_bones[i] = node_child(item->first, "bone");
        if (bone && !has_file(body))
            return fail_at(bone, "needs a mesh file to take its bone from");
    }
    return true;
}

static bool check_file_keys(const struct node *node, const struct body *body) {
    static const char *const keys[] = {"facing", "head_bone", "hide", "show", "roles"};
    for (size_t i = 0; i < COUNT(keys); i++)
        if (node_child(node, keys[i]) && !has_file(body))
            return fail_at(node_child(node, keys[i]), "is for a mesh file");
    if (!body->animation && node_child(node, "animation_start"))
        return fail_at(node_child(node, "animation_start"), "needs the key \"animation\"");
    return !body->animation || has_file(body) ||
           fail_at(body->animation, "needs a mesh file to take its clip from");
}

static bool finish_body(const struct node *node, void *value) {
    struct body *body = value;
    note_placement(node, &body->placement);
    body->has_color = node_child(node, "color");
    if (!check_file_keys(node, body) || !take_bones(node, body))
        return false;
    const struct node *key = body->motion.count ? node_child(node, "motion")->first : NULL;
    for (uint32_t i = 1; i < body->motion.count; i++) {
        key = key->next;
        if (!join_key(key, &body->motion.items[i]))
            return false;
    }
    return true;
}

static const struct field toon_keys[] = {
    {RANGED("outline", mane_surface, toon_outline, MN_SURFACE_TOON_OUTLINE)},
    {0},
};
const struct record toon_surface_record = {.fields = toon_keys};

bool read_toon(const struct field *field, const struct node *node, void *value) {
    struct field toon = {SWITCH(field->key, mane_surface, toon, toon_surface_record)};
    return read_switch(&toon, node, &((mane_surface *)value)->toon);
}

struct body plain_body(void) {
    return (struct body){.placement = AS_STORED,
                         .mesh_detail = 1,
                         .surface = mane_default_surface(),
                         .materials = true};
}

#define BODY_KEY(name, low, high, value, text) PLAIN_KEY(struct body, name, name, low, high, text)

static const struct field body_keys[] = {
    {.key = "mesh", .read = read_mesh, .takes = A_WORD | A_NAME, WORDS(MANNEQUIN)},
    MESH_KEYS(struct body, ),
    {KEY("facing", struct body, facing, read_facing), .words = axis_names,
     .takes = A_WORD | A_DIRECTION},
    {KEY("head_bone", struct body, head_bone, read_name)},
    {NAMES("hide", hide)},
    {NAMES("show", show)},
    {VARIANT("roles", roles_record)},
    MN_BODY_DEF_FIELDS(BODY_KEY, NO_KEY){KEY("head", struct body, surface.head, read_bool)},
    {KEY("animation", struct body, animation, read_name)},
    {NUMBER("animation_start", struct body, animation_start, -LONGEST_TIME, LONGEST_TIME)},
    {NUMBER("pivot", struct body, pivot, -NEAR, NEAR)},
    {LIST("motion", struct body, motion, motion_record)},
    {LIST("colliders", struct body, colliders, collider_record)},
    {0},
};
const struct record body_record = {body_keys, .finish = finish_body};
