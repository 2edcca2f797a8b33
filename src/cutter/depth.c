// Which hair hangs in front of the body. Hair that is wrongly put behind only slides within its
// outline, but hair that is wrongly put in front tears the body's, so doubt goes to behind.
#include "cutter/cutter.h"

// In distances between the eyes.
static const float widest_lock = 1.3f, lock_width = 0.3f, clear_of_limbs = 0.35f;

static const mn_verdict *verdict_at(const mane_cutter *cutter, int32_t at) {
    return &cutter->verdicts[cutter->regions.owners[at]];
}

static void bring_forward(mane_cutter *cutter, int32_t from, int32_t to) {
    for (int32_t at = from; at <= to; at++)
        cutter->parts[at] = MANE_CUT_FRONT_HAIR;
}

// Whether the edge of a front lock comes steeply up to an end of a run.
static bool continues_edge(const mane_cutter *cutter, int32_t end, int32_t outward) {
    int32_t rise = i_min(2 + (int32_t)(cutter->unit / 20), MARGIN - 1);
    for (int32_t x = 1 - rise; x < rise; x++) {
        int32_t below = end + rise * cutter->picture.width + x;
        if (cutter->parts[below] == MANE_CUT_FRONT_HAIR && cutter->parts[below + outward] == MANE_CUT_BODY)
            return true;
    }
    return false;
}

// A lock that has the body on both sides lies on it, and so does its edge as far up as it is steep.
static void judge_run(mane_cutter *cutter, int32_t y, int32_t first, int32_t last) {
    int32_t row = y * cutter->picture.width, ends[] = {row + first, row + last};
    vec2 place = face_place(&cutter->face, v2((float)(first + last) / 2, (float)y));
    if (verdict_at(cutter, row + (first + last) / 2)->is_loose || fabsf(place.x) > 2.2f || place.y < 1.2f)
        return;
    bool is_on[2];
    for (int k = 0; k < 2; k++)
        is_on[k] = cutter->parts[ends[k] + 2 * k - 1] == MANE_CUT_BODY;
    int32_t width = i_min((int32_t)(lock_width * cutter->unit), last - first);
    if (is_on[0] && is_on[1] && (float)(last - first) < widest_lock * cutter->unit)
        bring_forward(cutter, ends[0], ends[1]);
    if (is_on[0] && continues_edge(cutter, ends[0], -1))
        bring_forward(cutter, ends[0], ends[0] + width);
    if (is_on[1] && continues_edge(cutter, ends[1], 1))
        bring_forward(cutter, ends[1] - width, ends[1]);
}

static void find_front_locks(mane_cutter *cutter) {
    for (int32_t y = cutter->hair.bottom - 1; y >= cutter->hair.top; y--) {
        const uint8_t *row = cutter->parts + y * cutter->picture.width;
        for (int32_t x = cutter->hair.left, first = x; x < cutter->hair.right; x++) {
            first = is_hair(row[x - 1]) ? first : x;
            if (is_hair(row[x]) && !is_hair(row[x + 1]))
                judge_run(cutter, y, first, x);
        }
    }
}

// Hands and arms are in front of all hair, so what could swing over one goes behind.
static void clear_limbs(mane_cutter *cutter) {
    const mn_picture *picture = &cutter->picture;
    int32_t reach = (int32_t)(clear_of_limbs * cutter->unit);
    mn_rect near = rect_grown(cutter->hair, reach, picture_rect(picture));
    FOR_PIXELS(picture, near)
        cutter->steps[at] = verdict_at(cutter, at)->is_limb && cutter->parts[at] == MANE_CUT_BODY ? 0 : FAR_STEPS;
    mn_measure_steps(cutter->steps, picture, near);
    FOR_PIXELS(picture, cutter->hair)
        if (is_hair(cutter->parts[at]) && cutter->steps[at] < STEP * reach)
            cutter->parts[at] = MANE_CUT_BACK_HAIR;
}

void mn_find_depth(mane_cutter *cutter) {
    const mn_picture *picture = &cutter->picture;
    if (cutter->result.has_face) {
        find_front_locks(cutter);
        FOR_PIXELS(picture, cutter->hair) {
            vec2 place = face_place(&cutter->face, v2((float)x, (float)y));
            if (is_hair(cutter->parts[at]) && place.y < 0.45f && fabsf(place.x) < 1.02f && skull_distance(place) < 1.05f)
                cutter->parts[at] = MANE_CUT_FRONT_HAIR;
        }
        clear_limbs(cutter);
    }
    FOR_PIXELS(picture, cutter->hair)
        if (is_hair(cutter->parts[at]) && cutter->marks[at] & (MARKED_FRONT | MARKED_BEHIND))
            cutter->parts[at] = cutter->marks[at] & MARKED_FRONT ? MANE_CUT_FRONT_HAIR : MANE_CUT_BACK_HAIR;
}
