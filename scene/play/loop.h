// Playing a scene as a loop. Laps are run until the motion is steady, and frame 0 is where the last
// of them ends. Toward the end of each lap after that, the end of that last one is run again beside
// it, and the hair is led over to it. So the hair arrives at frame 0 just as it once did.
#ifndef SCENE_PLAY_LOOP_H
#define SCENE_PLAY_LOOP_H

#include <mane/mane.h>

struct simulation;

// All zeros in a scene that does not loop.
struct loop {
    uint64_t steps, closing_steps; // in a lap, and in the end of it that closes the gap
    double laps;                   // since frame 0, and negative before it
    // States of the world: at frame 0, and `closing_steps` before it. The other run, which starts
    // from there, and the scene's own while the other takes its step.
    void *first, *lead_in, *other, *own;
    size_t size;
    bool closes; // nobody has moved the body or changed the wind, so frame 0 can be reached
};

// Runs up to frame 0.
bool loop_start(struct simulation *simulation);

// Goes back to frame 0 of the first lap.
bool loop_rewind(struct simulation *simulation);

// Ends the lap in hand, whose steps have all been taken unless the loop closes.
mane_status loop_end_lap(struct simulation *simulation, mane_error *error);

// Takes the inner step that the scene has driven the world for, with any closing.
mane_status loop_step(struct simulation *simulation, mane_error *error);

#endif
