// Which locks carry each vertex of a piece.
#include "sprite/locks.h"

// A soft nearest place, which does not jump on the inside of a bend.
static float place_along(const mn_lock *lock, vec2 point) {
    double sum = 0, total = 0, soft = lock->length / (2 * LOCK_SEGMENTS);
    for (int i = 0; i < LOCK_SEGMENTS; i++) {
        float share = v2_nearest_share(point, lock->rest[i], lock->rest[i + 1]);
        double far = v2_distance(point, v2_lerp(lock->rest[i], lock->rest[i + 1], share));
        double weight = soft * soft / (far * far + soft * soft);
        weight *= weight * weight;
        sum += weight * weight * ((float)i + share);
        total += weight * weight;
    }
    return (float)(sum / total);
}

// The cell that speaks for a vertex, which may lie outside the lock, or across a gap on another.
// 0 if the lock has none near.
static int32_t home_of(const mn_sketch *sketch, const mn_joints *joints, const uint8_t *nearness,
                       vec2 at) {
    int32_t reach = (int32_t)(1.5f * joints->step) / sketch->scale + 3, home = 0;
    float least = INFINITY;
    for (int32_t y = -reach; y <= reach; y++)
        for (int32_t x = -reach; x <= reach; x++) {
            int32_t cell = cell_at(sketch, v2_add(at, v2((float)x, (float)y)));
            if (!nearness[cell])
                continue;
            float gap = joints->near * (1 - (float)nearness[cell] / 255);
            float cost = v2_distance(at, cell_place(sketch, cell)) + 0.5f * gap;
            if (cost < least) {
                least = cost;
                home = cell;
            }
        }
    return home;
}

// Takes the strongest pulls, each less the next, so that a lock drops out without a step.
static void weigh(mn_tether *tether, const mn_layer *layer, const uint8_t *pulls, size_t stride) {
    float strongest[TETHER_LOCKS + 1] = {0}, total = 0;
    uint8_t locks[TETHER_LOCKS + 1] = {0};
    for (uint32_t k = 0; k < layer->lock_count; k++) {
        float pull = (float)pulls[k * stride];
        pull *= pull * pull;
        int place = TETHER_LOCKS;
        if (pull <= strongest[place])
            continue;
        for (; place && pull > strongest[place - 1]; place--) {
            strongest[place] = strongest[place - 1];
            locks[place] = locks[place - 1];
        }
        strongest[place] = pull;
        locks[place] = (uint8_t)k;
    }
    for (int k = 0; k < TETHER_LOCKS; k++) {
        tether->locks[k] = locks[k];
        total += tether->weights[k] = strongest[k] - 0.99f * strongest[TETHER_LOCKS];
    }
    for (int k = 0; k < TETHER_LOCKS && total > 0; k++)
        tether->weights[k] /= total;
}

// A vertex answers for the pixels round it, so it takes the least of their swing limits.
static float limit_near(const mn_finder *finder, vec2 point, float step) {
    mane_texture limits = finder->drawing->def->swing_limits;
    float level = 255;
    for (int y = -2; y <= 2 && limits.pixels; y++)
        for (int x = -2; x <= 2; x++) {
            float own =
                *stretched_pixel(finder, limits, v2_step(point, v2((float)x, (float)y), step / 4));
            level = own > 0 ? f_min(level, own) : level;
        }
    return level < 255 ? level * level / 256 : 0;
}

static void tether_piece(const mn_finder *finder, const mn_joints *joints, const mn_layer *layer,
                         uint32_t lock) {
    const mn_sketch *sketch = &finder->sketch;
    const mn_piece *piece = &layer->pieces[lock];
    size_t cells = (size_t)sketch->count;
    float scale = (float)sketch->scale, step = joints->step;
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        vec2 point = piece->rest[i], at = place_in_cells(sketch, point);
        mn_tether *tether = &piece->tethers[i];
        int32_t home = home_of(sketch, joints, joints->nearness + lock * cells, at);
        if (home)
            weigh(tether, layer, joints->pulls + home, cells);
        if (tether->weights[0] == 0)
            *tether = (mn_tether){.locks = {(uint8_t)lock}, .weights = {1}};
        for (int k = 0; k < TETHER_LOCKS && tether->weights[k] > 0; k++)
            tether->places[k] = place_along(&layer->locks[tether->locks[k]], point);
        tether->own_place = place_along(&layer->locks[lock], point);
        // Every corner of a lattice's cell answers for all that lies in it.
        float slack = home ? joints->slack.distances[home] * scale : INFINITY;
        tether->slack = slack_slope * f_clamp(slack - 0.8f * step, 0, 1e9f);
        float held = joints->held.distances[cell_at(sketch, at)] * scale - 1.6f * step - scale;
        float below = point.y - held_above(layer);
        tether->freedom = eased(f_min(held, below) / (3 * step));
        tether->limit = limit_near(finder, point, step);
    }
}

// A lock that ends among longer ones is carried by their wave, and has less of its own.
static float span_of(const mn_finder *finder, const mn_joints *joints, const mn_layer *layer,
                     const mn_lock *lock) {
    const mn_sketch *sketch = &finder->sketch;
    size_t tip = (size_t)cell_at(sketch, place_in_cells(sketch, lock->rest[LOCK_SEGMENTS]));
    float span = lock->length;
    for (uint32_t k = 0; k < layer->lock_count; k++) {
        float pull = (float)joints->pulls[k * (size_t)sketch->count + tip] / 255;
        span = f_max(span, f_lerp(lock->length, layer->locks[k].length, eased(1.5f * pull)));
    }
    return span;
}

void mn_tether_locks(const mn_finder *finder, const mn_joints *joints, mn_layer *layer) {
    for (uint32_t k = 0; k < layer->lock_count; k++) {
        layer->locks[k].span = span_of(finder, joints, layer, &layer->locks[k]);
        tether_piece(finder, joints, layer, k);
    }
}
