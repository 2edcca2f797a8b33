// The nodes of a grid that strands pass thickly are solid, and the others take their distance from
// those by a chamfer transform (Borgefors, 1986).
#include "grow/mass.h"

#include "base/memory.h"
#include "groom/strands.h"

enum { SIDE = 64, BORDER = 6, NODES = SIDE * SIDE * SIDE };

static int node_at(int x, int y, int z) { return (z * SIDE + y) * SIDE + x; }

static vec3 in_cells(const mn_mass *mass, vec3 point) {
    return v3_scale(v3_sub(point, mass->origin), 1 / mass->cell);
}

// Leaves the length of hair at each node.
static void gather_lengths(const mn_mass *mass, const mane_strands *strands) {
    for (uint32_t strand = 0; strand < strands->count; strand++)
        for (uint32_t i = strands->offsets[strand] + 1; i < strands->offsets[strand + 1]; i++) {
            vec3 from = in_cells(mass, strands->points[i - 1]),
                 to = in_cells(mass, strands->points[i]);
            float length = v3_distance(from, to);
            for (int k = 0, pieces = 1 + (int)length; k < pieces; k++) {
                vec3 p =
                    v3_add(v3_lerp(from, to, ((float)k + 0.5f) / (float)pieces), v3_splat(0.5f));
                mass->distances[node_at((int)p.x, (int)p.y, (int)p.z)] += length / (float)pieces;
            }
        }
}

// Fills the gaps between strands, which the border leaves room for.
static void blur(float *lengths) {
    for (int stride = 1; stride < NODES; stride *= SIDE) {
        for (int node = 0; node + stride < NODES; node++)
            lengths[node] += lengths[node + stride];
        for (int node = NODES - 1; node >= stride; node--)
            lengths[node] += lengths[node - stride];
    }
}

// The length at the node of the average piece of hair.
static float usual_length(const float *lengths) {
    double sum = 1e-30, squares = 0;
    for (int node = 0; node < NODES; node++) {
        sum += lengths[node];
        squares += (double)lengths[node] * lengths[node];
    }
    return (float)(squares / sum);
}

// One sweep, forward or backward, over distances that are positive outside and negative inside.
static void sweep(float *distances, int way) {
    static const float steps[] = {0, 1, 1.414f, 1.732f};
    const int first = node_at(1, 1, 1), last = NODES - 1 - first;
    for (int node = way > 0 ? first : last; node >= first && node <= last; node += way) {
        float own = distances[node], least = fabsf(own);
        for (int k = 0; k < 13; k++) { // the neighbours that the sweep has passed
            int x = k % 3 - 1, y = k / 3 % 3 - 1, z = k / 9 - 1;
            float other = distances[node + way * node_at(x, y, z)],
                  step = steps[x * x + y * y + z * z];
            least = f_min(least, (other < 0) == (own < 0) ? fabsf(other) + step : step / 2);
        }
        distances[node] = own < 0 ? -least : least;
    }
}

bool mn_mass_build(mn_mass *mass, const mane_strands *strands, const mane_allocator *allocator) {
    if (!strands || !strands->count)
        return true;
    box bounds = box_of(strands->points, mn_point_count(strands));
    float reach = f_max(v3_largest(bounds.high), v3_largest(v3_scale(bounds.low, -1)));
    // Cells stay well above what floats can tell apart out there.
    mass->cell = f_max(v3_largest(box_size(bounds)) / (SIDE - 2 * BORDER), 1e-6f + 1e-5f * reach);
    mass->origin = v3_sub(box_center(bounds), v3_splat(mass->cell * (SIDE - 1) / 2));
    mass->distances = MN_NEW(allocator, float, NODES);
    if (!mass->distances)
        return false;
    gather_lengths(mass, strands);
    blur(mass->distances);
    float thick = 0.08f * usual_length(mass->distances);
    for (int node = 0; node < NODES; node++)
        mass->distances[node] = mass->distances[node] > thick ? -SIDE : SIDE;
    sweep(mass->distances, 1);
    sweep(mass->distances, -1);
    return true;
}

static float distance_at(const mn_mass *mass, vec3 p) {
    int x = (int)p.x, y = (int)p.y, z = (int)p.z;
    float rows[4];
    for (int k = 0; k < 4; k++) {
        const float *row = mass->distances + node_at(x, y + k % 2, z + k / 2);
        rows[k] = f_lerp(row[0], row[1], p.x - (float)x);
    }
    return f_lerp(f_lerp(rows[0], rows[1], p.y - (float)y),
                  f_lerp(rows[2], rows[3], p.y - (float)y), p.z - (float)z);
}

mn_touch mn_mass_touch(const mn_mass *mass, vec3 point, mn_touch ground) {
    if (!mass->distances)
        return ground;
    vec3 place = in_cells(mass, point), p = v3_min(v3_max(place, v3_splat(2)), v3_splat(SIDE - 3));
    float distance = (distance_at(mass, p) + v3_distance(place, p)) * mass->cell;
    if (distance >= ground.distance)
        return ground;
    float slopes[3];
    for (int axis = 0; axis < 3; axis++) {
        vec3 step = v3(axis == 0, axis == 1, axis == 2);
        slopes[axis] = distance_at(mass, v3_add(p, step)) - distance_at(mass, v3_sub(p, step));
    }
    return (mn_touch){distance, v3_unit_or(v3(slopes[0], slopes[1], slopes[2]), ground.normal)};
}
