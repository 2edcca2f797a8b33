// Finding the skull. From inside a head, the first surface that a ray leaves by is the skull,
// whichever meshes it is made of and whatever lies over it.
#include "character/head.h"
#include "character/survey.h"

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

typedef enum layer { INNERMOST, OUTERMOST } layer;

// Where a ray leaves the skin. Modelled hair counts only where there is no skin. 0 if the ray
// meets neither.
static float reach_of_skull(const mn_survey *s, vec3 from, uint32_t ray, layer which) {
    mn_hit hits[MOST_HITS];
    uint32_t count = mn_cast(&s->whole, from, mn_ray_direction(ray), FLT_MAX, hits);
    float of_skin = 0, of_hair = 0;
    for (uint32_t i = 0; i < count && (of_skin == 0 || which == OUTERMOST); i++) {
        const mn_facet *facet = &s->facets[hits[i].triangle];
        if (hits[i].leaves && is_head_skin(facet))
            of_skin = hits[i].distance;
        else if (hits[i].leaves && facet->on_head && !facet->hidden && of_hair == 0)
            of_hair = hits[i].distance;
    }
    return of_skin > 0 ? of_skin : of_hair;
}

// Returns the mean distance. A horn or a tuft is no part of the skull's shape, and is cut short.
static float trace(const mn_survey *s, vec3 from, layer which, outline *line) {
    float sum = 0;
    line->count = 0;
    for (uint32_t i = 0; i < UPPER_RAYS; i++) {
        line->points[line->count] = mn_ray_direction(i);
        float distance = reach_of_skull(s, from, i, which);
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

// Whether there is more skin all round, even before the face, as there is round the ball of a
// doll's neck.
static bool is_enclosed(const mn_survey *s, const mane_head *head) {
    uint32_t count = 0;
    float sum = 0;
    for (uint32_t ray = 0; ray < UPPER_RAYS; ray++) {
        float reach = reach_of_skull(s, head->center, ray, OUTERMOST) / head->radius;
        count += reach > 1.1f;
        sum += reach;
    }
    return count > UPPER_RAYS * 96 / 100 && sum > 1.5f * UPPER_RAYS;
}

// True if most rays from the last centre meet the skull, at about its radius.
static bool close_in(const mn_survey *s, vec3 from, layer which, mane_head *head) {
    outline line;
    float mean = 0;
    for (int round = 0; round < ROUNDS; round++, from = head->center) {
        mean = trace(s, from, which, &line);
        if (line.count < UPPER_RAYS / 4)
            return false;
        *head = fit_cap(&line, mean);
    }
    mane_head outer;
    if (which == INNERMOST && is_enclosed(s, head) && close_in(s, head->center, OUTERMOST, &outer))
        *head = outer;
    else if (mean < 0.6f * head->radius || mean > 1.4f * head->radius)
        return false;
    return line.count > UPPER_RAYS / 2;
}

// A mesh that was mirrored on export winds the wrong way, so that rays seem to enter it.
static bool close_in_either_way(mn_survey *s, vec3 from, mane_head *head) {
    s->whole.outward = 1;
    if (close_in(s, from, INNERMOST, head))
        return true;
    s->whole.outward = -1;
    bool found = close_in(s, from, INNERMOST, head);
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

// How far the skin is from a head's axis at a level, in radii and on the mean. 0 if it is open.
static float girth_at(const mn_survey *s, const mane_head *head, float level) {
    enum { RAYS = 16 };
    vec3 from = v3_step(head->center, v3(0, head->radius, 0), level);
    float sum = 0;
    uint32_t met = 0;
    for (uint32_t i = 0; i < RAYS; i++) {
        mn_hit hits[MOST_HITS];
        vec3 way = v3_unit(v3_across(mn_ray_direction(RAY_COUNT / 2 + i), v3(0, 1, 0)));
        uint32_t count = mn_cast(&s->whole, from, way, FLT_MAX, hits), first = 0;
        while (first < count && !hits[first].leaves)
            first++;
        // An arm counts for no more than a shoulder.
        sum += first < count ? f_min(hits[first].distance / head->radius, 3) : 0;
        met += first < count;
    }
    return met >= RAYS * 3 / 4 ? sum / (float)met : 0;
}

// With no bones to vouch for it, a head must have a neck, and under that a body that is not far
// too deep for it, as a teapot is for its knob. Returns how far the head overhangs the neck, or 0.
static float overhang(const mn_survey *s, const mane_head *head) {
    float neck = 1, body = 0;
    for (int step = 4; step <= 14; step++) {
        float girth = girth_at(s, head, -0.25f * (float)step);
        neck = step <= 9 && girth > 0 ? f_min(neck, girth) : neck;
        body = step >= 10 ? f_max(body, girth) : body;
    }
    return neck < 0.9f && body > 0.9f * neck && body < 2.4f ? (1 - neck) * head->radius : 0;
}

// The mean of how far the skull is from its ball, in radii: 0.05 to 0.15 for most, and 0.22 for a
// cube.
static float roughness(const mn_survey *s, const mane_head *head) {
    float sum = 0;
    for (uint32_t ray = 0; ray < UPPER_RAYS; ray++)
        sum += f_min(fabsf(reach_of_skull(s, head->center, ray, INNERMOST) / head->radius - 1), 1);
    return sum / UPPER_RAYS;
}

// Or it must be much like a ball, with no spout or handle.
static bool is_like_a_ball(const mn_survey *s, const mane_head *head) {
    float height = box_size(s->bounds).y / head->radius, widest = 0;
    for (int step = -2; step <= 2; step++)
        widest = f_max(widest, v3_largest(box_size(slice_at(s, head, 0.25f * (float)step))));
    return widest < (height > 1.9f ? 3 : 2.6f) && girth_at(s, head, -2.5f) < 2.4f;
}

// At the top of a figure there may be a hat or a bun, so the search starts from several depths.
static mn_likeness search_from_top(mn_survey *s, mane_head *head) {
    mn_likeness best = NO_HEAD;
    float height = box_size(s->bounds).y, top = s->bounds.high.y, most = 0, outward = 1;
    for (int tenths = 1; tenths <= 8; tenths *= 2) {
        mane_head tried;
        vec3 from = middle_above(s, top - 0.1f * (float)tenths * height, box_center(s->bounds));
        if (!close_in_either_way(s, from, &tried) || tried.radius < 0.02f * height ||
            roughness(s, &tried) > 0.25f)
            continue;
        float gap = top - tried.center.y - tried.radius, own = overhang(s, &tried);
        // Only what is clearly the best head so far may have a tall hat over it.
        if (gap > f_max(0.1f * height, own > 2 * most ? 1.2f * tried.radius : 0))
            continue;
        if (own > 1.1f * most || (best == NO_HEAD && is_like_a_ball(s, &tried))) {
            best = own > 0 && roughness(s, &tried) < 0.16f ? LIKE_A_HEAD : LIKE_A_BALL;
            most = own;
            outward = s->whole.outward;
            *head = tried;
        }
    }
    s->whole.outward = outward;
    return best;
}

mn_likeness mn_find_skull(mn_survey *s, const vec3 *joint, mane_head *head) {
    if (!joint)
        return search_from_top(s, head);
    // The joint may be in a neck that ends inside the head, and a hat or long hair with no name may
    // draw the middle of the skin out of the skull. So the search starts near each.
    vec3 middle = middle_above(s, -FLT_MAX, *joint);
    bool found = close_in_either_way(s, v3_lerp(*joint, middle, 0.6f), head);
    if (found && v3_distance(head->center, middle) < head->radius)
        return LIKE_A_HEAD;
    mane_head other;
    float outward = s->whole.outward;
    if (close_in_either_way(s, middle, &other) && (!found || roughness(s, &other) < 0.25f)) {
        *head = other;
        return LIKE_A_HEAD;
    }
    s->whole.outward = outward;
    return found ? LIKE_A_HEAD : NO_HEAD;
}
