// What holds the hair, and how far each pixel of it may swing: no farther than what it uncovers has
// been painted well.
#include "cutter/cutter.h"

#include <string.h>

// In distances between the eyes.
static const float by_face = 0.008f, over_brow = 0.04f, in_doubt = 0.015f, over_lines = 0.03f,
                   at_junction = 0.05f, held_by_ornament = 0.12f;
// A limit rises by this much for each pixel away from its cause, so that nothing is torn.
static const float slope = 0.4f;

static bool is_crown(const mane_cutter *cutter, int32_t x, int32_t y) {
    vec2 place = face_place(&cutter->face, v2((float)x, (float)y));
    return skull_distance(place) < 1.12f && place.y < -0.85f;
}

// What is marked at the foot of the picture grows from there, as grass does.
static bool is_planted(const mane_cutter *cutter, int32_t at) {
    return cutter->parts[at + MARGIN * cutter->picture.width] == OUTSIDE &&
           cutter->verdicts[cutter->regions.owners[at]].is_loose;
}

// A hat, a band or a clip.
static bool is_ornament(const mane_cutter *cutter, int32_t at) {
    const mn_verdict *verdict = &cutter->verdicts[cutter->regions.owners[at]];
    return cutter->parts[at] == MANE_CUT_BODY && verdict->is_ornament &&
           cutter->regions.ink[at] < INKED;
}

// Whether the body lies within reach on two opposite sides of a pixel.
static bool is_hemmed_in(const mane_cutter *cutter, int32_t middle) {
    int32_t width = cutter->picture.width, reach = (int32_t)(0.35f * cutter->unit);
    const int32_t ways[] = {1, -1, width, -width};
    for (int k = 0; k < 4; k++) {
        int32_t at = middle;
        for (int32_t gone = 0; gone < reach && is_hair(cutter->parts[at]); gone++)
            at += ways[k];
        if (cutter->parts[middle - ways[k]] == MANE_CUT_BODY && cutter->parts[at] == MANE_CUT_BODY)
            return true;
    }
    return false;
}

// For a pixel of hair that touches the body. A cut is sure where just two things meet, and they
// look nothing alike.
static float limit_by_body(mane_cutter *cutter, int32_t middle) {
    int32_t counts[UNKNOWN] = {0}, alike = 0, lines = 0,
            reach = i_min(1 + cutter->regions.ink_radius, MARGIN);
    for (int32_t y = -reach; y <= reach; y++)
        for (int32_t at = middle + y * cutter->picture.width - reach, end = at + 2 * reach;
             at <= end; at++) {
            counts[cutter->parts[at]]++;
            if (cutter->parts[at] == MANE_CUT_BODY && !(cutter->marks[at] & MARKED_NOT_HAIR)) {
                lines += cutter->regions.ink[at] >= INKED;
                alike += looks_like_hair(cutter, at);
            }
        }
    bool is_front = cutter->parts[middle] == MANE_CUT_FRONT_HAIR;
    if (5 * alike > 2 * (counts[MANE_CUT_BODY] - lines) + reach ||
        (counts[MANE_CUT_FRONT_HAIR] && counts[MANE_CUT_BACK_HAIR]) ||
        (!is_front && !(cutter->marks[middle] & MARKED_BEHIND) && is_hemmed_in(cutter, middle)))
        return in_doubt;
    if (is_front && 5 * lines > counts[MANE_CUT_BODY])
        return over_lines;
    return counts[MANE_CUT_BACKGROUND] ? at_junction : INFINITY;
}

// The farthest that hair may go from a pixel, for what it lies against there, in units.
static float limit_at(mane_cutter *cutter, int32_t x, int32_t y, int32_t at) {
    int32_t width = cutter->picture.width;
    const uint8_t *part = cutter->parts + at;
    vec2 place = face_place(&cutter->face, v2((float)x, (float)y));
    if (is_on_features(place))
        return by_face;
    if (!is_hair(*part))
        return *part == MANE_CUT_BODY ? most_slide : INFINITY;
    const uint8_t around[] = {part[-1], part[1], part[-width], part[width]};
    if (memchr(around, OUTSIDE, 4))
        return 0;
    if (!memchr(around, MANE_CUT_BODY, 4))
        return INFINITY;
    if (fabsf(place.x) < 1.4f && place.y < 0.6f)
        return fabsf(place.x) < 0.8f && place.y < -0.2f
                   ? f_min(over_brow, 2 * limit_by_body(cutter, at))
                   : by_face;
    bool is_by_neck = fabsf(place.x) < 0.5f && place.y < 1.4f;
    return f_min(limit_by_body(cutter, at), is_by_neck ? in_doubt : INFINITY);
}

void mn_limit_swing(mane_cutter *cutter, struct rect rect, const mane_rgba *body,
                    mane_rgba *limits) {
    const mn_picture *picture = &cutter->picture;
    uint16_t *steps = cutter->steps;
    FOR_PIXELS (picture, rect)
        steps[at] = cutter->parts[at] == MANE_CUT_BODY ? 0 : FAR_STEPS;
    mn_measure_steps(steps, picture, rect);
    FOR_PIXELS (picture, rect) {
        float limit = limit_at(cutter, x, y, at) * cutter->unit * STEP;
        // Where the body that is painted under a lock ends must stay covered.
        if (cutter->parts[at] == MANE_CUT_FRONT_HAIR && !body[at].a)
            limit = f_min(limit, 0.7f * (float)steps[at]);
        steps[at] = (uint16_t)f_min(limit / slope, FAR_STEPS);
    }
    mn_measure_steps(steps, picture, rect);
    // Hair moves less toward its root, so a limit holds for a long way up, lest the lock be kinked.
    for (int32_t y = rect.bottom - 2; y >= rect.top; y--)
        for (int32_t at = y * picture->width + rect.left, end = at + rect.right - rect.left;
             at < end; at++)
            steps[at] = (uint16_t)i_min(
                steps[at], steps[at + picture->width] +
                               (cutter->parts[at] != MANE_CUT_FRONT_HAIR || y % 4 == 0));
    mane_rgba *limit = limits;
    FOR_PIXELS (picture, rect) {
        uint8_t level = (uint8_t)f_clamp(16 * sqrtf((float)steps[at] * slope / STEP), 1, 255);
        *limit++ = (mane_rgba){level, level, level, 255};
        steps[at] = is_ornament(cutter, at) ? 0 : FAR_STEPS;
    }
    mn_measure_steps(steps, picture, rect);
    FOR_PIXELS (picture, rect) {
        if (is_crown(cutter, x, y) || is_planted(cutter, at) || cutter->marks[at] & MARKED_PIN ||
            steps[at] < held_by_ornament * cutter->unit * STEP)
            *limits = (mane_rgba){0, 0, 0, 255};
        limits++;
    }
}
