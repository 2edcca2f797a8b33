// What the tests of water share.
#ifndef TESTS_WET_H
#define TESTS_WET_H

#include "figure.h"

static inline void set_emitter(scene *s, mane_emitter emitter) {
    mane_water water = mane_default_water();
    water.emitters = &emitter;
    water.emitter_count = 1;
    assert_ok(mane_world_set_water(s->world, &water, NULL));
}

static inline void set_pool(scene *s, mane_pool pool) {
    mane_water water = mane_default_water();
    water.pools = &pool;
    water.pool_count = 1;
    assert_ok(mane_world_set_water(s->world, &water, NULL));
}

static inline mane_wetting never_drying(void) {
    mane_wetting wetting = mane_default_wetting();
    wetting.drying_time = 1e9f;
    return wetting;
}

static inline void soak(scene *s, mane_wetting wetting, float wetness) {
    mane_soak all = mane_default_soak();
    all.wetness = wetness;
    assert_ok(mane_hair_set_wetting(s->hair, &wetting, NULL));
    assert_ok(mane_hair_soak(s->hair, &all, NULL));
}

static inline mane_water_balance balance_of(const scene *s) {
    mane_water_balance b = mane_world_water_balance(s->world);
    assert_near(b.airborne + b.held + b.drained + b.evaporated, b.emitted, 1e-5 * b.emitted);
    return b;
}

// For the caller to free.
static inline float *wetness_of(const scene *s) {
    float *wetness = calloc(s->point_count, sizeof *wetness);
    assert_ok(mane_hair_read_wetness(s->hair, wetness, sizeof *wetness, s->point_count, NULL));
    return wetness;
}

static inline float wetness_at(const scene *s, uint32_t point) {
    float *all = wetness_of(s), wetness = all[point];
    free(all);
    return wetness;
}

// Strands that hang side by side, `apart` from each other, in rows of `row`.
static inline tuft curtain(uint32_t count, uint32_t row, float apart, float length) {
    tuft made = tuft_create(count, 16);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t behind = i / row;
        tuft_lay(&made, i, v3(apart * (float)(i % row), 0, apart * (float)behind),
                 v3(0, -length, 0), 0);
    }
    return made;
}

static inline mane_drop first_drop(const scene *s) {
    static mane_drop drops[1 << 14];
    assert_true(mane_world_drop_count(s->world) > 0);
    assert_ok(mane_world_read_drops(s->world, (mane_dvec3){0}, drops, COUNT(drops), NULL));
    return drops[0];
}

#endif
