// Leading hair over to another run's motion, which is how a loop is closed. The guides are moved a
// little before each step, so that all that is ever read has been through the solver, with its
// contacts and ties.
#include "sim/visit.h"

#include "sim/hair.h"

// The tips set out this share of the way later than the roots. A strand that lies on the wrong side
// of a shoulder is then drawn over it like a rope, and does not jam against it.
static const float tip_delay = 0.6f;

typedef struct rejoining {
    visit visit; // first, so that each is the other
    const char *state;
    float from, to;
    wq *kept;     // the orientation of every segment before it was led
    size_t count; // of those so far
} rejoining;

// The share of its gap that is still open, at a place from 0 at the root to 1 at the tip.
static wf still_open(float progress, wf place) {
    wf ahead = wf_offset(wf_scale(wf_offset(place, -1), tip_delay), 1 - progress);
    wf left = wf_saturate(wf_scale(ahead, 1 / (1 - tip_delay)));
    return wf_mul(wf_square(left), wf_back(wf_splat(3), left, wf_splat(2)));
}

// The share of what is open that this step closes.
static wf closing(const rejoining *job, wf place) {
    wf before = wf_max(still_open(job->from, place), wf_splat(1e-20f));
    return wf_saturate(wf_sub(wf_one(), wf_div(still_open(job->to, place), before)));
}

static wq blended(wq own, wq other, wf share) {
    other =
        wq_scale(other, wf_select(wf_less(wq_dot(own, other), wf_zero()), wf_splat(-1), wf_one()));
    return wq_unit((wq){wv_lerp(own.v, other.v, share), wf_lerp(own.w, other.w, share)});
}

static void lead_batch(const rejoining *job, const mn_guides *guides, const mn_batch *batch,
                       const char *others) {
    wf along = wf_zero(), per_length = wf_inverse(wf_max(batch->length, wf_splat(1e-20f)));
    for (uint32_t i = batch->first_segment; i < batch->first_segment + batch->segment_count; i++) {
        mn_segment *own = &guides->segments[i], other;
        memcpy(&other, others + i * sizeof other, sizeof other);
        along = wf_add(along, guides->links[i].length);
        wf share = closing(job, wf_min(wf_mul(along, per_length), wf_one()));
        own->orientation = blended(own->orientation, other.orientation, share);
        own->velocity = wv_lerp(own->velocity, other.velocity, share);
        own->acceleration = wv_lerp(own->acceleration, other.acceleration, share);
        own->shear = wv_lerp(own->shear, other.shear, share);
        own->jostling = wv_lerp(own->jostling, other.jostling, share);
        own->shelter = wf_lerp(own->shelter, other.shelter, share);
        wm joined = wf_less(wf_splat(0.5f), share);
        own->pressure = wf_select(joined, other.pressure, own->pressure);
        own->allowance = wf_select(joined, other.allowance, own->allowance);
    }
}

static void lead_guides(visit *v, const mn_guides *guides) {
    rejoining *job = (rejoining *)v;
    for (size_t i = 0; i < guides->segment_count; i++)
        job->kept[job->count++] = guides->segments[i].orientation;
    for (uint32_t b = 0; b < guides->batch_count; b++)
        lead_batch(job, guides, &guides->batches[b], job->state + v->size);
}

// A body that travels, or a blower that starts, meets the gusts a little differently each time.
static void lead_gusts(visit *v, mane_body *body) {
    const rejoining *job = (const rejoining *)v;
    mn_gust_clock other, *own = &body->state.gusts;
    memcpy(&other, job->state + v->size + offsetof(mn_body_state, gusts), sizeof other);
    double share = closing(job, wf_zero()).lane[0];
    for (int i = 0; i < GUST_WAVES; i++) {
        double gap = other.cycles[i] - own->cycles[i];
        own->cycles[i] += share * (gap - floor(gap + 0.5));
    }
    // The two runs must also feel the volume in the same steps.
    memcpy(&body->state.crowd_steps, job->state + v->size + offsetof(mn_body_state, crowd_steps),
           sizeof body->state.crowd_steps);
    body->state.calm = 0;
}

static void count_guides(visit *v, const mn_guides *guides) {
    ((rejoining *)v)->count += guides->segment_count;
}

// What is read between two steps then runs from the last step's pose to this one's.
static void restore_previous(visit *v, const mn_guides *guides) {
    rejoining *job = (rejoining *)v;
    for (size_t i = 0; i < guides->segment_count; i++)
        guides->segments[i].previous = job->kept[job->count++];
}

static void go_over(mane_world *world, rejoining *job, visit hooks) {
    job->visit = hooks;
    job->count = 0;
    mn_visit_world(world, &job->visit);
}

mane_status mane_world_step_toward(mane_world *world, const void *state, size_t size, float from,
                                   float to, mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    MN_TRY(mn_check_range("from", from, 0, 1, error));
    MN_TRY(mn_check_range("to", to, from, 1, error));
    MN_TRY(mn_check_state(world, state, size, error));
    rejoining job = {.state = state, .from = from, .to = to};
    go_over(world, &job, (visit){.at_guides = count_guides});
    if (!(job.kept = MN_NEW(&world->def.allocator, wq, job.count + 1)))
        return MN_OUT_OF_MEMORY(error);
    go_over(world, &job, (visit){.at_body = lead_gusts, .at_guides = lead_guides});
    mane_status status = mane_world_step(world, world->clock.step, error);
    go_over(world, &job, (visit){.at_guides = restore_previous});
    mn_release(&world->def.allocator, job.kept);
    return status;
}
