#include "render/triangles.h"

#include "base/error.h"

static void add_mesh(mn_triangles *all, const mn_scene *scene, uint32_t index, uint32_t base) {
    const mane_mesh *mesh = &scene->meshes[index].mesh;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        vec3 tint =
            mesh->colors ? v3_min(v3_max(mesh->colors[i], v3_splat(0)), v3_splat(1)) : v3_splat(1);
        all->positions[base + i] = mesh->positions[i];
        all->normals[base + i] = mesh->normals ? mesh->normals[i] : v3_splat(0);
        all->colors[base + i] = v3_mul(tint, scene->meshes[index].surface.color);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->indices[3 * i];
        all->triangles[all->count++] =
            (mn_triangle){{base + corners[0], base + corners[1], base + corners[2]}, index};
        if (mesh->normals)
            continue;
        vec3 first = mesh->positions[corners[0]];
        vec3 area = v3_cross(v3_sub(mesh->positions[corners[1]], first),
                             v3_sub(mesh->positions[corners[2]], first));
        for (int k = 0; k < 3; k++)
            all->normals[base + corners[k]] = v3_add(all->normals[base + corners[k]], area);
    }
    for (uint32_t i = base; i < base + mesh->vertex_count; i++)
        all->normals[i] = v3_unit_or(all->normals[i], v3_splat(0));
}

mane_status mn_gather_triangles(mn_triangles *all, const mn_scene *scene, mn_workspace *workspace,
                                mane_error *error) {
    uint64_t triangle_count = 0, vertex_count = 0;
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        triangle_count += scene->meshes[i].mesh.triangle_count;
        vertex_count += scene->meshes[i].mesh.vertex_count;
    }
    if (triangle_count > MANE_MAX_TRIANGLES || vertex_count > UINT32_MAX)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "the picture has more than %d triangles",
                       MANE_MAX_TRIANGLES);
    all->count = 0;
    all->triangles = MN_BORROW(workspace, mn_triangle, triangle_count);
    all->positions = MN_BORROW(workspace, vec3, vertex_count);
    all->normals = MN_BORROW(workspace, vec3, vertex_count);
    all->colors = MN_BORROW(workspace, vec3, vertex_count);
    if (!all->triangles || !all->positions || !all->normals || !all->colors)
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0, base = 0; i < scene->mesh_count; i++) {
        add_mesh(all, scene, i, base);
        base += scene->meshes[i].mesh.vertex_count;
    }
    return MANE_OK;
}
