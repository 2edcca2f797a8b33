// What all the passes of a frame share: its camera, its lights, and where the shadows fall.
#ifndef GL_STAGE_H
#define GL_STAGE_H

#include "gl/passes.h"

_Static_assert(MOST_LIGHTS == MANE_MAX_LIGHTS, "the shaders take all of a picture's lights");

typedef struct gl_vec4 {
    vec3 xyz;
    float w;
} gl_vec4;

typedef struct gl_stage {
    const gl_scene *scene;
    const GLuint *programs; // by pass
    affine camera;          // its axes are right, up and back
    float distance, focal;
    float view_projection[16];
    gl_vec4 views[SKY_VIEWS + MANE_MAX_LIGHTS];
    vec3 light_colors[MANE_MAX_LIGHTS], ambient, sky_excess[SKY_VIEWS];
    float light_spreads[MANE_MAX_LIGHTS];
    uint32_t light_count, key;
    gl_vec4 hair_sphere, mesh_sphere;
    vec3 extinction;
} gl_stage;

gl_stage gl_set_stage(const gl_scene *scene, const GLuint *programs);

// Shadows on meshes take one colour from all the hair: this extinction, per fibre crossed.
vec3 gl_shadow_tint(const gl_scene *scene);

// Begins a pass with the stage's uniforms, and returns its program.
GLuint gl_use(gl_pass pass, const gl_stage *stage);

#endif
