// Which regions are hair.
#include "cutter/finder.h"

#include <string.h>

enum { ROUNDS = 4 };
static const float certain = 1e4f;

// ---- Colours ----

static void learn_hair(mn_hair_finder *f, bool has_cut) {
    mn_palette *found = &f->palettes[0], *marked = &f->palettes[1], *all = &f->palettes[2];
    memset(f->palettes, 0, sizeof f->palettes);
    FOR_REGIONS (f, i) {
        palette_add(found, &f->regions->list[i],
                    has_cut ? (float)f->hair[i] : f->clues[i].frame + 0.3f * f->flowing[i]);
        palette_add(marked, &f->regions->list[i], f->wanted[i] > 0.7f);
    }
    palette_mix(all, found, 1);
    palette_mix(all, marked, 0.3f);
    palette_density(all, f->regions, f->densities[0]);
}

// What may yet turn out to be hair is left out, or it would only confirm itself. Round a cut-out
// figure, that is all but the skin and the chest.
static void learn_the_rest(mn_hair_finder *f) {
    enum { MARKED, SKIN, CLOTH, AROUND };
    mn_palette *parts = f->palettes, all = {0};
    memset(f->palettes, 0, sizeof f->palettes);
    bool has_surroundings = !f->cutter->is_cut_out || !f->cutter->result.has_face;
    FOR_REGIONS (f, i) {
        const mn_region *region = &f->regions->list[i];
        const mn_clue *own = &f->clues[i];
        if (f->hair[i] || own->frame > 0 || f->wanted[i] > 0.3f ||
            f->flowing[i] > f->cloth[i] + 0.2f)
            continue;
        float nearness = own->bias > 0 ? 0.02f : nearness_to_head(own->place);
        bool is_under_chin =
            own->place.y > 1.4f && fabsf(own->place.x) < f_min(0.7f * own->place.y - 0.5f, 2);
        palette_add(&parts[MARKED], region, f->unwanted[i] > 0.7f);
        palette_add(&parts[SKIN], region, f->skin[i]);
        palette_add(&parts[CLOTH], region, f->cloth[i] + (is_under_chin ? 2 * nearness : 0));
        palette_add(&parts[AROUND], region, has_surroundings && !is_under_chin ? nearness : 0);
    }
    palette_mix(&all, &parts[MARKED], 0.2f);
    palette_mix(&all, &parts[SKIN], 0.2f);
    palette_mix(&all, &parts[AROUND], 0.4f);
    palette_density(&all, f->regions, f->densities[1]);
    palette_density(&parts[CLOTH], f->regions, f->densities[2]);
}

static float odds_of_hair(const mn_hair_finder *f, uint32_t i) {
    const mn_clue *own = &f->clues[i];
    if (own->marked != 0)
        return copysignf(certain, own->marked);
    float clothed = eased((own->place.y - 0.8f) / 0.8f) *
                    f_lerp(0.6f, 0.15f, eased((fabsf(own->place.x) - 1.2f) / 1.2f));
    return mn_odds_of_color(f, i, clothed) + own->bias +
           (f->hair[i] ? 1.0f : 2.0f) * f->flowing[i] + 7 * (f->wanted[i] - f->unwanted[i]);
}

// ---- Patches ----

// In line art the hair is outlined, so a wide patch of its colour that has no outline is scenery.
static void doubt_unlined(const mn_hair_finder *f) {
    float frame = 0, openness = 0;
    for (int is_judging = 0; is_judging < 2; is_judging++) {
        memset(f->seen, 0, f->regions->count * sizeof *f->seen);
        FOR_REGIONS (f, first) {
            if (f->seen[first] || !f->taken[first])
                continue;
            mn_patch patch = mn_gather_patch(f, first, 0.4f);
            bool is_scenery = is_judging && openness < 0.1f * frame && patch.frame < 0.05f &&
                              patch.area > 0.1f && patch.openness > 0.2f && !patch.is_marked;
            frame += is_judging ? 0 : patch.frame * patch.area;
            openness += is_judging ? 0 : patch.frame * patch.area * patch.openness;
            for (uint32_t k = 0; k < patch.count; k++)
                f->clues[f->patch[k]].bias -= is_scenery ? 4 : 0;
        }
    }
}

// A lip or a tie may have the hair's colour, but lies down the middle.
static bool may_be_loose_hair(const mn_hair_finder *f, const mn_patch *patch) {
    for (uint32_t k = 0; k < patch->count; k++) {
        vec2 place = f->clues[f->patch[k]].place;
        if ((place.y > -0.4f && fabsf(place.x) < (place.y < 1.1f ? 0.8f : 0.3f)) ||
            (f->cutter->has_busy_scenery && fabsf(place.x) > 1.5f))
            return false;
    }
    for (uint32_t k = 0; k < patch->count && patch->area > 0.005f && patch->odds > 0.4f;
         k += 1 + patch->count / 16)
        FOR_REGIONS (f, i)
            if (f->hair[i] && !f->cutter->verdicts[i].is_loose &&
                v2_distance(f->clues[f->patch[k]].place, f->clues[i].place) < 1.6f)
                return true;
    return false;
}

// Hair is joined to the crown. A loose patch counts too if it is marked, or is near that and
// plainly of its colour, since an arm or a shoulder may hide the join.
static void keep_joined(const mn_hair_finder *f, bool trusts_color) {
    memset(f->hair, 0, f->regions->count * sizeof *f->hair);
    for (int is_loose = 0; is_loose < 2; is_loose++) {
        memset(f->seen, 0, f->regions->count * sizeof *f->seen);
        FOR_REGIONS (f, first) {
            if (f->seen[first] || !f->taken[first] || f->hair[first])
                continue;
            mn_patch patch = mn_gather_patch(f, first, 1);
            bool is_kept = is_loose
                               ? patch.is_marked || (trusts_color && may_be_loose_hair(f, &patch))
                               : patch.frame * patch.area > 0.03f;
            for (uint32_t k = 0; k < patch.count && is_kept; k++) {
                f->hair[f->patch[k]] = true;
                f->cutter->verdicts[f->patch[k]].is_loose = is_loose;
            }
        }
    }
}

static bool may_be_highlight(const mn_hair_finder *f, uint32_t i) {
    vec2 place = f->clues[i].place;
    float face_top =
        skin_likeness(&f->cutter->face, f->regions->list[i].tone) > 0.2f ? -0.9f : -0.4f;
    bool is_on_face = fabsf(place.x) < 1.25f && place.y > face_top && place.y < 2;
    return !is_on_face && f->skin[i] <= 0.1f && f->scenery[i] <= 0.3f && f->cloth[i] <= 0.5f &&
           f->unwanted[i] == 0;
}

// A highlight is a small patch that the hair runs into with no line between.
static void take_highlights(const mn_hair_finder *f) {
    memset(f->seen, 0, f->regions->count * sizeof *f->seen);
    memcpy(f->taken, f->hair, f->regions->count * sizeof *f->hair);
    FOR_REGIONS (f, first) {
        if (f->seen[first] || f->taken[first])
            continue;
        mn_patch patch = mn_gather_patch(f, first, 0.4f);
        bool is_highlight = patch.area < 0.25f && patch.openness > 0.3f;
        for (uint32_t k = 0; k < patch.count; k++)
            is_highlight = is_highlight && may_be_highlight(f, f->patch[k]);
        for (uint32_t k = 0; k < patch.count; k++)
            f->hair[f->patch[k]] = is_highlight;
    }
}

// Unless it is marked, hair comes down to a temple, as a patch on a toy's brow does not. Nor does
// it cover both cheeks of a doubtful face, as it seems to where it has the skin's colour.
static bool is_believable(const mn_hair_finder *f) {
    float area = 0, on_cheeks[2] = {0};
    FOR_REGIONS (f, i) {
        vec2 place = f->clues[i].place;
        if (f->clues[i].marked > 0 || f->cutter->is_hair_alone)
            return true;
        if (f->hair[i] && fabsf(fabsf(place.x) - 1.2f) < 0.45f && fabsf(place.y - 0.1f) < 0.35f)
            area += f->regions->list[i].area;
        if (f->hair[i] && fabsf(place.x) < 0.85f && fabsf(place.y - 0.5f) < 0.3f)
            on_cheeks[place.x > 0] += f->regions->list[i].area;
    }
    return area > 0.04f * squared(f->cutter->unit) &&
           (f->cutter->face.score > 0 ||
            f_min(on_cheeks[0], on_cheeks[1]) < 0.12f * squared(f->cutter->unit));
}

void mn_find_hair(mn_hair_finder *f) {
    for (int round = 0; round < ROUNDS; round++) {
        FOR_REGIONS (f, i)
            f->flowing[i] = round ? f->hair[i] && f->odds[i] > 1 : f->clues[i].frame > 0.7f;
        mn_spread(f, f->flowing, 8);
        learn_hair(f, round);
        learn_the_rest(f);
        FOR_REGIONS (f, i)
            f->odds[i] = odds_of_hair(f, i);
        mn_take_likely(f);
        if (!f->cutter->is_cut_out)
            doubt_unlined(f);
        keep_joined(f, round);
        take_highlights(f);
    }
    if (!is_believable(f))
        memset(f->hair, 0, f->regions->count * sizeof *f->hair);
}
