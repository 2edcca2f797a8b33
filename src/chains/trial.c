// The motion that springs are fitted to: the chains' strands as rods, among some of the others, on
// a body that turns, nods, walks and then stands still.
#include "chains/chains.h"

enum { COMPANY = 200 }; // strands of each hair, for the chains' own to lean on

// Some strands of one hair. Those of its chains come first.
typedef struct sample {
    mane_hair *hair;
    vec3 *points;
} sample;

// From 0 to 1 between two times, with no jolt at either.
static double rise(double time, double from, double to) {
    double t = fmin(fmax((time - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

// A swing that starts and ends at rest.
static double sway(double time, double from, double to, double rate) {
    return rise(time, from, from + 0.3) * (1 - rise(time, to - 0.3, to)) *
           mn_sin(2 * MN_PI * rate * (time - from));
}

static void plan_motion(const mane_chains *c, mn_trial *trial) {
    vec3 neck = v3_step(box_center(mn_root_bounds(&c->skeleton)), v3(0, -1.5f, 0), c->radius);
    for (int frame = 0; frame < TRIAL_FRAMES; frame++) {
        double time = (frame + 1.0) / TRIAL_RATE;
        double glance = rise(time, 0, 0.4) - 2 * rise(time, 0.7, 1.2) + rise(time, 1.5, 2.2);
        double nod = rise(time, 0.9, 1.3) - rise(time, 1.3, 1.7);
        quat turn =
            q_mul(q_about(v3(0, 1, 0), 0.4 * glance), q_about(v3(0.8f, 0, 0.6f), 0.2 * nod));
        vec3 walked = v3_scale(v3(0.6f, 0, 0.8f), (float)(0.9 * rise(time, 1.7, 3)));
        walked.y = (float)(0.015 * sway(time, 1.7, 3, 2));
        trial->turns[frame] = turn;
        trial->shifts[frame] = v3_add(v3_sub(neck, q_rotate(turn, neck)), walked);
    }
}

// Copies the sample's strands, or with no `points` only counts them.
static void gather(const mane_chains *c, uint32_t index, mane_strands *some, uint32_t *offsets,
                   vec3 *points, uint16_t *ties) {
    const mn_chained_hair *hair = &c->hair[index];
    const mane_strands *all = &hair->strands;
    uint32_t chains = c->skeleton.count, others = u_min(all->count, COMPANY);
    some->count = 0;
    for (uint32_t i = 0; i < chains + others; i++) {
        uint32_t strand = i < chains ? c->chains[i].strand - hair->first_strand
                                     : (uint32_t)((uint64_t)(i - chains) * all->count / others);
        if (strand >= all->count)
            continue;
        uint32_t first = all->offsets[strand], count = all->offsets[strand + 1] - first;
        uint32_t at = offsets[some->count++];
        offsets[some->count] = at + count;
        if (points)
            memcpy(points + at, all->points + first, count * sizeof *points);
        if (ties && all->ties)
            memcpy(ties + at, all->ties + first, count * sizeof *ties);
    }
}

static mane_status make_sample(const mane_chains *c, uint32_t index, mane_body *body, sample *made,
                               mane_error *error) {
    const mane_allocator *allocator = &c->def.allocator;
    uint32_t offsets[MANE_MAX_CHAIN_BONES / 2 + COMPANY + 1] = {0};
    mane_strands some = mane_default_strands();
    gather(c, index, &some, offsets, NULL, NULL);
    uint16_t *ties = MN_NEW(allocator, uint16_t, offsets[some.count]);
    some.offsets = offsets;
    some.points = made->points = MN_NEW(allocator, vec3, offsets[some.count]);
    some.ties = c->hair[index].strands.ties ? ties : NULL;
    mane_groom *groom = NULL;
    mane_status status = ties && made->points ? MANE_OK : MN_OUT_OF_MEMORY(error);
    if (!status)
        gather(c, index, &some, offsets, made->points, ties);
    status = status ? status : mane_groom_create(&some, allocator, &groom, error);
    status = status ? status : mane_groom_repair(groom, NULL, error);
    mane_hair_def def = c->hair[index].def;
    def.strands = mane_groom_strands(groom);
    def.guides = MANE_ALL_GUIDES;
    def.drape = false;
    def.scatter = 0;
    status = status ? status : mane_hair_create(body, &def, &made->hair, error);
    mane_groom_destroy(groom);
    mn_release(allocator, ties);
    return status;
}

// Copies the points of one hair's chains to their places among the skeleton's.
static mane_status record(const mane_chains *c, uint32_t index, const sample *made, vec3 *frame,
                          mane_error *error) {
    const mane_strands *strands = mane_hair_strands(made->hair);
    MN_TRY(mane_hair_read_points(made->hair, NULL, made->points, sizeof(vec3),
                                 mn_point_count(strands), error));
    for (uint32_t i = 0, own = 0; i < c->skeleton.count; i++) {
        const mn_bone_chain *chain = &c->chains[i];
        if (mn_hair_of_strand(c, chain->strand) != index)
            continue;
        for (uint32_t k = 0; k < chain->count; k++)
            frame[c->skeleton.offsets[i] + k] =
                made->points[strands->offsets[own] + chain->indices[k]];
        own++;
    }
    return MANE_OK;
}

static mane_status record_all(const mane_chains *c, const sample *samples, vec3 *frame,
                              mane_error *error) {
    for (uint32_t i = 0; i < c->def.hair_count; i++)
        if (samples[i].hair)
            MN_TRY(record(c, i, &samples[i], frame, error));
    return MANE_OK;
}

static mane_status play(const mane_chains *c, mane_world *world, sample *samples, mn_trial *trial,
                        mane_error *error) {
    mane_body_def def = mane_default_body_def();
    // A character's arms are stretched out as it is bound, and would sweep through the hair.
    const mane_mesh *mesh = c->def.character ? &c->def.character->ground : &c->body.mesh;
    def.mesh = mesh->triangle_count ? mesh : NULL;
    mane_body *body;
    MN_TRY(mane_body_create(world, &def, &body, error));
    for (uint32_t i = 0; i < c->skeleton.count; i++) {
        uint32_t index = mn_hair_of_strand(c, c->chains[i].strand);
        if (!samples[index].hair)
            MN_TRY(make_sample(c, index, body, &samples[index], error));
    }
    // Hair that does not rest just as it was groomed has not swung by that.
    vec3 rested[MANE_MAX_CHAIN_BONES];
    MN_TRY(mane_body_settle(body, UINT32_MAX, NULL, error));
    for (int frame = 0; frame < TRIAL_RATE; frame++)
        MN_TRY(mane_world_step(world, 1.0 / TRIAL_RATE, error));
    MN_TRY(record_all(c, samples, rested, error));
    for (size_t frame = 0; frame < TRIAL_FRAMES; frame++) {
        vec3 shift = trial->shifts[frame];
        mane_pose pose = {{shift.x, shift.y, shift.z}, q_unit(trial->turns[frame]), v3_splat(1)};
        MN_TRY(mane_body_set_pose(body, &pose, error));
        MN_TRY(mane_world_step(world, 1.0 / TRIAL_RATE, error));
        vec3 *points = trial->points + frame * mn_point_count(&c->skeleton);
        MN_TRY(record_all(c, samples, points, error));
        for (uint32_t i = 0; i < mn_point_count(&c->skeleton); i++)
            points[i] = v3_add(points[i],
                               q_rotate(pose.rotation, v3_sub(c->skeleton.points[i], rested[i])));
    }
    return MANE_OK;
}

mane_status mn_run_trial(const mane_chains *c, const mane_world_def *given, mn_trial *trial,
                         mane_error *error) {
    mane_world_def def = mane_default_world_def();
    MN_TRY(mn_take_def(&def, given, "world_def", error));
    def.allocator = c->def.allocator;
    def.sleep = false;
    plan_motion(c, trial);
    mane_world *world;
    MN_TRY(mane_world_create(&def, &world, error));
    sample *samples = MN_NEW(&def.allocator, sample, c->def.hair_count);
    mane_status status = samples ? play(c, world, samples, trial, error) : MN_OUT_OF_MEMORY(error);
    mane_world_destroy(world);
    for (uint32_t i = 0; samples && i < c->def.hair_count; i++)
        mn_release(&def.allocator, samples[i].points);
    mn_release(&def.allocator, samples);
    return status;
}
