// Telling a jump, as when a looping clip snaps back, from a move that the hair should feel.
//
// A jump is a break in velocity. On its first frame a sudden start looks the same, and is carried
// as one; the next frame breaks no further, so the hair feels that start one frame late.
#ifndef MN_JUMP_H
#define MN_JUMP_H

#include "base/scalar.h"
#include "base/vector.h"

// Watches either a body's travel or its turning.
typedef struct mn_jump_watch {
    float limit;  // a break larger than this is a jump in any motion
    float unrest; // the largest recent break, which fades
} mn_jump_watch;

// How a frame's move differs from what led up to it.
typedef struct mn_surprise {
    float unforeseen; // from the move that was expected
    float unlike;     // from the last move as it was given, even if that was a jump
} mn_surprise;

// The least break in travel that is a jump, as a share of the limit. It is 3 cm by default, or what
// an acceleration of 25 m/s² could do in the frame.
static inline float least_travel_break(double seconds) {
    return f_max(0.06f, (float)(50 * seconds * seconds));
}

// The least break in a turn that is a jump, as a share of its limit: 11° by default.
static inline float least_turn_break(double seconds) { return least_travel_break(seconds) / 0.6f; }

// `least` is a share of the limit. A break must also be twice the recent ones, so that motion which
// is rough, or is keyed more slowly than it is played, is still felt. `caution` multiplies both.
static inline bool is_jump(const mn_jump_watch *watch, mn_surprise surprise, float least,
                           float caution) {
    if (surprise.unforeseen > watch->limit)
        return surprise.unlike > watch->limit;
    return surprise.unforeseen > caution * f_max(least * watch->limit, 2 * watch->unrest);
}

static inline void note_break(mn_jump_watch *watch, float size, double seconds) {
    const double fading_seconds = 0.25;
    watch->unrest = f_max(f_min(size, watch->limit),
                          watch->unrest * (float)(fading_seconds / (fading_seconds + seconds)));
}

// A turn's size is the tangent of half its angle, so that a limit of half a turn is never passed.
static inline float turn_limit(float angle) {
    return (float)(mn_sin(angle / 2) / fmax(fabs(mn_cos(angle / 2)), 1e-12)) * 1.00001f;
}

static inline float turn_between(quat a, quat b) {
    quat turn = q_mul(q_inverse(a), b);
    return v3_length(q_vector(turn)) / f_max(fabsf(turn.w), 1e-6f);
}

#endif
