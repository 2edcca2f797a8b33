// A scene's world, driven through time.
#ifndef CLI_SIMULATION_H
#define CLI_SIMULATION_H

#include "agenda.h"
#include "framing.h"
#include "options.h"
#include "replay.h"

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
        float *wetness;              // to draw each point with, or NULL while the hair is dry
        mane_accessory *accessories; // of a salon, as last read for a picture
        uint32_t accessory_count;
    } * hair; // one for each of the scene's
    uint32_t strand_count, guide_count;
    struct framing framing; // only if scissors are swiped across the picture
    mane_drop *drops;
    uint32_t drop_count;
    mane_water_balance water_before_step; // the last one, after its edits
    double time;                          // of the frame that can be read
    uint64_t steps;                       // inner steps taken
    double lead;           // seconds that an edit has taken the clock past the last of them
    struct agenda strokes; // the salon's edits that are not finished
    void *saved;           // room for the world's state
    double seconds;        // of wall time spent
};

bool simulation_create(struct simulation *simulation, const struct scene *scene,
                       const struct assets *assets, const struct options *options);
void simulation_destroy(struct simulation *simulation);

// Moves on to a later time. The motion is the same whatever times are asked for on the way.
bool simulation_advance(struct simulation *simulation, double time);

// How far the frame's time is into the last inner step.
double seconds_past_step(const struct simulation *simulation);

// Gives a skinned body the shape that it has at the frame's time.
bool put_skin(struct simulation *simulation);

// Fills each hair's `posed` with where the hair is, in the world's axes and measured from `origin`.
// A picture also needs the drops, and each hair's `wetness` and `accessories`.
bool simulation_read(struct simulation *simulation, mane_dvec3 origin, bool for_picture);

// The hair's points in a pose that never changes, or NULL.
static inline const mane_vec3 *rest_points_of(const struct simulated_hair *hair) {
    return hair->hair ? mane_hair_strands(hair->hair)->points : hair->replay.rest_points;
}

uint32_t simulation_point_count(const struct simulation *simulation);

// Where the water is at `time`.
mane_water_balance simulation_water(const struct simulation *simulation);

// Fills only `drops` and `drop_count`, as the world has them now.
bool simulation_read_drops(struct simulation *simulation, mane_dvec3 origin);

#endif
