#include "gl/passes.h"

// The shaders are from shaders/, by embed.cmake.
#define SHADERS(name, vertex, fragment, ...)                                                       \
    extern const char gl_##vertex##_vert[], gl_##fragment##_frag[];
MANE_PASSES(SHADERS)
MANE_SPRITE_PASSES(SHADERS)

enum color { COLOR_NONE, COLOR_REPLACE, COLOR_ADD, COLOR_MIN, COLOR_OVER };
enum depth { DEPTH_NONE, DEPTH_TEST, DEPTH_WRITE };

#define PASS(name, vertex, fragment, target, color, depth)                                         \
    {gl_##vertex##_vert, gl_##fragment##_frag, TARGET_##target, COLOR_##color, DEPTH_##depth},
static const struct {
    const char *vertex, *fragment;
    gl_target target;
    enum color color;
    enum depth depth;
} PASSES[] = {MANE_PASSES(PASS) MANE_SPRITE_PASSES(PASS)};

bool gl_make_programs(GLuint programs[PASS_COUNT], gl_pass first, gl_pass last, mane_error *error) {
    for (gl_pass pass = first; pass <= last; pass++) {
        programs[pass] = gl_program(PASSES[pass].vertex, PASSES[pass].fragment, error);
        if (!programs[pass])
            return false;
        if (PASSES[pass].target == TARGET_CANVAS)
            gl_set_samplers(programs[pass], UNIT_PICTURE, UNIT_COUNT);
        else
            gl_set_samplers(programs[pass], 0, UNIT_PICTURE);
    }
    return true;
}

void gl_free_programs(const GLuint programs[PASS_COUNT]) {
    for (gl_pass pass = 0; pass < PASS_COUNT; pass++)
        glDeleteProgram(programs[pass]);
}

static void set_state(enum color color, enum depth depth) {
    GLboolean writes = color != COLOR_NONE;
    glColorMask(writes, writes, writes, writes);
    (color > COLOR_REPLACE ? glEnable : glDisable)(GL_BLEND);
    glBlendEquation(color == COLOR_MIN ? GL_MIN : GL_FUNC_ADD);
    glBlendFunc(GL_ONE, color == COLOR_OVER ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
    (depth == DEPTH_NONE ? glDisable : glEnable)(GL_DEPTH_TEST);
    glDepthMask(depth != DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
}

GLuint gl_begin(const GLuint programs[PASS_COUNT], gl_pass pass) {
    set_state(PASSES[pass].color, PASSES[pass].depth);
    glUseProgram(programs[pass]);
    return programs[pass];
}

void gl_end(void) { set_state(COLOR_REPLACE, DEPTH_NONE); }

gl_target gl_target_of(gl_pass pass) { return PASSES[pass].target; }
