#include "groom/strands.h"

#include "base/error.h"
#include "base/vector.h"

MN_DEFINE_DEFAULT(mane_strands, mane_default_strands, .count = 0)

mane_status mn_check_counts(uint32_t strand_count, uint64_t point_count, mane_error *error) {
    if (strand_count > MANE_MAX_STRANDS)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "there are %u strands, and the limit is %d",
                       strand_count, MANE_MAX_STRANDS);
    if (point_count > MANE_MAX_POINTS)
        return MN_FAIL(error, MANE_ERROR_LIMIT, "there are %llu points, and the limit is %d",
                       (unsigned long long)point_count, MANE_MAX_POINTS);
    return MANE_OK;
}

static mane_status check_offsets(const mane_strands *strands, mane_error *error) {
    if (strands->offsets[0] != 0)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the strands' offsets must start at 0");
    for (uint32_t i = 0; i < strands->count; i++) {
        if (strands->offsets[i + 1] <= strands->offsets[i])
            return MN_FAIL(error, MANE_ERROR_ARGUMENT, "strand %u has no points", i);
        if (mn_segment_count(strands, i) >= MANE_MAX_STRAND_POINTS)
            return MN_FAIL(error, MANE_ERROR_LIMIT, "strand %u has %u points, and the limit is %d",
                           i, mn_segment_count(strands, i) + 1, MANE_MAX_STRAND_POINTS);
    }
    return mn_check_counts(strands->count, mn_point_count(strands), error);
}

// The name of what is NaN or infinite at a point, or NULL.
static const char *flaw_at(const mane_strands *strands, uint32_t point) {
    if (!v3_finite(strands->points[point]))
        return "position";
    if (strands->widths && !isfinite(strands->widths[point]))
        return "width";
    if (strands->opacities && !isfinite(strands->opacities[point]))
        return "opacity";
    if (strands->wetness && !isfinite(strands->wetness[point]))
        return "wetness";
    return strands->colors && !v3_finite(strands->colors[point]) ? "colour" : NULL;
}

static mane_status check_numbers(const mane_strands *strands, uint32_t i, mane_error *error) {
    for (uint32_t point = strands->offsets[i]; point < strands->offsets[i + 1]; point++) {
        const char *flaw = flaw_at(strands, point);
        if (flaw)
            return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                           "the %s of point %u of strand %u is NaN or infinite", flaw,
                           point - strands->offsets[i], i);
    }
    if (strands->root_uvs && !v3_finite(v3(strands->root_uvs[i].x, strands->root_uvs[i].y, 0)))
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "the UV of strand %u is NaN or infinite", i);
    return MANE_OK;
}

mane_status mn_take_strands(mane_strands *strands, const mane_strands *given, mane_error *error) {
    *strands = mane_default_strands();
    MN_TRY(mn_take_def(strands, given, "strands", error));
    if (!strands->count)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "there are no strands");
    MN_TRY(mn_check_counts(strands->count, 0, error));
    MN_REQUIRE(strands->offsets, error);
    MN_REQUIRE(strands->points, error);
    MN_TRY(check_offsets(strands, error));
    for (uint32_t i = 0; i < strands->count; i++)
        MN_TRY(check_numbers(strands, i, error));
    return MANE_OK;
}

uint32_t mn_most_segments(const mane_strands *strands) {
    uint32_t most = 0;
    for (uint32_t i = 0; i < strands->count; i++)
        most = u_max(most, mn_segment_count(strands, i));
    return most;
}

float mn_strand_length(const mane_strands *strands, uint32_t strand) {
    float length = 0;
    for (uint32_t i = strands->offsets[strand] + 1; i < strands->offsets[strand + 1]; i++)
        length += v3_distance(strands->points[i - 1], strands->points[i]);
    return length;
}

box mn_root_bounds(const mane_strands *strands) {
    box roots = box_empty();
    for (uint32_t i = 0; i < strands->count; i++)
        roots = box_with(roots, strands->points[strands->offsets[i]]);
    return roots;
}
