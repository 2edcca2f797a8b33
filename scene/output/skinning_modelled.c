// Bones for the modelled hair that has none: a body's own hair, or a hair mesh that is put on it.
#include "draw_list.h"
#include "skinning.h"

static mane_status add_pieces(struct arena *arena, const struct simulation *simulation,
                              uint32_t index, mane_skinned_mesh *skinned, mane_error *error) {
    const struct modelled *own = &simulation->assets->modelled[index];
    struct prop *prop = arena_allocate(arena, 1, sizeof *prop);
    struct modelled borrowed = *own;
    borrowed.model.arena = arena;
    *prop = create_hair_mesh(simulation->scene, &simulation->scene->hair.items[index], &borrowed);
    prop_pose(prop, affine_identity());
    mane_influence *influences = arena_allocate(arena, own->model.vertex_count, sizeof *influences);
    affine same;
    if (mane_modelled_read_skin(own->made, MANE_NONE, influences, own->model.vertex_count, &same,
                                error))
        return error->status;
    mane_skinned_piece *pieces = arena_allocate(arena, prop->piece_count, sizeof *pieces);
    for (uint32_t i = 0; i < prop->piece_count; i++) {
        struct piece *piece = &prop->pieces[i];
        if (piece->patch.has_uvs) // for a texture that the user may add
            piece->mesh.uvs = own->model.uvs + piece->patch.first_vertex;
        pieces[i] = (mane_skinned_piece){MANE_NONE,
                                         {&piece->mesh, &piece->surface},
                                         influences + piece->patch.first_vertex,
                                         same};
    }
    skinned->pieces = pieces;
    skinned->piece_count = prop->piece_count;
    return MANE_OK;
}

static mane_status add_parts(struct arena *arena, const mane_modelled *made,
                             const mane_mesh_file *body, mane_skinned_mesh *skinned,
                             mane_error *error) {
    mane_skinned_piece *pieces = arena_allocate(arena, body->part_count, sizeof *pieces);
    skinned->pieces = pieces;
    for (uint32_t i = 0; i < body->part_count; i++) {
        if (!mane_modelled_swinging(made, i))
            continue;
        uint32_t count = body->parts[i].mesh->vertex_count;
        mane_influence *influences = arena_allocate(arena, count, sizeof *influences);
        mane_skinned_piece *piece = &pieces[skinned->piece_count++];
        *piece = (mane_skinned_piece){i, .influences = influences};
        if (mane_modelled_read_skin(made, i, influences, count, &piece->to_metres, error))
            return error->status;
    }
    return MANE_OK;
}

mane_status skin_modelled(struct skinning *skinning, const struct simulation *simulation,
                          mane_error *error) {
    const struct scene *scene = simulation->scene;
    struct arena *arena = skinning->arena;
    mane_skinned_hair *whole = &skinning->skinned;
    mane_skinned_mesh *meshes = arena_allocate(arena, scene->hair.count, sizeof *meshes);
    whole->meshes = meshes;
    for (uint32_t i = 0; i < scene->hair.count; i++) {
        const mane_modelled *made = simulation->assets->modelled[i].made;
        if (!made || mane_modelled_node_count(made))
            continue;
        const mane_strands *guides = mane_modelled_guides(made);
        uint32_t count = 1 + point_count(guides);
        mane_joint *joints = arena_allocate(arena, count, sizeof *joints);
        mane_skinned_mesh *mesh = &meshes[whole->mesh_count++];
        mesh->skeleton = (mane_skeleton){count, joints, guides};
        if (mane_modelled_read_joints(made, whole->node_count, joints, count, error) ||
            (scene->hair.items[i].mesh ? add_pieces(arena, simulation, i, mesh, error)
                                       : add_parts(arena, made, whole->body, mesh, error)))
            return error->status;
        whole->node_count = joints[count - 1].node + 1;
    }
    return MANE_OK;
}
