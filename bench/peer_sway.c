#include "peer_sway.h"

#include "sway_scene.h"

typedef struct peer_sway {
    entrant row;
    const peer *engine;
    uint32_t strands;
    void *rods;
    vec3 *points;
} peer_sway;

static double run_frame(entrant *self, uint32_t frame) {
    peer_sway *sway = (peer_sway *)self;
    sway->engine->aim(sway->rods, v3((float)sway_pose(frame).position.x, 0, 0));
    double start = now();
    sway->engine->step(sway->rods);
    double seconds = now() - start;
    sway->engine->read_points(sway->rods, sway->points);
    note_stretch(self, sway_stretch(sway->points, sway->strands));
    return seconds;
}

static void destroy(entrant *self) {
    peer_sway *sway = (peer_sway *)self;
    sway->engine->destroy(sway->rods);
    free(sway->points);
    free(sway);
}

entrant *enter_peer_sway(const peer *engine, const char *name, uint32_t strands, uint32_t passes) {
    if (!engine)
        return NULL;
    peer_sway *sway = require_memory(malloc(sizeof *sway));
    *sway = (peer_sway){.row = {.name = name,
                                .items = strands * SWAY_SEGMENTS,
                                .run_frame = run_frame,
                                .destroy = destroy},
                        .engine = engine,
                        .strands = strands,
                        .points = require_memory(sway_points(strands))};
    sway->rods = engine->create(&(rods_def){.points = sway->points,
                                            .strands = strands,
                                            .strand_points = SWAY_POINTS,
                                            .material = mane_default_hair_def().material,
                                            .link_stiffness = 1,
                                            .ball_radius = SWAY_RADIUS,
                                            .frame_time = 1.0f / SWAY_FRAMES,
                                            .passes = passes});
    return &sway->row;
}
