// A VRM's spring bones: VRMC_springBone in 1.0, and secondaryAnimation in 0.x. What is amiss in
// them is passed over, since a model is whole without them.
#include "gltf.h"

// The place among the mesh file's nodes, or MANE_NONE.
static uint32_t place_of(const struct gltf *gltf, const json_t *reference) {
    double index = json_is_number(reference) ? json_number_value(reference) : -1;
    return index >= 0 && index < gltf->file->node_count ? gltf->node_places[(uint32_t)index]
                                                        : MANE_NONE;
}

static mane_spring spring_of(uint32_t node, const json_t *settings, const char *stiffness) {
    return (mane_spring){node, f_clamp(gltf_number(settings, stiffness, 1), 0, 1e6f),
                         f_clamp(gltf_number(settings, "dragForce", 0.5f), 0, 1)};
}

// The last joint of a spring is only the tail of the one before it.
static void read_joints(const struct gltf *gltf, const json_t *springs, mane_spring *all) {
    for (size_t i = 0; i < json_array_size(springs); i++) {
        const json_t *joints = json_object_get(json_array_get(springs, i), "joints");
        for (size_t k = 0; k + 1 < json_array_size(joints); k++) {
            const json_t *joint = json_array_get(joints, k);
            uint32_t node = place_of(gltf, json_object_get(joint, "node"));
            if (node != MANE_NONE)
                all[node] = spring_of(node, joint, "stiffness");
        }
    }
}

// A group names only the tops of its chains. VRM 0.x itself misspells the stiffness.
static void read_groups(const struct gltf *gltf, const json_t *groups, mane_spring *all) {
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i), *tops = json_object_get(group, "bones");
        for (size_t k = 0; k < json_array_size(tops); k++) {
            uint32_t node = place_of(gltf, json_array_get(tops, k));
            if (node != MANE_NONE)
                all[node] = spring_of(node, group, "stiffiness");
        }
    }
    for (uint32_t i = 0; i < gltf->file->node_count; i++) {
        uint32_t parent = gltf->file->nodes[i].parent;
        if (all[i].node == MANE_NONE && parent != MANE_NONE && all[parent].node != MANE_NONE)
            all[i] = (mane_spring){i, all[parent].stiffness, all[parent].drag};
    }
}

void gltf_read_springs(struct gltf *gltf) {
    struct mesh_file *file = gltf->file;
    const json_t *springs =
        json_object_get(gltf_extension(gltf->root, "VRMC_springBone"), "springs");
    const json_t *groups = json_object_get(
        json_object_get(gltf_extension(gltf->root, "VRM"), "secondaryAnimation"), "boneGroups");
    mane_spring *all =
        springs || groups ? gltf_allocate(gltf, file->node_count, sizeof *all) : NULL;
    if (!all || gltf->failed)
        return;
    for (uint32_t i = 0; i < file->node_count; i++)
        all[i].node = MANE_NONE;
    if (springs)
        read_joints(gltf, springs, all);
    else
        read_groups(gltf, groups, all);
    file->springs = all;
    for (uint32_t i = 0; i < file->node_count; i++)
        if (all[i].node != MANE_NONE)
            all[file->spring_count++] = all[i];
}
