#include "descriptor.h"

#include <math.h>

enum { MOST_DEPTH = 16 };

static struct bytes take_key(struct bytes *from) {
    uint32_t size = take_u32(from);
    return take(from, size ? size : 4);
}

static void skip_text(struct bytes *from) { take(from, 2 * (uint64_t)take_u32(from)); }

static void skip_class(struct bytes *from) {
    skip_text(from);
    take_key(from);
}

static struct item take_item(struct bytes *from, int depth);

static void skip_items(struct bytes *from, bool have_keys, int depth) {
    if (have_keys)
        skip_class(from);
    for (uint32_t count = take_u32(from); count && !from->overran; count--) {
        if (have_keys)
            take_key(from);
        take_item(from, depth + 1);
    }
}

static struct item take_item(struct bytes *from, int depth) {
    struct bytes type = take(from, 4), body = *from;
    if (is_among(type, "ObjcGlbOVlLs") && depth < MOST_DEPTH)
        skip_items(from, !spells(type, "VlLs"), depth);
    else if (is_among(type, "doubcomp"))
        take(from, 8);
    else if (spells(type, "UntF"))
        take(from, 12);
    else if (spells(type, "long"))
        take(from, 4);
    else if (spells(type, "bool"))
        take(from, 1);
    else if (spells(type, "TEXT"))
        skip_text(from);
    else if (spells(type, "enum"))
        take_key(from), take_key(from);
    else if (is_among(type, "typeGlbC"))
        skip_class(from);
    else if (is_among(type, "tdtaalis"))
        take_block(from, 4);
    else // Its size is unknown, so nothing after it can be found.
        take(from, UINT64_MAX);
    return from->overran ? (struct item){0} : (struct item){type, body};
}

struct item item_in_block(struct bytes block, size_t versions) {
    take(&block, versions);
    return block.size ? (struct item){{(const uint8_t *)"Objc", .size = 4}, block}
                      : (struct item){0};
}

struct item item_child(struct item map, const char *key) {
    if (!is_among(map.type, "ObjcGlbO"))
        return (struct item){0};
    skip_class(&map.body);
    for (uint32_t count = take_u32(&map.body); count && !map.body.overran; count--) {
        bool is_it = spells(take_key(&map.body), key);
        struct item item = take_item(&map.body, 0);
        if (is_it)
            return item;
    }
    return (struct item){0};
}

uint32_t item_list(struct item list, struct item *items, uint32_t most) {
    uint32_t count = spells(list.type, "VlLs") ? take_u32(&list.body) : 0, taken = 0;
    while (taken < count && taken < most)
        items[taken++] = take_item(&list.body, 0);
    return taken;
}

float item_number(struct item map, const char *key, float otherwise) {
    struct item item = item_child(map, key);
    double number = NAN;
    if (spells(item.type, "UntF"))
        take(&item.body, 4); // Its unit.
    if (is_among(item.type, "UntFdoub"))
        number = take_double(&item.body);
    else if (spells(item.type, "long"))
        number = take_i32(&item.body);
    else if (spells(item.type, "bool"))
        number = take_u8(&item.body) != 0;
    return isnan(number) ? otherwise : (float)fmax(-1e6, fmin(number, 1e6));
}

struct bytes item_choice(struct item map, const char *key) {
    struct item item = item_child(map, key);
    if (!spells(item.type, "enum"))
        return (struct bytes){0};
    take_key(&item.body);
    return take_key(&item.body);
}
