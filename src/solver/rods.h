// The hidden rods that carry a hair's bundles. Bundles that share a strand share a rod, which is
// the mean of their strands from the last pin before them out to the tips.
#ifndef MN_RODS_H
#define MN_RODS_H

#include "solver/guides.h"
#include "solver/obstacle.h"

enum { MN_ROD_SAMPLES = 48 };

typedef struct mn_rod {
    uint32_t samples[MN_ROD_SAMPLES], sample_count; // the strands that it is the mean of
    uint32_t approach; // how many of its segments come before its first bundle
    uint32_t slot;     // its batch × LANES + its lane
    float behind;      // the length of strand that comes before its root
} mn_rod;

// All is zero for a hair with no bundle.
typedef struct mn_rods {
    mn_rod *all;
    uint32_t *of_guides;  // the rod that carries each guide, counted from 1; or 0
    mane_groom *groom;    // a strand for each, as wide as its bundles are
    mn_guides guides;     // those, packed
    mn_girth *girths;     // per segment of that
    mn_carrier *carriers; // per lane of those, as of the step or the reading in hand
} mn_rods;

// Makes the rods of `guides`, which were made from `def`, and fastens those to them. False if
// memory is out. The caller releases the arrays either way.
bool mn_rods_create(mn_rods *rods, const mn_guides *guides, const mn_guides_def *def,
                    const mane_allocator *allocator);

// Works out their links again, as mn_guides_relink does.
void mn_rods_relink(mn_rods *rods, const mn_guides_def *def);

// Lays them along `shown`, which is as much of the def's strands as there now is. Each segment
// stays turned from its groomed direction as it was.
void mn_rods_reshape(mn_rods *rods, const mn_guides *guides, const mn_guides_def *def,
                     const mane_strands *shown);

// Writes a batch's carriers, `share` of the way through the last step.
typedef void mn_find_carriers_fn(const mn_guides *rods, uint32_t batch, const vec3 *vertices,
                                 float share, mn_carrier *carriers);
MN_WIDE_DECLARE(mn_find_carriers_fn, mn_find_carriers);

// Sets how much of its radius each segment of a batch of rods keeps, by its body's solids at rest.
typedef void mn_fit_girths_fn(const mn_fastening *groomed, uint32_t count, const mn_solids *solids,
                              float metre, mn_girth *girths);
MN_WIDE_DECLARE(mn_fit_girths_fn, mn_fit_girths);

#endif
