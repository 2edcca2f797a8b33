// What water does to hair: weight, clumps, flow and drying.
#include "wet.h"

static int by_value(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

// How many cells of 2 mm hold a point on the side of x = 0 that `side` has the sign of, or on
// either.
static double cells_filled(const scene *s, float side) {
    uint64_t *cells = calloc(s->point_count, sizeof *cells);
    size_t count = 0, filled = 1;
    for (uint32_t i = 0; i < s->point_count; i++) {
        vec3 p = v3_scale(v3_add(s->points[i], v3_splat(5)), 500);
        if (s->rest->points[i].x * side >= 0)
            cells[count++] = (uint64_t)p.x << 40 | (uint64_t)p.y << 20 | (uint64_t)p.z;
    }
    qsort(cells, count, sizeof *cells, by_value);
    for (size_t i = 1; i < count; i++)
        filled += cells[i] != cells[i - 1];
    free(cells);
    return (double)filled;
}

static void run_unread(scene *s, double seconds) {
    for (long frame = lround(seconds * 60); frame > 0; frame--)
        assert_ok(mane_world_step(s->world, 1.0 / 60, NULL));
    scene_read(s);
}

enum { SLICE = 400 };

static uint32_t flood(uint32_t (*slice)[SLICE], int x, int z) {
    if (x < 0 || z < 0 || x >= SLICE || z >= SLICE || !slice[x][z])
        return 0;
    uint32_t strands = slice[x][z];
    slice[x][z] = 0;
    for (int i = 0; i < 9; i++)
        strands += flood(slice, x + i / 3 - 1, z + i % 3 - 1);
    return strands;
}

// The patches of ten strands or more in a level slice with pixels of 1 mm, and the biggest's share.
static uint32_t clumps_at(const scene *s, float height, double *biggest) {
    uint32_t(*slice)[SLICE] = calloc(SLICE, sizeof *slice), total = 0, most = 0, clumps = 0;
    for (uint32_t i = 0; i < s->rest->count; i++)
        for (uint32_t p = s->rest->offsets[i] + 1; p < s->rest->offsets[i + 1]; p++) {
            vec3 a = s->points[p - 1], b = s->points[p];
            if (a.y > height && b.y <= height) {
                vec3 at = v3_lerp(a, b, (a.y - height) / (a.y - b.y));
                slice[(int)(1000 * at.x + SLICE / 2.0)][(int)(1000 * at.z + SLICE / 2.0)]++;
                total++;
            }
        }
    for (int i = 0; i < SLICE * SLICE; i++) {
        uint32_t strands = flood(slice, i / SLICE, i % SLICE);
        clumps += strands >= 10;
        most = u_max(most, strands);
    }
    free(slice);
    *biggest = (double)most / total;
    return clumps;
}

static double guide_stretch(const scene *s) {
    uint32_t count;
    const uint32_t *guides = mane_hair_guides(s->hair, &count), *offsets = s->rest->offsets;
    double worst = 0;
    for (const uint32_t *g = guides; g < guides + count; g++)
        worst = worse(worst, fabs(path_length(s->points, offsets[*g], offsets[*g + 1]) /
                                      path_length(s->rest->points, offsets[*g], offsets[*g + 1]) -
                                  1));
    return worst;
}

TEST(soaked_long_hair_fills_under_half_the_cells_in_many_clumps) {
    figure made = figure_create(MANE_STYLE_LONG, 40000, 3000);
    made.how.world.threads = 2;
    scene s = figure_scene(&made);
    double dry = cells_filled(&s, 0), biggest;
    soak(&s, mane_default_wetting(), 1);
    run_unread(&s, 3);
    double share = cells_filled(&s, 0) / dry;
    uint32_t clumps = clumps_at(&s, 1.28f, &biggest);
    print_message("%.1f %% of the cells; %u clumps, the biggest %.0f %%; stretch %.5f %%\n",
                  100 * share, clumps, 100 * biggest, 100 * guide_stretch(&s));
    assert_below(share, 0.5);
    assert_above(clumps, 20);
    assert_below(biggest, 0.2);
    assert_below(guide_stretch(&s), 1e-4);
    assert_below(scene_stretch(&s), 0.05);
    scene_destroy(&s);
    figure_destroy(&made);
}

TEST(sintel_fills_under_three_fifths_even_with_no_head_to_cling_to) {
    mane_groom *groom = shared_groom(SHARED_DATA "grooms/sintel_16points.tfx", 1, false);
    assert_ok(mane_groom_set_count(groom, 40000, 0, NULL));
    setup how = {mane_default_world_def(), mane_default_body_def(), mane_default_hair_def(),
                 mane_default_air()};
    how.hair.guides = 3000;
    scene s = scene_of(how, mane_groom_strands(groom));
    double dry = cells_filled(&s, 0);
    soak(&s, mane_default_wetting(), 1);
    run_unread(&s, 3);
    print_message("%.1f %% of the cells\n", 100 * cells_filled(&s, 0) / dry);
    assert_below(cells_filled(&s, 0) / dry, 0.6);
    scene_destroy(&s);
    mane_groom_destroy(groom);
}

TEST(hair_wet_on_one_side_clumps_only_there) {
    figure made = figure_create(MANE_STYLE_LONG, 20000, 600);
    scene s = figure_scene(&made);
    double left = cells_filled(&s, -1), right = cells_filled(&s, 1);
    mane_soak half = mane_default_soak();
    half.normal = x_axis;
    assert_ok(mane_hair_soak(s.hair, &half, NULL));
    run_unread(&s, 3);
    assert_above(cells_filled(&s, -1) / left, 0.93);
    assert_below(cells_filled(&s, 1) / right, 0.55);
    float *wetness = wetness_of(&s);
    double sums[2] = {0}, counts[2] = {0};
    for (uint32_t i = 0; i < s.point_count; i++)
        if (fabsf(s.rest->points[i].x) > 0.04f) {
            sums[s.rest->points[i].x > 0] += wetness[i];
            counts[s.rest->points[i].x > 0]++;
        }
    assert_below(sums[0] / counts[0], 0.005);
    assert_above(sums[1] / counts[1], 0.8);
    free(wetness);
    scene_destroy(&s);
    figure_destroy(&made);
}

static double worst_tip(const scene *s) {
    double worst = 0;
    for (uint32_t i = 0; i < s->rest->count; i++) {
        uint32_t end = s->rest->offsets[i + 1];
        worst = worse(worst, v3_distance(scene_tip(s, i), s->rest->points[end - 1]) /
                                 path_length(s->rest->points, s->rest->offsets[i], end));
    }
    return worst;
}

static double guide_movement(scene *s, double seconds) {
    uint32_t count;
    const uint32_t *guides = mane_hair_guides(s->hair, &count);
    vec3 *tips = calloc(count, sizeof *tips);
    for (uint32_t g = 0; g < count; g++)
        tips[g] = scene_tip(s, guides[g]);
    double worst = 0;
    for (long frame = lround(seconds * 60); frame > 0; frame--) {
        scene_step(s, 1.0 / 60, NULL);
        for (uint32_t g = 0; g < count; g++)
            worst = worse(worst, v3_distance(scene_tip(s, guides[g]), tips[g]));
    }
    free(tips);
    return worst;
}

TEST(soaked_hair_comes_to_rest_and_dries_back_to_its_style) {
    figure made = figure_create(MANE_STYLE_LONG, 2000, 400);
    scene s = figure_scene(&made);
    mane_wetting wetting = never_drying();
    soak(&s, wetting, 1);
    run_unread(&s, 15);
    double slumped = worst_tip(&s), stir = guide_movement(&s, 1);
    assert_below(scene_movement(&s, 1, NULL), 1e-3);
    wetting.drying_time = 2;
    assert_ok(mane_hair_set_wetting(s.hair, &wetting, NULL));
    run_unread(&s, 14);
    print_message(
        "soaked, a guide moves %.3f mm in a second; tips are %.1f %% off, and %.2f %% once dry\n",
        1000 * stir, 100 * slumped, 100 * worst_tip(&s));
    assert_above(slumped, 0.1);
    assert_below(stir, 3e-4);
    assert_below(worst_tip(&s), 0.05);
    assert_false(mane_hair_is_wet(s.hair));
    assert_true(mane_body_asleep(s.body));
    scene_destroy(&s);
    figure_destroy(&made);
}

static float tips_apart(const scene *s) { return v3_distance(scene_tip(s, 0), scene_tip(s, 1)); }

TEST(two_strands_meet_halfway_if_their_spheres_touch) {
    const struct {
        float apart, wetness;
        bool meet;
    } cases[] = {
        {0.009f, 1, true}, {0.011f, 1, false}, {0.009f, 0.35f, false}, {0.004f, 0.35f, true}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        scene s = scene_create(bare_setup(), curtain(2, 2, cases[i].apart, 0.3f));
        soak(&s, never_drying(), cases[i].wetness);
        scene_run(&s, 20, NULL);
        assert_near(tips_apart(&s), cases[i].meet ? 0 : cases[i].apart, 5e-4);
        // The pull is across the leading strand, which leans, and so is a little uneven.
        assert_near((scene_tip(&s, 0).x + scene_tip(&s, 1).x) / 2, cases[i].apart / 2,
                    0.02 * cases[i].apart);
        scene_destroy(&s);
    }
}

static double sharpest_bends(const scene *s) {
    double sum = 0;
    for (uint32_t i = 0; i < s->rest->count; i++) {
        double sharpest = 0;
        for (uint32_t p = s->rest->offsets[i] + 2; p < s->rest->offsets[i + 1]; p++)
            sharpest =
                worse(sharpest, v3_distance(v3_unit(v3_sub(s->points[p], s->points[p - 1])),
                                            v3_unit(v3_sub(s->points[p - 1], s->points[p - 2]))));
        sum += sharpest;
    }
    return sum / s->rest->count;
}

TEST(without_diffusion_clumped_strands_bend_more_sharply) {
    double bends[2];
    for (int spreads = 0; spreads < 2; spreads++) {
        scene s = scene_create(bare_setup(), curtain(100, 10, 0.008f, 0.5f));
        mane_wetting wetting = never_drying();
        wetting.diffusion *= (float)spreads;
        soak(&s, wetting, 0.7f);
        scene_run(&s, 4, NULL);
        bends[spreads] = sharpest_bends(&s);
        assert_above(scene_drift(&s), 0.003);
        scene_destroy(&s);
    }
    print_message("the sharpest bend is %.2f° with no diffusion, and %.2f° with it\n",
                  bends[0] * 180 / MN_PI, bends[1] * 180 / MN_PI);
    assert_above(bends[0], 1.25 * bends[1]);
}

static double mean_nearest_tip(const scene *s) {
    double sum = 0;
    for (uint32_t i = 0; i < s->rest->count; i++) {
        float nearest = FLT_MAX;
        for (uint32_t j = 0; j < s->rest->count; j++)
            nearest =
                j == i ? nearest : f_min(nearest, v3_distance(scene_tip(s, i), scene_tip(s, j)));
        sum += nearest;
    }
    return sum / s->rest->count;
}

static mane_pose jolting(double time) {
    return pose_at(0, 0, 0.12 * mn_sin(10 * MN_PI * time), q_identity());
}

TEST(a_hard_shake_breaks_clumps_and_flings_water_off) {
    scene s = scene_create(bare_setup(), curtain(64, 64, 0.005f, 0.15f));
    soak(&s, never_drying(), 0.7f);
    scene_run(&s, 3, NULL);
    double clumped = mean_nearest_tip(&s), held = balance_of(&s).held;
    assert_true(mane_world_drop_count(s.world) == 0);
    scene_run(&s, 2, jolting);
    assert_below(clumped, 0.001);
    assert_above(mean_nearest_tip(&s), 2.5 * clumped);
    assert_below(balance_of(&s).held, 0.7 * held);
    scene_destroy(&s);
}

TEST(wet_hair_clings_to_skin) {
    for (int clings = 0; clings < 2; clings++) {
        scene s = scene_create(bare_setup(), curtain(1, 1, 0, 0.3f));
        scene_add_collider(&s, mane_plane(v3(-0.01f, 0, 0), x_axis));
        mane_wetting wetting = never_drying();
        wetting.cling = (float)clings;
        soak(&s, wetting, 1);
        scene_run(&s, 4, NULL);
        assert_near(scene_tip(&s, 0).x, clings ? -0.009 : 0, 5e-4);
        scene_destroy(&s);
    }
}

// At half capacity nothing runs. Weight 1 + 4 × 0.5 times, and stiffness 1 − 0.7 × 0.865 times,
// take Γ to 10, where the elastica drops by 0.7002 of its length.
TEST(a_wet_cantilever_sags_as_its_weight_and_stiffness_say) {
    setup how = bare_setup();
    double u = 0.5 / 0.65, damp = u * u * (3 - 2 * u);
    set_gamma(&how, 10 * (1 - 0.7 * damp) / 3, 0.3);
    scene s = scene_create(how, one_strand(origin, v3(0.3f, 0, 0), 16));
    mane_wetting wetting = never_drying();
    wetting.capacity = 4;
    wetting.softening = 0.7f;
    soak(&s, wetting, 0.5f);
    scene_run(&s, 40, NULL);
    assert_near(-scene_tip(&s, 0).y / 0.3, 0.7002, 0.005);
    scene_destroy(&s);
}

TEST(curls_loosen_and_wind_moves_wet_hair_less) {
    float reach[2], blown[2];
    for (int wet = 0; wet < 2; wet++) {
        setup how = bare_setup();
        how.world.gravity = origin;
        tuft curl = tuft_create(1, 48);
        tuft_lay(&curl, 0, origin, v3(0, -0.05f, 0), 4);
        scene s = scene_create(how, curl);
        soak(&s, never_drying(), 0.7f * (float)wet);
        scene_run(&s, 5, NULL);
        reach[wet] = v3_length(scene_tip(&s, 0));
        scene_destroy(&s);

        how = bare_setup();
        how.air.wind = x_axis;
        s = scene_create(how, curtain(1, 1, 0, 0.3f));
        soak(&s, never_drying(), 0.7f * (float)wet);
        scene_run(&s, 15, NULL);
        blown[wet] = scene_tip(&s, 0).x;
        scene_destroy(&s);
    }
    assert_true(fabsf(reach[1] - reach[0]) > 0.2f * reach[0]);
    assert_between(blown[1], 0.05 * blown[0], 0.5 * blown[0]);
}

TEST(water_soaks_along_and_across_runs_down_and_drips_from_the_tips) {
    scene s = scene_create(bare_setup(), curtain(3, 2, 0.003f, 0.3f));
    mane_wetting wetting = never_drying();
    assert_ok(mane_hair_set_wetting(s.hair, &wetting, NULL));
    float painted[3 * 17] = {[7] = 1, 1, 1, 1, 1};
    assert_ok(mane_hair_set_wetness(s.hair, painted, sizeof *painted, COUNT(painted), NULL));
    assert_true(wetness_at(&s, 9) == 1 && wetness_at(&s, 4) == 0 && wetness_at(&s, 17 + 9) == 0);
    scene_run(&s, 8, NULL);
    assert_above(wetness_at(&s, 4), 0.02);
    assert_above(wetness_at(&s, 17 + 9), 0.1);

    soak(&s, wetting, 1);
    while (!mane_world_drop_count(s.world) && s.time < 20)
        scene_step(&s, 1.0 / 60, NULL);
    assert_near(first_drop(&s).position.y, -0.3, 0.005);
    assert_below(wetness_at(&s, 0), wetness_at(&s, 15) - 0.05);
    scene_destroy(&s);
}

static double seconds_to_dry(tuft hair, float wind) {
    setup how = bare_setup();
    how.air.wind = v3(0, -wind, 0);
    scene s = scene_create(how, hair);
    mane_wetting wetting = mane_default_wetting();
    wetting.drying_time = 4;
    soak(&s, wetting, 0.5f);
    while (balance_of(&s).held > 0 && s.time < 20)
        scene_step(&s, 1.0 / 60, NULL);
    double seconds = s.time;
    scene_destroy(&s);
    return seconds;
}

TEST(hair_dries_in_its_time_sooner_in_wind_and_later_inside) {
    assert_near(seconds_to_dry(curtain(1, 1, 0, 0.3f), 0), 2, 0.1);
    assert_below(seconds_to_dry(curtain(1, 1, 0, 0.3f), 3), 0.7);
    assert_above(seconds_to_dry(curtain(400, 20, 0.001f, 0.3f), 0), 3.5);
}

TEST(guides_that_are_not_simulated_get_wet_from_those_that_are) {
    setup how = bare_setup();
    how.hair.detail_levels = 2;
    scene s = scene_create(how, curtain(32, 32, 0.02f, 0.3f));
    assert_ok(mane_hair_set_detail(s.hair, 1, NULL));
    scene_run(&s, 0.1, NULL);
    set_pool(&s, (mane_pool){{0, -0.15, 0}, 5, 1, {0, 0, 0}});
    scene_run(&s, 8, NULL);
    for (uint32_t i = 0; i < 32; i++)
        assert_above(wetness_at(&s, 17 * i + 14), 0.7);
    scene_destroy(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(soaked_long_hair_fills_under_half_the_cells_in_many_clumps),
        cmocka_unit_test(sintel_fills_under_three_fifths_even_with_no_head_to_cling_to),
        cmocka_unit_test(hair_wet_on_one_side_clumps_only_there),
        cmocka_unit_test(soaked_hair_comes_to_rest_and_dries_back_to_its_style),
        cmocka_unit_test(two_strands_meet_halfway_if_their_spheres_touch),
        cmocka_unit_test(without_diffusion_clumped_strands_bend_more_sharply),
        cmocka_unit_test(a_hard_shake_breaks_clumps_and_flings_water_off),
        cmocka_unit_test(wet_hair_clings_to_skin),
        cmocka_unit_test(a_wet_cantilever_sags_as_its_weight_and_stiffness_say),
        cmocka_unit_test(curls_loosen_and_wind_moves_wet_hair_less),
        cmocka_unit_test(water_soaks_along_and_across_runs_down_and_drips_from_the_tips),
        cmocka_unit_test(hair_dries_in_its_time_sooner_in_wind_and_later_inside),
        cmocka_unit_test(guides_that_are_not_simulated_get_wet_from_those_that_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
