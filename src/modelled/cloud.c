#include "modelled/cloud.h"

#include "character/pieces.h"
#include "fit/implied_head.h"
#include "modelled/modelled.h"

// In head radii: the size of a cell, the gaps within which hair lies on top of the skull and clings
// to its sides, and how far below the hairline a cap may reach behind.
static const float cell_size = 0.1f, lying_gap = 0.4f, clinging_gap = 0.13f, nape = 0.35f;
// The share of a piece's area that makes it a cap, if that lies on the scalp.
static const float cap_share = 0.7f;
// Motes this many cells apart touch. A wider gap is crossed only where there is no other way.
static const float touching = 1.9f, jump_cost = 1e4f;
// Crossing to or from a cap costs this many times the depth below the crown, so that hair hangs
// from the highest place at which it touches one.
static const float crossing_cost = 1.3f;

// In head radii, how far a point is from lying on the scalp. It is 0 or less if it does.
static float off_scalp(const mn_wearer *wearer, vec3 point, bool in_cap) {
    const mane_head *head = &wearer->head;
    vec3 own = head_point(head, point), skull;
    if (v3_length(own) > FARTHEST_CHIN)
        return v3_length(own);
    float reach = mn_skull_toward(wearer, point, &skull)
                      ? v3_distance(skull, head->center) / head->radius
                      : mn_skull_reach(v3_unit(own));
    float gap = v3_length(own) - reach, below = -mn_above_hairline(own);
    if (in_cap)
        return f_max(gap - lying_gap, below - nape * smooth_step(v3_unit(own).z, 0.7f, 0.3f));
    return f_max(gap - f_lerp(clinging_gap, lying_gap, smooth_step(own.y, -0.2f, 0.4f)), below);
}

static bool find_caps(mn_hair_cloud *cloud, const mn_wearer *wearer,
                      const mane_allocator *allocator) {
    const mane_mesh *hair = cloud->hair;
    mn_ranked *places = MN_NEW(allocator, mn_ranked, hair->vertex_count);
    uint32_t *pieces = MN_NEW(allocator, uint32_t, hair->vertex_count);
    float *surplus = MN_NEW(allocator, float, hair->vertex_count); // of area on the scalp
    cloud->in_cap = MN_NEW(allocator, bool, hair->vertex_count);
    bool found = places && pieces && surplus && cloud->in_cap;
    if (found) {
        for (uint32_t i = 0; i < hair->vertex_count; i++)
            places[i] = place_of_vertex(hair, i, 0);
        mn_find_pieces(hair, places, pieces);
        for (uint32_t i = 0; i < hair->triangle_count; i++)
            surplus[pieces[hair->indices[3 * (size_t)i]]] +=
                v3_length(area_vector(hair, i)) *
                (off_scalp(wearer, middle_of(hair, i), true) <= 0 ? 1 - cap_share : -cap_share);
        for (uint32_t i = 0; i < hair->vertex_count; i++)
            cloud->in_cap[i] = surplus[pieces[i]] > 0;
    }
    mn_release(allocator, places);
    mn_release(allocator, pieces);
    mn_release(allocator, surplus);
    return found;
}

static bool file_mote(void *context, const mn_place_on *place) {
    mn_hair_cloud *cloud = context;
    bool in_cap = cloud->in_cap[cloud->hair->indices[3 * (size_t)place->triangle]];
    uint32_t known = cloud->cells.count, at = mn_cell_add(&cloud->cells, place->point, in_cap);
    if (at == MANE_NONE)
        return false;
    mn_mote *mote = &cloud->motes[at];
    if (at == known)
        *mote = (mn_mote){place->point, .parent = at, .in_cap = in_cap};
    cloud->counts[at] = at == known ? 1 : cloud->counts[at] + 1;
    mote->point = v3_lerp(mote->point, place->point, 1 / (float)cloud->counts[at]);
    return true;
}

// Hair that touches the scalp nowhere is rooted where it comes nearest.
static void find_roots(mn_hair_cloud *cloud, const mn_wearer *wearer) {
    double least = INFINITY;
    for (uint32_t i = 0; i < cloud->cells.count; i++) {
        cloud->costs[i] = off_scalp(wearer, cloud->motes[i].point, cloud->motes[i].in_cap);
        least = fmin(least, cloud->costs[i]);
    }
    double limit = least > 0 ? least + cell_size : 0;
    for (uint32_t i = 0; i < cloud->cells.count; i++) {
        cloud->costs[i] = cloud->costs[i] <= limit ? 0 : INFINITY;
        cloud->waiting[i] = i;
    }
}

// Dijkstra's (1959) search, over all pairs, so that loose pieces are reached too.
static void find_ways(mn_hair_cloud *cloud, const mane_head *head) {
    float crown = head->center.y + head->radius;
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
            if (mote->in_cap != cloud->motes[from].in_cap)
                cost += crossing_cost * f_max(crown - mote->point.y, 0);
            if (cost < cloud->costs[to]) {
                cloud->costs[to] = cost;
                *mote = (mn_mote){mote->point, cloud->motes[from].along + gap, from, mote->in_cap};
            }
            next = cloud->costs[to] < cloud->costs[cloud->waiting[next]] ? k : next;
        }
    }
}

bool mn_hair_cloud_fill(mn_hair_cloud *cloud, const mane_mesh *hair, const mn_wearer *wearer,
                        const mane_allocator *allocator) {
    cloud->hair = hair;
    if (!find_caps(cloud, wearer, allocator))
        return false;
    mn_fill_cells(&cloud->cells, hair, cell_size * wearer->head.radius, file_mote, cloud);
    find_roots(cloud, wearer);
    find_ways(cloud, &wearer->head);
    return true;
}

float mn_hair_cloud_along(const mn_hair_cloud *cloud, uint32_t vertex) {
    vec3 point = cloud->hair->positions[vertex];
    float size = cloud->cells.size, sum = 0, total = 1e-30f;
    for (int i = 0; i < 27; i++) {
        int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        uint32_t at =
            mn_cell_find(&cloud->cells, v3_step(point, v3((float)x, (float)y, (float)z), size),
                         cloud->in_cap[vertex]);
        if (at == MANE_NONE)
            continue;
        float near = f_max(1.4f - v3_distance(point, cloud->motes[at].point) / size, 1e-2f);
        sum += near * near * cloud->motes[at].along;
        total += near * near;
    }
    return sum / total;
}
