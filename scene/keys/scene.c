// The keys of a scene, their ranges and their defaults. docs/scenes.md lists the same.
#include "keys.h"

#include "base/scalar.h"

enum { MOST_THINGS = 1024, MOST_EDITS = 100000 };

bool check_span(const struct node *node, struct span span) {
    return span.stop > span.start ||
           fail_at(node_child(node, "stop"), "must be later than the start, at %g", span.start);
}

// ---- Air ----

// clang-format off
#define BLOWER_KEYS                                                                                \
    {NUMBER("position", struct blower, def.position, -FAR, FAR), .required = true},                \
    {RANGED("speed", struct blower, def.speed, MN_BLOWER_SPEED), .required = true},                        \
    {RANGED("range", struct blower, def.range, MN_BLOWER_RANGE)},                                        \
    SPAN_KEYS(struct blower)
// clang-format on

static bool check_times(const struct node *node, void *value) {
    return check_span(node, ((struct blower *)value)->span);
}

static const struct field point_keys[] = {BLOWER_KEYS, {0}};
static const struct record point = {point_keys, .finish = check_times};

static const struct field cone_keys[] = {
    BLOWER_KEYS,
    {KEY("direction", struct blower, def.direction, read_direction), .required = true},
    {IN_DEGREES("angle", struct blower, def.angle, MN_BLOWER_ANGLE)},
    {0},
};
static const struct record cone = {cone_keys, .finish = check_times};

static void start_blower(void *value) {
    *(struct blower *)value =
        (struct blower){.def = {.direction = {0, 1, 0}, .angle = (float)(MN_PI / 9), .range = 0.5f},
                        .span = ALWAYS};
}

static bool finish_blower(const struct node *node, void *value) {
    if (node_child(node, "point"))
        ((struct blower *)value)->def.angle = (float)MN_PI;
    return true;
}

static const struct field blower_keys[] = {
    {VARIANT("point", point)},
    {VARIANT("cone", cone)},
    {0},
};
static const struct record blower_record = {blower_keys, sizeof(struct blower), .one_of = true,
                                            .start = start_blower, .finish = finish_blower};

#define AIR_KEY(name, low, high, value, text) PLAIN_KEY(struct air, def.name, name, low, high, text)

static const struct field air_keys[] = {
    {NUMBER("wind", struct air, def.wind, -500, 500)},
    {LIST("blowers", struct air, blowers, blower_record), .high = MANE_MAX_BLOWERS},
    MN_AIR_FIELDS(AIR_KEY, NO_KEY){0},
};
static const struct record air_record = {.fields = air_keys};

// ---- The scene ----

static bool read_loop(const struct field *field, const struct node *node, void *value) {
    struct scene *scene = value;
    uint32_t *frames = scene->looped_frames;
    if (node->kind != MANE_VALUE_LIST)
        return read_bool(field, node, &scene->loop);
    scene->loop = true;
    return expect_list(node, 2, "[first, last]") && read_size(field, node, frames) &&
           (frames[0] < frames[1] || fail_at(node, "must end at a later frame than it starts"));
}

static const struct field scene_keys[] = {
    {NUMBER("duration", struct scene, duration, 0, LONGEST_TIME)},
    {NUMBER("preroll", struct scene, preroll, 0, LONGEST_TIME)},
    {.key = "loop", .read = read_loop, .high = 1e9, .takes = A_BOOL | A_SIZE},
    {NUMBER("fps", struct scene, fps, 0.001, 10000)},
    {RANGED("step_rate", struct scene, step_rate, MN_WORLD_DEF_STEP_RATE)},
    {NUMBER("gravity", struct scene, gravity, -1000, 1000)},
    {RECORD("body", struct scene, body, body_record)},
    {LIST("colliders", struct scene, surroundings.colliders, collider_record)},
    {LIST("hair", struct scene, hair, hair_record), .high = MOST_THINGS, .required = true},
    {RECORD("air", struct scene, air, air_record)},
    {LIST("water", struct scene, emitters, emitter_record), .high = MANE_MAX_EMITTERS},
    {LIST("pools", struct scene, pools, pool_record), .high = MANE_MAX_POOLS},
    {KEY("pool_color", struct scene, pool_color, read_color)},
    {RECORD("drops", struct scene, water, drops_record)},
    {LIST("edits", struct scene, edits, edit_record), .high = MOST_EDITS},
    {LIST("accessories", struct scene, accessories, accessory_record), .high = MOST_THINGS},
    {LIST("props", struct scene, props, prop_record), .high = MOST_THINGS},
    {RECORD("camera", struct scene, camera, camera_record)},
    {LIST("lights", struct scene, lights, light_record), .high = MOST_THINGS},
    {KEY("background", struct scene, background, read_background)},
    {RECORD("floor", struct scene, floor, floor_record)},
    {0},
};

// To the hair, a floor is one more plane.
static void add_floor_collider(struct scene *scene, struct arena *arena) {
    uint32_t count = scene->surroundings.colliders.count++;
    mane_collider *colliders = arena_allocate(arena, count + 1, sizeof *colliders);
    for (uint32_t i = 0; i < count; i++)
        colliders[i] = scene->surroundings.colliders.items[i];
    colliders[count] = mane_plane((mane_vec3){0, scene->floor.height, 0}, (mane_vec3){0, 1, 0});
    scene->surroundings.colliders.items = colliders;
}

static bool check_own_hair(const struct scene *scene) {
    for (uint32_t first = own_hair_of(scene), i = first; i < scene->hair.count; i++) {
        const struct hair *hair = &scene->hair.items[i];
        if (hair->own.present && (i > first || !scene->body.mesh || scene->body.is_mannequin))
            return fail_at(node_child(hair->node, "own"), "%s",
                           i > first ? "can be in only one item of hair"
                                     : "needs a character's file as body.mesh");
    }
    return true;
}

static bool finish_scene(const struct node *node, void *value) {
    struct scene *scene = value;
    if (!node_child(node, "step_rate"))
        scene->step_rate = needed_step_rate(scene);
    scene->step_rate = (float)scene->step_rate; // as the world has it
    scene->has_duration = node_child(node, "duration");
    scene->has_fps = node_child(node, "fps");
    scene->background.transparent |= scene->body.surface.holdout && !node_child(node, "background");
    if (scene->floor.present)
        add_floor_collider(scene, node->source->arena);
    // Solids are glossy and cool in colour, to stand apart from the body.
    scene->surroundings.surface.color = (mane_vec3){0.25f, 0.29f, 0.35f};
    scene->surroundings.surface.sheen = 0.6f;
    scene->surroundings.surface.toon = scene->body.surface.toon;
    finish_water(scene);
    if ((scene->looped_frames[1] + 1) / scene->fps > LONGEST_TIME && scene->looped_frames[1])
        return fail_at(node_child(node, "loop"), "must end within %g s", (double)LONGEST_TIME);
    return check_own_hair(scene) && check_light_count(node, scene) &&
           check_accessory_names(scene) && finish_edits(scene);
}

const struct record scene_record = {scene_keys, .finish = finish_scene};

bool scene_read(struct scene *scene, const struct node *root) {
    mane_picture_def picture = mane_default_picture_def();
    *scene = (struct scene){
        .name = root->source->name,
        .arena = root->source->arena,
        .duration = 3,
        .fps = 30,

        .gravity = mane_default_world_def().gravity,
        .body = plain_body(),
        .surroundings = plain_body(),
        .air = {.def = mane_default_air()},
        .pool_color = picture.pool_color,
        .water = mane_default_water(),
        .camera = {.fov = 30, .shutter = picture.shutter, .size = {picture.width, picture.height}},
        .background = {.color = picture.background},
        .floor.surface.color = picture.floor_color,
    };
    return read_map(&scene_record, root, scene);
}

uint32_t scene_last_frame(const struct scene *scene) {
    return last_frame_of(scene->duration, scene->fps);
}

uint32_t scene_pools_at(const struct scene *scene, double time, mane_pool pools[MANE_MAX_POOLS]) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->pools.count; i++)
        if (is_on(scene->pools.items[i].span, time))
            pools[count++] = scene->pools.items[i].def;
    return count;
}
