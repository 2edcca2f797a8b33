#include "gl/offscreen.h"

#include "gl/objects.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

bool gl_offscreen_open(mane_error *error) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL))
        return gl_fail(error, MANE_ERROR_LIMIT, "EGL has no driver that works with no display", "");
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return true;
    eglTerminate(display);
    return gl_fail(error, MANE_ERROR_LIMIT, "EGL has no OpenGL ES 3.0", "");
}

void gl_offscreen_close(void) {
    EGLDisplay display = eglGetCurrentDisplay();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
}

typedef struct sheet {
    uint32_t width, height;
    GLuint texture, framebuffer;
} sheet;

static sheet open_sheet(uint32_t width, uint32_t height) {
    sheet made = {width, height, gl_texture(UNIT_CANVAS, width, height), 0};
    made.framebuffer = gl_framebuffer(1);
    gl_attach(GL_COLOR_ATTACHMENT0, made.texture);
    return made;
}

static void close_sheet(const sheet *drawn, uint8_t *pixels) {
    glBindFramebuffer(GL_FRAMEBUFFER, drawn->framebuffer);
    for (uint32_t y = 0; pixels && y < drawn->height; y++)
        glReadPixels(0, (GLint)(drawn->height - 1 - y), (GLsizei)drawn->width, 1, GL_RGBA,
                     GL_UNSIGNED_BYTE, pixels + (size_t)4 * drawn->width * y);
    glDeleteFramebuffers(1, &drawn->framebuffer);
    glDeleteTextures(1, &drawn->texture);
}

bool gl_offscreen_draw(gl_renderer *renderer, const gl_scene *scene, uint8_t *pixels,
                       mane_error *error) {
    sheet target = open_sheet(scene->picture->width, scene->picture->height);
    bool ok = gl_draw(renderer, scene, target.framebuffer, error);
    close_sheet(&target, ok ? pixels : NULL);
    return ok;
}

bool gl_offscreen_draw_sprite(gl_sprite *sprite, const mane_canvas *canvas, uint8_t *pixels,
                              mane_error *error) {
    sheet target = open_sheet(canvas->width, canvas->height);
    bool ok = gl_sprite_draw(sprite, canvas, target.framebuffer, error);
    close_sheet(&target, ok ? pixels : NULL);
    return ok;
}
