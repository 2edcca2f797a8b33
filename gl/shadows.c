#include "gl/shadows.h"

#include "gl/hair.h"
#include "gl/mesh.h"
#include "gl/uniforms.h"

// The sky's maps are the bottom row, and the lights' are above it.
static void make_atlases(gl_shadows *shadows, uint32_t lights) {
    gl_free_targets(&shadows->atlases);
    shadows->room = lights;
    uint32_t width = u_min(lights, LIGHTS_ACROSS) * MOST_LIGHT_TEXELS;
    uint32_t rows = (lights + LIGHTS_ACROSS - 1) / LIGHTS_ACROSS;
    for (gl_pass pass = PASS_MESH_SHADOWS; pass <= PASS_LAYERS; pass++)
        gl_add_target(&shadows->atlases, pass, width, SKY_TEXELS + rows * MOST_LIGHT_TEXELS);
}

// The outermost texels stay empty, for look-ups from outside.
static void enter_view(GLuint program, GLint view) {
    GLint light = view - SKY_VIEWS, side = light < 0 ? SKY_TEXELS : MOST_LIGHT_TEXELS;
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

// Other strands cast in each view, so that the sky's noise averages out.
static void cast_strands(GLuint program, const gl_stage *stage, const gl_hair *hair, bool toon,
                         uint32_t view) {
    float side = view < SKY_VIEWS ? SKY_TEXELS : MOST_LIGHT_TEXELS;
    float budget = side * side * (view < SKY_VIEWS ? SKY_CAST_LENGTH : LIGHT_CAST_LENGTH);
    mane_casters casters =
        mane_upload_casters(hair->upload, side / (2 * stage->hair_sphere.w), budget);
    enter_view(program, (GLint)view);
    gl_draw_ribbons(program, hair, casters.pieces, toon ? 0 : view % casters.step,
                    toon ? hair->state.lock_step : casters.step);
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
    uint32_t lights = u_max(stage->light_count, SKY_VIEWS * SKY_TEXELS / MOST_LIGHT_TEXELS);
    if (lights > shadows->room)
        make_atlases(shadows, lights);
    gl_bind_targets(&shadows->atlases);
    for (gl_pass pass = PASS_MESH_SHADOWS; pass <= PASS_LAYERS; pass++) {
        GLuint program = gl_use(pass, stage);
        gl_clear(&shadows->atlases, pass);
        glClear(GL_DEPTH_BUFFER_BIT);
        glEnable(GL_SCISSOR_TEST);
        (pass == PASS_MESH_SHADOWS ? cast_meshes : cast_hair)(program, stage);
        glDisable(GL_SCISSOR_TEST);
    }
}
