// A region of the body: a word, a shape, or a list of regions that combine.
#include "keys.h"

#include "base/vector.h"
#include "scene/base/text.h"

#include <string.h>

const char *const region_names[] = {
    "all",   "scalp",     "ruff", "mask",  "colors", "sphere", "box",  "half_space", "ramp", "",
    "beard", "moustache", "lips", "brows", "lashes", "face",   "paws", "chest",      "tail", NULL};
const char *const combine_names[] = {"add", "intersect", "subtract", NULL};
static const char *const region_words[] = {REGION_WORDS, NULL};

static const struct field sphere_keys[] = {
    {NUMBER("center", mane_zone, center, -NEAR, NEAR), .required = true},
    {NUMBER("radius", mane_zone, radius, 1e-6, NEAR), .required = true},
    {0},
};
static const struct record sphere = {.fields = sphere_keys};

static bool halve_size(const struct node *node, void *value) {
    (void)node;
    mane_zone *zone = value;
    zone->extent = v3_scale(zone->extent, 0.5f);
    return true;
}

static const struct field box_keys[] = {
    {NUMBER("center", mane_zone, center, -NEAR, NEAR), .required = true},
    {NUMBER("size", mane_zone, extent, 1e-6, NEAR), .required = true},
    {0},
};
static const struct record box_record = {box_keys, .finish = halve_size};

static const struct field half_space_keys[] = {
    {NUMBER("point", mane_zone, center, -NEAR, NEAR), .required = true},
    {KEY("normal", mane_zone, normal, read_direction), .required = true},
    {0},
};
static const struct record half_space = {.fields = half_space_keys};

static bool span_ramp(const struct node *node, void *value) {
    mane_zone *zone = value;
    zone->normal = v3_sub(zone->normal, zone->center);
    return v3_length(zone->normal) > 0 || fail_at(node, "goes from a point to the same point");
}

static const struct field ramp_keys[] = {
    {NUMBER("from", mane_zone, center, -NEAR, NEAR), .required = true},
    {NUMBER("to", mane_zone, normal, -NEAR, NEAR), .required = true},
    {0},
};
static const struct record ramp = {ramp_keys, .finish = span_ramp};

static bool read_mask(const struct field *field, const struct node *node, void *value) {
    const char *path = NULL;
    bool ok = read_path(field, node, &path);
    *(mane_mask *)value = (mane_mask){.pixels = (const uint8_t *)path};
    return ok;
}

// It is read as a group of one, so that the keys beside it stay apart from its own.
static bool read_operand(const struct field *field, const struct node *node, void *value) {
    mane_zone *zone = value, *only = arena_allocate(node->source->arena, 1, sizeof *only);
    zone->zones = only;
    zone->zone_count = 1;
    return read_region(field, node, only);
}

static const struct field region_keys[] = {
    {KEY("mask", mane_zone, mask, read_mask), .takes = A_NAME},
    {VARIANT("sphere", sphere)},
    {VARIANT("box", box_record)},
    {VARIANT("half_space", half_space)},
    {VARIANT("ramp", ramp)},
    {.key = "add", .read = read_operand, TAKES_A_REGION},
    {.key = "intersect", .read = read_operand, TAKES_A_REGION},
    {.key = "subtract", .read = read_operand, TAKES_A_REGION},
    {NUMBER("softness", mane_zone, softness, 0, NEAR)},
    {NUMBER("margin", mane_zone, margin, -NEAR, NEAR)},
    {KEY("on_head", mane_zone, on_head, read_bool)},
    {KEY("mirrored", mane_zone, mirrored, read_bool)},
    {0},
};

// What is said of a group holds for each of its regions that does not say otherwise.
// NOLINTNEXTLINE(misc-no-recursion): a document nests only so deep.
static void hand_down(const mane_zone *group) {
    for (uint32_t i = 0; i < group->zone_count; i++) {
        mane_zone *zone = (mane_zone *)&group->zones[i];
        zone->on_head |= group->on_head;
        zone->mirrored |= group->mirrored;
        zone->softness = zone->softness ? zone->softness : group->softness;
        zone->margin = zone->margin ? zone->margin : group->margin;
        hand_down(zone);
    }
}

static bool finish_region(const struct node *node, void *value) {
    mane_zone *zone = value;
    uint32_t sources = 0;
    for (const struct node *child = node->first; child; child = child->next) {
        int region = find_word(region_names, child->key),
            combine = find_word(combine_names, child->key);
        sources += region >= 0 || combine >= 0;
        if (region >= 0)
            zone->region = (mane_region)region;
        if (combine >= 0)
            zone->region = MANE_REGION_GROUP, zone->combine = (mane_combine)combine;
    }
    if (sources != 1)
        return fail_at(
            node, "must have exactly one of the keys mask, sphere, box, half_space, ramp, add, "
                  "intersect or subtract; a list combines several");
    hand_down(zone);
    if (zone->zone_count == 1 && zone->zones->combine == MANE_COMBINE_ADD) {
        mane_combine combine = zone->combine;
        *zone = *zone->zones;
        zone->combine = combine;
    }
    return true;
}

const struct record region_record = {region_keys, .finish = finish_region};

// NOLINTNEXTLINE(misc-no-recursion)
bool read_region(const struct field *field, const struct node *node, void *value) {
    mane_zone *zone = value;
    *zone = (mane_zone){0};
    if (node->kind == MANE_VALUE_MAP)
        return read_map(&region_record, node, zone);
    if (node->kind != MANE_VALUE_LIST) {
        zone->region = (mane_region)find_word(region_names, node->text);
        return find_word(region_words, node->text) >= 0 ||
               fail_at(node,
                       "must be %s; or a map with a key such as mask, sphere, box, half_space or "
                       "ramp; or a list of those",
                       list_names(region_words, sizeof *region_words).text);
    }
    if (!node->count)
        return fail_at(node, "needs at least one item");
    if (!check_item_count(node, MANE_MAX_ZONES))
        return false;
    mane_zone *item = arena_allocate(node->source->arena, node->count, sizeof *item);
    *zone = (mane_zone){MANE_REGION_GROUP, .zones = item, .zone_count = node->count};
    for (const struct node *child = node->first; child; child = child->next)
        if (!read_region(field, child, item++))
            return false;
    return true;
}
