// Sets uniforms of the program in use, by name. Those that it does not have are passed over.
#ifndef GL_UNIFORMS_H
#define GL_UNIFORMS_H

#include "gl/objects.h"

void gl_set_int(GLuint program, const char *name, GLint value);
void gl_set_float(GLuint program, const char *name, float value);
void gl_set_vec3(GLuint program, const char *name, vec3 value);
void gl_set_vec4(GLuint program, const char *name, vec3 xyz, float w);
void gl_set_affine(GLuint program, const char *name, const affine *map);
void gl_set_look(GLuint program, mane_look look);
void gl_set_surface(GLuint program, mane_surface surface);
void gl_set_lock_look(GLuint program, mane_lock_look lock_look);

#endif
