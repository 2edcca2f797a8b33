// The pictures and planes that a Photoshop layer is drawn with, and the limits on that work.
#ifndef SCENE_PSD_SURFACE_H
#define SCENE_PSD_SURFACE_H

#include "psd.h"

#define PSD_MOST_PIXELS (1 << 26)  // in one picture
#define PSD_MOST_WORK (1ULL << 33) // pixels passed over, in drawing all of a file

struct easel {
    const struct psd *psd;
    struct arena *arena; // drawing that fails reports here, and jumps as if memory had run out
    uint64_t work_left;
};

// sRGB with straight alpha. arena_release frees its pixels.
struct patch {
    struct rect rect;
    mane_rgba *pixels;
};

// How much of each pixel is covered, from 0 to 1.
struct plane {
    struct rect rect;
    float *values;
};

_Noreturn void easel_give_up(struct easel *easel, mane_status status, const char *cause);
void easel_spend(struct easel *easel, uint64_t work);

// Zeros for each pixel of a box.
void *easel_allocate(struct easel *easel, struct rect rect, size_t size);

static inline struct patch patch_create(struct easel *easel, struct rect rect) {
    return (struct patch){rect, easel_allocate(easel, rect, sizeof(mane_rgba))};
}

static inline struct plane plane_create(struct easel *easel, struct rect rect) {
    return (struct plane){rect, easel_allocate(easel, rect, sizeof(float))};
}

static inline uint8_t byte_of(float share) {
    return share > 0 ? (uint8_t)(share < 1 ? 255 * share + 0.5f : 255) : 0;
}

// The patch's alpha over another box.
struct plane plane_of_alpha(struct easel *easel, struct patch patch, struct rect rect);
// Multiplies the patch's alpha by a plane that covers it, and frees the plane.
void patch_cut(struct patch patch, struct plane plane);

void plane_invert(struct plane plane);
// Pushes the edge outward, with round corners.
void plane_widen(struct easel *easel, struct plane plane, float distance);
// Fades the edge over so many pixels to each side, by so many passes of a box filter.
void plane_blur(struct easel *easel, struct plane plane, float distance, int passes);

#endif
