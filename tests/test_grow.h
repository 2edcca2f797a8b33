// What the tests of growing share.
#ifndef TESTS_TEST_GROW_H
#define TESTS_TEST_GROW_H

#include "base/vector.h"
#include "support.h"

// A square metre of floor about the origin. U runs along X and V along Z, and its colour goes from
// black at -X to white at +X.
static inline mane_mesh floor_mesh(void) {
    static const vec3 positions[] = {
        {-0.5f, 0, -0.5f}, {-0.5f, 0, 0.5f}, {0.5f, 0, 0.5f}, {0.5f, 0, -0.5f}};
    static const mane_vec2 uvs[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    static const vec3 colors[] = {{0, 0, 0}, {0, 0, 0}, {1, 1, 1}, {1, 1, 1}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return (mane_mesh){sizeof(mane_mesh), 4, 2, positions, indices, NULL, uvs, colors};
}

// The caller destroys the groom.
static inline mane_groom *grown(const mane_mesh *mesh, const mane_grow_def *def) {
    mane_groom *groom = NULL;
    mane_error error;
    if (mane_groom_grow(mesh, def, &groom, &error) != MANE_OK)
        fail_msg("%s", error.message);
    return groom;
}

static inline const vec3 *strand_of(const mane_groom *groom, uint32_t strand) {
    const mane_strands *strands = mane_groom_strands(groom);
    return strands->points + strands->offsets[strand];
}

static inline uint32_t count_of(const mane_groom *groom) {
    return mane_groom_strands(groom)->count;
}
static inline vec3 root_of(const mane_groom *groom, uint32_t i) { return *strand_of(groom, i); }
static inline vec3 tip_of(const mane_groom *groom, uint32_t i) {
    return strand_of(groom, i + 1)[-1];
}

static inline float length_of(const mane_groom *groom, uint32_t strand) {
    float length = 0;
    for (const vec3 *p = strand_of(groom, strand) + 1; p < strand_of(groom, strand + 1); p++)
        length += v3_distance(p[-1], *p);
    return length;
}

static inline size_t point_total(const mane_groom *groom) {
    return mane_groom_strands(groom)->offsets[count_of(groom)];
}

static inline bool same_points(const mane_groom *a, const mane_groom *b) {
    const void *one = strand_of(a, 0), *other = strand_of(b, 0);
    return point_total(a) == point_total(b) && !memcmp(one, other, point_total(a) * sizeof(vec3));
}

#endif
