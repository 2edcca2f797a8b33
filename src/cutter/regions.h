// A picture as a graph of small regions, each of one colour, whose borders follow its lines.
#ifndef MN_REGIONS_H
#define MN_REGIONS_H

#include "cutter/picture.h"

enum { MOST_SHADES = 400, INKED = 64 };

typedef struct mn_region {
    vec3 tone;
    vec2 middle;
    float area;     // pixels, with its share of the lines round it
    float rim;      // how many of them are at the picture's edge
    uint32_t shade; // the nearest in the palette
    uint32_t first; // of its borders, which end where the next region's start
} mn_region;

// Each border is listed twice, once from each side.
typedef struct mn_border {
    uint32_t other, twin; // the region beyond it, and the same border as that region lists it
    float length;         // pixels
    float ink;            // 0 to 1: how surely a line runs along it
} mn_border;

typedef struct mn_regions {
    uint8_t *ink;       // for each pixel: how surely it is part of a line
    uint32_t *owners;   // for each pixel: its region, or 0 if it is wholly clear
    int32_t ink_radius; // no line is wider than twice this
    uint32_t count;     // region 0 included, which has no borders
    mn_region *list;    // with one more, to end the last one's borders
    mn_border *borders;
    uint32_t shade_count;
    vec3 shades[MOST_SHADES];
    uint16_t
        nearest_shades[1 << 15]; // from 1, for each colour of 15 bits that has been asked about
} mn_regions;

// `unit` is the size of the picture's features, in pixels. `queue` has an item for each pixel.
// False if memory ran out. Release the regions in either case.
bool mn_make_regions(mn_regions *regions, const mn_picture *picture, float unit, int32_t *queue);
void mn_release_regions(mn_regions *regions, const mane_allocator *allocator);

uint32_t mn_nearest_shade(mn_regions *regions, mane_rgba pixel);

// ---- ink.c ----

// Fills `ink`. `spare` has three bytes for each pixel.
void mn_find_ink(uint8_t *ink, const mn_picture *picture, int32_t radius, uint8_t *spare);

// ---- min_cut.c ----

// Parts the regions into two sets at the least cost. A region's `leaning` is what it costs to leave
// it out, or if negative to take it in, and a border's `tie` is what it costs to part its regions.
// Both are used up. `taken` gets the answer, and `spare` has three items for each region.
void mn_min_cut(const mn_regions *regions, float *leanings, float *ties, bool *taken,
                uint32_t *spare);

#endif
