// Shortest distances across a sketch (Dijkstra, 1959).
#include "sprite/sketch.h"

bool mn_walk_start(mn_sketch *sketch, mn_walk *walk) {
    if (!walk->distances) {
        walk->distances = mn_sketch_array(sketch, sizeof(float));
        walk->sources = mn_sketch_array(sketch, sizeof(int32_t));
    }
    if (sketch->failed)
        return false;
    for (int32_t cell = 0; cell < sketch->count; cell++)
        walk->distances[cell] = INFINITY;
    return true;
}

static void put(mn_sketch *sketch, int32_t place, int32_t cell) {
    sketch->heap[place - 1] = cell;
    sketch->places[cell] = place;
}

void mn_walk_seed(mn_sketch *sketch, mn_walk *walk, int32_t cell, float distance, int32_t label) {
    if (!(distance < walk->distances[cell]))
        return;
    walk->distances[cell] = distance;
    walk->sources[cell] = label;
    int32_t place = sketch->places[cell] ? sketch->places[cell] : ++sketch->queued;
    for (; place > 1 && distance < walk->distances[sketch->heap[place / 2 - 1]]; place /= 2)
        put(sketch, place, sketch->heap[place / 2 - 1]);
    put(sketch, place, cell);
}

static int32_t take_nearest(mn_sketch *sketch, const float *distances) {
    int32_t nearest = sketch->heap[0], last = sketch->heap[--sketch->queued], place = 1;
    for (int32_t child = 2; child <= sketch->queued; place = child, child *= 2) {
        child += child < sketch->queued &&
                 distances[sketch->heap[child]] < distances[sketch->heap[child - 1]];
        if (distances[last] <= distances[sketch->heap[child - 1]])
            break;
        put(sketch, place, sketch->heap[child - 1]);
    }
    put(sketch, place, last);
    sketch->places[nearest] = 0;
    return nearest;
}

static void step(mn_sketch *sketch, mn_walk *walk, int32_t cell, int32_t across, int32_t down) {
    int32_t to = cell + across + down;
    if (!walk->anywhere && !sketch->inside[to])
        return;
    // A step across a corner does not slip through a thin line.
    const float *ink = sketch->ink;
    float toll = walk->toll * f_max(ink[to], f_min(ink[cell + across], ink[cell + down]));
    float length = across && down ? 1.4142135f : 1;
    if (walk->flow) {
        vec2 way = v2((float)across, (float)down / (float)sketch->width);
        length = 0.1f * length + fabsf(v2_cross(way, v2(walk->flow[0][to], walk->flow[1][to])));
    }
    float distance = walk->distances[cell] + length + toll;
    if (walk->limit == 0 || distance < walk->limit)
        mn_walk_seed(sketch, walk, to, distance, walk->sources[cell]);
}

int32_t mn_walk_on(mn_sketch *sketch, mn_walk *walk, int32_t *order) {
    int32_t count = 0, width = sketch->width;
    for (; sketch->queued; count++) {
        int32_t cell = take_nearest(sketch, walk->distances), x = cell % width;
        if (order)
            order[count] = cell;
        for (int32_t down = cell < width ? 0 : -width; down <= width && cell + down < sketch->count;
             down += width)
            for (int32_t across = x ? -1 : 0; across <= 1 && x + across < width; across++)
                if (across || down)
                    step(sketch, walk, cell, across, down);
    }
    return count;
}

void mn_walk_from_outside(mn_sketch *sketch, mn_walk *walk, const bool *within) {
    for (int32_t cell = 0; cell < sketch->count; cell++)
        walk->distances[cell] = within[cell] ? INFINITY : 0;
    for (int32_t cell = 0, width = sketch->width; cell < sketch->count; cell++)
        if (within[cell] &&
            !(within[cell - 1] && within[cell + 1] && within[cell - width] && within[cell + width]))
            mn_walk_seed(sketch, walk, cell, 1, 0);
    mn_walk_on(sketch, walk, NULL);
}
