#include "hdr_image.h"

#include "files.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <tinyexr.h>

enum { MOST_BYTES = 1 << 30, MOST_RUN = 127 };

// What a decoder has made, which the arena frees.
struct decoded {
    int width, height;
    float *floats;
    const char *fault; // TinyEXR's own
};

static void release(void *piece) {
    struct decoded *decoded = piece;
    free(decoded->floats);
    if (decoded->fault)
        FreeEXRErrorMessage(decoded->fault);
}

static bool fits(int64_t width, int64_t height) {
    return width > 0 && height > 0 && width <= MANE_MAX_PICTURE_SIDE &&
           height <= MANE_MAX_PICTURE_SIDE;
}

#define TOO_LARGE "it is not 1 to 16384 pixels a side"

// The decoder takes what lies past the end for zeros, and can wait for ever on those.
struct stream {
    const uint8_t *bytes;
    size_t size;
    bool overrun;
};

static int take_bytes(void *context, char *bytes, int wanted) {
    struct stream *stream = context;
    size_t size = stream->size < (size_t)wanted ? stream->size : (size_t)wanted;
    memcpy(bytes, stream->bytes, size);
    *stream = (struct stream){stream->bytes + size, stream->size - size, stream->overrun || !size};
    if (size)
        return (int)size;
    memset(bytes, UINT8_MAX, (size_t)wanted);
    return wanted;
}

static void skip_bytes(void *context, int count) { (void)context, (void)count; }
static int has_ended(void *context) { return ((struct stream *)context)->overrun; }

// These two return why they fail, or NULL.
static const char *decode_radiance(struct decoded *decoded, const uint8_t *bytes, size_t size) {
    int width, height;
    if (!stbi_info_from_memory(bytes, (int)size, &width, &height, NULL))
        return "its header is damaged, or is not for RGBE in rows from the top";
    if (!fits(width, height))
        return TOO_LARGE;
    if ((size_t)width * (size_t)height / MOST_RUN > size)
        return "it is cut short";
    struct stream stream = {bytes, size, false};
    decoded->floats =
        stbi_loadf_from_callbacks(&(stbi_io_callbacks){take_bytes, skip_bytes, has_ended}, &stream,
                                  &decoded->width, &decoded->height, NULL, 4);
    if (stream.overrun)
        return "it is cut short";
    return decoded->floats ? NULL : stbi_failure_reason();
}

static const char *decode_exr(struct decoded *decoded, const char *path, const uint8_t *bytes,
                              size_t size) {
    EXRVersion version;
    EXRHeader header;
    InitEXRHeader(&header);
    if (ParseEXRVersionFromMemory(&version, bytes, size) ||
        ParseEXRHeaderFromMemory(&header, &version, bytes, size, &decoded->fault)) {
        FreeEXRHeader(&header);
        return decoded->fault ? decoded->fault : "its header is damaged";
    }
    EXRBox2i window = header.data_window;
    FreeEXRHeader(&header);
    if (!fits((int64_t)window.max_x - window.min_x + 1, (int64_t)window.max_y - window.min_y + 1))
        return TOO_LARGE;
    // Its twin that reads from memory leaks the header of a damaged file.
    if (LoadEXR(&decoded->floats, &decoded->width, &decoded->height, path, &decoded->fault))
        return decoded->fault ? decoded->fault : "it is damaged";
    return NULL;
}

static const char *decode(struct decoded *decoded, const char *path, const uint8_t *bytes,
                          size_t size) {
    if (size > 4 && memcmp(bytes, "\x76\x2f\x31\x01", 4) == 0)
        return decode_exr(decoded, path, bytes, size);
    if (stbi_is_hdr_from_memory(bytes, (int)size))
        return decode_radiance(decoded, bytes, size);
    return "it is neither Radiance HDR nor OpenEXR";
}

bool hdr_image_read(struct arena *arena, const char *path, mane_hdr_image *image) {
    size_t size;
    char *bytes = read_file(arena, path, MOST_BYTES, &size);
    if (!bytes)
        return false;
    struct decoded *decoded = arena_hold(arena, sizeof *decoded, release);
    const char *fault = decode(decoded, path, (const uint8_t *)bytes, size);
    arena_release(bytes);
    if (fault)
        return fail_in(arena, "%s: cannot read it as an environment: %.*s", path,
                       (int)strcspn(fault, "\n"), fault);
    for (size_t i = 0; i < (size_t)decoded->width * (size_t)decoded->height; i++)
        memmove(decoded->floats + 3 * i, decoded->floats + 4 * i, sizeof(mane_vec3));
    *image = (mane_hdr_image){(uint32_t)decoded->width, (uint32_t)decoded->height,
                              (const mane_vec3 *)decoded->floats};
    return true;
}
