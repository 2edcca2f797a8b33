// The world's clock, and the order of a step.
#include "sim/phases.h"
#include "sim/water.h"

// A clock this close to an inner step, in seconds, is on it. It covers a frame time that was
// rounded to a float.
static const double clock_tolerance = 2e-8;
// Hair sleeps once no joint has gone faster than this many m/s for this many seconds.
static const float calm_speed = 3e-4f, calm_seconds = 0.5f;
// A tremor of up to this many times that speed takes as many times longer.
static const float tremor = 10;

static bool is_calm(const mane_body *body) {
    return body->state.calm >= calm_seconds && !body->state.stirred && !body->state.settling;
}

static bool needs_step(const mane_body *body) { return body->due && !is_calm(body); }

bool mane_body_asleep(const mane_body *body) { return body && body->hair && is_calm(body); }

// A skin is also stepped for the sake of other bodies' hair.
static void wake_bodies(mane_world *world) {
    bool bald = false; // some skin has no hair, and so is met even by distant hair
    for (mane_body *body = world->bodies; body; body = body->next) {
        bool rests =
            body->hair && !is_frozen(&body->state.pace) && (body->state.lull > 0 || is_calm(body));
        if (body->state.stirred || (rests && mn_is_disturbed(body)))
            wake_body(body);
        body->awake = body->stepping = body->hair && needs_step(body);
        bald |= body->skin && !body->hair;
    }
    for (const mane_body *body = world->bodies; body; body = body->next)
        if (body->stepping && (bald || !mn_is_distant(body)))
            mn_feel_around(body);
    for (const mane_body *body = world->bodies; body; body = body->next)
        if (body->skin && !body->awake)
            mn_skin_pass_over(body->skin);
}

static void begin_inner_step(mane_world *world) {
    const mn_clock *clock = &world->clock;
    world->step.share = (float)(clock->reached / clock->frame);
    for (mane_body *body = world->bodies; body; body = body->next) {
        mn_path_step(&body->state.path, clock->reached / clock->frame);
        if (body->skin)
            mn_path_step(body->root_frame, clock->reached / clock->frame);
        if (!body->state.settling)
            mn_colliders_step(&body->colliders, world->step.share);
        mn_gust_clock_advance(&body->state.gusts, &world->weather,
                              mn_frame_travel(&body->root_frame->before, &body->root_frame->now),
                              clock->step);
        body->state.stepped = true;
        mn_pace *pace = &body->state.pace;
        body->due = ++pace->since >= pace->interval && pace->stillness < 1 && !body->state.settling;
        mn_body_moved(body);
    }
    if (has_water(world))
        mn_begin_water(world);
    wake_bodies(world);
    uint32_t place = 0;
    for (mane_body *body = world->bodies; body; body = body->next, place++) {
        if (body->stepping)
            mn_prepare_step(body);
        if (body->state.pace.since >= body->state.pace.interval)
            mn_plan_next_step(body, place);
    }
    if (has_water(world))
        mn_prepare_water(world);
}

static void note_motion(mane_body *body) {
    const mane_world *world = body->world;
    bool still = world->def.sleep && !world->weather.wave_count;
    float step = (float)world->clock.step * (float)body->state.pace.span, fastest = 0;
    for (mane_hair *hair = body->hair; hair; hair = hair->next) {
        mn_activity activity = {box_empty(), 0};
        for (uint32_t b = 0, count = mn_active_batches(hair); b < count; b++)
            activity = activity_union(activity, hair->guides.activity[b]);
        hair->state.activity = activity;
        fastest =
            f_max(fastest, activity.motion * body->root_frame->goal.scale / (calm_speed * step));
        hair->state.conditions.survey = hair->state.conditions.fresh = false;
        hair->state.conditions.takes_density &= !body->uses_volume;
    }
    body->state.crowd_steps = mn_crowd_steps(body);
    bool breathless = body->air.speed == 0 && !body->air.jet_count && world->weather.drag > 0;
    body->state.lull = breathless && !world->step.settling ? body->state.lull + step : 0;
    body->state.calm = still && fastest < tremor ? body->state.calm + step / f_max(fastest, 1) : 0;
    mn_body_moved(body);
}

static void end_inner_step(mane_body *body) {
    if (body->world->step.settling ? !body->stepping : !body->hair || body->state.settling)
        return;
    bool fading = mn_fade_detail(body);
    if (body->stepping)
        note_motion(body);
    else if (is_frozen(&body->state.pace) && body->world->def.sleep && !body->state.stirred)
        body->state.calm = calm_seconds;
    body->state.calm = fading ? 0 : body->state.calm;
}

// Moves the clock to the next inner step, if one falls in this frame.
static bool tick(mn_clock *clock) {
    double next = clock->reached + 1, tolerance = clock_tolerance / clock->step;
    if (clock->frame == 0 || next > clock->frame + tolerance)
        return false;
    clock->reached = next > clock->frame - tolerance ? clock->frame : next;
    return true;
}

// False if there is none to run.
static bool begin_next_step(mane_world *world) {
    mane_body *body = world->step.settling;
    if (body ? body->state.settling == world->step.last_settling : !tick(&world->clock))
        return false;
    if (body)
        mn_prepare_settling(body);
    else
        begin_inner_step(world);
    return true;
}

// Items are counted through the roster.
static uint32_t seat_of(const mn_roster *roster, uint32_t item) {
    uint32_t low = 0;
    for (uint32_t high = roster->count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        *(item < roster->seats[middle].body->first_item ? &high : &low) = middle;
    }
    return low;
}

static void run_item(void *context, uint32_t item, uint32_t index) {
    mane_world *world = context;
    mn_worker *worker = &world->workers[index];
    mane_body *body = world->roster.seats[u_min(worker->seat, world->roster.count - 1)].body;
    if (item - body->first_item >= body->item_count) {
        worker->seat = seat_of(&world->roster, item);
        body = world->roster.seats[worker->seat].body;
    }
    mn_phase_at(world->step.phase)->run(body, item - body->first_item, worker);
}

static void run_shared_item(void *context, uint32_t item, uint32_t index) {
    mane_world *world = context;
    mn_phase_at(world->step.phase)->run_shared(world, item, &world->workers[index]);
}

static mn_stage open_phase(mane_world *world, const mn_phase *phase) {
    mn_world_brief_workers(world);
    if (phase->run_shared)
        return (mn_stage){run_shared_item, world->step.settling ? 0 : phase->count_shared(world)};
    uint32_t items = 0;
    for (uint32_t i = 0; i < world->roster.count; i++) {
        mane_body *body = world->roster.seats[i].body;
        body->first_item = items;
        body->item_count = phase->count(body);
        items += body->item_count;
    }
    return (mn_stage){run_item, items};
}

static mn_stage end_frame(mane_world *world) {
    world->clock.pending = world->clock.frame - world->clock.reached;
    for (mane_body *body = world->bodies; body; body = body->next) {
        mn_path_end(&body->state.path);
        mn_path_end(body->root_frame);
        mn_colliders_end_frame(&body->colliders);
        if (body->skin)
            mn_skin_end_frame(body);
        body->state.stirred &= world->clock.reached <= 0;
    }
    return world->photographer ? world->photographer->take(world) : (mn_stage){NULL, 0};
}

static mn_stage plan(void *context) {
    mane_world *world = context;
    if (world->profiler.timed)
        *world->profiler.timed += world->def.now() - world->profiler.phase_began;
    world->profiler.timed = NULL;
    if (++world->step.phase == PHASE_COUNT)
        for (mane_body *body = world->bodies; body; body = body->next)
            end_inner_step(body);
    if (world->step.phase >= PHASE_COUNT) {
        if (!begin_next_step(world))
            return world->step.settling ? (mn_stage){NULL, 0} : end_frame(world);
        world->step.phase = 0;
    }
    const mn_phase *phase = mn_phase_at(world->step.phase);
    mn_stage stage = open_phase(world, phase);
    if (stage.count && world->def.now) {
        world->profiler.timed =
            (double *)(void *)((char *)&world->profiler.profile + phase->account);
        world->profiler.phase_began = world->def.now();
    }
    return stage;
}

void mn_run_settling(mane_body *body, uint32_t steps) {
    mane_world *world = body->world;
    for (mane_body *each = world->bodies; each; each = each->next) {
        each->awake = each->stepping = each == body;
        each->unshown = 0;
        for (mane_hair *hair = each->hair; hair; hair = hair->next)
            hair->watered = false;
    }
    world->step.settling = body;
    world->step.last_settling = body->state.settling - steps;
    world->step.phase = PHASE_COUNT;
    mn_crew_start(&world->crew, plan, world);
    mn_crew_finish(&world->crew);
    world->step.settling = NULL;
}

mane_status mane_world_start_step(mane_world *world, double seconds, mane_error *error) {
    MN_TRY(mn_world_check(world, error));
    MN_TRY(mn_check_range("the frame time", seconds, 0, 1e12, error));
    double simulated = fmin(seconds, world->def.max_frame_time);
    double share = seconds > 0 ? simulated / seconds : 1;
    for (mane_body *body = world->bodies; body; body = body->next) {
        body->jumped = mn_body_begin_frame(body, seconds, share);
        mn_body_moved(body);
    }
    for (const mane_body *body = world->bodies; body; body = body->next)
        if (body->jumped)
            mn_survey_around(body);
    mn_choose_levels(world);
    world->clock.frame = simulated / world->clock.step;
    world->clock.reached = -world->clock.pending;
    world->step.phase = PHASE_COUNT;
    world->step.running = true;
    mn_crew_start(&world->crew, plan, world);
    return MANE_OK;
}

void mane_world_finish_step(mane_world *world) {
    if (!world || !world->step.running)
        return;
    mn_crew_finish(&world->crew);
    world->step.running = false;
    for (mane_body *body = world->bodies; body; body = body->next)
        for (mane_hair *hair = body->hair; hair; hair = hair->next) {
            if (hair->snapshots)
                world->photographer->show(hair);
            if (hair->salon)
                hair->editor->step(hair->salon, world->clock.frame * world->clock.step);
        }
}

mane_status mane_world_step(mane_world *world, double seconds, mane_error *error) {
    MN_TRY(mane_world_start_step(world, seconds, error));
    mane_world_finish_step(world);
    return MANE_OK;
}
