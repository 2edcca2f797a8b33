// The cutter and layers that follow a leader, through the public API.
#include "support.h"

#include <mane/cutter.h>

#include <stdlib.h>

enum { WIDTH = 160, HEIGHT = 220, AREA = WIDTH * HEIGHT };
static const mane_rgba skin = {250, 222, 200, 255}, brown = {120, 60, 40, 255},
                       blue = {60, 110, 200, 255};

static void paint_oval(mane_rgba *pixels, float x, float y, float across, float down,
                       mane_rgba color) {
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++)
            if (hypotf(((float)column - x) / across, ((float)row - y) / down) < 1)
                pixels[row * WIDTH + column] = color;
}

// Her hair hangs behind her shoulders, and one lock in front of them.
static mane_texture draw_girl(mane_rgba background) {
    static mane_rgba pixels[AREA];
    paint_oval(pixels, 0, 0, 1e4f, 1e4f, background);
    paint_oval(pixels, 80, 90, 48, 78, brown);
    paint_oval(pixels, 80, 115, 9, 25, skin);
    paint_oval(pixels, 80, 200, 62, 78, blue);
    paint_oval(pixels, 80, 72, 29, 34, skin);
    paint_oval(pixels, 80, 38, 34, 16, brown);
    paint_oval(pixels, 112, 130, 6, 55, brown);
    for (int x = 65; x <= 95; x += 30) {
        paint_oval(pixels, (float)x, 70, 7, 6, (mane_rgba){255, 255, 255, 255});
        paint_oval(pixels, (float)x, 70, 4, 6, (mane_rgba){30, 40, 70, 255});
    }
    paint_oval(pixels, 80, 92, 5, 1.5f, (mane_rgba){170, 70, 70, 255});
    return (mane_texture){WIDTH, HEIGHT, &pixels->r};
}

static mane_cutter *cutter_of(mane_texture image) {
    mane_cutter_def def = mane_default_cutter_def();
    def.image = image;
    mane_cutter *cutter;
    assert_int_equal(mane_cutter_create(&def, &cutter, NULL), MANE_OK);
    return cutter;
}

static int part_at(const mane_cutter *cutter, int x, int y) {
    return mane_cutter_result(cutter)->parts[y * WIDTH + x];
}

static void assert_adds_up(mane_cutter *cutter, mane_texture image) {
    static uint8_t drawn[4 * AREA];
    assert_int_equal(mane_cutter_cut(cutter, NULL), MANE_OK);
    const mane_cut *cut = mane_cutter_result(cutter);
    mane_sprite *sprite;
    assert_int_equal(mane_sprite_create(NULL, &sprite, NULL), MANE_OK);
    for (uint32_t i = 0; i < cut->layer_count; i++) {
        mane_layer_def layer = mane_layer_def_copy(&cut->layers[i]);
        layer.strength = 0;
        assert_int_equal(mane_sprite_add_layer(sprite, &layer, NULL), MANE_OK);
    }
    mane_canvas canvas = mane_default_canvas();
    canvas.width = image.width, canvas.height = image.height;
    assert_int_equal(mane_sprite_draw(sprite, &canvas, drawn, 4 * canvas.width, NULL), MANE_OK);
    for (size_t i = 0; i < (size_t)4 * image.width * image.height; i++)
        assert_in_range(abs(drawn[i] * drawn[i | 3] - image.pixels[i] * image.pixels[i | 3]), 0,
                        2 * 255);
    mane_sprite_destroy(sprite);
}

TEST(each_part_is_found_and_they_add_up_to_the_picture) {
    const mane_rgba backgrounds[] = {{0, 0, 0, 0}, {190, 230, 180, 255}};
    for (int k = 0; k < 2; k++) {
        mane_texture girl = draw_girl(backgrounds[k]);
        mane_cutter *cutter = cutter_of(girl);
        assert_adds_up(cutter, girl);
        const mane_cut *cut = mane_cutter_result(cutter);
        assert_int_equal(cut->finding, MANE_FOUND_HAIR);
        assert_true(hypotf(cut->eyes[0].x - 65, cut->eyes[0].y - 70) < 5);
        assert_int_equal(part_at(cutter, 5, 5), MANE_CUT_BACKGROUND);
        assert_int_equal(part_at(cutter, 45, 110), MANE_CUT_BACK_HAIR);
        assert_int_equal(part_at(cutter, 80, 82), MANE_CUT_BODY);
        assert_int_equal(part_at(cutter, 80, 170), MANE_CUT_BODY);
        assert_int_equal(part_at(cutter, 80, 48), MANE_CUT_FRONT_HAIR);
        assert_int_equal(part_at(cutter, 112, 165), MANE_CUT_FRONT_HAIR);
        mane_cutter_destroy(cutter);
    }
}

TEST(the_cloth_under_a_front_lock_is_painted) {
    mane_cutter *cutter = cutter_of(draw_girl((mane_rgba){0}));
    assert_int_equal(mane_cutter_cut(cutter, NULL), MANE_OK);
    const mane_cut *cut = mane_cutter_result(cutter);
    assert_string_equal(cut->names[2], "Body");
    const mane_layer_def *body = &cut->layers[2];
    size_t under = (size_t)(165 - body->at.y) * body->image.width + (size_t)(112 - body->at.x);
    assert_memory_equal(body->image.pixels + 4 * under, &blue, 4);
    mane_cutter_destroy(cutter);
}

TEST(a_later_mark_overrules_an_earlier_and_none_is_remembered) {
    mane_cutter *cutter = cutter_of(draw_girl((mane_rgba){0}));
    const mane_vec2 lock[] = {{112, 160}, {112, 175}}, shirt[] = {{60, 200}, {100, 200}};
    const mane_mark marks[] = {{MANE_MARK_BEHIND, 8, 2, lock},
                               {MANE_MARK_FRONT, 8, 2, lock},
                               {MANE_MARK_HAIR, 4, 2, shirt},
                               {MANE_MARK_NOT_HAIR, 5, 2, shirt}};
    const int locks[] = {MANE_CUT_FRONT_HAIR, MANE_CUT_BACK_HAIR, MANE_CUT_FRONT_HAIR};
    const uint32_t counts[] = {3, 4, 1, 2, 0};
    for (int k = 0; k < 5; k++) {
        assert_int_equal(mane_cutter_find(cutter, marks, counts[k], NULL), MANE_OK);
        assert_int_equal(part_at(cutter, 112, 165), locks[counts[k] < 2 ? counts[k] : 2]);
        assert_int_equal(part_at(cutter, 70, 180) != MANE_CUT_BODY, counts[k] == 3);
    }
    mane_error error;
    assert_int_equal(mane_cutter_find(cutter,
                                      &(mane_mark){MANE_MARK_PIN, 4, 1, &(mane_vec2){NAN, 0}}, 1,
                                      &error),
                     MANE_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "a mark's point"));
    mane_cutter_destroy(cutter);
}

static uint32_t roll(uint32_t *seed, uint32_t sides) {
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % sides;
}

TEST(any_picture_with_any_marks_adds_up) {
    static mane_rgba pixels[AREA];
    for (uint32_t seed = 1, round = 0; round < 60; round++) {
        mane_texture image = {1 + roll(&seed, round < 20 ? 6 : 90), 1 + roll(&seed, 90),
                              &pixels->r};
        uint32_t block = 1 + roll(&seed, 20), first = seed;
        for (uint32_t i = 0; i < image.width * image.height; i++) {
            uint32_t own =
                first + 7919 * (i % image.width / block + 100 * (i / image.width / block));
            roll(&own, 2);
            uint8_t alpha =
                (uint8_t)(round % 3 == 0 || roll(&own, 3) ? 255 : roll(&own, 2) * roll(&own, 200));
            pixels[i] = (mane_rgba){(uint8_t)roll(&own, 256), (uint8_t)roll(&own, 256),
                                    (uint8_t)roll(&own, 256), alpha};
        }
        mane_vec2 points[12];
        mane_mark marks[6];
        for (int k = 0; k < 12; k++) {
            points[k].x = (float)roll(&seed, image.width + 20) - 10;
            points[k].y = (float)roll(&seed, image.height + 20) - 10;
            marks[k / 2] =
                (mane_mark){k < 2 ? MANE_MARK_HAIR : roll(&seed, 6), 4, 2, points + k / 2 * 2};
        }
        mane_cutter *cutter = cutter_of(image);
        assert_int_equal(mane_cutter_find(cutter, marks, roll(&seed, 7), NULL), MANE_OK);
        assert_adds_up(cutter, image);
        mane_cutter_destroy(cutter);
    }
}

typedef struct budget {
    long left, live;
} budget;

static void *allocate_within(void *context, size_t size) {
    budget *own = context;
    if (own->left-- == 0)
        return NULL;
    own->live++;
    return malloc(size);
}

static void release_within(void *context, void *memory, size_t size) {
    (void)size;
    ((budget *)context)->live--;
    free(memory);
}

TEST(each_allocation_can_fail_and_nothing_is_lost) {
    mane_cutter_def def = mane_default_cutter_def();
    def.image = draw_girl((mane_rgba){190, 230, 180, 255});
    def.image.height = 130;
    budget own = {-1, 0};
    def.allocator =
        (mane_allocator){.allocate = allocate_within, .release = release_within, .context = &own};
    for (long allowed = 0; own.left < 0; allowed++) {
        own.left = allowed;
        mane_cutter *cutter = NULL;
        mane_status status = mane_cutter_create(&def, &cutter, NULL);
        status = status ? status : mane_cutter_cut(cutter, NULL);
        assert_int_equal(status, own.left < 0 ? MANE_ERROR_MEMORY : MANE_OK);
        mane_cutter_destroy(cutter);
        assert_int_equal(own.live, 0);
    }
}

TEST(a_follower_draws_what_its_leader_would) {
    static uint8_t drawn[2][4 * AREA];
    mane_canvas canvas = mane_default_canvas();
    canvas.width = WIDTH, canvas.height = HEIGHT;
    for (int follows = 0; follows < 2; follows++) {
        mane_layer_def leader = mane_default_layer_def();
        leader.image = draw_girl((mane_rgba){0});
        mane_layer_def follower = leader;
        mane_layer_use_name(&leader, "hair");
        leader.opacity = follows ? 0 : 1;
        follower.leader = 1;
        mane_sprite *sprite;
        assert_int_equal(mane_sprite_create(NULL, &sprite, NULL), MANE_OK);
        assert_int_equal(mane_sprite_add_layer(sprite, &follower, NULL), MANE_ERROR_ARGUMENT);
        assert_int_equal(mane_sprite_add_layer(sprite, &leader, NULL), MANE_OK);
        assert_true(!follows || !mane_sprite_add_layer(sprite, &follower, NULL));
        assert_int_equal(mane_sprite_set_time(sprite, 0.7, NULL), MANE_OK);
        assert_int_equal(mane_sprite_draw(sprite, &canvas, drawn[follows], 4 * WIDTH, NULL),
                         MANE_OK);
        mane_sprite_destroy(sprite);
    }
    assert_memory_equal(drawn[0], drawn[1], sizeof drawn[0]);
    assert_memory_not_equal(drawn[0], draw_girl((mane_rgba){0}).pixels, sizeof drawn[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_is_found_and_they_add_up_to_the_picture),
        cmocka_unit_test(the_cloth_under_a_front_lock_is_painted),
        cmocka_unit_test(a_later_mark_overrules_an_earlier_and_none_is_remembered),
        cmocka_unit_test(any_picture_with_any_marks_adds_up),
        cmocka_unit_test(each_allocation_can_fail_and_nothing_is_lost),
        cmocka_unit_test(a_follower_draws_what_its_leader_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
