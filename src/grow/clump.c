// A strand's texture: clumping, wave, curl, frizz and straying, laid over its course.
#include "grow/clump.h"

#include "grow/curve.h"
#include "grow/drives.h"
#include "grow/ties.h"

// What the strands of a clump share.
typedef struct texture {
    float wave_phase, curl_phase; // in turns
    float looseness;              // a factor on the size of its curls
    float stretch;                // another on their pitch, less 1, as far as curls vary
    float mood;                   // the phase of their slow change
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
    t.stretch = rng_between(&random, -0.35f, 0.8f);
    t.mood = rng_unit(&random);
    return t;
}

static vec3 wave_at(const mane_grow_def *def, const texture *t, mn_frame f, float along) {
    float swing = def->wave * ease(along, 0, 1.6f * def->wave_length);
    float turns = t->wave_phase + along / def->wave_length;
    // Partly outward, so that it shows from every side.
    vec3 way = v3_step(v3_scale(f.side, turn_sin(turns)), f.out, 0.5f * turn_cos(turns));
    return v3_scale(way, swing);
}

// A real ringlet is drawn out by its own weight, and tightens and slackens as it goes.
static vec3 curl_at(const mane_grow_def *def, const texture *t, mn_frame f, float along) {
    float varied = def->curl_variation,
          pitch = def->curl_pitch * t->looseness * (1 + varied * t->stretch);
    float wound = along / pitch, mood = 0.31f * wound + t->mood;
    float turns = wound + varied * (0.24f * turn_sin(mood) + 0.07f * turn_sin(1.9f * mood) -
                                    0.7f * ease(wound, 0, 3));
    float radius = def->curl_radius * t->looseness *
                   ease(along, 0, (1 + varied) * def->curl_pitch) *
                   (1 + varied * (0.3f * t->stretch - 0.35f * turn_cos(mood)));
    turns = t->curl_phase + t->handedness * turns;
    return in_frame(f, radius * turn_cos(turns), radius * turn_sin(turns));
}

// The move toward a clump's middle. A strand that the body has led elsewhere is let go.
static vec3 gathering(const mane_grow_def *def, vec3 point, vec3 middle, float pull) {
    vec3 toward = v3_sub(middle, point);
    float near = def->clump_size + 0.05f * def->length;
    return v3_scale(toward, pull * ease(v3_length(toward), 3 * near, near));
}

float mn_choose_straying(const mane_grow_def *def, rng *random) {
    return rng_unit(random) < def->flyaways ? rng_between(random, 0.3f, 1) : 0;
}

// What the clumps within a clump add to it.
typedef struct wisps {
    uint32_t count;
    wander sways[MOST_CLUMP_LEVELS - 1];
    float shortness, lag; // the second in turns of a curl, by the tip
} wisps;

static wisps wisps_of(const mn_strand *strand, float shortness) {
    wisps w = {.shortness = shortness};
    for (; w.count < MOST_CLUMP_LEVELS - 1 && strand->clumps[w.count + 1]; w.count++) {
        const mn_clump *inner = strand->clumps[w.count + 1];
        rng random = rng_stream(inner->seed, 0);
        w.sways[w.count] = wander_start(&random);
        w.shortness = f_lerp(w.shortness, inner->shortness * inner->shortness, 0.5f);
        w.lag += 0.35f * inner->tilt.x * inner->layer;
    }
    return w;
}

// A factor on frizz. Of hair that splits into wisps, the loosest strands stand off as a fine halo.
static float wispiness(const wisps *w, float loose) {
    return w->count ? 1 + 4 * ease(loose, 0.88f, 1) : 1;
}

// Draws a point toward each of its clumps in turn, from the narrowest.
static vec3 clumped(const mn_strand *strand, const mane_grow_def *def, wisps *w, float along,
                    float hold) {
    vec3 p = course_at(strand->course, along), drift = {0};
    float closed = f_min(along / (def->clump_reach * strand->course->length), 1);
    for (uint32_t level = w->count; level > 0; level--) {
        p = v3_add(p, gathering(def, p, course_at(&strand->clumps[level]->course, along),
                                def->inner_clump * hold * sqrtf(closed)));
        drift =
            v3_add(v3_scale(drift, 0.5f), wander_at(&w->sways[level - 1], 3 * along / def->length));
    }
    p = v3_add(p, gathering(def, p, course_at(&strand->clumps[0]->course, along),
                            def->clump * hold * closed));
    return v3_step(p, drift, 0.07f * def->tousle * along);
}

float mn_shape_strand(const mn_strand *strand, rng *random, vec3 *points, uint32_t segments) {
    const mn_clump *clump = strand->clumps[0];
    // Few strands are much shorter than their clump, so that its end thins to a point.
    float own = rng_unit(random);
    wisps w = wisps_of(strand, own * own);
    float shortness = 0.45f * clump->shortness + 0.55f * w.shortness;
    float length = strand->course->length * (1 - strand->def->length_variation * shortness);
    float loose = rng_unit(random), straying = mn_choose_straying(strand->def, random);
    float hold = strand->stranger ? 0 : (1 - 0.4f * loose * loose * loose) * (1 - straying);
    wander frizz = wander_start(random), stray = wander_start(random);
    texture t = texture_of(strand->def, clump);
    float phase = t.curl_phase + 0.08f * rng_unit(random) + straying;
    mn_frame f = {.side = v3_cross(clump->combing.direction, clump->root.normal)};

    points[0] = strand->course->points[0];
    for (uint32_t i = 1; i <= segments; i++) {
        float share = (float)i / (float)segments, along = share * length;
        mane_grow_def room;
        const mane_grow_def *def = mn_drive_along(strand->def, share, &room);
        vec3 p = clumped(strand, def, &w, along, hold);
        p = v3_step(p, wander_at(&t.sway, 2.5f * along / def->length), 0.15f * def->tousle * along);
        if (def->wave > 0 || def->curl_radius > 0) {
            f = mn_carry(f, &clump->course, f_min(along, COURSE_STEPS * clump->course.step));
            t.curl_phase = phase + def->curl_variation * w.lag * share;
            p = v3_add(p, v3_add(wave_at(def, &t, f, along), curl_at(def, &t, f, along)));
        }
        // A wander needs a few points to each of its turns, or it shows corners.
        float turns = f_min(6, (float)segments / 3) * share;
        p = v3_step(p, wander_at(&frizz, turns), def->frizz * wispiness(&w, loose) * sqrtf(share));
        if (straying > 0)
            p = v3_step(p, wander_at(&stray, turns / 2),
                        straying * sqrtf(share) *
                            f_min((strand->sprout->combing.in_fringe ? 0.08f : 0.4f) * length,
                                  2.5f * def->clump_size));
        points[i] = p;
    }
    return length;
}

void mn_shape_lead(const mn_strand *strand, const mn_course *lead, rng *random, vec3 *points,
                   uint32_t count) {
    const mane_grow_def *def = strand->def;
    float straying = mn_choose_straying(def, random);
    wander frizz = wander_start(random), sway = texture_of(def, strand->clumps[0]).sway;
    wisps w = wisps_of(strand, 0);
    float wandering = def->frizz * wispiness(&w, rng_unit(random));
    vec3 onward = strand->sprout->combing.tie->axis;
    vec3 arrival = v3_unit(v3_sub(strand->sprout->knot, course_at(lead, 0.8f * lead->length)));
    float flowing = strand->sprout->combing.tie->def.kind == MANE_TIE_BRAID
                        ? ease(v3_dot(arrival, onward), -0.2f, 0.7f)
                        : 0;
    for (uint32_t i = 0; i < count; i++) {
        float share = (float)i / (float)count, slack = 4 * share * (1 - share);
        vec3 drift = wander_at(&sway, 1.5f * share);
        if (w.count)
            drift = v3_step(drift, wander_at(&w.sways[0], 1.5f * share), 0.5f);
        vec3 p = v3_step(course_at(lead, share * lead->length), drift,
                         0.08f * def->tousle * lead->length * slack);
        // Hair that comes the way that a braid leaves runs on into it, with no corner.
        float left = (1 - share) * lead->length;
        p = v3_lerp(p, v3_step(strand->sprout->knot, onward, -left),
                    flowing * ease(left, 0.4f * lead->length, 0));
        points[i] = v3_step(p, wander_at(&frizz, 2 * share),
                            (wandering + straying * def->clump_size) * slack);
    }
}
