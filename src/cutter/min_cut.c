// The cheapest cut of a graph is where its greatest flow is choked. The flow is found by shortest
// paths, all those of one length at a time (Dinitz, 1970).
#include "cutter/regions.h"

typedef struct network {
    const mn_regions *regions;
    float *excess, *capacities;
    uint32_t *levels; // 1 more than the steps from a source, or 0 if none reaches it
    uint32_t *next;   // the first border of each region that is still worth trying
    uint32_t *path;
} network;

// Returns whether a sink was reached.
static bool find_levels(const network *net) {
    const mn_regions *regions = net->regions;
    uint32_t count = 0, *queue = net->path;
    bool drains = false;
    for (uint32_t i = 0; i < regions->count; i++) {
        net->next[i] = regions->list[i].first;
        net->levels[i] = net->excess[i] > 0;
        if (net->levels[i])
            queue[count++] = i;
    }
    for (uint32_t done = 0; done < count; done++) {
        uint32_t from = queue[done];
        drains |= net->excess[from] < 0;
        for (uint32_t k = regions->list[from].first; k < regions->list[from + 1].first; k++) {
            uint32_t to = regions->borders[k].other;
            if (net->capacities[k] > 0 && !net->levels[to]) {
                net->levels[to] = net->levels[from] + 1;
                queue[count++] = to;
            }
        }
    }
    return drains;
}

static void augment(const network *net, uint32_t source, uint32_t sink, uint32_t length) {
    float flow = f_min(net->excess[source], -net->excess[sink]);
    for (uint32_t i = 0; i < length; i++)
        flow = f_min(flow, net->capacities[net->path[i]]);
    for (uint32_t i = 0; i < length; i++) {
        net->capacities[net->path[i]] -= flow;
        net->capacities[net->regions->borders[net->path[i]].twin] += flow;
    }
    net->excess[source] -= flow;
    net->excess[sink] += flow;
}

static void drain(const network *net, uint32_t source) {
    const mn_border *borders = net->regions->borders;
    for (uint32_t at = source, length = 0; net->excess[source] > 0;) {
        uint32_t k = net->next[at];
        if (net->excess[at] < 0) {
            augment(net, source, at, length);
            at = source, length = 0;
        } else if (k == net->regions->list[at + 1].first) {
            if (!length)
                return;
            at = borders[borders[net->path[--length]].twin].other;
            net->next[at]++;
        } else if (net->capacities[k] > 0 && net->levels[borders[k].other] == net->levels[at] + 1) {
            net->path[length++] = k;
            at = borders[k].other;
        } else {
            net->next[at]++;
        }
    }
}

void mn_min_cut(const mn_regions *regions, float *leanings, float *ties, bool *taken,
                uint32_t *spare) {
    network net = {.regions = regions};
    net.excess = leanings, net.capacities = ties;
    net.levels = spare, net.next = spare + regions->count, net.path = net.next + regions->count;
    while (find_levels(&net))
        for (uint32_t i = 0; i < regions->count; i++)
            drain(&net, i);
    for (uint32_t i = 0; i < regions->count; i++)
        taken[i] = net.levels[i];
}
