// A part as a glTF primitive.
#include "glb.h"

json_t *glb_shown_indices(struct glb *glb, const uint32_t *indices, uint32_t triangle_count,
                          const bool *shown) {
    uint32_t *kept = arena_allocate(glb->arena, triangle_count + 1, 3 * sizeof *kept);
    size_t count = 0;
    for (size_t i = 0; i < 3 * (size_t)triangle_count; i++)
        if (!shown || shown[i / 3])
            kept[count++] = indices[i];
    json_t *reference = glb_indices(glb, kept, count ? count : 3);
    arena_release(kept);
    return reference;
}

static json_t *unit_normals(struct glb *glb, const mane_mesh *mesh) {
    vec3 *normals = arena_allocate(glb->arena, mesh->vertex_count, sizeof *normals);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        normals[i] = v3_unit(mesh->normals[i]);
    json_t *reference = glb_floats(glb, normals, mesh->vertex_count, 3, FOR_VERTICES);
    arena_release(normals);
    return reference;
}

// glTF wants a vertex's weights to add up to 1, and joint 0 beside a weight of 0.
void glb_set_influences(struct glb *glb, json_t *attributes, const mane_influence *influences,
                        size_t count, size_t sets) {
    uint16_t *joints = arena_allocate(glb->arena, count, 4 * sizeof *joints);
    float *weights = arena_allocate(glb->arena, count, 4 * sizeof *weights);
    for (size_t set = 0; set < sets; set++) {
        for (size_t i = 0; i < count; i++) {
            const mane_influence *own = influences + i * sets;
            double sum = 0;
            for (size_t k = 0; k < 4 * sets; k++)
                sum += own[k / 4].weights[k % 4];
            for (size_t k = 0; k < 4; k++) {
                weights[4 * i + k] = (float)(own[set].weights[k] / sum);
                joints[4 * i + k] = weights[4 * i + k] > 0 ? own[set].bones[k] : 0;
            }
        }
        glb_set(glb, attributes, arena_print(glb->arena, "JOINTS_%zu", set),
                glb_joints(glb, joints, count));
        glb_set(glb, attributes, arena_print(glb->arena, "WEIGHTS_%zu", set),
                glb_floats(glb, weights, count, 4, FOR_VERTICES));
    }
    arena_release(joints);
    arena_release(weights);
}

static json_t *morph_target(struct glb *glb, const mane_part *part, size_t index) {
    size_t count = part->mesh->vertex_count;
    json_t *target = json_object();
    glb_set(glb, target, "POSITION",
            glb_floats(glb, part->morphs + index * count, count, 3, FOR_VERTICES | WITH_BOUNDS));
    if (part->morph_normals && part->mesh->normals)
        glb_set(glb, target, "NORMAL",
                glb_floats(glb, part->morph_normals + index * count, count, 3, FOR_VERTICES));
    return target;
}

json_t *glb_primitive(struct glb *glb, const mane_part *part, const bool *shown) {
    const mane_mesh *mesh = part->mesh;
    size_t count = mesh->vertex_count;
    json_t *primitive = json_object(), *attributes = glb_object(glb, primitive, "attributes");
    glb_set(glb, attributes, "POSITION",
            glb_floats(glb, mesh->positions, count, 3, FOR_VERTICES | WITH_BOUNDS));
    if (mesh->normals)
        glb_set(glb, attributes, "NORMAL", unit_normals(glb, mesh));
    if (mesh->uvs)
        glb_set(glb, attributes, "TEXCOORD_0", glb_floats(glb, mesh->uvs, count, 2, FOR_VERTICES));
    if (mesh->colors)
        glb_set(glb, attributes, "COLOR_0", glb_floats(glb, mesh->colors, count, 3, FOR_VERTICES));
    if (part->influences)
        glb_set_influences(glb, attributes, part->influences, count, part->influence_sets);
    glb_set(glb, primitive, "indices",
            glb_shown_indices(glb, mesh->indices, mesh->triangle_count, shown));
    for (size_t i = 0; i < part->morph_count; i++)
        glb_append(glb, glb_list(glb, primitive, "targets"), morph_target(glb, part, i));
    return primitive;
}

json_t *glb_hair_primitive(struct glb *glb, mane_mesh mesh, const vec3 *tangents,
                           const mane_influence *influences, const affine *to_metres) {
    vec3 *positions = arena_allocate(glb->arena, mesh.vertex_count, sizeof *positions);
    vec3 *normals = arena_allocate(glb->arena, mesh.vertex_count, sizeof *normals);
    struct tangent {
        vec3 way;
        float sign;
    } *signed_tangents = arena_allocate(glb->arena, mesh.vertex_count, sizeof *signed_tangents);
    affine to_skin = affine_inverse(to_metres);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        vec3 normal = mesh.normals[i];
        positions[i] = affine_point(&to_skin, mesh.positions[i]);
        normals[i] = v3(v3_dot(to_metres->x, normal), v3_dot(to_metres->y, normal),
                        v3_dot(to_metres->z, normal));
        if (tangents)
            signed_tangents[i] = (struct tangent){v3_unit(affine_vector(&to_skin, tangents[i])), 1};
    }
    mesh.positions = positions;
    mesh.normals = normals;
    mane_part part = mane_default_part();
    part.mesh = &mesh;
    part.influences = influences;
    json_t *primitive = glb_primitive(glb, &part, NULL);
    if (tangents)
        glb_set(glb, json_object_get(primitive, "attributes"), "TANGENT",
                glb_floats(glb, signed_tangents, mesh.vertex_count, 4, FOR_VERTICES));
    return primitive;
}
