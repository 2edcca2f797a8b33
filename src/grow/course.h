// A course is the smooth line that a strand follows over the body, before it has any texture.
#ifndef MN_COURSE_H
#define MN_COURSE_H

#include "grow/combing.h"
#include "grow/ground.h"

enum {
    COURSE_STEPS = 48,
    COURSES_AT_ONCE = 8, // as many as the skin can feel at once
};

typedef struct mn_course {
    vec3 points[COURSE_STEPS + 1];
    float step;   // the distance between them
    float length; // up to where it is cut
} mn_course;

// How a course begins.
typedef struct mn_sprout {
    vec3 position, direction;
    mn_combing combing;
    float height; // that it comes to lie at, over the skin
    bool tied;    // whether it runs to `knot` before it falls
    vec3 knot;    // its own place in the tie
} mn_sprout;

// Leads the sprouts that are tied over the skin to their knots.
void mn_trace_to_tie(const mane_grow_def *def, const mn_ground *ground, const mn_sprout *sprouts,
                     uint32_t count, mn_course *courses);

// Lets hair fall from its root, or from its knot.
void mn_trace_fall(const mane_grow_def *def, const mn_ground *ground, const mn_sprout *sprouts,
                   uint32_t count, mn_course *courses);

static inline vec3 course_at(const mn_course *course, float along) {
    float place = along / course->step;
    uint32_t i = u_min((uint32_t)place, COURSE_STEPS - 1);
    return v3_lerp(course->points[i], course->points[i + 1], place - (float)i);
}

#endif
