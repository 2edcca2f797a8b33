#include "rods.h"

#ifndef BENCH_JOLT
const peer *jolt_peer(void) { return NULL; }
#endif

#ifndef BENCH_BULLET
const peer *bullet_peer(void) { return NULL; }
#endif
