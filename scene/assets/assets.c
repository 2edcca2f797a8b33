#include "assets.h"

#include "fit.h"
#include "growing.h"
#include "guess.h"
#include "measures.h"
#include "parts.h"
#include "period.h"
#include "placing.h"
#include "provenance.h"
#include "replay.h"
#include "root_colors.h"
#include "scene/keys/motion.h"
#include "skull.h"
#include "transfer.h"

bool fail_for_hair(const struct hair *hair, const mane_error *error) {
    if (hair->file)
        return fail_about(hair->arena, hair->file, error);
    report_at(hair->node, "cannot be simulated: %s", error->message);
    hair->arena->caller->error.status = error->status;
    return false;
}

// Or 0 to keep the strands as they are. Most splines lie off their control points, so they are
// traced.
static uint32_t segments_for(const mane_groom *groom, const struct hair *hair) {
    enum { FEWEST_ON_A_SPLINE = 16 };
    const mane_labels *labels = mane_groom_labels(groom);
    const mane_strands *strands = mane_groom_strands(groom);
    bool is_off = false;
    for (uint32_t i = 0; i < labels->object_count; i++)
        is_off |= labels->objects[i].basis == MANE_BASIS_BEZIER ||
                  labels->objects[i].basis == MANE_BASIS_BSPLINE;
    if (hair->segments || !is_off)
        return hair->segments;
    uint32_t most = FEWEST_ON_A_SPLINE;
    for (uint32_t i = 0; i < strands->count; i++)
        most = u_max(most, strands->offsets[i + 1] - strands->offsets[i] - 1);
    return most;
}

bool place_groom(mane_groom *groom, const struct hair *hair, const mane_mesh *head) {
    affine transform = to_metres(hair->placement);
    mane_mend_def mend = mane_default_mend_def();
    mend.head = head;
    mend.reverse = hair->reverse == REVERSE_BACKWARD;
    mend.reverse_all = hair->reverse == REVERSE_ALL;
    uint32_t segments = segments_for(groom, hair);
    mane_error error;
    return !(mane_groom_transform(groom, &transform, &error) ||
             mane_groom_mend(groom, &mend, &error) ||
             (segments && mane_groom_resample(groom, segments, &error))) ||
           fail_for_hair(hair, &error);
}

// A head is evidence only if the hair is rooted on it. Without one, a few strands that seem
// backward prove nothing.
static bool turn_if_backward(mane_groom *groom, const struct hair *hair, const mane_mesh *head) {
    if (!hair->file || node_child(hair->node, "reverse"))
        return true;
    mane_faults faults = mane_default_faults();
    mane_error error;
    if (mane_groom_inspect(groom, head, &faults, &error))
        return fail_for_hair(hair, &error);
    uint32_t count = mane_groom_strands(groom)->count - faults.bare;
    if (head && faults.adrift > count / 2)
        return turn_if_backward(groom, hair, NULL);
    if (faults.backward <= (head ? 0 : count / 5) ||
        (!head && is_put_up(mane_groom_strands(groom))))
        return true;
    report_warning(
        hair->arena,
        "%s: turned round %u of %u strands, which ran from tip to root; reverse: false in the "
        "hair's keys keeps them as stored",
        hair->file, faults.backward, count);
    mane_mend_def mend = mane_default_mend_def();
    mend.head = head;
    mend.reverse = true;
    return !mane_groom_mend(groom, &mend, &error) || fail_for_hair(hair, &error);
}

// The camera is framed from the hair as it sits on the body.
static bool prepare_replay(mane_groom **groom, const struct hair *hair, const struct body *body) {
    double time = mane_groom_labels(*groom)->start < 0 ? 0 : FIRST_FRAME;
    mane_groom_destroy(*groom);
    if (!(*groom = replayed_at(hair, time)))
        return false;
    uint32_t count = mane_groom_strands(*groom)->count;
    if (hair->strands != ALL_STRANDS && hair->strands != count)
        return fail_at(node_child(hair->node, "strands"), "must be the %u that are replayed",
                       count);
    affine to_world = pose_seen_from((mane_dvec3){0}, pose_at(body, hair->replay_start));
    affine to_body = affine_inverse(&to_world);
    mane_error error;
    return !mane_groom_transform(*groom, &to_body, &error) || fail_for_hair(hair, &error);
}

bool prepare_groom(mane_groom *groom, const struct hair *hair, const struct model *body) {
    mane_mesh head = model_view(body);
    uint32_t repaired = 0;
    mane_error error;
    const mane_mesh *scalp = head.triangle_count ? &head : NULL;
    if (!place_groom(groom, hair, scalp) || !turn_if_backward(groom, hair, scalp))
        return false;
    if (mane_groom_repair(groom, &repaired, &error))
        return fail_for_hair(hair, &error);
    if (repaired)
        report_warning(hair->arena, "%s: repaired %u of %u strands, which had repeated points",
                       hair->file ? hair->file : hair->node->source->name, repaired,
                       mane_groom_strands(groom)->count);
    return hair->strands == ALL_STRANDS ||
           !mane_groom_set_count(groom, hair->strands, hair->def.seed, &error) ||
           fail_for_hair(hair, &error);
}

// Hair that is grown or fitted needs something to lie on.
static bool wants_mannequin(const struct scene *scene) {
    bool grows = false, has_surface = scene->body.mesh;
    for (uint32_t i = 0; i < scene->hair.count; i++)
        grows |= takes_to_body(&scene->hair.items[i]);
    for (uint32_t i = 0; i < scene->body.colliders.count; i++)
        has_surface |= scene->body.colliders.items[i].shape != MANE_PLANE;
    return grows && !has_surface;
}

static void load_paint(struct paint *paint, const struct body *body, const struct rig *rig,
                       const struct model *model) {
    if (!body->materials)
        return;
    paint_load(paint, rig, model);
    bool uses_color = false;
    for (uint32_t i = 0; i < model->patch_count; i++)
        uses_color |= !paint_covers(paint, &model->patches[i]);
    if (body->has_color && !uses_color)
        report_warning(rig->arena,
                       "%s has colours of its own, so body.color needs body.materials: false",
                       body->mesh);
}

// Nothing is guessed of an ornament, and it stands as its file poses it.
static bool load_ornament(const struct scene *scene, struct ornament_mesh *mesh,
                          const struct body *body) {
    struct rig *rig = rig_load(scene->arena, body->mesh);
    struct placement placement = body->placement;
    placement.has_scale = placement.has_up = true;
    bool ok = rig && rig_interpret(rig, body, placement, NULL, false);
    if (ok) {
        struct model *model = &mesh->model;
        *model = rig_model(rig);
        mane_error error;
        ok = !mane_character_read_vertices(rig->character, model->positions, model->normals,
                                           &error) ||
             fail_about(scene->arena, body->mesh, &error);
        load_paint(&mesh->paint, body, rig, model);
    }
    rig_free(rig);
    return ok;
}

static bool load_body(struct assets *assets, struct scene *scene, bool guesses) {
    struct body *body = &scene->body;
    if (body->mesh && !body->is_mannequin &&
        (!(assets->rig = rig_load(scene->arena, body->mesh)) ||
         (guesses && !take_body_for_hair(assets, scene))))
        return false;
    if (wants_mannequin(scene)) {
        report_warning(scene->arena, "the body has no mesh, so the hair %s on the mannequin",
                       scene->hair.items->mesh ? "lies" : "grows");
        body->mesh = MANNEQUIN;
        body->is_mannequin = body->is_stand_in = true;
    }
    return !body->is_mannequin || model_make_mannequin(scene->arena, &assets->body);
}

// A saved salon brings all that these would say.
static bool check_saved_keys(const struct hair *hair) {
    static const char *const keys[] = {
        "scale",  "up",     "strands",   "guides",   "segments", "hold",     "volume",  "travel",
        "pinned", "drape",  "scatter",   "material", "gel",      "salon",    "reverse", "grip",
        "toss",   "preset", "stiffness", "damping",  "shape",    "position", "rotation"};
    for (size_t i = 0; i < COUNT(keys); i++)
        if (node_child(hair->node, keys[i]))
            return fail_at(node_child(hair->node, keys[i]),
                           "cannot go with %s, which holds a whole salon", hair->file);
    return !hair->replay || fail_at(node_child(hair->node, "replay"), "is not for a salon");
}

static bool load_groom(struct assets *assets, struct scene *scene, uint32_t index) {
    struct hair *hair = &scene->hair.items[index];
    mane_groom **groom = &assets->grooms[index];
    mane_error error;
    if (!hair->file)
        return !hair->listed.count || !mane_groom_create(&hair->listed, NULL, groom, &error) ||
               fail_for_hair(hair, &error);
    *groom = request_groom(scene->arena, hair->file, FIRST_FRAME,
                           hair->fit.present ? NULL : &assets->salons[index]);
    assets->findings[index].is_saved_salon = assets->salons[index].bytes;
    if (!*groom || assets->salons[index].bytes)
        return *groom && check_saved_keys(hair);
    if (!take_up_replay(scene, hair, *groom))
        return false;
    assets->findings[index].is_replayed = hair->replay;
    scene->has_water |= !hair->replay && mane_groom_strands(*groom)->wetness;
    return take_provenance(scene, hair, mane_groom_labels(*groom)->description);
}

static bool place_body(struct assets *assets, struct scene *scene, const mane_strands *strands,
                       bool guesses) {
    if (!assets->rig) {
        if (guesses && strands)
            guess_placement(scene, strands, &assets->body);
        affine transform = to_metres(scene->body.placement);
        model_transform(&assets->body, &assets->body, &transform);
        return true;
    }
    if (!place_rig(assets->rig, scene, strands, guesses))
        return false;
    assets->body = rig_model(assets->rig);
    load_paint(&assets->paint, &scene->body, assets->rig, &assets->body);
    assets->playback = playback_create(assets->rig, &scene->body);
    return assets->playback;
}

// With no scene the units and axes of a groom are guessed too, but a saved salon's are known.
static bool place_all(struct assets *assets, struct scene *scene, bool guesses) {
    if (!guesses || assets->salons[0].bytes) {
        const mane_strands *strands = NULL;
        for (uint32_t i = 0; !strands && i < assets->groom_count; i++)
            if (!takes_to_body(&scene->hair.items[i]))
                strands = mane_groom_strands(assets->grooms[i]);
        return place_body(assets, scene, strands, false);
    }
    if (takes_to_body(scene->hair.items)) // The first hair decides.
        return place_body(assets, scene, NULL, true);

    mane_strands whole = join_parts(scene, assets->grooms);
    bool ok = place_body(assets, scene, &whole, true);
    place_parts(scene, assets->grooms, assets->salons);
    arena_release((void *)whole.offsets);
    arena_release((void *)whole.points);
    return ok;
}

static bool wants_body_color(const struct hair *hair, const struct assets *assets) {
    bool textured = false;
    for (uint32_t i = 0; i < assets->paint.material_count; i++)
        textured |= assets->paint.materials[i].surface.texture.width > 0;
    return hair->has_body_color || (hair->style == MANE_STYLE_FUR && !hair->has_color && textured);
}

// Swaps the groom for one that has colours.
static bool take_body_color(mane_groom **groom, const struct hair *hair,
                            const struct assets *assets, const struct body *body) {
    mane_groom *plain = *groom;
    mane_strands strands = mane_strands_copy(mane_groom_strands(plain));
    vec3 *colors = arena_allocate(hair->arena, point_count(&strands), sizeof *colors);
    color_from_roots(&strands, &assets->body, &assets->paint, &body->surface, colors);
    strands.colors = colors;
    mane_error error;
    *groom = NULL;
    bool ok = !mane_groom_create(&strands, NULL, groom, &error) || fail_for_hair(hair, &error);
    mane_groom_destroy(plain);
    arena_release(colors);
    return ok;
}

static bool make_groom(struct assets *assets, struct scene *scene, uint32_t index,
                       uint32_t threads) {
    struct hair *hair = &scene->hair.items[index];
    if (is_modelled(hair))
        return make_modelled(assets, scene, index, threads);
    if (hair->replay)
        return prepare_replay(&assets->grooms[index], hair, &scene->body);
    if (!takes_to_body(hair))
        return assets->salons[index].bytes ||
               prepare_groom(assets->grooms[index], hair, &assets->body);
    struct model solids = {.arena = scene->arena};
    for (uint32_t i = 0; i < scene->body.colliders.count; i++)
        model_add_collider(&solids, &scene->body.colliders.items[i]);
    const struct model *surface = scene->body.mesh ? &assets->body : &solids;
    if (is_grown(hair))
        assets->grooms[index] =
            grow_hair(hair, assets->rig, surface, assets->grooms, index, threads);
    bool ok = is_grown(hair)
                  ? assets->grooms[index] != NULL
                  : transfer_groom(assets->grooms[index], hair, assets->rig, surface, threads);
    model_free(&solids);
    return ok && (!wants_body_color(hair, assets) ||
                  take_body_color(&assets->grooms[index], hair, assets, &scene->body));
}

static void note_misfit(struct assets *assets, const struct scene *scene, uint32_t index) {
    const struct hair *hair = &scene->hair.items[index];
    const mane_strands *strands = mane_groom_strands(assets->grooms[index]);
    if (!hair->file || hair->replay || !assets->body.triangle_count)
        return;
    assets->findings[index].is_adrift =
        !isfinite(root_gap(&assets->body, AS_STORED, strands, AS_STORED));
    if (is_buried(&assets->body, strands))
        report_warning(scene->arena,
                       "%s lies inside %s, which hides it; check the scale and up axis of each",
                       hair->file, scene->body.mesh);
    else if (is_far_from(&assets->body, strands))
        report_warning(scene->arena,
                       "the roots of %s are far from %s, so it may not be this groom's head; "
                       "hair.%s.fit=true carries it there",
                       hair->file, scene->body.mesh, hair->node->key);
}

// Without it the wind would blow the hair through where the head should be.
static void fit_skull(struct assets *assets, const struct scene *scene) {
    const struct hair *hair = scene->hair.items;
    if (scene->body.mesh || scene->body.colliders.items || !hair->file || hair->replay)
        return;
    assets->skull = skull_under(mane_groom_strands(assets->grooms[0]));
    if (assets->skull.radius > 0)
        report_warning(
            scene->arena,
            "%s has no head, so an unseen ball of radius %.3g m stands in for one; body.mesh gives "
            "the real one",
            hair->file, assets->skull.radius);
}

bool assets_load(struct assets *assets, struct scene *scene, const mane_scene_def *def) {
    uint32_t ornaments = scene->accessories.count + scene->props.count;
    *assets = (struct assets){
        .grooms = arena_allocate(scene->arena, scene->hair.count, sizeof(mane_groom *)),
        .salons = arena_allocate(scene->arena, scene->hair.count, sizeof *assets->salons),
        .findings = arena_allocate(scene->arena, scene->hair.count, sizeof *assets->findings),
        .modelled = arena_allocate(scene->arena, scene->hair.count, sizeof *assets->modelled),
        .groom_count = scene->hair.count,
        .keeps_bind_pose = def->driven,
        .ornament_meshes = arena_allocate(scene->arena, ornaments, sizeof *assets->ornament_meshes),
        .body.arena = scene->arena};
    bool ok = load_body(assets, scene, def->guess);
    for (uint32_t i = 0; ok && i < ornaments; i++)
        ok = load_ornament(scene, &assets->ornament_meshes[i], &scene_ornament(scene, i)->body);
    for (uint32_t i = 0; ok && i < scene->hair.count; i++)
        ok = load_groom(assets, scene, i);
    ok = ok && place_all(assets, scene, def->guess);
    for (uint32_t i = 0; ok && i < scene->hair.count; i++)
        ok = make_groom(assets, scene, i, def->threads);
    for (uint32_t i = 0; ok && i < scene->hair.count; i++)
        note_misfit(assets, scene, i);
    if (ok && def->guess && !assets->salons[0].bytes)
        fit_skull(assets, scene);
    return ok && (!scene->loop || fit_to_period(scene, assets->playback));
}

void assets_free_grooms(struct assets *assets) {
    for (uint32_t i = 0; i < assets->groom_count; i++) {
        if (assets->grooms[i] && !assets->findings[i].is_replayed &&
            !mane_groom_labels(assets->grooms[i])->object_count) {
            mane_groom_destroy(assets->grooms[i]);
            assets->grooms[i] = NULL;
        }
        arena_release(assets->salons[i].request);
        assets->salons[i] = (struct saved_salon){0};
    }
}

void assets_free(struct assets *assets) {
    for (uint32_t i = 0; i < assets->groom_count; i++)
        mane_groom_destroy(assets->grooms[i]);
}
