// The spines, roots, tips and colliders of a picture that shows what the lock finder found.
#include "sprite/band.h"
#include "sprite/circles.h"

typedef struct pen {
    const mane_canvas *canvas;
    uint8_t *pixels;
    size_t stride;
} pen;

static void stroke(const pen *p, vec2 from, vec2 to, float radius, mane_rgba color) {
    from = v2_scale(v2_sub(from, p->canvas->origin), p->canvas->scale);
    to = v2_scale(v2_sub(to, p->canvas->origin), p->canvas->scale);
    vec2 margin = v2(radius + 2, radius + 2);
    vec2 size = v2((float)p->canvas->width, (float)p->canvas->height);
    vec2 low = v2_min(v2_max(v2_sub(v2_min(from, to), margin), v2(0, 0)), size);
    vec2 high = v2_min(v2_max(v2_add(v2_max(from, to), margin), low), size);
    const uint8_t ink[] = {color.r, color.g, color.b, 255};
    for (size_t y = (size_t)low.y; y < (size_t)high.y; y++)
        for (size_t x = (size_t)low.x; x < (size_t)high.x; x++) {
            vec2 at = v2((float)x + 0.5f, (float)y + 0.5f);
            float far = v2_distance(at, v2_lerp(from, to, v2_nearest_share(at, from, to)));
            uint8_t *pixel = p->pixels + y * p->stride + 4 * x;
            for (int k = 0; k < 4; k++)
                pixel[k] =
                    (uint8_t)(f_lerp(pixel[k], ink[k], f_clamp(radius + 0.5f - far, 0, 1)) + 0.5f);
        }
}

static void mark_colliders(const pen *p, const mane_sprite *sprite, const mn_layer *layer,
                           float size) {
    enum { SIDES = 64 };
    const vec2 turn = {0.99518473f, 0.09801714f}; // by one side
    for (uint32_t c = 0; layer->physics && c < layer->def.collider_count; c++) {
        const mane_circle *circle = &layer->def.colliders[c];
        vec2 center = mn_circle_center(layer, circle, sprite->time, sprite->def.loop);
        vec2 arm = v2(circle->radius, 0);
        for (int i = 0; i < SIDES; i++, arm = v2_turn(arm, turn))
            stroke(p, v2_add(center, arm), v2_add(center, v2_turn(arm, turn)), size,
                   (mane_rgba){0, 90, 255, 255});
    }
}

void mn_mark_locks(const mane_sprite *sprite, const mane_canvas *canvas, uint8_t *pixels,
                   size_t stride) {
    const mane_rgba black = {0, 0, 0, 255}, white = {255, 255, 255, 255}, red = {230, 20, 40, 255};
    pen p = {canvas, .stride = stride};
    p.pixels = pixels;
    float size = f_max((float)canvas->height / 700, 0.7f);
    for (uint32_t layer = 0; layer < sprite->layer_count; layer++) {
        mark_colliders(&p, sprite, sprite->layers[layer], size);
        mane_sprite_lock locks[MANE_MAX_LAYER_LOCKS];
        uint32_t count = 0;
        mane_sprite_read_locks(sprite, layer, locks, MANE_MAX_LAYER_LOCKS, &count, NULL);
        for (uint32_t k = 0; k < count; k++) {
            const vec2 *points = locks[k].points;
            for (int i = 0; i < LOCK_SEGMENTS; i++)
                stroke(&p, points[i], points[i + 1], 0.7f * size, black);
            stroke(&p, points[0], points[0], 4 * size, black);
            stroke(&p, points[0], points[0], 3 * size, white);
            stroke(&p, points[LOCK_SEGMENTS], points[LOCK_SEGMENTS], 3 * size, red);
        }
    }
}
