// A straight strand of the sway scene's size, clamped level, against the exact elastica.
#ifndef BENCH_CANTILEVER_H
#define BENCH_CANTILEVER_H

#include "rods.h"

// Γ, the ratio of weight to stiffness, is 1, 10 and 100.
enum { CANTILEVER_COUNT = 3 };

// How far the settled tip is from where it should be, as a share of the length.
double mane_cantilever_error(uint32_t which);
// An engine that takes no material gets whichever stiffness does best.
double peer_cantilever_error(const peer *engine, uint32_t passes, uint32_t which);

#endif
