#include "base/mesh.h"

#include "base/error.h"
#include "base/vector.h"

MN_DEFINE_DEFAULT(mane_mesh, mane_default_mesh, .vertex_count = 0)

static bool vertex_is_finite(const mane_mesh *mesh, uint32_t i) {
    return v3_finite(mesh->positions[i]) && (!mesh->normals || v3_finite(mesh->normals[i])) &&
           (!mesh->colors || v3_finite(mesh->colors[i])) &&
           (!mesh->uvs || (isfinite(mesh->uvs[i].x) && isfinite(mesh->uvs[i].y)));
}

mane_status mn_take_mesh(mane_mesh *mesh, const mane_mesh *given, mane_error *error) {
    *mesh = mane_default_mesh();
    MN_TRY(mn_take_def(mesh, given, "mesh", error));
    if (!mesh->triangle_count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the mesh has no triangles");
    if (mesh->triangle_count > MANE_MAX_TRIANGLES)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "the mesh has %u triangles, and the limit is %d",
                       mesh->triangle_count, MANE_MAX_TRIANGLES);
    MN_REQUIRE(mesh->positions, error);
    MN_REQUIRE(mesh->indices, error);
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count)
            return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                           "triangle %u uses vertex %u, and the mesh has %u vertices", i / 3,
                           mesh->indices[i], mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (!vertex_is_finite(mesh, i))
            return MN_FAIL(error, MANE_ERROR_ARGUMENT, "vertex %u of the mesh is NaN or infinite",
                           i);
    return MANE_OK;
}
