#include "movie.h"

#include "cli/system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool format_fits(const struct frame_format *format, const struct encoder *encoder,
                 const char *name) {
    return (format->width <= encoder->most_side && format->height <= encoder->most_side) ||
           fail("%s: this kind of file has at most %u pixels a side", name, encoder->most_side);
}

bool movie_open(struct movie *movie, const struct encoder *encoder,
                const struct frame_format *format, const char *name) {
    uint32_t stride = (uint32_t)ceil(format->fps / encoder->fastest);
    if (stride > 1)
        note("%s: players cannot show over %g frames a second of it, so it keeps one frame in %u",
             name, encoder->fastest, stride);
    struct frame_format kept = *format;
    kept.fps /= stride;
    *movie = (struct movie){encoder, encoder->start(&kept, name), name, *format, .stride = stride};
    if (movie->work && format->overlap)
        movie->opening = allocate(format->overlap, frame_bytes(format));
    return movie->work;
}

// Keeps `share` of `pixels`, and takes the rest from `other`. A colour counts as far as it covers.
static void mix(uint8_t *pixels, const uint8_t *other, size_t bytes, float share) {
    for (size_t at = 0; at < bytes; at += 4) {
        float own = share * pixels[at + 3], alpha = own + (1 - share) * other[at + 3];
        float weight = alpha > 0 ? own / alpha : 0;
        for (size_t i = at; i < at + 3; i++)
            pixels[i] = (uint8_t)lrintf(other[i] + weight * (pixels[i] - other[i]));
        pixels[at + 3] = (uint8_t)lrintf(alpha);
    }
}

bool movie_add(struct movie *movie, const uint8_t *pixels) {
    size_t bytes = frame_bytes(&movie->format);
    uint32_t frame = movie->given++, overlap = movie->format.overlap;
    if (frame < overlap) {
        memcpy(movie->opening + frame * bytes, pixels, bytes);
        return true;
    }
    if ((frame - overlap) % movie->stride)
        return true;
    if (overlap && frame + overlap >= movie->format.frames) {
        uint32_t step = frame + overlap - movie->format.frames;
        uint8_t *opening = movie->opening + step * bytes;
        mix(opening, pixels, bytes, (float)(step + 1) / (float)(overlap + 1));
        pixels = opening;
    }
    return movie->encoder->add(movie->work, pixels);
}

bool movie_save(struct movie *movie) {
    struct draft draft;
    if (!movie->encoder->finish(movie->work) || !draft_open(&draft, movie->name))
        return false;
    movie->encoder->write(movie->work, draft.file);
    return draft_close(&draft, true);
}

void movie_close(struct movie *movie) {
    if (movie->work)
        movie->encoder->destroy(movie->work);
    free(movie->opening);
    *movie = (struct movie){0};
}
