#include "pictures.h"

#include <png.h>

struct picture read_picture(const char *path) {
    struct picture picture;
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    assert_true(image.width == SIDE && image.height == SIDE);
    image.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&image, NULL, &picture, 0, NULL));
    return picture;
}

double mean_of(const char *path, int channel, int border) {
    struct picture picture = read_picture(path);
    double sum = 0;
    for (int y = border; y < SIDE - border; y++)
        for (int x = border; x < SIDE - border; x++)
            sum += picture.pixels[y][x][channel] * picture.pixels[y][x][3] / 255.0;
    return sum / (SIDE * SIDE);
}

double mean_gap(const struct picture *a, const struct picture *b) {
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const uint8_t *p = a->pixels[y][x], *q = b->pixels[y][x];
            for (int i = 0; i < 3; i++)
                sum += abs(p[i] * p[3] - q[i] * q[3]) / 255.0;
            sum += abs(p[3] - q[3]);
        }
    return sum / sizeof a->pixels;
}
