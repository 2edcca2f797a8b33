// Sprites through the shaders, beside the CPU's.
#include "sprite.h"

#include "gl/offscreen.h"

// The mean is over the pixels that either draws, in steps of 1/255.
static void compare_and_destroy(mane_sprite *sprite, float scale) {
    static frame cpu, gpu;
    mane_error error;
    mane_canvas canvas = roomy_canvas();
    canvas.scale = scale;
    gl_sprite *uploaded = gl_sprite_create(sprite, &error);
    assert_ok(mane_sprite_set_time(sprite, 0.8, NULL));
    assert_ok(mane_sprite_draw(sprite, &canvas, (uint8_t *)&cpu, 4 * CANVAS, NULL));
    if (!uploaded || !gl_offscreen_draw_sprite(uploaded, &canvas, (uint8_t *)&gpu, &error))
        fail_msg("%s", error.message);
    double sum = 0, drawn = 0;
    for (size_t i = 0; i < sizeof cpu; i++) {
        const uint8_t *ours = (uint8_t *)&cpu, *theirs = (uint8_t *)&gpu;
        sum += fabs(ours[i] * (i % 4 == 3 ? 1 : ours[i | 3] / 255.0) - theirs[i]);
        drawn += ours[i | 3] || theirs[i | 3];
    }
    assert_above(drawn, 4000);
    assert_below(sum / drawn, 1);
    gl_sprite_destroy(uploaded);
    mane_sprite_destroy(sprite);
}

TEST(every_effect_looks_as_on_the_cpu) {
    for (int effect = 0; effect < EFFECT_COUNT; effect++) {
        mane_layer_def layer = effect_layer(five_locks(true), effect);
        layer.opacity = effect % 2 ? 0.7f : 1;
        compare_and_destroy(sprite_of(&layer, 0), effect == 2 ? 1.3f : 1);
    }
}

TEST(every_blend_looks_as_on_the_cpu) {
    for (mane_blend blend = 0; blend <= MANE_BLEND_LINEAR_DODGE; blend++) {
        mane_layer_def layer = effect_layer(five_locks(true), 0), group = mane_default_layer_def();
        group.opacity = 0.9f;
        mane_sprite *sprite = sprite_of(&group, 0);
        layer.depth = 1;
        add_layer(sprite, &layer);
        layer.at = (mane_vec2){9, -14};
        layer.opacity = 0.6f;
        layer.blend = blend;
        add_layer(sprite, &layer);
        compare_and_destroy(sprite, 1);
    }
}

TEST(clouds_look_as_on_the_cpu) {
    mane_sprite *sprite = sprite_of(NULL, 3);
    mane_clouds clouds = mane_default_clouds();
    clouds.cover = 0.8f;
    assert_ok(mane_sprite_set_clouds(sprite, &clouds, NULL));
    compare_and_destroy(sprite, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_effect_looks_as_on_the_cpu),
        cmocka_unit_test(every_blend_looks_as_on_the_cpu),
        cmocka_unit_test(clouds_look_as_on_the_cpu),
    };
    mane_error error;
    if (!gl_offscreen_open(&error)) {
        print_error("%s\n", error.message);
        return EXIT_FAILURE;
    }
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    gl_offscreen_close();
    return failed;
}
