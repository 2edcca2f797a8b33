// Seeded grooms, and comparing strands, for the tests of grooms and formats.
#ifndef TESTS_SAMPLE_GROOM_H
#define TESTS_SAMPLE_GROOM_H

#include "support.h"

#include "base/random.h"
#include "groom/groom.h"

#define ALL_ATTRIBUTES                                                                             \
    ((mn_attributes){.widths = true, .opacities = true, .colors = true, .root_uvs = true})

// Random walks of 1 to 12 points, in which `repeats` of the steps go nowhere.
static inline mane_groom *sample_groom(uint32_t seed, uint32_t count, float repeats,
                                       mn_attributes has, const mane_allocator *allocator) {
    enum { MOST_POINTS = 12 };
    rng random = rng_stream(seed, 0);
    mane_groom *groom;
    assert_ok(mn_groom_allocate(count, count * MOST_POINTS, has, allocator, &groom, NULL));
    for (uint32_t s = 0; s < count; s++) {
        groom->offsets[s + 1] = groom->offsets[s] + 1 + rng_bits(&random) % MOST_POINTS;
        vec3 at = rng_in_ball(&random);
        if (has.root_uvs)
            groom->root_uvs[s] = (mane_vec2){at.x, at.y};
        for (uint32_t i = groom->offsets[s]; i < groom->offsets[s + 1]; i++) {
            float step = rng_between(&random, 0.01f, 0.1f);
            if (rng_unit(&random) >= repeats)
                at = v3_step(at, v3_unit(rng_in_ball(&random)), step);
            groom->points[i] = at;
            if (has.widths)
                groom->widths[i] = rng_unit(&random);
            if (has.opacities)
                groom->opacities[i] = rng_unit(&random);
            if (has.colors)
                groom->colors[i] = v3_add(rng_in_ball(&random), v3_splat(1));
        }
    }
    return groom;
}

static inline void assert_same_array(const void *a, const void *b, size_t size) {
    assert_int_equal(!a, !b);
    if (a && b)
        assert_memory_equal(a, b, size);
}

static inline void assert_same_strands(const mane_strands *a, const mane_strands *b) {
    assert_int_equal(a->count, b->count);
    assert_memory_equal(a->offsets, b->offsets, (a->count + 1) * sizeof(uint32_t));
    size_t points = mn_point_count(a);
    assert_same_array(a->points, b->points, points * sizeof(vec3));
    assert_same_array(a->widths, b->widths, points * sizeof(float));
    assert_same_array(a->opacities, b->opacities, points * sizeof(float));
    assert_same_array(a->colors, b->colors, points * sizeof(vec3));
    assert_same_array(a->root_uvs, b->root_uvs, a->count * sizeof(mane_vec2));
}

#endif
