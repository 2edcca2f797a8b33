#include "film.h"

#include "messages.h"

#include <png.h>

bool write_png(const struct film *film, const uint8_t *pixels, const struct draft *draft) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = film->width,
                       .height = film->height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    if (png_image_write_to_stdio(&image, draft->file, 0, pixels, 0, NULL))
        return true;
    return !ferror(draft->file) && fail("%s: %s", draft->name, image.message);
}
