#include "sim/phases.h"

#include "sim/hair.h"

static uint32_t count_skins(const mane_body *body) { return body->skin && body->awake; }

static void move_skin(mane_body *body, uint32_t item, mn_worker *worker) {
    (void)item, (void)worker;
    mn_skin_step(body, body->world->step.share);
}

static void cover_skin(mane_body *body, uint32_t item, mn_worker *worker) {
    (void)item, (void)worker;
    mn_skin_cover(body);
}

static uint32_t count_slabs(const mane_body *body) {
    return count_skins(body) ? mn_skin_fill_items(body->skin) : 0;
}

static void fill_field(mane_body *body, uint32_t item, mn_worker *worker) {
    mn_skin_fill(body, item, worker->scratch);
}

#define TIMED_AS(part) offsetof(mane_profile, part)

const mn_phase *mn_phase_at(uint32_t index) {
    static const mn_phase phases[PHASE_COUNT] = {
        {TIMED_AS(skin), .count = count_skins, .run = move_skin},
        {TIMED_AS(skin), .count = count_skins, .run = cover_skin},
        {TIMED_AS(skin), .count = count_slabs, .run = fill_field},
        {TIMED_AS(flow), .count = mn_count_wet_batches, .run = mn_flow_batch},
        {TIMED_AS(cohesion), .count = mn_count_wet_batches, .run = mn_post_batch},
        {TIMED_AS(cohesion), .count = mn_count_wet_bodies, .run = mn_sum_body_clumps},
        {TIMED_AS(cohesion), .count = mn_count_wet_batches, .run = mn_cohere_batch},
        {TIMED_AS(drops), .count_shared = mn_count_flights, .run_shared = mn_fly_drops},
        {TIMED_AS(drops), .count_shared = mn_count_landings, .run_shared = mn_land_drops},
        {TIMED_AS(volume), .count = mn_count_volume_parts, .run = mn_begin_volume},
        {TIMED_AS(volume), .count = mn_count_shared_parts, .run = mn_gather_volume_part},
        {TIMED_AS(volume), .count = mn_count_shared_volumes, .run = mn_resolve_volume},
        {TIMED_AS(solve), .count = mn_count_claddings, .run = mn_weigh_cladding},
        {TIMED_AS(solve), .count = mn_count_rods, .run = mn_solve_rods},
        {TIMED_AS(solve), .count = mn_count_runs, .run = mn_solve_run},
    };
    return &phases[index];
}
