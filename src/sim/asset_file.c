// An asset as a .mane file. docs/formats.md has the layout. Nothing in a file is trusted: it holds
// no index that is not checked here, and what is quick to work out again is left out.
#include "sim/asset.h"

#include "formats/mane.h"
#include "sim/direction.h"

// Of the parts that only save time. Raise it when the choice of guides, leaders or triangles,
// or the distances of a field, would come out otherwise. Files of another version are rebuilt.
enum { READY_VERSION = 2 };
enum { COLLIDER_BYTES = 32, INFLUENCE_BYTES = 24 };
enum { HAS_MESH = 1, DEFORMS = 2, HAS_INFLUENCES = 4 };

// The fields of four bytes that the two stable parts start with. A new field needs a new part,
// which older files lack.
#define HAIR(field) offsetof(mane_hair, field)
static const size_t hair_words[] = {
    HAIR(def.guides),
    HAIR(def.detail_levels),
    HAIR(def.pinned),
    HAIR(def.seed),
    HAIR(def.material.diameter),
    HAIR(def.material.density),
    HAIR(def.material.youngs_modulus),
    HAIR(def.material.shear_modulus),
    HAIR(def.material.friction),
    HAIR(def.hold),
    HAIR(def.volume),
    HAIR(def.travel),
    HAIR(def.scatter),
    HAIR(def.grip),
    HAIR(def.toss),
    HAIR(gravity.x),
    HAIR(gravity.y),
    HAIR(gravity.z),
};
#define BODY(field) offsetof(mane_body_def, field)
static const size_t body_words[] = {
    BODY(collider_count),  BODY(bone_count),      BODY(mesh_detail),     BODY(teleport_distance),
    BODY(teleport_angle),  BODY(pose.rotation.x), BODY(pose.rotation.y), BODY(pose.rotation.z),
    BODY(pose.rotation.w), BODY(pose.scale.x),    BODY(pose.scale.y),    BODY(pose.scale.z),
};
enum {
    HAIR_WORDS = sizeof hair_words / sizeof *hair_words,
    BODY_WORDS = sizeof body_words / sizeof *body_words
};

// ---- Saving ----

static void put_strands(const void *context, mn_sink *sink) {
    mn_put_strands(mane_groom_strands(((const mane_asset *)context)->hair.groom), sink);
}

static void put_hair(const void *context, mn_sink *sink) {
    const mane_asset *asset = context;
    for (size_t i = 0; i < HAIR_WORDS; i++)
        mn_put_words(sink, (const char *)&asset->hair + hair_words[i], 1);
}

static void put_direction(const void *context, mn_sink *sink) {
    mn_put_direction(&((const mane_asset *)context)->hair.def, sink);
}

static void put_detail(const void *context, mn_sink *sink) {
    mn_put_u32(sink, ((const mane_asset *)context)->hair.def.detail_levels);
}

static void put_body(const void *context, mn_sink *sink) {
    const mane_asset *asset = context;
    const mane_body_def *def = &asset->body;
    const mane_mesh *mesh = &asset->mesh;
    for (size_t i = 0; i < BODY_WORDS; i++)
        mn_put_words(sink, (const char *)def + body_words[i], 1);
    mn_put_f64(sink, def->pose.position.x);
    mn_put_f64(sink, def->pose.position.y);
    mn_put_f64(sink, def->pose.position.z);
    mn_put_u32(sink, (def->mesh ? HAS_MESH : 0) | (def->deforms ? DEFORMS : 0) |
                         (def->influences ? HAS_INFLUENCES : 0));
    mn_put_u32(sink, mesh->vertex_count);
    mn_put_u32(sink, mesh->triangle_count);
    box spared = asset->field ? asset->field->spared : box_empty();
    mn_put_words(sink, &spared, sizeof spared / 4);
    for (uint32_t i = 0; i < def->collider_count; i++) {
        mn_put_u32(sink, def->colliders[i].shape);
        mn_put_vec3(sink, def->colliders[i].a);
        mn_put_vec3(sink, def->colliders[i].b);
        mn_put_f32(sink, def->colliders[i].radius);
    }
    mn_put_words(sink, mesh->positions, 3 * (size_t)mesh->vertex_count);
    mn_put_words(sink, mesh->indices, 3 * (size_t)mesh->triangle_count);
    for (uint32_t i = 0; def->influences && i < mesh->vertex_count; i++) {
        for (int k = 0; k < 4; k++)
            mn_put_u16(sink, def->influences[i].bones[k]);
        mn_put_words(sink, def->influences[i].weights, 4);
    }
}

static void put_ready(const void *context, mn_sink *sink) {
    const mane_asset *asset = context;
    mn_put_u32(sink, READY_VERSION);
    for (uint32_t i = 0; i < mane_groom_strands(asset->hair.groom)->count; i++) {
        mn_put_u32(sink, asset->kinship.tiers[i]);
        mn_put_words(sink, &asset->kinship.leads[i], sizeof(mn_lead) / 4);
        if (asset->nearest)
            mn_put_u32(sink, asset->nearest[i]);
    }
    for (int level = 0; asset->field && !asset->body.deforms && level < FIELD_LEVELS; level++) {
        const mn_grid *grid = &asset->field->grids[level];
        for (uint32_t i = 0; i < grid->capacity; i++)
            mn_put_u16(sink, (uint16_t)grid->distances[i]);
    }
}

mane_status mane_asset_save(const mane_asset *asset, const mane_writer *writer, mane_error *error) {
    static const mn_part parts[] = {{"STRD", put_strands},   {"HAIR", put_hair},
                                    {"DRCT", put_direction}, {"DETL", put_detail},
                                    {"BODY", put_body},      {"REDY", put_ready}};
    MN_REQUIRE(asset, error);
    MN_REQUIRE(writer, error);
    MN_REQUIRE(writer->write, error);
    mn_sink sink = {.writer = *writer};
    mn_put_mane(parts, sizeof parts / sizeof *parts, asset, &sink);
    return mn_sink_close(&sink, error);
}

// ---- Loading ----

typedef struct loading {
    const uint8_t *data;
    size_t size;
    mane_allocator allocator;
    mane_body_def body;
    mane_mesh mesh;
    box spared;
} loading;

static mane_status take_body_arrays(loading *in, mn_source *part, bool skinned, mane_error *error) {
    uint32_t vertices = in->mesh.vertex_count, triangles = in->mesh.triangle_count;
    mane_collider *colliders = MN_NEW(&in->allocator, mane_collider, in->body.collider_count);
    vec3 *positions = MN_NEW(&in->allocator, vec3, vertices);
    uint32_t *indices = MN_NEW(&in->allocator, uint32_t, 3 * (size_t)triangles);
    mane_influence *influences = skinned ? MN_NEW(&in->allocator, mane_influence, vertices) : NULL;
    in->body.colliders = colliders;
    in->body.influences = influences;
    in->mesh.positions = positions;
    in->mesh.indices = indices;
    if (!colliders || !positions || !indices || (skinned && !influences))
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < in->body.collider_count; i++) {
        uint32_t shape = mn_take_u32(part);
        MN_TRY(mn_check_range("a collider's shape", shape, MANE_SPHERE, MANE_PLANE, error));
        colliders[i].shape = (mane_shape)shape;
        colliders[i].a = mn_take_vec3(part);
        colliders[i].b = mn_take_vec3(part);
        colliders[i].radius = mn_take_f32(part);
    }
    mn_take_words(part, positions, 3 * (size_t)vertices);
    mn_take_words(part, indices, 3 * (size_t)triangles);
    for (uint32_t i = 0; skinned && i < vertices; i++) {
        for (int k = 0; k < 4; k++)
            influences[i].bones[k] = (uint16_t)load_u16(mn_take_bytes(part, 1, 2));
        mn_take_words(part, influences[i].weights, 4);
    }
    return MANE_OK;
}

static mane_status take_body(loading *in, mn_source part, mane_error *error) {
    mane_body_def *def = &in->body;
    for (size_t i = 0; i < BODY_WORDS; i++)
        mn_take_words(&part, (char *)def + body_words[i], 1);
    const uint8_t *at = mn_take_bytes(&part, 3, sizeof(double));
    if (at)
        def->pose.position = (mane_dvec3){load_f64(at), load_f64(at + 8), load_f64(at + 16)};
    uint32_t flags = mn_take_u32(&part);
    def->mesh = flags & HAS_MESH ? &in->mesh : NULL;
    def->deforms = flags & DEFORMS;
    in->mesh.vertex_count = mn_take_u32(&part);
    in->mesh.triangle_count = mn_take_u32(&part);
    mn_take_words(&part, &in->spared, sizeof in->spared / 4);
    mn_source rest = part;
    mn_take_bytes(&rest, def->collider_count, COLLIDER_BYTES);
    mn_take_bytes(&rest, (uint64_t)in->mesh.vertex_count + in->mesh.triangle_count, 12);
    mn_take_bytes(&rest, flags & HAS_INFLUENCES ? in->mesh.vertex_count : 0, INFLUENCE_BYTES);
    MN_TRY(mn_check_part_end(&rest, "BODY", error));
    if (!v3_finite(in->spared.low) || !v3_finite(in->spared.high))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the box around its roots is NaN or infinite");
    return take_body_arrays(in, &part, flags & HAS_INFLUENCES, error);
}

static mane_status take_hair(const loading *in, mane_hair *hair, mane_error *error) {
    mn_source part = mn_find_part(in->data, in->size, "HAIR");
    hair->def = mane_default_hair_def();
    for (size_t i = 0; i < HAIR_WORDS; i++)
        mn_take_words(&part, (char *)hair + hair_words[i], 1);
    MN_TRY(mn_check_part_end(&part, "HAIR", error));
    // In a file without that part, one level was only the default.
    if (hair->def.detail_levels == 1 && !mn_find_part(in->data, in->size, "DETL").at)
        hair->def.detail_levels = MANE_MAX_DETAIL_LEVELS;
    MN_TRY(mn_take_direction(&hair->def, in->data, in->size, error));
    MN_TRY(mn_check_vector("gravity", hair->gravity, 1e9, error));
    part = mn_find_part(in->data, in->size, "STRD");
    MN_TRY(mn_take_groom(&part, &in->allocator, &hair->groom, error));
    mane_strands strands;
    MN_TRY(mn_take_strands(&strands, mane_groom_strands(hair->groom), error));
    return mn_check_segments(&strands, error);
}

static mane_status take_kinship(mane_asset *asset, mn_source *part, mane_error *error) {
    const mane_strands *strands = mane_groom_strands(asset->hair.groom);
    mn_kinship *kinship = &asset->kinship;
    kinship->likeness = NULL;
    for (uint32_t i = 0; i < strands->count; i++) {
        kinship->tiers[i] = (uint8_t)u_min(mn_take_u32(part), UINT8_MAX);
        mn_take_words(part, &kinship->leads[i], sizeof(mn_lead) / 4);
        if (asset->nearest) {
            asset->nearest[i] = mn_take_u32(part);
            MN_TRY(mn_check_range("a root's triangle", asset->nearest[i], 0,
                                  asset->mesh.triangle_count - 1, error));
        }
    }
    return mn_check_kinship(kinship, strands, asset->hair.def.detail_levels, &asset->allocator,
                            error);
}

// Only a rigid mesh has its distances stored.
static mane_status take_field(mane_asset *asset, const loading *in, mn_source *part,
                              mane_error *error) {
    mn_field *field = asset->field =
        mn_field_create_blank(&asset->mesh, asset->body.mesh_detail, &asset->allocator);
    if (!field)
        return MN_OUT_OF_MEMORY(error);
    field->spared = in->spared;
    for (mn_grid *grid = field->grids; grid < field->grids + FIELD_LEVELS; grid++) {
        const uint8_t *at = mn_take_bytes(part, grid->capacity, 2);
        for (size_t i = 0; at && i < grid->capacity; i++)
            grid->distances[i] = (int16_t)load_u16(at + 2 * i);
    }
    return MANE_OK;
}

static mane_status take_ready(mane_asset *asset, const loading *in, mane_error *error) {
    mn_source part = mn_find_part(in->data, in->size, "REDY");
    if (mn_take_u32(&part) != READY_VERSION)
        return MANE_OK;
    MN_TRY(take_kinship(asset, &part, error));
    if (asset->body.mesh && !asset->body.deforms)
        MN_TRY(take_field(asset, in, &part, error));
    return mn_check_part_end(&part, "REDY", error);
}

static mane_status take_asset(loading *in, mane_world *world, mane_asset **made,
                              mane_error *error) {
    MN_TRY(take_body(in, mn_find_part(in->data, in->size, "BODY"), error));
    MN_TRY(mn_asset_begin(world, &in->body, made, error));
    mane_asset *asset = *made;
    // A unit rotation keeps its bits, which making it one again would not.
    if (fabsf(q_dot(in->body.pose.rotation, in->body.pose.rotation) - 1) < 1e-6f)
        asset->body.pose = in->body.pose;
    mane_hair *hair = &asset->hair;
    MN_TRY(take_hair(in, hair, error));
    MN_TRY(mn_check_hair_def(&hair->def, error));
    if (!mn_asset_reserve(asset))
        return MN_OUT_OF_MEMORY(error);
    MN_TRY(take_ready(asset, in, error));
    mane_body *body;
    MN_TRY(mn_body_create(world, &asset->body, asset->field, &body, error));
    hair->body = body;
    if ((body->field && !mn_body_spare(body, in->spared)) ||
        !mn_hair_prepare(hair, &asset->kinship, asset->nearest))
        return MN_OUT_OF_MEMORY(error);
    return MANE_OK;
}

mane_status mane_asset_load(const mane_world_def *world_def, const void *data, size_t size,
                            mane_asset **asset, mane_error *error) {
    MN_REQUIRE(data, error);
    MN_REQUIRE(asset, error);
    MN_TRY(mn_check_mane(data, size, error));
    if (!mn_find_part(data, size, "BODY").at)
        return MN_FAIL(error, MANE_ERROR_FORMAT,
                       "the .mane file holds strands or a salon, and not an asset");
    mane_world *world;
    MN_TRY(mane_world_create(world_def, &world, error));
    loading in = {data, size, world->def.allocator, mane_default_body_def(),
                  .mesh = mane_default_mesh()};
    mane_asset *made = NULL;
    mane_error cause;
    mane_status status = take_asset(&in, world, &made, &cause);
    const void *arrays[] = {in.body.colliders, in.body.influences, in.mesh.positions,
                            in.mesh.indices};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(&in.allocator, arrays[i]);
    return mn_blame_file(mn_asset_end(world, made, status, asset), &cause, error);
}
