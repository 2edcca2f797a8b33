#include "gl/shadows.h"

#include "gl/hair.h"
#include "gl/mesh.h"
#include "gl/uniforms.h"

enum { SLICES = 4, FEWEST_CASTERS = 200 };

// The most hair that is drawn into a light's map and into one of the sky's, in texels.
#define LIGHT_CAST_LENGTH 1.8e6f
#define SKY_CAST_LENGTH 1.6e4f
#define SHORTEST_PIECE 3.0f // texels

void gl_free_atlases(gl_shadows *shadows) {
    glDeleteTextures(ATLAS_COUNT, shadows->textures);
    glDeleteFramebuffers(ATLAS_COUNT, shadows->framebuffers);
}

// The sky's maps are the bottom row, and the lights' are above it.
static void make_atlases(gl_shadows *shadows, uint32_t lights) {
    gl_free_atlases(shadows);
    shadows->room = lights;
    uint32_t width = u_min(lights, LIGHTS_ACROSS) * LIGHT_TEXELS;
    uint32_t height = SKY_TEXELS + (lights + LIGHTS_ACROSS - 1) / LIGHTS_ACROSS * LIGHT_TEXELS;
    shadows->textures[MESH_DEPTHS] =
        gl_texture(UNIT_MESH_DEPTHS, GL_DEPTH_COMPONENT16, width, height, 0);
    gl_smooth();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    shadows->textures[FRONTS] = gl_texture(UNIT_FRONTS, GL_DEPTH_COMPONENT16, width, height, 0);
    shadows->textures[LAYERS] = gl_texture(UNIT_LAYERS, GL_RGBA16F, width, height, SLICES);
    for (int i = MESH_DEPTHS; i <= FRONTS; i++) {
        shadows->framebuffers[i] = gl_framebuffer(0);
        gl_attach(GL_DEPTH_ATTACHMENT, shadows->textures[i]);
    }
    shadows->framebuffers[LAYERS] = gl_framebuffer(SLICES);
    gl_attach_slices(shadows->textures[LAYERS], SLICES);
}

// The outermost texels stay empty, for look-ups from outside.
static void enter_view(GLuint program, GLint view) {
    GLint light = view - SKY_VIEWS, side = light < 0 ? SKY_TEXELS : LIGHT_TEXELS;
    GLint x = side * (light < 0 ? view : light % LIGHTS_ACROSS);
    GLint y = light < 0 ? 0 : SKY_TEXELS + light / LIGHTS_ACROSS * side;
    glViewport(x, y, side, side);
    glScissor(x + 1, y + 1, side - 2, side - 2);
    gl_set_int(program, "u_view", view);
}

static void cast_meshes(GLuint program, const gl_stage *stage) {
    for (uint32_t view = 0; view < SKY_VIEWS + stage->light_count; view++) {
        enter_view(program, (GLint)view);
        for (uint32_t i = 0; i < stage->scene->picture->mesh_count; i++)
            gl_draw_mesh(program, stage->scene->meshes[i]);
    }
}

// Where there are many strands, a share stand in for all: others in each view, so that the sky's
// noise averages out.
static void cast_strands(GLuint program, const gl_stage *stage, const gl_hair *hair, bool toon,
                         uint32_t view) {
    bool sky = view < SKY_VIEWS;
    float texel = 2 * stage->hair_sphere.w / (sky ? SKY_TEXELS : LIGHT_TEXELS);
    float length = hair->length * hair->scale / texel, count = (float)hair->strand_count;
    float excess = length / (sky ? SKY_CAST_LENGTH : LIGHT_CAST_LENGTH);
    uint32_t step = (uint32_t)f_max(f_min(ceilf(excess), count / FEWEST_CASTERS), 1);
    float pieces = f_min(ceilf(length / f_max(count, 1) / SHORTEST_PIECE), (float)hair->segments);
    enter_view(program, (GLint)view);
    gl_draw_ribbons(program, hair, (uint32_t)f_max(pieces, 1), toon ? 0 : view % step,
                    toon ? gl_lock_step(hair) : step);
}

static void cast_hair(GLuint program, const gl_stage *stage) {
    const gl_scene *scene = stage->scene;
    for (uint32_t i = 0; i < scene->picture->hair_count; i++) {
        mane_look look = gl_look_of(&scene->picture->hair[i]);
        gl_use_hair(program, scene->hair[i], look);
        for (uint32_t view = 0; view < SKY_VIEWS + stage->light_count; view++)
            cast_strands(program, stage, scene->hair[i], look.toon, view);
    }
}

void gl_cast_shadows(gl_shadows *shadows, const gl_stage *stage) {
    uint32_t lights = u_max(stage->light_count, SKY_VIEWS * SKY_TEXELS / LIGHT_TEXELS);
    if (lights > shadows->room)
        make_atlases(shadows, lights);
    gl_bind(UNIT_MESH_DEPTHS, shadows->textures[MESH_DEPTHS]);
    gl_bind(UNIT_FRONTS, shadows->textures[FRONTS]);
    gl_bind(UNIT_LAYERS, shadows->textures[LAYERS]);
    glEnable(GL_DEPTH_TEST);
    for (int i = 0; i < ATLAS_COUNT; i++) {
        gl_clear(shadows->framebuffers[i], i == LAYERS ? SLICES : 0, 0);
        glClear(GL_DEPTH_BUFFER_BIT);
        glEnable(GL_SCISSOR_TEST);
        if (i == LAYERS)
            glEnable(GL_BLEND);
        gl_use(shadows->programs[i], stage);
        (i == MESH_DEPTHS ? cast_meshes : cast_hair)(shadows->programs[i], stage);
        glDisable(GL_SCISSOR_TEST);
    }
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
}
