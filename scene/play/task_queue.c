#include "task_queue.h"

#include <stdlib.h>

void task_queue_add(struct task_queue *queue, struct task task) {
    uint32_t at = queue->count++;
    for (; at && queue->items[(at - 1) / 2].time > task.time; at = (at - 1) / 2)
        queue->items[at] = queue->items[(at - 1) / 2];
    queue->items[at] = task;
}

static void move_first_past_end(struct task_queue *queue) {
    struct task *items = queue->items, last = items[--queue->count];
    items[queue->count] = items[0];
    uint32_t at = 0;
    for (uint32_t child = 1; child < queue->count; at = child, child = 2 * at + 1) {
        child += child + 1 < queue->count && items[child + 1].time < items[child].time;
        if (last.time <= items[child].time)
            break;
        items[at] = items[child];
    }
    items[at] = last;
}

static int by_index(const void *a, const void *b) {
    const struct task *first = a, *second = b;
    return (first->index > second->index) - (first->index < second->index);
}

const struct task *task_queue_take(struct task_queue *queue, double time, uint32_t *count) {
    for (*count = 0; queue->count && queue->items->time <= time; ++*count)
        move_first_past_end(queue);
    struct task *taken = queue->items + queue->count;
    qsort(taken, *count, sizeof *taken, by_index);
    return taken;
}
