// Mane on the sway scene.
#ifndef BENCH_SWAY_H
#define BENCH_SWAY_H

#include "bench.h"

entrant *enter_mane_sway(const char *name, uint32_t strands, uint32_t threads);

#endif
