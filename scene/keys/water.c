// The keys of water: where it comes from, and how a hair takes to it.
#include "keys.h"

// ---- Emitters ----

enum { SHOWER, RAIN, SPRAY };
static const char *const kind_names[] = {"shower", "rain", "spray", NULL};

#define EMITTER_KEY(name, low, high, value, text)                                                  \
    PLAIN_KEY(struct emitter, def.name, name, low, high, text)

static const struct field emitter_keys[] = {
    {KEY("kind", struct emitter, kind, read_choice), .words = kind_names},
    {NUMBER("position", struct emitter, def.position, -FAR, FAR)},
    {KEY("direction", struct emitter, def.direction, read_direction)},
    {IN_DEGREES("angle", struct emitter, def.angle, MN_EMITTER_ANGLE)},
    MN_EMITTER_FIELDS(EMITTER_KEY, NO_KEY) SPAN_KEYS(struct emitter),
    {0},
};

// Over the mannequin's head. The radius is that of rain.
static void start_emitter(void *value) {
    *(struct emitter *)value = (struct emitter){
        .def = {.position = {0, 1.9, 0}, .direction = {0, -1, 0}, .radius = 0.5f}, .span = ALWAYS};
}

static mane_emitter preset(int kind, const mane_emitter *given) {
    switch (kind) {
    case RAIN:
        return mane_rain(given->position, given->radius);
    case SPRAY:
        return mane_spray_bottle(given->position, given->direction);
    default:
        return mane_shower(given->position, given->direction);
    }
}

// A preset depends on some of the keys, and all of them then go on top of it.
static bool finish_emitter(const struct node *node, void *value) {
    struct emitter *emitter = value;
    emitter->def = preset(emitter->kind, &emitter->def);
    return read_map(&(struct record){.fields = emitter_keys}, node, emitter) &&
           check_span(node, emitter->span);
}

const struct record emitter_record = {emitter_keys, sizeof(struct emitter), .start = start_emitter,
                                      .finish = finish_emitter};

// ---- Pools and drops ----

#define POOL_KEY(name, low, high, value, text)                                                     \
    PLAIN_KEY(struct pool, def.name, name, low, high, text)

static const struct field pool_keys[] = {
    {NUMBER("center", struct pool, def.center, -FAR, FAR), .required = true},
    MN_POOL_FIELDS(POOL_KEY, NO_KEY){NUMBER("current", struct pool, def.current, -50, 50)},
    SPAN_KEYS(struct pool),
    {0},
};

static void start_pool(void *value) {
    *(struct pool *)value = (struct pool){.def = {.radius = 1, .depth = 1}, .span = ALWAYS};
}

static bool finish_pool(const struct node *node, void *value) {
    return check_span(node, ((struct pool *)value)->span);
}

const struct record pool_record = {pool_keys, sizeof(struct pool), .start = start_pool,
                                   .finish = finish_pool};

#define DROPS_KEY(name, low, high, value, text) PLAIN_KEY(mane_water, name, name, low, high, text)

static const struct field drops_keys[] = {
    {RANGED("max", mane_water, max_drops, MN_WATER_MAX_DROPS)},
    {RANGED("life", mane_water, drop_life, MN_WATER_DROP_LIFE)},
    MN_WATER_FIELDS(DROPS_KEY, NO_KEY){0},
};
const struct record drops_record = {.fields = drops_keys};

// ---- Wet hair ----

#define WETTING_KEY(name, low, high, value, text)                                                  \
    PLAIN_KEY(mane_wetting, name, name, low, high, text)

static const struct field wetting_keys[] = {MN_WETTING_FIELDS(WETTING_KEY, NO_KEY){0}};
const struct record wetting_record = {.fields = wetting_keys};

// One number, or a list of them.
static bool read_along(const struct field *field, const struct node *node, void *value) {
    struct painted_wetness *paint = value;
    bool is_list = node->kind == MANE_VALUE_LIST;
    paint->along.count = is_list ? node->count : 1;
    paint->along.items = arena_allocate(node->source->arena, paint->along.count, sizeof(float));
    const struct node *item = is_list ? node->first : node;
    for (uint32_t i = 0; i < paint->along.count; i++, item = item->next)
        if (!read_float(field, item, &paint->along.items[i]))
            return false;
    return paint->along.count || fail_at(node, "needs at least one item");
}

static const struct field paint_keys[] = {
    {KEY("image", struct painted_wetness, image, read_path)},
    {.key = "along", .read = read_along, .high = 1, .takes = A_NUMBER | MANY(A_NUMBER)},
    {0},
};
const struct record painted_wetness_record = {.fields = paint_keys};

bool read_painted_wetness(const struct field *field, const struct node *node, void *value) {
    if (node->kind != MANE_VALUE_MAP)
        return read_along(field, node, value);
    return read_map(field->record, node, value);
}

void finish_water(struct scene *scene) {
    scene->has_water = scene->emitters.count || scene->pools.count;
    for (uint32_t i = 0; i < scene->hair.count; i++)
        scene->has_water |= is_painted(&scene->hair.items[i].wetness);
    for (uint32_t i = 0; i < scene->edits.count; i++)
        scene->has_water |= scene->edits.items[i].kind == EDIT_SOAK;
}
