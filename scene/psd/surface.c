#include "surface.h"

#include "base/scalar.h"

enum { LEAST_WORK = 1 << 12 }; // so that a great many tiny pictures count too

_Noreturn void easel_give_up(struct easel *easel, mane_status status, const char *cause) {
    report_error(easel->arena, status, "%s", cause);
    longjmp(easel->arena->caller->unwind, 1);
}

void easel_spend(struct easel *easel, uint64_t work) {
    if (work > easel->work_left)
        easel_give_up(
            easel, MANE_ERROR_LIMIT,
            "the masks, clipping and effects are over the limit on work; merge some layers");
    easel->work_left -= work;
}

void *easel_allocate(struct easel *easel, struct rect rect, size_t size) {
    if (rect_area(rect) > PSD_MOST_PIXELS)
        easel_give_up(
            easel, MANE_ERROR_LIMIT,
            arena_print(easel->arena, "it is over the limit of %d pixels", PSD_MOST_PIXELS));
    easel_spend(easel, rect_area(rect) + LEAST_WORK);
    return arena_allocate(easel->arena, (size_t)rect_area(rect), size);
}

struct plane plane_of_alpha(struct easel *easel, struct patch patch, struct rect rect) {
    struct plane plane = plane_create(easel, rect);
    struct rect both = rect_within(patch.rect, rect);
    for (int32_t y = both.top; y < both.bottom; y++)
        for (int32_t x = both.left; x < both.right; x++)
            plane.values[rect_index(rect, x, y)] =
                (float)patch.pixels[rect_index(patch.rect, x, y)].a / 255;
    return plane;
}

void patch_cut(struct patch patch, struct plane plane) {
    mane_rgba *pixel = patch.pixels;
    for (int32_t y = patch.rect.top; y < patch.rect.bottom; y++)
        for (int32_t x = patch.rect.left; x < patch.rect.right; x++, pixel++)
            pixel->a = byte_of((float)pixel->a / 255 * plane.values[rect_index(plane.rect, x, y)]);
    arena_release(plane.values);
}

void plane_invert(struct plane plane) {
    for (size_t i = 0; i < rect_area(plane.rect); i++)
        plane.values[i] = 1 - plane.values[i];
}

// ---- Widening, by Danielsson's "Euclidean Distance Mapping" ----

// The way from a pixel to the nearest covered one. One that is partly covered counts as farther.
struct way {
    int16_t right, down;
    float lack, distance;
};

static void try_way(struct way *way, struct way other, int right, int down, float farthest) {
    if (other.distance > farthest || other.distance >= way->distance)
        return;
    other.right = (int16_t)(other.right + right);
    other.down = (int16_t)(other.down + down);
    other.distance =
        sqrtf((float)(other.right * other.right + other.down * other.down)) + other.lack;
    if (other.distance < way->distance)
        *way = other;
}

// `down` is the side on which the rows that are done lie.
static void sweep_row(struct way *row, int32_t width, int down, float farthest) {
    for (int32_t x = 0; down && x < width; x++)
        for (int right = -(x > 0); right <= (x + 1 < width); right++)
            try_way(&row[x], row[(ptrdiff_t)down * width + x + right], right, down, farthest);
    for (int32_t x = 1; x < width; x++)
        try_way(&row[x], row[x - 1], -1, 0, farthest);
    for (int32_t x = width - 2; x >= 0; x--)
        try_way(&row[x], row[x + 1], 1, 0, farthest);
}

void plane_widen(struct easel *easel, struct plane plane, float distance) {
    if (distance <= 0)
        return;
    size_t width = rect_width(plane.rect), height = rect_height(plane.rect);
    struct way *ways = easel_allocate(easel, plane.rect, sizeof *ways);
    easel_spend(easel, 4 * rect_area(plane.rect));
    for (size_t i = 0; i < width * height; i++) {
        float lack = plane.values[i] > 0.002f ? 1 - plane.values[i] : 1e6f;
        ways[i] = (struct way){0, 0, lack, lack};
    }
    for (size_t y = 0; y < height; y++)
        sweep_row(ways + y * width, (int32_t)width, y ? -1 : 0, distance + 1);
    for (size_t y = height; y-- > 1;)
        sweep_row(ways + (y - 1) * width, (int32_t)width, 1, distance + 1);
    for (size_t i = 0; i < width * height; i++)
        plane.values[i] = f_clamp(distance + 1 - ways[i].distance, 0, 1);
    arena_release(ways);
}

// ---- Blurring ----

// The sum of a line up to a place, where the line's end values go on for ever.
static double sum_to(const double *sums, int32_t count, double place) {
    int32_t whole = i_max(0, i_min((int32_t)floor(place), count - 1));
    return sums[whole] + (place - whole) * (sums[whole + 1] - sums[whole]);
}

static void blur_line(float *line, size_t stride, int32_t count, double radius, double *sums) {
    for (int32_t i = 0; i < count; i++)
        sums[i + 1] = sums[i] + line[(size_t)i * stride];
    for (int32_t i = 0; i < count; i++)
        line[(size_t)i * stride] =
            (float)((sum_to(sums, count, i + 1 + radius) - sum_to(sums, count, i - radius)) /
                    (2 * radius + 1));
}

void plane_blur(struct easel *easel, struct plane plane, float distance, int passes) {
    if (distance <= 0)
        return;
    size_t width = rect_width(plane.rect), height = rect_height(plane.rect);
    easel_spend(easel, 2 * (uint64_t)passes * rect_area(plane.rect));
    double *sums = arena_allocate(easel->arena, width + height + 1, sizeof *sums);
    double radius = (double)distance / passes;
    for (size_t y = 0; y < height; y++)
        for (int pass = 0; pass < passes; pass++)
            blur_line(plane.values + y * width, 1, (int32_t)width, radius, sums);
    for (size_t x = 0; x < width; x++)
        for (int pass = 0; pass < passes; pass++)
            blur_line(plane.values + x, width, (int32_t)height, radius, sums);
    arena_release(sums);
}
