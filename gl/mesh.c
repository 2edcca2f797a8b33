#include "gl/mesh.h"

#include "gl/uniforms.h"

#include <stdlib.h>

static void upload_attribute(const gl_mesh *mesh, GLuint location, const void *values, GLint floats,
                             uint32_t count) {
    if (!values)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[location]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sizeof(float) * floats * count), values,
                 GL_DYNAMIC_DRAW);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(location);
}

gl_mesh *gl_mesh_create(const mane_drawn_mesh *drawn, mane_error *error) {
    const mane_mesh *shape = drawn->mesh;
    gl_mesh *mesh = malloc(sizeof *mesh);
    if (!mesh) {
        gl_fail(error, MANE_ERROR_MEMORY, "there is not enough memory", "");
        return NULL;
    }
    *mesh = (gl_mesh){.index_count = (GLsizei)(3 * shape->triangle_count),
                      .surface = drawn->surface ? mane_surface_copy(drawn->surface)
                                                : mane_default_surface(),
                      .map = affine_identity()};
    glGenVertexArrays(1, &mesh->vertex_array);
    glGenBuffers(BUFFER_COUNT, mesh->buffers);
    gl_mesh_reshape(mesh, shape);
    glBindVertexArray(mesh->vertex_array);
    upload_attribute(mesh, COLORS, shape->colors, 3, shape->vertex_count);
    upload_attribute(mesh, UVS, shape->uvs, 2, shape->vertex_count);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[INDICES]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof(uint32_t) * mesh->index_count,
                 shape->indices, GL_STATIC_DRAW);
    glBindVertexArray(0);
    if (shape->uvs) {
        mesh->texture = gl_image(UNIT_TEXTURE, mesh->surface.texture);
        mesh->normal_map = gl_image(UNIT_NORMAL_MAP, mesh->surface.normal_map);
    }
    if (gl_check(error))
        return mesh;
    gl_mesh_destroy(mesh);
    return NULL;
}

void gl_mesh_destroy(gl_mesh *mesh) {
    if (!mesh)
        return;
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(BUFFER_COUNT, mesh->buffers);
    glDeleteTextures(1, &mesh->texture);
    glDeleteTextures(1, &mesh->normal_map);
    free(mesh);
}

void gl_mesh_place(gl_mesh *mesh, const mane_affine *map) { mesh->map = *map; }

void gl_mesh_reshape(gl_mesh *mesh, const mane_mesh *shape) {
    glBindVertexArray(mesh->vertex_array);
    upload_attribute(mesh, POSITIONS, shape->positions, 3, shape->vertex_count);
    upload_attribute(mesh, NORMALS, shape->normals, 3, shape->vertex_count);
    glBindVertexArray(0);
    mesh->bounds = box_of(shape->positions, shape->vertex_count);
}

void gl_draw_instances(GLuint program, const gl_mesh *mesh, uint32_t count) {
    gl_set_affine(program, "u_map", &mesh->map);
    gl_set_surface(program, mesh->surface);
    gl_set_int(program, "u_has_texture", mesh->texture != 0);
    gl_set_int(program, "u_has_normal_map", mesh->normal_map != 0);
    gl_bind(UNIT_TEXTURE, mesh->texture);
    gl_bind(UNIT_NORMAL_MAP, mesh->normal_map);
    // For a mesh that has none of its own.
    glVertexAttrib3f(NORMALS, 0, 0, 0);
    glVertexAttrib3f(COLORS, 1, 1, 1);
    glBindVertexArray(mesh->vertex_array);
    glDrawElementsInstanced(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL, (GLsizei)count);
    glBindVertexArray(0);
}

void gl_draw_mesh(GLuint program, const gl_mesh *mesh) { gl_draw_instances(program, mesh, 1); }

void gl_draw_outline(GLuint program, const gl_mesh *mesh) {
    if (!mesh->surface.toon || mesh->surface.toon_outline <= 0)
        return;
    glEnable(GL_CULL_FACE);
    glCullFace(affine_determinant(&mesh->map) < 0 ? GL_BACK : GL_FRONT);
    gl_set_float(program, "u_swell", mesh->surface.toon_outline);
    gl_draw_mesh(program, mesh);
    gl_set_float(program, "u_swell", 0);
    glDisable(GL_CULL_FACE);
}
