#include "image.h"

#include "files.h"
#include "memory.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <turbojpeg.h>

static void give_up(struct image *image, const char *fault) {
    free(image->pixels);
    image->pixels = NULL;
    (void)snprintf(image->fault, sizeof image->fault, "%s", fault);
}

static bool make_room(struct image *image, uint32_t width, uint32_t height) {
    if (!width || !height || width > MANE_MAX_PICTURE_SIDE || height > MANE_MAX_PICTURE_SIDE) {
        (void)snprintf(image->fault, sizeof image->fault, "it must have 1 to %d pixels a side",
                       MANE_MAX_PICTURE_SIDE);
        return false;
    }
    image->width = width;
    image->height = height;
    image->pixels = allocate((size_t)width * height, 4);
    return true;
}

static void decode_png(struct image *image, const uint8_t *bytes, size_t size) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, bytes, size)) {
        give_up(image, png.message);
        return;
    }
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; // Otherwise 16 bits are taken for linear light.
    if (make_room(image, png.width, png.height) &&
        !png_image_finish_read(&png, NULL, image->pixels, 0, NULL))
        give_up(image, png.message);
    png_image_free(&png);
}

static void decode_jpeg(struct image *image, const uint8_t *bytes, size_t size) {
    tjhandle jpeg = tjInitDecompress();
    int width = 0, height = 0, subsampling, color_space;
    if (tjDecompressHeader3(jpeg, bytes, size, &width, &height, &subsampling, &color_space) ||
        (make_room(image, (uint32_t)width, (uint32_t)height) &&
         tjDecompress2(jpeg, bytes, size, image->pixels, width, 0, height, TJPF_RGBA,
                       TJFLAG_LIMITSCANS)))
        give_up(image, tjGetErrorStr2(jpeg));
    tjDestroy(jpeg);
}

struct image image_decode(const uint8_t *bytes, size_t size) {
    struct image image = {0};
    if (size > 4 && memcmp(bytes, "\x89PNG", 4) == 0)
        decode_png(&image, bytes, size);
    else if (size > 4 && memcmp(bytes, "\xff\xd8", 2) == 0)
        decode_jpeg(&image, bytes, size);
    else
        give_up(&image, "it is neither PNG nor JPEG");
    return image;
}

// A mesh can name any file at all, so this opens none that might not end, such as a pipe.
struct image image_read(const char *path) {
    struct image image = {0};
    struct stat info;
    if (stat(path, &info) != 0) {
        give_up(&image, strerror(errno));
        return image;
    }
    if (!S_ISREG(info.st_mode) || info.st_size > MOST_IMAGE_BYTES) {
        give_up(&image, "it is not a plain file of at most 1 GB");
        return image;
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        give_up(&image, strerror(errno));
        return image;
    }
    uint8_t *bytes = allocate((size_t)info.st_size, 1);
    image = image_decode(bytes, fread(bytes, 1, (size_t)info.st_size, file));
    free(bytes);
    (void)fclose(file);
    return image;
}

uint8_t *image_read_mask(const char *path, mane_mask *mask) {
    if (!check_readable(path))
        return NULL;
    struct image image = image_read(path);
    if (!image.pixels) {
        print_error("%s: cannot read it as a mask: %s", path, image.fault);
        return NULL;
    }
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        const uint8_t *rgba = image.pixels + 4 * i;
        image.pixels[i] = (uint8_t)((rgba[0] + rgba[1] + rgba[2]) * rgba[3] / (3 * 255));
    }
    *mask = (mane_mask){image.width, image.height, image.pixels};
    return image.pixels;
}
