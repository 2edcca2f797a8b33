// The items of `grow.drives`. Each trait in an item becomes a drive of its own.
#include "keys.h"

#include "scene/base/text.h"

#include <string.h>

// In the order of mane_trait.
// clang-format off
#define TRAITS(X)                                                                                  \
    X(length) X(length_variation) X(lift) X(upright) X(droop) X(volume) X(tuck) X(clump_reach)     \
    X(wave_length) X(curl_pitch) X(curl_variation) X(flyaways) X(feathering) X(tousle) X(clump)    \
    X(inner_clump) X(wave) X(curl_radius) X(frizz) X(dreadlock_radius) X(width) X(taper)
// clang-format on
#define NAME(trait) #trait,
const char *const trait_names[] = {"density", "direction", "turn", TRAITS(NAME) NULL};

struct item {
    mane_drive of[MANE_TRAIT_TAPER + 1];
    mane_zone by;
    bool along;
};

// One number is the factor within the region, and nothing changes outside it.
static bool read_factors(const struct field *field, const struct node *node, void *value) {
    mane_trait trait = strcmp(field->key, "lean") == 0
                           ? MANE_TRAIT_DIRECTION
                           : (mane_trait)find_word(trait_names, field->key);
    mane_drive *drive = &((struct item *)value)->of[trait];
    field_reader *read = trait == MANE_TRAIT_TURN ? read_degrees : read_float;
    if (node->kind != MANE_VALUE_LIST) {
        drive->factors[0] = trait == MANE_TRAIT_TURN || trait == MANE_TRAIT_DIRECTION ? 0 : 1;
        drive->factor_count = 2;
        return read(field, node, &drive->factors[1]);
    }
    if (node->count < 2 || node->count > MANE_MAX_DRIVE_FACTORS)
        return fail_at(node, "must be a number, or a list of 2 to %d numbers",
                       MANE_MAX_DRIVE_FACTORS);
    for (const struct node *child = node->first; child; child = child->next)
        if (!read(field, child, &drive->factors[drive->factor_count++]))
            return false;
    return true;
}

static bool read_by(const struct field *field, const struct node *node, void *value) {
    struct item *item = value;
    item->along = strcmp(node->text, "root_to_tip") == 0;
    return item->along || read_region(field, node, &item->by);
}

#define FACTORS_KEY(name, least, most)                                                             \
    {.key = (name),                                                                                \
     .read = read_factors,                                                                         \
     .low = (least),                                                                               \
     .high = (most),                                                                               \
     .takes = A_NUMBER | MANY(A_NUMBER)},
#define TRAIT_KEY(trait) FACTORS_KEY(#trait, 0, 1e6)

static const struct field drive_keys[] = {
    {.key = "by",
     .read = read_by,
     .record = &region_record,
     .takes = REGION_SHAPES,
     WORDS(REGION_WORDS, "root_to_tip"),
     .required = true},
    {KEY("direction", struct item, of[MANE_TRAIT_DIRECTION].direction, read_direction)},
    FACTORS_KEY("lean", 0, 1) FACTORS_KEY("turn", -3600, 3600) FACTORS_KEY("density", 0, 1e6)
        TRAITS(TRAIT_KEY){0},
};

static bool finish_item(const struct node *node, void *value) {
    struct item *item = value;
    mane_drive *direction = &item->of[MANE_TRAIT_DIRECTION];
    if (direction->factor_count && !node_child(node, "direction"))
        return fail_at(node_child(node, "lean"), "needs a \"direction\" to lean toward");
    if (!direction->factor_count && node_child(node, "direction"))
        direction->factors[1] = 1, direction->factor_count = 2;
    for (int trait = 0; item->along && trait < MANE_TRAIT_TOUSLE; trait++)
        if (item->of[trait].factor_count)
            return fail_at(node_child(node, trait_names[trait]),
                           "cannot change from root to tip, as %s can",
                           list_names(trait_names + MANE_TRAIT_TOUSLE, sizeof *trait_names).text);
    return node->count > 1 || fail_at(node, "needs something to change, such as \"length\"");
}

const struct record drive_record = {drive_keys, sizeof(struct item), .finish = finish_item};

bool read_drives(const struct field *field, const struct node *node, void *value) {
    LIST_OF(struct item) list;
    if (!read_list(field, node, &list))
        return false;
    mane_grow_def *def = value;
    size_t room = 0;
    for (const struct node *child = node->first; child; child = child->next)
        room += child->count;
    mane_drive *drives = arena_allocate(node->source->arena, room, sizeof *drives);
    def->drives = drives;
    def->drive_count = 0;
    for (const struct item *item = list.items; item < list.items + list.count; item++)
        for (int trait = 0; trait <= MANE_TRAIT_TAPER; trait++) {
            if (!item->of[trait].factor_count)
                continue;
            mane_drive *drive = &drives[def->drive_count++];
            *drive = item->of[trait];
            drive->trait = (mane_trait)trait;
            drive->by = item->by;
            drive->along = item->along;
        }
    arena_release(list.items);
    return true;
}
