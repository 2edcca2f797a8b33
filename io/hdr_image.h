// Reads Radiance and OpenEXR images.
#ifndef IO_HDR_IMAGE_H
#define IO_HDR_IMAGE_H

#include "scene/base/report.h"

#include <mane/render.h>

// The pixels are the arena's.
bool hdr_image_read(struct arena *arena, const char *path, mane_hdr_image *image);

#endif
