#include "draco.h"

#include <draco/compression/decode.h>

struct draco_mesh : draco::Mesh {};

draco_mesh *draco_decode(const uint8_t *bytes, size_t size) try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes), size);
    auto mesh = std::make_unique<draco_mesh>();
    return draco::Decoder().DecodeBufferToGeometry(&buffer, mesh.get()).ok() ? mesh.release()
                                                                             : nullptr;
} catch (const std::exception &) {
    return nullptr;
}

void draco_free(draco_mesh *mesh) { delete mesh; }

uint32_t draco_vertex_count(const draco_mesh *mesh) { return mesh->num_points(); }
uint32_t draco_triangle_count(const draco_mesh *mesh) { return mesh->num_faces(); }

void draco_read_triangles(const draco_mesh *mesh, uint32_t *corners) {
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face)
        for (draco::PointIndex corner : mesh->face(face))
            *corners++ = corner.value();
}

bool draco_read_attribute(draco_mesh *mesh, uint32_t id, uint32_t width, float *values) {
    int index = mesh->GetAttributeIdByUniqueId(id);
    if (index < 0)
        return false;
    draco::PointAttribute *attribute = mesh->attribute(index);
    if (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh->num_points())
        return false;
    attribute->set_normalized(false);
    for (draco::PointIndex point(0); point < mesh->num_points(); ++point, values += width) {
        draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size() ||
            !attribute->ConvertValue(value, static_cast<int8_t>(width), values))
            return false;
    }
    return true;
}
