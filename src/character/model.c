#include "character/model.h"

#include "base/mesh.h"

#include <string.h>

enum { MOST_MORPHS = 65536, MOST_RULES = 1024, MOST_VERTICES = 3 * MANE_MAX_TRIANGLES };

MN_DEFINE_DEFAULT(mane_node, mane_default_node, .parent = MANE_NONE, .transform = affine_identity())
MN_DEFINE_DEFAULT(mane_part, mane_default_part, .influence_sets = 1)
MN_DEFINE_DEFAULT(mane_character_def, mane_default_character_def, .stated_up = {0, 1, 0},
                  .stated_facing = {0, 0, 1}, .origin_part = MANE_NONE)

// An item of an array of defs, which a program built for an earlier version has at a lesser size.
static const void *item_of(const void *items, uint32_t index) {
    uint32_t size;
    memcpy(&size, items, sizeof size);
    return (const char *)items + (size_t)index * size;
}

static mane_status check_choices(const mane_character_def *def, mane_error *error) {
    MN_TRY(mn_check_range("node_count", def->node_count, 1, MANE_MAX_NODES, error));
    MN_TRY(mn_check_range("part_count", def->part_count, 1, MANE_MAX_PARTS, error));
    MN_TRY(mn_check_range("rule_count", def->rule_count, 0, MOST_RULES, error));
    MN_REQUIRE(def->nodes, error);
    MN_REQUIRE(def->parts, error);
    MN_TRY(mn_check_range("stated_scale", def->stated_scale, 0, 1e9, error));
    MN_TRY(mn_check_range("scale", def->scale, 0, 1e9, error));
    MN_TRY(mn_check_vector("stated_up", def->stated_up, 1e6, error));
    MN_TRY(mn_check_vector("stated_facing", def->stated_facing, 1e6, error));
    MN_TRY(mn_check_vector("up", def->up, 1e6, error));
    MN_TRY(mn_check_vector("facing", def->facing, 1e6, error));
    if (def->origin_part != MANE_NONE)
        MN_TRY(mn_check_range("origin_part", def->origin_part, 0, def->part_count - 1, error));
    for (uint32_t i = 0; i < def->rule_count; i++) {
        MN_REQUIRE(def->rules && def->rules[i].pattern, error);
        MN_TRY(mn_check_range("a rule's kind", def->rules[i].kind, 0, MANE_RULE_ROLE, error));
        MN_TRY(mn_check_range("a rule's role", def->rules[i].role, 0, MANE_ROLE_HELD, error));
    }
    return MANE_OK;
}

static mane_status take_node(mane_node *node, const void *given, uint32_t index,
                             mane_error *error) {
    *node = mane_default_node();
    MN_TRY(mn_take_def(node, given, "node", error));
    if (node->parent != MANE_NONE && node->parent >= index)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "node %u comes before its parent", index);
    if (!affine_is_finite(&node->transform))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "node %u is NaN or infinite", index);
    return MANE_OK;
}

static mane_status check_skin(const mane_part *part, uint32_t node_count, mane_error *error) {
    MN_REQUIRE(part->joints && part->influences, error);
    for (uint32_t i = 0; i < part->joint_count; i++) {
        affine inverse_bind = inverse_bind_of(part, i);
        MN_TRY(mn_check_range("a joint's node", part->joints[i], 0, node_count - 1, error));
        if (!affine_is_finite(&inverse_bind))
            return MN_FAIL(error, MANE_ERROR_ARGUMENT, "an inverse bind is NaN or infinite");
    }
    for (size_t i = 0; i < (size_t)4 * part->mesh->vertex_count * part->influence_sets; i++) {
        const mane_influence *set = &part->influences[i / 4];
        MN_TRY(mn_check_range("a joint's weight", set->weights[i % 4], 0, 1e6, error));
        if (set->weights[i % 4] > 0)
            MN_TRY(mn_check_range("a vertex's joint", set->bones[i % 4], 0, part->joint_count - 1,
                                  error));
    }
    return MANE_OK;
}

static mane_status check_morphs(const mane_part *part, mane_error *error) {
    MN_REQUIRE(part->morphs, error);
    for (uint32_t i = 0; part->morph_weights && i < part->morph_count; i++)
        MN_TRY(mn_check_range("a morph weight", part->morph_weights[i], -1e6, 1e6, error));
    for (size_t i = 0; i < (size_t)part->morph_count * part->mesh->vertex_count; i++)
        if (!v3_finite(part->morphs[i]) ||
            (part->morph_normals && !v3_finite(part->morph_normals[i])))
            return MN_FAIL(error, MANE_ERROR_ARGUMENT, "a morph target is NaN or infinite");
    return MANE_OK;
}

static mane_status take_part(mn_model *model, uint32_t index, mane_error *error) {
    mane_part *part = &model->parts[index];
    mane_mesh *mesh = &model->meshes[index];
    *part = mane_default_part();
    MN_TRY(mn_take_def(part, item_of(model->def.parts, index), "part", error));
    MN_REQUIRE(part->mesh, error);
    MN_TRY(mn_take_mesh(mesh, part->mesh, error));
    part->mesh = mesh;
    if (mesh->triangle_count > MANE_MAX_TRIANGLES - model->triangle_count ||
        mesh->vertex_count > MOST_VERTICES - model->vertex_count)
        return MN_FAIL(error, MANE_ERROR_LIMIT,
                       "the parts are over the limit of %d triangles or %d vertices",
                       MANE_MAX_TRIANGLES, MOST_VERTICES);
    model->triangle_count += mesh->triangle_count;
    model->vertex_count += mesh->vertex_count;
    MN_TRY(mn_check_range("a part's node", part->node, 0, model->def.node_count - 1, error));
    MN_TRY(mn_check_range("joint_count", part->joint_count, 0, MANE_MAX_BONES, error));
    MN_TRY(mn_check_range("influence_sets", part->influence_sets, 1, MOST_INFLUENCE_SETS, error));
    MN_TRY(mn_check_range("morph_count", part->morph_count, 0, MOST_MORPHS, error));
    if (part->joint_count)
        MN_TRY(check_skin(part, model->def.node_count, error));
    return part->morph_count ? check_morphs(part, error) : MANE_OK;
}

mane_status mn_take_model(mn_model *model, const mane_character_def *given, mane_error *error) {
    *model = (mn_model){.def = mane_default_character_def()};
    mane_character_def *def = &model->def;
    MN_REQUIRE(given, error);
    MN_TRY(mn_take_def(def, given, "character_def", error));
    const mane_allocator allocator = def->allocator;
    MN_TRY(mn_take_allocator(&def->allocator, &allocator, error));
    MN_TRY(check_choices(def, error));
    model->nodes = MN_NEW(&def->allocator, mane_node, def->node_count);
    model->parts = MN_NEW(&def->allocator, mane_part, def->part_count);
    model->meshes = MN_NEW(&def->allocator, mane_mesh, def->part_count);
    if (!model->nodes || !model->parts || !model->meshes)
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < def->node_count; i++)
        MN_TRY(take_node(&model->nodes[i], item_of(def->nodes, i), i, error));
    for (uint32_t i = 0; i < def->part_count; i++)
        MN_TRY(take_part(model, i, error));
    def->nodes = model->nodes;
    def->parts = model->parts;
    return MANE_OK;
}

void mn_model_release(mn_model *model) {
    mn_release(&model->def.allocator, model->nodes);
    mn_release(&model->def.allocator, model->parts);
    mn_release(&model->def.allocator, model->meshes);
}

uint32_t mn_links_of(const mane_part *part, uint32_t vertex, mn_joint_weight links[MOST_LINKS]) {
    uint32_t count = 0;
    float sum = 0;
    for (uint32_t i = 0; part->joint_count && i < 4 * part->influence_sets; i++) {
        const mane_influence *set =
            &part->influences[(size_t)vertex * part->influence_sets + i / 4];
        if (set->weights[i % 4] > 0)
            links[count++] = (mn_joint_weight){set->bones[i % 4], set->weights[i % 4]};
        sum += set->weights[i % 4];
    }
    for (uint32_t i = 0; i < count; i++)
        links[i].weight /= sum;
    if (!count)
        links[count++] = (mn_joint_weight){part->joint_count, 1};
    return count;
}

vec3 mn_morphed(const mane_part *part, vec3 base, const vec3 *offsets, uint32_t vertex) {
    for (size_t i = 0; offsets && part->morph_weights && i < part->morph_count; i++)
        if (part->morph_weights[i] != 0)
            base = v3_step(base, offsets[i * part->mesh->vertex_count + vertex],
                           part->morph_weights[i]);
    return base;
}
