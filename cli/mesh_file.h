// Mesh files, through Assimp.
#ifndef CLI_MESH_FILE_H
#define CLI_MESH_FILE_H

#include "base/vector.h"
#include "model.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

// For aiReleaseImport, or NULL after failing.
const struct aiScene *mesh_file_open(const char *path);

static inline bool has_triangles(const struct aiMesh *mesh) {
    return (mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) && mesh->mNormals;
}

// Adds a mesh's triangles, UVs and colours as a patch, and room for its positions and normals.
void model_add_mesh(struct model *model, const struct aiMesh *mesh, bool mirrored);

static inline vec3 vector_of(struct aiVector3D v) { return v3(v.x, v.y, v.z); }

static inline vec3 color_of(struct aiColor4D c) {
    vec3 color = v3(f_clamp(c.r, 0, 1), f_clamp(c.g, 0, 1), f_clamp(c.b, 0, 1));
    return v3_finite(color) ? color : v3_splat(0);
}

static inline affine affine_of(const struct aiMatrix4x4 *m) {
    return (affine){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

#endif
