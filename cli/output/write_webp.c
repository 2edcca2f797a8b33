// WebP stills and animations, through libwebp.
#include "movie.h"

#include "cli/system/memory.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum { LOSSLESS_EFFORT = 2 };

struct animation {
    struct frame_format format;
    const char *name;
    WebPAnimEncoder *encoder;
    uint32_t frames;
    WebPData bytes;
};

static void lend_color(uint32_t *to, uint32_t from) {
    if (!*to)
        *to = from & 0xffffff;
}

// Lossy WebP shares a colour among neighbours, seen or not, so clear black would darken an edge.
// Each edge's colour goes two pixels outward, and then on along the rows.
static void spread_colors(WebPPicture *picture) {
    size_t row = (size_t)picture->argb_stride, count = row * (size_t)picture->height;
    const size_t steps[] = {1, row, 1, row};
    uint32_t *argb = picture->argb;
    for (const size_t *step = steps; step < steps + COUNT(steps); step++) {
        for (size_t i = *step; i < count; i++)
            lend_color(&argb[i - *step], argb[i]);
        for (size_t i = count - 1; i >= *step; i--)
            lend_color(&argb[i], argb[i - *step]);
    }
    for (size_t i = 1; i < count; i++)
        lend_color(&argb[i], argb[i - 1]);
    for (size_t i = count - 1; i; i--)
        lend_color(&argb[i - 1], argb[i]);
}

static bool prepare(const struct frame_format *format, const uint8_t *pixels, WebPConfig *config,
                    WebPPicture *picture) {
    if (!WebPPictureInit(picture) || !WebPConfigInit(config))
        return false;
    config->quality = (float)format->quality;
    config->use_sharp_yuv = true; // Plain subsampling bleeds the colour of thin strands.
    picture->use_argb = true;
    picture->width = (int)format->width;
    picture->height = (int)format->height;
    if (!WebPPictureImportRGBA(picture, pixels, 4 * picture->width))
        return false;
    if (format->quality == BEST_QUALITY)
        return WebPConfigLosslessPreset(config, LOSSLESS_EFFORT);
    if (format->is_drawing)
        spread_colors(picture);
    return true;
}

static int write_bytes(const uint8_t *bytes, size_t size, const WebPPicture *picture) {
    return !size || fwrite(bytes, 1, size, picture->custom_ptr) == size;
}

static bool cannot_encode(const char *name, const WebPPicture *picture) {
    return fail("%s: libwebp cannot encode it: error %d", name, (int)picture->error_code);
}

bool write_webp(const struct frame_format *format, const uint8_t *pixels,
                const struct draft *draft) {
    WebPConfig config;
    WebPPicture picture = {0};
    bool ok = prepare(format, pixels, &config, &picture);
    picture.writer = write_bytes;
    picture.custom_ptr = draft->file;
    ok = ok && WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return ok || (!ferror(draft->file) && cannot_encode(draft->name, &picture));
}

static void *start(const struct frame_format *format, const char *name) {
    WebPAnimEncoderOptions options;
    WebPAnimEncoder *encoder = NULL;
    if (WebPAnimEncoderOptionsInit(&options)) {
        // A lossy frame that builds on the last keeps blocks that change slowly, which blotches
        // skin.
        options.kmax =
            format->quality < BEST_QUALITY ? 1 : 0; // Every frame is whole, or the first.
        encoder = WebPAnimEncoderNew((int)format->width, (int)format->height, &options);
    }
    if (!encoder) {
        print_error("%s: libwebp cannot start an animation of this size", name);
        return NULL;
    }
    struct animation *animation = allocate(1, sizeof *animation);
    *animation = (struct animation){.format = *format, .name = name, .encoder = encoder};
    return animation;
}

// Each frame's start is rounded, and not its length, so that no error builds up.
static int milliseconds(const struct animation *animation) {
    return (int)fmin(round(1000.0 * animation->frames / animation->format.fps), INT_MAX);
}

static bool add(void *work, const uint8_t *pixels) {
    struct animation *animation = work;
    WebPConfig config;
    WebPPicture picture = {0};
    bool ok = prepare(&animation->format, pixels, &config, &picture) &&
              WebPAnimEncoderAdd(animation->encoder, &picture, milliseconds(animation), &config);
    WebPPictureFree(&picture);
    animation->frames++;
    return ok || cannot_encode(animation->name, &picture);
}

static bool finish(void *work) {
    struct animation *animation = work;
    return (WebPAnimEncoderAdd(animation->encoder, NULL, milliseconds(animation), NULL) &&
            WebPAnimEncoderAssemble(animation->encoder, &animation->bytes)) ||
           fail("%s: libwebp cannot encode it: %s", animation->name,
                WebPAnimEncoderGetError(animation->encoder));
}

static void write_out(void *work, FILE *file) {
    const struct animation *animation = work;
    (void)fwrite(animation->bytes.bytes, 1, animation->bytes.size, file);
}

static void destroy(void *work) {
    struct animation *animation = work;
    WebPAnimEncoderDelete(animation->encoder);
    WebPDataClear(&animation->bytes);
    free(animation);
}

// Browsers hold a frame of 10 ms or less for 100 ms.
const struct encoder webp_encoder = {90,     WEBP_MAX_DIMENSION, start,  add,
                                     finish, write_out,          destroy};
