#include "transfer.h"

#include "assets.h"
#include "fit.h"
#include "guess.h"
#include "scene/keys/keys.h"
#include "skull.h"

// Its units do not matter to a fit. A rotation that tilts it is taken to stand it up.
static void stand_upright(struct hair *hair, const mane_strands *strands) {
    struct placement *placement = &hair->placement;
    if (placement->has_up || placement->rotation.x != 0 || placement->rotation.z != 0)
        return;
    int up = likely_up(strands);
    if (up == NO_AXIS || up == AXIS_Y)
        return;
    placement->up = up;
    report_warning(hair->arena,
                   "up is taken as %s, from how the hair lies; hair.%s.up overrides this",
                   axis_names[up], hair->node->key);
}

// The head that `fit.from` names.
struct origin {
    struct rig *rig; // NULL for the mannequin
    struct model model;
};

// Gives the hair the placement that puts its groom on the head, as that is found.
static bool load_origin(struct origin *origin, struct hair *hair, const mane_strands *strands) {
    const char *path = hair->fit.from;
    const struct node *key = node_child(node_child(hair->node, "fit"), "from");
    struct body body = plain_body();
    struct placement own = AS_STORED;
    if (!is_mannequin(path)) {
        origin->rig = rig_load(hair->arena, path);
        if (!origin->rig || !rig_interpret(origin->rig, &body, AS_STORED, NULL, true))
            return false;
        if (!origin->rig->findings.has_head)
            return fail_at(key, "names %s, in which no head was found", path);
        origin->model = rig_model(origin->rig);
        own = placement_found(&origin->rig->findings);
    } else if (!model_make_mannequin(hair->arena, &origin->model)) {
        return false;
    }
    return place_on_head(&hair->placement, strands, &origin->model, own) ||
           fail_at(key,
                   "names %s, and the roots do not lie on that in any usual units and axes; "
                   "fit: true does without it",
                   path);
}

static bool fit_to_body(mane_groom *groom, const struct hair *hair, const struct origin *origin,
                        const struct rig *rig, const struct model *surface, uint32_t threads) {
    mane_mesh mesh = model_view(surface), old_mesh = model_view(&origin->model);
    mane_fit_def def = mane_default_fit_def();
    def.character = rig ? rig->character : NULL;
    def.from_character = origin->rig ? origin->rig->character : NULL;
    def.from_mesh = old_mesh.triangle_count ? &old_mesh : NULL;
    affine turn = to_metres(hair->placement);
    def.from_facing = v3_unit_or(affine_vector(&turn, hair->fit.facing), v3_splat(0));
    def.threads = threads;
    mane_error error;
    if (mane_groom_fit(groom, &mesh, &def, &error))
        return fail_at(node_child(hair->node, "fit"), "cannot be done: %s", error.message);
    return !mane_groom_repair(groom, NULL, &error) || fail_for_hair(hair, &error);
}

// Where the keys are silent, its fibres suit the size of the head, and it stays on that in a run,
// as a plain style's do.
static void suit_head(struct hair *hair, const struct rig *rig, const struct model *surface) {
    mane_mesh mesh = model_view(surface);
    mane_grow_def growth = mane_default_grow_def();
    mane_hair_def def = mane_default_hair_def();
    mane_look look = mane_default_look();
    growth.character = rig ? rig->character : NULL;
    if (mane_style_apply(MANE_STYLE_LONG, &mesh, &growth, &def, &look, NULL))
        return;
    if (!node_child(node_child(hair->node, "look"), "width"))
        hair->look.width = look.width;
    if (!node_child(node_child(hair->node, "material"), "diameter"))
        hair->def.material.diameter = def.material.diameter;
    if (!node_child(hair->node, "grip"))
        hair->def.grip = def.grip;
    if (!node_child(hair->node, "toss"))
        hair->def.toss = def.toss;
}

bool transfer_groom(mane_groom *groom, struct hair *hair, const struct rig *rig,
                    const struct model *surface, uint32_t threads) {
    if (rig && !rig->findings.has_head)
        return fail_at(node_child(hair->node, "fit"),
                       "needs a head, and none was found in %s; give body.head_bone", rig->path);
    suit_head(hair, rig, surface);
    struct origin origin = {.model.arena = hair->arena};
    if (!hair->fit.from)
        stand_upright(hair, mane_groom_strands(groom));
    bool ok = (!hair->fit.from || load_origin(&origin, hair, mane_groom_strands(groom))) &&
              prepare_groom(groom, hair, &origin.model);
    if (ok && !hair->fit.from && v3_length(crown_of(mane_groom_strands(groom))) == 0)
        report_warning(hair->arena,
                       "the roots of %s do not cover a round scalp, so the head that they were "
                       "made for is a rough guess; hair.%s.fit.from names it",
                       hair->file ? hair->file : "the points", hair->node->key);
    ok = ok && fit_to_body(groom, hair, &origin, rig, surface, threads);
    model_free(&origin.model);
    rig_free(origin.rig);
    return ok;
}
