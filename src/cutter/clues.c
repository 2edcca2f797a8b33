// What the marks and the face say of each region, before any colour is learnt.
#include "cutter/finder.h"

#include <string.h>

static const float brow = -0.68f; // A hat comes no lower.

static void read_marks(const mn_hair_finder *f) {
    const mane_cutter *cutter = f->cutter;
    FOR_PIXELS (&cutter->picture, cutter->marked)
        if (cutter->marks[at] & (MARKED_HAIR | MARKED_NOT_HAIR) && f->regions->ink[at] < INKED)
            f->clues[f->regions->owners[at]].marked += cutter->marks[at] & MARKED_HAIR ? 1 : -1;
    FOR_REGIONS (f, i) {
        float *marked = &f->clues[i].marked;
        // A brush that only grazes a region says nothing of it.
        if (fabsf(*marked) <= f_min(0.15f * f->regions->list[i].area, 0.4f * cutter->unit))
            *marked = 0;
        f->wanted[i] = *marked > 0;
        f->unwanted[i] = *marked < 0;
    }
    mn_spread(f, f->wanted, 8);
    mn_spread(f, f->unwanted, 8);
}

// The cheeks, the neck, or an arm of just their colour.
static bool is_sure_skin(const mn_hair_finder *f, uint32_t i) {
    vec2 place = f->clues[i].place;
    float likeness = skin_likeness(&f->cutter->face, f->regions->list[i].tone);
    return (fabsf(place.x) < 0.6f && fabsf(place.y - 0.5f) < 0.3f && likeness > 0.7f) ||
           (fabsf(place.x) < 0.3f && fabsf(place.y - 1.4f) < 0.6f && f->clues[i].may_be_skin) ||
           (skull_distance(place) > 1.25f && place.y > -0.5f && likeness > 0.93f &&
            f->regions->list[i].area > squared(f->cutter->unit / 6));
}

static void find_sure_parts(const mn_hair_finder *f) {
    const mane_cutter *cutter = f->cutter;
    FOR_REGIONS (f, i) {
        const mn_region *region = &f->regions->list[i];
        vec2 place = f->clues[i].place = face_place(&cutter->face, region->middle);
        f->clues[i].may_be_skin = place.y > -0.6f && is_shaded_skin(&cutter->face, region->tone);
        f->skin[i] = is_sure_skin(f, i);
        f->cloth[i] = fabsf(place.x) < 0.55f && place.y > 2.2f && place.y < 5;
        f->scenery[i] = !cutter->is_cut_out && region->rim > 0 && skull_distance(place) > 2.4f &&
                        (fabsf(place.x) > 2 || place.y < -4);
    }
    mn_spread(f, f->skin, 4);
    mn_spread(f, f->cloth, 8);
    mn_spread(f, f->scenery, 40);
}

static float place_bias(const mane_cutter *cutter, vec2 place) {
    float out = skull_distance(place);
    if (is_on_features(place))
        return -12;
    if (fabsf(place.x) < 0.85f && fabsf(place.y - 0.25f) < 0.5f)
        return -2.5f;
    if (fabsf(place.x) < 0.25f && place.y > 0.5f)
        return -2;
    // Above the shoulders, little but hair stands out from a clear background.
    if (out < (cutter->is_cut_out ? 2.2f : 1.1f) && place.y > -0.8f && place.y < 1.2f)
        return 0.8f;
    return out < 1 ? 0.2f : f_max(-0.1f - (cutter->has_busy_scenery ? 0.45f : 0.2f) * out, -2);
}

// A hat may cover the crown, so the hair is sampled there only if there is little of it lower down.
static void find_frame(const mn_hair_finder *f) {
    float lower = 0;
    FOR_REGIONS (f, i) {
        mn_clue *own = &f->clues[i];
        vec2 place = own->place;
        bool is_inside = fabsf(place.x) < 0.92f && place.y > -0.4f;
        if (skull_distance(place) < 1 && !is_inside && place.y < 0.4f && f->skin[i] < 0.1f &&
            f->scenery[i] < 0.5f)
            own->frame = 1 - 0.7f * skin_likeness(&f->cutter->face, f->regions->list[i].tone);
        lower += place.y > brow ? own->frame * f->regions->list[i].area : 0;
        own->bias =
            place_bias(f->cutter, place) - 6 * f->skin[i] - 3 * f->cloth[i] - 4 * f->scenery[i];
    }
    FOR_REGIONS (f, i)
        if (f->clues[i].place.y <= brow)
            f->clues[i].frame *= f_max(1 - lower / (0.35f * squared(f->cutter->unit)), 0);
}

// Short hair leaves some of the frame to the background, whose colours go on well beyond it.
static void discount_scenery(mn_hair_finder *f) {
    mn_palette *beyond = memset(f->palettes, 0, sizeof *beyond);
    FOR_REGIONS (f, i) {
        vec2 place = f->clues[i].place;
        palette_add(beyond, &f->regions->list[i],
                    place.y < -0.9f && fabsf(skull_distance(place) - 2.1f) < 0.6f);
    }
    palette_density(beyond, f->regions, f->densities[0]);
    FOR_REGIONS (f, i)
        if (skull_distance(f->clues[i].place) > 0.75f)
            f->clues[i].frame /= 1 + f->densities[0][f->regions->list[i].shade] / 0.02f;
}

static bool is_scenery_busy(const mn_hair_finder *f) {
    const mane_cutter *cutter = f->cutter;
    struct rect all = picture_rect(&cutter->picture);
    vec2 top = face_pixel(&cutter->face, v2(0, -1));
    struct rect near =
        rect_padded((struct rect){(int32_t)top.x, (int32_t)top.y, (int32_t)top.x, (int32_t)top.y},
                    (int32_t)(4 * cutter->unit), all);
    size_t lines = 0, count = 0;
    FOR_PIXELS (&cutter->picture, near) {
        vec2 place = f->clues[f->regions->owners[at]].place;
        bool is_beyond = place.y < 0 && skull_distance(place) > 2;
        count += is_beyond;
        lines += is_beyond && f->regions->ink[at] >= INKED;
    }
    return 25 * lines > count;
}

void mn_find_clues(mn_hair_finder *f) {
    read_marks(f);
    find_sure_parts(f);
    f->cutter->has_busy_scenery = !f->cutter->is_cut_out && is_scenery_busy(f);
    find_frame(f);
    if (!f->cutter->is_cut_out)
        discount_scenery(f);
    FOR_REGIONS (f, i)
        if (f->cutter->is_hair_alone)
            f->clues[i].frame = f->clues[i].bias = 1;
}
