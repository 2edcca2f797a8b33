// Sway, the classic formula, flutter, loops and motion.
#include "sprite.h"

static frame first, other;

// An upright line two pixels wide, whose middle is at x = 48.
static const art *line(void) {
    static art drawn;
    for (int y = 0; y < ART; y++)
        drawn.pixels[y][47] = drawn.pixels[y][48] = (mane_rgba){255, 255, 255, 255};
    return &drawn;
}

static double shift_of_row(const frame *drawn, int y) {
    double sum = 0, total = 0;
    for (int x = 0; x < CANVAS; x++) {
        sum += (x + 0.5) * drawn->pixels[ROOM + y][x].a;
        total += drawn->pixels[ROOM + y][x].a;
    }
    return sum / total - ROOM - 48;
}

TEST(a_still_layer_is_its_picture) {
    mane_layer_def layer = layer_of(five_locks(true), MANE_STILL);
    for (layer.anchor = 0; layer.anchor <= MANE_ANCHOR_RIGHT; layer.anchor++) {
        mane_sprite *sprite = sprite_of(&layer, 0);
        draw_at(sprite, 1, &first);
        for (int y = 0; y < ART; y++)
            assert_memory_equal(&first.pixels[ROOM + y][ROOM], five_locks(true)->pixels[y],
                                4 * ART);
        mane_sprite_destroy(sprite);
    }
}

TEST(sway_holds_the_cutoff_still_and_keeps_the_alpha_at_any_anchor) {
    mane_layer_def layer = layer_of(five_locks(true), MANE_STILL);
    mane_sprite *sprite = sprite_of(&layer, 0);
    draw_at(sprite, 0, &first);
    mane_sprite_destroy(sprite);
    layer.effect = MANE_SWAY;
    layer.strength = 0.3f;
    layer.cutoff = 0.4f;
    for (layer.anchor = 0; layer.anchor <= MANE_ANCHOR_RIGHT; layer.anchor++) {
        sprite = sprite_of(&layer, 0);
        for (int step = 0; step < 8; step++) {
            draw_at(sprite, step / 4.0, &other);
            assert_near(total_alpha(&other) / total_alpha(&first), 1, 0.002);
            assert_memory_not_equal(&first, &other, sizeof first);
            for (int near = ROOM; near + 0.5 <= ROOM + 0.4 * ART; near++)
                for (int i = 0; i < CANVAS; i++) {
                    int along = layer.anchor % 2 ? CANVAS - 1 - near : near;
                    int x = layer.anchor < 2 ? i : along, y = layer.anchor < 2 ? along : i;
                    assert_memory_equal(&first.pixels[y][x], &other.pixels[y][x], 4);
                }
        }
        mane_sprite_destroy(sprite);
    }
}

TEST(sway_grows_with_a_power_and_travels_to_the_tip) {
    mane_layer_def layer = layer_of(line(), MANE_SWAY);
    layer.strength = 0.25f;
    layer.phase = 0.7f;
    layer.variance = 3;
    mane_sprite *sprite = sprite_of(&layer, 0);
    for (int k = 0; k < 12; k++) {
        layer.direction = (float)(k % 3 - 1);
        layer.power = k % 2 ? 3 : 1.5f;
        assert_ok(mane_sprite_tune_layer(sprite, 0, &layer, NULL));
        draw_at(sprite, k * 0.37, &first);
        for (int y = 26; y < ART; y++) {
            double along = (y + 0.5 - 24) / 72;
            double angle = 2 * M_PI * (0.5 * k * 0.37 - layer.travel * along) + 0.7;
            double out = 1 - pow(fabs(sin(angle / 2)), 3);
            double side = k % 3 == 1 ? 2 * out - 1 : layer.direction * out;
            assert_near(shift_of_row(&first, y), 24 * pow(along, layer.power) * side, 0.1);
        }
    }
    mane_sprite_destroy(sprite);
}

TEST(classic_agrees_with_its_formula) {
    for (int k = 0; k < 20; k++) {
        mane_layer_def layer = layer_of(line(), MANE_CLASSIC);
        assert_true(layer.direction == -1 && layer.variance == 2);
        layer.cutoff = (float)(k % 5) * 0.15f;
        layer.phase = (float)k;
        layer.direction = k % 2 ? 1 : -1;
        layer.variance = 0.5f + (float)(k % 4);
        mane_sprite *sprite = sprite_of(&layer, 0);
        draw_at(sprite, k * 0.21, &first);
        double d = layer.direction * 0.1 * (1 - pow(fabs(sin(3 * k * 0.21 + k)), layer.variance));
        for (int y = 0; y < ART; y++) {
            double v = 2 * ((y + 0.5) / ART + layer.cutoff) - 1;
            double w = (1 - layer.cutoff) * fmin(v, 0) + layer.cutoff * fmax(v, 0);
            assert_near(shift_of_row(&first, y), -d * w * w * w * ART, 0.02);
        }
        mane_sprite_destroy(sprite);
    }
}

TEST(layers_are_out_of_step_unless_told) {
    for (int staggered = 0; staggered < 2; staggered++) {
        mane_layer_def layer = layer_of(line(), MANE_SWAY);
        layer.staggered = staggered;
        mane_sprite *sprite = sprite_of(&layer, 0);
        add_layer(sprite, &layer);
        const mane_sprite_pass *passes = mane_sprite_passes(sprite, NULL);
        uint32_t tip = passes->vertex_count - 1;
        assert_int_equal(fabsf(passes[0].positions[tip].x - passes[1].positions[tip].x) > 1,
                         staggered);
        mane_sprite_destroy(sprite);
    }
}

static double edge_of_row(const frame *drawn, int y, int from, int to) {
    double covered = 0;
    for (int x = from; x < to; x++)
        covered += drawn->pixels[ROOM + y][x].a / 255.0;
    return covered;
}

TEST(flutter_moves_each_side_at_its_own_pace_and_tears_nothing) {
    static art cloth;
    for (int i = 0; i < ART * ART; i++)
        cloth.pixels[i / ART][i % ART] = (mane_rgba){(uint8_t)(i * 37), (uint8_t)i, 0, 255};
    mane_layer_def layer = layer_of(&cloth, MANE_FLUTTER);
    layer.left = 0.25f;
    layer.right = 0.75f;
    mane_sprite *sprite = sprite_of(&layer, 0);
    double reach[2] = {0}, before[2] = {0};
    int swings[2] = {0};
    for (int step = 0; step <= 200; step++) {
        draw_at(sprite, step / 20.0, &first);
        for (int y = 0; y < 90; y++) {
            assert_memory_equal(&first.pixels[ROOM + y][ROOM + 24], &cloth.pixels[y][24], 4 * 48);
            for (int x = 6; x < 90; x++)
                assert_int_equal(first.pixels[ROOM + y][ROOM + x].a, 255);
        }
        for (int side = 0; side < 2; side++) {
            double moved = fabs(edge_of_row(&first, 90, side * 80, side * 80 + 80) - 48);
            reach[side] = fmax(reach[side], moved);
            double middle = side ? 2 : 0.6;
            swings[side] += step && before[side] < middle && moved >= middle;
            before[side] = moved;
        }
    }
    assert_near(reach[0] / reach[1], 0.3, 0.03);
    assert_int_equal(swings[0], 7);
    assert_int_equal(swings[1], 10);
    mane_sprite_destroy(sprite);
}

static double difference(const frame *a, const frame *b) {
    double sum = 0;
    for (size_t i = 0; i < sizeof *a; i++)
        sum += abs(((const uint8_t *)a)[i] - ((const uint8_t *)b)[i]);
    return sum;
}

TEST(every_effect_loops_exactly_and_without_a_jump) {
    const mane_sprite_key keys[] = {{0.2f, {0, 0}, 0, true}, {1, {5, 1}, 0.05f, true}};
    for (int effect = 0; effect <= EFFECT_COUNT; effect++) {
        mane_layer_def layer = effect_layer(five_locks(true), effect % EFFECT_COUNT);
        mane_clouds clouds = mane_default_clouds();
        layer.motion = (mane_sprite_motion){{48, 0}, effect >= 4 ? 2 : 0, keys};
        mane_sprite *sprite = sprite_of(&layer, 1.7);
        assert_ok(mane_sprite_set_wind(sprite, (mane_vec2){2, 0}, 0.6f, NULL));
        assert_ok(mane_sprite_set_clouds(sprite, effect == EFFECT_COUNT ? &clouds : NULL, NULL));
        double most = 0, last = 0;
        draw_at(sprite, 0, &other);
        for (int step = 1; step <= 51; step++) {
            most = fmax(most, last);
            first = other;
            draw_at(sprite, step / 30.0, &other);
            last = difference(&first, &other);
        }
        assert_between(last, 1, 1.1 * most);
        draw_at(sprite, 0, &first);
        assert_memory_equal(&first, &other, sizeof first);
        mane_sprite_destroy(sprite);
    }
}

TEST(no_effect_clips_wraps_or_leaves_a_dark_fringe) {
    for (int effect = 0; effect < EFFECT_COUNT; effect++) {
        mane_layer_def layer = effect_layer(five_locks(false), effect);
        layer.strength = 0.25f;
        mane_sprite *sprite = sprite_of(&layer, 2);
        float farthest = 0;
        for (int step = 0; step < 12; step++) {
            mane_vec2 low, high;
            draw_at(sprite, step / 6.0, &first);
            mane_sprite_bounds(sprite, &low, &high);
            for (int i = 0; i < CANVAS * CANVAS; i++) {
                int y = i / CANVAS - ROOM, x = i % CANVAS - ROOM;
                mane_rgba pixel = first.pixels[ROOM + y][ROOM + x];
                if (!pixel.a)
                    continue;
                assert_int_equal(pixel.r << 8 | pixel.g, 240 << 8 | 200);
                assert_between(x + 0.5, low.x, high.x);
                assert_between(y + 0.5, low.y, high.y);
                farthest = fmaxf(farthest, (float)x);
            }
        }
        assert_above(farthest, ART);
        mane_sprite_destroy(sprite);
    }
}

TEST(layers_move_with_their_groups) {
    const mane_sprite_key keys[] = {{.time = 1}, {3, {8, 4}, 0, false}};
    mane_layer_def group = mane_default_layer_def(), layer = layer_of(line(), MANE_STILL);
    group.motion = (mane_sprite_motion){{48, 48}, 2, keys};
    mane_sprite *sprite = sprite_of(&group, 0);
    layer.depth = 1;
    add_layer(sprite, &layer);
    const double shifts[] = {0, 0, 4, 8, 8};
    for (int time = 0; time < 5; time++) {
        draw_at(sprite, time, &first);
        assert_near(shift_of_row(&first, 50), shifts[time], 0.01);
    }
    assert_ok(mane_sprite_place(sprite, MANE_WHOLE_SPRITE, (mane_vec2){-3, 0}, 0, NULL));
    assert_ok(mane_sprite_place(sprite, 0, (mane_vec2){0, 0}, 0.2f, NULL));
    draw_at(sprite, 0, &first);
    assert_near(shift_of_row(&first, 78), -3 - 30.5 * tan(0.2), 0.05);
    mane_sprite_destroy(sprite);
}

TEST(names_pick_effects) {
    const struct {
        const char *name;
        int effect;
        bool locks;
    } cases[] = {{"Back hair", MANE_SWAY, true},
                 {"BANGS_2", MANE_SWAY, true},
                 {"sideLock", MANE_SWAY, true},
                 {"前髪", MANE_SWAY, true},
                 {"dress", MANE_FLUTTER, false},
                 {"hair ribbon", MANE_SWAY, false},
                 {"Grass", MANE_SWAY, false},
                 {"hair clip", MANE_STILL, false},
                 {"chair", -1, false},
                 {"s", -1, false},
                 {"clock", -1, false},
                 {"", -1, false},
                 {"发光", -1, false},
                 {"草稿", -1, false},
                 {"base coat", -1, false},
                 {"Top_Coats", -1, false},
                 {"沙发", -1, false},
                 {"草帽", -1, false},
                 {"body (no hair)", -1, false},
                 {"detail", -1, false},
                 {"髪飾り", MANE_STILL, false},
                 {"hair ornament", MANE_STILL, false},
                 {"发夹", MANE_STILL, false},
                 {"ヘアピン", MANE_STILL, false},
                 {"HairAccessories", MANE_STILL, false},
                 {"金发 2", MANE_SWAY, true},
                 {"头发发光", MANE_SWAY, true},
                 {"刘海", MANE_SWAY, true},
                 {"頭髮", MANE_SWAY, true},
                 {"hair base coat", MANE_SWAY, true},
                 {"coat", MANE_FLUTTER, false},
                 {"dresses", MANE_FLUTTER, false},
                 {"G草むら", MANE_SWAY, false}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        mane_layer_def layer = layer_of(line(), MANE_STILL);
        bool known = mane_layer_use_name(&layer, cases[i].name);
        assert_int_equal(known ? (int)layer.effect : -1, cases[i].effect);
        assert_int_equal(layer.locks, cases[i].locks);
        assert_int_equal(layer.anchor == MANE_ANCHOR_BOTTOM, cases[i].name[0] == 'G');
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_layer_is_its_picture),
        cmocka_unit_test(sway_holds_the_cutoff_still_and_keeps_the_alpha_at_any_anchor),
        cmocka_unit_test(sway_grows_with_a_power_and_travels_to_the_tip),
        cmocka_unit_test(classic_agrees_with_its_formula),
        cmocka_unit_test(layers_are_out_of_step_unless_told),
        cmocka_unit_test(flutter_moves_each_side_at_its_own_pace_and_tears_nothing),
        cmocka_unit_test(every_effect_loops_exactly_and_without_a_jump),
        cmocka_unit_test(no_effect_clips_wraps_or_leaves_a_dark_fringe),
        cmocka_unit_test(layers_move_with_their_groups),
        cmocka_unit_test(names_pick_effects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
