#include "pictures.h"

#include <png.h>
#include <webp/demux.h>

struct picture read_picture(const char *path) {
    struct picture picture;
    int width, height;
    uint8_t *pixels = read_pixels(path, &width, &height);
    assert_true(width == SIDE && height == SIDE);
    memcpy(&picture, pixels, sizeof picture);
    free(pixels);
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

struct movie read_webp(const char *path) {
    assert_true(exists(path));
    WebPData data;
    char *bytes = read_or_skip(path, &data.size);
    data.bytes = (uint8_t *)bytes;
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
    WebPAnimInfo info;
    assert_true(WebPAnimDecoderGetInfo(decoder, &info));
    assert_true(info.canvas_width == SIDE && info.canvas_height == SIDE);
    assert_in_range(info.frame_count, 1, FRAMES);
    assert_true(info.frame_count == 1 || info.loop_count == 0);
    struct movie movie = {.count = (int)info.frame_count};
    for (int i = 0; i < movie.count; i++) {
        uint8_t *pixels;
        assert_true(WebPAnimDecoderGetNext(decoder, &pixels, &movie.ends[i]));
        memcpy(&movie.frames[i], pixels, sizeof movie.frames[i]);
    }
    WebPAnimDecoderDelete(decoder);
    free(bytes);
    return movie;
}

void run_tool(const char *line) {
    if (finish_mane(start_tool(line)))
        fail_msg("%s failed: %s", line, complained);
}

struct movie read_video(const char *path) {
    char line[256];
    (void)snprintf(line, sizeof line,
                   "ffmpeg -v error -i file:%s -vsync 0 -pix_fmt rgba -f rawvideo -y raw", path);
    run_tool(line);
    size_t size;
    char *bytes = read_or_skip("raw", &size);
    struct movie movie = {.count = (int)(size / sizeof(struct picture))};
    assert_int_equal(size % sizeof(struct picture), 0);
    assert_in_range(movie.count, 1, FRAMES);
    memcpy(movie.frames, bytes, size);
    free(bytes);
    return movie;
}

uint8_t *read_pixels(const char *path, int *width, int *height) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    image.format = PNG_FORMAT_RGBA;
    *width = (int)image.width;
    *height = (int)image.height;
    uint8_t *pixels = calloc((size_t)image.width * image.height, 4);
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    return pixels;
}

void write_patch(const char *path, int width, int height, int margin, mane_rgba color) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width + 2 * margin,
                       .height = height + 2 * margin,
                       .format = PNG_FORMAT_RGBA};
    mane_rgba *pixels = calloc((size_t)image.width * image.height, sizeof *pixels);
    for (int y = margin; y < margin + height; y++)
        for (int x = margin; x < margin + width; x++)
            pixels[y * image.width + x] = color;
    assert_true(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
    free(pixels);
}
