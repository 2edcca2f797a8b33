#include "period.h"

#include "replay.h"
#include "scene/keys/keys.h"
#include "scene/keys/motion.h"

#define MOST_HASTE 1.5  // a clip or an orbit is sped up by no more than this, to fit
#define SEAMLESS 1e-4f  // metres
#define PLAIN_JUMP 0.02 // metres: the ends of a clip that was made to loop are nearer than this
#define JUMPS "so the body jumps back, and the hair loops on the body"

static const struct node *key_of(const struct scene *scene, const char *key) {
    return node_child(root_of(scene), key);
}

static bool check_water(const struct scene *scene) {
    const struct node *wet = scene->emitters.count ? key_of(scene, "water")
                             : scene->pools.count  ? key_of(scene, "pools")
                                                   : NULL;
    for (uint32_t i = 0; !wet && i < scene->hair.count; i++)
        if (is_painted(&scene->hair.items[i].wetness))
            wet = node_child(scene->hair.items[i].node, "wetness");
    for (uint32_t i = 0; !wet && i < scene->edits.count; i++)
        if (scene->edits.items[i].kind == EDIT_SOAK)
            wet = scene->edits.items[i].node;
    return !wet || fail_at(wet, "cannot go with \"loop\", since " WATER_NEVER_REPEATS);
}

static bool check_edits(const struct scene *scene) {
    for (uint32_t i = 0; i < scene->edits.count; i++) {
        const struct edit *edit = &scene->edits.items[i];
        if (edit->kind >= EDIT_CUT && edit->time + edit->stroke.duration > 0)
            return fail_at(edit->node, "cannot be repeated, so with \"loop\" it must be at time 0 "
                                       "and have no duration");
    }
    return true;
}

static bool is_whole(double number) { return fabs(number - round(number)) < 2e-3; }

// The whole number of clips that is nearest to a time, but for one that is also whole in frames.
static double whole_clips(double seconds, double clip, double fps) {
    enum { MOST_TRIES = 8 };
    double nearest = fmax(round(seconds / clip), 1);
    for (int i = 0; i < MOST_TRIES; i++) {
        double count = nearest + (i % 2 ? -1 : 1) * floor((i + 1) / 2.0);
        if (count >= 1 && count * clip <= 2 * fmax(seconds, clip) && is_whole(count * clip * fps))
            return count;
    }
    return nearest;
}

static double natural_period(const struct scene *scene, double clip) {
    const struct body *body = &scene->body;
    double keyed = body->motion.count ? body->motion.items[body->motion.count - 1].time : 0;
    double seconds = scene->camera.orbit != 0 ? 360 / fabs(scene->camera.orbit) : scene->duration;
    seconds = fmax(seconds, keyed);
    if (clip > 0)
        seconds = clip * fmax(whole_clips(seconds, clip, scene->fps), ceil(keyed / clip - 1e-6));
    return fmax(round(fmin(seconds, LONGEST_TIME) * scene->fps), 1) / scene->fps;
}

// Gives the factor on a speed with which whole cycles fill the period.
static bool fit_cycle(const struct scene *scene, const struct node *key, const char *name,
                      double seconds, double *factor) {
    double count = fmax(round(scene->duration / seconds), 1);
    *factor = count * seconds / scene->duration;
    if (*factor > MOST_HASTE)
        return fail_at(key,
                       "takes %g s to come round, which is too long for a loop of %g s; "
                       "lengthen the duration, or leave it out",
                       seconds, scene->duration);
    if (fabs(*factor - 1) > 0.01)
        report_warning(scene->arena,
                       "%s takes %g s, and goes at %.3g times its speed to fit the "
                       "loop of %g s",
                       name, seconds, *factor, scene->duration);
    return true;
}

static bool fit_orbit(struct scene *scene) {
    double factor = 1, *orbit = &scene->camera.orbit;
    bool ok = *orbit == 0 || fit_cycle(scene, node_child(key_of(scene, "camera"), "orbit"),
                                       "the camera's orbit", 360 / fabs(*orbit), &factor);
    *orbit *= factor;
    return ok;
}

static void fit_steps(struct scene *scene) {
    double steps = fmax(ceil(scene->duration * scene->step_rate - 1e-6), 1);
    steps -= steps / scene->duration > (double[]){MN_WORLD_DEF_STEP_RATE}[1];
    scene->step_rate = steps / scene->duration;
}

// The same angle as `angle`, within half a turn of `near`.
static double turned_near(double angle, double near) {
    return angle + 360 * round((near - angle) / 360);
}

// A copy of a key, in the lap before or after, that is reached from `neighbour` the short way.
static struct motion_key lap_away(struct motion_key key, double seconds,
                                  const struct motion_key *neighbour) {
    key.time += seconds;
    key.rotation = (mane_dvec3){turned_near(key.rotation.x, neighbour->rotation.x),
                                turned_near(key.rotation.y, neighbour->rotation.y),
                                turned_near(key.rotation.z, neighbour->rotation.z)};
    key.reset = false;
    return key;
}

// As in a sprite's rig, the last key leads back to the first, if there is time between them.
static void lead_back(struct scene *scene) {
    struct body *body = &scene->body;
    uint32_t count = body->motion.count;
    if (count < 2)
        return;
    struct motion_key *first = body->motion.items, *last = first + count - 1;
    if (first->time < 0 || last->time > scene->duration ||
        last->time - first->time >= scene->duration)
        return;
    vec3 signs = v3_mul(first->scale, last->scale);
    first->teleport |= signs.x < 0 || signs.y < 0 || signs.z < 0;
    struct motion_key *keys = arena_allocate(scene->arena, count + 2, sizeof *keys);
    memcpy(keys + 1, first, count * sizeof *keys);
    keys[0] = lap_away(*last, -scene->duration, first);
    keys[count + 1] = lap_away(*first, scene->duration, last);
    body->motion.items = keys;
    body->motion.count += 2;
}

static void note_jumps(struct scene *scene, const struct playback *playback) {
    bool by_keys = poses_differ(pose_at(&scene->body, 0), pose_at(&scene->body, scene->duration));
    scene->body.jumps_back = by_keys || (playback && playback_travels(playback));
    if (by_keys)
        report_warning(scene->arena, "body.motion does not end as it starts, " JUMPS);
    if (playback && playback_gap(playback) > PLAIN_JUMP)
        report_warning(scene->arena, "the clip ends up to %.2g m from where it starts, " JUMPS,
                       playback_gap(playback));
}

static float gap_between(const mane_strands *a, const mane_strands *b) {
    float gap = point_count(a) == point_count(b) ? 0 : FLT_MAX;
    for (uint32_t i = 0; gap < FLT_MAX && i < point_count(a); i++)
        gap = f_max(gap, v3_distance(a->points[i], b->points[i]));
    return gap;
}

static void destroy_ends(void *ends) {
    mane_groom_destroy(((mane_groom **)ends)[0]);
    mane_groom_destroy(((mane_groom **)ends)[1]);
}

// Nothing acts on a bake, so it has to be a loop already. One frame is a loop of any length.
static bool check_replay(const struct scene *scene, const struct hair *hair) {
    if (hair->replay_end <= hair->replay_start)
        return true;
    if (hair->replay_start > 0 || fabs(hair->replay_end - scene->duration) > 0.5 / scene->fps)
        return fail_at(key_of(scene, "loop"), "runs from 0 to %g s, and %s from %g to %g s",
                       scene->duration, hair->file, hair->replay_start, hair->replay_end);
    mane_groom **ends = arena_hold(scene->arena, 2 * sizeof(mane_groom *), destroy_ends);
    if (!(ends[0] = replayed_at(hair, 0)) || !(ends[1] = replayed_at(hair, hair->replay_end)))
        return false;
    float gap = gap_between(mane_groom_strands(ends[0]), mane_groom_strands(ends[1]));
    arena_release(ends);
    return gap <= SEAMLESS ||
           fail_at(key_of(scene, "loop"),
                   "cannot close %s, which is replayed and does not end as it starts; bake it with "
                   "loop, or give replay: false",
                   hair->file);
}

// Makes some frames the whole shot. Edits before them are made at its start, and later ones never.
static void crop_to_frames(struct scene *scene, uint32_t first, uint32_t last) {
    double start = first / scene->fps;
    scene->duration = (last + 1 - first) / scene->fps;
    scene->preroll += start;
    scene->body.animation_start -= start;
    for (uint32_t i = 0; i < scene->body.motion.count; i++)
        scene->body.motion.items[i].time -= start;
    for (uint32_t i = 0; i < scene->air.blowers.count; i++) {
        scene->air.blowers.items[i].span.start -= start;
        scene->air.blowers.items[i].span.stop -= start;
    }
    scene->edits.count = count_reached(scene->edits.items, scene->edits.count, sizeof(struct edit),
                                       last / scene->fps);
    for (uint32_t i = 0; i < scene->edits.count; i++) {
        struct edit *edit = &scene->edits.items[i];
        if (edit->kind >= EDIT_CUT && edit->time + edit->stroke.duration <= start)
            edit->stroke.duration = 0;
        edit->time = fmax(edit->time - start, 0);
    }
}

bool fit_to_period(struct scene *scene, const struct playback *playback) {
    double clip = playback ? playback_duration(playback) : 0;
    if (scene->looped_frames[1])
        crop_to_frames(scene, scene->looped_frames[0], scene->looped_frames[1]);
    else if (!scene->has_duration)
        scene->duration = natural_period(scene, clip);
    uint32_t frames = scene_last_frame(scene);
    if (!frames) {
        scene->loop = false;
        return true;
    }
    if (!is_whole(scene->duration * scene->fps))
        report_warning(scene->arena,
                       "duration times fps is %g, so the loop takes %u whole frames, which is %g s",
                       scene->duration * scene->fps, frames, frames / scene->fps);
    scene->duration = frames / scene->fps;
    scene->air.def.period = (float)scene->duration;
    if (!check_water(scene) || !check_edits(scene) || !fit_orbit(scene) ||
        (clip > 0 &&
         !fit_cycle(scene, scene->body.animation, "the clip", clip, &scene->body.looped_speed)))
        return false;
    for (uint32_t i = 0; i < scene->hair.count; i++)
        if (scene->hair.items[i].replay && !check_replay(scene, &scene->hair.items[i]))
            return false;
    fit_steps(scene);
    lead_back(scene);
    note_jumps(scene, playback);
    return true;
}
