#include "sim/air.h"

#include "base/error.h"
#include "base/random.h"

MN_DEFINE_DEFAULT(mane_air, mane_default_air, .drag = 1)

static const float air_density = 1.2f, air_viscosity = 1.8e-5f;
// A simulated strand stands for a lock, whose fibres shelter each other.
static const float lock_shelter = 0.07f;

// Long waves are gusts that the whole head feels; short ones differ from lock to lock. Each is far
// longer along the wind than across it, so that it takes a lock long enough to answer.
static const struct {
    float along, across; // wavelengths, m
    float strength;
} spectrum[GUST_WAVES] = {{9.1f, 2.3f, 0.55f},  {3.7f, 0.61f, 0.5f},   {2.1f, 0.27f, 0.55f},
                          {1.37f, 0.17f, 0.6f}, {0.93f, 0.11f, 0.65f}, {0.67f, 0.073f, 0.65f}};

mane_status mn_weather_set(mn_weather *weather, const mane_air *given, mane_error *error) {
    mane_air air = mane_default_air();
    MN_TRY(mn_take_def(&air, given, "air", error));
    MN_TRY(mn_check_vector("wind", air.wind, 1000, error));
    MN_TRY(mn_check_range("gust", air.gust, 0, 10, error));
    MN_TRY(mn_check_range("drag", air.drag, 0, 1000, error));
    weather->air = air;

    vec3 along = v3_unit_or(air.wind, v3(1, 0, 0));
    vec3 side = v3_unit_or(v3_cross(along, v3(0, 1, 0)), v3(0, 0, 1)), up = v3_cross(side, along);
    float size = air.gust * v3_length(air.wind);
    rng random = rng_stream(air.seed, 0);
    double angle = 2 * MN_PI * rng_unit(&random);
    for (int i = 0; i < GUST_WAVES; i++) {
        angle += 2.4; // the golden angle, so that no two waves run alike
        vec3 across = v3_step(v3_scale(side, (float)mn_cos(angle)), up, (float)mn_sin(angle));
        // Air swirls at right angles to its wave, for it does not compress.
        vec3 swirl = v3_step(v3_scale(v3_cross(along, across), i < 2 ? 0.4f : 0.9f), along,
                             i < 2 ? 0.9f : 0.4f);
        weather->waves[i] = (mn_wave){
            v3_step(v3_scale(along, 1 / spectrum[i].along), across, 1 / spectrum[i].across),
            v3_scale(swirl, size * spectrum[i].strength), rng_unit(&random)};
    }
    return MANE_OK;
}

void mn_gust_clock_advance(mn_gust_clock *clock, const mn_weather *weather, vec3 travel,
                           double seconds) {
    vec3 through_air = v3_step(travel, weather->air.wind, (float)-seconds);
    for (int i = 0; i < GUST_WAVES; i++) {
        double cycles = clock->cycles[i] + v3_dot(weather->waves[i].number, through_air);
        clock->cycles[i] = cycles - floor(cycles);
    }
}

mn_breeze mn_breeze_around(const mn_weather *weather, const mn_gust_clock *clock,
                           const mn_space *space, const mane_material *material, float seconds) {
    const mane_air *air = &weather->air;
    float diameter = material->diameter;
    float mass_per_length = material->density * (float)(MN_PI / 4) * diameter * diameter;
    float share = air->drag * lock_shelter / mass_per_length;
    // A fit to a cylinder's drag at the Reynolds numbers of hair, 1 to 200.
    mn_breeze breeze = {
        .wind = v3_scale(mn_space_vector(space, air->wind), seconds),
        .wave_count = air->gust > 0 && v3_length(air->wind) > 0 ? GUST_WAVES : 0,
        .viscous = share * 3.9f * air_viscosity * seconds,
        .turbulent = share * 0.83f * air_density * diameter * space->scale,
    };
    for (uint32_t i = 0; i < breeze.wave_count; i++) {
        const mn_wave *wave = &weather->waves[i];
        vec3 number = v3_scale(mn_space_vector(space, wave->number), space->scale * space->scale);
        breeze.waves[i] =
            (mn_wave){number, v3_scale(mn_space_vector(space, wave->amplitude), seconds),
                      wave->phase + (float)clock->cycles[i] - v3_dot(number, space->pivot)};
    }
    return breeze;
}
