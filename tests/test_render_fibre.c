// The fibre model and its wide maths, against exact answers.
#include "support.h"

#include "render/fibre.h"

// The share of the light from a whole, even sky that a lone white fibre sends toward a viewer.
static double in_furnace(float roughness, float elevation, float wet) {
    enum { RINGS = 400, SECTORS = 24 };
    fibre f = {.tangent = wv_splat(v3(0, 1, 0)),
               .variance = wf_splat(roughness_variance(roughness)),
               .tilt = wf_splat(CUTICLE_TILT),
               .shine = wf_one(),
               .glint = wf_one(),
               .wet = {wf_splat(wet), wf_splat(wet), wf_splat(wet), wf_splat(wet)}};
    wv to_viewer = wv_splat(v3(cosf(elevation), sinf(elevation), 0)), to_light = wv_zero();
    double sum = 0;
    for (uint32_t i = 0; i < RINGS * SECTORS; i += LANES) {
        uint32_t ring = i / SECTORS;
        float theta = PI_F * (((float)ring + 0.5f) / RINGS - 0.5f), radius = cosf(theta);
        for (uint32_t k = 0; k < LANES; k++) {
            float phi = 2 * PI_F * ((float)(i % SECTORS + k) + 0.5f) / SECTORS;
            wv_set_lane(&to_light, k, v3(radius * cosf(phi), sinf(theta), radius * sinf(phi)));
        }
        angles a = angles_of(f.tangent, to_light, to_viewer);
        wv radiance = single_scattering(&f, &a);
        for (uint32_t k = 0; k < LANES; k++)
            sum += radiance.x.lane[k] * radius;
    }
    return sum * 2 * M_PI * M_PI / (RINGS * SECTORS);
}

TEST(a_white_fibre_gives_back_most_of_the_light_and_never_more) {
    const float roughnesses[] = {0.1f, 0.25f, 0.6f, 1}, elevations[] = {0, 0.5f, -1, 1.4f};
    for (size_t i = 0; i < COUNT(roughnesses); i++)
        for (size_t j = 0; j < COUNT(elevations); j++)
            for (int wet = 0; wet <= 2; wet++) // soaked, with twice the usual response, is 2
                assert_between(in_furnace(roughnesses[i], elevations[j], (float)wet), 0.7, 1);
}

TEST(decay_and_log_are_as_exact_as_they_claim) {
    for (int i = 1; i < 2000; i++) {
        float x = (float)i / 100;
        assert_near(wf_decay(wf_splat(x)).lane[0] / expf(-x), 1, 1e-3);
        assert_near(wf_log(wf_splat(x)).lane[0], logf(x), 2e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_white_fibre_gives_back_most_of_the_light_and_never_more),
        cmocka_unit_test(decay_and_log_are_as_exact_as_they_claim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
