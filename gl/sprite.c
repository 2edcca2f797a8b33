// Draws a sprite's passes.
#include "gl/targets.h"
#include "gl/uniforms.h"

#include <stdlib.h>

enum { MOST_TARGETS = MANE_MAX_LAYER_DEPTH + 3, POSITIONS = 0, UVS, INDICES, BUFFERS };

typedef struct piece {
    GLuint texture, vertex_array, buffers[BUFFERS];
} piece;

struct gl_sprite {
    const mane_sprite *source;
    GLuint programs[PASS_COUNT], bodies, billows;
    uint32_t width, height;           // of the targets
    gl_targets targets[MOST_TARGETS]; // a stack, whose members are made as they are needed
    uint32_t piece_count;
    piece pieces[];
};

static GLuint wrapped_texture(gl_unit unit, uint32_t width, uint32_t height, GLint wrap) {
    GLuint texture = gl_texture(unit, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static bool upload_piece(piece *made, const mane_sprite_pass *pass) {
    mane_texture image = pass->image;
    size_t bytes = (size_t)4 * image.width * image.height;
    uint8_t *premultiplied = malloc(bytes);
    if (!premultiplied)
        return false;
    for (size_t i = 0; i < bytes; i++)
        premultiplied[i] = i % 4 == 3
                               ? image.pixels[i]
                               : (uint8_t)((image.pixels[i] * image.pixels[i | 3] + 127) / 255);
    made->texture = wrapped_texture(UNIT_PICTURE, image.width, image.height, GL_CLAMP_TO_EDGE);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)image.width, (GLsizei)image.height, GL_RGBA,
                    GL_UNSIGNED_BYTE, premultiplied);
    free(premultiplied);

    glGenVertexArrays(1, &made->vertex_array);
    glBindVertexArray(made->vertex_array);
    glGenBuffers(BUFFERS, made->buffers);
    for (GLuint i = POSITIONS; i <= UVS; i++) {
        glBindBuffer(GL_ARRAY_BUFFER, made->buffers[i]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(pass->vertex_count * sizeof(mane_vec2)),
                     pass->uvs, i == UVS ? GL_STATIC_DRAW : GL_STREAM_DRAW);
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 2, GL_FLOAT, false, 0, NULL);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, made->buffers[INDICES]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(pass->index_count * sizeof(uint32_t)),
                 pass->indices, GL_STATIC_DRAW);
    glBindVertexArray(0);
    return true;
}

static bool upload_field(GLuint *texture, gl_unit unit, const mane_cloud_field *field) {
    size_t count = (size_t)field->width * field->height;
    float *texels = malloc(3 * count * sizeof *texels);
    if (!texels)
        return false;
    for (size_t i = 0; i < 3 * count; i++)
        texels[i] = field->planes[i % 3 * count + i / 3];
    *texture = wrapped_texture(unit, field->width, field->height, GL_REPEAT);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)field->width, (GLsizei)field->height, GL_RGB,
                    GL_FLOAT, texels);
    free(texels);
    return true;
}

static bool upload(gl_sprite *sprite, const mane_sprite_pass *passes, mane_error *error) {
    if (!gl_make_programs(sprite->programs, PASS_CLOUDS, PASS_BLEND, error))
        return false;
    const mane_sky *sky = mane_sprite_sky(sprite->source);
    bool ok = !sky || (upload_field(&sprite->bodies, UNIT_BODIES, &sky->bodies) &&
                       upload_field(&sprite->billows, UNIT_BILLOWS, &sky->billows));
    for (uint32_t i = 0; ok && i < sprite->piece_count; i++)
        ok = passes[i].kind != MANE_PASS_MESH || upload_piece(&sprite->pieces[i], &passes[i]);
    return ok ? gl_check(error) : gl_fail(error, MANE_ERROR_MEMORY, "out of memory", "");
}

gl_sprite *gl_sprite_create(const mane_sprite *source, mane_error *error) {
    uint32_t count;
    const mane_sprite_pass *passes = mane_sprite_passes(source, &count);
    gl_sprite *sprite = calloc(1, sizeof *sprite + count * sizeof(piece));
    if (!sprite) {
        gl_fail(error, MANE_ERROR_MEMORY, "out of memory", "");
        return NULL;
    }
    sprite->source = source;
    sprite->piece_count = count;
    if (upload(sprite, passes, error))
        return sprite;
    gl_sprite_destroy(sprite);
    return NULL;
}

static void drop_targets(gl_sprite *sprite) {
    for (int level = 0; level < MOST_TARGETS; level++)
        gl_free_targets(&sprite->targets[level]);
}

void gl_sprite_destroy(gl_sprite *sprite) {
    if (!sprite)
        return;
    for (piece *each = sprite->pieces; each < sprite->pieces + sprite->piece_count; each++) {
        glDeleteTextures(1, &each->texture);
        glDeleteVertexArrays(1, &each->vertex_array);
        glDeleteBuffers(BUFFERS, each->buffers);
    }
    drop_targets(sprite);
    glDeleteTextures(2, (GLuint[]){sprite->bodies, sprite->billows});
    gl_free_programs(sprite->programs);
    free(sprite);
}

static void draw_into(gl_sprite *sprite, uint32_t level) {
    gl_targets *wanted = &sprite->targets[level];
    if (!wanted->textures[UNIT_CANVAS])
        gl_add_target(wanted, PASS_SPRITE, sprite->width, sprite->height);
    gl_enter(wanted, PASS_SPRITE);
}

static const float *premultiply(mane_rgba color, float into[4]) {
    const float channels[] = {color.r, color.g, color.b, 255};
    for (int i = 0; i < 4; i++)
        into[i] = channels[i] * (float)color.a / (255 * 255);
    return into;
}

static void draw_background(const gl_sprite *sprite, const mane_canvas *canvas) {
    const mane_sky *sky = mane_sprite_sky(sprite->source);
    float color[4];
    if (!sky) {
        glClearBufferfv(GL_COLOR, 0, premultiply(canvas->background, color));
        return;
    }
    GLuint program = gl_begin(sprite->programs, PASS_CLOUDS);
    gl_bind(UNIT_BODIES, sprite->bodies);
    gl_bind(UNIT_BILLOWS, sprite->billows);
    glUniform2f(glGetUniformLocation(program, "u_shifts"), sky->bodies.shift, sky->billows.shift);
    gl_set_float(program, "u_height", (float)canvas->height);
    gl_set_float(program, "u_level", sky->clouds.level);
    glUniform4fv(glGetUniformLocation(program, "u_zenith"), 1,
                 premultiply(sky->clouds.zenith, color));
    glUniform4fv(glGetUniformLocation(program, "u_horizon"), 1,
                 premultiply(sky->clouds.horizon, color));
    glUniform4fv(glGetUniformLocation(program, "u_lit"), 1, premultiply(sky->clouds.light, color));
    glUniform4fv(glGetUniformLocation(program, "u_shade"), 1,
                 premultiply(sky->clouds.shade, color));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_mesh(const gl_sprite *sprite, const piece *mesh, const mane_sprite_pass *pass) {
    gl_set_float(gl_begin(sprite->programs, PASS_SPRITE), "u_opacity", pass->opacity);
    gl_bind(UNIT_PICTURE, mesh->texture);
    glBindVertexArray(mesh->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[POSITIONS]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(pass->vertex_count * sizeof(mane_vec2)),
                 pass->positions, GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, (GLsizei)pass->index_count, GL_UNSIGNED_INT, NULL);
    glBindVertexArray(0);
}

// A shader cannot read its own target, so the blend goes to a third, which takes the backdrop's
// place.
static void blend_down(gl_sprite *sprite, uint32_t level, const mane_sprite_pass *pass) {
    gl_targets *targets = sprite->targets;
    draw_into(sprite, level + 1);
    GLuint program = gl_begin(sprite->programs, PASS_BLEND);
    gl_set_int(program, "u_blend", (GLint)pass->blend);
    gl_set_float(program, "u_opacity", pass->opacity);
    gl_bind(UNIT_PICTURE, targets[level].textures[UNIT_CANVAS]);
    gl_bind(UNIT_CANVAS, targets[level - 1].textures[UNIT_CANVAS]);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    gl_targets blended = targets[level + 1];
    targets[level + 1] = targets[level - 1];
    targets[level - 1] = blended;
}

bool gl_sprite_draw(gl_sprite *sprite, const mane_canvas *canvas, unsigned framebuffer,
                    mane_error *error) {
    uint32_t count, level = 0;
    const mane_sprite_pass *passes = mane_sprite_passes(sprite->source, &count);
    GLint width = (GLint)canvas->width, height = (GLint)canvas->height;
    if (sprite->width != canvas->width || sprite->height != canvas->height)
        drop_targets(sprite);
    sprite->width = canvas->width;
    sprite->height = canvas->height;
    bool direct = true;
    for (uint32_t i = 0; i < count; i++)
        direct &= passes[i].kind == MANE_PASS_MESH;
    if (direct)
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    else
        draw_into(sprite, 0);
    glViewport(0, 0, width, height);
    GLuint program = gl_begin(sprite->programs, PASS_SPRITE);
    glUniform4f(glGetUniformLocation(program, "u_canvas"), canvas->origin.x, canvas->origin.y,
                2 * canvas->scale / (float)width, -2 * canvas->scale / (float)height);
    draw_background(sprite, canvas);
    for (uint32_t i = 0; i < count; i++)
        if (passes[i].kind == MANE_PASS_MESH) {
            draw_mesh(sprite, &sprite->pieces[i], &passes[i]);
        } else if (passes[i].kind == MANE_PASS_BEGIN) {
            draw_into(sprite, ++level);
            gl_clear(&sprite->targets[level], PASS_SPRITE);
        } else {
            blend_down(sprite, level, &passes[i]);
            draw_into(sprite, --level);
        }
    gl_end();
    if (!direct) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    return gl_check(error);
}
