// A strand's texture: clumping, wave, curl, frizz and straying, laid over its course.
#include "grow/clump.h"

#include "grow/curve.h"

// Two directions square to a course, carried along it with no twist.
typedef struct frame {
    vec3 side, out;
} frame;

static frame carry(frame f, const mn_course *course, float along) {
    vec3 tangent = v3_unit(v3_sub(course_at(course, along + course->step),
                                  course_at(course, f_max(along - course->step, 0))));
    vec3 side = v3_unit_or(v3_across(f.side, tangent), v3_perpendicular(tangent));
    return (frame){side, v3_cross(side, tangent)};
}

// What the strands of a clump share.
typedef struct texture {
    float wave_phase, curl_phase; // in turns
    float looseness;              // a factor on the size of its curls
    float handedness;
    wander sway;
} texture;

static texture texture_of(const mane_grow_def *def, const mn_clump *clump) {
    rng random = rng_stream(clump->seed, 0);
    texture t;
    // Waves line up from clump to clump, at whatever height each is rooted.
    vec3 root = v3_scale(clump->root.position, 1 / def->wave_length);
    t.wave_phase =
        0.25f * rng_unit(&random) - 1.3f * root.y + 0.2f * turn_sin(0.9f * (root.x + root.z));
    t.curl_phase = rng_unit(&random);
    t.looseness = rng_between(&random, 0.8f, 1.2f);
    t.handedness = rng_unit(&random) < 0.5f ? -1 : 1;
    t.sway = wander_start(&random);
    return t;
}

static vec3 wave_at(const mane_grow_def *def, const texture *t, frame f, float along) {
    float swing = def->wave * ease(along, 0, 1.6f * def->wave_length);
    float turns = t->wave_phase + along / def->wave_length;
    // Partly outward, so that it shows from every side.
    vec3 way = v3_step(v3_scale(f.side, turn_sin(turns)), f.out, 0.5f * turn_cos(turns));
    return v3_scale(way, swing);
}

static vec3 curl_at(const mane_grow_def *def, const texture *t, frame f, float along) {
    float radius = def->curl_radius * t->looseness * ease(along, 0, def->curl_pitch);
    float turns = t->curl_phase + t->handedness * along / (def->curl_pitch * t->looseness);
    return v3_scale(v3_step(v3_scale(f.side, turn_cos(turns)), f.out, turn_sin(turns)), radius);
}

// The move toward the clump's middle. A strand that the body has led elsewhere is let go.
static vec3 gathering(const mane_grow_def *def, vec3 point, vec3 middle, float pull) {
    vec3 toward = v3_sub(middle, point);
    float near = def->clump_size + 0.05f * def->length;
    return v3_scale(toward, pull * ease(v3_length(toward), 3 * near, near));
}

// From 0, for a strand that is no flyaway, to 1.
static float choose_straying(const mane_grow_def *def, rng *random) {
    return rng_unit(random) < def->flyaways ? rng_between(random, 0.3f, 1) : 0;
}

void mn_shape_strand(const mane_grow_def *def, const mn_course *course, const mn_clump *clump,
                     bool stranger, rng *random, vec3 *points, uint32_t segments) {
    // Few strands are much shorter than their clump, so that its end thins to a point.
    float own = rng_unit(random), shortness = 0.45f * clump->shortness + 0.55f * own * own;
    float length = course->length * (1 - def->length_variation * shortness);
    float loose = rng_unit(random),
          pull = stranger ? 0 : def->clump * (1 - 0.4f * loose * loose * loose);
    float straying = choose_straying(def, random);
    wander frizz = wander_start(random), stray = wander_start(random);
    texture t = texture_of(def, clump);
    t.curl_phase += 0.08f * rng_unit(random) + straying;
    frame f = {.side = v3_cross(clump->combing.direction, clump->root.normal)};

    points[0] = course->points[0];
    for (uint32_t i = 1; i <= segments; i++) {
        float share = (float)i / (float)segments, along = share * length;
        float of_whole = along / def->length;
        vec3 p = course_at(course, along);
        float closed = f_min(along / (def->clump_reach * course->length), 1);
        p = v3_add(
            p, gathering(def, p, course_at(&clump->course, along), pull * closed * (1 - straying)));
        p = v3_step(p, wander_at(&t.sway, 2.5f * of_whole), 0.15f * def->tousle * along);
        if (def->wave > 0 || def->curl_radius > 0) {
            f = carry(f, &clump->course, along);
            p = v3_add(p, v3_add(wave_at(def, &t, f, along), curl_at(def, &t, f, along)));
        }
        p = v3_step(p, wander_at(&frizz, 6 * share), def->frizz * sqrtf(share));
        if (straying > 0)
            p = v3_step(p, wander_at(&stray, 3 * share),
                        straying * sqrtf(share) * f_min(0.4f * length, 2.5f * def->clump_size));
        points[i] = p;
    }
}

void mn_shape_lead(const mane_grow_def *def, const mn_course *lead, const mn_clump *clump,
                   rng *random, vec3 *points, uint32_t count) {
    float straying = choose_straying(def, random);
    wander frizz = wander_start(random), sway = texture_of(def, clump).sway;
    for (uint32_t i = 0; i < count; i++) {
        float share = (float)i / (float)count, slack = 4 * share * (1 - share);
        vec3 p = course_at(lead, share * lead->length);
        p = v3_step(p, wander_at(&sway, 1.5f * share), 0.08f * def->tousle * lead->length * slack);
        points[i] = v3_step(p, wander_at(&frizz, 2 * share),
                            (def->frizz + straying * def->clump_size) * slack);
    }
}
