#include "cutter/picture.h"

enum { DIAGONAL = 4 };

static inline uint16_t lesser(uint16_t a, uint16_t b) { return a < b ? a : b; }

// No sum overflows, since a row's values are at most FAR_STEPS.
static void take_from(uint16_t *restrict row, const uint16_t *restrict other, int32_t count) {
    row[0] = lesser(row[0], other[0] + STEP);
    for (int32_t x = 1; x < count; x++)
        row[x] = lesser(row[x], lesser(other[x] + STEP, other[x - 1] + DIAGONAL));
    for (int32_t x = 1; x < count; x++)
        row[x - 1] = lesser(row[x - 1], other[x] + DIAGONAL);
}

// One pass goes down and to the right, and the other comes back.
void mn_measure_steps(uint16_t *steps, const mn_picture *picture, struct rect rect) {
    int32_t width = picture->width, count = rect.right - rect.left;
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        uint16_t *row = steps + y * width + rect.left;
        if (y > rect.top)
            take_from(row, row - width, count);
        for (int32_t x = 0, least = FAR_STEPS; x < count; x++)
            row[x] = (uint16_t)(least = i_min(row[x], least + STEP));
    }
    for (int32_t y = rect.bottom - 1; y >= rect.top; y--) {
        uint16_t *row = steps + y * width + rect.left;
        if (y < rect.bottom - 1)
            take_from(row, row + width, count);
        for (int32_t x = count - 1, least = FAR_STEPS; x >= 0; x--)
            row[x] = (uint16_t)(least = i_min(row[x], least + STEP));
    }
}
