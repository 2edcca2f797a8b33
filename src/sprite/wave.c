// The waves: sway, the classic formula and flutter.
#include "sprite/sprite.h"

static const double golden_angle = 2.399963229728653, gust_rate = 0.23; // Hz
static const float steepest_bend = 0.7f;

static double phase_of(const mn_layer *layer) {
    return layer->def.phase + (layer->def.staggered ? golden_angle * layer->order : 0);
}

static double angle_at(const mane_sprite *sprite, const mn_layer *layer, double rate) {
    return 2 * MN_PI * fitted(rate, sprite->def.loop) * sprite->time + phase_of(layer);
}

// From 0 to 1, and back in each π.
static double pulse(double angle, double variance) {
    return 1 - mn_power(fabs(mn_sin(angle)), variance);
}

// One cycle in each 2π: from 0 to the side that `direction` picks, or with none, from -1 to 1.
static float swing(const mane_layer_def *def, double angle) {
    float out = (float)pulse(angle / 2, def->variance);
    return copysignf(1, def->direction) * f_lerp(2 * out - 1, out, fabsf(def->direction));
}

// A gust crosses the sprite downwind, at about a thousand pixels a second.
static float swell(const mane_sprite *sprite, const mn_layer *layer, vec2 at) {
    double downwind = map2_point(layer->frame, at).x * (sprite->wind.x < 0 ? -1 : 1);
    double angle = 2 * MN_PI * fitted(gust_rate, sprite->def.loop) * sprite->time - downwind / 700;
    return 1 - sprite->gust / (1 + sprite->gust) * (float)(1 - mn_sin(angle)) / 1.5f;
}

// The swing at a share of the way from the cutoff to the tip, for a strength of 1.
static float travelling(const mane_layer_def *def, double angle, float along) {
    return (float)mn_power(along, def->power) * swing(def, angle - 2 * MN_PI * def->travel * along);
}

static float past_cutoff(const mn_layer *layer, float y) {
    float start = layer->def.cutoff * layer->height;
    return y > start && start < layer->height ? f_min((y - start) / (layer->height - start), 1) : 0;
}

static vec2 sway(const mane_sprite *sprite, const mn_layer *layer, vec2 at) {
    const mane_layer_def *def = &layer->def;
    float reach = def->strength * layer->width * swell(sprite, layer, v2(layer->width / 2, 0));
    double angle = angle_at(sprite, layer, def->frequency);
    return v2(reach * travelling(def, angle, past_cutoff(layer, at.y)), 0);
}

// The pixel at (x, y) is read from x + d w³, so the picture goes the other way.
static vec2 classic(const mane_sprite *sprite, const mn_layer *layer, vec2 at) {
    const mane_layer_def *def = &layer->def;
    double omega = MN_PI * fitted(def->frequency / MN_PI, sprite->def.loop);
    double d = def->direction * def->strength *
               pulse(omega * sprite->time + phase_of(layer), def->variance);
    double v = 2.0 * (at.y / layer->height + def->cutoff) - 1;
    double w = (1 - def->cutoff) * fmin(v, 0) + def->cutoff * fmax(v, 0);
    return v2((float)(-d * w * w * w * layer->width), 0);
}

static vec2 flutter(const mane_sprite *sprite, const mn_layer *layer, vec2 at) {
    const mane_layer_def *def = &layer->def;
    bool is_left = at.x < def->left * layer->width;
    float outward = is_left ? -1 : 1, border = (is_left ? def->left : def->right) * layer->width;
    float room = is_left ? border : layer->width - border;
    float out = room > 0 ? f_clamp(outward * (at.x - border) / room, 0, 1) : 0;
    float along = past_cutoff(layer, at.y);
    if (out == 0 || along == 0)
        return v2(0, 0);
    float reach = def->strength * (is_left ? def->left_strength : 1) * layer->width *
                  swell(sprite, layer, v2(border, 0));
    double angle = angle_at(sprite, layer, (double)def->frequency * (is_left ? def->left_rate : 1));
    angle -= 2.0 * out; // Ripples run outward too.
    float side = reach * travelling(def, angle, along);
    if (side * outward < 0) // Inward, the cloth gathers and never folds over.
        side = softly_within(side, 0.55f * room);
    float lift = 0.35f * reach * travelling(def, angle - 1, along) * outward;
    return v2_scale(v2(side, -lift), out * out * (2 - out));
}

void mn_wave_layer(const mane_sprite *sprite, mn_layer *layer) {
    mane_effect effect = layer->def.effect;
    mn_piece *piece = layer->pieces;
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        vec2 at = piece->rest[i], offset = v2(0, 0);
        if (effect == MANE_FLUTTER)
            offset = flutter(sprite, layer, at);
        else if (effect != MANE_STILL)
            offset = effect == MANE_SWAY ? sway(sprite, layer, at) : classic(sprite, layer, at);
        piece->positions[i] = v2_add(at, offset);
    }
}

// The wave gives each segment its slope, and the lock keeps its length, so that its tip lifts.
static void wave_lock(const mane_sprite *sprite, const mn_layer *layer, mn_lock *lock) {
    const mane_layer_def *def = &layer->def;
    float reach = def->strength * layer->width * lock->span / layer->longest *
                  (1 - 0.35f * def->spread * lock->swing) * swell(sprite, layer, lock->rest[8]);
    double angle = angle_at(sprite, layer, def->frequency) - def->spread * lock->lag;
    float before = 0;
    for (int i = 0; i < LOCK_SEGMENTS; i++) {
        float along = (float)(i + 1) / LOCK_SEGMENTS * lock->length / lock->span;
        // A quicker, shorter wave flicks the end.
        double flick = mn_sin(2 * angle + lock->ripple - 4 * MN_PI * def->travel * along);
        float side =
            reach * (travelling(def, angle, along) +
                     0.1f * def->spread * (float)(mn_power(along, def->power + 1) * flick));
        float bend = (side - before) * LOCK_SEGMENTS / lock->length / 2;
        lock->bends[i] = softly_within(bend, steepest_bend);
        before = side;
    }
}

void mn_wave_locks(const mane_sprite *sprite, mn_layer *layer) {
    for (uint32_t i = 0; i < layer->lock_count; i++)
        wave_lock(sprite, layer, &layer->locks[i]);
}
