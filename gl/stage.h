// What all the passes of a frame share: its camera, its lights, and where the shadows fall.
#ifndef GL_STAGE_H
#define GL_STAGE_H

#include "gl/objects.h"

// As in lights.glsl.
enum { SKY_VIEWS = 16, SKY_TEXELS = 64, LIGHT_TEXELS = 512, LIGHTS_ACROSS = 4 };

typedef struct gl_vec4 {
    vec3 xyz;
    float w;
} gl_vec4;

typedef struct gl_stage {
    const gl_scene *scene;
    affine camera; // its axes are right, up and back
    float distance, focal;
    float view_projection[16];
    gl_vec4 views[SKY_VIEWS + MANE_MAX_LIGHTS];
    vec3 light_colors[MANE_MAX_LIGHTS], ambient;
    uint32_t light_count, key;
    gl_vec4 hair_sphere, mesh_sphere;
    vec3 extinction;
} gl_stage;

gl_stage gl_set_stage(const gl_scene *scene);

// Shadows on meshes take one colour from all the hair: this extinction, per fibre crossed.
vec3 gl_shadow_tint(const gl_scene *scene);

// Starts to use a program, with the stage's uniforms.
void gl_use(GLuint program, const gl_stage *stage);

#endif
