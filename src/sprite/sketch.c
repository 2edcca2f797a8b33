#include "sprite/sketch.h"

#include "base/memory.h"

#include <string.h>

void *mn_sketch_array(mn_sketch *sketch, size_t item_size) {
    void *array = sketch->array_count < MOST_ARRAYS
                      ? mn_allocate(sketch->allocator, (size_t)sketch->count, item_size)
                      : NULL;
    if (array)
        sketch->arrays[sketch->array_count++] = array;
    sketch->failed |= !array;
    return array;
}

void mn_sketch_release(mn_sketch *sketch) {
    for (int i = 0; i < sketch->array_count; i++)
        mn_release(sketch->allocator, sketch->arrays[i]);
}

// A cell's luma is its darkest pixel's, so that thin lines stay whole.
static void sum_up(mn_sketch *sketch, const mn_piece *whole, int32_t cell, int faintest) {
    uint32_t scale = (uint32_t)sketch->scale;
    uint32_t left = (uint32_t)(cell % sketch->width - 1) * scale;
    uint32_t top = (uint32_t)(cell / sketch->width - 1) * scale;
    float alpha = 0, sum[3] = {0}, darkest = 1;
    for (uint32_t y = top; y < u_min(top + scale, whole->image.height - 2); y++)
        for (uint32_t x = left; x < u_min(left + scale, whole->image.width - 2); x++) {
            mane_rgba p = piece_row(whole, y)[x];
            sketch->touched[cell] |= p.a > 0;
            if (p.a <= faintest)
                continue;
            alpha += p.a;
            sum[0] += (float)(p.r * p.a), sum[1] += (float)(p.g * p.a),
                sum[2] += (float)(p.b * p.a);
            darkest = f_min(darkest, (0.3f * p.r + 0.59f * p.g + 0.11f * p.b) / 255);
        }
    if (alpha == 0)
        return;
    sketch->inside[cell] = true;
    sketch->alpha[cell] = alpha / (float)(255 * scale * scale);
    sketch->solid[cell] = sketch->alpha[cell] > 0.995f;
    sketch->luma[cell] = darkest;
    sketch->colors[cell] =
        (mane_rgba){(uint8_t)(sum[0] / alpha + 0.5f), (uint8_t)(sum[1] / alpha + 0.5f),
                    (uint8_t)(sum[2] / alpha + 0.5f), 255};
}

// The largest of sign × value among the drawn cells within the ink's radius, along one axis.
static void spread_extreme(const mn_sketch *sketch, float *to, const float *from, int32_t stride,
                           float sign) {
    for (int32_t cell = 0; cell < sketch->count; cell++) {
        float most = sign * from[cell];
        for (int32_t way = -stride; sketch->inside[cell] && way <= stride; way += 2 * stride)
            for (int32_t i = 1; i <= sketch->ink_radius && sketch->inside[cell + i * way]; i++)
                most = f_max(most, sign * from[cell + i * way]);
        to[cell] = sign * most;
    }
}

// A line is what is darker than both its sides: what a morphological closing wipes away.
static void find_ink(mn_sketch *sketch) {
    spread_extreme(sketch, sketch->spare, sketch->luma, 1, 1);
    spread_extreme(sketch, sketch->ink, sketch->spare, sketch->width, 1);
    spread_extreme(sketch, sketch->spare, sketch->ink, 1, -1);
    spread_extreme(sketch, sketch->ink, sketch->spare, sketch->width, -1);
    for (int32_t cell = 0; cell < sketch->count; cell++) {
        float contrast = (sketch->ink[cell] - sketch->luma[cell]) / (sketch->ink[cell] + 0.1f);
        sketch->ink[cell] = f_clamp((contrast - 0.06f) / 0.2f, 0, 1);
    }
}

bool mn_sketch_make(mn_sketch *sketch, const mn_piece *whole, double most_cells,
                    const mane_allocator *allocator) {
    int32_t width = (int32_t)whole->image.width - 2, height = (int32_t)whole->image.height - 2;
    int32_t scale = (int32_t)ceil(sqrt((double)width * height / most_cells));
    *sketch = (mn_sketch){.width = (width + scale - 1) / scale + 2,
                          .height = (height + scale - 1) / scale + 2,
                          .scale = scale,
                          .ink_radius = 2,
                          .allocator = allocator};
    sketch->count = sketch->width * sketch->height;
    sketch->ink_radius += sketch->count > 100000;
    sketch->touched = mn_sketch_array(sketch, sizeof(bool));
    sketch->inside = mn_sketch_array(sketch, sizeof(bool));
    sketch->solid = mn_sketch_array(sketch, sizeof(bool));
    sketch->alpha = mn_sketch_array(sketch, sizeof(float));
    sketch->luma = mn_sketch_array(sketch, sizeof(float));
    sketch->ink = mn_sketch_array(sketch, sizeof(float));
    sketch->colors = mn_sketch_array(sketch, sizeof(mane_rgba));
    sketch->heap = mn_sketch_array(sketch, sizeof(int32_t));
    sketch->places = mn_sketch_array(sketch, sizeof(int32_t));
    sketch->spare = mn_sketch_array(sketch, sizeof(float));
    if (sketch->failed)
        return false;
    uint32_t strongest = 0;
    for (size_t i = 0; i < (size_t)whole->image.width * whole->image.height; i++)
        strongest = u_max(strongest, whole->image.pixels[i].a);
    for (int32_t y = 1; y < sketch->height - 1; y++)
        for (int32_t x = 1; x < sketch->width - 1; x++)
            sum_up(sketch, whole, y * sketch->width + x, (int)strongest / 8);
    find_ink(sketch);
    return true;
}

static void blur_line(float *to, const float *from, int32_t count, int32_t stride, int32_t radius) {
    double sum = 0;
    for (int32_t i = -radius; i < count; i++) {
        sum += i + radius < count ? from[(i + radius) * stride] : 0;
        sum -= i > radius ? from[(i - radius - 1) * stride] : 0;
        if (i >= 0)
            to[i * stride] = (float)(sum / (2 * radius + 1));
    }
}

void mn_sketch_blur(mn_sketch *sketch, float *values, int32_t radius) {
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t row = 0; row < sketch->count; row += sketch->width)
            blur_line(sketch->spare + row, values + row, sketch->width, 1, radius);
        for (int32_t x = 0; x < sketch->width; x++)
            blur_line(values + x, sketch->spare + x, sketch->height, sketch->width, radius);
    }
}
