// Filling the volume's grid, and feeling it.
#include "solver/obstacle_wide.h"
#include "solver/solver.h"
#include "solver/volume_wide.h"

#include <string.h>

// The share of its silhouette that hair takes out of the wind; fibres hide behind each other.
static const float wind_stopping = 0.05f;
// Sheltered air still stirs, and a wake closes within about this many metres.
static const float least_exposure = 0.2f, wake_length = 0.6f;

enum { LOOK_AHEAD = 12 }; // segments

// A deposit reads a third of a segment, in a pattern that the processor does not foresee.
WIDE void prefetch_motion(const mn_link *link, const mn_segment *segment) {
    wide_prefetch(&segment->orientation, sizeof(wq), true);
    wide_prefetch(&segment->velocity, sizeof(wv), true);
    wide_prefetch(&link->length, sizeof(wf), true);
    wide_prefetch(&link->mass, sizeof(wf), true);
}

void MN_WIDE(mn_deposit_batch)(const mn_volume *volume, uint32_t part, const mn_conditions *now,
                               const mn_batch *batch, const mn_link *links,
                               const mn_segment *segments, uint32_t segments_left, float width) {
    const mn_lattice *lattice = &volume->lattice;
    mn_deposit *deposits = volume->deposits + (size_t)part * volume->capacity;
    float per_metre = now->metre / lattice->cell;
    float per_length = width * per_metre * per_metre / lattice->cell;
    wv x = batch->root;
    uint32_t in_runs =
        u_min(batch->carried_count, batch->segment_count) / MN_CARRIED_RUN * MN_CARRIED_RUN;
    for (uint32_t i = 0; i < batch->segment_count; i++) {
        if (i + LOOK_AHEAD < segments_left)
            prefetch_motion(&links[i + LOOK_AHEAD], &segments[i + LOOK_AHEAD]);
        x = wv_step(x, wq_z_axis(segments[i].orientation), links[i].length);
        if (i < in_runs && i % MN_CARRIED_RUN != MN_CARRIED_RUN / 2)
            continue;
        wv coast = coast_of(now, &segments[i], x);
        cell at = cell_at(lattice, ahead_of(now, x, coast));
        cell_edges edges;
        find_edges(&edges, lattice, &at);
        wf whole =
            wf_where(at.inside, wf_scale(links[i].mass,
                                         i < in_runs ? MN_CARRIED_RUN * per_length : per_length));
        wf next = wf_mul(whole, at.share.x), own = wf_sub(whole, next);
        wv own_flow = wv_scale(coast, own), next_flow = wv_scale(coast, next);
        wf rows[LANES] = {own,  own_flow.x,  own_flow.y,  own_flow.z,
                          next, next_flow.x, next_flow.y, next_flow.z};
        wf_transpose(rows);
        for (uint32_t lane = 0; lane < batch->lane_count; lane++)
            for (int k = 0; k < 4; k++) {
                float *sum = (float *)&deposits[edges.nodes[lane] + edges.steps[k]];
                wf_store(sum, wf_step(wf_load(sum), rows[lane], wf_splat(edges.weights[k][lane])));
            }
    }
}

void MN_WIDE(mn_feel_crowd)(mn_sweep *sweep) {
    const mn_conditions *now = sweep->conditions;
    wv x = sweep->stems->root;
    for (uint32_t i = 0; i < sweep->count; i++) {
        mn_segment *segment = &sweep->segments[i];
        x = wv_step(x, wq_z_axis(segment->orientation), sweep->links[i].length);
        wv coast = coast_of(now, segment, x);
        crowd around = crowd_at(sweep->volume, ahead_of(now, x, coast));
        if (now->takes_density)
            segment->density = around.density;
        if (sweep->water_loads) {
            around.slope = wv_scale(around.slope, sweep->water_loads[i].fluff);
            sweep->airings[i].density = around.density;
        }
        segment->jostling = jostle(&around, wf_scale(segment->density, now->crowding), now);
        segment->velocity = wv_add(segment->velocity, rub(&around, coast, now));
        segment->shelter = wf_sub(wf_one(), around.exposure);
    }
}

// No deposit is made at a row's last node, so that nothing spills from one row into the next.
static void sum_deposits(const mn_volume *volume, size_t first, size_t end) {
    mn_deposit before = {0}, sum;
    for (size_t i = first; i < end; i++, before = sum) {
        wf total = wf_load((const float *)&volume->deposits[i]);
        for (size_t part = 1; part < volume->part_count; part++)
            total = wf_add(total,
                           wf_load((const float *)&volume->deposits[part * volume->capacity + i]));
        wf_store((float *)&sum, total);
        volume->nodes[i] = (mn_node){
            sum.own[0] + before.next[0],
            {sum.own[1] + before.next[1], sum.own[2] + before.next[2], sum.own[3] + before.next[3]},
            {0, 0, 0},
            1};
    }
}

static void find_slopes(const mn_volume *volume) {
    const mn_lattice *lattice = &volume->lattice;
    ptrdiff_t row = lattice->nx, layer = row * lattice->ny;
    for (ptrdiff_t z = 1; z + 1 < (ptrdiff_t)lattice->nz; z++)
        for (ptrdiff_t y = 1; y + 1 < (ptrdiff_t)lattice->ny; y++)
            for (ptrdiff_t x = 1; x + 1 < row; x++) {
                mn_node *node = &volume->nodes[z * layer + y * row + x];
                node->slope = v3_scale(v3(node[1].density - node[-1].density,
                                          node[row].density - node[-row].density,
                                          node[layer].density - node[-layer].density),
                                       0.5f);
            }
}

// Sets `passed` to the share of the wind that solids let through each node. A floor is no shelter.
static void find_openings(const mn_volume *volume, const mn_shelter *shelter, uint32_t first_row,
                          uint32_t end_row) {
    const mn_lattice *lattice = &volume->lattice;
    vec3 half =
        v3_scale(v3((float)lattice->nx, (float)lattice->ny, (float)lattice->nz), lattice->cell / 2);
    uint32_t count = select_near(&shelter->solids, wv_splat(v3_add(lattice->origin, half)),
                                 wf_splat(v3_length(half)));
    for (uint32_t row = first_row; row < end_row; row++)
        for (uint32_t x = 0; x < lattice->nx; x += LANES) {
            uint32_t y = row % lattice->ny, z = row / lattice->ny;
            wv place = {wf_offset(wf_lane_index(), (float)x), wf_splat((float)y),
                        wf_splat((float)z)};
            wv node = wv_step(wv_splat(lattice->origin), place, wf_splat(lattice->cell));
            wf distance = wf_zero();
            for (uint32_t i = 0; i < count; i++) {
                const mn_obstacle *solid = shelter->solids.near[i];
                if (solid->kind != MN_HALF_SPACE &&
                    wm_any(wf_less(least_distance(solid, node), wf_zero())))
                    distance = wf_min(distance, nearest_surface(solid, node).distance);
            }
            float open[LANES], *passed = volume->passed + (size_t)row * lattice->nx + x;
            wf_store(open, wf_saturate(wf_offset(wf_scale(distance, 1 / lattice->cell), 1)));
            memcpy(passed, open, u_min(LANES, lattice->nx - x) * sizeof *open);
        }
}

// One axis of a sweep downwind.
typedef struct march {
    ptrdiff_t first, step;
    float weight; // of the neighbour upwind along it
} march;

static march march_along(float wind, float sum, ptrdiff_t count, ptrdiff_t stride) {
    return wind < 0 ? (march){(count - 1) * stride, -stride, -wind / sum}
                    : (march){0, stride, wind / sum};
}

// Each node gets what its three neighbours upwind let through.
static void find_exposure(const mn_volume *volume, const mn_shelter *shelter) {
    const mn_lattice *lattice = &volume->lattice;
    vec3 wind = v3_unit(shelter->wind);
    float sum = fabsf(wind.x) + fabsf(wind.y) + fabsf(wind.z);
    march x = march_along(wind.x, sum, lattice->nx, 1);
    march y = march_along(wind.y, sum, lattice->ny, lattice->nx);
    march z = march_along(wind.z, sum, lattice->nz, (ptrdiff_t)lattice->nx * lattice->ny);
    float metres = lattice->cell / (sum * shelter->metre),
          closing = metres / (metres + wake_length);
    float most_lost = shelter->shielding * (1 - least_exposure);
    for (ptrdiff_t k = 0; k < (ptrdiff_t)lattice->nz; k++)
        for (ptrdiff_t j = 0; j < (ptrdiff_t)lattice->ny; j++) {
            ptrdiff_t at = x.first + y.first + j * y.step + z.first + k * z.step;
            float *passed = volume->passed, last = 1;
            for (uint32_t i = 0; i < lattice->nx; i++, at += x.step) {
                mn_node *node = &volume->nodes[at];
                float through = passed[at] / (1 + wind_stopping * metres * node->density);
                float entering = y.weight * (j ? passed[at - y.step] : 1) +
                                 z.weight * (k ? passed[at - z.step] : 1) + x.weight * last;
                node->exposure = 1 - most_lost * (1 - entering);
                last = passed[at] = entering * (through * (1 - closing)) + through * closing;
            }
        }
}

void MN_WIDE(mn_gather_rows)(const mn_volume *volume, const mn_shelter *shelter, uint32_t part) {
    const mn_lattice *lattice = &volume->lattice;
    uint32_t rows = lattice->ny * lattice->nz, parts = volume->part_count;
    uint32_t first = rows * part / parts, end = rows * (part + 1) / parts;
    sum_deposits(volume, (size_t)first * lattice->nx, (size_t)end * lattice->nx);
    if (shelter->shielding > 0)
        find_openings(volume, shelter, first, end);
}

void MN_WIDE(mn_resolve)(const mn_volume *volume, const mn_shelter *shelter) {
    find_slopes(volume);
    if (shelter->shielding > 0)
        find_exposure(volume, shelter);
}
