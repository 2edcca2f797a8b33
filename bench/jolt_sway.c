#include "jolt_sway.h"

#ifdef BENCH_JOLT

#include "jolt_rods.h"
#include "sway_scene.h"

typedef struct jolt_sway {
    entrant row;
    uint32_t strands;
    jolt_rods *rods;
    vec3 *points;
} jolt_sway;

static double run_frame(entrant *self, uint32_t frame) {
    jolt_sway *sway = (jolt_sway *)self;
    jolt_rods_aim(sway->rods, v3((float)sway_pose(frame).position.x, 0, 0));
    double start = now();
    jolt_rods_step(sway->rods);
    double seconds = now() - start;
    jolt_rods_read_points(sway->rods, sway->points);
    note_stretch(self, sway_stretch(sway->points, sway->strands));
    return seconds;
}

static void destroy(entrant *self) {
    jolt_sway *sway = (jolt_sway *)self;
    jolt_rods_destroy(sway->rods);
    free(sway->points);
    free(sway);
}

entrant *enter_jolt_sway(const char *name, uint32_t strands, uint32_t substeps) {
    jolt_sway *sway = require_memory(malloc(sizeof *sway));
    *sway = (jolt_sway){.row = {.name = name,
                                .items = strands * SWAY_SEGMENTS,
                                .run_frame = run_frame,
                                .destroy = destroy},
                        .strands = strands,
                        .points = require_memory(sway_points(strands))};
    sway->rods = jolt_rods_create(&(jolt_rods_def){.points = sway->points,
                                                   .strands = strands,
                                                   .strand_points = SWAY_POINTS,
                                                   .material = mane_default_hair_def().material,
                                                   .ball_radius = SWAY_RADIUS,
                                                   .frame_time = 1.0f / SWAY_FRAMES,
                                                   .substeps = substeps});
    return &sway->row;
}

#else

entrant *enter_jolt_sway(const char *name, uint32_t strands, uint32_t substeps) {
    (void)name, (void)strands, (void)substeps;
    return NULL;
}

#endif
