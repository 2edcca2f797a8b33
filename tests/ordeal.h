// A seeded ordeal for a salon on the mannequin: random motion, wind, water, edits, teleports and
// frame times. It asserts nothing, so that it can run on any thread, and keeps its first error.
#ifndef TESTS_ORDEAL_H
#define TESTS_ORDEAL_H

#include "figure.h"

enum { ORDEAL_DROPS = 1000, ORDEAL_UNDO_BYTES = 2 << 20 };

// What stays the same for a few seconds.
typedef struct spell {
    double start, end;
    float frame_time, jitter;
    float pace; // of the motion, radians a second
    float angle;
    vec3 axis, travel;
    vec3 hand_stroke; // from the crown
} spell;

typedef struct ordeal {
    rng random;
    mane_world *world;
    mane_body *body, *hand;
    mane_salon *salon;
    mane_hair *hair;
    double time;
    mane_dvec3 place; // of the mannequin's feet
    spell now;
    uint32_t tool, stroke_frames; // that are left
    mane_brush brush;
    vec3 brush_step;
    uint32_t frames, strokes, teleports;
    mane_error error;
    mane_status status;
} ordeal;

#define ATTEMPT(o, call, ...)                                                                      \
    ((o)->status = (o)->status ? (o)->status : call(__VA_ARGS__, &(o)->error))

static inline uint32_t pick(ordeal *o, uint32_t count) { return rng_bits(&o->random) % count; }
static inline bool one_in(ordeal *o, uint32_t count) { return !pick(o, count); }

// Evenly among the powers of ten.
static inline float any_size(ordeal *o, float low, float high) {
    return low * powf(high / low, rng_unit(&o->random));
}

static inline vec3 any_way(ordeal *o) { return v3_unit(rng_in_ball(&o->random)); }

static inline vec3 any_vector(ordeal *o, float low, float high) {
    float size = any_size(o, low, high);
    return v3_scale(any_way(o), size);
}

static inline mane_dvec3 moved(mane_dvec3 p, vec3 by) {
    return (mane_dvec3){p.x + by.x, p.y + by.y, p.z + by.z};
}

static inline mane_dvec3 from_head(const ordeal *o, vec3 by) {
    return moved(moved(o->place, v3(0, 1.55f, 0)), by);
}

static inline mane_dvec3 in_the_hair(ordeal *o) { return from_head(o, any_vector(o, 0.08f, 0.3f)); }

static inline mane_pose body_pose(const ordeal *o) {
    float swing = (float)mn_sin(o->now.pace * (o->time - o->now.start));
    vec3 travel = v3_scale(o->now.travel, swing);
    mane_pose pose = about_neck(
        pose_at(travel.x, travel.y, travel.z, q_about(o->now.axis, o->now.angle * swing)));
    pose.position = moved(o->place, v3(pose.position.x, pose.position.y, pose.position.z));
    return pose;
}

static inline mane_pose hand_pose(const ordeal *o) {
    mane_pose pose = mane_default_pose();
    float out = 1 + (float)mn_cos(o->now.pace * (o->time - o->now.start));
    pose.position = from_head(o, v3_step(v3(0, 0.1f, -0.1f), o->now.hand_stroke, out));
    return pose;
}

static inline void change_motion(ordeal *o) {
    spell *s = &o->now;
    s->start = o->time;
    s->end = o->time + any_size(o, 0.5f, 10);
    s->frame_time = one_in(o, 2) ? 1.0f / 60 : any_size(o, 1.0f / 240, 1.0f / 10);
    s->jitter = one_in(o, 2) ? 0 : rng_unit(&o->random);
    s->pace = one_in(o, 4) ? 0 : any_size(o, 1, 20);
    s->angle = any_size(o, 0.05f, 2);
    s->axis = any_way(o);
    s->travel = any_vector(o, 0.01f, 1);
    s->hand_stroke = any_vector(o, 0.1f, 1);
}

static inline void change_air(ordeal *o) {
    mane_air air = mane_default_air();
    vec3 from = any_way(o);
    mane_blower dryer = {from_head(o, v3_scale(from, 0.4f)), v3_scale(from, -1), 0.4f,
                         any_size(o, 2, 40), 0.5f};
    if (!one_in(o, 3)) {
        air.wind = any_vector(o, 0.2f, 40);
        air.gust = any_size(o, 0.1f, 2);
        air.seed = rng_bits(&o->random);
        air.blowers = &dryer;
        air.blower_count = one_in(o, 3);
    }
    ATTEMPT(o, mane_world_set_air, o->world, &air);
}

static inline void change_water(ordeal *o) {
    vec3 from = any_way(o);
    mane_emitter emitters[] = {
        mane_shower(from_head(o, v3(0, 0.4f, 0)), v3(0, -1, 0)),
        mane_rain(from_head(o, v3(0, 1, 0)), 0.3f),
        mane_spray_bottle(from_head(o, v3_scale(from, 0.3f)), v3_scale(from, -1))};
    mane_pool pool = {in_the_hair(o), 2, 2, {0.3f, 0, 0}};
    mane_water water = mane_default_water();
    water.max_drops = ORDEAL_DROPS;
    water.emitters = emitters + pick(o, COUNT(emitters));
    water.emitter_count = one_in(o, 5);
    water.pools = &pool;
    water.pool_count = one_in(o, 15);
    ATTEMPT(o, mane_world_set_water, o->world, &water);

    mane_wetting wetting = mane_default_wetting();
    wetting.drying_time = any_size(o, 1, 120);
    wetting.cohesion = any_size(o, 0.3f, 3);
    ATTEMPT(o, mane_hair_set_wetting, o->hair, &wetting);
    mane_soak soak = mane_default_soak();
    soak.wetness = one_in(o, 2) ? 0 : rng_unit(&o->random);
    soak.center = in_the_hair(o);
    soak.radius = any_size(o, 0.05f, 5);
    if (one_in(o, 4))
        ATTEMPT(o, mane_hair_soak, o->hair, &soak);
}

// Some are announced, and the rest are left for the world to notice.
static inline void teleport(ordeal *o) {
    vec3 to = any_vector(o, 1, 1e5f);
    o->place = (mane_dvec3){to.x, 0, to.z};
    o->teleports++;
    mane_pose pose = body_pose(o);
    if (one_in(o, 2))
        ATTEMPT(o, mane_body_teleport, o->body, &pose);
    if (one_in(o, 8))
        ATTEMPT(o, mane_body_reset, o->body);
}

// The tools that are held down for many frames.
enum { COMB, COMB_ONE, GROW, CURL, STRAIGHTEN, GEL, SPRAY, TOOL_COUNT };

static inline void use_tool(ordeal *o) {
    mane_dvec3 to = moved(o->brush.center, o->brush_step);
    mane_spray spray = mane_default_spray();
    switch (o->tool) {
    case COMB:
        ATTEMPT(o, mane_salon_comb, o->salon, &o->brush, to);
        break;
    case COMB_ONE:
        ATTEMPT(o, mane_salon_comb_one, o->salon, &o->brush, to);
        break;
    case GROW:
        ATTEMPT(o, mane_salon_grow, o->salon, &o->brush, 0.01f);
        break;
    case CURL:
        ATTEMPT(o, mane_salon_curl, o->salon, &o->brush, any_size(o, 0.005f, 0.05f), 0.2f);
        break;
    case STRAIGHTEN:
        ATTEMPT(o, mane_salon_straighten, o->salon, &o->brush, 0.3f, 0.3f);
        break;
    case GEL:
        ATTEMPT(o, mane_salon_gel, o->salon, &o->brush, 0.1f);
        break;
    default:
        ATTEMPT(o, mane_salon_spray, o->salon, &o->brush, &spray);
    }
    o->brush.center = to;
}

static inline void cut(ordeal *o) {
    vec3 out = any_vector(o, 0.1f, 0.4f), across = v3_perpendicular(out);
    mane_ray from = {from_head(o, v3_step(out, across, -1)), across};
    mane_ray to = {from.origin, v3_add(across, any_vector(o, 0.05f, 0.3f))};
    if (one_in(o, 2))
        ATTEMPT(o, mane_salon_cut, o->salon, from_head(o, out), out);
    else
        ATTEMPT(o, mane_salon_snip, o->salon, &from, &to);
}

static inline void tie(ordeal *o) {
    mane_band_def band = mane_default_band_def();
    band.center = o->brush.center;
    band.gather = any_size(o, 0.02f, 0.2f);
    ATTEMPT(o, mane_salon_tie, o->salon, &band, NULL);
}

// So that the hair does not end up bald, solid or tied down.
static inline void freshen(ordeal *o) {
    mane_accessory worn[MANE_MAX_ACCESSORIES];
    uint32_t count = 0;
    ATTEMPT(o, mane_salon_read_accessories, o->salon, NULL, worn, COUNT(worn), &count);
    for (uint32_t i = 0; i < u_min(count, COUNT(worn)) && worn[i].id; i++)
        ATTEMPT(o, mane_salon_detach, o->salon, worn[i].id);
    ATTEMPT(o, mane_salon_gel, o->salon, NULL, -1);
    ATTEMPT(o, mane_salon_grow, o->salon, NULL, any_size(o, 0.05f, 0.4f));
    mane_salon_sweep_floor(o->salon);
}

static inline void start_stroke(ordeal *o) {
    mane_salon_end_stroke(o->salon);
    o->strokes++;
    o->brush = (mane_brush){.center = in_the_hair(o)};
    o->brush.radius = any_size(o, 0.02f, 0.2f);
    o->brush.through = one_in(o, 2) ? any_way(o) : origin;
    switch (pick(o, 16)) {
    case 0:
        cut(o);
        break;
    case 1:
        tie(o);
        break;
    case 2:
        ATTEMPT(o, mane_salon_tap, o->salon, &o->brush, 1, NULL);
        break;
    case 3:
        ATTEMPT(o, mane_salon_keep_pose, o->salon);
        break;
    case 4:
        freshen(o);
        break;
    case 5:
    case 6:
        for (uint32_t n = 1 + pick(o, 3); n > 0; n--)
            mane_salon_undo(o->salon);
        if (one_in(o, 2))
            mane_salon_redo(o->salon);
        break;
    default:
        o->tool = pick(o, TOOL_COUNT);
        o->stroke_frames = 1 + pick(o, 20);
        o->brush_step = any_vector(o, 0.002f, 0.03f);
    }
}

// All that a host does before a step. Returns the frame's time: now and then a pause or a stall.
static inline double ordeal_meddle(ordeal *o) {
    if (o->time >= o->now.end) {
        change_motion(o);
        change_air(o);
        change_water(o);
    }
    if (one_in(o, 600))
        teleport(o);
    if (o->stroke_frames) {
        o->stroke_frames--;
        use_tool(o);
    } else if (one_in(o, 60)) {
        start_stroke(o);
    }
    double seconds = o->now.frame_time * (1 + o->now.jitter * rng_between(&o->random, -1, 1));
    if (one_in(o, 300))
        seconds = one_in(o, 2) ? 0 : any_size(o, 0.1f, 1);
    o->time += seconds;
    o->frames++;
    mane_pose pose = body_pose(o), hand = hand_pose(o);
    ATTEMPT(o, mane_body_set_pose, o->body, &pose);
    ATTEMPT(o, mane_body_set_pose, o->hand, &hand);
    return seconds;
}

static inline void ordeal_step(ordeal *o, double seconds) {
    ATTEMPT(o, mane_world_step, o->world, seconds);
    ATTEMPT(o, mane_salon_step, o->salon, seconds);
}

// End it with mane_world_destroy.
static inline ordeal ordeal_create(const figure *model, uint32_t seed) {
    ordeal made = {.random = rng_stream(seed, 0)}, *o = &made;
    mane_collider finger = mane_capsule(v3(-0.05f, 0, 0), v3(0.05f, 0, 0), 0.015f);
    mane_body_def hand = mane_default_body_def();
    hand.colliders = &finger;
    hand.collider_count = 1;
    mane_hair_def hair = model->how.hair;
    hair.strands = mane_groom_strands(model->groom);
    mane_salon_def salon = mane_default_salon_def();
    salon.max_length = 0.45f;
    salon.clipping_points = 2000;
    salon.undo_bytes = ORDEAL_UNDO_BYTES;
    ATTEMPT(o, mane_world_create, &model->how.world, &o->world);
    ATTEMPT(o, mane_body_create, o->world, &model->how.body, &o->body);
    ATTEMPT(o, mane_body_create, o->world, &hand, &o->hand);
    ATTEMPT(o, mane_salon_create, o->body, &hair, &salon, &o->salon);
    o->hair = mane_salon_hair(o->salon);
    change_water(o);
    return made;
}

// Call it on the test's own thread.
static inline void assert_ordeal_ok(const ordeal *o) {
    if (o->status)
        fail_msg("frame %u: %s", o->frames, o->error.message);
}

#endif
