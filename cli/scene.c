// The keys of a scene, their ranges and their defaults. docs/scenes.md lists the same.
#include "scene.h"

#include <math.h>
#include <string.h>

#define NEAR 1e6 // metres, for what is kept in floats
#define FAR 1e9  // metres, for what is kept in doubles
#define LONGEST_TIME 86400

const char *const axis_names[] = {"x", "y", "z", NULL};

static const struct placement as_stored = {.scale = 1, .up = AXIS_Y};

static void note_placement(const struct node *node, struct placement *placement) {
    placement->has_scale = node_child(node, "scale");
    placement->has_up = node_child(node, "up");
}

// ---- Bodies ----

static const struct field sphere_keys[] = {
    {NUMBER("center", mane_collider, a, -NEAR, NEAR), .required = true},
    {NUMBER("radius", mane_collider, radius, 1e-6, 1e4), .required = true},
    {0},
};
static const struct record sphere = {.fields = sphere_keys};

static const struct field capsule_keys[] = {
    {NUMBER("from", mane_collider, a, -NEAR, NEAR), .required = true},
    {NUMBER("to", mane_collider, b, -NEAR, NEAR), .required = true},
    {NUMBER("radius", mane_collider, radius, 1e-6, 1e4), .required = true},
    {0},
};
static const struct record capsule = {.fields = capsule_keys};

static const struct field plane_keys[] = {
    {NUMBER("point", mane_collider, a, -NEAR, NEAR), .required = true},
    {KEY("normal", mane_collider, b, read_direction), .required = true},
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
static const struct record collider_record = {collider_keys, sizeof(mane_collider), .one_of = true,
                                              .finish = finish_collider};

static const struct field motion_keys[] = {
    {NUMBER("time", struct motion_key, time, -LONGEST_TIME, LONGEST_TIME), .required = true},
    {NUMBER("position", struct motion_key, position, -FAR, FAR)},
    {NUMBER("rotation", struct motion_key, rotation, -1e9, 1e9)},
    {KEY("teleport", struct motion_key, teleport, read_bool)},
    {0},
};
static const struct record motion_record = {motion_keys, .size = sizeof(struct motion_key)};

static bool finish_body(const struct node *node, void *value) {
    struct body *body = value;
    note_placement(node, &body->placement);
    const struct node *key_node = body->motion.count ? node_child(node, "motion")->first : NULL;
    for (uint32_t i = 1; i < body->motion.count; i++) {
        const struct motion_key *key = &body->motion.items[i], *previous = key - 1;
        key_node = key_node->next;
        if (key->time < previous->time || (key->time == previous->time && !key->teleport))
            return fail_at(node_child(key_node, "time"),
                           "must be later than the key before it, which is at %g", previous->time);
    }
    return true;
}

static const struct field body_keys[] = {
    {KEY("mesh", struct body, mesh, read_path)},
    {NUMBER("scale", struct body, placement.scale, 1e-9, 1e6)},
    {KEY("up", struct body, placement.up, read_choice), .words = axis_names},
    {KEY("color", struct body, surface.color, read_color)},
    {NUMBER("pivot", struct body, pivot, -NEAR, NEAR)},
    {LIST("motion", struct body, motion, motion_record)},
    {LIST("colliders", struct body, colliders, collider_record)},
    {0},
};
static const struct record body_record = {body_keys, .finish = finish_body};

// ---- Hair and air ----

static const struct field material_keys[] = {
    {NUMBER("diameter", mane_material, diameter, 1e-7, 1)},
    {NUMBER("density", mane_material, density, 1e-3, 1e6)},
    {NUMBER("youngs_modulus", mane_material, youngs_modulus, 1, 1e15)},
    {NUMBER("shear_modulus", mane_material, shear_modulus, 1, 1e15)},
    {NUMBER("friction", mane_material, friction, 0, 10)},
    {0},
};
static const struct record material_record = {.fields = material_keys};

static const struct field look_keys[] = {
    {NUMBER("melanin", mane_look, melanin, 0, 1)},
    {NUMBER("redness", mane_look, redness, 0, 1)},
    {KEY("color", mane_look, color, read_color)},
    {NUMBER("roughness", mane_look, roughness, 0, 1)},
    {NUMBER("width", mane_look, width, 1e-7, 1)},
    {NUMBER("opacity", mane_look, opacity, 0, 1)},
    {0},
};
static const struct record look_record = {.fields = look_keys};

static bool read_count_or_all(const struct field *field, const struct node *node, void *value) {
    if (strcmp(node->text, "all") == 0)
        return true;
    if (!strpbrk(node->text, "0123456789"))
        return fail_at(node, "must be a number or \"all\"");
    return read_count(field, node, value);
}

static void start_hair(void *value) {
    *(struct hair *)value = (struct hair){
        .placement = as_stored, .def = mane_default_hair_def(), .look = mane_default_look()};
}

static bool finish_hair(const struct node *node, void *value) {
    struct hair *hair = value;
    const struct node *look = node_child(node, "look");
    note_placement(node, &hair->placement);
    hair->look.dyed = node_child(look, "color");
    hair->has_color = hair->look.dyed || node_child(look, "melanin") || node_child(look, "redness");
    return true;
}

static const struct field hair_keys[] = {
    {KEY("file", struct hair, file, read_path), .required = true},
    {NUMBER("scale", struct hair, placement.scale, 1e-9, 1e6)},
    {KEY("up", struct hair, placement.up, read_choice), .words = axis_names},
    {KEY("guides", struct hair, guides, read_count_or_all), .low = 1, .high = MANE_MAX_STRANDS},
    {KEY("strands", struct hair, strands, read_count_or_all), .low = 1, .high = MANE_MAX_STRANDS},
    {NUMBER("segments", struct hair, segments, 1, MANE_MAX_STRAND_POINTS - 1)},
    {NUMBER("hold", struct hair, def.hold, 0, 1)},
    {NUMBER("volume", struct hair, volume, 0, 10)},
    {NUMBER("scatter", struct hair, def.scatter, 0, 1)},
    {NUMBER("seed", struct hair, def.seed, 0, UINT32_MAX)},
    {RECORD("material", struct hair, def.material, material_record)},
    {RECORD("look", struct hair, look, look_record)},
    {0},
};
static const struct record hair_record = {hair_keys, sizeof(struct hair), .start = start_hair,
                                          .finish = finish_hair};

static const struct field air_keys[] = {
    {NUMBER("wind", struct air, def.wind, -500, 500)},
    {NUMBER("gust", struct air, def.gust, 0, 10)},
    {NUMBER("drag", struct air, def.drag, 0, 100)},
    {NUMBER("shielding", struct air, shielding, 0, 10)},
    {NUMBER("seed", struct air, def.seed, 0, UINT32_MAX)},
    {0},
};
static const struct record air_record = {.fields = air_keys};

// ---- Pictures ----

static bool read_size(const struct field *field, const struct node *node, void *value) {
    uint32_t *size = value;
    return expect_list(node, 2, "[width, height]") && read_count(field, node->first, &size[0]) &&
           read_count(field, node->last, &size[1]);
}

static bool finish_camera(const struct node *node, void *value) {
    struct camera *camera = value;
    camera->has_position = node_child(node, "position");
    camera->has_target = node_child(node, "target");
    mane_dvec3 a = camera->position, b = camera->target;
    if (camera->has_position && camera->has_target && a.x == b.x && a.y == b.y && a.z == b.z)
        return fail_at(node_child(node, "target"), "must differ from the camera's position");
    return true;
}

static const struct field camera_keys[] = {
    {NUMBER("position", struct camera, position, -FAR, FAR)},
    {NUMBER("target", struct camera, target, -FAR, FAR)},
    {NUMBER("fov", struct camera, fov, 0.1, 170)},
    {KEY("size", struct camera, size, read_size), .low = 1, .high = MANE_MAX_PICTURE_SIDE},
    {0},
};
static const struct record camera_record = {camera_keys, .finish = finish_camera};

static const struct field sun_keys[] = {
    {KEY("toward", mane_light, place, read_direction), .required = true},
    {KEY("color", mane_light, color, read_color)},
    {NUMBER("strength", mane_light, strength, 0, 1e4)},
    {0},
};
static const struct record sun = {.fields = sun_keys};

static const struct field ambient_keys[] = {
    {KEY("color", mane_light, color, read_color)},
    {NUMBER("strength", mane_light, strength, 0, 1e4)},
    {0},
};
static const struct record ambient = {.fields = ambient_keys};

static void start_light(void *value) {
    *(mane_light *)value = (mane_light){.color = {1, 1, 1}, .strength = 1};
}

static bool finish_light(const struct node *node, void *value) {
    ((mane_light *)value)->kind = node_child(node, "sun") ? MANE_SUN : MANE_AMBIENT;
    return true;
}

static const struct field light_keys[] = {
    {VARIANT("sun", sun)},
    {VARIANT("ambient", ambient)},
    {0},
};
static const struct record light_record = {light_keys, sizeof(mane_light), .one_of = true,
                                           .start = start_light, .finish = finish_light};

static bool read_background(const struct field *field, const struct node *node, void *value) {
    struct background *background = value;
    background->transparent = strcmp(node->text, "transparent") == 0;
    if (!background->transparent && *node->text && *node->text != '#')
        return fail_at(node, "must be a colour or \"transparent\", not \"%.60s\"", node->text);
    return background->transparent || read_color(field, node, &background->color);
}

// ---- The scene ----

static const struct field scene_keys[] = {
    {NUMBER("duration", struct scene, duration, 0, LONGEST_TIME)},
    {NUMBER("fps", struct scene, fps, 0.001, 10000)},
    {NUMBER("step_rate", struct scene, step_rate, 10, 100000)},
    {NUMBER("gravity", struct scene, gravity, -1000, 1000)},
    {RECORD("body", struct scene, body, body_record)},
    {LIST("colliders", struct scene, surroundings.colliders, collider_record)},
    {LIST("hair", struct scene, hair, hair_record), .required = true},
    {RECORD("air", struct scene, air, air_record)},
    {RECORD("camera", struct scene, camera, camera_record)},
    {LIST("lights", struct scene, lights, light_record)},
    {KEY("background", struct scene, background, read_background)},
    {0},
};
static const struct record scene_record = {.fields = scene_keys};

// Refuses the values that the library cannot act on.
static bool check_supported(const struct scene *scene, const struct node *root) {
    const struct hair *hair = scene->hair.items;
    for (const struct node *node = node_child(root, "hair")->first; node; node = node->next) {
        if (hair->guides)
            return fail_at(node_child(node, "guides"), "can only be \"all\" in this version");
        if (hair->strands)
            return fail_at(node_child(node, "strands"), "can only be \"all\" in this version");
        if (hair->volume != 0)
            return fail_at(node_child(node, "volume"), "can only be 0 in this version");
        hair++;
    }
    return scene->air.shielding == 0 || fail_at(node_child(node_child(root, "air"), "shielding"),
                                                "can only be 0 in this version");
}

bool scene_read(struct scene *scene, const struct node *root) {
    mane_picture_def picture = mane_default_picture_def();
    struct body body = {.placement = as_stored, .surface = mane_default_surface()};
    *scene = (struct scene){
        .name = root->source->name,
        .duration = 3,
        .fps = 30,
        .step_rate = 120,
        .gravity = mane_default_world_def().gravity,
        .body = body,
        .surroundings = body,
        .air = {.def = mane_default_air()},
        .camera = {.fov = 30, .size = {picture.width, picture.height}},
        .background = {.color = picture.background},
    };
    return read_map(&scene_record, root, scene) && check_supported(scene, root);
}

uint32_t scene_last_frame(const struct scene *scene) {
    // 2.3 s at 100 a second is 230 frames, though the product falls just short in binary.
    return (uint32_t)floor(scene->duration * scene->fps + 1e-6);
}
