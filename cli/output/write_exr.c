#include "outputs.h"

#include "cli/system/stopwatch.h"

#include <stdlib.h>
#include <tinyexr.h>

enum { CHANNELS = 4 };
#define LARGEST_HALF 65504.0f

// Half floats under ZIP, which every compositor reads. The channels go in the order of their names.
static bool encode(float *planes[CHANNELS], const struct frame_format *format,
                   const struct draft *draft) {
    EXRChannelInfo channels[CHANNELS] = {
        {.name = "A"}, {.name = "B"}, {.name = "G"}, {.name = "R"}};
    int given[CHANNELS], stored[CHANNELS];
    for (int i = 0; i < CHANNELS; i++) {
        given[i] = TINYEXR_PIXELTYPE_FLOAT;
        stored[i] = TINYEXR_PIXELTYPE_HALF;
    }
    EXRHeader header = {.channels = channels,
                        .pixel_types = given,
                        .requested_pixel_types = stored,
                        .num_channels = CHANNELS,
                        .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP};
    EXRImage image = {.images = (unsigned char **)planes,
                      .width = (int)format->width,
                      .height = (int)format->height,
                      .num_channels = CHANNELS};
    unsigned char *bytes = NULL;
    const char *fault = NULL;
    size_t size = SaveEXRImageToMemory(&image, &header, &bytes, &fault);
    bool ok = size ? write_to_file(draft->file, bytes, size)
                   : fail("%s: %s", draft->name, fault ? fault : "cannot encode it");
    free(bytes);
    if (fault)
        FreeEXRErrorMessage(fault);
    return ok;
}

static bool draw(struct run *run, float *pixels) {
    mane_picture_def picture = mane_default_picture_def();
    if (mane_scene_picture(run->scene, NULL, true, &picture, NULL))
        return false;
    double start = seconds_now();
    mane_error error;
    if (mane_render_linear(run->renderer, &picture, pixels, sizeof(float[CHANNELS]) * picture.width,
                           &error))
        return fail_with(info_of(run->scene).name, &error);
    run->render_seconds += seconds_now() - start;
    return true;
}

bool write_exr(struct run *run, const struct draft *draft) {
    size_t count = (size_t)run->format.width * run->format.height;
    float *pixels = allocate(count, sizeof(float[CHANNELS])), *planes[CHANNELS];
    bool ok = draw(run, pixels);
    for (size_t k = 0; k < CHANNELS; k++) {
        planes[k] = allocate(count, sizeof(float));
        for (size_t i = 0; i < count; i++)
            planes[k][i] = fminf(pixels[CHANNELS * i + CHANNELS - 1 - k], LARGEST_HALF);
    }
    free(pixels);
    ok = ok && encode(planes, &run->format, draft);
    for (size_t k = 0; k < CHANNELS; k++)
        free(planes[k]);
    return ok;
}
