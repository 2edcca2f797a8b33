// Pictures from the GPU with no window or display, through EGL.
#ifndef GL_OFFSCREEN_H
#define GL_OFFSCREEN_H

#include "gl.h"

#ifdef __cplusplus
extern "C" {
#endif

// Makes a context current on this thread, until gl_offscreen_close.
bool gl_offscreen_open(mane_error *error);
void gl_offscreen_close(void);

// Draws into RGBA `pixels` as mane_render does, with no gaps between rows.
bool gl_offscreen_draw(gl_renderer *renderer, const gl_scene *scene, uint8_t *pixels,
                       mane_error *error);
// Draws a sprite into such pixels, with premultiplied alpha.
bool gl_offscreen_draw_sprite(gl_sprite *sprite, const mane_canvas *canvas, uint8_t *pixels,
                              mane_error *error);

#ifdef __cplusplus
}
#endif

#endif
