// Draco's decoder, whose own interface is C++.
#ifndef IO_MESHES_DRACO_H
#define IO_MESHES_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct draco_mesh;

// NULL if the bytes are damaged, or memory runs out.
struct draco_mesh *draco_decode(const uint8_t *bytes, size_t size);
void draco_free(struct draco_mesh *mesh);

uint32_t draco_vertex_count(const struct draco_mesh *mesh);
uint32_t draco_triangle_count(const struct draco_mesh *mesh);

void draco_read_triangles(const struct draco_mesh *mesh, uint32_t *corners);

// Writes `width` numbers for each vertex, not normalised. False if it has no such attribute.
bool draco_read_attribute(struct draco_mesh *mesh, uint32_t id, uint32_t width, float *values);

#ifdef __cplusplus
}
#endif

#endif
