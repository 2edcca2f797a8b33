#include "stage.h"

#include "base/vector.h"
#include "effects.h"

static bool create_sprite(struct sprite_rig *rig, const struct drawing *drawing) {
    mane_sprite_rig_info *info = &rig->info;
    mane_error error;
    mane_sprite_destroy(info->sprite);
    info->sprite = NULL;
    rig->time = 0;
    if (mane_sprite_create(&rig->def, &info->sprite, &error) ||
        mane_sprite_set_wind(info->sprite, info->wind, info->gust, &error) ||
        mane_sprite_set_clouds(info->sprite, info->clouds, &error))
        return fail_about(rig->arena, info->name, &error);
    for (uint32_t i = 0; i < drawing->count; i++) {
        const struct drawn_layer *layer = &drawing->layers[i];
        if (mane_sprite_add_layer(info->sprite, &layer->shown.def, &error)) {
            report_at(layer->source->node, "(%.100s) cannot be used: %s", layer->shown.name,
                      error.message);
            rig->arena->caller->error.status = error.status;
            return false;
        }
    }
    return true;
}

// Physics goes forward by at most a second at a call.
bool sprite_rig_pose(struct sprite_rig *rig, double time) {
    mane_error error;
    do {
        rig->time = fmin(time, rig->time + 0.5);
        if (mane_sprite_set_time(rig->info.sprite, rig->time, &error))
            return fail_about(rig->arena, rig->info.name, &error);
    } while (rig->time < time);
    return true;
}

// ---- The canvas ----

static box joined(box all, mane_vec2 low, mane_vec2 high) {
    if (low.x == high.x)
        return all;
    return box_with(box_with(all, v3(floorf(low.x), floorf(low.y), 0)),
                    v3(ceilf(high.x), ceilf(high.y), 0));
}

// Over all the frames, so that a picture is the same whichever others are drawn.
static bool measure(struct sprite_rig *rig, const struct drawing *drawing, box *all) {
    *all = box_empty();
    for (uint32_t i = 0; i < drawing->count; i++) {
        const mane_layer_def *def = &drawing->layers[i].shown.def;
        const mane_cut *cut = drawing->layers[i].shown.cut;
        mane_texture image = cut ? (mane_texture){cut->width, cut->height, NULL} : def->image;
        *all = joined(*all, def->at,
                      (mane_vec2){def->at.x + (float)image.width, def->at.y + (float)image.height});
    }
    if (all->low.x > all->high.x)
        return fail_in(rig->arena, "%s: no layer shows, so there is nothing to fit the size to",
                       rig->info.name);
    for (uint32_t frame = 0; frame <= rig->info.last_frame && !rig->info.keeps_canvas; frame++) {
        if (!sprite_rig_pose(rig, frame / rig->info.fps))
            return false;
        mane_vec2 low, high;
        mane_sprite_bounds(rig->info.sprite, &low, &high);
        *all = joined(*all, low, high);
    }
    return true;
}

static bool set_size(struct sprite_rig *rig, double width, double height) {
    if (fmax(width, height) > MANE_MAX_PICTURE_SIDE)
        return fail_in(rig->arena,
                       "%s: the picture would be %.0f by %.0f pixels, and the limit is %d a side",
                       rig->info.name, width, height, MANE_MAX_PICTURE_SIDE);
    rig->canvas.width = (uint32_t)fmax(width, 1);
    rig->canvas.height = (uint32_t)fmax(height, 1);
    return true;
}

static bool cannot_rewind(const struct sprite_rig *rig, const struct drawing *drawing) {
    bool has_physics = false;
    for (uint32_t i = 0; i < drawing->count; i++)
        has_physics |= drawing->layers[i].shown.def.physics;
    return has_physics && !rig->loop;
}

static bool fit_canvas(struct sprite_rig *rig, const struct drawing *drawing) {
    box all;
    if (!measure(rig, drawing, &all))
        return false;
    vec3 size = v3_scale(v3_sub(all.high, all.low), rig->canvas.scale);
    rig->canvas.origin = (mane_vec2){all.low.x, all.low.y};
    return set_size(rig, ceilf(size.x), ceilf(size.y)) &&
           (!cannot_rewind(rig, drawing) || create_sprite(rig, drawing));
}

// ---- Warnings ----

// Only what the user did not write: an effect that a name picked, or the locks that were found.
static void report_effect(struct sprite_rig *rig, const struct drawing *drawing, uint32_t index) {
    const mane_sprite_rig_layer *layer = &drawing->layers[index].shown;
    const mane_layer_def *def = &layer->def;
    struct arena *arena = rig->arena;
    uint32_t locks = 0;
    if (def->locks || def->physics)
        (void)mane_sprite_read_locks(rig->info.sprite, index, NULL, 0, &locks, NULL);
    if (locks || drawing->options->reads_names)
        report_warning(
            arena, "\"%s\" (%u by %u at %g, %g) gets %s%s", layer->name, def->image.width,
            def->image.height, def->at.x, def->at.y, describe_effect(def, arena),
            locks ? arena_print(arena, ", in %u lock%s", locks, locks > 1 ? "s" : "") : "");
}

static void report_effects(struct sprite_rig *rig, const struct drawing *drawing) {
    bool moves = rig->def.motion.key_count;
    for (uint32_t i = 0; i < drawing->count; i++) {
        const mane_layer_def *def = &drawing->layers[i].shown.def;
        moves |= def->effect != MANE_STILL || def->motion.key_count;
        if (def->effect != MANE_STILL)
            report_effect(rig, drawing, i);
    }
    if (!moves && !drawing->has_flat_picture)
        report_warning(rig->arena, "no layer moves; %s",
                       drawing->options->reads_names
                           ? "put a word such as hair, skirt or grass in a layer's name, or end "
                             "it in {sway: true}"
                           : "give one the key sway, classic or flutter");
}

bool sprite_rig_start(struct sprite_rig *rig, const struct drawing *drawing) {
    const uint32_t *size = rig->info.given_size;
    float scale = rig->canvas.scale;
    bool ok = size[0]
                  ? set_size(rig, roundf((float)size[0] * scale), roundf((float)size[1] * scale)) &&
                        create_sprite(rig, drawing)
                  : create_sprite(rig, drawing) && fit_canvas(rig, drawing);
    if (ok)
        report_effects(rig, drawing);
    return ok;
}
