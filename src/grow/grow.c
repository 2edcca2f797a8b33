// Growing a groom: spread the roots, trace a course for each clump, and then grow every strand
// along a course of its own, drawn toward its clump's.
#include <mane/grow.h>

#include "base/error.h"
#include "base/memory.h"
#include "groom/groom.h"
#include "grow/clump.h"
#include "grow/curve.h"
#include "grow/def.h"
#include "grow/head.h"

enum { MOST_CLUMPS = 100000 };

typedef struct grower {
    mane_grow_def def;
    mane_head head;
    mn_ground ground;
    vec3 tie_axis;
    mn_root *roots;
    box root_bounds;
    uint32_t clump_count; // the clumps stand on the first roots
    mn_clump *clumps;
    mn_tree clump_tree;
    mane_groom *groom;
} grower;

static vec3 first_direction(const mane_grow_def *def, const mn_root *root, vec3 combed, vec3 tilt) {
    vec3 direction = v3_unit_or(
        v3_step(v3_scale(combed, turn_cos(def->lift / 4)), root->normal, turn_sin(def->lift / 4)),
        root->normal);
    direction = v3_unit_or(v3_lerp(direction, v3(0, 1, 0), def->upright), root->normal);
    return v3_unit(v3_step(direction, tilt, def->tousle));
}

// `jitter`, in the unit ball, sets a strand apart from the rest of its clump.
static mn_sprout sprout_of(const grower *g, const mn_root *root, mn_combing combing,
                           const mn_clump *clump, vec3 jitter) {
    const mane_grow_def *def = &g->def;
    mn_sprout sprout = {.position = root->position, .combing = combing};
    sprout.combing.in_front = clump->combing.in_front;
    sprout.direction =
        first_direction(def, root, combing.direction, v3_step(clump->tilt, jitter, 0.25f));
    // Hair from higher up lies over hair from lower down.
    float rank = 1 - (g->root_bounds.high.y - root->position.y) /
                         f_max(box_size(g->root_bounds).y, def->clearance);
    float layer = (0.3f + 0.7f * rank) * (0.6f + 0.3f * clump->layer + 0.1f * jitter.x);
    sprout.height = def->volume * layer * (combing.in_fringe ? 0.6f : 1) + def->curl_radius;
    sprout.tied = def->tied && !combing.in_fringe;
    if (sprout.tied) {
        vec3 side = v3_unit(v3_across(v3_sub(root->position, def->tie_point), g->tie_axis));
        vec3 place = v3_step(v3_scale(side, 0.8f * sqrtf(clump->layer)), jitter, 0.2f);
        sprout.knot = v3_step(def->tie_point, place, def->tie_radius);
        sprout.direction = v3_unit(v3_step(g->tie_axis, place, 0.4f));
    }
    return sprout;
}

static void trace_clumps(void *context, uint32_t batch, uint32_t worker) {
    (void)worker;
    grower *g = context;
    uint32_t first = batch * COURSES_AT_ONCE;
    uint32_t count = u_min(g->clump_count - first, COURSES_AT_ONCE);
    mn_sprout sprouts[COURSES_AT_ONCE] = {0};
    mn_course courses[COURSES_AT_ONCE];
    for (uint32_t i = 0; i < count; i++) {
        mn_clump *clump = &g->clumps[first + i];
        rng random = rng_stream(g->def.seed, MANE_MAX_STRANDS + first + i);
        clump->root = g->roots[first + i];
        clump->combing = mn_comb(&g->def, &clump->root);
        clump->tilt = rng_in_ball(&random);
        clump->layer = rng_unit(&random);
        clump->shortness = rng_unit(&random);
        clump->seed = rng_bits(&random);
        sprouts[i] = sprout_of(g, &clump->root, clump->combing, clump, v3_splat(0));
    }
    mn_trace_fall(&g->def, &g->ground, sprouts, count, courses);
    for (uint32_t i = 0; i < count; i++)
        g->clumps[first + i].course = courses[i];
}

// Across a parting, the edge of a fringe, or a thin part of the body.
static bool is_stranger(const mn_clump *clump, const mn_root *root, const mn_combing *combing) {
    return clump->combing.in_fringe != combing->in_fringe ||
           v3_dot(clump->combing.direction, combing->direction) < 0 ||
           v3_dot(clump->root.normal, root->normal) < 0;
}

typedef struct clump_search {
    const mn_clump *clumps, *best;
    const mn_root *root;
    const mn_combing *combing;
    vec3 from;
    float cost;
} clump_search;

static float visit_clump(void *context, uint32_t item) {
    clump_search *s = context;
    const mn_clump *clump = &s->clumps[item];
    vec3 away = v3_sub(clump->root.position, s->from);
    float cost = v3_dot(away, away) * (is_stranger(clump, s->root, s->combing) ? 100 : 1);
    if (cost < s->cost) {
        s->cost = cost;
        s->best = clump;
    }
    return s->cost;
}

static const mn_clump *choose_clump(const grower *g, const mn_root *root, const mn_combing *combing,
                                    rng *random) {
    // Locks with sharp borders would bare the skin between them.
    vec3 from = v3_step(root->position, rng_in_ball(random), 0.4f * g->def.clump_size);
    clump_search s = {g->clumps, g->clumps, root, combing, from, FLT_MAX};
    mn_tree_search(&g->clump_tree, from, s.cost, visit_clump, &s);
    return s.best;
}

// Hair that is rooted under a hat is pressed flat by it.
static void keep_under_hat(const mane_grow_def *def, vec3 *points) {
    const mn_scalp_map *scalp = &def->character->scalp;
    vec3 center = scalp->head.center;
    for (uint32_t i = 1; i <= def->segments; i++) {
        float headroom = mn_hat_distance(scalp, points[i]) - 2 * def->clearance;
        float distance = v3_distance(points[i], center);
        if (distance > headroom && headroom > v3_distance(points[0], center) / 2)
            points[i] = v3_lerp(center, points[i], headroom / distance);
    }
}

static void keep_clear(const grower *g, vec3 *points, vec3 escape) {
    const mane_grow_def *def = &g->def;
    const mn_leeway leeway = {def->clearance, 0.5f * def->length + 4 * def->clearance, escape};
    mn_touch touches[MANE_MAX_GROWN_SEGMENTS];
    g->ground.feel(g->ground.field, points + 1, def->segments, touches);
    for (uint32_t i = 1; i <= def->segments; i++) {
        points[i] = mn_ground_clear(&g->ground, points[i], touches[i - 1], &leeway);
        // Two points may be pushed to one place, or lie closer than floats can tell apart.
        float least = 1e-3f * def->length / (float)def->segments + 1e-6f * v3_length(points[i]);
        float stride = 2 * least;
        while (v3_distance(points[i], points[i - 1]) < least) {
            vec3 moved = v3_step(points[i], escape, stride);
            points[i] =
                mn_ground_clear(&g->ground, moved, ground_touch(&g->ground, moved), &leeway);
            stride *= 2;
        }
    }
}

static void set_attributes(const grower *g, uint32_t strand) {
    const mane_grow_def *def = &g->def;
    uint32_t first = strand * (def->segments + 1);
    g->groom->offsets[strand + 1] = first + def->segments + 1;
    if (g->groom->root_uvs)
        g->groom->root_uvs[strand] = g->roots[strand].uv;
    for (uint32_t i = 0; g->groom->widths && i <= def->segments; i++) {
        float share = (float)i / (float)def->segments;
        g->groom->widths[first + i] = def->width * (1 - def->taper * share * share);
    }
}

static void grow_strands(void *context, uint32_t batch, uint32_t worker) {
    (void)worker;
    const grower *g = context;
    const mane_grow_def *def = &g->def;
    uint32_t first = batch * COURSES_AT_ONCE, count = u_min(def->count - first, COURSES_AT_ONCE);
    rng randoms[COURSES_AT_ONCE];
    const mn_clump *clumps[COURSES_AT_ONCE];
    mn_sprout sprouts[COURSES_AT_ONCE] = {0};
    mn_course leads[COURSES_AT_ONCE], falls[COURSES_AT_ONCE];
    for (uint32_t i = 0; i < count; i++) {
        const mn_root *root = &g->roots[first + i];
        mn_combing combing = mn_comb(def, root);
        randoms[i] = rng_stream(def->seed, first + i);
        clumps[i] = choose_clump(g, root, &combing, &randoms[i]);
        sprouts[i] = sprout_of(g, root, combing, clumps[i], rng_in_ball(&randoms[i]));
    }
    if (def->tied)
        mn_trace_to_tie(def, &g->ground, sprouts, count, leads);
    mn_trace_fall(def, &g->ground, sprouts, count, falls);

    for (uint32_t i = 0; i < count; i++) {
        const mn_root *root = &g->roots[first + i];
        vec3 *points = g->groom->points + (size_t)(first + i) * (def->segments + 1);
        uint32_t knot = sprouts[i].tied ? MANE_TIE_POINT(def->segments) : 0;
        if (sprouts[i].tied)
            mn_shape_lead(def, &leads[i], clumps[i], &randoms[i], points, knot);
        mn_shape_strand(def, &falls[i], clumps[i],
                        is_stranger(clumps[i], root, &sprouts[i].combing), &randoms[i],
                        points + knot, def->segments - knot);
        if (def->character && def->region == MANE_REGION_SCALP)
            keep_under_hat(def, points);
        keep_clear(g, points, root->normal);
        set_attributes(g, first + i);
    }
}

static box root_bounds(const void *roots, uint32_t i) {
    return box_with(box_empty(), ((const mn_root *)roots)[i].position);
}

static uint32_t batches(uint32_t count) { return (count + COURSES_AT_ONCE - 1) / COURSES_AT_ONCE; }

static const mane_mesh *ground_of(const mane_grow_def *def, const mane_mesh *mesh) {
    if (!def->character)
        return mesh;
    return def->region == MANE_REGION_SCALP ? &def->character->ground : &def->character->solid;
}

// Whatever comes of it, the caller releases what the grower holds.
static mane_status grow(grower *g, const mane_mesh *mesh, mn_crew *crew, mane_error *error) {
    const mane_grow_def *def = &g->def;
    const mane_allocator *allocator = &def->allocator;
    mn_attributes attributes = {.widths = def->width > 0, .root_uvs = mesh->uvs};
    MN_TRY(mn_groom_allocate(def->count, (uint64_t)def->count * (def->segments + 1), attributes,
                             allocator, &g->groom, error));
    g->roots = MN_NEW(allocator, mn_root, def->count);
    if (!g->roots)
        return MN_OUT_OF_MEMORY(error);
    float area;
    MN_TRY(mn_spread_roots(mesh, def, g->roots, &area, error));

    float most_clumps = (float)u_min(def->count, MOST_CLUMPS);
    g->clump_count = (uint32_t)f_clamp(area / (def->clump_size * def->clump_size), 1, most_clumps);
    g->clumps = MN_NEW(allocator, mn_clump, g->clump_count);
    if (!g->clumps ||
        !mn_tree_build(&g->clump_tree, g->clump_count, root_bounds, g->roots, allocator) ||
        !mn_ground_build(&g->ground, ground_of(def, mesh), crew, allocator))
        return MN_OUT_OF_MEMORY(error);
    g->root_bounds = box_empty();
    for (uint32_t i = 0; i < def->count; i++)
        g->root_bounds = box_with(g->root_bounds, g->roots[i].position);

    mn_touch tie = ground_touch(&g->ground, def->tie_point);
    if (def->tied && tie.distance < 0)
        return MN_FAIL(error, MANE_ERROR_ARGUMENT, "tie_point lies inside the mesh");
    g->tie_axis =
        v3_unit_or(tie.normal, v3_unit(v3_sub(def->tie_point, box_center(g->root_bounds))));
    mn_crew_for(crew, trace_clumps, g, batches(g->clump_count));
    mn_crew_for(crew, grow_strands, g, batches(def->count));
    return MANE_OK;
}

mane_status mane_groom_grow(const mane_mesh *mesh, const mane_grow_def *def, mane_groom **groom,
                            mane_error *error) {
    MN_REQUIRE(groom, error);
    mane_mesh checked;
    MN_TRY(mn_take_growing_mesh(&checked, mesh, error));
    grower g = {0};
    MN_TRY(mn_take_grow_def(&g.def, &g.head, def, &checked, error));
    const mane_allocator *allocator = &g.def.allocator;
    mn_crew crew;
    MN_TRY(mn_crew_init(&crew, g.def.threads, &g.def.tasks, allocator, error));
    mane_status status = grow(&g, &checked, &crew, error);
    mn_crew_release(&crew);
    mn_ground_release(&g.ground, allocator);
    mn_tree_release(&g.clump_tree, allocator);
    mn_release(allocator, g.clumps);
    mn_release(allocator, g.roots);
    if (status == MANE_OK)
        *groom = g.groom;
    else
        mane_groom_destroy(g.groom);
    return status;
}
