#include "sim/weather.h"

#include "base/error.h"
#include "base/random.h"

#include "base/ranges.h"
#include <string.h>

MN_DEFINE_DEFAULT(mane_air, mane_default_air, MN_DEFAULTS(MN_AIR_FIELDS))
MN_DEFINE_CHECK(check_numbers, mane_air, MN_AIR_FIELDS, "")
MN_DEFINE_CHECK(check_blower_numbers, mane_blower, MN_BLOWER_FIELDS, "a blower's ")

static const float air_density = 1.2f, air_viscosity = 1.8e-5f;
// A simulated strand stands for a clump, whose fibres shelter each other.
static const float clump_shelter = 0.13f;

// Long waves are gusts that the whole head feels; short ones differ from clump to clump. Each is
// far longer along the wind than across it, so that it takes a clump long enough to answer.
static const struct {
    float along, across; // wavelengths, m
    float strength;
} spectrum[GUST_WAVES] = {{9.1f, 2.3f, 0.55f},  {3.7f, 0.61f, 0.5f},   {2.1f, 0.27f, 0.55f},
                          {1.37f, 0.17f, 0.6f}, {0.93f, 0.11f, 0.65f}, {0.67f, 0.073f, 0.65f}};

static mane_status check_blower(const mane_blower *blower, mane_error *error) {
    MN_TRY(mn_check_place("a blower's position", blower->position, error));
    MN_TRY(mn_check_vector("a blower's direction", blower->direction, 1e9, error));
    if (blower->angle < (float)MN_PI)
        MN_TRY(mn_check_range("the length of a blower's direction", v3_length(blower->direction),
                              1e-9, 1e9, error));
    return check_blower_numbers(blower, error);
}

static mane_status check_air(const mane_air *air, mane_error *error) {
    MN_TRY(mn_check_vector("wind", air->wind, 1000, error));
    MN_TRY(check_numbers(air, error));
    if (air->blower_count)
        MN_REQUIRE(air->blowers, error);
    for (uint32_t i = 0; i < air->blower_count; i++)
        MN_TRY(check_blower(&air->blowers[i], error));
    return MANE_OK;
}

static void make_waves(mn_wave *waves, const mane_air *air, vec3 along) {
    vec3 side = v3_unit_or(v3_cross(along, v3(0, 1, 0)), v3(0, 0, 1)), up = v3_cross(side, along);
    rng random = rng_stream(air->seed, 0);
    double angle = 2 * MN_PI * rng_unit(&random);
    for (int i = 0; i < GUST_WAVES; i++) {
        angle += 2.4; // the golden angle, so that no two waves run alike
        vec3 across = v3_step(v3_scale(side, (float)mn_cos(angle)), up, (float)mn_sin(angle));
        // Air swirls at right angles to its wave, for it does not compress (Kraichnan, 1970).
        vec3 swirl = v3_step(v3_scale(v3_cross(along, across), i < 2 ? 0.4f : 0.9f), along,
                             i < 2 ? 0.9f : 0.4f);
        waves[i] = (mn_wave){
            v3_step(v3_scale(along, 1 / spectrum[i].along), across, 1 / spectrum[i].across),
            v3_scale(swirl, air->gust * spectrum[i].strength), rng_unit(&random)};
    }
}

mane_status mn_weather_set(mn_weather *weather, const mane_air *given, mane_error *error) {
    mane_air air = mane_default_air();
    MN_TRY(mn_take_def(&air, given, "air", error));
    MN_TRY(check_air(&air, error));
    memset(weather, 0, sizeof *weather);
    weather->wind = air.wind;
    weather->drag = air.drag;
    weather->shielding = air.shielding;
    weather->blower_count = air.blower_count;
    float speed = v3_length(air.wind);
    for (uint32_t i = 0; i < air.blower_count; i++) {
        weather->blowers[i] = air.blowers[i];
        speed = f_max(speed, air.blowers[i].speed / 2);
    }
    vec3 along = v3_unit_or(air.wind, v3(1, 0, 0));
    weather->drift = v3_scale(along, speed);
    weather->wave_count = air.gust > 0 && speed > 0 ? GUST_WAVES : 0;
    make_waves(weather->waves, &air, along);
    for (int i = 0; air.period >= 1e-6f && i < GUST_WAVES; i++) {
        float rate = speed / spectrum[i].along;
        weather->hurry[i] = f_max(floorf(rate * air.period + 0.5f), 1) / air.period - rate;
    }
    return MANE_OK;
}

void mn_gust_clock_advance(mn_gust_clock *clock, const mn_weather *weather, vec3 travel,
                           double seconds) {
    vec3 through_air = v3_step(travel, weather->drift, (float)-seconds);
    for (int i = 0; i < GUST_WAVES; i++) {
        double cycles = clock->cycles[i] + v3_dot(weather->waves[i].number, through_air) -
                        weather->hurry[i] * seconds;
        clock->cycles[i] = cycles - floor(cycles);
    }
}

static mn_jet jet_of(const mane_blower *blower, const mn_space *space, float seconds) {
    vec3 away = mn_frame_travel(&space->frame, &(mn_frame){.position = blower->position});
    // The outer half of a cone fades, and less of it as it opens out to a point source.
    float edge = blower->angle < (float)MN_PI ? (float)mn_cos(blower->angle) : -2;
    float range = blower->range / space->scale;
    return (mn_jet){v3_add(space->pivot, mn_space_vector(space, away)),
                    v3_unit(mn_space_vector(space, blower->direction)),
                    edge,
                    2 / f_min(1 - edge, fabsf(1 + edge) + 1e-3f),
                    blower->speed * seconds / space->scale,
                    1 / (range * range)};
}

void mn_breeze_around(mn_breeze *breeze, const mn_weather *weather, const mn_gust_clock *clock,
                      const mn_space *space, float seconds) {
    breeze->wind = v3_scale(mn_space_vector(space, weather->wind), seconds);
    breeze->speed = v3_length(breeze->wind);
    breeze->wave_count = weather->wave_count;
    for (uint32_t i = 0; i < weather->wave_count; i++) {
        const mn_wave *wave = &weather->waves[i];
        vec3 number = v3_scale(mn_space_vector(space, wave->number), space->scale * space->scale);
        breeze->waves[i] =
            (mn_wave){number, v3_scale(mn_space_vector(space, wave->amplitude), space->scale),
                      wave->phase + (float)clock->cycles[i] - v3_dot(number, space->pivot)};
    }
    breeze->jet_count = weather->blower_count;
    for (uint32_t i = 0; i < weather->blower_count; i++)
        breeze->jets[i] = jet_of(&weather->blowers[i], space, seconds);
}

vec3 mn_breeze_trend(const mn_breeze *breeze, vec3 point) {
    vec3 trend = breeze->wind;
    for (uint32_t i = 0; i < breeze->jet_count; i++) {
        const mn_jet *jet = &breeze->jets[i];
        vec3 away = v3_sub(point, jet->position);
        trend = v3_step(trend, v3_unit(away), jet->speed / (1 + jet->falloff * v3_dot(away, away)));
    }
    return trend;
}

// A fit to a cylinder's drag at the Reynolds numbers of hair, 1 to 200.
mn_drag mn_fibre_drag(const mane_material *material, float factor, float scale, float seconds) {
    float diameter = material->diameter;
    float mass_per_length = material->density * (float)(MN_PI / 4) * diameter * diameter;
    float share = factor * clump_shelter / mass_per_length;
    return (mn_drag){share * 3.9f * air_viscosity * seconds,
                     share * 0.83f * air_density * diameter * scale};
}
