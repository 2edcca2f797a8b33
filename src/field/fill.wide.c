// Filling a distance grid from its samples.
#include "field/field.h"

#include "base/wide.h"

#include <string.h>

// The nodes from `center` − reach to `center` + reach that lie from `low` up to `end`.
typedef struct span {
    int first, end;
} span;

static span span_around(float center, float reach, uint32_t low, uint32_t end) {
    return (span){(int)f_clamp(center - reach + 1, (float)low, (float)end),
                  (int)f_clamp(center + reach + 1, (float)low, (float)end)};
}

// The distance from a sample's patch of surface, in cells.
static float distance_from(const mn_sample *sample, vec3 node, float cell) {
    vec3 away = v3_scale(v3_sub(node, sample->position), 1 / cell);
    float height = v3_dot(away, sample->normal);
    float beside = sqrtf(f_max(v3_dot(away, away) - height * height, 0)) - 1.2f;
    if (beside <= 0)
        return height;
    // Far to the side of its nearest sample, a node is past an edge of the mesh.
    float distance = sqrtf(height * height + beside * beside);
    return height < -beside ? -distance : distance;
}

MN_WIDE_DECLARE(mn_fill_layers_fn, mn_fill_layers);

void MN_WIDE(mn_fill_layers)(const mn_grid *grid, uint32_t first, uint32_t end, float *nearest) {
    static const float lane_index[LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    size_t row = grid->nx + LANES, count = row * grid->ny * (end - first);
    float *squares = nearest, *owners = nearest + count;
    float reach = (float)grid->reach, unreached = reach * reach;
    for (size_t i = 0; i < count; i++)
        squares[i] = unreached;

    for (uint32_t i = 0; i < grid->sample_count; i++) {
        vec3 p = v3_scale(v3_sub(grid->samples[i].position, grid->origin), 1 / grid->cell);
        span zs = span_around(p.z, reach, first, end);
        if (zs.first == zs.end)
            continue;
        span ys = span_around(p.y, reach, 0, grid->ny), xs = span_around(p.x, reach, 0, grid->nx);
        wf owner = wf_splat((float)i);
        for (int x = xs.first; x < xs.end; x += LANES) {
            wf along_x = wf_square(wf_offset(wf_load(lane_index), (float)x - p.x));
            for (int z = zs.first; z < zs.end; z++)
                for (int y = ys.first; y < ys.end; y++) {
                    float dy = (float)y - p.y, dz = (float)z - p.z;
                    size_t at = ((z - first) * grid->ny + y) * row + x;
                    wf square = wf_offset(along_x, dy * dy + dz * dz), old = wf_load(squares + at);
                    wf_store(owners + at,
                             wf_select(wf_less(square, old), owner, wf_load(owners + at)));
                    wf_store(squares + at, wf_min(square, old));
                }
        }
    }

    for (uint32_t z = first; z < end; z++)
        for (uint32_t y = 0; y < grid->ny; y++) {
            size_t at = ((size_t)(z - first) * grid->ny + y) * row;
            int16_t *distances = grid->distances + ((size_t)z * grid->ny + y) * grid->nx;
            for (uint32_t x = 0; x < grid->nx; x++) {
                distances[x] = FIELD_FAR;
                if (squares[at + x] == unreached)
                    continue;
                vec3 node = v3_step(grid->origin, v3((float)x, (float)y, (float)z), grid->cell);
                float cells =
                    distance_from(&grid->samples[(uint32_t)owners[at + x]], node, grid->cell);
                distances[x] = (int16_t)floorf(cells * FIELD_UNITS_PER_CELL + 0.5f);
            }
        }
}
