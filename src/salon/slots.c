// Choosing the joints that are free slots. They are spaced on the groomed shape, so that they do
// not come and go as the hair moves.
#include "salon/accessories.h"

#include <string.h>

typedef struct choosing {
    mn_accessories *all;
    float spacing;
    uint32_t count;
} choosing;

// Cells are two spacings wide, so what is near a point lies in its own or in the seven beside its
// nearest corner. Each bit of `beside` picks the neighbour on one axis.
static uint32_t *bucket_of(const choosing *job, vec3 point, uint32_t beside) {
    const float axes[] = {point.x, point.y, point.z};
    uint32_t hash = 0;
    for (int k = 0; k < 3; k++) {
        // Made positive, to round down.
        uint32_t half = (uint32_t)((double)f_clamp(axes[k] / job->spacing, -1e9f, 1e9f) + 0x1p30);
        uint32_t cell = half / 2 + (beside >> k & 1) * (half % 2 * 2 - 1);
        hash = (hash + cell) * 0x9e3779b1u;
    }
    return &job->all->buckets[(uint64_t)hash * job->all->bucket_count >> 32];
}

static bool is_clear(const choosing *job, vec3 point) {
    const mn_free_slot *slots = job->all->slots;
    for (uint32_t beside = 0; beside < 8; beside++)
        for (uint32_t i = *bucket_of(job, point, beside); i; i = slots[i - 1].next) {
            vec3 apart = v3_sub(slots[i - 1].groomed, point);
            if (v3_dot(apart, apart) < job->spacing * job->spacing)
                return false;
        }
    return true;
}

static void add(choosing *job, uint32_t strand, uint32_t joint, uint32_t accessory, vec3 point) {
    uint32_t *bucket = bucket_of(job, point, 0);
    job->all->slots[job->count] = (mn_free_slot){strand, joint, accessory, *bucket, point};
    *bucket = ++job->count;
}

uint32_t mn_find_slots(const mane_salon *salon) {
    const mane_groom *whole = salon->whole;
    const mn_guides *guides = &salon->hair->guides;
    choosing job = {salon->accessories, salon->def.slot_spacing, 0};
    memset(job.all->buckets, 0, job.all->bucket_count * sizeof *job.all->buckets);
    for (uint32_t i = 0; i < MANE_MAX_ACCESSORIES; i++) {
        const mn_accessory *worn = &job.all->worn[i];
        if (worn->mount == MANE_MOUNT_JOINT)
            add(&job, worn->index, worn->joint, i + 1,
                whole->points[whole->offsets[worn->index] + worn->joint]);
    }
    // From the roots outward, so that a cut leaves the slots above it as they are.
    bool reached = true;
    for (uint32_t joint = 1; reached; joint++) {
        reached = false;
        for (uint32_t g = 0; g < guides->count; g++) {
            uint32_t strand = guides->strands[g];
            if ((float)joint > salon->reaches[strand])
                continue;
            reached = true;
            vec3 point = whole->points[whole->offsets[strand] + joint];
            if (is_clear(&job, point))
                add(&job, strand, joint, 0, point);
        }
    }
    return job.count;
}
