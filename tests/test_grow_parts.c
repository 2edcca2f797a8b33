// Zones, drives, ties and the other parts that styles are made from, on a flat floor.
#include "base/random.h"
#include "test_grow.h"

enum { STRANDS = 2000 };

static mane_grow_def bristles(void) {
    mane_grow_def def = mane_default_grow_def();
    def.count = STRANDS;
    def.segments = 4;
    def.threads = 1;
    return def;
}

static mane_groom *on_floor(const mane_grow_def *def) {
    mane_mesh mesh = floor_mesh();
    return grown(&mesh, def);
}

static mane_zone disc(mane_combine combine, float x, float radius) {
    return (mane_zone){MANE_REGION_SPHERE, combine, .center = {x, 0, 0}, .radius = radius};
}

static const mane_zone along_x = {MANE_REGION_RAMP, .center = {-0.5f, 0, 0}, .normal = {1, 0, 0}};

static double share_within(const mane_groom *groom, float x, float radius) {
    double share = 0;
    for (uint32_t i = 0; i < count_of(groom); i++)
        share += v3_distance(root_of(groom, i), v3(x, 0, 0)) <= radius;
    return share / count_of(groom);
}

// Random lists of discs, against the same sums done on booleans.
TEST(zones_add_intersect_and_subtract_in_their_order) {
    rng random = rng_stream(19, 0);
    for (int round = 0; round < 8; round++) {
        mane_zone zones[4] = {disc(MANE_COMBINE_ADD, 0, 0.4f)};
        for (int k = 1; k < 4; k++) {
            mane_combine combine = (mane_combine)(rng_bits(&random) % 3);
            zones[k] = disc(combine, rng_between(&random, -0.2f, 0.2f),
                            combine == MANE_COMBINE_SUBTRACT ? 0.1f : 0.3f);
        }
        mane_grow_def def = bristles();
        def.zone = (mane_zone){MANE_REGION_GROUP, .zones = zones, .zone_count = 4};
        mane_groom *groom = on_floor(&def), *all = on_floor(NULL);
        double expected = 0, kept = 0;
        for (uint32_t i = 0; i < count_of(all) + STRANDS; i++) {
            vec3 root = i < STRANDS ? root_of(groom, i) : root_of(all, i - STRANDS);
            bool inside = false;
            for (const mane_zone *zone = zones; zone < zones + 4; zone++) {
                bool within = v3_distance(root, zone->center) <= zone->radius;
                inside = zone->combine == MANE_COMBINE_ADD
                             ? inside || within
                             : inside && within == (zone->combine == MANE_COMBINE_INTERSECT);
            }
            assert_true(inside || i >= STRANDS);
            kept += i >= STRANDS && inside;
            expected += i >= STRANDS && inside && v3_length(root) <= 0.15f;
        }
        assert_near(share_within(groom, 0, 0.15f), expected / kept, 0.02);
        mane_groom_destroy(groom);
        mane_groom_destroy(all);
    }
}

TEST(a_soft_edge_is_centred_on_the_hard_one_and_a_margin_moves_it) {
    mane_grow_def def = bristles();
    def.zone =
        (mane_zone){MANE_REGION_HALF_SPACE, .normal = {1, 0, 0}, .softness = 0.4f, .margin = 0.1f};
    mane_groom *groom = on_floor(&def);
    double beyond = 0;
    for (uint32_t i = 0; i < STRANDS; i++) {
        assert_above(root_of(groom, i).x, -0.3);
        beyond += root_of(groom, i).x < -0.1f;
    }
    // The first half of a smooth step holds 3/32 of its width.
    assert_near(beyond / STRANDS, 0.4 * 3 / 32 / 0.6, 0.01);
    mane_groom_destroy(groom);
}

TEST(a_mirrored_zone_is_on_both_sides_and_a_lone_subtraction_is_the_rest) {
    mane_grow_def def = bristles();
    def.zone = disc(MANE_COMBINE_ADD, 0.3f, 0.1f);
    def.zone.mirrored = true;
    mane_groom *groom = on_floor(&def);
    assert_near(share_within(groom, -0.3f, 0.1f), 0.5, 0.02);
    assert_near(share_within(groom, 0.3f, 0.1f), 0.5, 0.02);
    mane_groom_destroy(groom);
    def.zone.combine = MANE_COMBINE_SUBTRACT;
    groom = on_floor(&def);
    assert_near(share_within(groom, -0.3f, 0.099f), 0, 0);
    mane_groom_destroy(groom);
}

TEST(a_ramp_drives_length_through_each_of_its_factors_and_drives_multiply) {
    mane_drive drives[] = {
        {MANE_TRAIT_LENGTH, {1, 3, 2}, 3, .by = along_x},
        {MANE_TRAIT_LENGTH, {1, 0.5f}, 2, .by = disc(MANE_COMBINE_ADD, 0, 0.2f)}};
    mane_grow_def def = bristles();
    def.drives = drives;
    def.drive_count = 2;
    mane_groom *groom = on_floor(&def);
    for (uint32_t i = 0; i < STRANDS; i++) {
        vec3 root = root_of(groom, i);
        double factor =
            (root.x < 0 ? 3 + 4 * root.x : 3 - 2 * root.x) * (v3_length(root) <= 0.2f ? 0.5 : 1);
        assert_near(length_of(groom, i), def.length * factor, 1e-5);
    }
    mane_groom_destroy(groom);
}

TEST(an_image_drives_density_and_the_count_stays) {
    mane_drive drive = {MANE_TRAIT_DENSITY,
                        {2, 8},
                        2,
                        .by = {MANE_REGION_MASK, .mask = {2, 1, (uint8_t[]){0, 255}}}};
    mane_grow_def def = bristles();
    def.drives = &drive;
    def.drive_count = 1;
    mane_groom *groom = on_floor(&def);
    double left = 0;
    for (uint32_t i = 0; i < count_of(groom); i++)
        left += root_of(groom, i).x < 0;
    assert_int_equal(count_of(groom), STRANDS);
    assert_near(left / STRANDS, 0.2, 0.01);
    mane_groom_destroy(groom);
}

TEST(direction_leans_and_turns) {
    mane_drive drives[] = {
        {MANE_TRAIT_DIRECTION, {0, 1}, 2, .by = {.mirrored = true}, .direction = {1, 0, 0}},
        {MANE_TRAIT_TURN, {0, 1}, 2, .by = along_x}};
    mane_grow_def def = bristles();
    def.lift = 0.5f;
    def.drives = drives;
    def.drive_count = 2;
    mane_groom *groom = on_floor(&def);
    for (uint32_t i = 0; i < STRANDS; i++) {
        vec3 root = root_of(groom, i),
             lean = v3_scale(v3_sub(tip_of(groom, i), root), root.x < 0 ? -1 : 1);
        assert_near(atan2f(-lean.z, lean.x), root.x + 0.5, 1e-3);
    }
    mane_groom_destroy(groom);
}

TEST(a_ramp_from_root_to_tip_drives_curl_and_width) {
    mane_drive drives[] = {{MANE_TRAIT_CURL_RADIUS, {0, 0, 1}, 3, .along = true},
                           {MANE_TRAIT_WIDTH, {1, 3}, 2, .along = true}};
    mane_grow_def def = bristles();
    def.curl_radius = def.width = 0.002f;
    def.curl_pitch = 0.01f;
    def.drives = drives;
    def.drive_count = 2;
    mane_groom *groom = on_floor(&def);
    for (uint32_t i = 0; i < STRANDS; i++)
        for (uint32_t k = 0; k <= 4; k++) {
            float off = v3_length(
                v3_across(v3_sub(strand_of(groom, i)[k], root_of(groom, i)), v3(0, 1, 0)));
            double radius = k > 2 ? 0.001 * (k - 2) : 0;
            assert_near(off, radius, 0.21 * radius + 1e-6);
            assert_near(mane_groom_strands(groom)->widths[5 * i + k], 0.002 * (1 + k / 2.0), 1e-8);
        }
    mane_groom_destroy(groom);
}

// How many places the tips end at, if those within `reach` of each other are one.
static uint32_t count_tips(const mane_groom *groom, float reach) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < count_of(groom); i++) {
        uint32_t other = 0;
        while (v3_distance(tip_of(groom, i), tip_of(groom, other)) > reach)
            other++;
        count += other == i;
    }
    return count;
}

TEST(clumps_nest_nine_to_one) {
    mane_grow_def def = bristles();
    def.zone = disc(MANE_COMBINE_ADD, 0, 0.1f);
    def.clump_size = 0.06f; // eight fit
    def.inner_clump = 1;
    def.clump_levels = 2;
    mane_groom *fine = on_floor(&def);
    def.clump = 1;
    mane_groom *both = on_floor(&def);
    // Some strands are held less firmly, and lie between.
    assert_between(count_tips(fine, 0.006f), 70, 90);
    assert_between(count_tips(both, 0.02f), 7, 10);
    mane_groom_destroy(fine);
    mane_groom_destroy(both);
}

// The pitch of each turn of each strand's curl, over the def's.
static void measure_pitches(const mane_grow_def *def, double *spread_between,
                            double *spread_within) {
    mane_groom *groom = on_floor(def);
    double least = INFINITY, most = 0;
    *spread_within = 0;
    for (uint32_t i = 0; i < def->count; i++) {
        const vec3 *p = strand_of(groom, i);
        double low = INFINITY, high = 0, last = 0;
        for (uint32_t k = def->segments / 3; k < def->segments; k++) {
            if (p[k].x > p->x || p[k + 1].x <= p->x)
                continue;
            double at = f_lerp(p[k].y, p[k + 1].y, (p->x - p[k].x) / (p[k + 1].x - p[k].x));
            if (last > 0)
                low = fmin(low, at - last), high = fmax(high, at - last);
            last = at;
        }
        *spread_within += high / low / def->count;
        least = fmin(least, low), most = fmax(most, high);
    }
    *spread_between = most / least;
    mane_groom_destroy(groom);
}

TEST(varied_curls_differ_in_pitch_and_change_along_their_length) {
    mane_grow_def def = bristles();
    def.count = 100;
    def.segments = 256;
    def.length = 0.4f;
    def.curl_radius = 0.005f;
    double between, within;
    measure_pitches(&def, &between, &within);
    assert_below(between, 1.51);
    assert_below(within, 1.02);
    def.curl_variation = 1;
    measure_pitches(&def, &between, &within);
    assert_above(between, 3);
    assert_above(within, 1.4);
}

TEST(feathered_hair_is_shorter_and_finer_where_it_thins) {
    mane_grow_def def = bristles();
    def.zone = (mane_zone){MANE_REGION_HALF_SPACE, .normal = {1, 0, 0}, .softness = 0.6f};
    def.feathering = 1;
    mane_groom *groom = on_floor(&def);
    const float *opacities = mane_groom_strands(groom)->opacities;
    double edge = 0, length = 0;
    for (uint32_t i = 0; i < STRANDS; i++) {
        float x = root_of(groom, i).x;
        if (x > 0.3f)
            assert_true(opacities[5 * (size_t)i] == 1 && length_of(groom, i) > 0.999 * def.length);
        if (x < -0.1f) {
            assert_below(opacities[5 * (size_t)i], 0.51);
            edge++, length += length_of(groom, i);
        }
    }
    assert_above(edge, 20);
    assert_below(length / edge, 0.6 * def.length);
    mane_groom_destroy(groom);
}

TEST(hair_goes_round_other_hair_unless_it_is_rooted_in_it) {
    mane_grow_def def = bristles();
    def.zone = disc(MANE_COMBINE_ADD, 0, 0.03f);
    mane_groom *tuft = on_floor(&def), *alone = on_floor(&def);
    def.over = mane_groom_strands(tuft);
    mane_groom *mingled = on_floor(&def);
    uint32_t moved = 0;
    for (uint32_t i = 0; i < STRANDS; i++)
        moved += v3_distance(tip_of(alone, i), tip_of(mingled, i)) > 1e-6f;
    assert_int_equal(moved, 0);

    def.zone = disc(MANE_COMBINE_ADD, -0.1f, 0.02f);
    def.count = 200;
    def.segments = 40;
    def.length = 0.2f;
    def.lift = 0.1f;
    def.comb = v3(1, 0, 0);
    for (int goes_over = 1; goes_over >= 0; goes_over--, def.over = NULL) {
        mane_groom *groom = on_floor(&def);
        uint32_t within = 0;
        for (const vec3 *p = strand_of(groom, 0); p < strand_of(groom, def.count); p++)
            within += p->x * p->x + p->z * p->z < 0.027f * 0.027f && p->y < 0.047f;
        assert_true(goes_over ? within == 0 : within > 1000);
        mane_groom_destroy(groom);
    }
    mane_groom_destroy(tuft);
    mane_groom_destroy(alone);
    mane_groom_destroy(mingled);
}

// A roof whose ridge is closed by a needle of a triangle that faces down.
TEST(a_needle_in_the_mesh_does_not_throw_hair_off_its_course) {
    const vec3 corners[] = {
        {0, 0, -0.2f}, {0, 0, 0.2f}, {0.2f, -0.1f, 0}, {-0.2f, -0.1f, 0}, {4e-6f, 1e-6f, 0}};
    const uint32_t indices[] = {1, 0, 4, 0, 1, 2, 1, 0, 3};
    mane_mesh roof = {sizeof roof, 5, 2, corners, .indices = indices + 3};
    mane_grow_def def = bristles();
    def.count = 300;
    def.zone = disc(MANE_COMBINE_ADD, -0.03f, 0.025f);
    def.segments = 20;
    def.length = 0.1f;
    def.lift = 0.3f;
    def.comb = v3(1, 0, 0);
    mane_groom *plain = grown(&roof, &def);
    roof.triangle_count = 3;
    roof.indices = indices;
    mane_groom *needled = grown(&roof, &def);
    for (uint32_t i = 0; i < def.count; i++)
        assert_below(v3_distance(v3_sub(tip_of(plain, i), root_of(plain, i)),
                                 v3_sub(tip_of(needled, i), root_of(needled, i))),
                     1e-3);
    mane_groom_destroy(plain);
    mane_groom_destroy(needled);
}

static const uint16_t *ties_of(const mane_groom *groom, uint32_t strand) {
    return mane_groom_strands(groom)->ties + mane_groom_strands(groom)->offsets[strand];
}

TEST(each_strand_goes_to_the_nearest_tie_that_gathers_it) {
    mane_tie ties[] = {{.mirrored = true,
                        .point = {0.2f, 0.03f, 0},
                        .radius = 0.01f,
                        .bands = 2,
                        .gathers = disc(MANE_COMBINE_ADD, 0, 0.3f)}};
    mane_grow_def def = bristles();
    def.segments = 24;
    def.length = 0.3f;
    def.tousle = 0.3f;
    def.ties = ties;
    def.tie_count = 1;
    mane_groom *groom = on_floor(&def);
    for (uint32_t i = 0; i < STRANDS; i++) {
        vec3 root = root_of(groom, i), middle = v3(root.x < 0 ? -0.2f : 0.2f, 0.03f, 0);
        bool is_tied = v3_length(root) <= 0.3f;
        uint32_t bound = 0;
        for (uint32_t k = 0; k <= def.segments; k++) {
            vec3 p = strand_of(groom, i)[k];
            uint16_t tie = ties_of(groom, i)[k];
            assert_true((tie == MANE_PINNED) == (is_tied && k <= MANE_TIE_POINT(def.segments)));
            if (is_tied && k == MANE_TIE_POINT(def.segments))
                assert_below(v3_distance(p, middle), ties->radius);
            // The tail stands straight up, and each band holds it as closely as its tie.
            if (tie >= MANE_FIRST_BUNDLE && bound++)
                assert_below(v3_length(v3_across(v3_sub(p, middle), v3(0, 1, 0))), ties->radius);
            if (tie >= MANE_FIRST_BUNDLE)
                assert_int_equal(tie, MANE_FIRST_BUNDLE + (root.x < 0 ? 3 : 0) + bound - 1);
        }
        assert_int_equal(bound, is_tied ? 3 : 0);
    }
    mane_groom_destroy(groom);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zones_add_intersect_and_subtract_in_their_order),
        cmocka_unit_test(a_soft_edge_is_centred_on_the_hard_one_and_a_margin_moves_it),
        cmocka_unit_test(a_mirrored_zone_is_on_both_sides_and_a_lone_subtraction_is_the_rest),
        cmocka_unit_test(a_ramp_drives_length_through_each_of_its_factors_and_drives_multiply),
        cmocka_unit_test(an_image_drives_density_and_the_count_stays),
        cmocka_unit_test(direction_leans_and_turns),
        cmocka_unit_test(a_ramp_from_root_to_tip_drives_curl_and_width),
        cmocka_unit_test(clumps_nest_nine_to_one),
        cmocka_unit_test(varied_curls_differ_in_pitch_and_change_along_their_length),
        cmocka_unit_test(feathered_hair_is_shorter_and_finer_where_it_thins),
        cmocka_unit_test(hair_goes_round_other_hair_unless_it_is_rooted_in_it),
        cmocka_unit_test(a_needle_in_the_mesh_does_not_throw_hair_off_its_course),
        cmocka_unit_test(each_strand_goes_to_the_nearest_tie_that_gathers_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
