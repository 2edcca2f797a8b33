// Lights, floors and surfaces, through the public API.
#include "render_stage.h"

static void set_up_wall(stage *s, mane_surface *surface) {
    set_up(s);
    add_wall(s, -60, 60, 0);
    *surface = mane_default_surface();
    s->drawn_mesh.surface = surface;
}

TEST(a_point_light_falls_off_with_the_square_of_distance) {
    stage s;
    set_up(&s);
    add_wall(&s, -60, 60, 0);
    s.light = (mane_light){MANE_POINT_LIGHT, {-10 * MM, 0, 40 * MM}, {1, 1, 1}, 0.01f};
    draw(&s);
    for (int x = -40; x <= 40; x += 4) {
        double distance = hypot(x + 10.5, 40) * MM;
        assert_near(middle(&s, x, RED) / (0.35 / M_PI * 0.01 * 40 * MM / pow(distance, 3)), 1,
                    0.04);
    }
}

TEST(the_shadows_of_a_point_light_spread) {
    stage s, screen;
    set_up(&s);
    add_wall(&s, -60, 60, 0);
    add_upright(&s, -10, 50); // its shadow is twice as wide, and twice as far from the middle
    s.look.width = 4 * MM;
    s.look.melanin = 1;
    set_up(&screen);
    add_wall(&screen, 10, 15, 50);
    s.picture.meshes = (mane_drawn_mesh[]){s.drawn_mesh, screen.drawn_mesh};
    s.picture.mesh_count = 2;
    s.light = (mane_light){MANE_POINT_LIGHT, {0, 0, 100 * MM}, {1, 1, 1}, 0.05f};
    draw(&s);
    double lit = middle(&s, 0, RED);
    assert_below(middle(&s, -21, RED), 0.65 * lit);
    assert_above(middle(&s, -31, RED), 0.8 * lit);
    assert_below(middle(&s, 25, RED), 0.3 * lit);
    assert_above(middle(&s, 36, RED), 0.75 * lit);
}

TEST(a_point_light_may_be_anywhere) {
    stage s;
    set_up_tangle(&s);
    s.picture.lights = &s.light;
    s.light.kind = MANE_POINT_LIGHT;
    const mane_vec3 places[] = {{0, 0, 0}, s.points[1][1], {0, 0, 1}, {1e9f, 0, 0}};
    for (size_t i = 0; i < COUNT(places); i++) {
        s.light.place = places[i];
        draw(&s);
        assert_above(covered_in_row(&s, HEIGHT / 2), 60);
    }
}

// A post on a floor, seen from above, whose shadow falls to the right.
static void set_up_post(stage *s, mane_floor floor) {
    set_up(s);
    add_strand(s, (mane_vec3){0, 0, 0}, (mane_vec3){0, 60, 0});
    s->look.width = 12 * MM;
    s->look.melanin = 1;
    s->picture.camera = (mane_vec3){0, 0.6f, 0.8f};
    s->picture.floor = floor;
    s->light.place = (mane_vec3){-0.8f, 0.6f, 0};
}

TEST(a_matt_floor_is_lit_and_takes_shadows) {
    stage s;
    set_up_post(&s, MANE_MATT_FLOOR);
    draw(&s);
    assert_near(middle(&s, -25, RED), 0.3 * 3 * 0.6 / M_PI, 0.004);
    assert_near(middle(&s, -25, ALPHA), 1, 0);
    assert_below(middle(&s, 25, RED), 0.6 * middle(&s, -25, RED));
    s.picture.camera.y = -0.6f;
    draw(&s);
    assert_near(middle(&s, -25, ALPHA), 0, 0);
}

TEST(a_shadow_floor_shows_only_its_shadows) {
    stage s;
    set_up_post(&s, MANE_SHADOW_FLOOR);
    draw(&s);
    double shadow = middle(&s, 25, ALPHA);
    assert_above(shadow, 0.4);
    assert_near(middle(&s, 25, RED), 0, 0);
    assert_near(middle(&s, -25, ALPHA), 0, 0);
    s.picture.transparent = false;
    draw(&s);
    assert_near(middle(&s, 25, RED), 0.2 * (1 - shadow), 0.003);
    assert_near(middle(&s, -25, RED), 0.2, 0.003);
}

TEST(textures_are_srgb_and_upright_and_filtered) {
    stage s;
    mane_surface surface;
    set_up_wall(&s, &surface);
    s.light = (mane_light){.kind = MANE_AMBIENT, .color = {1, 1, 1}, .strength = 1};
    const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 128, 255, 0, 0, 0, 255};
    surface.color = (mane_vec3){1, 1, 1};
    surface.texture = (mane_texture){2, 2, texels};
    mane_vec2 uvs[4];
    s.mesh.uvs = uvs;
    for (int i = 0; i < 4; i++) // the image fills the picture
        uvs[i] = (mane_vec2){0.5f + s.corners[i].x / (WIDTH * MM),
                             0.5f - s.corners[i].y / (HEIGHT * MM)};
    draw(&s);
    assert_near(value_at(&s, WIDTH / 4, HEIGHT / 4, RED), 1, 0.04);
    assert_near(value_at(&s, 3 * WIDTH / 4, HEIGHT / 4, GREEN), 1, 0.04);
    assert_near(value_at(&s, WIDTH / 4, 3 * HEIGHT / 4, BLUE), 0.216, 0.01);
    assert_near(value_at(&s, WIDTH / 2, HEIGHT / 4, RED), 0.5, 0.03);
    for (int i = 0; i < 4; i++) // about twice in each pixel
        uvs[i] = (mane_vec2){uvs[i].x * 190, uvs[i].y * 140};
    s.mesh.colors = (const mane_vec3[]){{1, 0, 1}, {1, 0, 1}, {1, 0, 1}, {1, 0, 1}};
    draw(&s);
    for (int x = -20; x < 20; x++) {
        assert_near(middle(&s, x, RED), 0.25, 0.03);
        assert_near(middle(&s, x, GREEN), 0, 0);
    }
}

TEST(skin_has_a_sheen_and_reddens_where_light_grazes_it) {
    stage s;
    mane_surface surface;
    set_up_wall(&s, &surface);
    draw(&s);
    double matt = middle(&s, 0, RED);
    surface.sheen = 1;
    draw(&s);
    assert_between(middle(&s, 0, RED) / matt, 1.2, 2);
    s.light.place = (mane_vec3){1, 0, 0.15f};
    surface.subsurface = 1;
    draw(&s);
    assert_above(middle(&s, 0, RED) / middle(&s, 0, BLUE), 1.4 * 0.35 / 0.27);
}

TEST(a_toon_mesh_has_two_tones_and_an_outline) {
    stage s;
    mane_surface surface;
    set_up_wall(&s, &surface);
    mane_vec3 positions[2 * 16], normals[2 * 16];
    uint32_t indices[6 * 16];
    for (uint32_t i = 0; i < 32; i++) { // an upright tube
        float angle = (float)(i - i % 2) * (float)M_PI / 16;
        normals[i] = (mane_vec3){sinf(angle), 0, cosf(angle)};
        positions[i] =
            (mane_vec3){30 * MM * normals[i].x, i % 2 ? -0.1f : 0.1f, 30 * MM * normals[i].z};
        const uint32_t corners[] = {i, (i + 1 + i % 2) % 32, (i + 2 - i % 2) % 32};
        memcpy(&indices[(size_t)3 * i], corners, sizeof corners);
    }
    s.mesh.vertex_count = s.mesh.triangle_count = 32;
    s.mesh.positions = positions;
    s.mesh.normals = normals;
    s.mesh.indices = indices;
    s.light.place = (mane_vec3){1, 0, 0.15f};
    surface.toon = true;
    surface.toon_outline = 4;
    draw(&s);
    assert_near(middle(&s, 6, RED), middle(&s, 26, RED), 0);
    assert_near(middle(&s, -6, RED), middle(&s, -26, RED), 0);
    assert_between(middle(&s, -6, RED) / middle(&s, 6, RED), 0.4, 0.8);
    assert_near(covered_in_row(&s, HEIGHT / 2), 68, 0.5);
    assert_below(middle(&s, 32, RED), 0.2 * middle(&s, 6, RED));
}

TEST(a_bad_set_is_refused_by_name) {
    stage s;
    mane_surface surface = mane_default_surface();
    set_up_tangle(&s);
    s.picture.floor = (mane_floor)3;
    assert_refused(&s, "floor");
    s.picture.floor_height = NAN;
    assert_refused(&s, "floor_height");
    s.look.toon_bands = 0;
    assert_refused(&s, "toon_bands");
    s.look.wet_glint = -1;
    assert_refused(&s, "wet_glint");
    s.drawn_mesh.surface = &surface;
    surface.texture = (mane_texture){1, 1, s.pixels[0][0]};
    assert_refused(&s, "no UVs");
    s.drawn_mesh.surface = &surface;
    surface.texture.width = 0;
    assert_refused(&s, "texture's width");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_light_falls_off_with_the_square_of_distance),
        cmocka_unit_test(the_shadows_of_a_point_light_spread),
        cmocka_unit_test(a_point_light_may_be_anywhere),
        cmocka_unit_test(a_matt_floor_is_lit_and_takes_shadows),
        cmocka_unit_test(a_shadow_floor_shows_only_its_shadows),
        cmocka_unit_test(textures_are_srgb_and_upright_and_filtered),
        cmocka_unit_test(skin_has_a_sheen_and_reddens_where_light_grazes_it),
        cmocka_unit_test(a_toon_mesh_has_two_tones_and_an_outline),
        cmocka_unit_test(a_bad_set_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
