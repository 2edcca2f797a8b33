#include "formats/alembic_frames.h"

#include "base/error.h"

#include <mane/formats.h>
#include <stdlib.h>

// Samplings may share their times, so they can have more in all than the file has frames.
enum { MOST_TIMES = 4 * MANE_MAX_FRAMES };

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Times are often rounded to floats.
static bool are_one_time(double a, double b) { return fabs(a - b) <= FLT_EPSILON * fabs(a) + 1e-9; }

static uint32_t sort_without_repeats(double *times, uint32_t count) {
    qsort(times, count, sizeof *times, rising);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < count; i++)
        if (!are_one_time(times[i], times[kept - 1]))
            times[kept++] = times[i];
    return kept;
}

static bool are_even(const double *times, uint32_t count) {
    double step = (times[count - 1] - times[0]) / u_max(count - 1, 1);
    for (uint32_t i = 0; i < count; i++)
        if (fabs(times[i] - times[0] - step * i) > OGAWA_SNAP / 2 * step)
            return false;
    return true;
}

static mane_status list_frames(mane_groom *groom, mn_archive *archive, const uint32_t *lengths,
                               uint32_t total, mane_error *error) {
    double *times = mn_groom_keep(groom, total, sizeof *times), *next = times;
    if (!times)
        return MN_OUT_OF_MEMORY(error);
    for (uint32_t index = 0; index < mn_most_samplings(archive); index++) {
        mn_sampling sampling = lengths[index] ? mn_sampling_of(archive, index) : (mn_sampling){0};
        for (uint32_t sample = 0; sample < lengths[index]; sample++)
            *next++ = mn_time_in(archive, sampling, sample);
    }
    mane_labels *labels = &groom->labels;
    labels->frame_count = sort_without_repeats(times, total);
    labels->start = times[0];
    labels->end = times[labels->frame_count - 1];
    labels->times = are_even(times, labels->frame_count) ? NULL : times;
    return MANE_OK;
}

static mane_status check_count(uint64_t count, uint64_t most, mane_error *error) {
    if (count <= most)
        return MANE_OK;
    return MN_FAIL(error, MANE_ERROR_LIMIT, "there are %llu frames, and the limit is %d",
                   (unsigned long long)count, MANE_MAX_FRAMES);
}

mane_status mn_label_frames(mane_groom *groom, mn_archive *archive, const uint32_t *lengths,
                            mane_error *error) {
    uint64_t total = 0;
    uint32_t last = 0;
    for (uint32_t index = 0; index < mn_most_samplings(archive); index++) {
        total += lengths[index];
        last = lengths[index] ? index : last;
    }
    if (!total)
        return MANE_OK;
    MN_TRY(check_count(total, MOST_TIMES, error));
    mane_labels *labels = &groom->labels;
    mn_sampling sampling = mn_sampling_of(archive, last);
    // A file is read anew for each frame, so the usual one must not cost a pass over its times.
    if (total == lengths[last] && sampling.count == 1) {
        labels->frame_count = lengths[last];
        labels->start = mn_time_in(archive, sampling, 0);
        labels->end = mn_time_in(archive, sampling, lengths[last] - 1);
    } else {
        MN_TRY(list_frames(groom, archive, lengths, (uint32_t)total, error));
    }
    MN_TRY(mn_check_archive(archive, error));
    return check_count(labels->frame_count, MANE_MAX_FRAMES, error);
}
