#include "framing.h"

#include "scene/assets/measures.h"
#include "scene/assets/prop.h"
#include "scene/assets/replay.h"
#include "scene/keys/motion.h"

#define MARGIN 1.2f
#define HALF_LEAN_SPEED 2.0f // m/s of wind that takes hair about half way to streaming
enum { MOTION_SAMPLES = 64 };

static double sample_time(const struct scene *scene, int index) {
    return scene->duration * index / MOTION_SAMPLES;
}

// The way that the face looks for most of the scene, in the body's space.
static vec3 facing_of(const struct scene *scene, const struct assets *assets) {
    const mane_findings *found = assets->rig ? &assets->rig->findings : NULL;
    if (!found || !found->has_head)
        return v3(0, 0, 1);
    vec3 sum = found->head.facing;
    for (int i = 0; body_deforms(assets) && found->head_node != MANE_NONE && i <= MOTION_SAMPLES;
         i++)
        sum = v3_add(sum, playback_turn(assets->playback, sample_time(scene, i), found->head_node,
                                        found->head.facing));
    return v3_unit_or(v3_across(sum, v3(0, 1, 0)), v3(0, 0, 1));
}

// Whether the subject is a hair mesh that swings behind the head, which would hide it.
static bool is_seen_from_behind(const struct scene *scene, const struct assets *assets) {
    if (!assets->groom_count || !scene->hair.items->mesh)
        return false;
    const mane_head *head = mane_modelled_head(assets->modelled->made);
    const mane_strands *guides = mane_modelled_guides(assets->modelled->made);
    float ahead = 0;
    for (uint32_t i = 0; i < point_count(guides); i++) {
        vec3 offset = v3_sub(guides->points[i], head->center);
        ahead += v3_dot(offset, offset) * (v3_dot(offset, head->facing) + head->radius / 2);
    }
    return ahead < 0;
}

// The camera's axes, for a three-quarter view of the face. It stands on the
// windward side, so that the hair streams away from it.
static affine camera_axes(const struct scene *scene, vec3 facing) {
    vec3 side = v3_cross(v3(0, 1, 0), facing);
    side = v3_scale(side, v3_dot(scene->air.def.wind, side) > 0 ? -0.55f : 0.55f);
    vec3 back = v3_unit(v3_step(v3_add(side, v3(0, 0.12f, 0)), facing, 0.83f));
    back = q_rotate(pose_at(&scene->body, 0).rotation, back);
    vec3 right = v3_unit_or(v3_cross(v3(0, 1, 0), back), v3(1, 0, 0));
    return (affine){right, v3_cross(back, right), back, v3_splat(0)};
}

// Adds the groomed shape, and where wind and weight may take the tips. `to_view` takes the body's
// space to the view's, and `turn` the world's directions.
static box with_hair(box bounds, const struct scene *scene, const struct hair *hair,
                     const mane_strands *strands, const affine *to_view, const affine *turn) {
    vec3 wind = v3_scale(scene->air.def.wind, sqrtf(scene->air.def.drag));
    vec3 blown = affine_vector(turn, v3_scale(wind, 1 / (v3_length(wind) + HALF_LEAN_SPEED)));
    vec3 down = affine_vector(turn, v3_unit_or(scene->gravity, v3_splat(0)));
    for (uint32_t i = 0; i < point_count(strands); i++)
        bounds = box_with(bounds, affine_point(to_view, strands->points[i]));
    for (uint32_t i = 0; i < strands->count; i++) {
        vec3 root = affine_point(to_view, strand_root(strands, i));
        float length = (float)strand_length(strands, i) * v3_length(to_view->x);
        bounds = box_with(bounds, v3_step(root, blown, length));
        bounds = box_with(bounds, v3_step(root, down, length * (1 - hair->def.hold)));
    }
    return bounds;
}

// A replay brings its own motion, unless the scene's body has it too.
static box with_replay(box bounds, const struct scene *scene, const struct hair *hair,
                       const affine *turn) {
    enum { SAMPLES = 8 };
    mane_dvec3 start = pose_at(&scene->body, 0).position;
    vec3 origin = v3((float)start.x, (float)start.y, (float)start.z);
    for (int k = 1; scene->body.motion.count < 2 && !scene->body.animation && k <= SAMPLES; k++) {
        double since = (scene->duration - hair->replay_start) * k / SAMPLES;
        mane_groom *frame = replayed_at(hair, hair->replay_start + since);
        const mane_strands *strands = mane_groom_strands(frame);
        for (uint32_t i = 0; strands && i < point_count(strands); i++)
            bounds = box_with(bounds, affine_vector(turn, v3_sub(strands->points[i], origin)));
        mane_groom_destroy(frame);
    }
    return bounds;
}

// The head, and the mesh that lies about the guides.
static box with_modelled(box bounds, const mane_modelled *modelled, const affine *to_view) {
    const mane_head *head = mane_modelled_head(modelled);
    const mane_mesh *mesh = mane_modelled_mesh(modelled);
    const mane_influence *influences = mane_modelled_influences(modelled);
    bool on_head = false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (influences[i].bones[0] + 1u < mane_modelled_bone_count(modelled)) {
            bounds = box_with(bounds, affine_point(to_view, mesh->positions[i]));
            on_head |= v3_distance(mesh->positions[i], head->center) < 3 * head->radius;
        }
    vec3 center = affine_point(to_view, head->center);
    float reach = 1.4f * head->radius * v3_length(to_view->x);
    return on_head ? box_union(bounds, box_padded((box){center, center}, reach)) : bounds;
}

// The hair and the part of the body near its roots, which under a short cut is the face.
static box subject_bounds(const struct scene *scene, const struct assets *assets,
                          const struct model *body, box roots, const affine *to_view,
                          const affine *turn) {
    box bounds = box_empty();
    for (uint32_t i = 0; i < assets->groom_count; i++) {
        const mane_strands *strands = mane_groom_strands(assets->grooms[i]);
        bounds = with_hair(bounds, scene, &scene->hair.items[i], strands, to_view, turn);
        if (assets->modelled[i].made)
            bounds = with_modelled(bounds, assets->modelled[i].made, to_view);
        if (scene->hair.items[i].replay)
            bounds = with_replay(bounds, scene, &scene->hair.items[i], turn);
    }
    for (uint32_t i = 0; i < body->vertex_count; i++)
        if (v3_distance(body->positions[i], box_center(roots)) < v3_largest(box_size(roots)))
            bounds = box_with(bounds, affine_point(to_view, body->positions[i]));
    return box_padded(bounds, 1e-3f);
}

// The mesh's vertices in the pose that its hair is given in, which for a replay is the first.
static void read_hair_pose(const struct scene *scene, const struct assets *assets,
                           vec3 *positions) {
    if (scene->hair.items->replay)
        playback_read(assets->playback, scene->hair.items->replay_start, positions, NULL);
    else
        memcpy(positions, assets->body.positions, assets->body.vertex_count * sizeof *positions);
}

static vec3 mean_shift(const struct framing *framing, const struct scene *scene,
                       const struct assets *assets, double time) {
    uint32_t total = assets->body.vertex_count, count = 0;
    vec3 *from = arena_allocate(scene->arena, total, 2 * sizeof *from), *to = from + total,
         sum = v3_splat(0);
    read_hair_pose(scene, assets, from);
    playback_read(assets->playback, time, to, NULL);
    for (uint32_t i = 0; i < total; i++)
        if (v3_distance(from[i], framing->center) <= framing->radius) {
            sum = v3_add(sum, v3_sub(to[i], from[i]));
            count++;
        }
    arena_release(from);
    return v3_scale(sum, 1 / (float)u_max(count, 1));
}

static float distance_to_vertices(const struct model *model, vec3 point) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < model->vertex_count; i++)
        least = f_min(least, v3_distance(model->positions[i], point));
    return least;
}

// How far the anchor is from where it started, or with a clip from where it is at rest.
static vec3 travel_at(const struct framing *framing, const struct scene *scene,
                      const struct assets *assets, double time) {
    vec3 point = framing->anchor;
    if (body_deforms(assets))
        point = v3_add(point, mean_shift(framing, scene, assets, time));
    mane_pose start = pose_at(&scene->body, 0);
    affine then = pose_seen_from(start.position, start);
    affine now = pose_seen_from(start.position, pose_at(&scene->body, time));
    return v3_sub(affine_point(&now, point), affine_point(&then, framing->anchor));
}

// Widens the view to hold a short travel, or else has the camera follow. A clip may stray by its
// character's height, and is followed only across the ground, so that a roll or a jump is seen
// whole.
static box with_travel(box bounds, struct framing *framing, const struct scene *scene,
                       const struct assets *assets, const affine *turn) {
    box travel = box_empty(), rise = box_empty();
    for (int i = 0; i <= MOTION_SAMPLES; i++) {
        vec3 moved = travel_at(framing, scene, assets, sample_time(scene, i));
        travel = box_with(travel, affine_vector(turn, moved));
        rise = box_with(rise, affine_vector(turn, v3(0, moved.y, 0)));
    }
    float extent = v3_length(box_size(bounds));
    if (scene->body.animation)
        extent = f_max(extent, assets->rig->findings.height *
                                   size_of_scale(pose_at(&scene->body, 0).scale));
    if (v3_length(box_size(travel)) >= extent || scene->body.jumps_back) {
        framing->follows = !scene->camera.has_position && !scene->camera.has_target;
        framing->stays_level = scene->body.animation && v3_length(box_size(rise)) < extent;
        travel = framing->stays_level ? rise : (box){0};
    }
    return (box){v3_add(bounds.low, travel.low), v3_add(bounds.high, travel.high)};
}

static float distance_to_fit(const struct camera *camera, vec3 size) {
    float aspect = (float)camera->size[0] / (float)camera->size[1];
    float half_height = f_max(size.y, size.x / aspect) / 2;
    float half_fov = camera->fov * (float)(MN_PI / 360);
    float fitting = MARGIN * half_height / (float)(mn_sin(half_fov) / mn_cos(half_fov));
    return f_max(fitting + size.z / 4, size.z * 0.75f);
}

struct framing frame_scene(const struct scene *scene, const struct assets *assets) {
    const struct camera *camera = &scene->camera;
    mane_pose start = pose_at(&scene->body, 0);
    vec3 facing = v3_scale(facing_of(scene, assets), is_seen_from_behind(scene, assets) ? -1 : 1);
    affine axes = camera_axes(scene, facing), turn = affine_inverse(&axes);
    affine to_world = pose_seen_from(start.position, start), to_view = affine_mul(&turn, &to_world);
    affine to_body = affine_inverse(&to_view);
    struct prop body = prop_create(&scene->body, &assets->body, &assets->paint);
    if (body_deforms(assets))
        read_hair_pose(scene, assets, body.shape.positions);
    box roots = box_empty();
    for (uint32_t i = 0; i < assets->groom_count; i++)
        roots = box_union(roots, box_of_roots(mane_groom_strands(assets->grooms[i])));
    box bounds = subject_bounds(scene, assets, &body.shape, roots, &to_view, &turn);
    struct framing framing = {.anchor = affine_point(&to_body, box_center(bounds)),
                              .center = box_center(roots)};
    framing.radius =
        f_max(v3_largest(box_size(roots)), distance_to_vertices(&body.shape, framing.center));
    prop_destroy(&body);
    bounds = with_travel(bounds, &framing, scene, assets, &turn);

    mane_dvec3 middle = offset_by(start.position, affine_vector(&axes, box_center(bounds)));
    vec3 back = v3_scale(axes.z, distance_to_fit(camera, box_size(bounds)));
    framing.view.target = camera->has_target ? camera->target : middle;
    framing.view.position =
        camera->has_position ? camera->position : offset_by(framing.view.target, back);
    return framing;
}

mane_scene_view view_at(const struct framing *framing, const struct scene *scene,
                        const struct assets *assets, double time) {
    vec3 moved = framing->follows ? travel_at(framing, scene, assets, time) : v3_splat(0);
    if (framing->stays_level)
        moved.y = 0;
    mane_scene_view view = {offset_by(framing->view.position, moved),
                            offset_by(framing->view.target, moved)};
    double angle = fmod(scene->camera.orbit * time, 360) * (MN_PI / 180);
    double x = view.position.x - view.target.x, z = view.position.z - view.target.z;
    view.position.x += x * (mn_cos(angle) - 1) + z * mn_sin(angle);
    view.position.z += z * (mn_cos(angle) - 1) - x * mn_sin(angle);
    return view;
}

mane_picture_def picture_from(const struct camera *camera, mane_scene_view view) {
    mane_picture_def picture = mane_default_picture_def();
    picture.width = camera->size[0];
    picture.height = camera->size[1];
    picture.camera = seen_from(view.target, view.position);
    picture.target = v3_splat(0);
    picture.fov = camera->fov * (float)(MN_PI / 180);
    return picture;
}
