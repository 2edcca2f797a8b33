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

bool gl_offscreen_draw(gl_renderer *renderer, const gl_scene *scene, uint8_t *pixels,
                       mane_error *error) {
    uint32_t width = scene->picture->width, height = scene->picture->height;
    GLuint texture = gl_texture(UNIT_TEXTURE, GL_RGBA8, width, height, 0);
    GLuint framebuffer = gl_framebuffer(1);
    gl_attach(GL_COLOR_ATTACHMENT0, texture);
    bool ok = gl_draw(renderer, scene, framebuffer, error);
    for (uint32_t y = 0; ok && y < height; y++)
        glReadPixels(0, (GLint)(height - 1 - y), (GLsizei)width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     pixels + (size_t)4 * width * y);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteTextures(1, &texture);
    return ok;
}
