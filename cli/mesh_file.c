#include "mesh_file.h"

#include "allowance.h"
#include "memory.h"
#include "mesh_header.h"

#include <assimp/postprocess.h>
#include <string.h>

enum { LEAST_ALLOWANCE = 256 << 20, ALLOWANCE_FOR_A_BYTE = 1000 };

static bool is_finite(const struct aiScene *file) {
    for (unsigned part = 0; part < file->mNumMeshes; part++)
        for (unsigned i = 0; i < file->mMeshes[part]->mNumVertices; i++)
            if (!v3_finite(vector_of(file->mMeshes[part]->mVertices[i])))
                return false;
    return true;
}

static bool deforms(const struct aiScene *file) {
    for (unsigned i = 0; i < file->mNumMeshes; i++)
        if (file->mMeshes[i]->mNumBones || file->mMeshes[i]->mNumAnimMeshes)
            return true;
    return false;
}

static void print_assimp_error(const char *path) {
    print_error("%s: cannot read it as a mesh: %s", path, aiGetErrorString());
}

// Many of Assimp's readers allocate whatever a count asks for, so they get an allowance.
static const struct aiScene *import(const char *path, uint64_t size) {
    uint64_t allowance = LEAST_ALLOWANCE + ALLOWANCE_FOR_A_BYTE * size;
    struct rlimit before = allowance_begin(allowance);
    const struct aiScene *file =
        aiImportFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    allowance_end(before);
    if (!file && strstr(aiGetErrorString(), "bad_alloc"))
        print_error("%s: its counts ask for more memory than is free, or than the limit of %llu MB "
                    "for a mesh of its size",
                    path, (unsigned long long)(allowance >> 20));
    else if (!file)
        print_assimp_error(path);
    return file;
}

const struct aiScene *mesh_file_open(const char *path) {
    uint64_t size;
    const struct aiScene *file = mesh_header_check(path, &size) ? import(path, size) : NULL;
    if (!file)
        return NULL;
    if (!is_finite(file)) { // Joining vertices would hide a NaN.
        aiReleaseImport(file);
        print_error("%s: a vertex is NaN or infinite", path);
        return NULL;
    }
    // Assimp would join vertices that differ only in their weights.
    file = aiApplyPostProcessing(file, aiProcess_GenSmoothNormals |
                                           (deforms(file) ? 0 : aiProcess_JoinIdenticalVertices));
    if (!file)
        print_assimp_error(path);
    return file;
}

// Lengthens an array that only some meshes fill. The others get zeros.
static void *lengthen(void *items, size_t old_count, size_t count, size_t size) {
    size_t kept = items ? old_count * size : 0;
    char *longer = reallocate(items, count, size);
    memset(longer + kept, 0, count * size - kept);
    return longer;
}

static void add_attributes(struct model *model, const struct aiMesh *mesh) {
    const struct aiVector3D *uvs = mesh->mTextureCoords[0];
    const struct aiColor4D *colors = mesh->mColors[0];
    size_t first = model->vertex_count, count = first + mesh->mNumVertices;
    if (uvs || model->uvs)
        model->uvs = lengthen(model->uvs, first, count, sizeof *model->uvs);
    if (colors || model->colors)
        model->colors = lengthen(model->colors, first, count, sizeof *model->colors);
    for (unsigned i = 0; uvs && i < mesh->mNumVertices; i++)
        if (isfinite(uvs[i].x) && isfinite(uvs[i].y)) // Assimp's start at the bottom.
            model->uvs[first + i] = (mane_vec2){uvs[i].x, 1 - uvs[i].y};
    for (unsigned i = 0; colors && i < mesh->mNumVertices; i++)
        model->colors[first + i] = color_of(colors[i]);
}

void model_add_mesh(struct model *model, const struct aiMesh *mesh, bool mirrored) {
    model_reserve(model, mesh->mNumVertices, mesh->mNumFaces);
    struct patch patch = {.first_vertex = model->vertex_count,
                          .vertex_count = mesh->mNumVertices,
                          .first_triangle = model->triangle_count,
                          .material = mesh->mMaterialIndex,
                          .has_uvs = mesh->mTextureCoords[0],
                          .has_colors = mesh->mColors[0]};
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices != 3)
            continue;
        uint32_t *corners = model->indices + 3 * (size_t)model->triangle_count++;
        for (int corner = 0; corner < 3; corner++)
            corners[mirrored ? 2 - corner : corner] =
                model->vertex_count + mesh->mFaces[i].mIndices[corner];
    }
    add_attributes(model, mesh);
    model->vertex_count += mesh->mNumVertices;
    patch.triangle_count = model->triangle_count - patch.first_triangle;
    model->patches = reallocate(model->patches, model->patch_count + 1, sizeof patch);
    model->patches[model->patch_count++] = patch;
}
