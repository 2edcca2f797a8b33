// A scene's world, driven through time.
#ifndef SCENE_PLAY_SIMULATION_H
#define SCENE_PLAY_SIMULATION_H

#include "framing.h"
#include "loop.h"
#include "scene/assets/replay.h"
#include "task_queue.h"

#define CLOCK_SNAP 1e-9 // seconds: the library takes a clock this near a step to be on it

struct simulation {
    const struct scene *scene;
    const struct assets *assets;
    mane_world *world;
    mane_body *body;
    struct simulated_hair {
        mane_hair *hair; // NULL if it is replayed
        struct replay replay;
        // The strands' own are used, and not the look's.
        bool has_widths, has_opacities, has_colors;
        mane_salon *salon;   // or NULL
        uint32_t open_edits; // those that have started and not ended, which make one stroke
        mane_vec3 center;    // of the head, in the body's space
        mane_strands posed;  // as last read; a salon's point counts change between reads
        mane_vec3 *points;
        mane_look look;              // this and the widths grow with the body
        float *widths;               // or NULL
        float *wetness;              // of each point, or NULL while the hair is dry
        mane_accessory *accessories; // of a salon, as last read for a picture
        uint32_t accessory_count;
    } * hair; // one for each of the scene's
    uint32_t strand_count, guide_count;
    struct framing framing; // only if scissors are swiped across the picture
    mane_drop *drops;
    uint32_t drop_count;
    mane_water_balance water_before_step; // the last one, after its edits
    double time;                          // of the frame that can be read, within any lap
    uint64_t steps;                       // inner steps taken, likewise
    double lead;               // seconds that an edit has taken the clock past the last of them
    struct task_queue strokes; // the salon's edits that are not finished
    void *saved;               // room for the world's state
    struct loop loop;
};

bool simulation_create(struct simulation *simulation, const struct scene *scene,
                       const struct assets *assets, const mane_scene_def *def);
// Destroys the world and the replayed frames. All the rest is in the scene's arena.
void simulation_destroy(struct simulation *simulation);

// Moves on to a later time. The motion is the same whatever times are asked for on the way.
bool simulation_advance(struct simulation *simulation, double time);

// When the lap in hand began, which is 0 if there is no loop.
static inline double lap_start(const struct simulation *simulation) {
    return simulation->loop.laps * simulation->scene->duration;
}

static inline double time_played(const struct simulation *simulation) {
    return lap_start(simulation) + simulation->time;
}

// How far the frame's time is into the last inner step.
double seconds_past_step(const struct simulation *simulation);

// Gives a skinned body the shape that it has at the frame's time.
bool pose_skin(struct simulation *simulation);

// Fills each hair's `posed` with how wet the hair is and where, in the world's axes and measured
// from `origin`. A picture also needs the drops, and each hair's `accessories`.
bool simulation_read(struct simulation *simulation, mane_dvec3 origin, bool for_picture);

// The hair's points in a pose that never changes, or NULL.
static inline const mane_vec3 *rest_points_of(const struct simulated_hair *hair) {
    return hair->hair ? mane_hair_strands(hair->hair)->points : hair->replay.rest_points;
}

uint32_t simulation_point_count(const struct simulation *simulation);

// Where the water is at `time`.
mane_water_balance simulation_water(const struct simulation *simulation);

// Reads only the drops, as the world has them now, and leaves the hair as it was groomed.
bool simulation_read_unposed(struct simulation *simulation, mane_dvec3 origin);

// Whether no hair is a salon or a replay, so that the world's own step moves all there is.
bool can_step(const struct simulation *simulation);

#endif
