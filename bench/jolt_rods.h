// Jolt's soft-body rods, rooted in a moving ball, behind a C interface.
#ifndef BENCH_JOLT_RODS_H
#define BENCH_JOLT_RODS_H

#include <mane/hair.h>

typedef struct jolt_rods jolt_rods;

typedef struct jolt_rods_def {
    const mane_vec3 *points; // evenly spaced along each strand, root first
    uint32_t strands, strand_points;
    mane_material material;
    float ball_radius; // the ball starts at the origin
    float frame_time;
    uint32_t substeps;
} jolt_rods_def;

MANE_LINKAGE jolt_rods *jolt_rods_create(const jolt_rods_def *def);
MANE_LINKAGE void jolt_rods_destroy(jolt_rods *rods);

// Sets the ball and the roots moving, so that the next step ends with the ball at `center`.
MANE_LINKAGE void jolt_rods_aim(jolt_rods *rods, mane_vec3 center);
MANE_LINKAGE void jolt_rods_step(jolt_rods *rods);
MANE_LINKAGE void jolt_rods_read_points(const jolt_rods *rods, mane_vec3 *points);

#endif
