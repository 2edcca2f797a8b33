// The phases of an inner step, in order. Each is done for all bodies before the next begins.
#ifndef MN_PHASES_H
#define MN_PHASES_H

#include "sim/body.h"

// A phase's items may be done in any order. They are those of each body, or else the world's own.
typedef struct mn_phase {
    size_t account; // its place in a mane_profile
    uint32_t (*count)(const mane_body *body);
    void (*run)(mane_body *body, uint32_t item, mn_worker *worker);
    uint32_t (*count_shared)(const mane_world *world);
    void (*run_shared)(mane_world *world, uint32_t item, mn_worker *worker);
} mn_phase;

enum { PHASE_COUNT = 15 };
const mn_phase *mn_phase_at(uint32_t index);

// The volume's.
uint32_t mn_count_volume_parts(const mane_body *body);
uint32_t mn_count_shared_volumes(const mane_body *body);
uint32_t mn_count_shared_parts(const mane_body *body);
void mn_gather_volume_part(mane_body *body, uint32_t part, mn_worker *worker);
void mn_resolve_volume(mane_body *body, uint32_t item, mn_worker *worker);
void mn_begin_volume(mane_body *body, uint32_t part, mn_worker *worker);

// The solver's.
uint32_t mn_count_rods(const mane_body *body);
uint32_t mn_count_runs(const mane_body *body);
uint32_t mn_count_claddings(const mane_body *body);
void mn_weigh_cladding(mane_body *body, uint32_t item, mn_worker *worker);
void mn_solve_rods(mane_body *body, uint32_t item, mn_worker *worker);
void mn_solve_run(mane_body *body, uint32_t item, mn_worker *worker);

// Water's.
uint32_t mn_count_wet_batches(const mane_body *body);
uint32_t mn_count_wet_bodies(const mane_body *body);
void mn_flow_batch(mane_body *body, uint32_t item, mn_worker *worker);
void mn_post_batch(mane_body *body, uint32_t item, mn_worker *worker);
void mn_sum_body_clumps(mane_body *body, uint32_t item, mn_worker *worker);
void mn_cohere_batch(mane_body *body, uint32_t item, mn_worker *worker);
uint32_t mn_count_flights(const mane_world *world);
uint32_t mn_count_landings(const mane_world *world);
void mn_fly_drops(mane_world *world, uint32_t item, mn_worker *worker);
void mn_land_drops(mane_world *world, uint32_t item, mn_worker *worker);

#endif
