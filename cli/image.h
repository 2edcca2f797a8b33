// Reads PNG, JPEG and WebP images.
#ifndef CLI_IMAGE_H
#define CLI_IMAGE_H

#include "base/scalar.h"

#include <mane/grow.h>

// A texture may be done without and a mask may not, so the caller words the fault.
struct image {
    uint32_t width, height;
    uint8_t *pixels; // for `free`: RGBA as stored, the top row first; or NULL
    char fault[256]; // why there are no pixels
};

struct image image_decode(const uint8_t *bytes, size_t size);
struct image image_read(const char *path);

// How many pixels those two would give, by the header alone. 0 if that is at fault.
uint64_t image_count(const uint8_t *bytes, size_t size);
uint64_t image_count_file(const char *path);

// The same inside the box round all that is not clear, with memory for one row.
uint64_t image_count_drawn(const uint8_t *bytes, size_t size);

// Grey pixels for the caller to free, or NULL after failing. What is transparent is black.
uint8_t *image_read_mask(const char *path, mane_mask *mask);

static inline uint32_t texel_along(float coordinate, uint32_t size) {
    return (uint32_t)f_clamp((coordinate - floorf(coordinate)) * (float)size, 0, (float)size - 1);
}

// The index of the pixel at a UV, in an image that repeats.
static inline size_t texel_at(mane_vec2 uv, uint32_t width, uint32_t height) {
    return (size_t)texel_along(uv.y, height) * width + texel_along(uv.x, width);
}

#endif
