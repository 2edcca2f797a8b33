// The compositor: blend modes, groups, clouds, and what is refused.
#include "sprite.h"

static frame first, other;

static mane_layer_def dot(const mane_rgba *color, uint32_t depth) {
    mane_layer_def layer = mane_default_layer_def();
    layer.image = (mane_texture){1, 1, &color->r};
    layer.depth = depth;
    return layer;
}

static void assert_draws(const mane_layer_def *layers, size_t count, mane_rgba wanted) {
    mane_sprite *sprite = sprite_of(NULL, 0);
    for (size_t i = 0; i < count; i++)
        add_layer(sprite, &layers[i]);
    draw_at(sprite, 0, &first);
    for (int k = 0; k < 4; k++)
        assert_near((&first.pixels[ROOM][ROOM].r)[k], (&wanted.r)[k], 1);
    mane_sprite_destroy(sprite);
}

// The backdrop is (0.2, 0.4, 0.8), and the source (0.6, 0.8, 0.2).
static const mane_rgba backdrop = {51, 102, 204, 255}, source = {153, 204, 51, 255};

TEST(blend_modes_follow_their_formulas) {
    const uint8_t wanted[][3] = {{153, 204, 51}, {31, 82, 41},    {173, 224, 214}, {61, 163, 173},
                                 {51, 102, 51},  {153, 204, 204}, {128, 255, 255}, {0, 64, 0},
                                 {92, 194, 82},  {64, 138, 180},  {102, 102, 153}, {83, 124, 0},
                                 {51, 102, 204}, {83, 124, 0},    {135, 175, 255}, {204, 255, 255}};
    mane_layer_def layers[] = {dot(&backdrop, 0), dot(&source, 0)};
    for (uint32_t blend = 0; blend < COUNT(wanted); blend++) {
        layers[1].blend = blend;
        assert_draws(layers, 2,
                     (mane_rgba){wanted[blend][0], wanted[blend][1], wanted[blend][2], 255});
    }
    const mane_rgba operators[] = {
        {51, 102, 204, 26}, {51, 102, 204, 102}, {71, 122, 173, 128}, {102, 153, 128, 51}};
    layers[0].opacity = 0.5f;
    layers[1].opacity = 0.2f;
    for (uint32_t k = 0; k < COUNT(operators); k++) {
        layers[1].blend = MANE_BLEND_DST_IN + k;
        assert_draws(layers, 2, operators[k]);
    }
}

TEST(a_group_fades_as_one_and_may_be_isolated) {
    mane_layer_def layers[] = {dot(&backdrop, 0), mane_default_layer_def(), dot(&source, 1),
                               dot(&source, 1)};
    layers[1].opacity = 0.5f;
    assert_draws(layers, 4, (mane_rgba){102, 153, 128, 255});
    layers[1].opacity = 1;
    layers[2].blend = MANE_BLEND_MULTIPLY;
    assert_draws(layers, 3, source);
    layers[1].isolated = false;
    assert_draws(layers, 3, (mane_rgba){31, 82, 41, 255});
}

TEST(clouds_drift_downwind_in_and_out_of_a_loop) {
    for (int k = 0; k < 4; k++) {
        mane_sprite *sprite = sprite_of(NULL, k / 2 ? 4 : 0);
        mane_clouds clouds = mane_default_clouds();
        clouds.speed = k % 2 ? -0.1f : 0.1f;
        assert_ok(mane_sprite_set_clouds(sprite, &clouds, NULL));
        draw_at(sprite, 0, &first);
        draw_at(sprite, 0.125, &other);
        assert_near(total_alpha(&first), 255 * CANVAS * CANVAS, 0);
        double apart[2] = {0}; // if they had gone two pixels right, or left
        for (int y = 0; y < CANVAS; y++)
            for (int x = 2; x < CANVAS - 2; x++)
                for (int way = 0; way < 2; way++)
                    apart[way] += abs(first.pixels[y][x].r - other.pixels[y][x + 2 - 4 * way].r);
        assert_below(apart[k % 2], 0.9 * apart[1 - k % 2]);
        mane_sprite_destroy(sprite);
    }
}

TEST(the_bits_are_the_same_for_any_threads_and_lanes) {
    for (mane_simd simd = MANE_SIMD_SCALAR; mane_simd_supported(simd); simd++) {
        mane_sprite_def def = mane_default_sprite_def();
        def.simd = simd;
        def.threads = 2 * simd - 1;
        mane_sprite *sprite;
        mane_clouds clouds = mane_default_clouds();
        assert_ok(mane_sprite_create(&def, &sprite, NULL));
        assert_ok(mane_sprite_set_clouds(sprite, &clouds, NULL));
        for (int effect = 0; effect < EFFECT_COUNT; effect++) {
            mane_layer_def layer = effect_layer(five_locks(true), effect);
            layer.at = (mane_vec2){(float)effect * 30.3f - 60, (float)effect * 25 - 50};
            layer.blend = (mane_blend)(3 * effect);
            add_layer(sprite, &layer);
        }
        draw_at(sprite, 0.7, simd == MANE_SIMD_SCALAR ? &first : &other);
        if (simd != MANE_SIMD_SCALAR)
            assert_memory_equal(&first, &other, sizeof first);
        mane_sprite_destroy(sprite);
    }
}

static void assert_refused(mane_sprite *sprite, mane_layer_def layer, const char *words) {
    mane_error error;
    assert_int_not_equal(mane_sprite_add_layer(sprite, &layer, &error), MANE_OK);
    assert_contains(error.message, words);
}

#define REFUSE(change, words)                                                                      \
    do {                                                                                           \
        mane_layer_def layer = dot(&source, 0);                                                    \
        layer.change;                                                                              \
        assert_refused(sprite, layer, words);                                                      \
    } while (0)

TEST(bad_values_are_refused_by_name) {
    mane_sprite *sprite = sprite_of(NULL, 0);
    REFUSE(strength = NAN, "strength");
    REFUSE(depth = 1, "groups are open");
    REFUSE(left = 0.9f, "left");
    REFUSE(locks = true, "need the effect sway");
    REFUSE(image.width = 20000, "16384");
    REFUSE(blend = 99, "blend");
    REFUSE(stroke_count = 1, "strokes");
    assert_int_equal(mane_sprite_set_time(sprite, INFINITY, NULL), MANE_ERROR_ARGUMENT);
    assert_int_equal(mane_sprite_tune_layer(sprite, 0, NULL, NULL), MANE_ERROR_ARGUMENT);
    assert_int_equal(mane_sprite_draw(sprite, NULL, (uint8_t *)&first, 4, NULL),
                     MANE_ERROR_ARGUMENT);
    draw_at(sprite, 0, &first);
    assert_near(total_alpha(&first), 0, 0);
    mane_sprite_destroy(sprite);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blend_modes_follow_their_formulas),
        cmocka_unit_test(a_group_fades_as_one_and_may_be_isolated),
        cmocka_unit_test(clouds_drift_downwind_in_and_out_of_a_loop),
        cmocka_unit_test(the_bits_are_the_same_for_any_threads_and_lanes),
        cmocka_unit_test(bad_values_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
