// VRM's spring bones, as VRMC_springBone 1.0 defines them, and a pattern search (Hooke and Jeeves,
// 1961) for the settings with which they follow simulated strands best.
#include "chains/chains.h"

enum { STIFFNESS, DRAG, GRAVITY, SETTINGS, COARSE_STEPS = 3, HALVINGS = 5, MOST_MOVES = 8 };

#define MOST_RADIUS 0.2f // of the head's
#define STRAYING_COST 5

typedef struct fitting {
    const mn_bone_chain *chain;
    const mn_trial *trial;
    const vec3 *targets; // the chain's points in the first frame
    size_t stride;       // to those of the next
    uint32_t sphere_count;
    mn_body_sphere spheres[MOST_SPHERES]; // those within its reach
    float radius;
    float swing; // of the rods
} fitting;

// Each from 0 to 1, across the range that VRM's editors offer.
typedef struct settings {
    float values[SETTINGS];
} settings;

static mane_fitted_spring spring_of(settings s) {
    const float *v = s.values;
    return (mane_fitted_spring){.stiffness = 0.05f + 3.95f * v[STIFFNESS] * v[STIFFNESS],
                                .drag = 0.05f + 0.9f * v[DRAG] * v[DRAG],
                                .gravity = 2 * v[GRAVITY] * v[GRAVITY]};
}

static vec3 at_length(vec3 head, vec3 toward, float length) {
    return v3_step(head, v3_unit(v3_sub(toward, head)), length);
}

static vec3 pushed_out(const fitting *f, vec3 head, vec3 tail, float length) {
    for (const mn_body_sphere *ball = f->spheres; ball < f->spheres + f->sphere_count; ball++) {
        vec3 away = v3_sub(tail, ball->center);
        float least = ball->radius + f->radius;
        if (v3_dot(away, away) < least * least)
            tail = at_length(head, at_length(ball->center, tail, least), length);
    }
    return tail;
}

// The root mean square of how far the joints are from the rods, and from where rigid ones would be.
typedef struct outcome {
    float misfit, swing;
} outcome;

// With no spring the joints are rigid.
static outcome outcome_of(const fitting *f, const mane_fitted_spring *spring) {
    const mn_bone_chain *chain = f->chain;
    vec3 now[MOST_CHAIN_JOINTS], before[MOST_CHAIN_JOINTS]; // in the world
    memcpy(now, chain->points, sizeof now);
    memcpy(before, chain->points, sizeof before);
    float misfit = 0, swing = 0;
    for (size_t frame = 0; frame < TRIAL_FRAMES; frame++) {
        // The bones are worked out in the body's space, where the spheres stay put.
        quat to_world = f->trial->turns[frame], to_body = q_inverse(to_world), turn = q_identity();
        vec3 shift = f->trial->shifts[frame], head = chain->points[chain->resting];
        for (uint32_t i = chain->resting + 1; i < chain->count; i++) {
            vec3 tail = chain->points[i];
            if (spring) {
                float length = chain->lengths[i] - chain->lengths[i - 1];
                vec3 axis = q_rotate(turn, v3_unit(v3_sub(tail, chain->points[i - 1])));
                tail = v3_step(now[i], v3_sub(now[i], before[i]), 1 - spring->drag);
                tail.y -= spring->gravity / TRIAL_RATE;
                tail = v3_step(q_rotate(to_body, v3_sub(tail, shift)), axis,
                               spring->stiffness / TRIAL_RATE);
                tail = pushed_out(f, head, at_length(head, tail, length), length);
                turn = q_mul(q_between(axis, v3_unit(v3_sub(tail, head))), turn);
            }
            head = tail;
            before[i] = now[i];
            now[i] = v3_add(q_rotate(to_world, tail), shift);
            vec3 off = v3_sub(now[i], f->targets[frame * f->stride + i]);
            vec3 swung = v3_sub(tail, chain->points[i]);
            misfit += v3_dot(off, off);
            swing += v3_dot(swung, swung);
        }
    }
    float count = (float)(TRIAL_FRAMES * (chain->count - 1 - chain->resting));
    return (outcome){sqrtf(misfit / count), sqrtf(swing / count)};
}

// The search for one setting that suits some chains.
typedef struct search {
    const fitting *chains;
    uint32_t count;
    const settings *shared; // that it should stay near, or NULL
    settings best;
    float least;
} search;

static bool improves(search *s, settings tried) {
    mane_fitted_spring spring = spring_of(tried);
    float cost = 0, straying = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        // A spring that cannot keep time with its rod should still swing as far, and not stiffen.
        outcome got = outcome_of(&s->chains[i], &spring);
        cost += got.misfit + 0.5f * fabsf(got.swing - s->chains[i].swing);
    }
    for (int k = 0; s->shared && k < SETTINGS; k++) {
        float off = tried.values[k] - s->shared->values[k];
        straying += off * off;
    }
    cost *= 1 + STRAYING_COST * straying;
    if (!(cost < s->least))
        return false;
    s->best = tried;
    s->least = cost;
    return true;
}

static settings refine(search *s) {
    for (int halving = 1; halving <= HALVINGS; halving++) {
        float step = 1.0f / (float)(COARSE_STEPS << halving);
        bool moved = true;
        for (int move = 0; moved && move < MOST_MOVES; move++) {
            moved = false;
            for (int i = 0; i < 2 * SETTINGS; i++) {
                settings tried = s->best;
                tried.values[i / 2] = f_clamp(tried.values[i / 2] + (i % 2 ? step : -step), 0, 1);
                moved |= improves(s, tried);
            }
        }
    }
    return s->best;
}

static settings fit_together(const fitting *chains, uint32_t count) {
    search s = {chains, count, .least = FLT_MAX};
    for (int i = 0; i < COARSE_STEPS * COARSE_STEPS * COARSE_STEPS; i++) {
        settings tried;
        for (int k = 0, rest = i; k < SETTINGS; k++, rest /= COARSE_STEPS)
            tried.values[k] = (float)(rest % COARSE_STEPS) / COARSE_STEPS;
        improves(&s, tried);
    }
    return refine(&s);
}

static mane_fitted_spring fit_alone(const fitting *f, settings shared) {
    search s = {f, 1, &shared, shared, FLT_MAX};
    improves(&s, shared);
    mane_fitted_spring spring = spring_of(refine(&s));
    spring.first_joint = f->chain->first_joint + f->chain->resting;
    spring.joint_count = f->chain->count - f->chain->resting;
    spring.radius = f->radius;
    spring.residual = outcome_of(f, &spring).misfit;
    spring.swing = f->swing;
    return spring;
}

static void prepare(fitting *f, const mane_chains *c, uint32_t index, const mn_trial *trial,
                    const mn_body_sphere *spheres, uint32_t sphere_count) {
    const mn_bone_chain *chain = &c->chains[index];
    *f = (fitting){chain, trial, trial->points + c->skeleton.offsets[index],
                   mn_point_count(&c->skeleton), .radius = MOST_RADIUS * c->radius};
    for (const mn_body_sphere *ball = spheres; ball < spheres + sphere_count; ball++) {
        // As groomed, it touches nothing.
        for (uint32_t i = chain->resting + 1; i < chain->count; i++)
            f->radius =
                f_clamp(v3_distance(chain->points[i], ball->center) - ball->radius, 0, f->radius);
        if (v3_distance(chain->points[0], ball->center) <
            chain->lengths[chain->count - 1] + ball->radius + f->radius)
            f->spheres[f->sphere_count++] = *ball;
    }
    f->swing = outcome_of(f, NULL).misfit;
}

// The chains of a hair are fitted together, and each may then stray only a little. Neighbours that
// swung out of step would pull the cards between them apart. False if memory is out.
static bool fit_all(mane_chains *c, const mn_trial *trial, const mn_body_sphere *spheres,
                    uint32_t sphere_count) {
    fitting *own = MN_NEW(&c->def.allocator, fitting, c->skeleton.count);
    for (uint32_t hair = 0; own && hair < c->def.hair_count; hair++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < c->skeleton.count; i++)
            if (mn_hair_of_strand(c, c->chains[i].strand) == hair)
                prepare(&own[count++], c, i, trial, spheres, sphere_count);
        settings shared = count ? fit_together(own, count) : (settings){{0}};
        for (uint32_t i = 0; i < count; i++)
            c->springs[own[i].chain - c->chains] = fit_alone(&own[i], shared);
    }
    mn_release(&c->def.allocator, own);
    return own;
}

static mane_spring_collider collider_of(const mane_chains *c, mn_body_sphere sphere) {
    affine to_node = c->def.character
                         ? affine_inverse(&c->def.character->rig.nodes[sphere.node].bind)
                         : affine_identity();
    return (mane_spring_collider){sphere.node, affine_point(&to_node, sphere.center),
                                  sphere.radius};
}

mane_status mane_chains_fit_springs(mane_chains *chains, const mane_world_def *world,
                                    mane_fitted_springs *springs, mane_error *error) {
    MN_REQUIRE(chains, error);
    MN_REQUIRE(springs, error);
    const mane_allocator *allocator = &chains->def.allocator;
    uint32_t count = chains->skeleton.count, sphere_count = 0;
    mn_body_sphere spheres[MOST_SPHERES];
    if (!chains->springs)
        chains->springs = MN_NEW(allocator, mane_fitted_spring, count);
    mn_trial trial = {.points = MN_NEW(allocator, vec3,
                                       (size_t)TRIAL_FRAMES * mn_point_count(&chains->skeleton))};
    bool has_room =
        chains->springs && trial.points && mn_fit_spheres(chains, spheres, &sphere_count);
    mane_status status = has_room ? MANE_OK : MN_OUT_OF_MEMORY(error);
    if (!status && count)
        status = mn_run_trial(chains, world, &trial, error);
    if (!status && !fit_all(chains, &trial, spheres, sphere_count))
        status = MN_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; !status && i < sphere_count; i++)
        chains->colliders[i] = collider_of(chains, spheres[i]);
    mn_release(allocator, trial.points);
    if (!status)
        *springs = (mane_fitted_springs){count, sphere_count, chains->springs, chains->colliders};
    return status;
}
