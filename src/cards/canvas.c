#include "cards/canvas.h"

static void add_paint(mn_paint *sum, const mn_paint *paint, float share) {
    sum->color = v3_step(sum->color, paint->color, share);
    sum->flow.x += paint->flow.x * share, sum->flow.y += paint->flow.y * share;
    sum->tilt.x += paint->tilt.x * share, sum->tilt.y += paint->tilt.y * share;
    sum->depth += paint->depth * share, sum->along += paint->along * share;
}

static void lay_under(mn_texel *texel, const mn_paint *paint, float alpha) {
    float share = alpha * (1 - texel->alpha);
    if (share < 1e-3f * alpha)
        return;
    add_paint(&texel->paint, paint, share);
    texel->alpha += share;
    if (share > texel->most)
        texel->most = share, texel->paint.id = paint->id;
}

// The share of a texel that lies between two places.
static float overlap(int texel, float low, float high) {
    return f_min(high, (float)texel + 1) - f_max(low, (float)texel);
}

// It goes a texel at a time along the axis that it runs most along, with a box filter across.
void mn_stroke(const mn_canvas *canvas, mane_vec2 from, mane_vec2 to, float width, float opacity,
               const mn_paint *paint) {
    const mn_tile *tile = canvas->tile;
    float area = width * hypotf(to.x - from.x, to.y - from.y) * (float)mn_texel_count(tile) /
                 (tile->size.x * tile->size.y);
    mane_vec2 a = mn_on_tile(tile, from.x, from.y), b = mn_on_tile(tile, to.x, to.y);
    float rows = (float)tile->height, columns = (float)tile->width;
    size_t row_step = tile->width, column_step = 1;
    if (fabsf(b.x - a.x) > fabsf(b.y - a.y)) {
        a = (mane_vec2){a.y, a.x}, b = (mane_vec2){b.y, b.x};
        rows = (float)tile->width, columns = (float)tile->height;
        row_step = 1, column_step = tile->width;
    }
    float top = f_min(a.y, b.y), bottom = f_max(a.y, b.y);
    if (!(bottom - top > 1e-6f))
        return;
    float across = area / (bottom - top), half = f_max(across, 1) / 2,
          slope = (b.x - a.x) / (b.y - a.y);
    opacity *= f_min(across, 1);
    for (int row = (int)f_clamp(top, 0, rows); (float)row < f_min(bottom, rows); row++) {
        float share = overlap(row, top, bottom);
        float x = a.x + slope * (f_max(top, (float)row) + share / 2 - a.y);
        for (int column = (int)f_clamp(x - half, 0, columns);
             (float)column < f_min(x + half, columns); column++)
            lay_under(&canvas->texels[(size_t)row * row_step + (size_t)column * column_step], paint,
                      opacity * share * overlap(column, x - half, x + half));
    }
}

void mn_fade(mn_texel *texel, float kept) {
    add_paint(&texel->paint, &texel->paint, kept - 1);
    texel->alpha *= kept;
}

// Bits that no eye could see would be most of a PNG's size.
static uint8_t coarse_byte(float value, float step) {
    return mn_byte(roundf(value * UINT8_MAX / step) * step / UINT8_MAX);
}

static uint8_t signed_byte_of(float value) { return coarse_byte(value / 2 + 0.5f, 4); }

void mn_write_texel(const mn_atlas *atlas, size_t at, const mn_paint *paint, float alpha) {
    vec3 color = paint->color,
         flow = v3_unit_or(v3(paint->flow.x, -paint->flow.y, 0), v3(0, -1, 0));
    vec3 normal = v3_unit(v3(paint->tilt.x, -paint->tilt.y, 1));
    atlas->maps[MANE_MAP_COLOR][at] = (mane_rgba){mn_srgb_byte(color.x), mn_srgb_byte(color.y),
                                                  mn_srgb_byte(color.z), mn_byte(alpha)};
    atlas->maps[MANE_MAP_NORMAL][at] = (mane_rgba){
        signed_byte_of(normal.x), signed_byte_of(normal.y), signed_byte_of(normal.z), UINT8_MAX};
    atlas->maps[MANE_MAP_FLOW][at] =
        (mane_rgba){signed_byte_of(flow.x), signed_byte_of(flow.y), 0, UINT8_MAX};
    atlas->maps[MANE_MAP_STRANDS][at] = (mane_rgba){
        coarse_byte(paint->depth, 17), mn_byte(paint->along), coarse_byte(paint->id, 5), UINT8_MAX};
}

// The mean paint of some texels, and of `fallback` as if that were a faint one among them.
static mn_paint mean_paint(const mn_texel *texels, size_t count, const mn_paint *fallback) {
    mn_paint sum = {0}, mean = {.id = count == 1 ? texels->paint.id : 0};
    float alpha = 1e-3f;
    add_paint(&sum, fallback, alpha);
    for (size_t i = 0; i < count; i++) {
        add_paint(&sum, &texels[i].paint, 1);
        alpha += texels[i].alpha;
    }
    add_paint(&mean, &sum, 1 / alpha);
    return mean;
}

// Clear texels take the mean of their row, or filtering would give strands a dark fringe.
void mn_finish_canvas(const mn_canvas *canvas, const mn_atlas *atlas) {
    const mn_tile *tile = canvas->tile;
    int width = (int)tile->width, height = (int)tile->height;
    mn_paint whole = mean_paint(canvas->texels, mn_texel_count(tile), &(mn_paint){0});
    for (int y = -MN_GUTTER; y < height + MN_GUTTER; y++) {
        const mn_texel *texels =
            canvas->texels + (size_t)i_min(i_max(y, 0), height - 1) * tile->width;
        mn_paint row = mean_paint(texels, tile->width, &whole);
        row.tilt = (mane_vec2){0, 0};
        for (int x = -MN_GUTTER; x < width + MN_GUTTER; x++) {
            bool is_inside =
                x >= 0 && x < width && y >= 0 && y < height && texels[x].alpha > 0.5f / UINT8_MAX;
            mn_paint paint = is_inside ? mean_paint(texels + x, 1, &row) : row;
            mn_write_texel(atlas,
                           (size_t)((int)tile->y + y) * atlas->size + (size_t)((int)tile->x + x),
                           &paint, is_inside ? texels[x].alpha : 0);
        }
    }
}
