// Paint on a salon's hair. Fine hair has it in the `paint` of mane_hair_strands. Locks have
// textures, in mane_salon_lock_paint.
#ifndef MANE_PAINT_H
#define MANE_PAINT_H

#include "mesh.h"
#include "salon.h"

#define MANE_MAX_SPRAY_COLORS 16

typedef struct mane_spray {
    uint32_t size;
    // Linear RGB. Several are a gradient, spread evenly from each strand's root to its tip.
    uint32_t color_count; // 1 to MANE_MAX_SPRAY_COLORS; 1
    mane_vec3 colors[MANE_MAX_SPRAY_COLORS];
    float opacity;  // in the middle of the brush: 0 to 1; 1
    float softness; // the share of the radius over which it fades out: 0 to 1; 0.5
    bool erase;     // take paint off; false
} mane_spray;
MANE_DEFAULT(mane_spray, mane_default_spray)

// `brush` may be NULL, for all the hair.
MANE_API mane_status mane_salon_spray(mane_salon *salon, const mane_brush *brush,
                                      const mane_spray *spray, mane_error *error);

// Valid as long as the salon is, and always up to date. NULL unless its strands are locks.
MANE_API const mane_lock_paint *mane_salon_lock_paint(const mane_salon *salon);

#endif
