// Reduces a panorama to a few soft suns, and a sky in spherical harmonics of the second order
// (Ramamoorthi and Hanrahan, 2001).
#include "render/scene.h"

#include "base/error.h"

#include <string.h>

// The panorama is first gathered into so many beams.
enum { COLUMNS = 48, ROWS = 24, BEAMS = COLUMNS * ROWS, HARMONICS = 9 };
// A sun gathers what outshines the mean radiance by this factor, within 26° of a beam.
#define OUTSHINING 1.5f
#define SUN_COSINE 0.9f
// A sun with less of the light than this is not worth its shadow maps.
#define FAINTEST_SUN 0.06f

typedef struct beam {
    vec3 toward; // the mean of its light's directions, and so a little shorter than 1
    vec3 irradiance;
    float solid_angle;
} beam;

MN_DEFINE_DEFAULT(mane_environment_def, mane_default_environment_def, .strength = 1)

static void find_harmonics(vec3 d, float values[HARMONICS]) {
    const float all[HARMONICS] = {1,
                                  d.x,
                                  d.y,
                                  d.z,
                                  d.x * d.y,
                                  d.y * d.z,
                                  d.z * d.x,
                                  3 * d.y * d.y - 1,
                                  d.x * d.x - d.z * d.z};
    memcpy(values, all, sizeof all);
}

vec3 mane_environment_sky(const mane_environment *environment, vec3 toward) {
    float harmonics[HARMONICS];
    find_harmonics(toward, harmonics);
    vec3 sum = {0, 0, 0};
    for (int i = 0; environment && i < HARMONICS; i++)
        sum = v3_step(sum, environment->sky[i], harmonics[i]);
    return v3_max(sum, v3_splat(0));
}

// Each pixel is visited at least once, and a small image's pixels are cut into several.
static mane_status gather_beams(beam *beams, const mane_environment_def *def, mane_error *error) {
    const mane_hdr_image *image = &def->image;
    uint32_t across = (COLUMNS - 1) / image->width + 1, down = (ROWS - 1) / image->height + 1;
    uint32_t width = across * image->width, height = down * image->height;
    for (uint32_t y = 0; y < height; y++) {
        double tilt = MN_PI * (y + 0.5) / height;
        float up = (float)cos(tilt), radius = (float)sin(tilt);
        float solid_angle = (float)(4 * MN_PI / width * sin(MN_PI / 2 / height)) * radius;
        for (uint32_t x = 0; x < width; x++) {
            vec3 pixel = image->pixels[(size_t)(y / down) * image->width + x / across];
            if (!v3_finite(pixel))
                return MN_FAIL(error, MANE_ERROR_ARGUMENT,
                               "the environment's pixel at %u, %u is not finite", x / across,
                               y / down);
            vec3 light = v3_scale(v3_max(pixel, v3_splat(0)), solid_angle * def->strength);
            float turn = (float)(2 * MN_PI * ((x + 0.5) / width - 0.5)) - def->rotation;
            beam *b = &beams[y * ROWS / height * COLUMNS + x * COLUMNS / width];
            b->toward = v3_step(b->toward, v3(radius * cosf(turn), up, radius * sinf(turn)),
                                mn_luminance(light));
            b->irradiance = v3_add(b->irradiance, light);
            b->solid_angle += solid_angle;
        }
    }
    for (beam *b = beams; b < beams + BEAMS; b++)
        b->toward = v3_scale(b->toward, 1 / f_max(mn_luminance(b->irradiance), 1e-30f));
    return MANE_OK;
}

// The light of a beam that goes to a sun about `middle`.
static float excess_of(const beam *b, vec3 middle, float plain) {
    return v3_dot(b->toward, middle) > SUN_COSINE
               ? f_max(mn_luminance(b->irradiance) - plain * b->solid_angle, 0)
               : 0;
}

// Returns the light of the brightest sun that is left, and finds its middle.
static float find_sun(const beam *beams, float plain, vec3 *middle) {
    float most = 0;
    for (const beam *b = beams; b < beams + BEAMS; b++) {
        if (excess_of(b, b->toward, plain) <= 0)
            continue;
        // The nearer light counts for more, so that two lamps are not taken for one between them.
        float score = 0;
        for (const beam *other = beams; other < beams + BEAMS; other++)
            score += excess_of(other, b->toward, plain) *
                     (v3_dot(other->toward, b->toward) - SUN_COSINE) / (1 - SUN_COSINE);
        if (score > most) {
            most = score;
            *middle = b->toward;
        }
    }
    return most;
}

static mane_soft_sun take_sun(beam *beams, vec3 middle, float plain) {
    vec3 sum = {0, 0, 0}, irradiance = {0, 0, 0};
    for (beam *b = beams; b < beams + BEAMS; b++) {
        float excess = excess_of(b, middle, plain);
        if (excess <= 0)
            continue;
        vec3 taken = v3_scale(b->irradiance, excess / mn_luminance(b->irradiance));
        sum = v3_step(sum, b->toward, excess);
        irradiance = v3_add(irradiance, taken);
        b->irradiance = v3_sub(b->irradiance, taken);
    }
    // Directions that are spread by s along each axis have a mean whose length is 1 - s².
    vec3 mean = v3_scale(sum, 1 / mn_luminance(irradiance));
    return (mane_soft_sun){v3_unit(mean), irradiance, sqrtf(f_max(1 - v3_length(mean), 0))};
}

static void project_sky(vec3 sky[HARMONICS], const beam *beams) {
    // 1 over the mean square of each harmonic.
    static const float scales[HARMONICS] = {1, 3, 3, 3, 15, 15, 15, 1.25f, 3.75f};
    for (const beam *b = beams; b < beams + BEAMS; b++) {
        float harmonics[HARMONICS];
        find_harmonics(b->toward, harmonics);
        for (int i = 0; i < HARMONICS; i++)
            sky[i] = v3_step(sky[i], b->irradiance, harmonics[i] * scales[i] / (float)(4 * MN_PI));
    }
}

static mane_status check_def(const mane_environment_def *def, mane_error *error) {
    MN_REQUIRE(def->image.pixels, error);
    MN_TRY(mn_check_range("an environment's width", def->image.width, 1, MANE_MAX_PICTURE_SIDE,
                          error));
    MN_TRY(mn_check_range("an environment's height", def->image.height, 1, MANE_MAX_PICTURE_SIDE,
                          error));
    MN_TRY(mn_check_range("an environment's strength", def->strength, 0, MN_BRIGHTEST, error));
    return mn_check_range("an environment's rotation", def->rotation, -1e6, 1e6, error);
}

mane_status mane_environment_reduce(const mane_environment_def *def, mane_environment *environment,
                                    mane_error *error) {
    MN_REQUIRE(def, error);
    MN_REQUIRE(environment, error);
    mane_environment_def full = mane_default_environment_def();
    MN_TRY(mn_take_def(&full, def, "environment_def", error));
    MN_TRY(check_def(&full, error));
    beam beams[BEAMS] = {0};
    MN_TRY(gather_beams(beams, &full, error));
    float total = 0;
    for (const beam *b = beams; b < beams + BEAMS; b++)
        total += mn_luminance(b->irradiance);
    MN_TRY(mn_check_range("the sum of an environment's light", total, 0, MN_BRIGHTEST, error));

    mane_environment made = {0};
    for (float left = total; made.sun_count < MANE_ENVIRONMENT_SUNS; made.sun_count++) {
        float plain = OUTSHINING * left / (float)(4 * MN_PI);
        vec3 middle = {0, 0, 0};
        if (find_sun(beams, plain, &middle) <= FAINTEST_SUN * total)
            break;
        made.suns[made.sun_count] = take_sun(beams, middle, plain);
        left -= mn_luminance(made.suns[made.sun_count].irradiance);
    }
    project_sky(made.sky, beams);
    *environment = made;
    return MANE_OK;
}
