#include "model.h"

#include "base/vector.h"
#include "scene/base/arena.h"

#include <string.h>

enum { SIDES = 48, CAP_RINGS = 13, RINGS = 2 * CAP_RINGS };

void model_reserve(struct model *model, uint32_t vertices, uint32_t triangles) {
    size_t vertex_capacity = (size_t)model->vertex_count + vertices;
    size_t triangle_capacity = (size_t)model->triangle_count + triangles;
    model->positions = arena_resize(model->arena, model->positions, vertex_capacity, sizeof(vec3));
    model->normals = arena_resize(model->arena, model->normals, vertex_capacity, sizeof(vec3));
    model->indices =
        arena_resize(model->arena, model->indices, 3 * triangle_capacity, sizeof(uint32_t));
}

void model_free(struct model *model) {
    arena_release(model->positions);
    arena_release(model->normals);
    arena_release(model->indices);
    arena_release(model->uvs);
    arena_release(model->colors);
    arena_release(model->patches);
    *model = (struct model){.arena = model->arena};
}

static void *copy_of(struct arena *arena, const void *items, size_t count, size_t size) {
    return items ? memcpy(arena_allocate(arena, count, size), items, count * size) : NULL;
}

struct model model_copy(struct arena *arena, const mane_mesh *mesh) {
    return (struct model){
        .arena = arena,
        .vertex_count = mesh->vertex_count,
        .triangle_count = mesh->triangle_count,
        .positions = copy_of(arena, mesh->positions, mesh->vertex_count, sizeof(vec3)),
        .normals = copy_of(arena, mesh->normals, mesh->vertex_count, sizeof(vec3)),
        .indices = copy_of(arena, mesh->indices, mesh->triangle_count, 3 * sizeof(uint32_t)),
        .uvs = copy_of(arena, mesh->uvs, mesh->vertex_count, sizeof(mane_vec2)),
        .colors = copy_of(arena, mesh->colors, mesh->vertex_count, sizeof(vec3)),
    };
}

static void destroy_mannequin(void *piece) { mane_mannequin_destroy(*(mane_mannequin **)piece); }

bool model_make_mannequin(struct arena *arena, struct model *model) {
    mane_mannequin **mannequin = arena_hold(arena, sizeof(mane_mannequin *), destroy_mannequin);
    mane_error error;
    if (mane_mannequin_create(NULL, mannequin, &error))
        return fail_about(arena, "mannequin", &error);
    *model = model_copy(arena, mane_mannequin_mesh(*mannequin));
    arena_release(mannequin);
    return true;
}

// Joins the ring of vertices that starts at `first` to the ring after it.
static void add_band(struct model *model, uint32_t first) {
    for (uint32_t side = 0; side < SIDES; side++) {
        uint32_t a = first + side, b = first + (side + 1) % SIDES;
        uint32_t corners[] = {a, b, b + SIDES, a, b + SIDES, a + SIDES};
        memcpy(model->indices + 3 * (size_t)model->triangle_count, corners, sizeof corners);
        model->triangle_count += 2;
    }
}

void model_add_collider(struct model *model, const mane_collider *collider) {
    if (collider->shape == MANE_PLANE)
        return;
    vec3 ends[] = {collider->a, collider->shape == MANE_CAPSULE ? collider->b : collider->a};
    vec3 axis = v3_unit(v3_sub(ends[1], ends[0])), u = v3_perpendicular(axis),
         v = v3_cross(axis, u);
    model_reserve(model, RINGS * SIDES, 2 * (RINGS - 1) * SIDES);
    for (int ring = 0; ring < RINGS; ring++) {
        int end = ring / CAP_RINGS; // Each end has its own ring at the equator.
        float latitude = (float)(MN_PI / 2 * ((double)(ring - end) / (CAP_RINGS - 1) - 1));
        if (ring + 1 < RINGS)
            add_band(model, model->vertex_count);
        for (int side = 0; side < SIDES; side++) {
            float longitude = (float)(2 * MN_PI * side / SIDES);
            vec3 out = v3_step(v3_scale(u, (float)mn_cos(longitude)), v, (float)mn_sin(longitude));
            vec3 normal =
                v3_step(v3_scale(out, (float)mn_cos(latitude)), axis, (float)mn_sin(latitude));
            model->normals[model->vertex_count] = normal;
            model->positions[model->vertex_count++] = v3_step(ends[end], normal, collider->radius);
        }
    }
}

// What takes normals where `m` takes points.
static affine for_normals(const affine *m) {
    float sign = affine_determinant(m) < 0 ? -1 : 1;
    vec3 x = v3_scale(m->x, sign);
    return (affine){v3_scale(v3_cross(m->y, m->z), sign), v3_cross(m->z, x), v3_cross(x, m->y),
                    v3_splat(0)};
}

void model_transform(struct model *to, const struct model *from, const affine *transform) {
    if (!from->triangle_count)
        return;
    if (!to->triangle_count) {
        to->arena = from->arena;
        model_reserve(to, from->vertex_count, from->triangle_count);
        to->vertex_count = from->vertex_count;
        to->triangle_count = from->triangle_count;
    }
    bool mirrors = affine_determinant(transform) < 0;
    for (size_t i = 0; i < 3 * (size_t)from->triangle_count; i += 3) {
        const uint32_t *old = from->indices + i;
        uint32_t corners[] = {old[0], old[mirrors ? 2 : 1], old[mirrors ? 1 : 2]};
        memcpy(to->indices + i, corners, sizeof corners);
    }
    affine turn = for_normals(transform);
    for (uint32_t i = 0; i < from->vertex_count; i++) {
        to->positions[i] = affine_point(transform, from->positions[i]);
        to->normals[i] = v3_unit(affine_vector(&turn, from->normals[i]));
    }
}

mane_mesh model_view(const struct model *model) {
    mane_mesh mesh = mane_default_mesh();
    mesh.vertex_count = model->vertex_count;
    mesh.triangle_count = model->triangle_count;
    mesh.positions = model->positions;
    mesh.normals = model->normals;
    mesh.indices = model->indices;
    mesh.uvs = model->uvs;
    mesh.colors = model->colors;
    return mesh;
}
