// Tasks that wait for their time, in a heap.
#ifndef CLI_AGENDA_H
#define CLI_AGENDA_H

#include <stdint.h>

struct agenda {
    struct task {
        double time;
        double done; // the share of it
        uint32_t index;
    } * items; // the earliest is first; the owner makes room for all
    uint32_t count;
};

void agenda_add(struct agenda *agenda, struct task task);

// Removes the `count` that are due by that time, and gives them in the order of their indices. They
// lie just past the heap, so adding one back overwrites only those up to it.
const struct task *agenda_take(struct agenda *agenda, double time, uint32_t *count);

#endif
