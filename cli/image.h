// Reads PNG and JPEG images.
#ifndef CLI_IMAGE_H
#define CLI_IMAGE_H

#include <mane/render.h>

enum { MOST_IMAGE_BYTES = 1 << 30 };

// A texture may be done without and a mask may not, so the caller words the fault.
struct image {
    uint32_t width, height;
    uint8_t *pixels; // for `free`: RGBA as stored, the top row first; or NULL
    char fault[256]; // why there are no pixels
};

struct image image_decode(const uint8_t *bytes, size_t size);
struct image image_read(const char *path);

#endif
