// Tasks that wait for their time, in a heap.
#ifndef SCENE_PLAY_TASK_QUEUE_H
#define SCENE_PLAY_TASK_QUEUE_H

#include <stdint.h>

struct task_queue {
    struct task {
        double time;
        double done; // the share of it
        uint32_t index;
    } * items; // the earliest is first; the owner makes room for all
    uint32_t count;
};

void task_queue_add(struct task_queue *queue, struct task task);

// Removes the `count` that are due by that time, and gives them in the order of their indices. They
// lie just past the heap, so adding one back overwrites only those up to it.
const struct task *task_queue_take(struct task_queue *queue, double time, uint32_t *count);

#endif
