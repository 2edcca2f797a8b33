// Small pictures and movies that the program has drawn.
#ifndef TESTS_PICTURES_H
#define TESTS_PICTURES_H

#include "program.h"

enum { SIDE = 64 };
#define SMALL " --set duration=0 --set camera.size=[64,64] --set background=transparent "

struct picture {
    uint8_t pixels[SIDE][SIDE][4];
};

struct picture read_picture(const char *path);

// A channel's mean, weighted by alpha, over all but `border` pixels at each edge.
double mean_of(const char *path, int channel, int border);

// The mean difference of all channels, out of 255, with colours weighted by alpha.
double mean_gap(const struct picture *a, const struct picture *b);

enum { FRAMES = 8 };

struct movie {
    struct picture frames[FRAMES];
    int ends[FRAMES]; // of each frame, in milliseconds
    int count;
};

struct movie read_webp(const char *path);
struct movie read_video(const char *path); // through ffmpeg, with no `ends`

// Runs a line that is split at spaces, and leaves its output in `printed`.
void run_tool(const char *line);

// A PNG of any size, as RGBA for the caller to free.
uint8_t *read_pixels(const char *path, int *width, int *height);

// A PNG of a rectangle in one colour, with a clear margin round it.
void write_patch(const char *path, int width, int height, int margin, mane_rgba color);

#endif
