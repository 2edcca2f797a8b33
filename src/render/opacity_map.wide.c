// Counts the fibres in each layer of a deep opacity map (Yuksel and Keyser, 2008), by dabbing each
// curve onto it about once a texel. The counts are integers, so that the order of the strands
// cannot show.
#include "render/shadow_lookup.h"

#include <string.h>

#define DAB_SPACING 1.25f // texels
enum { MOST_DABS_ALONG = 1 << 16, MOST_DABS_ACROSS = 16 };

typedef enum pass { FIND_FRONTS, COUNT_FIBRES } pass;

typedef struct band_of_map {
    mn_opacity_map map;
    uint32_t top, bottom; // rows
    pass pass;
} band_of_map;

// Marks each lane's `texel` and the one to its right, which takes `right` of the `units`.
WIDE void mark_pairs(const band_of_map *band, uint32_t lanes, wf texel, wf depth, wf units,
                     wf right) {
    int32_t texels[LANES];
    float depths[LANES], fronts[2][LANES] = {{0}};
    wi_store(texels, wi_truncate(texel));
    wf_store(depths, depth);
    for (int i = 0; i < LANES; i++) {
        if (!(lanes & 1u << i))
            continue;
        float *front = &band->map.fronts[texels[i]];
        for (int k = 0; k < 2; k++)
            if (band->pass == FIND_FRONTS)
                front[k] = f_min(front[k], depths[i]);
            else
                fronts[k][i] = front[k];
    }
    for (int k = 0; k < 2 && band->pass == COUNT_FIBRES; k++) {
        int32_t layers[LANES], shares[LANES];
        wf place = layer_place(&band->map, wf_sub(depth, wf_load(fronts[k])));
        wi_store(layers, wi_truncate(wf_offset(place, 1)));
        wi_store(shares, wi_truncate(wf_horner(units, k ? right : wf_rest(right), 0.5f)));
        for (int i = 0; i < LANES; i++)
            if (lanes & 1u << i) {
                int16_t *count = &band->map.layers[(texels[i] + k) * MN_LAYERS + layers[i]];
                *count = (int16_t)u_min((uint32_t)(*count + shares[i]), INT16_MAX);
            }
    }
}

WIDE wm strictly_between(wf a, float low, float high) {
    return wm_and(wf_less(wf_splat(low), a), wf_less(a, wf_splat(high)));
}

// Shares each dab among the four texels around it. The outermost texels stay empty.
WIDE void dab(const band_of_map *band, wm live, wv at, wf units) {
    const mn_light_grid *grid = &band->map.grid;
    live = wm_and(live, wm_and(strictly_between(at.x, 1, (float)grid->width - 2),
                               strictly_between(at.y, 1, (float)grid->height - 2)));
    footprint around = footprint_at(grid, at);
    float before = (float)(band->top * grid->width) - 1, end = (float)(band->bottom * grid->width);
    for (int row = 0; row < 2; row++) {
        wf texel = around.texels[2 * row];
        uint32_t lanes = wm_bits(wm_and(live, strictly_between(texel, before, end)));
        if (lanes)
            mark_pairs(band, lanes, texel, at.z,
                       wf_mul(units, row ? around.below : wf_rest(around.below)), around.right);
    }
}

// Dabs at `places` among the vertices from `first`. Each stands for `pieces` pieces of one fibre.
WIDE void dab_fibre(const band_of_map *band, const mn_curves *curves, uint32_t first, wm live,
                    wf places, float pieces) {
    const mn_light_grid *grid = &band->map.grid;
    wf vertex = wf_floor(places), t = wf_sub(places, vertex);
    wv from = on_grid(grid, position_at(curves, first, vertex));
    wv step = wv_sub(on_grid(grid, position_at(curves, first + 1, vertex)), from);
    wv at = wv_step(from, step, t);
    wf length = wf_sqrt(wf_step(wf_square(step.x), step.y, step.y));
    wf width = wf_mul(wf_scale(wf_pick(curves->width + first, vertex), 1 / grid->texel),
                      magnification(grid, at));
    wf area = wf_mul(wf_mul(length, width), wf_pick(curves->opacity + first, vertex));

    // A fibre wider than a texel takes several dabs side by side.
    uint32_t across = (uint32_t)f_min(wf_largest(width), MOST_DABS_ACROSS - 1) + 1;
    wf units = wf_min(wf_scale(area, MN_FIBRE_UNITS * pieces / (float)across), wf_splat(INT16_MAX));
    wv aside =
        wv_scale((wv){wf_neg(step.y), step.x, wf_zero()}, wf_div(width, wf_offset(length, 1e-9f)));
    for (uint32_t i = 0; i < across; i++)
        dab(band, live, wv_step(at, aside, wf_splat(((float)i + 0.5f) / (float)across - 0.5f)),
            units);
}

static void draw_curve(const band_of_map *band, const mn_curves *curves, const mn_curve *curve) {
    const mn_light_grid *grid = &band->map.grid;
    wv middle = on_grid(grid, position_at(curves, curve->first + curve->count / 2, wf_zero()));
    float texels = curve->length / grid->texel * wf_largest(magnification(grid, middle));
    uint32_t dabs = (uint32_t)f_min(texels / DAB_SPACING, MOST_DABS_ALONG) + 1;
    float pieces = (float)(curve->count - 1) / (float)dabs;
    float stands_for =
        curve->length < band->map.shortest_sampled ? 1 : 0x1p32f / (float)band->map.caster_range;
    for (uint32_t i = 0; i < dabs; i += LANES) {
        wf numbers = wf_offset(wf_lane_index(), (float)i + 0.5f);
        wm live = wf_less(numbers, wf_splat((float)dabs));
        dab_fibre(band, curves, curve->first, live, wf_where(live, wf_scale(numbers, pieces)),
                  pieces * stands_for);
    }
}

static void draw_casters(band_of_map *band, const mn_curves *curves, pass which) {
    band->pass = which;
    for (uint32_t i = 0; i < curves->count; i++)
        if ((curves->curves[i].seed - band->map.first_caster <= band->map.caster_range ||
             curves->curves[i].length < band->map.shortest_sampled) &&
            curves->curves[i].kind != MN_INK)
            draw_curve(band, curves, &curves->curves[i]);
}

static void sum_layers(int16_t *layers) {
    uint32_t sum = 0;
    for (int k = 0; k < MN_LAYERS; k++) {
        sum += (uint32_t)layers[k];
        layers[k] = (int16_t)u_min(sum, INT16_MAX);
    }
}

void MN_WIDE(mn_fill_opacity_map)(const mn_opacity_map *map, const mn_curves *curves, uint32_t band,
                                  uint32_t bands) {
    band_of_map rows = {*map, map->grid.height * band / bands,
                        map->grid.height * (band + 1) / bands, FIND_FRONTS};
    size_t first = (size_t)rows.top * map->grid.width, end = (size_t)rows.bottom * map->grid.width;
    for (size_t i = first; i < end; i++)
        map->fronts[i] = MN_NOTHING;
    draw_casters(&rows, curves, FIND_FRONTS);
    for (size_t i = first; i < end; i++)
        if (map->fronts[i] < MN_NOTHING)
            memset(&map->layers[i * MN_LAYERS], 0, MN_LAYERS * sizeof *map->layers);
    draw_casters(&rows, curves, COUNT_FIBRES);
    for (size_t i = first; i < end; i++)
        if (map->fronts[i] < MN_NOTHING)
            sum_layers(&map->layers[i * MN_LAYERS]);
}
