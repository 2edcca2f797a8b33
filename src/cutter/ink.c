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

void mn_find_ink(uint8_t *ink, const mn_picture *picture, int32_t radius, uint8_t *spare) {
    size_t count = picture_area(picture);
    for (size_t i = 0; i < count; i++)
        ink[i] = lightness(picture->pixels[i]);
    for (int pass = 0; pass < 2; pass++) {
        dilate(ink, spare, picture, radius);
        for (size_t i = 0; i < count; i++)
            ink[i] = (uint8_t)~ink[i];
    }
    for (size_t i = 0; i < count; i++) {
        float contrast = (float)(ink[i] - lightness(picture->pixels[i])) / (float)(ink[i] + 25);
        ink[i] = (uint8_t)(255 * f_clamp((contrast - 0.05f) / 0.2f, 0, 1));
    }
}
