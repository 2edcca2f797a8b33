// VRM's spring bones, as VRMC_springBone 1.0 defines them, and a pattern search (Hooke and Jeeves,
// 1961) for the settings with which they follow simulated strands best.
#include "chains/chains.h"

enum { STIFFNESS, DRAG, GRAVITY, SETTINGS, COARSE_STEPS = 3, HALVINGS = 5, MOST_MOVES = 8 };

#define MOST_RADIUS 0.2f // of the head's

typedef struct fitting {
    const mn_bone_chain *chain;
    const mn_trial *trial;
    const vec3 *targets; // the chain's points in the first frame
    size_t stride;       // to those of the next
    uint32_t sphere_count;
    mn_body_sphere spheres[MOST_SPHERES]; // those within its reach
    float radius;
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

// The root mean square of how far the joints are from the rods. With no spring they are rigid.
static float misfit_of(const fitting *f, const mane_fitted_spring *spring) {
    const mn_bone_chain *chain = f->chain;
    vec3 now[MOST_CHAIN_JOINTS], before[MOST_CHAIN_JOINTS]; // in the world
    memcpy(now, chain->points, sizeof now);
    memcpy(before, chain->points, sizeof before);
    float sum = 0;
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
            sum += v3_dot(off, off);
        }
    }
    return sqrtf(sum / (float)(TRIAL_FRAMES * (chain->count - 1 - chain->resting)));
}

static bool improves(const fitting *f, settings tried, settings *best, float *least) {
    mane_fitted_spring spring = spring_of(tried);
    float misfit = misfit_of(f, &spring);
    if (!(misfit < *least))
        return false;
    *best = tried;
    *least = misfit;
    return true;
}

static mane_fitted_spring search(const fitting *f) {
    settings best = {{0}};
    float least = FLT_MAX;
    for (int i = 0; i < COARSE_STEPS * COARSE_STEPS * COARSE_STEPS; i++) {
        settings tried;
        for (int k = 0, rest = i; k < SETTINGS; k++, rest /= COARSE_STEPS)
            tried.values[k] = ((float)(rest % COARSE_STEPS) + 0.5f) / COARSE_STEPS;
        improves(f, tried, &best, &least);
    }
    for (int halving = 1; halving <= HALVINGS; halving++) {
        float step = 1.0f / (float)(COARSE_STEPS << halving);
        bool moved = true;
        for (int move = 0; moved && move < MOST_MOVES; move++) {
            moved = false;
            for (int i = 0; i < 2 * SETTINGS; i++) {
                settings tried = best;
                tried.values[i / 2] = f_clamp(best.values[i / 2] + (i % 2 ? step : -step), 0, 1);
                moved |= improves(f, tried, &best, &least);
            }
        }
    }
    mane_fitted_spring spring = spring_of(best);
    spring.residual = least;
    return spring;
}

static mane_fitted_spring fit_chain(const mane_chains *c, uint32_t index, const mn_trial *trial,
                                    const mn_body_sphere *spheres, uint32_t sphere_count) {
    const mn_bone_chain *chain = &c->chains[index];
    fitting f = {chain, trial, trial->points + c->skeleton.offsets[index],
                 mn_point_count(&c->skeleton), .radius = MOST_RADIUS * c->radius};
    for (const mn_body_sphere *ball = spheres; ball < spheres + sphere_count; ball++) {
        // As groomed, it touches nothing.
        for (uint32_t i = chain->resting + 1; i < chain->count; i++)
            f.radius =
                f_clamp(v3_distance(chain->points[i], ball->center) - ball->radius, 0, f.radius);
        if (v3_distance(chain->points[0], ball->center) <
            chain->lengths[chain->count - 1] + ball->radius + f.radius)
            f.spheres[f.sphere_count++] = *ball;
    }
    mane_fitted_spring spring = search(&f);
    spring.first_joint = chain->first_joint + chain->resting;
    spring.joint_count = chain->count - chain->resting;
    spring.radius = f.radius;
    spring.swing = misfit_of(&f, NULL);
    return spring;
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
    for (uint32_t i = 0; !status && i < count; i++)
        chains->springs[i] = fit_chain(chains, i, &trial, spheres, sphere_count);
    for (uint32_t i = 0; !status && i < sphere_count; i++)
        chains->colliders[i] = collider_of(chains, spheres[i]);
    mn_release(allocator, trial.points);
    if (!status)
        *springs = (mane_fitted_springs){count, sphere_count, chains->springs, chains->colliders};
    return status;
}
