// Cartoon locks, paint on fibres, and rays through a picture.
#include "render_stage.h"

static stage s, other;
static mane_lock_look look;
static mane_drawn_locks locks;
static mane_surface wall;

static const uint8_t WHITE[] = {255, 255, 255, 255};

// A plain red lock 20 mm wide, up the middle of the picture from `root` to `tip`.
static void set_up_lock(float root, float tip, float z) {
    set_up(&s);
    add_strand(&s, (mane_vec3){0, root, z}, (mane_vec3){0, tip, z});
    look = mane_default_lock_look();
    look.width = look.tip_length = look.root_fade = 20 * MM;
    look.color = (mane_vec3){1, 0, 0};
    look.variation = look.outline = 0;
    look.pattern = (mane_texture){1, 1, WHITE};
    locks = (mane_drawn_locks){.strands = &s.strands, .look = &look};
    s.picture.hair_count = 0;
    s.picture.locks = &locks;
    s.picture.lock_set_count = 1;
}

static void add_blue_wall(float z, bool head) {
    add_wall(&s, -60, 60, z);
    wall = mane_default_surface();
    wall.color = (mane_vec3){0, 0, 1};
    wall.unlit = true;
    wall.head = head;
    s.drawn_mesh.surface = &wall;
}

TEST(a_tip_keeps_its_shape_when_the_lock_is_cut) {
    set_up_lock(-200, 30, 0);
    draw(&s);
    other = s;
    set_up_lock(-30, 10, 0);
    draw(&s);
    assert_near(covered_in_row(&s, 24), 0, 0);
    assert_near(covered_in_row(&s, 31), 6, 2);
    assert_near(covered_in_row(&s, 50), 19, 0.5);
    for (int y = 20; y < 52; y++)
        for (int x = 0; x < WIDTH; x++)
            assert_near(s.pixels[y][x][ALPHA], other.pixels[y - 20][x][ALPHA], 1);
}

TEST(a_mask_shapes_the_tip_and_goes_on_to_the_root) {
    uint8_t mask[8][8][4] = {0};
    for (int i = 0; i < 64; i++)
        mask[i / 8][i % 8][ALPHA] = i / 8 >= 4 || i % 8 >= 4 ? 255 : 0;
    set_up_lock(-50, 20, 0);
    look.tip_mask = (mane_texture){8, 8, mask[0][0]};
    draw(&s);
    assert_near(value_at(&s, WIDTH / 2 - 6, 20, ALPHA), 0, 0);
    assert_near(value_at(&s, WIDTH / 2 + 6, 20, ALPHA), 1, 0);
    assert_near(value_at(&s, WIDTH / 2 - 6, 60, ALPHA), 1, 0);
}

TEST(a_head_hides_back_locks_and_not_front_ones) {
    const struct {
        float wall;
        bool head, front, shows;
    } cases[] = {{-10, true, false, false},
                 {10, true, true, true},
                 {10, false, true, false},
                 {-10, false, false, true}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        set_up_lock(-50, 50, 0);
        add_blue_wall(cases[i].wall, cases[i].head);
        locks.middle.z = cases[i].front ? -1 : 1;
        draw(&s);
        assert_near(middle(&s, 0, RED), cases[i].shows, 0);
        assert_near(middle(&s, 0, BLUE), !cases[i].shows, 0);
    }
}

TEST(only_front_locks_fade_in) {
    for (int i = 0; i < 2; i++) {
        bool front = i == 1;
        set_up_lock(-10.5f, 50, 0);
        locks.front = &front;
        draw(&s);
        assert_near(middle(&s, 0, ALPHA), front ? 0.5 : 1, 0.02);
    }
}

TEST(the_nearer_root_is_on_top_and_then_the_later_lock) {
    static const mane_rgba texels[] = {{0}, {0, 255, 0, 255}};
    for (int z = -1; z <= 0; z++) {
        set_up_lock(-50, 50, 0);
        add_strand(&s, (mane_vec3){0, -50, (float)z}, (mane_vec3){0, 50, 10});
        s.picture.hair_count = 0;
        locks.paint = &(mane_lock_paint){1, 1, 1, texels};
        draw(&s);
        assert_near(middle(&s, 0, GREEN), z == 0, 0);
    }
}

TEST(paint_keeps_its_place_and_water_darkens_it) {
    mane_rgba texels[4][10] = {0};
    texels[3][5] = texels[2][5] = (mane_rgba){0, 255, 0, 255};
    for (int tip = 30; tip < 100; tip += 60) {
        set_up_lock(-55.5f, (float)tip, 0);
        locks.paint = &(mane_lock_paint){10, 4, 100 * MM, texels[0]};
        draw(&s);
        assert_near(middle(&s, 5, GREEN), 1, 0.01);
        assert_near(middle(&s, -5, RED), 1, 0.01);
        look.wetness = 1;
        draw(&s);
        assert_near(middle(&s, 5, GREEN), 0.55, 0.02);
    }
}

TEST(a_bent_lock_has_no_gaps) {
    set_up_lock(-30, 30, 0);
    s.points[0][2] = (mane_vec3){0, 10 * MM, 0};
    s.points[0][3] = (mane_vec3){60 * MM, 10 * MM, 0};
    draw(&s);
    for (int y = 24; y < 50; y++)
        for (int x = -5; x < (y < 29 ? 20 : 5); x++)
            assert_near(value_at(&s, WIDTH / 2 + x, y, ALPHA), 1, 0);
}

TEST(bad_locks_are_refused) {
    set_up_lock(0, 10, 0);
    look.width = NAN;
    assert_refused(&s, "width");
    set_up_lock(0, 10, 0);
    look.tip_mask = (mane_texture){0, 1, WHITE};
    assert_refused(&s, "texture");
    set_up_lock(0, 10, 0);
    locks.paint = &(mane_lock_paint){1, 1, 0, (const mane_rgba *)WHITE};
    assert_refused(&s, "span");
    s.picture.lock_set_count = 1;
    assert_refused(&s, "locks is NULL");
}

TEST(paint_shows_on_black_hair_and_bare_points_are_unchanged) {
    static mane_rgba paint[MOST_STRANDS * POINTS];
    for (int toon = 0; toon < 2; toon++) {
        set_up(&s);
        add_upright(&s, 0, 0);
        s.look.toon = toon;
        s.look.melanin = 0.95f;
        s.look.width = 5 * MM;
        s.light.place.y = 1;
        draw(&s);
        other = s;
        s.strands.paint = paint;
        for (int i = 0; i < POINTS; i++)
            paint[i] = (mane_rgba){0, 80, 255, 0};
        draw(&s);
        assert_int_equal(largest_difference(&s, &other), 0);
        for (int i = 0; i < POINTS; i++)
            paint[i].a = 255;
        draw(&s);
        assert_above(middle(&s, 0, BLUE), 4 * middle(&other, 0, BLUE));
        assert_above(middle(&s, 0, BLUE), 3 * middle(&s, 0, RED));
    }
}

TEST(a_ray_goes_through_its_pixel) {
    set_up(&s);
    mane_ray ray;
    assert_ok(mane_picture_ray(&s.picture, WIDTH / 2.0f + 20, HEIGHT / 2.0f - 10, &ray, NULL));
    assert_near(ray.origin.z, 1, 0);
    assert_near(ray.direction.x / -ray.direction.z, 20 * MM, 1e-6);
    assert_near(ray.direction.y / -ray.direction.z, 10 * MM, 1e-6);
    assert_int_equal(mane_picture_ray(&s.picture, NAN, 0, &ray, NULL), MANE_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tip_keeps_its_shape_when_the_lock_is_cut),
        cmocka_unit_test(a_mask_shapes_the_tip_and_goes_on_to_the_root),
        cmocka_unit_test(a_head_hides_back_locks_and_not_front_ones),
        cmocka_unit_test(only_front_locks_fade_in),
        cmocka_unit_test(the_nearer_root_is_on_top_and_then_the_later_lock),
        cmocka_unit_test(paint_keeps_its_place_and_water_darkens_it),
        cmocka_unit_test(a_bent_lock_has_no_gaps),
        cmocka_unit_test(bad_locks_are_refused),
        cmocka_unit_test(paint_shows_on_black_hair_and_bare_points_are_unchanged),
        cmocka_unit_test(a_ray_goes_through_its_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
