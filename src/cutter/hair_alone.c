// Telling a picture of hair by itself from a picture of something else.
#include "cutter/cutter.h"

#include "cutter/palette.h"

// Hair is cut out, and is nearly all of one family of colours, each of which shades into the next.
bool mn_is_hair_alone(const mane_cutter *cutter) {
    const mn_regions *regions = &cutter->regions;
    mn_palette all = {0};
    for (uint32_t i = 1; i < regions->count; i++)
        palette_add(&all, &regions->list[i], 1);
    uint32_t family[MOST_SHADES] = {0}, count = 1;
    bool is_kin[MOST_SHADES] = {0};
    for (uint32_t k = 0; k < regions->shade_count; k++)
        family[0] = all.shares[k] > all.shares[family[0]] ? k : family[0];
    is_kin[family[0]] = true;
    float area = 0;
    for (uint32_t done = 0; done < count; done++) {
        area += all.shares[family[done]];
        for (uint32_t k = 0; k < regions->shade_count; k++)
            if (!is_kin[k] && all.shares[family[done]] > all.total / 500 && shade_likeness(regions->shades[k], regions->shades[family[done]]) > 0.015f)
                is_kin[family[count++] = k] = true;
    }
    return area >= (cutter->is_cut_out ? 0.8f : 0.99f) * all.total;
}
