// Whose each line is. Regions meet in the middle of a line, but it belongs to what is in front.
#include "cutter/cutter.h"

#include <string.h>

enum { FAINT = 24 }; // ink

static bool is_free_ink(const mane_cutter *cutter, int32_t at) {
    return cutter->regions.ink[at] >= FAINT && cutter->picture.pixels[at].a &&
           !(cutter->marks[at] & MARKED_NOT_HAIR);
}

static bool is_lighter(const mane_cutter *cutter, int32_t at, int32_t than) {
    mane_rgba a = cutter->picture.pixels[at], b = cutter->picture.pixels[than];
    return a.a < b.a || luma_of(a) > luma_of(b) + 6;
}

// A band or a hat is in front of all the hair. The two parts of the hair have no line to settle.
static bool is_behind(const mane_cutter *cutter, int32_t at, int32_t than) {
    const uint8_t *parts = cutter->parts;
    bool is_worn =
        parts[at] == MANE_CUT_BODY && cutter->verdicts[cutter->regions.owners[at]].is_ornament;
    if (parts[than] == MANE_CUT_BODY && parts[at] == MANE_CUT_FRONT_HAIR)
        return cutter->verdicts[cutter->regions.owners[than]].is_ornament;
    return parts[at] < parts[than] && !is_worn && !(is_hair(parts[at]) && is_hair(parts[than]));
}

// Lets a part spread over the lines of those behind it, by as far as a line can be wide. A line
// fades across its width, and one that only meets it does not.
static void take_lines(mane_cutter *cutter, struct rect rect, mane_cut_part part) {
    int32_t count = 0, done = 0, width = cutter->picture.width, sides[] = {-1, 1, -width, width};
    uint8_t *parts = cutter->parts;
    FOR_PIXELS (&cutter->picture, rect)
        if (parts[at] == part && (parts[at - 1] != part || parts[at + 1] != part ||
                                  parts[at - width] != part || parts[at + width] != part))
            cutter->queue[count++] = at;
    for (int32_t step = 0; step <= cutter->regions.ink_radius; step++)
        for (int32_t end = count; done < end; done++)
            for (int k = 0; k < 4; k++) {
                int32_t from = cutter->queue[done], at = from + sides[k];
                if (is_behind(cutter, at, from) && is_free_ink(cutter, at) &&
                    (2 * step < cutter->regions.ink_radius || is_lighter(cutter, at, from)))
                    parts[cutter->queue[count++] = at] = (uint8_t)part;
            }
}

// The mean tone of the lines in the hair.
static vec3 ink_of_hair(const mane_cutter *cutter) {
    vec3 sum = v3(0, 0, 0);
    float count = 1;
    FOR_PIXELS (&cutter->picture, cutter->hair)
        if (is_hair(cutter->parts[at]) && cutter->regions.ink[at] >= INKED)
            sum = v3_add(sum, tone_of(cutter->picture.pixels[at])), count++;
    return v3_scale(sum, 1 / count);
}

// Whether most of the darker pixels in the queue have the opposite hue to this ink.
static bool is_other_ink(const mane_cutter *cutter, int32_t count, vec3 ink) {
    int32_t votes = 0;
    for (int32_t i = 0; i < count; i++) {
        vec3 tone = tone_of(cutter->picture.pixels[cutter->queue[i]]);
        if (cutter->regions.ink[cutter->queue[i]] >= 2 * INKED)
            votes += tone.y * ink.y + tone.z * ink.z < -50 ? 1 : -1;
    }
    return votes > 0;
}

// The point of a lock, or a stray hair, is all line. It shows as a stroke that leaves the hair and
// joins nothing else. A brow or a lash does too, but lies level on the face.
static void take_stray(mane_cutter *cutter, int32_t first, uint8_t part, vec3 ink) {
    int32_t count = 1;
    uint8_t under = cutter->parts[first];
    vec2 low = pixel_place(cutter, first), high = low;
    bool is_stray = under == MANE_CUT_BODY || !cutter->has_busy_scenery;
    cutter->steps[cutter->queue[0] = first] = 1;
    for (int32_t done = 0; done < count; done++) {
        vec2 pixel = pixel_place(cutter, cutter->queue[done]);
        low = v2_min(low, pixel), high = v2_max(high, pixel);
        is_stray &= !is_on_features(face_place(&cutter->face, pixel));
        for (int k = 0; k < 9; k++) {
            int32_t at = neighbour(cutter, cutter->queue[done], k);
            if (!cutter->steps[at] && cutter->parts[at] == under && is_free_ink(cutter, at))
                cutter->steps[cutter->queue[count++] = at] = 1;
        }
    }
    vec2 size = v2_scale(v2_sub(high, low), 1 / cutter->unit);
    is_stray &=
        under == MANE_CUT_BODY
            ? !is_other_ink(cutter, count, ink) && size.y < 1 && size.x < 0.8f * size.y + 0.03f
            : v2_length(size) < 5 && (float)count < v2_distance(low, high) *
                                                        (float)(3 * cutter->regions.ink_radius + 3);
    for (int32_t i = 0; is_stray && i < count; i++)
        add_to_hair(cutter, cutter->queue[i], part);
}

// An outline that is lighter than the hair behind it is no ink. It shows as a region that hugs the
// body, beside one that does not.
static void return_light_outlines(mane_cutter *cutter, struct rect rect) {
    const mn_regions *regions = &cutter->regions;
    mn_verdict *verdicts = cutter->verdicts;
    FOR_PIXELS (&cutter->picture, rect)
        cutter->steps[at] = cutter->parts[at] == MANE_CUT_BODY ? 0 : FAR_STEPS;
    mn_measure_steps(cutter->steps, &cutter->picture, rect);
    for (uint32_t i = 0; i < regions->count; i++)
        verdicts[i].hugs_body = true;
    FOR_PIXELS (&cutter->picture, rect)
        if (cutter->steps[at] > 2 * STEP * regions->ink_radius ||
            cutter->parts[at] == MANE_CUT_FRONT_HAIR || cutter->marks[at] & MARKED_HAIR)
            verdicts[regions->owners[at]].hugs_body = false;
    FOR_PIXELS (&cutter->picture, rect) {
        const mn_region *region = &regions->list[regions->owners[at]];
        if (cutter->parts[at] != MANE_CUT_BACK_HAIR || !verdicts[regions->owners[at]].hugs_body)
            continue;
        for (uint32_t k = region->first; k < region[1].first; k++) {
            uint32_t other = regions->borders[k].other;
            if (!verdicts[other].hugs_body && is_hair(verdicts[other].part) &&
                regions->borders[k].ink < 0.3f && region->tone.x > regions->list[other].tone.x + 20)
                cutter->parts[at] = MANE_CUT_BODY;
        }
    }
}

void mn_give_outlines(mane_cutter *cutter) {
    const mn_picture *picture = &cutter->picture;
    cutter->hair = rect_padded(cutter->hair, cutter->regions.ink_radius + 1, picture_rect(picture));
    struct rect rect = cutter->hair;
    vec3 ink = ink_of_hair(cutter);
    return_light_outlines(cutter, rect);
    for (mane_cut_part part = MANE_CUT_BACK_HAIR; part <= MANE_CUT_FRONT_HAIR; part++)
        take_lines(cutter, rect, part);
    memset(cutter->steps, 0, picture_area(picture) * sizeof *cutter->steps);
    FOR_PIXELS (picture, rect)
        for (int k = 0; k < 9 && cutter->regions.ink[at] >= FAINT && is_hair(cutter->parts[at]);
             k++) {
            int32_t other = neighbour(cutter, at, k);
            uint8_t part = cutter->parts[other];
            if (!cutter->steps[other] && !is_hair(part) && part < cutter->parts[at] &&
                is_free_ink(cutter, other))
                take_stray(cutter, other, cutter->parts[at], ink);
        }
}
