// Drops and pools, through the public API.
#include "render_stage.h"

#define MEAN_OPACITY 0.37 // of a drop's disc

// In millimetres. It has come `run` to the right, and half as far down, while the shutter was open.
static mane_drop drop_at(float x, float z, float radius, float run) {
    return (mane_drop){{x * MM, 0, z * MM}, {run * 0.25f, -run * 0.125f, 0}, .radius = radius * MM};
}

static void draw_drop(stage *s, mane_drop drop) {
    s->picture.drops = &drop;
    s->picture.drop_count = 1;
    draw(s);
    s->picture.drops = NULL;
    s->picture.drop_count = 0;
}

static double covered(const stage *s) {
    double sum = 0;
    for (int y = 0; y < HEIGHT; y++)
        sum += covered_in_row(s, y);
    return sum;
}

TEST(a_drop_covers_its_area_however_far_it_is_smeared) {
    stage s;
    set_up(&s);
    s.light.strength = 0;
    const float radii[] = {0.5f, 1.2f, 2.5f, 8}, runs[] = {0, 1.5f, 12};
    for (size_t i = 0; i < COUNT(radii); i++)
        for (size_t j = 0; j < COUNT(runs); j++) {
            draw_drop(&s, drop_at(0.3f * (float)j, 0, radii[i], runs[j]));
            assert_near(covered(&s) / (MEAN_OPACITY * M_PI * radii[i] * radii[i]), 1, 0.12);
        }
}

TEST(a_streak_trails_its_drop_for_as_long_as_the_shutter) {
    stage s;
    set_up(&s);
    draw_drop(&s, drop_at(0, 0, 2, 20));
    assert_above(value_at(&s, WIDTH / 2 - 18, HEIGHT / 2 - 9, ALPHA), 0.03);
    assert_int_equal(s.pixels[HEIGHT / 2 - 12][WIDTH / 2 - 25][ALPHA], 0);
    assert_int_equal(s.pixels[HEIGHT / 2 + 2][WIDTH / 2 + 5][ALPHA], 0);
    s.picture.shutter /= 2;
    draw_drop(&s, drop_at(0, 0, 2, 20));
    assert_int_equal(s.pixels[HEIGHT / 2 - 9][WIDTH / 2 - 18][ALPHA], 0);
}

TEST(a_bead_is_clear_within_its_rim_and_brighter_against_the_light) {
    stage s;
    set_up(&s);
    s.light.strength = 0;
    draw_drop(&s, drop_at(0, 0, 10, 0));
    assert_below(middle(&s, 0, ALPHA), 0.2);
    assert_above(middle(&s, 8, ALPHA), 0.4);
    s.picture.transparent = false;
    s.picture.background = (mane_vec3){0, 0, 0};
    s.light.strength = 3;
    draw_drop(&s, drop_at(0, 0, 1, 0));
    double from_front = middle(&s, 0, GREEN);
    s.light.place.z = -1;
    draw_drop(&s, drop_at(0, 0, 1, 0));
    assert_above(from_front, 0.005);
    assert_above(middle(&s, 0, GREEN), 3 * from_front);
}

TEST(a_drop_that_stands_for_several_covers_as_much_as_they_would) {
    stage s;
    set_up(&s);
    s.light.strength = 0;
    mane_drop drop = drop_at(0, 0, 1, 0);
    drop.mass = 3 * 4.19e-6f;
    draw_drop(&s, drop);
    assert_near(covered(&s) / (MEAN_OPACITY * M_PI), 3, 0.3);
}

TEST(meshes_and_hair_hide_only_the_drops_behind_them) {
    for (int hair = 0; hair <= 1; hair++) {
        stage bare, s;
        set_up(&bare);
        bare.look.width = 20 * MM;
        if (hair)
            add_upright(&bare, 0, 0);
        else
            add_wall(&bare, -20, 20, 0);
        draw(&bare);
        s = bare;
        draw_drop(&s, drop_at(0, -10, 2, 3));
        assert_int_equal(largest_difference(&s, &bare), 0);
        draw_drop(&s, drop_at(0, hair ? 10 : 0, 2, 3)); // one that runs on skin is half in it
        assert_above(largest_difference(&s, &bare), 10);
    }
}

static void add_pool(stage *s, const mane_pool *pool) {
    s->picture.pools = pool;
    s->picture.pool_count = 1;
}

TEST(a_pool_tints_by_the_length_of_the_path_through_it) {
    stage s;
    set_up(&s);
    s.light.strength = 0;
    s.picture.transparent = false;
    s.picture.background = (mane_vec3){1, 1, 1};
    s.picture.pool_color = (mane_vec3){0.25f, 0.5f, 1};
    mane_pool pool = {{0, 0.015, 0}, .radius = 0.25f, .depth = 1};
    add_pool(&s, &pool);
    draw(&s);
    assert_near(middle(&s, 0, RED) / middle(&s, 0, BLUE), 0.25, 0.01);
    assert_int_equal(s.pixels[2][WIDTH / 2][RED], 255);
    pool.radius /= 2;
    draw(&s);
    assert_near(middle(&s, 0, RED) / middle(&s, 0, BLUE), 0.5, 0.01);
    s.picture.transparent = true;
    draw(&s);
    assert_between(middle(&s, 0, ALPHA), 0.3, 0.7);
    assert_int_equal(s.pixels[2][WIDTH / 2][ALPHA], 0);
}

TEST(a_pool_tints_the_hair_and_meshes_in_it_and_not_those_before_it) {
    for (int inside = 0; inside <= 1; inside++) {
        stage dry, s;
        set_up(&dry);
        dry.look.width = 10 * MM;
        dry.look.melanin = 0;
        add_upright(&dry, 20, 0);
        add_wall(&dry, -30, -10, 0);
        draw(&dry);
        s = dry;
        s.picture.pool_color = (mane_vec3){0, 0, 1};
        mane_pool pool = {{0, 0.03, inside ? 0 : -0.21}, .radius = 0.2f, .depth = 1};
        add_pool(&s, &pool);
        draw(&s);
        for (int x = -20; x <= 20; x += 40)
            assert_near(middle(&s, x, RED) / middle(&dry, x, RED), inside ? 0 : 1, 0.02);
    }
}

TEST(threads_and_simd_change_no_pixel_of_water) {
    mane_drop drops[1500];
    for (size_t i = 0; i < COUNT(drops); i++) {
        float a = (float)i;
        drops[i] = drop_at(50 * sinf(a), 20 * sinf(7 * a), 0.1f + (float)(i % 9) / 8, 9 * cosf(a));
        drops[i].position.y = 0.04f * sinf(3.3f * a);
    }
    const mane_pool pool = {{0, -0.01, 0}, .radius = 0.04f, .depth = 0.02f};
    const mane_simd simds[] = {MANE_SIMD_SCALAR, MANE_SIMD_SSE2, MANE_SIMD_BEST};
    stage first, s;
    for (uint32_t i = 0; i < COUNT(simds); i++) {
        set_up_tangle(&s);
        add_pool(&s, &pool);
        s.picture.drops = drops;
        s.picture.drop_count = COUNT(drops);
        s.renderer.threads = 1 + i;
        s.renderer.simd = mane_simd_supported(simds[i]) ? simds[i] : MANE_SIMD_BEST;
        draw(&s);
        if (!i)
            first = s;
        assert_int_equal(largest_difference(&first, &s), 0);
    }
}

TEST(extreme_water_is_drawn_and_bad_water_is_refused) {
    stage s;
    set_up_tangle(&s);
    mane_drop drops[] = {{.radius = 0, .mass = 1},
                         {.radius = 1e-5f, .mass = 1000},
                         {{0, 0, 1}, .radius = 0.05f},
                         {{1e9f, -1e9f, -1e9f}, {1e9f, 1e9f, 1e9f}, .radius = 1},
                         {.velocity = {1e9f, 0, 0}, .radius = 1e-3f}};
    mane_pool pools[] = {{.radius = 0}, {.radius = 1e9f, .depth = 1e9f}};
    s.picture.drops = drops;
    s.picture.drop_count = COUNT(drops);
    s.picture.pools = pools;
    s.picture.pool_count = COUNT(pools);
    draw(&s);
    drops[0].velocity.y = NAN;
    assert_refused(&s, "a drop's velocity");
    s.picture.drop_count = 1;
    assert_refused(&s, "drops is NULL");
    s.picture.pool_count = MANE_MAX_POOLS + 1;
    assert_refused(&s, "pool_count");
    pools[0].depth = -1;
    add_pool(&s, pools);
    assert_refused(&s, "a pool's depth");
    s.picture.shutter = -1;
    assert_refused(&s, "shutter");
    s.picture.pool_color.x = 2;
    assert_refused(&s, "pool_color");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drop_covers_its_area_however_far_it_is_smeared),
        cmocka_unit_test(a_streak_trails_its_drop_for_as_long_as_the_shutter),
        cmocka_unit_test(a_bead_is_clear_within_its_rim_and_brighter_against_the_light),
        cmocka_unit_test(a_drop_that_stands_for_several_covers_as_much_as_they_would),
        cmocka_unit_test(meshes_and_hair_hide_only_the_drops_behind_them),
        cmocka_unit_test(a_pool_tints_by_the_length_of_the_path_through_it),
        cmocka_unit_test(a_pool_tints_the_hair_and_meshes_in_it_and_not_those_before_it),
        cmocka_unit_test(threads_and_simd_change_no_pixel_of_water),
        cmocka_unit_test(extreme_water_is_drawn_and_bad_water_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
