// The numbers of a glTF file's accessors: plain, sparse, normalised, or compressed by Draco.
#include "gltf.h"

#include "allowance.h"
#include "draco.h"
#include "scene/base/text.h"

#include <string.h>

enum component { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

struct layout {
    uint32_t index; // of the accessor
    uint32_t component, count, width;
    bool is_normalized;
};

// 0 for what is no component.
static size_t size_of(uint32_t component) {
    static const size_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return component >= BYTE && component <= FLOAT ? sizes[component - BYTE] : 0;
}

static bool is_unsigned(uint32_t component) {
    return component == UNSIGNED_BYTE || component == UNSIGNED_SHORT || component == UNSIGNED_INT;
}

static struct layout layout_of(struct gltf *gltf, uint32_t index) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    static const uint32_t widths[] = {1, 2, 3, 4, 16};
    const json_t *accessor = gltf_item(gltf, "accessors", index);
    int type = find_word(types, gltf_text(accessor, "type"));
    struct layout layout = {index, gltf_whole(gltf, accessor, "componentType", 0),
                            gltf_whole(gltf, accessor, "count", 0), type < 0 ? 1 : widths[type],
                            json_is_true(json_object_get(accessor, "normalized"))};
    if (type < 0 || !size_of(layout.component))
        gltf_fail(gltf, "accessor %u has a wrong type or componentType", index);
    return layout;
}

// Of little-endian bytes.
static uint32_t bits_at(const uint8_t *bytes, size_t size) {
    uint32_t bits = 0;
    while (size--)
        bits = bits << 8 | bytes[size];
    return bits;
}

// The first of the items that `source` has in its buffer view, if they all fit there.
static const uint8_t *find_items(struct gltf *gltf, const json_t *source, struct layout layout,
                                 size_t *stride) {
    uint32_t view = gltf_needed_index(gltf, "bufferViews", source, "bufferView");
    struct bytes bytes = gltf_view(gltf, view);
    size_t size = layout.width * size_of(layout.component);
    uint64_t offset = gltf_whole(gltf, source, "byteOffset", 0);
    *stride = gltf_whole(gltf, gltf_item(gltf, "bufferViews", view), "byteStride", 0);
    *stride = *stride ? *stride : size;
    uint64_t end = offset + (layout.count ? (uint64_t)(layout.count - 1) * *stride + size : 0);
    if (*stride < size || end > bytes.size)
        gltf_fail(gltf, "accessor %u counts %u items, which buffer view %u cannot hold",
                  layout.index, layout.count, view);
    return gltf->failed ? NULL : bytes.data + offset;
}

static void copy_item(uint32_t *to, const uint8_t *item, struct layout layout) {
    size_t size = size_of(layout.component);
    for (uint32_t i = 0; i < layout.width; i++)
        to[i] = bits_at(item + i * size, size);
}

static void apply_sparse(struct gltf *gltf, const json_t *sparse, struct layout layout,
                         uint32_t *bits) {
    const json_t *indices = json_object_get(sparse, "indices");
    struct layout of_values = layout, of_indices = layout;
    of_values.count = of_indices.count = gltf_whole(gltf, sparse, "count", 0);
    of_indices.component = gltf_whole(gltf, indices, "componentType", 0);
    of_indices.width = 1;
    if (!is_unsigned(of_indices.component))
        gltf_fail(gltf, "accessor %u has sparse indices of a wrong componentType", layout.index);
    size_t place_stride, stride;
    const uint8_t *places = find_items(gltf, indices, of_indices, &place_stride);
    const uint8_t *items = find_items(gltf, json_object_get(sparse, "values"), of_values, &stride);
    gltf_spend(gltf, of_values.count, 1); // For the time, since many may share one long list.
    for (size_t i = 0; !gltf->failed && i < of_values.count; i++) {
        size_t place = bits_at(places + i * place_stride, size_of(of_indices.component));
        if (place < layout.count)
            copy_item(bits + place * layout.width, items + i * stride, layout);
        else
            gltf_fail(gltf, "accessor %u has a sparse index past its end", layout.index);
    }
}

// The bits of each component, in a word of its own. NULL after failing.
static uint32_t *read_bits(struct gltf *gltf, struct layout layout) {
    const json_t *accessor = gltf_item(gltf, "accessors", layout.index);
    size_t stride = 0;
    const uint8_t *items = json_object_get(accessor, "bufferView")
                               ? find_items(gltf, accessor, layout, &stride)
                               : NULL;
    uint32_t *bits = gltf_allocate(gltf, layout.count, layout.width * sizeof *bits);
    for (size_t i = 0; bits && items && i < layout.count; i++)
        copy_item(bits + i * layout.width, items + i * stride, layout);
    if (bits && json_object_get(accessor, "sparse"))
        apply_sparse(gltf, json_object_get(accessor, "sparse"), layout, bits);
    return gltf->failed ? NULL : bits;
}

static float value_of(uint32_t bits, uint32_t component) {
    float real;
    memcpy(&real, &bits, sizeof real);
    if (component == BYTE || component == SHORT) {
        uint32_t sign = component == BYTE ? 0x80 : 0x8000;
        return (float)(bits ^ sign) - (float)sign;
    }
    return component == FLOAT ? real : (float)bits;
}

// Normalises the values in place, and keeps them as the accessor's.
static void keep_values(struct gltf *gltf, struct layout layout, float *values) {
    static const float largest[] = {127, 255, 32767, 65535};
    bool is_finite = true;
    for (size_t i = 0; i < (size_t)layout.count * layout.width; i++) {
        if (layout.is_normalized && layout.component <= UNSIGNED_SHORT)
            values[i] = f_max(values[i] / largest[layout.component - BYTE], -1);
        is_finite &= isfinite(values[i]) != 0;
        values[i] = isfinite(values[i]) ? values[i] : 0;
    }
    gltf->arrays[layout.index] = (struct array){values, layout.count, layout.width, is_finite};
}

struct array gltf_array(struct gltf *gltf, const json_t *reference) {
    uint32_t index = gltf_index(gltf, "accessors", reference);
    if (index == MANE_NONE)
        return (struct array){0};
    if (gltf->arrays[index].values)
        return gltf->arrays[index];
    struct layout layout = layout_of(gltf, index);
    uint32_t *words = read_bits(gltf, layout);
    if (!words)
        return (struct array){0};
    for (size_t i = 0; i < (size_t)layout.count * layout.width; i++) {
        float value = value_of(words[i], layout.component);
        memcpy(&words[i], &value, sizeof value);
    }
    keep_values(gltf, layout, (void *)words);
    return gltf->arrays[index];
}

struct array gltf_strict_array(struct gltf *gltf, const json_t *reference, uint32_t width,
                               const char *what) {
    struct array array = gltf_array(gltf, reference);
    if (array.width != width)
        gltf_fail(gltf, "%s is missing, or is not of %u numbers", what, width);
    else if (!array.is_finite)
        gltf_fail(gltf, "%s is NaN or infinite", what);
    return gltf->failed ? (struct array){0} : array;
}

uint32_t *gltf_indices(struct gltf *gltf, const json_t *reference, uint32_t *count) {
    struct layout layout = layout_of(gltf, gltf_index(gltf, "accessors", reference));
    if (layout.width != 1 || !is_unsigned(layout.component))
        gltf_fail(gltf, "accessor %u is not of a type for indices", layout.index);
    *count = layout.count;
    return read_bits(gltf, layout);
}

static void take_attribute(struct gltf *gltf, struct draco_mesh *mesh, uint32_t id,
                           const json_t *reference) {
    uint32_t index = gltf_index(gltf, "accessors", reference);
    if (index == MANE_NONE)
        return;
    struct layout layout = layout_of(gltf, index);
    layout.count = draco_vertex_count(mesh);
    float *values = gltf_allocate(gltf, layout.count, layout.width * sizeof *values);
    if (values && draco_read_attribute(mesh, id, layout.width, values))
        keep_values(gltf, layout, values);
    else
        gltf_fail(gltf, "its Draco data lacks what accessor %u needs", index);
}

struct compressed {
    struct bytes bytes;
    struct draco_mesh *mesh;
};

// Draco does not tell damage from a want of memory.
static bool decode(void *context) {
    struct compressed *packed = context;
    packed->mesh = draco_decode(packed->bytes.data, packed->bytes.size);
    return packed->mesh;
}

uint32_t *gltf_decode_draco(struct gltf *gltf, const json_t *primitive, const json_t *draco,
                            uint32_t *count) {
    uint32_t view = gltf_needed_index(gltf, "bufferViews", draco, "bufferView");
    struct bytes bytes = gltf_view(gltf, view);
    if (!bytes.data)
        return NULL;
    // Draco allocates whatever a count asks for.
    struct compressed packed = {bytes, NULL};
    decode_within(gltf->file->arena, mesh_file_allowance(gltf->file) - gltf->spent, decode,
                  &packed);
    struct draco_mesh *mesh = packed.mesh;
    if (!mesh || draco_triangle_count(mesh) > MANE_MAX_TRIANGLES) {
        gltf_fail(gltf, "the Draco data of buffer view %u is damaged, or past a limit", view);
        draco_free(mesh);
        return NULL;
    }
    json_t *ids = json_object_get(draco, "attributes");
    for (void *each = json_object_iter(ids); each; each = json_object_iter_next(ids, each)) {
        const char *name = json_object_iter_key(each);
        take_attribute(gltf, mesh, gltf_whole(gltf, ids, name, 0),
                       json_object_get(json_object_get(primitive, "attributes"), name));
    }
    *count = 3 * draco_triangle_count(mesh);
    uint32_t *corners = gltf_allocate(gltf, *count, sizeof *corners);
    if (corners)
        draco_read_triangles(mesh, corners);
    draco_free(mesh);
    return corners;
}
