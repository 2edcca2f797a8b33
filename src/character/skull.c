// Finding the skull. From inside a head, the first surface that a ray leaves by is the skull,
// whichever meshes it is made of and whatever lies over it.
#include "character/head.h"
#include "character/survey.h"

#include <string.h>

enum { ROUNDS = 6, UPPER_RAYS = RAY_COUNT * 5 / 8 };

// Where those rays leave, from the top to a little below the level.
typedef struct outline {
    vec3 points[UPPER_RAYS];
    float distances[UPPER_RAYS];
    uint32_t count;
} outline;

static bool is_head_skin(const mn_facet *facet) {
    return facet->on_head && !facet->hidden && facet->role == MANE_ROLE_SKIN;
}

// Where a ray first leaves the skin beyond `least`, or else leaves for the last time. Modelled hair
// counts only where there is no skin. 0 if the ray meets neither.
static float reach_of_skull(const mn_survey *s, vec3 from, uint32_t ray, float least) {
    mn_hit hits[MOST_HITS];
    uint32_t count = mn_cast(&s->whole, from, mn_ray_direction(ray), FLT_MAX, hits);
    float of_skin = 0, of_hair = 0;
    for (uint32_t i = 0; i < count && of_skin <= least; i++) {
        const mn_facet *facet = &s->facets[hits[i].triangle];
        if (hits[i].leaves && is_head_skin(facet))
            of_skin = hits[i].distance;
        else if (hits[i].leaves && facet->on_head && !facet->hidden && of_hair == 0)
            of_hair = hits[i].distance;
    }
    return of_skin > 0 ? of_skin : of_hair;
}

// How near the outside of the head comes, but for its nearest tenth. What is well within that, such
// as an eyeball or the ball of a doll's neck, is not the skull.
static float least_reach(const mn_survey *s, vec3 from) {
    enum { STEP = 4 };
    mn_ranked reaches[UPPER_RAYS / STEP] = {0};
    float distances[UPPER_RAYS / STEP] = {0};
    uint32_t count = 0;
    for (uint32_t ray = 0; ray < UPPER_RAYS; ray += STEP) {
        distances[count] = reach_of_skull(s, from, ray, FLT_MAX);
        uint32_t bits; // which sort as positive floats do
        memcpy(&bits, &distances[count], sizeof bits);
        reaches[count] = (mn_ranked){bits, count};
        count += bits > 0;
    }
    mn_sort_ranked(reaches, count);
    return 0.8f * distances[reaches[count / 10].index];
}

// Returns the mean distance. A horn or a tuft is no part of the skull's shape, and is cut short.
static float trace(const mn_survey *s, vec3 from, outline *line) {
    float sum = 0, least = least_reach(s, from);
    line->count = 0;
    for (uint32_t i = 0; i < UPPER_RAYS; i++) {
        line->points[line->count] = mn_ray_direction(i);
        float distance = reach_of_skull(s, from, i, least);
        if (distance > 0)
            sum += line->distances[line->count++] = distance;
    }
    float mean = sum / (float)u_max(line->count, 1);
    for (uint32_t i = 0; i < line->count; i++)
        line->points[i] = v3_step(from, line->points[i], f_min(line->distances[i], 1.5f * mean));
    return mean;
}

// As in mane_find_head, a cap is deepened to its own half width. What lies below the cap counts
// for less the lower it is, so that no small change in the mesh makes the head jump.
static mane_head fit_cap(const outline *line, float radius) {
    float top = box_of(line->points, line->count).high.y;
    box cap = box_empty();
    for (int round = 0; round < 12; round++) {
        cap = box_empty();
        for (uint32_t i = 0; i < line->count; i++) {
            vec3 p = line->points[i];
            cap = box_union(cap, box_padded((box){p, p}, -3 * f_max(top - radius - p.y, 0)));
        }
        radius = (box_size(cap).x + box_size(cap).z) / 4;
    }
    return (mane_head){{box_center(cap).x, top - radius, box_center(cap).z}, radius, {0, 0, 1}};
}

// True if most rays from the last centre meet the skull, at about its radius.
static bool close_in(const mn_survey *s, vec3 from, mane_head *head) {
    outline line;
    float mean = 0;
    for (int round = 0; round < ROUNDS; round++, from = head->center) {
        mean = trace(s, from, &line);
        if (line.count < UPPER_RAYS / 4)
            return false;
        *head = fit_cap(&line, mean);
    }
    return line.count > UPPER_RAYS / 2 && mean > 0.6f * head->radius && mean < 1.4f * head->radius;
}

// A mesh that was mirrored on export winds the wrong way, so that rays seem to enter it.
static bool close_in_either_way(mn_survey *s, vec3 from, mane_head *head) {
    s->whole.outward = 1;
    if (close_in(s, from, head))
        return true;
    s->whole.outward = -1;
    bool found = close_in(s, from, head);
    s->whole.outward = found ? -1 : 1;
    return found;
}

// Of the head's triangles that lie above a level.
static vec3 middle_above(const mn_survey *s, float level, vec3 fallback) {
    vec3 middle = fallback;
    float area = 0;
    for (uint32_t i = 0; i < s->model.triangle_count; i++) {
        float own = v3_length(area_vector(&s->whole.mesh, i));
        if (is_head_skin(&s->facets[i]) && own > 0 && middle_of(&s->whole.mesh, i).y > level) {
            area += own;
            middle = v3_lerp(middle, middle_of(&s->whole.mesh, i), own / area);
        }
    }
    return middle;
}

// The box about the skin where a level cuts it, in head space.
static box slice_at(const mn_survey *s, const mane_head *head, float level) {
    box bounds = box_empty();
    for (uint32_t i = 0; i < s->model.triangle_count; i++)
        for (int k = 0; k < 3 && s->facets[i].role <= MANE_ROLE_CLOTHES && !s->facets[i].hidden;
             k++) {
            vec3 a = head_point(head, corner_of(&s->whole.mesh, i, k));
            vec3 b = head_point(head, corner_of(&s->whole.mesh, i, (k + 1) % 3));
            if ((a.y > level) != (b.y > level))
                bounds = box_with(bounds, v3_lerp(a, b, (level - a.y) / (b.y - a.y)));
        }
    return bounds;
}

// With no bones to vouch for it, a head must stand clear of its body, and have a body that a head
// could have: a teapot's knob is on something far too deep, and its belly has a spout.
static mn_likeness judge(const mn_survey *s, const mane_head *head) {
    float narrowest = FLT_MAX, widest = 0, thickest = 0, beside = 0;
    for (int step = -2; step <= 12; step++) {
        box slice = slice_at(s, head, -0.25f * (float)step);
        if (box_is_empty(slice))
            continue;
        float longer = f_max(box_size(slice).x, box_size(slice).z);
        float shorter = f_min(box_size(slice).x, box_size(slice).z);
        beside = step <= 2 ? f_max(beside, longer) : beside;
        narrowest = step >= 4 && step <= 8 ? f_min(narrowest, longer) : narrowest;
        widest = step >= 9 ? f_max(widest, longer) : widest;
        thickest = f_max(thickest, shorter);
    }
    if (beside > 3.2f || thickest > 4.5f)
        return NO_HEAD;
    return narrowest < 0.85f * beside && widest > 0.9f * narrowest ? LIKE_A_HEAD : LIKE_A_BALL;
}

// The top of a figure may be a hat, so each tenth of the way down is tried in turn.
static mn_likeness search_from_top(mn_survey *s, mane_head *head) {
    mn_likeness best = NO_HEAD;
    float height = box_size(s->bounds).y;
    for (int tenths = 1; tenths <= 8 && best == NO_HEAD; tenths *= 2) {
        float level = s->bounds.high.y - 0.1f * (float)tenths * height;
        if (close_in_either_way(s, middle_above(s, level, box_center(s->bounds)), head) &&
            head->radius > 0.02f * height)
            best = judge(s, head);
    }
    return best;
}

mn_likeness mn_find_skull(mn_survey *s, const vec3 *joint, mane_head *head) {
    if (!joint)
        return search_from_top(s, head);
    // A hat or long hair with no name may draw the middle out of the skull, and the joint is in it.
    vec3 middle = middle_above(s, -FLT_MAX, *joint);
    return close_in_either_way(s, v3_lerp(*joint, middle, 0.6f), head) ||
                   close_in_either_way(s, middle, head)
               ? LIKE_A_HEAD
               : NO_HEAD;
}
