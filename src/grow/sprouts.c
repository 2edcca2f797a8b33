// Growing clumps and strands from their roots. Each strand follows a course of its own, drawn
// toward its clumps'.
#include "grow/grower.h"

#include "grow/curve.h"
#include "grow/drives.h"
#include "grow/head.h"

static vec3 first_direction(const mane_grow_def *def, const mn_root *root, vec3 combed, vec3 tilt) {
    vec3 direction = v3_unit_or(
        v3_step(v3_scale(combed, turn_cos(def->lift / 4)), root->normal, turn_sin(def->lift / 4)),
        root->normal);
    direction = v3_unit_or(v3_lerp(direction, v3(0, 1, 0), def->upright), root->normal);
    return v3_unit(v3_step(direction, tilt, def->tousle));
}

// `jitter`, in the unit ball, sets a strand apart from the rest of its clump.
static mn_sprout sprout_of(const mn_grower *g, const mane_grow_def *def, const mn_root *root,
                           mn_combing combing, const mn_clump *clump, vec3 jitter) {
    mn_sprout sprout = {def, root->position, .combing = combing};
    sprout.combing.in_front = clump->combing.in_front;
    sprout.direction =
        first_direction(def, root, combing.direction, v3_step(clump->tilt, jitter, 0.25f));
    // Hair from higher up lies over hair from lower down.
    float rank = 1 - (g->root_bounds.high.y - root->position.y) /
                         f_max(box_size(g->root_bounds).y, def->clearance);
    float layer = (0.3f + 0.7f * rank) * (0.6f + 0.3f * clump->layer + 0.1f * jitter.x);
    sprout.height = def->volume * layer * (combing.in_fringe ? 0.6f : 1) + def->curl_radius +
                    def->dreadlock_radius;
    const mn_tie *tie = combing.tie;
    if (tie) {
        vec3 side = v3_unit(v3_across(v3_sub(root->position, tie->def.point), tie->axis));
        vec3 place = v3_step(v3_scale(side, 0.8f * sqrtf(clump->layer)), jitter, 0.2f);
        sprout.height += tie->def.kind == MANE_TIE_CLIP ? def->volume : 0;
        sprout.knot = v3_step(tie->def.point, place, tie->def.radius);
        sprout.place =
            v3(v3_dot(place, tie->side), v3_dot(place, v3_cross(tie->side, tie->axis)), 0);
        sprout.direction = v3_unit(v3_step(tie->axis, place, 0.4f));
    }
    return sprout;
}

// Across a parting, the edge of a fringe, or a thin part of the body.
static bool is_stranger(const mn_clump *clump, const mn_root *root, const mn_combing *combing) {
    return clump->combing.in_fringe != combing->in_fringe || clump->combing.tie != combing->tie ||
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

// The nearest of the narrowest clumps that have been traced.
static const mn_clump *choose_clump(const mn_grower *g, const mn_root *root,
                                    const mn_combing *combing, rng *random) {
    const mn_clump_level *level = &g->levels[g->level_count - 1];
    // Locks with sharp borders would bare the skin between them, as only dreadlocks do.
    float blur = g->taken.def.dreadlock_radius > 0 ? 0.2f : 0.4f;
    vec3 from = v3_step(root->position, rng_in_ball(random), blur * level->size);
    clump_search s = {level->clumps, level->clumps, root, combing, from, FLT_MAX};
    mn_tree_search(&level->tree, from, s.cost, visit_clump, &s);
    return s.best;
}

static const mn_clump *widest(const mn_clump *clump) {
    while (clump->parent)
        clump = clump->parent;
    return clump;
}

// Fills in the def that holds at a root, and combs its hair.
static mn_combing comb(const mn_grower *g, const mn_root *root, mane_grow_def *def, rng *random) {
    *def = g->taken.def;
    mn_drive_numbers(def, &g->terrain, root);
    const mn_tie *tie = g->tie_count ? mn_choose_tie(def, &g->terrain, g->ties, g->tie_count, root,
                                                     rng_unit(random))
                                     : NULL;
    return mn_comb(def, &g->terrain, root, tie);
}

void mn_trace_clumps(void *context, uint32_t batch, uint32_t worker) {
    (void)worker;
    const mn_grower *g = context;
    const mn_clump_level *level = &g->levels[g->level_count];
    uint32_t first = batch * COURSES_AT_ONCE, count = u_min(level->count - first, COURSES_AT_ONCE);
    mane_grow_def defs[COURSES_AT_ONCE];
    mn_sprout sprouts[COURSES_AT_ONCE] = {0};
    mn_course courses[COURSES_AT_ONCE];
    for (uint32_t i = 0; i < count; i++) {
        mn_clump *clump = &level->clumps[first + i];
        rng random =
            rng_stream(g->taken.def.seed, (g->level_count + 1) * MANE_MAX_STRANDS + first + i);
        clump->root = g->roots[first + i];
        clump->combing = comb(g, &clump->root, &defs[i], &random);
        clump->tilt = rng_in_ball(&random);
        clump->layer = rng_unit(&random);
        clump->shortness = rng_unit(&random);
        clump->seed = rng_bits(&random);
        if (g->level_count)
            clump->parent = choose_clump(g, &clump->root, &clump->combing, &random);
        sprouts[i] = sprout_of(g, &defs[i], &clump->root, clump->combing, widest(clump),
                               clump->parent ? clump->tilt : v3_splat(0));
    }
    mn_trace_fall(&g->ground, sprouts, count, courses);
    for (uint32_t i = 0; i < count; i++)
        level->clumps[first + i].course = courses[i];
}

// Where a region thins out, some of its strands are down: short, fine and lying by themselves.
// Gives the factor on a strand's width.
static float feather(const mn_grower *g, mane_grow_def *def, const mn_root *root,
                     mn_combing *combing, rng *random) {
    float thinness = def->feathering * (1 - root->density);
    if (thinness <= 0)
        return 1;
    float chance = rng_unit(random), own = rng_unit(random);
    if (chance >= thinness * sqrtf(thinness))
        return 1 - 0.8f * thinness;
    const mane_head *head = g->terrain.head;
    def->length = f_min(0.7f * def->length, head ? 0.24f * head->radius : FLT_MAX) *
                  (0.2f + 0.8f * own * own);
    def->lift *= combing->tie ? 0 : 0.5f;
    def->volume = f_min(def->volume, 0.15f * def->length);
    def->curl_radius = f_min(def->curl_radius, 0.12f * def->length);
    def->frizz = f_min(def->frizz, 0.015f * def->length);
    def->tousle = 0.1f;
    combing->direction =
        v3_unit_or(v3_across(v3_step(combing->direction, rng_in_ball(random), 0.25f), root->normal),
                   combing->direction);
    def->wave = def->dreadlock_radius = def->clump = def->inner_clump = def->flyaways = 0;
    def->droop = def->droop > 0 ? 0.4f / def->length : def->droop;
    combing->tie = NULL;
    return 0.15f + 0.25f * own;
}

// Hair that is rooted under a hat is pressed flat by it.
static void keep_under_hat(const mane_grow_def *def, vec3 *points) {
    const mn_scalp_map *scalp = &def->character->scalp;
    for (uint32_t i = 1; i <= def->segments; i++)
        points[i] =
            mn_under_hat(scalp, scalp->head.center, points[0], points[i], 2 * def->clearance);
}

static void keep_clear(const mn_ground *ground, const mane_grow_def *def, vec3 *points,
                       vec3 escape) {
    const mn_leeway leeway = {def->clearance, 0.5f * def->length + 4 * def->clearance, escape};
    mn_touch touches[MANE_MAX_GROWN_SEGMENTS];
    ground->feel(ground->field, points + 1, def->segments, touches);
    for (uint32_t i = 1; i <= def->segments; i++) {
        points[i] = mn_ground_clear(ground, points[i], touches[i - 1], &leeway);
        // Two points may be pushed to one place, or lie closer than floats can tell apart.
        float least = 1e-3f * def->length / (float)def->segments + 1e-6f * v3_length(points[i]);
        float stride = 2 * least;
        while (v3_distance(points[i], points[i - 1]) < least) {
            vec3 moved = v3_step(points[i], escape, stride);
            points[i] = mn_ground_clear(ground, moved, ground_touch(ground, moved), &leeway);
            stride *= 2;
        }
    }
}

static void set_attributes(const mn_grower *g, const mane_grow_def *def, uint32_t strand,
                           float fineness) {
    mane_groom *groom = g->groom;
    uint32_t first = strand * (def->segments + 1);
    groom->offsets[strand + 1] = first + def->segments + 1;
    if (groom->root_uvs)
        groom->root_uvs[strand] = g->roots[strand].uv;
    for (uint32_t i = 0; groom->opacities && i <= def->segments; i++)
        groom->opacities[first + i] = fineness;
    for (uint32_t i = 0; groom->widths && i <= def->segments; i++) {
        float share = (float)i / (float)def->segments;
        mane_grow_def room;
        const mane_grow_def *here = mn_drive_along(def, share, &room);
        groom->widths[first + i] = fineness * here->width * (1 - here->taper * share * share);
    }
}

// `ties` is NULL only if the hair has neither ties nor dreadlocks.
static void shape(const mn_grower *g, const mn_strand *strand, const mn_course *lead, rng *random,
                  vec3 *points, uint16_t *ties) {
    const mn_tie *tie = strand->sprout->combing.tie;
    uint32_t segments = strand->def->segments;
    if (tie) {
        mn_shape_lead(strand, lead, random, points, tie->knot);
        for (uint32_t i = 0; i <= tie->knot; i++)
            ties[i] = MANE_PINNED;
        points += tie->knot, ties += tie->knot, segments -= tie->knot;
    }
    if (tie && tie->def.kind == MANE_TIE_BRAID) {
        mn_shape_braid(strand, random, points, ties, segments);
    } else if (tie && tie->def.kind == MANE_TIE_BUN) {
        mn_shape_bun(strand, random, points, ties, segments);
    } else if (strand->def->dreadlock_radius > 0 && !strand->stranger) {
        mn_shape_dreadlock(strand, random, points, segments);
        uint32_t lock = (uint32_t)(strand->clumps[0] - g->levels[0].clumps);
        for (uint32_t i = tie ? 1 : 0; i <= segments; i++)
            ties[i] = (uint16_t)(UINT16_MAX - lock);
    } else if (tie) {
        mn_shape_tail(strand, random, points, ties, segments);
    } else {
        mn_shape_strand(strand, random, points, segments);
    }
}

void mn_grow_strands(void *context, uint32_t batch, uint32_t worker) {
    (void)worker;
    const mn_grower *g = context;
    uint32_t first = batch * COURSES_AT_ONCE,
             count = u_min(g->taken.def.count - first, COURSES_AT_ONCE);
    rng randoms[COURSES_AT_ONCE];
    float finenesses[COURSES_AT_ONCE];
    mane_grow_def defs[COURSES_AT_ONCE];
    mn_strand strands[COURSES_AT_ONCE];
    mn_sprout sprouts[COURSES_AT_ONCE] = {0};
    mn_course leads[COURSES_AT_ONCE], falls[COURSES_AT_ONCE];
    for (uint32_t i = 0; i < count; i++) {
        const mn_root *root = &g->roots[first + i];
        randoms[i] = rng_stream(g->taken.def.seed, first + i);
        mn_combing combing = comb(g, root, &defs[i], &randoms[i]);
        const mn_clump *clump = choose_clump(g, root, &combing, &randoms[i]),
                       *outer = widest(clump);
        strands[i] = (mn_strand){&defs[i], &sprouts[i], &falls[i],
                                 .stranger = is_stranger(outer, root, &combing)};
        for (uint32_t level = g->level_count; level-- > 0; clump = clump->parent)
            strands[i].clumps[level] = clump;
        finenesses[i] = feather(g, &defs[i], root, &combing, &randoms[i]);
        // A feathered fringe is also thinned at its ends.
        if (combing.in_fringe)
            defs[i].length_variation = f_max(defs[i].length_variation, 0.16f * defs[i].feathering);
        sprouts[i] = sprout_of(g, &defs[i], root, combing, outer, rng_in_ball(&randoms[i]));
    }
    if (g->tie_count)
        mn_trace_to_tie(&g->ground, sprouts, count, leads);
    mn_trace_fall(&g->ground, sprouts, count, falls);

    for (uint32_t i = 0; i < count; i++) {
        const mane_grow_def *def = &defs[i];
        size_t start = (size_t)(first + i) * (def->segments + 1);
        vec3 *points = g->groom->points + start;
        shape(g, &strands[i], &leads[i], &randoms[i], points,
              g->groom->ties ? g->groom->ties + start : NULL);
        if (def->character && g->taken.on_scalp)
            keep_under_hat(def, points);
        keep_clear(&g->ground, def, points, g->roots[first + i].normal);
        set_attributes(g, def, first + i, finenesses[i]);
    }
}
