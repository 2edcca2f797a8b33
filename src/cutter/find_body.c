// Which of the regions that are not hair are the body, and which the background.
#include "cutter/finder.h"

#include <string.h>

static float body_bias(const mn_hair_finder *f, uint32_t i) {
    vec2 place = f->clues[i].place;
    float half_width = place.y < 1.3f ? 1 : f_min(place.y, 2);
    float outside = place.y < -0.5f ? 2 * (skull_distance(place) - 1) : fabsf(place.x) - half_width;
    float by_place = skull_distance(place) < 0.9f ? 10 : f_clamp(-1.5f * outside, -2, 2);
    return by_place + 5 * f->skin[i] + 3 * f->cloth[i] - 4 * f->scenery[i];
}

static void learn_sides(mn_hair_finder *f, bool has_cut) {
    memset(f->palettes, 0, sizeof f->palettes);
    FOR_REGIONS (f, i) {
        float bias = body_bias(f, i);
        if (!f->hair[i] && (has_cut || fabsf(bias) > 1.4f))
            palette_add(&f->palettes[has_cut ? !f->taken[i] : bias < 0], &f->regions->list[i],
                        nearness_to_head(f->clues[i].place));
    }
    for (int k = 0; k < 2; k++)
        palette_density(&f->palettes[k], f->regions, f->densities[k]);
}

// A speck that is joined to no more of the body is background between two locks.
static void drop_specks(const mn_hair_finder *f) {
    FOR_REGIONS (f, i)
        f->seen[i] = f->hair[i] || !f->taken[i];
    FOR_REGIONS (f, first) {
        if (f->seen[first])
            continue;
        mn_patch patch = mn_gather_patch(f, first, 1);
        for (uint32_t k = 0; k < patch.count; k++)
            f->taken[f->patch[k]] = patch.area >= 0.1f || fabsf(f->clues[first].place.x) <= 1.9f;
    }
}

void mn_find_body(mn_hair_finder *f) {
    FOR_REGIONS (f, i)
        f->taken[i] = f->cutter->is_cut_out;
    for (int round = 0; round < 2 && !f->cutter->is_cut_out; round++) {
        learn_sides(f, round);
        FOR_REGIONS (f, i)
            f->odds[i] = f->hair[i] ? 0 : mn_odds_of_color(f, i, 0) + 0.7f * body_bias(f, i);
        mn_take_likely(f);
        drop_specks(f);
    }
}
