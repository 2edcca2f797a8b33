// From the guides' points to bones, nodes and vertices. The pose depends on nothing that came
// before, so the points may come from a bake or a loop as well as from a world.
#include "modelled/modelled.h"

void mn_swing_bones(const vec3 *rest, const vec3 *now, uint32_t segments, affine root,
                    affine *bones) {
    affine bone = root;
    for (uint32_t i = 0; i < segments; i++) {
        vec3 from = v3_unit(affine_vector(&bone, v3_sub(rest[i + 1], rest[i])));
        quat swing = q_between(from, v3_unit_or(v3_sub(now[i + 1], now[i]), from));
        bone.x = q_rotate(swing, bone.x);
        bone.y = q_rotate(swing, bone.y);
        bone.z = q_rotate(swing, bone.z);
        bone.origin = v3_sub(now[i], affine_vector(&bone, rest[i]));
        bones[i] = bone;
    }
}

// From the bind pose to where a node now is.
static affine skinning_of(const mane_modelled *m, uint32_t node) {
    if (node == MANE_NONE)
        return affine_identity();
    affine unbind = affine_inverse(&m->rig.nodes[node].bind);
    return affine_mul(&m->rig.nodes[node].place, &unbind);
}

// It is aimed in its parent's space, which is right however that is scaled or mirrored.
static void aim(mn_driven *driven, const mn_rig_node *node, const affine *parent,
                const vec3 *points) {
    quat turn = q_identity();
    if (points && affine_size(parent) > 1e-12f) {
        affine into = affine_inverse(parent);
        vec3 from = v3_unit(affine_vector(&node->rest, driven->tail));
        vec3 edge = v3_sub(points[driven->point + 1], points[driven->point]);
        turn = q_between(from, v3_unit_or(affine_vector(&into, edge), from));
    }
    driven->posed.turn = turn;
    driven->posed.transform = (affine){q_rotate(turn, node->rest.x), q_rotate(turn, node->rest.y),
                                       q_rotate(turn, node->rest.z), node->rest.origin};
}

static void pose_nodes(mane_modelled *m, const vec3 *points) {
    const mn_rig *worn = &m->character->rig;
    mn_rig *rig = &m->rig;
    memcpy(rig->nodes, worn->nodes, rig->node_count * sizeof *rig->nodes);
    memcpy(rig->weights, worn->weights, rig->morph_count * sizeof *rig->weights);
    mn_driven *driven = m->driven;
    for (uint32_t i = 0; driven && i < rig->node_count; i++) {
        mn_rig_node *node = &rig->nodes[i];
        if (!m->is_turned[i])
            continue;
        const affine *parent = &rig->nodes[node->parent].place;
        if (driven < m->driven + m->driven_count && driven->posed.node == i) {
            aim(driven, node, parent, points);
            node->local = driven++->posed.transform;
        }
        node->place = affine_mul(parent, &node->local);
    }
    mn_rig_place_bones(rig);
}

mane_status mane_modelled_pose(mane_modelled *m, const vec3 *points, size_t count,
                               mane_error *error) {
    MN_REQUIRE(m, error);
    if (points && count != mn_point_count(&m->guides))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "there are %zu points, and the guides have %u",
                       count, mn_point_count(&m->guides));
    for (size_t i = 0; points && i < count; i++)
        MN_TRY(mn_check_vector("a point", points[i], 1e9, error));
    if (m->character)
        pose_nodes(m, points);
    for (uint32_t g = 0; g < m->guides.count; g++) {
        uint32_t first = m->offsets[g], segments = mn_segment_count(&m->guides, g);
        affine root = skinning_of(m, m->chains[g].mount), *bones = m->bones + first - g;
        for (uint32_t i = 0; i < segments; i++)
            bones[i] = root;
        if (points)
            mn_swing_bones(m->points + first, points + first, segments, root, bones);
    }
    m->bones[head_bone_of(m)] = skinning_of(m, m->head_node);
    return MANE_OK;
}

mane_status mane_modelled_read_bones(const mane_modelled *m, mane_affine *bones, size_t capacity,
                                     mane_error *error) {
    MN_REQUIRE(m, error);
    MN_REQUIRE(bones, error);
    MN_TRY(mn_check_capacity("bones", head_bone_of(m) + 1, capacity, error));
    memcpy(bones, m->bones, (head_bone_of(m) + 1) * sizeof *bones);
    return MANE_OK;
}

mane_status mane_modelled_read_nodes(const mane_modelled *m, mane_driven_node *nodes,
                                     size_t capacity, mane_error *error) {
    MN_REQUIRE(m, error);
    MN_REQUIRE(nodes, error);
    MN_TRY(mn_check_capacity("nodes", m->driven_count, capacity, error));
    for (uint32_t i = 0; i < m->driven_count; i++)
        nodes[i] = m->driven[i].posed;
    return MANE_OK;
}

static void add_map(affine *sum, const affine *map, float weight) {
    *sum = (affine){v3_step(sum->x, map->x, weight), v3_step(sum->y, map->y, weight),
                    v3_step(sum->z, map->z, weight), v3_step(sum->origin, map->origin, weight)};
}

// Moves a vertex on from where the head has it, by the share of it that swings.
static void swing_vertex(const mane_modelled *m, uint32_t index, vec3 *position, vec3 *normal) {
    const mane_influence *influence = &m->influences[index];
    affine map = {0};
    float kept = 1;
    for (int k = 0; k < 4; k++)
        if (influence->bones[k] != head_bone_of(m) && influence->weights[k] > 0) {
            add_map(&map, &m->bones[influence->bones[k]], influence->weights[k]);
            kept -= influence->weights[k];
        }
    *position = v3_step(affine_point(&map, m->mesh.positions[index]), *position, kept);
    if (normal)
        *normal = v3_unit(v3_step(affine_vector(&map, m->mesh.normals[index]), *normal, kept));
}

mane_status mane_modelled_read_vertices(const mane_modelled *m, vec3 *positions, vec3 *normals,
                                        size_t capacity, mane_error *error) {
    MN_REQUIRE(m, error);
    MN_REQUIRE(positions, error);
    MN_TRY(mn_check_capacity("vertices", m->mesh.vertex_count, capacity, error));
    const affine *head = &m->bones[head_bone_of(m)];
    if (m->is_own)
        mn_rig_skin(&m->rig, positions, normals);
    for (uint32_t i = 0; !m->driven && i < m->mesh.vertex_count; i++) {
        if (!m->is_own)
            positions[i] = affine_point(head, m->mesh.positions[i]);
        if (!m->is_own && normals)
            normals[i] = affine_vector(head, m->mesh.normals[i]);
        swing_vertex(m, i, &positions[i], normals ? &normals[i] : NULL);
    }
    return MANE_OK;
}

mane_status mane_modelled_read_part(const mane_modelled *m, uint32_t part, vec3 *positions,
                                    vec3 *normals, size_t capacity, mane_error *error) {
    MN_REQUIRE(m, error);
    MN_REQUIRE(positions, error);
    if (!m->is_own || m->driven)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                       "the hair is not a character's own that is driven as a mesh");
    MN_TRY(mn_check_range("part", part, 0, m->character->part_count - 1, error));
    const mane_part_findings *found = &m->character->parts[part].found;
    uint32_t end = found->first_vertex + found->vertex_count;
    if (found->vertex_count)
        MN_TRY(mn_check_capacity("vertices", m->rig.vertices[end - 1].given + 1, capacity, error));
    for (uint32_t i = found->first_vertex; i < end; i++) {
        const mn_rig_vertex *own = &m->rig.vertices[i];
        positions[own->given] = own->position;
        if (normals)
            normals[own->given] = own->normal;
        affine skin = {0};
        for (uint32_t k = own->first_link; k < own[1].first_link; k++)
            add_map(&skin, &m->rig.bones[m->rig.links[k].joint].skinning, m->rig.links[k].weight);
        affine unskin = affine_inverse(&skin);
        if (swinging_share(&m->influences[i], head_bone_of(m)) == 0 || !affine_is_finite(&unskin))
            continue;
        vec3 position = affine_point(&skin, own->position);
        vec3 normal = v3_unit(affine_normal(&skin, own->normal));
        swing_vertex(m, i, &position, &normal);
        positions[own->given] = affine_point(&unskin, position);
        if (normals)
            normals[own->given] = v3_unit(affine_normal(&unskin, normal));
    }
    return MANE_OK;
}
