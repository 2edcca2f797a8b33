// The parts of pieces that wait to be drawn, as a heap with the nearest on top.
#ifndef MN_QUEUE_H
#define MN_QUEUE_H

#include <stddef.h>
#include <stdint.h>

typedef struct mn_part {
    uint64_t key; // its depth's bits, and under them something that settles ties
    uint32_t vertex;
    // Which of the tile's bands it lies in, and the farthest that its piece does.
    uint8_t band, last_band;
} mn_part;

typedef struct mn_queue {
    mn_part *parts;
    size_t count;
} mn_queue;

static inline void mn_sift_up(mn_queue *queue, size_t hole, mn_part part) {
    for (; hole && part.key < queue->parts[(hole - 1) / 2].key; hole = (hole - 1) / 2)
        queue->parts[hole] = queue->parts[(hole - 1) / 2];
    queue->parts[hole] = part;
}

static inline void mn_enqueue(mn_queue *queue, mn_part part) {
    mn_sift_up(queue, queue->count++, part);
}

// The hole sinks to the bottom first, which takes no branch that is hard to predict.
static inline void mn_replace_nearest(mn_queue *queue, mn_part part) {
    size_t hole = 0;
    for (size_t child = 1; child < queue->count; hole = child, child = 2 * hole + 1) {
        size_t other = child + (child + 1 < queue->count);
        child += queue->parts[other].key < queue->parts[child].key;
        queue->parts[hole] = queue->parts[child];
    }
    mn_sift_up(queue, hole, part);
}

static inline void mn_drop_nearest(mn_queue *queue) {
    queue->count--;
    mn_replace_nearest(queue, queue->parts[queue->count]);
}

#endif
