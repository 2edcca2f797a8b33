// A line is what is darker than both its sides: what a morphological closing wipes away.
#include "cutter/regions.h"

#include <string.h>

// The largest value in a square round each pixel. A window doubles in each pass, so the cost grows
// only with the logarithm of its size. The picture's clear margin keeps the rows apart.
static void dilate(uint8_t *values, uint8_t *spare, const mn_picture *picture, int32_t radius) {
    size_t count = picture_area(picture);
    for (int32_t reach = 0; reach < radius;) {
        int32_t step = i_min(reach + 1, radius - reach);
        for (int down = 0; down < 2; down++) {
            size_t shift = (size_t)step * (size_t)(down ? picture->width : 1);
            memcpy(spare, values, count);
            for (size_t i = shift; i < count; i++)
                values[i] = values[i] > spare[i - shift] ? values[i] : spare[i - shift];
            for (size_t i = shift; i < count; i++)
                values[i - shift] = values[i - shift] > spare[i] ? values[i - shift] : spare[i];
        }
        reach += step;
    }
}

// Over white, so that an outline against nothing is a line too.
static uint8_t lightness(mane_rgba pixel) {
    return (uint8_t)(255 - (255 - luma_of(pixel)) * pixel.a / 255);
}

// How much darker each pixel is than the picture without its lines, from 0 to 255.
static void measure_lines(uint8_t *ink, const uint8_t *light, const mn_picture *picture,
                          int32_t radius, uint8_t *spare) {
    size_t count = picture_area(picture);
    memcpy(ink, light, count);
    for (int pass = 0; pass < 2; pass++) {
        dilate(ink, spare, picture, radius);
        for (size_t i = 0; i < count; i++)
            ink[i] = (uint8_t)~ink[i];
    }
    for (size_t i = 0; i < count; i++) {
        float contrast = (float)(ink[i] - light[i]) / (float)(ink[i] + 25);
        ink[i] = (uint8_t)(255 * f_clamp((contrast - 0.05f) / 0.2f, 0, 1));
    }
}

// The lightness of the pen: that which a third of all the plain lines are darker than.
static int32_t pen_lightness(const uint8_t *ink, const uint8_t *light, size_t count) {
    size_t counts[256] = {0}, total = 0, darker = 0;
    for (size_t i = 0; i < count; i++)
        counts[light[i]] += ink[i] == 255, total += ink[i] == 255;
    int32_t level = 0;
    while (level < 255 && 3 * (darker += counts[level]) < total)
        level++;
    return level;
}

// A wide stroke is a line only if it is as dark as the pen. If not, it may be a thin lock.
void mn_find_ink(uint8_t *ink, const mn_picture *picture, int32_t radius, uint8_t *spare) {
    size_t count = picture_area(picture);
    uint8_t *light = spare + count, *wide = light + count;
    for (size_t i = 0; i < count; i++)
        light[i] = lightness(picture->pixels[i]);
    measure_lines(ink, light, picture, (radius + 1) / 2, spare);
    measure_lines(wide, light, picture, radius, spare);
    int32_t pen = pen_lightness(ink, light, count);
    for (size_t i = 0; i < count; i++)
        ink[i] = light[i] < pen + 15 && wide[i] > ink[i] ? wide[i] : ink[i];
}
