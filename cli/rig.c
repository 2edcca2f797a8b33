#include "rig.h"

#include "clip.h"

#include <stdlib.h>
#include <string.h>

#define SEAMLESS 1e-4f // metres: a loop whose ends are nearer than this needs no cut

enum { MOST_VERTICES = 3 * MANE_MAX_TRIANGLES };

struct joint {
    const struct aiNode *node;
    uint32_t parent; // comes earlier in the list; the root is its own
    const struct aiNodeAnim *track;
    affine place; // in the last pose
};

// A mesh, where one node puts it.
struct part {
    const struct aiMesh *mesh;
    uint32_t joint, first_vertex;
    uint32_t *bone_joints;
    float *weight_sums; // per vertex; one with no weight goes with the node
    const struct aiMeshMorphAnim *morphs;
};

struct rig {
    const struct aiScene *file;
    struct arena arena;
    struct joint *joints;
    struct part *parts;
    uint32_t joint_count, part_count, vertex_count;
    affine placement;
    double tick_rate, ticks; // of the clip: how many a second, and in all
    vec3 *vertices, *morphed;
    vec3 *jump; // of each vertex, from the clip's end to its start; NULL if there is none
};

// ---- Posing ----

static void place_joints(struct rig *rig, double ticks) {
    for (uint32_t i = 0; i < rig->joint_count; i++) {
        struct joint *joint = &rig->joints[i];
        affine own =
            joint->track ? track_at(joint->track, ticks) : affine_of(&joint->node->mTransformation);
        joint->place = affine_mul(i ? &rig->joints[joint->parent].place : &rig->placement, &own);
    }
}

static void morph(const struct part *part, double ticks, bool normals, vec3 *morphed) {
    const struct aiMesh *mesh = part->mesh;
    const struct aiVector3D *base = normals ? mesh->mNormals : mesh->mVertices;
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        morphed[i] = vector_of(base[i]);
    for (unsigned index = 0; part->morphs && index < mesh->mNumAnimMeshes; index++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[index];
        const struct aiVector3D *goal = normals ? target->mNormals : target->mVertices;
        float weight = morph_weight_at(part->morphs, index, ticks);
        if (!goal || weight == 0 || target->mNumVertices != mesh->mNumVertices)
            continue;
        for (unsigned i = 0; i < mesh->mNumVertices; i++)
            morphed[i] =
                v3_step(morphed[i], v3_sub(vector_of(goal[i]), vector_of(base[i])), weight);
    }
}

static void skin(const struct rig *rig, const struct part *part, bool normals, vec3 *posed) {
    const struct aiMesh *mesh = part->mesh;
    affine map = rig->joints[part->joint].place;
    map = normals ? for_normals(&map) : map;
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        posed[i] = part->weight_sums[i] > 0 ? v3_splat(0) : affine_point(&map, rig->morphed[i]);
    for (unsigned index = 0; index < mesh->mNumBones; index++) {
        const struct aiBone *bone = mesh->mBones[index];
        affine unbind = affine_of(&bone->mOffsetMatrix);
        map = affine_mul(&rig->joints[part->bone_joints[index]].place, &unbind);
        map = normals ? for_normals(&map) : map;
        for (unsigned w = 0; w < bone->mNumWeights; w++) {
            unsigned i = bone->mWeights[w].mVertexId;
            if (part->weight_sums[i] > 0)
                posed[i] = v3_step(posed[i], affine_point(&map, rig->morphed[i]),
                                   bone->mWeights[w].mWeight / part->weight_sums[i]);
        }
    }
}

// `normals` may be NULL.
static void pose(struct rig *rig, double ticks, vec3 *positions, vec3 *normals) {
    place_joints(rig, ticks);
    for (const struct part *part = rig->parts; part < rig->parts + rig->part_count; part++) {
        morph(part, ticks, false, rig->morphed);
        skin(rig, part, false, positions + part->first_vertex);
        if (!normals)
            continue;
        morph(part, ticks, true, rig->morphed);
        skin(rig, part, true, normals + part->first_vertex);
    }
    for (uint32_t i = 0; normals && i < rig->vertex_count; i++)
        normals[i] = v3_finite(normals[i]) ? v3_unit(normals[i]) : v3(0, 1, 0);
}

static double loops_by(const struct rig *rig, double time) {
    return rig->ticks > 0 ? floor(time * rig->tick_rate / rig->ticks) : 0;
}

static double ticks_at(const struct rig *rig, double time) {
    return time * rig->tick_rate - loops_by(rig, time) * rig->ticks;
}

const vec3 *rig_vertices(struct rig *rig, double time) {
    pose(rig, ticks_at(rig, time), rig->vertices, NULL);
    return rig->vertices;
}

void rig_shape(struct rig *rig, double time, struct model *model) {
    pose(rig, ticks_at(rig, time), model->positions, model->normals);
}

const vec3 *rig_snapped_back(struct rig *rig, double from, double to) {
    double loops = loops_by(rig, to) - loops_by(rig, from);
    if (!rig->jump || loops == 0)
        return NULL;
    rig_vertices(rig, from);
    for (uint32_t i = 0; i < rig->vertex_count; i++)
        rig->vertices[i] = v3_step(rig->vertices[i], rig->jump[i], (float)loops);
    return rig->vertices;
}

static void measure_jump(struct rig *rig) {
    vec3 *jump = arena_allocate(&rig->arena, rig->vertex_count, sizeof *jump);
    pose(rig, 0, jump, NULL);
    pose(rig, rig->ticks, rig->vertices, NULL);
    for (uint32_t i = 0; i < rig->vertex_count; i++) {
        jump[i] = v3_sub(jump[i], rig->vertices[i]);
        if (v3_length(jump[i]) > SEAMLESS)
            rig->jump = jump;
    }
}

bool rig_play(struct rig *rig, const struct node *name, const affine *placement) {
    const struct aiAnimation *clip = clip_find(rig->file, name);
    if (!clip)
        return false;
    rig->placement = *placement;
    rig->ticks = clip->mDuration;
    rig->tick_rate = clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : 25; // as Assimp's viewer
    for (uint32_t i = 0; i < rig->joint_count; i++)
        rig->joints[i].track = clip_track(clip, rig->joints[i].node);
    for (uint32_t i = 0; i < rig->part_count; i++)
        rig->parts[i].morphs = clip_morphs(clip, rig->joints[rig->parts[i].joint].node);
    measure_jump(rig);
    return true;
}

// ---- Loading ----

static void list_joints(struct rig *rig) {
    rig->joints = allocate(1, sizeof *rig->joints);
    rig->joints[rig->joint_count++].node = rig->file->mRootNode;
    for (uint32_t parent = 0; parent < rig->joint_count; parent++) {
        const struct aiNode *node = rig->joints[parent].node;
        rig->joints = reallocate(rig->joints, (size_t)rig->joint_count + node->mNumChildren,
                                 sizeof *rig->joints);
        for (unsigned i = 0; i < node->mNumChildren; i++)
            rig->joints[rig->joint_count++] =
                (struct joint){.node = node->mChildren[i], .parent = parent};
    }
}

static uint32_t joint_named(const struct rig *rig, const char *name) {
    uint32_t joint = 0;
    while (joint < rig->joint_count && strcmp(rig->joints[joint].node->mName.data, name) != 0)
        joint++;
    return joint;
}

static bool bind_bones(struct rig *rig, struct part *part, const char *path) {
    const struct aiMesh *mesh = part->mesh;
    part->bone_joints = arena_allocate(&rig->arena, mesh->mNumBones, sizeof *part->bone_joints);
    part->weight_sums = arena_allocate(&rig->arena, mesh->mNumVertices, sizeof *part->weight_sums);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        part->bone_joints[i] = joint_named(rig, bone->mName.data);
        if (part->bone_joints[i] == rig->joint_count)
            return fail("%s: the bone \"%s\" is not among its nodes", path, bone->mName.data);
        for (unsigned w = 0; w < bone->mNumWeights; w++)
            part->weight_sums[bone->mWeights[w].mVertexId] += bone->mWeights[w].mWeight;
    }
    return true;
}

static bool add_parts(struct rig *rig, uint32_t joint, struct model *model, const char *path) {
    const struct aiNode *node = rig->joints[joint].node;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = rig->file->mMeshes[node->mMeshes[i]];
        if (!has_triangles(mesh))
            continue;
        rig->parts = reallocate(rig->parts, rig->part_count + 1, sizeof *rig->parts);
        struct part *part = &rig->parts[rig->part_count++];
        *part = (struct part){.mesh = mesh, .joint = joint, .first_vertex = model->vertex_count};
        if (!bind_bones(rig, part, path))
            return false;
        model_add_mesh(model, mesh, affine_determinant(&rig->joints[joint].place) < 0);
    }
    return true;
}

// A mesh counts once for each node that shows it.
static bool check_totals(const struct rig *rig, const char *path) {
    uint64_t faces = 0, vertices = 0;
    for (uint32_t joint = 0; joint < rig->joint_count; joint++) {
        const struct aiNode *node = rig->joints[joint].node;
        for (unsigned i = 0; i < node->mNumMeshes; i++) {
            const struct aiMesh *mesh = rig->file->mMeshes[node->mMeshes[i]];
            faces += has_triangles(mesh) ? mesh->mNumFaces : 0;
            vertices += has_triangles(mesh) ? mesh->mNumVertices : 0;
        }
    }
    if (faces > MANE_MAX_TRIANGLES)
        return fail("%s: the mesh is over the limit of %d triangles", path, MANE_MAX_TRIANGLES);
    return vertices <= MOST_VERTICES ||
           fail("%s: the mesh is over the limit of %d vertices", path, MOST_VERTICES);
}

static bool build(struct rig *rig, struct model *model, const char *path) {
    list_joints(rig);
    if (!check_totals(rig, path))
        return false;
    place_joints(rig, 0);
    for (uint32_t joint = 0; joint < rig->joint_count; joint++)
        if (!add_parts(rig, joint, model, path))
            return false;
    if (!model->triangle_count)
        return fail("%s: the file has no triangles", path);
    rig->vertex_count = model->vertex_count;
    rig->vertices = arena_allocate(&rig->arena, rig->vertex_count, sizeof(vec3));
    rig->morphed = arena_allocate(&rig->arena, rig->vertex_count, sizeof(vec3));
    rig_shape(rig, 0, model);
    for (uint32_t i = 0; i < model->vertex_count; i++)
        if (!v3_finite(model->positions[i]))
            return fail("%s: a node or a bone is NaN or infinite", path);
    return true;
}

struct rig *rig_load(const char *path, struct model *model) {
    struct rig *rig = allocate(1, sizeof *rig);
    rig->file = mesh_file_open(path);
    rig->placement = affine_identity();
    if (rig->file && build(rig, model, path))
        return rig;
    rig_free(rig);
    return NULL;
}

const struct aiScene *rig_file(const struct rig *rig) { return rig->file; }

void rig_free(struct rig *rig) {
    if (!rig)
        return;
    aiReleaseImport(rig->file);
    arena_free(&rig->arena);
    free(rig->joints);
    free(rig->parts);
    free(rig);
}
