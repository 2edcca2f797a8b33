#include "modelled/cloud.h"

#include "fit/implied_head.h"
#include "modelled/modelled.h"

// In head radii: the size of a cell, and the gaps within which hair lies on top of the skull, and
// clings to its sides.
static const float cell_size = 0.1f, lying_gap = 0.4f, clinging_gap = 0.13f;
// Motes this many cells apart touch. A wider gap is crossed only where there is no other way.
static const float touching = 1.9f, jump_cost = 1e4f;

static bool file_mote(void *context, const mn_place_on *place) {
    mn_hair_cloud *cloud = context;
    uint32_t known = cloud->cells.count, at = mn_cell_add(&cloud->cells, place->point, 0);
    if (at == MANE_NONE)
        return false;
    cloud->counts[at] = at == known ? 1 : cloud->counts[at] + 1;
    vec3 *mean = &cloud->motes[at].point;
    *mean = at == known ? place->point : v3_lerp(*mean, place->point, 1 / (float)cloud->counts[at]);
    return true;
}

// In head radii, how far a point is from lying on the scalp. It is 0 or less if it does.
static float off_scalp(const mn_wearer *wearer, vec3 point) {
    const mane_head *head = &wearer->head;
    vec3 own = head_point(head, point), skull;
    if (v3_length(own) > FARTHEST_CHIN)
        return v3_length(own);
    float reach = mn_skull_toward(wearer, point, &skull)
                      ? v3_distance(skull, head->center) / head->radius
                      : mn_skull_reach(v3_unit(own));
    float allowed = f_lerp(clinging_gap, lying_gap, smooth_step(own.y, -0.2f, 0.4f));
    return f_max(v3_length(own) - reach - allowed, -mn_above_hairline(own));
}

// Hair that touches the scalp nowhere is rooted where it comes nearest.
static void find_roots(mn_hair_cloud *cloud, const mn_wearer *wearer) {
    double least = INFINITY;
    for (uint32_t i = 0; i < cloud->cells.count; i++) {
        cloud->costs[i] = off_scalp(wearer, cloud->motes[i].point);
        least = fmin(least, cloud->costs[i]);
    }
    double limit = least > 0 ? least + cell_size : 0;
    for (uint32_t i = 0; i < cloud->cells.count; i++) {
        cloud->costs[i] = cloud->costs[i] <= limit ? 0 : INFINITY;
        cloud->motes[i].along = 0;
        cloud->motes[i].parent = cloud->waiting[i] = i;
    }
}

// Dijkstra's (1959) search, over all pairs, so that loose pieces are reached too.
static void find_ways(mn_hair_cloud *cloud) {
    uint32_t left = cloud->cells.count, next = 0;
    while (cloud->costs[next] > 0)
        next++;
    while (left) {
        uint32_t from = cloud->waiting[next];
        cloud->waiting[next] = cloud->waiting[--left];
        next = 0;
        for (uint32_t k = 0; k < left; k++) {
            uint32_t to = cloud->waiting[k];
            mn_mote *mote = &cloud->motes[to];
            float gap = v3_distance(mote->point, cloud->motes[from].point);
            double cost =
                cloud->costs[from] + (gap < touching * cloud->cells.size ? gap : jump_cost * gap);
            if (cost < cloud->costs[to]) {
                cloud->costs[to] = cost;
                *mote = (mn_mote){mote->point, cloud->motes[from].along + gap, from};
            }
            next = cloud->costs[to] < cloud->costs[cloud->waiting[next]] ? k : next;
        }
    }
}

void mn_hair_cloud_fill(mn_hair_cloud *cloud, const mane_mesh *hair, const mn_wearer *wearer) {
    mn_fill_cells(&cloud->cells, hair, cell_size * wearer->head.radius, file_mote, cloud);
    find_roots(cloud, wearer);
    find_ways(cloud);
}

float mn_hair_cloud_along(const mn_hair_cloud *cloud, vec3 point) {
    float size = cloud->cells.size, sum = 0, total = 1e-30f;
    for (int i = 0; i < 27; i++) {
        int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        uint32_t at =
            mn_cell_find(&cloud->cells, v3_step(point, v3((float)x, (float)y, (float)z), size));
        if (at == MANE_NONE)
            continue;
        float near = f_max(1.4f - v3_distance(point, cloud->motes[at].point) / size, 1e-2f);
        sum += near * near * cloud->motes[at].along;
        total += near * near;
    }
    return sum / total;
}
