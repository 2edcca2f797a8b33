// The hair beyond a tie: a tail with its bands, a braid of three plaits, or a coiled bun.
#include "grow/ties.h"

#include "grow/curve.h"

void mn_shape_tail(const mn_strand *strand, rng *random, vec3 *points, uint16_t *ties,
                   uint32_t segments) {
    const mn_tie *tie = strand->sprout->combing.tie;
    float step = mn_shape_strand(strand, random, points, segments) / (float)segments;
    if (tie->def.kind == MANE_TIE_TAIL && segments > 1)
        ties[1] = tie->bundle;
    float gap = 0.85f * tie->course.length / (float)(tie->def.bands + 1);
    mn_frame frame = {.side = tie->side};
    vec3 place = v3_scale(strand->sprout->place, 0.7f * tie->def.radius);
    for (uint32_t i = 2; tie->def.bands && i <= segments; i++) {
        float along = (float)i * step;
        uint32_t band = u_max(u_min((uint32_t)(along / gap + 0.5f), tie->def.bands), 1);
        float off = along - (float)band * gap;
        bool is_bound = off > -step / 2 && off <= step / 2;
        if (is_bound) {
            along -= off;
            ties[i] = (uint16_t)(tie->bundle + band);
        }
        frame = mn_carry(frame, &tie->course, along);
        // Between its bands the tail follows its middle, and swells.
        float swell = is_bound ? 1 : 1 + 2.2f * sqrtf(f_min(2 * fabsf(off) / gap, 1));
        vec3 held = v3_add(course_at(&tie->course, along),
                           in_frame(frame, swell * place.x, swell * place.y));
        points[i] = v3_lerp(points[i], held, is_bound ? 1 : 0.93f * ease(off, gap, step / 2));
    }
}

// A strand's place across a rope, in the unit disc. Its clump has a part of the rope to itself.
static mane_vec2 place_in_rope(const mn_strand *strand, rng *random) {
    rng shared = rng_stream(strand->clumps[0]->seed, 1);
    vec3 middle = rng_in_ball(&shared), own = rng_in_ball(random);
    vec3 outward = v3_unit_or(v3(middle.x, middle.y, 0), v3(1, 0, 0));
    vec3 place = v3_step(v3_scale(outward, 0.35f + 0.5f * rng_unit(&shared)), own, 0.3f);
    return (mane_vec2){place.x, place.y};
}

static mane_vec2 twisted(mane_vec2 p, float turns) {
    float c = turn_cos(turns), s = turn_sin(turns);
    return (mane_vec2){c * p.x - s * p.y, s * p.x + c * p.y};
}

// Ends of hair work loose from a plait or a coil.
typedef struct fuzz {
    wander frizz, stray;
    float straying, place, wispiness;
} fuzz;

static fuzz fuzz_of(const mane_grow_def *def, rng *random) {
    fuzz f;
    f.straying = mn_choose_straying(def, random);
    f.place = rng_unit(random);
    f.wispiness = 1 + 4 * ease(rng_unit(random), 0.9f, 1);
    f.frizz = wander_start(random);
    f.stray = wander_start(random);
    return f;
}

static vec3 fuzz_at(fuzz *f, const mane_grow_def *def, float share, float width) {
    float loose = f->straying * ease(fabsf(share - f->place), 0.2f, 0);
    return v3_step(v3_scale(wander_at(&f->frizz, 12 * share), def->frizz * f->wispiness),
                   wander_at(&f->stray, 8 * share), 0.5f * width * loose);
}

// Seen from its end, each plait runs round a figure of eight, a third of the way behind the last.
void mn_shape_braid(const mn_strand *strand, rng *random, vec3 *points, uint16_t *ties,
                    uint32_t segments) {
    const mn_tie *tie = strand->sprout->combing.tie;
    const mn_course *course = &tie->course;
    const float width = tie->def.width, narrowing = 0.45f;
    vec3 in_tie = strand->sprout->place;
    float plait = in_tie.x > 0.3f ? 0 : in_tie.x < -0.3f ? 1 : 2;
    uint32_t band = segments - (segments + 3) / 7;
    float plaited = course->length - f_min(1.9f * width, 0.25f * course->length);
    // The tuft splits by clumps, each of its own length, and thins to their points.
    const mn_clump *clump = strand->clumps[0];
    float tuft = (course->length - plaited) * (1 - 0.35f * clump->shortness) *
                 rng_between(random, 0.5f, 1.15f);
    mane_vec2 place = place_in_rope(strand, random);
    fuzz f = fuzz_of(strand->def, random);
    mn_frame frame = {.side = tie->side};
    float phase = plait / 3 + 0.1f;
    rng shared = rng_stream(tie->bundle, (uint32_t)plait);
    wander unevenness = wander_start(&shared);
    points[0] = strand->sprout->knot;
    for (uint32_t i = 1; i <= segments; i++) {
        float share = f_min((float)i / (float)band, 1), size = width * (1 - narrowing * share);
        float beyond = i > band ? (float)(i - band) / (float)(segments - band) : 0;
        float along = share * plaited + beyond * tuft;
        frame = mn_carry(frame, course, along);
        phase += i > band ? 0 : plaited / (float)band / (2.5f * size);
        vec3 uneven = wander_at(&unevenness, 2 * (phase - 0.1f));
        float swing = 0.3f * (1 + 0.2f * uneven.x), thickness = 0.235f * (1 + 0.2f * uneven.y);
        mane_vec2 own = twisted(place, 0.3f * phase);
        // A plait that runs aslant is wider, measured across the braid.
        float slant = 1 + 0.2f * turn_cos(phase) * turn_cos(phase);
        vec3 plaited_place = v3(size * (swing * turn_sin(phase) + thickness * slant * own.x),
                                size * (0.2f * turn_sin(2 * phase) + 0.85f * thickness * own.y), 0);
        vec3 banded = v3_scale(v3(own.x, own.y, 0),
                               size * (0.26f + 0.75f * sqrtf(beyond) - 0.4f * beyond * beyond));
        vec3 p =
            v3_lerp(v3_scale(in_tie, tie->def.radius), plaited_place, ease(along, 0, 0.6f * width));
        float closing = i >= band ? 1 : ease(along, plaited - size, plaited);
        p = v3_step(v3_lerp(p, banded, closing), clump->tilt, 0.7f * size * beyond * beyond);
        points[i] = v3_step(v3_add(course_at(course, along), in_frame(frame, p.x, p.y)),
                            fuzz_at(&f, strand->def, (float)i / (float)segments, width),
                            1 - closing + 2 * beyond);
        ties[i] = i <= band ? tie->bundle : MANE_LOOSE;
    }
}

// The tail rises from the tie, twisted into a rope, and winds outward and down to tuck under
// itself.
void mn_shape_bun(const mn_strand *strand, rng *random, vec3 *points, uint16_t *ties,
                  uint32_t segments) {
    const mn_tie *tie = strand->sprout->combing.tie;
    const float width = tie->def.width, turns = 1.9f;
    const mn_frame base = {tie->side, v3_cross(tie->side, tie->axis)};
    mane_vec2 place = place_in_rope(strand, random);
    fuzz f = fuzz_of(strand->def, random);
    points[0] = strand->sprout->knot;
    for (uint32_t i = 1; i <= segments; i++) {
        float share = (float)i / (float)segments, wound = f_max(share - 0.06f, 0) / 0.94f;
        // The inner turn is the shorter, and so is passed more quickly.
        float angle = turns * wound * (1.3f - 0.3f * wound), tucked = ease(wound, 0.82f, 1);
        vec3 outward = in_frame(base, turn_cos(angle), turn_sin(angle));
        float radius = width * (0.31f * ease(wound, -0.3f, 0.55f) - 0.12f * tucked);
        float height = width * (0.12f * ease(share, 0, 0.1f) + 0.08f * ease(wound, 0, 0.3f) -
                                0.24f * ease(wound, 0.35f, 0.95f));
        float thickness =
            width * 0.215f * (1 - 0.45f * tucked) * (0.75f + 0.25f * ease(share, 0, 0.3f));
        mane_vec2 own = twisted(place, 1.7f * share);
        vec3 p = v3_step(tie->def.point, outward, radius + thickness * own.x);
        p = v3_step(p, tie->axis, height + 1.2f * thickness * own.y);
        points[i] = v3_add(p, fuzz_at(&f, strand->def, share, 0.6f * width));
        ties[i] = MANE_PINNED;
    }
}
