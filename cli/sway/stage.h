// A rig's present frame, and the time that its frames have taken.
#ifndef CLI_SWAY_STAGE_H
#define CLI_SWAY_STAGE_H

#include <mane/scene_rig.h>

// All zeros can be destroyed.
struct stage {
    mane_sprite_rig *rig;
    uint8_t *pixels[2]; // the picture, and that with its locks shown
    bool is_drawn[2];
    double posing_seconds, drawing_seconds;
};

void stage_destroy(struct stage *stage);

// Frames must come in order.
bool stage_pose(struct stage *stage, uint32_t frame);

// The present frame, which is drawn once however often it is asked for; or NULL after failing.
const uint8_t *stage_draw(struct stage *stage, bool show_locks);

#endif
