#include "cards/atlas.h"

#include "base/morton.h"

static uint32_t texels_for(float wanted, uint32_t atlas_size) {
    return (uint32_t)f_clamp(wanted, 3, (float)(atlas_size - 2 * MN_GUTTER));
}

// Tiles go from left to right, again and again, each as high up as those before it allow.
// `skyline` has room for the first free row of each column.
static bool place(mn_tile **tiles, const mn_ranked *order, uint32_t count, uint32_t size,
                  float scale, uint32_t *skyline) {
    memset(skyline, 0, size * sizeof *skyline);
    for (uint32_t i = 0, x = 0; i < count; i++) {
        mn_tile *tile = tiles[order[i].index];
        tile->width = texels_for(tile->size.x * tile->detail.x * scale, size);
        tile->height = texels_for(tile->size.y * tile->detail.y * scale, size);
        uint32_t width = tile->width + 2 * MN_GUTTER, height = tile->height + 2 * MN_GUTTER, y = 0;
        for (uint32_t end = x, sweeps = 0; end < x + width; end++) {
            if (x + width > size) {
                if (sweeps++)
                    return false;
                x = end = y = 0;
            }
            y = u_max(y, skyline[end]);
            if (y + height > size)
                x = end + 1, y = 0;
        }
        tile->x = x + MN_GUTTER, tile->y = y + MN_GUTTER;
        for (; width; width--)
            skyline[x++] = y + height;
    }
    return true;
}

bool mn_pack_tiles(mn_tile **tiles, uint32_t count, uint32_t atlas_size, mn_workspace *workspace) {
    mn_ranked *order = MN_BORROW(workspace, mn_ranked, count);
    uint32_t *skyline = MN_BORROW(workspace, uint32_t, atlas_size);
    if (!order || !skyline)
        return false;
    float area = 0;
    for (uint32_t i = 0; i < count; i++) {
        float height = tiles[i]->size.y * tiles[i]->detail.y;
        order[i] = (mn_ranked){mn_rank_of(-height), i};
        area += height * tiles[i]->size.x * tiles[i]->detail.x;
    }
    mn_sort_ranked(order, count);
    float scale = (float)atlas_size / sqrtf(f_max(area, 1e-30f));
    while (!place(tiles, order, count, atlas_size, scale, skyline))
        scale *= 0.99f;
    return true;
}
