// A body's path through time: the host gives a pose a frame, and the solver needs one a step.
#ifndef MN_PATH_H
#define MN_PATH_H

#include "sim/frame.h"
#include "sim/jump.h"

typedef struct mn_path {
    mn_space goal;      // where the host has put the body
    mn_frame start;     // where it was when the host last stepped
    mn_frame ahead;     // where it would be now, had it kept its speed
    double bend;        // how much that counts: the path is a parabola through the last three poses
    mn_frame before;    // where it was at the last inner step but one
    mn_frame now;       // and at the last
    mn_frame last_felt; // and when its hair was last stepped
    // Its speed in the last frame, to carry on with across a jump: a move, in its own axes, and
    // the time that the move took.
    mn_frame last_move;
    double last_seconds;
    vec3 last_push, last_spin;   // its linear and angular acceleration then
    vec3 velocity, acceleration; // the linear ones in the world, less any jump
    vec3 last_travel;            // in the world, as given, even if it was taken for a jump
    quat last_turn;              // in its own axes, as given, even if it was taken for a jump
    bool posed, teleported, cut; // since the host last stepped
    bool coasts;                 // in this frame, since its move was taken for a jump
    bool noticed;                // that jump was not told of
    mn_jump_watch travel_watch, turn_watch;
} mn_path;

void mn_path_place(mn_path *path, const mn_space *space);
void mn_path_teleport(mn_path *path, const mn_space *space);
// Keeps the path as it is, and tells it about another pivot.
void mn_path_repivot(mn_path *path, vec3 pivot);

// Begins a frame of `seconds`, of which `share` is simulated. True if the body has jumped. Unless
// it is `keen`, only a jump beyond the watches' limits is noticed.
bool mn_path_begin(mn_path *path, double seconds, double share, bool keen);
// An inner step, that ends `share` of the way through the frame.
void mn_path_step(mn_path *path, double share);
void mn_path_end(mn_path *path);

static inline mn_space mn_path_space(const mn_path *path, const mn_frame *frame) {
    mn_space space = path->goal;
    space.frame = *frame;
    return space;
}

#endif
