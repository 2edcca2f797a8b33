#include "gl/water.h"

#include "gl/uniforms.h"

// The attributes of drop.vert are the fields of mane_drop, where they lie.
static void lay_out(gl_drops *drops) {
    static const void *const offsets[] = {(void *)0, (void *)12, (void *)24};
    _Static_assert(offsetof(mane_drop, radius) == 24 && offsetof(mane_drop, mass) == 28,
                   "a drop starts with two vectors, its radius and its mass");
    glGenBuffers(1, &drops->buffer);
    glGenVertexArrays(1, &drops->vertex_array);
    glBindVertexArray(drops->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, drops->buffer);
    for (GLuint i = 0; i < 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, i < 2 ? 3 : 2, GL_FLOAT, GL_FALSE, sizeof(mane_drop), offsets[i]);
        glVertexAttribDivisor(i, 1);
    }
}

void gl_draw_drops(gl_drops *drops, const gl_stage *stage) {
    const mane_picture_def *picture = stage->scene->picture;
    if (!picture->drop_count)
        return;
    if (!drops->buffer)
        lay_out(drops);
    gl_set_float(gl_use(PASS_DROPS, stage), "u_shutter", picture->shutter);
    glBindVertexArray(drops->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, drops->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(picture->drop_count * sizeof(mane_drop)),
                 picture->drops, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)picture->drop_count);
    glBindVertexArray(0);
}

void gl_free_drops(const gl_drops *drops) {
    glDeleteBuffers(1, &drops->buffer);
    glDeleteVertexArrays(1, &drops->vertex_array);
}

void gl_set_pools(GLuint program, const mane_picture_def *picture) {
    uint32_t count = u_min(picture->pool_count, MANE_MAX_POOLS);
    float places[MANE_MAX_POOLS][3] = {0}, sizes[MANE_MAX_POOLS][2] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const mane_pool *pool = &picture->pools[i];
        places[i][0] = (float)(picture->camera.x - pool->center.x);
        places[i][1] = (float)(picture->camera.y - pool->center.y);
        places[i][2] = (float)(picture->camera.z - pool->center.z);
        sizes[i][0] = pool->radius;
        sizes[i][1] = pool->depth;
    }
    glUniform3fv(glGetUniformLocation(program, "u_from_pools"), MANE_MAX_POOLS, places[0]);
    glUniform2fv(glGetUniformLocation(program, "u_pool_sizes"), MANE_MAX_POOLS, sizes[0]);
    gl_set_int(program, "u_pool_count", (GLint)count);
    gl_set_vec3(program, "u_pool_color", picture->pool_color);
}
