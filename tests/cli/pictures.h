// Small pictures that the program has drawn.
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

#endif
