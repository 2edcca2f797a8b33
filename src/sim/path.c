#include "sim/path.h"

static const mn_frame unmoved = {{0, 0, 0}, {0, 0, 0, 1}};

// A speed is trusted for this many times as long as it was seen.
static const double most_coasting = 4;
// From half an angle to the move that it makes at the scalp, a tenth of a metre out.
static const float spin_lever = 0.2f;

void mn_path_place(mn_path *path, const mn_space *space) {
    path->goal = *space;
    path->start = path->before = path->now = path->last_felt = space->frame;
    path->last_move = unmoved;
    path->last_seconds = path->bend = 0;
    path->last_turn = q_identity();
    path->travel_watch.unrest = path->turn_watch.unrest = 0;
    path->velocity = path->acceleration = v3(0, 0, 0);
    path->last_travel = path->last_push = path->last_spin = v3(0, 0, 0);
}

// Takes the path's past along on a jump, so that no step sees the jump.
static void carry_past(mn_path *path, mn_frame from, const mn_frame *to) {
    path->start = mn_frame_carried(&path->start, &from, to);
    path->before = mn_frame_carried(&path->before, &from, to);
    path->now = mn_frame_carried(&path->now, &from, to);
    path->last_felt = mn_frame_carried(&path->last_felt, &from, to);
    quat turn = q_unit(q_mul(to->rotation, q_inverse(from.rotation)));
    path->velocity = q_rotate(turn, path->velocity);
    path->acceleration = q_rotate(turn, path->acceleration);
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
    mn_frame *frames[] = {&goal->frame, &path->start, &path->before, &path->now, &path->last_felt};
    for (int i = 0; i < 5; i++)
        *frames[i] = mn_frame_carried(&shift, &unmoved, frames[i]);
    goal->pivot = pivot;
}

// Where the body would be after `seconds` more at its last speed.
static mn_frame coasted(const mn_path *path, double seconds) {
    double share = path->last_seconds > 0 ? fmin(seconds / path->last_seconds, most_coasting) : 0;
    mn_frame move = mn_frame_between(&unmoved, &path->last_move, share);
    return mn_frame_carried(&move, &unmoved, &path->start);
}

// Where it would be with its last acceleration too, as far as that has been carrying on. A head
// that turns does not steer its body, so the travel is foreseen in the world's axes.
static mn_frame foreseen(const mn_path *path, double seconds) {
    float time = (float)(path->bend * (seconds + path->last_seconds));
    vec3 travel = v3_scale(v3_step(path->velocity, path->acceleration, time), (float)seconds);
    quat spin = q_unit(q_from(v3_scale(path->last_spin, time * (float)seconds / spin_lever), 1));
    return (mn_frame){mn_moved(path->start.position, travel),
                      q_mul(coasted(path, seconds).rotation, spin)};
}

// A loop that jumps back along the ground goes on bobbing, so an axis with no break keeps its move.
static mane_dvec3 landing_place(const mn_path *path, const mn_frame *expected) {
    vec3 off = mn_frame_travel(expected, &path->goal.frame);
    float usual = f_min(2 * path->travel_watch.unrest, v3_length(off) / 4);
    return mn_moved(expected->position,
                    v3(fabsf(off.x) < usual ? off.x : 0, fabsf(off.y) < usual ? off.y : 0,
                       fabsf(off.z) < usual ? off.z : 0));
}

// True if this frame's move holds a jump. `landing` is then where the body would be without it.
static bool notice_jump(mn_path *path, double seconds, bool keen, mn_frame *landing) {
    const mn_frame *goal = &path->goal.frame;
    bool trusted = seconds < most_coasting * path->last_seconds;
    mn_frame expected = trusted ? foreseen(path, seconds) : coasted(path, seconds);
    mn_surprise travel = {v3_length(mn_frame_travel(&expected, goal)),
                          v3_distance(mn_frame_travel(&path->start, goal), path->last_travel)};
    mn_surprise turn = {turn_between(expected.rotation, goal->rotation),
                        turn_between(q_mul(path->start.rotation, path->last_turn), goal->rotation)};
    // A frame that is much longer than the last surprises in any motion.
    float longer = (float)fmax(seconds / fmax(path->last_seconds, 1e-12), 1);
    float caution = keen && trusted ? longer * longer : 1e6f;
    bool travels = is_jump(&path->travel_watch, travel, least_travel_break(seconds), caution);
    // Where the body jumps, even a slight break in its turning is part of that jump.
    bool turns = is_jump(&path->turn_watch, turn, least_turn_break(seconds) * (travels ? 0.01f : 1),
                         caution);
    if (travels || turns)
        *landing = turns ? expected : (mn_frame){landing_place(path, &expected), goal->rotation};
    note_break(&path->travel_watch, travel.unforeseen, seconds);
    note_break(&path->turn_watch, turn.unforeseen, seconds);
    return travels || turns;
}

// Bends the path as far as its acceleration carries on from the last frame's. A sudden start or
// stop does not, and there a parabola would overshoot.
static void bend_path(mn_path *path, double seconds) {
    path->ahead = coasted(path, seconds);
    mn_frame off = mn_frame_carried(&path->goal.frame, &path->ahead, &unmoved);
    float per_time = (float)(2 / fmax(seconds * (seconds + path->last_seconds), 1e-12));
    vec3 push = v3_scale(mn_frame_travel(&unmoved, &off), per_time);
    vec3 spin = v3_scale(q_vector(off.rotation),
                         (off.rotation.w < 0 ? -spin_lever : spin_lever) * per_time);
    float carried_on = (v3_dot(push, path->last_push) + v3_dot(spin, path->last_spin)) /
                       f_max(v3_dot(push, push) + v3_dot(spin, spin), 1e-20f);
    bool trusted = seconds < most_coasting * path->last_seconds;
    path->bend =
        trusted ? f_clamp(2 * carried_on, 0, 1) * seconds / (seconds + path->last_seconds) : 0;
    path->last_push = push;
    path->last_spin = spin;
}

bool mn_path_begin(mn_path *path, double seconds, double share, bool keen) {
    const mn_frame *goal = &path->goal.frame;
    vec3 travel = mn_frame_travel(&path->start, goal);
    mn_frame expected = coasted(path, seconds * share);
    quat turn = q_mul(q_inverse(path->start.rotation), goal->rotation);
    bool told = seconds == 0 || path->cut || (path->teleported && !path->posed);
    path->noticed = !told && share == 1 && notice_jump(path, seconds, keen, &expected);
    bool coasts = path->coasts = told || path->noticed;
    bool jumped = path->teleported || path->cut || path->noticed ||
                  ((coasts || share < 1) && v3_length(travel) > 0);
    if (coasts)
        carry_past(path, expected, goal);
    else if (share < 1)
        carry_past(path, mn_frame_between(&path->start, goal, share), goal);
    if (seconds > 0) {
        bend_path(path, seconds * share);
        vec3 velocity = v3_scale(mn_frame_travel(&path->start, goal),
                                 (float)(1 / fmax(seconds * share, 1e-12)));
        path->acceleration =
            v3_scale(v3_sub(velocity, path->velocity),
                     (float)(2 / fmax(seconds * share + path->last_seconds, 1e-12)));
        path->velocity = velocity;
        path->last_move = mn_frame_carried(goal, &path->start, &unmoved);
        path->last_seconds = seconds * share;
        path->last_travel = travel;
        path->last_turn = turn;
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
