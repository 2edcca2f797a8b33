// Making modelled hair, and what it says of itself.
#include "modelled/modelled.h"

MN_DEFINE_DEFAULT(mane_modelled_def, mane_default_modelled_def, .guides = 24, .segments = 12)

// The acceleration that bends a whole guide by a radian, in m/s²: for long hair, and what is added
// for hair as long as the head's radius.
static const float long_firmness = 10, short_firmness = 22;
// A triangle is no part of the solid once the guides move this share of a corner.
static const float solid_share = 0.05f;

bool mn_reserve_guides(mane_modelled *m, uint32_t strands, uint32_t points) {
    m->guides.offsets = m->offsets = MN_NEW(&m->allocator, uint32_t, strands + 1);
    m->guides.points = m->points = MN_NEW(&m->allocator, vec3, points);
    m->joints = MN_NEW(&m->allocator, mn_joint, points);
    m->chains = MN_NEW(&m->allocator, mn_chain, strands);
    m->bones = MN_NEW(&m->allocator, affine, points);
    return m->offsets && m->points && m->joints && m->chains && m->bones;
}

// Short hair keeps more of its shape, and hair that stands up must be stiff, or it would hang.
void mn_set_plain_joint(mane_modelled *m, uint32_t point, float length) {
    vec3 edge = v3_sub(m->points[point + 1], m->points[point]);
    float whole = long_firmness + short_firmness * m->head.radius / length;
    float stands = 1 + 3 * smooth_step(v3_unit(edge).y, -0.3f, 0.7f);
    m->joints[point].firmness = whole * stands * length / v3_length(edge);
    m->joints[point].range = f_min(0.3f * (1 + length / m->head.radius), 0.8f) / sqrtf(stands);
}

static mane_status check_def(const mane_modelled_def *def, mane_error *error) {
    if (!def->character && !def->mesh)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "modelled hair needs a character or a mesh");
    if (def->bone_count && (def->mesh || def->ignore_bones))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "bones cannot be named for a hair mesh");
    MN_TRY(mn_check_range("guides", def->guides, 1, MANE_MAX_MODELLED_GUIDES, error));
    MN_TRY(mn_check_range("segments", def->segments, 1, MANE_MAX_MODELLED_SEGMENTS, error));
    MN_TRY(mn_check_range("bone_count", def->bone_count, 0, 1024, error));
    MN_TRY(mn_check_range("spring_count", def->spring_count, 0, MANE_MAX_NODES, error));
    for (uint32_t i = 0; i < def->bone_count; i++)
        MN_REQUIRE(def->bones && def->bones[i].pattern, error);
    for (uint32_t i = 0; !def->mesh && i < def->spring_count; i++) {
        MN_REQUIRE(def->springs, error);
        const mane_spring *spring = &def->springs[i];
        MN_TRY(mn_check_range("a spring's node", spring->node, 0,
                              def->character->rig.node_count - 1, error));
        MN_TRY(mn_check_range("a spring's stiffness", spring->stiffness, 0, 1e6, error));
        MN_TRY(mn_check_range("a spring's drag", spring->drag, 0, 1, error));
    }
    return MANE_OK;
}

static mane_status take_mesh(mane_mesh *mesh, const mane_mesh *given, mane_error *error) {
    MN_TRY(mn_take_mesh(mesh, given, error));
    box bounds = box_of(mesh->positions, mesh->vertex_count);
    MN_TRY(mn_check_vector("a corner of the mesh's box", bounds.low, 1e6, error));
    return mn_check_vector("a corner of the mesh's box", bounds.high, 1e6, error);
}

static bool copy_mesh(mane_mesh *copy, const mane_mesh *mesh, const mane_allocator *allocator) {
    uint32_t count = mesh->vertex_count;
    vec3 *normals = MN_NEW(allocator, vec3, count);
    *copy = *mesh;
    copy->normals = normals;
    copy->positions = mn_duplicate(allocator, mesh->positions, count, sizeof(vec3));
    copy->indices =
        mn_duplicate(allocator, mesh->indices, mesh->triangle_count, 3 * sizeof(uint32_t));
    copy->uvs = mn_duplicate(allocator, mesh->uvs, count, sizeof(mane_vec2));
    copy->colors = mn_duplicate(allocator, mesh->colors, count, sizeof(vec3));
    if (!normals || !copy->positions || !copy->indices || !copy->uvs != !mesh->uvs ||
        !copy->colors != !mesh->colors)
        return false;
    for (uint32_t i = 0; !mesh->normals && i < 3 * mesh->triangle_count; i++)
        normals[mesh->indices[i]] = v3_add(normals[mesh->indices[i]], area_vector(mesh, i / 3));
    for (uint32_t i = 0; i < count; i++)
        normals[i] = v3_unit(mesh->normals ? mesh->normals[i] : normals[i]);
    return true;
}

static bool copy_rig(mane_modelled *m) {
    const mn_rig *rig = &m->character->rig;
    m->rig = *rig;
    m->rig.nodes = MN_NEW(&m->allocator, mn_rig_node, rig->node_count);
    m->rig.bones = mn_duplicate(&m->allocator, rig->bones, rig->bone_count, sizeof *rig->bones);
    m->rig.weights = MN_NEW(&m->allocator, float, rig->morph_count);
    m->is_turned = MN_NEW(&m->allocator, bool, rig->node_count);
    return m->rig.nodes && m->rig.bones && m->rig.weights && m->is_turned;
}

// ---- Triangles ----

static bool is_hair(const mane_modelled *m, uint32_t triangle) {
    return m->character->scalp.facets[triangle].role == MANE_ROLE_HAIR;
}

static bool is_not_hair(const mane_modelled *m, uint32_t triangle) { return !is_hair(m, triangle); }

bool mn_swings(const mane_modelled *m, uint32_t triangle) {
    for (size_t k = 0; k < 3; k++)
        if (swinging_share(&m->influences[m->mesh.indices[3 * (size_t)triangle + k]],
                           head_bone_of(m)) > solid_share)
            return true;
    return false;
}

// Hair that stays where it is counts only where there is no skull under it.
static bool is_solid(const mane_modelled *m, uint32_t triangle) {
    const mn_scalp_map *scalp = &m->character->scalp;
    return !mn_swings(m, triangle) && (is_hair(m, triangle) ? scalp->facets[triangle].closes_skull
                                                            : !mn_is_unlined(scalp, triangle));
}

bool mn_pick_triangles(const mane_modelled *m, mn_triangle_test *is_wanted, mane_mesh *picked,
                       const mane_allocator *allocator) {
    const mane_mesh *mesh = m->is_own ? mane_character_mesh(m->character) : &m->mesh;
    uint32_t *indices = MN_NEW(allocator, uint32_t, 3 * (size_t)mesh->triangle_count);
    *picked = *mesh;
    picked->indices = indices;
    picked->triangle_count = 0;
    for (uint32_t i = 0; indices && i < mesh->triangle_count; i++)
        if (is_wanted(m, i))
            memcpy(indices + 3 * (size_t)picked->triangle_count++, mesh->indices + 3 * (size_t)i,
                   3 * sizeof *indices);
    return indices;
}

static mane_status trace_own_hair(mane_modelled *m, const mane_modelled_def *def,
                                  mane_error *error) {
    mane_mesh hair = {0}, skin = {0};
    mane_status status;
    if (!mn_pick_triangles(m, is_hair, &hair, &m->allocator) ||
        !mn_pick_triangles(m, is_not_hair, &skin, &m->allocator))
        status = MN_OUT_OF_MEMORY(error);
    else if (!hair.triangle_count)
        status = MN_FAIL(error, MANE_ERROR_ARGUMENT,
                         "the character has no hair to drive: no springs or bones of hair, and no "
                         "part that is hair");
    else if (!def->head && !m->character->found.has_head)
        status = MN_FAIL(error, MANE_ERROR_ARGUMENT,
                         "found no head on the character, to tell its hair's roots by");
    else
        status = mn_trace_mesh(m, def, &hair, &skin, error);
    mn_release(&m->allocator, hair.indices);
    mn_release(&m->allocator, skin.indices);
    return status;
}

static mane_status take_own_hair(mane_modelled *m, const mane_modelled_def *def,
                                 mane_error *error) {
    if (!def->ignore_bones)
        MN_TRY(mn_follow_chains(m, def, error));
    if (!m->guides.count)
        MN_TRY(trace_own_hair(m, def, error));
    if (!mn_pick_triangles(m, is_solid, &m->solid, &m->allocator))
        return MN_OUT_OF_MEMORY(error);
    return m->solid.triangle_count
               ? MANE_OK
               : MN_FAIL(error, MANE_ERROR_ARGUMENT,
                         "the model is all hair, with no body to wear it: give it as a hair mesh");
}

// ---- The whole ----

// Bones need no head, and without one they are measured as if the model were a figure.
static mane_status take_head(mane_modelled *m, const mane_modelled_def *def, const mane_mesh *body,
                             mane_error *error) {
    const mane_findings *found = m->character ? &m->character->found : NULL;
    if (def->head)
        return mn_take_head(&m->head, def->head, NULL, error);
    if (found && (found->has_head || m->is_own)) {
        m->head =
            found->has_head ? found->head : (mane_head){.radius = f_max(found->height / 20, 1e-4f)};
        return MANE_OK;
    }
    if (!found && body->triangle_count && !mane_find_head(body, &m->head, NULL))
        return MANE_OK;
    return mane_find_head_under(&m->mesh, &m->head, error);
}

// Whatever comes of it, the caller destroys the modelled hair.
static mane_status make(mane_modelled *m, const mane_modelled_def *def, mane_error *error) {
    mane_mesh mesh, body = mane_default_mesh();
    MN_TRY(take_mesh(&mesh, m->is_own ? mane_character_mesh(m->character) : def->mesh, error));
    if (m->character || def->body)
        MN_TRY(take_mesh(&body, m->character ? &m->character->solid : def->body, error));
    m->influences = MN_NEW(&m->allocator, mane_influence, mesh.vertex_count);
    if (!m->influences || !copy_mesh(&m->mesh, &mesh, &m->allocator) ||
        (m->character ? !copy_rig(m) : def->body && !copy_mesh(&m->solid, &body, &m->allocator)))
        return MN_OUT_OF_MEMORY(error);
    MN_TRY(take_head(m, def, &body, error));
    MN_TRY(m->is_own ? take_own_hair(m, def, error) : mn_trace_mesh(m, def, &mesh, &body, error));
    if (m->character && !mn_mount_chains(m))
        return MN_OUT_OF_MEMORY(error);
    return mane_modelled_pose(m, NULL, 0, error);
}

mane_status mane_modelled_create(const mane_modelled_def *given, mane_modelled **modelled,
                                 mane_error *error) {
    MN_REQUIRE(modelled, error);
    mane_modelled_def def = mane_default_modelled_def();
    mane_allocator allocator;
    MN_TRY(mn_take_def(&def, given, "modelled_def", error));
    MN_TRY(check_def(&def, error));
    MN_TRY(mn_take_allocator(&allocator, &def.allocator, error));
    mane_modelled *m = MN_NEW(&allocator, mane_modelled, 1);
    if (!m)
        return MN_OUT_OF_MEMORY(error);
    *m = (mane_modelled){allocator, def.character, .is_own = !def.mesh, .head_node = MANE_NONE,
                         .guides = mane_default_strands()};
    mane_status status = make(m, &def, error);
    if (status == MANE_OK)
        *modelled = m;
    else
        mane_modelled_destroy(m);
    return status;
}

static void release_mesh(const mane_mesh *mesh, const mane_allocator *allocator) {
    const void *arrays[] = {mesh->positions, mesh->indices, mesh->normals, mesh->uvs, mesh->colors};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(allocator, arrays[i]);
}

void mane_modelled_destroy(mane_modelled *m) {
    if (!m)
        return;
    release_mesh(&m->mesh, &m->allocator);
    release_mesh(m->character ? &(mane_mesh){.indices = m->solid.indices} : &m->solid,
                 &m->allocator);
    const void *arrays[] = {
        m->influences, m->offsets,   m->points,      m->joints,    m->chains,  m->driven, m->bones,
        m->rig.nodes,  m->rig.bones, m->rig.weights, m->is_turned, m->tripods, m};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        mn_release(&m->allocator, arrays[i]);
}

const mane_strands *mane_modelled_guides(const mane_modelled *m) { return m ? &m->guides : NULL; }
const mane_head *mane_modelled_head(const mane_modelled *m) { return m ? &m->head : NULL; }
const mane_mesh *mane_modelled_mesh(const mane_modelled *m) { return m ? &m->mesh : NULL; }
uint32_t mane_modelled_bone_count(const mane_modelled *m) { return m ? head_bone_of(m) + 1 : 0; }
uint32_t mane_modelled_node_count(const mane_modelled *m) { return m ? m->driven_count : 0; }

const mane_influence *mane_modelled_influences(const mane_modelled *m) {
    return m ? m->influences : NULL;
}

const mane_mesh *mane_modelled_solid(const mane_modelled *m) {
    if (m && m->solid.triangle_count)
        return &m->solid;
    return m ? mane_character_solid(m->character) : NULL;
}

uint32_t mane_modelled_swinging(const mane_modelled *m, uint32_t part) {
    if (!m || !m->is_own || part >= m->character->part_count)
        return 0;
    const mane_part_findings *found = &m->character->parts[part].found;
    uint32_t count = 0;
    for (uint32_t i = 0; i < found->vertex_count; i++)
        count += swinging_share(&m->influences[found->first_vertex + i], head_bone_of(m)) > 0;
    return count;
}
