// Cards are drawn here as engines draw them: in their order, and blended ones with no depth. Their
// densities are found by simultaneous algebraic reconstruction (Andersen and Kak, 1984).
#include "cards/match.h"

#include "render/texture.h"

enum { ROUNDS = 5 };
#define LEAST_GAIN 0.6f
#define MOST_GAIN 2.5f
// What a metal reflects at grazing angles, whatever its colour, as a mean under an even sky.
#define HAZE 0.022f

// A factor on a card's optical depth, and the sums of its next correction.
typedef struct density {
    float gain, wanted, weight;
} density;

typedef struct matching {
    const mn_level *level;
    const mn_atlas *atlas;
    density *densities; // for each card, and then the cap
    float from_srgb[UINT8_MAX + 1], optical_depths[UINT8_MAX + 1];
    // Of the picture and the triangle in hand.
    const mn_view *view;
    mn_pixel pixels[MN_VIEW_PIXELS];
    float depths[MN_VIEW_PIXELS];
    density *density;
    bool is_masked;
} matching;

static mane_rgba texel_at(const mn_atlas *atlas, vec3 uv) {
    float size = (float)atlas->size;
    return atlas->maps[MANE_MAP_COLOR][(size_t)f_clamp(uv.y * size, 0, size - 1) * atlas->size +
                                       (size_t)f_clamp(uv.x * size, 0, size - 1)];
}

static void shade(void *context, uint32_t pixel, vec3 value) {
    matching *m = context;
    mane_rgba texel = texel_at(m->atlas, value);
    float alpha = texel.a ? 1 - expf(-m->density->gain * m->optical_depths[texel.a]) : 0;
    if (m->is_masked && alpha < MN_CUTOFF)
        return;
    if (m->is_masked)
        alpha = 1, m->depths[pixel] = value.z;
    vec3 color = v3(m->from_srgb[texel.r], m->from_srgb[texel.g], m->from_srgb[texel.b]);
    mn_pixel *under = &m->pixels[pixel];
    *under = (mn_pixel){v3_lerp(under->color, color, alpha), f_lerp(under->alpha, 1, alpha)};
}

// Shares a pixel's error among the cards in it, by how much each could change it.
static void blame(void *context, uint32_t pixel, vec3 value) {
    matching *m = context;
    float clear = 1 - m->pixels[pixel].alpha;
    if (clear < 1e-3f || m->is_masked)
        return;
    float share = clear * m->density->gain * m->optical_depths[texel_at(m->atlas, value).a];
    m->density->wanted += share * (m->view->strands[pixel].alpha - m->pixels[pixel].alpha);
    m->density->weight += share * clear * -logf(clear);
}

static void visit_cards(matching *m, mn_fragment_fn *visit) {
    const mane_mesh *mesh = &m->level->mesh;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        m->density = &m->densities[m->level->owners[mesh->indices[3 * (size_t)i]]];
        m->is_masked = i < m->level->view.layer_ends[MANE_CARDS_INNER];
        mn_rasterise(m->view, mesh, i, m->depths, visit, m);
    }
}

// Dark hair can have little, or the haze would turn it grey.
float mn_gloss_for(const mn_view *views) {
    vec3 color = mn_mean_color(mn_sum_of_pixels(views->strands));
    return f_clamp(-3.5f * v3_largest(v3_scale(color, -1)), 0.06f, 0.25f);
}

static float gain_between(float seen, float wanted, float haze) {
    return f_clamp((f_max(wanted - haze, wanted / 2) + 1e-4f) / (seen + 1e-4f), 0.25f, 4);
}

// Sums the corrections to the densities, and gives the factor that the colour needs.
static vec3 compare(matching *m, const mn_view *views) {
    mn_pixel cards = {0}, strands = {0};
    for (m->view = views; m->view < views + MN_VIEWS; m->view++) {
        memset(m->pixels, 0, sizeof m->pixels);
        memcpy(m->depths, m->view->head_depths, sizeof m->depths);
        visit_cards(m, shade);
        visit_cards(m, blame);
        cards = mn_add_pixel(cards, mn_sum_of_pixels(m->pixels));
        strands = mn_add_pixel(strands, mn_sum_of_pixels(m->view->strands));
    }
    vec3 seen = mn_mean_color(cards), wanted = mn_mean_color(strands);
    float haze = HAZE * mn_gloss_for(views);
    return v3(gain_between(seen.x, wanted.x, haze), gain_between(seen.y, wanted.y, haze),
              gain_between(seen.z, wanted.z, haze));
}

static void retouch(const matching *m, const mn_tile *tile, vec3 tint, float gain) {
    mane_rgba bytes[UINT8_MAX + 1];
    for (int i = 0; i <= UINT8_MAX; i++)
        bytes[i] = (mane_rgba){mn_srgb_byte(tint.x * m->from_srgb[i]),
                               mn_srgb_byte(tint.y * m->from_srgb[i]),
                               mn_srgb_byte(tint.z * m->from_srgb[i]),
                               mn_byte(1 - powf(1 - (float)i / UINT8_MAX, gain))};
    for (uint32_t y = tile->y - MN_GUTTER; y < tile->y + tile->height + MN_GUTTER; y++)
        for (uint32_t x = tile->x - MN_GUTTER; x < tile->x + tile->width + MN_GUTTER; x++) {
            mane_rgba *t = &m->atlas->maps[MANE_MAP_COLOR][(size_t)y * m->atlas->size + x];
            *t = (mane_rgba){bytes[t->r].r, bytes[t->g].g, bytes[t->b].b, bytes[t->a].a};
        }
}

bool mn_match_level(const mn_level *level, const mn_deck *deck, const mn_tile *cap,
                    const mn_atlas *atlas, const mn_view *views, mn_workspace *workspace) {
    matching *m = MN_BORROW(workspace, matching, 1);
    density *densities = MN_BORROW(workspace, density, deck->count + 1);
    if (!m || !densities)
        return false;
    m->level = level, m->atlas = atlas, m->densities = densities;
    mn_fill_linear_table(m->from_srgb);
    for (int i = 0; i <= UINT8_MAX; i++)
        m->optical_depths[i] = -logf(1 - f_min((float)i / UINT8_MAX, 0.999f));
    for (uint32_t i = 0; i <= deck->count; i++)
        densities[i] = (density){.gain = 1};
    for (int round = 0; round < ROUNDS; round++) {
        compare(m, views);
        // A card that hardly shows is left much as it was painted.
        for (density *d = densities; d < densities + deck->count; d++)
            *d = (density){.gain = f_clamp(
                               d->gain * expf(f_clamp(d->wanted / (d->weight + 0.3f), -0.5f, 0.5f)),
                               LEAST_GAIN, MOST_GAIN)};
    }
    vec3 tint = compare(m, views);
    for (uint32_t i = 0; i < deck->count; i++)
        retouch(m, &deck->cards[i].tile, tint, densities[i].gain);
    if (cap)
        retouch(m, cap, tint, 1);
    return true;
}
