#include "render/bins.h"

#include "base/error.h"

#include <string.h>

enum { SHARES = 16 }; // of the items, for threads

typedef struct binning {
    const mn_patch *patches;
    uint32_t count, columns;
    size_t tiles;
    size_t *cursors;  // per share and tile
    mn_binned *items; // NULL while counting
} binning;

// A bit for each of the cells from `first` to `last` that lies in a row or column of tiles.
static uint16_t cells_within(uint32_t first, uint32_t last, uint32_t tile) {
    uint32_t start = tile * MN_TILE_CELLS;
    return (uint16_t)((2u << u_min(last - start, MN_TILE_CELLS - 1)) -
                      (1u << (u_max(first, start) - start)));
}

static void bin_share(void *context, uint32_t share, uint32_t worker) {
    (void)worker;
    const binning job = *(const binning *)context;
    size_t *cursors = job.cursors + share * job.tiles;
    uint32_t end = (uint32_t)((uint64_t)job.count * (share + 1) / SHARES);
    for (uint32_t i = (uint32_t)((uint64_t)job.count * share / SHARES); i < end; i++) {
        mn_patch patch = job.patches[i];
        for (uint32_t y = patch.top / MN_TILE_CELLS; y <= patch.bottom / MN_TILE_CELLS; y++)
            for (uint32_t x = patch.left / MN_TILE_CELLS; x <= patch.right / MN_TILE_CELLS; x++) {
                size_t place = cursors[y * job.columns + x]++;
                if (job.items)
                    job.items[place] =
                        (mn_binned){i, patch.depth, cells_within(patch.left, patch.right, x),
                                    cells_within(patch.top, patch.bottom, y)};
            }
    }
}

// Turns each share's counts into the places where it starts to write.
static void lay_out(mn_bins *bins, const binning *job) {
    size_t total = 0;
    bins->fullest = 0;
    for (size_t tile = 0; tile < job->tiles; tile++) {
        bins->starts[tile] = total;
        for (size_t share = 0; share < SHARES; share++) {
            size_t *cursor = &job->cursors[share * job->tiles + tile], count = *cursor;
            *cursor = total;
            total += count;
        }
        if (total - bins->starts[tile] > bins->fullest)
            bins->fullest = total - bins->starts[tile];
    }
    bins->starts[job->tiles] = total;
}

mane_status mn_fill_bins(mn_bins *bins, const mn_scene *scene, const mn_patch *patches,
                         uint32_t count, mn_workspace *workspace, mane_error *error) {
    binning job = {.patches = patches, .count = count, .columns = mn_tiles_along(scene->width)};
    job.tiles = (size_t)job.columns * mn_tiles_along(scene->height);
    bins->starts = MN_BORROW(workspace, size_t, (1 + SHARES) * job.tiles + 1);
    if (!bins->starts)
        return MN_OUT_OF_MEMORY(error);
    job.cursors = memset(bins->starts + job.tiles + 1, 0, SHARES * job.tiles * sizeof(size_t));
    mn_crew_for(&workspace->crew, bin_share, &job, SHARES);
    lay_out(bins, &job);
    bins->items = job.items = MN_BORROW(workspace, mn_binned, bins->starts[job.tiles]);
    if (!bins->items)
        return MN_OUT_OF_MEMORY(error);
    mn_crew_for(&workspace->crew, bin_share, &job, SHARES);
    return MANE_OK;
}
