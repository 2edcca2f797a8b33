#include "image.h"

#include "files.h"

#include "base/scalar.h"

#include <errno.h>
#include <libexif/exif-data.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <turbojpeg.h>
#include <webp/decode.h>

enum {
    MOST_IMAGE_BYTES = 1 << 30,
    BEST_DEFLATE_RATIO = 1032,
    MOST_JPEG_PIXELS_A_BYTE = 512, // Under Huffman codes, a block of 8 by 8 takes at least a bit.
};

enum wanted { SIDES, DRAWN_SIDES, PIXELS };

static void give_up(struct image *image, const char *fault) {
    free(image->pixels);
    image->pixels = NULL;
    image->width = image->height = 0;
    (void)snprintf(image->fault, sizeof image->fault, "%s", fault);
}

// Zeroed, or NULL after giving up.
static uint8_t *make_room(struct image *image, size_t count, size_t size) {
    uint8_t *room = calloc(count ? count : 1, size);
    if (!room)
        give_up(image, "there is not enough memory");
    return room;
}

// `least_size` is that of the smallest file that could hold so many pixels.
static bool take_sides(struct image *image, uint32_t width, uint32_t height, size_t size,
                       uint64_t least_size) {
    if (!width || !height || width > MANE_MAX_PICTURE_SIDE || height > MANE_MAX_PICTURE_SIDE) {
        (void)snprintf(image->fault, sizeof image->fault,
                       "it is %u by %u pixels, and the limit is 1 to %d pixels a side", width,
                       height, MANE_MAX_PICTURE_SIDE);
        return false;
    }
    if (size < least_size) {
        (void)snprintf(image->fault, sizeof image->fault,
                       "its header says %u by %u pixels, which a file of %zu bytes cannot hold",
                       width, height, size);
        return false;
    }
    image->width = width;
    image->height = height;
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

// Returns the number of passes.
static int ask_for_rgba(png_structp png, png_infop info) {
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB); // A file's own gamma becomes sRGB's.
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    return passes;
}

static void read_rows(png_structp png, int passes, struct image *image) {
    image->pixels = make_room(image, (size_t)image->width * image->height, 4);
    for (int pass = 0; image->pixels && pass < passes; pass++)
        for (size_t y = 0; y < image->height; y++)
            png_read_row(png, image->pixels + 4 * y * image->width, NULL);
}

static void shrink_to_drawn(png_structp png, int passes, struct image *image) {
    uint32_t left = image->width, top = image->height, right = 0, bottom = 0;
    uint8_t row[MANE_MAX_PICTURE_SIDE][4];
    for (int pass = 0; pass < passes; pass++)
        for (uint32_t y = 0; y < image->height; y++) {
            png_read_row(png, memset(row, 0, image->width * sizeof *row), NULL);
            for (uint32_t x = 0; x < image->width; x++)
                if (row[x][3]) {
                    left = u_min(left, x), right = u_max(right, x);
                    top = u_min(top, y), bottom = u_max(bottom, y);
                }
        }
    image->width = right - u_min(left, right) + 1;
    image->height = bottom - u_min(top, bottom) + 1;
}

static void read_png(png_structp png, png_infop info, struct image *image, size_t size,
                     enum wanted wanted) {
    png_read_info(png, info);
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    uint64_t least_size = (uint64_t)png_get_rowbytes(png, info) * height / BEST_DEFLATE_RATIO;
    if (!take_sides(image, width, height, size, least_size) || wanted == SIDES)
        return;
    (wanted == PIXELS ? read_rows : shrink_to_drawn)(png, ask_for_rgba(png, info), image);
}

// Not through png_image_finish_read, which in some releases garbles interlaced files of 16 bits.
static void decode_png(struct image *image, struct unread unread, enum wanted wanted) {
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, image, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    if (!info) {
        give_up(image, "there is not enough memory");
    } else if (!setjmp(png_jmpbuf(png))) {
        png_set_read_fn(png, &unread, take_bytes);
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // take_sides words it better.
        read_png(png, info, image, unread.size, wanted);
    }
    png_destroy_read_struct(&png, &info, NULL);
}

// From 1 to 8, as Exif numbers the ways that a camera may be held.
static int orientation_of(const uint8_t *bytes, size_t size) {
    ExifData *exif = exif_data_new_from_data(bytes, (unsigned)size);
    ExifEntry *entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    bool is_short = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2;
    int orientation = is_short ? exif_get_short(entry->data, exif_data_get_byte_order(exif)) : 1;
    exif_data_unref(exif);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

static void turn_upright(struct image *image, int orientation) {
    if (orientation == 1)
        return;
    int turn = (orientation - 1) % 4;
    bool transposes = orientation > 4, mirrors_x = turn == 1 || turn == 2, mirrors_y = turn >= 2;
    uint32_t width = transposes ? image->height : image->width;
    uint32_t height = transposes ? image->width : image->height;
    uint8_t *pixels = make_room(image, (size_t)width * height, 4);
    if (!pixels)
        return;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            size_t u = mirrors_x ? width - 1 - x : x, v = mirrors_y ? height - 1 - y : y;
            size_t stored = transposes ? u * height + v : v * width + u;
            memcpy(pixels + 4 * (y * width + x), image->pixels + 4 * stored, 4);
        }
    free(image->pixels);
    *image = (struct image){width, height, .pixels = pixels};
}

// A JPEG is opaque, so all of it is drawn.
static void decode_jpeg(struct image *image, const uint8_t *bytes, size_t size,
                        enum wanted wanted) {
    tjhandle jpeg = tjInitDecompress();
    int width = 0, height = 0, subsampling, color_space;
    bool failed =
        tjDecompressHeader3(jpeg, bytes, size, &width, &height, &subsampling, &color_space);
    uint64_t count = (uint64_t)width * (uint64_t)height;
    if (!failed &&
        take_sides(image, (uint32_t)width, (uint32_t)height, size,
                   count / MOST_JPEG_PIXELS_A_BYTE) &&
        wanted == PIXELS) {
        image->pixels = make_room(image, count, 4);
        failed = image->pixels && tjDecompress2(jpeg, bytes, size, image->pixels, width, 0, height,
                                                TJPF_RGBA, TJFLAG_LIMITSCANS);
    }
    if (failed)
        give_up(image, tjGetErrorStr2(jpeg));
    if (image->pixels)
        turn_upright(image, orientation_of(bytes, size));
    tjDestroy(jpeg);
}

// A WebP of one colour takes a few bytes at any size, so the size of its file proves nothing.
static void decode_webp(struct image *image, const uint8_t *bytes, size_t size,
                        enum wanted wanted) {
    int width = 0, height = 0;
    bool failed = !WebPGetInfo(bytes, size, &width, &height);
    if (!failed && take_sides(image, (uint32_t)width, (uint32_t)height, size, 0) &&
        wanted == PIXELS) {
        size_t room = (size_t)4 * image->width * image->height;
        image->pixels = make_room(image, room, 1);
        failed = image->pixels && !WebPDecodeRGBAInto(bytes, size, image->pixels, room, 4 * width);
    }
    if (failed)
        give_up(image, "it is a WebP that is damaged or animated");
}

static bool is_png(const uint8_t *start) { return memcmp(start, "\x89PNG", 4) == 0; }
static bool is_jpeg(const uint8_t *start) { return memcmp(start, "\xff\xd8", 2) == 0; }

static bool is_webp(const uint8_t *start) {
    return memcmp(start, "RIFF", 4) == 0 && memcmp(start + 8, "WEBP", 4) == 0;
}

bool image_has_signature(const uint8_t *start) {
    return is_png(start) || is_jpeg(start) || is_webp(start);
}

static struct image decode(const uint8_t *bytes, size_t size, enum wanted wanted) {
    struct image image = {0};
    if (size > 4 && is_png(bytes))
        decode_png(&image, (struct unread){bytes, size}, wanted);
    else if (size > 4 && is_jpeg(bytes))
        decode_jpeg(&image, bytes, size, wanted);
    else if (size > 12 && is_webp(bytes))
        decode_webp(&image, bytes, size, wanted);
    else
        give_up(&image, "it is neither PNG, JPEG nor WebP");
    return image;
}

// A mesh can name any file at all, so this opens none that might not end, such as a pipe.
static struct image decode_file(const char *path, enum wanted wanted) {
    struct image image = {0};
    struct stat info;
    if (stat(path, &info) != 0) {
        give_up(&image, strerror(errno));
        return image;
    }
    if (!S_ISREG(info.st_mode) || info.st_size > MOST_IMAGE_BYTES) {
        give_up(&image, S_ISREG(info.st_mode) ? "it is over the limit of 1024 MB"
                                              : "it is not a plain file");
        return image;
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        give_up(&image, strerror(errno));
        return image;
    }
    uint8_t *bytes = make_room(&image, (size_t)info.st_size, 1);
    if (bytes)
        image = decode(bytes, fread(bytes, 1, (size_t)info.st_size, file), wanted);
    free(bytes);
    (void)fclose(file);
    return image;
}

struct image image_decode(const uint8_t *bytes, size_t size) {
    return decode(bytes, size, PIXELS);
}

struct image image_read(const char *path) {
    return decode_file(path, PIXELS);
}

struct image image_measure(const uint8_t *bytes, size_t size) {
    return decode(bytes, size, SIDES);
}
struct image image_measure_file(const char *path) {
    return decode_file(path, SIDES);
}

struct image image_measure_drawn(const uint8_t *bytes, size_t size) {
    return decode(bytes, size, DRAWN_SIDES);
}

uint8_t *image_read_mask(struct arena *arena, const char *path, mane_mask *mask) {
    if (!check_readable(arena, path))
        return NULL;
    struct image image = image_read(path);
    if (!image.pixels) {
        report_error(arena, MANE_ERROR_FORMAT, "%s: cannot read it as a mask: %s", path,
                     image.fault);
        return NULL;
    }
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        const uint8_t *rgba = image.pixels + 4 * i;
        image.pixels[i] = (uint8_t)((rgba[0] + rgba[1] + rgba[2]) * rgba[3] / (3 * 255));
    }
    *mask = (mane_mask){image.width, image.height, image.pixels};
    return image.pixels;
}
