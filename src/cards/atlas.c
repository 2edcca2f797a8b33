// Packs tiles on shelves, the tallest first. A shelf is filled by columns, in which short tiles
// stand on one another.
#include "cards/atlas.h"

#include "base/morton.h"

static uint32_t texels_for(float wanted, uint32_t atlas_size) {
    return (uint32_t)f_clamp(wanted, 3, (float)(atlas_size - 2 * MN_GUTTER));
}

static bool place(mn_tile **tiles, const mn_ranked *order, uint32_t count, uint32_t size,
                  float scale) {
    uint32_t shelf = 0, shelf_end = 0, column = 0, column_end = size, y = 0;
    for (uint32_t i = 0; i < count; i++) {
        mn_tile *tile = tiles[order[i].index];
        tile->width = texels_for(tile->size.x * tile->detail.x * scale, size);
        tile->height = texels_for(tile->size.y * tile->detail.y * scale, size);
        uint32_t width = tile->width + 2 * MN_GUTTER, height = tile->height + 2 * MN_GUTTER;
        if (y + height > shelf_end || column + width > size)
            column = column_end, y = shelf;
        if (column + width > size) {
            y = shelf = shelf_end;
            shelf_end += height;
            column = column_end = 0;
        }
        if (y + height > size)
            return false;
        tile->x = column + MN_GUTTER, tile->y = y + MN_GUTTER;
        column_end = u_max(column_end, column + width);
        y += height;
    }
    return true;
}

bool mn_pack_tiles(mn_tile **tiles, uint32_t count, uint32_t atlas_size, mn_workspace *workspace) {
    mn_ranked *order = MN_BORROW(workspace, mn_ranked, count);
    if (!order)
        return false;
    float area = 0;
    for (uint32_t i = 0; i < count; i++) {
        float height = tiles[i]->size.y * tiles[i]->detail.y;
        order[i] = (mn_ranked){mn_rank_of(-height), i};
        area += height * tiles[i]->size.x * tiles[i]->detail.x;
    }
    mn_sort_ranked(order, count);
    float scale = (float)atlas_size / sqrtf(f_max(area, 1e-30f));
    while (!place(tiles, order, count, atlas_size, scale))
        scale *= 0.99f;
    return true;
}
