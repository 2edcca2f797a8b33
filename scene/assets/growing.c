#include "growing.h"

#include "placing.h"
#include "requests.h"
#include "scene/keys/keys.h"

#include <string.h>

static bool fail_to_grow(const struct hair *hair, const mane_error *error) {
    return fail_at(hair->node, "cannot be grown: %s", error->message);
}

static bool apply_style(struct hair *hair, const mane_mesh *mesh) {
    mane_grow_def *def = &hair->growth.def;
    mane_error error;
    if (mane_style_apply((mane_style)hair->style, mesh, def, &hair->def, &hair->look, &error))
        return fail_to_grow(hair, &error);
    hair->growth.style_count = def->count;
    if (def->width > 0)
        hair->look.width = def->width;
    return hair_read_again(hair);
}

// Only the scene's own zones have masks, so that no style's is written to.
// NOLINTNEXTLINE(misc-no-recursion): a document nests only so deep.
static bool load_masks(const mane_zone *zone, struct arena *arena) {
    if (zone->region == MANE_REGION_MASK && !zone->mask.width)
        return request_mask(arena, (const char *)zone->mask.pixels, (mane_mask *)&zone->mask);
    for (uint32_t i = 0; i < zone->zone_count; i++)
        if (!load_masks(&zone->zones[i], arena))
            return false;
    return true;
}

static bool load_all_masks(const mane_grow_def *def, struct arena *arena) {
    bool ok = load_masks(&def->zone, arena);
    for (uint32_t i = 0; ok && i < def->drive_count; i++)
        ok = load_masks(&def->drives[i].by, arena);
    for (uint32_t i = 0; ok && i < def->tie_count; i++)
        ok = load_masks(&def->ties[i].gathers, arena);
    return ok;
}

static void note_idle_drives(const struct hair *hair) {
    const struct node *drives = node_child(node_child(hair->node, "grow"), "drives");
    for (const struct node *item = drives ? drives->first : NULL; item; item = item->next)
        for (const struct node *key = item->first; key; key = key->next) {
            const struct field *field = find_field(&growth_record, key->key);
            if (field && field->read != read_direction &&
                *(const float *)((const char *)&hair->growth + field->offset) == 0)
                report_warning(
                    hair->arena,
                    "a drive multiplies %s, which is 0, and so changes nothing; give grow.%s too",
                    key->key, key->key);
        }
}

static bool has_own_widths(const mane_grow_def *def) {
    bool is_driven = false;
    for (uint32_t i = 0; i < def->drive_count; i++)
        is_driven |= def->drives[i].trait == MANE_TRAIT_WIDTH;
    return def->taper > 0 || is_driven;
}

// A few thousand strands of each groom show its bulk as well as all of them do.
static mane_strands sample_of(mane_groom *const *grooms, uint32_t count, struct arena *arena) {
    enum { MOST = 4000 };
    uint32_t *offsets = arena_allocate(arena, (size_t)MOST * count + 1, sizeof *offsets);
    vec3 *points = NULL;
    mane_strands sample = mane_default_strands();
    for (uint32_t g = 0; g < count; g++) {
        const mane_strands *all = mane_groom_strands(grooms[g]);
        uint32_t stride = all->count / MOST + 1, first = sample.count;
        for (uint32_t i = 0; i < all->count; i += stride, sample.count++)
            offsets[sample.count + 1] =
                offsets[sample.count] + all->offsets[i + 1] - all->offsets[i];
        points = arena_resize(arena, points, offsets[sample.count], sizeof *points);
        for (uint32_t k = first; k < sample.count; k++)
            memcpy(points + offsets[k], all->points + all->offsets[(size_t)(k - first) * stride],
                   (offsets[k + 1] - offsets[k]) * sizeof *points);
    }
    sample.offsets = offsets;
    sample.points = points;
    return sample;
}

mane_groom *grow_hair(struct hair *hair, const struct rig *rig, const struct model *surface,
                      mane_groom *const *before, uint32_t count, uint32_t threads) {
    if (rig && !rig->findings.has_head && is_head_style(hair->style)) {
        report_error(hair->arena, MANE_ERROR_ARGUMENT,
                     "%s: no head was found in it, and the style %s needs one; " HOW_TO_GIVE_A_HEAD
                     ", or grow fur or grass",
                     rig->path, mane_style_name((mane_style)hair->style));
        return NULL;
    }
    mane_mesh view = model_view(surface);
    const mane_mesh *mesh = rig ? mane_character_mesh(rig->character) : &view;
    mane_grow_def *def = &hair->growth.def;
    def->seed = hair->def.seed;
    def->threads = threads;
    def->character = rig ? rig->character : NULL;
    def->head = hair->growth.head.radius > 0 ? &hair->growth.head : NULL;
    if (hair->style != NO_STYLE && !apply_style(hair, mesh))
        return NULL;
    if (hair->strands != ALL_STRANDS)
        def->count = hair->strands;
    if (hair->segments)
        def->segments = hair->segments;
    if (!node_child(hair->node, "pinned"))
        hair->def.pinned = 0; // the groom has its own ties
    note_idle_drives(hair);
    def->width = has_own_widths(def) ? hair->look.width : 0;

    mane_strands over =
        hair->growth.goes_over ? sample_of(before, count, hair->arena) : (mane_strands){0};
    def->over = over.count ? &over : NULL;
    mane_groom *groom = NULL;
    mane_error error;
    if (load_all_masks(def, hair->arena) && mane_groom_grow(mesh, def, &groom, &error))
        fail_to_grow(hair, &error);
    def->over = NULL;
    arena_release((void *)over.offsets);
    arena_release((void *)over.points);
    return groom;
}
