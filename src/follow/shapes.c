#include "follow/shapes.h"

#include "groom/strands.h"

#include <stdlib.h>

// Tips differ for no better reason than the cut, and so count for less.
static const float tip_weight = 0.5f;
// A leader with less than this share of the weight is not worth its cost.
static const float least_weight = 0.08f;
// A strand that is within this share of its length of a guide is no stray.
static const float well_led = 0.06f;
// In a braid, what matters is the plait that a strand is in, more than where it is rooted.
static const float bundle_weight = 4;

// Where a strand is tied, in points from its root. Those that it lacks are 0.
typedef struct tied_points {
    uint32_t pin;         // the last that is pinned
    uint32_t first, last; // of those in a bundle, beyond the root
} tied_points;

static tied_points find_ties(const mane_strands *strands, uint32_t strand) {
    tied_points found = {0};
    for (uint32_t i = 1; strands->ties && i <= mn_segment_count(strands, strand); i++) {
        uint16_t tie = strands->ties[strands->offsets[strand] + i];
        found.pin = tie == MANE_PINNED ? i : found.pin;
        found.last = tie >= MANE_FIRST_BUNDLE ? i : found.last;
        found.first = found.first ? found.first : found.last;
    }
    return found;
}

mn_shape mn_shape_of(const mane_strands *strands, uint32_t strand, uint32_t id) {
    const vec3 *points = strands->points + strands->offsets[strand];
    uint32_t last = mn_segment_count(strands, strand);
    tied_points tied = find_ties(strands, strand);
    vec3 root = points[0], middle = v3_lerp(points[last / 2], points[(last + 1) / 2], 0.5f);
    bool carried = tied.last > tied.pin + 2;
    if (carried)
        middle = v3_scale(points[(tied.first + last) / 2], bundle_weight);
    vec3 tip = v3_scale(points[last], tip_weight);
    uint32_t start = tied.pin < last ? tied.pin : 0;
    float length = 0;
    for (uint32_t i = start; i < last; i++)
        length += v3_distance(points[i], points[i + 1]);
    return (mn_shape){{root.x, root.y, root.z, middle.x, middle.y, middle.z, tip.x, tip.y, tip.z},
                      v3_unit(v3_sub(points[last], points[start])),
                      length,
                      carried || (tied.pin && tied.pin == last),
                      tied.last ? strands->ties[strands->offsets[strand] + tied.last]
                                : tied.pin > 0,
                      (uint16_t)tied.pin,
                      .id = id};
}

static float squared_distance(const mn_shape *a, const mn_shape *b) {
    float sum = 0;
    for (int axis = 0; axis < SHAPE_AXES; axis++)
        sum += (a->place[axis] - b->place[axis]) * (a->place[axis] - b->place[axis]);
    return sum;
}

static void swap(mn_shape *a, mn_shape *b) {
    mn_shape kept = *a;
    *a = *b;
    *b = kept;
}

// Its `axis` is the one along which the shapes differ most.
static mn_shape mean_of(const mn_shape *shapes, uint32_t count) {
    double sums[SHAPE_AXES] = {0}, squares[SHAPE_AXES] = {0}, widest = 0;
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < SHAPE_AXES; axis++) {
            double x = shapes[i].place[axis];
            sums[axis] += x;
            squares[axis] += x * x;
        }
    mn_shape mean = {0};
    for (uint32_t axis = 0; axis < SHAPE_AXES; axis++) {
        mean.place[axis] = (float)(sums[axis] / count);
        double spread = squares[axis] - sums[axis] * sums[axis] / count;
        if (spread > widest) {
            widest = spread;
            mean.axis = axis;
        }
    }
    return mean;
}

// Hoare's selection (1961): puts in place `rank` the shape that belongs there in order along
// `axis`, which `way` may reverse.
static void split_at(mn_shape *shapes, uint32_t count, int64_t rank, uint32_t axis, float way) {
    for (int64_t low = 0, high = count - 1; low < high;) {
        float pivot = way * shapes[rank].place[axis];
        int64_t i = low, j = high;
        while (i <= j) {
            while (way * shapes[i].place[axis] < pivot)
                i++;
            while (way * shapes[j].place[axis] > pivot)
                j--;
            if (i <= j)
                swap(&shapes[i++], &shapes[j--]);
        }
        low = j < rank ? i : low;
        high = rank < i ? j : high;
    }
}

void mn_pick_evenly(mn_shape *shapes, uint32_t count, uint32_t wanted) {
    if (wanted >= count)
        return;
    mn_shape mean = mean_of(shapes, count);
    if (wanted == 1) {
        for (uint32_t i = 1; i < count; i++)
            if (squared_distance(&shapes[i], &mean) < squared_distance(shapes, &mean))
                swap(shapes, &shapes[i]);
        return;
    }
    uint32_t half = wanted / 2, border = (uint32_t)((uint64_t)count * half / wanted);
    // The way round is the shapes' own, so that a mirrored groom gets the same guides.
    split_at(shapes, count, border, mean.axis,
             shapes->place[mean.axis] < mean.place[mean.axis] ? 1 : -1);
    mn_pick_evenly(shapes, border, half);
    mn_pick_evenly(shapes + border, count - border, wanted - half);
    for (uint32_t i = 0; i < wanted - half; i++)
        swap(&shapes[half + i], &shapes[border + i]);
}

static int by_kin(const void *a, const void *b) {
    const mn_shape *p = a, *q = b;
    return p->kin != q->kin ? p->kin - q->kin : (p->id > q->id) - (p->id < q->id);
}

void mn_pick_by_kin(mn_shape *shapes, uint32_t count, uint32_t wanted) {
    qsort(shapes, count, sizeof *shapes, by_kin);
    uint32_t kins = 0, picked = 0;
    for (uint32_t i = 0; i < count; i++)
        kins += !i || shapes[i].kin != shapes[i - 1].kin;
    if (wanted < kins || wanted >= count) {
        mn_pick_evenly(shapes, count, wanted);
        return;
    }
    for (uint32_t first = 0, end = 0, seen = 1; first < count; first = end, seen++) {
        while (end < count && shapes[end].kin == shapes[first].kin)
            end++;
        uint32_t share =
            seen + (uint32_t)((uint64_t)(wanted - kins) * (end - seen) / (count - kins)) - picked;
        mn_pick_evenly(shapes + first, end - first, share);
        for (uint32_t i = 0; i < share; i++)
            swap(&shapes[picked++], &shapes[first + i]);
    }
}

void mn_arrange_tree(mn_shape *shapes, uint32_t count) {
    if (count < 2)
        return;
    uint32_t middle = count / 2, axis = mean_of(shapes, count).axis;
    split_at(shapes, count, middle, axis, 1);
    shapes[middle].axis = axis;
    mn_arrange_tree(shapes, middle);
    mn_arrange_tree(shapes + middle + 1, count - middle - 1);
}

// The squared distance to the nearest shape, or to any that is nearer than the root of `enough`.
static float gap_from(const mn_shape *tree, uint32_t count, const mn_shape *sought, float enough,
                      float least) {
    if (!count || least < enough)
        return least;
    uint32_t before = count / 2, after = count - before - 1;
    const mn_shape *middle = tree + before;
    float across = sought->place[middle->axis] - middle->place[middle->axis];
    least = gap_from(across < 0 ? tree : middle + 1, across < 0 ? before : after, sought, enough,
                     least);
    if (across * across >= least || least < enough)
        return least;
    return gap_from(across < 0 ? middle + 1 : tree, across < 0 ? after : before, sought, enough,
                    f_min(least, squared_distance(sought, middle)));
}

void mn_pick_strays(mn_shape *shapes, uint32_t count, uint32_t picked, uint32_t wanted) {
    mn_arrange_tree(shapes, picked);
    uint32_t end = picked; // of those that may be strays
    for (uint32_t i = picked; i < count; i++) {
        float enough = well_led * well_led * shapes[i].length * shapes[i].length;
        shapes[i].gap = gap_from(shapes, picked, &shapes[i], enough, FLT_MAX);
        if (shapes[i].gap >= enough)
            swap(&shapes[i], &shapes[end++]);
    }
    uint32_t next = picked;
    for (; next < u_min(picked + wanted, end); next++) {
        uint32_t farthest = next;
        for (uint32_t i = next; i < end; i++) {
            shapes[i].gap = f_min(shapes[i].gap, squared_distance(&shapes[i], &shapes[next - 1]));
            farthest = shapes[i].gap > shapes[farthest].gap ? i : farthest;
        }
        swap(&shapes[next], &shapes[farthest]);
    }
    if (next < picked + wanted)
        mn_pick_evenly(shapes + next, count - next, picked + wanted - next);
}

// One more than can lead, to measure their weights against.
typedef struct neighbours {
    const mn_shape *shapes[MOST_LEADERS + 1];
    float squares[MOST_LEADERS + 1];
} neighbours;

// What is added to the squared distance of a leader that is not tied as its follower is.
static float mismatch(const mn_shape *leader, const mn_shape *follower) {
    float pins = f_min(fabsf((float)(leader->pin - follower->pin)), 10);
    float size = 3 * f_max(follower->length, leader->length);
    return size * size * ((float)(leader->kin != follower->kin) + 0.01f * pins);
}

static void search(const mn_shape *tree, uint32_t count, const mn_shape *sought,
                   neighbours *found) {
    if (!count)
        return;
    uint32_t before = count / 2, after = count - before - 1;
    const mn_shape *middle = tree + before;
    float across = sought->place[middle->axis] - middle->place[middle->axis];
    search(across < 0 ? tree : middle + 1, across < 0 ? before : after, sought, found);
    if (across * across >= found->squares[MOST_LEADERS])
        return;
    float square = squared_distance(sought, middle);
    if (middle->kin | sought->kin)
        square += mismatch(middle, sought);
    for (int i = MOST_LEADERS; i >= 0 && square < found->squares[i]; i--) {
        if (i < MOST_LEADERS) {
            found->shapes[i + 1] = found->shapes[i];
            found->squares[i + 1] = found->squares[i];
        }
        found->shapes[i] = middle;
        found->squares[i] = square;
    }
    search(across < 0 ? middle + 1 : tree, across < 0 ? after : before, sought, found);
}

// The weights are Franke and Nielson's (1980), which reach zero just as a leader gives way to the
// next.
mn_lead mn_find_lead(const mn_shape *tree, uint32_t count, const mn_shape *follower) {
    neighbours found = {{NULL}, {FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX}};
    search(tree, count, follower, &found);
    mn_lead lead = {0};
    float nearest = f_max(found.squares[0], 1e-20f), sum = 0;
    float horizon = 0.999f * sqrtf(nearest / f_max(found.squares[MOST_LEADERS], nearest));
    for (int i = 0; i < MOST_LEADERS && found.shapes[i]; i++) {
        float nearness = sqrtf(nearest / f_max(found.squares[i], nearest)) - horizon;
        bool alike = i == 0 || v3_dot(found.shapes[i]->heading, follower->heading) > 0.5f;
        alike &= mismatch(found.shapes[i], found.shapes[0]) == 0;
        lead.ids[i] = found.shapes[i]->id;
        bool counts = nearness * nearness > least_weight * sum;
        lead.weights[i] = alike && counts ? nearness * nearness : 0;
        sum += lead.weights[i];
    }
    // A longer strand that turns through the same angle moves farther.
    for (int i = 0; i < MOST_LEADERS && found.shapes[i]; i++)
        lead.weights[i] *=
            (follower->carried ? 1 : f_min(follower->length / found.shapes[i]->length, 1.5f)) / sum;
    return lead;
}
