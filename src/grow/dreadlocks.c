// Dreadlocks: clumps that are matted into round ropes, which lie on each other.
#include "grow/clump.h"

#include "base/memory.h"
#include "grow/curve.h"
#include "grow/drives.h"

enum { SPACING_ROUNDS = 16, COURSE_POINTS = COURSE_STEPS + 1 };

void mn_shape_dreadlock(const mn_strand *strand, rng *random, vec3 *points, uint32_t segments) {
    const mn_clump *clump = strand->clumps[0];
    const mn_course *course = &clump->course;
    float length = course->length * (1 - strand->def->length_variation * clump->shortness);
    rng shared = rng_stream(clump->seed, 1);
    wander lumps = wander_start(&shared);
    float girth = rng_between(&shared, 0.68f, 1.25f);
    // Most strands lie near the surface, where they show, and cross each other there.
    float depth = rng_unit(random), angle = rng_unit(random),
          winding = rng_between(random, -0.1f, 0.16f);
    float straying = mn_choose_straying(strand->def, random);
    mn_frame frame = {.side = v3_cross(clump->combing.direction, clump->root.normal)};
    vec3 from_middle = v3_sub(strand->course->points[0], course->points[0]);
    points[0] = strand->course->points[0];
    for (uint32_t i = 1; i <= segments; i++) {
        float share = (float)i / (float)segments, along = share * length;
        mane_grow_def room;
        const mane_grow_def *def = mn_drive_along(strand->def, share, &room);
        float radius = f_max(def->dreadlock_radius * girth, 1e-7f);
        vec3 lump = wander_at(&lumps, f_min(along / (3.5f * radius), 4 * (float)i));
        frame = mn_carry(frame, course, along);
        angle += (winding + rng_between(random, -0.1f, 0.1f)) *
                 f_min(length / (float)segments / radius, 1.5f);
        float tip = i == segments ? 0.45f : 1 - 0.25f * share * share * share;
        float out = radius * tip * (1 + 0.28f * lump.z) * (1 - 0.45f * depth * depth);
        vec3 p = v3_add(course_at(course, along),
                        in_frame(frame, out * turn_cos(angle) + 0.4f * radius * lump.x,
                                 out * turn_sin(angle) + 0.4f * radius * lump.y));
        float loose = ease(along, 0.9f * def->clump_size, -0.4f * def->clump_size);
        p = v3_lerp(p, v3_add(course_at(course, along), from_middle), loose);
        points[i] = v3_step(p, rng_in_ball(random), def->frizz + 0.6f * straying * radius);
    }
}

typedef struct spacing {
    mn_clump *clumps;
    float diameter;
    uint32_t item; // whose neighbours are sought
    vec3 push;
} spacing;

static vec3 *point_of(const spacing *s, uint32_t item) {
    return &s->clumps[item / COURSE_POINTS].course.points[item % COURSE_POINTS];
}

static box point_bounds(const void *context, uint32_t item) {
    return box_with(box_empty(), *point_of(context, item));
}

static float visit_point(void *context, uint32_t item) {
    spacing *s = context;
    vec3 away = v3_sub(*point_of(s, s->item), *point_of(s, item));
    float overlap = s->diameter - v3_length(away);
    if (item / COURSE_POINTS != s->item / COURSE_POINTS && overlap > 0)
        s->push = v3_step(s->push, v3_unit_or(away, v3_splat(0)), 0.4f * overlap);
    return s->diameter * s->diameter;
}

// Pushes a course's points off the others and the ground, and then smooths it at its old length.
static void space_out(spacing *s, const mn_tree *tree, const mn_ground *ground, uint32_t index) {
    mn_course *course = &s->clumps[index].course;
    vec3 pushed[COURSE_POINTS] = {course->points[0]};
    for (uint32_t k = 1; k < COURSE_POINTS; k++) {
        s->item = index * COURSE_POINTS + k;
        s->push = v3_splat(0);
        mn_tree_search(tree, course->points[k], s->diameter * s->diameter, visit_point, s);
        float most = s->diameter / f_max(3 * v3_length(s->push), s->diameter);
        vec3 p = v3_step(course->points[k], s->push, most);
        mn_touch touch = ground_touch(ground, p);
        pushed[k] = v3_step(p, touch.normal, f_max(0.6f * s->diameter - touch.distance, 0));
    }
    for (uint32_t k = 1; k < COURSE_POINTS; k++) {
        vec3 p = pushed[k];
        if (k < COURSE_STEPS)
            p = v3_lerp(p, v3_lerp(pushed[k - 1], pushed[k + 1], 0.5f), 0.5f);
        vec3 last = course->points[k - 1];
        course->points[k] = v3_step(last, v3_unit_or(v3_sub(p, last), v3(0, -1, 0)), course->step);
    }
}

bool mn_space_dreadlocks(const mane_grow_def *def, const mn_ground *ground, mn_clump *clumps,
                         uint32_t count) {
    // Ropes that are wider than their clumps could not be parted, and would each meet all others.
    spacing s = {clumps, .diameter = f_min(2.1f * def->dreadlock_radius, def->clump_size)};
    for (int round = 0; round < SPACING_ROUNDS; round++) {
        mn_tree tree;
        bool built = mn_tree_build(&tree, count * COURSE_POINTS, point_bounds, &s, &def->allocator);
        for (uint32_t i = 0; built && i < count; i++)
            space_out(&s, &tree, ground, i);
        mn_tree_release(&tree, &def->allocator);
        if (!built)
            return false;
    }
    return true;
}
