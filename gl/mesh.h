// A mesh on the GPU.
#ifndef GL_MESH_H
#define GL_MESH_H

#include "gl/objects.h"

// The attributes of mesh.vert, in the order of their locations, and then the indices.
enum { POSITIONS, NORMALS, COLORS, UVS, INDICES, BUFFER_COUNT };

struct gl_mesh {
    GLuint vertex_array, buffers[BUFFER_COUNT], texture, normal_map;
    GLsizei index_count;
    mane_surface surface;
    affine map;
    box bounds; // before the map
};

void gl_draw_mesh(GLuint program, const gl_mesh *mesh);
void gl_draw_instances(GLuint program, const gl_mesh *mesh, uint32_t count);
// Draws nothing unless the surface is toon.
void gl_draw_outline(GLuint program, const gl_mesh *mesh);

#endif
