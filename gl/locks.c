#include "gl/locks.h"

#include "gl/uniforms.h"

#include <mane/geometry.h>
#include <stdlib.h>

enum { PIECES = 8 }; // to a segment

typedef struct lock {
    uint32_t strand;
    bool front;
    float height; // of its root, the way that it faces
    GLint first;  // of its vertices
    GLsizei count;
} lock;

static int bottommost_first(const void *first, const void *second) {
    const lock *a = first, *b = second;
    if (a->front != b->front)
        return a->front ? 1 : -1;
    if (a->height != b->height)
        return a->height > b->height ? 1 : -1;
    return (a->strand > b->strand) - (a->strand < b->strand);
}

static void list_locks(lock *locks, const mane_drawn_locks *drawn, vec3 facing) {
    const mane_strands *strands = drawn->strands;
    GLint first = 0;
    for (uint32_t i = 0; i < strands->count; i++) {
        uint32_t segments = strands->offsets[i + 1] - strands->offsets[i] - 1;
        float height = v3_dot(strands->points[strands->offsets[i]], facing);
        bool front = drawn->front ? drawn->front[i] : height > v3_dot(drawn->middle, facing);
        locks[i] =
            (lock){i, front, height, first, segments ? (GLsizei)(2 * (segments * PIECES + 1)) : 0};
        first += locks[i].count;
    }
    qsort(locks, strands->count, sizeof *locks, bottommost_first);
}

// The attributes of cartoon.vert are the two halves of a mane_lock_vertex.
static void upload_vertices(GLuint buffer, const mane_lock_vertex *vertices, size_t count) {
    static const void *const offsets[] = {(void *)0, (void *)16};
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices, GL_STREAM_DRAW);
    for (GLuint i = 0; i < 2; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof *vertices, offsets[i]);
    }
}

static void upload_textures(GLuint program, const mane_drawn_locks *drawn,
                            const mane_lock_look *look, GLuint textures[UNIT_COUNT]) {
    const mane_strands *strands = drawn->strands;
    size_t points = strands->offsets[strands->count];
    mane_lock_paint paint = drawn->paint ? *drawn->paint : (mane_lock_paint){0};
    gl_fill(&textures[UNIT_COLORS], UNIT_COLORS, strands->colors, points * sizeof(vec3));
    gl_fill(&textures[UNIT_WETNESS], UNIT_WETNESS, drawn->wetness, points * sizeof(float));
    gl_fill(&textures[UNIT_PAINT], UNIT_PAINT, strands->paint, points * sizeof(mane_rgba));
    gl_fill(&textures[UNIT_LOCK_PAINT], UNIT_LOCK_PAINT, paint.texels,
            sizeof(mane_rgba) * strands->count * paint.width * paint.length);
    textures[UNIT_TEXTURE] = gl_image(UNIT_TEXTURE, look->pattern);
    textures[UNIT_TIP_MASK] = gl_image(UNIT_TIP_MASK, look->tip_mask);
    gl_set_int(program, "u_has_colors", strands->colors != NULL);
    gl_set_int(program, "u_has_wetness", drawn->wetness != NULL);
    gl_set_int(program, "u_has_paint", strands->paint != NULL);
    gl_set_vec3(program, "u_lock_paint_size",
                v3((float)paint.length, (float)paint.width, paint.span));
    gl_set_int(program, "u_has_texture", look->pattern.pixels != NULL);
    gl_set_int(program, "u_has_tip_mask", look->tip_mask.pixels != NULL);
}

// What cartoon.vert needs to know of each lock. False if memory is out.
static bool upload_records(const mane_strands *strands, const lock *locks, float width,
                           GLuint *texture) {
    float(*records)[4] = calloc(strands->count + 1, sizeof *records);
    if (!records)
        return false;
    for (const lock *l = locks; l < locks + strands->count; l++) {
        uint32_t root = strands->offsets[l->strand];
        float *record = records[l->strand];
        record[0] = (float)l->first, record[1] = (float)root;
        record[2] = strands->widths ? strands->widths[root] : width, record[3] = l->front;
    }
    gl_fill(texture, UNIT_STRANDS, records, strands->count * sizeof *records);
    free(records);
    return true;
}

// All the locks are one strip, in which each has its ends repeated. The front ones come last, and
// are drawn again where a head shows.
static void draw_in_order(const lock *locks, uint32_t count, GLuint *indices) {
    GLsizei used = 0, behind = 0;
    for (const lock *l = locks; l < locks + count; l++) {
        for (GLint i = -1; l->count && i <= l->count; i++)
            indices[used++] = (GLuint)(l->first + i + (i < 0) - (i == l->count));
        behind = l->front ? behind : used;
    }
    for (GLint on_head = 0; on_head <= 1; on_head++) {
        GLsizei first = on_head ? behind : 0;
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof *indices * (used - first),
                     indices + first, GL_STREAM_DRAW);
        glStencilFunc(GL_EQUAL, on_head, 1);
        glDepthFunc(on_head ? GL_ALWAYS : GL_LEQUAL);
        glDrawElements(GL_TRIANGLE_STRIP, used - first, GL_UNSIGNED_INT, NULL);
    }
}

static bool draw_set(GLuint program, GLuint buffer, const mane_drawn_locks *drawn, vec3 back,
                     mane_error *error) {
    mane_lock_look look = drawn->look ? *drawn->look : mane_default_lock_look();
    mane_lock_ribbons_def def = mane_default_lock_ribbons_def();
    def.subdivisions = PIECES;
    def.strands = drawn->strands;
    def.width = look.width;
    def.tip_length = look.tip_length;
    def.root_fade = look.root_fade;
    def.facing = v3_unit_or(look.facing, back);
    size_t count;
    if (mane_lock_ribbons(&def, NULL, 0, &count, error))
        return false;
    mane_lock_vertex *vertices = calloc(count + 1, sizeof *vertices);
    lock *locks = calloc(drawn->strands->count, sizeof *locks);
    GLuint *indices = calloc(2 * count + 1, sizeof *indices), textures[UNIT_COUNT] = {0};
    bool ok = vertices && locks && indices;
    if (ok)
        list_locks(locks, drawn, def.facing);
    ok = ok && upload_records(drawn->strands, locks, look.width, &textures[UNIT_STRANDS]);
    if (!ok)
        gl_fail(error, MANE_ERROR_MEMORY, "there is not enough memory", "");
    ok = ok && !mane_lock_ribbons(&def, vertices, count, NULL, error);
    if (ok) {
        upload_vertices(buffer, vertices, count);
        upload_textures(program, drawn, &look, textures);
        gl_set_lock_look(program, look);
        gl_set_int(program, "u_pieces", PIECES);
        draw_in_order(locks, drawn->strands->count, indices);
    }
    glDeleteTextures(UNIT_COUNT, textures);
    free(indices);
    free(vertices);
    free(locks);
    return ok;
}

bool gl_draw_locks(const gl_stage *stage, mane_error *error) {
    const mane_picture_def *picture = stage->scene->picture;
    if (!picture->lock_set_count)
        return true;
    GLuint vertex_array, buffers[2]; // of vertices, and of indices
    glGenVertexArrays(1, &vertex_array);
    glGenBuffers(2, buffers);
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    GLuint program = gl_use(PASS_CARTOON, stage);
    bool ok = true;
    for (uint32_t i = 0; ok && i < picture->lock_set_count; i++)
        ok = draw_set(program, buffers[0], &picture->locks[i], stage->camera.z, error);
    glDeleteVertexArrays(1, &vertex_array);
    glDeleteBuffers(2, buffers);
    return ok;
}
