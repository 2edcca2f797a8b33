#include "cutter/picture.h"

enum { DIAGONAL = 4 };

// Takes a row's distances from the row before it, and then along itself both ways.
static void sweep_row(uint16_t *row, const uint16_t *before, int32_t count) {
    for (int32_t x = 0; before && x < count; x++) {
        int32_t slant = i_min(before[i_max(x - 1, 0)], before[i_min(x + 1, count - 1)]);
        row[x] = (uint16_t)i_min(row[x], i_min(before[x] + STEP, slant + DIAGONAL));
    }
    for (int32_t x = 1, least = row[0]; x < count; x++)
        row[x] = (uint16_t)(least = i_min(row[x], least + STEP));
    for (int32_t x = count - 2, least = row[count - 1]; x >= 0; x--)
        row[x] = (uint16_t)(least = i_min(row[x], least + STEP));
}

void mn_measure_steps(uint16_t *steps, const mn_picture *picture, mn_rect rect) {
    int32_t width = picture->width, count = rect.right - rect.left;
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        uint16_t *row = steps + y * width + rect.left;
        sweep_row(row, y > rect.top ? row - width : NULL, count);
    }
    for (int32_t y = rect.bottom - 2; y >= rect.top; y--) {
        uint16_t *row = steps + y * width + rect.left;
        sweep_row(row, row + width, count);
    }
}
