#include "replay.h"

#include "assets.h"
#include "guess.h"

bool take_up_replay(struct scene *scene, struct hair *hair, const mane_groom *groom) {
    const mane_labels *labels = mane_groom_labels(groom);
    if (!node_child(hair->node, "replay"))
        hair->replay = labels->frame_count > 1 && !hair->fit.present;
    if (!hair->replay)
        return true;
    if (hair->is_saved)
        return fail_in(hair->arena,
                       "%s: a .mane file is made of simulated hair, or by mane convert",
                       hair->file);
    static const char *const refused[] = {"locks", "wetness", "fit"};
    for (size_t i = 0; i < COUNT(refused); i++)
        if (node_child(hair->node, refused[i]))
            return fail_at(node_child(hair->node, refused[i]),
                           "cannot go with hair that is replayed; replay: false simulates it");
    if (hair->reverse == REVERSE_BACKWARD)
        return fail_at(node_child(hair->node, "reverse"), "must be false or all in a replay");
    report_warning(hair->arena,
                   "%s is replayed, so no force or edit acts on it; replay: false simulates it",
                   hair->file);
    const struct unit *unit = likely_unit(mane_groom_strands(groom));
    if (unit && unit->scale == 1 && hair->placement.scale != 1)
        report_warning(hair->arena,
                       "%s seems to be in metres, as a bake is, and is still scaled by %g",
                       hair->file, hair->placement.scale);
    hair->replay_start = fmax(labels->start, 0);
    hair->replay_end = labels->end;
    if (!scene->has_fps && labels->frame_count > 1)
        scene->fps = fmin(fmax(fps_of(labels), 0.001), 10000);
    if (!scene->has_duration)
        scene->duration = fmin(fmax(labels->end + 1e-3 / scene->fps, 0), 86400);
    scene->has_fps = scene->has_duration = true;
    return true;
}

uint32_t first_replayed_frame(const struct scene *scene) {
    double start = INFINITY;
    for (uint32_t i = 0; i < scene->hair.count; i++)
        start = fmin(start, scene->hair.items[i].replay_start);
    double frame = round(start * scene->fps);
    return frame > 0 && frame <= scene_last_frame(scene) ? (uint32_t)frame : 0;
}

mane_groom *replayed_at(const struct hair *hair, double time) {
    mane_groom *groom = request_groom(hair->arena, hair->file, time, NULL);
    if (groom && place_groom(groom, hair, NULL))
        return groom;
    mane_groom_destroy(groom);
    return NULL;
}

static void spread_roots(struct replay *replay, const struct hair *hair,
                         const mane_strands *strands) {
    arena_release(replay->rest_points);
    replay->rest_points = NULL;
    if (strands->count != replay->root_count)
        return;
    replay->rest_points = arena_allocate(hair->arena, point_count(strands), sizeof(vec3));
    for (uint32_t strand = 0; strand < strands->count; strand++)
        for (uint32_t i = strands->offsets[strand]; i < strands->offsets[strand + 1]; i++)
            replay->rest_points[i] = replay->roots[strand];
}

bool replay_read(struct replay *replay, const struct hair *hair, double time, mane_dvec3 origin,
                 mane_strands *posed) {
    mane_groom_destroy(replay->frame);
    if (!(replay->frame = replayed_at(hair, time)))
        return false;
    *posed = mane_strands_copy(mane_groom_strands(replay->frame));
    if (!replay->roots) {
        replay->root_count = posed->count;
        replay->roots = arena_allocate(hair->arena, posed->count, sizeof(vec3));
        for (uint32_t i = 0; i < posed->count; i++)
            replay->roots[i] = strand_root(posed, i);
    }
    spread_roots(replay, hair, posed);
    affine shift = affine_identity();
    shift.origin = v3((float)-origin.x, (float)-origin.y, (float)-origin.z);
    mane_error error;
    return !mane_groom_transform(replay->frame, &shift, &error) ||
           fail_about(hair->arena, hair->file, &error);
}
