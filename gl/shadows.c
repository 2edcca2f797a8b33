#include "gl/shadows.h"

#include "gl/hair.h"
#include "gl/mesh.h"
#include "gl/uniforms.h"

static void cast_meshes(GLuint program, const gl_stage *stage) {
    for (uint32_t i = 0; i < stage->scene->picture->mesh_count; i++)
        gl_draw_instances(program, stage->scene->meshes[i], SKY_VIEWS + stage->light_count);
}

// Sets which strands cast in each of some views, and returns their vertices in one.
static uint32_t choose_casters(GLuint program, const gl_stage *stage, const gl_hair *hair,
                               bool toon, bool sky) {
    float side = sky ? SKY_TEXELS : MOST_LIGHT_TEXELS;
    float budget = side * side * (sky ? SKY_CAST_LENGTH : LIGHT_CAST_LENGTH);
    mane_casters casters =
        mane_upload_casters(hair->upload, side / (2 * stage->hair_sphere.w), budget);
    uint32_t step = toon ? hair->state.lock_step : casters.step;
    uint32_t strands = (hair->state.strand_count + step - 1) / step;
    glUniform3i(glGetUniformLocation(program, sky ? "u_sky_casters" : "u_light_casters"),
                (GLint)strands, (GLint)step, (GLint)casters.pieces);
    return strands * (2 * casters.pieces + 4);
}

static void cast_hair(GLuint program, const gl_stage *stage) {
    const gl_scene *scene = stage->scene;
    for (uint32_t i = 0; i < scene->picture->hair_count; i++) {
        mane_look look = gl_look_of(&scene->picture->hair[i]);
        gl_use_hair(program, scene->hair[i], look);
        uint32_t sky = choose_casters(program, stage, scene->hair[i], look.toon, true);
        uint32_t light = choose_casters(program, stage, scene->hair[i], look.toon, false);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, (GLsizei)(SKY_VIEWS * sky + stage->light_count * light));
    }
}

void gl_cast_shadows(gl_shadows *shadows, const gl_stage *stage) {
    uint32_t lights = u_max(stage->light_count, SKY_VIEWS * SKY_TEXELS / MOST_LIGHT_TEXELS);
    lights = u_max(lights, shadows->room);
    // The sky's maps are the bottom row, and the lights' are above it.
    uint32_t width = u_min(lights, LIGHTS_ACROSS) * MOST_LIGHT_TEXELS;
    uint32_t height = SKY_TEXELS + (lights + LIGHTS_ACROSS - 1) / LIGHTS_ACROSS * MOST_LIGHT_TEXELS;
    if (lights > shadows->room) {
        gl_free_targets(&shadows->atlases);
        for (gl_pass pass = PASS_MESH_SHADOWS; pass <= PASS_LAYERS; pass++)
            gl_add_target(&shadows->atlases, pass, width, height);
    }
    shadows->room = lights;
    glViewport(0, 0, (GLsizei)width, (GLsizei)height);
    gl_bind_targets(&shadows->atlases);
    for (gl_pass pass = PASS_MESH_SHADOWS; pass <= PASS_LAYERS; pass++) {
        GLuint program = gl_use(pass, stage);
        gl_clear(&shadows->atlases, pass);
        glClear(GL_DEPTH_BUFFER_BIT);
        glUniform2f(glGetUniformLocation(program, "u_atlas_size"), (float)width, (float)height);
        (pass == PASS_MESH_SHADOWS ? cast_meshes : cast_hair)(program, stage);
    }
}
