// Bodies and hair that borrow their arrays from an asset.
#include "sim/asset.h"

#include <string.h>

// Each array of a prepared hair, and the parts of a hair that rewrite it.
static const struct {
    size_t offset;
    uint32_t parts;
} arrays[] = {
    {offsetof(mane_hair, guides.strands), 0},
    {offsetof(mane_hair, guides.batches), MN_MOTION},
    {offsetof(mane_hair, guides.activity), MN_MOTION},
    {offsetof(mane_hair, guides.segments), MN_MOTION},
    {offsetof(mane_hair, guides.links), MN_LINKS},
    {offsetof(mane_hair, guides.anchors), MN_ANCHORS},
    {offsetof(mane_hair, guides.fastenings), MN_LINKS},
    {offsetof(mane_hair, rods.all), 0},
    {offsetof(mane_hair, rods.of_guides), 0},
    {offsetof(mane_hair, rods.girths), MN_CLEARANCES},
    {offsetof(mane_hair, rods.carriers), MN_MOTION},
    {offsetof(mane_hair, rods.guides.strands), 0},
    {offsetof(mane_hair, rods.guides.batches), MN_MOTION},
    {offsetof(mane_hair, rods.guides.activity), MN_MOTION},
    {offsetof(mane_hair, rods.guides.segments), MN_MOTION},
    {offsetof(mane_hair, rods.guides.links), MN_LINKS},
    {offsetof(mane_hair, rods.guides.anchors), MN_ANCHORS},
    {offsetof(mane_hair, rods.guides.fastenings), MN_LINKS},
    {offsetof(mane_hair, followers.anchors), MN_ANCHORS},
    {offsetof(mane_hair, followers.packets), 0},
    {offsetof(mane_hair, followers.shapes), 0},
    {offsetof(mane_hair, followers.clearances), MN_CLEARANCES},
    {offsetof(mane_hair, followers.guide_shapes), 0},
    {offsetof(mane_hair, followers.sway), MN_MOTION},
    {offsetof(mane_hair, followers.farthest), MN_MOTION},
    {offsetof(mane_hair, followers.leaders), 0},
    {offsetof(mane_hair, followers.leads), 0},
};
enum { ARRAY_COUNT = sizeof arrays / sizeof *arrays };

static void *array_of(const mane_hair *hair, size_t i) {
    void *array;
    memcpy((void *)&array, (const char *)hair + arrays[i].offset, sizeof array);
    return array;
}

static bool is_borrowed(const mane_hair *hair, size_t i) {
    return hair->asset && array_of(hair, i) && array_of(hair, i) == array_of(&hair->asset->hair, i);
}

mane_status mn_hair_unshare(mane_hair *hair, uint32_t parts, mane_error *error) {
    const mane_allocator *allocator = &hair->body->world->def.allocator;
    for (size_t i = 0; i < ARRAY_COUNT; i++)
        if (arrays[i].parts & parts && is_borrowed(hair, i)) {
            void *copy = mn_clone(allocator, array_of(hair, i));
            if (!copy)
                return MN_OUT_OF_MEMORY(error);
            memcpy((char *)hair + arrays[i].offset, (void *)&copy, sizeof copy);
        }
    return MANE_OK;
}

void mn_hair_release_arrays(mane_hair *hair, const mane_allocator *allocator) {
    for (size_t i = 0; i < ARRAY_COUNT; i++)
        if (!is_borrowed(hair, i))
            mn_release(allocator, array_of(hair, i));
    if (!hair->asset) {
        mane_groom_destroy(hair->groom);
        mane_groom_destroy(hair->rods.groom);
    }
}

box mn_groomed_bounds(const mane_hair *hair) {
    const mane_strands *strands = mane_groom_strands(hair->groom);
    return hair->asset ? hair->asset->bounds
                       : box_of(strands->points, strands->offsets[strands->count]);
}

mane_status mane_asset_create_body(mane_asset *asset, mane_world *world, const mane_pose *pose,
                                   mane_body **body, mane_error *error) {
    MN_REQUIRE(asset, error);
    MN_TRY(mn_world_check(world, error));
    MN_REQUIRE(body, error);
    mane_body_def def = asset->body;
    if (pose)
        MN_TRY(mn_take_pose(&def.pose, pose, error));
    MN_TRY(mn_body_create(world, &def, asset->field, body, error));
    (*body)->asset = asset;
    asset->users++;
    return MANE_OK;
}

static bool fits(const mane_asset *asset, const mane_body *body) {
    const mane_body_def *def = &asset->body;
    if (body->colliders.count != def->collider_count || !body->field != !asset->field ||
        !body->skin == def->deforms)
        return false;
    for (uint32_t i = 0; i < def->collider_count; i++)
        if (body->colliders.rest[i].shape != def->colliders[i].shape ||
            !same_collider(&body->colliders.rest[i], &def->colliders[i]))
            return false;
    return (!body->field || body->field->digest == asset->field->digest) &&
           (!body->skin || body->skin->rest.vertex_count == asset->mesh.vertex_count);
}

// The force that holds the style is in the body's units, and per inner step.
static mane_status relink(mane_hair *hair, mane_error *error) {
    MN_TRY(mn_hair_unshare(hair, MN_LINKS, error));
    hair->gravity =
        v3_scale(hair->gravity, hair->asset->scale / hair->body->root_frame->goal.scale);
    mn_hair_relink(hair);
    return MANE_OK;
}

// The skin's frame rides under the body's first hair, so any later one turns with its triangles.
static mane_status turn_with_triangles(mane_hair *hair, mane_error *error) {
    MN_TRY(mn_hair_unshare(hair, MN_ANCHORS, error));
    for (uint32_t i = 0; i < hair->guides.batch_count; i++)
        hair->guides.anchors[i].turns = true;
    for (uint32_t i = 0; i < hair->rods.guides.batch_count; i++)
        hair->rods.guides.anchors[i].turns = true;
    for (uint32_t i = 0; i < hair->followers.packet_count; i++)
        hair->followers.anchors[i].turns = true;
    return MANE_OK;
}

static mane_status adapt(mane_hair *hair, mane_error *error) {
    const mane_asset *asset = hair->asset;
    mane_body *body = hair->body;
    MN_TRY(mn_hair_unshare(hair, MN_MOTION, error));
    if (body->skin && body->has_pivot && !hair->guides.anchors->turns)
        MN_TRY(turn_with_triangles(hair, error));
    if (asset->step != (float)body->world->clock.step ||
        asset->scale != body->root_frame->goal.scale)
        MN_TRY(relink(hair, error));
    if (asset->field && !mn_body_spare(body, asset->field->spared))
        return MN_OUT_OF_MEMORY(error);
    return MANE_OK;
}

mane_status mane_asset_create_hair(mane_asset *asset, mane_body *body, mane_hair **hair,
                                   mane_error *error) {
    MN_REQUIRE(asset, error);
    MN_TRY(mn_body_check(body, error));
    MN_REQUIRE(hair, error);
    if (!fits(asset, body))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "the body's mesh, mesh_detail or colliders are not those of the asset");
    mane_hair *made = mn_duplicate(&body->world->def.allocator, &asset->hair, 1, sizeof *made);
    if (!made)
        return MN_OUT_OF_MEMORY(error);
    made->body = body;
    made->asset = asset;
    asset->users++;
    return mn_hair_finish(made, adapt(made, error), hair, error);
}
