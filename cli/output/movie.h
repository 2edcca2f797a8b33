// Writes RGBA frames as stills and as movies. Nothing here knows where the frames come from.
#ifndef CLI_OUTPUT_MOVIE_H
#define CLI_OUTPUT_MOVIE_H

#include "cli/system/drafts.h"

#include <math.h>
#include <stdint.h>

enum { DEFAULT_QUALITY = 90, BEST_QUALITY = 100 };

// Frames are 8-bit sRGB with straight alpha, the top row first, with no gaps between rows.
struct frame_format {
    uint32_t width, height;
    double fps;
    uint32_t quality; // of WebP and MP4: 1 to BEST_QUALITY, at which WebP is lossless
    uint32_t frames;  // that a movie will be given
    // A drawing is made for paper, so an MP4 lays it on white and not on black. GIF and WebP take
    // more care of its hard edges.
    bool is_drawing;
};

static inline size_t frame_bytes(const struct frame_format *format) {
    return (size_t)4 * format->width * format->height;
}

// A fault of the stream is left for draft_close to report.
typedef bool still_writer(const struct frame_format *format, const uint8_t *pixels,
                          const struct draft *draft);
still_writer write_png, write_webp;

// One kind of movie. It keeps its work out of sight until `finish`, so that however a run ends,
// nothing half-made is left.
struct encoder {
    double fastest;     // frames a second that players keep time at
    uint32_t most_side; // pixels
    void *(*start)(const struct frame_format *format, const char *name); // NULL after failing
    bool (*add)(void *work, const uint8_t *pixels);
    bool (*finish)(void *work);
    void (*write)(void *work, FILE *file);
    void (*destroy)(void *work);
};
extern const struct encoder webp_encoder, gif_encoder, mp4_encoder;

// All zeros is one that is not open.
struct movie {
    const struct encoder *encoder;
    void *work;
    const char *name;
    struct frame_format format;
    uint32_t given, stride; // of the frames given, one in `stride` is kept
};

// Fails unless this kind of file can hold pictures of that size.
bool format_fits(const struct frame_format *format, const struct encoder *encoder,
                 const char *name);

bool movie_open(struct movie *movie, const struct encoder *encoder,
                const struct frame_format *format, const char *name);
bool movie_add(struct movie *movie, const uint8_t *pixels);

// Writes the file, which appears whole or not at all.
bool movie_save(struct movie *movie);
void movie_close(struct movie *movie);

#endif
