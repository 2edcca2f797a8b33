#include "growing.h"

#include "placing.h"
#include "requests.h"

static bool fail_to_grow(const struct hair *hair, const mane_error *error) {
    return fail_at(hair->node, "cannot be grown: %s", error->message);
}

static bool apply_style(struct hair *hair, const mane_mesh *mesh) {
    mane_grow_def *def = &hair->growth.def;
    mane_error error;
    if (mane_style_apply((mane_style)hair->style, mesh, def, &hair->def, &hair->look, &error))
        return fail_to_grow(hair, &error);
    if (def->width > 0)
        hair->look.width = def->width;
    return hair_read_again(hair);
}

mane_groom *grow_hair(struct hair *hair, const struct rig *rig, const struct model *surface,
                      uint32_t threads) {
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
        hair->def.pinned = def->tied ? MANE_TIE_POINT(def->segments) : 0;
    def->width = def->taper > 0 ? hair->look.width : 0;

    mane_request *mask = NULL;
    if (hair->growth.mask && !(mask = request_mask(hair->arena, hair->growth.mask, &def->mask)))
        return NULL;
    mane_groom *groom = NULL;
    mane_error error;
    if (mane_groom_grow(mesh, def, &groom, &error))
        fail_to_grow(hair, &error);
    arena_release(mask);
    return groom;
}
