#include "formats/rings.h"

#include "formats/look.h"
#include "geometry/spline.h"

void mn_start_mesher(mn_mesher *mesher, mn_export *job) {
    *mesher = (mn_mesher){job, box_center(mn_root_bounds(&job->strands)), 1, 1, {{0, 0}}};
    if (job->def.kind == MANE_CURVES)
        return;
    job->losses &= ~LOSS(WIDTHS);
    uint32_t sides = job->def.kind == MANE_TUBES ? job->def.sides : 2;
    mesher->corners = sides;
    mesher->columns = sides + (sides > 2);
    for (uint32_t k = 0; k <= sides; k++) {
        double angle = 2 * MN_PI * (k % sides) / sides;
        mesher->outline[k] = (mane_vec2){(float)mn_cos(angle), (float)mn_sin(angle)};
    }
}

mn_walk mn_start_walk(const mn_mesher *mesher, uint32_t object) {
    const mane_object *run = &mesher->job->labels.objects[object];
    return (mn_walk){.mesher = mesher, .next_strand = run->first, .end = run->first + run->count};
}

// The spoke of a ribbon that faces outward. It shrinks to nothing as the strand points that way.
static vec3 card_spoke(const mn_mesher *mesher, vec3 at, vec3 heading) {
    return v3_cross(v3_unit(v3_sub(at, mesher->middle)), heading);
}

// A root often points straight out, so the whole strand says which way its first ring lies.
static void start_strand(mn_walk *walk, uint32_t strand) {
    const mane_strands *strands = &walk->mesher->job->strands;
    uint32_t segments = mn_segment_count(strands, strand);
    walk->point = strands->offsets[strand];
    walk->length = mn_strand_length(strands, strand);
    walk->passed = 0;
    const vec3 *points = strands->points + walk->point;
    vec3 spoke = v3_splat(0), chord = v3_unit(v3_sub(points[segments], points[0]));
    for (uint32_t i = 0; i < segments && walk->mesher->corners > 1; i++)
        spoke =
            v3_add(spoke, card_spoke(walk->mesher, points[i], v3_sub(points[i + 1], points[i])));
    walk->ring = (mn_ring){points[0], chord, v3_unit(spoke), 0, strand, 0, segments + 1};
}

// A tube's ring is the last one turned the shortest way. A ribbon's then turns to face outward, but
// never by so much that its edges would cross.
static void turn_ring(const mn_mesher *mesher, mn_ring *ring, vec3 tangent) {
    vec3 spoke = ring->spoke;
    if (ring->joint)
        spoke = q_rotate(q_between(ring->tangent, tangent), spoke);
    if (mesher->corners == 2) {
        vec3 wanted = card_spoke(mesher, ring->center, tangent);
        spoke = v3_step(spoke, wanted, 4 * v3_dot(wanted, spoke));
    }
    spoke = v3_across(spoke, tangent);
    ring->spoke = v3_dot(spoke, spoke) > 1e-4f ? v3_unit(spoke) : v3_perpendicular(tangent);
    ring->tangent = tangent;
}

bool mn_next_ring(mn_walk *walk) {
    const mn_export *job = walk->mesher->job;
    mn_ring *ring = &walk->ring;
    walk->point++;
    if (++ring->joint >= ring->joint_count) {
        do {
            if (walk->next_strand == walk->end)
                return false;
            start_strand(walk, walk->next_strand++);
        } while (ring->joint_count == 1 && !walk->visits_bare_roots);
    }
    const vec3 *at = job->strands.points + walk->point;
    walk->passed += v3_distance(ring->center, *at);
    ring->center = *at;
    if (walk->mesher->corners > 1) {
        vec3 velocity = mn_joint_velocity(at - ring->joint, ring->joint_count, ring->joint);
        turn_ring(walk->mesher, ring, v3_unit_or(velocity, ring->tangent));
        ring->radius = mn_width_at(job, walk->point) / 2;
    }
    return true;
}

static vec3 outward(const mn_mesher *mesher, const mn_ring *ring, uint32_t column) {
    mane_vec2 way = mesher->outline[column];
    return v3_step(v3_scale(ring->spoke, way.x), v3_cross(ring->tangent, ring->spoke), way.y);
}

vec3 mn_ring_vertex(const mn_mesher *mesher, const mn_ring *ring, uint32_t column) {
    return v3_step(ring->center, outward(mesher, ring, column), ring->radius);
}

vec3 mn_ring_normal(const mn_mesher *mesher, const mn_ring *ring, uint32_t column) {
    return mesher->corners == 2 ? v3_cross(ring->tangent, ring->spoke)
                                : outward(mesher, ring, column);
}
