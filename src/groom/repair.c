// Taking repeated points out of a strand, and spending them on its long segments.
#include "base/error.h"
#include "groom/groom.h"
#include "groom/path.h"

// What one pass over a strand finds.
typedef struct survey {
    double tolerance; // a point this near the last distinct one repeats it
    double length;    // through the distinct points
    uint32_t repeats;
} survey;

static double repeat_tolerance(const mane_strands *strands, uint32_t strand) {
    float reach = 1e-9f; // any nearer the origin, and the square of a segment underflows
    for (uint32_t i = strands->offsets[strand]; i < strands->offsets[strand + 1]; i++) {
        vec3 p = strands->points[i];
        reach = f_max(reach, v3_largest(v3(fabsf(p.x), fabsf(p.y), fabsf(p.z))));
    }
    // Past 1,000 segments the share shrinks, or evenly spaced points would all be repeats.
    double share = 0.1 / u_max(mn_segment_count(strands, strand), 1000);
    return fmax(share * path_length(strands, strand), 4.0 * FLT_EPSILON * reach);
}

static survey survey_strand(const mane_strands *strands, uint32_t strand) {
    survey found = {.tolerance = repeat_tolerance(strands, strand)};
    uint32_t distinct = strands->offsets[strand];
    for (uint32_t i = distinct + 1; i < strands->offsets[strand + 1]; i++) {
        double span = path_distance(strands, distinct, i);
        if (span > found.tolerance) {
            found.length += span;
            distinct = i;
        } else {
            found.repeats++;
        }
    }
    return found;
}

bool mn_has_repeats(const mane_strands *strands, uint32_t strand) {
    return survey_strand(strands, strand).repeats > 0;
}

// A segment has room for one more point in each whole mean spacing that it spans. That is room for
// all the repeats, unless floats are too coarse to tell that many points apart.
static uint32_t repair_strand(const mane_strands *old, uint32_t strand, mane_groom *fresh,
                              uint32_t first, void *context) {
    (void)context;
    survey found = survey_strand(old, strand);
    double spacing =
        fmax(found.length / u_max(mn_segment_count(old, strand), 1), 4 * found.tolerance);
    uint32_t distinct = old->offsets[strand], next = first;
    mn_groom_blend_point(fresh, next++, old, distinct, distinct, 0);
    for (uint32_t i = distinct + 1; i < old->offsets[strand + 1]; i++) {
        double span = path_distance(old, distinct, i);
        if (span <= found.tolerance)
            continue;
        uint32_t extra = u_min(found.repeats, (uint32_t)(span / spacing));
        found.repeats -= extra;
        for (uint32_t k = 1; k <= extra; k++)
            mn_groom_blend_point(fresh, next++, old, distinct, i, k / (extra + 1.0));
        mn_groom_blend_point(fresh, next++, old, i, i, 0);
        distinct = i;
    }
    return next - first;
}

mane_status mane_groom_repair(mane_groom *groom, uint32_t *repaired, mane_error *error) {
    MN_REQUIRE(groom, error);
    uint32_t flawed = 0;
    for (uint32_t i = 0; i < groom->strands.count; i++)
        flawed += mn_has_repeats(&groom->strands, i);
    if (flawed)
        MN_TRY(
            mn_groom_rewrite(groom, mn_point_count(&groom->strands), repair_strand, NULL, error));
    if (repaired)
        *repaired = flawed;
    return MANE_OK;
}
