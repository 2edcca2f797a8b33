#include "movie.h"

#include "cli/system/messages.h"

#include <math.h>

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
    return movie->work;
}

bool movie_add(struct movie *movie, const uint8_t *pixels) {
    return movie->given++ % movie->stride || movie->encoder->add(movie->work, pixels);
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
    *movie = (struct movie){0};
}
