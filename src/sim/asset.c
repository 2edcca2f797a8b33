// Making an asset, and letting go of it.
#include "sim/asset.h"

static bool copy_body_def(mane_asset *asset, const mane_body_def *def, const mane_mesh *mesh) {
    const mane_allocator *allocator = &asset->allocator;
    mane_body_def *kept = &asset->body;
    *kept = *def;
    kept->mesh = def->mesh ? &asset->mesh : NULL;
    kept->colliders =
        mn_duplicate(allocator, def->colliders, def->collider_count, sizeof(mane_collider));
    kept->influences =
        mn_duplicate(allocator, def->influences, mesh->vertex_count, sizeof(mane_influence));
    return !kept->colliders == !def->colliders && !kept->influences == !def->influences &&
           (!def->mesh || mn_copy_surface(&asset->mesh, mesh, allocator));
}

mane_status mn_asset_begin(const mane_world *world, const mane_body_def *body, mane_asset **made,
                           mane_error *error) {
    mane_body_def def;
    mane_mesh mesh;
    MN_TRY(mn_take_body_def(&def, &mesh, body, error));
    mane_asset *asset = *made = MN_NEW(&world->def.allocator, mane_asset, 1);
    if (!asset)
        return MN_OUT_OF_MEMORY(error);
    asset->allocator = world->def.allocator;
    asset->users = 1;
    return copy_body_def(asset, &def, &mesh) ? MANE_OK : MN_OUT_OF_MEMORY(error);
}

bool mn_asset_reserve(mane_asset *asset) {
    const mane_strands *strands = mane_groom_strands(asset->hair.groom);
    const mane_allocator *allocator = &asset->allocator;
    asset->kinship = (mn_kinship){strands, MN_NEW(allocator, uint8_t, strands->count),
                                  MN_NEW(allocator, mn_lead, strands->count)};
    asset->nearest = asset->body.deforms ? MN_NEW(allocator, uint32_t, strands->count) : NULL;
    return asset->kinship.tiers && asset->kinship.leads && (asset->nearest || !asset->body.deforms);
}

mane_status mn_asset_end(mane_world *world, mane_asset *made, mane_status status,
                         mane_asset **asset) {
    if (status == MANE_OK) {
        const mane_body *body = made->hair.body;
        mn_field_release(made->field, &made->allocator);
        made->field = mn_field_share(body->field);
        made->bounds = mn_groomed_bounds(&made->hair);
        made->step = (float)world->clock.step;
        made->scale = body->root_frame->goal.scale;
        made->hair.body = NULL;
        *asset = made;
    } else
        mane_asset_destroy(made);
    mane_world_destroy(world);
    return status;
}

static mane_status build(mane_world *world, const mane_body_def *body_def,
                         const mane_hair_def *hair_def, mane_asset **made, mane_error *error) {
    MN_TRY(mn_asset_begin(world, body_def, made, error));
    mane_asset *asset = *made;
    mane_hair *hair = &asset->hair;
    mane_body *body;
    mane_hair_def def;
    MN_TRY(mn_body_create(world, &asset->body, NULL, &body, error));
    MN_TRY(mn_take_hair_def(&def, body, hair_def, error));
    MN_TRY(mn_hair_shape(hair, body, &def, error));
    if (!mn_asset_reserve(asset) || !mn_hair_prepare(hair, &asset->kinship, asset->nearest))
        return MN_OUT_OF_MEMORY(error);
    return MANE_OK;
}

mane_status mane_asset_create(const mane_world_def *world_def, const mane_body_def *body,
                              const mane_hair_def *hair, mane_asset **asset, mane_error *error) {
    MN_REQUIRE(asset, error);
    mane_world *world;
    mane_asset *made = NULL;
    MN_TRY(mane_world_create(world_def, &world, error));
    mane_status status = build(world, body, hair, &made, error);
    return mn_asset_end(world, made, status, asset);
}

void mane_asset_destroy(mane_asset *asset) {
    if (!asset || --asset->users > 0)
        return;
    const mane_allocator *allocator = &asset->allocator;
    mn_hair_release_arrays(&asset->hair, allocator);
    mn_field_release(asset->field, allocator);
    const void *arrays[] = {
        asset->body.colliders, asset->body.influences, asset->mesh.positions, asset->mesh.indices,
        asset->kinship.tiers,  asset->kinship.leads,   asset->nearest,        asset};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(allocator, arrays[i]);
}
