// What KHR_meshopt_compression adds to EXT_meshopt_compression, and older meshoptimizers lack.
#ifndef IO_MESHES_MESHOPT_KHR_H
#define IO_MESHES_MESHOPT_KHR_H

#include <stddef.h>
#include <stdint.h>

// As meshopt_decodeVertexBuffer, for both versions of the codec: 0, unless the bytes are damaged.
// `stride` is a multiple of 4, up to 256.
int decode_vertices(void *vertices, size_t count, size_t stride, const uint8_t *bytes, size_t size);

// Undoes the filter COLOR, in place. `stride` is 4 or 8.
void unfilter_colors(void *colors, size_t count, size_t stride);

#endif
