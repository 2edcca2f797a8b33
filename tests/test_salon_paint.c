// The colour spray, and the atlas.
#include "salon.h"

static const vec3 red = {1, 0, 0}, green = {0, 1, 0}, blue = {0, 0, 1};

static mane_spray spray_of(vec3 color, float opacity, float softness) {
    mane_spray spray = mane_default_spray();
    spray.colors[0] = color;
    spray.opacity = opacity;
    spray.softness = softness;
    return spray;
}

static void spray_at(chair *c, vec3 center, float radius, mane_spray spray) {
    mane_brush brush = ball_at(center, radius);
    assert_ok(mane_salon_spray(c->salon, &brush, &spray, NULL));
    mane_salon_end_stroke(c->salon);
}

// One strand, up from the origin, with a joint every 3 cm.
static chair upright(float lock_width) {
    mane_salon_def def = mane_default_salon_def();
    def.gel = 1;
    def.lock_width = lock_width;
    def.max_length = 0.64f;
    return chair_create(bare_setup(), &def, one_strand(origin, v3(0, 0.3f, 0), 10));
}

static const mane_rgba *paint_of(const chair *c) { return mane_hair_strands(c->s.hair)->paint; }

TEST(a_spray_is_soft_and_is_undone) {
    chair c = upright(0);
    spray_at(&c, v3(0, 0.15f, 0), 0.08f, spray_of(v3(1, 0.2f, 0), 1, 0.5f));
    assert_memory_equal(&paint_of(&c)[5], (&(mane_rgba){255, 124, 0, 255}), 4);
    assert_near(paint_of(&c)[7].a, 128, 2);
    assert_int_equal(paint_of(&c)[7].g, 124);
    assert_int_equal(paint_of(&c)[8].a, 0);
    mane_spray eraser = spray_of(red, 1, 0);
    eraser.erase = true;
    spray_at(&c, v3(0, 0.15f, 0), 0.01f, eraser);
    assert_below(paint_of(&c)[5].a, 0);
    assert_above(paint_of(&c)[6].a, 250);
    assert_true(mane_salon_undo(c.salon) && mane_salon_undo(c.salon));
    assert_memory_equal(paint_of(&c), (mane_rgba[11]){{0}}, sizeof(mane_rgba[11]));
    scene_destroy(&c.s);
}

TEST(faint_and_narrow_sprays_tell) {
    chair c = upright(0);
    spray_at(&c, v3(0, 0.045f, 0), 0.004f, spray_of(red, 1, 0.5f));
    assert_above(fmin(paint_of(&c)[1].a, paint_of(&c)[2].a), 250);
    for (int i = 0; i < 300; i++)
        spray_at(&c, origin, 1, spray_of(blue, 0.002f, 0));
    assert_memory_equal(&paint_of(&c)[1], (&(mane_rgba){0, 0, 255, 255}), 4);
    scene_destroy(&c.s);
}

TEST(a_gradient_ends_at_a_cut_tip_and_growth_is_bare) {
    chair c = upright(0);
    mane_spray spray = spray_of(red, 1, 0);
    assert_ok(mane_salon_spray(c.salon, NULL, &spray, NULL));
    assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0, 0.14, 0}, y_axis, NULL));
    spray.colors[spray.color_count++] = blue;
    assert_ok(mane_salon_spray(c.salon, NULL, &spray, NULL));
    assert_int_equal(paint_of(&c)[0].r, 255);
    assert_above(paint_of(&c)[5].b, 240);
    mane_rgba before = paint_of(&c)[4];
    for (int i = 0; i < 40; i++)
        assert_ok(mane_salon_grow(c.salon, NULL, 0.004f, NULL));
    assert_memory_equal(&paint_of(&c)[4], &before, 4);
    for (int i = 6; i <= 10; i++)
        assert_int_equal(paint_of(&c)[i].a, 0);
    scene_destroy(&c.s);
}

TEST(half_a_lock_is_painted_and_stays_so) {
    chair c = upright(0.08f);
    // A texel is 1 cm long.
    const mane_rgba *texels = mane_salon_lock_paint(c.salon)->texels;
    spray_at(&c, v3(10, 0.15f, 0), 10, spray_of(green, 1, 0));
    assert_int_equal(texels[8 * 64 + 25].g, 255);
    assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0, 0.2, 0}, y_axis, NULL));
    const mane_rgba *fallen = mane_salon_clippings(c.salon, far(origin))->paint;
    assert_memory_equal(fallen, (&(mane_rgba){0, 255, 0, 127}), 4);
    assert_ok(mane_salon_grow(c.salon, NULL, 0.2f, NULL));
    for (int across = 0; across < 16; across++)
        for (int along = 0; along < 64; along++)
            assert_int_equal(texels[across * 64 + along].a, across >= 8 && along < 20 ? 255 : 0);
    assert_true(mane_salon_undo(c.salon));
    assert_int_equal(texels[8 * 64 + 25].g, 255);
    scene_destroy(&c.s);
}

TEST(a_mesh_wears_the_colours_of_the_locks_beside_it) {
    const vec3 ways[] = {{-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {1, 0, 0}};
    tuft mane = tuft_create(4, 4);
    for (uint32_t i = 0; i < 4; i++)
        tuft_lay(&mane, i, v3_scale(ways[i], 0.1f), v3_scale(ways[i], 0.2f), 0);
    mane_salon_def def = mane_default_salon_def();
    def.lock_width = 0.04f;
    chair c = chair_create(bare_setup(), &def, mane);
    spray_at(&c, v3(0, 0.2f, 0), 0.12f, spray_of(red, 1, 0));
    spray_at(&c, v3(0.3f, 0, 0), 0.1f, spray_of(green, 1, 0));
    static mane_rgba pixels[64][512];
    mane_atlas_def atlas = mane_default_atlas_def();
    atlas.base_color = blue;
    assert_ok(mane_salon_atlas(c.salon, &atlas, pixels[0], NULL));
    assert_int_equal(pixels[5][448].r + pixels[5][63].r, 510);
    assert_int_equal(pixels[5][447].b + pixels[5][64].b, 510);

    const vec3 positions[] = {{-0.1f, 1, 0}, {0.6f, 0.8f, 0}, {2, 0, 0}};
    mane_mesh mesh = mane_default_mesh();
    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    mesh.positions = positions;
    mesh.indices = (const uint32_t[]){0, 2, 1};
    mane_vec2 uvs[3];
    assert_ok(mane_atlas_uvs(&atlas, &mesh, uvs, NULL));
    assert_near(uvs[0].x, 1 - atan(0.1) / (2 * MN_PI), 2e-4);
    assert_near(uvs[1].x, 1.25, 2e-4);
    assert_near(uvs[2].x, 1 + atan(0.75) / (2 * MN_PI), 2e-4);
    assert_int_equal(pixels[(int)(uvs[0].y * 64)][(int)(uvs[0].x * 512)].r, 255);
    assert_int_equal(pixels[(int)(uvs[1].y * 64)][(int)(uvs[1].x * 512) - 512].g, 255);
    scene_destroy(&c.s);
}

TEST(a_forelock_and_a_stub_make_no_streak_in_the_atlas) {
    const vec3 ways[] = {{-1, 0, 0}, {0, 1, 0}, {1, 0, 0}, {0, -1, 0}};
    tuft mane = tuft_create(5, 4);
    for (uint32_t i = 0; i < 4; i++)
        tuft_lay(&mane, i, v3_scale(ways[i], 0.1f), v3_scale(ways[i], 0.2f), 0);
    tuft_lay(&mane, 4, v3(0.02f, 0.12f, 1), v3(0, -0.08f, 0), 0);
    mane_salon_def def = mane_default_salon_def();
    def.lock_width = 0.04f;
    chair c = chair_create(bare_setup(), &def, mane);
    assert_ok(mane_salon_cut(c.salon, (mane_dvec3){0, -0.11, 0}, v3(0, -1, 0), NULL));
    for (uint32_t i = 0; i < 3; i++)
        spray_at(&c, v3_scale(ways[i], 0.2f), 0.15f, spray_of(green, 1, 0));
    static mane_rgba pixels[64 * 512];
    mane_atlas_def atlas = mane_default_atlas_def();
    assert_ok(mane_salon_atlas(c.salon, &atlas, pixels, NULL));
    for (size_t i = 0; i < sizeof pixels / sizeof *pixels; i++)
        assert_int_equal(pixels[i].r, 0);
    scene_destroy(&c.s);
}

TEST(resampling_keeps_paint) {
    chair c = upright(0);
    spray_at(&c, origin, 1, spray_of(green, 1, 0));
    mane_groom *groom = snapshot(&c);
    assert_ok(mane_groom_resample(groom, 7, NULL));
    assert_ok(mane_groom_repair(groom, NULL, NULL));
    assert_memory_equal(&mane_groom_strands(groom)->paint[3], (&(mane_rgba){0, 255, 0, 255}), 4);
    mane_groom_destroy(groom);
    scene_destroy(&c.s);
}

TEST(bad_input_is_refused) {
    chair c = upright(0);
    mane_error error;
    mane_spray spray = spray_of(v3(NAN, 0, 0), 1, 0);
    assert_refused(mane_salon_spray(c.salon, NULL, &spray, &error), "color");
    spray.color_count = MANE_MAX_SPRAY_COLORS + 1;
    assert_refused(mane_salon_spray(c.salon, NULL, &spray, &error), "color_count");
    mane_atlas_def atlas = mane_default_atlas_def();
    mane_rgba pixel;
    assert_refused(mane_salon_atlas(c.salon, &atlas, &pixel, &error), "lock_width");
    atlas.up = atlas.front;
    assert_refused(mane_salon_atlas(c.salon, &atlas, &pixel, &error), "parallel");
    scene_destroy(&c.s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spray_is_soft_and_is_undone),
        cmocka_unit_test(faint_and_narrow_sprays_tell),
        cmocka_unit_test(a_gradient_ends_at_a_cut_tip_and_growth_is_bare),
        cmocka_unit_test(half_a_lock_is_painted_and_stays_so),
        cmocka_unit_test(a_mesh_wears_the_colours_of_the_locks_beside_it),
        cmocka_unit_test(a_forelock_and_a_stub_make_no_streak_in_the_atlas),
        cmocka_unit_test(resampling_keeps_paint),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
