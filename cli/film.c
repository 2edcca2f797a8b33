#include "film.h"

#include "messages.h"

#include <math.h>

bool film_fits(const struct film *film, const struct encoder *encoder, const char *name) {
    return (film->width <= encoder->most_side && film->height <= encoder->most_side) ||
           fail("%s: this kind of file has at most %u pixels a side", name, encoder->most_side);
}

bool movie_open(struct movie *movie, const struct encoder *encoder, const struct film *film,
                const char *name) {
    uint32_t stride = (uint32_t)ceil(film->fps / encoder->fastest);
    if (stride > 1)
        note("%s: players cannot show over %g frames a second of it, so it keeps one frame in %u",
             name, encoder->fastest, stride);
    struct film kept = *film;
    kept.fps /= stride;
    *movie = (struct movie){encoder, encoder->start(&kept, name), name, .stride = stride};
    return movie->work;
}

bool movie_add(struct movie *movie, const uint8_t *pixels) {
    return movie->frames++ % movie->stride || movie->encoder->add(movie->work, pixels);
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
