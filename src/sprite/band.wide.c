// Filling a band, and writing it out.
#include "sprite/band.h"

#include <string.h>

void MN_WIDE(mn_fill_band)(const mn_band *band, mane_rgba color) {
    shade filling = shade_of(color);
    for (int32_t row = 0; row < band->rows; row++)
        for (int32_t x = 0; x < band->width; x += LANES)
            store_shade(band_at(band, row, x), band->stride, filling);
}

WIDE wi byte_of(wf value, wf scale, int shift) {
    return wi_shift_left(wi_truncate(wf_min(wf_step(wf_splat(0.5f), value, scale), wf_splat(255))),
                         shift);
}

void MN_WIDE(mn_write_band)(const mn_band *given, uint8_t *pixels, size_t stride) {
    const mn_band band = *given;
    for (int32_t row = 0; row < band.rows; row++)
        for (int32_t x = 0; x < band.width; x += LANES) {
            shade s = load_shade(band_at(&band, row, x), band.stride);
            wf full = wf_splat(255);
            wm clear = wf_less(wf_step(wf_splat(0.5f), s.a, full), wf_one());
            wf straight = wf_where(wm_not(clear), wf_div(full, wf_max(s.a, wf_splat(1e-3f))));
            int32_t words[LANES];
            wi_store(words, wi_add(wi_add(byte_of(s.r, straight, 0), byte_of(s.g, straight, 8)),
                                   wi_add(byte_of(s.b, straight, 16), byte_of(s.a, full, 24))));
            uint8_t *to = pixels + (size_t)(band.top + row) * stride + 4 * (size_t)x;
            if (x + LANES <= band.width)
                memcpy(to, words, sizeof words);
            else
                memcpy(to, words, 4 * (size_t)(band.width - x));
        }
}
