// Clouds from their fields, as in shaders/clouds.frag.
#include "sprite/band.h"

typedef struct fields {
    wf body[3], billow[3];
} fields;

// Where eight columns of the canvas fall in a field.
typedef struct columns {
    wi left, right; // bytes
    wf share;
} columns;

WIDE columns columns_in(const mane_cloud_field *field, wf heights) {
    float width = (float)field->width;
    wf place =
        wf_offset(wf_scale(heights, (float)field->height), (2 - field->shift) * width - 0.5f);
    wf whole = wf_convert(wi_truncate(place));
    wf laps = wf_convert(wi_truncate(wf_scale(wf_offset(whole, 0.5f), 1 / width)));
    wf left = wf_back(whole, laps, wf_splat(width));
    wf right = wf_where(wf_less(left, wf_splat(width - 1)), wf_offset(left, 1));
    return (columns){wi_shift_left(wi_truncate(left), 2), wi_shift_left(wi_truncate(right), 2),
                     wf_sub(place, whole)};
}

WIDE wf read_plane(const mane_cloud_field *field, int plane, int32_t row, const columns *at) {
    const float *line =
        field->planes + ((size_t)plane * field->height + (size_t)row) * field->width;
    return wf_lerp(wf_gather(line, at->left), wf_gather(line, at->right), at->share);
}

WIDE fields read_row(const mane_sky *sky, int32_t row, const columns *body, const columns *billow) {
    fields read;
    for (int plane = 0; plane < 3; plane++) {
        read.body[plane] = read_plane(&sky->bodies, plane, row, body);
        read.billow[plane] = read_plane(&sky->billows, plane, row, billow);
    }
    return read;
}

WIDE wf edge(wf distance, float sharpness) {
    return wf_saturate(wf_offset(wf_scale(distance, sharpness), 0.5f));
}

WIDE shade clouded(shade clear, const fields *above, const fields *below, wf share, float haze,
                   const shade tones[2]) {
    wf body[3], billow[3];
    for (int plane = 0; plane < 3; plane++)
        body[plane] = wf_lerp(above->body[plane], below->body[plane], share);
    for (int plane = 0; plane < 3; plane++)
        billow[plane] = wf_mul(body[2], wf_lerp(above->billow[plane], below->billow[plane], share));
    wf cover = edge(wf_add(body[0], billow[0]), 400);
    wf light = wf_scale(edge(wf_add(body[1], billow[1]), 220), 0.4f);
    light = wf_step(light, edge(wf_add(wf_offset(body[1], 0.05f), billow[2]), 90), wf_splat(0.2f));
    light = wf_step(light, edge(wf_offset(body[1], 0.04f), 5), wf_splat(0.4f));
    return shade_lerp(clear, shade_lerp(tones[0], tones[1], light), wf_scale(cover, haze));
}

// Where each row of a band falls in the fields, and what does not change along it.
typedef struct sky_row {
    shade clear;
    int32_t above;
    float share, haze;
} sky_row;

WIDE sky_row row_at(const mane_sky *sky, float y) {
    float last = (float)sky->bodies.height - 1;
    float place = f_clamp(y * (float)sky->bodies.height - 0.5f, 0, last);
    float above = f_min(floorf(place), last - 1), low = f_min(y / sky->clouds.level, 1);
    return (sky_row){shade_lerp(shade_of(sky->clouds.zenith), shade_of(sky->clouds.horizon),
                                wf_splat(low * (0.4f + 0.6f * low))),
                     (int32_t)above, place - above, 1 - 0.6f * low * low * low * low};
}

void MN_WIDE(mn_draw_sky)(const mn_band *given, const mane_sky *sky, uint32_t canvas_height) {
    const mn_band band = *given;
    const shade tones[2] = {shade_of(sky->clouds.shade), shade_of(sky->clouds.light)};
    float pixel = 1 / (float)canvas_height;
    sky_row rows[BAND_ROWS] = {0};
    for (int32_t row = 0; row < band.rows; row++)
        rows[row] = row_at(sky, ((float)(band.top + row) + 0.5f) * pixel);
    // No billow reaches farther than this from a body, seen from the band's middle.
    wf reach = wf_splat(-0.025f * sky->clouds.scale - (BAND_ROWS / 2.0f + 1) * pixel - 0.01f);
    for (int32_t x = 0; x < band.width; x += LANES) {
        wf heights = wf_scale(wf_offset(wf_lane_index(), (float)x + 0.5f), pixel);
        columns body = columns_in(&sky->bodies, heights);
        if (!wm_any(
                wf_less(reach, read_plane(&sky->bodies, 0, rows[band.rows / 2].above, &body)))) {
            for (int32_t row = 0; row < band.rows; row++)
                store_shade(band_at(&band, row, x), band.stride, rows[row].clear);
            continue;
        }
        columns billow = columns_in(&sky->billows, heights);
        int32_t held = rows[0].above - 1; // the row that `below` lies below
        fields above, below = read_row(sky, held + 1, &body, &billow);
        for (int32_t row = 0; row < band.rows; row++) {
            if (row == 0 || rows[row].above != held) {
                above = rows[row].above == held + 1
                            ? below
                            : read_row(sky, rows[row].above, &body, &billow);
                held = rows[row].above;
                below = read_row(sky, held + 1, &body, &billow);
            }
            store_shade(band_at(&band, row, x), band.stride,
                        clouded(rows[row].clear, &above, &below, wf_splat(rows[row].share),
                                rows[row].haze, tones));
        }
    }
}
