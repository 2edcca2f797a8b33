// Drawings and sprites for tests.
#ifndef TESTS_SPRITE_H
#define TESTS_SPRITE_H

#include "support.h"

enum { ART = 96, ROOM = 32, CANVAS = ART + 2 * ROOM };

typedef struct art {
    mane_rgba pixels[ART][ART];
} art;

// The art lies in the middle, with room all round.
typedef struct frame {
    mane_rgba pixels[CANVAS][CANVAS];
} frame;

// Five pointed locks that join halfway up. What is transparent is black, as paint programs leave
// it.
static inline const art *five_locks(bool inked) {
    static art drawn[2];
    for (int y = 0; y < ART; y++)
        for (int x = 0; x < ART; x++) {
            double off = fabs(fmod(x - 2.5, 18) - 9),
                   half = fmin(9, ((x % 36 < 18 ? 92 : 82) - y) / 4.0);
            double inside = x < 3 || x >= 93 ? -1 : half == 9 ? 1 : half - off + 0.5;
            bool line = inked && y > 8 && off > half - 1.2;
            mane_rgba color =
                line ? (mane_rgba){60, 30, 30, 0} : (mane_rgba){240, 200, (uint8_t)(150 + y), 0};
            color.a = (uint8_t)lround(255 * fmax(fmin(inside, 1), 0));
            drawn[inked].pixels[y][x] = color.a ? color : (mane_rgba){0};
        }
    return &drawn[inked];
}

static inline mane_texture texture_of(const art *drawn) {
    return (mane_texture){ART, ART, (const uint8_t *)drawn->pixels};
}

static inline mane_layer_def layer_of(const art *drawn, mane_effect effect) {
    mane_layer_def layer = mane_default_layer_def();
    layer.image = texture_of(drawn);
    mane_layer_use_effect(&layer, effect, MANE_ANCHOR_TOP);
    return layer;
}

static inline void add_layer(mane_sprite *sprite, const mane_layer_def *layer) {
    mane_error error;
    if (mane_sprite_add_layer(sprite, layer, &error))
        fail_msg("%s", error.message);
}

// `layer` may be NULL.
static inline mane_sprite *sprite_of(const mane_layer_def *layer, double loop) {
    mane_sprite_def def = mane_default_sprite_def();
    def.loop = loop;
    def.threads = 1;
    mane_sprite *sprite;
    assert_ok(mane_sprite_create(&def, &sprite, NULL));
    if (layer)
        add_layer(sprite, layer);
    return sprite;
}

static inline mane_canvas roomy_canvas(void) {
    mane_canvas canvas = mane_default_canvas();
    canvas.width = canvas.height = CANVAS;
    canvas.origin = (mane_vec2){-ROOM, -ROOM};
    return canvas;
}

static inline void draw_at(mane_sprite *sprite, double time, frame *into) {
    mane_canvas canvas = roomy_canvas();
    assert_ok(mane_sprite_set_time(sprite, time, NULL));
    assert_ok(mane_sprite_draw(sprite, &canvas, (uint8_t *)into->pixels, 4 * CANVAS, NULL));
}

static inline double total_alpha(const frame *drawn) {
    double total = 0;
    for (int y = 0; y < CANVAS; y++)
        for (int x = 0; x < CANVAS; x++)
            total += drawn->pixels[y][x].a;
    return total;
}

enum { EFFECT_COUNT = 5 };

// Sway, classic, flutter, locks and physics.
static inline mane_layer_def effect_layer(const art *drawn, int effect) {
    mane_layer_def layer = layer_of(drawn, effect < 3 ? MANE_SWAY + effect : MANE_SWAY);
    layer.locks = effect == 3;
    layer.physics = effect == 4;
    layer.frequency *= 1.13f;
    return layer;
}

#endif
