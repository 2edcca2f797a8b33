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
    const mane_grow_def *def; // as it holds at the root
    vec3 position, direction;
    mn_combing combing;
    float height; // that it comes to lie at, over the skin
    // If it is combed to a tie, and runs there before it falls.
    vec3 knot;  // its own place in the tie
    vec3 place; // the same in radii of the tie, along its side and across that
} mn_sprout;

// Leads the sprouts that are tied over the skin to their knots.
void mn_trace_to_tie(const mn_ground *ground, const mn_sprout *sprouts, uint32_t count,
                     mn_course *courses);

// Lets hair fall from its root, or from its knot.
void mn_trace_fall(const mn_ground *ground, const mn_sprout *sprouts, uint32_t count,
                   mn_course *courses);

// Two directions square to a course.
typedef struct mn_frame {
    vec3 side, out;
} mn_frame;

// Carries a frame on to a place on the course, with no twist.
mn_frame mn_carry(mn_frame frame, const mn_course *course, float along);

static inline vec3 in_frame(mn_frame frame, float x, float y) {
    return v3_step(v3_scale(frame.side, x), frame.out, y);
}

static inline vec3 course_at(const mn_course *course, float along) {
    float place = along / course->step;
    uint32_t i = (uint32_t)f_min(place, COURSE_STEPS - 1);
    return v3_lerp(course->points[i], course->points[i + 1], place - (float)i);
}

#endif
