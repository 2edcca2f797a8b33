// Alpha, normal maps, holdouts, the shade round roots, and linear pictures.
#include "render_stage.h"

static const mane_vec2 WALL_UVS[] = {{0, 1}, {1, 1}, {0, 0}, {1, 0}};

// A wall from -40 to 40 mm, which a texture spans once.
static void set_up_wall(stage *s, mane_surface *surface) {
    set_up(s);
    add_wall(s, -40, 40, 0);
    s->mesh.uvs = WALL_UVS;
    *surface = mane_default_surface();
    s->drawn_mesh.surface = surface;
}

TEST(a_blended_surface_hides_its_share_of_the_hair_and_the_background) {
    stage s;
    mane_surface surface;
    set_up_wall(&s, &surface);
    surface.color = (mane_vec3){0, 0, 1};
    surface.unlit = true;
    surface.alpha_mode = MANE_ALPHA_BLEND;
    surface.alpha = 0.6f;
    surface.texture = (mane_texture){1, 1, (const uint8_t[]){255, 255, 255, 128}};
    s.look.width = 6 * MM;
    add_upright(&s, -20, 20);
    add_upright(&s, 20, -20);
    draw(&s);
    // The edge that the wall's two triangles share must not show.
    for (int y = 0; y < HEIGHT; y++)
        for (int x = WIDTH / 2 - 14; x < WIDTH / 2 + 14; x++)
            assert_near(value_at(&s, x, y, ALPHA), 0.3, 0.005);
    assert_below(middle(&s, -20, BLUE), 0.1);
    assert_near(middle(&s, 20, BLUE) - 0.7 * middle(&s, -20, BLUE), 0.3, 0.02);
}

TEST(sheer_surfaces_lie_over_one_another_by_depth) {
    enum { SHEETS = 6 };
    static stage s, sheets[SHEETS];
    mane_surface surfaces[SHEETS];
    mane_drawn_mesh meshes[SHEETS];
    for (int i = 0; i < SHEETS; i++) {
        int place = (i * 5 + 2) % SHEETS; // from the front
        set_up_wall(&sheets[i], &surfaces[i]);
        add_wall(&sheets[i], -40, 40, -10.0f * (float)place);
        surfaces[i].color = (mane_vec3){place == 0, place == 1, 0};
        surfaces[i].unlit = true;
        surfaces[i].alpha_mode = MANE_ALPHA_BLEND;
        surfaces[i].alpha = 0.5f;
        meshes[i] = sheets[i].drawn_mesh;
    }
    set_up(&s);
    s.picture.meshes = meshes;
    s.picture.mesh_count = SHEETS;
    s.picture.transparent = false;
    s.picture.background = (mane_vec3){0, 0, 1};
    draw(&s);
    assert_near(middle(&s, 9, RED), 0.5, 0.01);
    assert_near(middle(&s, 9, GREEN), 0.25, 0.01);
    assert_near(middle(&s, 9, BLUE), 1.0 / 64, 0.002);
}

TEST(a_mask_cuts_a_hole_that_light_shines_through) {
    stage s;
    static const uint8_t halves[] = {255, 255, 255, 60, 255, 255, 255, 200};
    mane_surface surface;
    set_up_wall(&s, &surface);
    surface.alpha_mode = MANE_ALPHA_MASK;
    surface.texture = (mane_texture){2, 1, halves};
    s.look.width = 6 * MM;
    add_upright(&s, -20, -20);
    draw(&s);
    assert_near(middle(&s, -8, ALPHA), 0, 0);
    assert_near(middle(&s, 8, ALPHA), 1, 0);
    double lit = middle(&s, -20, RED);
    s.picture.mesh_count = 0;
    draw(&s);
    assert_above(lit, 0.02);
    assert_near(lit / middle(&s, -20, RED), 1, 0.1);
    s.picture.mesh_count = 1;
    surface.cutoff = 0.2f;
    draw(&s);
    assert_near(middle(&s, -8, ALPHA), 1, 0);
}

static double lit_from(stage *s, mane_vec3 toward) {
    s->light.place = toward;
    draw(s);
    return middle(s, 0, RED) / (0.35 * s->light.strength / M_PI);
}

TEST(a_normal_map_leans_the_surface_along_its_uvs) {
    stage s;
    mane_surface surface;
    set_up_wall(&s, &surface);
    // (0.36, 0.48, 0.8)
    surface.normal_map = (mane_texture){1, 1, (const uint8_t[]){173, 189, 230, 255}};
    mane_vec3 right = {0.6f, 0, 0.8f}, above = {0, 0.6f, 0.8f};
    assert_near(lit_from(&s, right), 0.64 + 0.6 * 0.36, 0.02);
    assert_near(lit_from(&s, above), 0.64 + 0.6 * 0.48, 0.02);
    s.mesh.uvs = (const mane_vec2[]){{1, 1}, {0, 1}, {1, 0}, {0, 0}}; // mirrored
    assert_near(lit_from(&s, right), 0.64 - 0.6 * 0.36, 0.02);
    assert_near(lit_from(&s, above), 0.64 + 0.6 * 0.48, 0.02);
    surface.normal_scale = 0;
    assert_near(lit_from(&s, right), 0.8, 0.02);
    s.mesh.uvs = NULL;
    assert_refused(&s, "no UVs");
}

TEST(a_holdout_hides_and_shadows_hair_and_leaves_a_hole) {
    stage s;
    mane_surface surface;
    set_up_wall(&s, &surface);
    surface.holdout = true;
    s.look.width = 6 * MM;
    add_upright(&s, -20, 20);
    add_upright(&s, 20, -20);
    s.light.place = (mane_vec3){0, 0, -1};
    draw(&s);
    assert_near(middle(&s, 0, ALPHA), 0, 0);
    assert_near(middle(&s, 20, ALPHA), 0, 0);
    assert_near(middle(&s, -20, ALPHA), 1, 0);
    assert_below(middle(&s, -20, RED), 0.005);
}

// Roots on the wall, which a sun behind the camera lights past their strands. They lie `gap` apart
// from 5 to 25 mm along X.
static double shade_of_roots(float gap, float z, float melanin, int x_mm) {
    stage s;
    mane_surface surface;
    set_up_wall(&s, &surface);
    s.look.melanin = melanin;
    for (int i = 0; (float)i * gap <= 20; i++)
        for (int j = 0; (float)j * gap <= 20; j++) {
            mane_vec3 root = {5 + (float)i * gap, (float)j * gap - 10, z};
            add_strand(&s, root, (mane_vec3){root.x, root.y, z + 10});
        }
    draw(&s);
    double shaded = middle(&s, x_mm, RED);
    s.look.scalp_shade = 0;
    draw(&s);
    return 1 - shaded / middle(&s, x_mm, RED);
}

TEST(skin_darkens_with_the_density_and_the_pigment_of_its_roots) {
    double dense = shade_of_roots(2, 0, 0.9f, 15), sparse = shade_of_roots(4, 0, 0.9f, 15);
    assert_between(dense, 0.25, 0.6);
    assert_between(sparse, 0.2 * dense, 0.45 * dense);
    assert_between(shade_of_roots(2, 0, 0.9f, 3), 0.1 * dense, 0.7 * dense);
    assert_near(shade_of_roots(2, 0, 0.9f, -2), 0, 0);
    assert_between(shade_of_roots(2, 0, 0.2f, 15), 0.01, 0.3 * dense);
    assert_near(shade_of_roots(2, 10, 0.9f, 15), 0, 0);
}

TEST(a_linear_picture_is_the_same_one_premultiplied_and_unclipped) {
    stage s;
    static float linear[HEIGHT][WIDTH][4];
    set_up_tangle(&s);
    s.picture.lights = &s.light;
    s.light.strength = 20;
    draw(&s);
    mane_renderer *renderer;
    assert_ok(mane_renderer_create(&s.renderer, &renderer, NULL));
    assert_ok(mane_render_linear(renderer, &s.picture, linear[0][0], sizeof linear[0], NULL));
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const float *pixel = linear[y][x];
            assert_near(pixel[ALPHA], value_at(&s, x, y, ALPHA), 0.003);
            assert_near(fminf(pixel[GREEN], pixel[ALPHA]), value_at(&s, x, y, GREEN) * pixel[ALPHA],
                        0.01);
        }
    assert_near(linear[1][1][RED], 0.35 * 20 / M_PI, 0.05);
    mane_error error;
    assert_int_equal(mane_render_linear(renderer, &s.picture, linear[0][0], 4 * WIDTH, &error),
                     MANE_ERROR_ARGUMENT);
    assert_contains(error.message, "too short");
    mane_renderer_destroy(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blended_surface_hides_its_share_of_the_hair_and_the_background),
        cmocka_unit_test(sheer_surfaces_lie_over_one_another_by_depth),
        cmocka_unit_test(a_mask_cuts_a_hole_that_light_shines_through),
        cmocka_unit_test(a_normal_map_leans_the_surface_along_its_uvs),
        cmocka_unit_test(a_holdout_hides_and_shadows_hair_and_leaves_a_hole),
        cmocka_unit_test(skin_darkens_with_the_density_and_the_pigment_of_its_roots),
        cmocka_unit_test(a_linear_picture_is_the_same_one_premultiplied_and_unclipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
