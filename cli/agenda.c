#include "agenda.h"

#include <stdlib.h>

void agenda_add(struct agenda *agenda, struct task task) {
    uint32_t at = agenda->count++;
    for (; at && agenda->items[(at - 1) / 2].time > task.time; at = (at - 1) / 2)
        agenda->items[at] = agenda->items[(at - 1) / 2];
    agenda->items[at] = task;
}

static void move_first_past_end(struct agenda *agenda) {
    struct task *items = agenda->items, last = items[--agenda->count];
    items[agenda->count] = items[0];
    uint32_t at = 0;
    for (uint32_t child = 1; child < agenda->count; at = child, child = 2 * at + 1) {
        child += child + 1 < agenda->count && items[child + 1].time < items[child].time;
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

const struct task *agenda_take(struct agenda *agenda, double time, uint32_t *count) {
    for (*count = 0; agenda->count && agenda->items->time <= time; ++*count)
        move_first_past_end(agenda);
    struct task *taken = agenda->items + agenda->count;
    qsort(taken, *count, sizeof *taken, by_index);
    return taken;
}
