#include "movie.h"

#include "cli/system/memory.h"

#include <png.h>

bool write_png(const struct frame_format *format, const uint8_t *pixels,
               const struct draft *draft) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = format->width,
                       .height = format->height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    if (png_image_write_to_stdio(&image, draft->file, 0, pixels, 0, NULL))
        return true;
    return !ferror(draft->file) && fail("%s: %s", draft->name, image.message);
}
