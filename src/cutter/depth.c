// Which hair hangs in front of the body. Hair that is wrongly put behind only slides within its
// outline, but hair that is wrongly put in front tears the body's, so doubt goes to behind.
#include "cutter/cutter.h"

#include <string.h>

// In distances between the eyes.
static const float widest_lock = 1.3f, widest_tip = 0.55f, lock_width = 0.3f,
                   clear_of_limbs = 0.35f;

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
        if (cutter->parts[below] == MANE_CUT_FRONT_HAIR &&
            cutter->parts[below + outward] == MANE_CUT_BODY)
            return true;
    }
    return false;
}

// A row's pixels of hair, from the first to the last.
typedef struct run {
    int32_t ends[2];
    bool is_on[2]; // the body is beside that end
} run;

typedef void run_visitor(mane_cutter *cutter, const run *hair, vec2 place);

// Only those under the chin that could be in front.
static void visit_runs(mane_cutter *cutter, int32_t y, run_visitor *visit) {
    const uint8_t *parts = cutter->parts;
    int32_t row = y * cutter->picture.width;
    for (int32_t at = row + cutter->hair.left, first = at; at < row + cutter->hair.right; at++) {
        first = is_hair(parts[at - 1]) ? first : at;
        if (!is_hair(parts[at]) || is_hair(parts[at + 1]))
            continue;
        vec2 place = face_place(&cutter->face, v2((float)(first + at) / 2 - (float)row, (float)y));
        if (!verdict_at(cutter, (first + at) / 2)->is_loose && place.y > 1.1f)
            visit(cutter,
                  &(run){{first, at},
                         {parts[first - 1] == MANE_CUT_BODY, parts[at + 1] == MANE_CUT_BODY}},
                  place);
    }
}

// A lock lies on the body if that is on both sides of it for longer than it is wide, and so does
// its edge as far up as that is steep. The steps count the rows for which the body has been on both
// sides.
static void climb(mane_cutter *cutter, const run *hair, vec2 place) {
    int32_t first = hair->ends[0], last = hair->ends[1], rows = 0;
    bool is_between = hair->is_on[0] && hair->is_on[1] && fabsf(place.x) < 2.2f &&
                      (float)(last - first) < widest_lock * cutter->unit &&
                      !verdict_at(cutter, first - 1)->is_limb &&
                      !verdict_at(cutter, last + 1)->is_limb;
    for (int32_t at = first - 1; is_between && at <= last + 1; at++)
        rows = i_max(rows, cutter->steps[at + cutter->picture.width] + 1);
    rows = rows == 1 && (float)(last - first) > widest_tip * cutter->unit ? 0 : rows;
    for (int32_t at = first; at <= last; at++)
        cutter->steps[at] = (uint16_t)rows;
    if ((float)rows > f_max(0.8f * (float)(last - first), 0.25f * cutter->unit))
        bring_forward(cutter, first, last);
    int32_t width = i_min((int32_t)(lock_width * cutter->unit), last - first);
    for (int k = 0; k < 2; k++) {
        int32_t end = hair->ends[k], outward = 2 * k - 1;
        bool is_by_neck = place.y < 1.7f && verdict_at(cutter, end + outward)->is_skin;
        if (hair->is_on[k] && !is_by_neck && continues_edge(cutter, end, outward))
            bring_forward(cutter, end - k * width, end + (1 - k) * width);
    }
}

// A front lock stays in front down to its tip.
static void descend(mane_cutter *cutter, const run *hair, vec2 place) {
    (void)place;
    if ((float)(hair->ends[1] - hair->ends[0]) > widest_tip * cutter->unit)
        return;
    for (int32_t at = hair->ends[0] - 1; at <= hair->ends[1] + 1 && cutter->steps[hair->ends[0]];
         at++)
        if (cutter->parts[at - cutter->picture.width] == MANE_CUT_FRONT_HAIR) {
            bring_forward(cutter, hair->ends[0], hair->ends[1]);
            return;
        }
}

static void find_front_locks(mane_cutter *cutter) {
    memset(cutter->steps, 0, picture_area(&cutter->picture) * sizeof *cutter->steps);
    for (int32_t y = cutter->hair.bottom - 1; y >= cutter->hair.top; y--)
        visit_runs(cutter, y, climb);
    for (int32_t y = cutter->hair.top; y < cutter->hair.bottom; y++)
        visit_runs(cutter, y, descend);
}

// Hands and arms are in front of all hair, so what could swing over one goes behind.
static void clear_limbs(mane_cutter *cutter) {
    const mn_picture *picture = &cutter->picture;
    int32_t reach = (int32_t)(clear_of_limbs * cutter->unit);
    struct rect near = rect_padded(cutter->hair, reach, picture_rect(picture));
    FOR_PIXELS (picture, near)
        cutter->steps[at] =
            verdict_at(cutter, at)->is_limb && cutter->parts[at] == MANE_CUT_BODY ? 0 : FAR_STEPS;
    mn_measure_steps(cutter->steps, picture, near);
    FOR_PIXELS (picture, cutter->hair)
        if (is_hair(cutter->parts[at]) && cutter->steps[at] < STEP * reach)
            cutter->parts[at] = MANE_CUT_BACK_HAIR;
}

void mn_find_depth(mane_cutter *cutter) {
    const mn_picture *picture = &cutter->picture;
    find_front_locks(cutter);
    FOR_PIXELS (picture, cutter->hair) {
        vec2 place = face_place(&cutter->face, v2((float)x, (float)y));
        if (is_hair(cutter->parts[at]) && place.y < 0.1f && fabsf(place.x) < 0.95f &&
            skull_distance(place) < 1.05f)
            cutter->parts[at] = MANE_CUT_FRONT_HAIR;
    }
    clear_limbs(cutter);
    FOR_PIXELS (picture, cutter->hair)
        if (is_hair(cutter->parts[at]) && cutter->marks[at] & (MARKED_FRONT | MARKED_BEHIND))
            cutter->parts[at] =
                cutter->marks[at] & MARKED_FRONT ? MANE_CUT_FRONT_HAIR : MANE_CUT_BACK_HAIR;
}

void mn_raise_front(mane_cutter *cutter) {
    int32_t width = cutter->picture.width, height = (int32_t)(2 * lock_width * cutter->unit);
    FOR_PIXELS (&cutter->picture, cutter->hair)
        for (int32_t k = 1; cutter->parts[at] == MANE_CUT_FRONT_HAIR && k <= height; k++) {
            int32_t above = at - k * width;
            if (cutter->parts[above] != MANE_CUT_BACK_HAIR ||
                cutter->marks[above] & MARKED_BEHIND || cutter->parts[above - 2] == MANE_CUT_BODY ||
                cutter->parts[above + 2] == MANE_CUT_BODY)
                break;
            cutter->parts[above] = MANE_CUT_FRONT_HAIR;
        }
}
