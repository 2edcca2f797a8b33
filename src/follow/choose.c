// Choosing the guides, and checking a choice that comes from a file.
#include "follow/followers.h"

#include "base/error.h"
#include "base/memory.h"
#include "groom/strands.h"

#include <string.h>

// A strand that goes its own way would follow its guides through a skin, and so is made one.
enum { GUIDES_PER_STRAY = 6 };
// The coarser levels fill their lanes, even two batches at a time.
enum { TIER_UNIT = 2 * LANES };

bool mn_choose_guides(const mane_strands *strands, uint32_t wanted, uint32_t levels,
                      bool seeks_strays, uint8_t *tiers, const mane_allocator *allocator) {
    bool all = wanted >= strands->count;
    if (all && levels == 1)
        return true;
    mn_shape *shapes = MN_NEW(allocator, mn_shape, strands->count);
    if (!shapes)
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < strands->count; i++)
        if (mn_segment_count(strands, i) && tiers[i] != MN_FOLLOWER)
            shapes[count++] = mn_shape_of(strands, i, i);
    bool tied = false;
    for (uint32_t i = 0; i < count; i++)
        tied |= shapes[i].kin;
    // A bare root has nothing to lead with.
    if (!all && count)
        memset(tiers, MN_FOLLOWER, strands->count);
    for (uint32_t tier = levels; tier-- > 0;
         wanted = (count + 4 * TIER_UNIT - 1) / (4 * TIER_UNIT) * TIER_UNIT) {
        uint32_t strays = seeks_strays && !tied && tier == levels - 1 && wanted < count
                              ? wanted / GUIDES_PER_STRAY
                              : 0;
        (tied ? mn_pick_by_kin : mn_pick_evenly)(shapes, count, wanted - strays);
        if (strays)
            mn_pick_strays(shapes, count, wanted - strays, strays);
        count = u_min(count, wanted);
        for (uint32_t i = 0; i < count; i++)
            tiers[shapes[i].id] = (uint8_t)tier;
    }
    mn_release(allocator, shapes);
    return true;
}

mane_status mn_check_kinship(const mn_kinship *kinship, const mane_strands *strands,
                             uint32_t levels, const mane_allocator *allocator, mane_error *error) {
    uint32_t *guides = MN_NEW(allocator, uint32_t, strands->count), count = 0;
    if (!guides)
        return MN_OUT_OF_MEMORY(error);
    bool sound = true, tiered = false, can_lead = false;
    for (uint32_t i = 0; i < strands->count; i++) {
        uint32_t tier = kinship->tiers[i], segments = mn_segment_count(strands, i);
        if (tier == MN_FOLLOWER)
            continue;
        guides[count++] = i;
        sound &= tier == 0 || (tier < u_min(levels, MN_TIERS) && segments);
        tiered |= tier > 0;
        can_lead |= tier == 0 && segments;
    }
    sound &= can_lead || !tiered;
    for (const mn_lead *lead = kinship->leads; lead < kinship->leads + strands->count; lead++)
        for (int k = 0; k < MOST_LEADERS; k++)
            sound &= lead->ids[k] < count && lead->weights[k] >= 0 && lead->weights[k] <= 2 &&
                     (lead->weights[k] == 0 || mn_segment_count(strands, guides[lead->ids[k]]));
    mn_release(allocator, guides);
    return sound ? MANE_OK
                 : MN_FAIL(error, MANE_ERROR_ARGUMENT, "a strand follows no guide that there is");
}
