#include "character/character.h"

#include <string.h>

MN_DEFINE_DEFAULT(mane_findings, mane_default_findings, .scale = 1, .head_node = MANE_NONE)
MN_DEFINE_DEFAULT(mane_part_findings, mane_default_part_findings, .role = MANE_ROLE_SKIN)

// Whatever comes of it, the caller releases what the survey holds.
static mane_status survey_model(mn_survey *s, const mane_character_def *def, mane_error *error) {
    const mn_model *model = &s->model;
    const mane_allocator *allocator = &model->def.allocator;
    MN_TRY(mn_take_model(&s->model, def, error));
    s->nodes = MN_NEW(allocator, mn_surveyed_node, model->def.node_count);
    s->parts = MN_NEW(allocator, mn_surveyed_part, model->def.part_count);
    s->facets = MN_NEW(allocator, mn_facet, model->triangle_count);
    s->bound = MN_NEW(allocator, vec3, model->vertex_count);
    s->points = MN_NEW(allocator, vec3, model->vertex_count);
    s->indices = MN_NEW(allocator, uint32_t, 3 * (size_t)model->triangle_count);
    if (!s->nodes || !s->parts || !s->facets || !s->bound || !s->points || !s->indices)
        return MN_OUT_OF_MEMORY(error);
    s->whole.mesh = (mane_mesh){sizeof(mane_mesh), model->vertex_count, model->triangle_count,
                                .positions = s->points, .indices = s->indices};
    MN_TRY(mn_find_bind_pose(s, error));
    MN_TRY(mn_read_part_names(s, error));
    MN_TRY(mn_read_skeleton(s, error));
    MN_TRY(mn_find_stance(s, error));
    if (!mn_find_roles(s))
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < model->triangle_count; i++)
        if (!s->facets[i].hidden)
            return MANE_OK;
    return MN_FAIL(error, MANE_ERROR_ARGUMENT, "every part of the model is hidden");
}

mane_status mane_character_create(const mane_character_def *def, mane_character **character,
                                  mane_error *error) {
    MN_REQUIRE(character, error);
    mn_survey s = {.found = mane_default_findings(), .whole.outward = 1};
    const mane_allocator *allocator = &s.model.def.allocator;
    mane_status status = survey_model(&s, def, error);
    mane_character *made = status == MANE_OK ? MN_NEW(allocator, mane_character, 1) : NULL;
    if (made)
        made->allocator = *allocator;
    if (status == MANE_OK && !(made && mn_assemble(made, &s)))
        status = MN_OUT_OF_MEMORY(error);
    if (status == MANE_OK)
        *character = made;
    else
        mane_character_destroy(made);
    const void *arrays[] = {s.nodes, s.parts, s.facets, s.bound, s.points, s.indices};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(allocator, arrays[i]);
    mn_tree_release(&s.whole.tree, allocator);
    mn_model_release(&s.model);
    return status;
}

void mane_character_destroy(mane_character *c) {
    if (!c)
        return;
    const mane_mesh *mesh = &c->scalp.shown.mesh;
    mn_rig_release(&c->rig, &c->allocator);
    mn_armature_release(&c->armature, &c->allocator);
    mn_tree_release(&c->scalp.shown.tree, &c->allocator);
    const void *arrays[] = {mesh->positions, mesh->normals,    mesh->uvs,         mesh->colors,
                            mesh->indices,   c->solid.indices, c->ground.indices, c->parts,
                            c->shown,        c->scalp.facets,  c->posed,          c};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(&c->allocator, arrays[i]);
}

// ---- What Mane found ----

mane_status mane_character_findings(const mane_character *character, mane_findings *findings,
                                    mane_error *error) {
    MN_REQUIRE(character, error);
    MN_REQUIRE(findings, error);
    MN_TRY(mn_take_def(&(mane_findings){.size = sizeof *findings}, findings, "findings", error));
    mn_give_def(findings, findings->size, &character->found, sizeof *findings);
    return MANE_OK;
}

static mane_status check_part(const mane_character *character, uint32_t part, mane_error *error) {
    MN_REQUIRE(character, error);
    return mn_check_range("part", part, 0, character->part_count - 1, error);
}

mane_status mane_character_part(const mane_character *character, uint32_t part,
                                mane_part_findings *findings, mane_error *error) {
    MN_TRY(check_part(character, part, error));
    MN_REQUIRE(findings, error);
    MN_TRY(mn_take_def(&(mane_part_findings){.size = sizeof *findings}, findings, "part_findings",
                       error));
    mn_give_def(findings, findings->size, &character->parts[part].found, sizeof *findings);
    return MANE_OK;
}

mane_status mane_character_read_shown(const mane_character *character, uint32_t part, bool *shown,
                                      size_t capacity, mane_error *error) {
    MN_TRY(check_part(character, part, error));
    MN_REQUIRE(shown, error);
    const mn_shown_part *own = &character->parts[part];
    uint32_t count = own->found.triangle_count + own->found.hidden_triangles;
    MN_TRY(mn_check_capacity("triangles", count, capacity, error));
    memcpy(shown, character->shown + own->first_given, count * sizeof *shown);
    return MANE_OK;
}

const mane_mesh *mane_character_mesh(const mane_character *character) {
    return character ? &character->scalp.shown.mesh : NULL;
}

const mane_mesh *mane_character_solid(const mane_character *character) {
    return character ? &character->solid : NULL;
}

// ---- Moving ----

mane_status mane_character_pose(mane_character *character, const mane_affine *transforms,
                                const float *weights, mane_error *error) {
    MN_REQUIRE(character, error);
    for (uint32_t i = 0; transforms && i < character->rig.node_count; i++)
        if (!affine_is_finite(&transforms[i]))
            return MN_FAIL(error, MANE_ERROR_ARGUMENT, "node %u is NaN or infinite", i);
    for (uint32_t i = 0; weights && i < character->rig.morph_count; i++)
        MN_TRY(mn_check_range("a morph weight", weights[i], -1e6, 1e6, error));
    mn_rig_pose(&character->rig, transforms, weights);
    return MANE_OK;
}

mane_status mane_character_read_vertices(const mane_character *character, mane_vec3 *positions,
                                         mane_vec3 *normals, mane_error *error) {
    MN_REQUIRE(character, error);
    MN_REQUIRE(positions, error);
    mn_rig_skin(&character->rig, positions, normals);
    return MANE_OK;
}

const mane_influence *mane_character_influences(const mane_character *character,
                                                uint32_t *bone_count) {
    if (bone_count)
        *bone_count = character ? character->armature.bone_count : 0;
    return character ? character->armature.influences : NULL;
}

mane_status mane_character_read_bones(const mane_character *character, mane_affine *bones,
                                      size_t capacity, mane_error *error) {
    MN_REQUIRE(character, error);
    MN_REQUIRE(bones, error);
    MN_TRY(mn_check_capacity("bones", character->armature.bone_count, capacity, error));
    mn_armature_read(&character->armature, &character->rig, bones);
    return MANE_OK;
}

mane_status mane_character_find_node(const mane_character *character, const char *name,
                                     uint32_t *node, mane_error *error) {
    MN_REQUIRE(character, error);
    MN_REQUIRE(name, error);
    MN_REQUIRE(node, error);
    const mn_rig_node *nodes = character->rig.nodes, *best = nodes;
    size_t most = 0;
    for (const mn_rig_node *each = nodes; each < nodes + character->rig.node_count; each++) {
        size_t likeness = 4 * mn_name_likeness(name, each->name) + each->is_joint +
                          (strcmp(name, each->name) == 0 ? 2 : 0);
        if (likeness > most) {
            most = likeness;
            best = each;
        }
    }
    if (strcmp(name, best->name) != 0)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "no bone is called \"%.80s\"; the nearest name is \"%.80s\"", name,
                       best->name);
    *node = (uint32_t)(best - nodes);
    return MANE_OK;
}

mane_status mane_character_place_collider(const mane_character *character, uint32_t node,
                                          bool in_bind_pose, const mane_collider *collider,
                                          mane_collider *placed, mane_error *error) {
    MN_REQUIRE(character, error);
    MN_REQUIRE(collider, error);
    MN_REQUIRE(placed, error);
    MN_TRY(mn_check_range("node", node, 0, character->rig.node_count - 1, error));
    const mn_rig_node *own = &character->rig.nodes[node];
    affine axes = in_bind_pose ? own->bind : own->place;
    axes = (affine){v3_unit(axes.x), v3_unit(axes.y), v3_unit(axes.z), axes.origin};
    vec3 b = collider->shape == MANE_PLANE ? affine_vector(&axes, collider->b)
                                           : affine_point(&axes, collider->b);
    *placed =
        (mane_collider){collider->shape, affine_point(&axes, collider->a), b, collider->radius};
    return MANE_OK;
}
