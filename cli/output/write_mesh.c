// Modelled hair as OBJ: the meshes in the pose of the frame, with their normals and UVs.
#include "outputs.h"

#include "cli/system/memory.h"
#include "scene/base/places.h"
#include "scene/keys/axes.h"

#include <stdlib.h>

// `first` is the number of the mesh's first vertex.
static void write_faces(FILE *file, const mane_mesh *mesh, size_t first, bool mirrors) {
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        size_t corner = i % 3, at = first + mesh->indices[mirrors ? i + 2 - 2 * corner : i];
        (void)fprintf(file, "%s %zu/%zu/%zu%s", corner ? "" : "f", at, at, at,
                      corner == 2 ? "\n" : "");
    }
}

static void write_vertices(FILE *file, const mane_modelled *modelled, const affine *map) {
    const mane_mesh *mesh = mane_modelled_mesh(modelled);
    uint32_t count = mesh->vertex_count;
    vec3 *positions = allocate(count, 2 * sizeof *positions), *normals = positions + count;
    (void)mane_modelled_read_vertices(modelled, positions, normals, count, NULL);
    affine back = affine_inverse(map);
    for (uint32_t i = 0; i < count; i++) {
        vec3 p = affine_point(map, positions[i]), n = normals[i];
        n = v3_unit(v3(v3_dot(back.x, n), v3_dot(back.y, n), v3_dot(back.z, n)));
        mane_vec2 uv = mesh->uvs ? mesh->uvs[i] : (mane_vec2){0, 1};
        (void)fprintf(file, "v %.9g %.9g %.9g\nvt %.7g %.7g\nvn %.4f %.4f %.4f\n", p.x, p.y, p.z,
                      uv.x, 1 - uv.y, n.x, n.y, n.z);
    }
    free(positions);
}

bool write_meshes(const char *path, const struct run *run, const struct options *options) {
    mane_pose pose;
    struct draft draft;
    if (mane_scene_pose(run->scene, (mane_dvec3){0}, NULL) ||
        mane_scene_body_pose(run->scene, &pose, NULL) || !draft_open(&draft, path))
        return false;
    affine map = pose_seen_from((mane_dvec3){0}, pose);
    affine to_output = to_output_space(options->out_unit, options->out_z_up);
    map = affine_mul(&to_output, &map);
    size_t first = 1;
    for (uint32_t i = 0; i < info_of(run->scene).hair_count; i++) {
        const mane_modelled *modelled = mane_scene_modelled(run->scene, i);
        (void)fprintf(draft.file, "o hair%u\n", i);
        write_vertices(draft.file, modelled, &map);
        write_faces(draft.file, mane_modelled_mesh(modelled), first, affine_determinant(&map) < 0);
        first += mane_modelled_mesh(modelled)->vertex_count;
    }
    return draft_close(&draft, true);
}
