// Spacing a strand's points evenly along its path.
#include "base/error.h"
#include "groom/path.h"
#include "groom/splines.h"

// A clip or a narrow band may fall between the new points. The nearest of them takes it.
static void keep_ties(const mane_strands *old, uint32_t strand, double spacing, uint16_t *ties) {
    double along = 0;
    for (uint32_t i = old->offsets[strand] + 1; i < old->offsets[strand + 1]; i++) {
        along += path_distance(old, i - 1, i);
        uint16_t *nearest = ties + (uint32_t)(along / spacing + 0.5);
        *nearest = *nearest ? *nearest : old->ties[i];
    }
}

uint32_t mn_resample_strand(const mane_strands *old, uint32_t strand, mane_groom *fresh,
                            uint32_t first, void *context) {
    uint32_t segments = *(const uint32_t *)context;
    uint32_t root = old->offsets[strand], tip = old->offsets[strand + 1] - 1;
    mn_groom_blend_point(fresh, first, old, root, root, 0);
    if (root == tip)
        return 1;

    double spacing = path_length(old, strand) / segments;
    uint32_t at = root; // the old segment from here is `span` long, and `behind` from the root
    double behind = 0, span = path_distance(old, at, at + 1);
    for (uint32_t i = 1; i < segments; i++) {
        double along = spacing * i;
        while (behind + span < along && at + 1 < tip) {
            behind += span;
            at++;
            span = path_distance(old, at, at + 1);
        }
        double share = span > 0 ? (along - behind) / span : 0;
        mn_groom_blend_point(fresh, first + i, old, at, at + 1, share);
    }
    mn_groom_blend_point(fresh, first + segments, old, tip, tip, 0);
    if (old->ties && spacing > 0)
        keep_ties(old, strand, spacing, fresh->ties + first);
    return segments + 1;
}

mane_status mane_groom_resample(mane_groom *groom, uint32_t segments, mane_error *error) {
    MN_REQUIRE(groom, error);
    MN_TRY(mn_check_range("segments", segments, 1, MANE_MAX_STRAND_POINTS - 1, error));
    uint64_t point_count = 0;
    for (uint32_t i = 0; i < groom->strands.count; i++)
        point_count += mn_segment_count(&groom->strands, i) ? segments + 1 : 1;
    mane_groom *traced;
    MN_TRY(mn_trace_splines(groom, &traced, error));
    mane_status status = mn_groom_rewrite(traced ? traced : groom, point_count, mn_resample_strand,
                                          &segments, error);
    if (traced && status == MANE_OK)
        mn_groom_replace(groom, traced);
    else
        mane_groom_destroy(traced);
    return status;
}
