// Strands seen from so near that each of their pieces is many pixels long.
#include "render_stage.h"

// Far out of view, it spends the renderer's budget of vertices, as a full head does.
static void add_ballast(stage *s) {
    add_strand(s, (mane_vec3){1e4f, 0, 0}, (mane_vec3){1e4f, -4e7f, 0});
}

TEST(a_long_piece_is_drawn_as_an_arc) {
    enum { JOINTS = 8, RADIUS = 60 };
    static stage s, ballast;
    mane_vec3 points[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        float angle = 0.35f * ((float)i - 3.5f);
        points[i] = (mane_vec3){RADIUS * MM * sinf(angle), RADIUS * MM * (cosf(angle) - 0.6f), 0};
    }
    set_up(&s);
    set_up(&ballast);
    add_ballast(&ballast);
    s.strands.count = 1;
    s.strands.points = points;
    s.offsets[1] = JOINTS;
    s.look.width = MM;
    s.picture.hair = (mane_drawn_hair[]){s.hair, ballast.hair};
    s.picture.hair_count = 2;
    draw(&s);
    for (int x = WIDTH / 2 - 28; x < WIDTH / 2 + 28; x++) {
        double sum = 0, moment = 0, across = x + 0.5 - WIDTH / 2.0;
        for (int y = 0; y < HEIGHT; y++) {
            sum += value_at(&s, x, y, ALPHA);
            moment += value_at(&s, x, y, ALPHA) * (HEIGHT / 2.0 - y - 0.5);
        }
        // Chords of whole pieces would miss the circle by 0.9 pixels. Those of 8 pixels miss by
        // 0.15.
        double radius = hypot(across, moment / sum + 0.6 * RADIUS);
        assert_near(radius, RADIUS, 0.2);
        assert_near(sum * sqrt(1 - across * across / (RADIUS * RADIUS)), 1, 0.15);
    }
}

TEST(a_strand_that_lies_just_before_another_stays_there) {
    static stage s;
    mane_vec3 colors[2][POINTS];
    set_up(&s);
    add_strand(&s, (mane_vec3){0, 50, 40.3f}, (mane_vec3){0, -50, -39.7f});
    add_strand(&s, (mane_vec3){0, 45, 36}, (mane_vec3){0, -60, -48});
    for (int i = 0; i < 2 * POINTS; i++)
        colors[i / POINTS][i % POINTS] = (mane_vec3){i < POINTS, 0, i >= POINTS};
    s.strands.colors = colors[0];
    s.look.width = 6 * MM;
    s.light = (mane_light){MANE_AMBIENT, .color = {1, 1, 1}, 1};
    draw(&s);
    int hidden = 0;
    for (int y = 5; y < HEIGHT - 5; y++)
        hidden += value_at(&s, WIDTH / 2, y, RED) > 2 * value_at(&s, WIDTH / 2, y, BLUE);
    assert_int_equal(hidden, HEIGHT - 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_piece_is_drawn_as_an_arc),
        cmocka_unit_test(a_strand_that_lies_just_before_another_stays_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
