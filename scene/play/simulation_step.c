// Moving a simulation through time.
#include "simulation.h"

#include "drive.h"
#include "strokes.h"

double seconds_past_step(const struct simulation *simulation) {
    if (!simulation->steps)
        return 0;
    return simulation->time - (double)(simulation->steps - 1) / simulation->scene->step_rate;
}

// The world's clock is ahead of the frame, so the frame's water is between that at the two ends of
// the last step.
mane_water_balance simulation_water(const struct simulation *simulation) {
    mane_water_balance a = simulation->water_before_step;
    mane_water_balance b = mane_world_water_balance(simulation->world);
    double past = seconds_past_step(simulation);
    double t = past > CLOCK_SNAP ? past * simulation->scene->step_rate : 0;
    return (mane_water_balance){
        a.emitted + (b.emitted - a.emitted) * t, a.airborne + (b.airborne - a.airborne) * t,
        a.held + (b.held - a.held) * t, a.drained + (b.drained - a.drained) * t,
        a.evaporated + (b.evaporated - a.evaporated) * t};
}

// The shape that is read back trails the world's clock by one inner step. At time 0 only a loop
// makes up for that, since its hair is already moving.
static bool is_due(const struct simulation *simulation, uint64_t step, double time) {
    return (simulation->scene->loop ? step < simulation->loop.steps : time > 0) &&
           (double)step / simulation->scene->step_rate <= time + CLOCK_SNAP;
}

static mane_status take_step(struct simulation *simulation, mane_error *error) {
    double seconds = 1.0 / simulation->scene->step_rate;
    if (drive_step(simulation, error))
        return error->status;
    simulation->water_before_step = mane_world_water_balance(simulation->world);
    if (simulation->scene->loop
            ? loop_step(simulation, error)
            : mane_world_step(simulation->world, seconds - simulation->lead, error))
        return error->status;
    simulation->lead = 0;
    return MANE_OK;
}

// Each inner step gets the body's exact pose, and so owes nothing to where the frames fall.
static mane_status step_to(struct simulation *simulation, double time, mane_error *error) {
    for (; is_due(simulation, simulation->steps, time); simulation->steps++)
        if (take_step(simulation, error))
            return error->status;
    simulation->time = time;
    return MANE_OK;
}

// Tools act on the shape as it is read, so the clock and the skin go to where a frame at this time
// would have them.
static mane_status edit_at(struct simulation *simulation, double time, mane_error *error) {
    if (step_to(simulation, time, error))
        return error->status;
    double ahead = seconds_past_step(simulation) - simulation->lead;
    if (ahead > CLOCK_SNAP) {
        simulation->lead += ahead;
        if (mane_world_step(simulation->world, ahead, error))
            return error->status;
    }
    if (drive_skin(simulation, time, error) || do_strokes(simulation, time, error))
        return error->status;
    return drive_skin(simulation, (double)simulation->steps / simulation->scene->step_rate, error);
}

// A loop that closes is the same in every lap, so it goes straight to the one that is asked for.
static mane_status step_round_to(struct simulation *simulation, double time, mane_error *error) {
    struct loop *loop = &simulation->loop;
    double period = simulation->scene->duration, laps = floor((time + CLOCK_SNAP) / period);
    while (loop->laps < laps) {
        if ((!loop->closes && step_to(simulation, period, error)) ||
            loop_end_lap(simulation, error))
            return error->status;
        loop->laps = loop->closes ? laps : loop->laps;
    }
    return step_to(simulation, fmin(fmax(time - laps * period, 0), period), error);
}

bool simulation_advance(struct simulation *simulation, double time) {
    mane_error error;
    if (simulation->scene->loop)
        return !step_round_to(simulation, time, &error) ||
               fail_for_scene(simulation->scene, &error);
    while (next_stroke_time(simulation) <= time + CLOCK_SNAP)
        if (edit_at(simulation, next_stroke_time(simulation), &error))
            return fail_for_scene(simulation->scene, &error);
    return !step_to(simulation, time, &error) || fail_for_scene(simulation->scene, &error);
}

bool can_step(const struct simulation *simulation) {
    for (uint32_t i = 0; i < simulation->scene->hair.count; i++)
        if (simulation->hair[i].salon || !simulation->hair[i].hair)
            return false;
    return true;
}
