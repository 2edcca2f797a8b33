#include "stage.h"

#include "cli/system/stopwatch.h"
#include "scene/base/srgb.h"

#include <stdlib.h>

static bool create_sprite(struct stage *stage, const struct drawing *drawing,
                          const struct options *options) {
    const struct sprite_rig *rig = stage->rig;
    mane_sprite_def def = mane_default_sprite_def();
    def.loop = rig->loop ? rig->duration : 0;
    def.motion = rig->motion;
    def.seed = rig->seed;
    def.threads = options->threads;
    def.simd = options->simd;
    mane_error error;
    mane_sprite_destroy(stage->sprite);
    stage->sprite = NULL;
    stage->time = 0;
    if (mane_sprite_create(&def, &stage->sprite, &error) ||
        mane_sprite_set_wind(stage->sprite, rig->wind, rig->gust, &error) ||
        mane_sprite_set_clouds(stage->sprite, rig->has_clouds ? &rig->clouds : NULL, &error))
        return fail_with(rig->name, &error);
    for (uint32_t i = 0; i < drawing->count; i++) {
        const struct drawn_layer *layer = &drawing->layers[i];
        if (mane_sprite_add_layer(stage->sprite, &layer->def, &error))
            return fail_at(layer->source->node, "(%.100s) cannot be used: %s",
                           layer_name(layer->source), error.message);
    }
    return true;
}

// Physics goes forward by at most a second at a call.
bool stage_pose(struct stage *stage, uint32_t frame) {
    double start = seconds_now(), time = frame / stage->rig->fps;
    mane_error error;
    do {
        stage->time = fmin(time, stage->time + 0.5);
        if (mane_sprite_set_time(stage->sprite, stage->time, &error))
            return fail_with(stage->rig->name, &error);
    } while (stage->time < time);
    stage->is_drawn[0] = stage->is_drawn[1] = false;
    stage->posing_seconds += seconds_now() - start;
    return true;
}

// ---- The canvas ----

static box joined(box all, mane_vec2 low, mane_vec2 high) {
    if (low.x == high.x)
        return all;
    return box_with(box_with(all, v3(floorf(low.x), floorf(low.y), 0)),
                    v3(ceilf(high.x), ceilf(high.y), 0));
}

// Over all the frames and not only those asked for, so that --frames changes no picture.
static bool measure(struct stage *stage, const struct drawing *drawing, box *all) {
    *all = box_empty();
    for (uint32_t i = 0; i < drawing->count; i++) {
        const mane_layer_def *def = &drawing->layers[i].def;
        *all = joined(
            *all, def->at,
            (mane_vec2){def->at.x + (float)def->image.width, def->at.y + (float)def->image.height});
    }
    if (all->low.x > all->high.x)
        return fail("%s: no layer shows, so there is nothing to fit the size to", stage->rig->name);
    for (uint32_t frame = 0; frame <= stage->rig->last_frame; frame++) {
        if (!stage_pose(stage, frame))
            return false;
        mane_vec2 low, high;
        mane_sprite_bounds(stage->sprite, &low, &high);
        *all = joined(*all, low, high);
    }
    stage->posing_seconds = 0;
    return true;
}

static bool set_size(struct stage *stage, double width, double height) {
    if (fmax(width, height) > MANE_MAX_PICTURE_SIDE)
        return fail("%s: the picture would be %.0f by %.0f pixels, and the limit is %d a side",
                    stage->rig->name, width, height, MANE_MAX_PICTURE_SIDE);
    stage->canvas.width = (uint32_t)fmax(width, 1);
    stage->canvas.height = (uint32_t)fmax(height, 1);
    return true;
}

static bool cannot_rewind(const struct sprite_rig *rig, const struct drawing *drawing) {
    bool has_physics = false;
    for (uint32_t i = 0; i < drawing->count; i++)
        has_physics |= drawing->layers[i].def.physics;
    return has_physics && !rig->loop;
}

static bool fit_canvas(struct stage *stage, const struct drawing *drawing,
                       const struct options *options) {
    box all;
    if (!measure(stage, drawing, &all))
        return false;
    vec3 size = v3_scale(v3_sub(all.high, all.low), stage->rig->scale);
    stage->canvas.origin = (mane_vec2){all.low.x, all.low.y};
    return set_size(stage, ceilf(size.x), ceilf(size.y)) &&
           (!cannot_rewind(stage->rig, drawing) || create_sprite(stage, drawing, options));
}

bool stage_create(struct stage *stage, const struct sprite_rig *rig, const struct drawing *drawing,
                  const struct options *options) {
    *stage = (struct stage){.rig = rig, .canvas = mane_default_canvas()};
    stage->canvas.scale = rig->scale;
    if (!rig->background.transparent)
        stage->canvas.background = rgba_from_linear(rig->background.color);
    if (!rig->size[0])
        return create_sprite(stage, drawing, options) && fit_canvas(stage, drawing, options);
    return set_size(stage, roundf((float)rig->size[0] * rig->scale),
                    roundf((float)rig->size[1] * rig->scale)) &&
           create_sprite(stage, drawing, options);
}

void stage_destroy(struct stage *stage) {
    mane_sprite_destroy(stage->sprite);
    free(stage->pixels[0]);
    free(stage->pixels[1]);
}

const uint8_t *stage_draw(struct stage *stage, bool show_locks) {
    uint8_t **pixels = &stage->pixels[show_locks];
    if (stage->is_drawn[show_locks])
        return *pixels;
    size_t stride = (size_t)4 * stage->canvas.width;
    if (!*pixels)
        *pixels = allocate(stage->canvas.height, stride);
    double start = seconds_now();
    mane_error error;
    stage->canvas.show_locks = show_locks;
    if (mane_sprite_draw(stage->sprite, &stage->canvas, *pixels, stride, &error)) {
        fail_with(stage->rig->name, &error);
        return NULL;
    }
    stage->drawing_seconds += seconds_now() - start;
    stage->is_drawn[show_locks] = true;
    return *pixels;
}
