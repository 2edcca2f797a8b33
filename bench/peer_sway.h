// Another engine on the sway scene, on one thread.
#ifndef BENCH_PEER_SWAY_H
#define BENCH_PEER_SWAY_H

#include "bench.h"
#include "rods.h"

// NULL if `engine` is.
entrant *enter_peer_sway(const peer *engine, const char *name, uint32_t strands, uint32_t passes);

// The yardstick for any section.
static inline entrant *enter_jolt_sway(const char *name, uint32_t strands, uint32_t substeps) {
    return enter_peer_sway(jolt_peer(), name, strands, substeps);
}

#endif
