#include "formats/morph.h"

#include "base/error.h"
#include "base/memory.h"
#include "formats/look.h"
#include "geometry/spline.h"

enum { LARGEST_BATCH = 1 << 18 };

static vec3 root_of(const mane_strands *strands, uint32_t strand) {
    return strands->points[strands->offsets[strand]];
}

// From the line through `origin` along `axis`, or from that point if `axis` is zero.
static uint32_t farthest_root(const mane_strands *strands, vec3 origin, vec3 axis) {
    uint32_t farthest = 0;
    float most = 0;
    for (uint32_t i = 0; i < strands->count; i++) {
        float distance = v3_length(v3_across(v3_sub(root_of(strands, i), origin), axis));
        farthest = distance > most ? i : farthest;
        most = f_max(most, distance);
    }
    return farthest;
}

static mn_bearing bearing_of(const mn_morpher *morpher) {
    const mane_strands *strands = &morpher->mesher->job->strands;
    vec3 origin = root_of(strands, morpher->landmarks[0]), none = v3_splat(0);
    vec3 base = v3_sub(root_of(strands, morpher->landmarks[1]), origin);
    vec3 axis = v3_unit_or(base, none);
    vec3 height = v3_across(v3_sub(root_of(strands, morpher->landmarks[2]), origin), axis);
    return (mn_bearing){axis, v3_length(height) > 1e-3f * v3_length(base) ? v3_unit(height) : none};
}

mane_status mn_start_morpher(mn_morpher *morpher, const mn_mesher *mesher) {
    const mn_export *job = mesher->job;
    const mane_strands *strands = &job->strands;
    *morpher = (mn_morpher){.mesher = mesher,
                            .capacity = u_min(mn_point_count(strands), LARGEST_BATCH),
                            .whole_object = UINT32_MAX};
    morpher->landmarks[0] = farthest_root(strands, mesher->middle, v3_splat(0));
    vec3 origin = root_of(strands, morpher->landmarks[0]);
    morpher->landmarks[1] = farthest_root(strands, origin, v3_splat(0));
    morpher->landmarks[2] = farthest_root(strands, origin, bearing_of(morpher).axis);
    morpher->bearing = bearing_of(morpher);
    morpher->batch = MN_NEW(&job->def.allocator, mn_ring, morpher->capacity);
    return morpher->batch ? MANE_OK : MN_OUT_OF_MEMORY(job->error);
}

void mn_end_morpher(mn_morpher *morpher) {
    if (morpher->batch)
        mn_release(&morpher->mesher->job->def.allocator, morpher->batch);
}

static quat turn_of_roots(const mn_morpher *morpher) {
    mn_bearing was = morpher->bearing, now = bearing_of(morpher);
    quat swing = q_between(v3_unit(was.axis), v3_unit(now.axis));
    vec3 normal = q_rotate(swing, was.normal);
    float cosine = v3_dot(normal, now.normal);
    quat roll =
        cosine > -0.99999f ? q_from(v3_cross(normal, now.normal), 1 + cosine) : q_from(now.axis, 0);
    return q_mul(q_unit(roll), swing);
}

typedef struct pose {
    quat roots, turn; // from the first frame: the roots', and the last ring's
    mn_ring ring;
} pose;

// A strand that has lost points gathers its spare rings at the tip, and one that has gained some
// spreads its rings over them.
static void pose_ring(mn_export *job, const mn_ring *rest, pose *now) {
    uint32_t last = mn_segment_count(&job->strands, rest->strand), joint = rest->joint;
    if (!joint)
        now->turn = now->roots;
    if (joint > last)
        return;
    if (last >= rest->joint_count)
        joint = joint * last / (rest->joint_count - 1);
    uint32_t first = job->strands.offsets[rest->strand];
    const vec3 *points = job->strands.points + first;
    vec3 carried = q_rotate(now->turn, rest->tangent);
    vec3 tangent = v3_unit_or(mn_joint_velocity(points, last + 1, joint), carried);
    now->turn = q_unit(q_mul(q_between(carried, tangent), now->turn));
    now->ring = (mn_ring){.center = points[joint],
                          .tangent = tangent,
                          .spoke = q_rotate(now->turn, rest->spoke),
                          .radius = last ? mn_width_at(job, first + joint) / 2 : 0};
}

static void write_batch(const mn_morpher *morpher, pose *now, mn_sink *sink, box *bounds) {
    const mn_mesher *mesher = morpher->mesher;
    now->roots = turn_of_roots(morpher);
    for (const mn_ring *rest = morpher->batch; rest < morpher->batch + morpher->count; rest++) {
        pose_ring(mesher->job, rest, now);
        for (uint32_t k = 0; k < mesher->columns; k++) {
            vec3 move =
                v3_sub(mn_ring_vertex(mesher, &now->ring, k), mn_ring_vertex(mesher, rest, k));
            *bounds = box_with(*bounds, move);
            mn_put_vec3(sink, move);
            if (mesher->columns > 1)
                mn_put_vec3(sink, v3_sub(mn_ring_normal(mesher, &now->ring, k),
                                         mn_ring_normal(mesher, rest, k)));
        }
    }
}

mane_status mn_write_morph(mn_morpher *morpher, uint32_t object, uint32_t frame, mn_sink *sink,
                           box *bounds) {
    mn_export *job = morpher->mesher->job;
    mn_walk walk = mn_start_walk(morpher->mesher, object);
    pose now = {.turn = q_identity()};
    *bounds = box_empty();
    for (bool is_first = true, is_last = false; !is_last && !sink->failed; is_first = false) {
        is_last = morpher->whole_object == object;
        if (!is_last) {
            MN_TRY(mn_seek_frame(job, 0));
            morpher->count = 0;
            while (morpher->count < morpher->capacity && mn_next_ring(&walk))
                morpher->batch[morpher->count++] = walk.ring;
            is_last = walk.next_strand == walk.end && walk.ring.joint + 1 >= walk.ring.joint_count;
            morpher->whole_object = is_first && is_last ? object : UINT32_MAX;
        }
        MN_TRY(mn_seek_frame(job, frame));
        write_batch(morpher, &now, sink, bounds);
    }
    return MANE_OK;
}
