// Reads PNG, JPEG and WebP images.
#ifndef IO_IMAGE_H
#define IO_IMAGE_H

#include "scene/base/report.h"

#include <mane/grow.h>

// A texture may be done without and a mask may not, so the caller words the fault.
struct image {
    uint32_t width, height;
    uint8_t *pixels; // for `free`: RGBA as stored, the top row first; or NULL
    char fault[256]; // why there are no pixels
};

// Whether a file that starts with these bytes is of a kind that is read.
enum { IMAGE_SIGNATURE_SIZE = 16 };
bool image_has_signature(const uint8_t *start);

struct image image_decode(const uint8_t *bytes, size_t size);
struct image image_read(const char *path);

// These give only the width and height, by the header alone. Both are 0 if that is at fault.
struct image image_measure(const uint8_t *bytes, size_t size);
struct image image_measure_file(const char *path);

// The sides of the box round all that is not clear, found with memory for one row.
struct image image_measure_drawn(const uint8_t *bytes, size_t size);

static inline uint64_t image_area(struct image image) {
    return (uint64_t)image.width * image.height;
}

// Grey pixels for the caller to free, or NULL after failing. What is transparent is black.
uint8_t *image_read_mask(struct arena *arena, const char *path, mane_mask *mask);

#endif
