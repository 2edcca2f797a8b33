// Strands rooted in a moving ball, as another engine simulates them, behind a C interface.
#ifndef BENCH_RODS_H
#define BENCH_RODS_H

#include <mane/hair.h>

typedef struct rods_def {
    const mane_vec3 *points; // evenly spaced along each strand, root first
    uint32_t strands, strand_points;
    bool clamped; // the first two points of each strand are held, and not only the root
    mane_material material;
    float link_stiffness; // 0 to 1, for an engine that takes no material
    float ball_radius;
    mane_vec3 ball_center; // at the start
    float frame_time;
    uint32_t passes; // substeps or iterations, whichever the engine has
} rods_def;

// A point's inverse mass. A tip stands for half a segment.
static inline float rods_lightness(const rods_def *def, uint32_t from_root) {
    if (from_root <= (def->clamped ? 1u : 0u))
        return 0;
    return from_root + 1 == def->strand_points ? 2 : 1;
}

typedef struct peer {
    bool takes_material;
    void *(*create)(const rods_def *def);
    void (*destroy)(void *rods);
    // Sets the ball and the roots moving, so that the next step ends with the ball at `center`.
    void (*aim)(void *rods, mane_vec3 center);
    void (*step)(void *rods);
    void (*read_points)(const void *rods, mane_vec3 *points);
} peer;

// NULL where the benchmark was built without it.
MANE_LINKAGE const peer *jolt_peer(void);
MANE_LINKAGE const peer *bullet_peer(void);

#ifdef __cplusplus
// From a class that is made of a def, and has the last three of those functions.
template <typename Rods, bool takes_material> const peer *peer_of() {
    static const peer made = {
        takes_material,
        [](const rods_def *def) -> void * { return new Rods(*def); },
        [](void *rods) { delete static_cast<Rods *>(rods); },
        [](void *rods, mane_vec3 center) { static_cast<Rods *>(rods)->aim(center); },
        [](void *rods) { static_cast<Rods *>(rods)->step(); },
        [](const void *rods, mane_vec3 *to) { static_cast<const Rods *>(rods)->read_points(to); }};
    return &made;
}
#endif

enum { JOLT_DEFAULT_SUBSTEPS = 5, BULLET_DEFAULT_ITERATIONS = 1 };

#endif
