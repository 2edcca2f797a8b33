// Saying what each region is. As in GrabCut (Rother, Kolmogorov and Blake, 2004), a cut of the
// graph and a model of each side's colours improve each other in turn. The face says where to
// start: hair is what frames it, and clothes are what lie under the chin.
#ifndef MN_FINDER_H
#define MN_FINDER_H

#include "cutter/cutter.h"
#include "cutter/palette.h"

// What is worked out for a region before any cut.
typedef struct mn_clue {
    vec2 place;       // on the face
    float marked;     // how many of its pixels are painted as hair, less those painted as not
    float frame;      // how surely it is of the hair that frames the face
    float bias;       // toward hair, apart from its colour, as log-odds
    bool may_be_skin; // it has the colour of skin in shadow
} mn_clue;

// The arrays have an item for each region, but for `ties`, which is for each border.
typedef struct mn_hair_finder {
    mane_cutter *cutter;
    const mn_regions *regions;
    mn_clue *clues;
    // How closely a region is joined to what is surely each of these, from 0 to 1.
    float *skin, *cloth, *scenery, *flowing, *wanted, *unwanted;
    float *odds, *leanings, *ties;
    bool *taken; // by the last cut
    bool *hair;
    uint32_t *patch, *seen; // for mn_gather_patch. With as many again, they are the cut's spare
    mn_palette palettes[4];
    float densities[3][MOST_SHADES]; // at each shade: for the cut, against it, and of clothes
} mn_hair_finder;

#define FOR_REGIONS(finder, i) for (uint32_t i = 1; (i) < (finder)->regions->count; (i)++)

// Colours count for more near the head, where they have to be told apart.
static inline float nearness_to_head(vec2 place) {
    return 1 / (4 + squared(skull_distance(place)));
}

// ---- graph.c ----

// Carries nearness from the regions that have some to those that are like them, with no line
// between. It falls by 1 over `range` units of flat colour. This uses `taken`.
void mn_spread(const mn_hair_finder *f, float *nearness, float range);

// Takes the regions whose odds outweigh what it costs to part them from their neighbours.
void mn_take_likely(const mn_hair_finder *f);

// Regions that are joined, and are on one side of the cut.
typedef struct mn_patch {
    uint32_t count;
    float area;        // in square units
    float frame, odds; // the means over that
    float openness;    // the share of its rim that crosses the cut with no line
    bool is_marked;
} mn_patch;

// Lists in `patch` the regions that are joined to one by borders with no more than so much ink, and
// notes them in `seen`.
mn_patch mn_gather_patch(const mn_hair_finder *f, uint32_t first, float most_ink);

// The log-odds of a region's colour. `clothed` is how likely clothes are at its place.
float mn_odds_of_color(const mn_hair_finder *f, uint32_t region, float clothed);

// ---- The steps, in order, each in a file of its own ----

void mn_find_clues(const mn_hair_finder *f);
void mn_find_hair(mn_hair_finder *f);
// Leaves the body's regions as those that are taken.
void mn_find_body(mn_hair_finder *f);

#endif
