#include "stage.h"

#include "cli/system/memory.h"
#include "cli/system/stopwatch.h"

#include <stdlib.h>

void stage_destroy(struct stage *stage) {
    mane_sprite_rig_destroy(stage->rig);
    free(stage->pixels[0]);
    free(stage->pixels[1]);
}

bool stage_pose(struct stage *stage, uint32_t frame) {
    double start = seconds_now(), time = frame / mane_sprite_rig_describe(stage->rig)->fps;
    bool ok = !mane_sprite_rig_set_time(stage->rig, time, NULL);
    stage->is_drawn[0] = stage->is_drawn[1] = false;
    stage->posing_seconds += seconds_now() - start;
    return ok;
}

const uint8_t *stage_draw(struct stage *stage, bool show_locks) {
    uint8_t **pixels = &stage->pixels[show_locks];
    if (stage->is_drawn[show_locks])
        return *pixels;
    const mane_sprite_rig_info *info = mane_sprite_rig_describe(stage->rig);
    mane_canvas canvas = mane_canvas_copy(info->canvas);
    canvas.show_locks = show_locks;
    size_t stride = (size_t)4 * canvas.width;
    if (!*pixels)
        *pixels = allocate(canvas.height, stride);
    double start = seconds_now();
    mane_error error;
    if (mane_sprite_draw(info->sprite, &canvas, *pixels, stride, &error)) {
        fail_with(info->name, &error);
        return NULL;
    }
    stage->drawing_seconds += seconds_now() - start;
    stage->is_drawn[show_locks] = true;
    return *pixels;
}
