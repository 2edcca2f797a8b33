// The lock finder, its corrections, and physics.
#include "sprite.h"

#include "base/random.h"

static frame first, other;
static mane_sprite_lock locks[MANE_MAX_LAYER_LOCKS];

static uint32_t read_locks(const mane_sprite *sprite) {
    uint32_t count;
    assert_ok(mane_sprite_read_locks(sprite, 0, locks, COUNT(locks), &count, NULL));
    return count;
}

static mane_vec2 tip_of(uint32_t lock) { return locks[lock].points[MANE_LOCK_POINTS - 1]; }

static uint32_t lock_ending_at(uint32_t count, float x, float y) {
    for (uint32_t k = 0; k < count; k++)
        if (hypotf(tip_of(k).x - x, tip_of(k).y - y) < 4)
            return k;
    fail_msg("no lock ends at %g, %g", x, y);
    return 0;
}

static mane_layer_def resting(const art *drawn) {
    mane_layer_def layer = effect_layer(drawn, 3);
    layer.strength = 0;
    return layer;
}

TEST(each_tip_gets_a_lock_that_runs_from_the_cutoff) {
    for (int inked = 0; inked < 2; inked++) {
        mane_layer_def layer = resting(five_locks(inked));
        mane_sprite *sprite = sprite_of(&layer, 0);
        uint32_t count = read_locks(sprite);
        assert_between(count, 5, 9);
        for (int k = 0; k < 5; k++) {
            float x = 12 + 18 * (float)k;
            mane_vec2 root = locks[lock_ending_at(count, x, k % 2 ? 82 : 92)].points[0];
            assert_near(root.x, x, 4);
            assert_near(root.y, 24, 1.5);
        }
        mane_sprite_destroy(sprite);
    }
}

TEST(a_lock_that_ends_over_others_is_found_by_its_lines) {
    static art drawn;
    for (int y = 0; y < ART; y++)
        for (int x = 0; x < ART; x++) {
            bool line = y < 72 && fabs(fabs(x - 40.0) - (70 - y) / 5.0) < 1;
            drawn.pixels[y][x] =
                line ? (mane_rgba){40, 20, 20, 255} : (mane_rgba){200, 150, 90, 255};
        }
    mane_layer_def layer = resting(&drawn);
    mane_sprite *sprite = sprite_of(&layer, 0);
    uint32_t count = read_locks(sprite);
    assert_int_equal(lock_ending_at(count, 40.5f, 66), count - 1); // in front
    mane_sprite_destroy(sprite);
}

// Blobs of any colour and alpha, with specks between them.
static void scribble(art *drawn, uint32_t seed) {
    rng random = rng_stream(seed, 0);
    memset(drawn, 0, sizeof *drawn);
    for (uint32_t blob = 0; blob < seed % 23; blob++) {
        uint32_t bits = rng_bits(&random), left = bits % ART, top = (bits >> 8) % ART;
        mane_rgba color = {(uint8_t)bits, (uint8_t)(bits >> 8), 99,
                           blob % 3 ? 255 : (uint8_t)(bits >> 24 | 1)};
        uint32_t right = left + rng_bits(&random) % (blob % 2 ? 50 : 3),
                 bottom = top + rng_bits(&random) % 70;
        for (uint32_t y = top; y <= bottom && y < ART; y++)
            for (uint32_t x = left; x <= right && x < ART; x++)
                drawn->pixels[y][x] = color;
    }
}

TEST(at_rest_the_locks_add_up_to_any_drawing) {
    static art drawn;
    for (uint32_t seed = 0; seed < 60; seed++) {
        scribble(&drawn, seed);
        mane_layer_def layer = resting(seed < 58 ? &drawn : five_locks(seed % 2));
        layer.anchor = seed % 4;
        layer.cutoff = (float)(seed % 7) / 6;
        layer.lock_count = seed % 5 * 16;
        mane_sprite *sprite = sprite_of(&layer, 0);
        draw_at(sprite, 0.3, &first);
        for (int i = 0; i < ART * ART; i++) {
            const uint8_t *got = &first.pixels[ROOM + i / ART][ROOM + i % ART].r;
            for (int k = 0; k < 4; k++)
                assert_near(got[k], layer.image.pixels[4 * i + k], 1);
        }
        mane_sprite_destroy(sprite);
    }
}

TEST(locks_move_apart_and_open_no_hole) {
    for (int inked = 0; inked < 2; inked++) {
        mane_layer_def layer = effect_layer(five_locks(inked), 3);
        mane_sprite *sprite = sprite_of(&layer, 2);
        float least[4] = {ART, ART, ART, ART}, most[4] = {0};
        draw_at(sprite, 0, &first);
        for (int step = 0; step < 24; step++) {
            draw_at(sprite, step / 12.0, &other);
            assert_memory_equal(&first, &other, (size_t)4 * CANVAS * (ROOM + 24));
            for (int y = 0; y < 44; y++)
                for (int x = 8; x < 88; x++)
                    assert_int_equal(other.pixels[ROOM + y][ROOM + x].a, 255);
            read_locks(sprite);
            for (uint32_t k = 0; k < 4; k++) {
                least[k] = fminf(least[k], fabsf(tip_of(k).x - tip_of(k + 1).x));
                most[k] = fmaxf(most[k], fabsf(tip_of(k).x - tip_of(k + 1).x));
            }
        }
        int parting = 0;
        for (int k = 0; k < 4; k++)
            parting += most[k] - least[k] > 3;
        assert_above(parting, 3);
        mane_sprite_destroy(sprite);
    }
}

TEST(strokes_and_a_mask_correct_the_finder) {
    const mane_vec2 slant[] = {{10, 20}, {25, 35}, {60, 45}};
    mane_layer_def layer = resting(five_locks(false));
    layer.strokes = &(mane_guide_stroke){3, slant};
    layer.stroke_count = 1;
    mane_sprite *sprite = sprite_of(&layer, 0);
    assert_near(locks[lock_ending_at(read_locks(sprite), 60, 45)].points[0].x, 10, 0.1);
    mane_sprite_destroy(sprite);

    // A black column, and two colours of two locks each.
    const mane_rgba red = {255, 0, 0, 255}, blue = {0, 0, 255, 255};
    const mane_rgba mask[] = {{0, 0, 0, 255}, red, red, blue, blue};
    layer = effect_layer(five_locks(false), 3);
    layer.lock_mask = (mane_texture){5, 1, &mask->r};
    sprite = sprite_of(&layer, 0);
    assert_int_equal(read_locks(sprite), 2);
    draw_at(sprite, 0, &first);
    draw_at(sprite, 0.9, &other);
    for (int y = 0; y < CANVAS; y++)
        assert_memory_equal(first.pixels[y], other.pixels[y], 4 * (ROOM + 17));
    assert_memory_not_equal(&first, &other, sizeof first);
    mane_sprite_destroy(sprite);

    layer.lock_mask.width = 1;
    sprite = sprite_of(&layer, 0);
    draw_at(sprite, 0, &first);
    draw_at(sprite, 0.9, &other);
    assert_memory_equal(&first, &other, sizeof first);
    mane_sprite_destroy(sprite);
}

static float lean_after(mane_sprite *sprite, int from, int to, float speed) {
    for (int step = from; step <= to; step++) {
        assert_ok(mane_sprite_place(sprite, MANE_WHOLE_SPRITE,
                                    (mane_vec2){speed * (float)(step - from), 0}, 0, NULL));
        assert_ok(mane_sprite_set_time(sprite, step / 30.0, NULL));
    }
    read_locks(sprite);
    return tip_of(0).x - locks[0].points[0].x;
}

TEST(physics_answers_the_wind_and_the_sprites_movement) {
    mane_layer_def layer = effect_layer(five_locks(true), 4);
    mane_sprite *sprite = sprite_of(&layer, 0);
    assert_ok(mane_sprite_set_wind(sprite, (mane_vec2){0, 0}, 0, NULL));
    float calm = lean_after(sprite, 0, 30, 0);
    assert_near(lean_after(sprite, 30, 60, 0), calm, 0.05);
    assert_ok(mane_sprite_set_wind(sprite, (mane_vec2){-2, 0}, 0, NULL));
    assert_between(lean_after(sprite, 60, 150, 0) - calm, -40, -5);
    assert_ok(mane_sprite_set_wind(sprite, (mane_vec2){0, 0}, 0, NULL));
    assert_near(lean_after(sprite, 150, 600, 0), calm, 0.5);
    assert_below(lean_after(sprite, 600, 604, 4) - calm, -5); // It trails.
    mane_sprite_destroy(sprite);
}

TEST(a_failed_allocation_leaves_the_sprite_as_it_was) {
    mane_layer_def layer = effect_layer(five_locks(true), 4);
    layer.image.height = 40;
    layer.lock_count = 2;
    mane_status status = MANE_ERROR_MEMORY;
    for (size_t fail_at = 1; status; fail_at++) {
        ledger book = {.fail_at = fail_at};
        mane_sprite_def def = mane_default_sprite_def();
        def.allocator = ledger_allocator(&book);
        def.threads = 1;
        mane_sprite *sprite = NULL;
        uint32_t count = 0;
        status = mane_sprite_create(&def, &sprite, NULL);
        if (!status)
            status = mane_sprite_add_layer(sprite, &layer, NULL);
        mane_sprite_passes(sprite, &count);
        assert_int_equal(count, status ? 0 : 2);
        assert_true(status == MANE_OK || status == MANE_ERROR_MEMORY);
        if (!status) {
            assert_ok(mane_sprite_set_time(sprite, 1, NULL));
            assert_below(book.calls, fail_at - 1); // Posing took none.
        }
        mane_sprite_destroy(sprite);
        assert_int_equal(book.bytes, 0);
    }
}

static void draw_second_layer(const mane_layer_def *layer, const mane_sprite *like, frame *into) {
    mane_layer_def below = effect_layer(five_locks(false), 0);
    mane_sprite *sprite = sprite_of(&below, 2);
    assert_ok(mane_sprite_add_layer_like(sprite, layer, like, NULL));
    draw_at(sprite, 0.7, into);
    mane_sprite_destroy(sprite);
}

TEST(a_layer_added_like_another_is_the_same_as_one_added_plainly) {
    const mane_layer_def old = effect_layer(five_locks(true), 3);
    mane_sprite *like = sprite_of(&old, 0);
    draw_at(like, 1.3, &first);
    const mane_guide_stroke stroke = {2, (mane_vec2[]){{20, 10}, {22, 60}}};
    mane_layer_def layers[8] = {old, old, old, old, old, old, old, old};
    layers[1].physics = true;
    layers[2].image = texture_of(five_locks(false));
    layers[3].anchor = MANE_ANCHOR_BOTTOM;
    layers[4].cutoff = 0.5f;
    layers[5].lock_count = 2;
    layers[6].lock_mask = (mane_texture){1, 1, (uint8_t[]){255, 0, 0, 255}};
    layers[7].stroke_count = 1;
    layers[7].strokes = &stroke;
    for (size_t i = 0; i < COUNT(layers); i++) {
        draw_second_layer(&layers[i], NULL, &first);
        draw_second_layer(&layers[i], like, &other);
        assert_memory_equal(&first, &other, sizeof first);
    }
    mane_sprite_destroy(like);
}

// Fails each allocation in turn, and returns how many it takes when none fails.
static size_t allocations_to_add(const mane_layer_def *layer, const mane_sprite *like) {
    for (size_t fail_at = 1;; fail_at++) {
        ledger book = {.fail_at = fail_at};
        mane_sprite_def def = mane_default_sprite_def();
        def.allocator = ledger_allocator(&book);
        def.threads = 1;
        mane_sprite *sprite = NULL;
        bool ok = !mane_sprite_create(&def, &sprite, NULL) &&
                  !mane_sprite_add_layer_like(sprite, layer, like, NULL);
        mane_sprite_destroy(sprite);
        assert_int_equal(book.bytes, 0);
        if (ok)
            return book.calls;
    }
}

TEST(copying_locks_spares_the_finder_and_leaks_nothing) {
    mane_layer_def layer = effect_layer(five_locks(true), 3);
    layer.image.height = 40;
    layer.lock_count = 2;
    mane_sprite *like = sprite_of(&layer, 0);
    assert_below(allocations_to_add(&layer, like), allocations_to_add(&layer, NULL) - 10);
    mane_sprite_destroy(like);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tip_gets_a_lock_that_runs_from_the_cutoff),
        cmocka_unit_test(a_lock_that_ends_over_others_is_found_by_its_lines),
        cmocka_unit_test(at_rest_the_locks_add_up_to_any_drawing),
        cmocka_unit_test(locks_move_apart_and_open_no_hole),
        cmocka_unit_test(strokes_and_a_mask_correct_the_finder),
        cmocka_unit_test(physics_answers_the_wind_and_the_sprites_movement),
        cmocka_unit_test(a_failed_allocation_leaves_the_sprite_as_it_was),
        cmocka_unit_test(a_layer_added_like_another_is_the_same_as_one_added_plainly),
        cmocka_unit_test(copying_locks_spares_the_finder_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
