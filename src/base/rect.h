// Boxes of whole pixels. The right and the bottom are just outside.
#ifndef MN_RECT_H
#define MN_RECT_H

#include "base/scalar.h"

#include <mane/render.h>

struct rect {
    int32_t left, top, right, bottom;
};

static inline bool rect_is_empty(struct rect r) { return r.left >= r.right || r.top >= r.bottom; }
static inline uint32_t rect_width(struct rect r) { return (uint32_t)(r.right - r.left); }
static inline uint32_t rect_height(struct rect r) { return (uint32_t)(r.bottom - r.top); }

static inline uint64_t rect_area(struct rect r) {
    return rect_is_empty(r) ? 0 : (uint64_t)rect_width(r) * rect_height(r);
}

static inline bool rect_holds(struct rect r, int32_t x, int32_t y) {
    return x >= r.left && x < r.right && y >= r.top && y < r.bottom;
}

// Where a pixel is in an array that covers the box by rows.
static inline size_t rect_index(struct rect r, int32_t x, int32_t y) {
    return (size_t)(y - r.top) * rect_width(r) + (size_t)(x - r.left);
}

// All zeros if they do not meet.
static inline struct rect rect_within(struct rect a, struct rect b) {
    struct rect both = {i_max(a.left, b.left), i_max(a.top, b.top), i_min(a.right, b.right),
                        i_min(a.bottom, b.bottom)};
    return rect_is_empty(both) ? (struct rect){0} : both;
}

static inline struct rect rect_around(struct rect a, struct rect b) {
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(a) ? b : a;
    return (struct rect){i_min(a.left, b.left), i_min(a.top, b.top), i_max(a.right, b.right),
                         i_max(a.bottom, b.bottom)};
}

static inline struct rect rect_with(struct rect r, int32_t x, int32_t y) {
    return rect_around(r, (struct rect){x, y, x + 1, y + 1});
}

static inline struct rect rect_grown(struct rect r, int32_t by) {
    return rect_is_empty(r) ? r
                            : (struct rect){r.left - by, r.top - by, r.right + by, r.bottom + by};
}

// The box round all that is not clear.
static inline struct rect rect_of_drawn(mane_texture image) {
    struct rect rect = {0};
    const uint8_t *pixel = image.pixels;
    for (int32_t y = 0; y < (int32_t)image.height; y++)
        for (int32_t x = 0; x < (int32_t)image.width; x++, pixel += 4)
            if (pixel[3])
                rect = rect_with(rect, x, y);
    return rect;
}

#endif
