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

struct unread {
    const uint8_t *bytes;
    size_t size;
};

static void take_bytes(png_structp png, png_bytep bytes, size_t size) {
    struct unread *unread = png_get_io_ptr(png);
    if (size > unread->size)
        png_error(png, "read beyond end of data");
    memcpy(bytes, unread->bytes, size);
    *unread = (struct unread){unread->bytes + size, unread->size - size};
}

static void on_png_error(png_structp png, png_const_charp fault) {
    give_up(png_get_error_ptr(png), fault);
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, png_const_charp warning) { (void)png, (void)warning; }

static void read_rows(png_structp png, png_infop info, struct image *image) {
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB); // A file's own gamma becomes sRGB's.
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < image->height; y++)
            png_read_row(png, image->pixels + 4 * y * image->width, NULL);
}

// Not through png_image_finish_read, which in some releases garbles interlaced files of 16 bits.
static void decode_png(struct image *image, struct unread unread) {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, image, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    if (!info) {
        give_up(image, "there is not enough memory");
    } else if (!setjmp(png_jmpbuf(png))) {
        png_set_read_fn(png, &unread, take_bytes);
        png_read_info(png, info);
        if (make_room(image, png_get_image_width(png, info), png_get_image_height(png, info)))
            read_rows(png, info, image);
    }
    png_destroy_read_struct(&png, &info, NULL);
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
        decode_png(&image, (struct unread){bytes, size});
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
