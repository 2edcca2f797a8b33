#include "grow/course.h"

#include "grow/curve.h"
#include "grow/mass.h"

// Hair rises to its height gradually, so that a strand lies over those that are rooted downstream.
static float height_at(const mn_sprout *sprout, float along) {
    const mane_grow_def *def = sprout->def;
    return def->clearance + sprout->height * along / (along + 2 * def->volume + def->clearance);
}

// Turns a direction just enough to come down gently on `height`, or to climb to it.
static vec3 skim(vec3 direction, mn_touch touch, float height, float step) {
    float gap = height - touch.distance, climb = f_min((gap > 0 ? 0.6f : 0.25f) * gap / step, 0.7f);
    if (v3_dot(direction, touch.normal) >= climb || climb <= -1)
        return direction;
    vec3 level = v3_unit_or(v3_across(direction, touch.normal), v3_perpendicular(touch.normal));
    return v3_unit(v3_step(v3_scale(level, sqrtf(1 - climb * climb)), touch.normal, climb));
}

// Hair that is rooted in other hair mingles with it.
static bool is_clear_of_mass(const mn_ground *ground, vec3 root) {
    return ground->mass->distances &&
           mn_mass_touch(ground->mass, root, (mn_touch){.distance = FLT_MAX}).distance >
               0.5f * ground->mass->cell;
}

void mn_trace_to_tie(const mn_ground *ground, const mn_sprout *sprouts, uint32_t count,
                     mn_course *courses) {
    vec3 ends[COURSES_AT_ONCE] = {0};
    mn_touch touches[COURSES_AT_ONCE];
    for (uint32_t i = 0; i < count; i++) {
        ends[i] = courses[i].points[0] = sprouts[i].position;
        // The way round a ball is less than twice the way through it.
        float farthest = 2 * v3_distance(ends[i], sprouts[i].knot) + sprouts[i].def->clearance;
        courses[i].step = farthest / COURSE_STEPS;
        courses[i].length = INFINITY;
    }
    for (uint32_t k = 0; k < COURSE_STEPS; k++) {
        ground->feel(ground->field, ends, count, touches);
        for (uint32_t i = 0; i < count; i++) {
            mn_course *course = &courses[i];
            vec3 rest = v3_sub(sprouts[i].knot, ends[i]), direction = v3_unit(rest);
            float along = (float)k * course->step, left = v3_length(rest);
            if (left <= course->step || k + 1 == COURSE_STEPS)
                course->length = f_min(course->length, along + f_min(left, course->step));
            else
                direction = skim(direction, touches[i],
                                 f_min(height_at(&sprouts[i], along), 0.5f * left), course->step);
            ends[i] = course->points[k + 1] = v3_step(ends[i], direction, course->step);
        }
    }
}

static void cut(mn_course *course, float height) {
    const vec3 *p = course->points;
    // What never rises above the cut is left as stubble.
    float stubble = 3, steps = stubble;
    for (uint32_t k = 0; k < COURSE_STEPS; k++) {
        if (p[k].y <= height)
            continue;
        steps = (float)k + 1;
        if (p[k + 1].y <= height) {
            steps = (float)k + (p[k].y - height) / (p[k].y - p[k + 1].y);
            break;
        }
    }
    course->length = f_max(steps, stubble) * course->step;
}

void mn_trace_fall(const mn_ground *ground, const mn_sprout *sprouts, uint32_t count,
                   mn_course *courses) {
    vec3 ends[COURSES_AT_ONCE] = {0}, directions[COURSES_AT_ONCE];
    mn_touch touches[COURSES_AT_ONCE];
    bool goes_round[COURSES_AT_ONCE];
    for (uint32_t i = 0; i < count; i++) {
        ends[i] = courses[i].points[0] =
            sprouts[i].combing.tie ? sprouts[i].knot : sprouts[i].position;
        directions[i] = sprouts[i].direction;
        courses[i].step = sprouts[i].def->length / COURSE_STEPS;
        goes_round[i] = is_clear_of_mass(ground, ends[i]);
    }
    for (uint32_t k = 1; k <= COURSE_STEPS; k++) {
        ground->feel(ground->field, ends, count, touches);
        for (uint32_t i = 0; i < count; i++) {
            const mane_grow_def *def = sprouts[i].def;
            float step = courses[i].step, along = (float)k * step;
            float turn = f_clamp(def->droop * step, -0.9f, 0.9f);
            mn_touch touch =
                goes_round[i] ? mn_mass_touch(ground->mass, ends[i], touches[i]) : touches[i];
            // Short hair has no room to climb to its full height at once.
            float height = f_min(height_at(&sprouts[i], along), 0.6f * along);
            vec3 fall = mn_fall(def, &sprouts[i].combing, ends[i]);
            // Hair that is combed up over the crown must come down as soon as level hair would.
            if (def->parted && v3_dot(directions[i], fall) < 0)
                fall = v3_scale(
                    v3_unit_or(v3_across(fall, directions[i]), sprouts[i].combing.direction),
                    v3_length(fall));
            vec3 falling = v3_unit(v3_step(directions[i], fall, turn));
            // Most of its height gives way, so that an ear does not throw hair outward.
            vec3 lift = v3_sub(skim(falling, touch, height, step), falling);
            float give = f_min((fabsf(turn) + 0.05f) / f_max(v3_length(lift), 1e-6f), 1);
            directions[i] =
                skim(v3_unit(v3_step(falling, lift, give)), touch, 0.25f * height, step);
            ends[i] = courses[i].points[k] = v3_step(ends[i], directions[i], step);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        cut(&courses[i], mn_cut_height(sprouts[i].def, &sprouts[i].combing, sprouts[i].position));
}

mn_frame mn_carry(mn_frame frame, const mn_course *course, float along) {
    vec3 tangent = v3_unit(v3_sub(course_at(course, along + course->step),
                                  course_at(course, f_max(along - course->step, 0))));
    vec3 side = v3_unit_or(v3_across(frame.side, tangent), v3_perpendicular(tangent));
    return (mn_frame){side, v3_cross(side, tangent)};
}
