// The keys of the camera, the lights and the floor.
#include "keys.h"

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
    {NUMBER("orbit", struct camera, orbit, -1e5, 1e5)},
    {NUMBER("shutter", struct camera, shutter, 0, 1)},
    {KEY("size", struct camera, size, read_size), .low = 1, .high = MANE_MAX_PICTURE_SIDE},
    {0},
};
const struct record camera_record = {camera_keys, .finish = finish_camera};

static const struct field sun_keys[] = {
    {KEY("toward", struct light, def.place, read_direction), .required = true},
    {KEY("color", struct light, def.color, read_color)},
    {NUMBER("strength", struct light, def.strength, 0, 1e4)},
    {0},
};
static const struct record sun = {.fields = sun_keys};

static const struct field point_keys[] = {
    {NUMBER("position", struct light, def.place, -FAR, FAR), .required = true},
    {KEY("color", struct light, def.color, read_color)},
    {NUMBER("strength", struct light, def.strength, 0, 1e4)},
    {0},
};
static const struct record point = {.fields = point_keys};

static const struct field ambient_keys[] = {
    {KEY("color", struct light, def.color, read_color)},
    {NUMBER("strength", struct light, def.strength, 0, 1e4)},
    {0},
};
static const struct record ambient = {.fields = ambient_keys};

static const struct field environment_keys[] = {
    {KEY("image", struct light, image, read_path), .required = true},
    {NUMBER("strength", struct light, def.strength, 0, 1e4)},
    {DEGREES("rotation", struct light, rotation, -1e5, 1e5)},
    {0},
};
static const struct record environment = {.fields = environment_keys};

static void start_light(void *value) {
    *(struct light *)value = (struct light){.def = {.color = {1, 1, 1}, .strength = 1}};
}

static bool finish_light(const struct node *node, void *value) {
    mane_light *light = &((struct light *)value)->def;
    light->kind = node_child(node, "sun") ? MANE_SUN : MANE_AMBIENT;
    if (node_child(node, "point"))
        light->kind = MANE_POINT_LIGHT;
    return true;
}

static const struct field light_keys[] = {
    {VARIANT("sun", sun)},
    {VARIANT("point", point)},
    {VARIANT("ambient", ambient)},
    {VARIANT("environment", environment)},
    {0},
};
const struct record light_record = {light_keys, sizeof(struct light), .one_of = true,
                                    .start = start_light, .finish = finish_light};

static const struct field floor_keys[] = {
    {NUMBER("height", struct floor, height, -NEAR, NEAR)},
    {KEY("color", struct floor, surface, read_background)},
    {0},
};

static bool finish_floor(const struct node *node, void *value) {
    (void)node;
    ((struct floor *)value)->present = true;
    return true;
}

const struct record floor_record = {floor_keys, .finish = finish_floor};

bool check_light_count(const struct node *root, const struct scene *scene) {
    const struct node *lights = node_child(root, "lights");
    uint32_t count = 0, environments = 0;
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        count += scene->lights.items[i].def.kind != MANE_AMBIENT;
        environments += scene->lights.items[i].image != NULL;
    }
    if (environments > 1)
        return fail_at(lights, "must have at most one environment");
    uint32_t most = MANE_MAX_LIGHTS - environments * MANE_ENVIRONMENT_SUNS;
    return count <= most || fail_at(lights, "must have at most %u suns and points%s", most,
                                    environments ? " beside an environment" : "");
}
