// A drawing as a sprite in motion, and the canvas that it is drawn on.
#ifndef CLI_SWAY_STAGE_H
#define CLI_SWAY_STAGE_H

#include "cli/input/options.h"
#include "drawing.h"

// All zeros can be destroyed.
struct stage {
    const struct sprite_rig *rig;
    mane_sprite *sprite;
    mane_canvas canvas;
    double time;
    uint8_t *pixels[2]; // the picture, and that with its locks shown
    bool is_drawn[2];
    double posing_seconds, drawing_seconds;
};

bool stage_create(struct stage *stage, const struct sprite_rig *rig, const struct drawing *drawing,
                  const struct options *options);
void stage_destroy(struct stage *stage);

// Frames must come in order.
bool stage_pose(struct stage *stage, uint32_t frame);

// The present frame, which is drawn once however often it is asked for; or NULL after failing.
const uint8_t *stage_draw(struct stage *stage, bool show_locks);

#endif
