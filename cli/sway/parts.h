// What Mane made of a drawing, for a person to check and touch up.
#ifndef CLI_SWAY_PARTS_H
#define CLI_SWAY_PARTS_H

#include "cli/system/drafts.h"

#include <mane/scene_rig.h>

// The canvas at rest, white where hair shows and black elsewhere, for `free`.
uint8_t *draw_hair_mask(const mane_sprite_rig *rig);

// The layers as an OpenRaster file, whose names hold their motion. `frame` is the canvas as drawn.
bool write_parts(const mane_sprite_rig *rig, const uint8_t *frame, const struct draft *draft);

#endif
