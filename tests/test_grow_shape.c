// What each number of a grow def does, to hair on a floor.
#include "test_grow.h"

enum { STRANDS = 400, SEGMENTS = 40 };

// A patch 10 cm across, of upright strands 20 cm long.
static mane_grow_def patch(void) {
    mane_grow_def def = mane_default_grow_def();
    def.count = STRANDS;
    def.segments = SEGMENTS;
    def.length = 0.2f;
    def.region = MANE_REGION_SPHERE;
    def.region_radius = 0.05f;
    return def;
}

typedef struct spread {
    double least, mean, most;
} spread;

typedef float measure_fn(const mane_groom *groom, uint32_t strand);

static spread survey(const mane_grow_def *def, measure_fn *measure) {
    mane_mesh mesh = floor_mesh();
    mane_groom *groom = grown(&mesh, def);
    spread s = {INFINITY, 0, -INFINITY};
    for (uint32_t i = 0; i < STRANDS; i++) {
        double value = measure(groom, i);
        s = (spread){fmin(s.least, value), s.mean + value / STRANDS, fmax(s.most, value)};
    }
    mane_groom_destroy(groom);
    return s;
}

#define assert_all_between(def, measure, low, high)                                                \
    do {                                                                                           \
        spread all = survey(def, measure);                                                         \
        assert_above(all.least, low);                                                              \
        assert_below(all.most, high);                                                              \
    } while (0)

static float tip_height(const mane_groom *groom, uint32_t i) { return tip_of(groom, i).y; }

static float lean_along_x(const mane_groom *groom, uint32_t i) {
    return tip_of(groom, i).x - root_of(groom, i).x;
}

// The farthest that a strand gets from the upright line through its root.
static float stray(const mane_groom *groom, uint32_t i) {
    const vec3 *p = strand_of(groom, i);
    float most = 0;
    for (int k = 1; k <= SEGMENTS; k++)
        most = f_max(most, hypotf(p[k].x - p[0].x, p[k].z - p[0].z));
    return most;
}

static float has_strayed(const mane_groom *groom, uint32_t i) { return stray(groom, i) > 1e-4f; }

// How often the upper half of a strand goes round the line through its root.
static float turns(const mane_groom *groom, uint32_t i) {
    const vec3 *p = strand_of(groom, i);
    double angle = 0;
    for (int k = SEGMENTS / 2; k < SEGMENTS; k++) {
        vec3 a = v3_sub(p[k], p[0]), b = v3_sub(p[k + 1], p[0]);
        angle += atan2f(a.x * b.z - a.z * b.x, a.x * b.x + a.z * b.z);
    }
    return (float)(fabs(angle) / (2 * MN_PI));
}

static float gap_to_nearest_tip(const mane_groom *groom, uint32_t i) {
    float gap = INFINITY;
    for (uint32_t other = 0; other < STRANDS; other++)
        if (other != i)
            gap = f_min(gap, v3_distance(tip_of(groom, i), tip_of(groom, other)));
    return gap;
}

TEST(variation_only_shortens) {
    mane_grow_def def = patch();
    def.length_variation = 0.5f;
    spread lengths = survey(&def, length_of);
    assert_between(lengths.least, 0.1, 0.12);
    assert_between(lengths.most, 0.19, 0.2001);
}

TEST(lift_and_comb_set_the_lean_and_upright_undoes_it) {
    mane_grow_def def = patch();
    def.comb = v3(-1, 5, 0);
    def.lift = 0.5f;
    assert_all_between(&def, lean_along_x, -0.142, -0.141);
    def.upright = 1;
    assert_all_between(&def, stray, 0, 1e-6);
}

TEST(drooping_hair_lies_at_its_clearance_or_volume) {
    mane_grow_def def = patch();
    def.comb = v3(1, 0, 0);
    def.lift = 0.5f;
    def.droop = 60;
    def.clearance = 0.004f;
    assert_all_between(&def, tip_height, 0.004, 0.005);
    def.volume = 0.03f;
    spread heights = survey(&def, tip_height);
    assert_between(heights.most, 0.02, 0.034);
}

TEST(a_hem_cuts_level) {
    mane_grow_def def = patch();
    def.comb = v3(1, 0, 0);
    def.lift = 0.8f;
    def.droop = 30;
    def.tousle = 0.1f;
    def.hem = true;
    def.hem_height = 0.015f;
    assert_all_between(&def, tip_height, 0.0135, 0.0165); // tousled locks sway after the cut
}

TEST(tousle_tilts_and_frizz_wanders) {
    mane_grow_def def = patch();
    def.tousle = 0.2f;
    assert_between(survey(&def, stray).most, 0.03, 0.06);
    def.tousle = 0;
    def.frizz = 0.004f;
    assert_between(survey(&def, stray).most, 0.003, 0.004);
}

TEST(flyaways_are_their_share) {
    mane_grow_def def = patch();
    def.flyaways = 0.25f;
    assert_near(survey(&def, has_strayed).mean, 0.25, 0.07);
}

TEST(clumps_gather_the_tips) {
    mane_grow_def def = patch();
    double loose = survey(&def, gap_to_nearest_tip).mean;
    def.clump = 1;
    assert_below(survey(&def, gap_to_nearest_tip).mean, 0.3 * loose);
    // A strand goes only as far as the middle of a lock nearby.
    assert_between(survey(&def, stray).most, 0.5 * def.clump_size, 2 * def.clump_size);
}

TEST(waves_and_curls_have_their_size) {
    mane_grow_def def = patch();
    def.wave = 0.01f;
    def.wave_length = 0.05f;
    assert_all_between(&def, stray, 0.009, 0.0101);
    assert_all_between(&def, turns, 1.95, 2.05);
    def = patch();
    def.curl_radius = 0.01f;
    def.curl_pitch = 0.025f;
    assert_all_between(&def, stray, 0.0079, 0.0121);
    assert_near(survey(&def, turns).mean, 4, 0.3);
}

TEST(tied_hair_passes_through_the_tie) {
    mane_mesh mesh = floor_mesh();
    mane_grow_def def = patch();
    def.tied = true;
    def.tie_point = v3(0.1f, 0.03f, 0);
    mane_groom *groom = grown(&mesh, &def);
    for (uint32_t i = 0; i < STRANDS; i++) {
        vec3 knot = strand_of(groom, i)[MANE_TIE_POINT(SEGMENTS)];
        assert_below(v3_distance(knot, def.tie_point), def.tie_radius);
        assert_near(v3_distance(knot, tip_of(groom, i)), def.length, 1e-4);
    }
    mane_groom_destroy(groom);
}

TEST(widths_taper) {
    mane_mesh mesh = floor_mesh();
    mane_grow_def def = patch();
    def.width = 0.002f;
    def.taper = 0.75f;
    mane_groom *groom = grown(&mesh, &def);
    const float *last = mane_groom_strands(groom)->widths + point_total(groom) - (SEGMENTS + 1);
    assert_near(last[0], 0.002, 1e-9);
    assert_near(last[SEGMENTS], 0.0005, 1e-9);
    mane_groom_destroy(groom);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variation_only_shortens),
        cmocka_unit_test(lift_and_comb_set_the_lean_and_upright_undoes_it),
        cmocka_unit_test(drooping_hair_lies_at_its_clearance_or_volume),
        cmocka_unit_test(a_hem_cuts_level),
        cmocka_unit_test(tousle_tilts_and_frizz_wanders),
        cmocka_unit_test(flyaways_are_their_share),
        cmocka_unit_test(clumps_gather_the_tips),
        cmocka_unit_test(waves_and_curls_have_their_size),
        cmocka_unit_test(tied_hair_passes_through_the_tie),
        cmocka_unit_test(widths_taper),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
