// Jolt's rods on the sway scene, on one thread: the yardstick for any section.
#ifndef BENCH_JOLT_SWAY_H
#define BENCH_JOLT_SWAY_H

#include "bench.h"

enum { JOLT_DEFAULT_SUBSTEPS = 5 };

// NULL where the benchmark was built without Jolt.
entrant *enter_jolt_sway(const char *name, uint32_t strands, uint32_t substeps);

#endif
