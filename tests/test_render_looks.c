// Pigments, wetness and the toon look, through the public API.
#include "render_stage.h"

// A thick curtain that fills the picture, bent so that the highlight crosses its middle.
static void set_up_curtain(stage *s) {
    set_up(s);
    for (int i = 0; i < MOST_STRANDS; i++) {
        add_upright(s, 0, 0);
        for (int k = 0; k < POINTS; k++) {
            float angle = 0.9f - 0.6f * (float)k, radius = (float)(60 - i % 4) * MM;
            s->points[i][k] = (mane_vec3){((float)i / 2 - 50) * MM, radius * sinf(angle),
                                          radius * cosf(angle) - 60 * MM};
        }
    }
    s->look.width = 1.2f * MM;
}

static double mean_of_row(const stage *s, int y, int channel) {
    double sum = 0;
    for (int x = 8; x < WIDTH - 8; x++)
        sum += value_at(s, x, y, channel);
    return sum / (WIDTH - 16);
}

static void light_evenly(stage *s) {
    s->light = (mane_light){.kind = MANE_AMBIENT, .color = {1, 1, 1}, .strength = 1};
}

TEST(white_hair_under_an_even_sky_is_no_brighter_than_the_sky) {
    stage s;
    set_up_curtain(&s);
    light_evenly(&s);
    s.light.strength = 0.5f;
    s.look.melanin = 0;
    for (int wetness = 0; wetness <= 1; wetness++) {
        s.look.wetness = (float)wetness;
        draw(&s);
        assert_between(mean_of_row(&s, HEIGHT / 2, RED), 0.25, 0.5);
    }
}

TEST(a_mass_of_dyed_hair_is_near_the_colour_of_its_dye) {
    stage s;
    set_up_curtain(&s);
    light_evenly(&s);
    add_wall(&s, -200, 200, -25);
    s.look.dyed = true;
    s.look.color = (mane_vec3){0.5f, 0.08f, 0.2f};
    draw(&s);
    assert_near(mean_of_row(&s, HEIGHT / 2, RED), 0.5, 0.2);
    assert_near(mean_of_row(&s, HEIGHT / 2, GREEN), 0.08, 0.06);
    assert_near(mean_of_row(&s, HEIGHT / 2, BLUE), 0.2, 0.1);
}

TEST(tips_take_their_own_pigment) {
    stage s, plain;
    set_up_curtain(&plain);
    light_evenly(&plain);
    draw(&plain);
    set_up_curtain(&s);
    light_evenly(&s);
    s.look.tip_length = 0.5f;
    s.look.tip_melanin = 0.1f;
    draw(&s);
    assert_near(mean_of_row(&s, 20, RED), mean_of_row(&plain, 20, RED), 0.002);
    assert_above(mean_of_row(&s, 70, RED), 2 * mean_of_row(&plain, 70, RED));
    s.look.tip_dyed = true;
    s.look.tip_color = (mane_vec3){0.02f, 0.02f, 0.8f};
    draw(&s);
    assert_above(mean_of_row(&s, 70, BLUE), 1.5 * mean_of_row(&s, 70, RED));
}

TEST(a_share_of_the_strands_go_grey) {
    stage s;
    set_up(&s);
    light_evenly(&s);
    for (int x = -47; x < 48; x += 2)
        add_upright(&s, (float)x + 0.5f, 0);
    s.look.width = 1 * MM;
    s.look.melanin = 0.95f;
    for (int quarters = 0; quarters <= 4; quarters++) {
        s.look.grey = (float)quarters / 4;
        draw(&s);
        int pale = 0;
        for (int x = -47; x < 48; x += 2)
            pale += middle(&s, x, BLUE) > 0.4;
        assert_near(pale, 12 * quarters, quarters % 4 ? 8 : 0);
    }
}

// The brightest row's blue, which is all highlight, and how many rows have half of that.
static double highlight_of(const stage *s, int *rows) {
    double peak = 0;
    for (int y = 0; y < HEIGHT; y++)
        peak = fmax(peak, mean_of_row(s, y, BLUE));
    *rows = 0;
    for (int y = 0; y < HEIGHT; y++)
        *rows += mean_of_row(s, y, BLUE) > peak / 2;
    return peak;
}

TEST(wet_hair_has_a_brighter_and_narrower_highlight) {
    stage s;
    set_up_curtain(&s);
    int dry_rows, rows;
    draw(&s);
    double dry = highlight_of(&s, &dry_rows);
    s.look.wetness = 1;
    draw(&s);
    assert_above(highlight_of(&s, &rows), 1.5 * dry);
    assert_below(rows, 0.7 * dry_rows);
}

TEST(wet_hair_is_darker_only_where_it_is_wet) {
    stage s, dry;
    set_up_curtain(&dry);
    light_evenly(&dry);
    draw(&dry);
    set_up_curtain(&s);
    light_evenly(&s);
    float wetness[MOST_STRANDS][POINTS];
    for (int i = 0; i < MOST_STRANDS; i++)
        for (int k = 0; k < POINTS; k++)
            wetness[i][k] = k < 2 ? NAN : 5; // taken as 0 and 1
    s.hair.wetness = wetness[0];
    draw(&s);
    assert_near(mean_of_row(&s, 5, RED), mean_of_row(&dry, 5, RED), 0.002);
    assert_below(mean_of_row(&s, 66, RED), 0.75 * mean_of_row(&dry, 66, RED));
}

TEST(each_response_to_wetness_can_be_turned_off) {
    stage s, dry;
    set_up_tangle(&dry);
    draw(&dry);
    set_up_tangle(&s);
    s.look.wetness = 1;
    float *responses[] = {&s.look.wet_highlight, &s.look.wet_glint, &s.look.wet_transmission,
                          &s.look.wet_darkening};
    for (size_t on = 0; on <= COUNT(responses); on++) {
        for (size_t i = 0; i < COUNT(responses); i++)
            *responses[i] = i == on ? 2 : 0;
        draw(&s);
        assert_int_equal(largest_difference(&s, &dry) > 0, on < COUNT(responses));
    }
}

TEST(a_toon_lock_is_flat_and_wide_and_has_an_outline) {
    stage s;
    set_up(&s);
    light_evenly(&s);
    add_strand(&s, (mane_vec3){0, 100, 0}, (mane_vec3){0, -200, 0});
    s.look.toon = s.look.dyed = true;
    s.look.color = (mane_vec3){0.8f, 0.3f, 0.1f};
    s.look.toon_bands = 1;
    s.look.toon_outline = 0;
    draw(&s);
    double bare = covered_in_row(&s, HEIGHT / 2);
    assert_between(bare, 9, 20);
    for (int x = -3; x <= 3; x++)
        assert_near(middle(&s, x, GREEN), 0.3, 0.01);
    s.look.toon_outline = 4;
    draw(&s);
    assert_near(covered_in_row(&s, HEIGHT / 2), bare + 8, 1);
    assert_near(middle(&s, 0, GREEN), 0.3, 0.01);
    assert_below(middle(&s, (int)(bare / 2) + 2, GREEN), 0.03);
}

// How many colours cover a twentieth of the picture each.
static int flat_colors(const stage *s) {
    int counts[256] = {0}, flat = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            counts[s->pixels[y][x][RED]] += s->pixels[y][x][ALPHA] == 255;
    for (int i = 0; i < 256; i++)
        flat += counts[i] > WIDTH * HEIGHT / 20;
    return flat;
}

TEST(toon_hair_has_bands_and_a_ring) {
    stage s;
    set_up(&s);
    for (int i = 0; i < 100; i++) { // a dome that turns from the light to the shade
        add_upright(&s, 0, 0);
        for (int k = 0; k < POINTS; k++) {
            float turn = (float)i * 0.0628f, reach = (k ? 30 + 5 * (float)k : 5) * MM;
            s.points[i][k] = (mane_vec3){reach * sinf(turn), (k ? 60 - 45 * (float)k : 30) * MM,
                                         reach * cosf(turn)};
        }
    }
    s.look.toon = true;
    s.look.toon_outline = s.look.toon_ring = 0;
    s.light.place = (mane_vec3){1, 0, 0.6f};
    for (int bands = 1; bands <= 2; bands++) {
        s.look.toon_bands = (uint32_t)bands;
        draw(&s);
        assert_int_equal(flat_colors(&s), bands);
    }
    add_strand(&s, (mane_vec3){0, -30, 0}, (mane_vec3){0, -40, 0}); // a nape, to make it a head
    s.look.toon_bands = 1;
    draw(&s);
    stage plain = s;
    s.look.toon_ring = 1;
    draw(&s);
    assert_above(largest_difference(&s, &plain), 40);
    assert_near(mean_of_row(&s, HEIGHT - 1, RED), mean_of_row(&plain, HEIGHT - 1, RED), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_hair_under_an_even_sky_is_no_brighter_than_the_sky),
        cmocka_unit_test(a_mass_of_dyed_hair_is_near_the_colour_of_its_dye),
        cmocka_unit_test(tips_take_their_own_pigment),
        cmocka_unit_test(a_share_of_the_strands_go_grey),
        cmocka_unit_test(wet_hair_has_a_brighter_and_narrower_highlight),
        cmocka_unit_test(wet_hair_is_darker_only_where_it_is_wet),
        cmocka_unit_test(each_response_to_wetness_can_be_turned_off),
        cmocka_unit_test(a_toon_lock_is_flat_and_wide_and_has_an_outline),
        cmocka_unit_test(toon_hair_has_bands_and_a_ring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
