// Round colliders for locks with physics.
#include "sprite.h"

static frame first, other;

// Beside the art's right edge, toward which the wind blows.
static const mane_circle shoulder = {{118, 78}, 18, 0};

static mane_layer_def hair_with(const mane_circle *circle) {
    mane_layer_def layer = effect_layer(five_locks(true), 4);
    layer.collider_count = circle != NULL;
    if (circle)
        layer.colliders[0] = *circle;
    return layer;
}

// How far what shows stays from a point.
static double gap_to(const frame *drawn, double x, double y) {
    double least = INFINITY;
    for (int row = 0; row < CANVAS; row++)
        for (int column = 0; column < CANVAS; column++)
            if (drawn->pixels[row][column].a > 64)
                least = fmin(least, hypot(column + 0.5 - ROOM - x, row + 0.5 - ROOM - y));
    return least;
}

static double least_gap(const mane_circle *circle, mane_vec2 to, double loop, double fps) {
    mane_layer_def layer = hair_with(circle);
    mane_sprite *sprite = sprite_of(&layer, loop);
    assert_ok(mane_sprite_set_wind(sprite, (mane_vec2){6, 0}, 1, NULL));
    double least = INFINITY;
    for (int i = 0; i <= 2 * fps; i++) {
        draw_at(sprite, i / fps, &first);
        least = fmin(least, gap_to(&first, to.x, to.y));
    }
    mane_sprite_destroy(sprite);
    return least;
}

TEST(what_is_drawn_comes_up_to_a_circle_and_stays_outside) {
    assert_below(least_gap(NULL, shoulder.center, 2, 24), 5);
    assert_between(least_gap(&shoulder, shoulder.center, 2, 24), 17.5, 22);
    assert_between(least_gap(&shoulder, shoulder.center, 0, 24), 17.5, 22);
    assert_between(least_gap(&shoulder, shoulder.center, 0, 2), 17.5, 22);
}

TEST(a_loop_with_a_collider_closes_in_any_order) {
    mane_layer_def layer = hair_with(&shoulder);
    mane_sprite *sprite = sprite_of(&layer, 2);
    draw_at(sprite, 0, &first);
    draw_at(sprite, 1.3, &other);
    draw_at(sprite, 2, &other);
    assert_memory_equal(&first, &other, sizeof first);
    mane_sprite_destroy(sprite);
}

static void draw_in_wind(const mane_circle *circle, float wind, frame *into) {
    mane_layer_def layer = hair_with(circle);
    mane_sprite *sprite = sprite_of(&layer, 0);
    assert_ok(mane_sprite_set_wind(sprite, (mane_vec2){wind, 0}, 0, NULL));
    draw_at(sprite, 0, into);
    mane_sprite_destroy(sprite);
}

TEST(hair_that_is_drawn_over_a_circle_does_not_jump) {
    static const mane_circle circles[] = {
        {{105, 60}, 20, 0}, {{48, 60}, 15, 0}, {{48, 48}, 200, 0}};
    draw_in_wind(NULL, 0, &first);
    for (size_t i = 0; i < COUNT(circles); i++) {
        draw_in_wind(&circles[i], 0, &other);
        assert_memory_equal(&first, &other, sizeof first);
    }
}

TEST(a_circle_that_nothing_touches_changes_nothing) {
    draw_in_wind(NULL, -3, &first);
    draw_in_wind(&shoulder, -3, &other);
    assert_memory_equal(&first, &other, sizeof first);
}

// The hair moves toward the circle, within a group that stays still.
static double gap_after_moving(uint32_t depth) {
    mane_layer_def group = mane_default_layer_def(), layer = hair_with(&shoulder);
    layer.depth = 1;
    layer.colliders[0].depth = depth;
    layer.motion.key_count = 2;
    layer.motion.keys = (mane_sprite_key[]){{.time = 0}, {.time = 1, .position = {18, 0}}};
    mane_sprite *sprite = sprite_of(&group, 0);
    add_layer(sprite, &layer);
    assert_ok(mane_sprite_set_wind(sprite, (mane_vec2){0, 0}, 0, NULL));
    for (int i = 0; i <= 30; i++)
        draw_at(sprite, i / 10.0, &first);
    mane_sprite_destroy(sprite);
    return gap_to(&first, shoulder.center.x, shoulder.center.y);
}

TEST(a_circle_rides_on_the_layer_or_on_a_group) {
    assert_between(gap_after_moving(0), 17.5, 22);
    assert_below(gap_after_moving(1), 13);
}

TEST(bad_colliders_are_refused) {
    mane_layer_def layers[] = {hair_with(&shoulder), hair_with(&shoulder), hair_with(&shoulder)};
    layers[0].collider_count = MANE_MAX_LAYER_COLLIDERS + 1;
    layers[1].colliders[0].radius = 0;
    layers[2].colliders[0].center.x = NAN;
    mane_sprite *sprite = sprite_of(NULL, 0);
    for (size_t i = 0; i < COUNT(layers); i++) {
        mane_error error;
        assert_int_not_equal(mane_sprite_add_layer(sprite, &layers[i], &error), MANE_OK);
        assert_non_null(strstr(error.message, "collider"));
    }
    mane_sprite_destroy(sprite);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_drawn_comes_up_to_a_circle_and_stays_outside),
        cmocka_unit_test(a_loop_with_a_collider_closes_in_any_order),
        cmocka_unit_test(hair_that_is_drawn_over_a_circle_does_not_jump),
        cmocka_unit_test(a_circle_that_nothing_touches_changes_nothing),
        cmocka_unit_test(a_circle_rides_on_the_layer_or_on_a_group),
        cmocka_unit_test(bad_colliders_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
