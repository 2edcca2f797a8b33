// Telling a picture of hair by itself from a picture of something else.
#include "cutter/cutter.h"

#include "cutter/palette.h"

static bool is_vivid(vec3 tone) { return fabsf(tone.y) + fabsf(tone.z) > 0.25f * tone.x + 10; }

// Hair has nothing like a face in it, and is nearly all of one family of colours: its commonest, in
// light and shade, and any dyes that this fades into.
bool mn_is_hair_alone(const mane_cutter *cutter) {
    const mn_regions *regions = &cutter->regions;
    const vec3 *shades = regions->shades;
    mn_palette all = {0};
    for (uint32_t i = 1; i < regions->count; i++)
        palette_add(&all, &regions->list[i], 1);
    float density[MOST_SHADES], area = 0;
    palette_density(&all, regions, density);
    uint32_t family[MOST_SHADES] = {0}, count = 1;
    bool is_kin[MOST_SHADES] = {0};
    for (uint32_t k = 0; k < regions->shade_count; k++)
        family[0] = density[k] > density[family[0]] ? k : family[0];
    is_kin[family[0]] = true;
    for (uint32_t done = 0; done < count; done++) {
        uint32_t own = family[done];
        area += all.shares[own];
        if (done && (all.shares[own] < all.total / 500 || !is_vivid(shades[own])))
            continue;
        for (uint32_t k = 0; k < regions->shade_count; k++)
            if (!is_kin[k] && shade_likeness(shades[k], shades[own]) > (done ? 0.04f : 0.002f))
                is_kin[family[count++] = k] = true;
    }
    return cutter->face.score < -2 && area >= (cutter->is_cut_out ? 0.7f : 0.99f) * all.total;
}
