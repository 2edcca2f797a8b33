// Hair against hair, shelter from the wind, and blowers.
#include "figure.h"

// How many cells of 1 cm hold a point.
static double room_taken(const scene *s) {
    enum { SIDE = 100 };
    char *taken = calloc(SIDE * SIDE, SIDE);
    double count = 0;
    for (uint32_t i = 0; i < s->point_count; i++) {
        vec3 p = v3_scale(v3_add(s->points[i], v3(0.5f, -0.9f, 0.5f)), SIDE);
        count += !taken[((int)p.z * SIDE + (int)p.y) * SIDE + (int)p.x];
        taken[((int)p.z * SIDE + (int)p.y) * SIDE + (int)p.x] = 1;
    }
    free(taken);
    return count;
}

TEST(hanging_hair_is_fuller_with_volume_and_lies_still) {
    figure bust = figure_create(MANE_STYLE_LONG, 6000, 400);
    for (int held = 0; held < 2; held++) {
        double room[2];
        for (int volume = 0; volume < 2; volume++) {
            bust.how.hair.hold = (float)held;
            bust.how.hair.volume = (float)volume;
            scene s = figure_scene(&bust);
            for (int i = 0; i < 120 && !mane_body_asleep(s.body); i++)
                assert_ok(mane_world_step(s.world, 0.25, NULL));
            assert_true(mane_body_asleep(s.body));
            scene_read(&s);
            room[volume] = room_taken(&s);
            scene_destroy(&s);
        }
        print_message("with hold %d, volume fills %.2f times the room\n", held, room[1] / room[0]);
        assert_above(room[1] / room[0], 1.25);
    }
    figure_destroy(&bust);
}

// A block of strands that hang side by side.
static tuft block(uint32_t side, vec3 corner, float width, float length) {
    tuft hair = tuft_create(side * side, 8);
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t row = i / side;
        vec3 place = v3((float)(i % side), 0, (float)row);
        tuft_lay(&hair, i, v3_step(corner, place, width / (float)(side - 1)), v3(0, -length, 0), 0);
    }
    return hair;
}

// How far hair that is blown drags along another groom on its body, which is too heavy for that.
static double dragged(float volume) {
    setup how = bare_setup();
    how.hair.hold = 1;
    how.hair.volume = volume;
    how.hair.travel = 0;
    scene s = scene_create(how, block(20, origin, 0.04f, 0.2f));
    tuft other = block(20, origin, 0.04f, 0.2f);
    mane_hair *swung;
    how.hair.travel = 1;
    how.hair.strands = &other.strands;
    assert_ok(mane_hair_create(s.body, &how.hair, &swung, NULL));
    double drift = scene_movement(&s, 0.5, swaying);
    tuft_destroy(&other);
    scene_destroy(&s);
    return drift;
}

TEST(grooms_on_one_body_rub_on_each_other) {
    assert_below(dragged(0), 1e-5);
    assert_above(dragged(1), 0.01);
}

// Stiff strands bend in proportion to the force on them.
static void bend_in_wind(setup how, const mane_strands *strands, float *bends) {
    how.world.gravity = origin;
    how.hair = bare_setup().hair;
    how.hair.material.youngs_modulus = how.hair.material.shear_modulus = 4e13f;
    scene s = scene_of(how, strands);
    scene_run(&s, 0.4, NULL);
    for (uint32_t i = 0; i < strands->count; i++)
        bends[i] = v3_distance(scene_tip(&s, i), strands->points[strands->offsets[i + 1] - 1]);
    scene_destroy(&s);
}

TEST(the_innermost_tenth_feels_under_half_the_force_of_the_outermost) {
    enum { COUNT = 2000, TENTH = COUNT / 10 };
    figure bust = figure_create(MANE_STYLE_LONG, COUNT, COUNT);
    // Down is too short for any wind to bend, and so could not show the force on it.
    mane_grow_def def = mane_default_grow_def();
    assert_ok(mane_style_apply(MANE_STYLE_LONG, bust.mesh, &def, NULL, NULL, NULL));
    def.count = COUNT;
    def.feathering = 0;
    mane_groom_destroy(bust.groom);
    assert_ok(mane_groom_grow(bust.mesh, &def, &bust.groom, NULL));
    const mane_strands *strands = mane_groom_strands(bust.groom);
    gauge depth;
    gauge_create(&depth, bust.mesh);
    // Outer strands are those that lie farthest from the body on the whole.
    mn_ranked order[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        double height = 1;
        for (uint32_t p = strands->offsets[i]; p < strands->offsets[i + 1]; p++)
            height -= gauge_depth(&depth, strands->points[p]);
        order[i] = (mn_ranked){(uint64_t)(1e6 * height), i};
    }
    mn_sort_ranked(order, COUNT);
    const vec3 winds[] = {{3, 0, 0}, {0, 0, -3}};
    for (size_t w = 0; w < sizeof winds / sizeof *winds; w++) {
        float bare[COUNT], shielded[COUNT];
        bust.how.air.wind = winds[w];
        bust.how.air.shielding = 0;
        bend_in_wind(bust.how, strands, bare);
        bust.how.air.shielding = 1;
        bend_in_wind(bust.how, strands, shielded);
        double inner = 0, outer = 0;
        for (uint32_t i = 0; i < TENTH; i++) {
            inner += shielded[order[i].index] / bare[order[i].index] / TENTH;
            outer +=
                shielded[order[COUNT - 1 - i].index] / bare[order[COUNT - 1 - i].index] / TENTH;
        }
        print_message("of the open wind's force, %.2f inside and %.2f outside\n", inner, outer);
        assert_below(inner / outer, 0.5);
    }
    gauge_destroy(&depth);
    figure_destroy(&bust);
}

TEST(hair_in_the_lee_of_a_head_gets_less_wind) {
    tuft hair = tuft_create(3, 8);
    const vec3 roots[] = {{-0.14f, 0.04f, 0}, {0.14f, 0.04f, 0}, {0.14f, 0.04f, 0.25f}};
    for (uint32_t i = 0; i < 3; i++)
        tuft_lay(&hair, i, roots[i], v3(0, -0.08f, 0), 0);
    setup how = ball_setup();
    how.air.wind = v3(3, 0, 0);
    how.air.shielding = 1;
    float bends[3] = {0};
    bend_in_wind(how, &hair.strands, bends);
    assert_below(bends[1] / bends[0], 0.5);
    assert_near(bends[2] / bends[0], 1, 0.1);
    tuft_destroy(&hair);
}

TEST(a_blower_is_a_wind_that_fades_with_distance_and_outside_its_cone) {
    tuft hair = tuft_create(4, 8);
    const vec3 roots[] = {{1, 0.02f, 0}, {2, 0.02f, 0}, {0, 0.02f, 1}, {-1, 0.02f, 0}};
    for (uint32_t i = 0; i < 4; i++)
        tuft_lay(&hair, i, roots[i], v3(0, -0.04f, 0), 0);
    float steady[4], slow[4], cone[4], point[4];
    setup how = bare_setup();
    how.air.wind = v3(20, 0, 0);
    bend_in_wind(how, &hair.strands, steady);
    how.air.wind = v3(8, 0, 0);
    bend_in_wind(how, &hair.strands, slow);
    mane_blower blower = {{0, 0, 0}, {1, 0, 0}, 0.5f, 40, 1};
    how.air = (mane_air){sizeof how.air, .drag = 1, .blower_count = 1, .blowers = &blower};
    bend_in_wind(how, &hair.strands, cone);
    blower.angle = (float)MN_PI;
    bend_in_wind(how, &hair.strands, point);
    assert_near(cone[0] / steady[0], 1, 0.02);
    assert_near(cone[1] / slow[1], 1, 0.03);
    assert_below(cone[2] + cone[3], 0.01 * cone[0]);
    assert_near(point[2] / steady[0], 1, 0.02);
    assert_near(point[3] / steady[0], 1, 0.02);
    tuft_destroy(&hair);
}

TEST(after_one_head_turn_long_hair_swings_back_and_forth) {
    figure bust = figure_create(MANE_STYLE_LONG, 2000, 200);
    scene s = figure_scene(&bust);
    int swings = 0;
    double side = 0;
    for (int frame = 1; frame <= 240; frame++) {
        double share = fmin(frame / 21.0, 1), around = 0;
        mane_pose pose =
            about_neck(pose_at(0, 0, 0, q_about(y_axis, 1.2 * share * share * (3 - 2 * share))));
        assert_ok(mane_body_set_pose(s.body, &pose, NULL));
        scene_step(&s, 1.0 / 60, NULL);
        for (uint32_t i = 0; i < s.rest->count; i++) {
            vec3 rest = s.rest->points[s.rest->offsets[i + 1] - 1];
            around += v3_dot(v3_sub(scene_tip(&s, i), rest), v3_unit(v3_cross(y_axis, rest))) /
                      s.rest->count;
        }
        if (share == 1 && fabs(around) > 0.005 && around * side <= 0) {
            swings++;
            side = around;
        }
    }
    print_message("the tips swing %d times by over 5 mm\n", swings);
    assert_above(swings, 5);
    scene_destroy(&s);
    figure_destroy(&bust);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hanging_hair_is_fuller_with_volume_and_lies_still),
        cmocka_unit_test(grooms_on_one_body_rub_on_each_other),
        cmocka_unit_test(the_innermost_tenth_feels_under_half_the_force_of_the_outermost),
        cmocka_unit_test(hair_in_the_lee_of_a_head_gets_less_wind),
        cmocka_unit_test(a_blower_is_a_wind_that_fades_with_distance_and_outside_its_cone),
        cmocka_unit_test(after_one_head_turn_long_hair_swings_back_and_forth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
