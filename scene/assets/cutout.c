// A triangle that the edge of a hole crosses is quartered again and again, and the smallest pieces
// are clipped to that edge.
#include "cutout.h"
#include "scene/base/texel.h"

enum { MOST_DEPTH = 5, MOST_PIECES = 1 << 22, TEXELS_OF_A_PIECE = 3 };

struct cutter {
    struct cutout cut;
    uint32_t capacity; // for vertices
    const struct model *whole;
    int most_depth;
    const mane_mesh_material *material;
    const mane_texture *texture; // or NULL
    const uint32_t *corners;     // of the triangle in hand
};

// A point of that triangle.
struct sample {
    vec3 weights;
    float cover; // negative in a hole
};

static mane_vec2 uv_at(const struct model *whole, const uint32_t *corners, vec3 weights) {
    mane_vec2 a = whole->uvs[corners[0]], b = whole->uvs[corners[1]], c = whole->uvs[corners[2]];
    return (mane_vec2){v3_dot(v3(a.x, b.x, c.x), weights), v3_dot(v3(a.y, b.y, c.y), weights)};
}

static struct sample sample_at(const struct cutter *cutter, vec3 weights) {
    const mane_texture *texture = cutter->texture;
    float alpha = cutter->material->alpha;
    if (texture) {
        mane_vec2 uv = uv_at(cutter->whole, cutter->corners, weights);
        alpha *= texture->pixels[4 * texel_at(uv, texture->width, texture->height) + 3] / 255.0f;
    }
    return (struct sample){weights, alpha - cutter->material->cutoff};
}

static void add_vertex(struct cutter *cutter, struct spot spot) {
    if (cutter->cut.model.vertex_count == cutter->capacity) {
        cutter->capacity = 2 * cutter->capacity + 3;
        cutter->cut.spots =
            arena_resize(cutter->whole->arena, cutter->cut.spots, cutter->capacity, sizeof spot);
    }
    cutter->cut.spots[cutter->cut.model.vertex_count++] = spot;
}

// Each piece has three vertices of its own.
static void add_piece(struct cutter *cutter, vec3 a, vec3 b, vec3 c) {
    const uint32_t *corners = cutter->corners;
    const vec3 weights[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        add_vertex(cutter, (struct spot){{corners[0], corners[1], corners[2]}, weights[i]});
}

static bool clip_piece(struct cutter *cutter, const struct sample ends[3]) {
    vec3 kept[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        struct sample from = ends[i], to = ends[(i + 1) % 3];
        if (from.cover >= 0)
            kept[count++] = from.weights;
        if ((from.cover >= 0) != (to.cover >= 0))
            kept[count++] = v3_lerp(from.weights, to.weights, from.cover / (from.cover - to.cover));
    }
    for (int i = 2; i < count; i++)
        add_piece(cutter, kept[0], kept[i - 1], kept[i]);
    return ends[0].cover >= 0 && ends[1].cover >= 0 && ends[2].cover >= 0;
}

// Adds what is left of a piece, and says whether that is all of it.
static bool cut_piece(struct cutter *cutter, const struct sample ends[3], int depth) {
    if (!depth)
        return clip_piece(cutter, ends);
    struct sample middles[3];
    for (int i = 0; i < 3; i++)
        middles[i] = sample_at(cutter, v3_lerp(ends[i].weights, ends[(i + 1) % 3].weights, 0.5f));
    uint32_t before = cutter->cut.model.vertex_count;
    bool is_whole = cut_piece(cutter, middles, depth - 1);
    for (int i = 0; i < 3; i++)
        is_whole &= cut_piece(cutter, (struct sample[]){ends[i], middles[i], middles[(i + 2) % 3]},
                              depth - 1);
    if (is_whole) {
        cutter->cut.model.vertex_count = before;
        add_piece(cutter, ends[0].weights, ends[1].weights, ends[2].weights);
    }
    return is_whole;
}

static int depth_of_triangle(const struct cutter *cutter) {
    float texels = 0;
    for (int i = 0; cutter->texture && i < 3; i++) {
        mane_vec2 a = cutter->whole->uvs[cutter->corners[i]];
        mane_vec2 b = cutter->whole->uvs[cutter->corners[(i + 1) % 3]];
        texels = f_max(texels, hypotf((a.x - b.x) * (float)cutter->texture->width,
                                      (a.y - b.y) * (float)cutter->texture->height));
    }
    int depth = 0;
    while (depth < cutter->most_depth && texels > (float)(TEXELS_OF_A_PIECE << depth))
        depth++;
    return depth;
}

static bool has_holes(const mane_mesh_material *material, const mane_texture *texture) {
    size_t count = material->cutoff > 0 ? (size_t)texture->width * texture->height : 0;
    for (size_t i = 0; i < count; i++)
        if (material->alpha * texture->pixels[4 * i + 3] < 255 * material->cutoff)
            return true;
    return material->alpha < material->cutoff;
}

// The patch's new vertices and triangles, in place of its old ones.
static struct patch add_patch(struct cutter *cutter, struct patch patch, bool is_cut) {
    struct model *model = &cutter->cut.model;
    const uint32_t *indices = cutter->whole->indices + 3 * (size_t)patch.first_triangle;
    uint32_t first = model->vertex_count;
    for (uint32_t i = patch.first_vertex; !is_cut && i < patch.first_vertex + patch.vertex_count;
         i++)
        add_vertex(cutter, (struct spot){{i, i, i}, {1, 0, 0}});
    for (size_t i = 0; is_cut && i < patch.triangle_count; i++) {
        cutter->corners = indices + 3 * i;
        struct sample ends[] = {sample_at(cutter, v3(1, 0, 0)), sample_at(cutter, v3(0, 1, 0)),
                                sample_at(cutter, v3(0, 0, 1))};
        cut_piece(cutter, ends, depth_of_triangle(cutter));
    }
    struct patch added = patch;
    added.first_vertex = first;
    added.vertex_count = model->vertex_count - first;
    added.first_triangle = model->triangle_count;
    added.triangle_count = is_cut ? added.vertex_count / 3 : patch.triangle_count;
    model->triangle_count += added.triangle_count;
    model->indices = arena_resize(cutter->whole->arena, model->indices, model->triangle_count,
                                  3 * sizeof *indices);
    for (uint32_t i = 0; i < 3 * added.triangle_count; i++)
        model->indices[3 * (size_t)added.first_triangle + i] =
            first + (is_cut ? i : indices[i] - patch.first_vertex);
    return added;
}

struct cutout cutout_create(const struct model *whole, const mane_mesh_material *materials,
                            const mane_texture *textures) {
    bool *is_cut = arena_allocate(whole->arena, whole->patch_count, sizeof *is_cut);
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < whole->patch_count; i++) {
        uint32_t material = whole->patches[i].material;
        is_cut[i] = has_holes(&materials[material], &textures[material]);
        triangles += is_cut[i] ? whole->patches[i].triangle_count : 0;
    }
    struct cutter cutter = {
        .cut.model.arena = whole->arena, .whole = whole, .most_depth = MOST_DEPTH};
    struct model *model = &cutter.cut.model;
    while (cutter.most_depth && triangles << 2 * cutter.most_depth > MOST_PIECES)
        cutter.most_depth--;
    if (triangles)
        model->patches = arena_allocate(whole->arena, whole->patch_count, sizeof *model->patches);
    for (uint32_t i = 0; triangles && i < whole->patch_count; i++) {
        struct patch patch = whole->patches[i];
        cutter.material = &materials[patch.material];
        cutter.texture =
            patch.has_uvs && textures[patch.material].pixels ? &textures[patch.material] : NULL;
        model->patches[model->patch_count] = add_patch(&cutter, patch, is_cut[i]);
        model->patch_count += model->patches[model->patch_count].triangle_count > 0;
    }
    arena_release(is_cut);
    if (triangles && whole->uvs)
        model->uvs = arena_allocate(whole->arena, model->vertex_count, sizeof *model->uvs);
    for (uint32_t i = 0; model->uvs && i < model->vertex_count; i++)
        model->uvs[i] = uv_at(whole, cutter.cut.spots[i].corners, cutter.cut.spots[i].weights);
    return cutter.cut;
}

void cutout_blend(const struct cutout *cutout, const vec3 *whole, vec3 *cut) {
    for (uint32_t i = 0; i < cutout->model.vertex_count; i++) {
        const struct spot *spot = &cutout->spots[i];
        affine corners = {whole[spot->corners[0]], whole[spot->corners[1]], whole[spot->corners[2]],
                          v3_splat(0)};
        cut[i] = affine_vector(&corners, spot->weights);
    }
}
