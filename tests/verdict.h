// What can go wrong with long hair on a running figure, measured a frame at a time.
#ifndef TESTS_VERDICT_H
#define TESTS_VERDICT_H

#include "support.h"

#include "base/memory.h"
#include "base/nearest.h"

// The worst of each over the frames so far.
typedef struct verdict {
    double risen;   // the share of tips that are above their roots
    double inside;  // the share of points that are over 2 mm inside the body
    double stretch; // of a segment, as a factor on its groomed length
    double jump;    // how much farther a point has gone in a frame than its guides and neighbours
    double travel;  // not the worst but the sum: how far the mean tip has gone about its root
    vec3 *last;
} verdict;

typedef struct crossing {
    const mane_mesh *mesh;
    vec3 origin, way;
    int depth;
} crossing;

static inline float count_crossing(void *context, uint32_t triangle) {
    crossing *ray = context;
    vec3 p[3];
    for (int k = 0; k < 3; k++)
        p[k] = v3_sub(ray->mesh->positions[ray->mesh->indices[3 * triangle + k]], ray->origin);
    int side = v3_dot(p[0], v3_cross(v3_sub(p[1], p[0]), v3_sub(p[2], p[0]))) > 0 ? 1 : -1;
    bool meets = true;
    for (int k = 0; k < 3; k++)
        meets &= (float)side * v3_dot(ray->way, v3_cross(p[k], p[(k + 1) % 3])) > 0;
    ray->depth += meets ? side : 0;
    return FLT_MAX;
}

// How many of the mesh's pieces a point is in: the middle count of three rays, since some are open.
static inline int pieces_around(const mane_mesh *mesh, const mn_tree *triangles, vec3 point) {
    const vec3 ways[] = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    int least = INT32_MAX, most = INT32_MIN, sum = 0;
    for (int k = 0; k < 3; k++) {
        crossing ray = {mesh, point, ways[k], 0};
        mn_tree_cast(triangles, point, ways[k], FLT_MAX, count_crossing, &ray);
        least = ray.depth < least ? ray.depth : least;
        most = ray.depth > most ? ray.depth : most;
        sum += ray.depth;
    }
    return sum - least - most;
}

// Looks at every so many points.
static inline void judge_depth(verdict *v, const mane_mesh *mesh, const vec3 *points,
                               uint32_t count, uint32_t every) {
    const float margin = 2e-3f * 2e-3f;
    mane_allocator allocator;
    mn_tree triangles;
    assert_ok(mn_take_allocator(&allocator, NULL, NULL));
    assert_true(
        mn_tree_build(&triangles, mesh->triangle_count, mn_triangle_bounds, mesh, &allocator));
    uint32_t inside = 0, looked = 0;
    for (uint32_t i = 0; i < count; i += every, looked++) {
        int pieces = pieces_around(mesh, &triangles, points[i]);
        inside +=
            pieces > 1 ||
            (pieces == 1 && mn_nearest_spot(mesh, &triangles, points[i], margin).squared >= margin);
    }
    v->inside = worse(v->inside, (double)inside / looked);
    mn_tree_release(&triangles, &allocator);
}

// The farthest that a point of the strands with the nearest few roots has gone.
static inline float move_of_neighbours(const verdict *v, const mane_strands *rest,
                                       const vec3 *points, uint32_t strand, uint32_t joint) {
    float passed = 0, farthest = 0;
    for (int k = 0; k < 8; k++) {
        float nearest = FLT_MAX;
        uint32_t at = 0;
        for (uint32_t i = 0; i < rest->count; i++) {
            float apart =
                v3_distance(rest->points[rest->offsets[i]], rest->points[rest->offsets[strand]]);
            if (apart > passed && apart < nearest)
                nearest = apart, at = rest->offsets[i] + joint;
        }
        passed = nearest;
        farthest = f_max(farthest, v3_distance(points[at], v->last[at]));
    }
    return farthest;
}

// All strands must have as many points. Only a jump that could pass 2 cm is looked into.
static inline void judge_moves(verdict *v, mane_hair *hair, const vec3 *points) {
    const mane_strands *rest = mane_hair_strands(hair);
    const uint32_t *guides = mane_hair_guides(hair, NULL), each = rest->offsets[1];
    mane_lead *leads = malloc(rest->count * sizeof *leads);
    assert_ok(mane_hair_read_leads(hair, leads, rest->count, NULL));
    for (uint32_t i = 0; i < rest->count; i++) {
        uint32_t root = i * each, tip = root + each - 1;
        v->travel +=
            v3_distance(v3_sub(points[tip], points[root]), v3_sub(v->last[tip], v->last[root])) /
            (double)rest->count;
        for (uint32_t joint = 1; joint < each; joint++) {
            float own = v3_distance(points[root + joint], v->last[root + joint]), others = 0;
            for (int k = 0; k < 3; k++) {
                uint32_t at = guides[leads[i].guides[k]] * each + joint;
                if (leads[i].weights[k] > 0)
                    others = f_max(others, v3_distance(points[at], v->last[at]));
            }
            if (own - others > 0.02f)
                others = f_max(others, move_of_neighbours(v, rest, points, i, joint));
            v->jump = worse(v->jump, own - others);
        }
    }
    free(leads);
}

// Free `last` after the last frame.
static inline void judge_frame(verdict *v, mane_hair *hair, const vec3 *points) {
    const mane_strands *rest = mane_hair_strands(hair);
    uint32_t risen = 0;
    for (uint32_t i = 0; i < rest->count; i++) {
        risen += points[rest->offsets[i + 1] - 1].y > points[rest->offsets[i]].y;
        for (uint32_t p = rest->offsets[i] + 1; p < rest->offsets[i + 1]; p++)
            v->stretch = worse(v->stretch, v3_distance(points[p - 1], points[p]) /
                                               v3_distance(rest->points[p - 1], rest->points[p]));
    }
    v->risen = worse(v->risen, (double)risen / rest->count);
    size_t size = rest->offsets[rest->count] * sizeof(vec3);
    if (v->last)
        judge_moves(v, hair, points);
    else
        v->last = malloc(size);
    memcpy(v->last, points, size);
}

static inline void assert_sound(const verdict *v, double seconds) {
    print_message("%.2f %% of tips risen, %.3f %% of points inside, stretch %.2f, jump %.1f cm; "
                  "tips go %.2f m/s\n",
                  100 * v->risen, 100 * v->inside, v->stretch, 100 * v->jump, v->travel / seconds);
    assert_below(v->risen, 0.01);
    assert_below(v->inside, 0.001);
    assert_below(v->stretch, 1.5);
    assert_below(v->jump, 0.03);
    assert_above(v->travel / seconds, 0.4);
}

#endif
