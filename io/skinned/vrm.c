// What new hair adds to a VRM: spring bones and their colliders, in 0.x or in 1.0.
#include "glb.h"

#define SPRINGS "VRMC_springBone"

// The file's units and its way down, in which springs are given.
struct measures {
    double units; // in a metre
    vec3 down;
};

static struct measures measures_of(const struct glb *glb) {
    affine back = affine_inverse(&glb->to_metres);
    return (struct measures){v3_length(back.y), v3_unit(v3_scale(back.y, -1))};
}

static json_int_t joint_node(const struct glb *glb, uint32_t joint) {
    return glb->nodes[glb->hair->skeleton.joints[joint].node];
}

// ---- VRM 0.x ----

static json_t *old_vector(vec3 v) { return json_pack("{sf sf sf}", "x", v.x, "y", v.y, "z", v.z); }

// A group has the colliders of one node. Their offsets are Unity's, whose Z runs the other way.
static json_t *add_old_colliders(struct glb *glb, json_t *groups, struct measures measures) {
    mane_fitted_springs springs = glb->hair->springs;
    json_t *added = json_array();
    for (uint32_t i = 0, first = (uint32_t)json_array_size(groups); i < springs.collider_count;
         i++) {
        const mane_spring_collider *collider = &springs.colliders[i];
        json_int_t node = glb->nodes[collider->node];
        size_t at = first;
        while (at < json_array_size(groups) &&
               json_integer_value(json_object_get(json_array_get(groups, at), "node")) != node)
            at++;
        if (at == json_array_size(groups))
            glb_append(glb, added,
                       json_integer(glb_append(glb, groups, json_pack("{sI}", "node", node))));
        glb_append(glb, glb_list(glb, json_array_get(groups, at), "colliders"),
                   json_pack("{so sf}", "offset",
                             old_vector(v3_mul(collider->center, v3(1, 1, -1))), "radius",
                             collider->radius * measures.units));
    }
    return added;
}

static void add_old_springs(struct glb *glb, json_t *vrm) {
    mane_fitted_springs springs = glb->hair->springs;
    struct measures measures = measures_of(glb);
    json_t *animation = glb_object(glb, vrm, "secondaryAnimation");
    json_t *groups = add_old_colliders(glb, glb_list(glb, animation, "colliderGroups"), measures);
    for (const mane_fitted_spring *spring = springs.springs;
         spring < springs.springs + springs.count; spring++)
        glb_append(glb, glb_list(glb, animation, "boneGroups"),
                   json_pack("{ss sf sf so sf si sf s[I] sO}", "comment", "hair", "stiffiness",
                             spring->stiffness * measures.units, // as VRM spells it
                             "gravityPower", spring->gravity * measures.units, "gravityDir",
                             old_vector(measures.down), "dragForce", spring->drag, "center", -1,
                             "hitRadius", spring->radius * measures.units, "bones",
                             joint_node(glb, spring->first_joint), "colliderGroups", groups));
    json_decref(groups);
}

// It has an entry for each material, in the same order.
static void add_old_materials(struct glb *glb, json_t *vrm) {
    json_t *list = glb_list(glb, vrm, "materialProperties");
    for (uint32_t i = (uint32_t)json_array_size(list); i < glb_length(glb, "materials"); i++)
        glb_append(glb, list,
                   json_pack("{ss ss si s{} s{} s{} s{} s{}}", "name",
                             gltf_text(glb_item(glb, "materials", i), "name"), "shader",
                             "VRM_USE_GLTFSHADER", "renderQueue", -1, "floatProperties",
                             "vectorProperties", "textureProperties", "keywordMap", "tagMap"));
}

// ---- VRM 1.0 ----

// Returns the groups that a spring is to name, or NULL if there are none.
static json_t *add_colliders(struct glb *glb, json_t *extension, struct measures measures) {
    mane_fitted_springs springs = glb->hair->springs;
    if (!springs.collider_count)
        return NULL;
    json_t *group = json_pack("{ss}", "name", "body");
    for (uint32_t i = 0; i < springs.collider_count; i++) {
        const mane_spring_collider *own = &springs.colliders[i];
        json_t *collider = json_pack("{sI s{s{so sf}}}", "node", (json_int_t)glb->nodes[own->node],
                                     "shape", "sphere", "offset", glb_numbers(&own->center, 3),
                                     "radius", own->radius * measures.units);
        glb_append(glb, glb_list(glb, group, "colliders"),
                   json_integer(glb_append(glb, glb_list(glb, extension, "colliders"), collider)));
    }
    return json_pack(
        "[I]", (json_int_t)glb_append(glb, glb_list(glb, extension, "colliderGroups"), group));
}

static void add_springs(struct glb *glb) {
    mane_fitted_springs springs = glb->hair->springs;
    struct measures measures = measures_of(glb);
    json_t *extension = glb_object(glb, json_object_get(glb->root, "extensions"), SPRINGS);
    if (!json_object_get(extension, "specVersion"))
        glb_set(glb, extension, "specVersion", json_string("1.0"));
    glb_use_extension(glb, SPRINGS);
    json_t *groups = add_colliders(glb, extension, measures);
    for (const mane_fitted_spring *own = springs.springs; own < springs.springs + springs.count;
         own++) {
        json_t *spring = json_pack("{ss sO*}", "name", "hair", "colliderGroups", groups);
        for (uint32_t i = 0; i < own->joint_count; i++)
            glb_append(glb, glb_list(glb, spring, "joints"),
                       json_pack("{sI sf sf sf so sf}", "node",
                                 joint_node(glb, own->first_joint + i), "hitRadius",
                                 own->radius * measures.units, "stiffness",
                                 own->stiffness * measures.units, "gravityPower",
                                 own->gravity * measures.units, "gravityDir",
                                 glb_numbers(&measures.down, 3), "dragForce", own->drag));
        glb_append(glb, glb_list(glb, extension, "springs"), spring);
    }
    json_decref(groups);
}

void glb_update_vrm(struct glb *glb) {
    json_t *old = (json_t *)gltf_extension(glb->root, "VRM");
    if (json_is_object(old))
        add_old_materials(glb, old);
    if (json_is_object(old) && glb->hair->springs.count)
        add_old_springs(glb, old);
    if (gltf_extension(glb->root, "VRMC_vrm") && glb->hair->springs.count)
        add_springs(glb);
}
