#include "gl/uniforms.h"

void gl_set_int(GLuint program, const char *name, GLint value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

void gl_set_float(GLuint program, const char *name, float value) {
    glUniform1f(glGetUniformLocation(program, name), value);
}

void gl_set_vec3(GLuint program, const char *name, vec3 value) {
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

void gl_set_vec4(GLuint program, const char *name, vec3 xyz, float w) {
    glUniform4f(glGetUniformLocation(program, name), xyz.x, xyz.y, xyz.z, w);
}

void gl_set_affine(GLuint program, const char *name, const affine *map) {
    vec3 x = map->x, y = map->y, z = map->z, o = map->origin;
    float columns[] = {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, o.x, o.y, o.z, 1};
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, columns);
}

// A field of a struct, as the same field of the uniform that is named after it.
#define NUMBER(field) gl_set_float(program, "u_" #field, (float)(field))
#define COLOR(field) gl_set_vec3(program, "u_" #field, field)

void gl_set_look(GLuint program, mane_look look) {
    NUMBER(look.melanin);
    NUMBER(look.redness);
    NUMBER(look.dyed);
    COLOR(look.color);
    NUMBER(look.roughness);
    NUMBER(look.width);
    NUMBER(look.opacity);
    NUMBER(look.variation);
    NUMBER(look.grey);
    NUMBER(look.tip_length);
    NUMBER(look.tip_melanin);
    NUMBER(look.tip_dyed);
    COLOR(look.tip_color);
    NUMBER(look.wetness);
    NUMBER(look.wet_highlight);
    NUMBER(look.wet_glint);
    NUMBER(look.wet_transmission);
    NUMBER(look.wet_darkening);
    NUMBER(look.toon);
    NUMBER(look.toon_bands);
    NUMBER(look.toon_ring);
    NUMBER(look.toon_outline);
    NUMBER(look.scalp_shade);
}

void gl_set_surface(GLuint program, mane_surface surface) {
    COLOR(surface.color);
    NUMBER(surface.sheen);
    NUMBER(surface.subsurface);
    NUMBER(surface.toon);
    NUMBER(surface.unlit);
    NUMBER(surface.holdout);
    NUMBER(surface.normal_scale);
    NUMBER(surface.alpha_mode);
    NUMBER(surface.alpha);
    NUMBER(surface.cutoff);
}

void gl_set_lock_look(GLuint program, mane_lock_look lock_look) {
    NUMBER(lock_look.tip_length);
    COLOR(lock_look.color);
    NUMBER(lock_look.wetness);
    NUMBER(lock_look.variation);
    NUMBER(lock_look.outline);
    NUMBER(lock_look.pattern_length);
}
