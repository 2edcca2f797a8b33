// Pictures, through the public API.
#include "render_stage.h"

TEST(a_strand_covers_its_own_area_at_any_place_and_slant) {
    stage s;
    const float widths[] = {0.3f, 1, 6};
    for (size_t w = 0; w < COUNT(widths); w++)
        for (int k = 0; k < 5; k++) {
            float x = 15.5f + 0.2f * (float)k, slope = 0.1f * (float)k; // on a tile's edge
            set_up(&s);
            add_strand(&s, (mane_vec3){x - 50 * slope, 50, 0}, (mane_vec3){x + 80 * slope, -80, 0});
            s.look.width = widths[w] * MM;
            draw(&s);
            for (int y = 0; y < HEIGHT; y++)
                assert_near(covered_in_row(&s, y) / (widths[w] * hypotf(1, slope)), 1, 0.2);
        }
}

TEST(layers_of_translucent_hair_multiply) {
    stage s;
    set_up(&s);
    s.look.width = 10 * MM;
    s.look.opacity = 0.4f;
    for (int layers = 1; layers <= 3; layers++) {
        add_upright(&s, 0, (float)layers);
        draw(&s);
        assert_near(middle(&s, 0, ALPHA), 1 - pow(0.6, layers), 0.01);
    }
}

TEST(tips_taper_unless_the_strands_have_widths) {
    stage s;
    set_up(&s);
    add_strand(&s, (mane_vec3){0, 34, 0}, (mane_vec3){0, -34, 0});
    s.look.width = 2 * MM;
    draw(&s);
    assert_near(covered_in_row(&s, 10), 2, 0.05);
    assert_between(covered_in_row(&s, 68), 0.5, 1.3);
    s.strands.widths = (const float[POINTS]){3 * MM, 3 * MM, 3 * MM, 3 * MM};
    draw(&s);
    assert_near(covered_in_row(&s, 68), 3, 0.05);
}

TEST(a_strand_curves_between_its_joints) {
    stage s;
    set_up(&s);
    add_upright(&s, 0, 0);
    for (int i = 0; i < POINTS; i++) { // half of a circle of 30 mm
        float angle = (float)(M_PI * i / 3);
        s.points[0][i] = (mane_vec3){30 * MM * sinf(angle), 30 * MM * cosf(angle), 0};
    }
    s.look.width = 1.5f * MM;
    draw(&s);
    assert_near(middle(&s, 26, ALPHA), 0, 0.01); // where the straight segment runs
    assert_above(middle(&s, 29, ALPHA), 0.8);
}

TEST(a_matt_wall_follows_lamberts_law_and_has_smooth_edges) {
    stage s;
    set_up(&s);
    add_wall(&s, -30, 20.5f, 0);
    s.light.place = (mane_vec3){0.6f, 0, 0.8f};
    draw(&s);
    for (int x = -29; x <= 20; x++)
        assert_near(middle(&s, x, RED), 0.35 * 3 * 0.8 / M_PI, 0.004);
    assert_near(middle(&s, 20, ALPHA), 0.5, 0.01);
    assert_near(middle(&s, 21, ALPHA), 0, 0);

    s.light = (mane_light){.kind = MANE_AMBIENT, .color = {1, 1, 1}, .strength = 2};
    s.picture.transparent = false;
    draw(&s);
    assert_near(middle(&s, 0, GREEN), 0.3 * 2, 0.02);
    assert_near(middle(&s, 30, GREEN), 0.2, 0.003);
    assert_near(middle(&s, 30, ALPHA), 1, 0);
}

TEST(a_mesh_hides_only_the_hair_behind_it) {
    stage s;
    set_up(&s);
    add_wall(&s, -60, 60, 0);
    add_upright(&s, -20, -5);
    add_upright(&s, 20, 5);
    s.look.width = 4 * MM;
    s.look.melanin = 1;
    draw(&s);
    assert_near(middle(&s, -20, RED), middle(&s, 0, RED), 0.005);
    assert_below(middle(&s, 20, RED), middle(&s, 0, RED) / 2);
}

TEST(a_mesh_shadows_hair) {
    stage s;
    set_up(&s);
    add_wall(&s, -60, -30, 30);
    add_upright(&s, -10, 0);
    add_upright(&s, 20, 0);
    s.look.width = 3 * MM;
    s.light.place = (mane_vec3){-1, 0, 1};
    draw(&s);
    assert_above(middle(&s, 20, RED), 0.02);
    assert_near(middle(&s, -10, RED), 0, 0.001);
}

TEST(a_lock_casts_a_coloured_shadow_on_a_mesh) {
    stage s;
    set_up(&s);
    add_wall(&s, -60, 60, 0);
    for (int i = 0; i < 150; i++)
        add_upright(&s, -25 + (float)i / 15, 20);
    s.look.melanin = 0.3f;
    s.light.place = (mane_vec3){-1, 0, 1};
    draw(&s);
    double red = middle(&s, 0, RED) / middle(&s, 30, RED);
    assert_between(red, 0.05, 0.6);
    assert_below(middle(&s, 0, BLUE) / middle(&s, 30, BLUE), red / 2);
}

TEST(hair_shadows_hair_a_few_millimetres_behind_it) {
    stage s;
    set_up(&s);
    add_upright(&s, 0, 0);
    s.look.width = 2 * MM;
    s.look.melanin = 0.9f;
    s.light.place = (mane_vec3){-1, 0, 1};
    draw(&s);
    double lit = middle(&s, 0, RED);
    add_upright(&s, -4, 4);
    draw(&s);
    assert_below(middle(&s, 0, RED), 0.6 * lit);
}

TEST(pale_hair_glows_with_light_from_behind_and_black_does_not) {
    stage s;
    set_up(&s);
    add_upright(&s, 0, 0);
    s.look.width = 3 * MM;
    s.look.melanin = 0.3f;
    s.light.strength = 0.3f;
    draw(&s);
    double from_front = middle(&s, 0, RED);
    s.light.place = (mane_vec3){0.5f, 0, -1};
    draw(&s);
    assert_above(middle(&s, 0, RED), 5 * from_front);
    assert_above(middle(&s, 0, RED), 1.5 * middle(&s, 0, BLUE));
    s.look.melanin = 1;
    draw(&s);
    assert_below(middle(&s, 0, RED), 2 * from_front);
}

TEST(the_white_highlight_is_shifted_toward_the_root) {
    stage s;
    set_up(&s);
    add_upright(&s, 0, 0);
    s.look.width = 3 * MM;
    s.look.melanin = 1;
    s.light.place = (mane_vec3){0, 0.2f, 1};
    draw(&s);
    double from_root = middle(&s, 0, RED);
    s.light.place.y = -0.2f;
    draw(&s);
    assert_above(from_root, 1.3 * middle(&s, 0, RED));
}

TEST(a_strands_own_colours_run_from_root_to_tip) {
    stage s;
    set_up(&s);
    add_strand(&s, (mane_vec3){0, 36, 0}, (mane_vec3){0, -36, 0});
    s.strands.colors = (const mane_vec3[POINTS]){{1, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0, 0, 1}};
    s.look.width = 3 * MM;
    s.light = (mane_light){.kind = MANE_AMBIENT, .color = {1, 1, 1}, .strength = 0.5f};
    draw(&s);
    assert_above(value_at(&s, WIDTH / 2, 5, RED), 4 * value_at(&s, WIDTH / 2, 5, BLUE));
    assert_above(value_at(&s, WIDTH / 2, 66, BLUE), 4 * value_at(&s, WIDTH / 2, 66, RED));
}

TEST(threads_and_simd_change_no_pixel) {
    stage first, other;
    set_up_tangle(&first);
    draw(&first);
    assert_above(covered_in_row(&first, HEIGHT / 2), 60);
    const uint32_t threads[] = {2, 5, 3};
    const mane_simd simds[] = {MANE_SIMD_SCALAR, MANE_SIMD_SSE2, MANE_SIMD_BEST};
    for (size_t i = 0; i < COUNT(simds); i++) {
        set_up_tangle(&other);
        other.renderer.threads = threads[i];
        other.renderer.simd = mane_simd_supported(simds[i]) ? simds[i] : MANE_SIMD_BEST;
        draw(&other);
        assert_int_equal(largest_difference(&first, &other), 0);
    }
}

TEST(the_order_of_strands_does_not_show) {
    stage first, shuffled;
    set_up_tangle(&first);
    set_up_tangle(&shuffled);
    for (uint32_t i = 0; i < first.strands.count; i++)
        memcpy(shuffled.points[i], first.points[i * 37 % first.strands.count],
               sizeof *first.points);
    draw(&first);
    draw(&shuffled);
    assert_below(largest_difference(&first, &shuffled), 1);
    shuffled.hair.rest_points = NULL; // other seeds
    draw(&shuffled);
    assert_above(largest_difference(&first, &shuffled), 20);
}

TEST(a_slow_pan_does_not_sparkle) {
    stage s, last;
    set_up_tangle(&s);
    s.picture.transparent = false;
    s.picture.mesh_count = 0;
    draw(&s);
    for (int i = 0; i < 4; i++) {
        last = s;
        s.picture.camera.x = s.picture.target.x += 0.02f * MM;
        draw(&s);
        assert_between(largest_difference(&s, &last), 1, 8);
    }
}

TEST(strands_do_not_sparkle_where_they_enter_the_skin) {
    stage s, last;
    set_up(&s);
    add_wall(&s, -600, 600, 0);
    for (int i = 0; i < 40; i++) {
        float y = 1.3f * (float)i - 26, x = 0.37f * (float)i;
        add_strand(&s, (mane_vec3){x - 20, y, -1}, (mane_vec3){x + 20, y, 1});
    }
    s.look.width = MM;
    draw(&s);
    for (int i = 0; i < 4; i++) {
        last = s;
        s.picture.camera.x = s.picture.target.x += 0.02f * MM;
        draw(&s);
        assert_between(largest_difference(&s, &last), 1, 8);
    }
}

TEST(awkward_geometry_is_safe) {
    stage s;
    set_up(&s);
    add_strand(&s, (mane_vec3){0, 0, 0}, (mane_vec3){0, 0, 2000});       // through the eye
    add_strand(&s, (mane_vec3){0, 50, 1500}, (mane_vec3){0, -50, 1500}); // behind it
    add_strand(&s, (mane_vec3){9, 9, 9}, (mane_vec3){9, 9, 9});
    add_strand(&s, (mane_vec3){-9e11f, 9e11f, 0}, (mane_vec3){9e11f, 9e11f, 9e11f});
    s.offsets[s.strands.count + 1] = s.offsets[s.strands.count] + 1; // a bare root
    s.strands.count++;
    add_wall(&s, 0, 0, 0);
    for (int i = 0; i < 4; i++) // a floor that reaches behind the camera
        s.corners[i] = (mane_vec3){i % 2 ? 1e4f : -1e4f, -0.01f, i < 2 ? 1e4f : -1e4f};
    s.picture.lights = NULL;
    draw(&s);
    assert_near(covered_in_row(&s, 10), 0, 0);
    assert_near(covered_in_row(&s, HEIGHT - 10), WIDTH, 0);
    s.look.width = 1e9f;
    s.picture.camera = (mane_vec3){0, 1, 0}; // straight down
    draw(&s);
    s.look.toon = true;
    s.picture.floor = MANE_MATT_FLOOR;
    draw(&s);
}

TEST(bad_input_is_refused_by_name) {
    stage s;
    set_up_tangle(&s);
    s.points[3][1].y = NAN;
    assert_refused(&s, "strand 3");
    s.points[3][1].y = 1e30f;
    assert_refused(&s, "hair's bounds");
    s.look.melanin = 2;
    assert_refused(&s, "melanin");
    s.mesh.vertex_count = 3;
    assert_refused(&s, "vertex 3");
    s.picture.height = 0;
    assert_refused(&s, "height");
    s.picture.width = WIDTH + 1;
    assert_refused(&s, "stride");
    s.picture.target = s.picture.camera;
    assert_refused(&s, "target");
    s.picture.hair = NULL;
    assert_refused(&s, "hair");
    s.picture.lights = &s.light;
    s.light.place.z = 0;
    assert_refused(&s, "direction");
    s.renderer.threads = 0;
    assert_refused(&s, "threads");
}

TEST(any_allocation_may_fail_and_a_second_picture_needs_none) {
    stage s, expected;
    set_up_tangle(&s);
    s.strands.count = 3;
    s.picture.lights = &s.light;
    s.picture.width = s.picture.height = 8;
    s.renderer.threads = 2;
    draw(&s);
    expected = s;
    mane_status status = MANE_ERROR_MEMORY;
    for (size_t fail_at = 1; status != MANE_OK; fail_at++) {
        ledger book = {.fail_at = fail_at};
        s.renderer.allocator = ledger_allocator(&book);
        memset(s.pixels, 0, sizeof s.pixels);
        uint8_t *pixels = s.pixels[0][0];
        mane_renderer *renderer = NULL;
        status = mane_renderer_create(&s.renderer, &renderer, NULL);
        if (status == MANE_OK) {
            status = mane_render(renderer, &s.picture, pixels, sizeof *s.pixels, NULL);
            size_t calls = book.calls;
            assert_ok(mane_render(renderer, &s.picture, pixels, sizeof *s.pixels, NULL));
            assert_int_equal(largest_difference(&s, &expected), 0);
            assert_true(status != MANE_OK || book.calls == calls);
        }
        assert_int_equal(status, book.calls < fail_at ? MANE_OK : MANE_ERROR_MEMORY);
        mane_renderer_destroy(renderer);
        assert_int_equal(book.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_strand_covers_its_own_area_at_any_place_and_slant),
        cmocka_unit_test(layers_of_translucent_hair_multiply),
        cmocka_unit_test(tips_taper_unless_the_strands_have_widths),
        cmocka_unit_test(a_strand_curves_between_its_joints),
        cmocka_unit_test(a_matt_wall_follows_lamberts_law_and_has_smooth_edges),
        cmocka_unit_test(a_mesh_hides_only_the_hair_behind_it),
        cmocka_unit_test(a_mesh_shadows_hair),
        cmocka_unit_test(a_lock_casts_a_coloured_shadow_on_a_mesh),
        cmocka_unit_test(hair_shadows_hair_a_few_millimetres_behind_it),
        cmocka_unit_test(pale_hair_glows_with_light_from_behind_and_black_does_not),
        cmocka_unit_test(the_white_highlight_is_shifted_toward_the_root),
        cmocka_unit_test(a_strands_own_colours_run_from_root_to_tip),
        cmocka_unit_test(threads_and_simd_change_no_pixel),
        cmocka_unit_test(the_order_of_strands_does_not_show),
        cmocka_unit_test(a_slow_pan_does_not_sparkle),
        cmocka_unit_test(strands_do_not_sparkle_where_they_enter_the_skin),
        cmocka_unit_test(awkward_geometry_is_safe),
        cmocka_unit_test(bad_input_is_refused_by_name),
        cmocka_unit_test(any_allocation_may_fail_and_a_second_picture_needs_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
