#include "assets.h"

#include "grooms.h"
#include "growing.h"
#include "guess.h"
#include "root_colors.h"

#include <stdlib.h>

static affine to_metres(struct placement placement) {
    float s = placement.scale;
    switch (placement.up) {
    case AXIS_X:
        return (affine){{0, s, 0}, {-s, 0, 0}, {0, 0, s}, {0, 0, 0}};
    case AXIS_Z:
        return (affine){{s, 0, 0}, {0, 0, -s}, {0, s, 0}, {0, 0, 0}};
    default:
        return (affine){{s, 0, 0}, {0, s, 0}, {0, 0, s}, {0, 0, 0}};
    }
}

bool fail_for_hair(const struct hair *hair, const mane_error *error) {
    if (hair->file)
        return fail_with(hair->file, error);
    return fail_at(hair->node, "cannot be simulated: %s", error->message);
}

static bool prepare_groom(mane_groom *groom, const struct hair *hair) {
    affine transform = to_metres(hair->placement);
    uint32_t repaired = 0;
    mane_error error;
    if (mane_groom_transform(groom, &transform, &error) ||
        (hair->segments && mane_groom_resample(groom, hair->segments, &error)) ||
        mane_groom_repair(groom, &repaired, &error))
        return fail_with(hair->file, &error);
    if (repaired)
        note("%s: repaired %u of %u strands, which had repeated points", hair->file, repaired,
             mane_groom_strands(groom)->count);
    return hair->strands == ALL_STRANDS ||
           !mane_groom_set_count(groom, hair->strands, hair->def.seed, &error) ||
           fail_with(hair->file, &error);
}

// Grown hair needs something to grow on.
static bool wants_mannequin(const struct scene *scene) {
    bool grows = false, has_surface = scene->body.mesh;
    for (uint32_t i = 0; i < scene->hair.count; i++)
        grows |= !scene->hair.items[i].file;
    for (uint32_t i = 0; i < scene->body.colliders.count; i++)
        has_surface |= scene->body.colliders.items[i].shape != MANE_PLANE;
    return grows && !has_surface;
}

static void load_paint(struct assets *assets, const struct body *body) {
    paint_load(&assets->paint, rig_file(assets->rig), &assets->body, body->mesh);
    bool uses_color = false;
    for (uint32_t i = 0; i < assets->body.patch_count; i++)
        uses_color |= !paint_covers(&assets->paint, &assets->body.patches[i]);
    if (body->has_color && !uses_color)
        note("%s has colours of its own, so body.color needs body.materials: false", body->mesh);
}

// The mesh, as stored.
static bool load_body(struct assets *assets, struct scene *scene) {
    struct body *body = &scene->body;
    if (wants_mannequin(scene)) {
        note("the body has no mesh, so the hair grows on the mannequin");
        body->mesh = MANNEQUIN;
        body->is_mannequin = true;
    }
    if (body->is_mannequin)
        return model_make_mannequin(&assets->body);
    if (!body->mesh)
        return true;
    assets->rig = rig_load(body->mesh, &assets->body);
    if (assets->rig && body->materials)
        load_paint(assets, body);
    return assets->rig;
}

static bool load_grooms(struct assets *assets, const struct scene *scene) {
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        const char *file = scene->hair.items[i].file;
        if (!file)
            continue;
        assets->grooms[i] = groom_load(file);
        if (!assets->grooms[i])
            return false;
        if (!mane_groom_strands(assets->grooms[i])->count)
            return fail("%s: the file has no strands", file);
    }
    return true;
}

static bool place_body(struct assets *assets, const struct body *body) {
    affine transform = to_metres(body->placement);
    model_transform(&assets->body, &assets->body, &transform);
    if (body->animation)
        return rig_play(assets->rig, body->animation, &transform);
    rig_free(assets->rig);
    assets->rig = NULL;
    return true;
}

static bool wants_body_color(const struct hair *hair, const struct assets *assets) {
    bool textured = false;
    for (uint32_t i = 0; i < assets->paint.material_count; i++)
        textured |= assets->paint.materials[i].texture.width > 0;
    return hair->has_body_color || (hair->style == MANE_STYLE_FUR && !hair->has_color && textured);
}

// Swaps the groom for one that has colours.
static bool take_body_color(mane_groom **groom, const struct hair *hair,
                            const struct assets *assets, const struct body *body) {
    mane_groom *plain = *groom;
    mane_strands strands = *mane_groom_strands(plain);
    vec3 *colors = allocate(point_count(&strands), sizeof *colors);
    color_from_roots(&strands, &assets->body, &assets->paint, &body->surface, colors);
    strands.colors = colors;
    mane_error error;
    *groom = NULL;
    bool ok = !mane_groom_create(&strands, NULL, groom, &error) || fail_for_hair(hair, &error);
    mane_groom_destroy(plain);
    free(colors);
    return ok;
}

static bool make_groom(struct assets *assets, struct scene *scene, uint32_t index,
                       uint32_t threads) {
    struct hair *hair = &scene->hair.items[index];
    if (hair->file)
        return prepare_groom(assets->grooms[index], hair);
    struct model solids = {0};
    for (uint32_t i = 0; i < scene->body.colliders.count; i++)
        model_add_collider(&solids, &scene->body.colliders.items[i]);
    assets->grooms[index] = grow_hair(hair, scene->body.mesh ? &assets->body : &solids, threads);
    model_free(&solids);
    return assets->grooms[index] &&
           (!wants_body_color(hair, assets) ||
            take_body_color(&assets->grooms[index], hair, assets, &scene->body));
}

bool assets_load(struct assets *assets, struct scene *scene, const struct options *options) {
    *assets = (struct assets){.grooms = allocate(scene->hair.count, sizeof(mane_groom *)),
                              .groom_count = scene->hair.count};
    if (!load_body(assets, scene) || !load_grooms(assets, scene))
        return false;
    if (!has_scene(options) && assets->grooms[0])
        guess_placement(scene, mane_groom_strands(assets->grooms[0]), &assets->body);
    else if (!has_scene(options))
        guess_scale_for_style(scene, &assets->body);
    bool ok = place_body(assets, &scene->body);
    for (uint32_t i = 0; ok && i < scene->hair.count; i++)
        ok = make_groom(assets, scene, i, options->threads);
    return ok;
}

void assets_free_grooms(struct assets *assets) {
    for (uint32_t i = 0; i < assets->groom_count; i++)
        mane_groom_destroy(assets->grooms[i]);
    assets->groom_count = 0;
}

void assets_free(struct assets *assets) {
    assets_free_grooms(assets);
    free(assets->grooms);
    model_free(&assets->body);
    paint_free(&assets->paint);
    rig_free(assets->rig);
}
