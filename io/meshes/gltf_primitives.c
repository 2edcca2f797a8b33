// A glTF primitive as a part. Primitives may share their vertices, so each keeps those that it
// uses.
#include "gltf.h"

#include <stdlib.h>
#include <string.h>

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };
enum { MOST_INFLUENCE_SETS = 8, MOST_MORPHS = 65536 };

struct primitive {
    struct gltf *gltf;
    const json_t *attributes;
    uint32_t stored_count; // of vertices in each accessor
    uint32_t *used, used_count;
};

// Of `count` corners, or with no `corners` of the vertices in order. NULL if there are none.
static uint32_t *list_triangles(struct gltf *gltf, uint32_t mode, const uint32_t *corners,
                                uint32_t count, uint32_t *triangle_count) {
    *triangle_count = mode == TRIANGLES ? count / 3 : u_max(count, 2) - 2;
    uint32_t *indices = gltf_allocate(gltf, *triangle_count, 3 * sizeof *indices);
    for (uint32_t i = 0; indices && i < *triangle_count; i++) {
        const uint32_t places[][3] = {
            {3 * i, 3 * i + 1, 3 * i + 2}, {i, i + 1 + i % 2, i + 2 - i % 2}, {i + 1, i + 2, 0}};
        for (size_t k = 0; k < 3; k++) {
            uint32_t place = places[mode - TRIANGLES][k];
            indices[3 * (size_t)i + k] = corners ? corners[place] : place;
        }
    }
    return *triangle_count ? indices : NULL;
}

// Lists the vertices that are used, in their old order, and numbers the indices anew.
static bool find_used(struct primitive *primitive, uint32_t *indices, size_t count) {
    struct gltf *gltf = primitive->gltf;
    for (size_t i = 0; i < count; i++)
        if (indices[i] >= primitive->stored_count)
            return gltf_fail(gltf, "a triangle has vertex %u, of a primitive that has %u",
                             indices[i], primitive->stored_count);
    if (!gltf_spend(gltf, primitive->stored_count, 2 * sizeof(uint32_t)))
        return false;
    uint32_t *places = arena_allocate(gltf->file->arena, primitive->stored_count, sizeof *places);
    primitive->used =
        arena_allocate(gltf->file->arena, primitive->stored_count, sizeof *primitive->used);
    for (size_t i = 0; i < count; i++)
        places[indices[i]] = 1;
    for (uint32_t i = 0; i < primitive->stored_count; i++)
        if (places[i]) {
            places[i] = primitive->used_count;
            primitive->used[primitive->used_count++] = i;
        }
    for (size_t i = 0; i < count; i++)
        indices[i] = places[indices[i]];
    arena_release(places);
    return true;
}

// An attribute with at least `width` numbers for each vertex. It has no values if it is left out.
static struct array attribute(const struct primitive *primitive, const json_t *attributes,
                              const char *name, uint32_t width) {
    struct array array = gltf_array(primitive->gltf, json_object_get(attributes, name));
    if (array.values && (array.count < primitive->stored_count || array.width < width))
        gltf_fail(primitive->gltf, "a primitive's %s has too few numbers for its %u vertices", name,
                  primitive->stored_count);
    return primitive->gltf->failed ? (struct array){0} : array;
}

static struct array numbered_attribute(const struct primitive *primitive, const char *stem,
                                       uint32_t number, uint32_t width) {
    char name[32];
    (void)snprintf(name, sizeof name, "%s_%u", stem, number);
    return attribute(primitive, primitive->attributes, name, width);
}

static const float *item_of(const struct primitive *primitive, struct array array, size_t vertex) {
    return array.values + (size_t)primitive->used[vertex] * array.width;
}

static void copy_vectors(const struct primitive *primitive, struct array array, vec3 *vectors) {
    for (size_t i = 0; array.values && vectors && i < primitive->used_count; i++)
        memcpy(&vectors[i], item_of(primitive, array, i), sizeof *vectors);
}

static vec3 *read_vectors(const struct primitive *primitive, struct array array) {
    vec3 *vectors =
        array.values ? gltf_allocate(primitive->gltf, primitive->used_count, sizeof(vec3)) : NULL;
    copy_vectors(primitive, array, vectors);
    return vectors;
}

// NULL unless each has a direction, so that the library makes its own.
static vec3 *read_normals(const struct primitive *primitive) {
    vec3 *normals =
        read_vectors(primitive, attribute(primitive, primitive->attributes, "NORMAL", 3));
    for (size_t i = 0; normals && i < primitive->used_count; i++)
        if (v3_length(normals[i]) == 0 || !isfinite(v3_length(normals[i])))
            return NULL;
    return normals;
}

static vec3 *read_colors(const struct primitive *primitive) {
    vec3 *colors = read_vectors(primitive, numbered_attribute(primitive, "COLOR", 0, 3));
    for (size_t i = 0; colors && i < primitive->used_count; i++)
        colors[i] = plain_color(colors[i]);
    return colors;
}

static mane_vec2 *read_uvs(const struct primitive *primitive, struct gltf_mapping map) {
    struct array array = numbered_attribute(primitive, "TEXCOORD", map.set, 2);
    mane_vec2 *uvs =
        array.values ? gltf_allocate(primitive->gltf, primitive->used_count, sizeof *uvs) : NULL;
    for (size_t i = 0; uvs && i < primitive->used_count; i++) {
        const float *uv = item_of(primitive, array, i);
        uvs[i] = (mane_vec2){map.origin.x + map.u.x * uv[0] + map.v.x * uv[1],
                             map.origin.y + map.u.y * uv[0] + map.v.y * uv[1]};
    }
    return uvs;
}

static void read_influences(const struct primitive *primitive, mane_part *part) {
    struct array joints[MOST_INFLUENCE_SETS], weights[MOST_INFLUENCE_SETS];
    uint32_t sets = 0;
    for (; sets < MOST_INFLUENCE_SETS; sets++) {
        joints[sets] = numbered_attribute(primitive, "JOINTS", sets, 4);
        weights[sets] = numbered_attribute(primitive, "WEIGHTS", sets, 4);
        if (!joints[sets].values || !weights[sets].values)
            break;
    }
    if (!sets)
        return;
    size_t count = (size_t)primitive->used_count * sets;
    mane_influence *influences = gltf_allocate(primitive->gltf, count, sizeof *influences);
    for (size_t i = 0; influences && i < count; i++) {
        const float *joint = item_of(primitive, joints[i % sets], i / sets);
        const float *weight = item_of(primitive, weights[i % sets], i / sets);
        for (int k = 0; k < 4; k++)
            if (weight[k] > 0) { // Exporters leave any number beside no weight.
                influences[i].bones[k] = (uint16_t)f_clamp(joint[k], 0, UINT16_MAX);
                influences[i].weights[k] = weight[k];
            }
    }
    part->influence_sets = sets;
    part->influences = influences;
}

// One attribute of every target in turn, or NULL if none has it and it is not `needed`.
static vec3 *read_morphs(const struct primitive *primitive, const json_t *targets, const char *name,
                         bool needed) {
    size_t count = json_array_size(targets);
    for (size_t i = 0; i < count; i++)
        needed |= json_object_get(json_array_get(targets, i), name) != NULL;
    vec3 *shifts = needed ? gltf_allocate(primitive->gltf, (uint64_t)count * primitive->used_count,
                                          sizeof(vec3))
                          : NULL;
    for (size_t i = 0; shifts && i < count; i++)
        copy_vectors(primitive, attribute(primitive, json_array_get(targets, i), name, 3),
                     shifts + i * primitive->used_count);
    return shifts;
}

static void read_targets(const struct primitive *primitive, const json_t *targets,
                         mane_part *part) {
    if (json_array_size(targets) > MOST_MORPHS)
        gltf_fail(primitive->gltf, "it is over the limit of %d morph targets", MOST_MORPHS);
    part->morph_count = (uint32_t)json_array_size(targets);
    part->morphs = read_morphs(primitive, targets, "POSITION", part->morph_count);
    if (part->mesh->normals)
        part->morph_normals = read_morphs(primitive, targets, "NORMAL", false);
}

uint32_t *gltf_read_triangles(struct gltf *gltf, const json_t *stored, uint32_t *triangle_count) {
    const json_t *position = json_object_get(json_object_get(stored, "attributes"), "POSITION");
    const json_t *draco = gltf_extension(stored, "KHR_draco_mesh_compression");
    uint32_t mode = gltf_whole(gltf, stored, "mode", TRIANGLES), count = 0;
    if (!position || mode < TRIANGLES || mode > TRIANGLE_FAN)
        return NULL;
    const uint32_t *corners = NULL;
    if (draco)
        corners = gltf_decode_draco(gltf, stored, draco, &count);
    else if (json_object_get(stored, "indices"))
        corners = gltf_indices(gltf, json_object_get(stored, "indices"), &count);
    struct array positions = gltf_strict_array(gltf, position, 3, "a vertex");
    return list_triangles(gltf, draco ? TRIANGLES : mode, corners,
                          corners ? count : positions.count, triangle_count);
}

mane_part gltf_read_primitive(struct gltf *gltf, const json_t *stored, uint32_t material) {
    mane_part part = mane_default_part();
    struct primitive primitive = {.gltf = gltf,
                                  .attributes = json_object_get(stored, "attributes")};
    uint32_t triangle_count, *indices = gltf_read_triangles(gltf, stored, &triangle_count);
    mane_mesh *mesh = indices ? gltf_allocate(gltf, 1, sizeof *mesh) : NULL;
    if (!mesh)
        return part;
    struct array positions = gltf_array(gltf, json_object_get(primitive.attributes, "POSITION"));
    primitive.stored_count = positions.count;
    if (!find_used(&primitive, indices, 3 * (size_t)triangle_count))
        return part;
    *mesh = mane_default_mesh();
    mesh->triangle_count = triangle_count;
    mesh->indices = indices;
    mesh->vertex_count = primitive.used_count;
    mesh->positions = read_vectors(&primitive, positions);
    mesh->normals = read_normals(&primitive);
    mesh->uvs = read_uvs(&primitive, gltf->mappings[material]);
    mesh->colors = read_colors(&primitive);
    part.mesh = mesh;
    read_influences(&primitive, &part);
    read_targets(&primitive, json_object_get(stored, "targets"), &part);
    arena_release(primitive.used);
    return part;
}
