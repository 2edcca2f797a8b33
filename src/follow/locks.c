#include "follow/locks.h"

#include "base/memory.h"
#include "groom/strands.h"

static float spread_of(const mn_guides *guides, const mn_followers *followers,
                       const mane_strands *strands) {
    double sum = 0;
    for (uint32_t i = 0; i < followers->flock_count; i++) {
        const mn_flock *flock = &followers->flocks[i];
        if (flock->leader_count)
            sum += v3_distance(
                wv_lane(&flock->root, 0),
                strands->points[strands->offsets[guides->strands[flock->leaders[0].guide]]]);
    }
    return (float)(sum / u_max(followers->flock_count, 1));
}

bool mn_locks_create(mn_locks *locks, const mn_guides *guides, const mn_followers *followers,
                     const mane_strands *strands, const mane_allocator *allocator) {
    size_t points = (size_t)guides->joint_count + guides->count;
    *locks = (mn_locks){
        MN_NEW(allocator, mn_lock, guides->count), MN_NEW(allocator, mn_lock_point, points + 2),
        MN_NEW(allocator, float, points + 1), spread_of(guides, followers, strands)};
    for (uint32_t i = 0, first = 0; locks->locks && i < guides->count; i++) {
        uint32_t strand = guides->strands[i], segments = mn_segment_count(strands, strand);
        locks->locks[i] = (mn_lock){first, segments, mn_strand_length(strands, strand)};
        first += segments + 1;
    }
    return locks->locks && locks->points && locks->wetness;
}

void mn_locks_release(mn_locks *locks, const mane_allocator *allocator) {
    mn_release(allocator, locks->locks);
    mn_release(allocator, locks->points);
    mn_release(allocator, locks->wetness);
    *locks = (mn_locks){0};
}

wf mn_flock_wetness(const mn_locks *locks, const mn_flock *flock, uint32_t i) {
    float share = (float)i / (float)u_max(flock->segment_count, 1);
    wf sum = wf_zero(), weight = wf_splat(1e-30f);
    for (uint32_t k = 0; k < flock->leader_count; k++) {
        const mn_lock *lock = &locks->locks[flock->leaders[k].guide];
        float place = share * (float)lock->segments;
        const float *wetness = locks->wetness + lock->first + (uint32_t)place;
        sum = wf_step(sum, flock->weights[k],
                      wf_splat(f_lerp(wetness[0], wetness[1], place - (float)(uint32_t)place)));
        weight = wf_add(weight, flock->weights[k]);
    }
    return wf_div(sum, weight);
}
