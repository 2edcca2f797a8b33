#include "render/triangles.h"

#include "base/error.h"

// From the camera to the floor's edge, in distances to its target.
#define FLOOR_REACH 100.0f

static void add_mesh(mn_triangles *all, const mn_scene_mesh *drawn, mn_finish finish) {
    const mane_mesh *mesh = &drawn->mesh;
    uint32_t base = all->vertex_count, coat = all->coat_count++;
    bool is_mapped = drawn->surface.texture.pixels || drawn->surface.normal_map.pixels;
    all->coats[coat] = (mn_coat){finish, drawn->surface, is_mapped ? mesh->uvs : NULL, base};
    all->vertex_count += mesh->vertex_count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        vec3 tint =
            mesh->colors ? v3_min(v3_max(mesh->colors[i], v3_splat(0)), v3_splat(1)) : v3_splat(1);
        all->positions[base + i] = mesh->positions[i];
        all->normals[base + i] = mesh->normals ? mesh->normals[i] : v3_splat(0);
        all->colors[base + i] = v3_mul(tint, drawn->surface.color);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->indices[3 * i];
        all->triangles[all->count++] =
            (mn_triangle){{base + corners[0], base + corners[1], base + corners[2]}, coat};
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

static bool has_outline(const mn_scene_mesh *drawn) {
    return drawn->surface.toon && drawn->surface.toon_outline > 0;
}

// An outline is the far side of a swollen copy of its mesh, which shows only round the edges.
static void add_outline(mn_triangles *all, const mn_scene_mesh *drawn, const mn_camera *camera) {
    uint32_t first = all->count, base = all->vertex_count;
    add_mesh(all, drawn, MN_OUTLINE);
    vec3 *p = all->positions;
    for (uint32_t i = base; i < all->vertex_count; i++) {
        float pixel = f_max(mn_to_view(camera, p[i]).z, 0) / camera->focal;
        p[i] = v3_step(p[i], all->normals[i], drawn->surface.toon_outline * pixel);
    }
    uint32_t kept = first;
    for (uint32_t i = first; i < all->count; i++) {
        const uint32_t *c = all->triangles[i].corners;
        vec3 area = v3_cross(v3_sub(p[c[1]], p[c[0]]), v3_sub(p[c[2]], p[c[0]]));

        if (v3_dot(area, v3_sub(p[c[0]], camera->position)) > 0)
            all->triangles[kept++] = all->triangles[i];
    }
    all->count = kept;
}

static void add_floor(mn_triangles *all, const mn_scene *scene) {
    const mn_camera *camera = &scene->camera;
    float reach = FLOOR_REACH * v3_distance(camera->position, camera->target);
    vec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = v3(camera->position.x + (i % 2 ? reach : -reach), scene->floor_height,
                        camera->position.z + (i < 2 ? reach : -reach));
    mn_scene_mesh floor = {.mesh = {.vertex_count = 4,
                                    .triangle_count = 2,
                                    .positions = corners,
                                    .indices = (const uint32_t[]){0, 1, 2, 2, 1, 3}},
                           .surface = {.color = scene->floor_color}};
    add_mesh(all, &floor, scene->floor == MANE_SHADOW_FLOOR ? MN_SHADOW_CATCHER : MN_FLOOR);
}

mane_status mn_gather_triangles(mn_triangles *all, const mn_scene *scene, mn_workspace *workspace,
                                mane_error *error) {
    uint64_t triangle_count = 2, vertex_count = 4; // the floor's
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        uint64_t copies = has_outline(&scene->meshes[i]) ? 2 : 1;
        triangle_count += copies * scene->meshes[i].mesh.triangle_count;
        vertex_count += copies * scene->meshes[i].mesh.vertex_count;
    }
    if (triangle_count > MANE_MAX_TRIANGLES + 2 || vertex_count > UINT32_MAX)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "the picture has more than %d triangles",
                       MANE_MAX_TRIANGLES);
    *all =
        (mn_triangles){.coats = MN_BORROW(workspace, mn_coat, 2 * (size_t)scene->mesh_count + 1)};
    all->triangles = MN_BORROW(workspace, mn_triangle, triangle_count);
    all->positions = MN_BORROW(workspace, vec3, vertex_count);
    all->normals = MN_BORROW(workspace, vec3, vertex_count);
    all->colors = MN_BORROW(workspace, vec3, vertex_count);
    if (!all->coats || !all->triangles || !all->positions || !all->normals || !all->colors)
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < scene->mesh_count; i++)
        add_mesh(all, &scene->meshes[i], MN_SKIN);
    all->caster_count = all->count;
    for (uint32_t i = 0; i < scene->mesh_count; i++)
        if (has_outline(&scene->meshes[i]))
            add_outline(all, &scene->meshes[i], &scene->camera);
    if (scene->floor != MANE_NO_FLOOR)
        add_floor(all, scene);
    return MANE_OK;
}
