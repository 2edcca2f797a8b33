// Choosing a scene's step rate from what moves in it. The choice is made from the keys alone, so
// that it depends on neither the frames that are asked for nor their rate.
#include "keys.h"

#include "base/scalar.h"
#include "motion.h"

static const double calm_rate = 60, lively_rate = 120;
// Up to this acceleration, in m/s², hair is not thrown, and up to these gusts, in m/s, it does not
// flutter.
static const double calm_acceleration = 9.81, calm_wind = 4.5;
// How far hair lies from the axis that it turns about, m.
static const double lever = 0.25;
// A key that does not ease is a change of speed, which hair takes up in about this many seconds.
static const double jolt_seconds = 0.05;

static bool is_lively_move(const struct motion_key *from, const struct motion_key *to) {
    double seconds = to->time - from->time;
    double way = v3_length(seen_from(from->position, to->position)) +
                 lever * (v3_length(seen_from(from->rotation, to->rotation)) * MN_PI / 180 +
                          v3_distance(from->scale, to->scale));
    return !to->teleport &&
           way > calm_acceleration * seconds * (to->ease ? seconds / 6 : jolt_seconds);
}

static bool is_lively(const struct scene *scene) {
    const mane_air *air = &scene->air.def;
    double wind = v3_length(air->wind);
    for (uint32_t i = 0; i < scene->air.blowers.count; i++)
        wind += scene->air.blowers.items[i].def.speed;
    bool lively = scene->body.animation || wind * (1 + air->gust) > calm_wind;
    // A mesh's few, stiff guides take its collisions as sudden loads.
    for (uint32_t i = 0; i < scene->hair.count; i++)
        lively |= is_modelled(&scene->hair.items[i]);
    const struct motion_key *keys = scene->body.motion.items;
    for (uint32_t i = 1; i < scene->body.motion.count; i++)
        lively |= is_lively_move(&keys[i - 1], &keys[i]);
    return lively;
}

double needed_step_rate(const struct scene *scene) {
    return is_lively(scene) ? lively_rate : calm_rate;
}
