// Mesh files, through Assimp.
#include "model.h"

#include "base/vector.h"
#include "files.h"
#include "messages.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

static vec3 vector_of(struct aiVector3D v) { return v3(v.x, v.y, v.z); }

static bool add_part(struct model *model, const struct aiMesh *part, const char *path) {
    if (!(part->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) || !part->mNormals)
        return true;
    if (part->mNumFaces > MANE_MAX_TRIANGLES - model->triangle_count)
        return fail("%s: the mesh has over %d triangles", path, MANE_MAX_TRIANGLES);
    model_reserve(model, part->mNumVertices, part->mNumFaces);
    for (unsigned i = 0; i < part->mNumFaces; i++) {
        if (part->mFaces[i].mNumIndices != 3)
            continue;
        uint32_t *corners = model->indices + 3 * (size_t)model->triangle_count++;
        for (int corner = 0; corner < 3; corner++)
            corners[corner] = model->vertex_count + part->mFaces[i].mIndices[corner];
    }
    for (unsigned i = 0; i < part->mNumVertices; i++) {
        vec3 normal = vector_of(part->mNormals[i]);
        model->positions[model->vertex_count] = vector_of(part->mVertices[i]);
        model->normals[model->vertex_count++] = v3_finite(normal) ? normal : v3_splat(0);
    }
    return true;
}

static bool is_finite(const struct aiScene *file) {
    for (unsigned part = 0; part < file->mNumMeshes; part++)
        for (unsigned i = 0; i < file->mMeshes[part]->mNumVertices; i++)
            if (!v3_finite(vector_of(file->mMeshes[part]->mVertices[i])))
                return false;
    return true;
}

bool model_import(struct model *model, const char *path) {
    if (!check_readable(path))
        return false;
    const struct aiScene *file =
        aiImportFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                               aiProcess_PreTransformVertices);
    if (file && !is_finite(file)) { // Joining vertices would hide a NaN.
        aiReleaseImport(file);
        return fail("%s: a vertex is NaN or infinite", path);
    }
    if (file)
        file = aiApplyPostProcessing(file,
                                     aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices);
    if (!file)
        return fail("%s: cannot read it as a mesh: %s", path, aiGetErrorString());
    bool ok = true;
    for (unsigned i = 0; ok && i < file->mNumMeshes; i++)
        ok = add_part(model, file->mMeshes[i], path);
    aiReleaseImport(file);
    return ok && (model->triangle_count || fail("%s: the file has no triangles", path));
}
