// The phases of an inner step, in order. Each is done for all bodies before the next begins.
#ifndef MN_PHASES_H
#define MN_PHASES_H

#include "sim/body.h"

typedef struct mn_phase {
    uint32_t (*count)(const mane_body *body); // of its items, which may be done in any order
    void (*run)(mane_body *body, uint32_t item, mn_worker *worker);
} mn_phase;

enum { PHASE_COUNT = 6 };
const mn_phase *mn_phase_at(uint32_t index);

#endif
