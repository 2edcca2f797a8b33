// What holds the hair, and how far each pixel of it may swing: no farther than what it uncovers has
// been painted well.
#include "cutter/cutter.h"

// In distances between the eyes.
static const float over_features = 0.04f, over_body = 0.22f, held_by_ornament = 0.12f;
// A limit rises by this much for each pixel away from its cause, so that nothing is torn.
static const float slope = 0.3f;

static bool is_crown(const mane_cutter *cutter, int32_t x, int32_t y) {
    vec2 place = face_place(&cutter->face, v2((float)x, (float)y));
    return cutter->result.has_face && skull_distance(place) < 1.12f && place.y < -0.85f;
}

// A hat, a band or a clip.
static bool is_ornament(const mane_cutter *cutter, int32_t x, int32_t y, int32_t at) {
    vec2 place = face_place(&cutter->face, v2((float)x, (float)y));
    const mn_verdict *verdict = &cutter->verdicts[cutter->regions.owners[at]];
    return cutter->result.has_face && cutter->parts[at] == MANE_CUT_BODY && verdict->is_ornament &&
           skull_distance(place) < 1.6f && cutter->regions.ink[at] < INKED;
}

// The farthest that hair may go from a pixel, for what it lies against there; or -1.
static float limit_at(const mane_cutter *cutter, int32_t x, int32_t y, int32_t at, float depth) {
    int32_t width = cutter->picture.width;
    const uint8_t *part = cutter->parts + at;
    if (cutter->result.has_face &&
        is_on_features(face_place(&cutter->face, v2((float)x, (float)y))))
        return over_features * cutter->unit;
    if (!is_hair(*part))
        return -1;
    const uint8_t around[] = {part[-1], part[1], part[-width], part[width]};
    float limit = -1;
    for (int k = 0; k < 4; k++) {
        if (around[k] == OUTSIDE)
            return 0;
        if (around[k] == MANE_CUT_BODY)
            limit = *part == MANE_CUT_FRONT_HAIR ? f_min(over_body * cutter->unit, depth) : depth;
    }
    return limit;
}

void mn_limit_swing(const mane_cutter *cutter, mn_rect rect, float depth, mane_rgba *limits) {
    const mn_picture *picture = &cutter->picture;
    uint16_t *steps = cutter->steps;
    FOR_PIXELS(picture, rect) {
        float limit = limit_at(cutter, x, y, at, 0.8f * depth);
        steps[at] = limit < 0 ? FAR_STEPS : (uint16_t)f_min(limit * STEP / slope, FAR_STEPS);
    }
    mn_measure_steps(steps, picture, rect);
    mane_rgba *limit = limits;
    FOR_PIXELS(picture, rect) {
        uint8_t level = (uint8_t)f_clamp(16 * sqrtf((float)steps[at] * slope / STEP), 1, 255);
        *limit++ = (mane_rgba){level, level, level, 255};
        steps[at] = is_ornament(cutter, x, y, at) ? 0 : FAR_STEPS;
    }
    mn_measure_steps(steps, picture, rect);
    FOR_PIXELS(picture, rect) {
        if (is_crown(cutter, x, y) || cutter->marks[at] & MARKED_PIN ||
            steps[at] < held_by_ornament * cutter->unit * STEP)
            *limits = (mane_rgba){0, 0, 0, 255};
        limits++;
    }
}
