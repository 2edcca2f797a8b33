#include "prop.h"

#include "base/vector.h"

static struct piece make_piece(const struct prop *prop, const struct patch *patch,
                               const mane_vec2 *uvs, const vec3 *colors, mane_surface surface) {
    struct piece piece = {*patch, mane_default_mesh(), surface};
    piece.mesh.vertex_count = patch->vertex_count;
    piece.mesh.triangle_count = patch->triangle_count;
    piece.mesh.positions = prop->posed.positions + patch->first_vertex;
    piece.mesh.normals = prop->posed.normals + patch->first_vertex;
    piece.mesh.indices = prop->indices + 3 * (size_t)patch->first_triangle;
    piece.mesh.uvs =
        surface.texture.pixels || surface.normal_map.pixels ? uvs + patch->first_vertex : NULL;
    piece.mesh.colors = colors && patch->has_colors ? colors + patch->first_vertex : NULL;
    return piece;
}

struct prop prop_create(const struct body *body, const struct model *mesh,
                        const struct paint *paint) {
    struct prop prop = {.shape.arena = mesh->arena};
    affine same = affine_identity();
    model_transform(&prop.shape, mesh, &same);
    for (uint32_t i = 0; !mesh->triangle_count && i < body->colliders.count; i++)
        model_add_collider(&prop.shape, &body->colliders.items[i]);
    if (!prop.shape.triangle_count)
        return prop;
    model_transform(&prop.posed, &prop.shape, &same);
    prop.indices = arena_allocate(mesh->arena, prop.posed.triangle_count, 3 * sizeof *prop.indices);

    struct patch whole = {.vertex_count = prop.shape.vertex_count,
                          .triangle_count = prop.shape.triangle_count};
    const struct patch *patches = paint->materials ? mesh->patches : &whole;
    prop.piece_count = paint->materials ? mesh->patch_count : 1;
    prop.pieces = arena_allocate(mesh->arena, prop.piece_count, sizeof *prop.pieces);
    for (uint32_t i = 0; i < prop.piece_count; i++)
        prop.pieces[i] = make_piece(&prop, &patches[i], mesh->uvs, paint->colors,
                                    paint_surface(paint, &patches[i], &body->surface));
    return prop;
}

void prop_destroy(struct prop *prop) {
    model_free(&prop->shape);
    model_free(&prop->posed);
    arena_release(prop->pieces);
    arena_release(prop->indices);
}

void prop_pose(struct prop *prop, affine transform) {
    model_transform(&prop->posed, &prop->shape, &transform);
    for (uint32_t piece = 0; piece < prop->piece_count; piece++) {
        const struct patch *patch = &prop->pieces[piece].patch;
        size_t first = 3 * (size_t)patch->first_triangle;
        for (size_t i = first; i < first + 3 * (size_t)patch->triangle_count; i++)
            prop->indices[i] = prop->posed.indices[i] - patch->first_vertex;
    }
}
