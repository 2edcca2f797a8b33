// The simulation. A world holds bodies (body.h), a body carries hair (hair.h), and each frame is:
//
//     mane_body_set_pose(body, &pose, NULL);
//     mane_world_step(world, frame_seconds, NULL);
//     mane_hair_read_points(hair, NULL, points, sizeof *points, point_count, NULL);
#ifndef MANE_WORLD_H
#define MANE_WORLD_H

#include "base.h"

typedef struct mane_world mane_world;

// ---- The world and its clock ----

typedef struct mane_world_def {
    uint32_t size;
    mane_vec3 gravity; // m/s²; (0, -9.81, 0)
    float step_rate;   // inner steps a second, whatever the frame time: 10 to 100,000; 60
    // The most time that one call simulates. After a longer stall the rest is skipped, and the hair
    // is carried to where its body now is: 1e-4 to 3,600 s; 0.25.
    float max_frame_time;
    // With true, the default, the hair's shape trails the clock by one inner step, and is smooth
    // at any frame rate; its roots never trail. Use false if you step by whole inner steps.
    bool interpolate;
    bool sleep;       // hair that has come to rest is not stepped until it is disturbed; true
    uint32_t threads; // the caller's included: 1 to MANE_MAX_THREADS; the number of processors
    mane_simd simd;   // MANE_SIMD_BEST
    mane_tasks tasks; // kept until the world is destroyed; Mane's own
    mane_allocator allocator; // for the world and all that is made in it; the C library's
    double (*now)(void); // seconds on a steady clock, for mane_world_profile; or NULL, the default
} mane_world_def;
MANE_DEFAULT(mane_world_def, mane_default_world_def)

// `def` may be NULL, for the defaults.
MANE_API mane_status mane_world_create(const mane_world_def *def, mane_world **world,
                                       mane_error *error);
// Destroys its bodies and their hair too.
MANE_API void mane_world_destroy(mane_world *world);

// Moves the clock on by `seconds`, and runs the inner steps that fall due, while each body glides
// from its pose at the last call to its present one. Zero pauses, and a share of the frame time
// gives slow motion. It allocates nothing.
MANE_API mane_status mane_world_step(mane_world *world, double seconds, mane_error *error);

// mane_world_step in halves. Between them it runs on the world's other threads, and other calls
// on this world fail with MANE_ERROR_BUSY. The caller's thread does what is left at the finish.
MANE_API mane_status mane_world_start_step(mane_world *world, double seconds, mane_error *error);
MANE_API void mane_world_finish_step(mane_world *world);

// In m/s².
MANE_API mane_status mane_world_set_gravity(mane_world *world, mane_vec3 gravity,
                                            mane_error *error);

// The wall time that all steps so far have spent on each part, in seconds. It needs `now`.
typedef struct mane_profile {
    uint32_t size;
    double skin;     // the fields of meshes that deform
    double volume;   // hair against hair, and shelter from the wind
    double solve;    // the strands, their contacts and the air
    double drops;    // their flight, and what they hit
    double flow;     // water along strands: soaking, running, dripping and drying
    double cohesion; // with its diffusion, and water passing between strands
} mane_profile;
MANE_DEFAULT(mane_profile, mane_default_profile)

// Fills as much of `profile` as its `size` says.
MANE_API void mane_world_profile_into(mane_world *world, mane_profile *profile);
static inline mane_profile mane_world_profile(mane_world *world) {
    mane_profile profile = mane_default_profile();
    mane_world_profile_into(world, &profile);
    return profile;
}

// ---- Air ----

#define MANE_MAX_BLOWERS 16

// A source of wind, such as a hair dryer or a blast.
typedef struct mane_blower {
    mane_dvec3 position; // in the world, m
    mane_vec3 direction; // of the cone's axis, of any length but zero
    float angle;         // from that axis to its edge: 0.01 to π (every way) radians
    float speed;         // at the source: 0 to 1,000 m/s
    float range;         // where the speed has fallen to half: 0.001 to 1e6 m
} mane_blower;

typedef struct mane_air {
    uint32_t size;
    mane_vec3 wind;             // m/s, up to 1,000; none
    float gust;                 // the size of the gusts, as a share of the air's speed: 0 to 10; 0
    uint32_t seed;              // of the gusts: 0 to UINT32_MAX; 0
    float drag;                 // a factor on the air's force: 0 (a vacuum) to 1,000; 1
    float shielding;            // how much hair and bodies shelter the hair behind them: 0 to 1; 1
    uint32_t blower_count;      // of `blowers`: 0 to MANE_MAX_BLOWERS; 0
    const mane_blower *blowers; // copied
    // The gusts repeat after this long, unless it is 0. Each passes at the nearest rate that fits:
    // 0 to 1e6 s; 0.
    float period;
} mane_air;
MANE_DEFAULT(mane_air, mane_default_air)

// Replaces all of the air, from the next step.
MANE_API mane_status mane_world_set_air(mane_world *world, const mane_air *air, mane_error *error);

// ---- The moving state ----

// A digest of the moving state, which is the same for any threads, SIMD and platform.
MANE_API uint64_t mane_world_hash(mane_world *world);

// For rollback: the clock, the air, the views, the pose and motion of every body and strand, and
// each hair's material, hold, volume, detail, edits and clippings. A state goes back into this
// world, or into one that was built the same way by the same version of Mane, and the same calls
// then give the same bits. It is not a file format. None of these allocates.
MANE_API size_t mane_world_state_size(mane_world *world);
MANE_API mane_status mane_world_save_state(mane_world *world, void *state, size_t size,
                                           mane_error *error);
MANE_API mane_status mane_world_restore_state(mane_world *world, const void *state, size_t size,
                                              mane_error *error);

// For closing a loop: takes one inner step, and leads the hair toward its pose and speed in a state
// that another run saved at the start of the same step. Over a row of such steps, `from` and `to`
// go from 0 to 1, and the two runs then agree. The hair gives way from root to tip, and keeps its
// lengths, ties and contacts. Water and edits are not led.
MANE_API mane_status mane_world_step_toward(mane_world *world, const void *state, size_t size,
                                            float from, float to, mane_error *error);

#endif
