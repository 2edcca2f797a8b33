// Environments, against the exact light that they shed.
#include "render_stage.h"

#include "base/vector.h"

enum { COLUMNS = 128, ROWS = 64 };

static vec3 panorama[ROWS][COLUMNS];

static vec3 direction_of(int x, int y) {
    double turn = 2 * M_PI * ((x + 0.5) / COLUMNS - 0.5), tilt = M_PI * (y + 0.5) / ROWS;
    return v3((float)(sin(tilt) * cos(turn)), (float)cos(tilt), (float)(sin(tilt) * sin(turn)));
}

// A sky that is bluer above, with a red lamp and a green one.
static const vec3 RED_LAMP = {0.6f, 0, 0.8f}, GREEN_LAMP = {-0.8f, 0.6f, 0};

static mane_environment_def paint_panorama(void) {
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) {
            vec3 d = direction_of(x, y);
            panorama[y][x] = v3(v3_dot(d, RED_LAMP) > 0.99f ? 60 : 0.1f,
                                v3_dot(d, GREEN_LAMP) > 0.97f ? 5 : 0.1f, 0.5f + 0.4f * d.y);
        }
    mane_environment_def def = mane_default_environment_def();
    def.image = (mane_hdr_image){COLUMNS, ROWS, panorama[0]};
    return def;
}

static vec3 exact_irradiance(vec3 normal) {
    vec3 sum = {0, 0, 0};
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) {
            vec3 d = direction_of(x, y);
            float solid_angle = (float)(2 * M_PI * M_PI / ROWS / COLUMNS) * sqrtf(1 - d.y * d.y);
            sum = v3_step(sum, panorama[y][x], f_max(v3_dot(d, normal), 0) * solid_angle);
        }
    return sum;
}

TEST(lamps_become_suns_of_their_direction_and_size) {
    mane_environment_def def = paint_panorama();
    mane_environment made;
    assert_ok(mane_environment_reduce(&def, &made, NULL));
    assert_int_equal(made.sun_count, 2);
    assert_below(v3_distance(made.suns[0].toward, RED_LAMP), 0.02);
    assert_below(v3_distance(made.suns[1].toward, GREEN_LAMP), 0.02);
    assert_near(made.suns[1].spread, acos(0.97) / 2, 0.02);
    assert_near(mane_environment_sky(&made, v3(0, -1, 0)).z, 0.1, 0.03);
}

TEST(an_even_sky_of_any_size_is_ambient_light) {
    stage lit, even;
    set_up_tangle(&lit);
    lit.light = (mane_light){MANE_AMBIENT, .color = {0.2f, 0.4f, 0.8f}, 2};
    lit.picture.lights = &lit.light;
    draw(&lit);
    mane_environment_def def = mane_default_environment_def();
    def.image = (mane_hdr_image){1, 1, &lit.light.color};
    def.strength = 2;
    mane_environment made;
    assert_ok(mane_environment_reduce(&def, &made, NULL));
    set_up_tangle(&even);
    even.picture.environment = &made;
    draw(&even);
    assert_below(largest_difference(&lit, &even), 1);
}

TEST(a_wall_takes_the_light_of_the_whole_panorama_at_any_rotation) {
    stage s;
    mane_environment_def def = paint_panorama();
    mane_surface white = mane_default_surface();
    white.color = v3_splat(1);
    def.strength = 0.5f;
    for (int i = 0; i < 4; i++) {
        def.rotation = 1.7f * (float)i;
        mane_environment made;
        assert_ok(mane_environment_reduce(&def, &made, NULL));
        set_up(&s);
        add_wall(&s, -40, 40, 0);
        s.drawn_mesh.surface = &white;
        s.picture.lights = NULL;
        s.picture.environment = &made;
        draw(&s);
        vec3 exact = exact_irradiance(v3(-sinf(def.rotation), 0, cosf(def.rotation)));
        const float channels[] = {exact.x, exact.y, exact.z};
        for (int k = 0; k < 3; k++)
            assert_near(middle(&s, 0, k), 0.5 * channels[k] / M_PI, 0.02);
    }
}

TEST(bad_environments_are_refused) {
    mane_environment_def def = paint_panorama();
    mane_environment made;
    mane_error error;
    panorama[3][7].y = NAN;
    assert_int_equal(mane_environment_reduce(&def, &made, &error), MANE_ERROR_ARGUMENT);
    assert_contains(error.message, "7, 3 is not finite");
    def.image.height = 0;
    assert_int_equal(mane_environment_reduce(&def, &made, &error), MANE_ERROR_ARGUMENT);
    assert_contains(error.message, "height");
    stage s;
    set_up_tangle(&s);
    s.picture.environment = &(mane_environment){.sun_count = 4};
    assert_refused(&s, "sun_count");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lamps_become_suns_of_their_direction_and_size),
        cmocka_unit_test(an_even_sky_of_any_size_is_ambient_light),
        cmocka_unit_test(a_wall_takes_the_light_of_the_whole_panorama_at_any_rotation),
        cmocka_unit_test(bad_environments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
