#include "labels.h"
#include "scene/base/text.h"

static const char *name_of(const struct hair *hair, struct arena *arena) {
    if (!hair->file)
        return hair->style == NO_STYLE ? NULL : mane_style_name((mane_style)hair->style);
    const char *name = file_name(hair->file);
    return arena_print(arena, "%.*s", (int)(strrchr(name, '.') - name), name);
}

// Those of a hair's file, as long as it has that file's strands.
static mane_labels own_labels(const struct simulation *simulation, uint32_t index) {
    const mane_groom *groom = simulation->assets->grooms[index];
    return groom && mane_groom_strands(groom)->count == simulation->hair[index].posed.count
               ? mane_labels_copy(mane_groom_labels(groom))
               : mane_default_labels();
}

// Returns how many. They are polylines, as they were simulated.
static uint32_t add_objects(mane_object *objects, const struct simulation *simulation,
                            uint32_t index, uint32_t first, struct arena *arena) {
    mane_labels own = own_labels(simulation, index);
    const char *name = name_of(&simulation->scene->hair.items[index], arena);
    objects[0] = (mane_object){name, first, .count = simulation->hair[index].posed.count};
    for (uint32_t i = 0; i < own.object_count; i++) {
        mane_object kept = own.objects[i];
        objects[i] =
            (mane_object){kept.name ? kept.name : name, first + kept.first, .count = kept.count};
    }
    return u_max(own.object_count, 1);
}

// Marks the file's own guides, or else the strands that were simulated; false if there are none.
// Unreal does not draw a guide, so none is marked in a hair that has no followers.
static bool mark_guides(int32_t *guides, const struct simulated_hair *hair,
                        const mane_labels *own) {
    if (own->guides)
        return memcpy(guides, own->guides, hair->posed.count * sizeof *guides);
    uint32_t count = 0;
    const uint32_t *simulated = hair->hair ? mane_hair_guides(hair->hair, &count) : NULL;
    if (!count || count == hair->posed.count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        guides[simulated[i]] = 1;
    return true;
}

mane_labels label_hair(const struct simulation *simulation, struct arena *arena) {
    uint32_t hair_count = simulation->scene->hair.count;
    size_t strand_count = 0, object_count = 0;
    for (uint32_t i = 0; i < hair_count; i++) {
        strand_count += simulation->hair[i].posed.count;
        object_count += u_max(own_labels(simulation, i).object_count, 1);
    }
    mane_labels labels = mane_default_labels();
    mane_object *objects = arena_allocate(arena, object_count, sizeof *objects);
    int32_t *ids = arena_allocate(arena, strand_count, sizeof *ids);
    int32_t *groups = arena_allocate(arena, strand_count, sizeof *groups);
    int32_t *guides = arena_allocate(arena, strand_count, sizeof *guides);
    // The ids and groups of several files would clash, so later ones count on.
    for (uint32_t i = 0, next = 0, next_id = 0, next_group = 0; i < hair_count; i++) {
        mane_labels own = own_labels(simulation, i);
        uint32_t first_id = next_id, first_group = next_group;
        labels.object_count +=
            add_objects(objects + labels.object_count, simulation, i, next, arena);
        if (mark_guides(guides + next, &simulation->hair[i], &own))
            labels.guides = guides;
        for (uint32_t k = 0; k < simulation->hair[i].posed.count; k++, next++) {
            uint32_t id = first_id + (own.ids ? (uint32_t)own.ids[k] : k);
            uint32_t group = first_group + (own.group_ids ? (uint32_t)own.group_ids[k] : 0);
            next_id = u_max(next_id, id + 1);
            next_group = u_max(next_group, group + 1);
            ids[next] = (int32_t)id;
            groups[next] = (int32_t)group;
        }
    }
    labels.objects = objects;
    labels.ids = ids;
    labels.group_ids = groups;
    return labels;
}
