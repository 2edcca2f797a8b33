#include "sim/path.h"

static const mn_frame unmoved = {{0, 0, 0}, {0, 0, 0, 1}};

// A speed is trusted for this many times as long as it was seen.
static const double most_coasting = 4;

void mn_path_place(mn_path *path, const mn_space *space) {
    path->goal = *space;
    path->start = path->before = path->now = space->frame;
    path->last_move = unmoved;
    path->last_seconds = 0;
    path->last_travel = path->last_push = path->last_spin = v3(0, 0, 0);
}

// Takes the path's past along on a jump, so that no step sees the jump.
static void carry_past(mn_path *path, mn_frame from, const mn_frame *to) {
    path->start = mn_frame_carried(&path->start, &from, to);
    path->before = mn_frame_carried(&path->before, &from, to);
    path->now = mn_frame_carried(&path->now, &from, to);
}

void mn_path_teleport(mn_path *path, const mn_space *space) {
    carry_past(path, path->goal.frame, &space->frame);
    path->goal = *space;
    path->teleported = true;
}

void mn_path_repivot(mn_path *path, vec3 pivot) {
    mn_space *goal = &path->goal;
    vec3 by = v3_scale(v3_mul(v3_sub(pivot, goal->pivot), goal->mirror), goal->scale);
    mn_frame shift = {{by.x, by.y, by.z}, q_identity()};
    mn_frame *frames[] = {&goal->frame, &path->start, &path->before, &path->now};
    for (int i = 0; i < 4; i++)
        *frames[i] = mn_frame_carried(&shift, &unmoved, frames[i]);
    goal->pivot = pivot;
}

// Where the body would be after `seconds` more at its last speed.
static mn_frame coasted(const mn_path *path, double seconds) {
    double share = path->last_seconds > 0 ? fmin(seconds / path->last_seconds, most_coasting) : 0;
    mn_frame move = mn_frame_between(&unmoved, &path->last_move, share);
    return mn_frame_carried(&move, &unmoved, &path->start);
}

// A jump is a move that nothing led up to. The same move twice running is only speed.
static bool is_jump(const mn_path *path, const mn_frame *expected, vec3 travel) {
    const mn_frame *goal = &path->goal.frame;
    float surprise =
        f_min(v3_length(mn_frame_travel(expected, goal)), v3_distance(travel, path->last_travel));
    float half_turn_cosine = fabsf(q_dot(expected->rotation, goal->rotation));
    return surprise > path->teleport_distance ||
           half_turn_cosine < (float)mn_cos(path->teleport_angle / 2) - 1e-6f;
}

// Bends the path as far as its acceleration carries on from the last frame's. A sudden start or
// stop does not, and there a parabola would overshoot.
static void bend_path(mn_path *path, double seconds) {
    path->ahead = coasted(path, seconds);
    mn_frame off = mn_frame_carried(&path->goal.frame, &path->ahead, &unmoved);
    float per_time = (float)(2 / fmax(seconds * (seconds + path->last_seconds), 1e-12));
    vec3 push = v3_scale(mn_frame_travel(&unmoved, &off), per_time);
    // As felt at the scalp, a tenth of a metre out.
    vec3 spin = v3_scale(q_vector(off.rotation), (off.rotation.w < 0 ? -0.2f : 0.2f) * per_time);
    float carried_on = (v3_dot(push, path->last_push) + v3_dot(spin, path->last_spin)) /
                       f_max(v3_dot(push, push) + v3_dot(spin, spin), 1e-20f);
    bool trusted = seconds < most_coasting * path->last_seconds;
    path->bend =
        trusted ? f_clamp(2 * carried_on, 0, 1) * seconds / (seconds + path->last_seconds) : 0;
    path->last_push = push;
    path->last_spin = spin;
}

bool mn_path_begin(mn_path *path, double seconds, double share) {
    const mn_frame *goal = &path->goal.frame;
    vec3 travel = mn_frame_travel(&path->start, goal);
    mn_frame expected = coasted(path, seconds * share);
    bool coasts = path->coasts = seconds == 0 || path->cut || (path->teleported && !path->posed) ||
                                 (share == 1 && is_jump(path, &expected, travel));
    bool jumped = path->teleported || path->cut || ((coasts || share < 1) && v3_length(travel) > 0);
    if (coasts)
        carry_past(path, expected, goal);
    else if (share < 1)
        carry_past(path, mn_frame_between(&path->start, goal, share), goal);
    if (seconds > 0) {
        bend_path(path, seconds * share);
        path->last_move = mn_frame_carried(goal, &path->start, &unmoved);
        path->last_seconds = seconds * share;
        path->last_travel = travel;
    }
    path->posed = path->teleported = path->cut = false;
    return jumped;
}

void mn_path_step(mn_path *path, double share) {
    path->before = path->now;
    mn_frame straight = mn_frame_between(&path->start, &path->goal.frame, share);
    mn_frame coasting = mn_frame_between(&path->start, &path->ahead, share);
    path->now = mn_frame_between(&coasting, &straight, 1 - (1 - share) * path->bend);
}

void mn_path_end(mn_path *path) { path->start = path->goal.frame; }
