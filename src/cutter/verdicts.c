// The finder from start to end, and what it leaves for the steps that work on pixels.
#include "cutter/finder.h"

#include "base/memory.h"

#include <string.h>

static bool is_beside_hair(const mn_hair_finder *f, uint32_t i) {
    for (uint32_t k = f->regions->list[i].first; k < f->regions->list[i + 1].first; k++)
        if (f->hair[f->regions->borders[k].other])
            return true;
    return false;
}

// The background beside the hair is not taken for scenery, since it may hold scraps of hair.
static void judge_shades(mn_hair_finder *f) {
    enum { HAIR, BESIDE, SCENERY };
    memset(f->palettes, 0, sizeof f->palettes);
    FOR_REGIONS (f, i) {
        const mn_region *region = &f->regions->list[i];
        bool is_near = f->hair[i] || is_beside_hair(f, i);
        palette_add(&f->palettes[f->hair[i] ? HAIR : BESIDE], region, is_near ? 1 : 0.02f);
        palette_add(&f->palettes[SCENERY], region,
                    is_near || f->taken[i] ? 0 : nearness_to_head(f->clues[i].place));
    }
    for (int k = HAIR; k <= SCENERY; k++)
        palette_density(&f->palettes[k], f->regions, f->densities[k]);
    for (uint32_t k = 0; k < f->regions->shade_count; k++) {
        f->cutter->is_hair_shade[k] =
            f->densities[HAIR][k] > 2.7f * f->densities[BESIDE][k] + 0.002f;
        f->cutter->is_scenery_shade[k] = f->densities[SCENERY][k] > 0.002f;
    }
}

static void judge_region(const mn_hair_finder *f, uint32_t i) {
    mn_verdict *verdict = &f->cutter->verdicts[i];
    const mn_region *region = &f->regions->list[i];
    vec2 place = f->clues[i].place;
    verdict->part = f->hair[i]    ? MANE_CUT_BACK_HAIR
                    : f->taken[i] ? MANE_CUT_BODY
                                  : MANE_CUT_BACKGROUND;
    verdict->is_skin = !f->hair[i] && f->skin[i] > 0.1f;
    verdict->is_limb =
        verdict->is_skin && fabsf(place.x) > 1.4f && (place.y < 1.4f || place.y > 2.6f);
    verdict->is_ornament = f->skin[i] == 0 &&
                           skin_likeness(&f->cutter->face, region->tone) < 0.4f &&
                           place.y < -0.55f && skull_distance(place) < 1.6f &&
                           region->area > squared(f->cutter->unit / 8);
}

bool mn_give_verdicts(mane_cutter *cutter) {
    enum { ARRAYS = 8, BORDERS_EACH = 6 };
    const mane_allocator *allocator = &cutter->allocator;
    size_t count = cutter->regions.count;
    mn_hair_finder *f = MN_NEW(allocator, mn_hair_finder, 1);
    float *floats = MN_NEW(allocator, float, (ARRAYS + BORDERS_EACH) * count);
    mn_clue *clues = MN_NEW(allocator, mn_clue, count);
    uint32_t *spare = MN_NEW(allocator, uint32_t, 3 * count);
    bool *flags = MN_NEW(allocator, bool, 2 * count), ok = f && floats && clues && spare && flags;
    if (ok) {
        *f = (mn_hair_finder){
            cutter,         &cutter->regions,      clues,          .ties = floats + ARRAYS * count,
            .taken = flags, .hair = flags + count, .patch = spare, .seen = spare + count};
        float **arrays[ARRAYS] = {&f->skin,   &f->cloth,    &f->scenery, &f->flowing,
                                  &f->wanted, &f->unwanted, &f->odds,    &f->leanings};
        for (size_t k = 0; k < ARRAYS; k++)
            *arrays[k] = floats + k * count;
        memset(cutter->verdicts, 0, count * sizeof *cutter->verdicts);
        mn_find_clues(f);
        mn_find_hair(f);
        mn_find_body(f);
        judge_shades(f);
        FOR_REGIONS (f, i)
            judge_region(f, i);
    }
    const void *all[] = {f, floats, clues, spare, flags};
    for (size_t k = 0; k < sizeof all / sizeof *all; k++)
        mn_release(allocator, all[k]);
    return ok;
}
