#include "salon/fall.h"

static const vec3 up = {0, 1, 0};
static const float h = 1.0f / MN_FALL_RATE;
// Flutter is a breeze of this many m/s, and rocks a thing by twice this many radians.
static const float flutter = 0.22f, rocking = 0.09f;
// The push, in m/s², that slides things off a body, and how far off it they keep, in metres.
static const float shove = 4, gap = 0.0005f;
static const float slump_seconds = 0.4f;
// What is still caught on the hair's own body after this many steps falls through it.
enum { PATIENCE = 8 * MN_FALL_RATE };

mn_particle mn_particle_at(vec3 x, vec3 out, vec3 plane, float drag, float floor, rng *random) {
    float angle = rng_between(random, -1, 1), sign = rng_unit(random) < 0.5f ? -1 : 1;
    vec3 away = v3_unit_or(v3_across(out, up), v3(sign, 0, 0));
    away = v3_unit(v3_step(away, v3_cross(up, away), 2 * angle));
    vec3 level = v3_unit_or(v3_cross(up, plane), away);
    mn_particle particle = {.before.x = x, .now.x = x, .swing = sign, .floor = floor};
    particle.away = v3_scale(level, v3_dot(level, away) < 0 ? -1 : 1);
    particle.pace = rng_between(random, 4, 9) * h;
    particle.drag = drag * rng_between(random, 0.75f, 1.25f);
    if (v3_dot(plane, plane) == 0) {
        particle.veer = rng_between(random, -1.5f, 1.5f);
        particle.coil = rng_between(random, -7, 7);
    }
    return particle;
}

static bool has_landed(const mn_particle *particle) { return particle->now.x.y <= particle->floor; }

static void fly(mn_particle *particle, const mn_fall_air *air) {
    particle->before = particle->now;
    if (has_landed(particle)) {
        particle->now.slump = f_min(particle->now.slump + h / slump_seconds, 1);
        return;
    }
    particle->age += particle->age < PATIENCE;
    particle->swing -= particle->now.rock * particle->pace;
    particle->now.rock += particle->swing * particle->pace;
    vec3 wind = v3_step(air->wind, particle->away, flutter * particle->swing);
    float braking = particle->drag * air->drag * h;
    vec3 pushed = v3_step(v3_step(particle->velocity, air->gravity, h), wind, braking);
    particle->velocity = v3_across(v3_scale(pushed, 1 / (1 + braking)), air->plane);
    particle->now.x = v3_step(particle->now.x, particle->velocity, h);
}

// How deep a point of this particle's is in a solid, and the way out.
static float depth_in(const mn_touch *touch, uint32_t lane, const mn_particle *particle, vec3 plane,
                      vec3 *normal) {
    float depth = gap - touch->distance.lane[lane];
    if (depth <= 0 || (particle->age == PATIENCE && touch->bears.lane[lane] == 0))
        return 0;
    *normal = v3_unit_or(v3_across(wv_lane(&touch->normal, lane), plane), v3(0, 0, 0));
    return depth;
}

static void slide(mn_particle *particle, const mn_touch *touch, uint32_t lane, vec3 plane) {
    vec3 normal = up;
    float depth = depth_in(touch, lane, particle, plane, &normal);
    if (depth > 0) {
        particle->now.x = v3_step(particle->now.x, normal, depth);
        vec3 v = v3_step(particle->velocity, particle->away, shove * h);
        particle->velocity = v3_step(v, normal, -f_min(v3_dot(v, normal), 0));
        if (touch->bears.lane[lane] > 0 && normal.y > 0.99f)
            particle->floor = f_max(particle->floor, particle->now.x.y);
    }
    particle->now.x.y = f_max(particle->now.x.y, particle->floor);
}

void mn_move_particles(mn_particle *particles, uint32_t count, const mn_fall_air *air,
                       const mn_solids *solids) {
    wv x = wv_zero();
    bool moving = true;
    for (uint32_t step = 0; step < air->steps && moving; step++) {
        bool flying[LANES];
        moving = false;
        for (uint32_t lane = 0; lane < count; lane++) {
            flying[lane] = !has_landed(&particles[lane]);
            fly(&particles[lane], air);
            moving |= !particle_rests(&particles[lane]);
            wv_set_lane(&x, lane, particles[lane].now.x);
        }
        mn_touch touch;
        MN_WIDE_PICK(mn_find_touch, air->simd)(solids, &x, &touch);
        for (uint32_t lane = 0; lane < count; lane++)
            if (flying[lane])
                slide(&particles[lane], &touch, lane, air->plane);
    }
}

mn_fall_pose mn_particle_pose(const mn_particle *particle, float share) {
    const mn_fall_pose *a = &particle->before, *b = &particle->now;
    return (mn_fall_pose){v3_lerp(a->x, b->x, share), f_lerp(a->rock, b->rock, share),
                          f_lerp(a->slump, b->slump, share)};
}

quat mn_particle_turn(const mn_particle *particle, float rock) {
    return q_unit(q_from(v3_scale(v3_cross(up, particle->away), rocking * rock), 1));
}

// Swings an edge until its end is `by` farther along `normal`, and toward `away` if it must choose.
static vec3 swung(vec3 edge, vec3 normal, float by, vec3 away) {
    float squared = v3_dot(edge, edge), length = sqrtf(squared);
    float height = f_clamp(v3_dot(edge, normal) + by, -length, length);
    vec3 aside = v3_across(v3_step(edge, away, 0.5f * f_min(fabsf(by), length)), normal);
    float width = v3_length(aside);
    aside = width > 1e-3f * length ? v3_scale(aside, 1 / width) : v3_perpendicular(normal);
    return v3_step(v3_scale(normal, height), aside, sqrtf(f_max(squared - height * height, 0)));
}

// Turns a level direction by twice the angle that has this tangent.
static vec3 veered(vec3 way, float tangent) {
    float scale = 1 / (1 + tangent * tangent);
    return v3_step(v3_scale(way, 2 * scale - 1), v3_cross(up, way), 2 * tangent * scale);
}

void mn_lay_pieces(const mn_particle *particles, const bool *moving, uint32_t count,
                   const mn_fall_air *air, const mn_solids *solids, const uint32_t *offsets,
                   const vec3 *edges, vec3 *points) {
    quat turns[LANES];
    vec3 headings[LANES];
    float slumps[LANES];
    uint32_t sizes[LANES], most = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        mn_fall_pose pose = mn_particle_pose(&particles[lane], air->share);
        points[offsets[lane]] = pose.x;
        turns[lane] = mn_particle_turn(&particles[lane], pose.rock);
        headings[lane] = veered(particles[lane].away, particles[lane].veer);
        slumps[lane] = pose.slump * pose.slump;
        sizes[lane] = moving[lane] ? offsets[lane + 1] - offsets[lane] : 0;
        most = u_max(most, sizes[lane]);
    }
    wv ends = wv_zero();
    for (uint32_t i = 1; i < most; i++) {
        vec3 turned[LANES];
        for (uint32_t lane = 0; lane < count; lane++)
            if (i < sizes[lane]) {
                turned[lane] = q_rotate(turns[lane], edges[offsets[lane] + i]);
                wv_set_lane(&ends, lane, v3_add(points[offsets[lane] + i - 1], turned[lane]));
            }
        mn_touch touch;
        MN_WIDE_PICK(mn_find_touch, air->simd)(solids, &ends, &touch);
        for (uint32_t lane = 0; lane < count; lane++) {
            if (i >= sizes[lane])
                continue;
            const mn_particle *particle = &particles[lane];
            vec3 *point = points + offsets[lane] + i, edge = turned[lane], normal = up;
            float depth = depth_in(&touch, lane, particle, air->plane, &normal);
            if (depth > 0 && v3_dot(normal, normal) > 0)
                edge = swung(edge, normal, depth, particle->away);
            float rise =
                f_max(particle->floor - point[-1].y - edge.y, -slumps[lane] * f_max(edge.y, 0));
            headings[lane] = veered(headings[lane], particle->coil * fabsf(turned[lane].y));
            if (rise != 0)
                edge = swung(edge, up, rise, headings[lane]);
            *point = v3_add(point[-1], edge);
        }
    }
}
