#include "outputs.h"

#include <png.h>

bool write_png(struct shot *shot, const struct draft *draft) {
    const uint32_t *size = shot->simulation.scene->camera.size;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = size[0],
                       .height = size[1],
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    if (png_image_write_to_stdio(&image, draft->file, 0, shot->studio.pixels, 0, NULL))
        return true;
    return !ferror(draft->file) && fail("%s: %s", draft->name, image.message);
}
