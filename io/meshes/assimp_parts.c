// Assimp's meshes as parts.
#include "assimp.h"

#include <stdlib.h>

enum { MOST_INFLUENCES = 32 };

static vec3 *copy_vectors(struct arena *arena, const struct aiVector3D *stored, unsigned count) {
    vec3 *vectors = arena_allocate(arena, count, sizeof *vectors);
    for (unsigned i = 0; i < count; i++)
        vectors[i] = v3_finite(vector_of(stored[i])) ? vector_of(stored[i]) : v3(0, 1, 0);
    return vectors;
}

static const mane_mesh *read_mesh(struct arena *arena, const struct aiMesh *stored) {
    unsigned count = stored->mNumVertices;
    mane_mesh *mesh = arena_allocate(arena, 1, sizeof *mesh);
    *mesh = mane_default_mesh();
    mesh->vertex_count = count;
    mesh->positions = copy_vectors(arena, stored->mVertices, count);
    mesh->normals = copy_vectors(arena, stored->mNormals, count);
    uint32_t *corners = arena_allocate(arena, stored->mNumFaces, 3 * sizeof *corners);
    mesh->indices = corners;
    for (const struct aiFace *face = stored->mFaces; face < stored->mFaces + stored->mNumFaces;
         face++) {
        mesh->triangle_count += face->mNumIndices == 3;
        for (unsigned k = 0; face->mNumIndices == 3 && k < 3; k++)
            *corners++ = face->mIndices[k];
    }
    const struct aiVector3D *stored_uvs = stored->mTextureCoords[0];
    mane_vec2 *uvs = stored_uvs ? arena_allocate(arena, count, sizeof *uvs) : NULL;
    for (unsigned i = 0; uvs && i < count; i++)
        if (isfinite(stored_uvs[i].x) && isfinite(stored_uvs[i].y)) // Assimp's start at the bottom.
            uvs[i] = (mane_vec2){stored_uvs[i].x, 1 - stored_uvs[i].y};
    vec3 *colors = stored->mColors[0] ? arena_allocate(arena, count, sizeof *colors) : NULL;
    for (unsigned i = 0; colors && i < count; i++)
        colors[i] = color_of(stored->mColors[0][i]);
    mesh->uvs = uvs;
    mesh->colors = colors;
    return mesh;
}

// The most bones that move one vertex.
static uint32_t count_influences(const struct import *import, const struct aiMesh *stored) {
    uint32_t *counts = arena_allocate(import->file->arena, stored->mNumVertices, sizeof *counts),
             most = 1;
    for (unsigned i = 0; i < stored->mNumBones; i++)
        for (unsigned w = 0; w < stored->mBones[i]->mNumWeights; w++) {
            struct aiVertexWeight weight = stored->mBones[i]->mWeights[w];
            counts[weight.mVertexId] += weight.mWeight > 0;
            most = u_max(most, counts[weight.mVertexId]);
        }
    arena_release(counts);
    return most;
}

// Takes the place of the vertex's weakest influence, if it is stronger.
static void offer_influence(mane_influence *sets, uint32_t set_count, unsigned bone, float weight) {
    uint32_t weakest = 0;
    for (uint32_t i = 1; i < 4 * set_count; i++)
        if (sets[i / 4].weights[i % 4] < sets[weakest / 4].weights[weakest % 4])
            weakest = i;
    if (weight > sets[weakest / 4].weights[weakest % 4]) {
        sets[weakest / 4].bones[weakest % 4] = (uint16_t)bone;
        sets[weakest / 4].weights[weakest % 4] = weight;
    }
}

static bool read_skin(const struct import *import, const struct aiMesh *stored, mane_part *part) {
    struct arena *arena = import->file->arena;
    uint32_t sets = (u_min(count_influences(import, stored), MOST_INFLUENCES) + 3) / 4;
    uint32_t *joints = arena_allocate(arena, stored->mNumBones, sizeof *joints);
    affine *inverse_binds = arena_allocate(arena, stored->mNumBones, sizeof *inverse_binds);
    mane_influence *influences =
        arena_allocate(arena, stored->mNumVertices, sets * sizeof *influences);
    for (unsigned i = 0; i < stored->mNumBones; i++) {
        const struct aiBone *bone = stored->mBones[i];
        joints[i] = import_find_node(import, bone->mName.data);
        if (joints[i] == MANE_NONE)
            return fail_in(import->file->arena, "%s: the bone \"%s\" is not among its nodes",
                           import->file->path, bone->mName.data);
        inverse_binds[i] = affine_of(&bone->mOffsetMatrix);
        for (unsigned w = 0; w < bone->mNumWeights; w++)
            offer_influence(influences + (size_t)sets * bone->mWeights[w].mVertexId, sets, i,
                            bone->mWeights[w].mWeight);
    }
    part->joint_count = stored->mNumBones;
    part->joints = joints;
    part->inverse_binds = inverse_binds;
    part->influence_sets = sets;
    part->influences = influences;
    return true;
}

// Assimp gives where a target ends, and a part wants how far it goes.
static vec3 *read_morphs(struct arena *arena, const struct aiMesh *stored, const vec3 *base,
                         bool of_normals) {
    size_t count = stored->mNumVertices;
    vec3 *shifts = arena_allocate(arena, stored->mNumAnimMeshes, count * sizeof *shifts);
    for (size_t index = 0; index < stored->mNumAnimMeshes; index++) {
        const struct aiAnimMesh *target = stored->mAnimMeshes[index];
        const struct aiVector3D *goal = of_normals ? target->mNormals : target->mVertices;
        for (size_t i = 0; goal && target->mNumVertices == count && i < count; i++)
            if (v3_finite(vector_of(goal[i])))
                shifts[index * count + i] = v3_sub(vector_of(goal[i]), base[i]);
    }
    return shifts;
}

static bool read_part(const struct import *import, const struct aiMesh *stored, mane_part *part) {
    struct arena *arena = import->file->arena;
    *part = mane_default_part();
    part->name = arena_print(arena, "%s", stored->mName.data);
    part->material = import->file->materials[stored->mMaterialIndex].name;
    part->mesh = read_mesh(arena, stored);
    part->morph_count = stored->mNumAnimMeshes;
    if (part->morph_count) {
        part->morphs = read_morphs(arena, stored, part->mesh->positions, false);
        part->morph_normals = read_morphs(arena, stored, part->mesh->normals, true);
    }
    return !stored->mNumBones || read_skin(import, stored, part);
}

// `meshes` has a part for each of Assimp's meshes, which is read when it is first shown.
static bool add_parts(const struct import *import, uint32_t node, mane_part *meshes) {
    struct mesh_file *file = import->file;
    const char *name = file->nodes[node].name;
    for (unsigned i = 0; i < import->nodes[node]->mNumMeshes; i++) {
        unsigned index = import->nodes[node]->mMeshes[i];
        const struct aiMesh *stored = import->scene->mMeshes[index];
        if (!(stored->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) || !stored->mNormals)
            continue;
        if (!meshes[index].mesh && !read_part(import, stored, &meshes[index]))
            return false;
        mane_part part = meshes[index];
        part.node = node;
        part.name = *name ? name : part.name;
        if (!mesh_file_add_part(file, part, stored->mMaterialIndex))
            return false;
    }
    return true;
}

bool import_parts(const struct import *import) {
    mane_part *meshes =
        arena_allocate(import->file->arena, import->scene->mNumMeshes, sizeof *meshes);
    bool ok = true;
    for (uint32_t node = 0; ok && node < import->file->node_count; node++)
        ok = add_parts(import, node, meshes);
    arena_release(meshes);
    return ok;
}
