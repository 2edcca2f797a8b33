// Draws an empty picture through the OpenGL ES host, and checks its colour. It is C and
// C++.
#include <mane/gl/offscreen.h>
#include <stdio.h>

int main(void) {
    mane_error error = {MANE_OK, "the picture is not red"};
    mane_picture_def picture = mane_default_picture_def();
    picture.width = picture.height = 4;
    picture.background.x = 1;
    picture.background.y = picture.background.z = 0;
    gl_scene scene = {&picture, NULL, NULL};
    uint8_t pixels[4 * 4 * 4];
    gl_renderer *renderer = gl_offscreen_open(&error) ? gl_renderer_create(&error) : NULL;
    bool drawn = renderer && gl_offscreen_draw(renderer, &scene, pixels, &error);
    gl_renderer_destroy(renderer);
    gl_offscreen_close();
    if (drawn && pixels[0] > 200 && pixels[1] < 50 && mane_version() == MANE_VERSION_NUMBER)
        return 0;
    (void)fprintf(stderr, "%s\n", error.message);
    return 1;
}
